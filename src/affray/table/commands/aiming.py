"""Reads what an action is used on and how, and checks that it can be."""

from dataclasses import dataclass, field

from affray.engine import actions, choices, clocks
from affray.engine.choices import USE_AIMED, Choice
from affray.engine.parts import ACTION_ENDS, ATTACK, HEAL, NOBODY, ONLY_ONESELF, Ability
from affray.engine.state import Clock, Fighter
from affray.files.line import Line
from affray.refusal import Refused
from affray.rules.orders import CLAUSES
from affray.rules.traits import calls
from affray.table.commands.calling import borne
from affray.table.commands.centres import check_centre, read_centre
from affray.table.commands.faces import typed_faces
from affray.table.commands.hindrances import check, check_not_over
from affray.table.commands.naming import ability_named
from affray.table.commands.picking import Ruled, found, target_named
from affray.table.field.areas import Spot, taken_in
from affray.table.field.narrator import Narrator
from affray.table.field.scene import Scene
from affray.tactics.picks import IN_REACH
from affray.words import plural


@dataclass
class Aim:
    ability: Ability
    targets: list[Fighter]
    called: list[tuple[int, int]] = field(default_factory=list)  # fighters and conditions, for this attack alone
    centre: Spot | None = None  # of an area that is aimed at no fighter

    def readied(self, scene: Scene, bonus: int) -> Choice:
        """Puts in the fight all that the choice itself does not say."""
        for index, condition in self.called:
            if clocks.find(fighter := scene.state.fighters[index], condition) < 0:
                fighter.clocks.append(Clock(condition, ACTION_ENDS, 0))
        action, listed = scene.state.action, self.ability.several or len(self.targets) > 1
        action.bonus, action.volley = bonus, [each.index for each in self.targets] if listed else []
        if self.centre:
            return Choice(USE_AIMED, self.ability.index, NOBODY, *self.centre)
        return Choice(USE_AIMED, self.ability.index, self.targets[0].index)

    def struck(self, scene: Scene) -> list[Fighter]:
        """The targets, or all whom its area takes in."""
        if self.ability.area == NOBODY:
            return self.targets
        return taken_in(scene, self.ability, self.centre or (self.targets[0].x, self.targets[0].y))


def targets_named(scene: Scene, line: Line) -> list[Fighter | Ruled] | Spot:
    """What is only ever used on oneself needs none."""
    stops = [*CLAUSES, *calls(scene.rules, scene.current.kit.sheet).own.spellings]
    if line.next_word() == "with" and any(each.takes == ONLY_ONESELF for each in scene.current.kit.abilities):
        return []
    if centre := read_centre(scene, line, stops):
        return centre
    targets = [target_named(scene, line, stops)]
    while line.take(",") | line.take("and"):
        targets.append(target_named(scene, line, stops))
    return targets


def read_attack(scene: Scene, line: Line, narrator: Narrator, where: int = IN_REACH) -> Aim:
    """`where` says how far off a rule such as `weakest` looks."""
    check_not_over(scene)
    held = scene.current.kit.abilities[scene.current.holding]
    aim = read_aim(scene, line, narrator, held, targets_named(scene, line), where)
    if aim.ability.does != ATTACK:
        name = scene.item(scene.current, aim.ability).name
        raise Refused(
            f"{name} is not an attack. Write: use {name} on {scene.name(aim.targets[0]) if aim.targets else 'X Y'}"
        )
    return checked(scene, narrator, aim)


def read_aim(
    scene: Scene,
    line: Line,
    narrator: Narrator,
    default: Ability,
    targets: list[Fighter | Ruled] | Spot,
    where: int = IN_REACH,
) -> Aim:
    """Reads `with`, `against`, `+N`, `dice` and called conditions and traits, in any order."""
    aim, known = Aim(default, []), calls(scene.rules, scene.current.kit.sheet, scene.sheets)
    stops, theirs, chosen, against = [*CLAUSES, *known.own.spellings], [], False, False
    while line:
        against = line.take("against") or (against and line.take("and"))
        joined = not against and line.take("with", "and")
        if against:
            theirs.append(line.term(known.against))
        elif line.at_term(known.own):
            narrator.called.add(line.term(known.own))
        elif joined and not chosen:
            aim.ability, chosen = ability_named(scene, line, scene.current, stops), True
        elif joined:
            raise line.refuse("name one thing to use.")
        elif line.at_adjustment():
            narrator.bonus += line.number("the adjustment")
        elif not narrator.cup.typed and line.take("dice"):
            narrator.cup.typed = typed_faces(scene, line, stops)
        else:
            line.end()
    if isinstance(targets, tuple):
        aim.centre = targets
        check_centre(scene, aim.ability, targets)
    elif targets or aim.ability.takes == ONLY_ONESELF:
        aim.targets = found(scene, line, targets or [scene.current], aim.ability, where)
    else:
        raise line.refuse("the target is missing.")
    aim.called += [
        each for name in sorted(narrator.called) for each in borne(scene, name, [scene.current], aim.ability)
    ]
    aim.called += [each for name in theirs for each in borne(scene, name, aim.struck(scene) or [scene.current])]
    return aim


def checked(scene: Scene, narrator: Narrator, aim: Aim) -> Aim:
    """Checks all but reach."""
    state, fighter, ability = scene.state, scene.current, aim.ability
    item, rolls = scene.item(fighter, ability).name, len(aim.targets) * (ability.does in (ATTACK, HEAL))
    if len(aim.targets) > 1 and ability.area != NOBODY:
        raise Refused(f"{item} takes in all who are near its centre. Name one fighter, or a spot.")
    if ability.does == ATTACK and not ability.several:
        hands = [ability, *(fighter.kit.abilities[index] for index in ability.offhands)]
        rolls = sum(actions.strikes(state, fighter, each, each is not ability) for each in hands)
        if len(aim.targets) > max(1, rolls):
            raise Refused(f"{item} takes {plural(max(1, rolls), 'target')}, one for each strike.")
    elif len(aim.targets) > ability.targets or len(set(aim.targets)) < len(aim.targets):
        raise Refused(f"{item} takes {plural(ability.targets, 'target')}, each named once.")
    why = choices.unready(state, fighter, ability)
    oneself = why != choices.OVER and fighter in aim.targets and choices.unfit(fighter, ability, fighter)
    check(scene, oneself or why, ability, item, fighter)
    if narrator.bonus and (ability.does != ATTACK or "attack" not in scene.rules.strike):
        raise Refused(f"{item} has no attack total to adjust. Leave out the {narrator.bonus:+}.")
    narrator.caster.rolls = rolls
    if len(narrator.cup.typed) > rolls and not state.rules.scripted:
        raise narrator.cup.too_many_rolls(f"but {item} makes {rolls}")
    for target in aim.targets:
        check(scene, choices.unfit(fighter, ability, target), ability, item, target)
    return aim
