"""A problem laid out for the kernel, and the tables that the kernel asks for as it meets new situations."""

import ctypes
import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from math import fsum
from typing import Any

import numpy as np

from affray import limits
from affray.dice.spread import too_many_outcomes
from affray.flow.state import FIGHTER_NUMBERS, HEAL, Clock, Fighter, Place, Side, State
from affray.odds.kernel import ENTRIES
from affray.odds.kernel import dealer as kernel
from affray.odds.kernel.dealer import AMOUNT_BITS, SIZE, SIZE_BITS, Column, Dealer, Purse, Question, Script
from affray.odds.kernel.fingerprints import Press
from affray.odds.kernel.hashing import Index, Slot
from affray.odds.kernel.walk import Edge, Node, Walk
from affray.odds.native import library
from affray.odds.native.image import Image, Words, room
from affray.odds.problem import Problem
from affray.rules.outcomes import Outcomes
from affray.table.lookahead.chances import Chances

_OWN = {"hp": kernel.HP, "mp": kernel.MP, "drained": kernel.DRAINED, "engaged_by": kernel.ENGAGED}
_ASKS = {
    **{("attacker", name): bit for name, bit in _OWN.items()},
    **{("target", name): bit << kernel.TARGET for name, bit in _OWN.items()},
    ("between", "distance"): kernel.DISTANCE,
}
_CONSULT = ctypes.CFUNCTYPE(ctypes.c_int64)


def alias_columns(chances: Mapping[int, float]) -> Words:
    """Vose's construction: each column that is short of its share is topped up from one that has too much."""
    outcomes = sorted(chances)
    shares = np.array([chances[outcome] for outcome in outcomes]) / fsum(chances.values())
    # A chance's last bits vary with the processor and with numpy. One of them can pair the columns differently, and
    # so change every fight of a seed. Draws therefore go by the first seven digits.
    rounded = shares.astype(np.float32).tolist()
    scale = len(outcomes) / fsum(rounded)
    heights, others = [share * scale for share in rounded], list(outcomes)
    short, tall = ([at for at, height in enumerate(heights) if (height < 1) == low] for low in (True, False))
    while short and tall:
        low, high = short.pop(), tall[-1]
        others[low] = outcomes[high]
        heights[high] -= 1 - heights[low]
        if heights[high] < 1:
            short.append(tall.pop())
    cuts = [int(min(height, 1) * 2.0**63) - (1 << 62) for height in heights]
    return np.column_stack([outcomes, others, cuts, shares.view(np.int64)])


