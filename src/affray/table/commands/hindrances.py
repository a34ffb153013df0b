"""Refuses in words what the engine has found a hindrance to."""

from affray.engine import actions, choices, clocks, space
from affray.engine.choices import ALLOWED
from affray.engine.parts import ATTACK, HEAL, Ability, Cost
from affray.engine.state import STANDING, UNDECIDED, Fighter
from affray.program import pools
from affray.refusal import Refused
from affray.table.commands.picking import no_move_left
from affray.table.field.narrator import duration
from affray.table.field.scene import STATUSES, Scene
from affray.table.field.telling import counted
from affray.words import listing, plural

_OVER = (
    "the fight is over. The survivors can still move, aid, heal and pass. "
    "To fight on, undo, add a foe, or: set FOE status standing"
)


def check_not_over(scene: Scene) -> None:
    if scene.state.ending != UNDECIDED:
        raise Refused(_OVER)


def check(scene: Scene, why: int, ability: Ability, what: str, target: Fighter) -> None:
    state, fighter, name = scene.state, scene.current, scene.name(target)
    match why:
        case choices.ALLOWED:
            return
        case choices.OVER:
            raise Refused(_OVER)
        case choices.MOVED_ALREADY:
            raise moved_already(scene)
        case choices.ONESELF:
            raise Refused(f"it is {name}'s own turn. Name someone else{' to attack' * (ability.does == ATTACK)}.")
        case choices.NOT_ONESELF:
            raise Refused(f"{what} is for {scene.name(fighter)} alone, and takes no target. Write: use {what}")
        case choices.WRONG_STATUS if ability.does == HEAL:
            raise Refused(f"{name} is {STATUSES[target.status]}, and cannot be healed. Choose another.")
        case choices.WRONG_STATUS:
            up = [scene.name(f) for f in state.fighters if f.status == STANDING and f.side != fighter.side]
            raise Refused(f"{name} is {STATUSES[target.status]}. Foes standing: {listing(up, 'and') or 'none'}.")
        case choices.OUT_OF_REACH:
            gap, reach = space.distance(fighter, target), space.reach_of(fighter, ability)
            cause = f"{plural(gap, 'square')} away, and {what} reaches {reach}" if gap > reach else "behind a wall"
            advice = f"{no_move_left(state)}: choose something else, or pass." if state.moved else f"Try: closer {name}"
            raise Refused(f"{name} is out of reach: {cause}. {advice}")
    ready = [each for each in fighter.kit.abilities if choices.unready(state, fighter, each) == ALLOWED]
    others = [scene.item(fighter, each).name for each in ready]
    raise Refused(f"{unusable(scene, why, ability, what)}. Use {listing([*others, 'pass'])}.")


def moved_already(scene: Scene) -> Refused:
    state, fighter, costs = scene.state, scene.current, scene.current.kit.turn.moving
    if state.progress.cut:
        return Refused(f"{scene.name(fighter)} can do no more this turn. Type pass.")
    if actions.unpaid(fighter, costs) >= 0:
        return Refused(f"{_unpaid(scene, costs, 'a move')}. Do something else, or pass.")
    return Refused(f"{scene.name(fighter)} has already moved this turn. Take an action, or pass.")


def unusable(scene: Scene, why: int, ability: Ability, item: str) -> str:
    """Why the fighter whose turn it is cannot use it on anyone."""
    state, fighter, name = scene.state, scene.current, scene.name(scene.current)
    if why == choices.OVER:
        return "the fight is over"
    if why == choices.NO_ATTACKS:
        return f"{name} has 0 attacks, and so cannot attack"
    if why == choices.TURN_LOST:
        return f"{name} can do no more this turn"
    if why == choices.BARRED and actions.barred_by(state, fighter, ability) < 0:
        needs = scene.item(fighter, ability).needs
        return f"{name} cannot use {item} now, since it needs: {needs.text if needs else ''}"
    if why == choices.BARRED:
        condition = actions.barred_by(state, fighter, ability)
        span = duration(state, fighter, fighter.clocks[clocks.find(fighter, condition)])
        return f"{name} cannot use {item} now: {scene.program.boosts[condition].name} {span}"
    return _unpaid(scene, [*ability.costs, *ability.time] or fighter.kit.turn.performing, item)


def _unpaid(scene: Scene, costs: list[Cost], what: str) -> str:
    fighter, names = scene.current, pools.names(scene.rules)
    cost = costs[actions.unpaid(fighter, costs)]
    if cost.pool >= len(names):
        return f"{what} has no uses left, of {fighter.kit.most[cost.pool]}"
    price = counted(scene.rules, cost.amount, names[cost.pool]) + f" and must leave {cost.leaves}" * bool(cost.leaves)
    return f"{what} costs {price}, and {scene.name(fighter)} has {fighter.pools[cost.pool]}"
