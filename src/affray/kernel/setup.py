"""A fight made ready for compiled code. All the machines that work on it share this."""

import ctypes
import threading
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from affray.dice.spread import Floats
from affray.engine import notes
from affray.engine.parts import ATTACK, BEST, DEFENCE, HEAL, OFFENCE, PLAIN, ROUND, UNLIMITED, Kit, Role
from affray.engine.state import DOWN, HEALING, ROLL, STRIKE, Fighter, State
from affray.kernel.tables import Table, step_table, strike_table, table_for
from affray.program import shortcuts
from affray.program.kits import Program
from affray.program.rolls import Rolls
from affray.program.stances import pending_scope, step_formulas
from affray.program.terms import terms_in, told_apart


def best_sides(state: State) -> list[int]:
    """Those with someone who plays its best, and may yet have a turn."""
    return sorted({each.side for each in state.fighters if each.tactic == BEST and each.status <= DOWN})


def _last_round(program: Program, kits: list[Kit]) -> int:
    """As `Walk` has it."""
    if not program.terms.has(ROUND):
        return program.engine_rules.scripted
    marks = [told_apart(term, ROUND) for term in {*terms_in([kits, program.engine_rules.script.steps])}]
    return UNLIMITED if None in marks else 1 + max((mark for each in marks for mark in each or ()), default=0)


class Setup:
    def __init__(
        self, program: Program, state: State, only: Collection[Fighter] = (), take_shortcuts: bool = True
    ) -> None:
        """It is for the tactic to play everyone, or else to follow one action between `only` these fighters."""
        self.program, self.rolls = program, Rolls(program, state.fighters[0].kit.sheet)
        self._minds_landing: dict[Role, bool] = {}
        kits = dict.fromkeys(each.kit for each in only or state.fighters)
        minds = bool(only) or not take_shortcuts or shortcuts.minds_landing((), kits)
        free = (
            state.acting or state.rules.scripted or any(each.tactic != PLAIN for each in state.fighters)
        )  # anything may be used or tried
        ready = {kit: self._with_roles(kit, minds, len(kit.abilities) if free else kit.tried) for kit in kits}
        for kit in ready.keys() - {each.kit for each in state.fighters if each.tactic != BEST}:
            ready[kit].lines = []  # a list that nobody follows would only turn shortcuts off
        fighters = [replace(each, kit=ready.get(each.kit, each.kit)) for each in state.fighters]
        rolled = state.rolled or [0] * len(fighters) * any(kit.sheet.rolled_hp for kit in kits)
        self.state = replace(state, fighters=fighters, rules=replace(state.rules), rolled=rolled)
        self.shortcuts = shortcuts.take(self.state, list(ready.values())) if take_shortcuts else shortcuts.Shortcuts()
        self.last_round = _last_round(program, list(ready.values()))
        self.takes_shortcuts = take_shortcuts
        self.best_sides = [] if only else best_sides(state)
        self.tables: dict[tuple[int, int], Table] = {}  # by situation, and the most cells allowed
        self.halt = ctypes.c_int64()
        self.fault: BaseException | None = None
        self._lock = threading.Lock()

    def empty_counts(self) -> Floats:
        """By number, kind and fighter, as notes are."""
        kits, rules = {each.kit for each in self.state.fighters}, self.state.rules
        most = max(len(each) for kit in kits for each in (kit.abilities, kit.manoeuvres))
        most = max(most, len(self.rolls.strike.results), len(rules.conditions))
        most = max(most, notes.BITS, len(self.program.linker.listing.options)) if rules.scripted else most
        return np.zeros((most, notes.KINDS, len(self.state.fighters)))

    def stop(self) -> None:
        self.halt.value = 1

    def table(self, situation: int, cells: int, state: State) -> Table:
        """For the draw that this state is waiting for."""
        with self._lock:
            if (situation, cells) not in self.tables:
                self.tables[situation, cells] = self._table(cells, state)
            return self.tables[situation, cells]

    def _table(self, cells: int, state: State) -> Table:
        wait, program = state.pending, self.program
        if wait.kind == ROLL:
            return step_table(*step_formulas(program, state, program.linker.listing.sources[wait.number]), cells)
        scope = pending_scope(program, state)
        if state.rules.scripted and wait.kind != HEALING:
            return strike_table(scope, state.rules.script, wait.kind == STRIKE, cells)
        minds = self._minds_landing[state.fighters[wait.fighter].kit.abilities[wait.number].offence]
        return table_for(scope, wait.kind == STRIKE, minds, cells)

    def _with_roles(self, kit: Kit, minds_landing: bool, used: int) -> Kit:
        """A copy. What is never rolled or never held borrows another's role, so as not to spoil the shape."""
        offences, defences = {}, {}
        for ability, item in zip(kit.abilities, kit.sheet.usable, strict=True):
            if ability.weapon:
                defences[ability.index] = self.rolls.role(DEFENCE, kit.sheet, item)
            if ability.does in (ATTACK, HEAL) and ability.index < used:
                minds = minds_landing or shortcuts.minds_landing([ability], ())
                role = offences[ability.index] = self.rolls.role(OFFENCE, kit.sheet, item, minds)
                self._minds_landing[role] = minds
        offence, defence = offences[max(offences)], defences[max(defences)]
        abilities = [
            replace(each, offence=offences.get(each.index, offence), defence=defences.get(each.index, defence))
            for each in kit.abilities
        ]
        return replace(kit, abilities=abilities)
