"""affray sheets."""

from pathlib import Path
from typing import Annotated

import typer

from affray.cli.flags import Options, chosen
from affray.cli.screen import Screen
from affray.table.loading import load


def sheets(
    file: Annotated[str, typer.Argument(help="A saved fight, an encounter, or an example's name.")],
    roster: Annotated[Path, typer.Argument(metavar="NEW.csv", help="The file to write.")],
    side: Annotated[str | None, typer.Option(metavar="NAME", help="Write this side alone.")] = None,
    option: Options = None,
) -> None:
    """Write a fight's sheets as a CSV roster, as they stand."""
    load(file, options=chosen(option)).write_csv(roster, side)
    Screen().hint(f"Wrote {roster}.")
