"""Changes to what a file has written: a value put in its place, a number added, and either of them deep in a table."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from affray.files.node import NOTHING, Node
from affray.refusal import Refused
from affray.words import key, listing, quote

Edit = Callable[[Node], Node]  # from the old value, which is NOTHING if there is none, to the new
_POOL = re.compile(r"\+?([0-9]+)\s*/\s*\+?([0-9]+)")
DECIMAL = re.compile(r"[0-9]+\.[0-9]+")  # as the hours of a rest may be


def put(value: Node) -> Edit:
    return lambda old: value


def plus(change: int, is_hp: bool = False) -> Edit:
    """Adds to a number, to a formula, or to both halves of now/maximum. Taking HP away fells nobody."""

    def edit(old: Node) -> Node:
        if not old.text:
            raise Refused("there is no number to add to. Give the values themselves, with no +.")
        if not change:
            return old
        if found := _POOL.fullmatch(old.text.strip()):
            now, most = map(int, found.groups())
            return Node(text=f"{max(now + change, int(is_hp and now > 0))}/{most + change}")
        if (number := number_in(old)) is not None:
            return Node(text=str(number + change))
        if DECIMAL.fullmatch(old.text):
            return Node(text=str(Decimal(old.text) + change))
        return Node(text=f"({old.text.strip()}) {'-' if change < 0 else '+'} {abs(change)}")

    return edit


def number_in(node: Node) -> int | None:
    """A whole number, or the maximum of now/maximum."""
    found = _POOL.fullmatch((node.text or "").strip())
    try:
        return int(found[2]) if found else node.whole()
    except Refused:
        return None


def within(path: Sequence[str], edit: Edit) -> Edit:
    """The edit of a table that makes this one under those keys. `none` strikes the key out."""
    if not path:
        return edit

    def edited(table: Node) -> Node:
        if table.pairs is None and not table.empty:
            raise Refused(f"{table.under} is one value, with no {quote(path[0])} in it.")
        entries = table.entries()
        name, old = entries.get(key(path[0]), (Node(text=path[0]), NOTHING))
        new = within(path[1:], edit)(old)
        if key(new.text or "") == "none":
            new = NOTHING
        if old.pairs and new.text:
            raise Refused(f"{quote(name.word())} is a table. Name one of its keys too: {listing(old.named())}.")
        entries[key(path[0])] = name, new
        kept = [(name, value) for name, value in entries.values() if value is not NOTHING]
        return replace(table, text=None, pairs=kept, merged=[])

    return edited


def table(values: Mapping[str, Node]) -> Node:
    return Node(pairs=[(Node(text=word), node) for word, node in values.items()])
