"""`odds`: what one attack is likely to do."""

from typing import TYPE_CHECKING

from affray.engine import choices, course, moves, space
from affray.files.line import Line
from affray.refusal import Refused
from affray.table.commands.aiming import Aim, read_attack
from affray.table.commands.hindrances import check
from affray.table.commands.waiting import check_turn
from affray.table.field.events import Event
from affray.table.field.narrator import Narrator
from affray.table.field.scene import Scene
from affray.tactics.picks import IN_REACH, WITHIN_A_MOVE
from affray.words import percent

if TYPE_CHECKING:
    from affray.table.lookahead.forecast import Forecast

_REACTIONS = "Hits are counted before reactions. The rest takes each reaction that no standing answer rules out."


def odds(scene: Scene, line: Line, narrator: Narrator) -> None:
    """A target that a move would bring in reach is reckoned from where that move ends."""
    from affray.table.lookahead.forecast import forecast  # here, because it needs the compiled engine

    if not line or line.at_adjustment() or (line.next_word() == "with" and not _has_a_burst(scene)):
        raise Refused("name a target, as in: odds NAME. For the whole fight, Python has affray.estimate(fight).")
    if scene.state.rules.scripted:
        check_turn(scene, "attack")
    aim = read_attack(scene, line, narrator, IN_REACH if scene.state.moved else WITHIN_A_MOVE)
    if narrator.cup.typed or len(aim.targets) > 1:
        raise line.refuse("odds takes one target, and no dice.")
    state, fighter, ability = scene.state, scene.current, aim.ability
    attacker, using, state.listener = scene.name(fighter), scene.item(fighter, ability).name, scene.program
    after = ", after moving closer" * (not aim.centre and _close_in(scene, aim))
    if not (targets := aim.struck(scene)):
        raise Refused(f"{using} would take in nobody there. Choose another spot.")
    course.apply(state, aim.readied(scene, narrator.bonus))
    for target in targets:
        found, risk = forecast(scene, target)
        means = "to land in full (less still hurts)" if found.partly else "to hit"
        name = scene.name(target)
        event: Event = {"type": "odds", "text": "", "attacker": attacker, "target": name, "using": using}
        event |= {"chances": {"hit": found.hit, "fell": found.fell, "damage": found.damage}, "hit_means": means}
        text = (
            f"{attacker} ({using}) against {name}{after}: {percent(found.hit)} {means}, {_harm(scene, found, 'fell')}."
        )
        if state.rules.scripted and target is not fighter and (risk.fell or risk.damage > 0):
            text += f" The risk to {attacker}: {_harm(scene, risk, 'fall')}."
            event["chances"] |= {"own_fall": risk.fell, "own_damage": risk.damage}
        narrator.report(**event | {"text": text})
    if any(source.step.options for source in scene.program.linker.listing.sources.values()):
        narrator.report(type="note", text=_REACTIONS)


def _has_a_burst(scene: Scene) -> bool:
    return any(item.on_self and item.is_attack for item in scene.current.kit.sheet.usable)


def _close_in(scene: Scene, aim: Aim) -> bool:
    """Whether it had to. What the move costs or sets off is left out."""
    state, fighter, target, reach = scene.state, scene.current, aim.targets[0], aim.ability.reach
    if space.reaches(state, fighter, target, reach):
        return False
    if not moves.can_get_in_reach(state, fighter, target, reach, not state.moved):
        check(scene, choices.OUT_OF_REACH, aim.ability, scene.item(fighter, aim.ability).name, target)
    moves.move(state, fighter, *moves.toward(state, fighter, target, reach), target.index)
    state.moved = 1
    return True


def _harm(scene: Scene, found: "Forecast", verb: str) -> str:
    taken = f", {found.damage:.1f} {scene.rules.all_pools['hp'].label} on average" * scene.rules.has_hp
    return f"{percent(found.fell)} to {verb}{taken}"
