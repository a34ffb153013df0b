"""Flags that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from affray.refusal import Refused
from affray.words import key, quote

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document, and nothing else.")]
Subject = Annotated[str, typer.Argument(help="An encounter, a day, an example's name, or a saved fight.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Make the dice repeatable.")]
Fights = Annotated[int | None, typer.Option(metavar="N", help="Simulate this many fights.")]
Jobs = Annotated[int | None, typer.Option(metavar="N", help="Use this many cores. By default, all.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Spread the work over the dask cluster of this scheduler.")
]
Carry = Annotated[Path | None, typer.Option(metavar="F.fight", help="Take the party as this fight left it.")]
Options = Annotated[
    list[str] | None, typer.Option("--option", metavar="K=V", help="Choose an option of the rule set. May be repeated.")
]
Tactics = Annotated[
    list[str] | None,
    typer.Option("--tactic", metavar="[SIDE=]NAME", help="sensible, plain or best. May be repeated, for each side."),
]


def chosen(options: list[str] | None) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for option in options or ():
        name, _, value = option.partition("=")
        if not name.strip() or not value.strip():
            raise Refused(f"{quote(option)} should be an option and its value, as in ties=defender.", "--option")
        if key(name) in map(key, pairs):
            raise Refused(f"{quote(name)} is given twice. Keep one.", "--option")
        pairs[name] = value
    return pairs
