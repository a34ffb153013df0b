"""Writes what has happened since the last post, for one audience."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from affray.post import marks, proof
from affray.post.blocks import WIDTH, Block, Style
from affray.post.narration import UNSEEN, Storyteller, movement
from affray.table.field.events import Event
from affray.table.fight import Fight
from affray.table.journal.record import patched
from affray.table.sight import Seen, parts, sight
from affray.words import listing, printable


class Draft:
    def __init__(self, fight: Fight, gm: bool) -> None:
        self._fight, self._gm = fight, gm
        history = fight.history
        self.number = len(history.posts) + 1
        self.label = proof.label(self.number, gm)
        self.story: list[Block] = []
        self.sealed: list[str] = []
        since = history.posts[-1].version if history.posts else -1
        posted = history.until(since).steps
        same = (
            old.events == new.events and old.dice == new.dice for old, new in zip(posted, history.steps, strict=False)
        )
        first = next((at for at, holds in enumerate(same) if not holds), min(len(posted), len(history.steps)))
        standing, log = sight(fight, range(first, len(history.steps)), gm=gm)
        notes = list(marks.takings_back(fight, since, posted, gm))
        if marks.was_told(fight, posted[first:], gm):
            notes.insert(0, "Correction: part of what was posted no longer stands. The story goes on from there.")
        self._seal("text", notes)
        if not history.posts:
            self.story.append(Block("heading", ["The fight begins"]))
        self._narrate(first, log)
        self.state = list(_state(standing))

    def _narrate(self, first: int, log: Mapping[int, list[Event]]) -> None:
        history, teller = self._fight.history, Storyteller(self._fight.scene.rules, self.number - 1)
        entries, rows, cast = marks.entry_numbers(self._fight), history.rows_before(first), parts(self._fight.scene)
        turn: tuple[int, int] | None = None
        heading: int | None = None
        told: list[str] = []
        working: list[str] = []
        for at, step in enumerate(history.steps[first:], first):
            events, entry = log.get(at, []), f"R{entries[id(step)]}"
            sentences = [
                teller.tell(event) + (movement(event, step, rows) if event["type"] == "move" else "")
                for event in events
            ]
            patched(rows, step.patch)
            sums = [f"{line} ({entry})" for event in events if (line := _working(event))]
            override = marks.override(self._fight, step, self._gm)
            remarks = [override] * bool(override) + marks.weighting(step, cast, any([*sentences, *sums, override]))
            if not (any(sentences) or sums or remarks):
                continue
            if turn != (turn := (step.actor, step.round)):
                self._close_turn(told, working)
                told, working = [], []
            if at and heading != step.round:
                heading = step.round
                self.story.append(Block("heading", [f"Round {heading}" if heading else "The opening blow"]))
            # A remark goes after the roll that it is about, and before what came of it.
            rolled = max((n for n, event in enumerate(events, 1) if event["type"] in ("strike", "heal")), default=0)
            told += filter(None, [*sentences[:rolled], *(f"({each}.)" for each in remarks), *sentences[rolled:]])
            working += [*sums, *(f"{remark} ({entry})" for remark in remarks)]
        self._close_turn(told, working)

    def _close_turn(self, told: list[str], working: list[str]) -> None:
        if told:
            self.story.append(Block("text", [printable(" ".join(told))]))
        self._seal("working", working)

    def _seal(self, style: Style, lines: list[str]) -> None:
        wrapped = [piece for line in lines for piece in textwrap.wrap(printable(line), WIDTH, break_on_hyphens=False)]
        if wrapped:
            tags = [f"§{self.label}.{len(self.sealed) + at}" for at in range(1, len(wrapped) + 1)]
            self.story.append(Block(style, wrapped, tags))
            self.sealed += wrapped


def _working(event: Event) -> str:
    if event["type"] == "initiative":
        return event["text"].removesuffix(".")
    sums = "; ".join(f"{label} {text}" for label, text in event.get("working", {}).items())
    if not sums:
        return ""
    actor = event.get("attacker") or event.get("fighter") or UNSEEN.capitalize()
    return f"{actor} on {event.get('target', UNSEEN)}, {event.get('result', 'heal')}: {sums}"


def _state(now: Seen) -> Iterator[Block]:
    fighters = {each["name"]: each for each in now["fighters"]}
    spread = len({tuple(each["at"]) for each in fighters.values()}) > 1
    yield Block("heading", ["How it ended" if now["over"] else f"How things stand in round {now['round']}"])
    yield Block("list", [_fighter(now, fighters[name], spread) for name in now["order"]])
    if now["over"]:
        yield Block("text", [f"Victory for {now['winner']}." if now["winner"] else f"It ended in {now['ending']}."])
    elif offer := now["offer"]:
        yield Block("text", [f"Next: an answer to the offer of {offer['of']} by {offer['by']}."])
    elif now["waiting"]:
        yield Block("text", [f"Next: waiting for {listing(now['waiting'], 'and')}."])


def _fighter(now: Seen, fighter: Mapping[str, Any], spread: bool) -> str:
    standing, at = fighter["status"] == "standing", fighter["at"]
    durations = fighter.get("durations") or [""] * len(fighter["conditions"])
    details = [
        f"{fighter['hp']}/{fighter['max_hp']} HP" if "hp" in fighter else fighter["health"] * standing,
        f"{fighter['mp']}/{fighter['max_mp']} MP" if fighter.get("max_mp") else "",
        "" if standing else fighter["status"],
        *(f"{label} {fighter[stat]}" for stat, label in now["shown"].items() if standing and stat in fighter),
        fighter["holding"] if standing else "",
        f"at {at if len(at) > 1 else at[0]}" if spread else "",
        *(f"{name} {span}".strip() for name, span in zip(fighter["conditions"], durations, strict=True)),
        "hidden" if fighter.get("hidden") else "",
    ]
    return f"{fighter['name']} ({fighter['side']}): {', '.join(filter(None, details))}"
