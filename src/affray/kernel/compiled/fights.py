"""Plays many fights by chance, and counts how they end."""

from dataclasses import dataclass, field

from affray.engine import course, health, outcomes
from affray.engine.dice import GOLDEN, below, scramble
from affray.engine.parts import NOBODY, UNLIMITED
from affray.engine.state import AIM, DEAD, DOWN, LOT, STRIKE, UNDECIDED
from affray.kernel.compiled import days, draws, hashing
from affray.kernel.compiled.days import Day
from affray.kernel.compiled.draws import NO_TABLE, Fight
from affray.kernel.compiled.graph import Walk, key_of
from affray.kernel.compiled.hashing import MISSING, Index, Slot
from affray.kernel.compiled.lineup import Lineup, line_up
from affray.kernel.compiled.walk import prove
from affray.native.marks import Shape
from affray.native.primitives import address, apart, copy, peek, times_plus
from affray.tactics import deciding

PATIENCE = 100_000  # turns in which nobody comes nearer to losing, after which a fight is left unfinished
_FIRST_DOUBT = 1_500  # such turns, after which a proof of stalemate is first tried
_STRIDE = 32  # turns between looks at whether to stop
_COMMON = 40  # meetings with a situation in the trial, at which it gets a table
_CELLS = 200_000  # for such a table
ENDED, UNFINISHED = -1, -2
ROLLING, TRYING, TABLED = range(3)


@dataclass(slots=True)
class Count:
    down: int
    dead: int
    hp: int
    dealt: int


@dataclass(slots=True)
class Batch:
    fight: Fight
    lineup: Lineup
    day: Day
    walk: Walk
    doomed: Index  # states from which no ending can be reached, with how stuck they are
    template: list[int]
    # A trial finds the situations that are common. If they make up most draws, those draws come from tables.
    method: Shape[int]
    tables: Index
    met: Index
    recent: list[Slot]  # each fighter's last situation, and its table
    # The answers.
    wins: list[int]  # by side, and then for nobody
    counts: list[Count]
    by_round: list[int]  # the last is for all later rounds
    stalemate: list[int]
    occurred: list[int] = field(default_factory=list)  # while notes are made: how many of each,
    occurring: list[int] = field(default_factory=list)  # and the same for the fight under way
    unfinished: int = 0
    rounds: int = 0
    work: int = 0
    draws: int = 0  # in the trial,
    tabled: int = 0  # and how many of them were in a common situation
    # What to do.
    seed: int = 0
    next: int = 0
    end: int = 0
    remembers: int = 1  # it adds to `doomed`, and so its work depends on which fights it has played
    longest: int = 0  # the work after which a fight is left unfinished


def simulate(batch: Batch) -> int:
    """Plays the fights from `next` up to `end`. Each has its own dice, whichever thread plays it."""
    fight, state, day = batch.fight, batch.fight.state, batch.day
    while batch.next < batch.end:
        if day.varies and not days.is_reached(day, batch.next):
            batch.next += 1
            continue
        copy(fight.memory, address(batch.template), fight.words)
        state.scratch.random = scramble(times_plus(batch.next, GOLDEN, batch.seed))
        state.scratch.work, state.ground.looked, began = fight.words >> 2, 0, state.round
        if day.varies:
            days.arrive(state, day, batch.lineup, batch.next)
        if len(batch.lineup.units):
            line_up(state, batch.lineup)
        outcome = _play(batch)
        if peek(fight.halt) or state.scratch.fault:
            break
        if outcome == ENDED:
            _count(batch, state.ended_in - began)
        elif outcome == UNFINISHED:
            batch.unfinished += 1
        else:
            batch.stalemate[outcome] += 1
        for note in range(len(batch.occurring) if state.scratch.noting else 0):
            batch.occurred[note] += batch.occurring[note] * (outcome == ENDED)
            batch.occurring[note] = 0
        if day.varies:
            days.leave(fight, day, batch.next, outcome == ENDED)
        batch.next += 1
        batch.work += draws.work_done(fight)
    return batch.next


def _step(batch: Batch) -> int:
    """Takes the decision that is pending, or else the draw, or both. Gives whether that ends the turn."""
    state = batch.fight.state
    if not state.rules.interrupts or state.pending.kind <= AIM:
        deciding.decide(state)
    if state.pending.kind > AIM:
        course.resolve(state, draw(batch))
    course.advance(state)
    return not state.rules.interrupts or course.is_between_turns(state)


