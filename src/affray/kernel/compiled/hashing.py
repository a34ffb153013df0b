"""Hashes, and a table keyed by hash."""

from dataclasses import dataclass
from typing import NamedTuple

from affray.engine.dice import FIRST_MIX
from affray.native.primitives import times_plus

MISSING = -1


def blend(hashed: int, number: int) -> int:
    return times_plus(hashed + number, FIRST_MIX, 0)


class Slot(NamedTuple):
    key: int
    value: int  # one more than it stands for, so that zeroed memory is an empty table


@dataclass(slots=True)
class Index:
    """Keys are 64-bit hashes, and are trusted not to collide: among a million, the chance is one in 30 million."""

    slots: list[Slot]
    mask: int  # one less than the number of slots in use, which is a power of two
    count: int = 0


def _slot_of(index: Index, key: int) -> int:
    """Where the key is, or else the empty slot where it would go."""
    at = (key >> 36) & index.mask
    while index.slots[at].key != key and index.slots[at].value:
        at = (at + 1) & index.mask
    return at


def look_up(index: Index, key: int) -> int:
    return index.slots[_slot_of(index, key)].value - 1


def enter(index: Index, key: int, value: int) -> None:
    at = _slot_of(index, key)
    index.count += index.slots[at].value == 0
    index.slots[at] = Slot(key, value + 1)


def is_crowded(index: Index) -> bool:
    return 2 * index.count > index.mask


def empty(index: Index, mask: int) -> None:
    """Clears it, and sets how many slots it uses from now on."""
    for at in range(index.mask + 1):
        index.slots[at] = Slot(0, 0)
    index.mask, index.count = mask, 0


def make_room(index: Index) -> None:
    """If it is crowded, it forgets all and grows as far as it can."""
    if is_crowded(index):
        empty(index, min(4 * index.mask + 3, len(index.slots) - 1))
