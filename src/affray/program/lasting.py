"""What outlasts a fight. Carrying, written sheets and a day's odds all keep just this."""

from affray.engine.parts import NO_MOMENT
from affray.rules.model import SUMMONED, Boost, RuleSet


def lasting_pools(rules: RuleSet) -> tuple[str, ...]:
    """By the names that `Scene.pool` takes, so with the stat that is drained."""
    return rules.pools


def lasts(rules: RuleSet, condition: Boost, moment: int) -> bool:
    """One with no clock does, at its level. That of the fallen is given afresh to whoever comes down."""
    return moment == NO_MOMENT and condition != SUMMONED and not (rules.down and condition == rules.down.condition)
