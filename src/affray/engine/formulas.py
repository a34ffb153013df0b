"""Works out a compiled formula."""

from typing import NamedTuple

from affray import limits
from affray.engine import clocks, dice, groups, hands, outcomes, ranking, space, tasks
from affray.engine import parts as op
from affray.engine.parts import NOBODY, Ability, Term
from affray.engine.state import FAULT, FAULTS, Fighter, State
from affray.engine.tasks import UNKNOWN
from affray.native.primitives import apart, times_plus

BY_ZERO, TOO_LARGE, TOO_MANY_DICE, TOO_MANY_FACES, NO_FACES = range(1, 6)


class Subjects(NamedTuple):
    fighter: Fighter
    other: Fighter
    origin: Fighter  # in a formula about a group, the one whose group it is
    number: int  # in a trigger, the outcome that set it off. In a roll, the ability.


def alone(fighter: Fighter) -> Subjects:
    return Subjects(fighter, fighter, fighter, 0)


def speed(state: State, fighter: Fighter) -> int:
    return max(0, value(state, fighter.kit.speed, alone(fighter)))


def attacks(state: State, fighter: Fighter, ability: Ability) -> int:
    return max(0, min(value(state, ability.attacks, alone(fighter)), limits.STRIKES))


def strike_number(state: State, ability: Ability) -> int:
    if state.rules.scripted and len(state.progress.tasks):
        return tasks.slot(state, tasks.NUMBER)
    return 1 if ability.several else max(1, state.action.made)


def reacting(state: State) -> int:
    return tasks.slot(state, tasks.REACTING) if state.rules.scripted and len(state.progress.tasks) else 0


def value(state: State, term: Term, of: Subjects) -> int:
    """The commonest operators are here, where they cost no call."""
    if term.operator == op.NUMBER:
        return term.number
    if term.operator == op.ALWAYS:
        return 1
    if term.operator == op.STAT:
        return term.number + clocks.added(state, of.fighter, term.index)
    return _worked_out(state, term, of)


def _worked_out(state: State, term: Term, of: Subjects) -> int:
    operator, operands, fighter, other = term.operator, term.operands, of.fighter, of.other
    if operator < 0:
        return _of_the_fight(state, term, of)
    if operator >= op.TIMES:
        found = value(state, operands[0], of)
        for at in range(1, len(operands)):
            found = _combined(state, term, found, value(state, operands[at], of))
        return found
    if operator == op.SUM:
        total = term.number
        for operand in operands:
            total += value(state, operand, of)
        return _checked(state, term, total)
    if operator == op.IF:
        if term.index == op.BY_ROWS:
            return _looked_up(state, term, of)
        return value(state, operands[1], of) if value(state, operands[0], of) else value(state, operands[2], of)
    if operator == op.NEGATIVE:
        return -value(state, operands[0], of)
    if operator >= op.STRIKE_NUMBER:
        return _of_the_roll(state, term, of)
    if operator == op.OF_OTHER:
        return value(state, operands[0], Subjects(other, fighter, of.origin, of.number))
    if operator == op.ANY_FRIEND:
        return _any_friend(state, operands[0], of)
    if operator == op.COUNT_FOES:
        return _count_foes(state, operands[0], of)
    if operator == op.REACHES:
        return space.reaches(state, fighter, other, value(state, operands[0], of))
    if operator == op.ASKED:
        return value(state, other.kit.asked[term.index], alone(other))
    return _read(state, term, of)


def _of_the_fight(state: State, term: Term, of: Subjects) -> int:
    operator = term.operator
    if operator == op.SLOT:
        found = tasks.slot(state, term.index)
        return 0 if found == UNKNOWN else found
    if operator == op.OF_SLOT:
        return value(state, term.operands[0], _of_slot(state, term.index, of))
    if operator == op.ANSWER:
        return value(state, of.fighter.kit.abilities[of.number].answers[term.index], of)
    if operator == op.GROUP:
        return _over_group(state, term, of)
    if operator == op.FINGERPRINT:
        return fingerprint(state, term.operands[0], of)
    if operator == op.ACTED:
        return of.fighter.acted == 1
    if operator == op.ROLLED_HP:
        return state.rolled[of.fighter.index] if len(state.rolled) else 0
    if operator == op.WOULD_REACH:  # the spot where the move under way is to end
        x, y = tasks.slot(state, tasks.X), tasks.slot(state, tasks.Y)
        return space.reaches_from(state.ground, of.fighter.x, of.fighter.y, x, y, space.melee_reach(of.fighter))
    return state.round if operator == op.ROUND else reacting(state)


