"""Whether what a player wrote names a fighter."""

import re
import unicodedata
from collections.abc import Sequence

from affray.files.line import words_of
from affray.files.spelling import spoken
from affray.words import fold

PRONOUNS = ("him", "her", "it", "them")
_NO_NAMES = {*PRONOUNS, "the", "his", "that", "this", "one", "all", "and", "for", "with", "then"}


def without_accents(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))


def with_accents(text: str, names: Sequence[str]) -> str:
    """Zoe is Zoë, unless someone is called Zoe."""
    words = {word for name in names for word in fold(name).split()}
    accented = {bare: word for word in words if (bare := without_accents(word)) not in words}
    return re.sub(r"\w+", lambda found: accented.get(found[0].casefold(), found[0]), text) if accented else text


def mentions(text: str, name: str) -> bool:
    return any(points_at(word, name) for word in words_of(text)) if words_of(name) else name in text


def points_at(word: str, name: str) -> bool:
    if word in _NO_NAMES:
        return word == fold(name)
    return any(each == word or (len(word) > 2 and each.startswith(word)) for each in words_of(name))


def singles_out(text: str, names: Sequence[str]) -> bool:
    """Whether it has a whole name, or a word that only one of them has."""
    words, split = words_of(text), [words_of(name) for name in names]
    whole = any(name and f" {' '.join(name)} " in f" {' '.join(words)} " for name in split)
    telling = (word for word in set(words) if word.isalpha() and len(word) > 2 and word not in _NO_NAMES)
    return whole or any(sum(word in name for name in split) == 1 for word in telling)


def barely_named(text: str, command: str, names: Sequence[str]) -> str | None:
    """A fighter whom the command names on too little, as "attack her" would name the Herald."""
    named = (name for name in names if re.search(rf"(?<!\S){re.escape(spoken(name))}(?![^\s,])(?! \d)", command))
    return next((name for name in named if not mentions(text, name)), None)
