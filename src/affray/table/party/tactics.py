"""Fits a sheet's list and target to another fight than the one that they were written for."""

from contextlib import suppress

from affray.files.node import Node, Plain
from affray.refusal import Refused
from affray.rules.lists import Cast, checked
from affray.rules.model import RuleSet, Sheet
from affray.rules.tactic import parts_of


def fitted(rules: RuleSet, tactic: Plain, owner: str, sheet: Sheet, cast: Cast) -> tuple[Plain, list[str]]:
    """Without what the cast does not have, and the words that were left out."""

    def fits(part: Plain) -> bool:
        with suppress(Refused):
            return checked(rules, node := Node.of(part), owner, sheet, cast) is node  # so Orc is not read as Orc Chief
        return False

    if fits(tactic):
        return tactic, []
    parts = parts_of(Node.of(tactic))
    target, lines = parts.target.text or "", [each.word() for each in parts.lines]
    unfit = [target] * (not fits({"target": target})) + [each for each in lines if not fits([each])]
    kept: dict[str, Plain] = {
        "name": parts.name.plain(),
        "target": "" if target in unfit else target,
        "flank": parts.flank.plain(),
        "list": [each for each in lines if each not in unfit],
    }
    kept = {word: value for word, value in kept.items() if value}
    return kept["list"] if list(kept) == ["list"] else kept or "", unfit
