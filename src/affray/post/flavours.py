"""Each forum's markup and length limit. Everything but the markup is escaped here, whoever wrote it."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from affray.files.node import Vocabulary
from affray.post import proof
from affray.post.blocks import WIDTH, Block, Style


def _defused(text: str) -> str:
    """A backslash does not stop a ping, and XenForo strips zero-width spaces, so @ becomes its full-width twin.

    A word joiner breaks up links, smilies and channel names, and a space keeps text from passing for a sealed line.
    """
    text = re.sub(r"§(?=\S)", "§ ", text.replace("@", "\uff20"))
    return re.sub(r"([:#](?=\S)|\.(?=[^\W\d]))", "\\1\u2060", text)


def _bbcode(text: str) -> str:
    """BBCode has no escape that every forum knows. A bracket before a number, as in d20[14], opens no tag."""
    return re.sub(r"\[(?!-?\d)([^\[\]]*)(\]?)", lambda m: "\uff3b" + m[1] + "\uff3d" * len(m[2]), _defused(text))


def _markdown(text: str) -> str:
    """A closing bracket is left alone: it is harmless, and an escaped pair is maths on some forums."""
    text = re.sub(r"[\\`*_~|<>\[&$#]", r"\\\g<0>", _defused(text))
    return re.sub(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=])", r"\1\\\2", text)


@dataclass(frozen=True)
class Flavour:
    limit: int
    escape: Callable[[str], str]
    markup: dict[Style, tuple[str, str, str, str]]  # before a block, before each line, after each line, after the block
    gathers: bool = True  # all the "working" goes in one place, and not under each turn


_MARKED_AS: dict[Style, Style] = {"section": "heading", "run": "working", "seal": "text"}
_PHPBB = Flavour(
    60_000,
    _bbcode,
    {
        "heading": ("", "[b]", "[/b]", ""),
        "text": ("", "", "", ""),
        "list": ("[list]\n", "[*]", "", "\n[/list]"),
        "working": ("[quote]\n", "", "", "\n[/quote]"),
        "code": ("[code]\n", "", "", "\n[/code]"),
    },
)
_DISCORD = Flavour(
    2_000,
    _markdown,
    {
        "heading": ("", "**", "**", ""),
        "text": ("", "", "", ""),
        "list": ("", "- ", "", ""),
        "working": ("", "> ", "", ""),
        "code": ("```\n", "", "", "\n```"),
    },
    gathers=False,
)
FLAVOURS = {
    "phpbb": _PHPBB,
    "xenforo": replace(
        _PHPBB, limit=10_000, markup=_PHPBB.markup | {"working": ("[spoiler=The working]\n", "", "", "\n[/spoiler]")}
    ),
    "discord": _DISCORD,
    "discourse": Flavour(
        32_000,
        _markdown,
        _DISCORD.markup
        | {"working": ('[details="The working"]\n', "", "", "\n[/details]"), "code": ("```text\n", "", "", "\n```")},
    ),
}
# Each bare name is the flavour that works on both of its forums.
FORMATS = Vocabulary("format", ["bbcode", "markdown", *FLAVOURS])
FLAVOURS |= {"bbcode": _PHPBB, "markdown": _DISCORD}


def parts(blocks: Sequence[Block], flavour: Flavour) -> list[str]:
    """Breaks between turns where it can, or else between lines, with the markup closed and opened again."""
    found: list[str] = []
    for passage in _passages(_gathered(blocks) if flavour.gathers else blocks):
        pieces = [piece for block in passage for piece in _pieces(block, flavour)]
        whole = "\n\n".join(pieces)
        for text in [whole] if _length(whole) <= flavour.limit else pieces:
            if found and _length(found[-1]) + 2 + _length(text) <= flavour.limit:
                found[-1] += "\n\n" + text
            else:
                found.append(text)
    return found


def _length(text: str) -> int:
    """Discord's server counts code points. A browser counts UTF-16 units, of which there are never fewer."""
    return len(text.encode("utf-16-le")) // 2


def _gathered(blocks: Sequence[Block]) -> list[Block]:
    """All the working as one block, at the end of the story."""
    workings = [block for block in blocks if block.style == "working"]
    if not workings:
        return list(blocks)
    whole = Block("working", [x for b in workings for x in b.lines], [x for b in workings for x in b.tags or ()])
    rest = [block for block in blocks if block.style != "working"]
    roster = next(at for at, block in reversed(list(enumerate(rest))) if block.style == "heading")
    return [*rest[:roster], whole, *rest[roster:]]


def _passages(blocks: Sequence[Block]) -> list[list[Block]]:
    """A heading belongs with what follows it, working with its turn, and a seal with its working."""
    passages: list[list[Block]] = []
    for block in blocks:
        headed = passages and (passages[-1][-1].style == "heading" or passages[-1][0].style == "section")
        if headed or (passages and block.style in ("working", "seal")):
            passages[-1].append(block)
        else:
            passages.append([block])
    return passages


def _pieces(block: Block, flavour: Flavour) -> Iterator[str]:
    opens, before, after, closes = flavour.markup[_MARKED_AS.get(block.style, block.style)]

    def piece(start: int, held: list[str]) -> str:
        if block.style == "run" and block.tags:
            held = [proof.run_opening(block.tags[start]), *held, proof.RUN_END]
        return opens + "\n".join(before + text + after for text in held) + closes

    lines = list(_lines(block, flavour))
    start, used = 0, 0
    for at, text in enumerate(lines):
        size = _length(before + text + after) + 1
        if at > start and _length(piece(start, [])) + used + size > flavour.limit:
            yield piece(start, lines[start:at])
            start, used = at, 0
        used += size
    if lines:
        yield piece(start, lines[start:])


def _lines(block: Block, flavour: Flavour) -> Iterator[str]:
    if block.style in ("code", "seal"):  # which hold nobody's text
        yield from block.lines
    elif block.style == "run":
        yield from map(flavour.escape, block.lines)
    elif block.tags:
        yield from (f"{tag} {flavour.escape(line)}" for tag, line in zip(block.tags, block.lines, strict=True))
    else:
        for line in block.lines:
            fits = _length(flavour.escape(line)) < flavour.limit - 50
            yield from map(flavour.escape, [line] if fits else textwrap.wrap(line, WIDTH, break_on_hyphens=False))
