"""A fight's sheets as a roster, with all that carrying keeps."""

import re
from dataclasses import replace
from pathlib import Path

from affray.encounter.roster_cells import FREE_TEXT, lists
from affray.encounter.roster_columns import SIDE
from affray.files.csv_file import Cell, csv_bytes
from affray.files.node import NOTHING, Node, Plain
from affray.files.writing import write_whole
from affray.files.yaml_file import write_text
from affray.refusal import Refused
from affray.rules.model import RuleSet
from affray.rules.sheets import read_holding
from affray.table.field.scene import Scene
from affray.table.party.members import Member, absent, lasting, member, party_side
from affray.table.party.rows import whole_sheet
from affray.words import fold, quote, unknown


def sheets_csv(scene: Scene, side: str | None = None) -> bytes:
    """One side's fighters, or else everyone, with a column for their sides."""
    rules, members = scene.rules, [*(_with_weapon(scene, index) for index in lasting(scene)), *absent(scene)]
    members = [replace(each, side=each.side or party_side(scene)) for each in members]
    if side is not None:
        sides = dict.fromkeys(each.side for each in members)
        if not (members := [each for each in members if fold(each.side) == fold(side)]):
            raise Refused(unknown("side", side, sides))
    rows = [whole_sheet(rules, each) | ({SIDE: each.side} if side is None else {}) for each in members]
    order = dict.fromkeys([SIDE, "name", *rules.sheet_pools, *rules.stats, *rules.sheet_keys.words])
    words = [word for word in order if any(word in row for row in rows)]
    return csv_bytes([words, *([_cell(rules, word, row.get(word, "")) for word in words] for row in rows)])


def write_sheets(scene: Scene, path: Path, side: str | None = None) -> None:
    if path.suffix.lower() != ".csv":
        raise Refused(f"{quote(str(path))} should end in .csv, as in party.csv.")
    write_whole(path, sheets_csv(scene, side))


def _with_weapon(scene: Scene, index: int) -> Member:
    found, sheet, holding = member(scene, index), scene.sheets[index], scene.state.fighters[index].holding
    if holding == read_holding(sheet, NOTHING):
        return found
    return replace(found, sheet=found.sheet | {"holding": sheet.usable[holding].name})


def _cell(rules: RuleSet, word: str, value: Plain) -> Cell:
    if word in lists(rules):
        value = [each.plain() for each in Node.of(value).each()]
        if all(isinstance(each, str) and not re.search(r"[,;{\[\n]", each) for each in value):
            return ", ".join(map(str, value))
    if not isinstance(value, str):
        return write_text(value, one_line=True).strip()
    return int(value) if word not in FREE_TEXT and re.fullmatch(r"[+-]?[0-9]{1,7}", value) else value
