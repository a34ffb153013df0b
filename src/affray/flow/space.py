"""Distance, reach and movement, on a line or on a map."""

from affray.flow import clocks
from affray.flow.state import DISPLACED, MOVED, STANDING, UNLIMITED, Fighter, Ground, State

ARMS_LENGTH = 1
TOWARD, AWAY, WITHIN = range(3)  # the last looks no further than one move


def distance(one: Fighter, other: Fighter) -> int:
    return max(abs(one.x - other.x), abs(one.y - other.y))


def melee_reach(fighter: Fighter) -> int:
    held = fighter.kit.abilities[fighter.holding]
    return held.reach if held.melee else ARMS_LENGTH


def reaches(state: State, fighter: Fighter, target: Fighter, reach: int) -> bool:
    return reaches_from(state.ground, fighter.x, fighter.y, target.x, target.y, reach)


def reaches_from(ground: Ground, x: int, y: int, to_x: int, to_y: int, reach: int) -> bool:
    gap = max(abs(to_x - x), abs(to_y - y))
    return gap == 0 or (gap <= reach and (not ground.walled or _in_sight(ground, x, y, to_x, to_y)))


def _in_sight(ground: Ground, x: int, y: int, to_x: int, to_y: int) -> bool:
    """Walks the straight line, always from the same end so that sight is mutual."""
    if (to_x, to_y) < (x, y):
        x, y, to_x, to_y = to_x, to_y, x, y
    steps = max(to_x - x, abs(to_y - y))
    last_x, last_y = x, y
    for step in range(1, steps + 1):
        next_x = x + (2 * step * (to_x - x) + steps) // (2 * steps)
        next_y = y + (2 * step * (to_y - y) + steps) // (2 * steps)
        if not _can_step(ground, _square(ground, last_x, last_y), next_x - last_x, next_y - last_y):
            return False
        last_x, last_y = next_x, next_y
    return True


def _square(ground: Ground, x: int, y: int) -> int:
    return (y - ground.top) * ground.width + x - ground.left


def _spot(ground: Ground, square: int) -> tuple[int, int]:
    row = square // ground.width
    return square - row * ground.width + ground.left, row + ground.top


def _can_step(ground: Ground, square: int, across: int, down: int) -> bool:
    """Not into a wall, or between two walls that meet at a corner."""
    if ground.walls[square + across + down * ground.width]:
        return False
    return not (ground.walls[square + across] and ground.walls[square + down * ground.width])


def toward(state: State, fighter: Fighter, target: Fighter, reach: int) -> tuple[int, int]:
    """Where one move ends that goes until the target is in reach."""
    if reaches(state, fighter, target, reach):
        return fighter.x, fighter.y
    if state.ground.width:
        return search(state, fighter, TOWARD, target.x, target.y, reach)
    steps = min(clocks.speed(state, fighter), distance(fighter, target) - reach)
    return fighter.x + (steps if target.x > fighter.x else -steps), 0


def away_from(state: State, fighter: Fighter, target: Fighter) -> tuple[int, int]:
    if state.ground.width:
        return search(state, fighter, AWAY, target.x, target.y, 0)
    leftward = fighter.x < target.x or (fighter.x == target.x and fighter.side == 0)
    return fighter.x + (-1 if leftward else 1) * clocks.speed(state, fighter), 0


def can_get_in_reach(state: State, fighter: Fighter, target: Fighter, reach: int, may_move: bool) -> bool:
    if reaches(state, fighter, target, reach):
        return True
    if not may_move or distance(fighter, target) > reach + clocks.speed(state, fighter):
        return False
    if not state.ground.width:
        return True
    x, y = search(state, fighter, WITHIN, target.x, target.y, reach)
    return reaches_from(state.ground, x, y, target.x, target.y, reach)


def move(state: State, fighter: Fighter, x: int, y: int, about: int) -> None:
    """`about` is whom the fighter makes for or backs away from, or NOBODY."""
    fighter.x, fighter.y = x, y
    state.moved = state.scattered = 1
    state.referee.tell(MOVED, fighter.index, about)


