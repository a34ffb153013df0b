"""Plays a round from its replies, and says what was taken, what was not, and who is still to answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from affray import limits
from affray.engine.state import STANDING
from affray.files.spelling import spoken
from affray.post import roster
from affray.post.replies import reading
from affray.post.replies.earlier import mark_of, marks_of_commands, taken_before_mending, without_earlier
from affray.post.replies.reading import ANSWER, ORDER, WORDS, Reader, Taken
from affray.refusal import Refused
from affray.rules.model import BY_NOBODY
from affray.table import rights
from affray.table.field.scene import STATUSES, Ordered, Scene
from affray.table.fight import Fight
from affray.words import listing, printable, quote


class TakenLine(TypedDict):
    line: int
    fighter: str
    command: str


class UnreadLine(TypedDict):
    line: int
    text: str
    why: str


@dataclass
class Replies:
    taken: list[TakenLine]
    unread: list[UnreadLine]
    unanswered: list[str]
    notes: list[str] = field(default_factory=list)  # of earlier rounds' lines, and of what the fight now waits for

    def report(self) -> Iterator[str]:
        yield from (printable(f"Took line {each['line']}, {each['fighter']}: {each['command']}") for each in self.taken)
        yield from (
            f"Left line {each['line']}, {quote(each['text'])}: {printable(each['why'])}" for each in self.unread
        )
        yield from [printable(f"No order from {listing(self.unanswered, 'and')}.")] * bool(self.unanswered)
        yield from map(printable, self.notes)


def take_replies(fight: Fight, text: str, gm: Sequence[str] = (), *, play: bool = True, saved: str = "") -> Replies:
    """Gives the `gm`'s commands, enters the orders in the text, and only then plays on. Without `play`, it only reads.

    `saved` tells one saving of a file from the next, so that the same one is not played twice.
    """
    if len(text) > limits.FILE_BYTES or len(text.splitlines()) > limits.PASTED_LINES:
        raise Refused(f"the replies are past the limit of 1 MB or {limits.PASTED_LINES:,} lines. Paste one round's.")
    fight.refresh()
    scene, version = fight.scene, fight.version
    pasted, old = without_earlier(fight.history, text, saved)
    read = Reader(fight).read(pasted)
    had = taken_before_mending(fight.history, text, map(scene.number_of, fight.standing()["waiting"]))
    marks = marks_of_commands(text, ((each.line, each.command) for each in read.taken))
    # Lines that were added after the last ones may give the same order again.
    taken = [each for each, mark in zip(read.taken, marks, strict=True) if old.lines or mark not in had]
    repeated = [str(line) for line in sorted({each.line for each in read.taken if each not in taken})]
    again = bool(old.why) and old.lines >= len(text.rstrip().splitlines())
    replies = Replies(
        [
            {"line": each.line, "fighter": scene.names[each.fighter], "command": _own_part(scene, each)}
            for each in taken
        ],
        [{"line": line, "text": text[: limits.NAME * 2], "why": why} for line, text, why in read.unread],
        [] if again else _unanswered(scene, read.taken),
        [old.why] * bool(old.why),
    )
    if repeated:
        lines = f"line{'s' * (len(repeated) > 1)} {listing(repeated, 'and')}"
        replies.notes.append(f"These are the last replies, edited. Not taken again: {lines}.")
    replies.notes += _of_the_fallen(scene, taken)
    commands = [*(() if again else gm), *_commands(scene, taken)]
    if play and commands:
        names = listing(dict.fromkeys(each["fighter"] for each in replies.taken), "and")
        noticed = {*read.noticed, *range(old.lines + 1)}
        mark = mark_of(text, saved, noticed, had.union(marks), read.left)
        fight.do_together(commands, f"orders from {names or 'the GM'}", mark if names else "", version)
        if not fight.history.posts and any(step.dice for step in fight.history.done[-1].entry.steps):
            replies.notes.append("Dice were rolled before the first post committed to them, and a check will say so.")
    if play:
        still = [] if fight.over else _unanswered(fight.scene, [])
        replies.unanswered = [name for name in replies.unanswered if name in still]
        replies.notes += _awaited(fight)
    return replies


def _of_the_fallen(scene: Scene, taken: list[Taken]) -> Iterator[str]:
    for each in taken:
        if each.command.startswith("order") and (status := scene.state.fighters[each.fighter].status) != STANDING:
            name = scene.names[each.fighter]
            yield f"{name} is {STATUSES[status]}, so that order lapses unless they stand by their turn."


def _own_part(scene: Scene, taken: Taken) -> str:
    name = spoken(scene.names[taken.fighter])
    command = taken.command.removeprefix(f"order from {name}: ")
    return command.replace(f" {name}:", "", 1) if taken.kind == WORDS else command


def _commands(scene: Scene, taken: list[Taken]) -> list[str]:
    """An answer plays on, so it comes after all but that fighter's own standing answers, which would settle it."""
    asked = {each.fighter for each in taken if each.kind == ANSWER}
    said: dict[int, str] = {}
    for each in taken:
        if each.kind == WORDS:
            words = each.command.removeprefix(f"say {spoken(scene.names[each.fighter])}: ")
            said[each.fighter] = f"{said[each.fighter]} {words}" if each.fighter in said else each.command
    idle = [each for each in taken if each.command.startswith("withdraw") and each.fighter not in scene.orders]
    late = [each for each in taken if each.kind == reading.STANDING and each.fighter in asked]
    first = [each for each in taken if each.kind in (ORDER, reading.STANDING) and each not in (*idle, *late)]
    answers = [each for each in taken if each.kind == ANSWER]
    return [*(each.command for each in first), *said.values(), *(each.command for each in (*answers, *late))]


