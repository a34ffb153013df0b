"""Whose numbers a working can show. It errs toward more of them, since the players' sight goes by this."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from affray.dice.formula import Dice, Formula, Group, Is, Name, Pool
from affray.engine import tasks
from affray.engine.parts import NOBODY
from affray.program.steps import Source
from affray.rules.checks import step_scope
from affray.rules.model import OF_A_CONDITION, RuleSet
from affray.rules.scopes import ADJUSTMENT
from affray.rules.script import ALL_EVENTS, ATTACKER, BEARER, TARGET, Context, steps_of
from affray.rules.step_scope import OF_AN_ATTACK, OF_HARM, StepScope
from affray.rules.strike import HARMS, TOTALS
from affray.table.field.scene import Scene
from affray.table.field.unseen import counts_in_a_step, hidden_in
from affray.words import key

_BOTH = frozenset({ATTACKER, TARGET})
_NOBODYS = frozenset(map(key, (*OF_AN_ATTACK, ADJUSTMENT)))


@lru_cache(maxsize=256)
def of_a_strike(rules: RuleSet, label: str) -> frozenset[str]:
    """The roles, for a line of its working. Where that is not certain, both."""
    if label == "with":
        return frozenset({ATTACKER})
    if label == "check" and "fells" in rules.strike:  # it also has the dice of any value that no other line shows
        queue = [name for name in rules.strike if name not in (*TOTALS, *HARMS)]
    elif label in (*TOTALS, "drain") and label in rules.strike:
        queue = [label]
    else:
        return _BOTH
    # Once worked out, the damage and the drain are mentioned by their amounts alone, which the target is told.
    owners, reached = named_in(rules, [rules.strike[name].formula for name in queue], () if label in TOTALS else HARMS)
    formulas = (rules.strike[name].formula for name in (*queue, *reached))
    rolls = any(isinstance(part, Dice | Pool) for formula in formulas for part in rules.walk(formula))
    if label == "defense" and owners == {ATTACKER} and not rolls:  # a skill to roll under
        return frozenset(owners)
    return frozenset({*owners, ATTACKER if label == "attack" else TARGET})


def named_in(rules: RuleSet, formulas: Iterable[Formula], known: Sequence[str] = ()) -> tuple[set[str], list[str]]:
    """Whose numbers a strike's formulas name, and through which of its values. The `known` ones are not followed."""
    values, queue = {key(name): name for name in rules.strike}, list(formulas)
    seen = set(map(key, rules.conditions)) - set(map(key, rules.pools_of(OF_A_CONDITION)))  # but not a level
    owners, reached = set[str](), list[str]()
    for formula in queue:
        for first, *rest in _mentions(rules, [formula]):
            if first not in values and first not in _NOBODYS and not seen.intersection(rest):
                owners |= {ATTACKER} if first == "weapon" else {first} if first in _BOTH else _BOTH
            elif first in values and values[first] not in (*reached, *known):
                reached.append(values[first])
                queue.append(rules.strike[values[first]].formula)
    return owners, reached


def of_a_step(scene: Scene, source: Source, scope: StepScope) -> Any:
    """For the events of the step that is being taken: its `unseen`, and any `bearer` and `owners`."""
    fighters = {role: tasks.slot(scene.state, slot) for role, slot in source.frame.fighters.items()}
    roles = roles_in(scope, [each.formula for each in source.amounts])
    borne = [BEARER] * (id(source.step) not in _for_everyone(scene.rules))
    hidden = hidden_in(scene)
    counted = hidden and (roles is None or counts_in_a_step(scope, source.amounts, hidden))
    found: dict[str, object] = {"unseen": hidden if counted else []}
    if borne and fighters[BEARER] != NOBODY:
        found["bearer"] = fighters[BEARER]
    if roles is not None:
        found["owners"] = sorted({fighters[role] for role in (*roles, *borne)} - {NOBODY})
    return found


def roles_in(scope: StepScope, formulas: Iterable[Formula]) -> set[str] | None:
    """Whose numbers a step's formulas name. None if one cannot be traced, as what an earlier step named cannot."""
    roles, values, strike = set[str](), scope.values(), scope.rules.strike
    for path in _mentions(scope.rules, formulas):
        name = values.get(path[0], "")
        if owner := scope.owner(path):
            roles.add(owner[0])
        elif path[0] in (*_NOBODYS, *map(key, scope.lets)):
            continue
        elif not name or name in scope.context.names:
            return None
        else:
            roles |= {TARGET} if name in OF_HARM else of_a_strike(scope.rules, name) if name in strike else _BOTH
    return roles


def is_own(rules: RuleSet, context: Context, formula: Formula) -> bool:
    """Whether a step's formula asks only about its subject, and the damage that this takes."""
    same = {BEARER, ALL_EVENTS[context.event].bearer}
    roles = roles_in(step_scope(rules, context), [formula])
    alone = not any(isinstance(part, Group) for part in rules.walk(formula))
    return alone and roles is not None and roles <= (same if context.subject in same else {context.subject})


@lru_cache(maxsize=64)
def _for_everyone(rules: RuleSet) -> frozenset[int]:
    """The `id` of each step that is the rule set's own, and no fighter's."""
    return frozenset(map(id, steps_of([*rules.triggers, *(each for one in rules.results for each in one.triggers)])))


def _mentions(rules: RuleSet, formulas: Iterable[Formula]) -> Iterator[tuple[str, ...]]:
    """The numbers and lists that they name. A word, such as an option or a kind of weapon, is no secret."""
    for part in (part for formula in formulas for part in rules.walk(formula)):
        name = part.word if isinstance(part, Is) else part
        if isinstance(name, Name):
            yield name.path
