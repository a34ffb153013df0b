"""Tries whole fights for the plan and for advice, and scores them for one side."""

from dataclasses import dataclass, field
from typing import NamedTuple

from affray.engine import course, offers
from affray.engine.choices import Choice
from affray.engine.dice import GOLDEN, below, next_random, scramble
from affray.engine.parts import NOBODY
from affray.engine.state import AIM, LOT, REACT, STANDING, State
from affray.kernel.compiled import days, draws, hashing
from affray.kernel.compiled.days import Day
from affray.kernel.compiled.draws import NO_TABLE, SIZE, SIZE_BITS, Fight
from affray.kernel.compiled.graph import Walk
from affray.kernel.compiled.hashing import MISSING, Index
from affray.kernel.compiled.lineup import Lineup, line_up
from affray.native.primitives import address, copy, times_plus
from affray.tactics import answering, deciding

WON = 1_000  # the least score of a win
STALLED = 500  # and of a fight that is still going after the last round. Best play counts that as half too.
_FOR_FRIENDS_LEFT, _FOR_FOES_HURT = 100, 200  # which tell apart plans that win alike
_STEP_WORK = 80  # more than is counted otherwise, since trials run in the general edition
_CELLS = 200_000  # for a table


class Probe(NamedTuple):
    """A roll to be made many times, with a condition put on or taken off one of the two."""

    fighter: int
    ability: int
    target: int
    holding: int  # the target's
    hp: int  # likewise
    bearer: int = NOBODY
    condition: int = 0
    has_it: int = 0
    earlier: int = 0  # strikes, in a turn that is a budget


@dataclass(slots=True)
class Trials:
    walk: Walk  # which every machine has
    fight: Fight
    lineup: Lineup
    day: Day
    template: list[int]
    tables: Index
    most_tables: int
    probes: list[Probe]
    found: list[int]  # for each probe, its strikes and then its outcomes; or for each fight, its score
    first: int = 0  # the number of the first fight, which fixes its dice
    end: int = 0  # the number after the last, or how many rolls a probe gets
    side: int = 0
    opening: Choice = Choice(NOBODY)  # noqa: RUF009
    last_round: int = 0  # after which, or after the `longest` work, a fight is scored as it stands
    longest: int = 0
    work: int = 0
    unfinished: int = 0  # how many of the fights were
    emptied: list[int] = field(default_factory=list)  # the pools in which a rehearsal looks for a gain
    asked: list[int] = field(default_factory=list)  # by option and conduct: how often it was open, and for what damage


def try_out(trials: Trials) -> int:
    """Gives all the work done so far."""
    fight, state = trials.fight, trials.fight.state
    trials.found.clear()
    trials.unfinished = 0
    for number in range(trials.first, trials.end):
        if not days.is_reached(trials.day, number):
            trials.found.append(0)
            continue
        copy(fight.memory, address(trials.template), fight.words)
        seed = state.scratch.random = scramble(times_plus(number, GOLDEN, 1 + trials.day.salt))
        state.scratch.work, state.ground.looked = fight.words >> 2, 0
        if trials.day.varies:
            days.arrive(state, trials.day, trials.lineup, number)
        if len(trials.lineup.units):
            line_up(state, trials.lineup)
        if trials.opening.kind != NOBODY:
            course.apply(state, trials.opening)
            course.advance(state)
        while (
            not course.is_over(state) and state.round <= trials.last_round and draws.work_done(fight) < trials.longest
        ):
            # Each turn has dice of its own, so two ways of playing a fight have the same luck after they part.
            state.scratch.random = scramble(seed + (state.round << 20) + state.turn + _so_far(state))
            _step(trials)
            while not course.is_between_turns(state):
                _step(trials)
        trials.found.append(_score(state, trials.side, not course.is_over(state) and state.round > trials.last_round))
        trials.unfinished += not course.is_over(state)
        if trials.day.varies:
            days.leave(fight, trials.day, number, course.is_over(state))
        trials.work, state.scratch.fault = trials.work + draws.work_done(fight), 0
    return trials.work


def _so_far(state: State) -> int:
    return (state.progress.deeds << 36) + (state.progress.now << 44) + (state.moved << 35) * state.rules.scripted


def _step(trials: Trials) -> None:
    state = trials.fight.state
    state.scratch.work += _STEP_WORK
    if len(trials.asked) and state.pending.kind == REACT:
        _count_question(trials)
    if state.pending.kind <= AIM:
        deciding.decide(state)
    if state.pending.kind > AIM:
        course.resolve(
            state, below(state.scratch, state.pending.number) if state.pending.kind == LOT else _draw(trials)
        )
    course.advance(state)


def _count_question(trials: Trials) -> None:
    state, wait = trials.fight.state, trials.fight.state.pending
    offered = state.rules.script.steps[wait.number].offers
    for at in range(len(offered) * (offers.standing_answer(wait) == offers.UNANSWERED)):
        if offers.is_open(wait, at):
            entry = 2 * (offered[at].number * len(state.plan.conducts) + state.fighters[wait.fighter].conduct)
            trials.asked[entry] += 1
            trials.asked[entry + 1] += answering.at_stake(state)


def _draw(trials: Trials) -> int:
    """A table is gone through in order, so that the same luck gives a like outcome from any table."""
    fight, table = trials.fight, NO_TABLE
    if trials.most_tables:
        key = draws.situation(fight)
        table = hashing.look_up(trials.tables, key)
        if table == MISSING and trials.tables.count < trials.most_tables:
            table = draws.ask_for_table(fight, key, _CELLS)
            hashing.enter(trials.tables, key, table)
            trials.work += fight.cost
    if table <= NO_TABLE:
        return draws.roll_in_general(fight)
    luck = (next_random(fight.state.scratch) & ((1 << 30) - 1)) / (1 << 30)
    at, last = table >> SIZE_BITS, (table >> SIZE_BITS) + (table & SIZE)
    while at < last and luck >= fight.columns[at].chance:
        luck -= fight.columns[at].chance
        at += 1
    return draws.unpacked(fight, fight.columns[at].outcome)


def _score(state: State, side: int, stalled: bool) -> int:
    left = most = foes_left = foes_most = 0
    for fighter in state.fighters:
        hp = (fighter.hp + 1) * (fighter.status == STANDING)
        if fighter.side == side:
            left, most = left + hp, most + fighter.max_hp + 1
        else:
            foes_left, foes_most = foes_left + hp, foes_most + fighter.max_hp + 1
    if state.winner == side:
        return WON + _FOR_FRIENDS_LEFT * left // most
    if state.rules.scripted and not state.sides_standing:
        return STALLED - 1  # half too, but not to be taken for running away
    return _FOR_FOES_HURT * (foes_most - foes_left) // foes_most + STALLED * stalled
