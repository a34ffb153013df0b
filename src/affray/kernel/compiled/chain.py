"""The Markov chain that a walk has found, with room to solve it in."""

from dataclasses import dataclass, field

from affray.kernel.compiled.graph import Walk
from affray.kernel.compiled.walk import Openings

DENSE_SIDE = 2048  # the largest component that is solved by elimination


@dataclass(slots=True)
class Measure:
    """Something that is worked out backward from the endings."""

    values: list[float] = field(default_factory=list)  # by node
    timed: int = 0  # each round on the way costs 1
    endless: float = 0.0  # the value of a fight that never ends
    same: float = 1e-12  # a difference that counts as none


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
    noted: list[float] = field(default_factory=list)  # how often each set of notes is made,
    struck: list[float] = field(default_factory=list)  # and by fighter and column, how often that is drawn from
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
    ends: Measure = field(default_factory=Measure)
