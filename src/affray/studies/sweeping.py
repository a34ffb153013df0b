"""Sweep: the odds at every pairing of one or two keys' values."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from math import prod
from typing import TypeVar, Unpack

from affray.refusal import Refused, located
from affray.studies import charts
from affray.studies.axes import Axis, Value, Values, applied, check_apart, read_axis
from affray.studies.charts import Chart
from affray.studies.draft import Draft
from affray.studies.figures import NOBODY_WINS, ROUNDS, Figure, Table, table_of
from affray.studies.runner import Settings, Variant, check_size, run_all
from affray.studies.starts import Source, start
from affray.studies.study import Study
from affray.words import listing

T = TypeVar("T")


def sweep(source: Source, vary: Mapping[str, Values], **settings: Unpack[Settings]) -> Study:
    """Every pairing of the values of one or two keys, as in {"Guard.hp": range(10, 41), "Raider.count": "1..4"}."""
    draft = start(source, settings)
    with located("--vary"):
        if not 1 <= len(vary) <= 2:
            raise Refused(f"a sweep varies one or two things, as in --vary {draft.sheets()[0].name}.hp=10..20.")
        axes = [read_axis(draft, what, "" if values is None else values) for what, values in vary.items()]
        check_apart(axes)
        check_size(prod(len(axis.values) for axis in axes))
    side = draft.side_named(settings.get("side"))
    variants = [cell(draft, axes, values) for values in product(*(axis.values for axis in axes))]
    runner, runs = run_all([axis.label for axis in axes], variants, settings)
    table = table_of(runs, side)
    title = f"{draft.title} by {listing(table.keys, 'and')}"
    drawn = partial(_charts, table)
    return Study("sweep", title, side, runs, runner.seed, table, drawn, stopped=runner.interrupted).finished()


def cell(draft: Draft, axes: Sequence[Axis], values: tuple[Value, ...]) -> Variant:
    return Variant(values, partial(applied, draft, axes, values))


def evenly(values: Sequence[T], most: int) -> list[T]:
    """Up to that many of them, from the first to the last."""
    return [values[at] for at in sorted({round(step * (len(values) - 1) / (most - 1)) for step in range(most)})]


def chances_in(table: Table) -> dict[str, dict[Value, Figure]]:
    """Of a table with one key. Of a long day's, only as many as lines can be told apart."""
    columns = _by_value(table)
    heads = [head for head in columns if head != ROUNDS]
    return {head: columns[head] for head in (evenly(heads, charts.SERIES) if table.of_days else heads)}


def _by_value(table: Table) -> dict[str, dict[Value, Figure]]:
    return {head: {keys[0]: each for keys, each in table.column(at).items()} for at, head in enumerate(table.heads)}


def _charts(table: Table) -> Iterator[Chart]:
    along = [table.along(number) for number in range(len(table.keys))]
    numeric = [len(values) > 1 and all(isinstance(value, int) for value in values) for values in along]
    if len(along) == 1:
        chances, rounds = chances_in(table), _by_value(table).get(ROUNDS)
        if numeric[0]:
            yield charts.lines("Chance", table.keys[0], chances)
        else:
            heads = [head for head in chances if head == table.heads[0] or (table.of_days and head != NOBODY_WINS)]
            yield from (charts.bars(head, table.keys[0], chances[head]) for head in heads)
        if rounds:
            key = table.keys[0]
            yield charts.lines(ROUNDS, key, {ROUNDS: rounds}) if numeric[0] else charts.bars(ROUNDS, key, rounds)
        return
    x = max((0, 1), key=lambda number: (numeric[number], len(along[number])))
    grids = {
        head: {(keys[x], keys[1 - x]): figure for keys, figure in table.column(number).items()}
        for number, head in enumerate(table.heads)
        if number == 0 or head == NOBODY_WINS
    }
    yield charts.heat_map(table.heads[0], table.keys[x], table.keys[1 - x], grids[table.heads[0]])
    for head, grid in grids.items() if numeric[x] else ():
        series = {
            f"{table.keys[1 - x]} {other}": {value: grid[value, other] for value in along[x] if (value, other) in grid}
            for other in evenly(along[1 - x], charts.SERIES)
        }
        yield charts.lines(head, table.keys[x], series)
