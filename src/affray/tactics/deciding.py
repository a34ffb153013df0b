"""Which tactic takes a decision."""

from affray.engine.state import State
from affray.tactics import plain


def decide(state: State) -> None:
    """Takes the decision that is pending, unless lots must be drawn for it first."""
    plain.decide(state)
