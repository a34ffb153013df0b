"""Gives a scene its plan, and keeps the latest plans in memory."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, TypeVar

from affray.engine.parts import SENSIBLE
from affray.engine.plan import Plan
from affray.engine.state import UNDECIDED
from affray.table.field.directing import direct
from affray.table.field.scene import Scene
from affray.table.planning.basis import basis_of
from affray.table.planning.muster import Muster

T = TypeVar("T")
_KEPT = 128
_plans: OrderedDict[str, Any] = OrderedDict()  # by the muster's key or the day's, with the last used last
_lock = threading.Lock()


def prepare(scene: Scene) -> None:
    """Makes a scene ready for the tactics to play."""
    direct(scene)
    if scene.state.ending == UNDECIDED and any(each.tactic == SENSIBLE for each in scene.roster.glance()):
        install_plan(scene)


def install_plan(scene: Scene) -> None:
    """The same fight always gets the same plan."""
    if not scene.state.plan.conducts:
        scene.basis = scene.basis or basis_of(scene)
        muster = Muster(scene)
        muster.install(scene, remembered(muster.key, lambda: _planned(muster)))


def forget() -> None:
    """Drops the plans that are kept in memory."""
    with _lock:
        _plans.clear()


def _planned(muster: Muster) -> Plan:
    from affray.table.planning.search import planned  # here, because it needs the compiled engine

    return planned(muster)


def remembered(key: str, make: Callable[[], T]) -> T:
    with _lock:
        found: T | None = _plans.pop(key, None)
    if found is None:
        found = make()
    with _lock:
        _plans[key] = found
        if len(_plans) > _KEPT:
            _plans.popitem(last=False)
    return found
