"""The actions. Each ends the turn, unless that is a budget."""

from affray.engine import actions, choices, course, health, turns
from affray.engine.choices import PASS, PERFORM, Choice
from affray.engine.parts import HEAL, NOBODY, ONLY_ONESELF
from affray.engine.state import PERFORMED, REACT, STALEMATE, SURRENDERED, TRUCE
from affray.files.line import Line
from affray.refusal import Refused
from affray.rules.orders import CLAUSES
from affray.table.commands import reacting
from affray.table.commands.aiming import Aim, checked, read_aim, read_attack, targets_named
from affray.table.commands.hindrances import check, check_not_over
from affray.table.commands.naming import ability_named
from affray.table.commands.picking import one_target, usual_heal
from affray.table.field import driving, turn
from affray.table.field.narrator import Narrator
from affray.table.field.scene import STATUSES, Offer, Scene
from affray.words import listing


def attack(scene: Scene, line: Line, narrator: Narrator) -> None:
    _use(scene, narrator, read_attack(scene, line, narrator))


def heal(scene: Scene, line: Line, narrator: Narrator) -> None:
    aim = read_aim(scene, line, narrator, usual_heal(scene), targets_named(scene, line))
    if aim.ability.does != HEAL:
        heals = (item.name for item in scene.current.kit.sheet.usable if item.kind == "heal")
        raise Refused(f"that does not heal. Use {listing(heals)}.")
    _use(scene, narrator, checked(scene, narrator, aim))


def use(scene: Scene, line: Line, narrator: Narrator) -> None:
    ability = ability_named(scene, line, scene.current, (*CLAUSES, "at"))
    named = line.take("on") or (line.next_word() == "at" and ability.area != NOBODY)
    if not named and actions.harms(ability) and ability.takes != ONLY_ONESELF:
        raise Refused(f"that needs a target. Write: use {scene.item(scene.current, ability).name} on NAME")
    aim = read_aim(scene, line, narrator, ability, targets_named(scene, line) if named else [scene.current])
    if aim.ability is not ability:
        raise line.refuse("name one thing to use.")
    _use(scene, narrator, checked(scene, narrator, aim))


def _use(scene: Scene, narrator: Narrator, aim: Aim) -> None:
    fighter, ability = scene.current, aim.ability
    for target in aim.targets:
        why = choices.against(scene.state, fighter, ability, target)
        check(scene, why, ability, scene.item(fighter, ability).name, target)
    driving.take(narrator, aim.readied(scene, narrator.bonus))


def perform(word: str, lacking: str, scene: Scene, line: Line, narrator: Narrator) -> None:
    """One of the rule set's manoeuvres. `lacking` is what to say if it has no such thing."""
    if word not in scene.program.keys.manoeuvres:
        raise Refused(f"{scene.rules.name} has no {lacking}")
    manoeuvre = scene.program.keys.manoeuvres[word]
    if manoeuvre.ability.is_move:
        line.take("to", "from")
    target = one_target(scene, line, manoeuvre.ability)
    reacting.read_dice(scene, line, narrator)
    choice = Choice(PERFORM, manoeuvre.ability.index, target.index)
    words = {
        "target": scene.name(target),
        "status": STATUSES[target.status],
        "far_side": ", from the far side" * bool(scene.map),
    }
    if (why := choices.hindrance(scene.state, choice)) in manoeuvre.refusals:
        raise Refused(manoeuvre.refusals[why].format_map(words))
    check(scene, why, manoeuvre.ability, manoeuvre.noun, target)
    narrator.tell(PERFORMED, target.index, manoeuvre.ability.index)
    driving.take(narrator, choice)


def wait(scene: Scene, line: Line, narrator: Narrator) -> None:
    reacting.read_dice(scene, line, narrator)
    if not turns.is_clash(scene.state):
        spent = "ends the turn" if turn.has_begun(scene.state) and turn.has_budget(scene.state) else "passes"
        narrator.about(scene.current, "pass", spent)
    driving.take(narrator, Choice(PASS))


def clash(scene: Scene, line: Line, narrator: Narrator) -> None:
    if not turns.is_clash(scene.state):
        raise Refused(f"in {scene.rules.name} the fighters take turns, and sides do not clash. Try attack, or auto.")
    check_not_over(scene)
    wait(scene, line, narrator)


def flee(scene: Scene, line: Line, narrator: Narrator) -> None:
    check_not_over(scene)
    course.flee(scene.state)
    driving.go_on(narrator)


def surrender(scene: Scene, line: Line, narrator: Narrator) -> None:
    _offer(scene, narrator, "surrender", "offers to surrender")


def truce(scene: Scene, line: Line, narrator: Narrator) -> None:
    _offer(scene, narrator, "truce", "offers a truce")


def accept(scene: Scene, line: Line, narrator: Narrator) -> None:
    if scene.state.pending.kind == REACT:
        reacting.accept(scene, line, narrator)
        return
    scene.drop_plan()
    offer = _answer(scene, narrator, "accepted")
    if offer.what == "truce":
        health.finish(scene.state, TRUCE)
    else:
        health.set_status(scene.state, scene.state.fighters[offer.by], SURRENDERED)


def refuse(scene: Scene, line: Line, narrator: Narrator) -> None:
    if scene.state.pending.kind == REACT:
        reacting.refuse(scene, line, narrator)
    else:
        _answer(scene, narrator, "refused")


def stalemate(scene: Scene, line: Line, narrator: Narrator) -> None:
    check_not_over(scene)
    if line:
        narrator.report(type="stalemate", text=f"Stalemate: {line.prose('the reason')}.")
    health.finish(scene.state, STALEMATE)


def _offer(scene: Scene, narrator: Narrator, what: str, words: str) -> None:
    check_not_over(scene)
    scene.offer = Offer(what, scene.state.turn)
    narrator.about(scene.current, "offer", words)["offer"] = what
    if not turns.is_clash(scene.state):
        driving.take(narrator, Choice(PASS))


def _answer(scene: Scene, narrator: Narrator, answer: str) -> Offer:
    offer, scene.offer = scene.offer, None
    if offer is None:
        raise Refused("nothing has been offered: no reaction is waiting, and no surrender or truce.")
    narrator.report(type="answer", text=f"The {offer.what} is {answer}.", fighter=scene.names[offer.by], result=answer)
    return offer
