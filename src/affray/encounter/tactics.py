"""The tactics that a flag or a command imposes, over whatever the files say."""

from collections.abc import Iterable, Mapping, Sequence

from affray.files.node import Node, Vocabulary
from affray.refusal import Refused
from affray.rules.model import TACTICS
from affray.words import quote

Tactic = str | Iterable[str] | Mapping[str, str] | None  # NAME or SIDE=NAME, several of those, or names by side
EVERY_SIDE = ""
NAMES = Vocabulary("tactic", TACTICS)


def imposed_on(side: str, imposed: Mapping[str, str]) -> str | None:
    return imposed.get(side) or imposed.get(EVERY_SIDE)


def read_imposed(tactic: Tactic, sides: Sequence[str], where: str = "--tactic") -> dict[str, str]:
    """The names by side."""
    if isinstance(tactic, Mapping):
        tactic = [f"{side}={name}" if side else str(name) for side, name in tactic.items()]
    imposed: dict[str, str] = {}
    for text in (
        tactic if isinstance(tactic, Iterable) and not isinstance(tactic, str) else [tactic] * (tactic is not None)
    ):
        whose, _, name = str(text).rpartition("=")
        side = Node(where, whose).one_of("side", list(sides)) if whose.strip() else EVERY_SIDE
        name = Node(where, name).choice(NAMES)
        if imposed.setdefault(side, name) != name:
            whom = quote(side) if side else "every side"
            raise Refused(f"{whom} is given two tactics. Keep one, or name a side, as in {sides[0]}={name}.", where)
    return imposed
