"""What the folder's page says of each file. It is a look at the file alone, so that hundreds are listed at once."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from affray.files.node import Node
from affray.files.notices import collect_notices
from affray.files.yaml_file import read_file
from affray.refusal import Refused
from affray.rules.creatures import sheets_at
from affray.table.journal.summary import summary
from affray.web.folder.files import Folder
from affray.words import fold

Facts = dict[str, Any]
_NAMED = 8  # in a list of names


def listed(folder: Folder, *kinds: str) -> dict[str, list[Facts]]:
    """Of these kinds, or of all. A file that cannot be read has a `refusal` in place of its facts."""
    return {
        kind: [{"file": name} | _facts(folder, kind, name) for name in names]
        for kind, names in folder.files().items()
        if kind in kinds or not kinds
    }


def _facts(folder: Folder, kind: str, name: str) -> Facts:
    try:
        with collect_notices():  # they are for whoever opens it
            return folder.cached(_FACTS[kind], folder.root / name)
    except Refused as refusal:
        return {"refusal": str(refusal)}
    except OSError as error:
        return {"refusal": f"it cannot be read: {error.strerror}."}


def _fight(path: Path) -> Facts:
    facts, sides = summary(path), dict[str, list[Facts]]()
    for fighter in facts.pop("fighters"):
        sides.setdefault(fighter["side"], []).append(fighter)
    party = sides.get(facts["players"], [])
    return facts | {
        "when": path.stat().st_mtime,
        "sides": [[side, _few(_grouped(each["name"] for each in members))] for side, members in sides.items()],
        "party": Counter(each["status"] for each in party),
    }


def _grouped(names: Iterable[str]) -> list[str]:
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(re.sub(r" \d+$", "", name), []).append(name)
    return [_counted(stem, str(len(group))) if group[1:] else group[0] for stem, group in groups.items()]


def _encounter(path: Path) -> Facts:
    file = read_file(path)
    sides = [[name.name(), _sheets(side)] for name, side in file.get("sides").entries(fold).values()]
    players = next((side for side, _ in sides if fold(side) == fold(_text(file, "players"))), "")
    return {"about": _text(file, "about"), "rules": _text(file, "rules"), "sides": sides, "players": players}


def _rules(path: Path) -> Facts:
    file = read_file(path)
    return {word: _text(file, word) for word in ("name", "about", "extends")}


def _bestiary(path: Path) -> Facts:
    return {"creatures": _few(list(sheets_at(path)))}


def _sheets(node: Node) -> str:
    """A roster goes by its file's name."""
    return _few([each.text or _counted(_text(each, "name", "like"), _text(each, "count")) for each in node.each()])


def _text(table: Node, *words: str) -> str:
    return " ".join(next(filter(None, (table.get(word).text for word in words)), "").split())[:300]


def _counted(name: str, count: str) -> str:
    return name if count in ("", "1") else f"{name} \u00d7{count}"


def _few(names: list[str]) -> str:
    shown = ", ".join(name[:100] for name in names[:_NAMED])
    return f"{shown} and {len(names) - _NAMED:,} more" if names[_NAMED:] else shown


_FACTS: dict[str, Callable[[Path], Facts]] = {
    "fights": _fight,
    "encounters": _encounter,
    "rules": _rules,
    "bestiaries": _bestiary,
    "rosters": lambda _: {},
    "days": lambda path: {"about": _text(file := read_file(path), "about"), "entries": _sheets(file.get("day"))},
}
