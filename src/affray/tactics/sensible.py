"""The default tactic. It weighs each thing that the fighter could use, by the plan, and takes the best."""

from affray.engine import actions, choices, course, ranking, space
from affray.engine.choices import AIM_AT, ALLOWED, PERFORM, USE, Choice
from affray.engine.formulas import Subjects, value
from affray.engine.parts import ATTACK, BUFF, HEAL, NOBODY, ONLY_ONESELF, STANDING_FOE, Ability
from affray.engine.plan import CLOSES, USUAL
from affray.engine.state import AIM, PERFORMED, REACT, Fighter, State
from affray.tactics import aftermath, aiming, answering, areas, budgets, stances, targets, thrift, weighing
from affray.tactics.picks import IN_REACH, TO_MOVE_BY, WITHIN_A_MOVE
from affray.tactics.weighing import NO_OUTLOOK, conduct_of

_IN_ITS_WINDOW = 4  # times as keen


def decide(state: State) -> None:
    """Takes the decision that is pending, unless lots must be drawn for it first."""
    if state.rules.scripted and state.pending.kind == REACT:
        answering.decide(state)
        return
    fighter = state.fighters[state.turn]
    state.scratch.work += fighter.kit.size
    if state.rules.interrupts and state.pending.kind == AIM:
        _aim(state, fighter, actions.in_use(state, fighter))
        return
    dear = state.rules.scripted != 0 and conduct_of(state, fighter).moving > 0
    how_far = IN_REACH if state.moved or dear else WITHIN_A_MOVE
    bound = _bound(state, fighter) if fighter.kit.aims_given else NOBODY
    if bound == targets.BY_LOT:
        return
    index, chosen, gain = _best(state, fighter, how_far, bound)
    if state.plan.weighs and not state.moved and _stays_back(state, fighter, index, chosen):
        stances.take_up(state, fighter, index, NOBODY)
        in_reach = chosen != NOBODY and aiming.is_open(
            state, fighter, fighter.kit.abilities[index], state.fighters[chosen], IN_REACH
        )
        chosen = chosen if in_reach else NOBODY
    elif dear:
        _go_for_more(state, fighter, index, chosen, gain, bound)
    elif state.scattered and not state.moved and _would_close(state, fighter, index, chosen):
        chosen = _close_in(state, fighter, index, chosen, bound)
    if not state.moved and (not dear or chosen == NOBODY or _is_last(state, fighter, index)):
        stances.take_up(state, fighter, index, chosen)
    if chosen != NOBODY and areas.is_area(state, fighter.kit.abilities[index]):
        _use_from_here(state, fighter, bound)
    elif chosen == NOBODY:
        course.wait(state)
    else:
        if not dear or fighter.kit.inclined_given:
            _prepare(state, fighter, fighter.kit.abilities[index], state.fighters[chosen])
        course.apply(state, Choice(USE, index, chosen))


def _use_from_here(state: State, fighter: Fighter, bound: int) -> None:
    """An area is weighed again once the fighter stands where it will."""
    index, chosen, _ = _best(state, fighter, IN_REACH, bound)
    ability = fighter.kit.abilities[index]
    if chosen == NOBODY:
        course.wait(state)
    elif ability.area == NOBODY:
        course.apply(state, Choice(USE, index, chosen))
    else:
        now = weighing.outlook(state, fighter)
        chosen, centre, _ = aiming.best_centre(state, fighter, ability, IN_REACH, now, bound)
        course.apply(state, centre)


def _is_last(state: State, fighter: Fighter, index: int) -> bool:
    """Whether it has done something this turn, and must now choose between this and a move."""
    return state.progress.deeds > 0 and not budgets.allows_both(state, fighter, fighter.kit.abilities[index].time)


