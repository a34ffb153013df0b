"""A rule set, and a sheet written for it, once read and checked."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from affray.dice.formula import Formula, Name, Table
from affray.dice.tables import walk_through
from affray.files.node import Node, Plain, Vocabulary
from affray.rules.pronouns import Pronouns
from affray.rules.rolled import Rolled
from affray.rules.script import Trigger
from affray.rules.script import Written as Written
from affray.words import key

# Kinds that every rule set has. They need no roll to hit.
HEAL, BUFF, PENALTY = UNOPPOSED = ("heal", "buff", "penalty")
COUNTS = ("rounds", "turns", "own_turn_starts", "own_turn_ends")
SENSIBLE, PLAIN, BEST = TACTICS = ("sensible", "plain", "best")
AIMS = ("weakest", "strongest", "first", "random", "nearest")
MOVES = ("closer", "away", "flank", "move")
PRELUDES = ("delay", "hold")  # these spend neither the move nor the action, and no tactic gives them
ACTIONS = ("attack", "heal", "use", "aid", "pass", "auto", "flee", "surrender", "truce")  # each ends a turn
FLANKS = ("with_friend", "always", "never")
POOLS = ("hp", "mp")  # those that every rule set has
BY_FIGHTERS, BY_SIDES, BY_TICKS, BY_NOBODY = ORDERS = ("fighters", "sides", "ticks", "nobody")
TICK, INITIATIVE_ROLL = "tick", "initiative_roll"  # pools that hold the order, where it changes
OF_THE_TURN, OF_A_CONDITION, OF_THE_ORDER = "turn", "condition", "order"  # what a pool is part of, if anything
NIGHT = 8  # the hours of rest that bring a day's uses back
DAILY = "/day"  # stands for those among the hours rested, where it cannot be a pool's name
AGES = 1_000  # hours. If so many more would give nothing more, a rest is complete.
LISTS = ("gear", "actions", "traits")  # those that every sheet has
SHEET_KEYS = ("name", "hp", "mp", "count", *LISTS, "tactic", "initiative", "holding", "speed", "at", "hidden", "notes")
STATE_KEYS = ("status", "conditions", "drained", "used", "left")  # how earlier fights have left a fighter
_FURTHER_KEYS = ("answers", "returns", "pronouns")

Adds = tuple[tuple[str, int], ...]  # amounts added to stats and formulas, by name


def described(adds: Adds) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {amount:+}" for name, amount in adds)


def recurring(does: Mapping[str, Plain]) -> list[str]:
    """What an effect changes each turn or each round, in words."""
    tables = ((each, table) for each, table in does.items() if each.startswith("each ") and isinstance(table, dict))
    return [f"{pool} {amount} {each}" for each, table in tables for pool, amount in table.items()]


@dataclass(frozen=True)
class Stat:
    label: str
    default: int = 0
    less: Written | None = None
    shown: bool = False


@dataclass(frozen=True)
class Pool:
    label: str
    most: Written | None = None
    start: Written | None = None  # by default, the most
    absorbs: bool = False
    shown: bool = True
    part_of: str = ""
    carried: bool | None = None  # into the next fight, if the rules say


@dataclass(frozen=True)
class Boost:
    """A trait or a condition: a name, and what it adds for as long as a fighter has it."""

    name: str
    adds: Adds = ()
    fatal: bool = False  # its end is the fighter's death
    when: Written | None = None  # what it adds counts only while this holds
    per_attack: bool = False  # of a trait: it counts only in an attack that names it
    does: str = ""  # the keys that the next three were read from, as JSON, which is what a save keeps
    stuns: bool = field(default=False, compare=False)
    while_down: bool = field(default=False, compare=False)
    triggers: tuple[Trigger, ...] = field(default=(), compare=False, repr=False)

    @property
    def label(self) -> str:
        """For a sum's working, where one that is named for what it adds would read as 'attack +2 2'."""
        return "effect" if self.name == described(self.adds) else self.name

    @property
    def limits(self) -> dict[str, str]:
        """When it counts, as a sheet has that."""
        return ({"if": self.when.text} if self.when else {}) | ({"per_attack": "yes"} if self.per_attack else {})

    @property
    def shows_amounts(self) -> bool:
        """Its name is made of what it adds, or whoever named it put a signed number in."""
        return self.name == described(self.adds) or bool(re.search(r"[+-]\d", self.name))


