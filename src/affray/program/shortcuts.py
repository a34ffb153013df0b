"""Finds which shortcuts the rules allow odds to take. Each is on only where no formula or trigger could tell."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from affray.engine import outcomes
from affray.engine import parts as op
from affray.engine.parts import GAIN, GIVE, HEAL, HP, ROUNDS, SET, TURNS, Ability, Kit, Step, Term
from affray.engine.state import State
from affray.program.terms import within


@dataclass(frozen=True)
class Shortcuts:
    """Those of the walk. By default, none."""

    forgets: bool = False  # those who are out of the fight can have no bearing on it,
    healed: Collection[int] = ()  # but for the fallen of these sides
    ignores_overkill: bool = False  # nothing reads a strike's damage, so all that takes the last HP is alike
    ignores_wounds: bool = False  # nor is any HP read or changed between a strike and the next decision or draw
    relative: bool = False  # on the line, only how far apart the fighters are can matter


def _reads(terms: Iterable[Term]) -> set[tuple[int, int]]:
    return {(term.operator, term.index) for term in within(terms)}


def _terms(steps: Iterable[Step]) -> list[Term]:
    return [term for step in steps for term in (step.when, step.amount)]


def _steps(kits: Iterable[Kit], but_after_heals: bool = False) -> Iterator[Step]:
    for kit in kits:
        yield from (*kit.on_struck, *kit.on_falling, *kit.on_no_longer_down, *kit.on_condition_end)
        for each in (*kit.abilities, *kit.manoeuvres):
            yield from (*each.before, *each.after, *([] if but_after_heals and each.does == HEAL else each.then))


def _tests(ability: Ability) -> list[Term]:
    return [ability.attacks, *ability.needs, *(bar.when for bar in ability.bars)]


def minds_landing(abilities: Iterable[Ability], kits: Iterable[Kit]) -> bool:
    """If not, a miss is the same as a hit for nothing."""
    steps = [*(step for each in abilities for step in each.then), *(step for kit in kits for step in kit.on_struck)]
    return (op.OUTCOME, outcomes.LANDS) in _reads(_terms(steps))


def given_for_good(state: State) -> list[int]:
    """The conditions that someone has, or may be given, with no clock."""
    steps = [*_steps(dict.fromkeys(each.kit for each in state.fighters)), *state.rules.script.steps]
    given = [(step.index, step.counts) for step in steps if step.verb == GIVE]
    given += [(level.condition, level.moment) for level in state.rules.script.levels]
    given += [(clock.condition, clock.moment) for each in state.fighters for clock in each.clocks]
    return sorted({condition for condition, moment in given if moment == op.NO_MOMENT})


def take(state: State, kits: Collection[Kit]) -> Shortcuts:
    """Marks in the state's rules and these kits what the engine can leave out. The kits have their roles by now."""
    rules, steps, abilities = state.rules, list(_steps(kits)), [each for kit in kits for each in kit.abilities]
    tests = [test for kit in kits for each in (*kit.abilities, *kit.manoeuvres) for test in _tests(each)]
    rolled = [term for each in abilities for term in (*each.offence.terms, *each.defence.terms)]
    read = _reads([*_terms(steps), *tests, *rolled, *(term for kit in kits for term in (kit.speed, *kit.inclined))])
    deeds = [deed for kit in kits for line in kit.lines for deed in (line.move, line.action)]
    read |= _reads([*(deed.when for deed in deeds), *(term for kit in kits for term in _line_tests(kit))])
    asked = [term for each in abilities for term in (*each.answers, *each.requires)]
    if rules.scripted:
        turns = (kit.turn for kit in kits)
        asked += [term for turn in turns for term in (turn.skipped, *turn.budget, *turn.limits, *turn.ties)]
        asked += [term for step in rules.script.steps for term in (step.when, step.amount, *step.lets)]
        asked += [
            term
            for step in rules.script.steps
            for offer in step.offers
            for term in (offer.when, offer.answer, offer.wanted)
        ]
        steps += [step for step in rules.script.steps if step.verb == GIVE]
    read |= _reads(asked)
    groups = {index & 15 for operator, index in read if operator == op.GROUP}
    if op.ATTACKERS in groups | {step.counts for step in rules.script.steps if step.verb in (op.NEXT, op.PICK)}:
        read |= _reads([rules.script.presses])
    read |= {(op.POOL, HP), *((op.POOL, cost.pool) for each in abilities for cost in each.costs)}
    changeable = {add.stat for condition in rules.conditions for add in condition.adds}
    healing = {kit for kit in kits if any(each.does == HEAL for each in kit.abilities)}
    moments = {step.counts for step in steps if step.verb == GIVE}
    moments |= {ROUNDS if clock.moment >= 0 else clock.moment for each in state.fighters for clock in each.clocks}

    unread = {step.index for step in steps if step.verb == SET and (op.POOL, step.index) not in read}
    moments |= {level.moment for level in rules.script.levels}
    moments |= {ROUNDS for each in state.reserves if each.rounds}
    rules.unread = sum(1 << pool for pool in unread)
    rules.unchanged = sum(1 << stat for stat in range(op.MASKED_STATS) if stat not in changeable)
    rules.heals, rules.shares_moments = bool(healing), bool(rules.reorders or moments & {ROUNDS, TURNS})
    for ability in abilities:
        ability.once = _is_used_once(ability, changeable)
    by_lot = any(kit.aims == op.RANDOM for kit in kits)
    rules.interrupts = by_lot or bool(state.acting or rules.scripted) or not all(each.once for each in abilities)

    changes_hp = any(step.verb in (GAIN, SET) and step.index == HP for step in steps)
    overkill = (op.OUTCOME, outcomes.AMOUNT) not in read
    after_a_strike = _reads([*_terms(_steps(kits, but_after_heals=True)), *tests])
    relative = not state.ground.mapped and all(deed.does != op.GOES_TO for deed in deeds)
    if rules.scripted or asked or state.reserves:
        return Shortcuts(relative=relative)
    return Shortcuts(
        forgets=not (changes_hp or rules.reorders or _kills_between_turns(state, kits)),
        healed={each.side for each in state.fighters if each.kit in healing} | _sought_when_down(state, kits),
        relative=relative,
        ignores_overkill=overkill,
        ignores_wounds=overkill and not changes_hp and (op.POOL, HP) not in after_a_strike,
    )