def _go_for_more(state: State, fighter: Fighter, index: int, chosen: int, gain: float, bound: int) -> None:
    """Where a move takes the place of an action, it is made only for something that is worth the time."""
    if state.moved or not (state.scattered or state.rules.script.shared):
        return
    conduct, ability = conduct_of(state, fighter), fighter.kit.abilities[index]
    fights = chosen != NOBODY and ability.does == ATTACK
    fights = fights and not weighing.is_futile(state, fighter, ability, state.fighters[chosen])
    for how_far in range(WITHIN_A_MOVE, TO_MOVE_BY + 1 - fights):
        wanted, far, more = _best(state, fighter, how_far, bound)
        time, target = conduct.options[wanted].time, state.fighters[max(0, far)]
        if far == NOBODY or state.moved or more * (time / (time + conduct.moving) if fights else 1.0) <= max(0.0, gain):
            continue
        if how_far == TO_MOVE_BY:
            _close_in(state, fighter, index, NOBODY, bound)
        elif not weighing.is_futile(state, fighter, fighter.kit.abilities[wanted], target):
            stances.take_up(state, fighter, wanted, far)


def _stays_back(state: State, fighter: Fighter, index: int, chosen: int) -> bool:
    """One who can hurt nobody and has nobody to help leaves the fighting to its friends, while any of those stand."""
    conduct = conduct_of(state, fighter)
    if not conduct.harmless or conduct.stance == CLOSES:
        return False
    if chosen == NOBODY:
        index, chosen, _ = _best(state, fighter, TO_MOVE_BY, NOBODY)
    if chosen != NOBODY and fighter.kit.abilities[index].does != ATTACK:
        return False
    first, end = weighing.bands(state, fighter, True)
    for band in range(first, end):
        members = weighing.band_of(state, band)
        if len(members) and not conduct_of(state, ranking.fighter_of(state, members[0])).harmless:
            return True
    return False


def _would_close(state: State, fighter: Fighter, index: int, chosen: int) -> bool:
    """Whether there may be something better to do further off, and the move is free to go toward it."""
    if chosen == NOBODY:
        return True
    ability, target = fighter.kit.abilities[index], state.fighters[chosen]
    if weighing.is_futile(state, fighter, ability, target):
        return True
    return (
        conduct_of(state, fighter).stance == CLOSES
        and not ability.melee
        and space.reaches(state, fighter, target, ability.reach)
    )


def _close_in(state: State, fighter: Fighter, index: int, chosen: int, bound: int) -> int:
    """Goes toward what it would do if all were in reach. Gives the target that it still has for this turn."""
    wanted, far, _ = _best(state, fighter, TO_MOVE_BY, bound)
    if far == NOBODY:
        return chosen
    ability, usual = fighter.kit.abilities[wanted], fighter.kit.abilities[index]
    if chosen != NOBODY and weighing.is_futile(state, fighter, usual, state.fighters[chosen]):
        if weighing.is_futile(state, fighter, ability, state.fighters[far]):
            return chosen
        stances.close_in(state, fighter, ability, state.fighters[far], index, NOBODY)
        return chosen if aiming.is_open(state, fighter, usual, state.fighters[chosen], IN_REACH) else NOBODY
    if chosen == NOBODY and ability.does == ATTACK and not fighter.kit.aims_given:
        nearest = targets.nearest_foe(state, fighter)
        far = far if weighing.is_futile(state, fighter, ability, state.fighters[nearest]) else nearest
    stances.close_in(state, fighter, ability, state.fighters[far], index, chosen)
    return chosen


def _aim(state: State, fighter: Fighter, ability: Ability) -> None:
    aimed = NOBODY
    if fighter.kit.aims_given and ability.does not in (HEAL, BUFF):
        aimed = targets.given(state, fighter, ability, False)
    if aimed == NOBODY:
        now = NO_OUTLOOK if ability.does == ATTACK else weighing.outlook(state, fighter)
        aimed = aiming.best_target(state, fighter, ability, IN_REACH, now)
    if aimed != targets.BY_LOT:
        course.apply(state, Choice(AIM_AT, 0, aimed))


def _bound(state: State, fighter: Fighter) -> int:
    """The foe that the sheet says to go for, among those that the fighter's longest attack can get at."""
    longest = NOBODY
    for index in conduct_of(state, fighter).tried:
        ability = fighter.kit.abilities[index]
        further = longest == NOBODY or ability.reach > fighter.kit.abilities[longest].reach
        if ability.does == ATTACK and further and actions.is_usable(state, fighter, ability):
            longest = index
    if longest == NOBODY:
        return NOBODY
    return targets.given(state, fighter, fighter.kit.abilities[longest], not state.moved)


