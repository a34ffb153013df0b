"""Merges a sheet as play has left it with the same sheet as the next file writes it.

A sheet is taken apart into its keys and the entries of its lists. A file has changed a part if it has something new
there. One that only repeats an earlier file, or has caught up with play, has not, so loot and losses hold whichever
of the files mention them.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from affray.files.node import Node, Plain
from affray.refusal import Refused
from affray.rules.items import listed_names
from affray.rules.model import LISTS, RuleSet
from affray.table.party.members import Given
from affray.table.party.rows import own_most
from affray.words import fold, key

# By a key, or by `gear/dagger/2` for an entry. A list's own key holds the order of its entries.
Parts = dict[str, Plain]
OF_THE_FIGHT = ("hidden", "initiative", "count")  # each file has its own say on these


class Merge(NamedTuple):
    kept: dict[str, Plain | None]  # the changes of play that hold over the file. None is a loss.
    clashes: list[str]
    given: Given


def parts_of(rules: RuleSet, sheet: Mapping[str, Plain]) -> Parts:
    parts: Parts = {word: value for word, value in sheet.items() if word not in LISTS}
    for word in (word for word in LISTS if word in sheet):
        copies, entries = Counter[str](), {}
        for entry in (each.plain() for each in Node.of(sheet[word]).each()):
            copies[name := _known_as(rules, word, entry_name(entry))] += 1
            entries[f"{word}/{name}/{copies[name]}"] = entry
        parts |= {word: list(entries), **entries}
    return parts


def sheet_of(parts: Mapping[str, Plain | None]) -> dict[str, Plain]:
    there = {part: value for part, value in parts.items() if value is not None}
    sheet = {word: value for word, value in there.items() if not is_entry(word) and word not in LISTS}
    for word in LISTS:
        listed = dict.fromkeys([*map(str, there.get(word, ())), *(each for each in there if is_entry(each, word))])
        if entries := [there[each] for each in listed if each in there]:
            sheet[word] = entries
    return sheet


def is_entry(part: str, *lists: str) -> bool:
    return part.startswith(tuple(f"{word}/" for word in lists or LISTS))


def entry_name(entry: Plain) -> str:
    return entry if isinstance(entry, str) else Node.of(entry).get("name").text or ""


def first_given(rules: RuleSet, sheet: Mapping[str, Plain]) -> Given:
    return {part: [value] for part, value in parts_of(rules, sheet).items()}


def merge(rules: RuleSet, given: Given, played: Parts, written: Parts) -> Merge:
    found = Merge({}, [], dict(given))
    for part in dict.fromkeys([*written, *played, *given]):
        ours, theirs, earlier = played.get(part), written.get(part), given.get(part, [None])
        our_gist, their_gist, *gists = (_gist(rules, part, each) for each in (ours, theirs, *earlier))
        if part in OF_THE_FIGHT:
            found.given[part] = [theirs]
        elif our_gist == their_gist:
            found.given[part] = earlier if their_gist in gists else [*earlier, theirs]
        elif their_gist in gists or (part == "hp" and isinstance(their_gist, str) and earlier == [None] and ours):
            found.kept[part] = ours  # or these are the dice that one who joined in play has had rolled
        else:
            found.given[part] = [theirs]
            was_rolled = part == "hp" and any(isinstance(each, str) for each in gists)
            found.clashes.extend([part] * (our_gist not in gists and part not in LISTS and not was_rolled))
    return found


def _known_as(rules: RuleSet, word: str, name: str) -> str:
    return key(name if word == "traits" else listed_names(rules, word == "actions").spellings.get(key(name), name))


def _gist(rules: RuleSet, part: str, value: Plain | None) -> object:
    """What is the same however a file or a spreadsheet spells it. Of a pool, only the maximum is the sheet's."""
    with suppress(Refused):  # as for dice
        if part in rules.sheet_pools:
            return own_most(rules, part, value) or None
    if value is None:
        return str(rules.stats[part].default) if part in rules.stats else None
    if is_entry(part):
        table = value if isinstance(value, dict) else {}
        return _spelt({word: each for word, each in table.items() if key(word) != "name"})
    if part in rules.lists:
        return sorted(key(each.text or "") for each in Node.of(value).each())
    return value if part == "notes" else _spelt(value)


def _spelt(value: Plain) -> object:
    if isinstance(value, dict):
        return {key(word): _spelt(each) for word, each in value.items() if each != ""}
    if isinstance(value, list):
        return list(map(_spelt, value))
    return re.sub(r"^\+|(?<=\d)\.0+$| ", "", fold(value))
