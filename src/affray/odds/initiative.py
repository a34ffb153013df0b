"""The chances of initiative: for each fighter, and for each order that they can come in."""

from collections import Counter
from collections.abc import Hashable
from itertools import permutations, product
from math import factorial, fsum, prod
from typing import NamedTuple

import numpy as np

from affray.dice.reckoner import Reckoner
from affray.dice.spread import Floats
from affray.table.field.order import tie_breaks, units
from affray.table.field.scene import Scene

Ranks = dict[int, float]  # the chance of each rank. 0 goes first, and chance settles equal ones


class Rolls(NamedTuple):
    spreads: list[Ranks]  # the different ones
    kinds: list[int]  # which of them each roll has
    firsts: list[int]  # the first fighter that each roll is for, and then the number of fighters
    cut_off: float


def ranks(scene: Scene) -> Rolls:
    spreads: dict[Hashable, int] = {}
    known: dict[Hashable, int] = {}
    kinds, rolling, cut_off = [], units(scene), 0.0
    for fighter, _ in rolling:
        sheet = scene.sheets[fighter.index]
        alike = sheet, fighter.hp, fighter.mp, fighter.holding
        if alike not in known:
            scope, ties = scene.scope(fighter), tuple(tie_breaks(scene, fighter))
            spread = [(sheet.initiative, 1.0)]
            if sheet.initiative is None:
                reckoner = Reckoner()
                values, chances = reckoner.spread(reckoner.reckon(scope.value("initiative"), scope))
                spread = list(zip(values.tolist(), chances.tolist(), strict=True))
                cut_off = max(cut_off, fsum(reckoner.cuts) * len(rolling))
            known[alike] = spreads.setdefault(tuple(((value, *ties), chance) for value, chance in spread), len(spreads))
        kinds.append(known[alike])
    rows = [dict(spread) for spread in spreads]  # type: ignore[call-overload]
    rank_of = {key: rank for rank, key in enumerate(sorted({key for row in rows for key in row}, reverse=True))}
    firsts = [*(members[0].index for _, members in rolling), len(scene.roster)]
    return Rolls([{rank_of[key]: chance for key, chance in row.items()} for row in rows], kinds, firsts, cut_off)


def orders(rolls: Rolls, most: int) -> dict[tuple[int, ...], float] | None:
    """Every order with its chance, or None if there are more than `most`.

    An order is built from the top. For its beginning, `tied[m][r]` is the chance that it is right so far, and that
    its last m + 1 fighters share the rank r. Fighters of one kind share that sum, so it is made for kinds alone.
    """
    spreads, kinds, firsts, _ = rolls
    counts = Counter(kinds)
    shuffles = prod(factorial(count) for count in counts.values())
    best, worst = [min(each) for each in spreads], [max(each) for each in spreads]
    if shuffles > most or len(spreads) * max(worst) > 10_000_000:
        return None
    dense = np.zeros((len(spreads), max(worst) + 1))
    for kind, spread in enumerate(spreads):
        dense[kind, list(spread)] = list(spread.values())
    beginnings: list[tuple[tuple[int, ...], Counter[int], Floats]] = [((), counts, np.zeros((0, dense.shape[1])))]
    for _ in kinds:
        longer = []
        for line, left, tied in beginnings:
            so_far = tied.sum(0)
            above = np.cumsum(so_far) - so_far if line else np.ones(len(so_far))
            ceiling = min(worst[kind] for kind in left)  # nobody who is left can come after a lower rank
            for kind in (kind for kind in left if best[kind] <= ceiling):
                after = np.vstack([above, tied / np.arange(2, len(tied) + 2)[:, None]]) * dense[kind]
                after[:, ceiling + 1 :] = 0
                if after.any():
                    longer.append(
                        ((*line, kind), left - Counter([kind]), after[: np.flatnonzero(after.any(1))[-1] + 1])
                    )
            if len(longer) > most:
                return None
        beginnings = longer
    if len(beginnings) * shuffles > most:
        return None
    members = {kind: [index for index, each in enumerate(kinds) if each == kind] for kind in counts}
    found = {}
    for shuffled in product(*map(permutations, members.values())):
        for line, _, tied in beginnings:
            queues = dict(zip(members, map(iter, shuffled), strict=True))
            rolled = [next(queues[kind]) for kind in line]
            found[tuple(index for roll in rolled for index in range(firsts[roll], firsts[roll + 1]))] = float(
                tied.sum()
            )
    return found
