"""Where everyone stands: a small map in letters, or a sentence for those on a line."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from affray.table.sight import Seen
from affray.words import listing

_COLUMNS, _ROWS = 20, 16  # at most, so that a row fits a phone
_CLOSE = 3  # squares
_SPARE = "*"  # for those who come after the letters have run out
Fighter = Mapping[str, Any]


def on_the_ground(now: Seen) -> list[Fighter]:
    """Those who stand, and those of the players' side who can be helped up."""
    own = now["players"]
    return [each for each in now["fighters"] if each["status"] in ("standing", *["down"] * (each["side"] == own))]


def marks(now: Seen) -> dict[str, str]:
    """A capital for the players' side, and for any other its number or a small letter. They are plain ASCII."""
    found: dict[str, str] = {}
    for each in now["fighters"]:
        name, own = each["name"], each["side"] == now["players"]
        letters = ascii_uppercase if own else ascii_lowercase
        number = [name[-1]] * (not own and name[-2:-1] == " " and name[-1] in "123456789")
        wanted = [*number, *(one for one in (name.upper() if own else name.lower()) if one in letters), *letters]
        found[name] = next((mark for mark in wanted if mark not in found.values()), _SPARE)
    return found


def drawn(now: Seen, whole: bool) -> tuple[list[str], dict[str, str]]:
    """The rows of the map, and by each name its mark or else where that fighter is.

    It is cropped to the fight, unless the `whole` of it is wanted and is small.
    """
    plan, present, mark = now["map"], on_the_ground(now), marks(now)
    if not plan or not present:
        return [], {}
    own = [each for each in present if each["side"] == now["players"]] or present
    centre = next((each for each in own if each["name"] == now["turn"]), own[0])["at"]
    columns, rows = (
        _window([each["at"][axis] for each in present], plan[start], plan[size], centre[axis], room)
        for axis, start, size, room in ((0, "left", "width", _COLUMNS), (1, "top", "height", _ROWS))
    )
    if whole and plan["width"] <= _COLUMNS and plan["height"] <= _ROWS:
        columns, rows = (
            range(plan["left"], plan["left"] + plan["width"]),
            range(plan["top"], plan["top"] + plan["height"]),
        )
    shown = {tuple(each["at"]): each["name"] for each in sorted(present, key=lambda each: each["status"] != "down")}
    squares = {tuple(wall): "#" for wall in plan["walls"]} | {at: mark[name] for at, name in shown.items()}
    key = {}
    for each in present:
        (x, y), name = each["at"], each["name"]
        is_drawn = x in columns and y in rows and shown[x, y] == name and mark[name] != _SPARE
        key[name] = mark[name] if is_drawn else f"column {x}, row {y}"
    edge = max(len(str(y)) for y in rows)
    step = max(len(str(x)) for x in columns) // 2 + 1  # so that the numbers do not touch
    heading = " " * (edge + 1) + "".join(str(x).ljust(2 * step) for x in columns[::step])
    lines = (f"{y:>{edge}} {' '.join(squares.get((x, y), '.') for x in columns)}" for y in rows)
    return [heading.rstrip(), *lines], key


def along_the_line(now: Seen) -> str:
    """Nothing, if there is a map or everyone is together."""
    spots: dict[int, list[str]] = {}
    for each in on_the_ground(now):
        if len(each["at"]) == 1:
            spots.setdefault(each["at"][0], []).append(each["name"])
    if len(spots) < 2:
        return ""
    told, before = [], None
    for at, names in sorted(spots.items()):
        who = f"{listing(names, 'and')} {'is' if len(names) == 1 else 'are'}"
        gap = "" if before is None else " next in line," if at - before == 1 else f" {at - before} squares further on,"
        told.append(f"{who}{gap} at {at}.")
        before = at
    return " ".join(told)


def _window(occupied: Sequence[int], start: int, size: int, centre: int, room: int) -> range:
    """A fight that is close has a square round it."""
    margin = int(max(occupied) - min(occupied) < _CLOSE)
    low, high = max(start, min(occupied) - margin), min(start + size, max(occupied) + 1 + margin)
    low = max(low, min(centre - room // 2, high - room))
    return range(low, min(high, low + room))
