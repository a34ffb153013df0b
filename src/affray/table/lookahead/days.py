"""Lays a day out for compiled code: what is rolled as each fight opens, and where each member's numbers are kept."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from affray.dice.formula import NoNames, Number, Sum
from affray.encounter.rolls import groups
from affray.engine import arrivals
from affray.engine.arrivals import OWN_COLUMNS, KeptCondition, KeptPool, Member
from affray.engine.dice import scramble
from affray.engine.parts import NO_MOMENT
from affray.engine.state import Fighter
from affray.kernel.compiled.days import Day, Dice
from affray.native.image import Image, Words
from affray.program import pools, rests, shortcuts
from affray.program.formulas import Compiler
from affray.program.lasting import lasting_pools, lasts
from affray.rules.model import Boost
from affray.rules.triggers import saved_condition
from affray.table.field.scene import Scene
from affray.table.party.members import lasting
from affray.words import fold, key

_WORDS = 1 << 18  # for the days in hand, on each thread


class Stage(NamedTuple):
    name: str
    rest: Fraction  # the hours since the fight before
    scene: Scene


class Carried(NamedTuple):
    """A member, in one fight."""

    member: Member
    rest: Fraction  # the hours since it last fought
    earlier: Mapping[str, Fraction]  # those that it had before the day, if it has not fought since
    labels: list[str]  # of its pools


class Layout:
    """A day is a row of numbers. Making this gives each fight the conditions that may be carried into it."""

    def __init__(self, stages: Sequence[Stage]) -> None:
        self.stages, self.start = stages, [0]
        self.carried: list[list[Carried]] = []
        self._columns: dict[Hashable, int] = {}
        returning = {fold(name) for each in stages for name in _returning(each.scene)}
        hours, last_fought, borne = Fraction(), dict[Hashable, Fraction](), dict[Boost, None]()
        for _, rest, scene in stages:
            hours += rest
            for boost in borne:
                scene.program.number(_under(scene, boost))
            given = (scene.program.boosts[each] for each in shortcuts.given_for_good(scene.state))
            borne |= dict.fromkeys(each for each in given if lasts(scene.rules, each, NO_MOMENT))
            self.carried.append([])
            for index in lasting(scene):
                fighter, name = scene.state.fighters[index], fold(scene.names[index])
                if (is_player := scene.sides[fighter.side] == scene.players) or name in returning:
                    member, labels = self._member(scene, fighter, who := (is_player, name), list(borne))
                    earlier = {} if who in last_fought else scene.rested.get(index, {})
                    self.carried[-1].append(Carried(member, hours - last_fought.get(who, 0), earlier, labels))
                    last_fought[who] = hours
        self.in_hand = 1 << max(0, (_WORDS // len(self.start)).bit_length() - 1)  # days

    def _member(self, scene: Scene, fighter: Fighter, who: Hashable, borne: list[Boost]) -> tuple[Member, list[str]]:
        """What no earlier fight has a column for begins the day as it is here."""
        known, rules, sheet = len(self.start), scene.rules, scene.sheets[fighter.index]
        kept, labels = [], []
        for name in sorted(lasting_pools(rules), key=lambda name: (name == "hp", name != rules.drained)):
            pool = pools.DRAINED if name == rules.drained else pools.index_of(rules, name)
            if fighter.kit.most[pool] or scene.state.rules.script.limits_change:
                kept.append(KeptPool(pool, self._column((who, name), 2), 0))
                labels.append(name)
        for at, pool in pools.of_uses(rules, sheet).items():
            if sheet.usable[at].uses_last:
                kept.insert(0, KeptPool(pool, self._column((who, "uses", key(sheet.usable[at].name)), 2), 1))
                labels.insert(0, sheet.usable[at].name)
        numbered = [(scene.program.number(_under(scene, each)), self._column((who, each), 1)) for each in borne]
        conditions = [KeptCondition(*each) for each in numbered]
        member = Member(fighter.index, self._column(who, OWN_COLUMNS), bool(sheet.rolled_hp), kept, conditions, [])
        row = list(self.start)
        arrivals.note_down(scene.state, member, row, 0)
        self.start[known:] = row[known:]
        return member, labels

    def _column(self, what: Hashable, width: int) -> int:
        if what not in self._columns:
            self._columns[what] = len(self.start)
            self.start += [0] * width
        return self._columns[what]


def _returning(scene: Scene) -> list[str]:
    return [name for name, sheet in zip(scene.names, scene.sheets, strict=True) if sheet.returns]


def _under(scene: Scene, boost: Boost) -> Boost:
    """With its triggers read under this fight's own rules."""
    return saved_condition(scene.rules, boost.name, boost.adds, boost.fatal, boost.does) if boost.does else boost


def day_of(scene: Scene, compiler: Compiler, layout: Layout | None) -> Day:
    """The scene is one of the layout's, or else a fight by itself."""
    hp = [
        Dice(compiler.compile(Sum(((1, dice.formula), (-1, Number(dice.usual)))), NoNames()), [index])
        for index, sheet in enumerate(scene.sheets)
        if (dice := sheet.rolled_hp)
    ]
    counts = [
        Dice(compiler.compile(dice.formula, NoNames()), places)
        for places in groups(scene.sheets)
        if (dice := scene.sheets[places[0]].rolled_count)
    ]
    if layout is None:
        return Day(bool(hp or counts), hp, counts, [], [], [])
    number = [each.scene for each in layout.stages].index(scene)
    members = [
        replace(member, rest=rests.gains(compiler, scene.sheets[member.fighter], hours, earlier))
        for member, hours, earlier, _ in layout.carried[number]
    ]
    day = Day(1, hp, counts, members, layout.start, [0] * 2 * len(layout.start), mask=layout.in_hand - 1)
    day.number, day.opens, day.salt = number, not number, scramble(number)
    day.players, day.tends = scene.sides.index(scene.players), number + 1 < len(layout.stages)
    return day


def share_rows(layout: Layout | None, days: Sequence[tuple[Image, Day]]) -> None:
    """Among one thread's copies of the fights."""
    rows: Words = np.zeros(layout.in_hand * len(layout.start) if layout else 0, np.int64)
    for image, day in days:
        image.attach(day, "rows", rows, len(rows))
