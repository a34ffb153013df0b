"""A fight made ready for compiled code. All the machines that work on it share this."""

import ctypes
import threading
from collections.abc import Iterable
from dataclasses import replace

from affray.engine.parts import ATTACK, DEFENCE, HEAL, OFFENCE, Kit, Role
from affray.engine.state import STRIKE, Fighter, State
from affray.kernel.tables import Table, table_for
from affray.program import shortcuts
from affray.program.kits import Program
from affray.program.rolls import Rolls
from affray.program.stances import pending_scope


class Setup:
    def __init__(
        self, program: Program, state: State, only: Iterable[Fighter] | None = None, take_shortcuts: bool = True
    ) -> None:
        """It plays everyone by the tactic, or else follows one action between `only` these fighters."""
        self.program = program
        fighters = list(state.fighters)
        kits = dict.fromkeys(each.kit for each in only or fighters)
        self.rolls = Rolls(program, program.sheets[fighters[0].kit])
        self._minds_landing: dict[Role, bool] = {}
        always_minds = bool(only) or not take_shortcuts or shortcuts.minds_landing((), kits)
        for kit in kits:
            self._give_roles(kit, always_minds, len(kit.abilities) if only or state.acting else kit.tried)
        self.shortcuts = found = shortcuts.allowed(kits, fighters) if take_shortcuts else shortcuts.Shortcuts()
        changeable = set(map(program.terms.stat_number, program.changeable))
        for kit in kits if take_shortcuts and not only else ():
            for ability in kit.abilities:
                ability.once = shortcuts.is_used_once(ability, changeable)
        unchanged = sum(1 << stat for stat in range(62) if stat not in changeable) * take_shortcuts
        rules = replace(
            state.rules,
            unchanged=unchanged,
            unread=found.unread,
            heals=found.heals,
            shares_moments=found.shares_moments,
        )
        self.state = replace(state, fighters=fighters, rules=rules)
        self.tables: dict[tuple[int, int], Table] = {}  # by situation, and the most cells allowed
        self.halt = ctypes.c_int64()
        self.fault: BaseException | None = None
        self._lock = threading.Lock()

    def stop(self) -> None:
        self.halt.value = 1

    def table(self, situation: int, cells: int, state: State) -> Table:
        """For the draw that this state is waiting for."""
        with self._lock:
            if (situation, cells) not in self.tables:
                wait = state.pending
                minds = self._minds_landing[state.fighters[wait.fighter].kit.abilities[wait.number].offence]
                scope = pending_scope(self.program, state)
                self.tables[situation, cells] = table_for(scope, wait.kind == STRIKE, minds, cells)
            return self.tables[situation, cells]

    def _give_roles(self, kit: Kit, always_minds: bool, used: int) -> None:
        """What is never used or never held borrows another's role, so as not to spoil the shape."""
        sheet = self.program.sheets[kit]
        for ability, item in reversed(list(zip(kit.abilities, sheet.usable, strict=True))):
            ability.defence = self.rolls.role(DEFENCE, sheet, item) if ability.weapon else kit.abilities[-1].defence
            if ability.does in (ATTACK, HEAL) and ability.index < used:
                minds = always_minds or shortcuts.minds_landing([ability], ())
                ability.offence = self.rolls.role(OFFENCE, sheet, item, minds)
                self._minds_landing[ability.offence] = minds
        for ability in kit.abilities:
            if ability.does not in (ATTACK, HEAL) or ability.index >= used:
                ability.offence = kit.abilities[used - 1].offence
