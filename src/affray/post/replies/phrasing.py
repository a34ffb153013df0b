"""From what a player wrote to the commands that it may stand for. Nothing here guesses at what was meant."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from affray.files.line import words_of
from affray.files.spelling import spoken
from affray.post.replies.idioms import ATTACKS, Speaker, in_commands
from affray.post.replies.naming import PRONOUNS, mentions, points_at, singles_out, with_accents
from affray.rules.model import ACTIONS, MOVES, PRELUDES
from affray.words import fold, slip_for

VERBS = (*ACTIONS, *MOVES, *PRELUDES)
_VERB = "|".join((*VERBS, "cast", "drink", "quaff", "throw", "approach", ATTACKS))
_SPEECH = r"(?:\"(?P<words>[^\"]+)\"|[\u201c\u201e\u00ab](?P<curled>[^\u201c\u201d\u00ab\u00bb]+)[\u201d\u201c\u00bb])"
_BEFORE, _AFTER = re.compile(rf"{_SPEECH}[ ,.\-\u2013\u2014]*"), re.compile(rf"{_SPEECH}[ .!]*$")
_SMILIES = r"[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]| :[\w+-]+:| [:;]-?[)DP]"
_TRAILING = re.compile(rf"(?:{_SMILIES}|[ .,;!\u2026\u2013\u2014-])+$")
_REMARK = re.compile(r"[.!;] | \(| ?// ?| [-\u2013\u2014]+ |, (?=please|thanks|sorry)")
_SECOND_THOUGHTS = re.compile(
    r"(?i)\b(?:scratch|cancel|instead|actually|never ?mind|ignore|forget|rather|oops|edit|correction"
    r"|i meant?|make (?:that|it))\b"
)
_RETRACTION = re.compile(
    r"(?i)\b(?:(?:scratch|cancel|strike|belay|ignore|forget) (?:that|my (?:last|order))|never ?mind|nvm"
    r"|no,? wait|wait,? no|change of plan|changed my mind|on second thoughts?)\b"
)
_CRY = re.compile(
    r"(?i)(?:^|, )(?:flee|surrender) ?(?:[!,]|[.;] \w)(?! ?(?:else|otherwise|or else)\b)|[.;] (?:flee|surrender)\b"
)
_REMARKING = {"is", "are", "was", "were", "looks", "seems", "has", "had", "you", "you'll", "you're"}
_FALLEN = r"if (?:it|s?he|that|they)(?:['\u2019](?:s|re)| is| are) (?:already )?(?:dead|down|gone)"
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
        (r",? (?:instead|please|again|this (?:round|turn))$", ""),
        (rf"^(attack .+?),? or (?:attack )?(.+?),? {_FALLEN}$", r"\1 else attack \2"),
        (rf"(\battack [^.,;]+?)[.,;] (?:or |but )?{_FALLEN},? (?:then )?", r"\1 else "),
        (r"\((\d+), ?(\d+)\)", r"\1 \2"),
        (r"\b(attack|heal|use|aid|flee|flank|move|delay|cast|drink|quaff|throw|close|back|accept|refuse)s\b", r"\1"),
        (r"\b(pass|approach)es\b", r"\1"),
        (r"\b(?:myself|herself|himself|themself|themselves|itself)\b", "me"),
        (rf"(?:[.,]? and then|,? and|[.,;] then|[.,;]) (?:i )?(?=(?:{_VERB})\b)", " then "),
        (r"(?:,? or else|,? otherwise|, else),? ", " else "),
        (
            r"\b(?:(?:move|run|walk|step)s? (?:closer to|towards?|(?:up )?to(?= [^\W\d]))"
            r"|close (?:with|in on|on)|approach)\b",
            "closer",
        ),
        (r"\b(?:move|back) away\b", "away"),
        (r"\b(?:cast|throw) (.+?) at (?=[^\W\d])", r"use \1 on "),
        (r"\b(?:cast|drink|quaff)\b", "use"),
        (r" (?:the|an?|my|his|her|their) (?!(?:with|then|else)\b)", " "),
        (r"(?<=\d),(?=\d)|(?<=at \d), (?=\d)", " "),
        (r"\b(?:nearest|closest) (?!(?:with|then|else|if|and)\b)(?=[^\W\d])", "any "),
        (r"\b(?:any (?:foe|enemy|one)|closest)\b", "nearest"),
        (rf"\b(closer|flank)((?: to)? (.+?) then attack)(?: (?:{'|'.join(PRONOUNS)}))?(?=$| with )", r"\1\2 \3"),
    )
]


class Phrasing(NamedTuple):
    text: str  # empty, if there are only words
    words: str = ""


def phrasings(body: str, speaker: Speaker) -> Iterator[Phrasing]:
    """As it was written, and then with speech and idle remarks set apart, each also in the words of an order."""
    if said := re.fullmatch(r"(?i)says?:? (.+)", body):
        speech = _BEFORE.fullmatch(said[1])
        yield Phrasing("", _words(speech) if speech else said[1])
        return
    splits, names = [Phrasing(body)], speaker.names
    if speech := _BEFORE.match(body):
        splits = [Phrasing(body[speech.end() :], _words(speech))]
    elif speech := _AFTER.search(body):
        before = re.sub(r"(?i),? (?:and )?(?:say|shout|yell)(?:s|ing)?[:,]? $", "", body[: speech.start()])
        splits.append(Phrasing(before, _words(speech)))
    for text, words in splits:
        remarks = islice(_REMARK.finditer(text), 2)  # the first may be in a name, as in St. Bride
        for part in (text, *(text[: at.start()] for at in remarks if _is_idle(text[at.end() :], names))):
            bare = with_accents(_TRAILING.sub("", part), names)
            ways = dict.fromkeys([bare, plainer(bare), in_commands(plainer(bare), speaker)])
            yield from (Phrasing(_for_me(each, speaker.name, names), words) for each in ways)


def before_a_remark(body: str) -> tuple[str, str] | None:
    """What may be an order, and the remark that follows it."""
    found = _REMARK.search(body) or re.search(r", (?=unless|but|or)", body)
    return (body[: found.start()], body[found.start() :].lstrip(".!;, ")) if found else None


def may_be_a_cry(body: str) -> bool:
    """A shout of "Surrender!" is as likely to be meant for a foe as for an order, and could not be taken back."""
    return bool(_CRY.search(unspoken(body))) and not re.match(r"(?i)says?\b", body)


def plainer(text: str) -> str:
    for pattern, words in _PLAINER:
        text = pattern.sub(words, text)
    return text


def is_like_an_order(text: str, names: Sequence[str]) -> bool:
    """As against chat: it begins with a command or a slip for one, or has one that is aimed at someone."""
    words = words_of(plainer(text))
    aimed = (after for word, after in pairwise(words) if word in VERBS or re.fullmatch(f"(?:{ATTACKS})(?:e?s)?", word))
    begins = bool(words) and bool(slip_for(words[0], VERBS))
    return begins or any(points_at(word, name) for word in aimed for name in names)


def has_a_verb_first(text: str) -> bool:
    return text.partition(" ")[0].casefold() in VERBS


def has_second_thoughts(text: str) -> bool:
    return bool(_SECOND_THOUGHTS.search(text) or _RETRACTION.search(text))


def withdraws(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)(?:withdraw|cancel)(?: order| that)?", text) or _RETRACTION.fullmatch(text))


def takes_back(chat: str, foes: Sequence[str]) -> bool:
    """Of a line that is addressed to no fighter, so it takes more than a doubt. What is spoken does not count."""
    chat = unspoken(chat)
    return bool(_RETRACTION.search(chat)) or (has_second_thoughts(chat) and is_aimed(chat, foes))


def is_aimed(text: str, foes: Sequence[str]) -> bool:
    """At a foe, as "bash the orc" and "oops, orc 2" are. "That orc is tough" is only about one."""
    words = words_of(plainer(_SECOND_THOUGHTS.sub("", _RETRACTION.sub("", text)).strip(" ,.:!")))
    is_a_remark = not _REMARKING.isdisjoint(words[:5])
    return not is_a_remark and singles_out(" ".join(words[:3]), foes)


def unspoken(text: str) -> str:
    return re.sub(_SPEECH, "", text)


def acts_after_a_move(first: str, second: str) -> bool:
    """Whether two lines are the halves of one turn."""
    move, action = words_of(plainer(first)), words_of(plainer(second))
    is_a_move = bool(move) and move[0] in MOVES and not {"then", "else", "if"} & set(move)
    acts = bool(action) and bool(re.fullmatch(f"attack|heal|use|aid|{ATTACKS}", action[0]))
    return is_a_move and acts and not has_second_thoughts(second)


def _words(speech: re.Match[str]) -> str:
    return speech["words"] or speech["curled"]


def _for_me(text: str, own: str, names: Sequence[str]) -> str:
    taken = any(fold(name) in ("me", "self") for name in names)
    return text if taken else re.sub(r"(?i)(?<= )(?:me|self)(?![^\s,])", lambda _: spoken(own), text)


def _is_idle(remark: str, names: Sequence[str]) -> bool:
    """Whether it cannot change the order that it follows."""
    bears = _DOUBT.search(remark) or has_second_thoughts(remark) or set(words_of(plainer(remark))) & set(VERBS)
    return not (bears or any(mentions(remark, name) for name in names))
