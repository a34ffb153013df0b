"""The encounter's `about`, less each sentence that names a hidden fighter."""

import re
from collections.abc import Iterable

from affray.table.sight.veil import Veil
from affray.words import fold

_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|(?<=[.!?…][\"'”’)])\s+|(?<=[。！？])")  # noqa: RUF001
_SMALL_WORDS = frozenset({"a", "an", "the", "of", "and", "in", "on", "to"})
_UNSPACED = "\u2e80"  # the scripts from here on put no spaces between words


def about_seen(veil: Veil, text: str) -> str:
    """Any word of its name or its side's will do, now or earlier, unless a fighter in sight has that word too."""
    scene, hidden, shown = veil.scene, set[str](), set[str]()
    whole: list[str] = []
    for fighter in scene.roster.glance():
        names = [scene.name(fighter), *scene.former.get(fighter.index, ())]
        seen = veil.cast[fighter.index].name
        (shown if seen else hidden).update(_words([*names, scene.sides[fighter.side]]))
        whole += [] if seen else map(fold, names)
    telling = [*(hidden - shown - _SMALL_WORDS), *(name for name in whole if name not in shown)]
    if not telling:
        return text
    named = re.compile("|".join(map(_in_any_number, telling)))
    return " ".join(each for each in _SENTENCE_END.split(text) if each and not named.search(fold(each)))


def _words(names: Iterable[str]) -> set[str]:
    return {word for name in names for word in re.findall(r"[^\W\d_]+", fold(name))}


def _in_any_number(word: str) -> str:
    """A pattern for it, or for its plural."""
    if word[0] >= _UNSPACED:
        return re.escape(word)
    forms = {word, re.sub(r"y$", "ie", word), re.sub(r"fe?$", "ve", word), re.sub(r"man$", "men", word)}
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, forms))})(?:e?s)?(?!\w)"
