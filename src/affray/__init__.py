"""A combat engine for home-made tabletop RPG rules."""

from importlib import import_module
from typing import TYPE_CHECKING

import_module("affray.dice.lark_library")  # at once, so that a broken lark is named by the import that needs it

__all__ = ["Event", "Fight", "FighterOdds", "Interrupted", "Odds", "Refused", "estimate", "load", "simulate", "solve"]
__all__ += ["Study", "StudyInterrupted", "balance", "collect_notices", "compare", "sweep", "worth"]

if TYPE_CHECKING:
    from affray.files.notices import collect_notices
    from affray.odds import FighterOdds, Interrupted, Odds, estimate, simulate, solve
    from affray.refusal import Refused
    from affray.studies import Study, StudyInterrupted, balance, compare, sweep, worth
    from affray.table.field.events import Event
    from affray.table.fight import Fight
    from affray.table.loading import load
else:
    _HOMES = ("refusal", "files.notices", "table.fight", "table.loading", "odds", "studies")

    def __getattr__(name: str) -> object:
        """Each is imported when first wanted, so that play starts without numpy or LLVM."""
        for home in _HOMES if name in __all__ else ():
            if hasattr(module := import_module(f"affray.{home}"), name):
                return getattr(module, name)
        raise AttributeError(f"module 'affray' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
