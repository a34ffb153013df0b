"""The rolls of initiative that a simulated fight begins with."""

from collections.abc import Hashable

from affray.engine.state import Fighter
from affray.kernel.compiled.lineup import Lineup, Rolled, Unit
from affray.program.formulas import Compiler
from affray.table.field.order import tie_breaks, units
from affray.table.field.scene import Scene


def alike(fighter: Fighter) -> Hashable:
    return fighter.kit, fighter.holding, *fighter.pools, *fighter.clocks


def lineup(scene: Scene, compiler: Compiler, unordered: bool, varies: bool = False) -> Lineup:
    """If it `varies`, the fighters differ from fight to fight, and so may what breaks their ties."""
    if unordered and not scene.rules.rolled_once:
        everyone, room = Unit(0, 0, len(scene.roster), compiler.terms.zero, 0, []), [Rolled(0, 0)]
        return Lineup([everyone], 1, scene.opener, room, room, [0, 0])
    rolling = units(scene) if unordered else []
    known = {alike(fighter): fighter for fighter, _ in rolling}
    ties = {like: tuple(tie_breaks(scene, fighter)) for like, fighter in known.items()}
    ranks = {tie: rank for rank, tie in enumerate(sorted(set(ties.values())))}
    terms, ways = {}, {}
    for like, fighter in known.items():
        sheet = scene.sheets[fighter.index]
        scope = compiler.scope(sheet, sheet.usable[fighter.holding])
        given = sheet.initiative
        terms[like] = compiler.compile(scope.initiative(), scope) if given is None else compiler.terms.number(given)
        ways[like] = [compiler.compile(scope.meaning("", tie), scope) for tie in scene.rules.ties if varies]
    found = [
        Unit(fighter.index, members[0].index, members[-1].index + 1, terms[like], ranks[ties[like]], ways[like])
        for fighter, members in rolling
        for like in [alike(fighter)]
    ]
    room = [Rolled(0, 0)] * len(found)
    return Lineup(found, len(ranks), scene.opener, room, room, [0] * (len(found) + 1))