def find_room(state: State, fighter: Fighter) -> None:
    """One who gets up under somebody else does so on the nearest free square."""
    ground = state.ground
    _mark_standing(state, fighter, False)
    head, tail = 0, 1
    ground.queue[0] = _square(ground, fighter.x, fighter.y)
    ground.seen[ground.queue[0]] = ground.search
    while head < tail and ground.taken[ground.queue[head]] == ground.search:
        tail = _spread(ground, ground.queue[head], 0, tail)
        head += 1
    if 0 < head < tail:
        x, y = _spot(ground, ground.queue[head])
        fighter.x, fighter.y = x, y
        state.scattered = 1
        state.referee.tell(DISPLACED, fighter.index, 0)


def search(state: State, fighter: Fighter, aim: int, to_x: int, to_y: int, reach: int) -> tuple[int, int]:
    """Spreads over the map a step at a time, and gives the square at which the best path's first move ends.

    A path may cross friends but not foes, and a move cannot end on anyone standing.
    """
    ground, speed = state.ground, clocks.speed(state, fighter)
    _mark_standing(state, fighter, True)
    best = ground.queue[0] = ground.stops[0] = _square(ground, fighter.x, fighter.y)
    ground.seen[best] = ground.search
    # Only a wall can make the way to someone lead away from them, so only then is more than one move looked at.
    horizon = UNLIMITED if aim == TOWARD and ground.walled else speed
    lowest, head, tail, steps = UNLIMITED << 30, 0, 1, 0
    while head < tail and lowest >= 0:
        ring_end = tail
        while head < ring_end:
            square, stop = ground.queue[head], ground.stops[head]
            head += 1
            x, y = _spot(ground, square)
            if ground.taken[square] != ground.search:
                stop = square if steps <= speed else stop
                cost = _cost(ground, aim, x, y, to_x, to_y, reach)
                if cost < lowest:
                    lowest, best = cost, stop
            if steps < horizon and lowest >= 0:
                tail = _spread(ground, square, stop, tail)
        steps += 1
    return _spot(ground, best)


def _mark_standing(state: State, fighter: Fighter, foes_block: bool) -> None:
    """Begins a search, with the squares of all the others as taken."""
    ground = state.ground
    ground.search += 1
    for other in state.fighters:
        if other.status == STANDING and other.index != fighter.index:
            ground.taken[_square(ground, other.x, other.y)] = ground.search
            if foes_block and other.side != fighter.side:
                ground.seen[_square(ground, other.x, other.y)] = ground.search


def _spread(ground: Ground, square: int, stop: int, tail: int) -> int:
    """Queues the neighbouring squares that are new, and gives the queue's length."""
    for down in (0, 1, -1):
        tail = _queue(ground, square, 0, down, stop, tail)
        tail = _queue(ground, square, 1, down, stop, tail)
        tail = _queue(ground, square, -1, down, stop, tail)
    return tail


def _queue(ground: Ground, square: int, across: int, down: int, stop: int, tail: int) -> int:
    onward = square + across + down * ground.width
    if ground.seen[onward] == ground.search or not _can_step(ground, square, across, down):
        return tail
    ground.seen[onward] = ground.search
    ground.queue[tail], ground.stops[tail] = onward, stop
    return tail + 1


def _cost(ground: Ground, aim: int, x: int, y: int, to_x: int, to_y: int, reach: int) -> int:
    """Lower is better, and below 0 is arrival. The straight-line distance settles ties, so that paths look natural."""
    remoteness = (max(abs(to_x - x), abs(to_y - y)) << 24) + (to_x - x) ** 2 + (to_y - y) ** 2
    if aim == AWAY:
        return (UNLIMITED << 20) - remoteness
    return remoteness - (UNLIMITED << 20) if reaches_from(ground, x, y, to_x, to_y, reach) else remoteness
