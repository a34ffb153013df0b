"""An encounter as the set-up page edits it. Nothing in one can name a file to be read."""

import re
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import BaseModel, JsonValue

from affray.encounter.entrants import read_entrants
from affray.encounter.reader import Encounter, examples, read_keys, read_rows, read_under
from affray.encounter.roster import SUFFIXES, is_roster, read_roster
from affray.encounter.roster_columns import key_of
from affray.files.node import Node, Plain
from affray.files.yaml_file import read_file, read_text, write_text
from affray.refusal import Refused
from affray.rules.model import AIMS, FLANKS, TACTICS, RuleSet
from affray.rules.reader import load_rules, read_rules
from affray.rules.script import EVENTS, THEN
from affray.rules.sources import built_in, with_options
from affray.web.catalogue import described
from affray.web.normal import normal_sheet
from affray.words import fold, key, listing, quote

_STEPS = (*EVENTS, THEN, "reactions", "summons")  # these have no fields, and an option in them may well be empty


class Side(BaseModel):
    name: str
    fighters: list[dict[str, JsonValue]]


class Draft(BaseModel):
    rules: str
    sides: list[Side]  # a list, since a browser would sort names that are numbers
    settings: dict[str, JsonValue] = {}  # the encounter's other keys


class Shelf:
    """The rule sets that a draft may name: the built-in ones, and that of the fight being served."""

    def __init__(self, serving: RuleSet | None) -> None:
        self._sets = {name: load_rules(Node(text=name), Path()) for name in built_in()}
        if serving and key(serving.name) not in map(key, self._sets):
            self._sets[f"{serving.name}.yaml"] = serving

    def catalogue(self) -> dict[str, Any]:
        return {
            "rules": [{"name": name} | described(rules) for name, rules in self._sets.items()],
            "examples": {name: self._draft(read_file(path)) for name, path in examples().items()},
            "rosters": SUFFIXES,
            "tactic": {"name": TACTICS, "target": AIMS, "flank": FLANKS},
        }

    def upload(self, data: bytes, file: str) -> Draft:
        """`file` is only a name."""
        return self._draft(read_text(data, file))

    def roster(self, data: bytes, file: str, rules: str, side: str, others: list[str]) -> list[Side]:
        """`side` with the roster's fighters, or the sides that its own column gives. `file` is only a name."""
        ruleset = self._sets[self._find(rules)]
        sides: dict[str, Side] = {}
        for own, sheet in read_roster(ruleset, data, file, side, [side, *others]):
            name = own.name() if own else side
            row = sheet.fields(ruleset.sheet_keys)
            read_entrants(ruleset, name, row)  # now, while a fault still has its cell
            normal = normal_sheet(ruleset, row)
            normal |= self._foreign_stats(ruleset, normal.get("notes", ""))
            sides.setdefault(fold(name), Side(name=name, fighters=[])).fighters.append(normal)
        return list(sides.values())

    def _foreign_stats(self, rules: RuleSet, notes: str) -> dict[str, str]:
        """The columns that were kept as notes, and that other rules know. The page sets them aside for those."""
        columns = (each.partition(": ") for each in re.split("; (?=[^;]*: )", notes))
        return {
            word: value
            for header, _, value in columns
            for other in self._sets.values()
            if value and (word := key_of(other, header))
            if word in other.sheet_keys.words and word not in rules.sheet_keys.words
        }

    def encounter(self, draft: Draft) -> Encounter:
        given = read_keys(_node(draft))
        return read_under(self._rules(draft.rules, given), given)

    def _rules(self, reference: str, given: dict[str, Node]) -> RuleSet:
        rules = self._sets[self._find(reference)]
        return read_rules(with_options(Node.of(rules.source), given["options"])) if "options" in given else rules

    def _find(self, reference: str) -> str:
        wanted = key(reference), key(PurePosixPath(reference.replace("\\", "/")).stem + ".yaml")
        for name in self._sets:
            if key(name) in wanted:
                return name
        raise Refused(
            f"the rules here are {listing(self._sets)}, not {quote(reference)}. "
            "For a rule file of your own, start with: affray serve ENCOUNTER.yaml"
        )

    def _draft(self, file: Node) -> Draft:
        """The file is read as it stands, so that a refusal has its line, and the page gets what was understood."""
        given = read_keys(file)
        name = self._find(given["rules"].word("a rule set's name"))
        for _, listed in given["sides"].entries(fold).values():
            if listed.text and is_roster(listed.text):
                advice = f"List a fighter here, then load {quote(listed.text)} as a roster."
                raise listed.refuse(f"the page opens no other file. {advice}")
        rules = self._rules(name, given)
        encounter = read_under(rules, given, rows := read_rows(rules, given))
        sides = {side: Side(name=side, fighters=[]) for side in encounter.sides}
        for side, row in rows:
            sides[side].fighters.append(normal_sheet(rules, row))
        plan = encounter.map
        normal: dict[str, Any] = {
            "about": encounter.about,
            "distance": str(encounter.distance),
            "opener": encounter.entrants[encounter.opener or 0].name,
            "players": encounter.players,
            "tactic": encounter.tactic,
            "options": {option: values[0] for option, values in rules.options.items()},
            "map": plan and {"width": plan.width, "height": plan.height, "walls": plan.plain()["walls"]},
        }
        settings = {word: value for word, value in normal.items() if word in given}
        return Draft(rules=name, sides=list(sides.values()), settings=settings)


