"""The rule set's own names for what a sheet can list: gear, actions and traits."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from affray.files.hash_marks import tell_reading
from affray.files.node import Node
from affray.rules.model import RuleSet
from affray.words import key


@lru_cache(maxsize=16)
def known_entries(rules: RuleSet) -> Mapping[str, str]:
    """The list that each name belongs in, by its `key`."""
    found = {key(name): "traits" for name in rules.traits}
    for word, table in (("actions", rules.actions), ("gear", rules.gear)):
        found |= {key(spelling): word for name, item in table.items() for spelling in (name, *item.also)}
    return found


def without_comments(rules: RuleSet, listed: Node) -> Node:
    """The #2 of `gear: Potion #2` is a comment if the rules have only a Potion. It then stays off the sheet."""

    def entry(node: Node) -> Node:
        if not node.may_end_in_comment:
            return node
        name = node.referring(lambda text: key(text) in known_entries(rules))
        if " #" in name:
            tell_reading(name, name, node.where)
        return replace(node, text=name)

    if not any(each.may_end_in_comment for each in listed.each()):
        return listed
    return replace(listed, text=None, items=list(map(entry, listed.each())))