def _of_slot(state: State, slot: int, of: Subjects) -> Subjects:
    """The fighter there, with what it is using or else holds. Harm that nobody caused has the victim in its place."""
    index = tasks.slot(state, slot)
    fighter = state.fighters[tasks.slot(state, tasks.SECOND) if index == NOBODY else index]
    using = tasks.slot(state, tasks.ABILITY) if slot == tasks.FIRST else NOBODY
    return Subjects(fighter, of.fighter, fighter, fighter.holding if using == NOBODY else using)


def _over_group(state: State, term: Term, of: Subjects) -> int:
    how, found, seen = term.index >> 4, 0, 0
    state.scratch.work += 4 * len(state.fighters)
    for member in state.fighters:
        if groups.includes(state, term.index & 15, of.fighter, member):
            each = value(state, term.operands[0], Subjects(member, of.fighter, of.fighter, member.holding))
            if how <= op.TOTAL:
                found += each != 0 if how == op.COUNT else each
            else:
                found = each if not seen else max(found, each) if how == op.HIGHEST else min(found, each)
            seen = 1
    return _checked(state, term, found)


@apart
def fingerprint(state: State, term: Term, of: Subjects) -> int:
    """A hash of a term and of all that it reads. It rolls nothing, and is equal where the chances are."""
    operator, key = term.operator, _mixed(term.operator + (term.index << 8), term.number)
    if operator == op.ANSWER:
        return fingerprint(state, of.fighter.kit.abilities[of.number].answers[term.index], of)
    if operator == op.OF_SLOT:
        return fingerprint(state, term.operands[0], _of_slot(state, term.index, of))
    if operator == op.GROUP:
        for member in state.fighters:
            if groups.includes(state, term.index & 15, of.fighter, member):
                theirs = Subjects(member, of.fighter, of.fighter, member.holding)
                key = _mixed(key, fingerprint(state, term.operands[0], theirs))
        return key
    if operator < op.STRIKE_NUMBER:
        return _mixed(op.NUMBER, value(state, term, of))
    for operand in term.operands:
        key = _mixed(key, fingerprint(state, operand, of))
    return key


def _mixed(key: int, number: int) -> int:
    return dice.scramble(times_plus(key, dice.GOLDEN, number))


def _read(state: State, term: Term, of: Subjects) -> int:
    operator, fighter, other = term.operator, of.fighter, of.other
    if operator == op.POOL:
        return fighter.pools[term.index]
    if operator == op.HAS:
        return clocks.find(fighter, term.index) >= 0
    if operator == op.HOLDING:
        return fighter.holding
    if operator == op.STATUS:
        return fighter.status
    if operator == op.MELEE_REACH:
        return space.melee_reach(fighter)
    if operator == op.OUTCOME:
        return outcomes.part(of.number, term.index)
    if operator == op.OTHER:
        return other.index
    if operator == op.DISTANCE:
        return space.distance(fighter, other)
    if operator == op.OPPOSITE:  # the other is between this fighter and the origin
        return (fighter.x - other.x) * (of.origin.x - other.x) + (fighter.y - other.y) * (of.origin.y - other.y) < 0
    return state.ground.mapped


def _of_the_roll(state: State, term: Term, of: Subjects) -> int:
    operator, operands, scratch, other = term.operator, term.operands, state.scratch, of.other
    if operator == op.OFFENCE:
        return value(state, of.fighter.kit.abilities[of.number].offence.terms[term.index], of)
    if operator == op.DEFENCE:
        held = other.kit.abilities[other.holding]
        return value(state, held.defence.terms[term.index], Subjects(other, of.fighter, other, of.number))
    if operator == op.ONCE:
        if scratch.named[term.index] == UNKNOWN:
            scratch.named[term.index] = value(state, operands[0], of)
        return scratch.named[term.index]
    if operator == op.RESULT:
        return scratch.result
    if operator == op.STRIKE_NUMBER:
        return strike_number(state, of.fighter.kit.abilities[of.number])
    if term.index >= hands.THROW:
        return _of_a_hand(state, term, of)
    count, sized = max(0, value(state, operands[0], of)), term.index & op.SIZED
    size = value(state, operands[1], of) if sized else term.number
    if count > limits.DICE or (sized and size > limits.FACES):
        return _fail(state, term, TOO_MANY_DICE if count > limits.DICE else TOO_MANY_FACES)
    if sized:
        return dice.total(scratch, count * (size > 0), size, (term.index & op.EXPLODES) * (size > 1), 0)
    if operator == op.KEPT:
        return dice.kept(scratch, count, term.number, operands[1].number)
    succeed = operands[1].number if term.index & op.COUNTS_SUCCESSES else 0
    return dice.total(scratch, count, term.number, term.index & op.EXPLODES, succeed)


