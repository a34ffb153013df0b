"""Checks a sheet's list and target against the fight that it enters, and keeps the names in them true.

A name is checked once, and written out if it was shortened. From then on it is matched whole, so that a fighter or a
thing that has gone only keeps its line from being played.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from affray.files.node import Node
from affray.files.spelling import spoken
from affray.refusal import Refused
from affray.rules.line_scope import check_test
from affray.rules.model import AIMS, HEAL, PENALTY, RuleSet, Sheet
from affray.rules.orders import Choice, Deed, Known, Wording, thing_called
from affray.rules.tactic import aim_of, parts_of
from affray.rules.targets import Target, unnumbered
from affray.words import fold, key, listing, plural, quote


class Cast:
    """What a fight has that a list can refer to."""

    def __init__(self, names: Sequence[str], effects: Collection[str], mapped: bool) -> None:
        self.names = {fold(name): name for name in (*map(unnumbered, names), *names)}  # of sheets, and of fighters
        self.effects, self.mapped = effects, mapped


def names_others(tactic: Node) -> bool:
    parts = parts_of(tactic)
    return bool(parts.lines) or _may_be_a_name(parts.target)


def _may_be_a_name(target: Node) -> bool:
    """The words before `nearest` keep their meaning, whatever the fighters are called."""
    return aim_of(target) not in ("", *AIMS[: AIMS.index("nearest")])


def read_aim(rules: RuleSet, text: str, known: Known | None = None) -> Target:
    target = (wording := Wording(text, rules, known)).target()
    wording.end()
    return target


def checked(rules: RuleSet, tactic: Node, owner: str, sheet: Sheet, cast: Cast) -> Node:
    known = Known(list(cast.names.values()), owner, sheet.usable)

    def aim(text: str) -> str:
        whole = cast.names.get(fold(text))
        target = Target("", whole) if whole else _offering_aims(rules, text, known)
        with suppress(Refused):
            if _gist_of(read_aim(rules, text)) == _gist_of(target):
                return text
        return _as_aim(target.name)

    def line(text: str) -> str:
        choices = (wording := Wording(text, rules, known)).choices()
        for choice in choices:
            for deed in choice.deeds:
                _check_deed(rules, deed, owner, sheet, cast)
            if choice.test:
                check_test(rules, choice.test, sheet, cast.effects)
        with suppress(Refused):
            if _gist(Wording(text, rules).choices()) == _gist(choices):
                return text
        return wording.in_full

    return _reworded(tactic, aim, line)


def renamed(rules: RuleSet, tactic: Node, old: str, new: str) -> Node:
    def is_old(target: Target) -> bool:
        return not target.rule and fold(target.name) == fold(old)

    def line(text: str) -> str:
        wording = Wording(text, rules)
        deeds = [deed for choice in wording.choices() for deed in choice.deeds]
        for target, span in reversed([pair for deed in deeds for pair in zip(deed.targets, deed.spans, strict=True)]):
            if is_old(target):
                wording.respell(span, new)
        return wording.in_full

    return _reworded(tactic, lambda text: _as_aim(new) if is_old(read_aim(rules, text)) else text, line)


def _as_aim(name: str) -> str:
    return f'"{name}"' if key(name) in AIMS else spoken(name)


def _offering_aims(rules: RuleSet, text: str, known: Known) -> Target:
    try:
        return read_aim(rules, text, known)
    except Refused as refusal:
        raise Refused(f"{refusal.cause} A target may also be {listing((*AIMS, 'any NAME'))}.") from None


def _reworded(tactic: Node, aim: Callable[[str], str], line: Callable[[str], str]) -> Node:
    """The same node if nothing changes."""

    def worded(node: Node, change: Callable[[str], str]) -> Node:
        try:
            return replace(node, text=change(node.word()))
        except Refused as refusal:
            raise node.refuse(f"in {quote(node.word())}, {refusal.cause}") from None

    parts = parts_of(tactic)
    target = worded(parts.target, aim) if _may_be_a_name(parts.target) else parts.target
    lines = [worded(each, line) for each in parts.lines]
    if (target, lines) == (parts.target, parts.lines):
        return tactic
    listed = Node(tactic.where, items=lines)
    if tactic.pairs is None and lines:
        return listed
    given = {"name": parts.name, "target": target, "flank": parts.flank} | ({"list": listed} if lines else {})
    return Node(tactic.where, pairs=[(Node(text=word), node) for word, node in given.items() if not node.empty])


def _gist(choices: list[Choice]) -> object:
    deeds = (deed for choice in choices for deed in choice.deeds)
    return [(deed.word, key(deed.thing), *map(_gist_of, deed.targets)) for deed in deeds]


def _gist_of(target: Target) -> object:
    return target.rule, fold(target.name)


def _check_deed(rules: RuleSet, deed: Deed, owner: str, sheet: Sheet, cast: Cast) -> None:
    index = thing_called(sheet.usable, deed.thing)
    item = None if index is None else sheet.usable[index]
    if deed.word in ("surrender", "truce"):
        raise Refused(f"a list cannot offer a {deed.word}, since odds cannot tell whether it is accepted. Use flee.")
    if deed.weights:
        raise Refused(f"{quote(deed.weights[0])} is the GM's to give at the table, and not a list's. Leave it out.")
    if (deed.word == "flank" and not rules.flank) or (deed.word == "aid" and not (rules.down and rules.aid_adds)):
        raise Refused(f"{rules.name} has no {'flanking' if deed.word == 'flank' else 'first aid'}. Take the line out.")
    if deed.word == "move" and (len(deed.spot) < 2 if cast.mapped else any(deed.spot[1:])):
        raise Refused("there is a map. Write: move X Y" if cast.mapped else "there is no map. Write: move X")
    if deed.word == "heal" and not any(each.kind == HEAL for each in sheet.usable):
        raise Refused(f"{owner} has no action of kind heal. Give the sheet one, or take the line out.")
    if item and ((deed.word == "attack" and not item.is_attack) or (deed.word == "heal" and item.kind != HEAL)):
        raise Refused(f"{item.name} is no {deed.word}. Write: use {item.name} on TARGET")
    if item and not deed.targets and (item.is_attack or item.kind == PENALTY):
        raise Refused(f"{item.name} needs a target. Write: use {item.name} on TARGET")
    if len(deed.targets) > (most := max(each.targets for each in ([item] if item else sheet.usable))):
        raise Refused(f"{item.name if item else owner} takes {plural(most, 'target')}. Put the others on later lines.")
