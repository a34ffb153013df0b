"""What a roster's header says: which columns are keys, which are the GM's own, and which are slips for a key."""

import difflib
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from affray import limits
from affray.encounter.entries import known_entries
from affray.files.grid import HP_HEADINGS, Line, Table, find_table, heading
from affray.files.node import Vocabulary
from affray.refusal import Refused
from affray.rules.creatures import LIKE
from affray.rules.model import RuleSet
from affray.words import key, quote

SIDE = "side"
# Headers that spelling alone would misjudge: those that stand for a key, and those that only look like one.
_MEANT = {"mana": "mp", "quantity": "count", "qty": "count", "totalhp": "maxhp"}
_ORDINARY = ("size", "sex", "int", "mount", "country", "interests", "strategy", "strengths")
_EVERYDAY = ("at", "count", SIDE)  # keys that turn up inside other headers, such as Kill count and Sidekick
# What a list is called, in the singular. A sheet has one list of each, but a GM may spread it over many columns.
_LIST_WORDS = dict.fromkeys(("gear", "weapon", "armor", "shield", "equipment", "item", "inventory"), "gear")
_LIST_WORDS |= {"action": "actions", "spell": "actions", "trait": "traits"}


class Columns(NamedTuple):
    keys: dict[int, str]
    notes: dict[int, str]  # their headers


def maxima(rules: RuleSet) -> dict[str, str]:
    """The column of each pool's maximum."""
    return {pool: f"max {pool}" for pool in rules.sheet_pools}


@lru_cache(maxsize=16)
def column_keys(rules: RuleSet) -> Vocabulary:
    labels = {label: pool for label, pool in _pool_forms(rules).items() if label != key(pool)}
    also = labels | {f"max{label}": maxima(rules)[pool] for label, pool in labels.items()} | rules.spellings
    return Vocabulary("column", [*maxima(rules).values(), *rules.sheet_keys.words, LIKE, SIDE], also)


def key_of(rules: RuleSet, header: str) -> str | None:
    known, pools = column_keys(rules).spellings, _pool_forms(rules)
    form = heading(header, pools)
    return known.get(key(header)) or known.get(form) or pools.get(form.removeprefix("current"))


@lru_cache(maxsize=16)
def _pool_forms(rules: RuleSet) -> dict[str, str]:
    """A pool's column can be headed by its label."""
    labels = {heading(rules.all_pools[pool].label): pool for pool in rules.sheet_pools}
    return {form: pool for form, pool in labels.items() if form} | {key(pool): pool for pool in rules.sheet_pools}


def table_in(rules: RuleSet, lines: Sequence[Line], source: str = "") -> Table | None:
    """A header has `name`, and HP or `like`. Where sheets need no HP, any other key will do, or failing that none."""
    if rules.needs_hp:
        return find_table(lines, source, HP_HEADINGS) or find_table(lines, source, [LIKE])
    marks = {*column_keys(rules).spellings, *(f"current{form}" for form in _pool_forms(rules))} - {"name"}
    bare = (at for at, (_, cells) in enumerate(lines) if [heading(each.text) for each in cells.values()] == ["name"])
    return find_table(lines, source, marks) or next((Table(source, lines[at], lines[at + 1 :]) for at in bare), None)


def header_words(rules: RuleSet) -> str:
    return "'name' and 'hp'" if rules.needs_hp else "'name' and another key of a sheet"


def read_columns(rules: RuleSet, table: Table) -> Columns:
    (number, cells), pools, columns = table.header, _pool_forms(rules), Columns({}, {})
    if len(cells) > limits.TABLE:
        raise Refused(f"this is past the limit of {limits.TABLE:,} {table.field}s.", table.record_at(number))
    forms = {heading(cell.text, pools) for cell in cells.values()}
    for field, cell in cells.items():
        if cell.fault and not cell.text:
            raise Refused(cell.fault, table.cell_at(number, field))
        word, form = key_of(rules, cell.text), heading(cell.text, pools)
        if word and word == pools.get(form) and f"current{form}" in forms:
            word = maxima(rules)[word]
        if word is None:
            columns.notes[field] = " ".join(cell.text.split()).rstrip(":")[: limits.NAME]
        elif first := [table.cell_name(number, other) for other, taken in columns.keys.items() if taken == word]:
            cause = f"the {table.field} {quote(cell.text)} is given twice: {first[0]} is the same. Keep one."
            raise Refused(cause, table.cell_at(number, field))
        else:
            columns.keys[field] = word
    _check_own_columns(rules, table, columns)
    return columns


