"""The scopes in which formulas are rolled or enumerated for fighters as they stand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from affray.dice.formula import GROUPS, Formula, Number
from affray.engine import formulas, groups, space, strikes, tasks
from affray.engine.formulas import Subjects
from affray.engine.parts import NOBODY, Ability
from affray.engine.state import HEALING, STANDING, Fighter, State
from affray.program.kits import Program
from affray.program.pools import ENGAGED
from affray.program.steps import Source
from affray.rules.model import Boost
from affray.rules.scopes import FighterScope, Gap, StrikeScope
from affray.rules.shared_dice import with_shared_dice
from affray.rules.step_scope import DISTANCE, StepScope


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
        return formulas.value(self.state, self.program.keys.compiler.count(name), formulas.alone(self.fighter))

    def conditions(self) -> Sequence[Boost]:
        return [self.program.boosts[clock.condition] for clock in self.fighter.clocks]

    def group(self, who: str) -> list[FighterScope]:
        state, asker = self.state, self.fighter
        return [
            fighter_scope(self.program, state, each).at_distance(Number(space.distance(asker, each)))
            for each in state.fighters
            if groups.includes(state, GROUPS.index(who), asker, each)
        ]


def fighter_scope(
    program: Program, state: State, fighter: Fighter, ability: Ability | None = None, engaged_by: int | None = None
) -> FighterScope:
    sheet, now = fighter.kit.sheet, Stance(program, state, fighter, engaged_by)
    return FighterScope(program.rules, sheet, now, sheet.usable[ability.index] if ability else None)


def pending_scope(program: Program, state: State) -> StrikeScope:
    """Of the strike or the heal that the fight is waiting for."""
    wait, rules = state.pending, program.rules
    fighter, target = state.fighters[wait.fighter], state.fighters[wait.target]
    ability, reacting = fighter.kit.abilities[wait.number], formulas.reacting(state)
    scopes = fighter_scope(program, state, fighter, ability), fighter_scope(program, state, target)
    gap = Gap(formulas.strike_number(state, ability), space.distance(fighter, target), reacting)
    given = {}
    if state.rules.scripted and wait.kind != HEALING:
        rules = with_shared_dice(rules) if state.rules.script.shared else rules
        values = {name: strikes.given(state, at) for at, name in enumerate(rules.strike)}
        given = {name: value for name, value in values.items() if value != tasks.UNKNOWN}
    return StrikeScope(rules, *scopes, gap, 0 if reacting else state.action.bonus, given=given)


def step_formulas(program: Program, state: State, source: Source) -> tuple[list[Formula], StepScope]:
    """What a step of the task under way works out."""
    frame, step = source.frame, source.step

    def fighter_in(slot: int) -> Fighter:
        index = tasks.slot(state, slot)
        return state.fighters[tasks.slot(state, tasks.SECOND) if index == NOBODY else index]

    def fighter(role: str) -> FighterScope:
        slot, using = frame.fighters[role], tasks.slot(state, tasks.ABILITY)
        ability = fighter_in(slot).kit.abilities[using] if slot == tasks.FIRST and using != NOBODY else None
        return fighter_scope(program, state, fighter_in(slot), ability)

    def number(name: str) -> int:
        if name not in frame.values and name == DISTANCE:
            return space.distance(*map(fighter_in, frame.measured(step.context.subject)))
        found = tasks.slot(state, frame.values.get(name, tasks.RESULT))
        return 0 if found == tasks.UNKNOWN else found

    scope = StepScope(program.rules, step.context, fighter, number, dict(zip(step.lets, source.amounts, strict=False)))
    return scope.meanings(source.amounts), scope


def count_pressing(program: Program, state: State, foes: Iterable[Fighter]) -> Counter[int]:
    """Everyone's `engaged_by`, by number, if these are all who count."""
    return Counter(pressed(program, state, each) for each in foes)


def pressed(program: Program, state: State, foe: Fighter) -> int:
    """The one whose `engaged_by` counts this foe, or NOBODY."""
    if foe.status != STANDING or foe.pools[ENGAGED] == NOBODY:
        return NOBODY
    other = state.fighters[foe.pools[ENGAGED]]
    holds = other.side != foe.side and formulas.value(state, program.keys.presses, Subjects(foe, other, other, 0))
    return other.index if holds else NOBODY
