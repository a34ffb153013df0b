"""Reads how dice are written: their faces, and the letters that follow them."""

import re

from affray import limits
from affray.dice.formula import FUDGE, NO, Dice, Formula, Make, Number, Pool
from affray.refusal import PAST_A_MILLION, Refused
from affray.words import quote

_PERSISTS = 100  # faces that rr can reroll, so that no die is thrown thousands of times
_SPELT = (
    r"(?:(?P<written>\d*)d(?P<faces>\d+|%|f|\{.*\}|\())?(?:r(?P<how>[or])(?P<under><=)?(?P<face>\d+))?"
    r"(?:min?(?P<floor>\d+))?(?P<explodes>!{0,2})(?:(?P<keeps>[kd][hl])(?P<keep>\d*))?"
)


def whole(digits: str) -> int:
    if abs(int(digits)) > limits.NUMBER:
        raise Refused(f"{quote(digits)} {PAST_A_MILLION}")
    return int(digits)


def _marks(faces: str) -> tuple[int, ...]:
    if not faces.startswith("{"):
        return FUDGE * (faces == "f")
    if not re.fullmatch(r"[+-]?[0-9]+(,[+-]?[0-9]+)*", faces[1:-1]):
        raise Refused("list a die's faces as whole numbers with commas between them, as in 2d{0,0,1,2}.")
    return tuple(map(whole, faces[1:-1].split(",")))


def _make(spelt: dict[str, str]) -> Make:
    face, marks, floor = whole(spelt["face"] or "0"), _marks(spelt["faces"]), whole(spelt["floor"] or "0")
    make = Make(marks, spelt["explodes"], (min(1, face) if spelt["under"] else face, face), spelt["how"] == "r", floor)
    if marks and make != Make(marks):
        raise Refused("a die with faces of its own can be kept or dropped, but not exploded, rerolled or raised.")
    if make.explodes and (face or floor):
        raise Refused("tools differ on a die that explodes and is also rerolled or raised. Choose one of the two.")
    if make.explodes == "!" and spelt["keeps"]:
        raise Refused(
            "with !, some tools keep an extra throw as a die of its own. "
            "To add up each die first and keep the best totals, write 5d10!!kh3."
        )
    if make.persists and spelt["under"] and face > _PERSISTS:
        raise Refused(f"rr is past the limit of {_PERSISTS} faces to reroll. Roll a smaller die, and add to it.")
    return make


def _check_faces(faces: int, make: Make) -> None:
    if not 1 <= faces <= limits.FACES:
        raise Refused(f"a die has from 1 face to the limit of {limits.FACES:,} faces.")
    if make.explodes and faces == 1:
        raise Refused("a die with one face would explode for ever.")
    if make.persists and make.rerolls[0] == 1 and make.rerolls[1] >= faces:
        raise Refused("every face of this die would be rerolled for ever.")


def dice(text: str, count: Formula | None, size: Formula | None, keep: Formula | None) -> Dice | Pool:
    """The text is without the parts that are in brackets, which come as formulas."""
    # Spaces go, but not those between digits, which would make one face of two.
    found = re.fullmatch(_SPELT, re.sub(r"(?<!\d)\s+|\s+(?![\d\s])", "", text))
    if not found:
        raise Refused("after the faces write a reroll, then min, then !, then what to keep, as in 4d6ro1kh3.")
    spelt = found.groupdict("")
    make, keeps = _make(spelt), spelt["keeps"]
    if spelt["written"] and count is not None:
        raise Refused("give the number of dice once, as in 2d6 or (str + 1)d6.")
    if keep is not None and (spelt["keep"] or not keeps):
        raise Refused("brackets after dice say how many to keep, as in 5d10kh(ring). To multiply, write *.")
    count = count or Number(int(spelt["written"] or "1"))
    size = size or Number(len(make.marks) or int(spelt["faces"].replace("%", "100")))
    keep = keep or (Number(whole(spelt["keep"] or "1")) if keeps else NO)
    if isinstance(size, Number):
        _check_faces(size.value, make)
    if keeps.startswith("d") and isinstance(count, Number) and isinstance(keep, Number):
        keeps, keep = "kh" if keeps == "dl" else "kl", Number(count.value - keep.value)
    kept = keep.value if isinstance(keep, Number) and not keeps.startswith("d") else None
    if keeps and kept is not None and (kept < 1 or (isinstance(count, Number) and kept > count.value)):
        raise Refused("keep at least one die, and no more than are rolled.")
    if isinstance(size, Number) and kept is not None and make in (Make(), Make(explodes="!")):
        return Dice(count, size.value, -kept if keeps == "kl" else kept, bool(make.explodes))
    return Pool(count, size, make, keeps, keep)
