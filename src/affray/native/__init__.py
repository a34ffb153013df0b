"""Compiles a small subset of Python to machine code, through LLVM. It knows nothing of fights.

The subset is stated in docs/architecture.md. Anything else is refused with its file and line.
"""
