"""Exact odds: every order of initiative, and every future of each."""

from typing import NamedTuple

import numpy as np

from affray.dice.enumerator import CELLS
from affray.dice.spread import TOO_MANY_OUTCOMES
from affray.engine.state import DEAD, DOWN
from affray.kernel.exploring import UNDER_WAY
from affray.kernel.futures import futures
from affray.kernel.machine import Allowance
from affray.kernel.setup import Setup
from affray.odds import initiative
from affray.odds.problem import Problem
from affray.odds.tallies import Counted, Tally
from affray.refusal import Refused


class Limits(NamedTuple):
    orders: int
    walk: Allowance
    insists: bool = False  # a formula whose outcomes cannot be listed is refused, and not left to a simulation
    rolls: int = 24  # ways in which the sheets' dice can fall


BRIEF = Limits(120, Allowance(60_000, 100_000_000, CELLS // 100), rolls=6)
QUICK = Limits(720, Allowance(1_000_000, 1_200_000_000, CELLS // 4))  # about a second
UTMOST = Limits(40_320, Allowance(3_000_000, 8_000_000_000, CELLS, 10), True, 300)  # several seconds, and about 1.2 GB
BEST_PLAY = UTMOST._replace(walk=UTMOST.walk._replace(effort=5_000_000_000))  # solving it is work too
INSTEAD_OF_BEST = "For odds at any size use --tactic sensible, and for one turn's choices type advise in the fight."


def solve(problem: Problem, setup: Setup, limits: Limits) -> tuple[Tally, Counted] | None:
    """None if the fight is too large."""
    scene, cut_off = problem.scene, 0.0
    try:
        orders, cut_off = (
            initiative.orders(scene, limits.orders, limits.walk.cells) if problem.unordered else (UNDER_WAY, 0)
        )
    except Refused:
        if limits.insists:
            raise
        return None
    found = futures(setup, limits.walk, orders, scene.opener) if orders else None
    if found is None:
        for table in setup.tables.values():
            if table.refusal and limits.insists:
                advice = f" {INSTEAD_OF_BEST}" if setup.best_sides else " Or simulate it, as with --fights 1000000."
                advice *= table.refusal.cause == TOO_MANY_OUTCOMES
                raise Refused(table.refusal.cause + advice, table.refusal.where)
        return None
    chances, status = found.chances, found.status
    wins = np.bincount(found.winners % (len(scene.sides) + 1), chances, len(scene.sides) + 1).astype(float)
    fighters = np.column_stack(
        [chances @ np.isin(status, (DOWN, DEAD)), chances @ (status == DEAD), chances @ found.hp, found.dealt]
    )
    # Every node is at most one draw from a table, and initiative is one more.
    cut_off = max(cut_off, 0, *(table.cut_off for table in setup.tables.values())) * (1 + found.draws)
    tally = Tally(wins, fighters, found.by_round, found.stalemate, rounds=found.rounds, cut_off=cut_off)
    return tally, Counted(found.occurred, float(wins.sum()))
