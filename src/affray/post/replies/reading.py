"""Decides which pasted lines are taken, each with the rights of its fighter's player, and what to say of the rest."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from affray import limits
from affray.files.spelling import spoken
from affray.post import proof
from affray.post.replies import phrasing
from affray.post.replies.gathering import Gatherer, Sent
from affray.post.replies.idioms import Speaker
from affray.post.replies.naming import barely_named
from affray.post.replies.pasted import Pasted
from affray.refusal import Refused
from affray.table import rights
from affray.table.fight import Fight
from affray.table.sight import parts
from affray.words import quote, slip_for

ORDER, STANDING, ANSWER, WORDS = "order", "answer", "accept", "say"  # the kinds of thing that a line can give
_NO_COMMAND = "it has no command in it, such as attack, use, closer or pass. Words to be told go in quotes."
_ANSWERS = {"yes": "accept", "no": "refuse"}


class Taken(NamedTuple):
    line: int
    fighter: int
    kind: str
    command: str


class Unread(NamedTuple):
    line: int
    text: str
    why: str


@dataclass
class Reading:
    taken: list[Taken] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    noticed: list[int] = field(default_factory=list)  # the lines that are more than headers and chat
    left: set[int] = field(default_factory=set)  # the fighters for whom there are lines, but no order


class Reader:
    def __init__(self, fight: Fight) -> None:
        self._fight, scene = fight, fight.scene
        party = rights.party(scene)
        self._own = {name: index for index in party for name in scene.former.get(index, ())}
        self._own |= {scene.names[index]: index for index in party}
        cast = parts(scene)
        self._friends = [scene.names[index] for index in party]
        self._foes = [scene.names[index] for index in scene.present() if cast[index].name and index not in party]
        self._names = [*self._friends, *self._foes]
        posts = (line for post in fight.history.posts for block in post.views["players"]["blocks"] for line in block[1])
        self._posted = {proof.essence(line) for line in posts}
        self._reading = Reading()

    def read(self, lines: list[Pasted]) -> Reading:
        found = Gatherer(self._own, self._foes, self._posted, self._was_ordered)
        found.gather(lines)
        for fighter, own in found.sent.items():
            self._read_one(fighter, own)
        answered = {each.fighter for each in self._reading.taken if each.kind in (ORDER, ANSWER)}
        # A miss matters only if it may be all that someone has sent.
        missed = [Unread(line.number, line.text, why) for line, whose, why in found.misses if whose not in answered]
        tried = {*found.sent, *(each.fighter for each in found.misses if each.fighter is not None)}
        unread = {each.line for each in self._reading.unread}
        ordered = {each.fighter for each in self._reading.taken if each.kind != WORDS and each.line not in unread}
        return Reading(
            sorted(self._reading.taken), sorted(self._reading.unread + missed), found.noticed, tried - ordered
        )

    def _was_ordered(self, fighter: int, body: str) -> bool:
        """Whether it is the last order that the fighter's player gave."""
        start = f"order from {spoken(self._fight.scene.names[fighter])}:"
        last = next(
            (step.command for step in reversed(self._fight.history.steps) if step.command.startswith(start)), None
        )
        try:
            return last in self._commands(fighter, body).values()
        except Refused:
            return False

    def _read_one(self, fighter: int, lines: list[Sent]) -> None:
        """From the last line back, since a later order stands in place of an earlier, even if it cannot be read."""
        last: dict[str, int] = {}
        scene = self._fight.scene
        for line, body, fault in reversed(lines):
            try:
                if fault:
                    raise Refused(fault)
                replaced = ORDER in last and phrasing.has_a_verb_first(body)
                commands = {ORDER: ""} if replaced else self._commands(fighter, body)
            except Refused as refusal:
                changes = bool(fault) or self._may_be_an_order(fighter, body)
                why = f"line {last[ORDER]} takes its place." if changes and ORDER in last else refusal.cause
                self._reading.unread.append(Unread(line.number, line.text, why))
                if changes and ORDER not in last:
                    last[ORDER] = line.number
                    if fighter in scene.orders and fighter in scene.sent:
                        withdrawal = f"withdraw {spoken(scene.names[fighter])}"
                        self._reading.taken.append(Taken(line.number, fighter, ORDER, withdrawal))
                continue
            if later := next((last[kind] for kind in commands if kind in last), None):
                self._reading.unread.append(Unread(line.number, line.text, f"line {later} takes its place."))
                continue
            last |= {kind: line.number for kind in commands if kind in (ORDER, ANSWER)}
            self._reading.taken += [Taken(line.number, fighter, *each) for each in commands.items()]

    def _may_be_an_order(self, fighter: int, body: str) -> bool:
        """Of a fighter's own line that cannot be read. In words that are not known, a foe's name is the only sign."""
        body = body[: limits.REPLY]
        ways, bare = phrasing.phrasings(body, self._speaker(fighter)), phrasing.unspoken(body)
        doubts = phrasing.has_second_thoughts(bare) or phrasing.is_aimed(bare, self._foes)
        return doubts or self._is_an_order(body) or any(phrasing.has_a_verb_first(each.text) for each in ways)

    def _speaker(self, fighter: int) -> Speaker:
        scene = self._fight.scene
        return Speaker(scene.names[fighter], scene.sheets[fighter].usable, self._friends, self._foes)

    def _commands(self, fighter: int, body: str) -> dict[str, str]:
        """By kind, for the first phrasing that the fighter's player could give."""
        if len(body) > limits.REPLY:
            raise Refused(f"it is past the limit of {limits.REPLY:,} characters.")
        if phrasing.may_be_a_cry(body):
            raise Refused("it may be said to someone else. To do it, write the one word. To say it, put it in quotes.")
        try:
            return self._first_of(fighter, body)
        except Refused as refusal:
            why = re.sub(
                r" Write: order .*", " An order is like: closer NAME then attack NAME with WEAPON", refusal.cause
            )
        if split := phrasing.before_a_remark(body):
            with suppress(Refused):
                if ORDER in self._first_of(fighter, split[0]):
                    why = f"{quote(split[1])} does not fit an order, and may change it."
        raise Refused(why)

    def _first_of(self, fighter: int, body: str) -> dict[str, str]:
        name, refusal = self._fight.scene.names[fighter], Refused(_NO_COMMAND)
        for text, words in filter(any, phrasing.phrasings(body, self._speaker(fighter))):
            try:
                found = dict([self._vetted(name, text)] if text else [])
                return found | ({WORDS: self._for(name, f"say {spoken(name)}: {words}")} if words else {})
            except Refused as error:
                refusal = error
        raise refusal

    def _vetted(self, name: str, text: str) -> tuple[str, str]:
        (word, _, rest), whose = text.partition(" "), spoken(name)
        word, is_asked = word.casefold(), rights.is_asked(self._fight.scene, name)
        if is_asked and not rest and word in _ANSWERS:
            return ANSWER, self._for(name, _ANSWERS[word])
        if word in ("accept", "refuse"):
            if not is_asked:
                raise Refused(f"{name} has not been asked anything.")
            return ANSWER, self._for(name, text)
        if phrasing.withdraws(text):
            return ORDER, f"withdraw {whose}"
        if word in ("always", "never"):
            return STANDING, self._for(name, f"answer {whose} {rest} {word}")
        if word == "answer" or re.search(r"(?i) (always|never)$", text):
            return STANDING, self._for(name, f"answer {whose} {rest if word == 'answer' else text}")
        if text.endswith("?"):
            raise Refused("it is a question.")
        if not slip_for(word, (*phrasing.VERBS, "first", "draw", "wield", "equip")):
            if is_asked:
                return ANSWER, self._for(name, f"accept {text}")
            raise Refused(
                "an order begins with its command, as in: attack NAME" if self._is_an_order(text) else _NO_COMMAND
            )
        command = self._for(name, f"order {whose}: {text}")
        if unsure := barely_named(text, command.removeprefix(f"order from {whose}:"), self._names):
            raise Refused(f"it is not sure that this means {unsure}. Write more of the name.")
        return ORDER, command

    def _for(self, name: str, command: str) -> str:
        return rights.vetted(self._fight.copy_scene(), name, command)

    def _is_an_order(self, text: str) -> bool:
        return phrasing.is_like_an_order(text[: limits.REPLY], self._names)
