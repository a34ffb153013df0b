"""Finds the way over a map. A path may cross friends but not foes, and a move cannot end on anyone standing."""

from affray.engine.parts import NOBODY, UNLIMITED
from affray.engine.space import can_step, reaches_from, spot_of, square_at
from affray.engine.state import DISPLACED, STANDING, Fighter, Ground, State
from affray.native.primitives import apart

TOWARD, AWAY, WITHIN = range(3)  # the last looks no further than one move
_NONE = UNLIMITED << 30
# Of equally short paths, the one is taken whose first different step comes earlier here.
_STEPS = ((1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1), (0, -1), (1, -1), (-1, -1))


@apart
def search(state: State, fighter: Fighter, aim: int, speed: int, to_x: int, to_y: int, reach: int) -> tuple[int, int]:
    """The spot at which the best path's first move ends."""
    ground = state.ground
    # Only a wall can make the way to someone lead away from them, so only then is more than one move looked at.
    horizon = UNLIMITED if aim == TOWARD and ground.walled else speed
    stop = NOBODY
    if aim != AWAY and 0 < max(abs(to_x - fighter.x), abs(to_y - fighter.y)) - reach <= horizon:
        stop = head_straight(state, fighter, speed, to_x, to_y, reach)
    if stop == NOBODY:
        stop = spread_out(state, fighter, aim, speed, horizon, to_x, to_y, reach)
    return spot_of(ground, stop)


def spread_out(
    state: State, fighter: Fighter, aim: int, speed: int, horizon: int, to_x: int, to_y: int, reach: int
) -> int:
    """Goes over the map a ring at a time, and leaves marked all that it got to."""
    ground = state.ground
    best = _begin(state, fighter, True)
    lowest, head, tail, steps = _NONE, 0, 1, 0
    while head < tail and lowest >= 0:
        ring_end = tail
        while head < ring_end:
            square, stop = ground.queue[head], ground.stops[head]
            head += 1
            if ground.taken[square] != ground.search:
                x, y = spot_of(ground, square)
                stop = square if steps <= speed else stop
                cost = _cost(ground, aim, x, y, to_x, to_y, reach)
                if cost < lowest:
                    lowest, best = cost, stop
            if steps < horizon and lowest >= 0:
                tail = _spread(ground, square, stop, tail)
        steps += 1
    ground.looked += 2 * tail
    return best


def head_straight(state: State, fighter: Fighter, speed: int, to_x: int, to_y: int, reach: int) -> int:
    """What `spread_out` would find, if some path gets nearer with every step. Otherwise NOBODY.

    It follows one path at a time, in the order of `_STEPS`, and stops at the best square that such a path could end on.
    """
    ground = state.ground
    square = _begin(state, fighter, True)
    x, y = fighter.x, fighter.y
    steps = max(abs(to_x - x), abs(to_y - y)) - reach
    hoped = _best_end(ground, x, y, steps, to_x, to_y, reach)
    best, lowest, depth = NOBODY, 0, 0
    while depth >= 0 and lowest > hoped:
        ground.looked += 1
        left, onward = steps - depth, NOBODY
        if left:
            for across, down in _STEPS:
                nearer = max(abs(to_x - x - across), abs(to_y - y - down)) < left + reach
                if nearer and _is_new(ground, square, across, down):
                    onward, x, y = square + across + down * ground.width, x + across, y + down
                    break
        elif ground.taken[square] != ground.search and _cost(ground, TOWARD, x, y, to_x, to_y, reach) < lowest:
            best, lowest = ground.stops[depth], _cost(ground, TOWARD, x, y, to_x, to_y, reach)
        if onward == NOBODY:
            depth -= 1
            square = ground.queue[max(0, depth)]
            x, y = spot_of(ground, square)
        else:
            depth, square = depth + 1, onward
            ground.seen[square], ground.queue[depth] = ground.search, square
            stays = depth <= speed and ground.taken[square] != ground.search
            ground.stops[depth] = square if stays else ground.stops[depth - 1]
    return best


