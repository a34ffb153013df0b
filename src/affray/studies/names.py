"""Reads the name of what is varied: keys with dots between them, as they lead to it in a file."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from affray.files.node import NOTHING, Node, Vocabulary
from affray.refusal import Refused
from affray.rules import layout
from affray.rules.model import LISTS, OF_THE_TURN, POOLS, RuleSet
from affray.studies import entries
from affray.studies.draft import Draft, Whom, is_among
from affray.studies.encounter_draft import EncounterDraft
from affray.studies.variables import InEncounter, InRules, Lineup, OnSheets, Option, Tactic, Variable
from affray.words import key, listing, quote, unknown

# Where a name is looked for when its section is left out, in order.
_SECTIONS = "options stats formulas traits conditions gear actions strike kinds results properties".split()  # noqa: SIM905
_SECTIONS += ["pools", "reactions", "triggers"]
_OF_ENCOUNTER = ("distance", "opener")


def read_name(draft: Draft, what: str, with_forms: bool = True) -> Variable:
    """`with_forms`, the refusal of a name that is quite unknown shows some that are known."""
    try:
        return _variable(draft, what.strip().split("."))
    except NoOwner as refusal:
        meant = dict.fromkeys(_completions(draft, what.strip().split(".")))
        if meant:
            raise NoOwner(f"{quote(what)} should say whose it is, as in {listing(meant)}.") from None
        if not with_forms:
            raise
        sheet, side = draft.sheets()[0].name, draft.sides[-1]
        forms = [f"{sheet}.hp=10..20", f"{side}.hp=+1..+5", "rules.speed=4..8", "tactic=plain,sensible"]
        forms += ["distance=0..10", f"{side}=a.csv,b.csv"] * isinstance(draft.fights[0], EncounterDraft)
        raise NoOwner(f"{refusal.cause} Name what to vary as in {listing(forms)}.") from None


class NoOwner(Refused):
    """The name does not begin with anything that is known."""


def _variable(draft: Draft, words: Sequence[str]) -> Variable:
    """SHEET.KEY comes before any other reading, even where the sheet's name is cut short."""
    if not words[0].strip() or not words[-1].strip():
        raise NoOwner(f"{quote('.'.join(words))} lacks a name.")
    with suppress(Refused):
        if words[1:] and (whom := draft.sheet_named(".".join(words[:-1]))):
            return _on_sheets(draft, whom, words[-1:])
    first, rest = key(words[0]), words[1:]
    if first == "rules":
        return _in_rules(draft, rest)
    if first == "options" and rest:
        return _in_rules(draft, words)
    if first == "tactic" and not rest:
        return Tactic("", (first,))
    if first in _OF_ENCOUNTER and not rest:
        return _in_encounter(draft, first)
    if first == "sides" and rest:
        return _of_owner(draft, rest, sides_only=True)
    sides = [Whom(side, side) for side in draft.sides]
    if not rest and not is_among(words[0], sides) and first in map(key, draft.rules.options):
        return _in_rules(draft, ["options", *words])
    return _of_owner(draft, words, sides_only=False)


def _of_owner(draft: Draft, words: Sequence[str], sides_only: bool) -> Variable:
    """A name may itself hold dots, so the longest that is known is taken."""
    sides, cause = [Whom(side, side) for side in draft.sides], ""
    if is_among(".".join(words), sides):
        side = draft.side_named(".".join(words))
        _need_encounter(draft, f"its sides. Vary a key of theirs, such as {side}.count")
        return Lineup(side, (), side)
    for cut in range(max(1, len(words) - 1), 0, -1):
        name = ".".join(words[:cut])
        try:
            whom = Whom(side := draft.side_named(name), side) if sides_only else draft.sheet_or_side_named(name)
        except Refused as refusal:
            if is_among(name, draft.sheets()) and not sides_only:  # more than one has that name
                raise
            cause = refusal.cause
            if len(words) == 1:
                cause = unknown("name", name, ["tactic", *_OF_ENCOUNTER, *draft.rules.options, *draft.sides])
            continue
        if words[cut:]:
            return _on_sheets(draft, whom, words[cut:])
        cause = f"{quote(name)} needs a dot and a key."
    raise NoOwner(cause)


def _completions(draft: Draft, words: Sequence[str]) -> Iterator[str]:
    for whom in draft.sheets()[:30]:
        with suppress(Refused):
            yield _on_sheets(draft, whom, words).label
    with suppress(Refused):
        yield _in_rules(draft, words, whole_sections=False).label


