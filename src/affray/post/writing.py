"""Writes what has happened since the last post, for one audience."""

import re
import textwrap
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from affray import limits
from affray.engine.parts import NOBODY
from affray.post import marks, proof, roster
from affray.post.blocks import WIDTH, Block, Style
from affray.post.narration import Storyteller, pronouns_by_name
from affray.post.sentences import paragraph
from affray.post.sums import Sums
from affray.rules.model import OF_THE_TURN
from affray.table.field.events import Event
from affray.table.fight import Fight
from affray.table.journal.history import Step
from affray.table.sight import Seen, parts, sight
from affray.words import fold, listing, printable

_PARAGRAPHS = ("about", "narration")  # the GM's own text
_ROUND_START = NOBODY - 1  # in place of whose turn it is


class _Passage(NamedTuple):
    round: int
    sentences: list[str]
    working: str = ""
    apart: bool = False  # it is a paragraph of its own
    opens: int = NOBODY  # the fighter whose turn it belongs to, if that turn is the next


class Draft:
    def __init__(self, fight: Fight, gm: bool) -> None:
        self._fight, self._gm = fight, gm
        history = fight.history
        self.number = len(history.posts) + 1
        self.label = proof.label(self.number, gm)
        self.story: list[Block] = []  # with its working at the end
        self.sealed: list[str] = []
        self._turn, self._heading = (NOBODY, -1), -1  # whose turn and which round are being told
        self._told: list[str] = []
        self._sums = Sums()
        self._numbers = {name: number for number, name in enumerate(self._names(fight))}
        self._teller = Storyteller(fight.scene, self._names(fight), self.number - 1)
        self._since = history.posts[-1].version if history.posts else -1
        posted = history.until(self._since).steps
        same = (
            old.events == new.events and old.dice == new.dice for old, new in zip(posted, history.steps, strict=False)
        )
        first = next((at for at, holds in enumerate(same) if not holds), min(len(posted), len(history.steps)))
        self._now, log = sight(fight, range(first, len(history.steps)), gm=gm)
        notes = list(marks.takings_back(fight, self._since, posted, gm))
        if marks.was_told(fight, posted[first:], gm):
            notes.insert(0, "Correction: part of what was posted no longer stands. The story goes on from there.")
        self._seal("text", notes)
        if not history.posts:
            self.story += [self._apart(each) for each in log.get(0, ()) if each["type"] == "about"]
            self.story.append(Block("heading", ["The fight begins"]))
        self._seal("run", self._narrate(first, log))

    @property
    def is_news(self) -> bool:
        if self.story:
            return True
        past = self._fight.as_at(self._since)
        return self._whole_state(self._fight, self._now) != self._whole_state(past, self._seen(past))

    @cached_property
    def state(self) -> list[Block]:
        """The first post has all of it. A later one leaves out what has not changed."""
        now, first = self._now, self.number == 1
        order = roster.turn_order(now)
        start = self._fight.as_at(0)
        start.scene.openness = self._fight.scene.openness
        opening = None if first else self._seen(start)
        before = [] if first else self._seen(self._fight.as_at(self._since))["order"]
        changed = len(order) > 1 and order != [name for name in before if name in order]
        ordered = [Block("text", [f"The order of turns is {listing(order, 'and')}."])] * changed
        return [*roster.state(now, self._fight.scene.rules, self._teller.pronouns, opening), *ordered]

    @property
    def last_line(self) -> Block:
        return Block("text", list(filter(None, [roster.last_line(self._now, self.number == 1)])))

    def _whole_state(self, fight: Fight, seen: Seen) -> object:
        pronouns = pronouns_by_name(fight.scene, self._names(fight))
        state = list(roster.state(seen, fight.scene.rules, pronouns))
        return state, roster.turn_order(seen), roster.last_line(seen, first=False)

    def _seen(self, fight: Fight) -> Seen:
        return sight(fight, (), gm=self._gm).standing

    def _names(self, fight: Fight) -> list[str | None]:
        return list(fight.scene.names) if self._gm else [part.name for part in parts(fight.scene)]

    def _narrate(self, first: int, log: Mapping[int, list[Event]]) -> list[str]:
        """It gives back the working. A line names its entry of the record only if the line before has another."""
        entries, names = marks.entry_numbers(self._fight), self._names(self._fight)
        sums: list[str] = []
        marked = -1
        steps = self._fight.history.steps
        for at, step in enumerate(steps[first:], first):
            events, entry, turn = log.get(at, []), entries[id(step)], self._turn_of(step)
            later = (steps[n].actor for n in range(at + 1, len(steps)))
            following = next((each for each in later if each != NOBODY and names[each]), NOBODY)
            self._teller.begin_step(None if step.actor == NOBODY else names[step.actor])
            for each in self._passages(step, events, begun=turn == self._turn and self._has_acted):
                if each.sentences:
                    # A condition that ends as the next turn begins is told with that turn.
                    turn = (following, each.round) if each.opens == following != NOBODY else turn
                    self._begin(turn if each.round == turn[1] else (_ROUND_START, each.round), bool(at or each.round))
                    self._tell(each)
                if each.working:
                    sums.append(each.working + f" (R{entry})" * (entry != marked))
                    marked = entry
        self._close_turn()
        return sums

    def _turn_of(self, step: Step) -> tuple[int, int]:
        """An answer goes on with the turn under way, and a fighter's words go with its own."""
        kind = step.events[0]["type"] if step.events else ""
        if kind in ("reaction", "declined") and self._turn[1] == step.round:
            return self._turn
        return step.events[0]["ids"]["fighter"] if kind == "words" else step.actor, step.round

    def _passages(self, step: Step, events: list[Event], begun: bool) -> list[_Passage]:
        scene, passages = self._fight.scene, []
        last = next((each["round"] for each in events if each["type"] == "ending"), limits.NUMBER)
        killed = {each["fighter"] for each in events if each.get("status") == "dead"}
        for event in events:
            if event.get("fighter") in killed and (event.get("status") == "down" or event["type"] == "condition"):
                continue
            kind, when = event["type"], max(min(event["round"], last), step.round)
            if kind in _PARAGRAPHS:
                passages.append(_Passage(when, self._apart(event).lines * (kind != "about"), apart=True))
                continue
            opens = self._numbers.get(event["fighter"], NOBODY) if kind == "condition_ends" else NOBODY
            # With a budget, a pass after anything else only ends the turn.
            ends = kind == "pass" and begun and scene.rules.pools_of(OF_THE_TURN)
            passages.append(
                _Passage(when, [] if ends else self._teller.tell(event), self._sums.line(event), opens=opens)
            )
            begun |= bool(passages[-1].sentences) and kind != "words"
        override = marks.override(self._fight, step, self._gm)
        seen = bool(override) or any(each.sentences or each.working for each in passages)
        remarks = [override] * bool(override) + marks.weighting(step, parts(scene), seen)
        # A remark goes after the roll that it is about, and before what came of it.
        rolled = max((n for n, event in enumerate(events, 1) if event["type"] in marks.ROLLS), default=0)
        when = passages[rolled - 1].round if rolled else step.round
        passages[rolled:rolled] = [_Passage(when, [f"({each}.)"], each) for each in remarks]
        return passages

    def _apart(self, event: Event) -> Block:
        """Text that begins as an order does would give one when a reply quoted it."""
        text = printable(" ".join(event["words"].split()))
        words = {word for name in self._teller.pronouns for word in re.findall(r"\w+", fold(name))}
        start = re.match(r"[^.!?]*(?=:| [-\u2013\u2014]+ )", text)
        addressed = start and words.intersection(re.findall(r"\w+", fold(start[0])))
        return Block("text", [f"The GM narrates, “{text}”" if addressed else text])

    def _tell(self, passage: _Passage) -> None:
        if passage.apart:
            self._close_turn()
            self.story.append(Block("text", passage.sentences))
        else:
            self._told += passage.sentences

    @property
    def _has_acted(self) -> bool:
        return any(not each.endswith("”") for each in self._told)

    def _begin(self, turn: tuple[int, int], headed: bool) -> None:
        """A paragraph for each turn, and a heading for each round. What starts a round goes with its first turn."""
        if self._turn not in (turn, (_ROUND_START, turn[1])):
            self._close_turn()
        self._turn = turn
        if headed and self._heading != turn[1]:
            self._close_turn()
            self._heading = turn[1]
            self.story.append(Block("heading", [f"Round {turn[1]}" if turn[1] else "The opening blow"]))

    def _close_turn(self) -> None:
        if self._told:
            self.story.append(Block("text", [printable(paragraph(self._told, self._teller.pronouns))]))
        self._told = []

    def _seal(self, style: Style, lines: list[str]) -> None:
        """Every line has a letter in it, by which a check tells it from the markup round it."""
        wrapper = textwrap.TextWrapper(WIDTH, break_on_hyphens=False, subsequent_indent="(continued) ")
        if wrapped := [piece for line in lines for piece in wrapper.wrap(printable(line))]:
            tags = [f"§{self.label}.{len(self.sealed) + at}" for at in range(1, len(wrapped) + 1)]
            self.story.append(Block(style, wrapped, tags))
            self.sealed += wrapped
