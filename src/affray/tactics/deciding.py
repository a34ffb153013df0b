"""Which tactic takes a decision."""

from affray.engine.parts import BEST, NOBODY
from affray.engine.state import TURN, State
from affray.tactics import lists, plain


def decide(state: State) -> None:
    """Takes the decision that is pending, unless lots must be drawn for it first."""
    fighter = state.fighters[state.turn]
    # Only a tactic draws lots, so once one is drawn the list has had its say.
    listed = len(fighter.kit.lines) and fighter.tactic != BEST and state.pending.kind == TURN and state.lot == NOBODY
    if listed and lists.follow(state, fighter):
        return
    plain.decide(state)
