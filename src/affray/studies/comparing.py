"""Compare and worth: variants of an encounter, each measured against the encounter as written."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Unpack

from affray.files.node import Node
from affray.refusal import Refused, located
from affray.rules.model import POOLS
from affray.rules.sheets import read_pool
from affray.studies import charts
from affray.studies.axes import Values, pieces, read_list
from affray.studies.charts import Chart
from affray.studies.draft import Draft
from affray.studies.figures import Figure, Row, Run, Table, measures_of, undecided_of
from affray.studies.runner import Runner, Settings, Variant, run_all
from affray.studies.study import Study
from affray.table.fight import AnyPath
from affray.words import key, listing

AS_WRITTEN = "as written"
_IN_POINTS = "A change in a chance is in percentage points."


def compare(source: AnyPath, *others: Mapping[str, str] | AnyPath, **settings: Unpack[Settings]) -> Study:
    """The encounter as written, and then under each of the `others`: a table of options, or a rule set."""
    options = dict(settings.get("options") or {})
    draft = Draft.load(source, options)
    if not others:
        offered = [f"--option {name}={value}" for name, values in draft.rules.options.items() for value in values[1:]]
        raise Refused(f"there is nothing to compare it with. Give {listing([*offered, '--rules FILE'])}.")
    drafts = {AS_WRITTEN: draft}
    for other in others:
        if isinstance(other, Mapping):
            label = ", ".join(f"{name.strip()}={value.strip()}" for name, value in other.items())
            kept = {name: value for name, value in options.items() if key(name) not in map(key, other)}
            drafts[_unused(label, drafts)] = Draft.load(source, kept | dict(other))
        else:
            drafts[_unused(str(other), drafts)] = Draft.load(source, options, other)
    side = draft.side_named(settings.get("side"))
    variants = [Variant((label,), partial(drafts.__getitem__, label)) for label in drafts]
    runner, runs = _against_first(["Run"], variants, settings)
    measures: dict[str, Callable[[Run], Figure | None]] = measures_of(runs, side)
    for each in runs[0].odds.win:
        if any((dead := run.dead(each)) and dead.value for run in runs):
            measures[f"{each} dead"] = partial(Run.dead, side=each)
    rows = [
        Row((name, run.values["Run"]), _with_change(measure, run, runs[0]), run.odds.fights)
        for name, measure in measures.items()
        for run in runs
    ]
    table = Table(["Measure", "Run"], ["Figure", "Change"], rows)
    changes = [
        {"measure": measure, "run": label, "change": change.value, "margin": change.margin}
        for (measure, label), change in table.column(1).items()
    ]

    def drawn() -> Iterator[Chart]:
        yield charts.bars(f"{side} win", "Run", {run.values["Run"]: run.win(side) for run in runs})
        for name in measures:
            bars = {label: change for (measure, label), change in table.column(1).items() if measure == name}
            if bars and (name == f"{side} win" or not name.endswith(" win") or len(runs[0].odds.win) > 2):
                yield charts.bars(name, "Run", bars)

    answer = {"labels": [run.values["Run"] for run in runs], "changes": changes}
    title = f"{draft.path.stem} under other rules"
    return Study(
        "compare", title, side, runs, runner.seed, table, drawn, answer, [_IN_POINTS], runner.interrupted
    ).finished()


def worth(source: AnyPath, name: str | None = None, gear: Values | None = None, **settings: Unpack[Settings]) -> Study:
    """What one more point of each stat, and each piece of gear, does to a side's chance.

    It tries the sheet of that `name`, or else each sheet of the side. The pieces that it adds are `gear`, or else
    those of the rule set's table.
    """
    draft = Draft.load(source, settings.get("options"))
    side = draft.side_named(settings.get("side"))
    sheets = [number for number, (its, _) in enumerate(draft.rows) if its == side]
    if name is not None:
        sheets = [draft.sheet_named(name)]
        side = side if settings.get("side") else draft.rows[sheets[0]][0]
    with located("--gear"):
        offered = {each: Node(text=each) for each in draft.rules.gear} if gear is None else None
        added = {str(label): node for label, node in (offered or read_list(draft, gear or "", True)).items()}
    variants = {("", AS_WRITTEN): Variant(("", AS_WRITTEN), lambda: draft)}
    for sheet in sheets:
        for label, word, node in _improvements(draft, sheet, added):
            values = draft.name(sheet), label
            variants.setdefault(values, Variant(values, partial(draft.changed, sheet, word, node)))
    runner, (base, *runs) = _against_first(["Sheet", "Variant"], list(variants.values()), settings)
    names = [draft.name(sheet) for sheet in sheets]
    runs.sort(key=lambda run: (names.index(str(run.values["Sheet"])), -round(run.odds.win[side], 9)))
    runs.insert(0, base)
    win, more = partial(Run.win, side=side), undecided_of(runs)
    rows = []
    for run in runs:
        figures = (*_with_change(win, run, base), *(measure(run) for measure in more.values()))
        rows.append(Row(tuple(run.values.values()), figures, run.odds.fights))
    table = Table(["Sheet", "Variant"], [f"{side} win", "Change", *more], rows)
    changes = [
        {"sheet": sheet, "variant": label, "change": change.value, "margin": change.margin}
        for (sheet, label), change in table.column(1).items()
    ]

    def drawn() -> Iterator[Chart]:
        for each in table.along(0)[1:]:
            bars = {label: change for (sheet, label), change in table.column(1).items() if sheet == each}
            yield charts.bars(f"{side} win", f"Variant of {each}", bars)

    title, answer = f"{draft.path.stem}: what each point and piece is worth", {"changes": changes}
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


def _improvements(draft: Draft, sheet: int, added: Mapping[str, Node]) -> Iterator[tuple[str, str, Node]]:
    """Each one's label, the key that it changes, and the new value."""
    for pool in POOLS:
        if not (written := draft.written(sheet, pool)).empty:
            yield f"{pool} +1", pool, Node(text="/".join(str(each + 1) for each in read_pool(written, 0)))
    for stat, value in draft.sheet(sheet).stats.items():
        yield f"{stat} +1", stat, Node(text=str(value + 1))
    carried = pieces(draft, sheet)
    gear = [node for _, node in carried]
    for at, (name, _) in enumerate(carried):
        yield f"without {name}", "gear", Node(items=gear[:at] + gear[at + 1 :])
    for name, node in added.items():
        if node.pairs or key(name) not in (key(each) for each, _ in carried):
            yield f"with {name}", "gear", Node(items=[*node.each(), *gear])  # first, so that the tactic uses it
