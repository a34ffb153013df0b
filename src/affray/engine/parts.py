"""What the engine is given to run. None of it changes during a fight."""

from dataclasses import dataclass, field

from affray.native.marks import Kind, Position, PythonOnly, Shape
from affray.rules.model import Sheet

NOBODY = -1
UNLIMITED = 1 << 30
HP = 0  # the first pool
MASKED_STATS = 62  # as many as `Rules.unchanged` has bits for
IN_HAND = -1  # as a reach: that of the melee weapon in hand

# The operators of a term. formulas.py says what each means.
NUMBER, ALWAYS, STAT, POOL, HOLDING, STATUS, MELEE_REACH, OUTCOME = range(8)
HAS, OTHER, DISTANCE, REACHES, OPPOSITE, ON_MAP, OF_OTHER, ANY_FRIEND, COUNT_FOES, ASKED = range(8, 18)
STRIKE_NUMBER, RESULT, OFFENCE, DEFENCE, ONCE, DICE, KEPT = range(18, 25)
IF, SUM, NEGATIVE, TIMES, DOWN_BY, UP_BY, NEAREST_BY, MIN, MAX, LESS, AT_MOST = range(25, 36)
GREATER, AT_LEAST, EQUAL, UNEQUAL = range(36, 40)
ROLLED_HP, SLOT, OF_SLOT, ANSWER, GROUP, ROUND, REACTING, WOULD_REACH, FINGERPRINT, ACTED = range(-10, 0)
EXPLODES, COUNTS_SUCCESSES, SIZED = 1, 2, 4  # flags of DICE. hands.py has more.
BY_ROWS = REMAINDER = ABSOLUTE = 1  # as the index of IF, DOWN_BY and MAX, these make a look-up table, % and abs

# The verbs of a step. triggers.py has those of a kit's own steps, and script.py and deeds.py those of a task's.
GIVE, END, EXTEND, GAIN, SET, LOSE, TAKE, FILL_TO, LIFT_TO, BECOME, PUSH, CUT_SHORT = range(12)
TEST, LET, PUT, ADD, OPEN, NEXT, PICK, OFFER, STRIKE_AT, HOLD, RELEASE, DRAW, LAND, GO, SEAT, AFFECT = range(12, 28)
# What sets a task going.
FIGHT_STARTS, ROUND_STARTS, TURN_STARTS, MOVING, USED, STRIKING, HARMED, CONDITION_ENDED = range(8)
TURN_ENDS, CLASH, ROUND_ENDS = range(8, 11)
OCCASIONS = 11
FRIENDS, SIDE, FOES, ATTACKERS, CASUALTIES, EVERYONE, OTHERS, SIDES, NOT_OUT = range(9)  # the groups
COUNT, TOTAL, HIGHEST, LOWEST = range(4)  # what a formula makes of one
FIXED, REDRAWN, TICKS, NO_TURNS = range(4)  # the orders
HELD_OR_FIRST, FIRST_WEAPON, MELEE_WEAPON = -2, -3, -4  # what a step strikes with, if it names nothing
ATTACK, HEAL, BUFF, PENALTY, MANOEUVRE = range(5)  # what an ability does
ANY_STANDING, LIVING, STANDING_FOE, FALLEN, ONLY_ONESELF = range(5)  # whom it can be used on
SENSIBLE, PLAIN, BEST = range(3)  # the tactics
WEAKEST, STRONGEST, FIRST, RANDOM, NEAREST, ANY_OF, NAMED, ONESELF = range(8)  # how a target is picked
STAYS, CLOSER, AWAY, GOES_TO, PERFORMS, USES, PASSES, FLEES, HANDS_OVER = range(9)  # what a list's line does

# The moments that a clock can count. From 0 up, a moment is the passing of that place in the order. Below
# SHIFTED, it is a point between two places, as shifts.py has them.
ROUNDS, TURNS, OWN_TURN_STARTS, OWN_TURN_ENDS, NO_MOMENT, ACTION_ENDS, SHIFTED = range(-1, -8, -1)


@dataclass(slots=True, eq=False)
class Term:
    """A compiled formula."""

    operator: Kind
    index: Shape[int]  # of the pool, stat, condition or named value that it is about
    number: int
    operands: Shape[list["Term"]]
    where: int  # which line of which file to blame for a fault
    size: int  # in terms, as a measure of the work that it takes


@dataclass(slots=True)
class Offer:
    """A reaction, or one option of a choice."""

    when: Term
    answer: Term  # the sheet's standing one: 1, 0, or NOBODY if it has none
    wanted: Term  # by a tactic
    first: int  # of its steps
    number: int  # of its name


