"""The fight as it stands, as the plain data that `show --json` prints."""

from typing import Any, NotRequired, TypedDict

from affray.engine import offers, turns
from affray.engine.parts import NOBODY
from affray.engine.state import REACT, REMOVED, UNDECIDED, Fighter
from affray.program.pools import DRAINED, MP
from affray.program.stances import count_pressing
from affray.rules.model import OF_A_CONDITION
from affray.table.commands.spelling import worded
from affray.table.field.gauges import PoolView as PoolView
from affray.table.field.gauges import budget, own_pools
from affray.table.field.narrator import lasting
from affray.table.field.order import could_go_now, turn_order
from affray.table.field.scene import ENDINGS, STATUSES, Scene
from affray.table.field.telling import on_offer, price
from affray.table.journal.history import Stop
from affray.words import listing


class Question(TypedDict):
    fighter: str
    options: dict[str, str]  # what each costs, in words
    may_refuse: bool


class FighterView(TypedDict):
    """Also has a key for each stat that the rule set marks as shown, such as `focus`."""

    name: str
    side: str
    hp: int
    max_hp: int
    mp: int
    max_mp: int
    drained: int
    status: str
    conditions: list[str]
    durations: list[str]  # of the conditions, in words
    holding: str | None
    at: list[int]
    initiative: int
    hidden: bool
    pools: NotRequired[dict[str, PoolView]]  # those of the rule set's own that are shown
    levels: NotRequired[dict[str, int]]  # of its conditions that have them


class Standing(TypedDict):
    rules: str
    round: int
    turn: str | None
    moved: bool
    offer: dict[str, str] | None
    waiting: list[str]  # for whose command
    stopped: dict[str, str] | None  # the fighter whose order cannot be carried out, and why
    orders: dict[str, str]
    delegated: list[str]
    tactic: dict[str, str]  # by side
    over: bool
    ending: str | None
    winner: str | None
    ended_in: int | None  # the round
    order: list[str]
    fighters: list[FighterView]
    shown: dict[str, str]  # the label of each stat that is shown
    players: str
    openness: str
    map: dict[str, Any] | None
    # These are left out where they do not apply.
    question: NotRequired[Question]  # that the fight is waiting on
    budget: NotRequired[dict[str, PoolView]]  # what is left of the turn under way
    clash: NotRequired[bool]  # nobody has a turn, and the command is `clash`
    hp_label: NotRequired[str]  # if it is not HP. It is empty if the rule set has none.


def standing(scene: Scene, stop: Stop | None = None) -> Standing:
    state, present = scene.state, scene.present()
    initiatives = dict(turn_order(scene))
    pressing = count_pressing(scene.program, state, state.fighters)
    view: Standing = {
        "rules": scene.rules.name,
        "round": state.round,
        "turn": scene.names[state.turn] if state.turn != NOBODY else None,
        "moved": bool(state.moved),
        "offer": {"of": scene.offer.what, "by": scene.names[scene.offer.by]} if scene.offer else None,
        "waiting": [scene.names[index] for index in _waiting(scene, stop)],
        "stopped": {"fighter": scene.names[stop.fighter], "why": stop.why} if stop else None,
        "orders": {
            scene.names[index]: worded(scene, scene.orders[index]) for index in present if index in scene.orders
        },
        "delegated": [scene.names[index] for index in present if scene.is_delegated(state.fighters[index])],
        "tactic": tactics(scene),
        "over": state.ending != UNDECIDED,
        "ending": ENDINGS[state.ending],
        "winner": scene.sides[state.winner] if state.winner != NOBODY else None,
        "ended_in": state.ended_in if state.ending != UNDECIDED else None,
        "order": [scene.names[index] for index in initiatives],
        "fighters": [
            _fighter(scene, fighter, initiatives[fighter.index], pressing[fighter.index])
            for fighter in state.fighters
            if fighter.status != REMOVED
        ],
        "shown": {name: stat.label for name, stat in scene.rules.stats.items() if stat.shown},
        "players": scene.players,
        "openness": scene.openness,
        "map": scene.map.plain() if scene.map else None,
    }
    rules = scene.rules
    if state.pending.kind == REACT:
        options = {each.name: price(rules, each) for each in on_offer(scene).values()}
        asked = scene.names[state.pending.fighter]
        view["question"] = {"fighter": asked, "options": options, "may_refuse": offers.is_open(state.pending, NOBODY)}
    if state.turn != NOBODY and turns.is_clash(state):
        view["clash"] = True
    elif state.turn != NOBODY and (left := budget(scene)):
        view["budget"] = left
    if (label := rules.all_pools["hp"].label * rules.has_hp) != "HP":
        view["hp_label"] = label
    return view


def tactics(scene: Scene) -> dict[str, str]:
    """By side. One whose sheets differ has several, as in "sensible and plain"."""
    found: dict[str, dict[str, None]] = {}
    for fighter in scene.roster.glance():
        if fighter.status != REMOVED:
            found.setdefault(scene.sides[fighter.side], {})[scene.tactic_of(fighter)] = None
    return {side: listing(names, "and") for side, names in found.items()}


def _waiting(scene: Scene, stop: Stop | None) -> list[int]:
    if stop:
        return [stop.fighter]
    if scene.state.pending.kind == REACT:
        return [scene.state.pending.fighter]
    if scene.offer or scene.state.turn == NOBODY or scene.state.ending != UNDECIDED:
        return []
    return [scene.state.turn, *could_go_now(scene)]


def _fighter(scene: Scene, fighter: Fighter, initiative: int, engaged_by: int) -> FighterView:
    sheet = scene.sheets[fighter.index]
    shown: Any = scene.shown_stats(fighter, engaged_by)
    view: FighterView = {
        "name": scene.name(fighter),
        "side": scene.sides[fighter.side],
        "hp": fighter.hp,
        "max_hp": fighter.max_hp,
        "mp": fighter.pools[MP],
        "max_mp": scene.pool(fighter, "mp")[1],
        "drained": fighter.pools[DRAINED],
        "status": STATUSES[fighter.status],
        "conditions": [scene.program.boosts[clock.condition].name for clock in fighter.clocks],
        "durations": [lasting(scene, fighter, clock) for clock in fighter.clocks],
        "holding": sheet.usable[fighter.holding].name if fighter.holding < len(sheet.usable) - 1 else None,
        "at": scene.spot(fighter),
        "initiative": initiative,
        "hidden": sheet.hidden,
    }
    view.update(shown)
    if own := own_pools(scene, fighter):
        view["pools"] = own
    levels = {name: scene.pool(fighter, name)[0] for name in scene.rules.pools_of(OF_A_CONDITION)}
    if any(levels.values()):
        view["levels"] = {name: level for name, level in levels.items() if level}
    return view
