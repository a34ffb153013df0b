"""affray roll."""

from typing import Annotated

import typer

from affray.cli.flags import Json, Seed
from affray.cli.screen import Screen, print_json
from affray.cli.spread import draw_spread
from affray.dice.cup import Cup, secret_for
from affray.dice.formula import NoNames
from affray.dice.parser import parse
from affray.dice.roller import Roller


def roll(
    formula: Annotated[list[str], typer.Argument(help="Such as 2d6+3, 4d6kh3 or 1d6!.")],
    seed: Seed = None,
    odds: Annotated[bool, typer.Option("--odds", help="Show the chance of each total, and roll nothing.")] = False,
    as_json: Json = False,
) -> None:
    """Roll a formula, and show its working."""
    text = " ".join(formula)
    if odds:
        _chances(text, as_json)
        return
    rolled = Roller(Cup(secret_for(seed), "roll").throw).roll(parse(text), NoNames())
    if as_json:
        print_json({"formula": text, "total": rolled.value, "working": str(rolled)})
    else:
        print(rolled, flush=True)


def _chances(text: str, as_json: bool) -> None:
    from affray.dice.enumerator import chances  # here, because it needs numpy

    values, shares = chances(parse(text))
    spread, mean = dict(zip(values.tolist(), shares.tolist(), strict=True)), float(values @ shares)
    if as_json:
        print_json({"formula": text, "mean": mean, "chances": spread})
    else:
        draw_spread(screen := Screen(), "Total", spread, "At least")
        screen.hint(f"The mean is {mean:.2f}.", "")
