"""Turns of phrase whose meaning depends on the fighter: "shoot the orc" needs its bow, and "bless Bo" its spell."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from affray.files.spelling import spoken
from affray.post.replies.naming import mentions
from affray.rules.model import Item

_SHOTS, _BLOWS = "shoot|fire", "stab|slash|swing|smash|charge"
ATTACKS = f"hit|strike|{_SHOTS}|{_BLOWS}"
_ATTACK = re.compile(rf"(?i)({ATTACKS})(?:e?s)?(?: at)? (.+?)( with .+)?")
_AIMED = re.compile(r"(?i)(?:closer(?: to)?|away(?: from)?|flank|attack|use .+ on) (.+?)(?: with .+)?")
_PRONOUN = re.compile(r"(?i)(^attack | on )(?:him|her|it|them)(?=$| with )")
_TIMES = {"twice": 2, "x2": 2, "thrice": 3, "three times": 3, "x3": 3}
_REPEATED = re.compile(rf"(?i)(.+) ({'|'.join(_TIMES)})")


class Speaker(NamedTuple):
    name: str
    things: Sequence[Item]  # that it can use
    friends: Sequence[str]
    foes: Sequence[str]  # in sight

    @property
    def names(self) -> list[str]:
        return [*self.friends, *self.foes]


def in_commands(text: str, speaker: Speaker) -> str:
    """Each part of an order, with its command first. One that could mean two things is left as it is."""
    actions = "|".join(re.escape(each.name) for each in speaker.things if each.is_action)
    if actions:
        text = re.sub(rf"(?i)(?:,? and then|,? and|, then|,) (?=(?:{actions})\b)", " then ", text)
    pieces, target = re.split(r"(?i)( then | else )", text), ""
    for at in range(0, len(pieces), 2):
        repeated = _REPEATED.fullmatch(pieces[at])
        part, times = (repeated[1], _TIMES[repeated[2].lower()]) if repeated else (pieces[at], 1)
        parts = _used(part, speaker) or _attack(part, speaker) or [part]
        if target and (pronoun := _PRONOUN.search(parts[-1])):
            parts[-1] = parts[-1][: pronoun.end(1)] + target + parts[-1][pronoun.end() :]
        target = aimed[1] if (aimed := _AIMED.fullmatch(parts[-1])) else ""
        pieces[at] = " then ".join([*parts[:-1], *parts[-1:] * times])
    return "".join(pieces)


def _used(part: str, speaker: Speaker) -> list[str]:
    """An action's name is its own verb. An attack that is aimed at nobody may be only a cry."""
    for item in sorted((each for each in speaker.things if each.is_action), key=lambda each: -len(each.name)):
        if found := re.fullmatch(rf"(?i){re.escape(item.name)}(?: (?:(at \d.*)|(?:on |at )?(.+)))?", part):
            aim = found[1] or (found[2] and f"on {found[2]}")
            return [f"use {spoken(item.name)} {aim or ''}".strip()] * bool(aim or not item.is_attack)
    return []


def _attack(part: str, speaker: Speaker) -> list[str]:
    """Only of a foe, since "hit me" asks for help. A shot or a blow needs the one weapon that can give it."""
    found = _ATTACK.fullmatch(part)
    if not found or re.match(r"(?i)(?:me|self)\b", found[2]) or any(mentions(found[2], f) for f in speaker.friends):
        return []
    verb, target, weapon = found[1].lower(), found[2], found[3] or ""
    if not weapon and re.fullmatch(f"{_SHOTS}|{_BLOWS}", verb):
        melee = bool(re.fullmatch(_BLOWS, verb))
        fitting = [each for each in speaker.things[:-1] if each.is_weapon and each.melee == melee]  # the last is fists
        if len(fitting) != 1:
            return []
        weapon = f" with {spoken(fitting[0].name)}"
    return [*[f"closer {target}"] * (verb == "charge"), f"attack {target}{weapon}"]
