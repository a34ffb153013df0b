"""Keeps each side's lists in order of HP. An entry is the fighter's HP, and below that its index."""

from affray.engine.parts import NOBODY
from affray.engine.plan import level_at, toughness_at
from affray.engine.state import DOWN, STANDING, Fighter, State

_INDEX_BITS = 32


def index_of(entry: int) -> int:
    return entry & ((1 << _INDEX_BITS) - 1)


def hp_of(entry: int) -> int:
    return entry >> _INDEX_BITS


def end_of_equals(ranking: list[int], start: int) -> int:
    """The first place that has less HP than this one."""
    return _first_at_most(ranking, (hp_of(ranking[start]) << _INDEX_BITS) - 1)


def fighter_of(state: State, entry: int) -> Fighter:
    return state.fighters[index_of(entry)]


def entries(fighter: Fighter) -> tuple[int, int]:
    """Among the standing and among the wounded. Of two with equal HP, the one listed first counts as the weaker."""
    entry = (fighter.hp << _INDEX_BITS) + fighter.index
    wounded = fighter.status <= DOWN and 2 * fighter.hp <= fighter.max_hp
    return entry if fighter.status == STANDING else NOBODY, entry if wounded else NOBODY


def rerank(state: State, fighter: Fighter) -> None:
    side = state.sides[fighter.side]
    ranked, wounded = entries(fighter)
    _replace(side.standing, fighter.ranked, ranked)
    if state.plan.weighs:
        size_up(state, fighter)
    if state.plan.banded:
        _replace(state.bands[state.plan.conducts[fighter.conduct].band].standing, fighter.ranked, ranked)
    fighter.ranked = ranked
    if state.rules.heals:
        _replace(side.wounded, fighter.wounded, wounded)
        fighter.wounded = wounded


def size_up(state: State, fighter: Fighter) -> None:
    """Foes are best felled in order of their threat over their toughness, which is their urgency."""
    conduct = state.plan.conducts[fighter.conduct]
    kind, standing = state.plan.kinds[conduct.kind], fighter.status == STANDING
    fighter.level, fighter.toughness = level_at(kind, fighter.hp), toughness_at(kind, fighter.hp) * standing
    fighter.urgency = conduct.threat / fighter.toughness if standing else 0.0


def _first_at_most(ranking: list[int], entry: int) -> int:
    low, high = 0, len(ranking)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if ranking[middle] > entry else (low, middle)
    return low


def _replace(ranking: list[int], old: int, new: int) -> None:
    at = len(ranking) - 1
    if old == NOBODY:
        if new == NOBODY:
            return
        ranking.append(new)
        at += 1
    elif ranking[at] != old:
        at = _first_at_most(ranking, old)
        while at + 1 < len(ranking) and ranking[at + 1] > new:
            ranking[at] = ranking[at + 1]
            at += 1
    if new == NOBODY:
        ranking.pop()
        return
    while new > old and at > 0 and ranking[at - 1] < new:
        ranking[at] = ranking[at - 1]
        at -= 1
    ranking[at] = new
