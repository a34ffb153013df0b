"""The changes to a plan that are worth trying."""

from collections.abc import Iterator
from typing import NamedTuple

from affray.engine import space
from affray.engine.formulas import speed
from affray.engine.parts import ATTACK, HEAL, NO_TURNS, SENSIBLE
from affray.engine.plan import (
    CLOSES,
    KEEPS_AWAY,
    KEEPS_CLEAR,
    STANDS,
    USUAL,
    Conduct,
    Option,
    Priority,
    Ration,
    Response,
)
from affray.engine.state import State
from affray.table.planning.muster import Muster, Troop

_FEW = 4  # fighters
_KEENNESS = (0, 7, 11, 14, 19, 25, 48, 400)
_WHEN_HURT = (0, 11, 23, 64)
_WINDOWS = (0, 2, 3, 4, 5, 6, -2, -4, -6)
_PATIENCE = (0, 12, 18, 26, 999)
_OWN_WINDOWS = (0, 2, 4, 6, -4)
_LEAST = (0, 2, 3, 4, 6)  # quarters of the usual damage
_PRIORITY = (2, 9, 28, 128)


class Setting(NamedTuple):
    """One number of the plan: in the first of these things, and in its like on each side that is just the same."""

    things: tuple[Conduct | Option | Priority | Ration | Response, ...]
    name: str

    @property
    def value(self) -> int:
        return int(getattr(self.things[0], self.name))


class Change(NamedTuple):
    setting: Setting
    value: int
    also: tuple[tuple[str, int], ...] = ()  # in a day: other numbers of the same things, which pay only with this


def changes(muster: Muster, state: State, side: int) -> list[Change]:
    """Those that can matter most come first."""
    models = [
        each for each in muster.models if each.side == side and state.fighters[each.members[0]].tactic == SENSIBLE
    ]
    alike = [[troop for troop in muster.troops if troop.model is model] for model in models]
    found = [each for troops in alike for each in _responses(state, troops)]
    alike = [each for each in alike if state.rules.script.order != NO_TURNS and not _conducts(state, each)[0].idle]
    found += [each for troops in alike for each in _stances(state, troops)]
    kinds = sorted({troop.kind for troop in muster.troops if troop.side != side})
    for kind in kinds[len(kinds) <= 2 :] if alike else ():
        priorities = tuple(state.plan.priorities[troop.side * muster.kinds + kind] for troop in alike[0])
        found += _around(Setting(priorities, "weight"), _PRIORITY)
    found += [each for troops in alike for each in _uses(state, troops)]
    return [each for each in dict.fromkeys(found) if each.value != each.setting.value]


def _conducts(state: State, troops: list[Troop]) -> tuple[Conduct, ...]:
    return tuple(state.plan.conducts[state.fighters[each.members[0]].conduct] for each in troops)


def _stances(state: State, troops: list[Troop]) -> list[Change]:
    fighter, conducts = state.fighters[troops[0].members[0]], _conducts(state, troops)
    reaches = any(fighter.kit.abilities[index].reach > space.ARMS_LENGTH for index in conducts[0].tried)
    # In a crowd, each who breaks away from a foe as fast calls for an answer, and the search would not settle.
    may_break_away = state.plan.waits or len(state.fighters) <= _FEW
    ways = [CLOSES, *([KEEPS_CLEAR] + [KEEPS_AWAY] * may_break_away) * reaches]
    ways += [STANDS] * bool(state.scattered and (reaches or state.plan.waits))
    return [Change(Setting(conducts, "stance"), way) for way in ways if speed(state, fighter)]


def _uses(state: State, troops: list[Troop]) -> Iterator[Change]:
    abilities, conducts = state.fighters[troops[0].members[0]].kit.abilities, _conducts(state, troops)
    tried = conducts[0].tried
    free = [index for index in tried if abilities[index].does == ATTACK and not abilities[index].costs]
    for index in tried if len(tried) > 1 else ():
        options = tuple(each.options[index] for each in conducts)
        if free != [index]:  # which the others are measured against
            yield from _around(Setting(options, "keenness"), _KEENNESS)
            yield from _around(Setting(options, "when_hurt"), _WHEN_HURT)
            yield from (Change(Setting(options, "window"), value) for value in _WINDOWS if len(state.fighters) <= _FEW)
        if abilities[index].does == HEAL:
            yield from (Change(Setting(options, "patience"), value) for value in _PATIENCE)


def _responses(state: State, troops: list[Troop]) -> Iterator[Change]:
    for responses in zip(*(each.responses for each in _conducts(state, troops)), strict=True):
        if responses[0].offered:
            yield from (Change(Setting(responses, "keenness"), value) for value in (0, USUAL, 2 * USUAL, 4 * USUAL))
            yield from (Change(Setting(responses, "window"), value) for value in _OWN_WINDOWS)
        if usual := responses[0].at_stake:
            yield from (
                Change(Setting(responses, "least"), value)
                for value in (usual + 1, *(usual * each // 4 for each in _LEAST))
            )


def _around(setting: Setting, values: tuple[int, ...]) -> list[Change]:
    """Where it has been changed, the usual value and two that are close are tried as well."""
    close = (USUAL, setting.value * 5 // 6, setting.value * 6 // 5) if setting.value != USUAL else ()
    return [Change(setting, value) for value in (*values, *close)]
