"""The fight as it stands: the scene, its order of turns, and the narrator who rolls and tells it."""