SUMMONED = Boost("summoned")  # an ally vanishes as this ends


@dataclass(frozen=True)
class Timed:
    """A condition and how long it is to last."""

    condition: Boost
    lasts: int = 0  # 0 is until it is cleared
    counts: str = "rounds"


@dataclass(frozen=True)
class ConditionRule:
    timed: Timed
    after: Written | None = None  # true of the things whose use starts it
    per_attack: bool = False  # can be named in an attack command, for that attack alone
    forbids: Written | None = None  # true of the things that cannot be used during it
    conditional: Boost | None = None  # what it adds, if that has an `if`. The condition itself then adds nothing.
    per_level: Adds = ()
    attackable: bool = False  # as the condition of those who are down
    carried: bool = True  # into the next fight, if it has no clock


@dataclass(frozen=True)
class Item:
    """A piece of gear, or an action."""

    name: str
    also: tuple[str, ...] = ()
    kind: str = ""  # none, for gear that is only worn
    properties: Mapping[str, Written] = field(default_factory=dict)
    words: Mapping[str, str] = field(default_factory=dict)  # the properties that are words
    is_action: bool = False
    melee: bool = False
    reach: int | None = None
    follows: tuple[str, ...] = ()  # if it is in the off hand, the kinds of main weapon that it strikes after
    attacks: int | None = None
    targets: int = 1
    cost: Mapping[str, int] = field(default_factory=dict)
    uses: int | None = None
    daily: bool = False  # they come back with a night's rest
    effect: Timed | None = None
    adds: Adds = ()
    when: Written | None = None  # what it adds, and what total() takes of it, count only while this holds
    area: int | None = None
    rolled_for_each: bool = False
    on_self: bool = False
    for_everyone: bool = False
    followed_by: tuple[str, ...] = ()
    needs: Written | None = None  # of its user
    wanted: Written | None = None  # of its target, by a tactic
    triggers: tuple[Trigger, ...] = ()
    summons: Node | None = field(default=None, compare=False, repr=False)  # it is read with the sheet that has it

    @property
    def is_attack(self) -> bool:
        return self.kind not in ("", *UNOPPOSED)

    @property
    def is_weapon(self) -> bool:
        return self.is_attack and not self.is_action

    @property
    def uses_last(self) -> bool:
        """Those that are spent stay spent in the next fight."""
        return self.uses is not None and (self.daily or not self.is_action)


@dataclass(frozen=True)
class Result:
    name: str
    says: str
    when: Written | None
    lands: bool
    hurts: bool  # a result that lands partly deals damage, but gives no effect
    triggers: tuple[Trigger, ...] = ()


def triggers_of(owners: Iterable[Boost | Result], items: Sequence[Item]) -> list[Trigger]:
    effects = (item.effect.condition for item in items if item.effect)
    every: list[Boost | Result | Item] = [*owners, *items, *effects]
    return [trigger for each in every for trigger in each.triggers]


