"""Reads how much the GM adds or takes away, which may be dice."""

import re

from affray.dice.formula import NoNames
from affray.dice.parser import parse
from affray.dice.working import at_least_zero
from affray.files.line import Line
from affray.table.field.narrator import Narrator

SIGNS = {"+": 1, "-": -1, "\u2212": -1, "\u2013": -1}


def read_change(line: Line, narrator: Narrator) -> int:
    """The sign is that of the whole amount, so -2d6+3 takes away 2d6+3, as a GM would say it."""
    if line.remainder()[:1] not in SIGNS:
        raise line.refuse("say how much, with its sign.")
    if not re.search(r"(?i)d\d", line.remainder()):
        return line.number("the change")
    text = _formula(line, "the change")
    change = SIGNS[text[0]] * _rolled(text[1:], line, narrator)
    narrator.cup.check_used()
    return change


def read_amount(line: Line, narrator: Narrator) -> int:
    """Faces that the amount does not take are left in the cup, for the rolls that it calls for."""
    if re.match(r"(?i)\d*d\d", line.remainder()):
        return _rolled(_formula(line, "the amount"), line, narrator)
    amount = line.number("the amount", 0)
    if line.next_word() == "dice":
        _begin_roll(line, narrator)
    return amount


def _formula(line: Line, what: str) -> str:
    text = line.word(what)
    while line and line.next_word() != "dice":
        text += " " + line.word(what)
    return text


def _begin_roll(line: Line, narrator: Narrator) -> None:
    cup = narrator.cup
    cup.typed = line.faces() if line.take("dice") else ()
    if len(cup.typed) > 1:
        raise line.refuse("the amount is one roll, for all who are named.")
    cup.next_roll()


def _rolled(formula: str, line: Line, narrator: Narrator) -> int:
    _begin_roll(line, narrator)
    rolled = at_least_zero(narrator.cup.roller().roll(parse(formula), NoNames()))
    narrator.report(type="roll", text=f"Rolled {rolled}.", amount=rolled.value, working_parts={"amount": rolled.tree()})
    return rolled.value
