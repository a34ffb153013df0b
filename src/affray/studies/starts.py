"""Finds what a study starts from: an encounter, or a fight."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from affray.encounter.tactics import Tactic, read_imposed
from affray.files.node import Node
from affray.files.python_values import read_values
from affray.files.yaml_file import read_file
from affray.refusal import Refused
from affray.rules.reader import read_rules
from affray.rules.sources import with_options
from affray.studies.draft import Draft
from affray.studies.encounter_draft import EncounterDraft
from affray.studies.fight_draft import FightDraft
from affray.table.fight import AnyPath, Fight
from affray.table.journal.save import is_save
from affray.table.loading import find

Source = Fight | AnyPath | Mapping[Any, Any]


def start(source: Source, options: Mapping[str, str] | None, tactic: Tactic, rules: AnyPath | None = None) -> Draft:
    """`rules` is a rule set to stand in for an encounter's own."""
    draft: Draft
    if isinstance(source, Mapping):
        draft = EncounterDraft.of("The encounter", read_values(source, "encounter"), Path(), options, rules)
    elif not isinstance(source, Fight) and not is_save(path := find(source)):
        draft = EncounterDraft.of(path.stem, read_file(path), path.parent, options, rules)
    elif rules is not None:
        raise Refused("a saved fight keeps its rule file. Vary a part of it, as in --vary rules.speed=4.", "--rules")
    else:
        draft = FightDraft.of(source if isinstance(source, Fight) else Fight.open(path))
        if options:
            whole = with_options(Node.of(draft.rules.source), Node.of(dict(options), "--option"))
            draft = draft.with_rules(read_rules(whole))
    return draft.imposing(read_imposed(tactic, draft.sides))
