"""Turns a rule set and its sheets into the pools, triggers and compiled formulas that the engine runs."""