def _best_end(ground: Ground, x: int, y: int, steps: int, to_x: int, to_y: int, reach: int) -> int:
    """The lowest cost of arrival among the free squares that are just in reach and no more than `steps` away, or 0."""
    lowest, bottom = 0, ground.top + len(ground.walls) // ground.width - 1
    left, right = (
        max(x - steps, to_x - reach, ground.left),
        min(x + steps, to_x + reach, ground.left + ground.width - 1),
    )
    for end_y in range(max(y - steps, to_y - reach, ground.top), min(y + steps, to_y + reach, bottom) + 1):
        for end_x in range(left, right + 1):
            square = square_at(ground, end_x, end_y)
            if not ground.walls[square] and ground.taken[square] != ground.search:
                lowest = min(lowest, _cost(ground, TOWARD, end_x, end_y, to_x, to_y, reach))
    return lowest


def back_straight(state: State, fighter: Fighter, foe: Fighter, steps: int) -> tuple[int, int]:
    """Where so many steps straight away from a foe end. If the way is not clear, it is the fighter's own spot."""
    ground, square = state.ground, _begin(state, fighter, True)
    across, down = fighter.x - foe.x, fighter.y - foe.y
    across, down = (max(-1, min(across, 1)), 0) if abs(across) >= abs(down) else (0, max(-1, min(down, 1)))
    for _ in range(steps):
        if not _is_new(ground, square, across, down):
            return fighter.x, fighter.y
        square += across + down * ground.width
    return spot_of(ground, square) if ground.taken[square] != ground.search else (fighter.x, fighter.y)


@apart
def find_room(state: State, fighter: Fighter) -> None:
    """One who gets up under somebody else does so on the nearest free square."""
    ground, head, tail = state.ground, 0, 1
    _begin(state, fighter, False)
    while head < tail and ground.taken[ground.queue[head]] == ground.search:
        tail = _spread(ground, ground.queue[head], 0, tail)
        head += 1
    if 0 < head < tail:
        fighter.x, fighter.y = spot_of(ground, ground.queue[head])
        state.scattered = 1
        state.listener.tell(DISPLACED, fighter.index, 0)


def _begin(state: State, fighter: Fighter, foes_block: bool) -> int:
    """Begins a search from the fighter's square, which it gives, with the squares of all the others as taken."""
    ground = state.ground
    ground.search += 1
    state.scratch.work += 30 + 3 * len(state.fighters)
    for other in state.fighters:
        if other.status == STANDING and other.index != fighter.index:
            ground.taken[square_at(ground, other.x, other.y)] = ground.search
            if foes_block and other.side != fighter.side:
                ground.seen[square_at(ground, other.x, other.y)] = ground.search
    square = ground.queue[0] = ground.stops[0] = square_at(ground, fighter.x, fighter.y)
    ground.seen[square] = ground.search
    return square


def _is_new(ground: Ground, square: int, across: int, down: int) -> bool:
    return ground.seen[square + across + down * ground.width] != ground.search and can_step(
        ground, square, across, down
    )


def _spread(ground: Ground, square: int, stop: int, tail: int) -> int:
    """Queues the neighbouring squares that are new, and gives the queue's length."""
    for across, down in _STEPS:
        if _is_new(ground, square, across, down):
            onward = square + across + down * ground.width
            ground.seen[onward] = ground.search
            ground.queue[tail], ground.stops[tail] = onward, stop
            tail += 1
    return tail


def _cost(ground: Ground, aim: int, x: int, y: int, to_x: int, to_y: int, reach: int) -> int:
    """Lower is better, and below 0 is arrival. The straight-line distance settles ties, so that paths look natural."""
    across, down = abs(to_x - x), abs(to_y - y)
    remoteness = (max(across, down) << 24) + across * across + down * down
    if aim == AWAY:
        return (UNLIMITED << 20) - remoteness
    return remoteness - (UNLIMITED << 20) if reaches_from(ground, x, y, to_x, to_y, reach) else remoteness
