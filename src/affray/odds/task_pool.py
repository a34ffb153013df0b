"""Where tasks run: on this machine's threads, or on anything else that hands out futures."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from threading import Event
from typing import Any, TypeVar

T = TypeVar("T")


class TaskPool(ABC):
    width: int  # how many tasks it runs at once
    pulse: Callable[..., None] | None = None  # for a task to call now and then; it raises once nobody is waiting

    @abstractmethod
    def submit(self, task: Callable[[], Any]) -> Any: ...

    @abstractmethod
    def close(self) -> None: ...

    def result(self, future: Any) -> Any:
        return future.result()

    def results(self, tasks: Iterable[Callable[[], T]], ahead: int | None = None) -> Generator[T, None, None]:
        """In order. Unlike `Executor.map`, it draws only `ahead` tasks at a time, so they need not all be in memory."""
        waiting: deque[Any] = deque()
        try:
            for task in tasks:
                waiting.append(self.submit(task))
                if len(waiting) >= (ahead or 4 * self.width):
                    yield self.result(waiting.popleft())
            while waiting:
                yield self.result(waiting.popleft())
        finally:
            for future in waiting:
                future.cancel()


class Threads(TaskPool):
    """Threads are enough, since the kernel runs without the GIL."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.pulse = self._check_wanted
        self._pool = ThreadPoolExecutor(width)
        self._closed = Event()

    def submit(self, task: Callable[[], Any]) -> Any:
        return self._pool.submit(task)

    def close(self) -> None:
        self._closed.set()
        self._pool.shutdown(cancel_futures=True)

    def _check_wanted(self, *_: object) -> None:
        if self._closed.is_set():
            raise CancelledError
