"""From what a player wrote to the commands that it may stand for. Nothing here guesses at what was meant."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from affray.files.line import words_of
from affray.files.spelling import spoken
from affray.rules.model import ACTIONS, MOVES, PRELUDES
from affray.words import fold, slip_for

VERBS = (*ACTIONS, *MOVES, *PRELUDES)
_VERB = "|".join((*VERBS, "cast", "drink", "approach"))
_PRONOUNS = ("him", "her", "it", "them")
_NO_NAMES = {*_PRONOUNS, "the", "his", "that", "this", "one", "all", "and", "for", "with", "then"}
_SPEECH = r"(?:\"(?P<words>[^\"]+)\"|[\u201c\u201e\u00ab](?P<curled>[^\u201c\u201d\u00ab\u00bb]+)[\u201d\u201c\u00bb])"
_BEFORE, _AFTER = re.compile(rf"{_SPEECH}[ ,.\-\u2013\u2014]*"), re.compile(rf"{_SPEECH}[ .!]*$")
_SMILIES = r"[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]| :[\w+-]+:| [:;]-?[)DP]"
_TRAILING = re.compile(rf"(?:{_SMILIES}|[ .,;!\u2026\u2013\u2014-])+$")
_REMARK = re.compile(r"[.!;] | \(| ?// ?| [-\u2013\u2014]+ |, (?=please|thanks|sorry)")
_SECOND_THOUGHTS = re.compile(r"(?i)\b(?:scratch|cancel|instead|actually|never ?mind|change of plan|ignore|forget)\b")
_DOUBT = re.compile(
    r"(?i)\b(?:if|unless|no|not|don['\u2019]?t|wait|or|but|else|otherwise|maybe|only|when|after|before|until|first|then"
    r"|kidding|jk|joke|with|dice|rolled|advantage)\b|[?+\d]"
)
# Each says the same in the words of an order.
_PLAINER = [
    (re.compile(pattern, re.IGNORECASE), plainer)
    for pattern, plainer in (
        (r"^(?:(?:ok(?:ay)?|right|actually|sorry|no,? wait|scratch that|change of plan)[,.:!]? )+", ""),
        (r"^(?:(?:i|s?he|they)(?:['\u2019]ll| will)?|will) ", ""),
        (r",? (?:instead|please|again)$", ""),
        (r"\b(attack|heal|use|aid|flee|flank|move|delay|cast|drink|close|back|accept|refuse)s\b", r"\1"),
        (r"\b(pass|approach)es\b", r"\1"),
        (r"\b(?:myself|herself|himself|themself|themselves|itself)\b", "me"),
        (rf"(?:,? and then|,? and|, then|,) (?=(?:{_VERB})\b)", " then "),
        (r"(?:,? or else|,? otherwise|, else),? ", " else "),
        (
            r"\b(?:move closer to|move towards?|move (?:up )?to(?= [^\W\d])|close (?:with|in on|on)|approach)\b",
            "closer",
        ),
        (r"\b(?:move|back) away\b", "away"),
        (r"\bcast (.+?) at (?=[^\W\d])", r"use \1 on "),
        (r"\b(?:cast|drink)\b", "use"),
        (r" (?:the|an?|my|his|her|their) (?!(?:with|then|else)\b)", " "),
        (r"(?<=\d),(?=\d)", " "),
        (rf"\b(closer|flank)((?: to)? (.+?) then attack)(?: (?:{'|'.join(_PRONOUNS)}))?(?=$| with )", r"\1\2 \3"),
    )
]


class Phrasing(NamedTuple):
    text: str  # empty, if there are only words
    words: str = ""


def phrasings(body: str, own: str, names: Sequence[str]) -> Iterator[Phrasing]:
    """As it was written, and then with speech and idle remarks set apart, each also in the words of an order."""
    if said := re.fullmatch(r"(?i)says?:? (.+)", body):
        speech = _BEFORE.fullmatch(said[1])
        yield Phrasing("", _words(speech) if speech else said[1])
        return
    splits = [Phrasing(body)]
    if speech := _BEFORE.match(body):
        splits = [Phrasing(body[speech.end() :], _words(speech))]
    elif speech := _AFTER.search(body):
        before = re.sub(r"(?i),? (?:and )?(?:say|shout|yell)(?:s|ing)?[:,]? $", "", body[: speech.start()])
        splits.append(Phrasing(before, _words(speech)))
    for text, words in splits:
        remarks = islice(_REMARK.finditer(text), 2)  # the first may be in a name, as in St. Bride
        for part in (text, *(text[: at.start()] for at in remarks if _is_idle(text[at.end() :], names))):
            bare = _TRAILING.sub("", part)
            yield from (Phrasing(_for_me(each, own, names), words) for each in dict.fromkeys([bare, plainer(bare)]))


def plainer(text: str) -> str:
    for pattern, words in _PLAINER:
        text = pattern.sub(words, text)
    return text


def is_like_an_order(text: str, names: Sequence[str]) -> bool:
    """As against chat: it begins with a command or a slip for one, or has one that is aimed at someone."""
    words = words_of(plainer(text))
    aimed = (after for word, after in pairwise(words) if word in VERBS)
    begins = bool(words) and bool(slip_for(words[0], VERBS))
    return begins or any(_points_at(word, name) for word in aimed for name in names)


def has_a_verb_first(text: str) -> bool:
    return text.partition(" ")[0].casefold() in VERBS


def has_second_thoughts(text: str) -> bool:
    return bool(_SECOND_THOUGHTS.search(text))


def barely_named(text: str, command: str, names: Sequence[str]) -> str | None:
    """A fighter whom the command names on too little, as "attack her" would name the Herald."""
    named = (name for name in names if re.search(rf"(?<!\S){re.escape(spoken(name))}(?![^\s,])(?! \d)", command))
    return next((name for name in named if not _mentions(text, name)), None)


def _words(speech: re.Match[str]) -> str:
    return speech["words"] or speech["curled"]


def _for_me(text: str, own: str, names: Sequence[str]) -> str:
    taken = any(fold(name) in ("me", "self") for name in names)
    return text if taken else re.sub(r"(?i)(?<= )(?:me|self)(?![^\s,])", lambda _: spoken(own), text)


def _is_idle(remark: str, names: Sequence[str]) -> bool:
    """Whether it cannot change the order that it follows."""
    bears = _DOUBT.search(remark) or has_second_thoughts(remark) or set(words_of(plainer(remark))) & set(VERBS)
    return not (bears or any(_mentions(remark, name) for name in names))


def _mentions(text: str, name: str) -> bool:
    return any(_points_at(word, name) for word in words_of(text)) if words_of(name) else name in text


def _points_at(word: str, name: str) -> bool:
    if word in _NO_NAMES:
        return word == fold(name)
    return any(each == word or (len(word) > 2 and each.startswith(word)) for each in words_of(name))
