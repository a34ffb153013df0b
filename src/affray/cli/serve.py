"""affray serve."""

import hashlib
import os
from pathlib import Path
from typing import Annotated

import typer

from affray.cli.flags import Options, Seed, Tactics, chosen
from affray.cli.screen import complain
from affray.encounter.reader import examples, load_encounter
from affray.files.disk import is_within
from affray.refusal import Refused
from affray.table.fight import Fight
from affray.table.journal.save import is_save
from affray.table.loading import find, load, unused_name


def serve(
    file: Annotated[
        str | None, typer.Argument(help="An encounter, a day, a save or an example. Without one, set a fight up.")
    ] = None,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes the last, or any free one.")] = 8631,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets phones join.")] = "127.0.0.1",
    seed: Seed = None,
    save: Annotated[Path | None, typer.Option(metavar="F.fight", help="Keep the fight in this new file.")] = None,
    option: Options = None,
    tactic: Tactics = None,
    new_keys: Annotated[bool, typer.Option("--new-keys", help="Make all earlier links stop working.")] = False,
) -> None:
    """Run a fight in a browser, with the players following on their phones."""
    # Here, so that the other commands start without FastAPI.
    from affray.web.folder.files import Folder
    from affray.web.folder.kinds import kind_at
    from affray.web.keys import GM, WATCHER, Keys
    from affray.web.requests import Table
    from affray.web.room import Room
    from affray.web.server import Door
    from affray.web.table_file import TableFile

    day, file = (file, None) if file and kind_at(Path(file)) == "days" else (None, file)
    if file and kind_at(example := find(file)) == "days":
        copy = f"affray examples {example.stem} > {example.name}, and then affray serve {example.name}"
        raise Refused(f"the page opens only a day that is in the folder. To use this example, type: {copy}")
    if file is None and (save or option or tactic or seed is not None):
        raise Refused("--seed, --save, --option and --tactic go with a fight. Name one, or choose on the set-up page.")
    door, options = Door(host, port), chosen(option)
    saved = find(file) if file and is_save(find(file)) else None
    source = file and (str(saved) if saved else _contents(find(file), options))
    start = _digest(source, seed, save, options, *(tactic or ()))
    table_file = TableFile((save or saved or Path("new")).parent, start, new_keys)
    folder, last = Folder(table_file.folder), table_file.earlier
    fight = _reopened(last) if save or not (saved and os.path.lexists(saved)) else None  # or the page renamed it
    # Starting the same way again takes the fight up, unless its evening is over and there is an encounter to play.
    if fight and not (fight.over and file and not (save or saved or table_file.was_cut_off)):
        complain(f"going on with {fight.path}. For another fight, choose New fight on the page.")
    elif file:
        fight = load(file, seed, options=options, save=save or saved or unused_name(Path(file).stem), tactic=tactic)
        is_listed = not saved and is_within(folder.root, find(file))
        table_file.remember(Path(str(fight.path)), folder.name_of(find(file)) if is_listed else "")
        complain(f"{'going on with' if saved else 'saving to'} {fight.path}.")
        if last and last.is_file() and not last.samefile(str(fight.path)):
            complain(f"{last} was on the table last. To go back to it, choose Folder on the page.")
    if not port and (earlier := table_file.port) and (door := door.moved_to(earlier)).port != earlier:
        complain(f"port {earlier}, which earlier links have, is not free. Give the players these new links.")
    table_file.note_start(door.port)
    table = Table(Room(fight, folder), Keys(table_file.secret), table_file, folder, door.addresses[0], door.shared)
    link = table.link(GM, "day", file=folder.name_of(Path(day))) if day else table.link(GM, "" if fight else "setup")
    print(f"GM:      {link}\nPlayers: {table.link(WATCHER)}", flush=True)
    if file and not is_within(folder.root, find(file)) and find(file) not in examples().values():
        complain(f"the page offers only the files in {folder.root.resolve()}. For others, start in their folder.")
    if not door.shared:
        complain("only this computer can open these. For phones on your network, add: --host 0.0.0.0")
    elif others := door.addresses[1:]:
        complain(f"if phones cannot reach that address, try --host with one of: {', '.join(others)}")
    complain("Ctrl-C stops the table. Every command is saved as it is given.")
    door.serve(table)


def _contents(path: Path, options: dict[str, str]) -> str:
    """Of an encounter with its rules and rosters, since one that has been edited is a new fight."""
    encounter = load_encounter(path, options)
    fighters = [(e.name, e.side, e.hp, e.mp, e.holding, e.at, e.sheet.source) for e in encounter.entrants]
    return repr((encounter.rules.source, path.read_bytes(), fighters))


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def _reopened(path: Path | None) -> Fight | None:
    return Fight.open(path) if path and os.path.isfile(path) else None
