"""A study as a CSV file or a web page. Neither replaces any file but an earlier one of its own kind."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from affray.files.csv_file import Cell, csv_bytes
from affray.files.writing import writing
from affray.refusal import Refused
from affray.studies.charts import SERIES, Chart, text
from affray.studies.figures import Table
from affray.words import plural, quote

_FIRST_LINE = '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="generator" content="Affray study">'
# How the first line of a study's own file ends. An encounter, a rule file, a roster and a save have no such line.
_MARKS = {".csv": b' margin","Method","Fights"', ".html": _FIRST_LINE.encode()}


def check_output(path: Path, suffix: str) -> None:
    with writing(path):
        if path.suffix.lower() != suffix:
            raise Refused(f"{quote(str(path))} should end in {suffix}, as in study{suffix}.")
        if not path.parent.is_dir():
            raise Refused(f"there is no folder {quote(str(path.parent))}. Make it, or choose another.")
        if path.exists() and not (path.is_file() and _first_line(path).endswith(_MARKS[suffix])):
            raise Refused(f"{quote(str(path))} is there already, and is not a study. Choose another name.")


def write_table(path: Path, table: Table) -> None:
    check_output(path, ".csv")
    with writing(path):
        path.write_bytes(csv_bytes(_cells(table)))


def write_page(path: Path, title: str, notes: Sequence[str], charts: Iterable[Chart], table: Table) -> None:
    check_output(path, ".html")
    with writing(path), path.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in _page(title, notes, charts, table))


def _first_line(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.readline(1_000_000).rstrip()


def _cells(table: Table) -> Iterator[list[Cell]]:
    yield [*table.keys, *(each for head in table.heads for each in (head, f"{head} margin")), "Method", "Fights"]
    for row in table.rows:
        numbers = (number for each in row.figures for number in ((each.value, each.margin) if each else (None, None)))
        yield [*row.keys, *numbers, "simulated" if row.fights else "exact", row.fights]


def _page(title: str, notes: Sequence[str], charts: Iterable[Chart], table: Table) -> Iterator[str]:
    yield _FIRST_LINE
    yield """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
    yield f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{text(title)}</title>'
    yield f"<style>\n{Path(__file__).with_name('page.css').read_text(encoding='utf-8')}</style>"
    yield f"<h1>{text(title)}</h1>"
    yield from (f"<p>{text(note)}</p>" for note in notes)
    for chart in charts:
        yield f'<figure><h2>{text(chart.title)}</h2><ul class="legend">'
        for number, name in enumerate(chart.legend):
            sample = '<line class="line" x2="26" y1="4" y2="4"></line>'
            yield f'<li><svg class="s{number % SERIES}" width="26" height="8">{sample}</svg>{text(name)}</li>'
        yield f"</ul>{chart.svg}<figcaption>{text(chart.caption)}</figcaption></figure>"
    # A browser is slow to lay out a very long table, so that one starts closed.
    yield f"<details{' open' * (len(table.rows) <= 1_000)}><summary>The figures: {plural(len(table.rows), 'row')}"
    yield "</summary><table><thead><tr>"
    yield from (f'<th class="key">{text(head)}' for head in table.keys)
    yield from (f"<th>{text(head)}" for head in (*table.heads, "Fights"))
    yield "<tbody>"
    for row in table.rows:
        figures = [*(each or "" for each in row.figures), f"{row.fights:,}" if row.fights else "exact"]
        yield "".join(["<tr>", *(f"<th>{text(key)}" for key in row.keys), *(f"<td>{text(each)}" for each in figures)])
    yield "</table></details></html>"
