"""The scopes in which formulas are rolled or enumerated for fighters as they stand."""

from collections.abc import Sequence
from dataclasses import dataclass

from affray.engine import formulas, space
from affray.engine.formulas import Subjects
from affray.engine.parts import NOBODY, Ability
from affray.engine.state import STANDING, Fighter, State
from affray.program.keys import ENGAGED
from affray.program.kits import Program
from affray.rules.model import Boost
from affray.rules.scopes import FighterScope, Gap, StrikeScope


@dataclass
class Stance:
    """One fighter's answers to a formula's questions."""

    program: Program
    state: State
    fighter: Fighter
    engaged_by: int | None = None  # where the caller has counted it already

    def number(self, name: str) -> int:
        if name == "holding":
            return self.fighter.holding
        if name == "engaged_by" and self.engaged_by is not None:
            return self.engaged_by
        return formulas.value(self.state, self.program.keys.compiler.counts[name], formulas.alone(self.fighter))

    def conditions(self) -> Sequence[Boost]:
        return [self.program.boosts[clock.condition] for clock in self.fighter.clocks]


def fighter_scope(
    program: Program, state: State, fighter: Fighter, ability: Ability | None = None, engaged_by: int | None = None
) -> FighterScope:
    sheet, now = fighter.kit.sheet, Stance(program, state, fighter, engaged_by)
    return FighterScope(program.rules, sheet, now, sheet.usable[ability.index] if ability else None)


def pending_scope(program: Program, state: State) -> StrikeScope:
    """Of the strike or the heal that the fight is waiting for."""
    wait = state.pending
    fighter, target = state.fighters[wait.fighter], state.fighters[wait.target]
    scopes = (
        fighter_scope(program, state, fighter, fighter.kit.abilities[wait.number]),
        fighter_scope(program, state, target),
    )
    gap = Gap(formulas.strike_number(state), space.distance(fighter, target))
    return StrikeScope(program.rules, *scopes, gap, state.action.bonus)


def pressed(program: Program, state: State, foe: Fighter) -> int:
    """The one whose `engaged_by` counts this foe, or NOBODY."""
    if foe.status != STANDING or foe.pools[ENGAGED] == NOBODY:
        return NOBODY
    other = state.fighters[foe.pools[ENGAGED]]
    holds = other.side != foe.side and formulas.value(state, program.keys.presses, Subjects(foe, other, other, 0))
    return other.index if holds else NOBODY
