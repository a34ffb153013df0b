"""The chance that a chain ends in each round."""

from affray.kernel.compiled.chain import Chain
from affray.kernel.compiled.graph import NODE, rounds_of
from affray.native.primitives import resize


def _sort_within_rounds(chain: Chain) -> None:
    """Puts in `sorted` an order in which every edge that stays within a round runs forward (Kahn's algorithm)."""
    nodes, edges, before = chain.walk.nodes, chain.walk.edges, chain.low
    resize(chain.sorted, 0)
    for number in range(len(nodes)):
        before[number] = 0
        chain.mass[number] = chain.later[number] = 0.0
    for node in nodes:
        for at in range(node.first, node.last):
            before[edges[at].link & NODE] += rounds_of(edges[at].link) == 0
    for number in range(len(nodes)):
        if before[number] == 0:
            chain.sorted.append(number)
    for number in chain.sorted:
        for at in range(nodes[number].first, nodes[number].last):
            if rounds_of(edges[at].link) == 0:
                before[edges[at].link & NODE] -= 1
                if before[edges[at].link & NODE] == 0:
                    chain.sorted.append(edges[at].link & NODE)


def _deliver(chain: Chain, link: int, amount: float) -> None:
    if rounds_of(link):
        chain.later[link & NODE] += amount
    else:
        chain.mass[link & NODE] += amount


def list_rounds(chain: Chain, ended: float) -> None:
    """Plays the chain forward a round at a time, until nearly every fight that ends has, or that gets costly."""
    nodes, edges = chain.walk.nodes, chain.walk.edges
    _sort_within_rounds(chain)
    for root in range(len(chain.openings.roots)):
        _deliver(chain, chain.openings.roots[root], chain.root_chances[root])
    to_come, effort = ended, 20_000_000 + 20 * len(edges)
    tail = ended * (1e-9 if len(edges) < 100_000 else 1e-4)
    negligible = tail / len(nodes) * (1e-3 if len(edges) < 100_000 else 1.0)
    for number in range(len(chain.by_round)):
        for node in chain.sorted:
            amount, chain.mass[node] = chain.mass[node], 0.0
            if amount <= negligible:
                to_come -= amount
            else:
                first, last = nodes[node].first, nodes[node].last
                chain.by_round[number] += amount if first == last else 0.0
                effort -= last - first
                for at in range(first, last):
                    _deliver(chain, edges[at].link, amount * edges[at].chance)
        to_come, effort = to_come - chain.by_round[number], effort - len(nodes)
        if to_come <= tail or effort < 0:
            return
        for node in range(len(nodes)):
            chain.mass[node], chain.later[node] = chain.later[node], 0.0
