"""Every key of a rule file in words, as `affray rules keys` lists them."""

from collections.abc import Iterator
from typing import NamedTuple

from affray.rules import layout
from affray.rules.layout import Shape
from affray.words import listing, quote

_VALUES = {"text": "text", "whole": "a whole number", "flag": "yes or no", "anything": "values of its own"}
_VALUES["steps"] = "steps"


class Section(NamedTuple):
    about: str
    rows: list[tuple[str, str]]  # each key, with its meaning and what it holds


def sections() -> dict[str, Section]:
    """By title."""
    return dict(_Reference().sections())


class _Reference:
    """Each table of keys has one section, which all the keys that hold it name."""

    def __init__(self) -> None:
        named = [(name, shape) for name, shape in vars(layout).items() if isinstance(shape, Shape) and shape.table]
        # A shape is known by its table, which a copy with another description shares.
        self._named = {id(shape.table): (name.replace("_", " ").strip().lower(), shape) for name, shape in named}
        self._titles = {id(layout.FILE.table): "file"}
        self._queue = [("file", layout.FILE)]

    def sections(self) -> Iterator[tuple[str, Section]]:
        for title, shape in self._queue:  # which grows as rows name further tables
            shared = layout.TRIGGERS.table
            has_triggers = shape.table is not shared and shared.keys() <= shape.table.keys()
            own = {word: each for word, each in shape.table.items() if not (has_triggers and word in shared)}
            rows = [self._row(word, each, f"{title} {word}", shape) for word, each in own.items()]
            if has_triggers:
                keys = self._keys_of(layout.TRIGGERS, "")
                rows.append(("(a trigger)", f"Any of {keys}: what it does at a time or on an event."))
            rows += [self._row("(any other)", shape.named, f"{title} entry", shape)] if shape.named else []
            yield title, Section(shape.about, rows)

    def _row(self, word: str, shape: Shape, path: str, within: Shape) -> tuple[str, str]:
        required = "Required." * (within is layout.FILE and word in layout.REQUIRED)
        holds = self._holds(shape, path)
        return word, " ".join(filter(None, (required, _about(shape), f"Takes {holds}." * (holds != "text"))))

    def _holds(self, shape: Shape, path: str) -> str:
        ways = list(map(quote, shape.words)) or ([_VALUES[shape.value]] if shape.value else [])
        ways += ["an option's name"] * shape.or_option
        if shape.table:
            ways.append(self._keys_of(shape, path))
        elif shape.named:
            ways.append(f"names, each with {self._holds(shape.named, path)}")
        if shape.items:
            inside = self._holds(shape.items, path)
            ways.append("a list of such" if inside == listing(ways) else f"a list, each entry {inside}")
        return listing(ways)

    def _keys_of(self, shape: Shape, path: str) -> str:
        if id(shape.table) not in self._titles:
            title, shape = self._named.get(id(shape.table), (path.removeprefix("file "), shape))
            while title in self._titles.values():
                title += " keys"
            self._titles[id(shape.table)] = title
            self._queue.append((title, shape))
        return f"the keys under {quote(self._titles[id(shape.table)])}"


def _about(shape: Shape) -> str:
    """With that of its entries, unless they have a section of their own."""
    inside = (_about(each) for each in (shape.named, shape.items) if each and not (shape.table or each.table))
    return " Each entry: ".join(filter(None, [shape.about, *inside]))
