"""Which tactic takes a decision."""

from affray.engine import course, offers
from affray.engine.parts import BEST, NOBODY, PLAIN
from affray.engine.state import REACT, TURN, UNDECIDED, State
from affray.native.primitives import apart
from affray.tactics import lists, plain, sensible
from affray.tactics.weighing import conduct_of


def decide(state: State) -> None:
    """Takes the decision that is pending, unless lots must be drawn for it first."""
    if without_weighing(state):
        return
    if state.plan.in_a_day and state.pending.kind != REACT and conduct_of(state, state.fighters[state.turn]).as_plain:
        _as_plain(state)
    else:
        sensible.decide(state)


@apart
def _as_plain(state: State) -> int:
    plain.decide(state)
    return 0


def without_weighing(state: State) -> bool:
    """Takes it if the sheet or `plain` does, and gives whether it did. After the ending, all play as `plain`."""
    fighter = state.fighters[course.decider(state)]
    if state.rules.scripted and state.pending.kind == REACT:
        settled = offers.standing_answer(state.pending) != offers.UNANSWERED
        if settled or fighter.tactic == PLAIN or state.ending != UNDECIDED:
            plain.react(state)
            return True
        return False
    if state.rules.scripted and state.progress.cut and state.pending.kind == TURN:
        course.wait(state)
        return True
    # Only a tactic draws lots, so once one is drawn the list has had its say.
    listed = len(fighter.kit.lines) and fighter.tactic != BEST and state.pending.kind == TURN and state.lot == NOBODY
    if listed and lists.follow(state, fighter):
        return True
    if fighter.tactic != PLAIN and state.ending == UNDECIDED:
        return False
    plain.decide(state)
    return True
