"""Imports lark, or says why it cannot be used. Two packages install under that name, and the last one wins."""

import sys
from pathlib import PurePath

_FAULT = (
    "the lark package is missing or has been overwritten by lark-parser, an old release of it that d20 installs. "
    "To mend it, run: pip install --force-reinstall lark"
)

try:
    from lark import Lark, Transformer, UnexpectedInput, __version__, v_args

    if __version__.startswith("0."):
        raise ImportError(f"this is lark {__version__}")
except ImportError as error:
    # The command imports the package before any of its own code can catch this.
    if PurePath(sys.argv[0]).stem == "affray" or (sys.argv[0] == "-m" and sys.orig_argv[-len(sys.argv)] == "affray"):
        print(f"affray: {_FAULT}", file=sys.stderr)
        sys.exit(2)
    raise ImportError(_FAULT, name="lark") from error

__all__ = ["Lark", "Transformer", "UnexpectedInput", "v_args"]
