"""Makes fighters who have just entered as earlier fights have left them."""

from collections.abc import Iterable

from affray.encounter.arrival import Arrival
from affray.encounter.entrants import Entrant
from affray.engine import health, indexes
from affray.engine.parts import HP, NO_MOMENT, NOBODY
from affray.engine.state import DEAD, DOWN, Clock, Fighter
from affray.program import pools
from affray.table.field.scene import STATUSES, Scene


def arrive(scene: Scene, entered: Iterable[tuple[Fighter, Entrant]]) -> None:
    """Before `order.admit`. Nothing is told, and no trigger is set off."""
    arrivals = [(fighter, entrant.arrival) for fighter, entrant in entered if entrant.arrival]
    for fighter, arrival in arrivals:
        _mark(scene, fighter, arrival)
    # The most of a pool may hang on conditions, on who stands, and on other pools, which takes a second pass.
    for _ in range(2 if arrivals else 0):
        indexes.rebuild(scene.state)
        for fighter, arrival in arrivals:
            _fill(scene, fighter, arrival)


def _mark(scene: Scene, fighter: Fighter, arrival: Arrival) -> None:
    state, uses = scene.state, pools.of_uses(scene.rules, scene.sheets[fighter.index])
    fighter.status = STATUSES.index(arrival.status)
    for condition, level in arrival.conditions if fighter.status != DEAD else ():
        number = scene.program.number(condition)
        fighter.clocks.append(Clock(number, NO_MOMENT, 0))
        if (pool := state.rules.conditions[number].level) != NOBODY:
            fighter.pools[pool] = max(1, min(level, health.most(state, fighter, pool)))
    if scene.rules.drained:
        fighter.pools[pools.DRAINED] = min(arrival.drained, max(0, scene.stat(fighter, scene.rules.drained)))
    for thing, count in arrival.used.items():
        fighter.pools[uses[thing]] -= count


def _fill(scene: Scene, fighter: Fighter, arrival: Arrival) -> None:
    for name, left in arrival.left.items():
        most = scene.pool(fighter, name)[1]
        scene.fill(fighter, name, most if left is None else min(left, most))
    if fighter.status in (DOWN, DEAD):
        fighter.pools[HP] = 0
