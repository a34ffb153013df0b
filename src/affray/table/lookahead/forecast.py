"""What one attack is likely to do to its target."""

from typing import NamedTuple

from affray.dice.enumerator import CELLS
from affray.engine.state import STANDING, Fighter
from affray.kernel.futures import futures
from affray.kernel.machine import Allowance
from affray.kernel.setup import Setup
from affray.refusal import Refused
from affray.table.field.scene import Scene

_ALLOWANCE = Allowance(250_000, 2_000_000_000, CELLS)  # a second or two


class Forecast(NamedTuple):
    hit: float  # with at least one strike
    fell: float
    damage: float  # the mean HP taken
    partly: bool  # a strike that does not count as a hit can still hurt


def forecast(scene: Scene, target: Fighter) -> Forecast:
    """Of the attack that has begun."""
    setup = Setup(scene.program, scene.state, only=[scene.current, target])
    found = futures(setup, _ALLOWANCE, target=target.index)
    if found is None:
        too_many = Refused("this attack can go too many ways to add up. Try one with fewer strikes or dice.")
        raise next((table.refusal for table in setup.tables.values() if table.refusal), too_many)
    chances, landed = found.chances, found.landed
    shares = (landed & 1, found.status[:, 0] != STANDING, target.hp - found.hp[:, 0])
    hit, fell, damage = (round(float(chances @ each), 12) for each in shares)  # so that 36.25% reads alike each time
    return Forecast(hit, fell, damage, bool((landed & 2).any()))
