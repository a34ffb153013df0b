"""Solves a walk that has choices in it, and leaves each decision with only the edges that best play takes.

Values are those of one side: a half for a win, minus a half for a loss, and 0 if nobody wins or the fight never ends.
Each component is solved by improving strategies, after Hoffman and Karp. Iterating on values would not do: where
fighters can pass or heal in a circle, a wrong value can hold itself up.
"""

from dataclasses import dataclass, field

from affray.engine.parts import NOBODY
from affray.kernel.compiled.chain import Chain, Measure
from affray.kernel.compiled.components import sort_all, sort_from
from affray.kernel.compiled.graph import NODE, TAKEN_AT, TOO_LARGE, WALKED, Edge
from affray.kernel.compiled.values import along, evaluate
from affray.native.primitives import apart, peek, resize

_TOGETHER = 8  # improvements that both sides make at once. That is quicker, but might go round for ever.


@dataclass(slots=True)
class Game:
    """While it is solved, a decision's node has only its first edge, which is the choice that stands."""

    chain: Chain
    side: int
    value: Measure = field(default_factory=Measure)
    # Minus the rounds that are still to come. A fight that never ends counts as a million.
    time: Measure = field(default_factory=lambda: Measure([], 1, -1e6, 1e-7))
    # A number for each node, once it is known how many there are.
    last: list[int] = field(default_factory=list)  # where its choices end
    held: list[int] = field(default_factory=list)
    members: list[int] = field(default_factory=list)  # of the component in hand


def play_best(game: Game) -> int:
    chain, nodes, start = game.chain, game.chain.walk.nodes, 0
    sort_all(chain)
    while start < len(nodes) and chain.effort >= 0:
        end = chain.component[chain.sorted[start]]
        resize(game.members, 0)
        for at in range(start, end):
            node = chain.sorted[at]
            game.members.append(node)
            game.last[node] = nodes[node].last
            if _sign(game, node):
                nodes[node].last = nodes[node].first + 1
        _guess(game)
        _solve(game, start)
        _break_ties(game, start)
        start = end
    return WALKED if chain.effort >= 0 else TOO_LARGE


def _sign(game: Game, node: int) -> int:
    """1 if the side chooses there, -1 if its foe does, and else 0."""
    chooser = game.chain.walk.choosers[node]
    return 0 if chooser == NOBODY else 1 if chooser == game.side else -1


def _guess(game: Game) -> None:
    """Good first choices save most of the improving."""
    walk = game.chain.walk
    for _ in range(3 if len(game.members) > 1 else 0):
        for number in game.members:
            node, total = walk.nodes[number], 0.0
            _choose(game, number, _sign(game, number), game.value)
            for at in range(node.first, node.last):
                total += walk.edges[at].chance * game.value.values[walk.edges[at].link & NODE]
            game.value.values[number] = total


def _solve(game: Game, start: int) -> None:
    """The side changes its choices only once the foe has the best reply to them."""
    changed, tries = 1, 0
    while changed and game.chain.effort >= 0:
        _evaluate(game, start, game.value)
        changed, tries = _improve(game, -1), tries + 1
        if tries <= _TOGETHER:
            changed |= _improve(game, 1)
        changed = changed or _hold_out(game, -1) or (tries > _TOGETHER and _improve(game, 1)) or _hold_out(game, 1)


@apart
def _evaluate(game: Game, start: int, measure: Measure) -> None:
    """Under the choices that stand, the component falls into smaller ones."""
    chain = game.chain
    if len(game.members) > 1:
        resize(chain.sorted, start)
        for node in game.members:
            chain.component[node] = 0
        for node in game.members:
            sort_from(chain, node)
        resize(chain.sorted, len(chain.walk.nodes))
    evaluate(chain, measure, start, start + len(game.members))
    chain.effort -= 20 * len(game.members)
    if peek(chain.walk.fight.halt):
        chain.effort = -1


@apart
def _improve(game: Game, sign: int) -> int:
    changed = 0
    for node in game.members:
        if _sign(game, node) == sign:
            changed |= _choose(game, node, sign, game.value)
    return changed


