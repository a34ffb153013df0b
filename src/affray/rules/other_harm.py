"""What a strike's `drain` and `fells` make of harm that no strike deals, such as a trap's or a poison's."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from affray.dice.formula import NO, Apply, Is, Name
from affray.rules.model import RuleSet
from affray.rules.scopes import ADJUSTMENT, REACTING, STRIKE_NAMES
from affray.rules.script import TARGET, Context, Written
from affray.words import key

_OF_A_STRIKE_ALONE = {*map(key, (*STRIKE_NAMES, ADJUSTMENT, REACTING))} - {TARGET}


class OtherHarm(NamedTuple):
    values: dict[str, Written]  # `drain`, and any others that the two read, in the order in which they are rolled
    fells: Written | None
    context: Context = Context("on being hurt")


@lru_cache(maxsize=64)
def other_harm(rules: RuleSet) -> OtherHarm | None:
    """Each of the two counts if it hangs on `damage`, and on nothing else but the target."""
    values: dict[str, Written] = {}
    for name in ("drain", "fells"):
        needed = _needed(rules, name) if name in rules.strike else None
        if needed and "damage" in needed:
            values |= {each: rules.strike[each] for each in needed if each != "damage"}
    if drain := values.get("drain"):
        values["drain"] = replace(drain, formula=Apply("at least", (NO, drain.formula)))
    fells = values.get("fells")
    if "fells" not in rules.mentioned(each.formula for each in values.values()):
        values.pop("fells", None)
    else:
        fells = Written(Name(("fells",), "fells"))
    return OtherHarm(values, fells) if values or fells else None


def _needed(rules: RuleSet, name: str) -> list[str] | None:
    """The values that go into it, in order, and itself last. None if it takes an attacker."""
    found = {name: None}
    for value in (queue := [name]):
        formula = rules.strike[value].formula
        parts = (each for part in rules.walk(formula) for each in _names_in(part))
        read = {part.path[0] for part in parts if isinstance(part, Name)} - {*map(key, rules.strike)}
        if value in ("attack", "defense") or read & _OF_A_STRIKE_ALONE:
            return None
        for used in sorted(rules.mentioned([formula]) - found.keys()):
            found[used] = None
            queue += [used] * (used != "damage")
    # A value reaches more than any that goes into it.
    return sorted(found, key=lambda each: len(rules.reached([each])))


def _names_in(part: object) -> tuple[object, ...]:
    return (part.name, part.word) if isinstance(part, Is) else (part,)
