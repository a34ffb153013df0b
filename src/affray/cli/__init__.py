"""The command line: a thin layer on the Python interface."""

import logging
import os
import sys
from typing import Annotated

import typer

from affray.cli import fights
from affray.cli.screen import complain
from affray.files.notices import LOG
from affray.refusal import Refused


def application(only_play: bool = False) -> typer.Typer:
    """Importing the other commands and working out their flags would slow the start of play."""
    app = typer.Typer(
        help="A combat engine for home-made tabletop RPG rules. For a first fight, type: affray play",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_flags)
    app.command()(fights.play)
    if not only_play:
        _add_the_rest(app)
    return app


def _add_the_rest(app: typer.Typer) -> None:
    from affray.cli import creatures, odds, posts, rolls, rule_sets, serve, sheets, studies

    app.command()(fights.show)
    app.command()(sheets.sheets)
    app.command()(fights.examples)
    app.command()(creatures.bestiary)
    app.command()(odds.odds)
    app.command()(studies.compare)
    app.command()(studies.sweep)
    app.command()(studies.balance)
    app.command()(studies.worth)
    app.command()(serve.serve)
    app.command()(posts.post)
    app.command()(posts.verify)
    app.command(context_settings={"ignore_unknown_options": True})(rolls.roll)
    app.add_typer(rule_sets.app, name="rules")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version  # here, because it is slow to import

        print(f"affray {version('affray')}", flush=True)
        raise typer.Exit


def _flags(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    pass


def main() -> None:
    if sys.stdout is None:
        complain("the output cannot be written: it is closed.")
        sys.exit(2)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    LOG.addHandler(notices := logging.StreamHandler())
    notices.setFormatter(logging.Formatter("affray: %(message)s"))
    if only_play := sys.argv[1:2] == ["play"]:
        # Typer checks flags through pydantic, which would first search every installed package for plugins.
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        application(only_play)(prog_name="affray")
    except Refused as refusal:
        complain(str(refusal))
        sys.exit(2)
    except OSError as error:
        # Standard output is full or gone. Python would try to flush it again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        complain(f"{error.filename or 'the output'} cannot be written: {error.strerror}.")
        sys.exit(2)
