"""What the page offers for a turn, found by asking the engine and trying the real commands."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from affray.dice.cup import Cup
from affray.engine import actions, moves, space, turns
from affray.engine.choices import ALLOWED, MOVE, PERFORM, Choice, legal, unfit, unready
from affray.engine.parts import ATTACK, NOBODY, ONLY_ONESELF, Ability
from affray.engine.state import UNDECIDED, Fighter
from affray.files.line import Line
from affray.files.spelling import spoken
from affray.program import pools
from affray.refusal import Refused
from affray.rules.traits import calls
from affray.table.commands import COMMANDS, chances
from affray.table.commands.delaying import later
from affray.table.commands.hindrances import unusable
from affray.table.commands.waiting import answers, check_turn
from affray.table.field import areas
from affray.table.field.areas import Spot
from affray.table.field.narrator import Narrator
from affray.table.field.order import could_go_now
from affray.table.field.scene import Scene
from affray.table.field.telling import counted, on_offer, price, priced
from affray.table.field.turn import is_asking
from affray.table.lookahead.choices import aimed_at, free_moves, going_first, is_meant_for, moves_about, using, worded
from affray.table.lookahead.rehearsal import Rehearsal, Stage
from affray.table.sight.refusals import plain_refusal

_MOST_SQUARES = 2_500  # for which what is in reach is worked out


@dataclass
class Wish:
    """As much as has been chosen so far."""

    thing: str = ""  # by default, what is in hand
    targets: list[str] = field(default_factory=list)
    bonus: int = 0
    called: list[str] = field(default_factory=list)
    at: list[int] = field(default_factory=list)  # the spot on which an area is to be centred, in place of a target


def menu(stage: Stage, wish: Wish, gm: bool) -> dict[str, Any]:
    """Only the GM gets dice, chances and adjustments. A name that fits nothing is passed over.

    While a question waits, or where the sides clash, there are only `commands`.
    """
    scene = stage()
    if is_asking(scene.state):
        options = [(each.name, price(scene.rules, each)) for each in on_offer(scene).values()]
        named = zip(answers(scene), [*options, ("", "")], strict=False)
        return {"commands": [_command(stage, command, *option, gm=gm) for command, option in named]}
    check_turn(scene)
    if turns.is_clash(scene.state):
        return {"commands": [_command(stage, "clash", gm=gm)] if scene.state.ending == UNDECIDED else []}
    fighter, present = scene.current, {scene.names[index] for index in scene.present()}
    things = {scene.item(fighter, each).name: each for each in fighter.kit.abilities}
    ability = things.get(wish.thing, fighter.kit.abilities[fighter.holding])
    targets = [name for name in wish.targets if name in present][: ability.targets]
    centre = (wish.at[0], wish.at[-1] * bool(scene.map)) if wish.at and ability.area != NOBODY else None
    if ability.takes == ONLY_ONESELF:
        targets, centre = [scene.name(fighter)], None
    found: list[Choice] = []
    legal(scene.state, found, with_moves=bool(scene.map))
    callable_now = _callable(scene, targets) if gm and ability.does == ATTACK else []
    clauses = [name if name.startswith("against ") else f"and {name}" for name in callable_now if name in wish.called]
    clauses += [f"{wish.bonus:+}"] if gm and wish.bonus and ability.does == ATTACK else []
    return {
        "things": [_thing(scene, each) for each in things.values()],
        "thing": scene.item(fighter, ability).name,
        "callable": callable_now,
        "first": [first(scene.names[index]) for index in could_go_now(scene)],
        "hold": holding(scene, ability) if ability.weapon and ability.index != fighter.holding else None,
        "delays": [{"name": name, "command": f"delay after {spoken(name)}"} for name in map(scene.name, later(scene))],
        "reaches": _reached(scene, ability, fighter.x, fighter.y),
        "moves": _moves(scene, ability, found),
        "aimed": _aimed(scene, found, scene.number_of(targets[0])) if targets else [],
        "action": _action(stage, ability.index, targets, centre, clauses, gm) if targets or centre else None,
    } | (
        {"move_cost": cost}
        if (cost := priced(scene.rules, pools.price(scene.rules, fighter.kit.sheet, "move")))
        else {}
    )


def _command(stage: Stage, command: str, name: str = "", cost: str = "", *, gm: bool) -> dict[str, Any]:
    """One that needs nothing more to be chosen."""
    rehearsal = Rehearsal(stage(), command)
    with suppress(Refused):  # its dice are made up
        if gm:
            rehearsal.run()
    return {"word": command.split()[0], "command": command, "name": name, "cost": cost, "dice": dice_fields(rehearsal)}


def dice_fields(rehearsal: Rehearsal) -> list[list[dict[str, Any]]]:
    """For each roll, its groups. Steps that come before a strike are left to be rolled."""
    rolls = rehearsal.rolls or [rehearsal.steps] * bool(rehearsal.steps)
    return [[die._asdict() | {"count": count} for die, count in Counter(each).items()] for each in rolls]


def first(name: str) -> dict[str, str]:
    return {"name": name, "command": going_first(name)}


def _callable(scene: Scene, targets: list[str]) -> list[str]:
    theirs = (trait for name in targets for trait in scene.sheets[scene.number_of(name)].traits if trait.per_attack)
    against = dict.fromkeys(f"against {trait.name}" for trait in theirs)
    return [*calls(scene.rules, scene.current.kit.sheet).own.words, *against]


def holding(scene: Scene, ability: Ability) -> str:
    """The command that only takes a weapon in hand."""
    item = scene.item(scene.current, ability)
    return f"hold {'nothing' if item is scene.rules.fists else spoken(item.name)}"


def thing_offered(scene: Scene, fighter: Fighter, ability: Ability) -> dict[str, Any]:
    """What holds of it whoever has the turn."""
    item, uses = scene.item(fighter, ability), scene.uses_left(fighter, ability)
    amounts = pools.price_of(scene.rules, fighter.kit.sheet, item)
    costs = [
        counted(scene.rules, amount, pool) for pool, amount in sorted(amounts.items(), key=lambda each: each[0] == "hp")
    ]
    found = {
        "name": item.name,
        "note": ", ".join(costs + [f"{uses} left"] * (uses is not None)),
        "hostile": actions.harms(ability),
        "targets": ability.targets,
    }
    return found | ({"self": True} if item.on_self else {}) | ({"area": item.area} if item.area is not None else {})


def _thing(scene: Scene, ability: Ability) -> dict[str, Any]:
    found, why = thing_offered(scene, scene.current, ability), unready(scene.state, scene.current, ability)
    if why == ALLOWED:
        return found | {"ready": True}
    return found | {"ready": False, "why_not": unusable(scene, why, ability, found["name"])}


def _reached(scene: Scene, ability: Ability, x: int, y: int) -> list[str]:
    """Those for whom it is meant, and on whom it could be used from there."""
    fighter = scene.current
    return [
        scene.name(other)
        for other in scene.roster.glance()
        if is_meant_for(fighter, ability, other)
        and unfit(fighter, ability, other) == ALLOWED
        and (other is fighter or space.reaches_from(scene.state.ground, x, y, other.x, other.y, ability.reach))
    ]


def _moves(scene: Scene, ability: Ability, found: list[Choice]) -> list[dict[str, Any]]:
    squares = [(each.x, each.y) for each in free_moves(scene, found)]
    return [
        {"at": square, "reaches": _reached(scene, ability, *square) if len(squares) <= _MOST_SQUARES else []}
        for square in squares
    ]


def _aimed(scene: Scene, found: list[Choice], target: int) -> list[dict[str, str]]:
    """The commands that take this target and nothing else, and would do something."""
    manoeuvres = (each for each in found if each.kind == PERFORM and each.target == target)
    commands = (worded(scene, each) for each in (*manoeuvres, *moves_about(scene, scene.state.fighters[target])))
    by_word = {command.split()[0]: command for command in commands}
    return [{"word": word, "command": by_word[word]} for word in COMMANDS if word in by_word]


def _action(
    stage: Stage, index: int, targets: list[str], centre: Spot | None, clauses: list[str], gm: bool
) -> dict[str, Any]:
    """The commands that use the thing: a move first, where that is what it takes."""
    scene = stage()
    fighter, ability = scene.current, scene.current.kit.abilities[index]
    command = " ".join([using(scene, ability, targets, centre), *clauses])
    word, how = command.split()[0], " ".join([spoken(scene.item(fighter, ability).name), *clauses])
    target = None if centre else scene.state.fighters[scene.number_of(targets[0])]
    spot = _approach(stage(), ability, target.index) if target else None

    def arrived() -> Scene:
        there = stage()
        if spot:
            _walk(there, spot)
        return there

    move = worded(scene, Choice(MOVE, 0, NOBODY, *spot)) if spot else None
    action: dict[str, Any] = {"word": word, "move": move, "command": command, "dice": [], "chances": None}
    if ability.area != NOBODY and (middle := (target.x, target.y) if target else centre):
        action["area"] = _area(arrived(), ability, middle)
    rehearsal = Rehearsal(arrived(), command)
    try:
        rehearsal.run()
    except Refused as refusal:
        return action | {"refusal": str(refusal) if gm else plain_refusal(refusal)}
    if gm:
        action["dice"] = dice_fields(rehearsal)
        action["adjustable"] = ability.does == ATTACK and "attack" in scene.rules.strike
        aims = [aimed_at(scene, [], centre)] if centre else map(spoken, targets)
        with suppress(Refused):  # it is no attack, or can go too many ways
            action["chances"] = [each for aim in aims for each in _chances(arrived(), f"{aim} with {how}")]
    return action


def _approach(scene: Scene, ability: Ability, index: int) -> Spot | None:
    """Where a move brings the target in reach, if one is needed and leaves enough of the turn. It spoils the scene."""
    state, fighter, target = scene.state, scene.current, scene.state.fighters[index]
    if not moves.can_get_in_reach(state, fighter, target, ability.reach, not state.moved):
        return None
    if (spot := moves.toward(state, fighter, target, ability.reach)) == (fighter.x, fighter.y):
        return None
    _walk(scene, spot)
    return spot if actions.unpaid(fighter, ability.time) < 0 else None


def _walk(scene: Scene, spot: Spot) -> None:
    """As a move that sets nothing off."""
    actions.pay(scene.state, scene.current, scene.current.kit.turn.moving)
    moves.move(scene.state, scene.current, *spot, NOBODY)
    scene.state.moved = 1


def _area(scene: Scene, ability: Ability, centre: Spot) -> dict[str, Any]:
    on_the_map = not scene.map or scene.map.holds(centre)
    small = on_the_map and (2 * ability.area + 1) ** 2 <= _MOST_SQUARES
    return {
        "at": centre[: 1 + bool(scene.map)],
        "radius": ability.area,
        "takes_in": [scene.name(each) for each in areas.taken_in(scene, ability, centre)] if on_the_map else [],
        "squares": areas.squares(scene, ability, centre) if small else [],
    }


def _chances(scene: Scene, aim: str) -> list[dict[str, Any]]:
    narrator = Narrator(scene, Cup(b"", ""))
    chances.odds(scene, Line(aim), narrator)
    told = (event for event in narrator.events if event["type"] == "odds")
    return [{"target": each["target"], "hit_means": each["hit_means"], **each["chances"]} for each in told]
