"""The default tactic. It weighs each thing that the fighter could use, by the plan, and takes the best."""

from affray.engine import actions, choices, course, ranking, space
from affray.engine.choices import AIM_AT, ALLOWED, PASS, PERFORM, USE, Choice
from affray.engine.formulas import Subjects, value
from affray.engine.parts import ATTACK, BUFF, HEAL, NOBODY, STANDING_FOE, Ability
from affray.engine.plan import USUAL
from affray.engine.state import AIM, DOWN, PERFORMED, WAITED, Fighter, State
from affray.tactics import stances, targets, weighing
from affray.tactics.picks import IN_REACH, TO_MOVE_BY, WITHIN_A_MOVE
from affray.tactics.weighing import NO_FORCE, Outlook, conduct_of

_FURTHER_TARGETS = 0.8  # what each counts for, since they are less urgent than the first


def decide(state: State) -> None:
    """Takes the decision that is pending, unless lots must be drawn for it first."""
    fighter = state.fighters[state.turn]
    state.scratch.work += fighter.kit.size
    if state.rules.interrupts and state.pending.kind == AIM:
        _aim(state, fighter, actions.in_use(state, fighter))
        return
    how_far = IN_REACH if state.moved else WITHIN_A_MOVE
    bound = _bound(state, fighter) if fighter.kit.aims_given else NOBODY
    if bound == targets.BY_LOT:
        return
    index, chosen = _best(state, fighter, how_far, bound)
    if state.scattered and not state.moved and _would_close(state, fighter, index, chosen):
        chosen = _close_in(state, fighter, index, chosen, bound)
    if not state.moved:
        stances.take_up(state, fighter, index, chosen)
    if chosen == NOBODY:
        state.listener.tell(WAITED, fighter.index, 0)
        course.apply(state, Choice(PASS))
        return
    _prepare(state, fighter, fighter.kit.abilities[index], state.fighters[chosen])
    course.apply(state, Choice(USE, index, chosen))


def first_target(state: State, fighter: Fighter, attack: Ability) -> int:
    """Whom it would go for if all were in reach."""
    return _target(state, fighter, attack, TO_MOVE_BY, Outlook(NO_FORCE, NO_FORCE))


def _would_close(state: State, fighter: Fighter, index: int, chosen: int) -> bool:
    """Whether there may be something better to do further off, and the move is free to go toward it."""
    if chosen == NOBODY:
        return True
    ability, target = fighter.kit.abilities[index], state.fighters[chosen]
    if weighing.is_futile(state, fighter, ability, target):
        return True
    return not ability.melee and space.reaches(state, fighter, target, ability.reach)


def _close_in(state: State, fighter: Fighter, index: int, chosen: int, bound: int) -> int:
    """Goes toward what it would do if all were in reach. Gives the target that it still has for this turn."""
    wanted, far = _best(state, fighter, TO_MOVE_BY, bound)
    if far == NOBODY:
        return chosen
    ability, usual = fighter.kit.abilities[wanted], fighter.kit.abilities[index]
    if chosen != NOBODY and weighing.is_futile(state, fighter, usual, state.fighters[chosen]):
        if weighing.is_futile(state, fighter, ability, state.fighters[far]):
            return chosen
        stances.close_in(state, fighter, ability, state.fighters[far], index, NOBODY)
        return chosen if _is_open(state, fighter, usual, state.fighters[chosen], IN_REACH) else NOBODY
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
        now = Outlook(NO_FORCE, NO_FORCE)
        if ability.does != ATTACK:
            now = Outlook(weighing.force(state, fighter, True), weighing.force(state, fighter, False))
        aimed = _target(state, fighter, ability, IN_REACH, now)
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


def _best(state: State, fighter: Fighter, how_far: int, bound: int) -> tuple[int, int]:
    """The ability and its target, which is NOBODY if nothing is worth doing."""
    conduct = conduct_of(state, fighter)
    alone = not state.plan.weighs or len(conduct.tried) == 1  # it has one attack, and nothing to weigh that against
    now = Outlook(NO_FORCE, NO_FORCE if alone else weighing.force(state, fighter, False))
    best, chosen, most, may_wait = 0, NOBODY, 0.0, False
    for index in conduct.tried:
        ability, option = fighter.kit.abilities[index], conduct.options[index]
        keenness = option.keenness * (option.when_hurt if 2 * fighter.hp <= fighter.max_hp else USUAL)
        free = ability.does == ATTACK and not len(ability.costs)
        if not actions.is_usable(state, fighter, ability):
            may_wait |= free
            continue
        if not (free or keenness):
            continue
        if not alone and not now.friends.standing and weighing.minds_friends(state, fighter, ability):
            now = Outlook(weighing.force(state, fighter, True), now.foes)
        if bound == NOBODY or ability.does in (HEAL, BUFF):
            found = _target(state, fighter, ability, how_far, now)
        else:
            found = bound if _is_open(state, fighter, ability, state.fighters[bound], how_far) else NOBODY
        if alone:
            return index, found
        if found == NOBODY:
            continue
        target = state.fighters[found]
        gain = weighing.worth(state, fighter, ability, target, now) * keenness / (USUAL * USUAL)
        if ability.several:
            others = now.friends.standing if target.side == fighter.side else now.foes.standing
            gain *= 1 + _FURTHER_TARGETS * (min(ability.targets, others) - 1)
        gain -= weighing.price(state, fighter, ability, now)
        state.scratch.work += 30
        if (gain > most and (free or gain > 0)) or (chosen == NOBODY and free):
            best, chosen, most = index, found, gain
    # An attack that does more harm than good is made all the same, unless a better one will soon be ready.
    return best, NOBODY if most <= 0 and may_wait else chosen


