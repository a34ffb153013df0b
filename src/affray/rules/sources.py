"""Finds a rule file, and lays it over the files that it extends."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from affray import limits
from affray.files.node import NOTHING, Node
from affray.files.yaml_file import read_file
from affray.rules.creatures import YAML, laid_over, parts_of, read_yaml, sheets_in
from affray.words import key, unknown

_BUILT_IN = Path(__file__).with_name("builtin")
_TOLD_OF = ("results", "triggers", "reactions", "conditions", "traits", "gear", "actions")
_STRUCK_OUT = ("none", "null")


@cache
def built_in() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_BUILT_IN.glob("*.yaml"))}


def locate(reference: Node, folder: Path) -> Path:
    """The file that a built-in name, or a path from `folder`, stands for."""
    text = reference.word("a rule set's name or a path")
    for name, path in built_in().items():
        if key(name) == key(text):
            return path
    path = folder / text.replace("\\", "/")
    if "\0" in text or (not path.suffix and "/" not in text):
        raise reference.refuse(unknown("rule set", text, built_in()) + " Or give the path of a rule file.")
    return path


@cache
def _read_built_in(path: Path) -> Node:
    return read_file(path, path.name)


def read_own(reference: Node, folder: Path) -> Node:
    """One file as it is written, without what it extends."""
    path = locate(reference, folder)
    return _read_built_in(path) if path.parent == _BUILT_IN else read_file(path, wanted_at=reference.where)


def gather(reference: Node, folder: Path, heirs: tuple[str, ...] = ()) -> Node:
    """The whole of a rule set as one table. Examples are no part of it: they hold for their own file alone."""
    path = locate(reference, folder)
    if len(heirs) > limits.NESTING:
        raise reference.refuse(f"these rule files extend each other past the limit of {limits.NESTING} deep.")
    own = read_own(reference, folder)  # first, so that a path which may not be read is not even looked up
    if (real := os.path.realpath(path)) in heirs:
        raise reference.refuse("these rule files extend each other in a circle. End with a built-in rule set.")
    entries = own.entries()
    entries.pop("examples", None)
    if own.get("name").empty:
        entries["name"] = Node(own.where, "name"), Node(own.where, path.stem)
    _, base = entries.pop("extends", (NOTHING, NOTHING))
    _, bestiary = entries.pop("bestiary", (NOTHING, NOTHING))
    own = replace(own, pairs=list(entries.values()), merged=[])
    whole = own if base.empty else overlay(gather(base, path.parent, (*heirs, real)), own)
    return whole if bestiary.empty else _with_creatures(whole, bestiary, path.parent)


def _with_creatures(whole: Node, bestiary: Node, folder: Path) -> Node:
    """They become one table by name. A table changes the creatures that are inherited, and a list replaces them."""

    def open_file(reference: Node) -> list[Node]:
        if not reference.word().lower().endswith(YAML):
            advice = "A spreadsheet goes under an encounter's 'bestiary'."
            raise reference.refuse(f"a rule file's 'bestiary' has sheets, or names .yaml files of them. {advice}")
        return [read_yaml(reference, folder)]

    entries = whole.entries()
    found = sheets_in(entries.pop("bestiary", (NOTHING, NOTHING))[1])
    if key(bestiary.text or "") in _STRUCK_OUT:
        return replace(whole, pairs=list(entries.values()))
    if is_table := bestiary.pairs is not None and not bestiary.get("name").text:
        listed = bestiary.entries()
        gone = {form for form, (_, value) in listed.items() if key(value.text or "") in _STRUCK_OUT}
        found = {name: sheet for name, sheet in found.items() if key(name) not in gone}
        bestiary = replace(bestiary, pairs=[pair for form, pair in listed.items() if form not in gone], merged=[])
    stats = whole.get("stats").entries().values() if whole.get("stats").pairs else ()
    spellings = {other.text or "": name.word() for name, stat in stats for other in stat.get("also").each()}
    for part in parts_of(bestiary, open_file):
        found = laid_over(found, part, spellings, changes=is_table)
    pairs = [(Node(each.where, name), replace(each, pairs=(each.pairs or [])[1:])) for name, each in found.items()]
    return replace(
        whole, pairs=[*entries.values(), (Node(bestiary.where, "bestiary"), Node(bestiary.where, pairs=pairs))]
    )


def overlay(base: Node, change: Node, path: tuple[str, ...] = ()) -> Node:
    """Tables merge key by key, `none` strikes a key out, and anything else replaces what was there."""
    if path[:-1] == ("options",) and change.items is None:
        return _chosen(base, change)
    if base.pairs is None or change.pairs is None or path[:-1] == ("tables",):  # new rows would overlap the old
        return base if change.empty else change
    entries, added = base.entries(), {}
    spellings = {key(other.word()): form for form, (_, value) in entries.items() for other in value.get("also").each()}
    for form, (name, value) in change.entries(lambda text: spellings.get(key(text), key(text))).items():
        if form not in entries:
            if path == ("options",) and value.items is None:
                raise name.refuse(unknown("option", name.word(), base.named()))
            added[form] = name, value
        elif path != ("options",) and (*path, form) != ("pools", "hp") and key(value.text or "") in _STRUCK_OUT:
            del entries[form]
        else:
            entries[form] = entries[form][0], overlay(entries[form][1], value, (*path, form))
    inherits_wordings = not path and "narration" in base.entries().keys() & entries.keys()
    if inherits_wordings and (gone := _told_of(base.entries()) - _told_of(entries)):  # they go with what is struck out
        name, section = entries["narration"]
        kept = [pair for form, pair in section.entries().items() if form not in gone]
        entries["narration"] = name, replace(section, pairs=kept, merged=[])
    # The first result that holds is the one that counts, so new ones must come before the old.
    entries = added | entries if path == ("results",) else entries | added
    return replace(change, pairs=list(entries.values()), merged=[])


def _told_of(sections: Mapping[str, tuple[Node, Node]]) -> set[str]:
    """The keys in those sections where a result, a trigger or a reaction can have its name."""
    found, waiting = set[str](), [sections[name][1] for name in _TOLD_OF if name in sections]
    for node in waiting:
        entries = node.entries() if node.pairs else {}
        found |= entries.keys()
        waiting += [*(value for _, value in entries.values()), *(node.items or ())]
    return found


def with_options(rules: Node, options: Node) -> Node:
    """The rule set with other values of its options in force."""
    for value in options.named().values():
        value.word("one value")
    if options.pairs and "options" not in rules.entries():
        raise options.refuse("this rule set has no options.")
    return overlay(rules, Node(rules.where, pairs=[(Node(text="options"), options)])) if options.pairs else rules


def _chosen(values: Node, choice: Node) -> Node:
    wanted, offered = key(choice.word("one value")), values.each()
    if all(key(value.word()) != wanted for value in offered):
        raise choice.refuse(unknown(f"value of {choice.under},", choice.word(), [value.word() for value in offered]))
    return Node(values.where, items=sorted(offered, key=lambda value: key(value.word()) != wanted))
