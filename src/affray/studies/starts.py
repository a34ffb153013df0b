"""Finds what a study starts from: an encounter, a day, or a fight."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from affray.encounter.day import NEVER_EXACT, fights_of, is_day
from affray.encounter.tactics import EVERY_SIDE, read_imposed
from affray.files.node import Node
from affray.files.python_values import read_values
from affray.files.yaml_file import read_file
from affray.odds.problem import check_nothing_carried, party_from
from affray.refusal import Refused
from affray.rules.reader import read_rules
from affray.rules.sources import with_options
from affray.studies.carried_draft import CarriedDraft
from affray.studies.day_draft import DayDraft, Part
from affray.studies.draft import Draft
from affray.studies.encounter_draft import EncounterDraft
from affray.studies.fight_draft import FightDraft
from affray.studies.runner import Settings
from affray.table.fight import AnyPath, Fight
from affray.table.journal.save import is_save
from affray.table.loading import find

Source = Fight | AnyPath | Mapping[Any, Any]


def start(source: Source, settings: Settings, rules: AnyPath | None = None) -> Draft:
    """`rules` is a rule set to stand in for an encounter's own."""
    if isinstance(source, Mapping):
        draft = _of_file("", read_values(source, "encounter"), Path(), settings, rules)
    elif not isinstance(source, Fight) and not is_save(path := find(source)):
        draft = _of_file(path.stem, read_file(path), path.parent, settings, rules)
    elif rules is not None:
        raise Refused("a saved fight keeps its rule file. Vary a part of it, as in --vary rules.speed=4.", "--rules")
    else:
        check_nothing_carried(settings.get("carry"))
        draft = fight = FightDraft.of(source if isinstance(source, Fight) else Fight.open(path))
        if options := settings.get("options"):
            whole = with_options(Node.of(fight.rules.source), Node.of(dict(options), "--option"))
            draft = fight.with_rules(read_rules(whole))
    sides = list(dict.fromkeys([*draft.sides, *(each.players for each in draft.fights)]))
    imposed = read_imposed(settings.get("tactic"), sides)
    return draft.imposing({side if side == EVERY_SIDE else draft.side_named(side): imposed[side] for side in imposed})


def _of_file(name: str, file: Node, folder: Path, settings: Settings, rules: AnyPath | None) -> Draft:
    party = party_from(settings.get("carry"))

    def encounter(title: str, file: Node, folder: Path) -> EncounterDraft:
        draft = EncounterDraft.of(title, file, folder, settings.get("options"), rules)
        return CarriedDraft.carrying(party, draft) if party else draft

    if not is_day(file):
        return encounter(name or "The encounter", file, folder)
    if settings.get("exact"):
        raise Refused(NEVER_EXACT)
    parts = [
        Part(path.stem, rest, encounter(path.stem, held, path.parent)) for path, rest, held in fights_of(file, folder)
    ]
    day = DayDraft.of(name or "The day", parts, file.get("day"))
    day.read()  # so that a fault of the files is not put down to a variant
    return day
