"""How a fighter decides when nobody does so for it. Like the engine, this is run as it is and compiled."""
