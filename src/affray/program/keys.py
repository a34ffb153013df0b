"""The keys of rule files and sheets that name one mechanic each, in the engine's general form.

The drain is a pool. Ganging up is two pools, a trigger and a count. Flanking and first aid are
manoeuvres. The engine knows none of them, and this is the one place that says what they come to.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from affray.engine import choices, outcomes
from affray.engine import parts as op
from affray.engine.parts import END, EXTEND, GAIN, GIVE, HP, NOBODY, SET, UNLIMITED, Ability, Bar, Step, Term
from affray.engine.space import ARMS_LENGTH
from affray.engine.state import STANDING
from affray.program.formulas import Compiler
from affray.program.pools import DRAINED, ENGAGED, ENGAGED_REACH, index_of
from affray.program.questions import Questions
from affray.program.terms import Terms
from affray.rules.model import COUNTS, HEAL, TICK, Boost, Item, RuleSet, Sheet, Timed, Written
from affray.rules.scopes import ROLLED_HP

STUNS = "@stuns"  # the stat that each condition which does adds 1 to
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


def ticks_before(rules: RuleSet, terms: Terms) -> Term:
    """Those of earlier rounds, which the pool leaves out and formulas count."""
    earlier = terms.apply("max", terms.sum([(1, terms.make(op.ROUND)), (-1, terms.number(1))]), terms.zero)
    return terms.apply("*", earlier, terms.number(rules.round_ticks))


def raised(stat: str) -> str:
    """The stat that holds what conditions add to this one, leaving out what they take away."""
    return f"raised {stat}"


class Keys:
    def __init__(self, rules: RuleSet, terms: Terms, number: Callable[[Boost], int]) -> None:
        self._rules, self._terms, self._number = rules, terms, number
        pressed = terms.apply("=", terms.pool(ENGAGED), terms.make(op.OTHER))
        self.presses = terms.both(pressed, terms.make(op.REACHES, terms.pool(ENGAGED_REACH)))  # of a foe, and a fighter
        counts = {name: terms.pool(index_of(rules, name)) for name in ("drained", *rules.all_pools)}
        counts.setdefault("id", terms.sum([(1, terms.make(op.OF_OTHER, terms.make(op.OTHER))), (1, terms.number(1))]))
        counts.setdefault("acted", terms.make(op.ACTED))
        counts[ROLLED_HP] = terms.make(op.ROLLED_HP)
        if rules.round_ticks:
            counts[TICK] = terms.sum([(1, counts[TICK]), (1, ticks_before(rules, terms))])
        counts["engaged_by"] = terms.make(op.COUNT_FOES, self.presses)
        self.compiler = Compiler(rules, terms, counts, Questions(terms))
        self.compiler.questions.answered_by(self.compiler)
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

    def tests(self, sheet: Sheet, item: Item, test: Written | None) -> list[Term]:
        return [self._test(sheet, item, test)] if test else []

    def _test(self, sheet: Sheet, item: Item, test: Written | None) -> Term:
        if test is None:
            return self._terms.zero
        scope = self.compiler.scope(sheet, item)
        return self._terms.test(self.compiler.compile(scope.meaning("", test), scope))
