"""Runs the compiled trials on a scene."""

from collections.abc import Callable, Sequence

import numpy as np

from affray.engine.choices import Choice
from affray.engine.parts import NOBODY, UNLIMITED, Kit
from affray.engine.state import Fighter
from affray.kernel.compiled.graph import Walk
from affray.kernel.compiled.probes import POOLS, ROUNDS, rehearse, sample
from affray.kernel.compiled.trials import Probe, Trials, try_out
from affray.kernel.machine import Allowance, Machine, index_for
from affray.kernel.setup import Setup
from affray.native.image import Words
from affray.table.field.scene import Scene
from affray.table.lookahead.days import Layout, day_of
from affray.table.lookahead.lineup import lineup

_NO_OPENING = Choice(NOBODY)
_MOST_TABLES = 60
_FEW_SHEETS = 5  # past which too few rolls are alike for tables to pay


class Tester:
    def __init__(
        self, scene: Scene, unordered: bool, longest: int = 0, rounds: int = UNLIMITED, layout: Layout | None = None
    ) -> None:
        """A fight that takes more than the `longest` work or so many `rounds` is scored as it then stands."""
        setup = Setup(scene.program, scene.state)
        tables = _MOST_TABLES * (len(set(scene.sheets)) <= _FEW_SHEETS)
        self.day = day_of(scene, setup.rolls.compiler, layout)

        def job(walk: Walk) -> Trials:
            rolled = lineup(scene, setup.rolls.compiler, unordered, bool(self.day.varies))
            job = Trials(walk, walk.fight, rolled, self.day, [], index_for(tables + 1), tables, [], [])
            job.last_round, job.longest = scene.state.round + rounds, longest
            return job

        self._machine = Machine(setup, Allowance(1, 0, 0), job)
        self._machine.keep_copy(self._machine.job, "template")
        self.image = self._machine.image
        self.work = 0  # in all
        self.unfinished = 0  # of the fights that were last scored

    def kit_of(self, fighter: Fighter) -> Kit:
        """With its roles."""
        return self._machine.fight.state.fighters[fighter.index].kit

    def sample(self, probes: Sequence[Probe], rolls: int) -> tuple[Words, Words]:
        """The strikes in one use, and a row of outcomes, for each probe."""
        found = self._probe(sample, probes, rolls, 1 + rolls)
        return found[:, 0], found[:, 1:]

    def rehearse(self, probes: Sequence[Probe], times: int, emptied: list[int]) -> Words:
        """For each probe, the rows of totals that `probes.py` lays out."""
        width = POOLS + len(emptied) + len(self._machine.fight.state.rules.conditions)
        self.image.attach(self._machine.job, "emptied", np.array(emptied, np.int64), len(emptied))
        return self._probe(rehearse, probes, times, (1 + ROUNDS) * width).reshape(len(probes), -1, width)

    def _probe(self, entry: Callable[[Trials], int], probes: Sequence[Probe], times: int, size: int) -> Words:
        job, found = self._machine.job, np.zeros((len(probes), size), np.int64)
        self.image.attach(job, "probes", np.array(probes, np.int64), len(probes))
        self.image.attach(job, "found", found.ravel(), found.size)
        self.image.set(job, "end", times)
        self._machine.run(entry, job)
        return found

    def questions(self, options: int, fights: int) -> Words:
        """By option and conduct: how often it was open in so many fights, and the damage that was at stake in all."""
        job, asked = self._machine.job, np.zeros((options, len(self._machine.fight.state.plan.conducts), 2), np.int64)
        self.image.attach(job, "asked", asked.ravel(), asked.size)
        self.scores(0, 0, fights)
        self.image.attach(job, "asked", asked.ravel(), 0)
        return asked

    def cost(self) -> int:
        """The work of a fight. They are played twice, since the first time also makes their tables."""
        self.scores(0, 0, 2)
        before = self.work
        self.scores(0, 0, 2)
        return (self.work - before) // 2

    def scores(self, side: int, first: int, end: int, opening: Choice = _NO_OPENING) -> Words:
        """Of the fights with these numbers, each of which begins with the `opening` if there is one."""
        job, found = self._machine.job, np.zeros(end - first, np.int64)
        self.image.attach(job, "found", found, 0)
        for name, value in (("side", side), ("first", first), ("end", end), ("opening", opening)):
            self.image.set(job, name, value)
        self.work, self.unfinished = self._machine.run(try_out, job), self.image.get(job, "unfinished")
        return found