@dataclass(eq=False)
class RuleSet:
    """The reader fills this in section by section, since later sections use the names of earlier ones."""

    name: str
    source: Plain  # the file with all it extends, and the options chosen: enough to read it again
    about: str = ""
    options: dict[str, list[str]] = field(default_factory=dict)  # the value in force comes first
    stats: dict[str, Stat] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)  # other names of stats
    drained: str = ""  # the stat that a strike's drain comes off
    lists: dict[str, str] = field(default_factory=dict)  # sheet keys that list words, and of which property
    formulas: dict[str, Written] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)  # by key
    traits: dict[str, Boost] = field(default_factory=dict)
    conditions: dict[str, ConditionRule] = field(default_factory=dict)
    properties: dict[str, Written] = field(default_factory=dict)
    words: dict[str, list[str]] = field(default_factory=dict)  # properties that are words, with the default first
    kinds: dict[str, Item] = field(default_factory=dict)
    fists: Item = field(default_factory=lambda: Item("fists"))
    gear: dict[str, Item] = field(default_factory=dict)
    actions: dict[str, Item] = field(default_factory=dict)
    ties: list[Written] = field(default_factory=list)
    order: str = BY_FIGHTERS
    redrawn: bool = False  # initiative is rolled again each round
    round_ticks: int = 0
    most_sides: int = 0
    all_pools: dict[str, Pool] = field(default_factory=lambda: {pool: Pool(pool.upper()) for pool in POOLS})
    has_hp: bool = True
    costs: dict[str, dict[str, Written]] = field(default_factory=dict)  # by what is done, and then by pool
    skipped_if: Written | None = None
    triggers: list[Trigger] = field(default_factory=list)  # those that hold for everyone
    strike: dict[str, Written] = field(default_factory=dict)
    results: list[Result] = field(default_factory=list)
    # Wordings by result or event, and then by the key of what they are for.
    narration: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)
    down: Timed | None = None
    aid_adds: int = 0
    aid_range: int = 0
    flank: Timed | None = None
    flank_needs_ally: bool = False
    rests: dict[str, dict[str, Written]] = field(default_factory=dict)
    creatures: dict[str, Plain] = field(default_factory=dict)  # its bestiary: sheets as written, by name

    @cached_property
    def addable(self) -> Vocabulary:
        return Vocabulary("stat", [*self.stats, *self.formulas, *self.maxima], self.spellings)

    @property
    def by_sides(self) -> bool:
        return self.order == BY_SIDES

    @property
    def fallen_are_struck(self) -> bool:
        return self.down is not None and self.conditions[self.down.condition.name].attackable

    @property
    def rolled_once(self) -> bool:
        """The order is settled as the fight opens, and then stays."""
        return self.order in (BY_FIGHTERS, BY_SIDES) and not self.redrawn

    @cached_property
    def named_pools(self) -> tuple[str, ...]:
        return tuple(self.all_pools)[len(POOLS) :]

    def pools_of(self, part_of: str) -> list[str]:
        return [name for name in self.named_pools if self.all_pools[name].part_of == part_of]

    @cached_property
    def sheet_pools(self) -> tuple[str, ...]:
        """Those that a sheet can give."""
        return (*POOLS, *self.pools_of(""))

    @cached_property
    def maxima(self) -> dict[str, str]:
        """The pool that each name such as max_hp is the most of."""
        limited = (*self.sheet_pools, *self.pools_of(OF_THE_TURN))
        return {f"max_{name}": name for name in limited}

    @cached_property
    def pool_words(self) -> Vocabulary:
        labels = {pool.label: name for name, pool in self.all_pools.items()}
        # One action, and two actions.
        counted = {each.removesuffix("s") + "s" * (each[-1] != "s"): name for each, name in labels.items()}
        return Vocabulary("pool", self.all_pools, counted | labels)

    @cached_property
    def needs_hp(self) -> bool:
        """Whether every sheet must give it."""
        return self.has_hp and not self.all_pools["hp"].most

    @cached_property
    def pools(self) -> tuple[str, ...]:
        """What a fight uses up, and rest can restore."""
        return (*self.sheet_pools, self.drained) if self.drained else self.sheet_pools

    @cached_property
    def sheet_keys(self) -> Vocabulary:
        own = [*self.stats, *self.lists, *self.sheet_pools]
        return Vocabulary("key", dict.fromkeys([*SHEET_KEYS, *own, *self.further_keys]), self.spellings)

    @cached_property
    def further_keys(self) -> tuple[str, ...]:
        """Those of a sheet that the rule set has not taken for its own use."""
        return (*(word for word in _FURTHER_KEYS if word not in self._own_keys), *self.state_keys.values())

    @cached_property
    def state_keys(self) -> dict[str, str]:
        """A sheet's key for each. Carrying needs them all, so one that the rule set has taken gets a longer name."""
        words = (word for word in STATE_KEYS if word != "drained" or self.drained)
        return {word: f"starting_{word}" if word in self._own_keys else word for word in words}

    @cached_property
    def _own_keys(self) -> set[str]:
        return set(map(key, (*self.stats, *self.lists, *self.sheet_pools, *self.spellings)))

    @cached_property
    def callable_conditions(self) -> Vocabulary:
        return Vocabulary("condition", (name for name, rule in self.conditions.items() if rule.per_attack))

    @cached_property
    def conditional(self) -> tuple[Boost, ...]:
        return tuple(rule.conditional for rule in self.conditions.values() if rule.conditional)

    def ifs(self) -> list[Written]:
        tests = [each.when for each in (*self.traits.values(), *self.conditional)]
        return list(filter(None, tests + [item.when for item in self.all_items()]))

    def walk(self, formula: Formula) -> Iterator[Formula]:
        return walk_through(formula, self.tables)

    def mentioned(self, formulas: Iterable[Formula]) -> set[str]:
        """The names under `strike` that these use."""
        paths = {part.path for each in formulas for part in self.walk(each) if isinstance(part, Name)}
        return {name for name in self.strike if (key(name),) in paths}

    def reached(self, names: Iterable[str]) -> set[str]:
        """These names under `strike`, and all that go into them."""
        found = set(names)
        while more := self.mentioned(self.strike[name].formula for name in found) - found:
            found |= more
        return found

    def all_items(self) -> list[Item]:
        return [self.fists, *self.kinds.values(), *self.gear.values(), *self.actions.values()]

    def all_triggers(self) -> list[Trigger]:
        boosts = [*self.traits.values(), *(rule.timed.condition for rule in self.conditions.values())]
        return [*self.triggers, *triggers_of([*self.results, *boosts], self.all_items())]

    def strike_formulas(self) -> list[Written]:
        return [*self.strike.values(), *self.result_tests()]

    def result_tests(self) -> list[Written]:
        return [result.when for result in self.results if result.when]

    def condition_tests(self) -> list[Written]:
        return [test for rule in self.conditions.values() for test in (rule.after, rule.forbids) if test]

    def deductions(self) -> list[Written]:
        return [stat.less for stat in self.stats.values() if stat.less]

    def rest_formulas(self) -> list[Written]:
        return [each for rest in self.rests.values() for each in rest.values()]


