"""Which lines of an event's working the players may read."""

from collections.abc import Callable, Iterator
from typing import Any

from affray.dice.formula import GROUP
from affray.dice.working import Tree, from_tree
from affray.rules.scopes import CONDITION
from affray.table.field.events import Event
from affray.table.field.own_damage import OWN_GROUPS
from affray.table.journal import old_events
from affray.table.sight.veil import Seen, Veil


def sums_seen(veil: Veil, event: Event, allowed: Callable[[str], bool] = lambda label: True) -> Seen:
    """The `working` and `working_parts` of the `allowed` labels, as they would be if the hidden were not there."""
    texts, trees = event.get("working", {}), _trees(veil, event)
    if "working_parts" not in event:
        texts = old_events.without_traces(texts, veil.secret, _hides(veil, event.get("pressed_by", ())))
    words = {label: text for label, text in texts.items() if label not in event.get("working_parts", ())}
    trees = {label: _renamed(veil, tree) for label, tree in trees.items() if not _tells(veil, event, tree)}
    lines = {label: str(from_tree(trees[label])) if label in trees else words.get(label) for label in (*texts, *trees)}
    return {
        "working": {label: text for label, text in lines.items() if text and allowed(label)},
        "working_parts": {label: tree for label, tree in trees.items() if allowed(label)},
    }


def total_seen(veil: Veil, event: Event, label: str) -> int | None:
    """What a line comes to without the hidden."""
    fields: Any = event
    tree = _trees(veil, event).get(label)
    return tree["value"] if tree else None if "working_parts" in event else fields[label]


def _trees(veil: Veil, event: Event) -> dict[str, Tree]:
    if _hides(veil, event.get("unseen", ())):
        return event.get("apart", {})
    return event.get("working_parts", {}) | event.get("retold", {})


def _tells(veil: Veil, event: Event, tree: Tree) -> bool:
    """Whether it takes in the secret numbers of foes, or has no record of whom it counts and may count the hidden."""
    groups = {part["label"] for part in _walk(tree) if part.get("source") == GROUP}
    if groups.difference(OWN_GROUPS) and not veil.all_open:
        return True
    if "unseen" in event:
        return False
    pressed = _hides(veil, event.get("pressed_by", ())) and any(p.get("source") == "engaged_by" for p in _walk(tree))
    return pressed or (bool(groups) and _hides(veil, _may_count(veil, groups)))


def _may_count(veil: Veil, groups: set[str]) -> Iterator[int]:
    scene, friends_only = veil.scene, groups.issubset(OWN_GROUPS) and not veil.all_open
    return (each.index for each in scene.roster.glance() if scene.sides[each.side] == scene.players or not friends_only)


def _hides(veil: Veil, numbers: Any) -> bool:
    return any(not veil.cast[number].name for number in numbers)


def _renamed(veil: Veil, tree: Tree) -> Tree:
    """Without the names of the actions of the hidden."""
    if not veil.secret:
        return tree
    inner = {"parts": [_renamed(veil, part) for part in tree["parts"]]} if "parts" in tree else {}
    secret = tree.get("source") == CONDITION and tree["label"] in veil.secret
    return tree | inner | ({"label": "effect"} if secret else {})


def _walk(tree: Tree) -> Iterator[Tree]:
    yield tree
    for part in tree.get("parts", ()):
        yield from _walk(part)
