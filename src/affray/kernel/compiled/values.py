"""Works backward from a chain's endings, to what each node is worth."""

from affray.kernel.compiled.chain import DENSE_SIDE, Chain, Measure
from affray.kernel.compiled.elimination import SMALL, factor
from affray.kernel.compiled.graph import NODE, rounds_of
from affray.native.primitives import apart, peek

_STEP = 1e-4  # in rounds, so that of two ways that take as long, the one with less in it counts as the quicker
_SETTLED = 2e-15  # a relative change that counts as none


def along(measure: Measure, link: int) -> float:
    """What an edge is worth."""
    return measure.values[link & NODE] - ((rounds_of(link)) + _STEP if measure.timed else 0.0)


@apart
def evaluate(chain: Chain, measure: Measure, start: int, stop: int) -> None:
    """For these places in `sorted`. Endings have their values already."""
    while start < stop and chain.effort >= 0:
        first = chain.sorted[start]
        end = chain.component[first]
        if not has_way_out(chain, start, end):
            for at in range(start, end if chain.walk.nodes[first].first < chain.walk.nodes[first].last else start):
                measure.values[chain.sorted[at]] = measure.endless
        elif end - start == 1:
            measure.values[first] = _alone(chain, measure, first)
        elif end - start <= SMALL or not _sweep(chain, measure, start, end):
            _solve_outright(chain, measure, start, end)
        start = end


def has_way_out(chain: Chain, start: int, end: int) -> bool:
    for member in range(start, end):
        node = chain.walk.nodes[chain.sorted[member]]
        for at in range(node.last - 1, node.first - 1, -1):
            if chain.component[chain.walk.edges[at].link & NODE] != end:
                return True
    return False


def _alone(chain: Chain, measure: Measure, number: int) -> float:
    """Its value, with those of all other nodes as they stand."""
    node, total, leaving = chain.walk.nodes[number], 0.0, 0.0
    measure.values[number] = 0.0
    chain.effort -= 4 + node.last - node.first
    for at in range(node.first, node.last):
        edge = chain.walk.edges[at]
        total += edge.chance * along(measure, edge.link)
        leaving += edge.chance * (edge.link & NODE != number)
    return total / leaving


def _sweep(chain: Chain, measure: Measure, start: int, end: int) -> bool:
    """Gauss and Seidel's method. It gives up on a component that is slow to settle, if there is another way."""
    sweeps, size = 0, end - start
    while size > DENSE_SIDE or sweeps < size:
        settled, sweeps = True, sweeps + 1
        for at in range(start, end):
            node = chain.sorted[at]
            before = measure.values[node]
            measure.values[node] = _alone(chain, measure, node)
            settled &= abs(measure.values[node] - before) <= _SETTLED * max(0.5, abs(before))
        if peek(chain.walk.fight.halt):
            chain.effort = -1
        if settled or chain.effort < 0:
            return True
    return False


def _solve_outright(chain: Chain, measure: Measure, start: int, end: int) -> None:
    matrix, members, size = chain.matrix, chain.sorted, end - start
    width = size + 1
    factor(chain, start, end)
    for row in range(size if chain.effort >= 0 else 0):
        node, total = chain.walk.nodes[members[start + row]], 0.0
        for at in range(node.first, node.last):
            edge = chain.walk.edges[at]
            inside = measure.values[edge.link & NODE] if chain.component[edge.link & NODE] == end else 0.0
            total += edge.chance * (along(measure, edge.link) - inside)
        for pivot in range(row):
            total += matrix[row * width + pivot] * matrix[size * width + pivot]
        matrix[size * width + row] = total
    for row in range(size - 1 if chain.effort >= 0 else -1, -1, -1):
        total, leaving = matrix[size * width + row], matrix[row * width + size]
        for column in range(row + 1, size):
            total += matrix[row * width + column] * measure.values[members[start + column]]
            leaving += matrix[row * width + column]
        measure.values[members[start + row]] = total / leaving
