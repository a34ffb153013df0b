"""Finds the odds of a study's variants: exactly while that is quick, and by simulation from then on."""

import secrets
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cached_property, partial
from math import fsum, inf, log
from typing import Any, NamedTuple, Self, TypedDict

from affray import odds
from affray.encounter.tactics import Tactic
from affray.odds import Odds, exact
from affray.odds.cluster import Cluster
from affray.odds.problem import Carry, Problem
from affray.odds.simulation import Progress
from affray.odds.task_pool import TaskPool, Threads
from affray.refusal import Refused
from affray.studies.axes import Value
from affray.studies.draft import Draft
from affray.studies.figures import Run
from affray.words import quote

MOST_RUNS = 100_000
MARGIN = 0.005  # at most 38,500 fights a run
_LONG = 1_000_000  # fights, past which one run is shared among the whole pool
_DETAILED = 1_000  # runs, past which none keeps its chances by round or its counts, which are most of its size
_PATIENCE = 8  # times the work that odds get, for each run
_SOLVES = 4  # at once on one machine, since each may take 400 MB


class Settings(TypedDict, total=False):
    """The keywords that every study takes."""

    side: str | None  # whose chance it is about; by default the players'
    options: Mapping[str, str] | None  # in force in every run
    tactic: Tactic  # likewise, but for what is varied
    carry: Carry  # an earlier fight, whose party comes along
    exact: bool  # solve every run, or refuse
    fights: int | None  # simulate every run, with this many fights
    margin: float | None  # what a simulated run aims for otherwise, as a chance
    seed: int | None
    jobs: int | None
    scheduler: str | None  # the address of a dask scheduler
    progress: Progress | None  # told the runs that are done, and how many are planned


class Variant(NamedTuple):
    values: tuple[Value, ...]
    make: Callable[[], Draft]  # put off, so that only those in hand are in memory


def check_size(runs: int) -> None:
    if runs > MOST_RUNS:
        raise Refused(f"{runs:,} cells is past the limit of {MOST_RUNS:,}. Take a shorter range, or a step: 1..500:10.")