@dataclass(frozen=True)
class Ally:
    """One fighter that a sheet can summon."""

    name: str
    sheet: "Sheet"
    ability: int  # which of the summoner's usable things calls it
    rounds: int  # 0 for no limit
    tactic: Node = field(repr=False)  # as it was written, to be checked against the fight
    origin: str = field(
        default="", repr=False
    )  # tells it from any other, whatever else changes on the summoner's sheet


@dataclass(frozen=True, eq=False)
class Sheet:
    """A fighter's numbers and gear, which the copies of a `count` share."""

    source: Mapping[str, Plain]
    max_hp: int
    max_mp: int
    stats: Mapping[str, int]
    gear: tuple[Item, ...]
    traits: tuple[Boost, ...]
    usable: tuple[Item, ...]  # in the tactic's order, with fists last
    initiative: int | None = None
    # What its `tactic` says. Each is empty if that is left to the tactic in force.
    tactic: str = ""
    aims: str = ""  # one of AIMS, a fighter's name, or `any NAME`
    flanks: str = ""
    lines: tuple[str, ...] = ()  # its list of commands
    hidden: bool = False
    notes: str = ""
    lists: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    pools: Mapping[str, tuple[int, int | None]] = field(default_factory=dict)  # those it gives: the start and the most
    answers: Mapping[str, Written] = field(default_factory=dict)  # its standing answers, by the key of each option
    allies: tuple[Ally, ...] = ()
    returns: bool = False  # it is carried from fight to fight, though it is a foe
    pronouns: Pronouns | None = field(default=None, repr=False)  # a plan goes by the repr, and these have no say in it
    # Dice that are still to be rolled. Only odds play such a sheet, and until then its HP are the usual.
    rolled_hp: Rolled | None = None
    rolled_count: Rolled | None = None

    @cached_property
    def triggers(self) -> list[Trigger]:
        """Those of all that it lists, and of the effects that those give."""
        return triggers_of(self.traits, (*self.gear, *self.usable))

    @property
    def names_others(self) -> bool:
        """Its tactic has words whose meaning hangs on who else is in the fight."""
        return bool(self.lines) or self.aims not in ("", *AIMS)

    def ifs(self) -> list[Written]:
        return list(filter(None, [each.when for each in self.traits] + [item.when for item in self.gear]))

    @cached_property
    def boosts(self) -> tuple[Boost, ...]:
        worn = (Boost(item.name, item.adds, when=item.when) for item in self.gear if item.adds)
        return (*(trait for trait in self.traits if not trait.per_attack), *worn)
