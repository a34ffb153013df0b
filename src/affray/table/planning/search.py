"""Improves a plan by trying one change at a time in whole fights, with the same dice for each.

The sides take turns. Where they go on answering each other, each keeps the plan that fared least badly.
"""

import numpy as np

from affray.engine.plan import Plan
from affray.kernel.compiled.trials import STALLED, WON
from affray.native.image import Words
from affray.table.field.scene import Scene
from affray.table.planning.appraisal import first_plan
from affray.table.planning.changes import Change, changes
from affray.table.planning.muster import Muster
from affray.table.planning.racing import MOST_FIGHTS, Race
from affray.table.planning.trials import Tester

EFFORT = 400_000_000
_CROWD = 8  # fighters, past which a fight gets a quarter of that, since few changes can be told from luck
ROUNDS = 150  # after which a fight is taken to have stalled
_PASSES = 3
_SURVEYED = 48  # fights


def _fleeing(scores: Words) -> Words:
    """With a stall as worse than a loss."""
    return np.where((scores >= STALLED) & (scores < WON), scores - WON, scores)


def planned(muster: Muster) -> Plan:
    scene = muster.staged()
    muster.install(scene, first_plan(muster, scene))
    if scene.state.plan.named:
        _survey(scene)
    sides = [side for side in dict.fromkeys(each.side for each in muster.models) if changes(muster, scene.state, side)]
    # Among three who all plan, each change shifts whom the others gang up on, and the search would only wander.
    if sides and (len(muster.sides) == 2 or scene.state.plan.waits):
        _Search(muster, scene).run(sides)
    return scene.state.plan


def _survey(scene: Scene) -> None:
    """Notes who is ever asked what, so that no change is tried that could make no difference."""
    plan, listing = scene.state.plan, scene.program.linker.listing
    tester = Tester(scene, unordered=True, longest=EFFORT // (10 * _SURVEYED), rounds=ROUNDS)
    asked = tester.questions(len(listing.options), _SURVEYED).tolist()
    after_a_blow = {
        offer.number
        for at, source in listing.sources.items()
        for offer in listing.steps[at].offers
        if "damage" in source.frame.values
    }
    for number, at in enumerate(plan.options):
        for conduct, (times, damage) in zip(plan.conducts, asked[number], strict=True):
            conduct.responses[at].offered = times > 0
            conduct.responses[at].at_stake = round(damage / max(1, times)) * (number in after_a_blow)


class _Search(Race):
    def __init__(self, muster: Muster, scene: Scene) -> None:
        self._muster, self._state = muster, scene.state
        self._effort = EFFORT if len(scene.roster) <= _CROWD else EFFORT // 4
        self._tester = Tester(scene, unordered=True, longest=self._effort // 30, rounds=ROUNDS)
        super().__init__(self._tester.cost())

    def run(self, sides: list[int]) -> None:
        settings = {side: dict.fromkeys(each.setting for each in self._changes(side)) for side in sides}
        plans = {side: [[Change(each, each.value) for each in settings[side]]] for side in sides}
        settled, turns = 0, sides * _PASSES
        for turn, side in enumerate(turns):
            if settled == len(sides) or self.work >= self._effort:
                break
            share = (self._effort - self.work) // min(len(turns) - turn, len(sides) + 1)
            if changed := self.improve(side, self._changes(side), self.work + share):
                plans[side].append([Change(each, each.value) for each in settings[side]])
            settled = 0 if changed else settled + 1
        if len(sides) == len(self._muster.sides) == 2 and settled < 2 and max(map(len, plans.values())) > 2:
            self._keep_safest(*plans.values())

    def _changes(self, side: int) -> list[Change]:
        return changes(self._muster, self._state, side)

    @property
    def work(self) -> int:
        return self._tester.work

    def scores(self, side: int, first: int, end: int) -> Words:
        return self._tester.scores(side, first, end)

    def gains(self, change: Change, side: int, first: int, usual: Words) -> Words:
        """On the one side alone, and only in compiled code's copy of the plan."""
        setting = change.setting
        self._tester.image.set(setting.things[0], setting.name, change.value)
        scores = self.scores(side, first, first + len(usual))
        self._tester.image.set(setting.things[0], setting.name, setting.value)
        # To heal for ever may be the best that a side can do, but to run for ever is to flee.
        return _fleeing(scores) - _fleeing(usual) if setting.name == "stance" else scores - usual

    def make(self, *made: Change) -> None:
        for (things, name), value, _ in made:
            for thing in things:
                setattr(thing, name, value)
                self._tester.image.set(thing, name, value)

    def _keep_safest(self, ours: list[list[Change]], theirs: list[list[Change]]) -> None:
        fights = min(MOST_FIGHTS, 1 + self._effort // (8 * self._cost * len(ours) * len(theirs)))
        scores = np.zeros((len(ours), len(theirs)), np.int64)
        for row, column in np.ndindex(len(ours), len(theirs)):
            self.make(*ours[row], *theirs[column])
            scores[row, column] = self._tester.scores(0, 0, fights).sum()
        # Of equals, the later has had more put right.
        self.make(*ours[-1 - int(scores.min(1)[::-1].argmax())], *theirs[-1 - int(scores.max(0)[::-1].argmin())])
