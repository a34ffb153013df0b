"""The rulings that have changed between releases, and how to know a recorded step that one of them bears on.

No old ruling is played any more. This lets the audit tell an honest old game from a doctored one.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from affray.dice.roller import Roller
from affray.engine import formulas, parts
from affray.engine.parts import NOBODY
from affray.engine.state import UNDECIDED
from affray.files.line import Line
from affray.rules.other_harm import other_harm
from affray.table.commands.adding import namesakes
from affray.table.commands.moves import taken_squares
from affray.table.field.events import Event
from affray.table.field.scene import Scene
from affray.table.journal.history import Step


class Played(NamedTuple):
    before: Scene
    step: Step
    after: Scene

    def events(self, *kinds: str) -> list[Event]:
        return [event for event in self.step.events if event["type"] in kinds]


class Changed(NamedTuple):
    edition: int  # the first that has the new ruling
    was: str
    bears_on: Callable[[Played], bool]
    only: tuple[str, ...] = ()  # keys of the standing, or "name", if it can change nothing else
    figures: bool = False  # it can change what a strike comes to


def _off_hand_differs(played: Played) -> bool:
    if not (used := [event["using"] for event in played.events("strike")]):
        return False
    items = played.before.sheets[played.step.actor].usable
    return any(
        (other.attacks or 1) > 1 or (main.kind not in other.follows and other.name in used)
        for main in items
        for other in items
        if main.name == used[0] and main.is_weapon and other.follows and other is not main
    )


def _had_no_attacks(played: Played) -> bool:
    if played.step.actor == NOBODY:
        return False
    state, actor = played.before.state, played.before.current
    return not formulas.attacks(state, actor, actor.kit.abilities[actor.holding])


def _sheet_was_fixed(played: Played) -> bool:
    """Speed, attacks, `after` or `forbids` read something that can change."""
    used = played.events("strike", "heal", "move", "condition") or played.step.command.lower() == "auto"
    if played.step.actor == NOBODY or not used:
        return False
    kit = played.before.state.fighters[played.step.actor].kit
    terms = [kit.speed, *(each.attacks for each in kit.abilities)]
    terms += [bar.when for each in kit.abilities for bar in each.bars]
    terms += [step.when for each in kit.abilities for step in each.after]
    plain = (parts.NUMBER, parts.ALWAYS, parts.STAT)
    return any(term.operator not in plain for term in terms) or len({each.attacks for each in kit.abilities}) > 1


def _initiative_was_changed(played: Played) -> bool:
    return any(
        scene.state.rules.conditions[clock.condition].initiative
        for scene in (played.before, played.after)
        for fighter in scene.state.fighters
        for clock in fighter.clocks
    )


def _drained_below_zero(played: Played, fighters: Iterable[int]) -> bool:
    stat = played.after.rules.drained
    scopes = (
        scene.scope(scene.state.fighters[index])
        for index in (fighters if stat else ())
        for scene in (played.before, played.after)
        if index < len(scene.names)
    )
    return any(Roller().roll(scope.unbounded(stat), scope).value < 0 for scope in scopes)


def _anyone_was_below_zero(played: Played) -> bool:
    return _drained_below_zero(played, played.after.present())


def _struck_while_below_zero(played: Played) -> bool:
    return _drained_below_zero(played, (index for event in played.events("strike") for index in event["ids"].values()))


def _rested_foes(played: Played) -> bool:
    scene = played.after
    sides = {scene.sides[scene.state.fighters[event["ids"]["fighter"]].side] for event in played.events("rest")}
    return bool(sides - {scene.players}) and not played.step.named


def _stood_up_on_a_taken_square(played: Played) -> bool:
    scene, fighters = played.after, played.after.state.fighters
    risen = (fighters[event["ids"]["fighter"]] for event in played.events("status") if event["status"] == "standing")
    return bool(scene.map) and any((each.x, each.y) in taken_squares(scene, each) for each in risen)


def _came_after_the_ending(played: Played) -> bool:
    return played.before.state.ending != UNDECIDED and bool(played.events("join", "set"))


def _had_a_namesake(played: Played) -> bool:
    line = Line(played.step.command)
    return line.take("add") and bool(namesakes(played.before, line.words_until("the name", ("to",))))


def _took_other_harm(played: Played) -> bool:
    """Only under rules that drain or fell by it, and then by `hurt` or where a step deals any."""
    steps = played.after.state.rules.script.steps
    by_a_step = any(step.verb in (parts.TAKE, parts.LOSE) and step.lets for step in steps)
    return bool(other_harm(played.after.rules)) and (by_a_step or Line(played.step.command).take("hurt"))


CHANGED = (
    Changed(2, "an off-hand weapon struck once after any other", _off_hand_differs),
    Changed(2, "a fighter with 0 attacks still struck", _had_no_attacks),
    Changed(2, "a bare rest was for the foes too", _rested_foes),
    Changed(2, "a fighter could stand up on a taken square", _stood_up_on_a_taken_square),
    Changed(2, "a newcomer could have an old number or none", lambda played: bool(played.events("join")), ("name",)),
    Changed(2, "a newcomer could have an old number or none, and had a sheet of its own", _had_a_namesake),
    Changed(2, "an ending was final", _came_after_the_ending, ("over", "ending", "winner", "ended_in", "waiting")),
    Changed(3, "speed, attacks, after and forbids were worked out as if unhurt", _sheet_was_fixed),
    Changed(3, "an effect on initiative did nothing", _initiative_was_changed),
    Changed(3, "a stat could be drained below 0", _anyone_was_below_zero),
    Changed(3, "a stat drained below 0 counted as that", _struck_while_below_zero, figures=True),
    Changed(4, "a newcomer did not copy the sheet of its namesake", _had_a_namesake),
    Changed(5, "harm that no strike dealt could neither drain nor fell", _took_other_harm, figures=True),
)
