"""What a dataclass can declare of itself and of its fields. Saves, copies, hashes and specialising all follow this."""

from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")
SHAPE, KIND, DERIVED, POSITION, TALLIED, PYTHON = "shape", "kind", "derived", "position", "tallied", "python"

# It never changes while compiled code runs, so code may be compiled for its value, or for a list's length.
Shape = Annotated[T, SHAPE]
# The same, and between two objects that differ in it nothing else is assumed either.
Kind = Annotated[int, KIND]
# It is fixed, or follows from other fields. It is copied, and neither saved nor hashed.
Derived = Annotated[T, DERIVED]
# The same, of an object that is only ever in one place in one list: it is that place, and so need not be read.
Position = Annotated[int, POSITION]
# It has no bearing on what happens next. It is copied and saved, but not hashed.
Tallied = Annotated[T, TALLIED]
# Compiled code does not have it, and skips calls of its methods.
PythonOnly = Annotated[T, PYTHON]


class Changing:
    """The objects of such classes lie together in memory, so that one copy saves or restores them all."""

    __slots__ = ()


@cache
def declared(cls: Any) -> dict[str, tuple[Any, str]]:
    """Each field's type, and its mark if it has one."""
    hints = get_type_hints(cls, include_extras=True)
    return {name: get_args(hint) if get_origin(hint) is Annotated else (hint, "") for name, hint in hints.items()}


@cache
def saved_numbers(cls: Any) -> tuple[str, ...]:
    return tuple(name for name, (kind, mark) in declared(cls).items() if kind is int and mark in ("", TALLIED))
