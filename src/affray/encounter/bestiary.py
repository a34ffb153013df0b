"""Reads an encounter's bestiary, and makes copies of creatures."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from affray import limits
from affray.encounter.entries import without_comments
from affray.files.disk import read_bytes
from affray.files.endings import ROSTERS, WORKBOOKS, is_roster
from affray.files.node import Node, Plain, Vocabulary
from affray.rules.creatures import LIKE, YAML, Creature, laid_over, node_of, parts_of, read_yaml
from affray.rules.model import LISTS, RuleSet
from affray.words import key, listing, quote, unknown

_COUNT = r"(?P<count>[0-9]+|[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?)"
_COUNTED = rf"(?i){_COUNT}(?: ?[x\xd7])? (?P<name>.+)", rf"(?i)(?P<name>.+) [x\xd7] ?{_COUNT}"
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"))


def creatures(rules: RuleSet, own: Mapping[str, Plain]) -> dict[str, Plain]:
    """The rule set's, with the encounter's own over them. Each is as it was written, so it may be `like` another."""
    return dict({key(name): (name, sheet) for each in (rules.creatures, own) for name, sheet in each.items()}.values())


def read_bestiary(rules: RuleSet, node: Node, folder: Path | None) -> dict[str, Plain]:
    """An encounter's own creatures. Without a `folder` no file is opened."""
    found = inherited = {name: node_of(name, sheet) for name, sheet in rules.creatures.items()}
    for part in parts_of(node, partial(_open, rules, folder)):
        found = laid_over(found, part, rules.spellings)
    return {name: Creature(sheet) for name, sheet in found.items() if sheet is not inherited.get(name)}


def _open(rules: RuleSet, folder: Path | None, reference: Node) -> Iterator[Node]:
    text = reference.word()
    if not is_roster(text) and not text.lower().endswith(YAML):
        raise reference.expected(f"a list of sheets, or the path of a {listing((*YAML, *ROSTERS))} file")
    if folder is None:
        raise reference.refuse(f"only an encounter file can name {quote(text)}. List its creatures here.")
    if not is_roster(text):
        yield read_yaml(reference, folder)
        return
    from affray.encounter.roster import read_roster  # here, so that other fights start sooner

    path = folder / text.replace("\\", "/")
    data = read_bytes(path, str(path), reference.where)
    for worksheet in _worksheets(rules, data, str(path)):
        yield Node(str(path), items=[sheet for _, sheet in read_roster(rules, data, str(path), worksheet)])


def _worksheets(rules: RuleSet, data: bytes, source: str) -> list[str]:
    """The one that is named for the purpose, or else all that are rosters."""
    if not source.lower().endswith(WORKBOOKS):
        return [""]
    from affray.encounter.roster_columns import table_in
    from affray.files.workbook import read_workbook  # here, so that other fights need not wait for calamine

    sheets = read_workbook(data, source)
    found = [name for name in sheets if key(name) == "bestiary"]
    found = found or [name for name, lines in sheets.items() if table_in(rules, lines)]
    if len(found) > limits.BESTIARIES:
        raise Node(source).refuse(f"this is past the limit of {limits.BESTIARIES} worksheets in a bestiary.")
    return found or ["Bestiary"]


