"""The pronouns that a sheet gives, for the wordings of posts."""

import re
from typing import NamedTuple

from affray.files.node import Node
from affray.words import fold

_LONGEST = 20  # letters in one form


class Pronouns(NamedTuple):
    they: str
    them: str
    their: str
    theirs: str
    themselves: str


THEY = Pronouns("they", "them", "their", "theirs", "themselves")
_USUAL = {
    "she": Pronouns("she", "her", "her", "hers", "herself"),
    "he": Pronouns("he", "him", "his", "his", "himself"),
    "it": Pronouns("it", "it", "its", "its", "itself"),
    "they": THEY,
}


def read_pronouns(node: Node) -> Pronouns | None:
    """Of several sets, as in she/they, the first is used."""
    forms = re.split(r"\s*[/,]\s*|\s+", fold("/".join(each.word("pronouns") for each in node.each())))
    if forms in ([""], ["none"], ["any"]):
        return None
    if all(re.fullmatch(rf"[^\W\d_]{{1,{_LONGEST}}}", form) for form in forms):
        if forms[0] in _USUAL:
            return _USUAL[forms[0]]
        if 3 <= len(forms) <= len(THEY):
            return Pronouns(*forms, *(forms[2].removesuffix("s") + "s", f"{forms[1]}self")[len(forms) - 3 :])
    raise node.expected("she, he, they or it, or three forms such as xe/xem/xyr")
