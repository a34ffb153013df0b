"""Rolls the HP and the counts of those who enter a fight."""

from collections.abc import Sequence

from affray.dice.cup import Cup
from affray.dice.formula import Formula, NoNames
from affray.encounter.entrants import Entrant
from affray.encounter.rolls import settled
from affray.rules.model import RuleSet
from affray.table.field.events import Event


def roll_for(rules: RuleSet, entrants: Sequence[Entrant], cup: Cup) -> tuple[list[Entrant], list[Event]]:
    """Those who come, and the rolls, which players are not shown."""
    events: list[Event] = []

    def roll(what: str, formula: Formula, least: int) -> int:
        if not events:  # they are all one roll, so a correction that changes a count leaves the later dice in place
            cup.next_roll()
        rolled = cup.roller().roll(formula, NoNames())
        raised = f", which counts as {least}" * (rolled.value < least)
        events.append({"type": "roll", "text": f"Rolled {what}: {rolled}{raised}.", "amount": max(least, rolled.value)})
        return events[-1]["amount"]

    coming = settled(rules, entrants, roll)
    cup.check_used()
    return coming, events