class Bestiary:
    """The creatures that a fight can copy. A row is a sheet's values by key."""

    def __init__(self, rules: RuleSet, own: Mapping[str, Plain]) -> None:
        self.rules = rules
        self.creatures = creatures(rules, own)
        self._names = {key(name): name for name in self.creatures}
        self.has_like = LIKE not in rules.sheet_keys.spellings  # a rule set's own stat of that name comes first
        self.keys = Vocabulary("key", [*rules.sheet_keys.words, *[LIKE] * self.has_like], rules.spellings)

    def find(self, text: str) -> str | None:
        """The name as the bestiary spells it."""
        return self._names.get(key(text))

    def name_in(self, reference: Node) -> str:
        if name := self.find(reference.referring(lambda text: key(text) in self._names)):
            return name
        advice = " Add a 'bestiary' to the encounter." * (not self.creatures)
        raise reference.refuse(unknown("creature", reference.word(), self.creatures) + advice)

    def search(self, words: str) -> list[str]:
        """The creatures whose names hold all these words, and then those whose sheets do."""
        wanted = [key(word) for word in words.split()]
        texts = {name: (key(name), key(" ".join(_values(sheet)))) for name, sheet in self.creatures.items()}
        found = (name for part in (0, 1) for name in texts if all(word in texts[name][part] for word in wanted))
        return list(dict.fromkeys(found))

    def row(self, sheet: Node) -> dict[str, Node]:
        """Of a sheet on a side, with what it is `like` written out."""
        sheet = replace(sheet, under="a fighter")
        row = self._fields(sheet)
        if self.has_like and LIKE in row:
            row = changed(self.copy(row.pop(LIKE)), row)
        for word in (word for word in ("name", *["hp"] * self.rules.needs_hp) if word not in row):
            raise sheet.refuse(f"a fighter needs '{word}'.")
        return row

    def copy(self, reference: Node) -> dict[str, Node]:
        """The row of the creature that this names, with what it is `like` written out. Its name is placed there."""
        names, rows = [self.name_in(reference)], []
        while True:
            rows.append(self._fields(node_of(names[-1], self.creatures[names[-1]])))
            if not self.has_like or LIKE not in rows[-1]:
                break
            like = rows[-1].pop(LIKE)
            names.append(self.name_in(like))
            if names[-1] in names[:-1]:
                circle = " is like ".join(map(quote, names[names.index(names[-1]) :]))
                raise like.refuse(f"this goes round in a circle: {circle}. Write one of them out in full.")
            if len(names) > limits.NESTING:
                raise like.refuse(f"these creatures are like each other past the limit of {limits.NESTING} deep.")
        row: dict[str, Node] = {}
        for each in reversed(rows):
            row = changed(row, each)
        if self.rules.needs_hp and "hp" not in row:
            raise rows[0]["name"].refuse(f"the creature {quote(names[0])} needs 'hp'.")
        return row | {"name": Node(reference.where, names[0], under="'name'")}

    def mentioned(self, entry: Node) -> dict[str, Node]:
        """The row for a side's `Goblin`, `3 Goblins` or `Goblin x3`."""
        name, count = split_count(entry.word(), lambda text: bool(self.find(text)))
        row = self.copy(replace(entry, text=name))
        return row | {"count": Node(entry.where, count, under="'count'")} if count else row

    def _fields(self, sheet: Node) -> dict[str, Node]:
        row = sheet.fields(self.keys)
        return {word: without_comments(self.rules, node) if word in LISTS else node for word, node in row.items()}


def _values(plain: Plain) -> Iterator[str]:
    if isinstance(plain, str):
        yield plain
    else:
        for each in plain.values() if isinstance(plain, dict) else plain:
            yield from _values(each)


def changed(row: Mapping[str, Node], changes: Mapping[str, Node]) -> dict[str, Node]:
    """A key replaces the whole of the old value, and `none` takes it away."""
    dropped = {word for word, node in changes.items() if key(node.text or "") == "none"} - {"name", "holding"}
    if "name" in changes and "name" in row and key(changes["name"].name()) != key(row["name"].name()):
        dropped |= {"count", "at"} - changes.keys()  # there is one Chief, however many Goblins there are
    if "gear" in changes:
        dropped |= {"holding"} - changes.keys()
    return {word: node for word, node in {**row, **changes}.items() if word not in dropped}


def split_count(text: str, is_known: Callable[[str], bool]) -> tuple[str, str]:
    """The name and the count in `3 Goblins`, `2d4 Wolves` or `Goblin x3`. A name that is known has none."""
    forms = (re.fullmatch(each, " ".join(text.split())) for each in _COUNTED)
    if is_known(text) or not (counted := next(filter(None, forms), None)):
        return text, ""
    name = counted["name"]
    singulars = (name[: -len(end)] + one for end, one in _PLURALS if name.lower().endswith(end))
    return next(filter(is_known, (name, *singulars)), name), counted["count"]
