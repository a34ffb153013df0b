"""Compare and worth: variants of an encounter, each measured against the encounter as written."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Unpack

from affray.files.node import NOTHING, Node
from affray.refusal import Refused, located
from affray.rules.model import LISTS
from affray.studies import charts
from affray.studies.axes import AS_WRITTEN, Axis, Value, Values, applied, as_typed, check_apart, read_axis, read_list
from affray.studies.charts import Chart
from affray.studies.day_draft import DayDraft
from affray.studies.draft import Draft, Whom
from affray.studies.edits import plus, put
from affray.studies.entries import name_of
from affray.studies.figures import Figure, Row, Run, Table, measures_of, undecided_of, winning
from affray.studies.runner import Runner, Settings, Variant, check_size, run_all
from affray.studies.starts import Source, start
from affray.studies.study import Study
from affray.studies.variables import OnSheets, entries_named
from affray.table.fight import AnyPath
from affray.words import key, listing

Vary = Mapping[str, Values | None] | None
Change = Callable[[], Draft]
_IN_POINTS = "A change in a chance is in percentage points."


def compare(
    source: Source, *others: Mapping[str, Value] | AnyPath, vary: Vary = None, **settings: Unpack[Settings]
) -> Study:
    """The fight as written, and then one run for each of the `others`, and for each value in `vary`.

    Each of the `others` is a rule set, or a table of options and of anything else that can be varied.
    """
    draft = start(source, settings)
    if not others and not vary:
        offered = [f"--option {name}={value}" for name, values in draft.rules.options.items() for value in values[1:]]
        advice = listing([*offered, "--rules FILE", "--vary NAME=VALUES"])
        raise Refused(f"there is nothing to compare it with. Give {advice}.")
    changes_of: dict[str, Change] = {AS_WRITTEN: lambda: draft}
    for other in others:
        if isinstance(other, Mapping):
            label = ", ".join(f"{name.strip()}={str(value).strip()}" for name, value in other.items())
            changes_of[_unused(label, changes_of)] = _all_at_once(draft, other)
        else:
            changes_of[_unused(str(other), changes_of)] = partial(replace, start(source, settings, other))
    for axis, value in _each_value(draft, vary):
        changes_of[_unused(axis.with_value(value), changes_of)] = partial(axis.apply, draft, value)
    side = draft.side_named(settings.get("side"))
    variants = [Variant((label,), change) for label, change in changes_of.items()]
    runner, runs = _against_first(["Run"], variants, settings)
    measures: dict[str, Callable[[Run], Figure | None]] = measures_of(runs, side)
    for each in runs[0].odds.win:
        if any((dead := run.dead(each)) and dead.value for run in runs):
            measures[f"{each} dead"] = partial(Run.dead, side=each)
    rows = [
        Row((name, run.values["Run"]), _with_change(measure, run, runs[0]), run.odds)
        for name, measure in measures.items()
        for run in runs
    ]
    table = Table(["Measure", "Run"], ["Figure", "Change"], rows)
    changes = [
        {"measure": measure, "run": label, "change": change.value, "margin": change.margin}
        for (measure, label), change in table.column(1).items()
    ]

    def drawn() -> Iterator[Chart]:
        wins = winning(runs[0].odds, side)
        yield charts.bars(wins, "Run", {run.values["Run"]: run.win(side) for run in runs})
        for name in measures:
            bars = {label: change for (measure, label), change in table.column(1).items() if measure == name}
            if bars and (name == wins or not name.endswith(" win") or len(runs[0].odds.win) > 2):
                yield charts.bars(name, "Run", bars)

    answer = {"labels": [run.values["Run"] for run in runs], "changes": changes}
    title = f"{draft.title} and its variants"
    return Study(
        "compare", title, side, runs, runner.seed, table, drawn, answer, [_IN_POINTS], runner.interrupted
    ).finished()


def worth(
    source: Source,
    name: str | None = None,
    gear: Values | None = None,
    *,
    vary: Vary | Sequence[str] = None,
    **settings: Unpack[Settings],
) -> Study:
    """What one more point of each stat, and each piece of gear, does to a side's chance.

    It tries the sheet or the whole side of that `name`, or else each sheet of the side. The pieces that it adds are
    `gear`, or else those of the rule set's table. It also prices one more point of each name in `vary`, or its values.
    """
    draft = start(source, settings)
    side = draft.side_named(settings.get("side"))
    sheets, is_day = draft.sheets_of(side), isinstance(draft, DayDraft)
    if name is not None:
        sheets = [draft.sheet_or_side_named(name)]
        side = side if settings.get("side") or is_day else sheets[0].side
    with located("--gear"):
        offered = {each: Node(text=each) for each in draft.rules.gear} if gear is None else read_list(as_typed(gear))
        added = {str(label): entries_named(draft, "gear", node) for label, node in offered.items()}
    changes_of: dict[tuple[str, str], Change] = {("", AS_WRITTEN): lambda: draft}
    for whom in sheets:
        for label, change in _improvements(draft, whom, added):
            changes_of.setdefault((whom.name, label), change)
    named = vary if isinstance(vary, Mapping) else dict.fromkeys([vary] if isinstance(vary, str) else vary or ())
    for axis, value in _each_value(draft, named):
        owner = axis.variable.owner
        label = axis.with_value(value).removeprefix(f"{owner}.")
        changes_of.setdefault((owner or ("day" if is_day else "fight"), label), partial(axis.apply, draft, value))
    variants = [Variant(values, change) for values, change in changes_of.items()]
    runner, (base, *runs) = _against_first(["Sheet", "Variant"], variants, settings)
    names = list(dict.fromkeys(owner for owner, _ in changes_of))
    runs.sort(key=lambda run: (names.index(str(run.values["Sheet"])), -round(run.odds.win[side], 9)))
    runs.insert(0, base)
    win, more = partial(Run.win, side=side), undecided_of(runs)
    rows = []
    for run in runs:
        figures = (*_with_change(win, run, base), *(measure(run) for measure in more.values()))
        rows.append(Row(tuple(run.values.values()), figures, run.odds))
    table = Table(["Sheet", "Variant"], [winning(base.odds, side), "Change", *more], rows)
    changes = [
        {"sheet": sheet, "variant": label, "change": change.value, "margin": change.margin}
        for (sheet, label), change in table.column(1).items()
    ]

    def drawn() -> Iterator[Chart]:
        for each in table.along(0)[1:]:
            bars = {label: change for (sheet, label), change in table.column(1).items() if sheet == each}
            yield charts.bars(table.heads[0], f"Variant of {each}", bars)

    title, answer = f"{draft.title}: what each point and piece is worth", {"changes": changes}
    return Study(
        "worth", title, side, runs, runner.seed, table, drawn, answer, [_IN_POINTS], runner.interrupted
    ).finished()


def _against_first(keys: Sequence[str], variants: Sequence[Variant], settings: Settings) -> tuple[Runner, list[Run]]:
    runner, runs = run_all(keys, variants, settings)
    if variants[0].values not in runner.runs:
        raise KeyboardInterrupt  # before there was anything to measure a change from
    return runner, runs


def _with_change(measure: Callable[[Run], Figure | None], run: Run, base: Run) -> tuple[Figure | None, ...]:
    figure, before = measure(run), measure(base)
    return figure, figure.minus(before) if figure and before and run is not base else None


def _unused(label: str, taken: Mapping[str, object]) -> str:
    return _unused(f"{label} (again)", taken) if label in taken else label


def _all_at_once(draft: Draft, values: Mapping[str, Value]) -> Change:
    options = set(map(key, draft.rules.options))
    with located("--option"):
        axes = [read_axis(draft, "options." * (key(name) in options) + name, each) for name, each in values.items()]
        check_apart(axes)
        if several := [axis.label for axis in axes if len(axis.values) != 1]:
            raise Refused(f"one run takes one value of {several[0]}. For a run each, use --vary.")
    return partial(applied, draft, axes, [axis.values[0] for axis in axes])


def _each_value(draft: Draft, vary: Vary) -> list[tuple[Axis, Value]]:
    """A name with no values stands for one more point."""
    with located("--vary"):
        named = ((what, values) if values is not None else (f"{what}+", 1) for what, values in (vary or {}).items())
        axes = [read_axis(draft, what, values) for what, values in named]
        check_size(sum(len(axis.values) for axis in axes))
    return [(axis, value) for axis in axes for value in axis.values if value != AS_WRITTEN]


def _improvements(draft: Draft, whom: Whom, added: Mapping[str, Node]) -> Iterator[tuple[str, Change]]:
    rules, rows = draft.rules, draft.members(whom)
    shown = (pool for pool in rules.sheet_pools if rules.all_pools[pool].shown)
    pools = [pool for pool in shown if rules.all_pools[pool].most or any(pool in draft.rows[row][1] for row in rows)]
    for word in (*pools, *rules.stats):
        yield f"{word} +1", partial(draft.edited, whom, word, plus(1))
    for word in LISTS:
        for name in dict.fromkeys(name_of(rules, word, each) for row in rows for each in draft.value(row, word).each()):
            swap = OnSheets(whom.name, (name,), whom, word, name)
            yield f"without {name}", partial(swap.changed, draft, put(NOTHING))

    def lacks(gear: Node, name: str, piece: Node) -> bool:
        return bool(piece.pairs) or key(name) not in (key(name_of(rules, "gear", each)) for each in gear.each())

    def with_first(name: str, piece: Node, gear: Node) -> Node:
        """First, so that even the plain tactic uses it."""
        return Node(items=[*piece.each(), *gear.each()]) if lacks(gear, name, piece) else gear

    for name, piece in added.items():
        if any(lacks(draft.value(row, "gear"), name, piece) for row in rows):
            yield f"with {name}", partial(draft.edited, whom, "gear", partial(with_first, name, piece))
