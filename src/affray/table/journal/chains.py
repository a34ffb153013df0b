"""A turn's commands joined by `then`. They make one entry, with a step for each."""

from collections.abc import Callable
from dataclasses import replace

from affray import limits
from affray.engine import offers
from affray.engine.choices import ANSWER, Choice
from affray.engine.parts import NOBODY
from affray.files.line import Line, shortens, words_of
from affray.refusal import Refused
from affray.rules.orders import CLAUSES, thing_names
from affray.rules.traits import calls
from affray.table.commands import WORDS, Kind, read_command
from affray.table.field import driving
from affray.table.field.events import Event
from affray.table.field.scene import Scene
from affray.table.field.telling import on_offer
from affray.table.field.turn import is_asking
from affray.table.journal.history import THEN, Entry, Step
from affray.table.journal.queue import Queue, follow
from affray.table.journal.steps import Player
from affray.table.lookahead.rehearsal import Rehearsal
from affray.words import fold, printable, quote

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
    if turn_of(scene) != turn and read_command(Line(played)).word != "turn":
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
    return f" {THEN} ".join(tried)


def let_questions_go(scene: Scene) -> None:
    while is_asking(scene.state):
        option = NOBODY if offers.is_open(scene.state.pending, NOBODY) else next(iter(on_offer(scene)))
        driving.take(Rehearsal(scene, ""), Choice(ANSWER, option))


def play(player: Player, text: str, start: int) -> tuple[Entry, list[Event]]:
    """Plays a command, with all its parts and all that it sets off, as the steps from `start` on."""
    (first, *later), turn, rows = parts_of(player.scene, text), turn_of(player.scene), player.rows
    step = player.play(first)
    steps, patch, notes = [step], step.patch, []
    if later:
        queue = Queue(player, [])
        queue.add(step)
        for at, part in enumerate(later):
            _afresh(queue)
            scene, why = queue.player.scene, "the fight waits for an answer."
            try:
                if not is_asking(scene.state):
                    check_goes_on(scene, turn, queue.steps[-1].command)
                    turn = turn_of(scene)
                    queue.add(replace(queue.player.play(part, number=len(queue.steps)), by=THEN))
                    continue
            except Refused:
                if not any(map(_rolled, queue.steps)):
                    raise
                # A roll is not taken back for how it fell, so only a slip that shows without it refuses the whole.
                _foresee(player.recorder.restore(rows), text)
                _afresh(queue)
                why = "the dice have made it impossible."
            notes.append(unplayed(later[at:], why))
            break
        player, steps, patch = queue.player, queue.steps, {}
    entry, set_off = follow(player, Entry(text, "do", start, steps), patch)
    return entry, [event for each in steps for event in each.events] + set_off + notes


def unplayed(parts: list[str], why: str) -> Event:
    return {"type": "unplayed", "text": printable(f"{quote(f' {THEN} '.join(parts))} was left unplayed, since {why}")}


def _afresh(queue: Queue) -> None:
    """A refusal may spoil the scene that it is played on."""
    queue.player.scene = queue.player.recorder.restore(queue.player.rows)


def _rolled(step: Step) -> bool:
    return any(face.source != "typed" for face in step.dice)


def _foresee(scene: Scene, text: str) -> None:
    rehearsed(scene, text, lambda part: Rehearsal(scene, part).run())
