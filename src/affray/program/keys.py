"""The keys of rule files and sheets that name one mechanic each, in the engine's general form.

MP, uses and the drain are pools. Ganging up is two pools, a trigger and a count. Flanking and first aid are
manoeuvres. The engine knows none of them, and this is the one place that says what they come to.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from affray.engine import choices, outcomes
from affray.engine import parts as op
from affray.engine.parts import END, EXTEND, GAIN, GIVE, HP, NOBODY, SET, UNLIMITED, Ability, Bar, Cost, Step, Term
from affray.engine.space import ARMS_LENGTH
from affray.engine.state import STANDING
from affray.program.formulas import Compiler
from affray.program.terms import Terms
from affray.rules.model import COUNTS, HEAL, Boost, Item, RuleSet, Sheet, Timed, Written

# Every fighter has these pools, under these names in a save. After them comes one for each thing with uses.
POOLS = ("hp", "mp", "drained", "engaged", "engaged_reach")
MP, DRAINED, ENGAGED, ENGAGED_REACH = range(HP + 1, len(POOLS))
_MOMENTS = dict(zip(COUNTS, (op.ROUNDS, op.TURNS, op.OWN_TURN_STARTS, op.OWN_TURN_ENDS), strict=True))


@dataclass(frozen=True)
class Manoeuvre:
    """With its wordings, in which {target} and {status} are the target's."""

    ability: Ability
    noun: str
    says: str
    refusals: Mapping[int, str]  # by hindrance


class Rest(NamedTuple):
    """A way to regain pools after a fight. The rule file has its formulas."""

    for_the_fallen: bool
    for_the_players: bool  # if no name is given


RESTS = {"rest": Rest(True, True), "meditate": Rest(False, False)}


def moment_of(timed: Timed) -> int:
    return _MOMENTS[timed.counts] if timed.lasts else op.NO_MOMENT


def raised(stat: str) -> str:
    """The stat that holds what conditions add to this one, leaving out what they take away."""
    return f"raised {stat}"


def use_pools(sheet: Sheet) -> dict[int, int]:
    """The pool of each usable thing that has a number of uses."""
    limited = (index for index, item in enumerate(sheet.usable) if item.uses is not None)
    return {index: pool for pool, index in enumerate(limited, len(POOLS))}


def most_of_pools(sheet: Sheet) -> list[int]:
    return [sheet.max_hp, sheet.max_mp, UNLIMITED, 0, 0, *(item.uses for item in sheet.usable if item.uses is not None)]


def fresh_pools(sheet: Sheet, hp: int, mp: int) -> list[int]:
    return [hp, mp, 0, NOBODY, 0, *most_of_pools(sheet)[len(POOLS) :]]


def untangled(pools: list[int]) -> list[int]:
    """Without what refers to another fighter."""
    return [*pools[:ENGAGED], NOBODY, 0, *pools[len(POOLS) :]]


def spent(sheet: Sheet, pools: list[int]) -> list[int]:
    """How many uses are gone, for each usable thing."""
    where = use_pools(sheet)
    return [(item.uses or 0) - pools[where[at]] if at in where else 0 for at, item in enumerate(sheet.usable)]


def uses_left(sheet: Sheet, spent: Sequence[int]) -> list[int]:
    return [max(0, item.uses - gone) for item, gone in zip(sheet.usable, spent, strict=True) if item.uses is not None]


def costs(item: Item, uses: int | None) -> list[Cost]:
    found = [Cost(uses, 1)] if uses else []
    found += [Cost(MP, item.cost["mp"])] if item.cost.get("mp") else []
    return found + ([Cost(HP, item.cost["hp"], leaves=1)] if item.cost.get("hp") else [])


