"""The lines of a post by which its dice are checked: how each is written, and the sums in them."""

import hashlib
import hmac
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence

from affray.dice.cup import Face
from affray.post.blocks import WIDTH
from affray.table.commands import word_of
from affray.table.journal.history import Entry, History

RUN_END = "§end"
CORRECTIONS = ("fix", "insert", "drop")
OVERRIDES = (
    *("set", "give", "take", "adjust", "effect", "clear", "add", "remove"),
    *("initiative", "wall", "floor", "stalemate"),
)


def record(history: History) -> list[str]:
    """For each entry, undone or not, its commands' words and their dice. It holds no names and no sheets."""
    return [_entry(number, entry, number < history.copied) for number, entry in enumerate(history.journal)]


def _entry(number: int, entry: Entry, copied: bool) -> str:
    word = word_of(entry.command)
    steps = [
        " ".join(
            [word_of(step.command), *[f"{step.bonus:+}"] * bool(step.bonus)]
            + [_die(face, f"{number}.{place}.{throw}", copied) for throw, face in enumerate(step.dice)]
        )
        for place, step in enumerate(entry.steps)
    ]
    return (f"{word}: " * (word in CORRECTIONS) + " / ".join(steps)).strip() or word


def _die(face: Face, label: str, copied: bool) -> str:
    return f"d{face.faces}={face.face}" + (f"({face.source})" if face.source != label else "(copied)" * copied)


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret.hex().encode()).hexdigest()


def label(number: int, gm: bool) -> str:
    """The GM's copy of a post has other lines, so it has other tags and a seal of its own."""
    return f"{number}{'a' * gm}"


def seal(secret: bytes, label: str, entries: Sequence[str], essences: Iterable[str], promise: str = "") -> str:
    """Binds a post to the record so far and to its own numbered lines. Being keyed, it gives away neither.

    A post that reveals the secret binds the next commitment too, so no other can pass for the record's end.
    """
    text = "\n".join([f"seal {label} {len(entries)} {promise}", *entries, "", *essences])
    return hmac.digest(secret, text.encode(errors="replace"), "sha256").hex()[:32]


def essence(line: str) -> str:
    """What is left of a line whichever forum it has been through, and whether its source or its page was copied."""
    line = re.sub(r"[\\\u2060]", "", line)
    line = re.sub(r"(?i):[\w+-]+:|\((c|r|tm|pa?)\)", "", line)  # a forum swaps these with emoji and signs
    line = "".join(re.findall(r"[A-Za-z0-9]+|(?<![^\s(])[+-](?=\s?[0-9])", line))
    return re.sub(r"(?i)(quote|spoiler){1,4}$", "", line)  # a tag may close on the line


def commitment_line(start: int, secret: bytes) -> str:
    return f"§commitment {start} {commitment(secret)}"


def seal_line(label: str, version: int, lines: int, digest: str) -> str:
    return f"§seal {label} {version} {lines} {digest}"


def run_opening(tag: str) -> str:
    """The lines between this and RUN_END have this tag and those that follow it."""
    return f"§working {tag.removeprefix('§')}"


def secret_lines(secrets: Mapping[int, bytes]) -> list[str]:
    return [f"§secret {start} {secret.hex()}" for start, secret in secrets.items()]


def record_lines(entries: Sequence[str]) -> list[str]:
    return [
        f"§R{number}{f'.{at}' if at else ''} {piece}"
        for number, entry in enumerate(entries)
        for at, piece in enumerate(textwrap.wrap(entry, WIDTH, break_on_hyphens=False))
    ]
