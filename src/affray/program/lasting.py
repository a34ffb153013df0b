"""What outlasts a fight. Carrying, written sheets and a day's odds all keep just this."""

from functools import lru_cache

from affray.engine.parts import NO_MOMENT
from affray.rules.model import SUMMONED, Boost, RuleSet


@lru_cache(maxsize=16)
def lasting_pools(rules: RuleSet) -> tuple[str, ...]:
    """By the names that `Scene.pool` takes, so with the stat that is drained.

    Unless the rules say so, not those that they keep for themselves, or fill again each turn or round.
    """
    refills = (each for each in rules.triggers if not each.name and each.event in ("at turn start", "at round start"))
    refilled = {step.what for each in refills for step in each.steps if step.verb in ("fill", "empty")}

    def is_carried(name: str) -> bool:
        pool = rules.all_pools[name]
        return pool.shown and name not in refilled if pool.carried is None else pool.carried

    return tuple(name for name in rules.pools if name == rules.drained or is_carried(name))


def lasts(rules: RuleSet, condition: Boost, moment: int) -> bool:
    """One with no clock does, at its level. That of the fallen is given afresh to whoever comes down."""
    rule = rules.conditions.get(condition.name)
    if rule and rule.timed.condition == condition and not rule.carried:
        return False
    return moment == NO_MOMENT and condition != SUMMONED and not (rules.down and condition == rules.down.condition)
