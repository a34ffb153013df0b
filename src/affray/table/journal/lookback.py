"""The commands that are about other commands: undo, redo, corrections, the log and help."""

from collections.abc import Iterator
from dataclasses import replace

from affray.engine.parts import NOBODY
from affray.files.line import Line
from affray.files.spelling import spoken
from affray.refusal import Refused
from affray.table.commands import COMMANDS, WORDS, word_of
from affray.table.commands.saying import SPEECH
from affray.table.field.events import Event, note
from affray.table.field.scene import Scene
from affray.table.journal.audit import earlier_rulings, spare_dice
from affray.table.journal.chains import joined, parts_of
from affray.table.journal.correction import Correction, Recorded
from affray.table.journal.deeds import deeds_of
from affray.table.journal.groups import chain_from, within
from affray.table.journal.history import THEN, Entry, History, Step
from affray.table.journal.queue import follow
from affray.table.journal.steps import Player
from affray.words import printable, quote

_LOG_LENGTH = 12


def answer(word: str, line: Line, history: History, scene: Scene) -> list[Event]:
    if word == "help":
        commands = [COMMANDS[line.term(WORDS)]] if line else COMMANDS.values()
        lines = [f"{command.usage}: {command.help}" for command in commands]
    else:
        first = max(1, len(history.steps) - (line.number("how many", 1) if line else _LOG_LENGTH))
        lines = [
            f"{number}. Round {step.round}, {whose(scene, step)}: "
            + f"{THEN} " * (step.by == THEN)
            + printable(step.command)
            + f" (by {step.by})" * (step.by not in ("", THEN))
            + "".join(f" [{event['result']}, {event['damage']}]" for event in step.events if event["type"] == "strike")
            for number, step in enumerate(history.steps[first:], first)
        ]
    line.end()
    return [note(text) for text in lines or ["No commands yet."]]


def whose(scene: Scene, step: Step) -> str:
    answered = (
        step.events[0]["ids"]["fighter"]
        if step.events and step.events[0]["type"] in ("reaction", "declined")
        else NOBODY
    )
    index = answered if step.actor == NOBODY else step.actor
    return scene.names[index] if index != NOBODY else "GM"


def recount(history: History, since: int) -> list[Event]:
    """What was done elsewhere after a version, with the events of only those steps that still stand."""
    standing, told = set(map(id, history.steps)), []
    for entry, subject in zip(history.journal[since + 1 :], history.subjects[since + 1 :], strict=True):
        steps = [step for step in subject.steps if id(step) in standing and entry.kind != "undo"]
        standing -= set(map(id, steps))
        done = entry.command if entry.kind == "do" else f"{entry.kind} of {quote(subject.command)}"
        lapsed = entry.kind == "do" and len(steps) < len(entry.steps)
        told.append(note(printable(f"Done elsewhere: {done}") + " (since undone or corrected)" * lapsed))
        told += [event for step in steps for event in step.events]
    return told


def revise(word: str, line: Line, history: History, player: Player) -> tuple[Entry, list[Event]]:
    if word not in ("undo", "redo"):
        return _correct(word, line, history, player)
    line.end()
    if word == "undo":
        if len(history.done) < 2:
            raise Refused("there is nothing to undo: this is the start of the fight.")
        return Entry(line.text, word), [note(f"Undid: {printable(history.done[-1].entry.command)}")]
    if not history.undone:
        raise Refused("there is nothing to redo. Redo works straight after an undo.")
    entry = history.undone[-1].entry
    return Entry(line.text, word), [note(f"Redid: {printable(entry.command)}"), *_events(entry)]


def _correct(word: str, line: Line, history: History, player: Player) -> tuple[Entry, list[Event]]:
    steps, start = history.steps, _number(line, history)
    ranged = word != "insert" and line.take("to")
    span = range(start, _number(line, history) + 1) if ranged else chain_from(steps, start)
    if not span:
        raise Refused(f"the lower number comes first. Write: {word} {span.stop - 1} to {start}")
    span, rows = range(start, start) if word == "insert" else span, history.rows_before(start)
    answers = within(steps, span)
    slip, slips = steps[start], [steps[at] for at in span if at not in answers]
    player = replace(player, scene=player.recorder.restore(rows), rows=rows)
    parts = [] if word == "drop" else parts_of(player.scene, _command(line))
    line.end()
    later = (each for each in _recorded(history, start) if each.number not in span or each.number in answers)
    correction = Correction(player, start, later)
    if len(parts) == len(slips) == 1:
        correction.put(parts[0], replace(slip, spare=slip.spare or spare_dice(player.recorder, rows, slip)))
    else:
        deeds = deeds_of(steps, span, lambda at: player.recorder.restore(history.rows_before(at))) if parts else []
        correction.put_parts(parts, slips, deeds)
    if word == "drop" and slip.actor in player.scene.orders and (ranged or span.stop == len(steps)):
        # Otherwise the order would be played again at once.
        correction.put(f"withdraw {spoken(player.scene.names[slip.actor])}")
    correction.replay()
    entry = Entry(line.text, "do", start, correction.steps)
    followed, set_off = follow(correction.player, entry, {})
    heading = note(f"Played again from {start}, which was {quote(joined(each.command for each in slips or [slip]))}:")
    rulings = [
        note(f"What followed was played under an earlier ruling, by which {was}. It now follows today's ruling.")
        for was in earlier_rulings(player.recorder, history, span.stop)
    ]
    return followed, [heading, *_events(entry), *correction.notes, *rulings, *set_off]


def _command(line: Line) -> str:
    speaks = line and word_of(line.remainder()) in SPEECH
    return (line.verbatim if speaks else line.rest)("the command")


def _number(line: Line, history: History) -> int:
    number = line.number("the command's number")
    if not 1 <= number < len(history.steps):
        raise Refused(f"there is no command {number}. Type log to see the numbers.")
    return number


def _recorded(history: History, start: int) -> Iterator[Recorded]:
    turn = history.rows_before(start)["turn"]
    for number, step in enumerate(history.steps[start:], start):
        yield Recorded(number, step, turn)
        turn = step.patch.get("turn", turn)


def _events(entry: Entry) -> list[Event]:
    return [event for step in entry.steps for event in step.events]
