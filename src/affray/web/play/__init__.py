"""The routes of a fight in play."""
