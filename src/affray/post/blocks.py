"""A post before it has any forum's markup. This is the form that is saved."""

from typing import Literal, NamedTuple

Style = Literal["heading", "section", "text", "list", "working", "run", "seal", "code"]
WIDTH = 500  # of a line that must not be broken later. Escaped, it still fits in the smallest part.


class Block(NamedTuple):
    """A "section" heads all that follows it. A "run" is working whose lines' tags are left unwritten.

    Only the posts of earlier releases have "working", with a tag on every line.
    """

    style: Style
    lines: list[str]
    tags: list[str] | None = None  # one for each line that is sealed
