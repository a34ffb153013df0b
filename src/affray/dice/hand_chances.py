"""The chances of what can be read from one hand, each reading alone or several together."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from affray.dice import spread
from affray.dice.hands import Handful, share
from affray.dice.spread import Floats, Ints, Spread

Asked = tuple[str, int]  # how a hand is read, and the number that goes with that
Rows = tuple[Ints, Floats]  # a row for each outcome, and their chances
_ADDED = ("sum", "successes", "showing")
_STEP = 8  # what a cell costs when rows are sorted, in cells of plain arithmetic


def _one_die(dice: Handful) -> Spread:
    make = dice.make
    faces, chances = spread.die(dice.size, bool(make.explodes))
    again = (make.rerolls[0] <= faces) & (faces <= make.rerolls[1])
    if again.any():
        stands = chances * ~again
        chances = stands / stands.sum() if make.persists else stands + chances * chances[again].sum()
    return spread.tallied(np.array(make.marks) if make.marks else np.maximum(faces, make.floor), chances)


def _sum_of_highest(one: Spread, count: int, keep: int) -> Spread:
    above = one.values - one.values[0]
    width = keep * int(above[-1]) + 1
    if keep * width > 20_000_000 or len(above) * keep * (keep * width + 50 * count) > 2_000_000_000:
        raise spread.too_many_outcomes()
    falling = zip(above[::-1], (one.chances / np.cumsum(one.chances))[::-1], strict=True)
    return spread.tallied(np.arange(width) + keep * one.values[0], spread.sums_of_highest(falling, count, keep, width))


def _negated(whole: Spread) -> Spread:
    return Spread(-whole.values[::-1], whole.chances[::-1])


@lru_cache(maxsize=256)
def _added_up(dice: Handful, how: str, number: int) -> Spread:
    one = _one_die(dice)
    one = spread.tallied(share(how, number, one.values, dice.split) + 0, one.chances)
    if dice.kept == dice.thrown:
        whole = spread.repeated(one, dice.thrown)
    elif dice.lowest:
        whole = _negated(_sum_of_highest(_negated(one), dice.thrown, dice.kept))
    else:
        whole = _sum_of_highest(one, dice.thrown, dice.kept)
    return spread.without_tail(whole) if dice.make.explodes else whole


def distinct(rows: Ints) -> tuple[Ints, Ints]:
    """The different rows in rising order, and which of them each row is."""
    order = np.lexsort(rows.T[::-1])
    fresh = np.concatenate([[True], (np.diff(rows[order], axis=0) != 0).any(axis=1)])
    which = np.empty(len(rows), np.int64)
    which[order] = np.cumsum(fresh) - 1
    return rows[order[fresh]], which


def _merged(rows: Ints, chances: Floats) -> Rows:
    rows, which = distinct(rows)
    return rows, np.bincount(which, chances).astype(np.float64)


def _folded(dice: Handful, asked: Sequence[Asked], allow: Callable[[int], None]) -> Rows:
    """Die by die, remembering only the readings so far, and the kept faces if the readings cannot do without."""
    one, sign = _one_die(dice), 1 if dice.lowest else -1
    holds = dice.kept < dice.thrown or any(how == "matches" for how, _ in asked)
    running = [(how, number) for how, number in asked if how == "die" or not holds]
    columns = [share(how, number, one.values, dice.split) for how, number in running] + [sign * one.values] * holds
    faces, weights = _merged(np.column_stack(columns).astype(np.int64), one.chances)
    rows, chances, spent = np.zeros((1, len(running)), np.int64), np.ones(1), 0
    for place in range(1, dice.thrown + 1):
        spent += len(rows) * len(faces) * (rows.shape[1] + _STEP)
        if spent > spread.MOST_CELLS:
            raise spread.too_many_outcomes()
        allow(len(rows) * len(faces) * (rows.shape[1] + _STEP))
        new, rows = np.tile(faces, (len(rows), 1)), np.repeat(rows, len(faces), axis=0)
        for at, (how, number) in enumerate(running):
            if how in _ADDED or place == (number if how == "die" else 1):
                rows[:, at] += new[:, at]
            elif how != "die":
                rows[:, at] = (np.maximum if how == "highest" else np.minimum)(rows[:, at], new[:, at])
        if holds:
            held = np.sort(np.column_stack([rows[:, len(running) :], new[:, -1]]))[:, : max(1, dice.kept)]
            rows = np.column_stack([rows[:, : len(running)], held])
        rows, chances = _merged(rows, np.outer(chances, weights).ravel())
        if dice.make.explodes:
            likely = chances >= spread.CUT_OFF / len(chances)
            rows, chances = rows[likely], chances[likely]
    kept = sign * rows[:, len(running) : len(running) + dice.kept]
    found = [rows[:, running.index(each)] if each in running else _read(kept, *each, dice.split) for each in asked]
    return _merged(np.column_stack(found), chances)


def _read(kept: Ints, how: str, number: int, split: int) -> Ints:
    found: Ints
    if not kept.size:
        found = np.zeros(len(kept), np.int64)
    elif how == "matches":
        found = np.max([(kept == column[:, None]).sum(axis=1) for column in kept.T], axis=0)
    elif how in _ADDED:
        found = share(how, number, kept, split).sum(axis=1)
    else:
        found = kept.max(axis=1) if how == "highest" else kept.min(axis=1)
    return found


def together(dice: Handful, asked: Sequence[Asked], allow: Callable[[int], None]) -> Rows:
    """A column for each reading, with the rows in rising order. `allow` refuses work that is too large."""
    (how, number), *others = asked
    if not dice.thrown or (not dice.kept and all(how != "die" for how, _ in asked)):
        return np.zeros((1, len(asked)), np.int64), np.ones(1)
    # The best dice have the most successes, but need not be those that show some face.
    if not others and how in _ADDED and (how != "showing" or dice.kept == dice.thrown):
        allow(dice.thrown * dice.size)
        values, chances = _added_up(dice, how, number)
        return values[:, None], chances
    return _folded(dice, asked, allow)


def given(dice: Handful, asked: Sequence[Asked], allow: Callable[[int], None]) -> dict[tuple[int, ...], Spread]:
    """The chances of the last reading, for each way in which the others can have come out."""
    rows, chances = together(dice, asked, allow)
    starts = np.flatnonzero((np.diff(rows[:, :-1], axis=0) != 0).any(axis=1)) + 1
    return {
        tuple(alike[0, :-1].tolist()): Spread(alike[:, -1], weights / weights.sum())
        for alike, weights in zip(np.split(rows, starts), np.split(chances, starts), strict=True)
    }