def _best(state: State, fighter: Fighter, how_far: int, bound: int) -> tuple[int, int, float]:
    """The ability, its target, which is NOBODY if nothing is worth doing, and what that gains."""
    conduct = conduct_of(state, fighter)
    alone = not state.plan.weighs or len(conduct.tried) == 1  # it has one attack, and nothing to weigh that against
    in_full = not alone and (state.rules.scripted != 0 or _needs_outlook(state, fighter))
    now = weighing.outlook(state, fighter) if in_full else NO_OUTLOOK
    best, chosen, most, may_wait = 0, NOBODY, 0.0, False
    for index in conduct.tried:
        ability, option = fighter.kit.abilities[index], conduct.options[index]
        keenness = option.keenness * (option.when_hurt if 2 * fighter.hp <= fighter.max_hp else USUAL)
        free = ability.does == ATTACK and not len(ability.costs)
        if not actions.is_usable(state, fighter, ability):
            may_wait |= free and not len(ability.time)
            continue
        if not (free or keenness) or (len(conduct.rations) and thrift.is_held_back(state, fighter, ability)):
            continue
        gain = 0.0
        if areas.is_area(state, ability):
            found, _, gain = aiming.best_centre(state, fighter, ability, how_far, now, bound)
        elif bound == NOBODY or ability.does in (HEAL, BUFF) or ability.takes == ONLY_ONESELF:
            found = aiming.best_target(state, fighter, ability, how_far, now)
        else:
            found = bound if aiming.is_open(state, fighter, ability, state.fighters[bound], how_far) else NOBODY
        if alone:
            return index, found, 1.0 if found != NOBODY else 0.0
        if found == NOBODY:
            continue
        target = state.fighters[found]
        if option.window:
            weak = 8 * target.hp <= abs(option.window) * target.max_hp
            keenness *= _IN_ITS_WINDOW * (weak == (option.window > 0))
        if state.rules.scripted:
            if ability.area == NOBODY:
                gain = aftermath.worth(state, fighter, ability, target, now) * weighing.spread(
                    fighter, ability, target, now
                )
            gain = aftermath.rate(state, fighter, ability, gain * keenness / (USUAL * USUAL), now)
        elif in_full:
            gain = weighing.net_worth(state, fighter, ability, target, now, keenness / (USUAL * USUAL))
        else:
            gain = aiming.rank_of(state, fighter, ability, now, target) * option.strikes * keenness
        if (gain > most and (free or gain > 0)) or (chosen == NOBODY and free):
            best, chosen, most = index, found, gain
    # An attack that does more harm than good is made all the same, unless a better one will soon be ready.
    return best, NOBODY if most <= 0 and may_wait else chosen, most


def _needs_outlook(state: State, fighter: Fighter) -> bool:
    """Single strikes that do nothing else can be compared as targets are, which is quicker."""
    for index in conduct_of(state, fighter).tried:
        ability = fighter.kit.abilities[index]
        if actions.unpaid(fighter, ability.costs) < 0 and not weighing.is_one_strike(state, fighter, ability):
            return True
    return False


def _prepare(state: State, fighter: Fighter, ability: Ability, target: Fighter) -> None:
    """Spends a move that is not needed on a manoeuvre against the target, unless the sheet says otherwise."""
    for index in range(len(fighter.kit.manoeuvres)):
        manoeuvre, of = fighter.kit.manoeuvres[index], Subjects(fighter, target, fighter, 0)
        wanted = manoeuvre.is_move and manoeuvre.takes == STANDING_FOE and not state.moved
        if wanted and fighter.kit.inclined_given:
            wanted = ability.melee != 0 and value(state, fighter.kit.inclined[index], of) != 0
        wanted = wanted and budgets.may_prepare(state, fighter, ability.time)
        if wanted and choices.against(state, fighter, manoeuvre, target) == ALLOWED:
            state.listener.tell(PERFORMED, target.index, index)
            course.apply(state, Choice(PERFORM, index, target.index))
