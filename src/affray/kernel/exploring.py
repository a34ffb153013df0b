"""Walks every future of a fight, and settles the choices of those who play their best.

Of equally good choices, best play takes one that ends the fight in the fewest rounds. After that it prefers not to
move, then what costs nothing, then what the sheet lists first. Targets and spots that are still equal are equally
likely.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest

import numpy as np

from affray import limits
from affray.dice.spread import Floats
from affray.engine.choices import Choice
from affray.engine.parts import BEST, NOBODY
from affray.engine.state import DOWN, State
from affray.kernel.compiled.best import Game, play_best
from affray.kernel.compiled.chain import DENSE_SIDE, Chain, Measure
from affray.kernel.compiled.graph import WALKED, Walk
from affray.kernel.compiled.walk import FASTEST, Openings, explore
from affray.kernel.likeness import held_as, widest_gap
from affray.kernel.machine import Allowance, Machine
from affray.kernel.setup import Setup, best_sides
from affray.native.image import Words, room
from affray.refusal import Refused
from affray.tactics.areas import MOST_WAYS

ROUNDS_LISTED = 2_000
UNDER_WAY: Mapping[tuple[int, ...], float] = {(): 1.0}
_FEW_NODES, _FEW_TASKS = 12_000, 3


def is_a_game(state: State) -> bool:
    """Whether best play has one answer: what one side that chooses gains, the other loses."""
    return len(best_sides(state)) < 2 or len({each.side for each in state.fighters if each.status <= DOWN}) == 2


def explored(
    setup: Setup,
    allowance: Allowance,
    orders: Mapping[tuple[int, ...], float] = UNDER_WAY,
    opener: int = NOBODY,
    watched: Sequence[int] = (),
    choices: Sequence[Choice] = (),
) -> Machine[Game] | None:
    """None if there are too many. It starts from each of the `orders`, or else from each of the `choices`."""
    state = setup.state
    if not is_a_game(state):
        return None
    if state.rules.scripted and not allowance.deepest:
        # Room for tasks is part of every state, and few fights need much of it.
        with suppress(Refused):
            shallow = allowance._replace(deepest=len(state.progress.tasks) + _FEW_TASKS)
            return explored(setup, shallow, orders, opener, watched, choices)
    # Setting aside room for a large fight takes longer than solving a small one.
    for nodes in dict.fromkeys((min(_FEW_NODES, allowance.nodes), allowance.nodes)):

        def job(walk: Walk, nodes: int = nodes) -> Game:
            if watched:
                walk.one_action, walk.recorded = 1, list(watched)
            walk.fight.state.scratch.at_once = 0
            walk.fight.state.scratch.noting = not watched and not choices
            if setup.best_sides:
                walk.chooses, walk.widest = 1, widest_gap(setup)
                walk.mirrors = not state.rules.scripted and all(each.tactic == BEST for each in state.fighters)
                walk.held_as = [at for each in zip_longest(*held_as(setup), fillvalue=0) for at in each]
                walk.choosers, walk.choices = room(int, nodes), room(Choice, _most_choices(state))
            line = [number for order in orders for number in order]
            chain = Chain(
                Openings(walk, line, opener, list(choices), [0] * len(choices or orders)),
                walk,
                list(orders.values()),
                matrix=room(float, (DENSE_SIDE + 1) ** 2),
                totals=[0.0] * (1 + len(state.fighters)),
                by_round=room(float, ROUNDS_LISTED, full=True),
                stalemate=[0.0] * 3,
                effort=allowance.effort // 3,
            )
            return Game(chain, setup.best_sides[0] if setup.best_sides else NOBODY)

        machine = Machine(setup, allowance._replace(nodes=nodes), job)
        if machine.run(explore, machine.job.chain.openings) == WALKED:
            _make_room(machine, machine.job.chain, "component low cursor mass later shape visits", "sorted trail open")
            _make_room(machine, machine.job.chain.ends, "values")
            return machine if not setup.best_sides or _played_best(machine) else None
        if machine.image.get(machine.walk, "effort") < 0 or setup.halt:
            break
    return None


def endings_of(machine: Machine[Game]) -> Words:
    """A row each, as `Walk.endings` has them."""
    return machine.image.rows(machine.walk, "endings").reshape(-1, 3 + 2 * len(machine.walk.recorded))


def values_of(machine: Machine[Game], measure: Measure) -> Floats:
    return machine.image.rows(measure, "values").ravel().view(float)


def _most_choices(state: State) -> int:
    ways = 2 + MOST_WAYS * bool(state.rules.script.shared)
    each = max(1 + ways * len(fighter.kit.abilities) + len(fighter.kit.manoeuvres) for fighter in state.fighters)
    return 2 + limits.OPTIONS + each * len(state.fighters) + (len(state.ground.walls) or 2 * FASTEST + 1)


def _make_room(machine: Machine[Game], owner: object, full: str, empty: str = "") -> None:
    """For a number a node, in each of the lists with these names."""
    nodes = len(machine.image.rows(machine.walk, "nodes"))
    for name in (*full.split(), *empty.split()):
        machine.image.attach(owner, name, np.zeros(nodes), nodes * (name in full.split()))


def _played_best(machine: Machine[Game]) -> bool:
    game, (nodes, winners) = machine.job, endings_of(machine).T[:2]
    _make_room(machine, game, "last held", "members")
    for measure in (game.value, game.time):
        _make_room(machine, measure, "values")
    values_of(machine, game.value)[nodes] = ((winners == game.side) - 0.5) * (winners != NOBODY)
    return machine.run(play_best, game) == WALKED
