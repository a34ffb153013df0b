"""Lays live objects out in memory for compiled code, and reads them back."""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from affray.native import layout
from affray.native.marks import Changing

T = TypeVar("T")
Words = NDArray[np.int64]


@dataclass
class _Reserved:
    capacity: int
    length: int


def room(kind: type[T], capacity: int, full: bool = False) -> list[T]:
    """Stands for a list that compiled code fills. A full one is zeros. Neither costs anything until it is touched."""
    return cast(list[T], _Reserved(capacity, capacity if full else 0))


def _bits(number: float) -> int:
    return int(struct.unpack("q", struct.pack("d", number))[0])


class Image:
    def __init__(self, root: Any, capacities: Mapping[tuple[type, str], int]) -> None:
        """`capacities` gives the most that a list can grow to, by its class and field."""
        self._capacities = capacities
        self._zones: tuple[list[int], list[int]] = ([], [])  # fixed, then changing
        self._places: dict[int, tuple[int, int]] = {}  # by id(): zone and offset
        self._pointers: list[int] = []  # for each: its zone and offset, and those of what it points to
        self._outside: dict[tuple[int, str], Words] = {}
        self.hashed: list[int] = []  # the words of `changing` that have no mark, and so say how things stand
        self._place(root)
        fixed, changing = self._zones
        self.words: Words = np.array(fixed + changing, np.int64)
        self._starts = 0, len(fixed)
        self._base = self.words.ctypes.data
        zone, at, to_zone, to = np.array(self._pointers).reshape(-1, 4).T
        self.words[zone * len(fixed) + at] = self._base + 8 * (to_zone * len(fixed) + to)
        self.changing = self.words[len(fixed) :]

    def address(self, thing: Any) -> int:
        return int(self._base + 8 * self._index(thing))

    def get(self, thing: Any, name: str) -> int:
        return int(self.words[self._index(thing, name)])

    def numbers(self, thing: Any, name: str, count: int) -> list[int]:
        return list(self.words[self._index(thing, name) :][:count].tolist())

    def set(self, thing: Any, name: str, value: int | tuple[int, ...]) -> None:
        at = self._index(thing, name)
        self.words[at : at + (len(value) if isinstance(value, tuple) else 1)] = value

    def rows(self, thing: Any, name: str) -> Words:
        """A list's items as they now are, a row each. It is a view: floats are read with `.view(float)`."""
        at, size = self._index(thing, name), layout.size(layout.fields(thing.__class__)[name].item)
        items = self._outside.get((id(thing), name))
        if items is None:
            items = self.words[(self.words[at] - self._base) // 8 :]
        return items[: self.words[at + layout.LENGTH] * size].reshape(-1, size)

    def attach(self, thing: Any, name: str, items: NDArray[Any], length: int) -> None:
        """Makes an array a list's storage."""
        at = self._index(thing, name)
        self._outside[id(thing), name] = items.reshape(-1).view(np.int64)
        self.words[at : at + 3] = items.ctypes.data, length, len(items)

    def live(self, thing: T) -> T:
        """The object as compiled code has left it, to be read."""
        return cast(T, _Live(self, thing)) if isinstance(thing, Changing) else thing

    def _index(self, thing: Any, name: str = "") -> int:
        zone, at = self._places[id(thing)]
        return self._starts[zone] + at + (layout.fields(thing.__class__)[name].offset if name else 0)

    def _reserve(self, zone: int, words: int) -> int:
        self._zones[zone].extend([0] * words)
        return len(self._zones[zone]) - words

    def _place(self, thing: Any) -> tuple[int, int]:
        if id(thing) not in self._places:
            zone = int(isinstance(thing, Changing))
            self._fill(thing, zone, self._reserve(zone, layout.size(thing.__class__)))
        return self._places[id(thing)]

    def _fill(self, thing: Any, zone: int, start: int) -> None:
        self._places[id(thing)] = zone, start
        words = self._zones[zone]
        for name, (offset, kind, mark, item) in layout.fields(thing.__class__).items():
            value, at = getattr(thing, name), start + offset
            if kind is int:
                words[at] = value
            elif item:
                self._list(thing, name, item, zone, at, bool(zone and not mark))
                continue
            elif kind is float:
                words[at] = _bits(value)
            elif isinstance(value, tuple):
                words[at : at + len(value)] = value
            else:
                self._pointers += zone, at, *self._place(value)
                continue
            if zone and not mark:
                self.hashed += range(at, at + layout.size(kind))

    def _list(self, thing: Any, name: str, kind: Any, zone: int, at: int, hashed: bool) -> None:
        items = getattr(thing, name)
        if not (items or zone):
            return
        size = layout.size(kind)
        if isinstance(items, _Reserved):
            storage = self._outside[id(thing), name] = (np.zeros if items.length else np.empty)(
                items.capacity * size, np.int64
            )
            self._zones[zone][at : at + 3] = storage.ctypes.data, items.length, items.capacity
            return
        capacity = max(len(items), self._capacities.get((type(thing), name), 0))
        self._zones[zone][at + 1 : at + 3] = len(items), capacity
        if kind in (int, float) or layout.is_tuple(kind):
            start = self._reserve(zone, size * capacity)
            flat = items if size == 1 else [number for item in items for number in item]
            self._zones[zone][start : start + len(flat)] = map(_bits, flat) if kind is float else flat
            self._pointers += zone, at, zone, start
            self.hashed += [at + layout.LENGTH, *range(start, start + size * capacity)] * hashed
        elif items:
            if id(items) not in self._places:
                own = int(isinstance(items[0], Changing))
                _, start = self._places[id(items)] = own, self._reserve(own, size * capacity)
                for number, item in enumerate(items):
                    self._fill(item, own, start + number * size)
            self._pointers += zone, at, *self._places[id(items)]


@dataclass
class _LiveList(Sequence[Any]):
    image: Image
    items: list[Any]

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: Any) -> Any:
        return self.image.live(self.items[index])


class _Live:
    def __init__(self, image: Image, thing: Any) -> None:
        self._image, self._thing = image, thing

    def __getattr__(self, name: str) -> Any:
        image, thing = self._image, self._thing
        field = layout.fields(thing.__class__).get(name)
        if field is None:
            return getattr(type(thing), name).fget(self)
        if field.kind is int:
            return image.get(thing, name)
        if field.kind is float:
            return np.int64(image.get(thing, name)).view(float).item()
        if layout.is_tuple(field.kind):
            return field.kind(*image.numbers(thing, name, layout.size(field.kind)))
        if not field.item:
            return image.live(getattr(thing, name))
        if is_dataclass(field.item):
            return _LiveList(image, getattr(thing, name))
        rows = image.rows(thing, name).tolist()
        return [row[0] if field.item is int else field.item(*row) for row in rows]
