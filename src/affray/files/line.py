"""One typed command, read from left to right."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from affray import limits
from affray.dice.cup import Typed
from affray.files.node import Node, Vocabulary
from affray.files.yaml_file import read_text
from affray.refusal import Refused
from affray.words import fold, key, listing, quote, unknown

T = TypeVar("T")
# A quote opens only at the start of a word and closes only at its end, so O'Brien needs none.
# A # begins a comment, unless it numbers something, as in Hex #2.
_TOKEN = re.compile(
    r"""(?:"(.+?)"|'(.+?)'|[\u201c\u201e](.+?)[\u201c\u201d]|\u2018(.+?)\u2019)(?![^\s#:,\]}])"""
    r"|(?:[^\s#]|(?<=.)#(?=[0-9]+\b))+|(?P<comment>#.*)"
)
_ADJUSTMENT = re.compile(r"[+\-\u2212\u2013]\d*")
_DURATION = re.compile(r"for($|\s+[+-]?\d|\s+(\S+\s+)?(round|turn|minute|hour)s?\b)", re.IGNORECASE)
_LONGEST_NAME = limits.NAME // 2 + 1  # in words


class Token(NamedTuple):
    text: str
    quoted: bool
    start: int
    end: int


class Line:
    def __init__(self, text: str) -> None:
        if len(text) > limits.LINE:
            raise Refused(f"the command is past the limit of {limits.LINE:,} characters.")
        self._source = text = text.strip().lstrip("\ufeff")
        if "\n" in text:
            raise Refused("give one command at a time.")
        self._tokens = [
            Token(found[found.lastindex or 0], bool(found.lastindex), *found.span())
            for found in _TOKEN.finditer(text)
            if not found["comment"]
        ]
        self.text = self.in_full = self.remainder()  # a Spelling writes names out in the second
        self.usage = ""

    def __bool__(self) -> bool:
        return bool(self._tokens)

    def refuse(self, cause: str) -> Refused:
        return Refused(f"{cause} Write: {self.usage}" if self.usage else cause)

    def remainder(self) -> str:
        return self._source[self._tokens[0].start : self._tokens[-1].end] if self._tokens else ""

    @property
    def read(self) -> int:
        """How much of `in_full` has been read."""
        return len(self.in_full) - len(self.remainder())

    def since(self, start: int) -> slice:
        """What has been read of `in_full` from there on."""
        return slice(start, max(start, len(self.in_full[: self.read].rstrip(", "))))

    def next_word(self, after: int = 0) -> str:
        """As a key, and without reading it. One in quotes is a name, and no word."""
        words = [token.text for token in self._tokens[after : after + 1] if not token.quoted]
        return key(words[0].removesuffix(",") or ",") if words else ""

    def rest(self, what: str) -> str:
        self._need(what)
        text, self._tokens = self.remainder(), []
        return text

    def verbatim(self, what: str) -> str:
        """All that is left, as someone's own words, in which a # begins no comment."""
        self._need(what)
        self.text = self.in_full = self._source
        text, self._tokens = self._source[self._tokens[0].start :], []
        return text

    def prose(self, what: str) -> str:
        """All that is left, without the quotes if they are round the whole of it."""
        return self.word(what) if len(self._tokens) == 1 else self.rest(what)

    def word(self, what: str) -> str:
        self._need(what)
        return self._cut(1)

    def end(self) -> None:
        if self._tokens:
            raise self.refuse(f"{quote(self.remainder())} does not fit there.")

    def take(self, *words: str) -> bool:
        """Passes over the next word, if it is one of these."""
        found = bool(self._tokens) and not self._tokens[0].quoted and key(self._tokens[0].text) in words
        del self._tokens[:found]
        return found

    def term(self, vocabulary: Vocabulary) -> str:
        """A command word or a key, which may have been typed with spaces in it."""
        self._need(f"the {vocabulary.what}")
        length = self._term_length(vocabulary) or 1
        return vocabulary.find(self._cut(length).rstrip(":"))

    def at_term(self, vocabulary: Vocabulary) -> bool:
        return self._term_length(vocabulary) > 0

    def choose(
        self,
        what: str,
        choices: Iterable[tuple[str, T]],
        stops: Collection[str] = (),
        same: Callable[[str], str] = fold,
    ) -> T:
        """The longest run of words that is a name, begins just one, or begins some of the words of just one.

        Only a whole name may end in a stop word.
        """
        self._need(f"the {what}")
        named = [(same(name), name, value) for name, value in choices]
        for length in range(min(len(self._tokens), _LONGEST_NAME), 0, -1):
            run = self._tokens[:length]
            if length > 1 and any(token.quoted for token in run):
                continue
            typed = same(" ".join(token.text for token in run))
            comma = typed.endswith(",") and not any(form.startswith(typed) for form, _, _ in named)
            typed = typed[:-1] if comma else typed
            found = [(name, value) for form, name, value in named if form == typed][:1]
            if not found and typed and (length == 1 or not _stops(run[-1], stops)):
                found = [(name, value) for form, name, value in named if form.startswith(typed)]
            if not found and (length == 1 or not any(_stops(token, stops) for token in run)):
                words = fold(" ".join(token.text for token in run)).removesuffix("," * comma).split()
                found = [(name, value) for _, name, value in named if words and shortens(words, name)]
            if found:
                text = self._cut(length)
                self._tokens[:0] = [Token(",", False, run[-1].end - 1, run[-1].end)] * comma
                if len({value for _, value in found}) > 1:
                    raise Refused(
                        f"{quote(text)} could be {listing(name for name, _ in found)}. Type more of the name."
                    )
                return found[0][1]
        raise Refused(unknown(what, self.words_until(what, stops), [name for _, name, _ in named]))

    def label(self, what: str) -> str:
        """All that is left, short of a `for` that begins a length of time: Marked for death for 3 rounds."""
        self._need(what)
        tails = (self._source[token.start : self._tokens[-1].end] for token in self._tokens)
        ends = (at for at, tail in enumerate(tails) if at and _DURATION.match(tail))
        return self._cut(1 if self._tokens[0].quoted else next(ends, len(self._tokens)))

    def words_until(self, what: str, stops: Collection[str]) -> str:
        """A name that is not known yet."""
        self._need(what)
        ends = (at for at, token in enumerate(self._tokens) if at and _stops(token, stops))
        return self._cut(1 if self._tokens[0].quoted else next(ends, len(self._tokens)))

    def name_until(self, what: str, stops: Collection[str], most: int = _LONGEST_NAME) -> str:
        """The same, where a comma may come between names."""
        self._need(what)
        tokens, length = self._tokens, 1
        if tokens[0].quoted:
            return self._cut(1)
        while (
            length < min(len(tokens), most) and not _stops(tokens[length], stops) and tokens[length - 1].text[-1] != ","
        ):
            length += 1
        end, text = tokens[length - 1].end, self._cut(length)
        self._tokens[:0] = [Token(",", False, end - 1, end)] * text.endswith(",")
        return text.rstrip(", ")

    def number(self, what: str, least: int = -limits.NUMBER) -> int:
        self._need(what)
        text = self._cut(2 if self._tokens[0].text in "+-" else 1)
        return Node(text=text.strip(",:[]()"), under=what).whole(least)

    def at_adjustment(self) -> bool:
        return bool(self._tokens) and not self._tokens[0].quoted and bool(_ADJUSTMENT.fullmatch(self._tokens[0].text))

    def faces(self, stops: Collection[str] = (), signed: bool = False) -> Typed:
        """The faces after `dice`, by strike, and within one by group. If `signed`, no adjustment ends them."""
        ends = (_stops(each, stops) and not (signed and _ADJUSTMENT.fullmatch(each.text)) for each in self._tokens)
        length = next((at for at, end in enumerate(ends) if end), len(self._tokens))
        if not length:
            raise self.refuse("'dice' needs the faces that were rolled.")
        rolls = [[each.replace(",", " ").split() for each in roll.split("|")] for roll in self._cut(length).split("/")]
        return [[[read_face(face) for face in each] for each in roll] for roll in rolls]

    def value(self, what: str, next_key: Vocabulary | None = None) -> Node:
        """A value as a file would have it: up to the next key, or a whole list or table in brackets."""
        self._need(f"a value for {what}")
        length, depth = 0, 0
        while length < len(self._tokens):
            if length and not depth and next_key and self._term_length(next_key, length):
                break
            token = self._tokens[length]
            depth += 0 if token.quoted else sum(map(token.text.count, "[{")) - sum(map(token.text.count, "]}"))
            length += 1
        source = self._source[self._tokens[0].start : self._tokens[length - 1].end]
        text = self._cut(length)
        node = read_text(source.encode(errors="replace")) if source[0] in "[{" else Node(text=text)
        node.under = quote(what)
        return node

    def _term_length(self, vocabulary: Vocabulary, start: int = 0) -> int:
        for length in (3, 2, 1):
            run = self._tokens[start : start + length]
            spelling = key("".join(token.text for token in run).rstrip(":"))
            if len(run) == length and spelling in vocabulary.spellings and not any(_stops(token, ()) for token in run):
                return length
        return 0

    def _need(self, what: str) -> None:
        if not self._tokens:
            raise self.refuse(f"{what} is missing.")

    def _cut(self, length: int) -> str:
        text = " ".join(token.text for token in self._tokens[:length])
        del self._tokens[:length]
        return text


def read_face(text: str) -> int | None:
    """None is a die that is left to be rolled. A sign alone is the face of a Fudge die."""
    if text in ("+", "-", "\u2212", "\u2013"):
        return 1 if text == "+" else -1
    return None if text == "_" else Node(text=text, under="a face").whole()


def shortens(typed: list[str], name: str) -> bool:
    """Whether each typed word begins one of the name's, in order. A number must be whole: gob 1 is not Goblin 12."""
    words = iter(words_of(name))
    return all(
        any(word == start if start.isdecimal() else word.startswith(start) for word in words)
        for start in (each.lstrip("#") or each for each in typed)
    )


@lru_cache(maxsize=2 * limits.FIGHTERS)
def words_of(name: str) -> list[str]:
    return re.findall(r"\w[\w']*", fold(name))


def _stops(token: Token, stops: Collection[str]) -> bool:
    return token.quoted or key(token.text) in stops or bool(_ADJUSTMENT.fullmatch(token.text))
