"""Finds the fight that a path or a name stands for, and starts or opens it."""

import itertools
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from affray.encounter.reader import Encounter, examples, load_encounter, read_encounter
from affray.encounter.tactics import EVERY_SIDE, Tactic, read_imposed
from affray.files.python_values import read_values
from affray.files.spelling import spoken
from affray.refusal import Refused
from affray.table.fight import AnyPath, Fight
from affray.table.journal.save import is_save
from affray.words import key, unknown


def find(path: AnyPath) -> Path:
    """The path itself, or where there is no such file, the example of that name."""
    known = examples(days_too=True)
    named = [example for name, example in known.items() if key(name) == key(str(path))]
    if not named and not os.path.lexists(path) and re.fullmatch(r"[\w -]+", str(path)):
        raise Refused(f"there is no such file, and it is an {unknown('example', str(path), sorted(known))}", str(path))
    return named[0] if named and not os.path.isfile(path) else Path(path)


def encounter_of(source: AnyPath | Mapping[Any, Any], options: Mapping[str, str] | None = None) -> Encounter:
    """From a file, an example's name, or what a file would hold. That finds its rules and rosters from here."""
    if isinstance(source, Mapping):
        return read_encounter(read_values(source, "encounter"), Path(), options)
    return load_encounter(find(source), options)


def earlier_fight(carry: Fight | AnyPath | None) -> Fight | None:
    return carry if isinstance(carry, Fight | None) else Fight.open(Path(carry))


def unused_name(stem: str, folder: Path = Path()) -> Path:
    """Where a new fight can be saved."""
    names = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.fight" for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def load(
    path: AnyPath | Mapping[Any, Any],
    seed: int | None = None,
    *,
    options: Mapping[str, str] | None = None,
    save: AnyPath | None = None,
    carry: Fight | AnyPath | None = None,
    tactic: Tactic = None,
) -> Fight:
    """A new fight from an encounter file, a dict or an example's name, or a saved fight to go on with.

    `options` choose among the rule set's options, `save` names a new file to keep the fight in, and `carry` is an
    earlier fight whose party comes along. A saved fight keeps the seed that it began with. `tactic` is a name,
    or names by side, and outranks the files.
    """
    if not isinstance(path, Mapping) and is_save(file := find(path)):
        if options or carry:
            raise Refused("a saved fight keeps its rules and its party. Give those when starting a new one.", str(file))
        fight = Fight.open(file)
        imposed = read_imposed(tactic, fight.scene.sides)
    else:
        fight = Fight.start(encounter_of(path, options).imposing(tactic), seed, earlier_fight(carry))
        imposed = {}
    if save is not None and not (fight.path and os.path.realpath(save) == os.path.realpath(fight.path)):
        fight.save_as(save)
    if not imposed.items() <= fight.scene.imposed.items() or (EVERY_SIDE in imposed and imposed != fight.scene.imposed):
        for side, name in sorted(imposed.items()):
            fight.do(f"tactic {spoken(side)} {name}" if side else f"tactic {name}")
    return fight
