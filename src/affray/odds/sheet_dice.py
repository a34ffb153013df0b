"""The chances of the dice that sheets have for their HP and their count."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from math import fsum, prod

from affray.dice.enumerator import chances
from affray.encounter.rolls import groups
from affray.engine import arrivals, indexes
from affray.rules.rolled import Rolled
from affray.table.field.scene import Scene

Way = dict[int, int | None]  # by fighter: the HP that it has over the usual, or None if it does not come


def _spread(dice: Rolled) -> dict[int, float]:
    found: dict[int, float] = {}
    for value, chance in zip(*(each.tolist() for each in chances(dice.formula)), strict=True):
        found[max(value, dice.least)] = found.get(max(value, dice.least), 0) + chance
    return found


def _counts(scene: Scene) -> Iterator[tuple[list[int], dict[int, float]]]:
    for places in groups(scene.sheets):
        if dice := scene.sheets[places[0]].rolled_count:
            yield places, _spread(dice)


def chances_to_come(scene: Scene) -> dict[int, float]:
    return {
        index: 1.0 if place < min(spread) else fsum(chance for count, chance in spread.items() if count > place)
        for places, spread in _counts(scene)
        for place, index in enumerate(places)
    }


def ways(scene: Scene, most: int) -> list[tuple[float, Way]]:
    """Each with its chance, or none if there are more than `most`."""
    rolled = {index: dice for index, sheet in enumerate(scene.sheets) if (dice := sheet.rolled_hp)}
    counts = list(_counts(scene))
    if prod(each.most - each.least + 1 for each in rolled.values()) * prod(len(each) for _, each in counts) > most:
        return []
    rolls: list[list[tuple[float, Way]]] = [
        [(chance, {index: hp - dice.usual}) for hp, chance in _spread(dice).items()] for index, dice in rolled.items()
    ]
    rolls += [[(p, dict.fromkeys(places[count:])) for count, p in spread.items()] for places, spread in counts]
    found: dict[tuple[tuple[int, int | None], ...], float] = {}
    for fell in product(*rolls):
        way = tuple({index: more for _, each in fell for index, more in each.items()}.items())
        found[way] = found.get(way, 0) + prod(chance for chance, _ in fell)
    return [(chance, dict(way)) for way, chance in found.items()]


@contextmanager
def as_rolled(scene: Scene, way: Way) -> Iterator[None]:
    """For so long, the scene is as those dice would have it."""
    if not way:
        yield
        return
    state = scene.state
    before = [(each.status, list(each.pools)) for each in state.fighters]
    state.rolled = [0] * len(before)
    for index, more in way.items():
        if more is None:
            arrivals.leave_out(state, state.fighters[index])
        else:
            arrivals.give_hp(state, state.fighters[index], more)
    indexes.rebuild(state)
    try:
        yield
    finally:
        state.rolled = []
        for fighter, stood in zip(state.fighters, before, strict=True):
            fighter.status, fighter.pools = stood
        indexes.rebuild(state)
