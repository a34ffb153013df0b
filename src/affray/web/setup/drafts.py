"""An encounter as the set-up page edits it, and the encounter that it stands for."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, JsonValue

from affray.encounter.reader import Encounter, read_keys, read_under
from affray.files.node import Node, Plain
from affray.refusal import Refused
from affray.rules.model import RuleSet
from affray.rules.script import EVENTS, THEN
from affray.web.setup.normal import hp_key
from affray.web.setup.shelf import Shelf
from affray.words import fold, quote

Sheet = dict[str, JsonValue]
# What the page notes on a sheet. No key of a rule set can start so.
COPY_OF, OF_THE_PARTY = MARKS = "@like", "@party"
_STEPS = (*EVENTS, THEN, "reactions", "summons")  # these have no fields, and an option in them may well be empty


class Side(BaseModel):
    name: str
    fighters: list[Sheet]


class Seen(BaseModel):
    """One of the folder's files, as it was when the draft last had to do with it."""

    name: str
    digest: str


class Carry(BaseModel):
    """The fight whose party a draft has. The page tells the GM's edits by the sheets as they were."""

    file: str
    digest: str  # of the party as it stood
    rows: list[Sheet] = []  # as it stood
    placed: list[Sheet] = []  # with what the encounter had written for them


class Draft(BaseModel):
    rules: str
    sides: list[Side]  # a list, since a browser would sort names that are numbers
    settings: dict[str, JsonValue] = {}  # the encounter's other keys
    file: Seen | None = None  # the encounter that it was opened from, or kept as
    carry: Carry | None = None
    started: bool = False  # a fight has been started from it


def encounter_of(shelf: Shelf, draft: Draft) -> Encounter:
    """Its sheets are written out in full, so it needs no bestiary, and is given none."""
    return read_under(rules_of(shelf, draft), read_keys(node_of(draft)), own={})


def rules_of(shelf: Shelf, draft: Draft) -> RuleSet:
    options = replace(Node.of(_plain(draft.settings.get("options") or "")), under="'options'")
    return shelf.rules(shelf.find(draft.rules), options)


def named_bestiary(draft: Draft) -> list[Plain]:
    """The folder's files that the encounter named, and the creatures that it wrote in place."""
    return [each.plain() for each in Node.of(_plain(draft.settings.get("bestiary") or [])).each()]


def unhurt(rules: RuleSet, sheet: Sheet) -> Sheet:
    """Without what fights have done to it."""
    pools = (name for name in (hp_key(rules), *rules.sheet_pools) if name in sheet)
    emptied = (name for name in pools if name not in rules.all_pools or not rules.all_pools[name].start)
    whole: Sheet = {name: str(sheet[name]).rpartition("/")[2] for name in emptied}
    return {word: value for word, value in (sheet | whole).items() if word not in rules.state_keys.values()}


def unhurt_party(shelf: Shelf, draft: Draft) -> Draft:
    """As a file should have it: how the party stands is for its fight to say."""
    rules, draft = rules_of(shelf, draft), draft.model_copy(deep=True, update={"carry": None})
    for side in draft.sides:
        side.fighters = [unhurt(rules, each) if each.pop(OF_THE_PARTY, None) else each for each in side.fighters]
    return draft


def stand_in_foes(rules: RuleSet, party: str) -> Side:
    foe: Sheet = {"name": "Foe", "hp": "10"} if rules.needs_hp else {"name": "Foe"}
    return Side(name="Others" if fold(party) == "foes" else "Foes", fighters=[foe])


def afresh(shelf: Shelf, draft: Draft) -> Draft:
    """Another encounter for the same rules, options, openness and players, who are unhurt and have no places yet."""
    rules = shelf.rules(shelf.find(draft.rules))
    players = [each for each in draft.sides if each.name == draft.settings.get("players")] or draft.sides
    side = players[0] if players else Side(name="Party", fighters=[])
    sheets = ({word: each[word] for word in each if word not in ("at", OF_THE_PARTY)} for each in side.fighters)
    party = Side(name=side.name, fighters=[unhurt(rules, each) for each in sheets])
    kept = {word: value for word, value in draft.settings.items() if word in ("options", "openness")}
    return Draft(rules=draft.rules, sides=[party, stand_in_foes(rules, party.name)], settings={"options": {}, **kept})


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
        for line in _lines(sheet_node(sheet)):
            if line.where == refusal.where:
                cause = refusal.cause.removeprefix(f"in {quote(' '.join(str(line.text).split()))}, ")
                return {"sheet": sheet.get("name"), "text": line.text, "cause": cause}
    return None


def sheet_node(sheet: Sheet) -> Node:
    """Each fighter is its own place, and so is each line of its list, so that a refusal says which is at fault."""
    given = {"hp" if word.startswith("hp (") else word: each for word, each in sheet.items() if word not in MARKS}
    node = Node.of(_plain(given), str(sheet.get("name", "")).strip())
    for number, line in enumerate(_lines(node), 1):
        line.where += f", line {number} of the list"
    return node


def _lines(sheet: Node) -> list[Node]:
    with suppress(Refused):  # which the reader will give
        return sheet.get("tactic").get("list").items or []
    return []


def node_of(draft: Draft) -> Node:
    sides = [(Node(text=side.name), Node(items=list(map(sheet_node, side.fighters)))) for side in draft.sides]
    given = {"rules": draft.rules, **draft.settings}
    head = Node.of({word: _plain(value) for word, value in given.items() if value not in (None, "", {})}).pairs or []
    return Node(pairs=[*head, (Node(text="sides"), Node(pairs=sides))], under="the encounter")


def _plain(value: Any) -> Plain:
    """As text, like a file's values, and without the fields that were left empty. `cost: {}` is a value."""
    if isinstance(value, dict):
        fields = {name: each if name in _STEPS and each else _plain(each) for name, each in value.items()}
        return {name: plain for name, plain in fields.items() if plain or value[name] == {}}
    return [_plain(each) for each in value] if isinstance(value, list) else "" if value is None else str(value)
