"""The Markov chain that a walk has found, with room to solve it in."""

from dataclasses import dataclass, field

from affray.kernel.compiled.graph import Walk
from affray.kernel.compiled.walk import Openings

DENSE_SIDE = 2048  # the largest component that is solved by elimination


@dataclass(slots=True)
class Chain:
    openings: Openings
    walk: Walk
    root_chances: list[float]
    matrix: list[float]
    # The answers. `totals` has the rounds that begin, then the HP that each fighter takes, over fights that end.
    totals: list[float]
    by_round: list[float]
    stalemate: list[float]  # by how far the stuck fight gets: ELSEWHERE, STRUCK or HURT
    effort: int
    # A number for each node, once it is known how many there are.
    component: list[int] = field(default_factory=list)  # where its component ends in `sorted`
    low: list[int] = field(default_factory=list)
    cursor: list[int] = field(default_factory=list)
    sorted: list[int] = field(default_factory=list)  # component by component, each after all that it leads to
    trail: list[int] = field(default_factory=list)
    open: list[int] = field(default_factory=list)
    mass: list[float] = field(default_factory=list)
    later: list[float] = field(default_factory=list)
    shape: list[float] = field(default_factory=list)
    visits: list[float] = field(default_factory=list)
