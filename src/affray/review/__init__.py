"""Checks a rule file, its examples, and an encounter under it, and lists all that it finds."""

import os
from collections.abc import Mapping
from pathlib import Path

from affray.encounter import reader
from affray.encounter.bestiary import Bestiary, read_bestiary
from affray.encounter.day import is_day
from affray.encounter.entrants import read_entrants
from affray.files.node import NOTHING, Node, Plain
from affray.files.yaml_file import read_file
from affray.refusal import Refused
from affray.review import creatures, divisions, examples, harm, idle, usage
from affray.review.report import Report
from affray.rules import checks, sources
from affray.rules.creatures import sheets_in
from affray.rules.faults import Faults
from affray.rules.model import RuleSet, Sheet
from affray.rules.reader import check_allies, read_rules, read_sections
from affray.table.fight import Fight
from affray.table.journal.save import is_save
from affray.table.loading import find
from affray.words import fold, key

__all__ = ["Report", "review"]


def review(rules: str, encounter: str | None = None, options: Mapping[str, str] | None = None) -> Report:
    """`rules` can be an encounter, which is then checked with the rules that it names."""
    report, faults = Report(), Faults()
    with faults:
        alone = encounter is None and _is_encounter(rules)
        path = find(encounter or rules) if alone or encounter else Path()
        given = reader.read_keys(_read(path)) if alone or encounter else {}
        reference, folder = (given["rules"], path.parent) if alone else (Node(text=rules), Path())
        _review(reference, folder, given, path.parent, Node.of(dict(options or {}), "--option"), report, faults)
    report.refused(*faults.found)
    return report


def _read(path: Path) -> Node:
    if is_save(path):
        raise Refused("this is a saved fight. Check the encounter or the rule file that it began from.", str(path))
    if is_day(file := read_file(path)):
        raise Refused("this is a day, which 'affray odds' reads. Check each of its encounters.", str(path))
    return file


def _is_encounter(name: str) -> bool:
    if key(name) in map(key, sources.built_in()):
        return False
    if not os.path.isfile(name):
        return key(name) in map(key, reader.examples())
    file = _read(Path(name))
    return "rules" in file.entries() or file.get("sides").text is None  # a rule file's `sides` is a number


def _review(
    reference: Node, folder: Path, given: dict[str, Node], home: Path, options: Node, report: Report, faults: Faults
) -> None:
    """The rules are found from `folder`, and the encounter's rosters from `home`."""
    whole = sources.gather(reference, folder)
    rules = read_sections(whole, faults)
    all_read = not faults.found  # if not, what seems unused may be named by something that could not be read
    checks.check_rules(rules, faults)
    check_allies(rules, faults)
    divisions.check(rules, report)
    encounters, own = [], sources.read_own(reference, folder)
    beasts: list[Sheet] = []
    if not faults.found:
        beasts = creatures.check(Bestiary(rules, {}), rules.creatures, report, _inherited(own, reference, folder))
        encounters = examples.run(whole, rules, own.get("examples"), report)
        if given:
            with faults:
                chosen = sources.with_options(sources.with_options(whole, given.get("options", NOTHING)), options)
                if encounter := _encounter(read_rules(chosen), given, home, report):
                    encounters.append(encounter)
                    Fight.start(encounter, seed=0)
                    harm.check(encounter, report)
        else:
            sources.with_options(whole, options)  # to refuse an unknown one: every value of each has been checked
    if all_read:
        sheets = list(dict.fromkeys(each.sheet for encounter in encounters for each in encounter.entrants)) + beasts
        sheets += dict.fromkeys(ally.sheet for each in sheets for ally in each.allies)
        usage.check(whole, rules, sheets, report)
        idle.check(whole, own, rules, sheets, report)


def _inherited(own: Node, reference: Node, folder: Path) -> dict[str, Plain]:
    if own.get("extends").empty:
        return {}
    base = sources.gather(own.get("extends"), sources.locate(reference, folder).parent)
    return {name: sheet.plain() for name, sheet in sheets_in(base.get("bestiary")).items()}


def _encounter(rules: RuleSet, given: dict[str, Node], home: Path, report: Report) -> reader.Encounter | None:
    own = read_bestiary(rules, given.get("bestiary", NOTHING), home)
    creatures.check(bestiary := Bestiary(rules, own), own, report, {})
    try:
        return reader.read_under(rules, given, folder=home, own=own)
    except Refused as refusal:
        report.refused(refusal)
    # That was only the first fault, so try each sheet by itself.
    faults = Faults()
    sides = {side.name(): listed for side, listed in given["sides"].entries(fold).values()}
    for side, listed in sides.items():
        with faults:
            for entry in reader.read_side(rules, side, list(sides), listed, home):
                with faults:
                    known = faults.known(entry, bestiary.keys)
                    read_entrants(rules, side, reader.read_row(bestiary, side, known))
    report.refused(*faults.found)
    return None
