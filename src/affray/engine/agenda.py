"""What a fight is waiting for. The last thing to be put on the agenda is the first to be settled."""

from affray.engine.state import THE_TURN, TURN, State, Wait


def add(state: State, wait: Wait) -> None:
    if state.rules.interrupts and state.pending.kind != TURN:
        state.agenda.append(state.pending)
    state.pending = wait


def take(state: State) -> Wait:
    wait = state.pending
    state.pending = state.agenda.pop() if state.rules.interrupts and len(state.agenda) else THE_TURN
    return wait
