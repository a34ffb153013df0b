"""Everything that the flow reads and changes."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

NOBODY = -1
UNLIMITED = 1 << 30
PUT_OFF = -1  # its turn began, and then it let a friend go first

STANDING, DOWN, DEAD, FLED, SURRENDERED, REMOVED = range(6)
UNDECIDED, DEFEAT, FLIGHT, SURRENDER, TRUCE, STALEMATE = range(6)
ATTACK, HEAL, BUFF, PENALTY = range(4)
WEAKEST, STRONGEST, FIRST, RANDOM = range(4)
WITH_FRIEND, ALWAYS, NEVER = range(3)

# The moments that a clock can count. From 0 up, a moment is the passing of that place in the order.
ROUNDS, TURNS, OWN_TURN_STARTS, OWN_TURN_ENDS, NO_MOMENT = range(-1, -6, -1)

# What the referee is told, with the fighter it is about and one number.
NEW_ROUND, MOVED, PAID, STRUCK, HEALED, AIDED, GAINED, LOST, STATUS, ENDED, WAITED = range(11)
PASSED_OVER, DISPLACED = range(11, 13)


class Clock(NamedTuple):
    """A condition on a fighter, which ends when its moment has come `left` more times."""

    condition: int
    moment: int
    left: int


class Effect(NamedTuple):
    """A condition waiting to be put on someone."""

    condition: int
    counts: int
    lasts: int


class Blow(NamedTuple):
    """What a strike comes to."""

    lands: int
    damage: int
    drain: int
    fells: int


@dataclass(slots=True)
class Condition:
    """What a condition does to the flow. What it does to formulas is the referee's business."""

    fatal: int
    speed: int
    attacks: int


@dataclass(slots=True)
class Ability:
    """A weapon or an action."""

    index: int
    does: int
    weapon: int
    melee: int
    reach: int
    strikes: int  # 0 for the sheet's own number of attacks
    targets: int
    hp_cost: int
    mp_cost: int
    uses: int
    barred_by: list[int]  # conditions
    on_self: list[Effect]
    on_target: list[Effect]
    offhands: list[int]  # the weapons that strike after it


@dataclass(slots=True)
class Kit:
    """What the flow needs of a sheet."""

    max_hp: int
    max_mp: int
    speed: int
    attacks: int
    aims: int
    flanks: int
    abilities: list[Ability]  # with fists last
    tried: int  # how many of them the tactic tries


@dataclass(slots=True, eq=False)
class Fighter:
    index: int
    side: int
    kit: Kit
    hp: int
    mp: int
    x: int
    y: int
    holding: int
    used: list[int]  # for each ability with a number of uses, how many are gone
    clocks: list[Clock]
    status: int = STANDING
    drained: int = 0  # off the stat that the rule set has strikes drain
    acted: int = 0  # 1 once it has had its turn this round or was passed over, or else PUT_OFF
    engaged: int = NOBODY  # whom it last attacked at close quarters,
    engaged_reach: int = 0  # and with what reach
    rank: int = 0  # its place in its side's ranking


@dataclass(slots=True)
class Side:
    """Kept in step with the fighters, so that a large fight finds its weakest without a search."""

    ranking: list[int] = field(default_factory=list)  # the standing, from most HP to fewest, and then the rest
    standing: int = 0


@dataclass(slots=True)
class Place:
    """A place in the order. It outlasts its fighter, because clocks keep the place at which they began."""

    fighter: int = NOBODY
    first: int = UNLIMITED  # no fighter outside first..last has a clock that counts this place
    last: int = NOBODY


@dataclass(slots=True)
class Ground:
    """A map, or with no width the line. Squares are numbered row by row, and a border of wall keeps all in."""

    width: int
    left: int
    top: int
    walled: int
    walls: list[int]
    # Room for a search. A square counts as marked only while it holds the number of the search under way.
    search: int
    seen: list[int]
    taken: list[int]
    queue: list[int]
    stops: list[int]


class Referee(Protocol):
    """Where chance comes from and where news goes."""

    def strike(self, attacker: Fighter, ability: Ability, target: Fighter, number: int) -> Blow: ...

    def healing(self, healer: Fighter, ability: Ability) -> int: ...

    def pick(self, choices: int) -> int: ...

    def tell(self, news: int, fighter: int, number: int) -> None: ...


@dataclass(slots=True)
class State:
    referee: Referee
    ground: Ground
    conditions: list[Condition]
    on_falling: list[Effect]
    on_flanking: list[Effect]
    flank_needs_ally: int
    aid_adds: int
    falls_at_zero: int  # or else a strike says when it fells
    fighters: list[Fighter]
    sides: list[Side]
    order: list[Place]  # the last place is nobody's: it is the end of the round
    every_turn: Place
    volley: list[int]  # the targets of the action under way, if it has several
    round: int = 0
    turn: int = NOBODY
    place: int = 0  # of the turn under way
    scan: int = 0  # the first place that may hold someone yet to act
    passed: int = 0  # how many places have gone by this round
    moved: int = 0
    acting: int = 0  # the action has begun, so the end of this turn is not yet a moment to count
    sides_standing: int = 0
    scattered: int = 0  # 0 only while everyone is on one spot, and so in reach of everything
    ending: int = UNDECIDED
    winner: int = NOBODY
    ended_in: int = 0


# The numbers that say how a fight stands, with each fighter's `used` and `clocks`. The rest is fixed, or follows.
FIGHTER_NUMBERS = ("hp", "mp", "x", "y", "holding", "status", "drained", "acted", "engaged", "engaged_reach")
TURN_NUMBERS = ("turn", "place", "scan", "passed", "moved", "ending", "winner")
