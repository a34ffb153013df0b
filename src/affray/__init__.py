"""A combat engine for home-made tabletop RPG rules."""

from importlib import import_module
from typing import TYPE_CHECKING

from affray.files.notices import collect_notices
from affray.refusal import Refused
from affray.table.field.events import Event
from affray.table.fight import Fight
from affray.table.loading import load

__all__ = ["Event", "Fight", "FighterOdds", "Interrupted", "Odds", "Refused", "estimate", "load", "simulate", "solve"]
__all__ += ["Study", "StudyInterrupted", "balance", "collect_notices", "compare", "sweep", "worth"]

if TYPE_CHECKING:
    from affray.odds import FighterOdds, Interrupted, Odds, estimate, simulate, solve
    from affray.studies import Study, StudyInterrupted, balance, compare, sweep, worth
else:

    def __getattr__(name: str) -> object:
        """Odds and studies are imported when first wanted, so that play starts without numpy or LLVM."""
        if name not in __all__:
            raise AttributeError(f"module 'affray' has no attribute {name!r}")
        odds = import_module("affray.odds")
        return getattr(odds if name in odds.__all__ else import_module("affray.studies"), name)
