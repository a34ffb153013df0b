"""Notes what occurs in a fight, for odds to count. Play has its listener for that."""

from affray.engine.state import Fighter, State

ABILITY, MANOEUVRE, RESULT, CONDITION = range(4)
KINDS = 4
MOST = 1 << 16  # that wait to be counted, which is more than a turn can make


def note(state: State, fighter: Fighter, kind: int, number: int) -> None:
    """A note is a place in a table by number, kind and fighter."""
    if state.scratch.noting and len(state.scratch.noted) < MOST:
        state.scratch.noted.append((number * KINDS + kind) * len(state.fighters) + fighter.index)
