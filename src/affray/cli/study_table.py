"""Draws a study's table, and its notes."""

import sys
from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING

from rich.cells import cell_len, set_cell_size

from affray.cli.screen import Screen
from affray.words import printable

if TYPE_CHECKING:
    from affray.studies import Study
    from affray.studies.figures import Table


def draw_study(screen: Screen, study: "Study") -> None:
    table = study.table
    grid = _aligned(_grid(table), 1) if study.kind == "sweep" and len(table.keys) == 2 else None
    if grid and cell_len(grid[0]) <= screen.console.width:
        brackets = ". In brackets: nobody wins." * any(each.aside for each in table.column(0).values())
        _say(screen, [f"{table.heads[0]}, by {table.keys[0]} (down) and {table.keys[1]} (across){brackets}", *grid], 2)
    else:
        rows, above = [[*table.keys, *table.heads]], None
        for row in table.rows:
            first = "" if len(row.keys) > 1 and row.keys[0] == above else row.keys[0]
            rows.append([*map(str, (first, *row.keys[1:])), *(str(each or "") for each in row.figures)])
            above = row.keys[0]
        room = screen.console.width if table.of_days and study.kind in ("sweep", "balance") else inf
        for at, block in enumerate(_blocks(rows, len(table.keys), room)):
            print(end="\n" * bool(at))
            _say(screen, _aligned(block, len(table.keys)), 1)
    print()
    for note in study.notes:
        screen.hint(note, "")


def _grid(table: "Table") -> list[list[str]]:
    cells = {keys: f"{each.number} {each.bracketed}".rstrip() for keys, each in table.column(0).items()}
    across = table.along(1)
    rows = [[str(down), *(cells.get((down, x), "") for x in across)] for down in table.along(0)]
    return [["", *map(str, across)], *rows]


def _blocks(rows: list[list[str]], keys: int, room: float) -> Iterator[list[list[str]]]:
    """A long day has a column for each fight. Those that do not fit go below, with the keys again."""
    widths = [2 + max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    first = keys
    for end in range(keys + 1, len(widths) + 1):
        if end == len(widths) or sum(widths[:keys]) + sum(widths[first : end + 1]) - 2 > room:
            yield [[*row[:keys], *row[first:end]] for row in rows]
            first = end


def _aligned(rows: list[list[str]], keys: int) -> list[str]:
    """Not a rich table, which takes minutes over 100,000 rows."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            set_cell_size(cell, width) if at < keys else " " * (width - cell_len(cell)) + cell
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]


def _say(screen: Screen, lines: list[str], heads: int) -> None:
    lines = [printable(line).replace("±", "+-") if screen.plain else printable(line) for line in lines]
    for line in lines[:heads]:
        screen.console.print(line, style="dim", soft_wrap=True)
    sys.stdout.writelines(f"{line}\n" for line in lines[heads:])