class Workshop:
    """What the machines of one problem share: its tables, and the word that stops them all."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.chances = Chances(problem.scene)
        self.lock = threading.Lock()
        self.halt = ctypes.c_int64()
        self.fault: BaseException | None = None

    def stop(self) -> None:
        self.halt.value = 1


class Machine:
    """One thread's copy of the fight."""

    def __init__(self, workshop: Workshop, nodes: int, job: Callable[[Walk], Any]) -> None:
        """`nodes` is the most states that a walk has room for, and `job` makes the entry point's argument."""
        self._workshop = workshop
        scene = workshop.problem.scene
        self._fighters = fighters = list(scene.roster)
        state = replace(scene.state, fighters=fighters)
        healed = {each.side for each in fighters if any(ability.does == HEAL for ability in each.kit.abilities)}
        press = Press([int(side in healed) for side in range(len(state.sides))], [0] * (len(state.order) + 1))
        script = Script(room(int, 2 * (limits.STRIKES + limits.ENTRIES) + 2))
        tables = Index(room(Slot, 1 << (2 * nodes).bit_length(), full=True), 2047)
        self.dealer = Dealer(state, Purse([0] * len(fighters)), press, tables, [], Question(), script)
        self.dealer.halt = ctypes.addressof(workshop.halt)
        state.referee = self.dealer
        edges, endings, waiting = 14 * nodes, 4 * nodes, 8 * nodes
        seen = Index(room(Slot, 1 << (2 * nodes).bit_length(), full=True), 1023)
        lists = room(Node, nodes), room(Edge, edges), room(int, endings), room(int, waiting)
        self.walk = Walk(self.dealer, seen, *lists, [], nodes, edges, endings, waiting, effort=0)
        self.job = job(self.walk)
        changing = (State, Fighter, Side, Place, Purse)
        widest = max(ability.targets for each in fighters for ability in each.kit.abilities)
        capacities: dict[tuple[type, str], int] = {
            (Fighter, "clocks"): len(state.conditions),
            (State, "volley"): widest,
        }
        self.image = Image(self.job, changing, capacities)
        self.image.set(self.walk, "memory", self.image.changing.ctypes.data)
        self.keep_copy(self.walk, "start")
        self._columns: Words = np.zeros((256, len(Column._fields)), np.int64)
        self._filled = 0
        self._editions: dict[str, list[int]] = {}
        self._tables: dict[tuple[int, bool], int] = {}
        self.add_table({0: 1.0})  # what is dealt once something has gone wrong

    def keep_copy(self, thing: Any, name: str) -> None:
        """Gives a list a copy of the fight as it stands."""
        self.image.attach(thing, name, self.image.changing.copy(), len(self.image.changing))

    def add_table(self, chances: Mapping[int, float]) -> int:
        if len(chances) > SIZE:
            raise too_many_outcomes()
        start, self._filled = self._filled, self._filled + len(chances)
        if self._filled > len(self._columns):
            self._columns = np.resize(self._columns, (2 * self._filled, self._columns.shape[1]))
        self._columns[start : self._filled] = alias_columns(chances)
        self.image.attach(self.dealer, "columns", self._columns, self._filled)
        return (start << SIZE_BITS) + len(chances)

    def run(self, entry: str, argument: Any) -> int:
        """An entry point that has several editions must be able to go on from where one of them gave up."""
        if entry not in self._editions:
            self._editions[entry] = [n for n, assumed in enumerate(ENTRIES[entry]) if self.image.fits(assumed)]
        editions = self._editions[entry]
        consult = _CONSULT(self._answer)  # kept on the machine, it would be a cycle that holds all that memory
        self.image.set(self.dealer, "consult", ctypes.c_void_p.from_buffer(consult).value or 0)
        while (result := library.entry(entry, editions[0])(self.image.address(argument))) is None:
            del editions[0]
        if self._workshop.fault:
            raise self._workshop.fault
        return result

    def _answer(self) -> int:
        """Called from compiled code, through which no exception can pass."""
        try:
            with self._workshop.lock:
                return self._table()
        except BaseException as fault:
            self._workshop.fault = self._workshop.fault or fault
            self._workshop.stop()
            return 1

    def _as_now(self, index: int) -> Fighter:
        fighter = self._fighters[index]
        numbers: dict[str, Any] = {name: self.image.get(fighter, name) for name in FIGHTER_NUMBERS}
        return replace(fighter, clocks=[Clock(*row) for row in self.image.rows(fighter, "clocks").tolist()], **numbers)

    def _table(self) -> int:
        image, chances = self.image, self._workshop.chances
        asked = Question(*(image.get(self.dealer.question, name) for name in Question.__slots__))
        attacker, target = self._as_now(asked.attacker), self._as_now(asked.target)
        ability = attacker.kit.abilities[asked.ability]
        outcomes = chances.of(attacker, ability, target, asked.number, (asked.attacker_engaged, asked.target_engaged))
        asks = sum(_ASKS.get(question, 0) for question in chances.asked)
        image.set(self.dealer, "asks", asks)
        image.set(self.dealer.press, "engagement", (asks | asks >> kernel.TARGET) & kernel.ENGAGED)
        for name, number in zip(("attacker_seen_as", "target_seen_as"), chances.seen_as, strict=True):
            image.set(self.dealer.question, name, number)
        use = id(outcomes), bool(ability.on_target)
        if use not in self._tables:
            self._tables[use] = self.add_table(_packed(outcomes, use[1]))
        return self._tables[use]


def _packed(outcomes: Outcomes, afflicts: bool) -> dict[int, float]:
    """Unless landing leaves a condition, a miss is the same as a hit for 0, and the kernel is quicker for it."""
    packed: dict[int, float] = {}
    for (lands, amount, drain, fells), chance in outcomes.items():
        outcome = ((lands or not afflicts) + 2 * fells + 4 * drain << AMOUNT_BITS) + amount
        packed[outcome] = packed.get(outcome, 0) + chance
    return packed
