"""Every future of a fight, with its chance. Exact odds, forecasts and the proof of a stalemate all come from here."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from affray.dice.spread import Floats
from affray.engine.parts import NOBODY
from affray.kernel.compiled.chain import DENSE_SIDE, Chain
from affray.kernel.compiled.graph import WALKED, Walk
from affray.kernel.compiled.hashing import MISSING
from affray.kernel.compiled.solving import settle
from affray.kernel.compiled.walk import Openings, explore, prove
from affray.kernel.machine import Allowance, Machine
from affray.kernel.setup import Setup
from affray.native.image import Words, room

ROUNDS_LISTED = 2_000
UNDER_WAY: Mapping[tuple[int, ...], float] = {(): 1.0}
_FEW_NODES = 12_000
_CAUSES = (
    "nobody can reach or afford an attack",
    "no attack that the tactic makes can do any damage",
    "wounds are healed before anyone can be felled for good",
)


class Futures(NamedTuple):
    # A row for each ending.
    chances: Floats
    winners: Words
    landed: Words
    hp: Words
    status: Words
    # Over the fights that end.
    rounds: float
    dealt: Floats
    by_round: Floats
    stalemate: Floats  # by how far the stuck fight gets
    draws: float  # how many there are on average


def futures(
    setup: Setup,
    allowance: Allowance,
    orders: Mapping[tuple[int, ...], float] = UNDER_WAY,
    opener: int = NOBODY,
    target: int = NOBODY,
) -> Futures | None:
    """None if there are too many. With a `target`, they end with the strikes that the action under way makes on it."""
    # Setting aside room for a large fight takes longer than solving a small one.
    for nodes in dict.fromkeys((min(_FEW_NODES, allowance.nodes), allowance.nodes)):

        def job(walk: Walk) -> Chain:
            if target != NOBODY:
                walk.one_action, walk.recorded = 1, [target]
            return Chain(
                Openings(walk, [number for order in orders for number in order], opener, [0] * len(orders)),
                walk,
                list(orders.values()),
                matrix=room(float, (DENSE_SIDE + 1) ** 2),
                totals=[0.0] * (1 + len(setup.state.fighters)),
                by_round=room(float, ROUNDS_LISTED, full=True),
                stalemate=[0.0] * 3,
                effort=allowance.effort // 3,
            )

        machine = Machine(setup, allowance._replace(nodes=nodes), job)
        if machine.run(explore, machine.job.openings) == WALKED:
            return _solved(machine)
        if machine.image.get(machine.walk, "effort") < 0 or setup.halt:
            break
    return None


def _solved(machine: Machine[Chain]) -> Futures | None:
    chain, image = machine.job, machine.image
    nodes = len(image.rows(machine.walk, "nodes"))
    for name in ("component", "low", "cursor", "sorted", "trail", "open", "mass", "later", "shape", "visits"):
        image.attach(chain, name, np.zeros(nodes), 0 if name in ("sorted", "trail", "open") else nodes)
    if machine.run(settle, chain) != WALKED:
        return None
    visits, totals, by_round, stalemate = (
        image.rows(chain, name).ravel().view(float) for name in ("visits", "totals", "by_round", "stalemate")
    )
    rows = image.rows(machine.walk, "endings").reshape(-1, 3 + 2 * len(machine.walk.recorded))
    endings = visits[rows[:, 0]], rows[:, 1], rows[:, 2], rows[:, 3::2], rows[:, 4::2]
    return Futures(*endings, float(totals[0]), totals[1:], by_round, stalemate, float(visits.sum()))


def stalemate_cause(stuck: int) -> str:
    return _CAUSES[stuck]


def proof(setup: Setup, allowance: Allowance) -> str | None:
    """Why a fight that is left to the tactic can never end. None if it can, or if there are too many ways to try."""
    machine = Machine(setup, allowance, lambda walk: walk)
    stuck = machine.run(prove, machine.walk)
    return None if stuck == MISSING else stalemate_cause(stuck)
