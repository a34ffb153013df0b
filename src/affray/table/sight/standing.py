"""How the fight stands, as the players see it."""

from collections.abc import Callable, Mapping
from typing import Any

from affray.engine import turns
from affray.engine.state import PUT_OFF, REMOVED, STANDING
from affray.program.stances import count_pressing
from affray.rules.model import BY_TICKS, OF_THE_TURN, TICK
from affray.table.field import order
from affray.table.field.looks import HEALTH, look
from affray.table.field.scene import Scene
from affray.table.sight.veil import Part, Seen, Veil, map_seen, veiled

# Of each of these, those that the GM's view has.
_OF_THE_FIGHT = (
    "rules",
    "round",
    "moved",
    "over",
    "ending",
    "ended_in",
    "shown",
    "players",
    "clash",
    "hp_label",
    "openness",
)
_OF_A_FOE = ("name", "side", "status", "holding", "at")
_WITH_NUMBERS = (*_OF_A_FOE, "hp", "max_hp", "mp", "max_mp", "drained", "durations", "initiative", "pools", "levels")


def standing_seen(veil: Veil, whole: Mapping[str, Any], copy_scene: Callable[[], Scene]) -> Seen:
    scene, cast = veil.scene, veil.cast
    known = {cast[index].name: cast[index] for index in scene.present() if cast[index].name}
    plan, unpressed = map_seen(scene, cast), _stats_without_the_hidden(veil, copy_scene)
    fighters = [each | unpressed.get(each["name"], {}) for each in whole["fighters"] if each["name"] in known]
    seen = {
        **{word: whole[word] for word in _OF_THE_FIGHT if word in whole},
        **_turn(veil, whole, known),
        "offer": whole["offer"] if whole["offer"] and whole["offer"]["by"] in known else None,
        "winner": veil.side(whole["winner"]),
        "order": [name for name in whole["order"] if name in known],
        "fighters": [_fighter(veil, each, known[each["name"]], whole["shown"]) for each in fighters],
        "map": plan.plain() if plan else None,
    }
    if (question := whole.get("question")) and (asked := question["fighter"]) in known:
        seen["question"] = question if known[asked].open else {"fighter": asked, "options": {}, "may_refuse": False}
    if (
        (stopped := whole["stopped"])
        and stopped["fighter"] in known
        and scene.number_of(stopped["fighter"]) in scene.sent
    ):
        seen["stopped"] = stopped  # its reason was worded for the player who sent the order
    return seen | {"waiting": _waiting(scene, cast, seen)}


def _fighter(veil: Veil, fighter: Mapping[str, Any], part: Part, shown: Mapping[str, str]) -> Seen:
    seen = {word: fighter[word] for word in ((*_WITH_NUMBERS, *shown) if part.open else _OF_A_FOE) if word in fighter}
    if not part.own:
        seen["health"] = HEALTH[look(fighter["hp"], fighter["max_hp"])] * veil.scene.rules.has_hp
    elif fighter["hidden"]:  # which only its own link is told
        seen["hidden"] = True
    return seen | {"conditions": [veil.effect(name, part.open) for name in fighter["conditions"]]}


def _turn(veil: Veil, whole: Mapping[str, Any], known: Mapping[str | None, Part]) -> Seen:
    name = None if whole.get("clash") else whole["turn"]
    if name and name not in known:
        return _next_turn(veil.scene, veil.cast)
    return {"turn": name} | ({"budget": whole["budget"]} if name and known[name].open and "budget" in whole else {})


def _next_turn(scene: Scene, cast: list[Part]) -> Seen:
    """A turn that was nobody's would give a hidden fighter away, so it is shown as that of whoever comes next."""
    state, rules = scene.state, scene.rules
    placed = (state.fighters[index] for index, _ in order.turn_order(scene) if cast[index].name)
    standing = [each for each in placed if each.status == STANDING and not turns.is_skipped(state, each)]
    if not standing:
        return {"turn": None, "moved": False, "round": state.round + 1}
    if rules.order == BY_TICKS:
        fighter = min(standing, key=lambda each: (scene.pool(each, TICK)[0], each.index))
        later = max(not state.round, scene.pool(fighter, TICK)[0] // rules.round_ticks)
    else:
        waiting = [each for each in standing if state.round and each.acted != 1]
        fighter, later = (waiting or standing)[0], not waiting
    seen: Seen = {"turn": scene.name(fighter), "moved": False, "round": state.round + later}
    full = {name: scene.pool(fighter, name)[1] for name in rules.pools_of(OF_THE_TURN) if rules.all_pools[name].shown}
    budget = {name: {"label": rules.all_pools[name].label, "left": n, "most": n} for name, n in full.items() if n}
    return seen | ({"budget": budget} if budget and cast[fighter.index].open else {})


def _waiting(scene: Scene, cast: list[Part], seen: Seen) -> list[str]:
    """Worked out from the turn as they see it, and never from who has an order."""
    if "question" in seen:
        return [seen["question"]["fighter"]]
    if seen["over"] or seen["offer"] or not seen["turn"]:
        return []
    first, fighters = scene.number_of(seen["turn"]), list(scene.roster.glance())
    together = cast[first].own and scene.is_block(fighters[first].side) and seen["round"] and not seen["moved"]
    friends = [each for each in fighters if together and cast[each.index].own and each.status == STANDING]
    due = [each for each in friends if each.acted in (0, PUT_OFF) or seen["round"] > scene.state.round]
    return [seen["turn"], *(scene.name(each) for each in due if each.index != first)]


def _stats_without_the_hidden(veil: Veil, copy_scene: Callable[[], Scene]) -> dict[str, Seen]:
    """The shown stats, which may count who is near, as they would be if the hidden were not there."""
    if all(part.name for part in veil.cast) or not any(stat.shown for stat in veil.scene.rules.stats.values()):
        return {}
    scene = veiled(copy_scene(), veil.by)
    fighters = [each for each in scene.roster.glance() if each.status != REMOVED]
    counts = count_pressing(scene.program, scene.state, fighters)
    shown = (each for each in fighters if veil.cast[each.index].open)
    return {scene.name(each): scene.shown_stats(each, counts[each.index]) for each in shown}
