"""From an encounter to the first turn."""

from affray.dice.cup import Cup
from affray.encounter.reader import Encounter
from affray.engine.parts import NOBODY
from affray.program.kits import Program
from affray.table.field import order, summoning
from affray.table.field.arrival import arrive
from affray.table.field.narrator import Narrator
from affray.table.field.numbers import roll_for
from affray.table.field.scene import Scene
from affray.table.journal.history import Step
from affray.table.journal.record import Recorder
from affray.table.journal.steps import come_to_rest
from affray.table.party.entering import take_in
from affray.words import printable


def set_scene(encounter: Encounter) -> Scene:
    """Everyone on the field, with initiative still to be rolled."""
    scene = Scene(Program(encounter.rules), encounter.map, encounter.sides, encounter.players, encounter.distance)
    scene.opener = NOBODY if encounter.opener is None else encounter.opener
    scene.tactic, scene.imposed = encounter.tactic, dict(encounter.imposed)
    scene.bestiary, scene.openness = encounter.bestiary, encounter.openness
    arrive(scene, [(scene.enter(entrant), entrant) for entrant in encounter.entrants])
    summoning.enter_reserves(scene)
    return scene


def opening(encounter: Encounter, secret: bytes) -> Step:
    cup = Cup(secret, "0.0")
    entrants, rolls = roll_for(encounter.rules, encounter.entrants, cup)
    scene = set_scene(encounter.with_entrants(entrants))
    narrator = Narrator(scene, cup)
    if encounter.about:
        narrator.report(type="about", text=encounter.about, words=printable(encounter.about))
    if encounter.notes:
        narrator.report(type="notes", text=encounter.notes)
    for event in rolls:
        narrator.report(**event)
    take_in(narrator, encounter)
    order.open_fight(narrator)
    come_to_rest(narrator, None)
    rows = Recorder(scene.program).changes(scene, {}, rearranged=True)
    return Step("", NOBODY, 0, narrator.cup.thrown, narrator.events, rows, [])