def _line_tests(kit: Kit) -> list[Term]:
    return [*kit.asked, *(line.when for line in kit.lines)]


def _sought_when_down(state: State, kits: Collection[Kit]) -> set[int]:
    """The sides whose fallen a list can heal, aid or move by."""
    sides: set[int] = set()
    for fighter in {(each.kit, each.side): each for each in state.fighters if each.kit in kits}.values():
        for line in fighter.kit.lines:
            named = [whom for deed in (line.move, line.action) for whom in deed.whom if whom.rule == op.NAMED]
            friends = {state.fighters[index].side for whom in named for index in whom.among}
            heals = line.action.does == op.USES and any(
                fighter.kit.abilities[at].does == HEAL for at in line.action.tried
            )
            sides |= friends if heals or line.action.does == op.PERFORMS else friends & {fighter.side}
            sides |= {fighter.side} if line.action.does == op.PERFORMS else set()
    return sides


def _kills_between_turns(state: State, kits: Collection[Kit]) -> bool:
    """A clock that starts outside an action counts the place before, which if empty can put a death a round later."""
    steps = [step for kit in kits for each in kit.manoeuvres if each.is_move for step in each.then]
    steps += [step for kit in kits for step in (*kit.on_condition_end, *kit.on_no_longer_down)]
    return any(s.verb == GIVE and s.counts == ROUNDS and state.rules.conditions[s.index].fatal for s in steps)


def _is_used_once(ability: Ability, changeable: Collection[int]) -> bool:
    attacks = ability.attacks
    fixed = attacks.operator == op.NUMBER or (attacks.operator == op.STAT and attacks.index not in changeable)
    one = attacks.operator == op.ALWAYS or (fixed and attacks.number == 1)
    return not (ability.several or ability.offhands) and (ability.does != op.ATTACK or (one and ability.strikes <= 1))
