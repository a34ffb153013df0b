"""Balance: the value of a stat, or the count, that brings a side's chance nearest to a target.

A chance need not rise steadily with a stat, so halving the range could miss the answer or give a false one. The whole
range is surveyed first, and only then is each crossing of the target narrowed down.
"""

from collections.abc import Sequence
from typing import Unpack

from affray import limits
from affray.refusal import Refused, located
from affray.studies import charts, verdict
from affray.studies.axes import Axis, Values, read_axis
from affray.studies.draft import Draft
from affray.studies.figures import Figure, table_of, undecided_of
from affray.studies.runner import Runner, Settings, check_size
from affray.studies.study import Study
from affray.studies.sweeping import cell, evenly
from affray.table.fight import AnyPath
from affray.words import percent

_SURVEY = 41  # values that are tried across a range


def balance(
    source: AnyPath, vary: str, values: Values | None = None, target: float = 0.5, **settings: Unpack[Settings]
) -> Study:
    """Looks among the `values` of a key such as "Goblin.count". The study's `answer` has what it found."""
    if not 0 < target < 1:
        raise Refused("the target should be a chance above 0% and below 100%, such as 75%, or 0.75 in Python.")
    draft = Draft.load(source, settings.get("options"))
    with located("--vary"):
        axis = read_axis(draft, vary, values)
        span = _span(draft, axis)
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
    findings = list(verdict.findings(answer, chances, side))

    def drawn() -> list[charts.Chart]:
        series = {f"{side} win": chances}
        for name, measure in undecided_of(runs).items():
            series[name] = dict(zip(chances, map(measure, runs), strict=True))
        ring = answer["value"] if answer["verdict"] == "found" else None
        return [charts.lines("Chance" if len(series) > 1 else f"{side} win", axis.label, series, target, ring)]

    title = f"{draft.path.stem}: {axis.label} for a chance of {percent(target)}"
    return Study(
        "balance", title, side, runs, runner.seed, table_of(runs, side), drawn, answer, findings, runner.interrupted
    ).finished()


def _span(draft: Draft, axis: Axis) -> Sequence[int]:
    """The values to look among, rising. If none are given, a range that is wide for the sheet's own value."""
    check_size(len(axis.values))
    sheet = draft.sheet(axis.sheet)
    numbers = {"hp": sheet.max_hp, "mp": sheet.max_mp, "count": draft.count(axis.sheet), **sheet.stats}
    if axis.values and all(isinstance(value, int) for value in axis.values):
        return sorted(map(int, axis.values))
    if axis.values or axis.key not in numbers:
        raise Refused(f"balance needs a stat, hp, mp or count, and whole numbers. For {axis.label}, use sweep.")
    now = numbers[axis.key]
    room = {"count": limits.FIGHTERS - len(draft.read().entrants) + now, "attacks": limits.STRIKES}
    least = 1 if axis.key in ("hp", *room) else min(0, 2 * now)
    most = max(4 * now, 10 if axis.key in room else 20)
    return range(max(least, -limits.NUMBER), min(most, room.get(axis.key, limits.NUMBER)) + 1)
