"""How a fight stands. Its copy, its hash and its saved rows all follow from these declarations."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from affray import limits
from affray.engine.parts import HP, NOBODY, PLAIN, UNLIMITED, Kit, Rules
from affray.engine.plan import Plan
from affray.native.marks import Changing, Derived, Position, PythonOnly, Shape, Tallied

PUT_OFF = -1  # its turn began, and then it let a friend go first
WAITS_FOR = -2  # less a fighter's index: its turn began, and it delays until that one has had a turn

STANDING, DOWN, DEAD, FLED, SURRENDERED, REMOVED = range(6)
UNDECIDED, DEFEAT, FLIGHT, SURRENDER, TRUCE, STALEMATE = range(6)
# What a fight can wait for: the kinds of decision up to AIM, and then the kinds of draw.
TURN, REACT, AIM, STRIKE, HEALING, LOT, TOTALS, ROLL = range(8)
# What is to follow once the tasks are done, between one turn's decisions and the next's.
PLAYING, FIGHT_STARTED, SEEKING, TURN_STARTED, TURN_ENDED, ROUND_ENDED = range(6)

# What the listener is told, with the fighter it is about and one number.
NEW_ROUND, MOVED, PAID, STRUCK, HEALED, EXTENDED, GAINED, LOST, BECAME, ENDED, WAITED = range(11)
PASSED_OVER, DISPLACED, FAULT, PERFORMED = range(11, 15)
STEPPED, CHANGES, ANSWERED, SKIPPED, SEATED, PUSHED, ALTERED, STOPPED, ARRIVED = range(15, 24)
FAULTS = 8  # a fault is where it is, times this, plus why
POOL_BITS = 10  # CHANGES has the pool in its number, and above that what the pool is about to be


class Listener(Protocol):
    def tell(self, news: int, fighter: int, number: int) -> None: ...

    def chose(self, choice: tuple[int, ...]) -> None: ...


class Clock(NamedTuple):
    """A condition on a fighter, which ends when its moment has come `left` more times."""

    condition: int
    moment: int
    left: int


class Wait(NamedTuple):
    """A decision or a draw that is pending."""

    kind: int
    fighter: int
    number: int  # the ability, the step, or how many lots there are
    target: int  # for REACT, what is on offer, as offers.py packs it


class Task(NamedTuple):
    """Steps that are under way."""

    step: int  # the next
    base: int  # where its slots begin


THE_TURN = Wait(TURN, 0, 0, 0)  # which is what waits when nothing else does


@dataclass(slots=True, eq=False)
class Fighter(Changing):
    index: Position
    side: int
    kit: Kit
    pools: list[int]
    x: int
    y: int
    holding: int
    clocks: list[Clock]
    status: int = STANDING
    acted: int = 0  # 1 once it has had its turn this round or was passed over, or else PUT_OFF or below
    tactic: Shape[int] = PLAIN
    owed: int = 0  # HP that it is to lose at the same moment as others
    dealt: Derived[int] = 0  # HP that it has taken off others, for odds
    more_hp: Derived[int] = 0  # what is added to its most
    # Where there is a plan: its own part of that, and what that makes of its HP.
    conduct: Derived[int] = 0
    level: Derived[int] = 0
    toughness: Derived[float] = 0.0
    urgency: Derived[float] = 0.0
    # Its entries in its side's two lists, where it has them.
    ranked: Derived[int] = NOBODY
    wounded: Derived[int] = NOBODY

    @property
    def hp(self) -> int:
        return self.pools[HP]

    @property
    def max_hp(self) -> int:
        return self.kit.most[HP] + self.more_hp


@dataclass(slots=True)
class Reserve:
    """A summoned ally, which is removed for as long as it is absent."""

    fighter: int
    summoner: int  # NOBODY if the GM brought it in
    origin: int  # stands in a save for what summons it
    ability: int  # the summoner's, or NOBODY
    rounds: int  # 0 for no limit
    condition: int  # which it has for as long as it stays
    pools: list[int]  # as it comes
    holding: int


@dataclass(slots=True)
class Side(Changing):
    """Both lists run from most HP to fewest, so that a large fight finds its weakest without a search."""

    standing: Derived[list[int]] = field(default_factory=list)
    wounded: Derived[list[int]] = field(default_factory=list)  # the down, and those at half their HP or less


@dataclass(slots=True)
class Place(Changing):
    """A place in the order. It outlasts its fighter, because clocks keep the place at which they began."""

    fighter: int = NOBODY
    initiative: int = 0
    first: Derived[int] = UNLIMITED  # no fighter outside first..last has a clock that counts this place
    last: Derived[int] = NOBODY


@dataclass(slots=True)
class Action(Changing):
    """The action under way. Between actions every field is at its default."""

    ability: int = NOBODY
    aimed: int = NOBODY  # the target that was named. With none, each strike is aimed afresh.
    bonus: int = 0  # the GM's +N
    hand: int = 0  # 0 for the ability itself, and then each off-hand weapon in turn
    left: int = 0  # strikes or targets, for this hand
    paid: int = 0  # for this hand
    made: int = 0  # by all hands
    volley: list[int] = field(default_factory=list)  # its targets so far, if it has several
    shared: list[int] = field(default_factory=list)  # the user's rolls so far, if it has an area


@dataclass(slots=True)
class Progress(Changing):
    """How far a scripted fight has got. In any other, every field stays at its default."""

    tasks: list[Task] = field(default_factory=list)  # the last is carried on with first
    slots: list[int] = field(default_factory=list)
    base: int = 0  # that of the last task
    phase: int = PLAYING
    held: int = 0  # how many 'at once' blocks are open
    ends_by: int = UNDECIDED  # how the fight ends if nobody is back up by the time that the tasks are done
    hushed: int = 0  # it has just ended, so the turn brings nothing more
    idle: int = 0  # rounds begun since the last decision
    now: int = 0  # the tick of the turn under way
    # Of that turn.
    deeds: int = 0
    strikes: int = 0
    cut: int = 0  # nothing more can be done in it
    line: int = 0  # counted from 1: the line of the sheet's list whose move is made, and whose action is due


@dataclass(slots=True)
class Ground:
    """A map, or else the line. Squares are numbered row by row, and a border of wall keeps all in."""

    mapped: Shape[int] = 0
    walled: Shape[int] = 0
    width: int = 0
    left: int = 0
    top: int = 0
    walls: list[int] = field(default_factory=list)
    # Room for a search. A square counts as marked only while it holds the number of the search under way.
    looked: int = 0  # at how many squares so far, as a measure of work
    search: int = 0
    seen: list[int] = field(default_factory=list)
    taken: list[int] = field(default_factory=list)
    queue: list[int] = field(default_factory=list)
    stops: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Scratch:
    """Room to work in. It is no part of how the fight stands."""

    work: int = 0  # done so far, in units of about a nanosecond, counted alike on every machine
    fault: int = 0  # the first formula that could not be worked out
    random: int = 0
    noting: Shape[int] = 0
    noted: list[int] = field(default_factory=list)
    at_once: Shape[int] = 0  # a step rolls its own dice, and does not wait for a draw
    trigger: int = 0  # the last to take a step
    drawn: int = 0  # the step that is next has just had its draw,
    outcome: int = 0  # with this outcome
    # Of the roll under way.
    result: int = 0
    hurts: int = 0
    named: list[int] = field(default_factory=lambda: [0] * 2 * limits.LETS)
    faces: list[int] = field(default_factory=list)


@dataclass(slots=True)
class State(Changing):
    listener: PythonOnly[Listener]
    rules: Rules
    ground: Ground
    fighters: list[Fighter]
    sides: Shape[list[Side]]
    order: list[Place] = field(default_factory=lambda: [Place()])  # the last place is the end of the round
    every_turn: Place = field(default_factory=Place)
    scratch: Scratch = field(default_factory=Scratch)
    plan: Plan = field(default_factory=Plan)
    bands: list[Side] = field(default_factory=list)  # where the plan has them: the standing of each kind on each side
    reserves: Shape[list[Reserve]] = field(default_factory=list)
    rolled: list[int] = field(default_factory=list)  # in odds, where any HP are dice: what each has over the usual
    turn: int = NOBODY
    place: int = 0  # of the turn under way
    scan: int = 0  # the first place that may hold someone yet to act
    passed: int = 0  # how many places have gone by this round
    shift: int = 0  # the point in the round of the turn under way, if it is between places
    shift_passed: int = 0  # the last such point to have gone by this round
    moved: int = 0
    ending: int = UNDECIDED
    winner: int = NOBODY
    round: Tallied[int] = 0
    ended_in: Tallied[int] = 0
    acting: int = 0  # the action has begun, so the end of this turn is not yet a moment to count
    action: Action = field(default_factory=Action)
    progress: Progress = field(default_factory=Progress)
    pending: Wait = THE_TURN
    agenda: list[Wait] = field(default_factory=list)  # what comes after that, from the last
    lot: int = NOBODY  # drawn for the decision that is pending
    sides_standing: Derived[int] = 0
    scattered: Derived[int] = 0  # 0 only while everyone is on one spot, and so in reach of everything
