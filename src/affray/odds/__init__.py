"""The odds of a fight or a day when the tactics play everyone: solved exactly, or simulated."""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, closing, nullcontext

from affray.encounter.day import NEVER_EXACT, NO_BEST_PLAY
from affray.encounter.tactics import Tactic
from affray.engine.state import UNDECIDED
from affray.kernel import machine
from affray.kernel.exploring import is_a_game
from affray.kernel.setup import Setup, best_sides
from affray.odds import exact, sheet_dice, simulation
from affray.odds.cluster import Cluster, SpreadSimulator
from affray.odds.day_figures import day_figures, margin_of
from affray.odds.figures import FighterOdds, Odds, figures
from affray.odds.problem import Carry, Problem, Source, pose
from affray.odds.simulation import Progress, Simulator
from affray.odds.tallies import Counted, Tallies, Tally, as_it_ended, mixed
from affray.odds.task_pool import TaskPool
from affray.refusal import Refused

__all__ = ["FighterOdds", "Interrupted", "Odds", "estimate", "simulate", "solve"]
_MOST_FIGHTS = 10**12
_MOST_JOBS = 1_000


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a simulation, with the odds of the fights that were finished."""

    def __init__(self, odds: Odds) -> None:
        super().__init__()
        self.odds = odds


def solve(
    source: Source, *, options: Mapping[str, str] | None = None, tactic: Tactic = None, carry: Carry = None
) -> Odds:
    """Exact odds of an encounter, or of a fight from where it stands. Refused if the fight is too large."""
    return _solved_or_refused(pose(source, options, tactic, carry))


def _solved_or_refused(problem: Problem) -> Odds:
    if problem.day:
        raise Refused(NEVER_EXACT)
    best = best_sides(problem.scene.state)
    odds = solved(problem, exact.BEST_PLAY if best else exact.UTMOST)
    if odds is None and best:
        raise Refused(f"this fight has too many states for its best play to be solved. {exact.INSTEAD_OF_BEST}")
    if odds is None:
        raise Refused("this fight has too many states for exact odds. Simulate it instead, as with --fights 1000000.")
    return odds


def simulate(
    source: Source,
    fights: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    options: Mapping[str, str] | None = None,
    tactic: Tactic = None,
    carry: Carry = None,
    progress: Progress | None = None,
    scheduler: str | None = None,
) -> Odds:
    """Simulated odds: by default to a margin of 0.1 points, or as near as a few seconds of work get.

    They run on all cores, or on the cluster of a dask `scheduler`. Neither `jobs` nor `scheduler` changes the figures.
    """
    check_counts(fights, jobs)
    problem = pose(source, options, tactic, carry)
    with _cluster(scheduler) as cluster:
        return simulated(problem, fights, seed, jobs, progress, cluster=cluster)


def estimate(
    source: Source,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    options: Mapping[str, str] | None = None,
    tactic: Tactic = None,
    carry: Carry = None,
    progress: Progress | None = None,
    scheduler: str | None = None,
) -> Odds:
    """Exact odds where they take about a second, and otherwise simulated ones. Best play is solved or refused."""
    check_counts(None, jobs)
    problem = pose(source, options, tactic, carry)
    if best_sides(problem.scene.state) and not problem.day:
        return _solved_or_refused(problem)
    with _cluster(scheduler) as cluster:
        return solved(problem, exact.QUICK) or simulated(problem, None, seed, jobs, progress, cluster=cluster)


def _cluster(scheduler: str | None) -> AbstractContextManager[TaskPool | None]:
    return nullcontext() if scheduler is None else closing(Cluster(scheduler))


def solved(
    problem: Problem, limits: exact.Limits, pulse: Callable[[], None] | None = None, take_shortcuts: bool = True
) -> Odds | None:
    """`pulse` is called now and then, and may raise to give up."""
    scene = problem.scene
    if problem.day:
        return None
    if scene.state.ending != UNDECIDED:
        return figures(scene, as_it_ended(scene), simulated=False)
    if not is_a_game(scene.state):
        raise Refused(
            "with three sides or more, only one can play its best, since each would hang on whom the others favour. "
            f"Name that side, as in --tactic {scene.sides[0]}=best."
        )
    if not (ways := sheet_dice.ways(scene, limits.rolls)):
        return None
    machine.library(scene.state).load()
    problem.prepared()
    found, share = [], limits._replace(walk=limits.walk._replace(effort=limits.walk.effort // len(ways)))
    for chance, way in ways:
        with sheet_dice.as_rolled(scene, way):
            setup = Setup(scene.program, scene.state, take_shortcuts=take_shortcuts)
            if not (answer := _solved_apart(problem, setup, share, pulse)):
                return None
        found.append((chance, *answer))
    tally, counted = mixed(found)
    return figures(scene, tally, simulated=False, counted=counted)


def _solved_apart(
    problem: Problem, setup: Setup, limits: exact.Limits, pulse: Callable[[], None] | None
) -> tuple[Tally, Counted] | None:
    """On a thread of its own, since Ctrl-C cannot reach one that is running compiled code."""
    with ThreadPoolExecutor(1) as pool:
        try:
            solving = pool.submit(exact.solve, problem, setup, limits)
            while pulse and wait([solving], 0.1).not_done:
                pulse()
            return solving.result()
        finally:
            setup.stop()


def simulated(
    problem: Problem,
    fights: int | None,
    seed: int | None,
    jobs: int | None,
    progress: Progress | None = None,
    margin: float = simulation.MARGIN,
    cluster: TaskPool | None = None,
    patience: int = 1,
) -> Odds:
    """With no number of `fights`, it stops at the margin, or after `patience` times a few seconds of work."""
    check_counts(fights, jobs)
    scene = problem.scene
    if scene.state.ending != UNDECIDED:
        return figures(scene, as_it_ended(scene), simulated=False)
    if problem.day and any(best_sides(each.state) for each in problem.scenes):
        raise Refused(NO_BEST_PLAY)
    if best_sides(scene.state):
        raise Refused(
            "best play is solved, and cannot be simulated. Ask for it with --exact, which suits only a small fight. "
            + exact.INSTEAD_OF_BEST
        )
    problem.prepared()
    simulator: Simulator | SpreadSimulator
    longest = simulation.ENDLESS if fights else patience * simulation.EFFORT
    if cluster:
        simulator = SpreadSimulator(cluster, problem, simulation.kernel_seed(seed), longest)
    else:
        simulator = Simulator(problem, simulation.kernel_seed(seed), min(jobs or cores(), cores()), longest)
    played, goal, effort = 0, fights or 1, longest * len(problem.scenes)
    try:
        while played < goal:
            simulator.play(played, goal, progress)
            tallies = simulator.tallies()
            played, goal = goal, fights or simulation.next_goal(tallies, margin_of(problem, tallies), margin, effort)
        counted = simulator.count(played) if tallies.fights[0].wins.any() else None
    except KeyboardInterrupt:
        if not simulator.tallies().total:
            raise
        raise Interrupted(_answer(problem, simulator.tallies(), "it was interrupted")) from None
    stopped = "it has had a few seconds of work, and --fights N plays more"
    if tallies.total == tallies.fights[0].unfinished == 1:
        stopped = "one fight takes more than a few seconds of work, and --fights N lets each go on"
    return _answer(problem, tallies, stopped if not fights and margin_of(problem, tallies) > margin else None, counted)


def _answer(problem: Problem, tallies: Tallies, stopped: str | None, counted: list[Counted] | None = None) -> Odds:
    if problem.layout:
        return day_figures(problem.layout, tallies, stopped, counted)
    return figures(problem.scene, tallies.fights[0], True, stopped, counted[0] if counted else None)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_counts(fights: int | None, jobs: int | None) -> None:
    for name, count, most in (("fights", fights, _MOST_FIGHTS), ("jobs", jobs, _MOST_JOBS)):
        if count is not None and not (isinstance(count, int) and 1 <= count <= most):
            raise Refused(f"{name} should be a whole number from 1 to {most:,}, not {count!r}.")
