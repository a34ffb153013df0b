"""The fight being served, and those who are watching it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from contextvars import copy_context
from typing import TypeVar

from affray.odds.problem import Problem
from affray.refusal import Refused
from affray.table.fight import Fight
from affray.table.journal.history import Step
from affray.table.lookahead.rehearsal import Stage
from affray.web.feed import Feeds, as_json, message
from affray.web.folder.files import Folder
from affray.web.keys import Seat
from affray.web.odds_process import OddsProcess
from affray.web.trend import Trend

T = TypeVar("T")
_LOOK_EVERY = 0.3  # seconds, for commands that a terminal has added to the save
_HEARTBEAT = 1.5  # seconds, by which a page can tell a quiet table from a lost connection


class Room:
    def __init__(self, fight: Fight | None, folder: Folder) -> None:
        self.fight = fight
        self.drafts = OddsProcess()  # for the set-up page, so that it and the fight do not drop each other's questions
        self.days = OddsProcess()
        self._odds_process, self._trend = OddsProcess(), Trend()
        self._desk = ThreadPoolExecutor(1)  # all that touches the fight runs here, one thing at a time
        self._feeds = Feeds(folder)
        self._seats: frozenset[Seat] = frozenset()  # the links that have watched
        self._newcomer = asyncio.Event()
        self._published: tuple[Fight, int] | None = None
        self._odds = b""
        self._news = asyncio.Event()  # replaced each time that it is set
        self._gms = 0  # how many of the GM's pages are open
        self._closed = False
        self._pondering = asyncio.Lock()

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        await self._look()
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(self._follow_save()), group.create_task(self._follow_odds())]
            yield
            for task in tasks:
                task.cancel()

    def close(self) -> None:
        """Ends the streams, which would otherwise keep the server from stopping."""
        self._closed = True
        self._odds_process.close()
        self.drafts.close()
        self.days.close()
        self._announce()

    async def run(self, work: Callable[[Fight], T]) -> T:
        """Does something with the fight, and tells the watchers of any change."""

        def with_fight() -> T:
            if self.fight is None:
                raise Refused("no fight has been started yet.")
            return work(self.fight)

        return await self.between_commands(with_fight)

    async def between_commands(self, work: Callable[[], T]) -> T:
        """The work may put another fight in the place of this one."""

        def published() -> T:
            try:
                return work()
            finally:
                if self._publish(self.fight):
                    loop.call_soon_threadsafe(self._announce)

        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._desk, copy_context().run, published)

    async def ponder(self, work: Callable[[Fight], T]) -> T:
        """Answers a question on a copy, so that no command waits for it. Questions take turns."""

        def copied(fight: Fight) -> Fight:
            fight.refresh()
            return fight.as_at(fight.version)

        async with self._pondering:
            return await asyncio.to_thread(work, await self.run(copied))

    async def seat(self, fight: Fight) -> None:
        await self.between_commands(lambda: setattr(self, "fight", fight))

    async def stream(self, seat: Seat) -> AsyncIterator[bytes]:
        """Nothing queues up for a slow watcher: one that has missed a message gets the whole of the latest."""
        had, odds, now = None, b"", asyncio.get_running_loop().time
        beat = now() + _HEARTBEAT
        self._seats |= {seat}
        self._newcomer.set()
        self._gms += seat.gm
        try:
            if seat.gm:
                self._announce()
            while not self._closed:
                news, (latest, you) = self._news, self._feeds.latest.get(seat, (None, None))
                if latest and latest.number != had:
                    yield latest.told(had, you)
                    had = latest.number
                if seat.gm and latest and odds != self._odds:
                    yield (odds := self._odds)
                if now() >= beat:
                    yield message("beat", b"null")
                    beat = now() + _HEARTBEAT
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), beat - now())
        finally:
            self._gms -= seat.gm

    def _publish(self, fight: Fight | None) -> bool:
        if fight and self._published != (fight, fight.version):
            self._published = fight, fight.version
            self._odds_process.drop()
            self._publish_odds(fight)
        return self._feeds.update(fight, self._seats)

    def _publish_odds(self, fight: Fight) -> None:
        self._odds = message("odds", as_json(self._trend.plain(fight.history.steps)))

    def _announce(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    async def _look(self) -> None:
        with suppress(Refused):  # the next command will report a save that has gone
            await self.run(Fight.refresh)

    async def _follow_save(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._newcomer.wait(), _LOOK_EVERY)
            self._newcomer.clear()
            await self._look()

    async def _follow_odds(self) -> None:
        while not self._closed:
            news = self._news
            if not (self._gms and self.fight and await self._add_point()):
                await news.wait()

    async def _add_point(self) -> bool:
        def question(fight: Fight) -> tuple[int, Step, Stage] | None:
            number = self._trend.wanted(fight.history.steps)
            return None if number is None else (number, fight.history.steps[number], fight.snapshot(number))

        if (asked := await self.run(question)) is None or self._closed:
            return False
        number, step, stage = asked
        published, scene = self._published, await asyncio.to_thread(stage)
        if published == self._published and (answer := await self._odds_process.ask(Problem(scene, unordered=False))):
            await self.run(lambda _: self._trend.add(number, step, answer))
            await self.run(self._publish_odds)
            self._announce()
        return True
