"""Keeps a sheet as a creature, in one of the folder's bestiaries."""

import textwrap
import threading
from contextlib import suppress

from affray.encounter.bestiary import Bestiary
from affray.encounter.entrants import read_entrants
from affray.files import disk
from affray.files.node import Plain
from affray.files.notices import collect_notices
from affray.files.yaml_file import write_text
from affray.refusal import Refused
from affray.rules.creatures import sheets_at
from affray.rules.model import RuleSet
from affray.web.folder import kinds
from affray.web.folder.files import Folder
from affray.web.setup.draft_reading import seen
from affray.web.setup.draft_writing import BY_HAND, Question, yaml_name
from affray.web.setup.drafts import Seen, Sheet, sheet_node, unhurt
from affray.words import key, quote

_OF_ONE_FIGHT = ("count", "at", "hidden", "initiative", "returns")
_WRITING = threading.Lock()


def keep_creature(folder: Folder, rules: RuleSet, sheet: Sheet, typed: str, replacing: Seen | None) -> Seen | Question:
    """It is added at the end, so that the rest stays as it was written. Any other change needs the GM's yes."""
    node = sheet_node({word: each for word, each in unhurt(rules, sheet).items() if word not in _OF_ONE_FIGHT})
    row = Bestiary(rules, {}).row(node)
    read_entrants(rules, "", row)
    called, name = row["name"].name(), yaml_name(typed)
    creature: dict[str, Plain] = {word: each.plain() for word, each in row.items()} | {"name": called}
    with _WRITING, collect_notices():
        if not (path := folder.new_path(name)).exists():
            return _kept(folder, name, write_text([creature]).encode(), replacing=False)
        if kinds.kind_at(path) != "bestiaries":
            raise Refused(f"{quote(name)} is there already, and is no bestiary. Choose another name.")
        old = disk.read_bytes(path, name)
        sheets = _sheets(folder, name, old)
        wanted = sheets | {key(called): creature}
        if wanted == sheets:
            return seen(name, old)
        if key(called) not in sheets:
            for data in _appended(old, creature):
                with suppress(Refused):
                    if _sheets(folder, name, data) == wanted:
                        return _kept(folder, name, data)
        doubts = [f"{quote(name)} has another {quote(called)}, which would be lost."] * (key(called) in sheets)
        doubts += [BY_HAND.format(quote(name))] * (write_text(list(sheets.values())).encode() != old)
        if replacing != seen(name, old):
            return Question(question=" ".join(doubts), replacing=seen(name, old))
        return _kept(folder, name, write_text(list(wanted.values())).encode())


def _kept(folder: Folder, name: str, data: bytes, replacing: bool = True) -> Seen:
    _sheets(folder, name, data)  # which refuses a file that is past a limit
    return seen(folder.keep(name, data, replacing), data)


def _sheets(folder: Folder, name: str, data: bytes) -> dict[str, Plain]:
    path = folder.new_path(name)
    with disk.confined(folder.root, {path: data}):
        found = sheets_at(path)
    return {key(called): sheet.plain() for called, sheet in found.items()}


def _appended(old: bytes, creature: dict[str, Plain]) -> list[bytes]:
    """As an entry of a list or of a table, at each usual indent. One of them may fit the file."""
    rest: Plain = {word: value for word, value in creature.items() if word != "name"}
    entries = write_text([creature]), write_text({str(creature["name"]): rest})
    ending = "\r\n" if b"\r\n" in old else "\n"
    texts = ("\n" * (not old.endswith(b"\n")) + textwrap.indent(each, " " * by) for by in (0, 2, 4) for each in entries)
    return [old + text.replace("\n", ending).encode() for text in texts]
