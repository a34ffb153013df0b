"""Initiative: who stands where in the order, at the start and as the GM changes it."""

from collections.abc import Sequence
from functools import partial

from affray.dice.roller import Roller
from affray.dice.working import bare
from affray.engine import health, indexes, ranking, shifts, triggers, turns
from affray.engine.formulas import alone
from affray.engine.parts import NOBODY
from affray.engine.state import DEFEAT, DOWN, PUT_OFF, STANDING, Clock, Fighter, Place
from affray.rules.model import BY_NOBODY, BY_TICKS, INITIATIVE_ROLL, TICK
from affray.table.field.narrator import Narrator
from affray.table.field.scene import Scene
from affray.table.field.turn import can_be_put_off

_LOTS = 1 << 40  # so many that two fighters all but never draw the same


def tie_breaks(scene: Scene, fighter: Fighter) -> list[int]:
    scope = scene.scope(fighter)
    return [Roller().roll(scope.meaning("", tie), scope).value for tie in scene.rules.ties]


def roll_initiative(narrator: Narrator, fighter: Fighter, by_the_rules: bool = False) -> list[int]:
    """What the fighter's place is sorted by."""
    scene = narrator.scene
    value = None if by_the_rules else scene.sheets[fighter.index].initiative
    rolled = bare(value or 0)
    if value is None:
        scope = scene.scope(fighter)
        narrator.cup.next_roll()
        rolled = narrator.cup.roller().roll(scope.initiative(), scope)
        narrator.cup.check_used()
    whose = f", for all of {scene.sides[fighter.side]}" * scene.is_block(fighter.side)
    event = narrator.about(fighter, "initiative", f"has initiative {rolled}{whose}")
    event["working"], event["working_parts"] = {"initiative": str(rolled)}, {"initiative": rolled.tree()}
    return [rolled.value, *tie_breaks(scene, fighter), narrator.cup.lot(_LOTS)]


def units(scene: Scene) -> list[tuple[Fighter, list[Fighter]]]:
    """Who rolls initiative at the start, and for whom: each for itself, or one for a whole side.

    A summoned ally goes with whoever is listed before it, until it is seated after its summoner.
    """
    called, found = _called(scene), list[list[Fighter]]()
    for fighter in scene.roster:
        if found and (fighter.index in called or (scene.rules.by_sides and fighter.side == found[-1][0].side)):
            found[-1].append(fighter)
        else:
            found.append([fighter])
    return [(min(unit, key=lambda each: scene.sheets[each.index].initiative is None), unit) for unit in found]


def _called(scene: Scene) -> set[int]:
    return {ally for ally, summoner in scene.summoned().items() if summoner != NOBODY}


def _with_allies(scene: Scene, fighter: Fighter) -> list[int]:
    return [fighter.index, *(each.fighter for each in scene.state.reserves if each.summoner == fighter.index)]


def _roll_for_all(narrator: Narrator) -> list[tuple[list[int], list[Fighter]]]:
    before, scene = len(narrator.events), narrator.scene
    rolled = [(roll_initiative(narrator, leader), members, narrator.events[-1]) for leader, members in units(scene)]
    rolled.sort(key=lambda each: each[0], reverse=True)
    narrator.events[before:] = [event for _, _, event in rolled]
    return [(initiative, members) for initiative, members, _ in rolled]


def open_fight(narrator: Narrator) -> None:
    """Rolls initiative and starts the first turn."""
    scene, state = narrator.scene, narrator.scene.state
    rolled = _roll_for_all(narrator) if scene.rules.rolled_once else [([0], list(scene.roster))]
    called = _called(scene)
    keys = [([*key, -each.index], each) for key, members in rolled for each in members if each.index not in called]
    seats = [(key, index) for key, each in keys for index in _with_allies(scene, each)]
    scene.initiatives[:0] = [key for key, _ in seats]
    state.order[:0] = [Place(index, key[0]) for key, index in seats]
    admit(scene, list(state.fighters))
    if scene.opener != NOBODY and state.fighters[scene.opener].status == STANDING:
        narrator.about(state.fighters[scene.opener], "opener", "opens the fight with a free turn")
    turns.begin(state, scene.opener)


def seat_newcomer(narrator: Narrator, fighter: Fighter) -> None:
    """On a time line, its roll is counted from the present tick."""
    scene, state = narrator.scene, narrator.scene.state
    rolled = (
        [0]
        if scene.rules.order == BY_NOBODY
        else block_initiative(scene, fighter) or roll_initiative(narrator, fighter)
    )
    if scene.rules.order == BY_TICKS:
        scene.fill(fighter, TICK, state.progress.now + max(0, rolled[0]))
        insert(scene, fighter, [0])
    else:
        fighter.acted = int(insert(scene, fighter, rolled) < state.passed)


def move_in_time(scene: Scene, fighter: Fighter, tick: int) -> None:
    """The tick is counted from the start of this round. A turn that has not begun goes to whoever is now lowest."""
    state = scene.state
    scene.fill(fighter, TICK, max(0, tick))
    if state.round and can_be_put_off(state):
        state.progress.now, scene.current.acted = 0, PUT_OFF
        turns.next_turn(state)