def _unanswered(scene: Scene, taken: list[Taken]) -> list[str]:
    if scene.rules.order == BY_NOBODY:
        return []
    ordered = {each.fighter: each.command.startswith("order") for each in taken if each.kind == ORDER}
    answered = {each.fighter for each in taken if each.kind == ANSWER}
    party = (scene.state.fighters[index] for index in rights.party(scene) if index not in answered)
    able = (each.index for each in party if each.status == STANDING and not scene.is_delegated(each))
    return [scene.names[index] for index in able if not ordered.get(index, index in scene.orders)]


def _ways_on(scene: Scene, name: str) -> Iterator[str]:
    """With the other orders that will stop the round, so that all can be asked for at once."""
    fighter = scene.number_of(name)
    asked = f"The post asks {name} for a new order. " * (fighter in scene.sent)
    yield f"{asked}To go on at once, give the command: order {spoken(name)}: {roster.NEAREST}"
    for index, order in scene.orders.items():
        fallen = [[piece for each in choice for piece in _fallen_foes(scene, each)] for choice in order]
        if index != fighter and all(fallen):
            yield f"{scene.names[index]} needs a new order too, since {scene.names[fallen[0][0]]} no longer stands."


def _fallen_foes(scene: Scene, command: Ordered) -> Iterator[int]:
    """Those whom it attacks, and who do not stand. A spell may be meant for a fallen friend."""
    if str(command[0]).startswith(("attack", "use")):
        named = (scene.state.fighters[piece] for piece in command if isinstance(piece, int))
        yield from (each.index for each in named if each.status != STANDING and scene.sides[each.side] != scene.players)


def _awaited(fight: Fight) -> list[str]:
    now, scene = fight.standing(), fight.scene
    if stopped := now["stopped"]:
        return [f"Stopped at {stopped['fighter']}. {stopped['why']}", *_ways_on(scene, stopped["fighter"])]
    if now["over"]:
        return ["The fight is over."]
    if offer := now["offer"]:
        return [f"{offer['by']}'s offer of {offer['of']} waits for your command: accept, or refuse."]
    if scene.rules.order == BY_NOBODY and not now["waiting"]:
        return ["The round waits for your command: clash."]
    party = {scene.names[index] for index in rights.party(scene)}
    if not (foe := next((name for name in now["waiting"] if name not in party), None)):
        return [f"The fight waits for {listing(now['waiting'], 'and')}."] * bool(now["waiting"])
    side = scene.sides[scene.state.fighters[scene.number_of(foe)].side]
    return [f"The fight waits for {foe}, who is yours. Give an order, or the command: delegate {spoken(side)}"]