def _looked_up(state: State, term: Term, of: Subjects) -> int:
    """The operands are the number, then each row after its top, and the last row alone."""
    operands, number = term.operands, value(state, term.operands[0], of)
    for row in range(1, len(operands) >> 1):
        if number <= operands[2 * row - 1].number:
            return value(state, operands[2 * row], of)
    return value(state, operands[len(operands) - 1], of)


def _of_a_hand(state: State, term: Term, of: Subjects) -> int:
    operands, scratch = term.operands, state.scratch
    if term.index >= hands.READ:
        number = value(state, operands[1], of)  # first, since it may throw a hand of its own
        return hands.read(scratch, value(state, operands[0], of), term.index - hands.READ, number)
    if term.index == hands.HOLD:
        if scratch.named[term.number] != UNKNOWN:
            return _fail(state, term, NO_FACES)
        return hands.moved(scratch, value(state, operands[0], of), term.number + 1)
    count, size = value(state, operands[hands.COUNT], of), value(state, operands[hands.SIZE], of)
    keep, count = value(state, operands[hands.KEEP], of), max(0, count) * (size > 0)
    if count > limits.DICE or size > limits.FACES:
        return _fail(state, term, TOO_MANY_DICE if count > limits.DICE else TOO_MANY_FACES)
    return hands.throw(scratch, term, count, size, keep)


def _combined(state: State, term: Term, left: int, right: int) -> int:
    operator = term.operator
    if operator >= op.LESS:
        if operator >= op.EQUAL:
            return (left == right) == (operator == op.EQUAL)
        if operator >= op.GREATER:
            return left + (operator == op.AT_LEAST) > right
        return left < right + (operator == op.AT_MOST)
    if operator >= op.MIN:
        return min(left, right) if operator == op.MIN else max(left, -left if term.index == op.ABSOLUTE else right)
    if operator == op.TIMES:
        return _checked(state, term, left * right)
    if right == 0:
        return _fail(state, term, BY_ZERO)
    if term.index == op.REMAINDER:
        return left - right * (left // right)
    if operator == op.NEAREST_BY:
        return (2 * left + right) // (2 * right)
    return left // right if operator == op.DOWN_BY else -(-left // right)


def _any_friend(state: State, test: Term, of: Subjects) -> int:
    """Among the standing."""
    fighter = of.fighter
    friends = state.sides[fighter.side].standing
    for at in range(fighter.ranked != NOBODY, len(friends)):
        # The first takes the fighter's own place, which spares a branch that a processor cannot guess.
        friend = ranking.fighter_of(state, friends[at * (friends[at] != fighter.ranked)])
        if value(state, test, Subjects(friend, of.other, fighter, of.number)):
            return 1
        state.scratch.work += test.size
    return 0


def _count_foes(state: State, each: Term, of: Subjects) -> int:
    """The sum over the standing, to each of whom this fighter is the other."""
    total, fighter = 0, of.fighter
    for side in range(len(state.sides)):
        if side != fighter.side:
            state.scratch.work += 4 * len(state.sides[side].standing)
            for entry in state.sides[side].standing:
                total += value(state, each, Subjects(ranking.fighter_of(state, entry), fighter, fighter, of.number))
    return total


def _checked(state: State, term: Term, number: int) -> int:
    return number if -limits.RESULT <= number <= limits.RESULT else _fail(state, term, TOO_LARGE)


def _fail(state: State, term: Term, why: int) -> int:
    state.scratch.fault = state.scratch.fault or FAULTS * term.where + why
    state.listener.tell(FAULT, NOBODY, FAULTS * term.where + why)
    return 0
