"""From an encounter to the first turn."""

from collections.abc import Mapping

from affray import limits
from affray.dice.cup import Cup
from affray.encounter.reader import Encounter
from affray.engine import health
from affray.engine.parts import NOBODY
from affray.engine.state import DEAD, DOWN, Fighter
from affray.program.kits import Program
from affray.program.pools import DRAINED
from affray.refusal import Refused
from affray.rules.model import SUMMONED
from affray.table.field import order, summoning
from affray.table.field.narrator import Narrator
from affray.table.field.numbers import roll_for
from affray.table.field.scene import Scene
from affray.table.field.telling import out_of
from affray.table.journal.history import Step
from affray.table.journal.record import Recorder
from affray.table.journal.steps import come_to_rest
from affray.table.view import FighterView, Standing
from affray.words import fold, listing

_BEATEN = ("down", "dead")


def set_scene(encounter: Encounter) -> Scene:
    """Everyone on the field, with initiative still to be rolled."""
    scene = Scene(Program(encounter.rules), encounter.map, encounter.sides, encounter.players, encounter.distance)
    scene.opener = NOBODY if encounter.opener is None else encounter.opener
    scene.tactic, scene.imposed = encounter.tactic, dict(encounter.imposed)
    scene.bestiary = encounter.bestiary
    for entrant in encounter.entrants:
        scene.enter(entrant)
    summoning.enter_reserves(scene)
    return scene


def opening(encounter: Encounter, secret: bytes, earlier: Standing | None) -> Step:
    cup = Cup(secret, "0.0")
    entrants, rolls = roll_for(encounter.rules, encounter.entrants, cup)
    scene = set_scene(encounter.with_entrants(entrants))
    narrator = Narrator(scene, cup)
    if encounter.about:
        narrator.report(type="about", text=encounter.about)
    for event in rolls:
        narrator.report(**event)
    if earlier:
        _carry(narrator, earlier)
    order.open_fight(narrator)
    come_to_rest(narrator, None)
    rows = Recorder(scene.program).changes(scene, {}, rearranged=True)
    return Step("", NOBODY, 0, narrator.cup.thrown, narrator.events, rows, [])


def _carry(narrator: Narrator, earlier: Standing) -> None:
    """Wounds go by name. A beaten foe's do not, since the next Goblin 1 is another goblin."""
    scene = narrator.scene
    veterans: Mapping[str, FighterView] = {
        fold(each["name"]): each
        for each in earlier["fighters"]
        if each["side"] == earlier["players"] or each["status"] not in _BEATEN
        if SUMMONED.name not in each["conditions"]
    }
    returning = [(scene.state.fighters[index], veterans.get(fold(scene.names[index]))) for index in scene.present()]
    if not any(before for _, before in returning):
        raise Refused("nobody from the earlier fight is in this one. Wounds carry over by name, so use the same names.")
    for fighter, before in returning:
        if before:
            pools = _carry_pools(scene, fighter, before, earlier["rules"] == scene.rules.name)
            fighter.pools[DRAINED] = before["drained"] if scene.rules.drained else 0
            health.conditions_ended(scene.state, fighter)
            if before["status"] == "dead":
                fighter.status, pools = DEAD, "dead"
            elif before["status"] == "down" and not scene.state.rules.falls_at_zero:
                fighter.status, pools = DOWN, "down"
            narrator.about(fighter, "carry", f"comes from the earlier fight {pools}".rstrip())


def _carry_pools(scene: Scene, fighter: Fighter, before: FighterView, same_rules: bool) -> str:
    """Those that a sheet can give and the roster shows. It says what the fighter then has."""
    rules, told = scene.rules, []
    had: dict[str, tuple[int, int | None]] = {
        "hp": (before["hp"], before["max_hp"]),
        "mp": (before["mp"], before["max_mp"]),
    }
    had |= {name: (pool["left"], pool["most"]) for name, pool in before.get("pools", {}).items()}
    for pool in (pool for pool in rules.sheet_pools if rules.all_pools[pool].shown):
        most = scene.pool(fighter, pool)[1]
        if pool in had or (same_rules and most >= limits.NUMBER):  # one with no limit is not shown while it is empty
            left, was_most = had.get(pool, (0, None))
            scene.fill(fighter, pool, most if left == was_most and most < limits.NUMBER else min(left, most))
            told += [f"{out_of(*scene.pool(fighter, pool))} {rules.all_pools[pool].label}"] * bool(most)
    return f"with {listing(told, 'and')}" if told else ""
