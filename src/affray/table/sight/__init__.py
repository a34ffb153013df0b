"""What the players may see of a fight. Everything that is shown to them comes through `sight`.

It is a whitelist: fighters and events are built afresh from their fields, and an event of a type that is not
listed is left out. The whole log is told as things now stand, so a name that has been changed, or a fighter who
has since been hidden, is gone from old events too.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from affray.table.field.events import Event
from affray.table.sight.events import events_seen
from affray.table.sight.moves import with_bearings
from affray.table.sight.sheet import sheet_seen
from affray.table.sight.standing import standing_seen
from affray.table.sight.veil import Part, Seen, Veil, parts, veiled

if TYPE_CHECKING:
    from affray.table.fight import Fight

__all__ = ["Part", "Seen", "Sight", "parts", "sheet_seen", "sight", "veiled"]


class Sight(NamedTuple):
    standing: Seen
    log: dict[int, list[Event]]  # by step, less the steps of which nothing is seen


def sight(fight: "Fight", steps: Iterable[int] | None = None, *, gm: bool = False, by: int | None = None) -> Sight:
    """The fight as it stands, and the events of these steps (by default all), as the players or the GM see them.

    `by` is the number of a fighter of the players' side, who is then seen although it is hidden.
    """
    history = fight.history.steps
    log = {step: history[step].events for step in (range(len(history)) if steps is None else steps)}
    if gm:
        return Sight(dict(fight.standing()), with_bearings(fight.history, log, fight.scene.names))
    veil = Veil(fight.scene, by)
    log = with_bearings(fight.history, log, [part.name for part in veil.cast])
    told = {step: events_seen(veil, log[step]) for step in log}
    now = standing_seen(veil, fight.standing(), fight.copy_scene)
    return Sight(now, {step: events for step, events in told.items() if events})
