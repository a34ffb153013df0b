"""Finds the creatures of a bestiary by name. A creature's sheet is read only when it is used."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePath

from affray import limits
from affray.files.node import Node, Plain
from affray.files.yaml_file import read_file
from affray.words import key, quote

LIKE = "like"
YAML = (".yaml", ".yml")
_HEADINGS = ("bestiary", "creatures", "monsters")
_A_SHEET = "a sheet, such as {name: Goblin, hp: 7}"


class Creature(dict[str, Plain]):
    """A sheet as it is written. It keeps its node, so that a fault that is found later has a file and a line."""

    def __init__(self, node: Node) -> None:
        super().__init__({word.word(): value.plain() for word, value in node.entries().values()})
        self.node = node


def node_of(name: str, creature: Plain) -> Node:
    if isinstance(creature, Creature) and creature.node.where:
        node = creature.node
    else:
        node = Node.of(creature, f"the bestiary's {quote(name)}")
    return replace(node, under=f"the creature {quote(name)}")


def sheets_in(node: Node) -> dict[str, Node]:
    """From a list of sheets, a table of them by name, or one alone. Each has its `name` first."""
    found: dict[str, tuple[str, Node]] = {}
    for name, sheet in _listed(node):
        text = name.name()
        if key(text) in found:
            first, earlier = found[key(text)]
            place = f" ({earlier.where})" if earlier.where != sheet.where else ""
            raise name.refuse(
                f"the creature {quote(text)} is given twice: {quote(first)}{place} is the same. Keep one."
            )
        if len(found) == limits.CREATURES:
            raise name.refuse(f"this is past the limit of {limits.CREATURES:,} creatures.")
        rest = [pair for form, pair in sheet.entries().items() if form != "name"]
        named = Node(name.where, "name"), replace(name, text=text)
        found[key(text)] = text, Node(sheet.where or name.where, pairs=[named, *rest])
    return dict(found.values())


def _listed(node: Node) -> Iterator[tuple[Node, Node]]:
    if node.pairs is None or node.get("name").text:
        for sheet in node.each():
            if sheet.pairs is None:
                raise sheet.expected(_A_SHEET)
            if not sheet.get("name").empty:
                yield sheet.get("name"), sheet
            elif sheet.pairs and all(value.pairs is not None for _, value in sheet.entries().values()):
                yield from _listed(sheet)
            else:
                raise sheet.refuse("a creature needs 'name'.")
        return
    for name, value in node.entries().values():
        if value.items is not None:  # a heading of the writer's own, such as Undead
            yield from _listed(value)
        elif value.pairs is None:
            raise value.expected("a creature's sheet, such as {hp: 7}")
        else:
            yield name if value.get("name").empty else value.get("name"), value


def parts_of(bestiary: Node, open_file: Callable[[Node], Iterable[Node]]) -> list[dict[str, Node]]:
    """The sheets of each file that it names, and then those that are written in place."""
    if bestiary.pairs is not None:
        return [sheets_in(bestiary)]
    entries = files_in(bestiary)
    files = list({each.text: each for each in entries if each.text}.values())
    if len(files) > limits.BESTIARIES:
        raise bestiary.refuse(f"this is past the limit of {limits.BESTIARIES} files in a bestiary.")
    parts: list[dict[str, Node]] = []
    for part in (part for each in files for part in open_file(each)):
        parts.append(sheets_in(part))
        if sum(map(len, parts)) > limits.CREATURES:
            raise bestiary.refuse(f"this is past the limit of {limits.CREATURES:,} creatures.")
    return [*parts, sheets_in(Node(items=[each for each in entries if not each.text], under="'bestiary'"))]


def files_in(node: Node) -> list[Node]:
    """The entries of a list. A comma can come between the names of files, or within one."""
    is_one = node.text and PurePath(node.text).suffix and not all(PurePath(each.word()).suffix for each in node.each())
    return [node] if is_one else node.each()


def sheets_at(path: Path) -> dict[str, Node]:
    """Those of a bestiary's own file."""
    return sheets_in(read_yaml(Node(text=path.name), path.parent))


def read_yaml(reference: Node, folder: Path) -> Node:
    file = read_file(folder / reference.word().replace("\\", "/"), wanted_at=reference.where)
    if headed := [file.get(word) for word in _HEADINGS if not file.get(word).empty]:
        return headed[0]
    if file.text is not None or any(file.get(word).text for word in ("rules", "extends")):
        raise file.refuse("this is not a bestiary. One is a list of sheets, each like '- {name: Goblin, hp: 7}'.")
    return file


def laid_over(
    earlier: Mapping[str, Node], later: Mapping[str, Node], spellings: Mapping[str, str], changes: bool = False
) -> dict[str, Node]:
    """A creature replaces one of its name. It only changes that if it is `like` it, or if all of them are `changes`."""
    names = {key(spelling): key(word) for spelling, word in spellings.items()}
    found = {key(name): (name, sheet) for name, sheet in earlier.items()}
    for name, sheet in later.items():
        is_like_it = key(sheet.get(LIKE).text or "") == key(name)
        if key(name) in found and (is_like_it or (changes and sheet.get(LIKE).empty)):
            name, old = found[key(name)]
            own = [pair for form, pair in sheet.entries().items() if form not in ("name", LIKE) and not pair[1].empty]
            both = replace(sheet, pairs=own, merged=[old]).entries(lambda text: names.get(key(text), key(text)))
            sheet = replace(sheet, pairs=list(both.values()))
        found[key(name)] = name, sheet
    return dict(found.values())
