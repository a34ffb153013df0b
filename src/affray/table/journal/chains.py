"""Several commands as one entry, with a step for each: a turn's that are joined by `then`, or a round's orders."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise

from affray import limits
from affray.engine import offers
from affray.engine.choices import ANSWER, Choice
from affray.engine.parts import NOBODY
from affray.files.line import Line, shortens, words_of
from affray.refusal import Refused
from affray.rules.orders import CLAUSES, thing_names
from affray.rules.traits import calls
from affray.table.commands import WORDS, Kind, read_command, word_of
from affray.table.field import driving
from affray.table.field.events import Event
from affray.table.field.scene import Scene
from affray.table.field.telling import on_offer
from affray.table.field.turn import is_asking
from affray.table.journal.history import THEN, Entry, Step
from affray.table.journal.queue import Queue, follow
from affray.table.journal.steps import Player
from affray.table.lookahead.rehearsal import Rehearsal
from affray.words import fold, quote

_BEFORE_A_NAME = (*CLAUSES, "to", "from", "after", "any")


def parts_of(scene: Scene, text: str) -> list[str]:
    """Only a turn's commands are joined, so a `then` in any other command is its own, as is one in a name."""
    line = Line(text)
    if THEN not in fold(line.text) or read_command(Line(text)).kind is not Kind.TURN:
        return [text]
    names = [name for name in _names(scene) if any(word.startswith(THEN) for word in words_of(name))]
    parts, start, before = [], 0, [line.word("the command")]
    while line:
        end, joins = line.read, line.next_word() == THEN
        word = line.word("the command")
        if joins and line and not _is_in_a_name(before, line, names):
            parts.append(line.text[start:end].rstrip(", "))
            start, before = line.read, []
        else:
            before.append(word)
    parts.append(line.text[start:])
    if len(parts) > limits.STRIKES:
        raise Refused(f"that is past the limit of {limits.STRIKES} commands in one.")
    for part in parts:
        if (command := read_command(Line(part))).kind is not Kind.TURN:
            raise Refused(f"'then' joins only the commands of a turn. Give {quote(command.word)} by itself.")
    return parts


def _names(scene: Scene) -> list[str]:
    names = [scene.names[index] for index in scene.present()]
    for sheet in dict.fromkeys(scene.sheets):
        known = calls(scene.rules, sheet, [sheet])
        names += [*(name for name, _ in thing_names(sheet.usable)), *known.own.words, *known.against.words]
    return names


def _is_in_a_name(before: list[str], after: Line, names: list[str]) -> bool:
    if not (before and after.at_term(WORDS)):
        return bool(names) or not before
    last = fold(before[-1])
    begins = len(before) == 1 or last in _BEFORE_A_NAME or last.endswith(",")
    runs = [[last, THEN, after.next_word()], *[[THEN, after.next_word()]] * begins]
    return any(shortens(run, name) for run in runs for name in names)


def turn_of(scene: Scene) -> tuple[int, int]:
    return scene.state.turn, scene.state.round


def check_goes_on(scene: Scene, turn: tuple[int, int], played: str) -> None:
    """Refuses what would be played for whoever comes next. `turn` is as it was before the command that was played."""
    if turn_of(scene) != turn and word_of(played) != "turn":
        raise Refused(f"{quote(played)} ends the turn, so nothing can follow it.")


def rehearsed(scene: Scene, text: str, rehearse: Callable[[str], str]) -> str:
    """Tries each part where the last has left the scene, with every question let go. Joins what `rehearse` gives."""
    tried: list[str] = []
    turn = turn_of(scene)
    for part in parts_of(scene, text):
        if tried:
            let_questions_go(scene)
            check_goes_on(scene, turn, tried[-1])
        turn = turn_of(scene)
        tried.append(rehearse(part))
    return joined(tried)


def let_questions_go(scene: Scene) -> None:
    while is_asking(scene.state):
        option = NOBODY if offers.is_open(scene.state.pending, NOBODY) else next(iter(on_offer(scene)))
        driving.take(Rehearsal(scene, ""), Choice(ANSWER, option))


def play(player: Player, text: str, start: int) -> tuple[Entry, list[Event]]:
    """Plays a command, with all its parts and all that it sets off, as the steps from `start` on."""
    parts, left = parts_of(player.scene, text), ""
    if len(parts) == 1:
        steps = [player.play(text)]
        patch = steps[0].patch
    else:
        queue = Queue(player, [])
        left = play_parts(queue, parts, lambda part: queue.player.play(part, number=len(queue.steps)))
        player, steps, patch = queue.player, queue.steps, {}
    entry, set_off = follow(player, Entry(text, "do", start, steps), patch)
    notes: list[Event] = [{"type": "unplayed", "text": left}] if left else []
    return entry, [*(event for step in steps for event in step.events), *set_off, *notes]


def together(player: Player, commands: list[str], entry: Entry) -> tuple[Entry, list[Event]]:
    """Fills an entry with the steps of several commands, and only then with those that they set off."""
    queue = Queue(player, [])
    for command in commands:
        try:
            parts = parts_of(queue.player.scene, command)
            play_parts(queue, parts, lambda part: queue.player.play(part, number=len(queue.steps)))
        except Refused as refusal:
            raise Refused(f"{quote(command)} was refused, so nothing was played: {refusal}") from None
    events = [event for step in queue.steps for event in step.events]
    entry, set_off = follow(queue.player, replace(entry, steps=queue.steps), {})
    return entry, events + set_off


def play_parts(
    queue: Queue, parts: list[str], play_one: Callable[[str], Step], answer: Callable[[], None] | None = None
) -> str:
    """Says what is left unplayed, if anything is. Unless there is a way to `answer` it, a question stops the rest."""
    rows, turn = dict(queue.player.rows), turn_of(queue.player.scene)
    queue.add(play_one(parts[0]))
    for at, (played, part) in enumerate(pairwise(parts), 1):
        _afresh(queue)
        if answer:
            answer()
        if is_asking(queue.player.scene.state):
            return _unplayed(parts[at:], "the turn was interrupted")
        try:
            check_goes_on(queue.player.scene, turn, played)
            turn = turn_of(queue.player.scene)
            queue.add(replace(play_one(part), by=THEN))
        except Refused:
            if all(face.source == "typed" for step in queue.steps for face in step.dice):
                raise
            # A roll is not taken back for how it fell, so only a slip that shows without it refuses the whole.
            foresee(queue.player.recorder.restore(rows), joined(parts))
            _afresh(queue)
            return _unplayed(parts[at:], "it could no longer be done")
    return ""


def joined(parts: Iterable[str]) -> str:
    return f" {THEN} ".join(parts)


def _unplayed(parts: list[str], why: str) -> str:
    return f"{quote(joined(parts))} was left unplayed, since {why}."


def _afresh(queue: Queue) -> None:
    """A refusal may spoil the scene that it is played on."""
    queue.player.scene = queue.player.recorder.restore(queue.player.rows)


def foresee(scene: Scene, text: str) -> None:
    rehearsed(scene, text, lambda part: Rehearsal(scene, part).run())