class Runner:
    """Ctrl-C ends its `with` block, and leaves the runs that were finished."""

    def __init__(self, keys: Sequence[str], settings: Settings) -> None:
        if unknown := settings.keys() - Settings.__annotations__.keys():
            raise TypeError(f"a study takes no keyword {min(unknown)!r}")
        self._keys, self._settings = keys, settings
        self._exact, self._fights, margin = settings.get("exact"), settings.get("fights"), settings.get("margin")
        odds.check_counts(self._fights, settings.get("jobs"))
        if bool(self._exact) + (self._fights is not None) + (margin is not None) > 1:
            raise Refused("--exact, --fights and --margin each say how sure the figures are. Give one of them.")
        self._margin = MARGIN if margin is None else margin
        if not 0.0001 <= self._margin <= 0.1:
            raise Refused("the margin should be from 0.01 to 10 points, which is 0.0001 to 0.1 as a chance.")
        # One seed for all, so that a change which does nothing shows as nothing.
        self.seed = secrets.randbelow(10**9) if (seed := settings.get("seed")) is None else seed
        self.runs: dict[tuple[Value, ...], Run] = {}
        self.interrupted = False
        self._too_large = -inf if self._fights else inf

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> bool:
        if "_task_pool" in vars(self):
            self._task_pool.close()
        self.interrupted = isinstance(raised[1], KeyboardInterrupt) and bool(self.runs)
        return self.interrupted

    @cached_property
    def _task_pool(self) -> TaskPool:
        if (scheduler := self._settings.get("scheduler")) is not None:
            return Cluster(scheduler)
        return Threads(min(self._settings.get("jobs") or odds.cores(), odds.cores()))

    def run(self, variants: Sequence[Variant]) -> None:
        """From the smallest fight up. The first that is too large, and all after it, are simulated.

        That order is fixed beforehand, so the choice does not depend on which task happens to finish first.
        """
        check_size(len(variants))
        planned, tell = len(self.runs) + len(variants), self._settings.get("progress") or (lambda *_: None)
        sizes, best = {}, set()
        for variant in (*variants[-1:], *variants[:-1]):  # a range that runs past a limit does so at its end
            with self._about(variant):
                hps, plays_best, can_be_solved = variant.make().outline()  # which refuses a bad one before any work
            sizes[variant.values] = fsum(log(2 + hp) for hp in hps) if can_be_solved else inf  # the ways HP can stand
            best |= {variant.values} if plays_best else set()
            tell(len(self.runs), planned)
        queue = sorted(variants, key=lambda variant: sizes[variant.values])

        def take(found: Generator[Odds | None, None, None], variants: Sequence[Variant]) -> None:
            with closing(found):
                for variant in variants:
                    with self._about(variant):
                        answer = next(found)
                        if answer is None and variant.values in best:
                            raise Refused("this fight has too many states for best play. Use sensible in its place.")
                        if answer is None and self._exact:
                            raise Refused("this fight has too many states for exact odds. Leave out --exact.")
                    if answer is None:
                        self._too_large = sizes[variant.values]
                        return
                    run = Run.of(dict(zip(self._keys, variant.values, strict=True)), answer)
                    self.runs[variant.values] = replace(run, odds=_lean(answer)) if planned > _DETAILED else run
                    tell(len(self.runs), planned)

        task_pool = self._task_pool
        # Best play cannot be simulated. The largest comes first, so that one too large is refused before the rest.
        solved = [variant for variant in reversed(queue) if variant.values in best]
        take(self._solved(task_pool, solved, exact.BEST_PLAY), solved)
        small = [each for each in queue if each.values not in best and sizes[each.values] < self._too_large]
        take(self._solved(task_pool, small, exact.UTMOST if self._exact else exact.QUICK), small)
        rest = [variant for variant in queue if variant.values not in self.runs]
        take(self._simulated(task_pool, map(_problem, rest)), rest)

    def _solved(
        self, task_pool: TaskPool, variants: Sequence[Variant], limits: exact.Limits
    ) -> Generator[Odds | None, None, None]:
        at_once = min(task_pool.width, _SOLVES) if limits is exact.QUICK else 1
        tasks = (partial(odds.solved, _problem(variant), limits, task_pool.pulse) for variant in variants)
        return task_pool.results(tasks, at_once if isinstance(task_pool, Threads) else 2 * task_pool.width)

    def _simulated(self, task_pool: TaskPool, problems: Iterator[Problem]) -> Generator[Odds | None, None, None]:
        simulate = partial(odds.simulated, fights=self._fights, seed=self.seed, margin=self._margin, patience=_PATIENCE)
        if (self._fights or self._margin**-2) <= _LONG:
            return task_pool.results(
                partial(simulate, problem, jobs=1, progress=task_pool.pulse) for problem in problems
            )
        cluster = None if isinstance(task_pool, Threads) else task_pool
        jobs = self._settings.get("jobs")
        return (simulate(problem, jobs=jobs, cluster=cluster) for problem in problems)

    @contextmanager
    def _about(self, variant: Variant) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            which = ", ".join(f"{key} {quote(str(v))}" for key, v in zip(self._keys, variant.values, strict=True))
            raise Refused(f"with {which}: {refusal.cause}", refusal.where) from None


def run_all(keys: Sequence[str], variants: Sequence[Variant], settings: Settings) -> tuple[Runner, list[Run]]:
    with Runner(keys, settings) as runner:
        runner.run(variants)
    return runner, [runner.runs[each.values] for each in variants if each.values in runner.runs]


def _lean(found: Odds) -> Odds:
    none: dict[Any, float] = {}  # shared, since even empty tables add up
    fighters = [replace(each, uses=none, manoeuvres=none, results=none, conditions=none) for each in found.fighters]
    stages = [replace(each, party=[], plan="") for each in found.stages]
    return replace(found, by_round=none, fighters=fighters, stages=stages, counted=found.counted and 0)


def _problem(variant: Variant) -> Problem:
    return variant.make().problem()
