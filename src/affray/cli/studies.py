"""affray compare, sweep, balance and worth."""

import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import affray
from affray.cli.flags import Carry, Fights, Jobs, Json, Options, Scheduler, Seed, Subject, Tactics, chosen
from affray.cli.screen import Screen, complain, print_json, progress_bar
from affray.cli.study_table import draw_study
from affray.refusal import Refused
from affray.words import quote

if TYPE_CHECKING:
    from affray.studies import Study

_NAMES = "NAME is like Ana.hp, Ana.bow.damage, Foes.hp, Foes, rules.speed, distance or tactic."
_NAMES += " A day also has FIGHT.Ana.hp, rest and FIGHT.rest."
Question = Callable[..., "Study"]  # still to be given the settings


def _answer(
    question: Question,
    *,
    side: Annotated[str | None, typer.Option(metavar="NAME", help="Whose chance. By default, the players'.")] = None,
    tactic: Tactics = None,
    carry: Carry = None,
    exact: Annotated[bool, typer.Option("--exact", help="Solve every run exactly, or refuse.")] = False,
    fights: Fights = None,
    margin: Annotated[
        float | None, typer.Option(metavar="POINTS", help="Where a run is simulated, aim for this. By default, 0.5.")
    ] = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Also write the figures here.")] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE.html", help="Also write a page of charts here.")] = None,
    as_json: Json = False,
) -> None:
    from affray.studies.outputs import check_output

    for path, suffix in ((csv, ".csv"), (html, ".html")):
        if path:
            check_output(path, suffix)  # before the work, not after it
    how = {"side": side, "exact": exact, "fights": fights, "seed": seed, "jobs": jobs, "scheduler": scheduler}
    try:
        with progress_bar("runs") as progress:
            study = question(**how, tactic=tactic, carry=carry, margin=margin and margin / 100, progress=progress)
    except affray.StudyInterrupted as interrupted:
        study = interrupted.study
    status = 130 if study.stopped else 0
    # The files first, since a reader such as head may close the pipe. One that fails does not cost the other outputs.
    for path, write in ((csv, study.write_csv), (html, study.write_html)):
        try:
            if path:
                write(path)
        except Refused as refusal:
            complain(str(refusal))
            status = 2
    if as_json:
        print_json(study.plain())
    else:
        draw_study(Screen(), study)
    raise typer.Exit(status)


def _study(ask: Callable[..., Question]) -> Callable[..., None]:
    """Makes a command with the flags of `ask`, and then those of `_answer`."""
    own, (_, *shared) = inspect.signature(ask).parameters, inspect.signature(_answer).parameters.values()

    def command(**flags: Any) -> None:
        _answer(ask(**{name: flags.pop(name) for name in own}), **flags)

    command.__name__, command.__doc__ = ask.__name__, ask.__doc__
    command.__signature__ = inspect.Signature([*own.values(), *shared])  # type: ignore[attr-defined]
    return command


@_study
def compare(
    file: Subject,
    option: Annotated[
        list[str] | None, typer.Option(metavar="K=V", help="One more run, with this option, or several with commas.")
    ] = None,
    rules: Annotated[list[str] | None, typer.Option(metavar="FILE", help="One more run, under this rule set.")] = None,
    vary: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUES", help=f"One more run for each value. {_NAMES}")
    ] = None,
) -> Question:
    """The same fight or day under other options, rule files, values or tactics, with each difference."""
    options = (chosen(each.split(",")) for each in option or ())
    return partial(affray.compare, file, *options, *rules or (), vary=_varied(vary))


@_study
def sweep(
    file: Subject,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUES", help=f"Once or twice, with A..B, A..B:STEP or a list. {_NAMES}"),
    ] = None,
    option: Options = None,
) -> Question:
    """The odds as one or two things vary: stats, gear, rules, distance, a side or the tactic."""
    axes = {what: values or "" for what, values in _varied(vary).items()}
    return partial(affray.sweep, file, axes, options=chosen(option))


@_study
def balance(
    file: Subject,
    vary: Annotated[list[str], typer.Option(metavar="NAME[=A..B]", help="The number to find, named as for sweep.")],
    target: Annotated[str, typer.Option(metavar="CHANCE", help="The wanted chance: 75%, 75 or 0.75.")] = "50%",
    option: Options = None,
) -> Question:
    """The value of a stat, or the number of foes, that gives a wanted chance of winning."""
    from affray.studies.axes import split

    if len(vary) > 1:
        raise Refused("balance finds one value. Keep one, or use sweep for two.", "--vary")
    try:
        number = float(target.strip().removesuffix("%"))
    except ValueError:
        raise Refused(f"{quote(target)} should be a chance, such as 75%.", "--target") from None
    if number == 1 and "%" not in target:
        raise Refused("'1' could be 1% or 100%. Write it with a % sign.", "--target")
    chance = number / 100 if "%" in target or number > 1 else number
    return partial(affray.balance, file, *split(vary[0], needs_values=False), chance, options=chosen(option))


@_study
def worth(
    file: Subject,
    name: Annotated[str | None, typer.Argument(help="A sheet or a side. By default, each sheet of the side.")] = None,
    gear: Annotated[
        str | None, typer.Option(metavar="LIST", help="The pieces to try adding. By default, all the rule set's.")
    ] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[=VALUES]", help="Also price one more point of this, named as for sweep."),
    ] = None,
    option: Options = None,
) -> Question:
    """What one more point of each stat, and each piece of gear, adds to the chance of winning."""
    return partial(affray.worth, file, name, gear, vary=_varied(vary), options=chosen(option))


def _varied(vary: list[str] | None) -> dict[str, str | None]:
    from affray.studies.axes import split

    named = dict(map(split, vary or ()))
    if len(named) < len(vary or ()):
        raise Refused("the same thing is varied twice. Keep one, with all its values.", "--vary")
    return named
