"""Plays a saved fight's commands again with their recorded dice, to see that they give what is recorded.

It compares what happened, and never how that was worded or stored, which a release is free to change.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from itertools import takewhile
from typing import NamedTuple

from affray.dice.cup import Face
from affray.program import pools
from affray.refusal import Refused
from affray.table.field.scene import Scene
from affray.table.journal.history import RULINGS, Entry, History, Step
from affray.table.journal.record import Recorder, Rows, patched
from affray.table.journal.rulings import CHANGED, Changed, Played
from affray.table.journal.steps import Player
from affray.table.party.members import absent
from affray.table.view import standing

TYPED_DICE = re.compile(r"\sdice(\s+[\d_,|/]+)+(?!\S)", re.IGNORECASE)
_ROLLED = ("strike", "heal", "roll", "totals", "change", "altered", "seated")
_FIGURES = ("ids", "using", "attack", "defense", "result", "damage", "amount", "hp", "left", "listed")


class Mismatch(NamedTuple):
    entry: int
    ruling: str  # the earlier ruling that accounts for it, if one does


def audit(recorder: Recorder, journal: Sequence[Entry]) -> Iterator[Mismatch]:
    past, edition = History(b""), 0
    for number, entry in enumerate(journal):
        edition = max(edition, entry.rulings)  # no release plays on in the save of a later one
        if number and entry.steps:
            since = [each for each in CHANGED if each.edition > edition]
            found = _replay(recorder, past.rows_before(entry.start), entry.steps, since)
            yield from (Mismatch(number, ruling) for ruling in dict.fromkeys(found))
        past.add(entry)


def earlier_rulings(recorder: Recorder, history: History, start: int) -> list[str]:
    """Those by which the steps from `start` on came to something that they would not come to today."""
    older = {id(step) for entry in history.journal if entry.rulings < RULINGS for step in entry.steps}
    steps = list(takewhile(lambda step: id(step) in older, history.steps[start:]))
    found = _replay(recorder, history.rows_before(start), steps, CHANGED) if steps else ()
    return list(dict.fromkeys(filter(None, found)))


def spare_dice(recorder: Recorder, rows: Rows, step: Step) -> list[Face]:
    """The faces that were typed for a step and not called for, which format 1 has only in its command."""
    again = _again(Player(recorder, recorder.restore(rows), rows, b"", 0), step.command, step)
    return again.spare if again else []


def _replay(recorder: Recorder, rows: Rows, steps: Sequence[Step], since: Sequence[Changed]) -> Iterator[str]:
    """The ruling behind each step that comes out otherwise, or "" for one that has none. It spoils the rows."""
    scene = recorder.restore(rows)
    for step in steps:
        again = _again(Player(recorder, scene, rows, b"", 0), step.command, step)
        back = patched(rows, step.patch)
        if again and again.patch == step.patch and _course(again) == _course(step):
            continue
        replayed, scene = scene, recorder.restore(rows)
        if not (again and _agree((step, scene), (again, replayed))):
            earlier = {name: row for name, row in (rows | back).items() if row is not None}
            yield _ruling_behind(Played(recorder.restore(earlier), step, scene), recorder, earlier, since)


def _again(player: Player, command: str, step: Step) -> Step | None:
    with suppress(Refused):
        dice = [face._replace(group="") for face in step.dice]  # so, in the order thrown
        return player.play(command, dice, weighed=step.weighed, rest=step.rest)
    return None


def _ruling_behind(played: Played, recorder: Recorder, earlier: Rows, since: Sequence[Changed]) -> str:
    bearing, step = [each for each in since if each.bears_on(played)], played.step
    # Dice may have been typed for strikes that are no longer made. The record has them all.
    player = Player(recorder, recorder.restore(earlier), earlier, b"", 0)
    again = _again(player, TYPED_DICE.sub("", step.command), step)
    if figures := [each for each in bearing if each.figures]:
        return figures[0].was if _leaves_the_hp(played) else ""
    if wide := [each for each in bearing if not each.only]:
        return wide[0].was if _adds_up(played, again) else ""
    for chosen in (*([each] for each in bearing), bearing):
        free = [word for each in chosen for word in each.only]
        if again and _agree((step, played.after), (again, player.scene), free):
            return " and ".join(each.was for each in chosen)
    return ""


def _adds_up(played: Played, again: Step | None) -> bool:
    """Most rulings can change which strikes are made, but not what one comes to."""
    pairs = zip(_rolls(played.step), _rolls(again) if again else [], strict=False)
    alike = takewhile(lambda pair: pair[0][:2] == pair[1][:2], pairs)
    return all(one == other for one, other in alike) and _leaves_the_hp(played)


def _leaves_the_hp(played: Played) -> bool:
    """No ruling changes that a target has the HP which its last strike says."""
    left = {event["ids"]["target"]: event["hp"] for event in played.events("strike")}
    return all(played.after.state.fighters[target].hp in (hp, 0) for target, hp in left.items())


def _agree(one: tuple[Step, Scene], other: tuple[Step, Scene], free: Sequence[str] = ()) -> bool:
    return _course(one[0]) == _course(other[0]) and _outcome(one[1], free) == _outcome(other[1], free)


def _rolls(step: Step) -> list[list[object]]:
    """Each begins with who it is between, and with what."""
    return [[event.get(word) for word in _FIGURES] for event in step.events if event["type"] in _ROLLED]


def _course(step: Step) -> object:
    dice = [(each.faces, each.face, each.source) for each in step.dice]
    return step.actor, step.round, step.bonus, dice, _rolls(step)


def _outcome(scene: Scene, free: Sequence[str] = ()) -> object:
    """All that a GM can see of how it stands. Orders settle nothing: each turn that one plays is a step of its own."""
    if "name" in free:
        scene = copy(scene)
        scene.names = list(map(str, range(len(scene.names))))
    sheets = [
        (scene.sheets[each.index].source, pools.spent(scene.rules, scene.sheets[each.index], each.pools))
        for each in scene.roster.glance()
    ]
    return standing(scene) | dict.fromkeys(("orders", *free)), sheets, [each.state for each in absent(scene)]