def _check_own_columns(rules: RuleSet, table: Table, columns: Columns) -> None:
    """Refuses one that would leave a fighter without something if it became a note."""
    number, every, state = table.header[0], column_keys(rules), rules.state_keys.values()
    # A GM's own column is often called State, Condition, Uses, Likes or Pronunciation.
    spellings = {form: word for form, word in every.spellings.items() if word not in (*state, LIKE, "pronouns")}
    known = Vocabulary(every.what, (), spellings)
    texts: dict[int, list[str]] = {field: [] for field in columns.notes}
    for _, record in table.records:
        for field in record.keys() & texts.keys():
            texts[field].append(record[field].text)
    for field, header in columns.notes.items():
        if heading(header).endswith(("note", "notes")):
            continue
        if listed := _list_in(rules, header, texts[field]):
            cause = f"Did you mean {quote(listed)}? List all of a fighter's {listed} in one {table.field} of that name."
        elif meant := _slip_for(header, known, {*columns.keys.values(), "notes"}):
            cause = f"Did you mean {quote(meant)}?"
        else:
            continue
        advice = f"To keep it as a note, call it {quote(f'{header} note')}."
        raise Refused(f"unknown {table.field} {quote(header)}. {cause} {advice}", table.cell_at(number, field))


def _list_in(rules: RuleSet, header: str, cells: list[str]) -> str | None:
    """The list, such as gear, that a column is a part of, by its header or by what its cells name."""
    words = [word.removesuffix("s") for word in _words(header)]
    # Armor is gear whatever is under it, but Armor class is only if that is no number.
    telling = words if any(re.match(r"[^\W\d]{2}|[\[{]", cell) for cell in cells) else words[-1:]
    found = [_LIST_WORDS.get(word) for word in telling]
    for entry in dict.fromkeys(entry for text in (header, *cells) for entry in re.split("[,;/&\n]| and ", text)):
        if len(words := _words(entry)) <= 3:  # a rusty axe +1 is an axe, but a sentence that ends in one is not
            found += [known_entries(rules).get("".join(words[at:])) for at in range(len(words))]
        found += [known_entries(rules).get(key(entry)), "gear" if re.match(r"\W*name *:", entry) else None]
    return next(filter(None, found), None)


def _words(text: str) -> list[str]:
    """Without numbers, and without a remark in brackets."""
    return [key(word) for word in re.findall(r"[^\W\d_]{2,}", text.partition("(")[0])]


def _slip_for(header: str, known: Vocabulary, settled: set[str]) -> str | None:
    """The likeliest key that a header misspells, shortens, lengthens, holds or stands for."""
    form, keys = heading(header), known.spellings
    if not form or form in _ORDINARY:
        return None
    words = [key(word) for word in re.findall(r"\w+", header)]
    alike = [_MEANT[form]] if form in _MEANT else difflib.get_close_matches(form, keys, cutoff=0.82)
    alike += [each for each in keys if _mistyped(form, each) or _shortened(form, each)]
    held = (each for each in keys if each in words or (len(each) > 2 and form.startswith(each)))
    alike += [each for each in held if each not in _EVERYDAY]
    if all(keys[each] in settled for each in alike):  # beside HP, Temp HP is no slip for it
        return None

    def likelihood(each: str) -> tuple[bool, float]:
        return each.startswith(form) or each == _MEANT.get(form), difflib.SequenceMatcher(None, form, each).ratio()

    return keys[max(alike, key=likelihood)]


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
