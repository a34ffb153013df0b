"""Works out odds in a process of its own, at the lowest priority, so that they never hold up a command."""

import asyncio
import multiprocessing
import os
import signal
from contextlib import suppress
from dataclasses import asdict
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from affray.odds import exact, simulated, solved
from affray.odds.problem import Problem
from affray.refusal import Refused
from affray.rules.model import BEST

Answer = dict[str, Any]
_MARGIN = 0.01


class _Dropped(Exception):
    pass


class OddsProcess:
    def __init__(self) -> None:
        self._context = multiprocessing.get_context("spawn")
        self._wanted = self._context.RawValue("q", 0)  # the number of the one question still worth answering
        self._turns = asyncio.Lock()
        self._process: BaseProcess | None = None

    async def ask(self, problem: Problem) -> Answer | None:
        """None if it was dropped, as it is by the next question."""
        self.drop()
        number = self._wanted.value
        async with self._turns:
            if number != self._wanted.value:
                return None
            if not (self._process and self._process.is_alive()):
                self._pipe, theirs = self._context.Pipe()
                self._process = self._context.Process(target=_answer_all, args=(theirs, self._wanted), daemon=True)
                self._process.start()
                theirs.close()
            return await asyncio.to_thread(self._exchange, number, problem)

    def drop(self) -> None:
        self._wanted.value += 1

    def close(self) -> None:
        self.drop()
        if self._process:
            self._process.terminate()

    def _exchange(self, number: int, problem: Problem) -> Answer | None:
        try:
            self._pipe.send((number, problem))
            answer: Answer | None = self._pipe.recv()
        except (OSError, EOFError):
            return {"refusal": "the odds could not be worked out. The terminal may say why."}
        return answer


def _answer_all(pipe: Connection, wanted: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends this process
    if hasattr(os, "nice"):
        os.nice(19)
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_answer(wanted, *pipe.recv()))


def _answer(wanted: Any, number: int, problem: Problem) -> Answer | None:
    def check(done: int = 0, planned: int = 0) -> None:
        server = multiprocessing.parent_process()
        if wanted.value != number or not (server and server.is_alive()):
            raise _Dropped

    try:
        if problem.day or BEST not in map(problem.scene.tactic_of, problem.scene.roster):
            odds = solved(problem, exact.BRIEF) or simulated(problem, None, 0, 1, check, _MARGIN)
        elif found := solved(problem, exact.BEST_PLAY, check):
            odds = found
        else:
            return {"refusal": "this fight is too large for its best play to be solved. Choose the sensible tactic."}
    except _Dropped:
        return None
    except Refused as refusal:
        return {"refusal": str(refusal)}
    plans = [{"side": side, "tactic": name, "plan": odds.plan.get(side, "")} for side, name in odds.tactic.items()]
    return {
        "win": list(odds.win.items()),
        "nobody": odds.undecided,
        "margin": odds.margin,
        "rounds": odds.rounds,
        "plans": plans,
        "stages": [asdict(each) for each in odds.stages],
    }
