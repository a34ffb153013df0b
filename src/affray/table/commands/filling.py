"""Pools by hand: what is left of one, and its most."""

from dataclasses import replace

from affray.engine import health
from affray.engine.state import Fighter
from affray.files.node import Node
from affray.program import pools
from affray.refusal import Refused
from affray.rules.model import OF_A_CONDITION, OF_THE_ORDER, OF_THE_TURN, TICK, RuleSet
from affray.rules.sheets import read_pool
from affray.table.commands.rewriting import rewrite
from affray.table.field import order, turn
from affray.table.field.narrator import Narrator
from affray.table.field.scene import Scene
from affray.table.field.telling import holds, out_of


def by_hand(rules: RuleSet) -> dict[str, str]:
    """The pools that can be set, under each of their spellings."""
    fit = {name for name, pool in rules.all_pools.items() if pool.part_of != OF_THE_ORDER or name == TICK}
    return {spelling: name for spelling, name in rules.pool_words.spellings.items() if name in fit}


def left_of(scene: Scene, fighter: Fighter, pool: str) -> tuple[int, int]:
    """With its most. A tick is counted from the start of the fight."""
    left, most = scene.pool(fighter, pool)
    return left + scene.ticks_before() * (scene.rules.all_pools[pool].part_of == OF_THE_ORDER), most


def resize(scene: Scene, narrator: Narrator, fighter: Fighter, pool: str, node: Node) -> int:
    """Gives the pool the most that `node` calls for, tells of it, and says how much is to be left."""
    rules, name = scene.rules, scene.name(fighter)
    if pool == "hp" and not rules.has_hp:
        raise Refused(f"{rules.name} has no HP. To take {name} down: set NAME status down")
    (now, most), (before, old_most) = read_pool(node, 0), left_of(scene, fighter, pool)
    most, rule = most if "/" in node.word() else max(now, old_most), rules.all_pools[pool]
    if rule.part_of == OF_THE_TURN and fighter.index != scene.state.turn:
        raise Refused(f"{pool} is filled as {name}'s turn starts. To give more: effect NAME max_{pool} +1 for 1 round")
    if most != old_most and rule.part_of:
        raise Refused(f"{name}'s {pool} is one number, from 0 to {old_most}.")
    if most != old_most:
        _give_most(scene, fighter, pool, node, most)
    if rule.part_of == OF_THE_ORDER:
        change = f"is at tick {max(now, scene.ticks_before())} (was {before})"
    elif rule.part_of == OF_A_CONDITION:
        change = f"has {pool} {now} (was {before})"
    else:
        change = f"has {holds(rules, pool, now, most)} (was {out_of(before, old_most)})"
    narrator.changed(fighter, pool, change)
    return now


def fill(scene: Scene, fighter: Fighter, pool: str, left: int) -> None:
    """Any but HP. A condition starts or ends with its level."""
    state, index = scene.state, pools.index_of(scene.rules, pool)
    if scene.rules.all_pools[pool].part_of == OF_THE_ORDER:
        order.move_in_time(scene, fighter, left - scene.ticks_before())
    else:
        health.gain(state, fighter, index, left - fighter.pools[index])
        turn.recount_moves(state)


def _give_most(scene: Scene, fighter: Fighter, pool: str, node: Node, most: int) -> None:
    """The sheet's own is less by what traits, gear and effects add."""

    def write(number: int) -> None:
        starts_full = not scene.rules.all_pools[pool].start
        rewrite(scene, fighter, pool, replace(node, text=str(number) if starts_full else f"0/{number}"))

    scene.fill(fighter, pool, 0)  # so that nothing is told as lost on the way
    write(most)
    if added := scene.pool(fighter, pool)[1] - most:
        write(max(int(pool == "hp"), most - added))
