"""How far each move went, and toward whom or away from whom."""

from collections.abc import Mapping, Sequence
from typing import Any

from affray.engine.space import ARMS_LENGTH
from affray.engine.state import STANDING
from affray.table.field.events import Event
from affray.table.journal.history import History
from affray.table.journal.record import Rows, patched
from affray.words import plural

TOWARD, AWAY = "toward", "away"
Log = dict[int, list[Event]]


def with_bearings(history: History, log: Log, names: Sequence[str | None]) -> Log:
    """Those without `names` are hidden. A move that was about nobody in sight is told by the nearest foe who is."""
    moving = [step for step, events in log.items() if any(event["type"] == "move" for event in events)]
    if not moving:
        return log
    rows, log = history.rows_before(min(moving)), dict(log)
    for at in range(min(moving), max(moving) + 1):
        step = history.steps[at]
        if at in log:
            now = {**step.patch, **rows} if step.patch.keys() - rows.keys() else rows  # with those whom it summons
            closing = step.command.startswith("closer")  # which may lead round a wall
            log[at] = [_bearing(each, now, names, closing) if each["type"] == "move" else each for each in log[at]]
        patched(rows, step.patch)
    return log


def _bearing(event: Event, rows: Rows, names: Sequence[str | None], closing: bool) -> Event:
    """It brings `rows` up to the move."""
    ids = event["ids"]
    start = rows[f"fighter {ids['fighter']}"]
    end = rows[f"fighter {ids['fighter']}"] = start | dict(zip("xy", event["at"], strict=False))
    told: Any = {word: value for word, value in event.items() if word != "target"}
    told |= {"moved": _gap(start, end)[0], "ids": {"fighter": ids["fighter"]}}
    meant = "target" in ids and bool(names[ids["target"]])
    number = ids["target"] if meant else _nearest_foe(rows, names, end)
    if number is not None and "forced" not in event:
        other = rows[f"fighter {number}"]
        before, after = _gap(start, other), _gap(end, other)
        if meant or before != after:
            told |= {"target": event["target"] if meant else names[number], "ids": told["ids"] | {"target": number}}
            told |= {"adjacent": after[0] <= ARMS_LENGTH, "friend": other["side"] == end["side"]}
        if before != after:
            told["way"] = TOWARD if after < before or (meant and closing) else AWAY
    return told  # type: ignore[no-any-return]


def _nearest_foe(rows: Rows, names: Sequence[str | None], mover: Rows) -> int | None:
    seen = ((number, rows.get(f"fighter {number}")) for number, name in enumerate(names) if name)
    foes = [
        (_gap(mover, row), n) for n, row in seen if row and row["status"] == STANDING and row["side"] != mover["side"]
    ]
    return min(foes)[1] if foes else None


def _gap(one: Rows, other: Rows) -> tuple[int, int]:
    """In squares, and then by the lesser of the two ways, which breaks a tie."""
    across, down = abs(one["x"] - other["x"]), abs(one["y"] - other["y"])
    return max(across, down), min(across, down)


def move_told(move: Mapping[str, Any], who: str, target: str | None) -> str:
    if "forced" in move:
        return f"{who} is forced {plural(move['forced'], 'square')}." if move["forced"] else f"{who} cannot be shifted."
    if not move["moved"]:
        return f"{who} stays put."
    if move.get("way") == TOWARD and move["adjacent"]:
        return f"{who} moves up to {target}."
    way = {TOWARD: f" toward {target}", AWAY: f" away from {target}"}.get(move.get("way", ""), "")
    return f"{who} moves {plural(move['moved'], 'square')}{way}."
