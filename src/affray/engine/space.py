"""Distance, reach and lines of sight, on a line or on a map."""

from affray.engine.parts import IN_HAND, MANOEUVRE, Ability
from affray.engine.state import Fighter, Ground, State
from affray.native.primitives import apart

ARMS_LENGTH = 1


def distance(one: Fighter, other: Fighter) -> int:
    return max(abs(one.x - other.x), abs(one.y - other.y))


def melee_reach(fighter: Fighter) -> int:
    held = fighter.kit.abilities[fighter.holding]
    return held.reach if held.melee else ARMS_LENGTH


def reach_of(fighter: Fighter, ability: Ability) -> int:
    return melee_reach(fighter) if ability.does == MANOEUVRE and ability.reach == IN_HAND else ability.reach


def reaches(state: State, fighter: Fighter, target: Fighter, reach: int) -> bool:
    if not state.ground.mapped:
        return abs(fighter.x - target.x) <= reach
    return reaches_from(state.ground, fighter.x, fighter.y, target.x, target.y, reach)


def reaches_from(ground: Ground, x: int, y: int, to_x: int, to_y: int, reach: int) -> bool:
    gap = max(abs(to_x - x), abs(to_y - y))
    return gap <= reach and (not ground.walled or gap == 0 or _in_sight(ground, x, y, to_x, to_y))


@apart
def _in_sight(ground: Ground, x: int, y: int, to_x: int, to_y: int) -> bool:
    """Walks the straight line, always from the same end so that sight is mutual."""
    if to_x < x or (to_x == x and to_y < y):
        x, y, to_x, to_y = to_x, to_y, x, y
    steps = max(to_x - x, abs(to_y - y))
    last_x, last_y = x, y
    for step in range(1, steps + 1):
        next_x = x + (2 * step * (to_x - x) + steps) // (2 * steps)
        next_y = y + (2 * step * (to_y - y) + steps) // (2 * steps)
        ground.looked += 1
        if not can_step(ground, square_at(ground, last_x, last_y), next_x - last_x, next_y - last_y):
            return False
        last_x, last_y = next_x, next_y
    return True


def square_at(ground: Ground, x: int, y: int) -> int:
    return (y - ground.top) * ground.width + x - ground.left


def spot_of(ground: Ground, square: int) -> tuple[int, int]:
    row = square // ground.width
    return square - row * ground.width + ground.left, row + ground.top


def can_step(ground: Ground, square: int, across: int, down: int) -> bool:
    """Not into a wall, or between two walls that meet at a corner."""
    if ground.walls[square + across + down * ground.width]:
        return False
    return not (across and down and ground.walls[square + across] and ground.walls[square + down * ground.width])