def written(draft: Draft) -> str:
    """The file to download, for a draft that has been read without a refusal."""
    return write_text(_node(draft).plain())


def layout(encounter: Encounter) -> dict[str, Any] | None:
    """The map, and where on it the fighters of each sheet stand."""
    if encounter.map is None:
        return None
    places: dict[str, list[dict[str, Any]]] = {}
    for each in encounter.entrants:
        places.setdefault(each.where, []).append({"name": each.name, "at": each.at and each.at[:2]})
    return {"map": encounter.map.plain(), "places": places}


def faulty_line(draft: Draft, refusal: Refused) -> dict[str, Any] | None:
    """The line of a sheet's list that the refusal is about, if it is about one."""
    for sheet in (each for side in draft.sides for each in side.fighters):
        for line in _lines(_sheet(sheet)):
            if line.where == refusal.where:
                cause = refusal.cause.removeprefix(f"in {quote(' '.join(str(line.text).split()))}, ")
                return {"sheet": sheet.get("name"), "text": line.text, "cause": cause}
    return None


def _sheet(sheet: dict[str, JsonValue]) -> Node:
    """Each fighter is its own place, and so is each line of its list, so that a refusal says which is at fault."""
    node = Node.of(_plain(sheet), str(sheet.get("name", "")).strip())
    for number, line in enumerate(_lines(node), 1):
        line.where += f", line {number} of the list"
    return node


def _lines(sheet: Node) -> list[Node]:
    with suppress(Refused):  # which the reader will give
        return sheet.get("tactic").get("list").items or []
    return []


def _node(draft: Draft) -> Node:
    sides = [(Node(text=side.name), Node(items=list(map(_sheet, side.fighters)))) for side in draft.sides]
    given = {"rules": draft.rules, **draft.settings}
    head = Node.of({word: _plain(value) for word, value in given.items() if value not in (None, "", {})}).pairs or []
    return Node(pairs=[*head, (Node(text="sides"), Node(pairs=sides))], under="the encounter")


def _plain(value: Any) -> Plain:
    """As text, like a file's values, and without the fields that were left empty. `cost: {}` is a value."""
    if isinstance(value, dict):
        fields = {name: each if name in _STEPS and each else _plain(each) for name, each in value.items()}
        return {name: plain for name, plain in fields.items() if plain or value[name] == {}}
    return [_plain(each) for each in value] if isinstance(value, list) else "" if value is None else str(value)
