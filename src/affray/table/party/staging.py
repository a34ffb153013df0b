"""Puts one who sits out on a field: the fight's own if it comes late, or one apart so that it can rest."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from fractions import Fraction

from affray.encounter.arrival import read_arrival
from affray.encounter.entrants import Entrant
from affray.encounter.maps import read_spot
from affray.files.node import NOTHING, Node
from affray.program.kits import Program
from affray.refusal import Refused
from affray.rules.model import RuleSet
from affray.rules.sheets import read_holding, read_sheet
from affray.table.field import order
from affray.table.field.arrival import arrive
from affray.table.field.scene import Scene
from affray.table.party.carrying import state_on
from affray.table.party.members import Member, absent, party_side, with_initiative_as_given
from affray.table.party.rows import sheet_under
from affray.words import fold, quote


def staged(rules: RuleSet, member: Member) -> Scene | None:
    if not (entrant := _entrant(rules, member)):
        return None
    scene = Scene(Program(rules), None, [member.side], member.side, 0)
    arrive(scene, [(fighter := scene.enter(entrant), entrant)])
    scene.rested[fighter.index] = {pool: Fraction(hours) for pool, hours in member.rested.items()}
    order.admit(scene, [fighter])
    return scene


def latecomer(scene: Scene, name: str, side: str, given: Mapping[str, Node]) -> Entrant | None:
    """The one of that name who sits out, as it stands. It must be the next to enter the scene."""
    away, joins_party = absent(scene), fold(party_side(scene)).startswith(fold(side))
    found = next((each for each in away if fold(each.name) == fold(name) and joins_party != bool(each.side)), None)
    if not found or fold(name) in map(fold, scene.names):  # one who was removed is added as anyone is
        return None
    for word in given.keys() - {"at", "holding", "hidden", "initiative"}:
        advice = f"Leave {quote(word)} out, and use set afterwards. For another fighter, choose another name."
        raise Refused(f"{found.name} has sat out, and comes as they stand. {advice}")
    own = with_initiative_as_given(found).sheet | {word: node.plain() for word, node in given.items()}
    if not (entrant := _entrant(scene.rules, found)):
        raise Refused(f"{found.name}'s sheet does not fit these rules. List them in the next encounter's file instead.")
    sheet = read_sheet(scene.rules, Node.of(own).fields(scene.rules.sheet_keys))
    past = {**scene.party.get("past", {}), str(len(scene.names)): asdict(found.past)}
    scene.party = {**scene.party, "past": past, "absent": [asdict(each) for each in away if each is not found]}
    holding = read_holding(sheet, given.get("holding", NOTHING))
    return replace(entrant, sheet=sheet, holding=holding, at=read_spot(given["at"]) if "at" in given else None)


def _entrant(rules: RuleSet, member: Member) -> Entrant | None:
    """None, if the member last fought under other rules, and these have no place for all that it has."""
    if not (sheet := sheet_under(rules, member)):
        return None
    state, lost = state_on(rules, sheet, member)
    arrival = read_arrival(rules, sheet, {}, Node.of(state).named())
    entrant = Entrant(member.name, member.side, sheet, sheet.max_hp, sheet.max_mp, 0, None, "", arrival=arrival)
    return None if lost else entrant
