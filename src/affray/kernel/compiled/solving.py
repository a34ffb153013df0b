"""Solves a chain, one strongly connected component at a time."""

from affray.engine.parts import NOBODY
from affray.kernel.compiled.chain import DENSE_SIDE, Chain
from affray.kernel.compiled.components import sort_all
from affray.kernel.compiled.elimination import SMALL, factor
from affray.kernel.compiled.graph import ELSEWHERE, HURT, NODE, NODE_BITS, ROUND_BITS, ROUNDS, STRUCK, TOO_LARGE, WALKED
from affray.kernel.compiled.rounds import list_rounds
from affray.native.primitives import peek

_LEFT_OVER = 1e-15  # of what came into a component, when sweeping it is done
_SAME = 1e-13  # a relative change that counts as none


def settle(chain: Chain) -> int:
    """Leaves in `visits` the chance of each ending."""
    nodes = chain.walk.nodes
    sort_all(chain)
    for root in range(len(chain.openings.roots)):
        chain.mass[chain.openings.roots[root] & NODE] += chain.root_chances[root]
    ended = _flow_through(chain, chain.visits, True)
    if chain.stalemate[ELSEWHERE] + chain.stalemate[STRUCK] + chain.stalemate[HURT] == 0:
        for root in range(len(chain.openings.roots)):
            chain.totals[0] += chain.root_chances[root] * (chain.openings.roots[root] >> NODE_BITS)
        for number in range(len(nodes)):
            rounds = taken = 0.0
            for at in range(nodes[number].first, nodes[number].last):
                edge = chain.walk.edges[at]
                rounds += edge.chance * ((edge.link >> NODE_BITS) & ROUNDS)
                taken += edge.chance * (edge.link >> NODE_BITS + ROUND_BITS)
            chain.totals[0] += chain.visits[number] * rounds
            chain.totals[1 + nodes[number].striker] += chain.visits[number] * taken
    elif ended > 0:
        for total in range(len(chain.totals)):
            _total_where_it_ends(chain, total)
    if chain.effort < 0:
        return TOO_LARGE
    list_rounds(chain, ended)
    return WALKED


def _flow_through(chain: Chain, visits: list[float], counting: bool) -> float:
    """Carries `mass` down the chain until none is left, and gives how much of it reaches an ending."""
    ended, end = 0.0, len(chain.sorted)
    while end > 0 and chain.effort >= 0:
        start, entering = end, 0.0
        while start > 0 and chain.component[chain.sorted[start - 1]] == end:
            start -= 1
            entering += chain.mass[chain.sorted[start]]
            visits[chain.sorted[start]] = 0.0
        first = chain.sorted[start]
        if chain.walk.nodes[first].first == chain.walk.nodes[first].last:
            visits[first], chain.mass[first] = entering, 0.0
            ended += entering
        elif entering > 0:
            stuck = _how_stuck(chain, start, end)
            if stuck < 0:
                _drain(chain, visits, start, end, entering)
            else:
                chain.stalemate[stuck] += entering if counting else 0.0
                _clear(chain, start, end)
        end = start
    return ended


def _how_stuck(chain: Chain, start: int, end: int) -> int:
    """Below 0 if the component has a way out."""
    stuck = ELSEWHERE
    for member in range(start, end):
        node = chain.walk.nodes[chain.sorted[member]]
        for at in range(node.last - 1, node.first - 1, -1):
            link = chain.walk.edges[at].link
            if chain.component[link & NODE] != end:
                return -1
            stuck = max(stuck, HURT if link >> NODE_BITS + ROUND_BITS else STRUCK * (node.striker != NOBODY))
    return stuck


def _drain(chain: Chain, visits: list[float], start: int, end: int, entering: float) -> None:
    """Sweeps a large component until it is empty. One that is small, or will not empty, is solved outright."""
    size, sweeps, left = end - start, 0, entering
    while size > SMALL and (size > DENSE_SIDE or sweeps < size // 4):
        leaked = _sweep(chain, visits, start, end)
        before, left, sweeps = left, 0.0, sweeps + 1
        for at in range(start, end):
            left += chain.mass[chain.sorted[at]]
        if left > 0 and _keeps_its_shape(chain, start, end, left) and leaked > 0 and sweeps > 1:
            # From here each sweep is the last one scaled down, so all the rest add up to one sweep scaled up.
            for at in range(start, end):
                chain.mass[chain.sorted[at]] *= before / leaked
            _sweep(chain, visits, start, end)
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
        visits[chain.sorted[start + pivot]] += matrix[size * width + pivot]
        _push(chain, chain.sorted[start + pivot], matrix[size * width + pivot], end)
    _clear(chain, start, end)


def _clear(chain: Chain, start: int, end: int) -> None:
    for at in range(start, end):
        chain.mass[chain.sorted[at]] = 0.0


def _sweep(chain: Chain, visits: list[float], start: int, end: int) -> float:
    leaked = 0.0
    for at in range(end - 1, start - 1, -1):
        node = chain.sorted[at]
        amount, chain.mass[node] = chain.mass[node], 0.0
        visits[node] += amount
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


def _total_where_it_ends(chain: Chain, total: int) -> None:
    """Where some fights never end, each amount is sent down the chain from its edge, to see how much arrives."""
    nodes = chain.walk.nodes
    for root in range(len(chain.openings.roots) if total == 0 else 0):
        chain.mass[chain.openings.roots[root] & NODE] += chain.root_chances[root] * (
            chain.openings.roots[root] >> NODE_BITS
        )
    for number in range(len(nodes)):
        for at in range(nodes[number].first, nodes[number].last if total in (0, 1 + nodes[number].striker) else 0):
            edge = chain.walk.edges[at]
            amount = edge.link >> NODE_BITS + ROUND_BITS if total else (edge.link >> NODE_BITS) & ROUNDS
            chain.mass[edge.link & NODE] += chain.visits[number] * edge.chance * amount
    chain.totals[total] = _flow_through(chain, chain.later, False)
