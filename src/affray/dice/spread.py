"""The chance of each total that a handful of dice can show."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, lgamma, log, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from affray.refusal import Refused

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

CUT_OFF = 1e-24  # an exploding die is followed until going on is less likely than this
TOO_MANY_OUTCOMES = "the formula has too many outcomes to list their chances. Use fewer or smaller dice."
MOST_CELLS = 20_000_000  # in one array
_DIRECT = 20_000_000  # products; past this, a convolution goes through the FFT
_Z = 1.959963984540054  # 95% of a normal spread lies within this many deviations


class Spread(NamedTuple):
    values: Ints  # rising
    chances: Floats


def too_many_outcomes() -> Refused:
    return Refused(TOO_MANY_OUTCOMES)


def _convolve(a: Floats, b: Floats) -> Floats:
    if len(a) * len(b) <= _DIRECT:
        return np.convolve(a, b)
    size = len(a) + len(b) - 1
    padded = 1 << size.bit_length()
    result: Floats = np.fft.irfft(np.fft.rfft(a, padded) * np.fft.rfft(b, padded), padded)[:size]
    result[result < result.max() * 1e-14] = 0  # the FFT's rounding noise
    return result


def _from_dense(lowest: int, chances: Floats) -> Spread:
    present = np.flatnonzero(chances)
    return Spread(present + lowest, chances[present])


def added(a: Spread, b: Spread) -> Spread:
    """The sum of two independent spreads."""
    if len(a.values) * len(b.values) < np.ptp(a.values) + np.ptp(b.values):
        return tallied(np.add.outer(a.values, b.values), np.outer(a.chances, b.chances))
    if np.ptp(a.values) + np.ptp(b.values) > _DIRECT:
        raise too_many_outcomes()
    dense = [np.bincount(each.values - each.values[0], each.chances).astype(np.float64) for each in (a, b)]
    return _from_dense(int(a.values[0] + b.values[0]), _convolve(*dense))


def tallied(values: Ints, chances: Floats) -> Spread:
    """Merges equal values, and drops those that cannot occur."""
    values, lowest = values.ravel(), int(values.min())
    if int(values.max()) - lowest < 4 * len(values):  # then counting is quicker than sorting
        return _from_dense(lowest, np.bincount(values - lowest, chances.ravel()).astype(np.float64))
    distinct, which = np.unique(values, return_inverse=True)
    totals = np.bincount(which, chances.ravel()).astype(np.float64)
    return Spread(distinct[totals > 0], totals[totals > 0])


def ranked(values: Ints) -> tuple[Ints, Ints]:
    """The different values in rising order, and which of them each value is."""
    above = values - (lowest := values.min())
    if above.max() < 4 * above.size:
        present = np.bincount(above.ravel()) > 0
        return np.flatnonzero(present) + lowest, (np.cumsum(present) - 1)[above]
    distinct, which = np.unique(values, return_inverse=True)
    return distinct, which.reshape(values.shape)


def repeated(one: Spread, count: int) -> Spread:
    if count <= 1:
        return one if count else Spread(np.zeros(1, np.int64), np.ones(1))
    half = repeated(one, count // 2)
    return added(added(half, half), one) if count % 2 else added(half, half)


def die(faces: int, explodes: bool) -> Spread:
    if not explodes:
        return Spread(np.arange(1, faces + 1), np.full(faces, 1 / faces))
    throws = ceil(-log(CUT_OFF) / log(faces))
    chances = np.repeat(float(faces) ** -np.arange(1.0, throws + 1), faces)
    chances[faces - 1 : -1 : faces] = 0
    return _from_dense(1, chances)


def _successes(one: Spread, faces: int, least: int, explodes: bool) -> Spread:
    """A die's total says how often it exploded, and what it showed last."""
    again = (one.values - 1) // faces * explodes
    return tallied(again + (one.values - again * faces >= least), one.chances)


def without_tail(whole: Spread) -> Spread:
    kept = int((np.cumsum(whole.chances[::-1]) >= CUT_OFF).sum())
    return Spread(whole.values[:kept], whole.chances[:kept])


def binomial(count: int, chance: float) -> Floats:
    if chance == 1:
        return np.eye(1, count + 1, count).ravel()
    hits = np.arange(count + 1)
    factorials = np.array([lgamma(each + 1) for each in range(count + 1)])
    logs = factorials[-1] - factorials - factorials[::-1] + hits * log(chance) + hits[::-1] * log(1 - chance)
    result: Floats = np.exp(logs)
    return result


def sums_of_highest(falling: Iterable[tuple[int, float]], count: int, keep: int, width: int) -> Floats:
    """Goes down the faces, tracking how many dice have shown so far and the sum of those that are kept.

    Each face comes with its chance, given that the die shows none higher.
    """
    sums = np.zeros((keep + 1, width))
    sums[0, 0] = 1
    for face, chance in falling:
        before, sums = sums, np.zeros_like(sums)
        sums[keep] = before[keep]
        for placed in range(keep):
            showing = binomial(count - placed, chance)
            for more in range(keep - placed + 1):
                weight = showing[more] if placed + more < keep else showing[more:].sum()
                sums[placed + more, more * face :] += weight * before[placed, : width - more * face]
    found: Floats = sums[keep]
    return found


def _highest(count: int, faces: int, keep: int) -> Spread:
    if faces * keep * (keep * keep * faces + 50 * count) > 2_000_000_000:
        raise too_many_outcomes()
    falling = ((face, 1 / face) for face in range(faces, 0, -1))
    return _from_dense(0, sums_of_highest(falling, count, keep, keep * faces + 1))


@lru_cache(maxsize=256)
def of_dice(count: int, faces: int, keep: int, explodes: bool, succeed: int) -> Spread:
    if not keep or abs(keep) >= count:
        one = die(faces, explodes)
        whole = repeated(_successes(one, faces, succeed, explodes) if succeed else one, count)
        return without_tail(whole) if explodes else whole
    highest = _highest(count, faces, abs(keep))
    if keep > 0:
        return highest
    return Spread(-keep * (faces + 1) - highest.values[::-1], highest.chances[::-1])


def wilson(wins: float, fights: float) -> float:
    """Half of the 95% Wilson interval of a chance that was sampled."""
    return _Z * sqrt(wins * (fights - wins) / fights + _Z**2 / 4) / (fights + _Z**2)
