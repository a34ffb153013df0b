"""Brings a fight's party into a draft. From then on its sheets are the draft's, and hold as the GM leaves them."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from affray.files.node import NOTHING, Node, Plain
from affray.files.notices import notify
from affray.refusal import Refused
from affray.rules.model import RuleSet
from affray.rules.sheets import read_holding
from affray.table.fight import Fight
from affray.table.journal.opening import set_scene
from affray.table.party.joining import Joined, Party
from affray.table.party.members import member
from affray.table.party.rows import whole_sheet
from affray.web.folder.files import Folder
from affray.web.setup.drafts import OF_THE_PARTY, Carry, Draft, Sheet, Side, encounter_of, stand_in_foes, unhurt_party
from affray.web.setup.normal import normal_sheet
from affray.web.setup.shelf import Shelf, are_alike, opened_fight
from affray.words import fold, listing, quote

_STAND_IN = {"name": "Hero", "hp": "10"}  # as a draft from nothing has it


class MovedOn(Refused):
    """The party is no longer as the draft has it."""


def carried_by(folder: Folder, draft: Draft) -> Fight | None:
    if not draft.carry:
        return None
    name = draft.carry.file
    fight = opened_fight(folder, name)
    if _digest(fight.party()) != draft.carry.digest:
        raise MovedOn(
            f"the party has changed in {quote(name)} since it was brought here, so these sheets are out of date."
        )
    return fight


def returning(joined: Joined) -> dict[str, Any]:
    """The foes who come back as they were left, and the sheets of those who could."""
    waiting = ({"name": each.name, **each.sheet} for each in joined.absent if each.side)
    return {
        "back": [each.name for each in joined.entrants if each.name in joined.carried and each.side != joined.side],
        "waiting": [_normal(joined.rules, each) for each in waiting],
    }


def with_party(shelf: Shelf, name: str, prepared: Draft | None, guests: bool) -> Draft:
    """Without `guests`, as for an example, a party that is none of its own takes their places."""
    fight = opened_fight(shelf.folder, name)
    party, rules = fight.party(), fight.scene.rules
    if not (rows := [_marked(_normal(rules, row), party) for row in party.rows()]):
        raise Refused(f"{quote(name)} has nobody on the players' side to take along.")
    if prepared:
        draft = _joined(shelf, _under_options(shelf, prepared, fight, name), party, rows, guests)
    else:
        options: dict[str, Any] = {option: values[0] for option, values in rules.options.items()}
        sides = [Side(name=party.side, fighters=rows), stand_in_foes(rules, party.side)]
        draft = Draft(rules=shelf.name_for(rules, name), sides=sides, settings={"options": options})
    placed = [sheet for side in draft.sides for sheet in side.fighters if OF_THE_PARTY in sheet]
    return draft.model_copy(update={"carry": Carry(file=name, digest=_digest(party), rows=rows, placed=placed)})


def _under_options(shelf: Shelf, draft: Draft, fight: Fight, name: str) -> Draft:
    """The fight's options hold where the encounter chooses none. Any difference is told."""
    earlier, rules = fight.scene.rules, shelf.rules(shelf.find(draft.rules))
    if not are_alike(earlier, rules):
        notify(f"its rules differ from this encounter's, {quote(draft.rules)}, which hold here.", name)
    played = {option: each[0] for option, each in earlier.options.items() if each[0] in rules.options.get(option, ())}
    given = draft.settings.get("options")
    chosen: dict[str, Any] = played | given if isinstance(given, dict) else played
    for option in (each for each in played if chosen[each] != played[each]):
        notify(f"its {option} option was {quote(played[option])}, but here is {quote(str(chosen[option]))}.", name)
    return draft.model_copy(update={"settings": draft.settings | {"options": chosen}})


def _joined(shelf: Shelf, draft: Draft, party: Party, rows: list[Sheet], guests: bool) -> Draft:
    encounter = encounter_of(shelf, draft := unhurt_party(shelf, draft))
    try:
        joined = party.joining(encounter)
    except Refused:  # it has none of them
        joined = Joined(**vars(encounter), side=encounter.players)
    merged: dict[str, list[Sheet]] = {}
    for where, sheet in _merged(joined, party):
        merged.setdefault(where, []).append(sheet)
    side = next(each for each in draft.sides if fold(" ".join(each.name.split())) == fold(joined.side))
    written = [sheet for each in side.fighters for sheet in _placed(each, merged)]
    side.fighters = _with_the_rest(written, rows, guests)
    if others := [str(each["name"]) for each in side.fighters if OF_THE_PARTY not in each]:
        where = draft.file.name if draft.file else "the encounter"
        notify(f"{listing(others, 'and')} will join the party. Remove any who should not.", where)
    if joined.opener is not None:
        draft.settings["opener"] = joined.entrants[joined.opener].name
    if joined.side != encounter.players:
        draft.settings["players"] = joined.side
    return draft


def _with_the_rest(written: list[Sheet], rows: list[Sheet], guests: bool) -> list[Sheet]:
    """Members whom the encounter lacks come too, in the places of any who only stood in for them."""
    came = {fold(str(sheet["name"])) for sheet in written if OF_THE_PARTY in sheet}
    leaving = [] if came else [each for each in written if not guests or _is_stand_in(each)]
    places = ({"at": each["at"]} for each in leaving if "at" in each)
    rest = (row | next(places, {}) for row in rows if fold(str(row["name"])) not in came)
    return [*(each for each in written if each not in leaving), *rest]


def _merged(joined: Joined, party: Party) -> Iterator[tuple[str, Sheet]]:
    """Those whose sheet in the encounter stands for a member, each with that sheet's name."""
    members = {each.where for each in joined.entrants if each.side == joined.side and each.name in joined.carried}
    scene = set_scene(joined)
    for index, each in enumerate(joined.entrants):
        if each.where in members:
            row = whole_sheet(joined.rules, member(scene, index))
            if each.holding != read_holding(each.sheet, NOTHING):
                row["holding"] = each.sheet.usable[each.holding].name
            row["at"] = [str(number) for number in (each.at or ())[:2] if number is not None]
            carried = joined.carried.get(each.name)
            for note in carried.notes if carried else ():
                notify(note, "")
            sheet = _normal(joined.rules, row)
            yield each.where, _marked(sheet, party) if carried else sheet


def _placed(sheet: Sheet, merged: dict[str, list[Sheet]]) -> list[Sheet]:
    """They have a place of their own only if the encounter gave them one."""
    found = merged.get(str(sheet.get("name", "")).strip(), [sheet])
    return [{word: value for word, value in each.items() if word != "at" or sheet.get("at")} for each in found]


def _is_stand_in(sheet: Sheet) -> bool:
    return all(word == "at" or _STAND_IN.get(word) == value for word, value in sheet.items())


def _marked(sheet: Sheet, party: Party) -> Sheet:
    return sheet | {OF_THE_PARTY: "sits out" if sheet["name"] in party.sat_out else "comes"}


def _normal(rules: RuleSet, row: dict[str, Plain]) -> Sheet:
    """One who has sat out since a fight under other rules keeps its sheet as it was written."""
    try:
        return normal_sheet(rules, Node.of(row).fields(rules.sheet_keys))
    except Refused:
        return dict[str, Any](row)


def _digest(party: Party) -> str:
    return hashlib.sha256(json.dumps(party.rows()).encode()).hexdigest()
