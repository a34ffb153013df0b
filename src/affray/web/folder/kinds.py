"""Tells the kinds of a GM's files apart, by a look at each and without reading what it names."""

import os
import re
from pathlib import Path, PurePath

from affray.files.disk import decode, read_bytes
from affray.files.endings import ROSTERS
from affray.files.notices import collect_notices
from affray.files.yaml_file import read_text
from affray.refusal import Refused
from affray.rules.creatures import YAML
from affray.words import key, listing

KINDS = ("rules", "encounters", "bestiaries", "rosters", "days", "fights")
SUFFIXES = (*YAML, *ROSTERS, ".fight")
_MARKS = {"day": "days", "extends": "rules", "strike": "rules", "sides": "encounters"}  # the first key found decides
_OF_CREATURES = "bestiary|creatures|monsters|hp|like|gear"  # keys that tell a bestiary from any other table


def kind_at(path: Path) -> str | None:
    """None for a file that is none of Affray's. A damaged one keeps its kind as long as that can be told."""
    if not os.path.isfile(path):
        return None
    if path.suffix.lower() == ".fight":
        return "fights"
    try:
        return kind_of(path.name, read_bytes(path, path.name))
    except Refused:
        return None


def kind_of(name: str, data: bytes) -> str:
    suffix = PurePath(name).suffix.lower()
    if suffix not in (*YAML, *ROSTERS):
        raise Refused(f"the page keeps only {listing((*YAML, *ROSTERS), 'and')} files.", name)
    if suffix not in (*YAML, ".txt"):
        return "rosters"
    text = decode(data, name, "Save it as plain text, with the UTF-8 encoding.").text
    if kind := _yaml_kind(text) if suffix in YAML else _text_kind(text):
        return kind
    marks = "a rule file has 'extends:' or 'strike:', an encounter 'sides:', and a day 'day:'"
    raise Refused(f"this is none of Affray's files: {marks}. A bestiary or a roster lists sheets by name.", name)


def _text_kind(text: str) -> str | None:
    """Most .txt files are notes."""
    return "rosters" if re.search(r'(?im)(^|[,;\t|]) *"?\w* ?name"? *[,;\t|]|[,;\t|] *"?name"? *\r?$', text) else None


def _yaml_kind(text: str) -> str | None:
    if not re.search(rf"(?i)\b({'|'.join(_MARKS)}|name|{_OF_CREATURES})\b", text):
        return None
    try:
        with collect_notices():  # they are for whoever opens it
            file = read_text(text)
            if file.items and not file.items[0].get("name").empty:
                return "bestiaries"
            words = set(file.entries()) if file.items is None else set()
    except Refused:
        words = set(map(key, re.findall(r"(?m)(?:^|\A\s*\{)(\w+) *:", text)))
    has_creatures = re.search(rf"(?i)\b({_OF_CREATURES})['\"]? *:", text)
    return next((kind for word, kind in _MARKS.items() if word in words), "bestiaries" if has_creatures else None)
