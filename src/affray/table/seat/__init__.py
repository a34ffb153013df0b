"""What one fighter's player is told of that fighter, and offered for it. What may be seen is settled in `sight`."""
