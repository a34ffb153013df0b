"""Adds up what happens along a solved chain, over the fights that end."""

from affray.engine.parts import NOBODY
from affray.kernel.compiled.chain import Chain
from affray.kernel.compiled.draws import SIZE, SIZE_BITS, same_but_for_damage
from affray.kernel.compiled.graph import MERGED, NODE, NOTES, NOTES_AT, TAKEN_AT, rounds_of


def add_up(chain: Chain, ends: list[float]) -> None:
    """`ends` has each node's chance of leading to an ending."""
    walk, roots = chain.walk, chain.openings.roots
    for root in range(len(roots)):
        chain.totals[0] += chain.root_chances[root] * ends[roots[root] & NODE] * rounds_of(roots[root])
    for number in range(len(walk.nodes)):
        node, visits, rounds, taken = walk.nodes[number], chain.visits[number], 0.0, 0.0
        table = walk.drawn[number] if node.striker != NOBODY else 0
        column, end = table >> SIZE_BITS, (table >> SIZE_BITS) + (table & SIZE) + 1
        for at in range(node.first, node.last if visits > 0 else 0):
            edge = walk.edges[at]
            reaching = visits * ends[edge.link & NODE]
            rounds += reaching * edge.chance * rounds_of(edge.link)
            taken += reaching * edge.chance * (edge.link >> TAKEN_AT)
            chain.noted[(edge.link >> NOTES_AT) & NOTES] += reaching * edge.chance
            if node.striker != NOBODY:
                column = _count_columns(chain, node.striker, column, end, edge.link & MERGED, reaching)
        chain.totals[0] += rounds
        chain.totals[1 + node.striker] += taken


def _count_columns(chain: Chain, striker: int, column: int, end: int, merged: int, reaching: float) -> int:
    """Those that one edge stands for. Gives the next."""
    columns, row = chain.walk.fight.columns, striker * len(chain.walk.fight.columns)
    chain.struck[row + column] += reaching
    outcome, column = columns[column].outcome, column + 1
    while merged and column < end and same_but_for_damage(outcome, columns[column].outcome):
        chain.struck[row + column] += reaching
        column += 1
    return column
