"""Fits the party's plans to a whole day. It starts from spending freely, and keeps changes that win more trial days."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from affray.engine.arrivals import IS_DEAD
from affray.engine.parts import HEAL, HP, PLAIN, SENSIBLE
from affray.engine.plan import NEVER, ONLY_THE_FALLEN, USUAL, Conduct, Ration
from affray.engine.state import DEAD, STANDING, Fighter
from affray.kernel.compiled.trials import WON
from affray.native.image import Image, Words
from affray.table.lookahead.days import Layout, share_rows
from affray.table.planning.basis import Stood, basis_of
from affray.table.planning.changes import Change, Setting
from affray.table.planning.muster import Muster
from affray.table.planning.preparing import install_plan, remembered
from affray.table.planning.racing import Race
from affray.table.planning.search import EFFORT, ROUNDS
from affray.table.planning.trials import Tester

_PASSES = 6
_NEAR_ENOUGH = WON * 0.02
_TENDS = (USUAL, USUAL // 2, ONLY_THE_FALLEN, NEVER)
_UNLESS = (USUAL // 8, USUAL // 3, USUAL, NEVER)
_FOR_THE_REST = 10  # how many times less than in one fight all but winning counts for


def prepare_day(layout: Layout) -> None:
    scenes = [each.scene for each in layout.stages]
    if any(scene.state.plan.conducts for scene in scenes):
        return
    for number in range(len(scenes)):
        _plan_alone(layout, number)
    spenders = [list(_rationed(layout, number)) for number in range(len(scenes) - 1)]
    settings = [setting for each in spenders for setting in _own_settings(each)]
    if any(each.name != "as_plain" for each in settings):  # or else there is nothing to save
        fights = [(Muster(scene).key, scene.players) for scene in scenes if scene.basis]
        key = ascii((fights, layout.start, layout.carried))
        for setting, value in zip(settings, remembered(key, lambda: _found(layout, spenders, settings)), strict=True):
            setattr(setting.things[0], setting.name, value)


def _plan_alone(layout: Layout, number: int) -> None:
    """With all who may be on their feet, as after a rest. Whoever the plan leaves out is not played by it."""
    scene = layout.stages[number].scene
    basis = basis_of(scene)
    stood = [Stood(*each) for each in basis["fighters"]]
    for member in (each.member for each in layout.carried[number]):
        fighter, was = scene.state.fighters[member.fighter], stood[member.fighter]
        if layout.start[member.column + IS_DEAD]:
            stood[fighter.index], fighter.tactic = was._replace(status=DEAD, conditions=[]), PLAIN
        elif was.status != STANDING:
            was.pools[HP] = max(1, fighter.max_hp // 2)
            stood[fighter.index] = was._replace(status=STANDING, conditions=[])
    sides = {each.side for each in scene.roster if stood[each.index].status == STANDING}
    if len(sides) > 1 and any(each.tactic == SENSIBLE for each in scene.roster):
        scene.basis = basis | {"fighters": list(map(list, stood))}
        install_plan(scene)
    for fighter in () if scene.state.plan.conducts else scene.roster:
        fighter.tactic = PLAIN


def _rationed(layout: Layout, number: int) -> Iterator[tuple[Fighter, Conduct]]:
    """Gives each of the party a conduct of its own, with a ration of each pool that it spends and that lasts."""
    scene = layout.stages[number].scene
    state, conducts = scene.state, list(scene.state.plan.conducts)
    state.plan, made = replace(state.plan, conducts=conducts, in_a_day=1), set()
    for member, *_ in layout.carried[number] if conducts else ():
        fighter = state.fighters[member.fighter]
        is_ours = scene.sides[fighter.side] == scene.players and fighter.tactic == SENSIBLE
        if is_ours and fighter.conduct not in made:
            made.add(fighter.conduct)
            spent = {cost.pool for ability in fighter.kit.abilities for cost in ability.costs}
            rations = [Ration(each.pool) for each in member.pools if each.pool in spent]
            old = conducts[fighter.conduct]
            conducts[fighter.conduct] = replace(old, rations=rations, responses=list(map(replace, old.responses)))
            yield fighter, conducts[fighter.conduct]


def _own_settings(spenders: list[tuple[Fighter, Conduct]]) -> Iterator[Setting]:
    for _, conduct in spenders:
        yield Setting((conduct,), "as_plain")
        yield from (Setting((each,), name) for each in conduct.rations for name in ("kept", "unless", "tends"))
        yield from (Setting((each,), "keenness") for each in conduct.responses if each.offered)


def _heals_by(fighter: Fighter, ration: Ration) -> bool:
    heals = (each for each in fighter.kit.abilities if each.does == HEAL)
    return any(cost.pool == ration.pool for each in heals for cost in each.costs)


def _changes(spenders: list[list[tuple[Fighter, Conduct]]], singly: bool) -> list[Change]:
    """Those for the whole party can be told from luck soonest. `singly` adds those for each member."""
    rations = [[(fighter, ration) for fighter, conduct in each for ration in conduct.rations] for each in spenders]
    everyone = [each for fight in rations for each in fight]
    found = [Change(Setting(tuple(conduct for _, conduct in each), "as_plain"), 1) for each in spenders]
    for some in (everyone, *rations, *([each] for each in everyone if singly)):
        every, healing = tuple(r for _, r in some), tuple(r for fighter, r in some if _heals_by(fighter, r))
        others = tuple(each for each in every if each not in healing)
        found += [Change(Setting(healing, "tends"), each) for each in _TENDS]
        found += [Change(Setting(healing, "kept"), NEVER, (("tends", each),)) for each in _TENDS[:2]]
        found += [Change(Setting(each, "kept"), NEVER) for each in (every, others, healing)]
        found += [Change(Setting(tuple(r for r in every if r.kept), "unless"), each) for each in _UNLESS]
    for fighter, ration in everyone if singly else ():
        found += [Change(Setting((ration,), "kept"), fighter.kit.most[ration.pool] * each // 4) for each in range(4)]
    responses = (each for fight in spenders for _, conduct in fight for each in conduct.responses if each.offered)
    found += [Change(Setting((each,), "keenness"), 0) for each in responses]
    return [each for each in dict.fromkeys(found) if any(getattr(*part[:2]) != part[2] for part in _parts(each))]


def _parts(change: Change) -> list[tuple[object, str, int]]:
    numbers = ((change.setting.name, change.value), *change.also)
    return [(thing, name, value) for thing in change.setting.things for name, value in numbers]


def _found(layout: Layout, spenders: list[list[tuple[Fighter, Conduct]]], settings: list[Setting]) -> list[int]:
    effort = EFFORT * len(layout.stages) // 4
    search = _Search(layout, spenders, effort)
    for done in range(_PASSES):
        if not search.improve(0, _changes(spenders, singly=done > 0), effort if done else effort // 2) and done:
            search.at_first *= 4  # a change that tells in few days may have been dropped for showing nothing
    return [each.value for each in settings]


class _Search(Race):
    def __init__(self, layout: Layout, spenders: list[list[tuple[Fighter, Conduct]]], effort: int) -> None:
        self._testers = [Tester(each.scene, True, effort // 100, ROUNDS, layout) for each in layout.stages]
        self._in_hand = layout.in_hand
        self._images: dict[object, Image] = {
            thing: tester.image
            for tester, fight in zip(self._testers, spenders, strict=False)
            for _, conduct in fight
            for thing in (conduct, *conduct.rations, *conduct.responses)
        }
        share_rows(layout, [(each.image, each.day) for each in self._testers])
        super().__init__(len(self._testers) * max(each.cost() for each in self._testers), _NEAR_ENOUGH)

    @property
    def work(self) -> int:
        return sum(each.work for each in self._testers)

    def scores(self, side: int, first: int, end: int) -> Words:
        """The last fight's, which is 0 if it is not reached."""
        found = []
        for start in range(first, end, self._in_hand):
            *_, last = (each.scores(each.day.players, start, min(end, start + self._in_hand)) for each in self._testers)
            found.append(np.where(last >= WON, WON + (last - WON) // _FOR_THE_REST, last // _FOR_THE_REST))
        return np.concatenate(found)

    def gains(self, change: Change, side: int, first: int, usual: Words) -> Words:
        before = [(thing, name, getattr(thing, name)) for thing, name, _ in _parts(change)]
        self.make(change)
        scores = self.scores(side, first, first + len(usual))
        self._set(before)
        return scores - usual

    def make(self, *made: Change) -> None:
        self._set([part for each in made for part in _parts(each)])

    def _set(self, parts: list[tuple[object, str, int]]) -> None:
        for thing, name, value in parts:
            setattr(thing, name, value)
            self._images[thing].set(thing, name, value)