@apart
def _choose(game: Game, node: int, sign: int, measure: Measure) -> int:
    """Takes the best choice, if it is better than the one that stands. Gives whether it is."""
    edges, first = game.chain.walk.edges, game.chain.walk.nodes[node].first
    if not sign:
        return 0
    best = first
    most = sign * along(measure, edges[first].link) + measure.same
    game.chain.effort -= game.last[node] - first
    for at in range(first + 1, game.last[node]):
        worth = sign * along(measure, edges[at].link)
        if worth > most:
            best, most = at, worth
    edges[first], edges[best] = edges[best], edges[first]
    return best != first


@apart
def _hold_out(game: Game, sign: int) -> int:
    """Has one who is behind keep the fight from ending, where it can. No single choice shows that as a gain."""
    edges, shrinks, changed = game.chain.walk.edges, True, 0
    for node in game.members:
        game.held[node] = sign * game.value.values[node] < -game.value.same and game.last[node] > 0
    while shrinks and game.chain.effort >= 0:
        shrinks = False
        game.chain.effort -= 4 * len(game.members)
        for node in game.members:
            if game.held[node] and _way_to_stay(game, node, sign) == NOBODY:
                game.held[node], shrinks = 0, True
    for node in game.members:
        if game.held[node] and _sign(game, node) == sign and not shrinks:
            first, way = game.chain.walk.nodes[node].first, _way_to_stay(game, node, sign)
            edges[first], edges[way] = edges[way], edges[first]
            changed |= way != first
    for node in game.members:
        game.held[node] = 0
    return changed


def _way_to_stay(game: Game, number: int, sign: int) -> int:
    """An edge that stays among the held nodes at no loss, or NOBODY if chance or the other side can leave them."""
    walk, whose = game.chain.walk, _sign(game, number)
    node, values = walk.nodes[number], game.value.values
    # The foe is replying to choices that stand, while the side must allow for every reply that is as good.
    for at in range(node.first, node.last if whose > sign else game.last[number]):
        to = walk.edges[at].link & NODE
        if not whose or at == node.first or whose * (values[to] - values[number]) >= -game.value.same:
            if whose == sign and game.held[to]:
                return at
            if whose != sign and not game.held[to]:
                return NOBODY
    return NOBODY if whose == sign else node.first


def _break_ties(game: Game, start: int) -> None:
    """Of the best choices, all sides take those that end the fight soonest."""
    changed = 1
    for number in game.members:
        _keep_equals(game, number, _sign(game, number), game.value)
    while changed and game.chain.effort >= 0:
        _evaluate(game, start, game.time)
        changed = 0
        for number in game.members:
            changed |= _choose(game, number, abs(_sign(game, number)), game.time)
    for number in game.members:
        if _sign(game, number):
            _keep_equals(game, number, 1, game.time)
            _share_out(game, number)


def _share_out(game: Game, number: int) -> None:
    """Those of the lowest rank differ only in their target or spot. Each is as likely, so no place in a file counts."""
    node, edges = game.chain.walk.nodes[number], game.chain.walk.edges
    lowest, node.last = edges[node.first].link >> TAKEN_AT, node.first
    for at in range(node.first, game.last[number]):
        lowest = min(lowest, edges[at].link >> TAKEN_AT)
    for at in range(node.first, game.last[number]):
        if edges[at].link >> TAKEN_AT == lowest:
            edges[node.last] = edges[at]
            node.last += 1
    for at in range(node.first, node.last):
        edges[at] = Edge(edges[at].link - (lowest << TAKEN_AT), 1 / (node.last - node.first))


@apart
def _keep_equals(game: Game, node: int, sign: int, measure: Measure) -> None:
    """Drops the choices that are worse than the one that stands."""
    edges, first = game.chain.walk.edges, game.chain.walk.nodes[node].first
    if sign:
        kept = first
        least = sign * along(measure, edges[first].link) - measure.same
        for at in range(first, game.last[node]):
            edges[kept] = edges[at]
            kept += sign * along(measure, edges[at].link) >= least
        game.last[node] = kept


def chances_to_win(game: Game) -> int:
    """Once best play is found, and with `value` set to 1 for the side's wins and to 0 for all else."""
    sort_all(game.chain)
    evaluate(game.chain, game.value, 0, len(game.last))
    return WALKED if game.chain.effort >= 0 else TOO_LARGE
