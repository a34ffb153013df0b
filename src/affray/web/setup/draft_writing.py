"""Writes a draft as an encounter file, to download or to keep in the folder."""

from contextlib import suppress
from typing import Any

from pydantic import BaseModel

from affray.encounter.bestiary import Bestiary
from affray.encounter.maps import Map
from affray.encounter.reader import Encounter
from affray.files.disk import read_bytes
from affray.files.endings import is_roster
from affray.files.node import Node, Plain
from affray.files.notices import collect_notices
from affray.files.yaml_file import read_text, write_text
from affray.refusal import Refused
from affray.rules.creatures import LIKE, YAML
from affray.rules.sources import built_in
from affray.web.folder.files import Taken
from affray.web.setup.creatures import stock_of
from affray.web.setup.draft_reading import seen
from affray.web.setup.drafts import (
    COPY_OF,
    Draft,
    Seen,
    Sheet,
    encounter_of,
    named_bestiary,
    node_of,
    sheet_node,
    unhurt_party,
)
from affray.web.setup.normal import hp_key, normal_sheet
from affray.web.setup.shelf import Shelf, named_in
from affray.words import fold, listing, quote

BY_HAND = "{} was written by hand. Its remarks and its layout would be lost."
_DRAWN = 100  # squares a side. The walls of a larger map are listed.


class Question(BaseModel):
    """Asked before a file is replaced. A yes holds only for the file as it was then."""

    question: str
    replacing: Seen


def written(shelf: Shelf, draft: Draft, encounter: Encounter) -> str:
    """To download. Its sheets are written out, so that it needs no bestiary."""
    plain = _plain(shelf, draft, encounter.map, "")
    plain["bestiary"] = [each for each in named_bestiary(draft) if not isinstance(each, str)]
    return _text(plain)


def _plain(shelf: Shelf, draft: Draft, ground: Map | None, name: str) -> Any:
    plain: Any = node_of(draft).plain()
    rules = shelf.find(draft.rules)
    plain["rules"] = rules if rules in built_in() else named_in(name, rules)
    sides = plain.pop("sides")
    if ground and ground.walls and max(ground.width, ground.height) <= _DRAWN:
        rows = ("".join(".#"[(x, y) in ground.walls] for x in range(ground.width)) for y in range(ground.height))
        plain["map"] = "".join(f"{row}\n" for row in rows)
    return plain | {"bestiary": [], "sides": sides}


def _for_the_folder(shelf: Shelf, draft: Draft, name: str) -> str:
    """A copy of a creature has only what differs, so that it follows the bestiary."""
    encounter = encounter_of(shelf, draft)
    plain, named = _plain(shelf, draft, encounter.map, name), named_bestiary(draft)
    stock = stock_of(shelf, encounter.rules, named)
    copied = [str(sheet[COPY_OF]) for side in draft.sides for sheet in side.fighters if COPY_OF in sheet]
    needed = stock.files_for(copied)
    files = [each for each in stock.files if each in named or each in needed]
    sheets = [each for each in named if not isinstance(each, str)]
    plain["bestiary"] = [*(named_in(name, each) for each in files), *sheets]
    bestiary = Bestiary(encounter.rules, stock.read([*files, *sheets]))
    plain["sides"] = {side.name: [_as_a_copy(bestiary, each) for each in side.fighters] for side in draft.sides}
    return _text(plain)


def _as_a_copy(bestiary: Bestiary, sheet: Sheet) -> Plain:
    node, like = sheet_node(sheet), str(sheet.get(COPY_OF, ""))
    with suppress(Refused):
        if like and bestiary.has_like:
            row = bestiary.row(node)
            ours, theirs = (normal_sheet(bestiary.rules, each) for each in (row, bestiary.copy(Node(text=like))))
            words = {word: hp_key(bestiary.rules) if word == "hp" else word for word in bestiary.rules.sheet_keys.words}
            changes = (word for word, each in words.items() if ours.get(each) != theirs.get(each))
            short: Plain = {LIKE: like} | {word: row[word].plain() if word in row else "none" for word in changes}
            if normal_sheet(bestiary.rules, bestiary.row(Node.of(short))) == ours:
                return short
    return node.plain()


def keep_encounter(shelf: Shelf, draft: Draft, typed: str, replacing: Seen | None) -> Seen | Question:
    name = yaml_name(typed)
    data = _for_the_folder(shelf, unhurt_party(shelf, draft), name).encode()
    try:
        shelf.folder.keep(name, data)
    except Taken:
        there = seen(name, old := read_bytes(shelf.folder.path(name), name))
        if replacing != there and (doubts := _doubts(there, old, draft)):
            return Question(question=" ".join(doubts), replacing=there)
        shelf.folder.keep(name, data, replacing=True)
    return seen(name, data)


def yaml_name(typed: str) -> str:
    if not (name := typed.strip()):
        raise Refused("the file needs a name.")
    return name if name.lower().endswith(YAML) else f"{name}.yaml"


def _doubts(there: Seen, data: bytes, draft: Draft) -> list[str]:
    """None, if the draft came from this very file and the page could have written it."""
    name, opened = quote(there.name), draft.file
    if not opened or opened.name != there.name:
        return [f"{name} is another encounter, which would be lost."]
    if opened != there:
        return [f"{name} has changed since this draft was made from it. Those changes would be lost."]
    with collect_notices():
        file = read_text(data, there.name)
    by_hand = _text(file.plain()).encode() != data
    doubts = [BY_HAND.format(name)] * by_hand
    if draft.carry:
        doubts.append(f"The party's sheets in {name} would become those from {quote(draft.carry.file)}, unhurt.")
    if rosters := _rosters(file):
        doubts.append(f"It would hold its own copy of the sheets in {listing(map(quote, rosters), 'and')}.")
    return doubts


def _rosters(file: Node) -> list[str]:
    listed = (each for _, side in file.get("sides").entries(fold).values() for each in side.items or [side])
    return list(dict.fromkeys(each.word() for each in listed if each.text and is_roster(each.text.strip())))


def _text(plain: Any) -> str:
    """A drawn map keeps its rows, which the YAML writer would put in quotes."""
    plain = {word: value for word, value in plain.items() if value != []}
    if not isinstance(drawn := plain.get("map"), str):
        return write_text(plain)
    rows = "".join(f"  {row}\n" for row in drawn.split())
    return write_text(plain | {"map": "drawn"}).replace("\nmap: drawn\n", f"\nmap: |\n{rows}", 1)
