"""Sorts a chain into its strongly connected components."""

from affray.engine.parts import NOBODY
from affray.kernel.compiled.chain import Chain
from affray.kernel.compiled.graph import NODE
from affray.native.primitives import apart, resize


def sort_all(chain: Chain) -> None:
    resize(chain.sorted, 0)
    for node in range(len(chain.component)):
        chain.component[node] = 0
    for node in range(len(chain.component)):
        if chain.component[node] == 0:
            sort_from(chain, node)


@apart
def sort_from(chain: Chain, root: int) -> None:
    """Tarjan's algorithm, without recursion. `component` is 0 for a node not yet met, and minus its age while open."""
    nodes, edges, age = chain.walk.nodes, chain.walk.edges, 0
    if chain.component[root] == 0:
        chain.trail.append(root)
    while len(chain.trail):
        node = chain.trail[len(chain.trail) - 1]
        if chain.component[node] == 0:
            age += 1
            chain.component[node], chain.low[node], chain.cursor[node] = -age, age, nodes[node].first
            chain.open.append(node)
        at, last = chain.cursor[node], nodes[node].last
        while at < last and chain.component[edges[at].link & NODE] != 0:
            if chain.component[edges[at].link & NODE] < 0:
                chain.low[node] = min(chain.low[node], chain.low[edges[at].link & NODE])
            at += 1
        chain.cursor[node] = at
        if at < last:
            chain.trail.append(edges[at].link & NODE)
            continue
        resize(chain.trail, len(chain.trail) - 1)
        if chain.low[node] == -chain.component[node]:
            _close_component(chain, node)


def _close_component(chain: Chain, node: int) -> None:
    start, member = len(chain.sorted), NOBODY
    while member != node:
        member = chain.open.pop(len(chain.open) - 1)
        chain.cursor[member] = len(chain.sorted)
        chain.sorted.append(member)
    for at in range(start, len(chain.sorted)):
        chain.component[chain.sorted[at]] = len(chain.sorted)
