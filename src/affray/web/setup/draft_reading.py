"""Makes drafts of encounter files, and sides of rosters. The page gets what the reader understood."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from affray.encounter.bestiary import Bestiary, read_bestiary
from affray.encounter.entrants import read_entrants
from affray.encounter.reader import examples, read_keys, read_rows, read_side, read_under
from affray.encounter.roster import read_roster
from affray.files.disk import read_bytes
from affray.files.node import NOTHING, Node, Plain
from affray.files.notices import notify
from affray.files.yaml_file import read_file, read_text
from affray.refusal import Refused
from affray.rules.creatures import LIKE, files_in, sheets_in
from affray.rules.sources import built_in
from affray.web.folder import kinds
from affray.web.folder.files import Folder
from affray.web.setup.creatures import stock_of
from affray.web.setup.drafts import COPY_OF, Draft, Seen, Side
from affray.web.setup.normal import foreign_stats, normal_sheet
from affray.web.setup.shelf import Shelf, named_from
from affray.words import fold, key, quote


@cache
def example_drafts() -> dict[str, Draft]:
    return {
        name: _standing_alone(_draft(Shelf(Folder(path.parent), None), read_file(path)))
        for name, path in examples().items()
        if kinds.kind_at(path) == "encounters"
    }


def _standing_alone(draft: Draft) -> Draft:
    """An example's files are not in the GM's folder."""
    draft.settings.pop("bestiary", None)
    return draft


def uploaded(shelf: Shelf, data: bytes, file: str) -> Draft:
    """`file` is only a name. The files that it names are looked for in the folder."""
    return _draft(shelf, read_text(data, file))


def opened(shelf: Shelf, name: str, carry: str = "") -> Draft:
    """One of the folder's encounters, or else an example. If its rule file has gone, it has those of `carry`."""
    if example := next((draft for each, draft in example_drafts().items() if key(each) == key(name)), None):
        return example
    data = read_bytes(shelf.folder.path(name), name)
    return _draft(shelf, read_text(data, name), name, carry).model_copy(update={"file": seen(name, data)})


def seen(name: str, data: bytes) -> Seen:
    return Seen(name=name, digest=hashlib.sha256(data).hexdigest())


def roster_sides(shelf: Shelf, data: bytes, file: str, rules: str, side: str, others: list[str]) -> list[Side]:
    """`side` with the roster's fighters, or the sides that its own column gives. `file` is only a name."""
    ruleset = shelf.rules(shelf.find(rules))
    known = [each for _, each in shelf.readable()]
    bestiary = Bestiary(ruleset, stock_of(shelf, ruleset, []).own)
    sides: dict[str, Side] = {}
    for own, sheet in read_roster(ruleset, data, file, side, [side, *others]):
        name = own.name() if own else side
        row = bestiary.row(sheet)
        read_entrants(ruleset, name, row)  # now, while a fault still has its cell
        normal = normal_sheet(ruleset, row) | _copy_of(bestiary, sheet)
        normal |= foreign_stats(ruleset, known, normal.get("notes", ""))
        sides.setdefault(fold(name), Side(name=name, fighters=[])).fighters.append(normal)
    return list(sides.values())


def _draft(shelf: Shelf, file: Node, name: str = "", carry: str = "") -> Draft:
    """The file is read as it stands, so that a refusal has its line. `name` is its name, if it is in the folder."""
    given = read_keys(file)
    found = _rules_name(shelf, given["rules"], name, carry)
    rules = shelf.rules(found, given.get("options", NOTHING))
    home = shelf.folder.root / Path(name).parent
    own = read_bestiary(rules, given.get("bestiary", NOTHING), home)
    encounter = read_under(rules, given, rows := read_rows(rules, given, home, own))
    sides, bestiary = {side: Side(name=side, fighters=[]) for side in encounter.sides}, Bestiary(rules, own)
    listed = given["sides"].entries(fold).values()
    entries = (entry for side, each in listed for entry in read_side(rules, side.name(), list(sides), each, home))
    for (side, row), entry in zip(rows, entries, strict=True):
        sides[side].fighters.append(normal_sheet(rules, row) | _copy_of(bestiary, entry))
    plan = encounter.map
    normal: dict[str, Any] = {
        "about": encounter.about,
        "notes": encounter.notes,
        "openness": encounter.openness,
        "bestiary": _bestiary(given.get("bestiary", NOTHING), name),
        "distance": str(encounter.distance),
        "opener": encounter.entrants[encounter.opener or 0].name,
        "players": encounter.players,
        "tactic": encounter.tactic,
        "options": {option: values[0] for option, values in rules.options.items()},
        "map": plan and {"width": plan.width, "height": plan.height, "walls": plan.plain()["walls"]},
    }
    settings = {word: value for word, value in normal.items() if word in given}
    return Draft(rules=found, sides=list(sides.values()), settings=settings)


def _copy_of(bestiary: Bestiary, entry: Node) -> dict[str, str]:
    like = bestiary.mentioned(entry)["name"] if entry.text else entry.get(LIKE) if bestiary.has_like else NOTHING
    return {} if like.empty else {COPY_OF: bestiary.name_in(like)}


def _bestiary(node: Node, beside: str) -> list[Plain]:
    entries = [node] if node.pairs is not None else files_in(node)
    sheets = sheets_in(node if node.pairs is not None else Node(items=[each for each in entries if not each.text]))
    return [*(named_from(beside, each.word()) for each in entries if each.text), *map(Node.plain, sheets.values())]


def _rules_name(shelf: Shelf, reference: Node, beside: str, otherwise: str) -> str:
    text = reference.word("a rule set's name")
    try:
        found = shelf.find(text, beside)
    except Refused as refusal:
        if not (found := otherwise):
            raise reference.refuse(refusal.cause) from None
    if found not in built_in() and found != named_from(beside, text):
        notify(f"{quote(text)} is not in the folder, so the rules are those of {quote(found)}.", reference.where)
    return found
