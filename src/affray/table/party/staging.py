"""A field of its own for one who sits out, so that the engine can rest it."""

from fractions import Fraction

from affray.encounter.arrival import read_arrival
from affray.encounter.entrants import Entrant
from affray.files.node import Node
from affray.program.kits import Program
from affray.rules.model import RuleSet
from affray.table.field import order
from affray.table.field.arrival import arrive
from affray.table.field.scene import Scene
from affray.table.party.carrying import state_on
from affray.table.party.members import Member
from affray.table.party.rows import sheet_under


def staged(rules: RuleSet, member: Member) -> Scene | None:
    """None, if the member last fought under other rules, and these have no place for all that it has."""
    if not (sheet := sheet_under(rules, member)):
        return None
    state, lost = state_on(rules, sheet, member)
    if lost:
        return None
    arrival = read_arrival(rules, sheet, {}, Node.of(state).named())
    entrant = Entrant(member.name, member.side, sheet, sheet.max_hp, sheet.max_mp, 0, None, "", arrival=arrival)
    scene = Scene(Program(rules), None, [member.side], member.side, 0)
    arrive(scene, [(fighter := scene.enter(entrant), entrant)])
    scene.rested[fighter.index] = {pool: Fraction(hours) for pool, hours in member.rested.items()}
    order.admit(scene, [fighter])
    return scene
