"""One value of a file, with the checks that read it as a number, a word, a list or a table."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeAlias

from affray import limits
from affray.dice.formula import Formula
from affray.dice.parser import parse
from affray.files.hash_marks import tell_reading
from affray.refusal import PAST_A_MILLION, Refused, located
from affray.words import fold, key, printable, quote, slip_for, unknown

Plain: TypeAlias = "str | list[Plain] | dict[str, Plain]"
_FLAGS = {"yes": True, "no": False, "true": True, "false": False, "on": True, "off": False}


def _form(text: str) -> str:
    """A key that is a range of numbers keeps its dashes, since 1-3 is not 13."""
    return text if text[-1:].isdigit() and not any(map(str.isalpha, text)) else key(text)


class Vocabulary:
    """The words that may stand somewhere, under all their spellings."""

    def __init__(self, what: str, words: Iterable[str], also: Mapping[str, str] | None = None) -> None:
        self.what = what
        self.words = list(words)
        self.spellings = {key(spelling): word for spelling, word in (also or {}).items()}
        self.spellings |= {key(word): word for word in self.words}

    def find(self, text: str) -> str:
        if key(text) not in self.spellings:
            raise Refused(unknown(self.what, text, self.words))
        return self.spellings[key(text)]


@dataclass(slots=True)
class Node:
    where: str = ""
    text: str | None = None
    items: list[Node] | None = None
    pairs: list[tuple[Node, Node]] | None = None
    merged: list[Node] = field(default_factory=list)  # tables brought in by `<<`, whose keys give way to its own
    under: str = "this"  # the key it was found under, for messages
    may_end_in_comment: bool = False  # its text ends in a number, such as #2, that YAML alone would have dropped

    @classmethod
    def of(cls, plain: Plain, where: str = "") -> Node:
        if isinstance(plain, dict):
            return cls(where, pairs=[(cls(where, name), cls.of(value, where)) for name, value in plain.items()])
        if isinstance(plain, list):
            return cls(where, items=[cls.of(item, where) for item in plain])
        return cls(where, plain)

    def plain(self) -> Plain:
        if self.pairs is not None:
            return {name.text or "": value.plain() for name, value in self.entries().values()}
        return self.text if self.text is not None else [item.plain() for item in self.items or ()]

    @property
    def empty(self) -> bool:
        return self.text == ""

    def refuse(self, cause: str) -> Refused:
        return Refused(cause, self.where)

    def expected(self, what: str) -> Refused:
        found = "a table" if self.pairs is not None else "a list" if self.text is None else quote(self.text)
        return self.refuse(f"{self.under} should be {what}, but is {'empty' if self.empty else found}.")

    def word(self, what: str = "a word") -> str:
        if self.text is None or not self.text.strip():
            raise self.expected(what)
        return self.text.strip()

    def name(self) -> str:
        name = " ".join(unicodedata.normalize("NFC", self.word("a name")).split())
        if printable(name) != name:
            raise self.refuse(f"the name {quote(name)} holds a control character. Remove it.")
        if len(name) > limits.NAME:
            raise self.refuse(f"the name {quote(name)} is past the limit of {limits.NAME} characters.")
        return name

    def whole(self, least: int = -limits.NUMBER, most: int = limits.NUMBER) -> int:
        text = self.word("a whole number").replace("\u2212", "-").replace("\u2013", "-")
        found = re.fullmatch(r"([+-]?)\s*([0-9]+)(\.0{1,2})?", text)
        if not found:
            raise self.expected("a whole number")
        digits = found[2].lstrip("0") or "0"
        if len(digits) > 7 or int(digits) > limits.NUMBER:
            raise self.refuse(f"{quote(text)} {PAST_A_MILLION}")
        value = int(found[1] + digits)
        if not least <= value <= most:
            raise self.expected(f"{least:,} or more" if value < least else f"within the limit of {most:,}")
        return value

    def flag(self) -> bool:
        if key(self.word("yes or no")) not in _FLAGS:
            raise self.expected("yes or no")
        return _FLAGS[key(self.word())]

    def choice(self, vocabulary: Vocabulary) -> str:
        with located(self.where):
            return vocabulary.find(self.referring(lambda text: key(text) in vocabulary.spellings))

    def one_of(self, what: str, names: Sequence[str]) -> str:
        """A fighter or a side, by its whole name."""
        typed = fold(self.referring(lambda text: fold(text) in map(fold, names)))
        for name in names:
            if fold(name) == typed:
                return name
        raise self.refuse(unknown(what, self.name(), names))

    def referring(self, is_known: Callable[[str], bool]) -> str:
        """The #1 of `opener: Ana #1` is a comment after all, if there is an Ana and no Ana #1."""
        whole = self.word()
        bare = whole.partition(" #")[0]
        if bare == whole or is_known(whole) or not is_known(bare):
            return whole
        tell_reading(whole, bare, self.where)
        return bare

    def formula(self) -> Formula:
        text = self.word("a number, dice or a formula")
        with located(self.where):
            return parse(str(int(self.flag())) if key(text) in _FLAGS else re.sub(r"^(-?\d+)\.0$", r"\1", text))

    def each(self) -> list[Node]:
        """A list, for which one item may stand, or words with commas between them."""
        if self.text is not None:
            return [replace(self, text=part.strip()) for part in self.text.split(",") if part.strip()]
        if self.items is None:
            return [self]
        return [item._found_under(f"an entry of {self.under}") for item in self.items if not item.empty]

    def entries(self, same: Callable[[str], str] = _form) -> dict[str, tuple[Node, Node]]:
        """A table's keys and values, by the form in which `same` compares the keys."""
        if self.pairs is None and not self.empty:
            raise self.expected("a table of 'key: value' pairs")
        found: dict[str, tuple[Node, Node]] = {}
        for name, value in self.pairs or ():
            text = name.word("a key")
            try:
                form = same(text)
            except Refused as refusal:  # as `located` does, which is too slow for every key of a file
                raise Refused(refusal.cause, refusal.where or name.where) from None
            if form in found:
                first = found[form][0]
                place = f" ({first.where})" if first.where != name.where else ""
                raise name.refuse(f"{quote(text)} is given twice: {quote(first.word())}{place} is the same. Keep one.")
            found[form] = name, value._found_under(quote(text))
        inherited: dict[str, tuple[Node, Node]] = {}
        for table in reversed(self.merged):
            inherited |= table.entries(same)
        return inherited | found

    def spelt_out(self, word: str) -> Node:
        """A bare value is short for a table with that value under `word`."""
        return Node(self.where, pairs=[(Node(self.where, word), self)]) if self.text else self

    def get(self, word: str) -> Node:
        """What is under a key, if this is a table that has it."""
        return self.entries().get(key(word), (NOTHING, NOTHING))[1] if self.pairs is not None else NOTHING

    def fields(self, vocabulary: Vocabulary, *needed: str) -> dict[str, Node]:
        """A table whose keys come from a vocabulary. A key with nothing after it counts as left out."""

        def find(text: str) -> str:
            if re.match(r"[^:]+:[^ ]", text):
                raise Refused(f"{quote(text)} needs a plain space after its colon.")
            if key(text) not in vocabulary.spellings:
                self._explain_key(text, vocabulary)
            return vocabulary.find(text)

        found = {word: value for word, (_, value) in self.entries(find).items() if not value.empty}
        for word in needed:
            if word not in found:
                raise self.refuse(f"{self.under} needs '{word}'.")
        return found

    def _found_under(self, under: str) -> Node:
        """Several times as quick as `replace`."""
        return Node(self.where, self.text, self.items, self.pairs, self.merged, under, self.may_end_in_comment)

    def _explain_key(self, text: str, vocabulary: Vocabulary) -> None:
        """Refuses an unknown one that is the start of many, or the rest of a sentence that YAML has cut."""
        if len(longer := [word for word in vocabulary.words if word.startswith(f"{text.lower()} ")]) > 3:
            raise Refused(f"unknown key {quote(text)}. Put all its words before the colon, as in {quote(longer[0])}.")
        is_bare = any(value.empty and name.word("a key") == text for name, value in self.pairs or ())
        if is_bare and " " in text and not slip_for(text, vocabulary.words):
            advice = "Inside { }, a comma ends a value. Put a list in [ ], and other text in quotes."
            raise Refused(f"unknown key {quote(text)}. {advice}")

    def named(self) -> dict[str, Node]:
        """A table whose keys are names of the writer's choosing."""
        entries = self.entries()
        if len(entries) > limits.TABLE:
            raise self.refuse(f"{self.under} is past the limit of {limits.TABLE:,} entries.")
        return {name.name(): value for name, value in entries.values()}


NOTHING = Node(text="")


def hours_in(text: str) -> Fraction | None:
    found = re.fullmatch(r"([0-9]{1,7}|[0-9]{0,7}\.[0-9]{1,4}) ?(h|hrs?|hours?)?", fold(text))
    return Fraction(found[1]) if found and 0 < Fraction(found[1]) <= limits.NUMBER else None


def keys(*words: str) -> Vocabulary:
    return Vocabulary("key", words)
