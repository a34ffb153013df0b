"""A condition's coming and going, as a person would say it."""

import re

# "Ana is flanked", but "Ana has advantage".
_SAYS_HOW_ONE_IS = re.compile(
    r"(\w{2,}(ed|ing|en|ous|ible|able)|slow|prone|blind|deaf|sick|weak|held|bound|stuck|asleep|afraid|drunk|on \w+)"
)
_THINGS = ("blessing", "speed", "burden", "greed", "omen", "lightning", "warning")


def condition_told(who: str, name: str, ends: bool) -> str:
    if _SAYS_HOW_ONE_IS.fullmatch(name.lower()) and name.lower() not in _THINGS:
        return f"{who} is {'no longer ' * ends}{name}."
    return f"{who} {'no longer' if ends else 'now'} has {name}."
