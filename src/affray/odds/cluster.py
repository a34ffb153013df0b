"""A dask.distributed cluster as a task pool, and a simulation spread over it."""

import gc
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

from affray.odds.problem import Problem
from affray.odds.simulation import Progress, Simulator
from affray.odds.tallies import Counted, Tallies
from affray.odds.task_pool import TaskPool
from affray.refusal import Refused
from affray.words import quote

_PATIENCE = 30  # seconds without any worker
_CONNECTING = 10  # seconds
_TASK_WORK = 1_200_000_000  # a second or two: little is lost with a worker, and an abandoned task soon ends
_PILOT = 64  # fights, which show how long one is


def _connected(client: Any, address: str, name: str) -> Any:
    try:
        if not address.strip():
            raise ValueError("the address is empty")  # dask would start a cluster of its own
        return client(address, timeout=_CONNECTING, set_as_default=False)
    except Exception as error:  # dask has no one class for a bad address, a closed port and a failed handshake
        cause = str(error)
    gc.collect()  # a client that failed to start can hang if it is left to be collected on its own thread, or at exit
    advice = "Give the address that 'dask scheduler' prints, such as tcp://HOST:8786."
    raise Refused(f"{name} cannot be reached ({cause}). {advice}")


class Cluster(TaskPool):
    """A task carries all that it needs and changes nothing, so dask may run it again if its worker dies."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            advice = "Install Affray with it, as in: pip install '/path/to/affray[dask]'"
            raise Refused(f"a scheduler needs the dask extra, which is not installed. {advice}") from None
        self._name = f"the scheduler at {quote(address)}"
        self._killed = distributed.KilledWorker
        self._client = _connected(distributed.Client, address, self._name)
        try:
            with self._explained():
                self._await_workers()
                self._check_versions()
                self.width = max(1, sum(self._client.nthreads().values()))
        except BaseException:
            self.close()
            raise

    def submit(self, task: Callable[[], Any]) -> Any:
        with self._explained():
            return self._client.submit(task, pure=False)

    def result(self, future: Any) -> Any:
        with self._explained():
            while True:
                try:
                    return future.result(timeout=5)
                except TimeoutError:
                    self._await_workers()

    def close(self) -> None:
        self._client.close()

    def _await_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise Refused(f"{self._name} has no workers. Start one with: dask worker ADDRESS") from None

    def _check_versions(self) -> None:
        """Another release may play other fights from the same dice."""
        from importlib import metadata  # slow to import. Its functions can run where Affray is missing.

        own = metadata.distribution("affray").version
        found = self._client.run(metadata.version, "affray", on_error="return")
        try:
            found["the scheduler"] = self._client.run_on_scheduler(metadata.version, "affray")
        except metadata.PackageNotFoundError:
            found["the scheduler"] = None
        for machine, version in found.items():
            if version != own and not isinstance(version, OSError):  # a worker that has just died is no matter
                has = f"Affray {version}" if isinstance(version, str) else "no Affray"
                raise Refused(f"{machine} has {has}. Install Affray {own} on the scheduler and on every worker.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except self._killed:
            advice = "They may be short of memory: see their logs, and give each thread 2 GB."
            raise Refused(f"one task has killed several workers of {self._name}. {advice}") from None
        except Exception as error:
            if not isinstance(error, CancelledError | OSError) and self._client.status == "running":
                raise
            raise Refused(f"{self._name} was lost, or dropped the work. See that it runs, and try again.") from None


class SpreadSimulator:
    """Fight number N has its own dice and tallies are whole numbers, so no way of sharing them out changes the sum."""

    def __init__(self, task_pool: TaskPool, problem: Problem, seed: int, longest: int) -> None:
        self._task_pool = task_pool
        self._task = partial(_played, problem, seed, longest)
        self._counting = partial(_counted, problem, seed, longest)
        self._tallies: Tallies | None = None

    def tallies(self) -> Tallies:
        if self._tallies is None:
            raise KeyboardInterrupt  # only Ctrl-C ends `play` with nothing to show
        return self._tallies

    def count(self, played: int) -> list[Counted]:
        counted: list[Counted] = self._task_pool.result(self._task_pool.submit(partial(self._counting, played)))
        return counted

    def play(self, first: int, end: int, progress: Progress | None = None) -> None:
        if self._tallies is None and end - first > _PILOT:
            self.play(first, first + _PILOT)
            first += _PILOT
        size = _PILOT
        if self._tallies:
            longest = int(_TASK_WORK * self._tallies.total / max(self._tallies.work, self._tallies.total))
            size = max(1, min(longest, -(-(end - first) // self._task_pool.width)))
        tasks = (partial(self._task, start, min(start + size, end)) for start in range(first, end, size))
        with closing(self._task_pool.results(tasks)) as parts:
            for part in parts:
                self._tallies = self._tallies + part if self._tallies else part
                if progress:
                    progress(round(self._tallies.total), end)


def _counted(problem: Problem, seed: int, longest: int, played: int) -> list[Counted]:
    return Simulator(problem, seed, 1, longest).count(played)


def _played(problem: Problem, seed: int, longest: int, first: int, end: int) -> Tallies:
    simulator = Simulator(problem, seed, 1, longest)
    simulator.play(first, end)
    return simulator.tallies()
