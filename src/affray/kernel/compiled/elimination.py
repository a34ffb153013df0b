"""Solves one component of a chain outright."""

from affray.kernel.compiled.chain import Chain
from affray.kernel.compiled.graph import NODE
from affray.native.primitives import apart, resize

SMALL = 24  # up to here, this is quicker than sweeping


@apart
def factor(chain: Chain, start: int, end: int) -> None:
    """Grassmann, Taksar and Heyman's elimination, which never subtracts and so keeps even tiny chances exact.

    The matrix has a row for each member and one for what enters, and a last column for what leaves. Afterwards,
    what lies below the diagonal is the share of each earlier row that was added.
    """
    matrix, size = chain.matrix, end - start
    width = size + 1
    resize(matrix, width * width)
    chain.effort -= width * width // 2
    for cell in range(width * width):
        matrix[cell] = 0.0
    for row in range(size):
        node = chain.walk.nodes[chain.sorted[start + row]]
        matrix[size * width + row] = chain.mass[chain.sorted[start + row]]
        for at in range(node.first, node.last):
            to = chain.walk.edges[at].link & NODE
            matrix[row * width + (chain.cursor[to] - start if chain.component[to] == end else size)] += (
                chain.walk.edges[at].chance
            )
    for pivot in range(size):
        leaving = 0.0
        for column in range(pivot + 1, width):
            leaving += matrix[pivot * width + column]
        for row in range(pivot + 1, width):
            if matrix[row * width + pivot] > 0:
                share = matrix[row * width + pivot] = matrix[row * width + pivot] / leaving
                chain.effort -= (width - pivot) // 2
                for column in range(pivot + 1, width):
                    matrix[row * width + column] += share * matrix[pivot * width + column]
        if chain.effort < 0 or not leaving > 0:
            chain.effort = -1
            return
