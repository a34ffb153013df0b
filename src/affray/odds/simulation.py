"""Simulated odds: compiled code plays numbered fights on several threads."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import reduce
from operator import add
from threading import Lock

from affray.dice.cup import secret_for
from affray.kernel.compiled.fights import ROLLING, TABLED, TRYING, Batch, Count, simulate
from affray.kernel.compiled.graph import Walk
from affray.kernel.compiled.hashing import Slot
from affray.kernel.exploring import ROUNDS_LISTED
from affray.kernel.machine import Allowance, Machine, index_for
from affray.kernel.setup import Setup
from affray.native.image import room
from affray.native.primitives import times_plus
from affray.native.shapes import Known, shape_of
from affray.odds.problem import Problem
from affray.odds.tallies import Counted, Tallies, Tally
from affray.table.field.scene import Scene
from affray.table.lookahead.days import day_of, share_rows
from affray.table.lookahead.lineup import lineup

MARGIN = 0.001
# Work is counted alike on every machine, in units of about a nanosecond of one core.
EFFORT = 4_000_000_000  # after which a run that was given no number of fights stops short of the margin
ENDLESS = 1 << 60
_TRIAL_DRAWS, _TRIAL_WORK = 6_000, 20_000_000
_CHUNK = 10_000_000  # that a thread takes on at a time
WORTH_COMPILING = 250_000_000  # for one shape, which takes about as long as the general edition would lose
# What occurs is counted in so many fights if that is quick, or in one for so many played, and within this work.
_COUNTED, _ONE_IN, _COUNTING_WORK = 2_000, 1_000, 250_000_000
_PROOF = Allowance(100_000, 0, 1_000_000, 10)
_COUNTS, _NUMBERS = ("wins", "counts", "by_round", "stalemate"), ("unfinished", "rounds", "work")  # of a batch
_spent: Counter[Known] = Counter()  # on each shape by this process, so that the small runs of a study add up
Progress = Callable[[int, int], None]  # told the fights played, and how many are planned


class _Fight:
    """One of a day's fights, or the only one, with a machine for each thread."""

    def __init__(self, problem: Problem, scene: Scene, seed: int, longest: int) -> None:
        self.setup = Setup(scene.program, scene.state)
        self._day = day_of(scene, self.setup.rolls.compiler, problem.layout)
        self._lineup = lineup(scene, self.setup.rolls.compiler, problem.unordered, bool(self._day.varies))
        self._layout, self._seed, self._longest = problem.layout, times_plus(seed, 1, self._day.salt), longest
        self.work = 1.0  # for each day, at a guess
        self.machines = [self.machine()]
        self.shape = shape_of(self.machines[0].job)
        self.edition: Known = None  # the shape, once there is code for it

    def machine(self) -> Machine[Batch]:
        state = self.setup.state

        def job(walk: Walk) -> Batch:
            return Batch(
                fight=walk.fight,
                lineup=self._lineup,
                day=self._day,
                walk=walk,
                doomed=index_for(100_000),
                template=[],
                method=TRYING,
                tables=index_for(500),
                met=index_for(30_000),
                recent=[Slot(0, 0)] * len(state.fighters),
                wins=[0] * (len(state.sides) + 1),
                counts=[Count(0, 0, 0, 0) for _ in state.fighters],
                by_round=room(int, ROUNDS_LISTED + 1, full=True),
                stalemate=[0] * 3,
            )

        machine = Machine(self.setup, _PROOF, job)
        machine.keep_copy(machine.job, "template")
        self._try(machine)
        for name, value in (("method", machine.job.method), ("seed", self._seed), ("longest", self._longest)):
            machine.image.set(machine.job, name, value)
        # Where the work decides when to stop, it must not depend on how the fights were shared out.
        machine.image.set(machine.job, "remembers", self._longest == ENDLESS)
        return machine

    def _try(self, machine: Machine[Batch]) -> None:
        """Plays a few fights that do not count. They are the same for every seed and thread, and so are the tables."""
        image, batch, played = machine.image, machine.job, 0
        share_rows(self._layout, [(image, batch.day)])
        image.set(batch.day, "opens", 1)
        while image.get(batch, "draws") < _TRIAL_DRAWS and (left := _TRIAL_WORK - image.get(batch, "work")) > 0:
            image.set(batch, "longest", left)
            image.set(batch, "end", played + 1 + played // 2)
            played = machine.run(simulate, batch)
        self.work = image.get(batch, "work") / played
        batch.method = TABLED if 2 * image.get(batch, "tabled") > image.get(batch, "draws") else ROLLING
        image.set(batch.day, "opens", batch.day.opens)
        for thing, name in (*((batch, each) for each in _COUNTS), (batch.day, "totals")):
            image.rows(thing, name)[:] = 0
        for name in _NUMBERS:
            image.set(batch, name, 0)


class Simulator:
    def __init__(self, problem: Problem, seed: int, jobs: int, longest: int = ENDLESS) -> None:
        """A fight that takes more than the `longest` work is left unfinished. Of a day, each number is a whole one."""
        problem.prepared()
        self._fights = [_Fight(problem, scene, seed, longest) for scene in problem.scenes]
        self._layout, self._jobs, self._threads = problem.layout, jobs, 1
        self._most_at_once = problem.layout.in_hand if problem.layout else ENDLESS
        self._share_rows()
        self._lock = Lock()
        self._next = self._played = 0
        self._trial_work = 1 + int(sum(each.work for each in self._fights))  # which no seed or sharing out can change
        self._final: Tallies | None = None

    def tallies(self) -> Tallies:
        return self._final or Tallies([reduce(add, map(_tally, each.machines)) for each in self._fights])

    def count(self, played: int) -> list[Counted]:
        """What occurs in a sample of fights, once so many have been played. It plays no more after this.

        The sample is rolled die by die in the general edition, so that the other fights pay nothing for it.
        """
        self._final, found = self.tallies(), []
        least = min(_COUNTED, played, _TRIAL_WORK // 2 // self._trial_work)
        size = max(1, min(max(least, played // _ONE_IN), _COUNTING_WORK // self._trial_work, self._most_at_once))
        for fight in self._fights:
            machine, occurred = fight.machines[0], fight.setup.empty_counts().astype(int)
            image, batch = machine.image, machine.job
            image.attach(batch, "occurred", occurred.reshape(-1), occurred.size)
            image.attach(batch, "occurring", occurred.flatten(), occurred.size)
            image.rows(batch, "wins")[:] = 0
            image.set(machine.fight.state.scratch, "noting", 1)
            image.set(batch, "method", ROLLING)
            with ThreadPoolExecutor(1) as pool:
                try:
                    pool.submit(_play, machine, 0, size, None).result()
                finally:
                    fight.setup.stop()
            found.append(Counted(occurred.astype(float), float(image.rows(batch, "wins").sum())))
        return found

    def play(self, first: int, end: int, progress: Progress | None = None) -> None:
        """Plays the fights with these numbers. After Ctrl-C, the tallies hold all that were finished."""
        self._next = self._played = first
        tallies = self.tallies()
        for fight, tally in zip(self._fights, tallies.fights, strict=True) if tallies.total else ():
            fight.work = tally.work / tallies.total
        work = sum(each.work for each in self._fights) * (end - first)
        setting_up = sum(_TRIAL_WORK // 2 + 2_000 * len(each.machines[0].image.words) for each in self._fights)
        while self._threads < min(self._jobs, end - first, work / setting_up):
            self._add_thread()
        for fight in self._fights:
            _spent[fight.shape] += int(fight.work * (end - first) / self._threads)
            fight.edition = fight.shape if fight.machines[0].library.has(simulate, fight.shape) else None
        with ThreadPoolExecutor(self._threads) as pool:
            try:
                running = [pool.submit(self._run, thread, end) for thread in range(self._threads)]
                while wait(running, 0.1, FIRST_EXCEPTION).not_done and not self._is_halted():
                    if any(each.done() and each.exception() for each in running):
                        self._stop()
                    elif progress:
                        progress(self._played, end)
                for each in running:
                    each.result()
            except BaseException:
                self._stop()
                raise

    def _add_thread(self) -> None:
        made = [fight.machine() for fight in self._fights]
        for fight, machine in zip(self._fights, made, strict=True):
            fight.machines.append(machine)
        self._threads += 1
        self._share_rows()

    def _share_rows(self) -> None:
        share_rows(self._layout, [(each.machines[-1].image, each.machines[-1].job.day) for each in self._fights])

    def _is_halted(self) -> bool:
        return any(each.setup.halt for each in self._fights)

    def _stop(self) -> None:
        for fight in self._fights:
            fight.setup.stop()

    def _run(self, thread: int, end: int) -> None:
        size = 1
        while not self._is_halted():
            with self._lock:
                # Smaller shares toward the end, so that the threads finish together.
                size = min(size, self._most_at_once, -(-(end - self._next) // self._threads))
                first, self._next = self._next, self._next + size
            if not size:
                return
            work, last = 0, first + size
            for fight in self._fights:
                machine = fight.machines[thread]
                work -= machine.image.get(machine.job, "work")
                last = _play(machine, first, last, fight.edition)
                work += machine.image.get(machine.job, "work")
                if not thread and _spent[fight.shape] >= WORTH_COMPILING:
                    machine.library.entry(simulate, fight.shape)  # the others play on meanwhile
                    fight.edition = fight.shape
            with self._lock:
                self._played += last - first
            size = max(1, min(16 * size, _CHUNK * size // (1 + work)))


def _play(machine: Machine[Batch], first: int, end: int, edition: Known) -> int:
    """Gives the number that it stopped at."""
    machine.image.set(machine.job, "next", first)
    machine.image.set(machine.job, "end", end)
    return machine.run(simulate, machine.job, edition)


def _tally(machine: Machine[Batch]) -> Tally:
    image, batch = machine.image, machine.job
    wins, counts, by_round, stalemate = (image.rows(batch, name).astype(float) for name in _COUNTS)
    unfinished, rounds, work = (image.get(batch, name) for name in _NUMBERS)
    rows = image.rows(batch.day, "totals").astype(float).reshape(2, len(batch.day.start))
    return Tally(wins.ravel(), counts, by_round.ravel(), stalemate.ravel(), unfinished, rounds, work, rows=rows)


def next_goal(tallies: Tallies, reached: float, margin: float, effort: int) -> int:
    """How many fights to have played before looking again. It follows from the tallies alone, never from the clock."""
    played = round(tallies.total)
    affordable = int(played * effort / max(tallies.work, 1))
    if reached <= margin or affordable <= played * 1.01:
        return played
    wanted = played * (reached / margin) ** 2 * 1.002
    return min(affordable, 1 + int(max(played, min(wanted, 8 * played))))


def kernel_seed(seed: int | None) -> int:
    return int.from_bytes(secret_for(seed)[:8], signed=True)
