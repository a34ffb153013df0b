"""Names in a day: something of all its fights, the same of one fight, or a rest."""

import re
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from affray import limits
from affray.files.node import Node
from affray.refusal import Refused
from affray.studies.day_draft import DayDraft
from affray.studies.draft import Draft
from affray.studies.edits import Edit
from affray.studies.names import NoOwner, read_name
from affray.studies.variables import InRules, Option, Tactic, Variable
from affray.words import key, listing, quote, unknown


@dataclass(frozen=True)
class InFight(Variable):
    """A variable of the day, kept to one of its fights."""

    number: int
    variable: Variable

    @property
    def takes_numbers(self) -> bool:  # type: ignore[override]
        return self.variable.takes_numbers

    @property
    def reads_signs(self) -> bool:
        return self.variable.reads_signs

    @property
    def order(self) -> tuple[int, ...]:
        """One fight's value outranks the day's."""
        return *self.variable.order, 1

    @property
    def place(self) -> tuple[object, ...]:
        return self.number, *self.variable.place

    def read(self, draft: Draft, value: Node) -> Node:
        assert isinstance(draft, DayDraft)
        with suppress(Refused):
            if (found := self.variable.read(draft.only(self.number), value)) is not value:
                return found
        return self.variable.read(draft, value)  # it may name what another fight has

    def changed(self, draft: Draft, edit: Edit) -> Draft:
        assert isinstance(draft, DayDraft)
        alone = self.variable.changed(draft.only(self.number), edit)
        assert isinstance(alone, DayDraft)
        return draft.with_parts({self.number: alone.parts[0]})


@dataclass(frozen=True)
class Rest(Variable):
    """The hours before some of the fights."""

    numbers: tuple[int, ...]
    takes_numbers = True

    @property
    def order(self) -> tuple[int, ...]:
        return self.stage, self.label != "rest"

    @property
    def place(self) -> tuple[object, ...]:
        return Rest, self.numbers

    def changed(self, draft: Draft, edit: Edit) -> Draft:
        assert isinstance(draft, DayDraft)
        parts = {at: draft.parts[at] for at in self.numbers}
        old = {at: Node(text=str(Decimal(part.rest.numerator) / part.rest.denominator)) for at, part in parts.items()}
        return draft.with_parts({at: part._replace(rest=_hours(edit(old[at]))) for at, part in parts.items()})


def _hours(node: Node) -> Fraction:
    text = "0" if key(node.text or "") == "none" else (node.text or "").strip()
    if not re.fullmatch(r"\+?[0-9]{1,7}(\.[0-9]{1,4})?", text) or Fraction(text) > limits.NUMBER:
        raise Refused("a rest is a number of hours within a million, such as 2 or 0.5, or 0 for none.")
    return Fraction(text)


def read_day_name(day: DayDraft, what: str) -> Variable:
    """Every reading is tried, since an encounter is often named after one of its sides or sheets."""
    if before := re.fullmatch(r"(?i)\s*rest[ ._-]before[ ._-](.+)", what):
        if not day.fights_named(before[1]):
            raise Refused(unknown("fight", before[1], map(day.name_of, range(len(day.parts)))))
        what = f"{before[1]}.rest"
    words = what.strip().split(".")
    readings: dict[str, Variable] = {}  # by a name that has no other reading
    causes: list[tuple[Refused, str]] = []
    for cut in range(len(words)):
        first, rest = ".".join(words[:cut]), ".".join(words[cut:])
        for number in [*day.fights_named(first), *[None] * (not cut or key(first) == "day")]:
            try:
                variable = _of_the_day(day, rest) if number is None else _of_a_fight(day, number, rest)
            except Refused as refusal:
                causes.append((refusal, "" if number is None else first.strip()))
            else:
                readings[f"day.{rest}" if number is None else f"fight{number + 1}.{rest}"] = variable
    if len(readings) > 1:
        raise Refused(f"{quote(what)} could mean more than one thing. Write {listing(readings)}.")
    if not readings:
        raise _likeliest(day, causes, len(words))
    return readings.popitem()[1]


def _of_the_day(day: DayDraft, what: str) -> Variable:
    if key(what) != "rest" or "rest" in map(key, day.rules.options):
        return read_name(day, what)
    if not (numbers := tuple(at for at, part in enumerate(day.parts) if part.rest)):
        last = day.name_of(len(day.parts) - 1)
        raise Refused(f"this day has no rest. Name the fight to put one before, as in {last}.rest=0..8.")
    return Rest("", ("rest",), numbers)


def _of_a_fight(day: DayDraft, number: int, what: str) -> Variable:
    name = day.name_of(number)
    if key(what) == "rest":
        return Rest("", (f"rest before {name}",), (number,))
    variable = read_name(day.only(number), what, with_forms=False)
    if isinstance(variable, InRules | Option | Tactic):
        raise Refused(f"{variable.label} holds for the whole day. Leave out the fight's name.")
    return InFight(".".join(filter(None, (name, variable.owner))), variable.path, number, variable)


def _likeliest(day: DayDraft, causes: list[tuple[Refused, str]], words: int) -> Refused:
    """That of the reading which got furthest."""
    (whole, _), (last, fight) = causes[0], causes[-1]
    within = f"in {fight}, {last.cause}" if fight else last.cause
    if last is whole and isinstance(whole, NoOwner):
        names = [day.name_of(at) for at in range(len(day.parts))]
        example = f"{names[-1]}.{day.fights[-1].sheets()[-1].name}.hp or {names[-1]}.rest"
        return Refused(f"{whole.cause} For one fight, begin with {listing(names)}, as in {example}.")
    if isinstance(whole, NoOwner) or not isinstance(last, NoOwner):
        return Refused(within, last.where)
    return Refused(f"{whole.cause} Or {within}") if words > 2 else whole
