"""Reads an upload just as it would be read in the folder, so that only what can be used is kept."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from affray.encounter.day import load_day
from affray.encounter.reader import load_encounter
from affray.encounter.roster import read_roster
from affray.files import disk
from affray.files.endings import WORKBOOKS
from affray.files.node import Node
from affray.files.notices import collect_notices
from affray.files.workbook import read_workbook
from affray.refusal import Refused
from affray.rules.creatures import sheets_at
from affray.rules.model import RuleSet
from affray.rules.reader import load_rules
from affray.rules.sources import built_in
from affray.web.folder.files import Folder
from affray.web.folder.kinds import kind_of


def check_upload(folder: Folder, name: str, data: bytes, serving: RuleSet | None) -> tuple[str, list[str]]:
    """Its kind, and what its reader has to say of it."""
    path, kind = folder.new_path(name), kind_of(name, data)
    with disk.confined(folder.root, {path: data}), collect_notices() as notices:
        if kind == "rules":
            load_rules(Node(text=path.name), path.parent)
        elif kind == "encounters":
            load_encounter(path)
        elif kind == "days":
            load_day(path)
        elif kind == "bestiaries":  # whose sheets are read when they are used, under the rules of that fight
            sheets_at(path)
        elif kind == "rosters":
            sides = list(read_workbook(data, name)) if name.lower().endswith(WORKBOOKS) else []
            readers = [partial(read_roster, data=data, source=name, side=side) for side in sides or [""]]
            _under_some_rules(folder, serving, *readers)
    return kind, notices


def _under_some_rules(folder: Folder, serving: RuleSet | None, *readers: Callable[[RuleSet], object]) -> None:
    """Sheets do not say which rules they are for. If none will do, the fault is that of those which got furthest."""
    refusals = []
    for rules in _rule_sets(folder, serving):
        for read in readers:
            try:
                with collect_notices():
                    read(rules)
                return
            except Refused as refusal:
                refusals.append(refusal)
    raise max(refusals, key=lambda refusal: [int(number) for number in re.findall(r"\d+", refusal.where)])


def _rule_sets(folder: Folder, serving: RuleSet | None) -> Iterator[RuleSet]:
    if serving:
        yield serving
    for name in (*folder.files()["rules"], *built_in()):
        try:
            with collect_notices():
                rules = load_rules(Node(text=name), folder.root)
        except Refused:
            continue
        yield rules
