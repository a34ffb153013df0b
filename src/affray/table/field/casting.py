"""Rolls the draws of a scripted fight, where one command's dice may go to several strikes and to the steps between."""

from functools import partial

from affray.dice.cup import Cup, Die
from affray.dice.roller import Roller
from affray.dice.working import Working
from affray.engine import formulas
from affray.engine.state import REACT, State
from affray.engine.strikes import AFTER_A_HIT, AFTER_A_MISS, AFTER_TOTALS, shares
from affray.engine.tasks import UNKNOWN
from affray.program.kits import Program
from affray.program.stances import step_formulas
from affray.program.steps import Source
from affray.rules.scopes import StrikeScope
from affray.rules.strike import Strike, Totals, cast_strike, roll_strike, roll_totals, usual_dice


class Caster:
    """Typed faces are taken in the order in which the dice are rolled. A `/` starts the next strike or heal."""

    def __init__(self, program: Program, state: State, cup: Cup) -> None:
        self._program, self._state, self._cup = program, state, cup
        self._begun = self._struck = False  # the command's first roll, and a strike or heal within that
        self.rolls = 0  # that the command could make, though a target may fall before they all are
        self._missed: object = None  # which strike did, if the last of an action's did

    def step(self, source: Source) -> tuple[list[Working], list[Working]]:
        """Its amounts, and the comparisons in them that took a die."""
        self._go_on()
        whose, why = f"step of {self._state.pending.fighter}", source.name or "a trigger"  # each fighter's are a group
        roller = Roller(lambda faces: self._cup.cast(Die(faces, whose, why)), self._cup.explode)
        amounts, scope = step_formulas(self._program, self._state, source)
        rolled = [roller.roll(each, scope) for each in amounts]
        self._state.scratch.named[: len(rolled)] = [each.value for each in rolled]
        return rolled, roller.checks

    def totals(self, scope: StrikeScope) -> Totals:
        self._begin_strike(scope)
        totals = roll_totals(scope, self._cup, self._needed(scope, AFTER_TOTALS))
        self._leave(scope, totals.named)
        return totals

    def strike(self, scope: StrikeScope) -> Strike:
        self._begin_strike(scope)
        strike = roll_strike(
            scope, self._cup, needed=[self._needed(scope, each) for each in (AFTER_A_MISS, AFTER_A_HIT)]
        )
        self._leave(scope, strike.named)
        scratch = self._state.scratch
        scratch.result, scratch.hurts = scope.rules.results.index(strike.result), int(strike.result.hurts)
        if not strike.result.hurts and not formulas.reacting(self._state):
            self._cup.set_aside(partial(cast_strike, scope, must_land=True))
            self._missed = self._which_strike()
        return strike

    def next_roll(self, scope: StrikeScope | None = None) -> None:
        self._drop_what_was_spared()
        if self._struck or not self._begun:
            self._cup.next_roll_with_the_rest(partial(usual_dice, scope) if scope else tuple)
        self._begun = self._struck = True

    def finish(self) -> None:
        """A face that is left over is a slip, unless a miss has spared it."""
        if self._missed is None:
            self._go_on()
            self._cup.check_used()
        typed = len(self._cup.typed)
        if self._cup.rolls_to_come and typed > self.rolls and self._state.pending.kind != REACT:
            raise self._cup.too_many_rolls("and this makes fewer")

    def _begin_strike(self, scope: StrikeScope) -> None:
        """One whose totals are known is the same roll still."""
        self._cup.shares = shares(self._state)
        if any(name in self._program.rules.strike for name in scope.given):
            self._go_on()
        else:
            self.next_roll(scope)

    def _go_on(self) -> None:
        self._drop_what_was_spared()
        if not self._begun:
            self._cup.next_roll()
        self._begun = True

    def _drop_what_was_spared(self) -> None:
        """After a miss, the damage that was typed with it serves only what that very strike sets off."""
        if self._missed is not None and self._missed != self._which_strike():
            self._cup.drop_the_rest()
            self._missed = None

    def _which_strike(self) -> object:
        state = self._state
        return state.turn, state.action.ability, state.action.made, state.progress.deeds

    def _needed(self, scope: StrikeScope, stage: int) -> list[str]:
        names = list(scope.rules.strike)
        return [names[at] for at in self._state.rules.script.kept[stage].needed]

    def _leave(self, scope: StrikeScope, named: dict[str, int]) -> None:
        """For the engine to take."""
        values = [named.get(name, UNKNOWN) for name in scope.rules.strike] + [UNKNOWN] * self._state.rules.script.shared
        self._state.scratch.named[: len(values)] = values
