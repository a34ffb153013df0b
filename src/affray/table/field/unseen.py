"""Formulas as they would work out if the hidden fighters were not there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from affray.dice.cup import Cup
from affray.dice.formula import Formula, Scope
from affray.dice.working import Working
from affray.program.stances import Stance, count_pressing
from affray.refusal import Refused
from affray.rules.scopes import FighterScope
from affray.rules.script import Written
from affray.rules.step_scope import StepScope
from affray.table.field.scene import Scene


@dataclass
class _Unaware(Stance):
    hidden: Sequence[int] = ()

    def number(self, name: str) -> int:
        foes = (self.state.fighters[index] for index in self.hidden if name == "engaged_by")
        return super().number(name) - count_pressing(self.program, self.state, foes)[self.fighter.index]

    def group(self, who: str) -> list[FighterScope]:
        members = (each for each in super().group(who) if _stance(each).fighter.index not in self.hidden)
        return [without(each, self.hidden) for each in members]


def hidden_in(scene: Scene) -> list[int]:
    return [index for index in scene.present() if scene.sheets[index].hidden]


def without(scope: FighterScope, hidden: Sequence[int]) -> FighterScope:
    now = _stance(scope)
    return replace(scope, now=_Unaware(now.program, now.state, now.fighter, now.engaged_by, hidden))


def trial(formula: Formula, scope: Scope) -> Working:
    """With dice that are not the fight's, and are the same each time."""
    return Cup(b"", "").roller().roll(formula, scope)


def counts_in_a_step(scope: StepScope, amounts: Sequence[Written], hidden: Sequence[int]) -> bool:
    apart = replace(scope, fighter=lambda role: without(scope.fighter(role), hidden))
    try:
        whole, alone = ([trial(formula, each).text for formula in each.meanings(amounts)] for each in (scope, apart))
    except Refused:
        return True
    return whole != alone


def _stance(scope: FighterScope) -> Stance:
    assert isinstance(scope.now, Stance)
    return scope.now
