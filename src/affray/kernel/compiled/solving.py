"""Solves a chain, one strongly connected component at a time."""

from affray.engine.parts import NOBODY
from affray.kernel.compiled.chain import DENSE_SIDE, Chain
from affray.kernel.compiled.components import sort_all
from affray.kernel.compiled.elimination import SMALL, factor
from affray.kernel.compiled.graph import (
    ELSEWHERE,
    HURT,
    NODE,
    STRUCK,
    TAKEN_AT,
    TOO_LARGE,
    WALKED,
)
from affray.kernel.compiled.rounds import list_rounds
from affray.kernel.compiled.totals import add_up
from affray.kernel.compiled.values import evaluate, has_way_out
from affray.native.primitives import peek

_LEFT_OVER = 1e-15  # of what came into a component, when sweeping it is done
_SAME = 1e-13  # a relative change that counts as none


def settle(chain: Chain) -> int:
    """Leaves in `visits` the chance of each ending."""
    nodes = chain.walk.nodes
    sort_all(chain)
    for root in range(len(chain.openings.roots)):
        chain.mass[chain.openings.roots[root] & NODE] += chain.root_chances[root]
    ended, ends = _flow_through(chain), chain.ends.values
    for node in range(len(nodes)):
        ends[node] = 1.0
    if chain.stalemate[ELSEWHERE] + chain.stalemate[STRUCK] + chain.stalemate[HURT] > 0:
        evaluate(chain, chain.ends, 0, len(nodes))
    add_up(chain, ends)
    if chain.effort < 0:
        return TOO_LARGE
    list_rounds(chain, ended)
    return WALKED


def _flow_through(chain: Chain) -> float:
    """Carries `mass` down the chain until none is left, and gives how much of it reaches an ending."""
    ended, end = 0.0, len(chain.sorted)
    while end > 0 and chain.effort >= 0:
        start, entering = end, 0.0
        while start > 0 and chain.component[chain.sorted[start - 1]] == end:
            start -= 1
            entering += chain.mass[chain.sorted[start]]
            chain.visits[chain.sorted[start]] = 0.0
        first = chain.sorted[start]
        if chain.walk.nodes[first].first == chain.walk.nodes[first].last:
            chain.visits[first], chain.mass[first] = entering, 0.0
            ended += entering
        elif entering > 0:
            if has_way_out(chain, start, end):
                _drain(chain, start, end, entering)
            else:
                chain.stalemate[_how_stuck(chain, start, end)] += entering
                _clear(chain, start, end)
        end = start
    return ended


def _how_stuck(chain: Chain, start: int, end: int) -> int:
    stuck = ELSEWHERE
    for member in range(start, end):
        node = chain.walk.nodes[chain.sorted[member]]
        for at in range(node.first, node.last):
            link = chain.walk.edges[at].link
            stuck = max(stuck, HURT if link >> TAKEN_AT else STRUCK * (node.striker != NOBODY))
    return stuck


def _drain(chain: Chain, start: int, end: int, entering: float) -> None:
    """Sweeps a large component until it is empty. One that is small, or will not empty, is solved outright."""
    size, sweeps, left = end - start, 0, entering
    while size > SMALL and (size > DENSE_SIDE or sweeps < size // 4):
        leaked = _sweep(chain, start, end)
        before, left, sweeps = left, 0.0, sweeps + 1
        for at in range(start, end):
            left += chain.mass[chain.sorted[at]]
        if left > 0 and _keeps_its_shape(chain, start, end, left) and leaked > 0 and sweeps > 1:
            # From here each sweep is the last one scaled down, so all the rest add up to one sweep scaled up.
            for at in range(start, end):
                chain.mass[chain.sorted[at]] *= before / leaked
            _sweep(chain, start, end)
            left = 0.0
        if peek(chain.walk.fight.halt):
            chain.effort = -1
        if left <= entering * _LEFT_OVER or chain.effort < 0:
            _clear(chain, start, end)
            return
    factor(chain, start, end)
    matrix, width = chain.matrix, size + 1
    for pivot in range(size - 1, -1, -1):
        for row in range(pivot + 1, size):
            matrix[size * width + pivot] += matrix[size * width + row] * matrix[row * width + pivot]
        chain.visits[chain.sorted[start + pivot]] += matrix[size * width + pivot]
        _push(chain, chain.sorted[start + pivot], matrix[size * width + pivot], end)
    _clear(chain, start, end)


def _clear(chain: Chain, start: int, end: int) -> None:
    for at in range(start, end):
        chain.mass[chain.sorted[at]] = 0.0


def _sweep(chain: Chain, start: int, end: int) -> float:
    leaked = 0.0
    for at in range(end - 1, start - 1, -1):
        node = chain.sorted[at]
        amount, chain.mass[node] = chain.mass[node], 0.0
        chain.visits[node] += amount
        leaked += _push(chain, node, amount, end)
    return leaked


def _keeps_its_shape(chain: Chain, start: int, end: int, total: float) -> bool:
    same = True
    for at in range(start, end):
        share = chain.mass[chain.sorted[at]] / total
        same = same and abs(share - chain.shape[at]) <= share * _SAME
        chain.shape[at] = share
    return same


def _push(chain: Chain, node: int, amount: float, component: int) -> float:
    """Sends an amount along a node's edges, and gives how much of it leaves the component."""
    first, last, leaving = chain.walk.nodes[node].first, chain.walk.nodes[node].last, 0.0
    chain.effort -= last - first
    for at in range(first, last):
        edge = chain.walk.edges[at]
        chain.mass[edge.link & NODE] += amount * edge.chance
        leaving += edge.chance * (chain.component[edge.link & NODE] != component)
    return amount * leaving
