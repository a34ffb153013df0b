"""Reads what an action is used on and how, and refuses what cannot be done."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from affray.files.node import Vocabulary
from affray.flow import actions, clocks, space
from affray.flow.state import ATTACK, DOWN, HEAL, NO_MOMENT, STANDING, SURRENDERED, UNDECIDED, Ability, Clock, Fighter
from affray.refusal import Refused
from affray.table.commands.line import Line
from affray.table.commands.naming import ability_named, fighter_named
from affray.table.field.narrator import Narrator, duration
from affray.table.field.scene import STATUSES, Scene
from affray.words import listing, plural

CLAUSES = ("with", "dice", "on", "and")


@dataclass
class Aim:
    ability: Ability
    targets: list[Fighter]
    conditions: set[int] = field(default_factory=set)  # called for this attack alone, such as advantage

    @contextmanager
    def called(self, fighter: Fighter) -> Iterator[None]:
        passing = [Clock(each, NO_MOMENT, 0) for each in self.conditions if clocks.find(fighter, each) < 0]
        fighter.clocks += passing
        yield
        fighter.clocks = [clock for clock in fighter.clocks if clock not in passing]


def callable_conditions(scene: Scene) -> Vocabulary:
    return Vocabulary("condition", (name for name, rule in scene.rules.conditions.items() if rule.per_attack))


def targets_named(scene: Scene, line: Line) -> list[Fighter]:
    stops = [*CLAUSES, *callable_conditions(scene).spellings]
    targets = [fighter_named(scene, line, stops)]
    while line.take(",") | line.take("and"):
        targets.append(fighter_named(scene, line, stops))
    return targets


def read_attack(scene: Scene, line: Line, narrator: Narrator) -> Aim:
    check_not_over(scene)
    aim = read_aim(
        scene, line, narrator, scene.current.kit.abilities[scene.current.holding], targets_named(scene, line)
    )
    if aim.ability.does != ATTACK:
        name = scene.item(scene.current, aim.ability).name
        raise Refused(f"{name} is not an attack. Write: use {name} on {scene.name(aim.targets[0])}")
    return checked(scene, narrator, aim)


def read_aim(scene: Scene, line: Line, narrator: Narrator, default: Ability, targets: list[Fighter]) -> Aim:
    """Reads `with`, `+N`, `dice` and called conditions, in any order."""
    aim, chosen, conditions = Aim(default, targets), False, callable_conditions(scene)
    stops = [*CLAUSES, *conditions.spellings]
    while line:
        joined = line.take("with", "and")
        if line.at_term(conditions):
            called = scene.rules.conditions[line.term(conditions)].timed.condition
            aim.conditions.add(scene.outfitter.number(called))
            narrator.called.add(called.name)
        elif joined and not chosen:
            aim.ability, chosen = ability_named(scene, line, scene.current, stops), True
        elif joined:
            raise line.refuse("name one thing to use.")
        elif line.at_adjustment():
            narrator.bonus += line.number("the adjustment")
        elif not narrator.cup.typed and line.take("dice"):
            narrator.cup.typed = line.faces(stops)
        else:
            line.end()
    return aim


def checked(scene: Scene, narrator: Narrator, aim: Aim) -> Aim:
    """Checks all but reach."""
    state, fighter, ability = scene.state, scene.current, aim.ability
    item, rolls = scene.item(fighter, ability).name, len(aim.targets) * (ability.does in (ATTACK, HEAL))
    if len(aim.targets) > ability.targets or len(set(aim.targets)) < len(aim.targets):
        raise Refused(f"{item} takes {plural(ability.targets, 'target')}, each named once.")
    if ability.does == ATTACK:
        check_not_over(scene)
        if ability.targets == 1:
            hands = [ability, *(fighter.kit.abilities[index] for index in ability.offhands)]
            rolls = sum(actions.strikes(state, fighter, each, each is not ability) for each in hands)
        if fighter in aim.targets:
            raise Refused(f"it is {scene.name(fighter)}'s own turn. Name someone else to attack.")
    _check_usable(scene, fighter, ability, item)
    if narrator.bonus and (ability.does != ATTACK or "attack" not in scene.rules.strike):
        raise Refused(f"{item} has no attack total to adjust. Leave out the {narrator.bonus:+}.")
    if len(narrator.cup.typed) > rolls:
        raise Refused(f"dice were given for {plural(len(narrator.cup.typed), 'roll')}, but {item} makes {rolls}.")
    for target in aim.targets:
        if ability.does != HEAL:
            check_standing(scene, target)
        elif target.status not in (STANDING, DOWN, SURRENDERED):
            raise Refused(f"{scene.name(target)} is {STATUSES[target.status]}, and cannot be healed. Choose another.")
    return aim


def check_not_over(scene: Scene) -> None:
    if scene.state.ending != UNDECIDED:
        advice = "To fight on, undo, add a foe, or: set FOE status standing"
        raise Refused(f"the fight is over. The survivors can still move, aid, heal and pass. {advice}")


def check_standing(scene: Scene, target: Fighter) -> None:
    if target.status != STANDING:
        up = [scene.name(f) for f in scene.state.fighters if f.status == STANDING and f.side != scene.current.side]
        raise Refused(
            f"{scene.name(target)} is {STATUSES[target.status]}. Foes standing: {listing(up, 'and') or 'none'}."
        )


def check_reach(scene: Scene, target: Fighter, reach: int, what: str) -> None:
    if space.reaches(scene.state, scene.current, target, reach):
        return
    name, gap = scene.name(target), space.distance(scene.current, target)
    cause = f"{plural(gap, 'square')} away, and {what} reaches {reach}" if gap > reach else "behind a wall"
    advice = "The move is spent: choose something else, or pass." if scene.state.moved else f"Try: closer {name}"
    raise Refused(f"{name} is out of reach: {cause}. {advice}")


def _check_usable(scene: Scene, fighter: Fighter, ability: Ability, item: str) -> None:
    state, name = scene.state, scene.name(fighter)
    match actions.hindrance(state, fighter, ability):
        case actions.USABLE:
            return
        case actions.NO_ATTACKS:
            cause = f"{name} has 0 attacks, and so cannot attack"
        case actions.USED_UP:
            cause = f"{item} has no uses left, of {ability.uses}"
        case actions.SHORT_OF_MP:
            cause = f"{item} costs {ability.mp_cost} MP, and {name} has {fighter.mp}"
        case actions.SHORT_OF_HP:
            cause = f"{item} costs {ability.hp_cost} HP and must leave 1, and {name} has {fighter.hp}"
        case _:
            clock = next(clock for clock in fighter.clocks if clock.condition in ability.barred_by)
            condition = scene.outfitter.boosts[clock.condition].name
            cause = f"{name} cannot use {item} now: {condition} {duration(state, fighter, clock)}"
    others = [scene.item(fighter, a).name for a in fighter.kit.abilities if not actions.hindrance(state, fighter, a)]
    raise Refused(f"{cause}. Use {listing([*others, 'pass'])}.")
