"""A study as a CSV file or a web page. Neither replaces any file but a study that is still as it was written."""

import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from affray.files.csv_file import Cell, csv_bytes
from affray.files.writing import write_whole, writing
from affray.refusal import Refused
from affray.studies.charts import SERIES, Chart, text
from affray.studies.checksums import is_unchanged, with_checksum
from affray.studies.figures import Table, tactic_of
from affray.words import plural, quote


def check_output(path: Path, suffix: str) -> bool:
    """Whether there is a study to replace."""
    name = quote(str(path))
    with writing(path):
        if path.suffix.lower() != suffix:
            raise Refused(f"{name} should end in {suffix}, as in study{suffix}.")
        if not path.parent.is_dir():
            raise Refused(f"there is no folder {quote(str(path.parent))}. Make it, or choose another.")
        if not path.exists():
            return False
        if not (path.is_file() and is_unchanged(path)):
            cause = "is there already, and is not a study as Affray wrote it, so it may hold your own work"
            raise Refused(f"{name} {cause}. Choose another name, or delete it.")
        if not path.stat().st_mode & stat.S_IWUSR:
            raise Refused(f"{name} is read-only. Choose another name.")
        return True


def write_table(path: Path, table: Table) -> None:
    _write(path, ".csv", lambda checksum: csv_bytes(_cells(table, checksum)))


def write_page(path: Path, title: str, notes: Sequence[str], charts: Iterable[Chart], table: Table) -> None:
    page = "\n".join(_page(title, notes, charts, table))
    _write(path, ".html", lambda checksum: f"{page}\n<!-- {checksum} -->\n".encode())


def _write(path: Path, suffix: str, render: Callable[[str], bytes]) -> None:
    data = with_checksum(render)
    replacing = check_output(path, suffix)  # last, since the file may be edited while a large study is drawn
    write_whole(path, data, replacing)


def _cells(table: Table, checksum: str) -> Iterator[list[Cell]]:
    """The checksum is a full column, since a comment or a further row would upset programs that read the table."""
    heads = (each for head in table.heads for each in (head, f"{head} margin"))
    yield [*table.keys, *heads, "Method", _counted(table), "Tactic", "Checksum"]
    for row in table.rows:
        numbers = (number for each in row.figures for number in ((each.value, each.margin) if each else (None, None)))
        yield [*row.keys, *numbers, row.odds.method, row.odds.fights, tactic_of(row.odds), checksum]


def _counted(table: Table) -> str:
    return "Days" if table.of_days else "Fights"


def _page(title: str, notes: Sequence[str], charts: Iterable[Chart], table: Table) -> Iterator[str]:
    yield '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="generator" content="Affray study">'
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
    yield from (f"<th>{text(head)}" for head in (*table.heads, _counted(table)))
    yield "<tbody>"
    for row in table.rows:
        figures = [*(each or "" for each in row.figures), f"{row.odds.fights:,}" if row.odds.fights else "exact"]
        yield "".join(["<tr>", *(f"<th>{text(key)}" for key in row.keys), *(f"<td>{text(each)}" for each in figures)])
    yield "</table></details></html>"