@dataclass(slots=True)
class Step:
    """One thing that a trigger does, if `when` holds."""

    verb: Kind
    subject: Shape[int]  # 0 for the fighter whose trigger it is and 1 for the other. In a task, any slot.
    index: Shape[int]  # of the pool, the condition or the slot
    when: Term
    amount: Term
    counts: Shape[int] = NO_MOMENT  # the moment, or for another verb the group, the sign or the kind of draw
    # The rest are for a step of a task.
    other: Shape[int] = NOBODY  # the slot of whoever causes it, is struck, or is measured from
    then: Shape[int] = NOBODY  # the step that follows,
    otherwise: Shape[int] = NOBODY  # and the one that does if a test fails or nobody is left
    rolls: Shape[int] = 0  # its amounts may take dice
    # For a group, these are any test that its members must pass. For harm, any drain and whether it fells.
    lets: Shape[list[Term]] = field(default_factory=list)
    offers: Shape[list[Offer]] = field(default_factory=list)
    where: int = 0  # its trigger, to blame for a loop


@dataclass(slots=True)
class Cost:
    pool: Shape[int]
    amount: int
    leaves: int = 0  # the least that must be left afterwards


@dataclass(slots=True)
class Bar:
    """A condition that keeps an ability from being used, while `when` holds."""

    condition: int
    when: Term


@dataclass(slots=True, eq=False)
class Role:
    """One fighter's part in a roll. Only odds have these, since play rolls the formulas as they are written."""

    terms: Shape[list[Term]] = field(default_factory=list)
    inputs: Shape[list[Term]] = field(default_factory=list)  # the parts of them that can differ from turn to turn
    key: int = 0  # a hash, the same for all with the same terms
    size: int = 0


@dataclass(slots=True)
class Ability:
    """A weapon, an action, or a manoeuvre that the rule set gives everyone."""

    index: Position
    does: Shape[int]
    takes: Shape[int]
    reach: int
    attacks: Term  # the sheet's number of them, when this is used
    weapon: Shape[int] = 0
    melee: Shape[int] = 0
    is_move: Shape[int] = 0  # it spends the move, and not the action
    strikes: int = 1  # 0 for the sheet's own number of attacks
    several: Shape[int] = 0  # it has more than one target
    once: Shape[int] = 0  # odds have found that it always makes one strike, or has one target
    targets: int = 1
    gives: int = NOBODY  # the condition that it is for
    area: int = NOBODY  # in squares from its target
    worst_target: Shape[int] = 0  # of an attack: the worst status in which one can still be struck
    shares: Shape[int] = 0  # its targets share one roll of its dice
    costs: Shape[list[Cost]] = field(default_factory=list)
    time: Shape[list[Cost]] = field(default_factory=list)  # what it takes of the turn, unless it follows another
    requires: Shape[list[Term]] = field(default_factory=list)  # of its user
    wanted: Shape[list[Term]] = field(default_factory=list)  # of its target, for a tactic to choose it
    answers: Shape[list[Term]] = field(default_factory=list)  # to all that is asked of a fighter who uses or holds it
    bars: Shape[list[Bar]] = field(default_factory=list)
    needs: Shape[list[Term]] = field(default_factory=list)  # what must hold between the user and the target
    offhands: Shape[list[int]] = field(default_factory=list)  # the weapons that strike after it
    # Its triggers: on each target before the roll and after it, and once when it has been used.
    before: Shape[list[Step]] = field(default_factory=list)
    then: Shape[list[Step]] = field(default_factory=list)
    after: Shape[list[Step]] = field(default_factory=list)
    offence: Role = field(default_factory=Role)  # when it is used
    defence: Role = field(default_factory=Role)  # when it is in the target's hand


@dataclass(slots=True)
class Whom:
    """A target, as it was given."""

    rule: Shape[int]
    limited: Shape[int] = 0  # to the fighters `among`
    among: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Deed:
    """The move or the action of a line."""

    does: Shape[int]
    when: Term  # what must hold of a target
    whom: Shape[list[Whom]] = field(default_factory=list)
    tried: Shape[list[int]] = field(default_factory=list)  # the abilities that it can mean, or its manoeuvre
    in_hand: Shape[int] = 0  # the weapon in hand comes before those
    x: int = 0
    y: int = 0


@dataclass(slots=True)
class Line:
    """A turn that a sheet's list offers."""

    move: Deed
    action: Deed
    when: Term
    about_a_foe: Shape[int]  # the nearest is the other in `when`


@dataclass(slots=True)
class Turn:
    """A fighter's turns and pools, where the rules shape those."""

    skipped: Term
    budget: Shape[list[Term]]  # how much of each of the turn's pools it has
    limits: Shape[list[Term]]  # the most of each pool, as it now is
    ties: Shape[list[Term]]
    moving: Shape[list[Cost]]
    passing: Shape[list[Cost]]
    performing: Shape[list[Cost]]


