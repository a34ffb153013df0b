"""The code that is compiled together with the flow. It keeps to the same plain style, and knows no rule set."""

from affray.flow.state import ATTACK, UNLIMITED, WEAKEST

# An entry point is compiled in several editions, each with some fields taken to be constants, so that LLVM drops
# the code for what a fight does not use. A list's constant is its length. The first edition that fits is run, and
# hands over to the next if a constant turns out to change. All are the one flow, and give the same figures.
_BY_CHANCE = {"Dealer.scripted": 0}
_TOGETHER = {"Fighter.x": 0, "Fighter.y": 0, "Ground.width": 0, "Ground.walled": 0}
_ONE_WEAPON = {
    "Kit.tried": 1,
    "Kit.attacks": 1,
    "Kit.aims": WEAKEST,
    "State.sides": 2,
    "Ability.does": ATTACK,
    "Ability.weapon": 1,
    "Ability.strikes": 0,
    "Ability.targets": 1,
    "Ability.uses": UNLIMITED,
    "Ability.hp_cost": 0,
    "Ability.mp_cost": 0,
    "Ability.barred_by": 0,
    "Ability.on_self": 0,
    "Ability.on_target": 0,
    "Ability.offhands": 0,
    "Condition.speed": 0,
    "Condition.attacks": 0,
}
_NO_DYING = {"State.on_falling": 0, "Condition.fatal": 0, "Place.last": -1, "Fighter.drained": 0}
ENTRIES: dict[str, list[dict[str, int]]] = {
    "simulate": [
        _BY_CHANCE | _TOGETHER | _ONE_WEAPON | _NO_DYING,
        _BY_CHANCE | _TOGETHER | _ONE_WEAPON,
        _BY_CHANCE | _TOGETHER,
        {},
    ],
    "explore": [{}],
    "settle": [{}],
}
# Everything else is inlined. These are large, and off the path of an ordinary strike.
KEPT_APART = (
    *("search", "_in_sight", "_close_in", "_friend", "_consult", "_follow_script", "_situation_asked", "_volley"),
    *("walk_on", "_play_scripted", "_is_stalemate", "fingerprint", "_grow", "_flow_through", "_count_watchers"),
    "find_room",
)


def stand_ins() -> dict[type, type]:
    from affray.flow.state import Referee
    from affray.odds.kernel.dealer import Dealer

    return {Referee: Dealer}
