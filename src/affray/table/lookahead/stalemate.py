"""Proves that a fight left to the tactic can never end."""

from affray.kernel import futures
from affray.kernel.machine import Allowance
from affray.kernel.setup import Setup
from affray.table.field.scene import Scene
from affray.table.planning.preparing import prepare

_ALLOWANCE = Allowance(300_000, 1_500_000_000, 1_000_000)  # a second or two


def proof(scene: Scene) -> str | None:
    """Why it can never end. None if it can, or if there are too many ways to try."""
    prepare(scene)
    return futures.proof(Setup(scene.program, scene.state), _ALLOWANCE)