@dataclass(slots=True, eq=False)
class Kit:
    """A sheet, as the engine runs it."""

    sheet: PythonOnly[Sheet]
    most: list[int]  # of each pool
    speed: Term
    abilities: Shape[list[Ability]]  # with fists last
    manoeuvres: Shape[list[Ability]]
    # Its triggers.
    on_struck: Shape[list[Step]]
    on_falling: Shape[list[Step]]
    on_no_longer_down: Shape[list[Step]]
    on_condition_end: Shape[list[Step]]
    # For the tactic.
    aims: Shape[int]
    listed: Shape[int]  # how many of the abilities `plain` goes down
    tried: Shape[int]  # the same, or more if its list names fists
    inclined: Shape[list[Term]]  # for each manoeuvre, when it is wanted before a melee attack
    aims_given: Shape[int]  # by the sheet, and so binding on more than the plain tactic
    inclined_given: Shape[int]
    size: int  # of all that a turn works out, as a measure of work
    always: Term
    # The rest hang on who else is in the fight, and program/lists.py fills them in.
    whom: Whom  # what `aims` comes to, from NEAREST on
    turn: Turn
    lines: Shape[list[Line]] = field(default_factory=list)
    asked: Shape[list[Term]] = field(default_factory=list)  # what anyone's list asks of this fighter as its target


@dataclass(slots=True)
class Add:
    stat: Shape[int]
    amount: int


@dataclass(slots=True)
class Condition:
    fatal: Shape[int]
    initiative: int  # what it adds to that
    adds: Shape[list[Add]]
    stuns: Shape[int] = 0
    level: Shape[int] = NOBODY  # the pool that holds it
    mark: int = 0  # stands for it in a task, which may be saved


@dataclass(slots=True)
class Level:
    """The condition that a fighter has while a pool is above 0, with its usual clock."""

    pool: Shape[int]
    condition: int
    moment: int
    lasts: int


@dataclass(slots=True)
class Kept:
    """Which of a strike's named values a draw gives back, for steps to read."""

    needed: Shape[list[int]] = field(default_factory=list)
    if_rolled: Shape[list[int]] = field(default_factory=list)


@dataclass(slots=True)
class Script:
    """The steps of all a fight's triggers, with all else that changes the usual course of a turn."""

    presses: Term  # whether a fighter is attacking the other
    steps: Shape[list[Step]] = field(default_factory=list)
    firsts: Shape[list[int]] = field(default_factory=lambda: [NOBODY] * OCCASIONS)  # by occasion
    order: Shape[int] = FIXED
    by_sides: Shape[int] = 0
    order_pool: Shape[int] = NOBODY  # the tick, or this round's roll
    round_ticks: int = 0
    budget: Shape[list[int]] = field(default_factory=list)  # the pools of a turn
    absorbers: Shape[list[int]] = field(default_factory=list)
    levels: Shape[list[Level]] = field(default_factory=list)
    has_hp: Shape[int] = 1
    limits_change: Shape[int] = 0
    names: Shape[int] = 0  # how many named values a strike has,
    shared: Shape[int] = 0  # and how many more, for an area
    kept: Shape[list[Kept]] = field(default_factory=list)  # after the totals, after a miss, and after a hit
    deepest: int = 0  # how many tasks there is room for, if that is less than the limit


@dataclass(slots=True)
class Rules:
    conditions: list[Condition]
    falls_at_zero: Shape[int]  # or else a strike says when it fells
    script: Script
    scripted: Shape[int] = 0  # or else nothing in the script has any bearing
    reorders: Shape[int] = 0  # some condition adds to initiative, or someone delays, or once did
    # Work that odds leave out where their analysis of the rules shows that nothing depends on it.
    unread: Shape[int] = 0  # a bit for each pool that no formula reads
    unchanged: Shape[int] = 0  # a bit for each stat that no condition adds to
    heals: Shape[int] = 1
    interrupts: Shape[int] = 1  # a turn can wait for more than its one decision and one roll
    shares_moments: Shape[int] = 1  # some clock counts rounds or everyone's turns


@dataclass(slots=True)
class Result:
    when: Term
    lands: Shape[int]
    hurts: Shape[int]


@dataclass(slots=True)
class Strike:
    """The rule set's strike, in the order in which it is rolled. Like roles, only odds have it."""

    totals: Shape[list[Term]]
    results: Shape[list[Result]]
    amount: Term
    second: Term
    fells: Term
    inputs: Shape[list[Term]]
    names: Shape[int]  # how many named values it has
    size: int
    named: Shape[list[Term]]  # in a scripted fight, each of them
