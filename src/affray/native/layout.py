"""Where each field of a dataclass lies in memory. Everything is made of 8-byte words.

A number is one word, and a named tuple one for each of its numbers. A dataclass in a field is a pointer to it.
A list is a pointer, a length and a capacity, and its items lie side by side, dataclasses included.
"""

from dataclasses import is_dataclass
from functools import cache
from typing import Any, NamedTuple, get_args, get_origin

from affray.native.marks import PYTHON, declared

ITEMS, LENGTH, CAPACITY = range(3)


class Field(NamedTuple):
    offset: int
    kind: Any
    mark: str
    item: Any  # the type of its items, if it is a list


def is_tuple(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, tuple)


def item_of(kind: Any) -> Any:
    return get_args(kind)[0] if get_origin(kind) is list else None


@cache
def fields(cls: Any) -> dict[str, Field]:
    found, offset = {}, 0
    for name, (kind, mark) in declared(cls).items():
        if mark != PYTHON:
            found[name] = Field(offset, kind, mark, item_of(kind))
            offset += _width(kind)
    return found


@cache
def size(kind: Any) -> int:
    """The words that one item of a list takes."""
    if not (is_dataclass(kind) or is_tuple(kind)):
        return 1
    words = sum(_width(each.kind) for each in fields(kind).values())
    step = 1 if is_tuple(kind) else 1 << max(0, (words - 1).bit_length() - 2)
    return -(-words // step) * step  # a power of two or three times one, so that an index takes no multiplying


def _width(kind: Any) -> int:
    return 3 if item_of(kind) else size(kind) if is_tuple(kind) else 1
