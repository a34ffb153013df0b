"""The actions, each of which ends the turn."""

from affray.flow import actions, clocks, health, tactic, turns
from affray.flow.state import (
    ATTACK,
    DOWN,
    FLED,
    HEAL,
    PENALTY,
    STALEMATE,
    SURRENDERED,
    TRUCE,
)
from affray.refusal import Refused
from affray.table.commands.aiming import (
    CLAUSES,
    Aim,
    check_not_over,
    check_reach,
    checked,
    read_aim,
    read_attack,
    targets_named,
)
from affray.table.commands.line import Line
from affray.table.commands.naming import ability_named, fighter_named
from affray.table.field.narrator import Narrator
from affray.table.field.scene import STATUSES, Offer, Scene
from affray.words import listing


def attack(scene: Scene, line: Line, narrator: Narrator) -> None:
    _use(scene, read_attack(scene, line, narrator))


def heal(scene: Scene, line: Line, narrator: Narrator) -> None:
    healer = scene.current
    heals = [ability for ability in healer.kit.abilities if ability.does == HEAL]
    if not heals:
        raise Refused(f"{scene.name(healer)} has no action of kind heal. To give HP by hand: adjust NAME hp +N")
    usable = (ability for ability in heals if actions.hindrance(scene.state, healer, ability) == actions.USABLE)
    aim = read_aim(scene, line, narrator, next(usable, heals[0]), targets_named(scene, line))
    if aim.ability.does != HEAL:
        raise Refused(f"that does not heal. Use {listing(scene.item(healer, each).name for each in heals)}.")
    _use(scene, checked(scene, narrator, aim))


def use(scene: Scene, line: Line, narrator: Narrator) -> None:
    ability = ability_named(scene, line, scene.current, CLAUSES)
    named = line.take("on")
    if not named and ability.does in (ATTACK, PENALTY):
        raise Refused(f"that needs a target. Write: use {scene.item(scene.current, ability).name} on NAME")
    aim = read_aim(scene, line, narrator, ability, targets_named(scene, line) if named else [scene.current])
    if aim.ability is not ability:
        raise line.refuse("name one thing to use.")
    _use(scene, checked(scene, narrator, aim))


def _use(scene: Scene, aim: Aim) -> None:
    state, fighter = scene.state, scene.current
    for target in aim.targets:
        check_reach(scene, target, aim.ability.reach, scene.item(fighter, aim.ability).name)
    state.volley = [target.index for target in aim.targets[1:]]
    with aim.called(fighter):
        actions.use(state, fighter, aim.ability, aim.targets[0], True)
    turns.end_turn(state)


def aid(scene: Scene, line: Line, narrator: Narrator) -> None:
    state, target = scene.state, fighter_named(scene, line)
    if not (state.aid_adds and state.on_falling):
        raise Refused(f"{scene.rules.name} has no first aid, and nobody in it is dying. Try heal, or rest afterwards.")
    if target.status != DOWN or clocks.find(target, state.on_falling[0].condition) < 0:
        raise Refused(f"{scene.name(target)} is {STATUSES[target.status]}, and first aid helps only the dying.")
    check_reach(scene, target, scene.rules.aid_range, "first aid")
    state.acting = 1
    narrator.about(scene.current, "aid", f"gives {scene.name(target)} first aid", target)
    health.aid(state, target)
    turns.end_turn(state)


def wait(scene: Scene, line: Line, narrator: Narrator) -> None:
    narrator.about(scene.current, "pass", "passes")
    turns.end_turn(scene.state)


def auto(scene: Scene, line: Line, narrator: Narrator) -> None:
    tactic.play_turn(scene.state)


def flee(scene: Scene, line: Line, narrator: Narrator) -> None:
    check_not_over(scene)
    health.set_status(scene.state, scene.current, FLED)
    turns.end_turn(scene.state)


def surrender(scene: Scene, line: Line, narrator: Narrator) -> None:
    _offer(scene, narrator, "surrender", "offers to surrender")


def truce(scene: Scene, line: Line, narrator: Narrator) -> None:
    _offer(scene, narrator, "truce", "offers a truce")


def accept(scene: Scene, line: Line, narrator: Narrator) -> None:
    offer = _answer(scene, narrator, "accepted")
    if offer.what == "truce":
        health.finish(scene.state, TRUCE)
    else:
        health.set_status(scene.state, scene.state.fighters[offer.by], SURRENDERED)


def refuse(scene: Scene, line: Line, narrator: Narrator) -> None:
    _answer(scene, narrator, "refused")


def stalemate(scene: Scene, line: Line, narrator: Narrator) -> None:
    check_not_over(scene)
    if line:
        narrator.report(type="stalemate", text=f"Stalemate: {line.prose('the reason')}.")
    health.finish(scene.state, STALEMATE)


def _offer(scene: Scene, narrator: Narrator, what: str, words: str) -> None:
    check_not_over(scene)
    scene.offer = Offer(what, scene.state.turn)
    narrator.about(scene.current, "offer", words)
    turns.end_turn(scene.state)


def _answer(scene: Scene, narrator: Narrator, answer: str) -> Offer:
    offer, scene.offer = scene.offer, None
    if offer is None:
        raise Refused("nothing has been offered. An offer is made with surrender or truce.")
    narrator.report(type="answer", text=f"The {offer.what} is {answer}.", fighter=scene.names[offer.by], result=answer)
    return offer