def draw(batch: Batch) -> int:
    fight, state, wait = batch.fight, batch.fight.state, batch.fight.state.pending
    if state.rules.interrupts and wait.kind == LOT:
        return below(state.scratch, wait.number) if wait.number > 1 else 0
    if batch.method == ROLLING:
        outcome = draws.roll(fight)
    else:
        key = draws.situation(fight)
        table = _try_table(batch, key) if batch.method == TRYING else _table(batch, wait.fighter, key)
        outcome = draws.from_table(fight, table) if table > NO_TABLE else draws.roll_in_general(fight)
    if not state.rules.scripted and (not state.rules.heals or wait.kind == STRIKE):
        state.fighters[wait.fighter].dealt += min(
            outcomes.part(outcome, outcomes.AMOUNT), state.fighters[wait.target].hp
        )
    return outcome


def _table(batch: Batch, fighter: int, key: int) -> int:
    """It is mostly the same as last time, and then a processor can draw from it before the key is worked out."""
    if batch.recent[fighter].key != key:
        batch.recent[fighter] = Slot(key, hashing.look_up(batch.tables, key))
    return batch.recent[fighter].value


@apart
def _try_table(batch: Batch, key: int) -> int:
    """The trial rolls all its draws, so that what it finds common does not hang on the tables."""
    met = max(0, hashing.look_up(batch.met, key)) + 1
    if not hashing.is_crowded(batch.met):
        hashing.enter(batch.met, key, met)
    if met == _COMMON and not hashing.is_crowded(batch.tables):
        hashing.enter(batch.tables, key, draws.ask_for_table(batch.fight, key, _CELLS))
    batch.draws += 1
    batch.tabled += met >= _COMMON and hashing.look_up(batch.tables, key) > NO_TABLE
    return NO_TABLE


def _play(batch: Batch) -> int:
    """ENDED, UNFINISHED, or for a stalemate how stuck it is."""
    fight, state = batch.fight, batch.fight.state
    played, idle, lowest, doubt = 0, 0, UNLIMITED << 20, _FIRST_DOUBT
    while True:
        for _ in range(_STRIDE):
            if course.is_over(state):
                return ENDED
            while not _step(batch):
                pass
            while state.scratch.noting and len(state.scratch.noted):
                batch.occurring[state.scratch.noted.pop()] += 1
        if peek(fight.halt) or state.scratch.fault or draws.work_done(fight) > batch.longest:
            return UNFINISHED
        played += _STRIDE
        if played >= 16 * len(state.fighters) and state.ending == UNDECIDED:
            total = health.vigor(state)
            played, idle, lowest = 0, (idle + played) * (total >= lowest), min(total, lowest)
            stuck = _how_stuck(batch, idle if idle >= min(doubt, PATIENCE) else 0) if idle else MISSING
            if stuck != MISSING:
                return stuck
            if idle >= PATIENCE:
                return UNFINISHED
            doubt = 8 * idle if idle >= doubt else doubt


@apart
def _how_stuck(batch: Batch, idle: int) -> int:
    """MISSING if it may yet end. A proof gets effort in proportion to the turns that it may save."""
    walk = batch.walk
    stuck = hashing.look_up(batch.doomed, key_of(walk))
    if stuck != MISSING or not idle:
        return stuck
    walk.effort = effort = min(idle, PATIENCE) * 1_000
    stuck = prove(walk)
    walk.fight.state.scratch.work += effort - walk.effort
    for node in walk.nodes:
        if batch.remembers and stuck != MISSING and not hashing.is_crowded(batch.doomed):
            hashing.enter(batch.doomed, node.key, stuck)
    return stuck


def _count(batch: Batch, rounds: int) -> None:
    state = batch.fight.state
    batch.wins[state.winner if state.winner != NOBODY else len(state.sides)] += 1
    batch.rounds += rounds
    batch.by_round[min(rounds, len(batch.by_round) - 1)] += 1
    for fighter in state.fighters:
        count = batch.counts[fighter.index]
        count.down += DOWN <= fighter.status <= DEAD
        count.dead += fighter.status == DEAD
        count.hp += fighter.hp
        count.dealt += fighter.dealt
