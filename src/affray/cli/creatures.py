"""affray bestiary."""

import os
from pathlib import Path
from typing import Annotated

import typer

from affray.cli.flags import Json
from affray.cli.screen import Screen, print_json
from affray.encounter.bestiary import Bestiary, read_bestiary
from affray.encounter.reader import read_its_rules, read_keys
from affray.files.endings import is_roster
from affray.files.node import NOTHING, Node, Plain
from affray.files.yaml_file import read_file, write_text
from affray.refusal import Refused
from affray.rules.model import LISTS
from affray.rules.reader import load_rules
from affray.rules.sheets import read_sheet
from affray.rules.sources import built_in
from affray.table.fight import Fight
from affray.table.journal.save import is_save
from affray.table.loading import find
from affray.words import key, listing, printable, quote, slip_for, unknown

Source = Annotated[str, typer.Argument(help="A rule set, an encounter, a saved fight, or with --rules a bestiary.")]
Words = Annotated[list[str] | None, typer.Argument(help="Words to look for, or a name for its whole sheet.")]
Rules = Annotated[str | None, typer.Option(metavar="NAME", help="The rules that a bestiary's file is written for.")]


def bestiary(source: Source, words: Words = None, rules: Rules = None, as_json: Json = False) -> None:
    """List or search the creatures that 'like' and 'add' can copy."""
    found, wanted, screen = _open(source, rules), " ".join(words or ()), Screen()
    exact = found.find(wanted)
    sheets = [_sheet(found, name) for name in ([exact] if exact else found.search(wanted))]
    if as_json:
        print_json(sheets)
    elif exact:
        print(*map(printable, write_text(sheets[0]).splitlines()), sep="\n", flush=True)
    elif sheets:
        label = found.rules.all_pools["hp"].label
        screen.columns([(str(one["name"]), f"{one['hp']} {label}" if "hp" in one else "", _has(one)) for one in sheets])
    elif found.creatures:
        raise Refused(unknown("creature", wanted, found.creatures))
    else:
        screen.hint(f"{source} has no creatures. Write some under 'bestiary', in an encounter or a rule file.", "")


def _open(source: str, rules: str | None) -> Bestiary:
    if rules is not None:
        under = load_rules(Node("--rules", rules), Path())
        return Bestiary(under, read_bestiary(under, Node(text=source, under="with --rules, the file"), Path()))
    if key(source) in map(key, built_in()):
        return Bestiary(load_rules(Node(text=source), Path()), {})
    if slip_for(source, built_in()) and not os.path.lexists(source):
        raise Refused(unknown("rule set", source, built_in()))
    if is_save(path := find(source)):
        scene = Fight.open(path).scene
        return Bestiary(scene.rules, scene.bestiary)
    file = NOTHING if is_roster(source) else read_file(path)
    if not file.get("rules").empty:
        under = read_its_rules(given := read_keys(file), path.parent, None)
        return Bestiary(under, read_bestiary(under, given.get("bestiary", NOTHING), path.parent))
    if file.get("extends").empty and file.get("strike").empty:
        raise Refused(f"{quote(source)} does not say which rules it is for. Add --rules NAME, such as --rules luck-d5.")
    return Bestiary(load_rules(Node(text=f"./{path.name}"), path.parent), {})


def _sheet(found: Bestiary, name: str) -> dict[str, Plain]:
    try:
        read_sheet(found.rules, row := found.copy(Node(text=name)))
    except Refused as refusal:
        return {"name": name, "fault": str(refusal)}
    return {word: node.plain() for word, node in row.items()}


def _has(sheet: dict[str, Plain]) -> str:
    if "fault" in sheet:
        return f"At fault: {sheet['fault']}"
    entries = (each for word in LISTS for each in Node.of(sheet.get(word, "")).each())
    return listing((each.text or each.get("name").text or "" for each in entries), "and")
