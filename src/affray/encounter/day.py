"""Reads a day: encounters and rests, in order."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from affray.encounter.entrants import Entrant
from affray.encounter.reader import Encounter, examples, read_encounter
from affray.encounter.tactics import EVERY_SIDE, Tactic, read_imposed
from affray.files.disk import read_bytes
from affray.files.node import NOTHING, Node, hours_in, keys
from affray.files.yaml_file import read_file, read_text
from affray.refusal import Refused
from affray.words import fold, key, quote

MOST_FIGHTS = 50
NO_BEST_PLAY = "best play is solved for one fight, and a day is simulated. Use sensible in its place."
NEVER_EXACT = "a day's odds are simulated, and cannot be exact. Leave out --exact, or ask about one fight."
_EXAMPLE = "day: [goblins.yaml, rest 2, boss.yaml]"
_ENTRIES = f"each entry of a day is an encounter's file or a rest with its hours, as in: {_EXAMPLE}"


class Stage(NamedTuple):
    name: str
    rest: Fraction  # the hours since the fight before
    encounter: Encounter


@dataclass(frozen=True)
class Day:
    stages: list[Stage]
    rested: Mapping[str, Mapping[str, Fraction]] = field(default_factory=dict)  # before it, as `Party` has that

    def imposing(self, tactic: Tactic) -> "Day":
        """One for the players' side holds for the party, whatever each encounter calls it."""
        encounters = [each.encounter for each in self.stages]
        imposed = read_imposed(tactic, list({fold(side): side for each in encounters for side in each.sides}.values()))
        by_side = {fold(side): name for side, name in imposed.items()}
        party = next(filter(None, (by_side.get(fold(each.players)) for each in encounters)), None)

        def own(encounter: Encounter) -> dict[str, str]:
            named = {side: by_side[fold(side)] for side in (EVERY_SIDE, *encounter.sides) if fold(side) in by_side}
            return named | ({encounter.players: party} if party else {})

        stages = [each._replace(encounter=each.encounter.imposing(own(each.encounter))) for each in self.stages]
        return replace(self, stages=stages)


def as_foes(side: str, fight: str, party: str) -> str:
    """What a day calls a side of one fight, which must not pass for the party."""
    return f"{side} in {fight}" if fold(side) == fold(party) else side


def is_day(file: Node) -> bool:
    """Or is meant for one."""
    words = {key(name.text or "") for name, _ in file.pairs or ()}
    return bool(words & {"day", "days", "fights", "encounters"}) and "sides" not in words


def read_entries(file: Node) -> list[Node | Fraction]:
    """Each is the path of an encounter, or hours of rest."""
    listed = file.fields(keys("day", "about")).get("day", replace(NOTHING, where=file.where))
    entries = [_entry(each) for each in listed.each()]
    if not (fights := sum(isinstance(each, Node) for each in entries)):
        raise listed.refuse(f"a day needs an encounter, as in: {_EXAMPLE}")
    if fights > MOST_FIGHTS:
        raise listed.refuse(f"{fights:,} fights is past the limit of {MOST_FIGHTS} in a day.")
    return entries


def _entry(node: Node) -> Node | Fraction:
    """An encounter's file is given whole, with its ending."""
    rest = node.get("rest")
    text = f"rest {rest.word()}" if not rest.empty and len(node.pairs or ()) == 1 else node.text
    if text is None or text.strip().isdecimal():
        raise node.refuse(_ENTRIES)
    if fold(text).endswith(".fight"):
        raise node.refuse(f"{quote(text)} is a saved fight. To start from its party, give it with --carry.")
    if re.search(r"\.[a-z]+$", fold(text)) or fold(text) in examples():
        return node
    if not re.match(r"rest\b", fold(text)):
        return replace(node, text=f"{text.strip()}.yaml")
    if not (hours := hours_in(re.sub(r"^rest( for)? ?", "", fold(text)))):
        raise node.refuse(f"a rest has its hours, above 0 and within a million, as in 'rest 1.5', not {quote(text)}.")
    return hours


def path_of(entry: str, folder: Path) -> Path:
    """An example's name means the example, unless there is a file of that name."""
    example = examples().get(fold(entry))
    path = folder / (f"{entry}.yaml" if example else entry.replace("\\", "/"))
    return example if example and not path.exists() else path


def fights_of(file: Node, folder: Path) -> Iterator[tuple[Path, Fraction, Node]]:
    """Each encounter's path, the rest before it, and what its file holds."""
    hours = Fraction()
    for entry in read_entries(file):
        if isinstance(entry, Fraction):
            hours += entry
            continue
        path = path_of(entry.word(), folder)
        try:
            data = read_bytes(path, str(path), entry.where)
        except Refused as refusal:
            raise Refused(f"{refusal.cause} {_ENTRIES.capitalize()}", refusal.where) from None
        if is_day(held := read_text(data, str(path))):
            raise entry.refuse(f"{quote(entry.word())} is a day too. List its encounters here.")
        yield path, hours, held
        hours = Fraction()


def load_day(path: Path, options: Mapping[str, str] | None = None) -> Day:
    return read_day(read_file(path), path.parent, options)


def read_day(file: Node, folder: Path, options: Mapping[str, str] | None = None) -> Day:
    fights = fights_of(file, folder)
    stages = [Stage(path.stem, hours, read_encounter(held, path.parent, options)) for path, hours, held in fights]
    if not file.get("about").empty:
        file.get("about").word("text")  # only listings show it
    return checked(Day(stages), file.get("day"))


def checked(day: Day, listed: Node) -> Day:
    rules = day.stages[0].encounter.rules
    parties = [{fold(each.name) for each in _party(stage.encounter)} for stage in day.stages]
    for name, _, encounter in (each for each in day.stages if each.encounter.rules.name != rules.name):
        both = f"{quote(day.stages[0].name)} is under {rules.name}, and {quote(name)} under {encounter.rules.name}"
        raise listed.refuse(f"{both}. Give all of a day's encounters the same rules.")
    for at, (name, hours, encounter) in enumerate(day.stages):
        if len(parties) > 1 and not any(parties[at] & other for other in (*parties[:at], *parties[at + 1 :])):
            advice = "The party goes by name, so use the same names, or say 'players: SIDE' there."
            raise listed.refuse(f"nobody on {quote(encounter.players)} in {quote(name)} is in another fight. {advice}")
        has_daily = any(item.daily for each in encounter.entrants for item in each.sheet.usable)
        if hours and "rest" not in rules.rests and not has_daily:
            raise listed.refuse(f"{rules.name} has no rule for 'rest'. Take the rest out, or give the rules one.")
        for each in (each for each in encounter.entrants if each.sheet.rolled_count):
            if each.side == encounter.players or each.sheet.returns:
                cause = "those who are carried through a day cannot have a rolled count. Give a number."
                raise Refused(cause, each.where)
    return day


def _party(encounter: Encounter) -> list[Entrant]:
    return [each for each in encounter.entrants if each.side == encounter.players]