def _on_sheets(draft: Draft, whom: Whom, words: Sequence[str]) -> Variable:
    rules, keys = draft.rules, draft.rules.sheet_keys
    owner = f"sides.{whom.name}" if whom.places is None and is_among(whom.name, draft.sheets()) else whom.name
    lists: Sequence[str] = LISTS
    if words[1:] and key(words[0]) in LISTS:
        lists, words = (key(words[0]),), words[1:]
    carried: dict[str, str] = {}
    for word in lists:
        for row in draft.members(whom):
            carried = {entries.name_of(rules, word, each): word for each in draft.value(row, word).each()} | carried
    own = [each for each in keys.words if each != "name"] * (lists is LISTS)
    spellings = {spelling: each for spelling, each in keys.spellings.items() if each in own}
    known = Vocabulary(f"key of {whom.name}, or thing that it lists,", [*carried, *own], spellings)
    cut = next((cut for cut in range(len(words), 0, -1) if key(".".join(words[:cut])) in known.spellings), 1)
    found, rest = known.find(".".join(words[:cut])), [each.strip() for each in words[cut:]]
    if found not in own:
        rest[:1] = map(entries.keys_of(rules, carried[found]).find, rest[:1])
        return OnSheets(owner, (found, *rest), whom, carried[found], found)
    if rest and found not in ("tactic", "answers"):
        raise Refused(f"{owner}.{found} is one value, with no {quote(rest[0])} in it.")
    return OnSheets(owner, (found, *rest), whom, found)


def _in_rules(draft: Draft, words: Sequence[str], whole_sections: bool = True) -> Variable:
    """Only a part that is there can be varied, since a misspelt name would make a new one that nothing uses."""
    whole, words = Node.of(draft.rules.source), [each.strip() for each in words]
    if not words:
        raise Refused("name a part of the rules, as in rules.speed=4..8. For other rule files, use compare --rules.")
    words = _of_a_pool(draft.rules, words) or words
    if (whole_sections or words[0] in ("pools", "turn")) and key(words[0]) in layout.FILE.keys.spellings:
        section, words = layout.FILE.keys.find(words[0]), words[1:]
    else:
        named = {each: _keys_in(whole.get(each)) for each in _SECTIONS}
        section = next((each for each in named if key(words[0]) in named[each].spellings), "")
        if not section:
            known = [*(word for each in named.values() for word in each.words), *whole.named()]
            raise Refused(unknown("name in the rules,", words[0], known))
    if section == "bestiary":
        _need_encounter(draft, "the sheets that it has copied. Vary a fighter's, as NAME.hp")
    if section == "initiative":
        _need_encounter(draft, "the initiative that was rolled. Vary a fighter's, as NAME.initiative")
        words = words or ["value"]
    if words and section != "fists":
        more = POOLS if section == "pools" else layout.FILE[section].table
        words[0] = _keys_in(whole.get(section), f"key of rules.{section},", *more).find(words[0])
    if section == "turn" and words[:1] == ["has"] and words[1:]:
        words[1] = _keys_in(whole.get("turn").get("has"), "pool of a turn,").find(words[1])
    if section == "pools" and len(words) == 1:
        pool = draft.rules.all_pools[key(words[0]) if key(words[0]) in POOLS else words[0]]
        words.append("start" if pool.start and not pool.most else "max")
    if section in ("gear", "actions", "fists"):
        at = int(section != "fists")
        words[at : at + 1] = map(entries.keys_of(draft.rules, section).find, words[at : at + 1])
    if section == "stats" and len(words) == 1:
        words.append("default")
    if section == "options" and len(words) != 1:
        raise Refused(f"name one option: {listing(draft.rules.options) or 'but these rules have none'}.")
    return (Option if section == "options" else InRules)("rules", (section, *words))


def _of_a_pool(rules: RuleSet, words: Sequence[str]) -> list[str]:
    """Where the rules have the most of a pool, for `max_stamina`, `turn.actions`, or a turn's pool by itself."""
    for most, pool in rules.maxima.items():
        if rules.all_pools[pool].part_of == OF_THE_TURN:
            if [key(each) for each in words] in ([key(most)], [key(pool)], ["turn", key(pool)]):
                return ["turn", "has", pool]
        elif [key(each) for each in words] == [key(most)]:
            return ["pools", pool, "max"]
    return []


def _keys_in(table: Node, what: str = "", *more: str) -> Vocabulary:
    named = table.named() if table.pairs else {}
    also = {other.word(): name for name, entry in named.items() for other in entry.get("also").each()}
    return Vocabulary(what, dict.fromkeys([*named, *more]), also)


def _in_encounter(draft: Draft, word: str) -> Variable:
    kept = "its spots, so it has no distance. Vary NAME.at" if word == "distance" else f"its {word}"
    encounters = _need_encounter(draft, kept)
    if word == "distance":
        near, far = (
            [each.at for encounter in encounters for each in encounter.with_key(word, node).read().entrants]
            for node in (NOTHING, Node(text="1"))
        )
        if near == far:
            raise Refused("distance does nothing here, since 'at' places the sides. Vary NAME.at.")
    return InEncounter("", (word,))


def _need_encounter(draft: Draft, kept: str) -> list[EncounterDraft]:
    encounters = [each for each in draft.fights if isinstance(each, EncounterDraft)]
    if not encounters:
        raise Refused(f"a saved fight keeps {kept}, or study its encounter.")
    return encounters
