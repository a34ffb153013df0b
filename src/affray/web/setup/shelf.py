"""The rule sets that a draft can name: the built-in ones, the folder's rule files, and those that its saves hold."""

import itertools
import json
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from affray.files.node import NOTHING, Node
from affray.files.yaml_file import write_text
from affray.refusal import Refused
from affray.rules.model import RuleSet
from affray.rules.reader import load_rules, read_rules
from affray.rules.sources import built_in, with_options
from affray.table.fight import Fight
from affray.web.folder.files import Folder
from affray.words import key, listing, quote


class Shelf:
    """A rule set goes by its file's name. Where no file has a fight's rules any longer, they go by the save's."""

    def __init__(self, folder: Folder, served: Fight | None) -> None:
        self.folder, self._served = folder, served

    def own_names(self) -> list[str]:
        """Those besides the built-in ones."""
        names = self.folder.files()["rules"]
        return [*names, served] if (served := self._served_name()) and is_in_save(served) else names

    def rules(self, name: str, options: Node = NOTHING) -> RuleSet:
        if name in built_in():
            rules = load_rules(Node(text=name), Path())
        elif is_in_save(name):
            rules = self.folder.cached(_saved_rules, self.folder.path(name))
        else:
            rules = load_rules(Node(text=str(self.folder.path(name))), Path())
        return rules if options.empty else read_rules(with_options(Node.of(rules.source), options))

    def readable(self) -> Iterator[tuple[str, RuleSet]]:
        for names in (built_in, lambda: self.folder.files()["rules"]):
            for name in names():
                with suppress(Refused):
                    yield name, self.rules(name)

    def find(self, reference: str, beside: str = "") -> str:
        """The name here of the rules that a draft names, or the folder's file `beside`."""
        for name in built_in():
            if key(name) == key(reference):
                return name
        with suppress(Refused):
            self.folder.path(name := named_from(beside, reference))
            return name
        # An upload knows nothing of this folder, and drafts used to name a rule file by its `name:`.
        stem, files = key(PurePosixPath(name).stem), self.folder.files()["rules"]
        found = [each for each in files if key(PurePosixPath(each).stem) == stem]
        found = found or [each for each, rules in self.readable() if each in files and key(rules.name) == stem]
        if len(found) == 1:
            return found[0]
        if self._served and key(self._served.scene.rules.name) == stem and (served := self._served_name()):
            return served
        raise Refused(
            f"the rules here are {listing([*files, *built_in()])}, not {quote(reference)}. "
            "Upload that rule file, or choose other rules."
        )

    def name_for(self, rules: RuleSet, save: str) -> str:
        """Of the rules that this save holds."""
        return next((name for name, each in self.readable() if are_alike(each, rules)), save)

    def keep_as_file(self, name: str) -> str:
        """An encounter file cannot name a save's rules, so they get a file of their own."""
        rules = self.rules(name)
        if not is_in_save(found := self.name_for(rules, name)):
            return found
        stem = "-".join(re.findall(r"\w+", rules.name))[:40] or "rules"
        names = (f"{stem}{f'-{number}' * (number > 1)}.yaml" for number in itertools.count(1))
        unused = next(each for each in names if not self.folder.new_path(each).exists())
        return self.folder.keep(unused, write_text(rules.source).encode())

    def _served_name(self) -> str | None:
        fight = self._served
        return self.name_for(fight.scene.rules, self.folder.name_of(fight.path)) if fight and fight.path else None


def is_in_save(name: str) -> bool:
    return name.lower().endswith(".fight")


def named_from(file: str, reference: str) -> str:
    """The name in the folder of what one of its files refers to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), reference.replace("\\", "/")))


def named_in(file: str, name: str) -> str:
    """How one of the folder's files refers to another."""
    return posixpath.relpath(f"/{name}", posixpath.dirname(f"/{file}"))


def opened_fight(folder: Folder, name: str) -> Fight:
    """A copy, which stays as it is while the save goes on."""
    fight = Fight.open(folder.path(name))
    return fight.as_at(fight.version)


def are_alike(one: RuleSet, other: RuleSet) -> bool:
    """But for the options that are in force."""
    return one.name == other.name and _unchosen(one) == _unchosen(other)


def _saved_rules(path: Path) -> RuleSet:
    return Fight.open(path).scene.rules


def _unchosen(rules: RuleSet) -> str:
    source = rules.source if isinstance(rules.source, dict) else {}
    return json.dumps(source | {"options": {name: sorted(values) for name, values in rules.options.items()}})
