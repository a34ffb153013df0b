"""Dice that stand for a sheet's HP or its count."""

import re
from typing import NamedTuple

from affray import limits
from affray.dice.formula import Apply, Dice, Formula, Number, Sum, check_dice, walk
from affray.files.node import Node
from affray.refusal import Refused, located
from affray.words import quote


class Rolled(NamedTuple):
    text: str
    formula: Formula
    least: int
    most: int

    @property
    def usual(self) -> int:
        return (self.least + self.most) // 2


def read_rolled(node: Node, floor: int) -> Rolled | None:
    """None if there are no dice. A roll below the `floor` counts as that."""
    if not re.search(r"(?i)(?<![a-z])d\s*[0-9%]", node.text or ""):
        return None
    formula = node.formula()
    with located(node.where):
        least, most = (max(floor, each) for each in _span(formula, node))
        check_dice(sum(_span(each.count, node)[1] for each in walk(formula) if isinstance(each, Dice)))
    if most > limits.NUMBER:
        raise node.refuse(f"{quote(node.word())} can come to more than the limit of a million (1,000,000).")
    if not most:
        raise node.expected("dice that can come to 1 or more")
    return Rolled(" ".join(node.word().split()), formula, least, most)


def _span(formula: Formula, node: Node) -> tuple[int, int]:
    match formula:
        case Number(value):
            return value, value
        case Dice(Number(count), faces, keep, False, 0):
            kept = min(count, abs(keep) or count)
            return kept, kept * faces
        case Sum(terms):
            spans = [sorted(sign * end for end in _span(each, node)) for sign, each in terms]
            return sum(low for low, _ in spans), sum(high for _, high in spans)
        case Apply("*", (one, other)):
            ends = [a * b for a in _span(one, node) for b in _span(other, node)]
            return min(ends), max(ends)
    raise Refused(f"{node.under} can be plain dice and numbers, such as 2d6+3, but is {quote(node.word())}.")
