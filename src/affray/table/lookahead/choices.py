"""What the fighter whose turn it is can do, found by asking the flow and trying the real commands."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from affray.dice.cup import Cup
from affray.flow import actions, space
from affray.flow.state import ATTACK, HEAL, NOBODY, PENALTY, STANDING, UNLIMITED, Ability
from affray.refusal import Refused
from affray.table.commands import COMMANDS, Kind, asks
from affray.table.commands.aiming import callable_conditions
from affray.table.commands.line import Line
from affray.table.commands.spelling import spoken
from affray.table.field.narrator import Narrator
from affray.table.field.order import could_go_now
from affray.table.field.scene import Scene
from affray.table.journal.steps import check_turn
from affray.table.lookahead.rehearsal import Rehearsal, Stage

_MOST_SQUARES = 2_500  # for which what is in reach is worked out


@dataclass
class Wish:
    """As much as has been chosen so far."""

    thing: str = ""  # by default, what is in hand
    targets: list[str] = field(default_factory=list)
    bonus: int = 0
    called: list[str] = field(default_factory=list)


def choices(stage: Stage, wish: Wish, gm: bool) -> dict[str, Any]:
    """Only the GM gets dice, chances and adjustments. A name that fits nothing is passed over."""
    scene = stage()
    check_turn(scene)
    fighter, present = scene.current, {scene.names[index] for index in scene.present()}
    things = {scene.item(fighter, each).name: each for each in fighter.kit.abilities}
    ability = things.get(wish.thing, fighter.kit.abilities[fighter.holding])
    targets = [name for name in wish.targets if name in present][: ability.targets]
    aimed = [
        {"word": word, "command": f"{word} {spoken(target)}"}
        for target in targets[:1]
        for word, command in COMMANDS.items()
        if command.kind is Kind.TURN and command.usage == f"{word} TARGET"
    ]
    callable_now = callable_conditions(scene).words if gm and ability.does == ATTACK else []
    clauses = [f"and {name}" for name in callable_now if name in wish.called]
    clauses += [f"{wish.bonus:+}"] if gm and wish.bonus and ability.does == ATTACK else []
    return {
        "things": [_thing(scene, each) for each in things.values()],
        "thing": scene.item(fighter, ability).name,
        "callable": callable_now,
        "first": [going_first(scene.names[index]) for index in could_go_now(scene)],
        "reaches": _reached(scene, ability, fighter.x, fighter.y),
        "moves": _moves(scene, ability),
        "aimed": [each for each in aimed if _worthwhile(stage, each["command"])],
        "action": _action(stage, ability.index, targets, clauses, gm) if targets else None,
    }


def going_first(name: str) -> dict[str, str]:
    return {"name": name, "command": f"turn {spoken(name)}"}


def _thing(scene: Scene, ability: Ability) -> dict[str, Any]:
    fighter = scene.current
    costs = [f"{cost} {pool}" for cost, pool in ((ability.mp_cost, "MP"), (ability.hp_cost, "HP")) if cost]
    costs += [f"{ability.uses - fighter.used[ability.index]} left"] if ability.uses != UNLIMITED else []
    return {
        "name": scene.item(fighter, ability).name,
        "note": ", ".join(costs),
        "ready": actions.hindrance(scene.state, fighter, ability) == actions.USABLE,
        "hostile": ability.does in (ATTACK, PENALTY),
        "targets": ability.targets,
    }


def _reached(scene: Scene, ability: Ability, x: int, y: int) -> list[str]:
    hostile, fighter = ability.does in (ATTACK, PENALTY), scene.current
    return [
        scene.name(other)
        for other in map(scene.state.fighters.__getitem__, scene.present())
        if (other.side != fighter.side and other.status == STANDING if hostile else other.side == fighter.side)
        and (other is fighter or space.reaches_from(scene.state.ground, x, y, other.x, other.y, ability.reach))
    ]


def _moves(scene: Scene, ability: Ability) -> list[dict[str, Any]]:
    """A search for the farthest square marks all that one move can get to."""
    state, fighter, ground = scene.state, scene.current, scene.state.ground
    if scene.map is None or state.moved:
        return []
    space.away_from(state, fighter, fighter)
    squares = [
        (square % ground.width + ground.left, square // ground.width + ground.top)
        for square, mark in enumerate(ground.seen)
        if mark == ground.search != ground.taken[square]
    ]
    return [
        {"at": square, "reaches": _reached(scene, ability, *square) if len(squares) <= _MOST_SQUARES else []}
        for square in squares
        if square != (fighter.x, fighter.y) and scene.map.holds(square)
    ]


def _worthwhile(stage: Stage, command: str) -> bool:
    """It would be accepted, and is no move to where the fighter is."""
    rehearsal = Rehearsal(scene := stage(), command)
    before = scene.spot(scene.current)
    with suppress(Refused):
        rehearsal.run()
        return all(event.get("at") != before for event in rehearsal.events)
    return False


def _action(stage: Stage, index: int, targets: list[str], clauses: list[str], gm: bool) -> dict[str, Any]:
    """The commands that use the thing on the targets: a move first, where that is what it takes."""
    scene = stage()
    state, fighter = scene.state, scene.current
    ability, target = fighter.kit.abilities[index], state.fighters[scene.number_of(targets[0])]
    thing, whom = spoken(scene.item(fighter, ability).name), ", ".join(map(spoken, targets))
    word, how = {ATTACK: "attack", HEAL: "heal"}.get(ability.does, "use"), " ".join([thing, *clauses])
    rest = f"{thing} on {whom}" if word == "use" else f"{whom} with {how}"
    spot = fighter.x, fighter.y
    if space.can_get_in_reach(state, fighter, target, ability.reach, not state.moved):
        spot = space.toward(state, fighter, target, ability.reach)

    def arrived() -> Scene:
        there = stage()
        if spot != (fighter.x, fighter.y):
            space.move(there.state, there.current, *spot, NOBODY)
        return there

    move = f"move {spot[0]}" + f" {spot[1]}" * bool(scene.map) if spot != (fighter.x, fighter.y) else None
    action: dict[str, Any] = {"word": word, "move": move, "command": f"{word} {rest}", "dice": [], "chances": None}
    rehearsal = Rehearsal(arrived(), action["command"])
    try:
        rehearsal.run()
    except Refused as refusal:
        return action | {"refusal": str(refusal) if gm else plain_refusal(refusal)}
    if gm:
        groups = [Counter(each).items() for each in rehearsal.rolls]
        action["dice"] = [[die._asdict() | {"count": count} for die, count in each] for each in groups]
        action["adjustable"] = word == "attack" and "attack" in scene.rules.strike
        with suppress(Refused):  # it is no attack, or can go too many ways
            action["chances"] = [_chances(arrived(), name, how) for name in targets]
    return action


def _chances(scene: Scene, target: str, how: str) -> dict[str, Any]:
    narrator = Narrator(scene, Cup(b"", ""))
    asks.odds(scene, Line(f"{spoken(target)} with {how}"), narrator)
    told = narrator.events[-1]
    return {"target": target, "hit_means": told["hit_means"], **told["chances"]}


def plain_refusal(refusal: Refused) -> str:
    """For a player. One that has a place comes from a formula, and may quote a foe's numbers."""
    return "that cannot be worked out. Ask the GM." if refusal.where else str(refusal)
