"""What an order can be made of on the page, and the command that those parts come to."""

from dataclasses import dataclass, field, replace
from typing import Any

from affray import limits
from affray.engine import actions, space
from affray.engine.parts import NOBODY, Ability
from affray.engine.state import DOWN, Fighter
from affray.files.spelling import spoken
from affray.refusal import Refused
from affray.rules.model import MOVES, OF_THE_TURN
from affray.rules.targets import RULES
from affray.table.field import areas
from affray.table.field.scene import Scene
from affray.table.lookahead.choices import using
from affray.table.lookahead.menu import holding, thing_offered
from affray.table.sight import veiled
from affray.words import quote, unknown

_BARE = ("pass", "flee", "surrender", "truce")


@dataclass
class Deed:
    """Either a `thing` to use, or the `word` of another command."""

    thing: str = ""
    word: str = ""
    targets: list[str] = field(default_factory=list)
    rule: str = ""  # such as nearest, in place of targets
    close_in: bool = False


def order_menu(scene: Scene, number: int) -> dict[str, Any]:
    fighter = scene.state.fighters[number]
    return {
        "things": [thing_offered(scene, fighter, each) for each in fighter.kit.abilities],
        "held": scene.item(fighter, fighter.kit.abilities[fighter.holding]).name,
        "aimed": _aimed_words(scene),
        "moves": MOVES,
        "bare": _BARE,
        "most_words": limits.WORDS,
        "several": bool(scene.rules.pools_of(OF_THE_TURN)),
    }


def order_for(scene: Scene, number: int, choices: list[list[Deed]]) -> dict[str, Any]:
    """The order's `text`, the `friends` that it would harm as things stand, and how it `leaves` the fight, if it may.

    It spoils the scene.
    """
    scene = veiled(scene, number)
    scene.state.turn = number  # an order is worded, and its areas laid out, as on that fighter's turn
    deeds = [deed for choice in choices for deed in choice]
    tried = [each for choice in choices for each in _ways(scene, choice)]
    return {
        "text": " else ".join(" then ".join(_commands(scene, deed) for deed in choice) for choice in tried),
        "friends": list(dict.fromkeys(scene.name(each) for deed in deeds for each in _friends_harmed(scene, deed))),
        "leaves": next((deed.word for deed in deeds if deed.word in _BARE[1:]), None),
    }


def _aimed_words(scene: Scene) -> list[str]:
    return ["closer", "away", *scene.program.keys.manoeuvres]


def _ways(scene: Scene, choice: list[Deed]) -> list[list[Deed]]:
    """`closer` goes by the reach of what is in hand, so an action that reaches further is first tried from afar."""
    first = choice[0]
    if first.close_in and not first.word and not (ability := _ability(scene, first)).weapon:
        stops_at = _held(scene).reach if actions.harms(ability) else space.ARMS_LENGTH
        if ability.reach > stops_at:
            return [[replace(first, close_in=False), *choice[1:]], choice]
    return [choice]


def _held(scene: Scene) -> Ability:
    return scene.current.kit.abilities[scene.current.holding]


def _commands(scene: Scene, deed: Deed) -> str:
    if deed.word in _BARE:
        return deed.word
    if deed.rule not in ("", *RULES):
        raise Refused(unknown("rule", deed.rule, RULES))
    whom = [deed.rule] if deed.rule else list(map(spoken, deed.targets))
    if deed.word in _aimed_words(scene):
        command = f"{deed.word} {', '.join(whom)}"
    elif deed.word:
        raise Refused(unknown("command", deed.word, [*_aimed_words(scene), *_BARE]))
    elif deed.rule:  # in quotes it would be a fighter's name
        command = using(scene, _ability(scene, deed), [deed.rule]).replace(spoken(deed.rule), deed.rule)
    else:
        command = using(scene, _ability(scene, deed), deed.targets)
    if not (deed.close_in and whom):
        return command
    in_hand = _held(scene) if deed.word else _ability(scene, deed)
    drawn = [holding(scene, in_hand)] if in_hand.weapon and in_hand.reach != _held(scene).reach else []
    return " then ".join([*drawn, f"closer {whom[0]}", command])


def _ability(scene: Scene, deed: Deed) -> Ability:
    for ability in scene.current.kit.abilities:
        if scene.item(scene.current, ability).name == deed.thing:
            return ability
    raise Refused(f"{scene.name(scene.current)} has nothing called {quote(deed.thing)}.")


def _friends_harmed(scene: Scene, deed: Deed) -> list[Fighter]:
    if deed.word or not actions.harms(ability := _ability(scene, deed)):
        return []
    fighter, there = scene.current, [each for each in scene.roster.glance() if each.status <= DOWN]
    struck = [each for each in there if scene.name(each) in deed.targets]
    if ability.area != NOBODY:
        # A rule may come to pick any foe.
        centres = [each for each in there if each.side != fighter.side] if deed.rule else struck or [fighter]
        struck = [each for centre in centres for each in areas.taken_in(scene, ability, (centre.x, centre.y))]
    return [each for each in struck if each.side == fighter.side]