class Keys:
    def __init__(self, rules: RuleSet, terms: Terms, number: Callable[[Boost], int]) -> None:
        self._rules, self._terms, self._number = rules, terms, number
        pressed = terms.apply("=", terms.pool(ENGAGED), terms.make(op.OTHER))
        self.presses = terms.both(pressed, terms.make(op.REACHES, terms.pool(ENGAGED_REACH)))  # of a foe, and a fighter
        counts = {name: terms.pool(POOLS.index(name)) for name in ("hp", "mp", "drained")}
        self.compiler = Compiler(rules, terms, counts | {"engaged_by": terms.make(op.COUNT_FOES, self.presses)})
        self._in_melee = terms.make(op.REACHES, terms.make(op.MELEE_REACH))
        found = {"flank": self._flank(), "aid": self._aid()}
        self.manoeuvres = {word: each for word, each in found.items() if each}
        for index, each in enumerate(self.manoeuvres.values()):
            each.ability.index = index
        self.on_falling = self._gives(rules.down, 0, terms.always)
        self.on_no_longer_down = [Step(END, 0, each.index, terms.always, terms.zero) for each in self.on_falling]

    def inclined(self, sheet: Sheet) -> list[Term]:
        terms = self._terms
        ways = {"with_friend": terms.make(op.ANY_FRIEND, self._in_melee), "always": terms.always, "never": terms.zero}
        return [ways[sheet.flanks or "with_friend"] if word == "flank" else terms.zero for word in self.manoeuvres]

    def bars(self, sheet: Sheet, item: Item) -> list[Bar]:
        tests = ((rule, self._test(sheet, item, rule.forbids)) for rule in self._rules.conditions.values())
        return [Bar(self._number(rule.timed.condition), test) for rule, test in tests if test is not self._terms.zero]

    def before(self, item: Item) -> list[Step]:
        """Notes whom an attacker is pressing. With no map, one who shoots or casts is taken to stand back."""
        if not item.is_attack:
            return []
        terms = self._terms
        whom, reach = terms.make(op.OTHER), terms.number(UNLIMITED if item.reach is None else item.reach)
        if not item.melee:
            close = terms.apply("<=", terms.make(op.DISTANCE), terms.number(ARMS_LENGTH))
            reach = terms.both(terms.both(terms.make(op.ON_MAP), close), terms.number(ARMS_LENGTH))
            whom = terms.make(op.IF, reach, whom, terms.number(NOBODY))
        return [Step(SET, 0, ENGAGED, terms.always, whom), Step(SET, 0, ENGAGED_REACH, terms.always, reach)]

    def then(self, item: Item) -> list[Step]:
        """An effect takes hold on a target that stands. A heal that leaves its target at 0 HP counts as first aid."""
        terms, steps = self._terms, []
        if item.kind == HEAL:
            steps = self._buys_time(terms.make(op.OF_OTHER, terms.apply("=", terms.pool(HP), terms.zero)))
        stands = terms.make(op.OF_OTHER, terms.apply("=", terms.make(op.STATUS), terms.number(STANDING)))
        lands = terms.make(op.OUTCOME, index=outcomes.LANDS) if item.is_attack else terms.always
        return steps + self._gives(item.effect, 1, terms.both(lands, stands))

    def after(self, sheet: Sheet, item: Item) -> list[Step]:
        rules = self._rules.conditions.values()
        return [step for rule in rules for step in self._gives(rule.timed, 0, self._test(sheet, item, rule.after))]

    def on_struck(self, sheet: Sheet) -> list[Step]:
        """A drain takes no more than the stat has left."""
        if not (stat := self._rules.drained):
            return []
        terms, left = self._terms, self.compiler.own(sheet, stat)
        taken = terms.apply("min", terms.make(op.OUTCOME, index=outcomes.SECOND), left)
        return [Step(GAIN, 0, DRAINED, terms.always, taken)]

    def on_condition_end(self, sheet: Sheet) -> list[Step]:
        """Drain beyond what the stat now has is forgotten, so that a buff's end does not leave it below 0."""
        if not (stat := self._rules.drained):
            return []
        terms = self._terms
        own = sheet.stats[stat] + sum(amount for boost in sheet.boosts for name, amount in boost.adds if name == stat)
        left = terms.sum([(1, terms.number(own)), (1, terms.added(raised(stat))), (-1, terms.pool(DRAINED))])
        return [Step(GAIN, 0, DRAINED, terms.always, terms.apply("min", terms.zero, left))]

    def _flank(self) -> Manoeuvre | None:
        if not self._rules.flank:
            return None
        terms = self._terms
        placed = terms.make(op.IF, terms.make(op.ON_MAP), terms.make(op.OPPOSITE), terms.always)
        ally = [terms.make(op.ANY_FRIEND, terms.both(self._in_melee, placed))] * self._rules.flank_needs_ally
        steps = self._gives(self._rules.flank, 1, terms.always)
        return Manoeuvre(
            Ability(0, op.MANOEUVRE, op.STANDING_FOE, op.IN_HAND, terms.zero, is_move=1, needs=ally, then=steps),
            "flanking",
            "flanks {target}",
            {
                choices.A_FRIEND: "{target} is a friend. Only a foe can be flanked.",
                choices.UNMET: "flanking needs an ally: a standing friend with {target} in melee reach{far_side}.",
            },
        )

    def _aid(self) -> Manoeuvre | None:
        terms = self._terms
        if not (steps := self._buys_time(terms.always)):
            return None
        dying = [terms.make(op.OF_OTHER, terms.make(op.HAS, index=steps[0].index))]
        cause = "{target} is {status}, and first aid helps only the dying."
        return Manoeuvre(
            Ability(0, op.MANOEUVRE, op.FALLEN, self._rules.aid_range, terms.zero, needs=dying, then=steps),
            "first aid",
            "gives {target} first aid",
            {choices.WRONG_STATUS: cause, choices.UNMET: cause},
        )

    def _buys_time(self, when: Term) -> list[Step]:
        down, adds = self._rules.down, self._rules.aid_adds
        return [Step(EXTEND, 1, self._number(down.condition), when, self._terms.number(adds))] if down and adds else []

    def _gives(self, timed: Timed | None, on_other: int, when: Term) -> list[Step]:
        if not timed or when is self._terms.zero:
            return []
        lasts = self._terms.number(timed.lasts)
        return [Step(GIVE, on_other, self._number(timed.condition), when, lasts, moment_of(timed))]

    def _test(self, sheet: Sheet, item: Item, test: Written | None) -> Term:
        if test is None:
            return self._terms.zero
        scope = self.compiler.scope(sheet, item)
        return self._terms.test(self.compiler.compile(scope.meaning("", test), scope))
