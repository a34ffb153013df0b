"""Triggers and their steps, once read: what happens at a time or on an event."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from affray.dice.formula import Formula, Number
from affray.files.node import Plain
from affray.words import quote

BEARER, OTHER, ATTACKER, TARGET = ROLES = ("bearer", "other", "attacker", "target")
PLACE = "place"  # in a step for a group: 1 for its first fighter, and so on
ALL = "all"


@dataclass(frozen=True)
class Written:
    """A formula, and where it stands."""

    formula: Formula
    where: str = field(default="", compare=False, repr=False)
    text: str = field(default="", compare=False, repr=False)


def constant(written: Written | None) -> int | None:
    """Its value, if it is a bare number."""
    return written.formula.value if written and isinstance(written.formula, Number) else None


class Event(NamedTuple):
    about: str
    during: str  # what is under way: "time", "move", "attack", "roll", "strike", "harm", "use" or "end"
    bearer: str = ATTACKER  # whose triggers it sets off: one of the two who take part, or a group
    other: str = ""

    @property
    def roles(self) -> tuple[str, ...]:
        between_two = self.during not in ("time", "move", "end")
        return BEARER, *[OTHER] * bool(self.other), *(ATTACKER, TARGET) * between_two


# Those that one thing sets off come in this order.
EVENTS = {
    "at fight start": Event("Before the first turn.", "time", "everyone"),
    "at round start": Event("As a round starts, once its order is known.", "time", "everyone"),
    "at turn start": Event("As the bearer's turn starts, even one that is skipped.", "time"),
    "on moving": Event("As the bearer starts a move.", "move"),
    "on a foe moving": Event("As a foe in melee reach starts a move.", "move", "foes", ATTACKER),
    "on a foe leaving": Event("As a foe starts a move that leaves melee reach.", "move", "foes", ATTACKER),
    "on using": Event("On each target of a heal, a buff or a penalty.", "use", ATTACKER, TARGET),
    "on being healed": Event("Likewise, for the target of a heal.", "use", TARGET, ATTACKER),
    "on attacking": Event("Before a strike is rolled.", "attack", ATTACKER, TARGET),
    "on a friend being attacked": Event("Likewise, for the target's friends.", "attack", "friends", ATTACKER),
    "on being attacked": Event("Likewise, for the target.", "attack", TARGET, ATTACKER),
    "on rolling": Event("Once attack and defense are rolled, and before the result.", "roll", ATTACKER, TARGET),
    "on defending": Event("Likewise, for the target.", "roll", TARGET, ATTACKER),
    "on being hit": Event("Once a strike has a result that lands, and before its damage.", "strike", TARGET, ATTACKER),
    "on a friend being hit": Event("Likewise, for the target's friends.", "strike", "friends", ATTACKER),
    "on hitting": Event("Likewise, for the attacker.", "strike", ATTACKER, TARGET),
    "on taking damage": Event("Last before a strike's damage is taken, if it has any.", "strike", TARGET, ATTACKER),
    "on being hurt": Event("After damage or a loss of HP, from a strike or a step.", "harm", TARGET, ATTACKER),
    "on hurting": Event("Likewise, for whoever caused it.", "harm", ATTACKER, TARGET),
    "on falling": Event("After the bearer goes down or dies.", "harm", TARGET, ATTACKER),
    "on a friend falling": Event("Likewise, for its friends.", "harm", "friends", TARGET),
    "on felling": Event("Likewise, for whoever caused it.", "harm", ATTACKER, TARGET),
    "on being missed": Event("After a strike that does not land.", "strike", TARGET, ATTACKER),
    "on missing": Event("Likewise, for the attacker.", "strike", ATTACKER, TARGET),
    "on ending": Event("After the condition that has this trigger ends.", "end"),
    "at turn end": Event("As the bearer's turn ends.", "time"),
    "at clash": Event("Once a round, where nobody has a turn.", "time"),
    "at round end": Event("As a round ends.", "time", "everyone"),
}
AT_ONCE, THEN = "at once", "then"  # a result's own steps
ALL_EVENTS = EVENTS | dict.fromkeys((AT_ONCE, THEN), Event("", "strike", ATTACKER, TARGET))


def during_words(event: str) -> str:
    return quote(event) if event in EVENTS else f"in {quote(event)}"


class Context(NamedTuple):
    """What a step's words can refer to."""

    event: str
    subject: str = BEARER  # a role, or one of the names below that stands for a fighter
    names: tuple[str, ...] = ()  # given by the steps so far

    def with_fighter(self) -> tuple["Context", str]:
        """Room for a fighter of a group and its place, and what that fighter is called."""
        called = f"#{len(self.names)}"
        return self._replace(names=(*self.names, called, PLACE)), called


class Who(NamedTuple):
    word: str  # a role, or else a group
    pick: str = ""  # of a group: each, random, nearest or weakest
    within: int | None = None
    of: str = ""  # the role that this distance is from, if not the subject
    in_reach: bool = False  # of what the subject is using or holds
    test: Written | None = None  # that each must pass


@dataclass(frozen=True)
class Option:
    """A reaction, or one of the things that a step offers."""

    name: str
    when: Written | None
    cost: tuple[tuple[str, int], ...]
    steps: tuple["Step", ...]
    repeats: bool = False
    wanted: Written | None = None  # by a tactic

    @property
    def tests(self) -> list[Written]:
        return [each for each in (self.when, self.wanted) if each]


@dataclass(frozen=True)
class Step:
    verb: str
    context: Context
    what: str = ""  # the pool, condition, value or weapon
    amounts: tuple[Written, ...] = ()
    whom: Who | None = None  # for whom the steps inside are, or the verb's object
    lets: tuple[str, ...] = ()  # the names that the amounts get
    inside: tuple["Step", ...] = ()
    otherwise: tuple["Step", ...] = ()
    options: tuple[Option, ...] = ()
    where: str = field(default="", compare=False, repr=False)

    @property
    def is_harm(self) -> bool:
        return self.verb == "take" or (self.verb, self.what) == ("lose", "hp")

    @property
    def formulas(self) -> list[Written]:
        """Its amounts, and the tests of its options."""
        return [*self.amounts, *(test for option in self.options for test in option.tests)]


@dataclass(frozen=True)
class Trigger:
    name: str  # what it is told as: its owner, or the reaction
    event: str
    steps: tuple[Step, ...]
    where: str = field(default="", compare=False, repr=False)
    said: Plain = field(default="", compare=False, repr=False)  # its steps as they were written, for a sheet to show

    @property
    def during(self) -> str:
        return ALL_EVENTS[self.event].during

    @property
    def blamed(self) -> str:
        """For a fault that is found as it runs."""
        return ", ".join(filter(None, (self.where, quote(f"{self.name}: {self.event}".removeprefix(": ")))))


def every_step(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from every_step((*step.inside, *step.otherwise, *(s for each in step.options for s in each.steps)))


def steps_of(triggers: Iterable[Trigger]) -> Iterator[Step]:
    return every_step(step for trigger in triggers for step in trigger.steps)
