"""What a roster's header says: which columns are keys, which are the GM's own, and which are slips for a key."""

import difflib
import re
from typing import NamedTuple

from affray import limits
from affray.files.grid import Table, heading
from affray.files.node import Vocabulary
from affray.refusal import Refused
from affray.rules.model import POOLS, RuleSet
from affray.words import key, quote

SIDE = "side"
MAXIMA = {pool: f"max {pool}" for pool in POOLS}
# Headers that spelling alone would misjudge: those that stand for a key, and those that only look like one.
_MEANT = dict.fromkeys(("weapon", "weapons", "armor", "equipment", "items", "inventory"), "gear")
_MEANT |= {"spells": "actions", "mana": "mp", "quantity": "count", "qty": "count", "totalhp": "maxhp"}
_ORDINARY = ("size", "sex", "int", "mount", "country", "interests", "strategy", "strengths")
_EVERYDAY = ("at", "count", SIDE)  # keys that turn up inside other headers, such as Kill count and Sidekick


class Columns(NamedTuple):
    keys: dict[int, str]
    notes: dict[int, str]  # their headers


def column_keys(rules: RuleSet) -> Vocabulary:
    return Vocabulary("column", [*rules.sheet_keys.words, SIDE, *MAXIMA.values()], rules.spellings)


def key_of(known: Vocabulary, header: str) -> str | None:
    return known.spellings.get(key(header)) or known.spellings.get(heading(header))


def read_columns(rules: RuleSet, table: Table) -> Columns:
    (number, cells), known, columns = table.header, column_keys(rules), Columns({}, {})
    if len(cells) > limits.TABLE:
        raise Refused(f"this is past the limit of {limits.TABLE:,} {table.field}s.", table.record_at(number))
    for field, cell in cells.items():
        if cell.fault and not cell.text:
            raise Refused(cell.fault, table.cell_at(number, field))
        word = key_of(known, cell.text)
        if word is None:
            columns.notes[field] = " ".join(cell.text.split()).rstrip(":")[: limits.NAME]
        elif first := [table.cell_name(number, other) for other, taken in columns.keys.items() if taken == word]:
            cause = f"the {table.field} {quote(cell.text)} is given twice: {first[0]} is the same. Keep one."
            raise Refused(cause, table.cell_at(number, field))
        else:
            columns.keys[field] = word
    # Beside the key itself, a header such as Temp HP is no slip for it.
    settled = {*columns.keys.values(), "notes"}
    lacking = {spelling: word for spelling, word in known.spellings.items() if word not in settled}
    for field, header in columns.notes.items():
        if meant := _slip_for(header, lacking):
            advice = f"To keep it as a note, call it {quote(f'{header} note')}."
            cause = f"unknown {table.field} {quote(header)}. Did you mean {quote(meant)}? {advice}"
            raise Refused(cause, table.cell_at(number, field))
    return columns


def _slip_for(header: str, keys: dict[str, str]) -> str | None:
    """The key that a header misspells, shortens, lengthens, holds or stands for."""
    form = heading(header)
    if not form or form in _ORDINARY or form.endswith(("note", "notes")):
        return None
    words = [key(word) for word in re.findall(r"\w+", header)]
    alike = [_MEANT.get(form, ""), *difflib.get_close_matches(form, keys, cutoff=0.82)]
    alike += [each for each in keys if _mistyped(form, each) or _shortened(form, each)]
    held = (each for each in keys if each in words or (len(each) > 2 and form.startswith(each)))
    alike += [each for each in held if each not in _EVERYDAY]
    return next((keys[each] for each in alike if each in keys), None)


def _mistyped(form: str, spelling: str) -> bool:
    """One wrong letter, or two swapped, which in a short word is too much for difflib. Year is not Gear, though."""
    if len(form) != len(spelling) or len(form) < 3:
        return False
    wrong = sum(typed != right for typed, right in zip(form, spelling, strict=True))
    return (wrong == 1 and (form[0] == spelling[0] or len(form) > 4)) or (
        wrong == 2 and sorted(form) == sorted(spelling)
    )


def _shortened(form: str, spelling: str) -> bool:
    """As Init is, or Atk."""
    letters = iter(spelling)
    clipped = form[0] == spelling[0] and not set(form[1:]) & set("aeiou") and all(each in letters for each in form)
    return len(form) > 2 and (clipped or spelling.startswith(form))
