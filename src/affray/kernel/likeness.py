"""Which states best play takes as one, since its choices multiply them."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from itertools import pairwise

from affray.engine import parts as op
from affray.engine.formulas import speed
from affray.engine.parts import UNLIMITED, Term
from affray.engine.space import ARMS_LENGTH
from affray.engine.state import DOWN, Fighter, State
from affray.kernel.setup import Setup
from affray.native.layout import fields
from affray.program.terms import within


def held_as(setup: Setup) -> list[list[int]]:
    """By fighter and ability: the first weapon that is just as good to have in hand."""
    kits = [each.kit for each in setup.state.fighters]
    read = not setup.takes_shortcuts or any(term.operator == op.HOLDING for term in within(_terms_in(list({*kits}))))
    found = []
    for kit in kits:
        ways = [(each.weapon, each.defence, each.reach if each.melee else ARMS_LENGTH) for each in kit.abilities]
        found.append([at if read else ways.index(way) for at, way in enumerate(ways)])
    return found


def _terms_in(thing: object) -> Iterator[Term]:
    if isinstance(thing, Term):
        yield thing
    elif isinstance(thing, list) or is_dataclass(thing):
        for part in thing if isinstance(thing, list) else (getattr(thing, name) for name in fields(thing.__class__)):
            yield from _terms_in(part)


def widest_gap(setup: Setup) -> int:
    """One move more than the widest gap that there is, or that a move and an action can cross. 0 for no bound.

    Without one, a fighter who runs along the line would make new states for ever.
    """
    state = setup.state
    fighters = [each for each in state.fighters if each.status <= DOWN]
    abilities = [each for fighter in fighters for each in (*fighter.kit.abilities, *fighter.kit.manoeuvres)]
    reaches = [each.reach for each in abilities if each.reach != UNLIMITED]
    lines = [each.kit.lines for each in fighters]
    for term in (*setup.rolls.strike.inputs, *_terms_in(lines)):
        marks = _distances_told_apart(term)
        if marks is None:
            return 0
        reaches += marks
    fastest = max(_most_speed(state, each) for each in fighters)
    gaps = [right - left for left, right in pairwise(sorted(each.x for each in fighters))]
    return max(max(reaches, default=0) + fastest + 1, 0, *gaps) + fastest


def _most_speed(state: State, fighter: Fighter) -> int:
    read = {term.index for term in within([fighter.kit.speed]) if term.operator == op.STAT}
    adds = (add for condition in state.rules.conditions for add in condition.adds if add.stat in read)
    return speed(state, fighter) + sum(abs(add.amount) for add in adds)


def _distances_told_apart(term: Term) -> list[int] | None:
    """The numbers that a formula compares the distance with. None if it makes any other use of it."""
    if term.operator >= op.LESS and {each.operator for each in term.operands} == {op.DISTANCE, op.NUMBER}:
        return [each.number for each in term.operands]
    inside = [_distances_told_apart(each) for each in term.operands]
    if term.operator == op.DISTANCE or None in inside:
        return None
    return [mark for marks in inside for mark in marks or ()]
