"""The creatures that the page offers under a rule set: its own, and those of the folder's bestiaries that fit it."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any

from affray import limits
from affray.encounter.bestiary import Bestiary, read_bestiary
from affray.encounter.entrants import read_entrants
from affray.encounter.reader import Encounter
from affray.files.node import Node, Plain
from affray.files.notices import collect_notices
from affray.refusal import Refused
from affray.rules.creatures import LIKE, node_of
from affray.rules.model import RuleSet
from affray.rules.targets import unnumbered
from affray.table import rights
from affray.table.commands.adding import copy_of, copyable, namesakes
from affray.table.field.scene import Scene
from affray.web.setup.normal import foreign_stats, normal_sheet
from affray.web.setup.shelf import Shelf
from affray.words import key, listing, quote

_TRIED = 12  # creatures of a file, to tell whether it is meant for these rules
_latest: list[tuple[object, "Stock"]] = []  # with what it was made from


class Stock:
    """`named` is the encounter's own `bestiary`, whose creatures hold over the folder's others."""

    def __init__(self, shelf: Shelf, rules: RuleSet, named: Sequence[Plain]) -> None:
        self._shelf, self._rules = shelf, rules
        self.unfit: dict[str, str] = {}  # why each file is left out
        self.files: dict[str, dict[str, Plain]] = {}  # the creatures of each of the rest
        listed, own_files = shelf.folder.files(), [each for each in named if isinstance(each, str)]
        others = [each for kind in ("rosters", "bestiaries") for each in listed[kind] if each not in own_files]
        for name in (*others, *own_files):
            try:
                self.files[name] = self.read([name])
            except Refused as refusal:
                self.unfit[name] = str(refusal)
        everything = {name: sheet for found in self.files.values() for name, sheet in found.items()}
        for name in others:
            if name in self.files and (cause := self._misfit(everything, self.files[name])):
                self._leave_out(name, cause)
        sheets = [each for each in named if not isinstance(each, str)]
        self._keep_within_limits(limits.CREATURES - len(sheets))
        is_one_file = len(self.files) == 1 and not sheets
        self.own = next(iter(self.files.values())) if is_one_file else self.read([*self.files, *sheets])

    def read(self, entries: Sequence[Plain]) -> dict[str, Plain]:
        with collect_notices():  # they were for whoever uploaded it
            return read_bestiary(self._rules, Node.of(list(entries), "the bestiary"), self._shelf.folder.root)

    def files_for(self, copied: Iterable[str]) -> set[str]:
        """Those that have these creatures, and any that they are like."""
        bestiary, names = Bestiary(self._rules, self.own), list(dict.fromkeys(copied))
        for name in names:
            if (found := bestiary.find(name)) and (like := node_of(found, bestiary.creatures[found]).get(LIKE).text):
                names += [like] * (like not in names)
        return {self._homes[each] for each in map(key, names) if each in self._homes}

    @cached_property
    def offered(self) -> dict[str, Any]:
        """The folder's own come first."""
        bestiary, own = Bestiary(self._rules, self.own), set(map(key, self.own))
        names = sorted(bestiary.creatures, key=lambda name: key(name) not in own)
        found = _listed(self._rules, names, _copier(bestiary))
        for each in found["creatures"]:
            name = each["sheet"]["name"]
            each["from"] = self._homes.get(key(name)) or ("this encounter" if key(name) in own else self._rules.name)
        return found | {"left_out": [*found["left_out"], *self.unfit.items()]}

    def _misfit(self, everything: Mapping[str, Plain], found: Mapping[str, Plain]) -> str:
        """A file does not say which rules it is for, so it fits if most of its first creatures do."""
        tried = list(islice(found, _TRIED))
        read = _listed(self._rules, tried, _copier(Bestiary(self._rules, {**everything, **found})))
        if 2 * len(read["left_out"]) > len(tried):
            return str(read["left_out"][0][1])
        # A spreadsheet is read under any rules, since the columns that they lack are kept as notes.
        first = read["creatures"][0]["sheet"] if read["creatures"] else {}
        others = (each for _, each in self._shelf.readable())
        foreign = foreign_stats(self._rules, others, first["notes"]) if "notes" in first else {}
        if len(foreign) > len(first.keys() & self._rules.stats):
            return f"{self._rules.name} has no {listing(map(quote, foreign))}."
        return ""

    def _keep_within_limits(self, room: int) -> None:
        for number, name in enumerate(reversed(list(self.files))):
            if (room := room - len(self.files[name])) < 0 or number >= limits.BESTIARIES:
                most = f"{limits.BESTIARIES} files and {limits.CREATURES:,} creatures"
                self._leave_out(name, f"with this, a fight would be past the limit of {most}.")
        self._homes = {key(creature): name for name, found in self.files.items() for creature in found}

    def _leave_out(self, name: str, cause: str) -> None:
        del self.files[name]
        self.unfit[name] = cause


def stock_of(shelf: Shelf, rules: RuleSet, named: Sequence[Plain]) -> Stock:
    """Thousands of creatures take seconds to read, so the last stock is kept until one of its files changes."""
    folder, listed = shelf.folder, shelf.folder.files()
    own_files = (each for each in named if isinstance(each, str))
    names = [*listed["rules"], *listed["rosters"], *listed["bestiaries"], *own_files]
    editions = [folder.cached(_edition, folder.root / name) for name in names]
    made_from = folder, json.dumps([rules.source, named]), editions
    stock = next((stock for each, stock in _latest if each == made_from), None) or Stock(shelf, rules, named)
    _latest[:] = [(made_from, stock)]
    return stock


def _edition(_: Path) -> object:
    """Through the folder's cache, this is the same object until the file changes."""
    return object()


def stocked(shelf: Shelf, encounter: Encounter, named: Sequence[Plain] = ()) -> Encounter:
    """With the folder's creatures under its own, so that Add fighter finds them."""
    found = {**stock_of(shelf, encounter.rules, named).own, **encounter.bestiary}
    return replace(encounter, bestiary=dict({key(name): (name, sheet) for name, sheet in found.items()}.values()))


def in_the_fight(scene: Scene) -> dict[str, Any]:
    """Those that `add` can copy, as they would come. The rule set's and the players' own are last."""
    party = {unnumbered(scene.names[index]) for index in rights.party(scene)}
    usual = {name for name in scene.rules.creatures if not namesakes(scene, name)}
    names = sorted(copyable(scene), key=lambda name: (name in party, name in usual))
    found = _listed(scene.rules, names, partial(_copied, scene, Bestiary(scene.rules, scene.bestiary)))
    for each in found["creatures"]:
        each["from"] = "this fight" if namesakes(scene, each["sheet"]["name"]) else "the bestiary"
    return found


def _copied(scene: Scene, bestiary: Bestiary, name: str) -> dict[str, Node]:
    return copy_of(scene, bestiary, name, "") or {}


def _copier(bestiary: Bestiary) -> Callable[[str], dict[str, Node]]:
    return lambda name: bestiary.copy(Node(text=name))


def _listed(rules: RuleSet, names: Iterable[str], copy: Callable[[str], dict[str, Node]]) -> dict[str, Any]:
    creatures, left_out = [], []
    for name in names:
        try:
            read_entrants(rules, "", row := copy(name))
            creatures.append({"sheet": normal_sheet(rules, row)})
        except Refused as refusal:
            left_out.append((name, str(refusal)))
    return {"creatures": creatures, "left_out": left_out}
