"""Balance: the value of a stat, or the count, that brings a side's chance nearest to a target.

A chance need not rise steadily with a stat, so halving the range could miss the answer or give a false one. The whole
range is surveyed first, and only then is each crossing of the target narrowed down.
"""

from bisect import bisect_left
from dataclasses import replace
from functools import partial
from typing import Unpack

from affray import limits
from affray.files.node import Node
from affray.refusal import Refused, located
from affray.rules.rolled import read_rolled
from affray.studies import charts, verdict
from affray.studies.axes import Axis, Values, read_axis
from affray.studies.day_names import Rest
from affray.studies.draft import Draft
from affray.studies.edits import DECIMAL, number_in
from affray.studies.figures import NOBODY_WINS, Figure, table_of, winning
from affray.studies.runner import Runner, Settings, check_size
from affray.studies.starts import Source, start
from affray.studies.study import Study
from affray.studies.sweeping import cell, chances_in, evenly
from affray.words import percent

_SURVEY = 41  # values that are tried across a range
_FROM_1 = ("hp", "count", "attacks", "targets", "lasts", "rounds")
_FORMULA = range(-5, 21)  # what is added to one


def balance(
    source: Source, vary: str, values: Values | None = None, target: float = 0.5, **settings: Unpack[Settings]
) -> Study:
    """Looks among the `values` of a key such as "Goblin.count". The study's `answer` has what it found."""
    if not 0 < target < 1:
        raise Refused("the target should be a chance above 0% and below 100%, such as 75%, or 0.75 in Python.")
    draft = start(source, settings)
    with located("--vary"):
        axis = _with_span(draft, read_axis(draft, vary, values))
    span = axis.values
    side = draft.side_named(settings.get("side"))
    wanted = evenly(range(len(span)), _SURVEY)

    def found() -> dict[int, Figure]:
        return dict(sorted((int(value), run.win(side)) for (value,), run in runner.runs.items()))

    with Runner([axis.label], settings) as runner:
        while wanted:
            runner.run([cell(draft, [axis], (span[at],)) for at in wanted])
            gaps = [(span.index(low), span.index(high)) for low, high in verdict.crossings(found(), target)]
            wanted = [(low + high) // 2 for low, high in gaps if high - low > 1]
    chances = found()
    runs = [runner.runs[value,] for value in chances]
    answer = verdict.judge(chances, target)
    answer |= {"key": axis.label, "tried": len(chances), "of": len(span)}
    wins, table = winning(runs[0].odds, side), table_of(runs, side)
    findings = list(verdict.findings(answer, chances, side, wins))

    def drawn() -> list[charts.Chart]:
        series = {
            head: line for head, line in chances_in(table).items() if table.of_days or head in (wins, NOBODY_WINS)
        }
        ring = answer["value"] if answer["verdict"] == "found" else None
        return [charts.lines("Chance" if len(series) > 1 else wins, axis.label, series, target, ring)]

    title = f"{draft.title}: {axis.label} for a chance of {percent(target)}"
    return Study(
        "balance", title, side, runs, runner.seed, table, drawn, answer, findings, runner.interrupted
    ).finished()


def _with_span(draft: Draft, axis: Axis) -> Axis:
    """With the values to look among, rising. If none are given, a range that is wide for what is there now."""
    check_size(len(axis.values))
    if axis.values and all(isinstance(value, int) for value in axis.values):
        return replace(axis, values=sorted(axis.values))
    written = [] if axis.values else _written(draft, axis)
    if not written or not all(_is_amount(each) for each in written):
        raise Refused(f"balance needs a number to find, among whole numbers. For {axis.label}, use sweep.")
    numbers = [number for each in written if (number := _number(axis, each)) is not None]
    if len(numbers) < len(written):
        return replace(axis, relative=True, values=_FORMULA)
    path, low, high = axis.variable.path, min(numbers), max(numbers)
    room = {"attacks": limits.STRIKES, "targets": limits.STRIKES}
    room["count"] = high + (limits.FIGHTERS - len(draft.outline().hps)) // len(numbers)
    is_own = path[-1] != "hp" or len(path) == 1  # and not a cost
    least = (
        1 if (path[-1] in _FROM_1 and is_own) or path[:2] == ("turn", "has") else max(min(0, 2 * low), -limits.NUMBER)
    )
    most = min(max(4 * high, 10 if path[-1] in room else 20), room.get(path[-1], limits.NUMBER))
    if not axis.relative and len({each.text if number_in(each) is None else number_in(each) for each in written}) == 1:
        return replace(axis, values=range(least, most + 1))
    axis, first = replace(axis, relative=True), least - low
    if path == ("count",):
        first += bisect_left(range(first, 0), True, key=partial(_leaves_enough, draft, axis))
    return replace(axis, values=range(first, most - high + 1))


def _number(axis: Axis, node: Node) -> int | None:
    """None for a formula. A sheet's dice, which a number can replace, count as the most that they can give."""
    if DECIMAL.fullmatch(node.word()) and isinstance(axis.variable, Rest):
        return int(float(node.word()))
    rolled = read_rolled(node, 1) if axis.variable.path in (("hp",), ("count",)) else None
    return rolled.most if rolled else number_in(node)


def _leaves_enough(draft: Draft, axis: Axis, change: int) -> bool:
    """Less on a rolled count may leave a side with nobody."""
    try:
        axis.apply(draft, change).outline()
    except Refused:
        return False
    return True


def _written(draft: Draft, axis: Axis) -> list[Node]:
    """What is there now, in each place that the axis changes."""
    seen: list[Node] = []

    def note(old: Node) -> Node:
        seen.append(old)
        return old

    if axis.variable.takes_numbers:
        axis.variable.changed(draft, note)
    return seen


def _is_amount(node: Node) -> bool:
    """A number, or a formula with one in it."""
    return any(letter.isdigit() for letter in node.text or "")
