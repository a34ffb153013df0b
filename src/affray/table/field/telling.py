"""Puts into words what the steps of triggers do, and what a fighter is asked."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Unpack

from affray import limits
from affray.dice.formula import Group, walk
from affray.dice.roller import Roller
from affray.dice.working import Shape, Working, applied
from affray.engine import offers, tasks
from affray.engine import parts as op
from affray.engine.parts import HP, NOBODY
from affray.engine.state import POOL_BITS, Fighter
from affray.program import pools
from affray.program.stances import step_formulas
from affray.program.steps import Source
from affray.rules.model import OF_A_CONDITION, OF_THE_ORDER, RuleSet
from affray.rules.script import ALL_EVENTS, Option, steps_of
from affray.table.field import owners
from affray.table.field.events import Event
from affray.table.field.scene import Scene
from affray.words import listing, plural, printable

if TYPE_CHECKING:
    from affray.table.field.narrator import Narrator

_ALTERS = {"raise": "rises by {by}, to {to}", "lower": "falls by {by}, to {to}", "change": "becomes {by}"}
_TURNS = {"miss": "the strike misses", "halt": "the move is stopped", "reroll": "{what} is rolled again"}
_TURNS |= {"retarget": "{name} becomes the target"}


def counted(rules: RuleSet, amount: int, pool: str) -> str:
    label = rules.all_pools[pool].label
    if rules.all_pools[pool].part_of == OF_THE_ORDER:
        return plural(amount, label)
    one = re.sub(r"ies\b|(?<=[a-z])(?<![su])s\b", lambda ending: "y" * (ending[0] == "ies"), label, count=1)
    return f"{amount} {one if amount == 1 else label}"


def out_of(left: int, most: int) -> str:
    """Of a pool, which may have no limit."""
    return f"{left}/{most}" if most < limits.NUMBER else str(left)


def holds(rules: RuleSet, pool: str, left: int, most: int) -> str:
    """As in "3/4 HP", and "1 benny" of a pool with no limit."""
    return f"{left}/{most} {rules.all_pools[pool].label}" if most < limits.NUMBER else counted(rules, left, pool)


def on_offer(scene: Scene) -> dict[int, Option]:
    """What the fighter who is being asked can take, by number."""
    wait = scene.state.pending
    options = scene.program.linker.listing.sources[wait.number].step.options
    return {at: option for at, option in enumerate(options) if offers.is_open(wait, at)}


def priced(rules: RuleSet, amounts: Mapping[str, int]) -> str:
    return listing((counted(rules, amount, pool) for pool, amount in amounts.items() if amount), "and")


def price(rules: RuleSet, option: Option) -> str:
    return priced(rules, dict(option.cost))


class Teller:
    def __init__(self, narrator: "Narrator") -> None:
        self._narrator, self._scene = narrator, narrator.scene
        self.rolled: tuple[list[Working], list[Working]] | None = None  # by the step that is about to be taken
        self._source: Source | None = None  # of the step that is being taken,
        self._amount: Working | None = None  # and what that worked out
        self._whose: Any = None  # and from whose numbers
        self._subject, self._pays = 0, False
        self.on_offer: list[str] = []  # in the question that this command answers. A standing refusal is not told.

    def stepped(self, fighter: Fighter, number: int) -> None:
        scene, rolled, self.rolled = self._scene, self.rolled, None
        source = self._source = scene.program.linker.listing.sources.get(number)
        verb = scene.state.rules.script.steps[number].verb
        self._subject, self._pays, self._amount = fighter.index, source is None and verb in (op.LOSE, op.GAIN), None
        if source is None:
            return
        amounts, scope = step_formulas(scene.program, scene.state, source)
        self._whose = owners.of_a_step(scene, source, scope)
        if not source.amounts:
            return
        counts = verb == op.LET and any(
            isinstance(part, Group) and part.how != "count" for each in source.amounts for part in walk(each.formula)
        )
        if rolled is None and (counts or verb not in (op.TEST, op.LET)):
            rolled = [Roller().roll(each, scope) for each in amounts], []
        if rolled is None:
            return
        (self._amount, *_), (every, checks) = rolled[0], rolled
        if verb == op.SET:
            self._initiative(fighter, self._amount)
        elif counts and not any(each.rolled for each in every):
            self._check(fighter, source, every, "counts")
        elif any(each.rolled for each in (*every, *checks)) and not self._is_told_later(source, verb):
            shown = checks if verb == op.TEST and checks else every
            self._check(fighter, source, shown)

    def changes(self, fighter: Fighter, number: int) -> None:
        scene, source, amount = self._scene, self._source, self._amount
        index, left = number & ((1 << POOL_BITS) - 1), number >> POOL_BITS
        name = pools.names(scene.rules)[index]
        pool, change = scene.rules.all_pools[name], left - fighter.pools[index] + fighter.owed * (index == HP)
        pays, self._pays = self._pays, False
        own = source is not None and self._subject == fighter.index and (source.step.what or name) == name
        if not (own and tasks.any_left(scene.state)):  # the last step is done with, and this is none of its doing
            source = amount = self._source = self._amount = None
        refill = source is not None and not source.name and source.step.verb in ("fill", "empty")
        hidden = not pool.shown and not (pool.part_of == OF_A_CONDITION and left)
        if pays or refill or hidden or not (change or (amount and amount.rolled)):
            return
        self.change(fighter, name, change, left, source.name if source else "", amount)
        self.forget()

    def change(self, fighter: Fighter, pool: str, change: int, left: int, why: str, amount: Working | None) -> None:
        scene, rule = self._scene, self._scene.rules.all_pools[pool]
        most, name = scene.pool(fighter, pool)[1], scene.name(fighter)
        verb = "gains" if change > 0 or (self._source and self._source.step.verb == "gain") else "loses"
        how_much = counted(scene.rules, abs(change), pool) if change else "nothing"
        headline = f"{_subject(name, why)} {verb} {how_much}"
        has = f"{name} has {holds(scene.rules, pool, left, most)}"
        if rule.part_of == OF_A_CONDITION:
            headline, has = f"{name} is now {pool} {left}", ""
        elif rule.part_of == OF_THE_ORDER:
            has = f"{name} is at tick {left + scene.ticks_before()}"
        working = str(amount or abs(change)).removeprefix(f"{abs(change)} = ")
        told = f"{headline}{f': {working}' * (working != str(abs(change)))}{f'; {has}' * bool(has)}."
        event: Event = {"type": "change", "text": told, "headline": printable(headline), "fighter": name}
        event |= {"pool": pool, "amount": change, "left": left, "most": most, "using": why}
        event |= {"hp": left, "max_hp": most} if pool == "hp" else {}
        self._report(amount, "amount", **event)

    def altered(self, to: int) -> None:
        scene, source, amount = self._scene, self._source, self._amount
        if source is None or source.step.verb == "repeat":
            return
        verb, name = source.step.verb, scene.names[self._subject]
        said = _TURNS.get(verb) or f"{{what}} {_ALTERS[verb]}"
        by = amount.value if amount else 0
        headline = f"{_subject(name, source.name)}: {said.format(what=source.step.what, name=name, by=by, to=to)}"
        working = f" ({amount})" if amount and str(amount) != str(by) else ""
        event: Event = {"type": "altered", "text": f"{headline}{working}.", "headline": printable(headline)}
        event |= {"fighter": name, "using": source.name, "key": source.step.what, "change": verb}
        self._report(amount, "amount", **event | {"amount": to} if amount else event)

    def asked(self) -> None:
        scene, wait = self._scene, self._scene.state.pending
        options, may = on_offer(scene).values(), offers.is_open(wait, NOBODY)
        priced = [each.name + (f" (for {cost})" if (cost := price(scene.rules, each)) else "") for each in options]
        said = f"{'may use' if may else 'must choose:'} {listing(priced)}"
        during = ALL_EVENTS[scene.program.linker.listing.sources[wait.number].step.context.event].during
        mover = tasks.slot(scene.state, tasks.FIRST) if during == "move" else wait.fighter
        said += f", as {scene.names[mover]} starts to move" * (mover != wait.fighter)
        event = self._narrator.about(scene.state.fighters[wait.fighter], "question", said)
        event["options"] = [each.name for each in options]
        if mover != wait.fighter:
            event["mover"] = mover

    def answered(self, fighter: Fighter, number: int) -> None:
        step, option = divmod(number, limits.OPTIONS + 1)
        source, asked, self.on_offer = self._scene.program.linker.listing.sources[step], self.on_offer, []
        if option:
            taken = source.step.options[option - 1]
            cost, verb = price(self._scene.rules, taken), "uses" if source.step.verb == "may" else "chooses"
            said = f"{verb} {taken.name}{f', for {cost}' * bool(cost)}"
            self._narrator.about(fighter, "reaction", said)["using"] = taken.name
        elif asked:
            self._narrator.about(fighter, "declined", f"does not use {listing(asked)}")["options"] = asked

    def struck(self, target: Fighter, hp: int) -> None:
        """Where the strike itself has been told already."""
        state = self._scene.state
        if tasks.slot(state, tasks.LANDS) >= tasks.HURTS and self._scene.rules.has_hp:
            self.change(target, "hp", hp - target.hp + target.owed, hp, "", None)

    def forget(self) -> None:
        self._source = self._amount = None

    def _is_told_later(self, source: Source, verb: int) -> bool:
        if verb in (op.LOSE, op.GAIN, op.FILL_TO):
            return self._scene.rules.all_pools[source.step.what].shown
        return (verb in (op.PUT, op.ADD) and source.step.verb != "repeat") or (
            verb == op.TAKE and self._scene.rules.has_hp
        )

    def _initiative(self, fighter: Fighter, rolled: Working) -> None:
        rolled = rolled.parts[0] if rolled.label == "initiative" else rolled
        if rolled.rolled or not self._scene.rules.redrawn:
            event = self._narrator.about(fighter, "initiative", f"has initiative {rolled}")
            event["working"], event["working_parts"] = {"initiative": str(rolled)}, {"initiative": rolled.tree()}

    def _check(self, fighter: Fighter, source: Source, shown: list[Working], does: str = "rolls") -> None:
        scene, whole = self._scene, applied("and", shown, 1)
        name, told = scene.name(fighter), _one_by_one(source.step.lets, shown) if source.step.lets else str(whole)
        who = scene.sides[fighter.side] if id(source.step) in _for_a_side(scene.rules) else name
        headline = f"{_subject(who, source.name)} {does}"
        event: Event = {"type": "check", "text": f"{headline}: {told}.", "headline": printable(headline)}
        self._report(whole, "check", **event | {"fighter": name, "using": source.name})

    def _report(self, working: Working | None, label: str, /, **event: Unpack[Event]) -> None:
        if working:
            event["working"], event["working_parts"] = {label: str(working)}, {label: working.tree()}
        if self._source and (working or event["using"]):
            event.update(self._whose)
        self._narrator.report(**event)


def _one_by_one(names: Sequence[str], values: list[Working]) -> str:
    """What a step names. A value that has been told is called by its name from then on."""
    told, earlier = [], list[tuple[str, str]]()
    for name, value in zip(names, values, strict=True):
        whole = value.parts[0] if value.label and value.parts[0].shape is not Shape.BARE else value
        text, name = whole.text, name.replace("_", " ")
        for long, short in earlier:
            text = text.replace(long, short)
        told.append(f"{name} {value.value}" + f" = {text}" * (text not in (str(value.value), f"{name} {value.value}")))
        if whole.shape is not Shape.BARE:
            earlier += [(value.text, f"{name} {value.value}"), (f"({whole.text}, ", f"({name}, ")]
    return "; ".join(told)


@lru_cache(maxsize=64)
def _for_a_side(rules: RuleSet) -> frozenset[int]:
    """The `id` of each step that one fighter takes for all its side."""
    headings = (step for step in steps_of(rules.all_triggers()) if step.whom and step.whom.word == "sides")
    return frozenset(id(step) for heading in headings for step in heading.inside)


def _subject(name: str, why: str) -> str:
    return f"{name} ({why})" if why else name
