"""How typed words are matched, and how users' text is made safe to show."""

import difflib
import re
import shlex
import sys
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_BRITISH = {"defence": "defense", "armour": "armor", "offence": "offense", "manoeuvre": "maneuver"}
# Controls drive a terminal, direction marks reorder the text around them, and surrogates cannot be written.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def fold(name: str) -> str:
    """The form in which names of fighters and sides are compared."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("\u2019", "'").split())


@lru_cache(maxsize=4096)
def key(word: str) -> str:
    """The form in which keys, gear, kinds and commands are compared."""
    squeezed = re.sub("[ _\\-\u2010-\u2014]", "", fold(unicodedata.normalize("NFKC", word)))
    for british, american in _BRITISH.items():
        squeezed = squeezed.replace(british, american)
    return squeezed


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def quote(text: str) -> str:
    return f"'{printable(text if len(text) <= 60 else text[:57] + '...')}'"


def shell_word(path: object) -> str:
    """As it must be typed after a command. Double quotes are the ones that both cmd and PowerShell take."""
    if sys.platform != "win32":
        return shlex.quote(str(path))
    return str(path) if re.fullmatch(r"[\w.:\\/-]+", str(path)) else f'"{path}"'


def listing(words: Iterable[str], last: str = "or") -> str:
    shown = list(words)
    if len(shown) > 30:
        shown[24:] = [f"{len(shown) - 24} more"]
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(chance: float) -> str:
    """Never rounds to 0% what can happen, nor to 100% what can fail."""
    if min(chance, 1 - chance) < 1e-12:
        return f"{max(0, chance):.0%}"
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance >= 0.9995 else f"{chance:.1%}"


def slip_for(word: str, known: Iterable[str]) -> str | None:
    """The known word that this is a misspelling of. It is strict, for places where a new word is welcome too."""
    typed, spellings = key(word[:100]), {key(each): each for each in known}
    swapped = (typed[:at] + typed[at + 1] + typed[at] + typed[at + 2 :] for at in range(len(typed) - 1))
    near = [*(each for each in swapped if each in spellings), *difflib.get_close_matches(typed, spellings, 1, 0.8)]
    return spellings[near[0]] if near else None


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """The message for a word that is not known, with the nearest one that is."""
    spellings = {key(each): each for each in known}
    if not spellings:
        return f"unknown {what} {quote(word)}: there are none to choose from."
    nearest = difflib.get_close_matches(key(word[:100]), spellings, n=1)
    guess = f" Did you mean {quote(spellings[nearest[0]])}?" if nearest else ""
    choices = f" Choose from {listing(spellings.values())}." if not nearest or len(spellings) <= 5 else ""
    return f"unknown {what} {quote(word)}.{guess}{choices}"
