"""Finds the foes who can never hurt each other, whatever they use and however the fight has gone.

It tries every attack that a fighter can afford against all that its foe can hold, under each mix of the conditions that
those present can give. It ignores walls and the tactic, and passes over a fighter who can summon or whose triggers
could do harm, and a rule set whose formulas ask about groups.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import NamedTuple

from affray import limits
from affray.dice.enumerator import Enumerator
from affray.dice.formula import Group
from affray.encounter.entrants import Entrant
from affray.encounter.reader import Encounter
from affray.engine.parts import HP, Kit
from affray.program import pools
from affray.program.kits import Program
from affray.refusal import Refused
from affray.review import usage
from affray.review.report import Harmless, Report, TooLong
from affray.rules.model import BUFF, HEAL, PENALTY, Boost, Item, triggers_of
from affray.rules.outcomes import outline, strike_outcomes
from affray.rules.scopes import FighterScope, Gap, StrikeScope
from affray.rules.script import Step, steps_of
from affray.words import listing

_EFFORT = 50_000  # stances and tables worked out
_STANCES = 2_000  # of one sheet
_STEPS = 50  # values of a pool or a distance that are tried, evenly spread
# Steps that do no harm by themselves. What they lead to is among the states and the strikes that are tried.
_MILD = {"if", "for", "let", "at once", "choose", "may", "gain", "fill", "end", "strike", "push", "pull", "cut"}
_MILD |= {"miss", "halt", "retarget", "reroll"}


class _Now(NamedTuple):
    numbers: dict[str, int]
    boosts: Sequence[Boost]
    asked: set[str]

    def number(self, name: str) -> int:
        self.asked.add(name)
        return self.numbers.get(name, 0)

    def group(self, who: str) -> None:
        return None

    def conditions(self) -> Sequence[Boost]:
        return self.boosts


class _Stance(NamedTuple):
    view: Hashable  # the same for all of whom a strike learns the same
    scope: FighterScope


@dataclass(eq=False)
class _Group:
    """Fighters of one side with the same sheet."""

    first: Entrant
    kit: Kit
    names: list[str] = field(default_factory=list)
    stances: dict[str, tuple[list[_Stance], Iterator[_Stance]]] = field(default_factory=dict)  # so far, and to come


def check(encounter: Encounter, report: Report) -> None:
    search = _Search(encounter, report)
    never: dict[_Group, dict[_Group, None]] = defaultdict(dict)
    unsettled = 0
    for attacker, target in product(search.groups, repeat=2):
        if attacker.first.side != target.first.side:
            try:
                if not search.can_hurt(attacker, target):
                    never[attacker][target] = None
            except TooLong:
                unsettled += 1
    if unsettled:
        report.warn("unchecked", "", f"there was too much to try, so {unsettled:,} pairings of sheets are unchecked.")
    places = {group: place for place, group in enumerate(search.groups)}
    lines: dict[tuple[tuple[_Group, ...], bool], list[_Group]] = defaultdict(list)
    for attacker, targets in never.items():
        both = [each for each in targets if attacker in never.get(each, ())]
        lines[tuple(each for each in both if places[each] > places[attacker]), True].append(attacker)
        lines[tuple(each for each in targets if attacker not in never.get(each, ())), False].append(attacker)
    for (foes, mutual), attackers in lines.items():
        if foes:
            report.harmless.append(Harmless(_names(attackers), _names(foes), mutual))
            ours, theirs = _titles(attackers, "and"), _titles(foes, "or")
            back = ", nor the other way round" if mutual else ""
            if mutual and len(attackers) == len(foes) == 1:
                message = f"{ours} and {theirs} can never hurt each other."
            else:
                message = f"{ours} can never hurt {theirs}{back}."
            report.warn("harmless", attackers[0].first.where, message)


def _names(groups: Sequence[_Group]) -> list[str]:
    return [name for group in groups for name in group.names]


def _titles(groups: Sequence[_Group], last: str) -> str:
    more = [f" (and {len(each.names) - 1:,} alike)" * (len(each.names) > 1) for each in groups]
    return listing((group.names[0] + rest for group, rest in zip(groups, more, strict=True)), last)


def _spread(first: int, last: int) -> list[int]:
    return list(dict.fromkeys(first + (last - first) * step // _STEPS for step in range(_STEPS + 1)))


class _Search:
    def __init__(self, encounter: Encounter, report: Report) -> None:
        self._rules, self._report, self._crowd = encounter.rules, report, len(encounter.entrants)
        self._sizes = Counter(entrant.side for entrant in encounter.entrants)
        self._program = Program(encounter.rules)
        groups: dict[Hashable, _Group] = {}
        for entrant in encounter.entrants:
            alike = entrant.side, repr(entrant.sheet.source)
            if alike not in groups:
                groups[alike] = _Group(entrant, self._program.kit(entrant.sheet))
            groups[alike].names.append(entrant.name)
        self.groups = list(groups.values())
        self._asked = {name for _, name in usage.used(self._rules, (each.first.sheet for each in self.groups))}
        self._effects = dict.fromkeys(
            (group.first.side, item.kind in (BUFF, HEAL), item.effect.condition)
            for group in self.groups
            for item in _affordable(group)
            if item.effect
        )
        self._steps = [step for group in self.groups for step in self._steps_of(group)]
        self._may_hurt_anyone = {g for g in self.groups if any(i.kind == PENALTY and _kills(i) for i in _affordable(g))}
        self._may_hurt_anyone |= {group for group in self.groups if any(map(self._may_harm, self._steps_of(group)))}
        self._may_hurt_anyone |= {group for group in self.groups if group.first.sheet.allies}
        self._numbers = ("drained", "engaged_by", "round", *reversed(self._rules.all_pools))
        formulas = [*self._rules.strike_formulas(), *self._rules.formulas.values()]
        self._asks_of_groups = any(isinstance(part, Group) for f in formulas for part in self._rules.walk(f.formula))
        self._views: dict[Hashable, int] = {}
        self._hurts: dict[Hashable, bool] = {}
        self._cut_short: set[tuple[_Group, str]] = set()
        self._spent = 0

    def can_hurt(self, attacker: _Group, target: _Group) -> bool:
        if attacker in self._may_hurt_anyone or self._asks_of_groups:
            return True
        for theirs in self._stances(target, "target"):
            for ours in self._stances(attacker, "attacker"):
                if (pair := (ours.view, theirs.view)) not in self._hurts:
                    try:
                        self._hurts[pair] = self._any_harm(ours.scope, theirs.scope)
                    except Refused as refusal:
                        message = f"when {attacker.names[0]} attacks {target.names[0]}, {refusal.cause}"
                        self._report.warn("unchecked", refusal.where or attacker.first.where, message)
                        self._hurts[pair] = True
                if self._hurts[pair]:
                    return True
        return False

    def _steps_of(self, group: _Group) -> list[Step]:
        """Those of the rule set and of its sheet, and of the conditions that these give."""
        rules, given = self._rules, set[str]()
        own = [timed.condition for timed in (rules.down, rules.flank) if timed]
        own += [rule.timed.condition for rule in rules.conditions.values() if rule.after]
        triggers = [*rules.triggers, *triggers_of([*rules.results, *own], []), *group.first.sheet.triggers]
        while new := {step.what for step in steps_of(triggers) if usage.gives(rules, step)} - given:
            given |= new
            triggers += triggers_of((rules.conditions[name].timed.condition for name in new), [])
        return list(steps_of(triggers))

    def _may_harm(self, step: Step) -> bool:
        if usage.gives(self._rules, step):
            return self._rules.conditions[step.what].timed.condition.fatal
        if step.verb in ("lose", "set", "empty"):
            return step.what == "hp"
        return step.verb not in _MILD and (step.verb, step.what) not in (("lower", "damage"), ("status", "standing"))

    def _spend(self) -> None:
        self._spent += 1
        if self._spent > _EFFORT:
            raise TooLong

    def _any_harm(self, attacker: FighterScope, target: FighterScope) -> bool:
        item = attacker.using
        assert item
        numbers = range(1, 5) if "strikenumber" in self._asked else [1]
        reacting = range(1 + ("reacting" in self._asked and any(step.verb == "strike" for step in self._steps)))
        reach = limits.MAP_SIDE if item.reach is None else item.reach + (item.area or 0)
        distances = dict.fromkeys([*range(min(reach, 10)), *_spread(0, reach)]) if "distance" in self._asked else [0]
        for gap in product(numbers, distances, reacting):
            self._spend()
            outcomes = strike_outcomes(StrikeScope(self._rules, attacker, target, Gap(*gap)), Enumerator())
            kills = [result.lands and _kills(item) for result in self._rules.results]
            if any(chance and (any(harm) or kills[result]) for (result, *harm), chance in outcomes.items()):
                return True
        return False

    def _stances(self, group: _Group, role: str) -> Iterator[_Stance]:
        """Worked out only as far as is needed, since the first usually settles it."""
        if role not in group.stances:
            group.stances[role] = [], self._distinct(group, role)
        known, more = group.stances[role]
        yield from known
        for stance in more:
            known.append(stance)
            yield stance
        if (group, role) in self._cut_short:
            raise TooLong

    def _distinct(self, group: _Group, role: str) -> Iterator[_Stance]:
        seen = set()
        for number, scope in enumerate(self._scopes(group, role)):
            self._spent += 1
            if number > _STANCES or self._spent > _EFFORT:
                self._cut_short.add((group, role))
                return
            view: Hashable
            try:
                view = outline(StrikeScope(self._rules, scope, scope, Gap(1, 0)), role)
            except Refused:  # an outline also looks at what a strike would have passed over
                view = group, role, number
                for name in self._numbers:
                    scope.now.number(name)
            item = scope.using
            view = self._views.setdefault((view, item and (item.reach, item.area, _kills(item))), len(self._views))
            if view not in seen:
                seen.add(view)
                yield _Stance(view, scope)

    def _scopes(self, group: _Group, role: str) -> Iterator[FighterScope]:
        """Every state that the formulas can tell apart, with the unhurt one first."""
        rules, sheet = self._rules, group.first.sheet
        choices = {
            "drained": _spread(0, max(0, sheet.stats.get(rules.drained, 0))),
            "engaged_by": _spread(0, self._crowd - self._sizes[group.first.side]),
            "round": _spread(1, _STEPS),
            "hp": _spread(group.kit.most[HP], int("fells" not in rules.strike)),
        }
        for name in ("mp", *rules.named_pools):
            most = group.kit.most[pools.index_of(rules, name)]
            choices[name] = _spread(most, 0) if most < limits.NUMBER else _spread(0, _STEPS)
        fists = len(sheet.usable) - 1
        weapons = [number for number, item in enumerate(sheet.usable) if item.is_weapon]
        hands = (
            [(fists, item) for item in _affordable(group) if item.is_attack]
            if role == "attacker"
            else [(number, None) for number in weapons]
        )
        boosts = self._conditions(group, role)
        for size in range(len(boosts) + 1):
            for some, (holding, using) in product(combinations(boosts, size), hands):
                # A number is varied only once the caller's look at an earlier state has asked for it.
                asked = {"holding"}
                varied: set[str] = set()
                while varied != asked:
                    varied = set(asked)
                    for values in product(*(choices[name][: None if name in varied else 1] for name in self._numbers)):
                        numbers = dict(zip(self._numbers, values, strict=True), holding=holding)
                        yield FighterScope(rules, sheet, _Now(numbers, some, asked), using)

    def _conditions(self, group: _Group, role: str) -> list[Boost]:
        """Those that someone in this encounter can give the fighter."""
        rules, own = self._rules, group.first.side
        found = [boost for side, friendly, boost in self._effects if (side == own) == friendly]
        found += [self._program.boosts[step.index] for ability in group.kit.abilities for step in ability.after]
        found += [rule.timed.condition for rule in rules.conditions.values() if rule.per_attack and role == "attacker"]
        found += [rules.conditions[step.what].timed.condition for step in self._steps if usage.gives(rules, step)]
        if rules.flank and not (rules.flank_needs_ally and self._crowd - self._sizes[own] < 2):
            found.append(rules.flank.condition)
        return list(dict.fromkeys(found))


def _affordable(group: _Group) -> list[Item]:
    most = group.kit.most
    return [
        item
        for item in group.first.sheet.usable
        if item.uses != 0 and item.cost.get("mp", 0) <= most[pools.MP] and item.cost.get("hp", 0) < most[HP]
    ]


def _kills(item: Item) -> bool:
    return item.effect is not None and item.effect.condition.fatal and item.effect.lasts > 0
