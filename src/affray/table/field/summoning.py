"""Keeps a reserve in the scene for each ally that a sheet can summon."""

import zlib

from affray.encounter.entrants import Entrant, check_count
from affray.engine import clocks, health, indexes
from affray.engine.parts import NOBODY, ROUNDS
from affray.engine.state import REMOVED, STANDING, Fighter, Reserve
from affray.files.node import NOTHING
from affray.program import pools
from affray.refusal import Refused
from affray.rules.lists import Cast
from affray.rules.model import SUMMONED, Ally
from affray.rules.sheets import read_holding
from affray.rules.summons import check_lists, check_summons_nobody, names_for
from affray.table.field import order
from affray.table.field.scene import Scene
from affray.words import fold


def enrol(scene: Scene, fighter: int, summoner: int = NOBODY, origin: int = 0) -> None:
    """One whose origin is no longer on its summoner's sheet stays its time, and cannot be called again."""
    sheet, program = scene.sheets[fighter], scene.program
    check_summons_nobody(scene.names[fighter], sheet.usable)
    allies = scene.sheets[summoner].allies if summoner != NOBODY else ()
    ability, rounds = next(((each.ability, each.rounds) for each in allies if _origin(each) == origin), (NOBODY, 0))
    fresh = pools.fresh(scene.rules, sheet, program.kit(sheet).most, sheet.max_hp, sheet.max_mp)
    holding, condition = read_holding(sheet, NOTHING), program.number(SUMMONED)
    scene.state.reserves.append(Reserve(fighter, summoner, origin, ability, rounds, condition, fresh, holding))


def enter_reserves(scene: Scene) -> list[Ally]:
    """Those that the fight lacks, not yet in the order."""
    known, fighters = {(each.summoner, each.origin) for each in scene.state.reserves}, list(scene.roster.glance())
    summoners = (fighters[index] for index in scene.present())
    wanted = [(each, ally) for each in summoners for ally in scene.sheets[each.index].allies]
    check_count(len(set(scene.present()) - scene.summoned().keys()) + len(wanted), NOTHING)
    lacking = [(each, ally) for each, ally in wanted if (each.index, _origin(ally)) not in known]
    gone = {each.fighter for each in scene.state.reserves if not _can_appear(scene, each)}
    taken = [name for index, name in enumerate(scene.names) if index not in gone] if lacking else []
    for (summoner, ally), name in zip(lacking, names_for([ally.name for _, ally in lacking], taken), strict=True):
        sheet, side = ally.sheet, scene.sides[summoner.side]
        fighter = scene.enter(Entrant(name, side, sheet, sheet.max_hp, sheet.max_mp, 0, None, ""))
        fighter.status, fighter.x, fighter.y = REMOVED, summoner.x, summoner.y
        enrol(scene, fighter.index, summoner.index, _origin(ally))
    return [ally for _, ally in lacking]


def keep_up(scene: Scene) -> None:
    """After the GM's hand, which can change any sheet, side, name or place."""
    state = scene.state
    if not state.reserves and not any(sheet.allies for sheet in set(scene.sheets)):
        return
    earlier, state.reserves = state.reserves, []
    for each in earlier:
        enrol(scene, each.fighter, each.summoner, each.origin)
    check_lists(scene.rules, enter_reserves(scene), Cast(scene.names, scene.effects(), bool(scene.map)))
    seated = {place.fighter for place in state.order}
    others = {fold(scene.names[index]) for index in scene.present()}
    for each in (each for each in reversed(state.reserves) if each.summoner != NOBODY and _can_appear(scene, each)):
        ally = state.fighters[each.fighter]
        ally.side = state.fighters[each.summoner].side
        if ally.index not in seated:
            order.seat_after(scene, ally, each.summoner)
        if ally.status == REMOVED and fold(scene.name(ally)) in others:
            scene.names[ally.index] = next(names_for([scene.name(ally)], scene.names))
    indexes.rebuild(state)


def stay_for(scene: Scene, fighter: Fighter, rounds: int) -> None:
    """Of one that the GM has brought in."""
    if fighter.status != STANDING:
        raise Refused("one who comes for some rounds vanishes when it falls. Give it 1 HP or more.")
    enrol(scene, fighter.index)
    clocks.start(scene.state, fighter, scene.program.number(SUMMONED), ROUNDS, rounds)


def let_time_pass(scene: Scene) -> None:
    """No ally outlasts a rest."""
    for index in (each for each in scene.present() if each in scene.summoned()):
        health.set_status(scene.state, scene.state.fighters[index], REMOVED)


def check_free_to_change_sides(scene: Scene, fighter: Fighter) -> None:
    if (summoner := scene.summoned().get(fighter.index, NOBODY)) != NOBODY:
        raise Refused(f"{scene.name(fighter)} is on {scene.names[summoner]}'s side. Remove it, and add another.")


def _can_appear(scene: Scene, reserve: Reserve) -> bool:
    """Or is there now."""
    fighters = scene.state.fighters
    if fighters[reserve.fighter].status != REMOVED:
        return True
    return reserve.ability != NOBODY and fighters[reserve.summoner].status != REMOVED


def _origin(ally: Ally) -> int:
    return zlib.crc32(ally.origin.encode())
