"""Tables of outcomes for a scene's strikes and heals, each worked out once for all the situations that share it."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import fsum
from typing import Any, cast

from affray.dice.reckoner import Reckoner
from affray.flow.state import HEAL, Ability, Fighter
from affray.refusal import Refused
from affray.rules.model import Boost
from affray.rules.outcomes import Outcomes, heal_outcomes, outline, strike_outcomes
from affray.table.field.scene import Scene, Stance

Question = tuple[str, str]  # who was asked ("attacker", "target" or "between"), and for which number


@dataclass
class _Overheard:
    whom: Any
    role: str
    asked: set[Question]

    def number(self, name: str) -> int:
        self.asked.add((self.role, name))
        return int(self.whom.number(name))

    def conditions(self) -> Sequence[Boost]:
        return list(self.whom.conditions())


class Chances:
    def __init__(self, scene: Scene, bonus: int = 0) -> None:
        self._scene = scene
        self._bonus = bonus
        self._kept: dict[Hashable, Any] = {}
        self.asked: set[Question] = set()  # all that any formula has wanted to know so far
        self._numbers: dict[Hashable, int] = {}
        self.seen_as = [0, 0]  # the last table holds for any attacker and target who are given these two numbers
        self.cut_off = 0.0  # the most chance that any one table has cut off from exploding dice

    def of(
        self, attacker: Fighter, ability: Ability, target: Fighter, number: int, engaged_by: Sequence[int] = ()
    ) -> Outcomes:
        """`engaged_by` gives that number for both, where the scene's other fighters are not up to date."""
        scope = self._scene.strike_scope(attacker, ability, target, number)
        scope.bonus = self._bonus
        for side, fighter, count in zip((scope.attacker, scope.target), (attacker, target), engaged_by, strict=False):
            side.now = Stance(self._scene, fighter, count)
        answering: dict[str, Any] = {
            "attacker": scope.attacker.now,
            "target": scope.target.now,
            "between": scope.between,
        }
        scope.attacker.now, scope.target.now, scope.between = (
            _Overheard(whom, role, self.asked) for role, whom in answering.items()
        )
        fixed: dict[str, Hashable] = {
            role: (self._scene.sheets[each.index], using, frozenset(clock.condition for clock in each.clocks))
            for role, each, using in (("attacker", attacker, ability.index), ("target", target, None))
        }

        def situation(roles: Sequence[str]) -> Hashable:
            asked = sorted(question for question in self.asked if question[0] in roles)
            return *map(fixed.get, roles), *((role, name, answering[role].number(name)) for role, name in asked)

        def kept(about: Hashable, roles: Sequence[str], work: Callable[[], Any]) -> Any:
            """The work's answer, which holds whenever these roles answer alike to all that has been asked."""
            if (answer := self._kept.get((about, situation(roles)))) is None:
                answer = work()
                self._kept[about, situation(roles)] = answer
            return answer

        def table() -> Outcomes:
            reckoner = Reckoner()
            found = (
                heal_outcomes(scope.attacker, reckoner) if ability.does == HEAL else strike_outcomes(scope, reckoner)
            )
            self.cut_off = max(self.cut_off, fsum(reckoner.cuts))
            return found

        # Where HP counts, most wounds make no difference, as when only each third of it costs a die.
        if ability.does != HEAL and any(name == "hp" for _, name in self.asked):
            with suppress(Refused):  # an outline also looks at what the strike would have passed over
                self.seen_as = [self._number(kept("outline", [role], partial(outline, scope, role))) for role in fixed]
                return cast(Outcomes, kept(tuple(self.seen_as), ["between"], table))
        outcomes: Outcomes = kept("table", list(answering), table)
        self.seen_as = [self._number(situation([role])) for role in fixed]
        return outcomes

    def _number(self, view: Hashable) -> int:
        return self._numbers.setdefault(view, len(self._numbers))
