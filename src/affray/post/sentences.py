"""Joins the sentences of a turn, so that they do not all begin with the same name."""

import re
from collections.abc import Iterable, Mapping

from affray.rules.pronouns import THEY, Pronouns

_MOVE = re.compile(r" (moves|flanks) [^,(]*\.")  # what follows one joins its sentence
_WITHOUT_OBJECT = {"moves up to": "closes in", "flanks": "takes the flank"}  # where what follows names it


def paragraph(sentences: Iterable[str], pronouns: Mapping[str, Pronouns]) -> str:
    """`pronouns` has those of everyone who may be named."""
    told: list[str] = []
    subject, is_move = "", False
    for sentence in sentences:
        before, subject = subject, _subject(sentence, pronouns)
        moved, is_move = is_move, bool(subject) and bool(_MOVE.fullmatch(sentence, len(subject)))
        if not subject or subject != before:
            told.append(sentence)
            continue
        last, rest = told[-1], sentence[len(subject) + 1 :]
        if rest.startswith("is no longer ") and last == sentence.replace(" is no longer ", " is "):
            told[-1] = f"{last[:-1]} for a moment."
        elif moved:
            near = re.search(rf" ({'|'.join(_WITHOUT_OBJECT)}) (.+)\.$", last)
            last = f"{last[: near.start()]} {_WITHOUT_OBJECT[near[1]]}" if near and near[2] in rest else last[:-1]
            told[-1] = f"{last}{',' if re.search(r', and [a-z]+s ', rest) else ' and'} {rest}"
            is_move = False
        elif _is_clear(subject, last, pronouns):
            told.append(f"{pronouns[subject].they.capitalize()} {rest}")
        else:
            told.append(sentence)
    return " ".join(told)


def _subject(sentence: str, names: Iterable[str]) -> str:
    """The name that it begins with, if a verb follows."""
    name = max((name for name in names if sentence.startswith(f"{name} ")), key=len, default="")
    return name if re.match(r" ([a-z]+s|can|cannot|must|now|only)\b", sentence[len(name) :]) else ""


def _is_clear(subject: str, last: str, pronouns: Mapping[str, Pronouns]) -> bool:
    """Whether a pronoun could mean nobody else. "They" would need another verb, and "it" may be a spell."""
    own = pronouns[subject]
    alike = (name for name, each in pronouns.items() if name != subject and each == own)
    return own != THEY and own.they != "it" and not any(name in last for name in alike)
