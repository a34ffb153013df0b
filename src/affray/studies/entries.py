"""The gear, actions and traits that a sheet lists, and edits to one of them."""

from collections.abc import Sequence

from affray.files.node import NOTHING, Node, Vocabulary
from affray.rules.items import item_keys, read_item
from affray.rules.model import RuleSet
from affray.studies.edits import Edit, put, within
from affray.words import key

_HOW_FAR = {"reach", "range"}  # either replaces the other


def name_of(rules: RuleSet, word: str, entry: Node) -> str:
    """The name that the rule set knows it by. `word` is the list that has it."""
    if word != "traits":
        return read_item(rules, entry, is_action=word == "actions").name
    name = entry.spelt_out("name").get("name").name()
    return next((each for each in rules.traits if key(each) == key(name)), name)


def keys_of(rules: RuleSet, word: str) -> Vocabulary:
    """What can be varied in an entry of that list."""
    if word == "traits":
        return rules.addable
    return Vocabulary("property", [each for each in item_keys(rules) if each not in ("name", "also")])


def in_entry(rules: RuleSet, word: str, path: Sequence[str], edit: Edit) -> Edit:
    """Edits a property of a sheet's entry, with all that it has from the rule set's table written out."""

    def edited(entry: Node) -> Node:
        own = entry.spelt_out("name")
        stands_alone = len(own.entries()) > 1 if word == "traits" else not own.get("kind").empty
        listed = NOTHING if stands_alone else _in_rules(rules, word, name_of(rules, word, entry))
        entries = listed.entries()
        if own.entries().keys() & _HOW_FAR:
            entries = {form: pair for form, pair in entries.items() if form not in _HOW_FAR}
        whole = Node(own.where, pairs=list((entries | own.entries()).values()))
        return (within(path, or_usual(rules, path, edit)) if word == "traits" else in_item(rules, path, edit))(whole)

    return edited


def in_item(rules: RuleSet, path: Sequence[str], edit: Edit) -> Edit:
    """Edits a property of a piece of gear or an action, which may have it from its kind or by default."""

    def edited(item: Node) -> Node:
        kind = item.get("kind").text or ""
        places = (item.get(path[0]), _in_rules(rules, "kinds", kind, path[0]), _in_rules(rules, "properties", path[0]))
        value = next((each for each in places if not each.empty), NOTHING)
        value = value.spelt_out("name") if path[0] == "effect" and path[1:] else value
        return within(path, or_usual(rules, path, edit))(within(path[:1], put(value))(item))

    return edited


def or_usual(rules: RuleSet, path: Sequence[str], edit: Edit) -> Edit:
    """Starts from the number that holds where none is written, if one does."""
    pool = rules.pool_words.spellings.get(key(path[-1]))
    is_free = pool is not None and not any(pool in cost for cost in rules.costs.values())
    is_nothing = is_free or path[-1] == "default" or key(path[-1]) in rules.addable.spellings
    usual = "1" if list(path) == ["targets"] else "0" if is_nothing and list(path) != ["attacks"] else ""
    if path[0] == "summons" and len(path) == 2:  # which holds a sheet
        defaults = {key(name): str(stat.default) for name, stat in rules.stats.items()}
        usual = (defaults | {"count": "1"}).get(key(path[1]), "")
    if pool and len(path) == 4 and (path[0], path[1]) == ("turn", "costs"):
        usual = "1" if pool in rules.costs.get(key(path[2]), ()) else "0"  # what goes without saying is 1
    return lambda old: edit(Node(text=usual) if old.empty and usual else old)


def _in_rules(rules: RuleSet, *path: str) -> Node:
    found = rules.source
    for word in path:
        table = found if isinstance(found, dict) else {}
        found = next((value for name, value in table.items() if key(name) == key(word)), "")
    return Node.of(found) if found else NOTHING