def _target(state: State, fighter: Fighter, ability: Ability, how_far: int, now: Outlook) -> int:
    """The best for one ability, or NOBODY. Of those who are alike, only the weakest who is open to it is weighed."""
    best, most, friendly = NOBODY, 0.0, ability.does in (HEAL, BUFF)
    if len(state.sides) == 2 and not state.plan.banded and ability.does == ATTACK:
        return _first_open(state, fighter, ability, how_far, state.sides[fighter.side ^ 1].standing)
    first, end = weighing.bands(state, fighter, friendly)
    for band in range(first, end):
        members = weighing.band_of(state, band)
        state.scratch.work += 5
        if not len(members):
            continue
        found = ranking.index_of(members[len(members) - 1])
        gain = _gain(state, fighter, ability, now, state.fighters[found])
        if ability.does == ATTACK and gain < most:
            continue
        if not _is_open(state, fighter, ability, state.fighters[found], how_far):
            found = _first_open(state, fighter, ability, how_far, members)
            gain = 0.0 if found == NOBODY else _gain(state, fighter, ability, now, state.fighters[found])
        best, most = _better(state, found, gain, best, most)
    if ability.does == HEAL:
        fallen = state.sides[fighter.side].wounded
        for rank in range(len(fallen) - 1, max(-1, len(fallen) - 9), -1):
            friend = ranking.fighter_of(state, fallen[rank])
            if friend.status == DOWN and _is_open(state, fighter, ability, friend, how_far):
                best, most = _better(state, friend.index, _gain(state, fighter, ability, now, friend), best, most)
    return best


def _gain(state: State, fighter: Fighter, ability: Ability, now: Outlook, target: Fighter) -> float:
    """What ranks the targets of one ability. For an attack, it is how much of the target's threat it does away with."""
    if ability.does != ATTACK:
        state.scratch.work += 10
        return weighing.worth(state, fighter, ability, target, now)
    option = conduct_of(state, fighter).options[ability.index]
    return option.worth[weighing.entry_of(state, target, target.holding)] * weighing.urgency(state, fighter, target)


def _better(state: State, found: int, gain: float, best: int, most: float) -> tuple[int, float]:
    if gain > most or (len(state.sides) > 2 and gain == most > 0 and _goes_sooner(state, found, best)):
        return found, gain
    return best, most


def _goes_sooner(state: State, one: int, other: int) -> bool:
    """This settles a tie between sides, so that none is favoured by its place in the file."""
    at = state.place
    while state.order[at].fighter not in (one, other):
        at = at + 1 if at + 1 < len(state.order) else 0
        state.scratch.work += 1
    return state.order[at].fighter == one


def _first_open(state: State, fighter: Fighter, ability: Ability, how_far: int, members: list[int]) -> int:
    for rank in range(len(members) - 1, -1, -1):
        if _is_open(state, fighter, ability, ranking.fighter_of(state, members[rank]), how_far):
            return ranking.index_of(members[rank])
    return NOBODY


def _is_open(state: State, fighter: Fighter, ability: Ability, target: Fighter, how_far: int) -> bool:
    return how_far == TO_MOVE_BY or targets.is_open(state, fighter, ability, target, how_far == WITHIN_A_MOVE)


def _prepare(state: State, fighter: Fighter, ability: Ability, target: Fighter) -> None:
    """Spends a move that is not needed on a manoeuvre against the target, unless the sheet says otherwise."""
    for index in range(len(fighter.kit.manoeuvres)):
        manoeuvre, of = fighter.kit.manoeuvres[index], Subjects(fighter, target, fighter, 0)
        wanted = manoeuvre.is_move and manoeuvre.takes == STANDING_FOE and not state.moved
        if wanted and fighter.kit.inclined_given:
            wanted = ability.melee != 0 and value(state, fighter.kit.inclined[index], of) != 0
        if wanted and choices.against(state, fighter, manoeuvre, target) == ALLOWED:
            state.listener.tell(PERFORMED, target.index, index)
            course.apply(state, Choice(PERFORM, index, target.index))
