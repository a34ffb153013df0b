"""Decides which pasted lines are taken, each with the rights of its fighter's player, and what to say of the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from affray import limits
from affray.files.spelling import spoken
from affray.post import proof
from affray.post.replies import phrasing
from affray.post.replies.addressing import Addressed, Addressees
from affray.post.replies.pasted import Pasted, Quoted
from affray.refusal import Refused
from affray.table import rights
from affray.table.fight import Fight
from affray.table.sight import parts
from affray.words import quote, slip_for

ORDER, STANDING, ANSWER, WORDS = "order", "answer", "accept", "say"  # the kinds of thing that a line can give
_NO_COMMAND = "it has no command in it. Words to be told go in quotes."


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


class Reader:
    def __init__(self, fight: Fight) -> None:
        self._fight, scene = fight, fight.scene
        party = rights.party(scene)
        self._own = {name: index for index in party for name in scene.former.get(index, ())}
        self._own |= {scene.names[index]: index for index in party}
        self._addressees, cast = Addressees(self._own), parts(scene)
        self._names = [scene.names[index] for index in scene.present() if cast[index].name or index in party]
        posts = (line for post in fight.history.posts for block in post.views["players"]["blocks"] for line in block[1])
        self._posted = {proof.essence(line) for line in posts}
        self._reading = Reading()

    def read(self, lines: list[Pasted]) -> Reading:
        theirs: dict[int, list[tuple[Pasted, str]]] = {}
        misses: list[tuple[int | None, Unread]] = []
        for count, (line, found) in enumerate(self._addressed(lines)):
            if count == limits.REPLIES:
                raise Refused(f"this is past the limit of {limits.REPLIES:,} lines that look like orders.")
            earlier = theirs.get(found.fighter, []) if found.fighter is not None else []
            if why := self._doubt(line, found, [body for _, body in earlier]):
                misses.append((found.fighter, Unread(line.number, line.text, why)))
            elif found.fighter is not None:
                theirs.setdefault(found.fighter, []).append((line, found.body))
        for fighter, own in theirs.items():
            self._read_one(fighter, own)
        answered = {each.fighter for each in self._reading.taken if each.kind in (ORDER, ANSWER)}
        # A miss matters only if it may be all that someone has sent.
        self._reading.unread += [miss for fighter, miss in misses if fighter not in answered]
        return Reading(sorted(self._reading.taken), sorted(self._reading.unread))

    def _addressed(self, lines: list[Pasted]) -> Iterator[tuple[Pasted, Addressed]]:
        """The lines that are, or may have been meant for, a fighter's. A name alone goes with an order under it."""
        above = None
        for line in filter(lambda line: line.text, lines):
            found, heading, above = self._addressees.address(line.text), above, None
            plain = found and found.fighter is not None and phrasing.has_a_verb_first(found.body)
            if not plain and self._was_posted(line):
                continue
            if found and found.fighter is not None:
                if not found.body:
                    above = found
                elif found.by_colon or self._is_an_order(found.body):
                    yield line, found
            elif found and self._is_an_order(found.body):
                yield line, found
            elif self._is_an_order(line.text[: 2 * limits.NAME]):
                first = self._addressees.called(line.text.split()[0].strip(",@"))
                yield line, heading._replace(body=line.text) if heading else Addressed("", first, line.text, False)

    def _doubt(self, line: Pasted, found: Addressed, earlier: list[str]) -> str:
        """Why a line is not read as its fighter's own."""
        if line.quoted is Quoted.YES:
            return "it is in a quote."
        if not found.name or (found.fighter is None and ":" in found.body):
            return "an order begins its line with the fighter's name and a colon."
        if found.fighter is None:
            guess = slip_for(found.name, self._own)
            return f"no player has a fighter called {quote(found.name)}." + f" Is it {guess}?" * bool(guess)
        if line.quoted is Quoted.PERHAPS and (found.body in earlier or self._is_last_order(found)):
            return "it may be an earlier reply, or a quote of one."
        return ""

    def _is_last_order(self, found: Addressed) -> bool:
        assert found.fighter is not None
        start = f"order from {spoken(self._fight.scene.names[found.fighter])}:"
        last = next(
            (step.command for step in reversed(self._fight.history.steps) if step.command.startswith(start)), None
        )
        try:
            return last in self._commands(found.fighter, found.body).values()
        except Refused:
            return False

    def _read_one(self, fighter: int, lines: list[tuple[Pasted, str]]) -> None:
        """From the last line back, since a later order stands in place of an earlier, even if it cannot be read."""
        last: dict[str, int] = {}
        for line, body in reversed(lines):
            try:
                replaced = ORDER in last and phrasing.has_a_verb_first(body)
                commands = {ORDER: ""} if replaced else self._commands(fighter, body)
            except Refused as refusal:
                if ORDER not in last:
                    self._reading.unread.append(Unread(line.number, line.text, refusal.cause))
                    if self._is_an_order(body) or phrasing.has_second_thoughts(body):
                        last[ORDER] = line.number
                continue
            if later := next((last[kind] for kind in commands if kind in last), None):
                self._reading.unread.append(Unread(line.number, line.text, f"line {later} takes its place."))
                continue
            last |= {kind: line.number for kind in commands if kind in (ORDER, ANSWER)}
            self._reading.taken += [Taken(line.number, fighter, *each) for each in commands.items()]

    def _commands(self, fighter: int, body: str) -> dict[str, str]:
        """By kind, for the first phrasing that the fighter's player could give."""
        if len(body) > limits.REPLY:
            raise Refused(f"it is past the limit of {limits.REPLY:,} characters.")
        name, refusal = self._fight.scene.names[fighter], Refused(_NO_COMMAND)
        for text, words in filter(any, phrasing.phrasings(body, name, self._names)):
            try:
                found = dict([self._vetted(name, text)] if text else [])
                return found | ({WORDS: self._for(name, f"say {spoken(name)}: {words}")} if words else {})
            except Refused as error:
                refusal = error
        raise refusal

    def _vetted(self, name: str, text: str) -> tuple[str, str]:
        (word, _, rest), whose = text.partition(" "), spoken(name)
        word, is_asked = word.casefold(), rights.is_asked(self._fight.scene, name)
        if word in ("accept", "refuse"):
            if not is_asked:
                raise Refused(f"{name} has not been asked anything.")
            return ANSWER, self._for(name, text)
        if word in ("withdraw", "cancel") and rest.casefold() in ("", "order", "that"):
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
        if unsure := phrasing.barely_named(text, command.removeprefix(f"order from {whose}:"), self._names):
            raise Refused(f"it is not sure that this means {unsure}. Write more of the name.")
        return ORDER, command

    def _for(self, name: str, command: str) -> str:
        return rights.vetted(self._fight.copy_scene(), name, command)

    def _is_an_order(self, text: str) -> bool:
        return phrasing.is_like_an_order(text[: limits.REPLY], self._names)

    def _was_posted(self, line: Pasted) -> bool:
        return "§" in line.text or proof.essence(line.text) in self._posted
