"""Drives the engine as machine code: by chance, or through every future.

`compiled/` keeps to the engine's subset of Python. The modules beside it lay a fight out for that code, and run it.
"""
