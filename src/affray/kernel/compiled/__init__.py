"""The drivers that are compiled together with the engine and the tactic."""
