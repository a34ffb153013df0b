"""affray play, show and examples."""

import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from affray import limits
from affray.cli.flags import Json, Options, Seed, Tactics, chosen
from affray.cli.map import draw_map
from affray.cli.roster import draw_roster
from affray.cli.screen import Screen, complain, print_json
from affray.cli.typed import obey
from affray.encounter import reader
from affray.files.disk import read_lines
from affray.files.node import Vocabulary
from affray.files.yaml_file import read_file
from affray.refusal import Refused
from affray.table.field.events import Event
from affray.table.fight import Fight
from affray.table.journal.save import is_save
from affray.table.loading import find, load, unused_name
from affray.words import shell_word

_FIRST_EXAMPLE = "tavern"


def play(
    file: Annotated[str, typer.Argument(help="An encounter, a saved fight, or an example's name.")] = _FIRST_EXAMPLE,
    seed: Seed = None,
    save: Annotated[Path | None, typer.Option(metavar="F.fight", help="Keep the fight in this new file.")] = None,
    auto: Annotated[bool, typer.Option("--auto", help="Let the tactic play to the end.")] = False,
    carry: Annotated[Path | None, typer.Option(metavar="F.fight", help="Bring the party from this fight.")] = None,
    option: Options = None,
    tactic: Tactics = None,
    as_json: Json = False,
) -> None:
    """Play a fight: at a prompt, or a command a line from a pipe."""
    at_terminal, resumed = bool(sys.stdin) and sys.stdin.isatty(), is_save(find(file))
    if at_terminal and not resumed:
        save = save or unused_name(Path(file).stem)
    fight = load(file, seed, options=chosen(option), save=save, carry=carry, tactic=tactic)
    if resumed and seed is not None:
        complain("a saved fight keeps the seed that it began with, and a copy has none, so --seed is not used.")
    screen = Screen(quiet=as_json and not at_terminal, aside=as_json)
    if at_terminal:
        screen.hint(f"{'Going on with' if resumed else 'Saving to'} {fight.path}.")
    screen.report(_latest(fight) if resumed else fight.events)
    if auto:
        for events in fight.play_out():
            screen.report(events)
        draw_roster(screen, fight.standing())
    elif at_terminal:
        from affray.cli.prompt import converse  # here, so that a pipe need not wait for prompt_toolkit

        converse(fight, screen)
    else:
        _follow_pipe(fight, screen)
    if as_json:
        print_json(fight.show())


def show(
    file: Annotated[Path, typer.Argument(metavar="F.fight", help="A saved fight.")],
    log: Annotated[bool, typer.Option("--log", help="Also print all that has happened.")] = False,
    as_json: Json = False,
) -> None:
    """Show a saved fight as it stands."""
    fight = open_save(file)
    if as_json:
        print_json(fight.show())
        return
    screen = Screen()
    screen.report(fight.events if log else _latest(fight))
    draw_roster(screen, fight.standing())
    draw_map(screen, fight.standing())


def examples(
    name: Annotated[str | None, typer.Argument(help="Print this one's file, to copy and edit.")] = None,
) -> None:
    """List the example encounters and days, or print one."""
    found = reader.examples(days_too=True)
    if name is not None:
        print(found[Vocabulary("example", found).find(name)].read_text(encoding="utf-8"), end="", flush=True)
        return
    files = {name: read_file(path) for name, path in sorted(found.items())}
    Screen().columns([(name, f.get("rules").text or "a day", f.get("about").word()) for name, f in files.items()])


def open_save(file: Path) -> Fight:
    if os.path.isfile(find(file)) and not is_save(find(file)):
        advice = f"To start one from an encounter: affray play {shell_word(file)}"
        raise Refused(f"this is not a saved fight. {advice}", str(file))
    return Fight.open(file)


def _latest(fight: Fight) -> list[Event]:
    return [event for step in fight.history.steps[1:][-3:] for event in step.events]


def _piped_lines() -> Iterator[str]:
    if sys.stdin:
        # The buffer holds a whole file, so that its encoding is judged on all of it.
        with io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False), limits.FILE_BYTES) as stream:
            yield from read_lines(stream, "the commands", "Save or send them as UTF-8.")


def _follow_pipe(fight: Fight, screen: Screen) -> None:
    for number, line in enumerate(_piped_lines(), 1):
        try:
            events = obey(screen, fight, line)
        except Refused as refusal:
            raise Refused(str(refusal), f"line {number}") from None
        if events is None:
            break
        screen.report(events)
    now = fight.standing()
    draw_roster(screen, now)
    if screen.console.quiet and (stop := now["stopped"]):
        complain(f"stopped at {stop['fighter']}. {stop['why']}")
