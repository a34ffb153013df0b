"""A day as its page edits it, with each encounter under its name in the folder."""

import hashlib
import os
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from affray.encounter.day import path_of, read_entries
from affray.encounter.reader import examples
from affray.files.disk import read_bytes
from affray.files.node import Node, Plain
from affray.files.yaml_file import read_text, write_text
from affray.refusal import Refused
from affray.web.folder.files import Folder


class Entry(BaseModel):
    encounter: str = ""
    rest: str = Field(default="", max_length=20)  # the hours, as they were typed


class Plan(BaseModel):
    about: str = ""
    entries: list[Entry]
    version: str = ""  # of the file that it was read from


def version_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_plan(folder: Folder, name: str) -> Plan:
    path = folder.path(name, "days")
    file = read_text(data := read_bytes(path, name), name)
    entries = [
        Entry(encounter=_name(folder, each.word(), path))
        if isinstance(each, Node)
        else Entry(rest=f"{float(each):.4f}".rstrip("0").rstrip("."))
        for each in read_entries(file)
    ]
    return Plan(about=" ".join((file.get("about").text or "").split()), entries=entries, version=version_of(data))


def written(folder: Folder, plan: Plan, path: Path) -> bytes:
    """As a file at that path, from which it names its encounters."""
    entries: list[Plain] = [
        _reference(folder, each.encounter, path) if each.encounter else f"rest {each.rest.strip()}"
        for each in plan.entries
    ]
    about: dict[str, Plain] = {"about": plan.about.strip()} if plan.about.strip() else {}
    return write_text(about | {"day": entries}).encode()


def _name(folder: Folder, reference: str, day: Path) -> str:
    path = path_of(reference, day.parent)
    return path.stem if path in examples().values() else folder.name_of(path)


def _reference(folder: Folder, name: str, day: Path) -> str:
    if name in examples():
        return name
    return Path(os.path.relpath(folder.path(name, "encounters"), day.parent)).as_posix()


def next_in_days(folder: Folder, trail: list[str]) -> list[dict[str, Any]]:
    """What follows, in each day that has the last of the encounters which a party has played."""
    found = []
    for day in folder.files()["days"] if trail and trail[-1] else ():
        try:
            entries = read_plan(folder, day).entries
        except Refused:  # which the folder's page shows
            continue
        places = [at for at, each in enumerate(entries) if each.encounter]
        number, most = place_in(entries, trail)
        if number:
            following = entries[places[number - 1] + 1 : places[number] + 1] if places[number:] else [Entry()]
            rest = sum(float(each.rest) for each in following[:-1])
            told = {
                "day": day,
                "number": number,
                "of": len(places),
                "encounter": following[-1].encounter,
                "hours": rest,
            }
            found.append((most, told))
    return [told for _, told in sorted(found, key=lambda each: -each[0])]


def place_in(entries: list[Entry], trail: list[str]) -> tuple[int, int]:
    """The number of the fight that ends the trail, or 0, and how much of the trail agrees with the day up to there.

    An encounter may come twice in a day, so the place is the one that agrees with the most.
    """
    names = [each.encounter for each in entries if each.encounter]
    agreed = [_agreed(names[:count], trail) for count in range(len(names) + 1)]
    return agreed.index(max(agreed)), max(agreed)


def _agreed(one: list[str], other: list[str]) -> int:
    """How many they have in common at their ends."""
    pairs = list(zip(reversed(one), reversed(other), strict=False))
    return next((count for count, (a, b) in enumerate(pairs) if a != b), len(pairs))
