"""Writes to the terminal or a pipe. Users' text goes in as Text, never as markup."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from affray.table.field.events import Event
from affray.words import printable

_STYLES = {"round": "bold", "ending": "bold", "status": "bold", "about": "italic", "initiative": "dim"}
_STYLES |= {"seated": "dim", "question": "yellow", "unplayed": "yellow"}
_STYLES |= dict.fromkeys(("words", "narration", "notes"), "italic")


def complain(message: str) -> None:
    print(f"affray: {printable(message)}", file=sys.stderr, flush=True)


def print_json(document: object) -> None:
    print(json.dumps(document), flush=True)


def bar(share: float, width: int, style: str, plain: bool = False) -> Text:
    """Never empty while anything is left, and never full while anything is missing."""
    filled = max(share > 0, min(width - (share < 1), round(share * width)))
    full, empty = "#." if plain else "█░"
    return Text.assemble((full * filled, style), (empty * (width - filled), "dim"))


class Screen:
    def __init__(self, quiet: bool = False, aside: bool = False) -> None:
        """An `aside` screen draws on standard error, to leave standard output to JSON."""
        self.console = Console(stderr=aside, quiet=quiet, markup=False, highlight=False, emoji=False)
        if not self.console.is_terminal:
            self.console.width = max(self.console.width, 200)
        self.plain = self.console.options.ascii_only
        self.narrow = self.console.width < 60

    def report(self, events: Iterable[Event]) -> None:
        if self.console.quiet:
            return
        if not self.console.is_terminal:
            print(
                *(printable(event["text"]) + "\n" for event in events),
                sep="",
                end="",
                file=self.console.file,
                flush=True,
            )
            return
        for event in events:
            text = Text(printable(event["text"]), _STYLES.get(event["type"], ""))
            if event["type"] == "strike":
                headline = text.plain.partition(f"{event['target']}: ")[0] + event["target"]
                text.stylize("bold red" if event["damage"] else "bold", 0, len(headline))
                text.highlight_regex(r"(?<=[:;] )(attack|defense|damage) -?\d+|\d+/\d+ HP", "bold")
            self._hanging(text)

    def _hanging(self, text: Text) -> None:
        """Indents what wraps, so that each event's start stands out."""
        for number, line in enumerate(text.wrap(self.console, max(1, self.console.width - 2))):
            line.rstrip()
            self.console.print(Text("  " if number else "") + line, soft_wrap=True)

    def hint(self, text: str, style: str = "dim") -> None:
        self.console.print(Text(printable(text), style))

    def columns(self, rows: Sequence[Sequence[str | Text]]) -> None:
        """Side by side, or where the terminal is narrow, each row's first cell above the rest."""
        cells = [[Text(printable(cell)) if isinstance(cell, str) else cell for cell in row] for row in rows]
        if self.narrow:
            for first, *rest in cells:
                self.console.print(first, style="bold")
                self.draw(Padding(Text("  ").join(rest), (0, 0, 0, 4)))
            return
        from rich.table import Table  # here, since a fight from a pipe draws no table

        table = Table.grid(padding=(0, 2))
        for number in range(len(rows[0])):
            table.add_column(style="" if number else "bold", overflow="fold")
        for row in cells:
            table.add_row(*row)
        self.draw(table)

    def figures(self, rows: Sequence[Sequence[str | Text]], heads: Sequence[str] = ()) -> None:
        """A name or a label, and then numbers."""
        from rich.table import Table

        table = Table(
            box=None, pad_edge=False, show_header=bool(heads), header_style="dim", collapse_padding=self.narrow
        )
        for number in range(len(rows[0])):
            head = Text(printable(heads[number]) if heads else "")
            table.add_column(head, justify="right" if number else "left", overflow="fold")
        for row in rows:
            table.add_row(*(Text(printable(cell)) if isinstance(cell, str) else cell for cell in row))
        self.draw(table)

    def draw(self, renderable: Any) -> None:
        """Prints with no spaces left at the ends of lines."""
        for segments in self.console.render_lines(renderable, pad=False):
            line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
            line.rstrip()
            self.console.print(line, soft_wrap=True)


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None]]:
    """On standard error if that is a terminal, and only once there is something to wait for."""
    from rich import progress

    columns = progress.BarColumn(), progress.TextColumn(f"{{task.completed:,}} of {{task.total:,}} {unit}")
    console = Screen(aside=True).console
    shown = progress.Progress(*columns, progress.TimeRemainingColumn(), console=console, transient=True)
    task = shown.add_task("", total=1)

    def advance(done: int, planned: int) -> None:
        shown.update(task, completed=done, total=planned)
        if sys.stderr.isatty():
            shown.start()

    try:
        yield advance
    finally:
        if shown.live.is_started:
            shown.stop()
