"""Works a strike out again with the same dice, for the players: their own damage, and its sums without the hidden."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from affray.dice.cup import Face
from affray.dice.formula import Formula, Meaning, Scope
from affray.dice.roller import Roller
from affray.dice.working import Throw, Tree, Working, applied, at_least_zero, bare, from_tree, named
from affray.refusal import Refused
from affray.rules.model import Result
from affray.rules.scopes import StrikeScope
from affray.rules.strike import HARMS, TOTALS
from affray.table.field.events import Event
from affray.table.field.own_damage import ROLLED, Kept, own_damage
from affray.table.field.scene import Scene
from affray.table.field.unseen import hidden_in, trial, without


class _Replay(Roller):
    """Keeps the working of each part of the strike's own formulas. What was `given` comes from the roll before."""

    def __init__(self, scope: StrikeScope, faces: Sequence[Face], before: "_Replay | None") -> None:
        super().__init__(self._next)
        self.scope, self._faces, self._within = scope, list(reversed(faces)), ""
        self.lines: dict[str, Working] = {}
        self.kept: Kept = {}
        self.grounds: list[Working] = []  # the comparisons that held in the result's test
        if before:
            same = {name for name, value in scope.given.items() if before._value(name) == value}
            kept_as = {scope.value(name).kept_as for name in same}
            self.known = {name: each for name, each in before.known.items() if name in kept_as}
            self.kept = {at: each for at, each in before.kept.items() if at[0] in kept_as}
            self.lines = {name: each for name, each in before.lines.items() if name in same}

    def roll(self, formula: Formula, scope: Scope, depth: int = 0) -> Working:
        within = self._within
        if isinstance(formula, Meaning) and formula.once:
            self._within = formula.kept_as
        working, self._within = super().roll(formula, scope, depth), within
        if scope is self.scope:
            self.kept[within, id(formula)] = working
        return working

    def play(self, result: Result | None) -> None:
        """In the order of `roll_strike`, but to the result that really came. With none, it is only the totals."""
        scope = self.scope
        with suppress(Refused):  # without the hidden, it may take dice that were never thrown
            for name in TOTALS:
                self._line(name)
            if result is None:
                return
            unthrown = len(self._faces)
            for each in scope.rules.results[: scope.rules.results.index(result) + 1]:
                self.reasons.clear()
                if each.when:
                    self.roll(scope.test(each.when), scope)
            self.grounds = list(self.reasons)
            self.scope = replace(scope, result=result.name)
            for name in HARMS if result.hurts else ():
                self._line(name)
            if result.hurts and "fells" in scope.rules.strike:
                self.roll(self.scope.value("fells"), self.scope)
            # Where damage is rolled to find the result, it is theirs to see even if it does no harm.
            own = own_damage(self.scope, self.kept) if result.hurts or len(self._faces) < unthrown else None
            if own and (own.rolled or (result.hurts and own.value)):
                self.lines[ROLLED] = own

    def _line(self, name: str) -> None:
        if name in self.scope.rules.strike and name not in self.lines:
            self._within = name
            whole = self.known.get(name) or self.roll(replace(self.scope.value(name), label="", once=False), self.scope)
            self.lines[name], self._within = at_least_zero(whole) if name in HARMS else whole, ""
            self.known[name] = named(name, bare(self.lines[name].value))

    def _value(self, name: str) -> int | None:
        known = self.known.get(self.scope.value(name).kept_as)
        return known.value if known else None

    def _next(self, faces: int) -> int:
        if not self._faces or self._faces[-1].faces != faces:
            raise Refused("no such die was thrown.")
        return self._faces.pop().face


class Reteller:
    """It lasts for a command, so that each target of an area is told with the dice that were rolled once for all."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._whole: _Replay | None = None
        self._apart: _Replay | None = None
        self._hidden: list[int] = []

    def rolled(self, scope: StrikeScope, faces: Sequence[Face], result: Result | None = None) -> None:
        """Before anything comes of the roll."""
        scene, whole, apart = self._scene, self._whole, self._apart
        self._hidden, self._whole, self._apart = hidden_in(scene), None, None
        if self._hidden or scene.sides[scene.state.fighters[scene.state.pending.fighter].side] == scene.players:
            self._whole = _Replay(scope, faces, whole)
            self._whole.play(result)
        if self._hidden:
            self._apart = _Replay(_without(scope, self._hidden), faces, apart)
            self._apart.play(result)

    def fields(self, event: Event) -> Any:
        """The `retold`, `unseen` and `apart` of the event that tells of the last roll."""
        whole, apart, told = self._whole, self._apart, event["working_parts"]
        if whole is None:
            return {"unseen": []}
        trees = _trees(whole.lines, told)
        retold = {label: tree for label, tree in trees.items() if tree != told.get(label)}
        found: dict[str, object] = {"unseen": []} | ({"retold": retold} if retold else {})
        if apart is None or _texts(apart) == _texts(whole):
            return found
        same_dice = {name: each for name, each in apart.lines.items() if _dice(each) == _dice(whole.lines.get(name))}
        sums = _trees(same_dice, told) | _tests(whole, apart, told)
        return found | {"unseen": self._hidden, "apart": sums}


def _without(scope: StrikeScope, hidden: Sequence[int]) -> StrikeScope:
    """A value that was rolled earlier moves by as much as the hidden add to a trial of it."""
    apart = replace(scope, attacker=without(scope.attacker, hidden), target=without(scope.target, hidden))
    given = dict(scope.given)
    for name in given:
        with suppress(Refused):
            with_them, alone = (
                trial(each.value(name), each) for each in (replace(scope, given={}), replace(apart, given={}))
            )
            given[name] += alone.value - with_them.value
    return replace(apart, given=given)


def _trees(lines: dict[str, Working], told: dict[str, Tree]) -> dict[str, Tree]:
    """Of the lines that the event has. A total that an earlier event has set out is only a number here."""
    return {
        label: {"value": each.value} if len(told.get(label, ())) == 1 else each.tree()
        for label, each in lines.items()
        if label in (*told, ROLLED)
    }


def _tests(whole: _Replay, apart: _Replay, told: dict[str, Tree]) -> dict[str, Tree]:
    """The lines of comparisons, if each of those comes out the same way without the hidden."""
    others = {each.text: each for each in (*apart.known.values(), *apart.checks)}
    if len(whole.grounds) == len(apart.grounds):
        others |= {one.text: other for one, other in zip(whole.grounds, apart.grounds, strict=True)}
    lines = {label: from_tree(tree).parts for label, tree in told.items() if tree.get("operator") == "and"}
    return {
        label: applied("and", [others[each.text] for each in parts], 1).tree()
        for label, parts in lines.items()
        if all(each.text in others for each in parts)
    }


def _texts(replay: _Replay) -> list[str]:
    return [each.text for each in (*replay.lines.values(), *replay.known.values(), *replay.grounds, *replay.checks)]


def _dice(working: Working | None) -> list[Throw] | None:
    return [part.throw for part in working.walk() if part.throw] if working else None
