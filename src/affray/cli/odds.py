"""affray odds."""

from typing import Annotated, Any

import typer

import affray
from affray.cli.chances import draw_odds
from affray.cli.flags import Carry, Fights, Jobs, Json, Options, Scheduler, Seed, Subject, Tactics, chosen
from affray.cli.screen import Screen, print_json, progress_bar
from affray.refusal import Refused


def odds(
    file: Subject,
    exact: Annotated[bool, typer.Option("--exact", help="Solve exactly, or refuse.")] = False,
    fights: Fights = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    option: Options = None,
    tactic: Tactics = None,
    carry: Carry = None,
    as_json: Json = False,
) -> None:
    """Who wins, if the tactic plays everyone: exactly where that is quick, and otherwise by simulation."""
    if exact and fights is not None:
        raise Refused("--exact solves and --fights simulates. Give one of them.")
    if exact and scheduler is not None:
        raise Refused("one exact solve cannot be spread over a cluster. Leave out --exact or --scheduler.")
    posed: dict[str, Any] = {"options": chosen(option), "tactic": tactic, "carry": carry}
    try:
        with progress_bar("fights") as progress:
            if exact:
                found = affray.solve(file, **posed)
            elif fights is None:
                found = affray.estimate(file, seed, jobs, progress=progress, scheduler=scheduler, **posed)
            else:
                found = affray.simulate(file, fights, seed, jobs, progress=progress, scheduler=scheduler, **posed)
    except affray.Interrupted as interrupted:
        found = interrupted.odds
    if as_json:
        print_json(found.plain())
    else:
        draw_odds(Screen(), found, in_full=True)
