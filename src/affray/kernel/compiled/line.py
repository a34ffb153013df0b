"""Moves a fight along the line, so that states which differ only in where it has got to are equal."""

from affray.engine.parts import UNLIMITED
from affray.engine.state import Fighter, State
from affray.kernel.compiled.forgetting import is_out

_NOWHERE = UNLIMITED << 30


def close_up(state: State, forgets: int, healed: list[int], widest: int) -> None:
    """Puts the leftmost fighter at 0. With a `widest`, any wider gap between neighbours shrinks to that."""
    reached, spot = -_NOWHERE, _next_spot(state, forgets, healed, -_NOWHERE)
    while spot != _NOWHERE:
        reached = 0 if reached == -_NOWHERE else min(spot, reached + widest)
        for fighter in state.fighters:
            if fighter.x >= spot and _has_a_spot(state, forgets, healed, fighter):
                fighter.x -= spot - reached
        spot = _next_spot(state, forgets, healed, reached) if widest else _NOWHERE


def turn_round(state: State, forgets: int, healed: list[int]) -> None:
    """Of a line that starts at 0 and its mirror image, keeps the one with the first fighter further left."""
    span = lean = 0
    for fighter in state.fighters:
        span = max(span, fighter.x * _has_a_spot(state, forgets, healed, fighter))
    for fighter in state.fighters:
        if _has_a_spot(state, forgets, healed, fighter):
            lean = lean or 2 * fighter.x - span
            fighter.x = span - fighter.x if lean > 0 else fighter.x


def _next_spot(state: State, forgets: int, healed: list[int], after: int) -> int:
    spot = _NOWHERE
    for fighter in state.fighters:
        if after < fighter.x < spot and _has_a_spot(state, forgets, healed, fighter):
            spot = fighter.x
    return spot


def _has_a_spot(state: State, forgets: int, healed: list[int], fighter: Fighter) -> bool:
    return not (forgets and is_out(state, fighter, healed))