def _catch_up(scene: Scene) -> None:
    """With an order that the engine has drawn afresh. Those who are in it win ties."""
    if scene.rules.redrawn:
        scene.initiatives = [*([place.initiative, _LOTS] for place in scene.state.order[:-1]), []]


def block_initiative(scene: Scene, fighter: Fighter) -> list[int] | None:
    """The highest among the fighter's friends, if they act as a block."""
    _catch_up(scene)
    for place, initiative in (
        zip(scene.state.order, scene.initiatives, strict=True) if scene.is_block(fighter.side) else ()
    ):
        if place.fighter not in (NOBODY, fighter.index) and scene.state.fighters[place.fighter].side == fighter.side:
            return initiative[:-1]
    return None


def turn_order(scene: Scene) -> list[tuple[int, int]]:
    """Each fighter with its initiative as that now is, from the first to go."""
    state = scene.state
    if scene.rules.order == BY_TICKS:
        ticks = {index: scene.pool(state.fighters[index], TICK)[0] + scene.ticks_before() for index in scene.present()}
        return sorted(ticks.items(), key=lambda each: (state.fighters[each[0]].status != STANDING, each[1]))
    present = set(scene.present())
    held = (at for at, place in enumerate(state.order) if place.fighter in present)
    places = (state.order[at] for at in sorted(held, key=partial(shifts.point_of_turn, state)))
    initiatives = {place.fighter: shifts.initiative(state, place) for place in places}
    awaited = {each.index: shifts.awaited(each) for each in scene.roster.glance()}
    ranks = {index: rank for rank, index in enumerate(initiatives)}

    def when(index: int) -> list[int]:
        """One who delays comes straight after the one that it waits for."""
        found = [ranks[index]]
        while (index := awaited[index]) in ranks:
            found.append(ranks[index])
        return found[::-1]

    return [(index, initiatives[index]) for index in sorted(initiatives, key=when)]


def could_go_now(scene: Scene) -> list[int]:
    """The others of a block who could have the turn under way."""
    state = scene.state
    if not can_be_put_off(state) or not state.round or not scene.is_block(scene.current.side):
        return []
    friends = (ranking.fighter_of(state, entry) for entry in state.sides[scene.current.side].standing)
    return sorted(each.index for each in friends if each.acted in (0, PUT_OFF))


def reseat(scene: Scene, fighter: Fighter, initiative: list[int]) -> None:
    """Moves a fighter in the order, together with its side if that is a block."""
    side = [scene.state.fighters[index] for index in scene.present()] if scene.is_block(fighter.side) else [fighter]
    called = _called(scene) if scene.is_block(fighter.side) else ()
    for each in side:
        if each.side == fighter.side and each.index not in called:
            insert(scene, each, initiative)
    indexes.rebuild(scene.state)


def admit(scene: Scene, newcomers: Sequence[Fighter]) -> None:
    """Counts fighters in with their sides. One that comes at 0 HP is down, and the fallen get their condition."""
    state = scene.state
    for fighter in newcomers:
        if fighter.status == DOWN or (fighter.hp == 0 and fighter.status == STANDING and state.rules.falls_at_zero):
            fighter.status = DOWN
            triggers.run(state, fighter.kit.on_falling, alone(fighter))
    indexes.rebuild(state)
    if state.sides_standing <= 1:
        health.finish(state, DEFEAT)


def insert(scene: Scene, fighter: Fighter, initiative: list[int]) -> int:
    """Gives a fighter a new place, and says which. Its old one stays empty for the clocks that count it."""
    initiative = [*initiative, -fighter.index]  # within a block, the file's order holds
    _catch_up(scene)
    if scene.rules.redrawn:
        scene.fill(fighter, INITIATIVE_ROLL, initiative[0])
    at = next(place for place, other in enumerate(scene.initiatives) if other < initiative)
    for place, index in enumerate(_with_allies(scene, fighter), at):
        _put(scene, scene.state.fighters[index], initiative, place)
    return at


def seat_after(scene: Scene, ally: Fighter, summoner: int) -> None:
    _catch_up(scene)
    at = next(at for at, place in enumerate(scene.state.order) if place.fighter == summoner)
    _put(scene, ally, scene.initiatives[at], at + 1)
    ally.acted = int(at + 1 < scene.state.passed)


def _put(scene: Scene, fighter: Fighter, initiative: list[int], at: int) -> None:
    state = scene.state
    vacate(scene, fighter)
    scene.initiatives.insert(at, initiative)
    state.order.insert(at, Place(fighter.index, initiative[0]))
    for other in scene.roster.glance():
        if any(clock.moment >= at for clock in other.clocks):
            moved = [Clock(c.condition, c.moment + (c.moment >= at), c.left) for c in other.clocks]
            state.fighters[other.index].clocks = moved
    # The turn under way holds the cursor: a place above it has passed, and one below it has not.
    state.passed += at < state.passed or at <= state.place == state.passed
    state.place += at <= state.place
    state.scan = 0 if state.round else len(state.order)


def vacate(scene: Scene, fighter: Fighter) -> None:
    for place in scene.state.order:
        if place.fighter == fighter.index:
            place.fighter = NOBODY
