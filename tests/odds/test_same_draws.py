"""Given the same faces, play and the compiled engine go through the same states, on any rules and any sheets."""

import random
from contextlib import suppress
from dataclasses import dataclass, is_dataclass
from pathlib import Path

import pytest
from random_fights import random_command, random_encounter
from random_rules import random_rules

import affray
from affray.dice.cup import Cup, Face
from affray.engine import course, dice, script
from affray.engine.choices import AIM_AT, ALLOWED, MOVE, USE, Choice, hindrance, legal
from affray.engine.state import AIM, ROLL, Scratch
from affray.kernel import machine as kernel
from affray.kernel.compiled.days import Day
from affray.kernel.compiled.fights import ROLLING, Batch, draw
from affray.kernel.compiled.lineup import Lineup
from affray.kernel.setup import Setup
from affray.native import layout
from affray.native.image import room
from affray.native.library import Library
from affray.native.marks import Changing
from affray.native.shapes import shape_of
from affray.rules.sources import built_in
from affray.table.field import driving
from affray.table.field.directing import direct
from affray.table.field.narrator import Narrator
from affray.table.journal.record import Recorder
from affray.table.planning.preparing import install_plan, prepare
from affray.tactics import deciding as tactic

STEPS = 80
_NO_BEARING = ("first", "last", "scattered", "dealt")  # these only bound a search, or are counted for odds


@dataclass
class Job:
    batch: Batch
    found: list[Choice]


def take_a_step(job: Job) -> int:
    state = job.batch.fight.state
    if state.pending.kind <= AIM:
        tactic.decide(state)
    elif state.pending.kind == ROLL:
        course.resolve(state, script.roll(state, state.rules.script.steps[state.pending.number]))
    else:
        course.resolve(state, draw(job.batch))
    course.advance(state)
    job.found.clear()
    legal(state, job.found, True)
    return 0


@pytest.fixture(autouse=True)
def checking_bounds(monkeypatch):
    monkeypatch.setattr(kernel, "LIBRARY", LIBRARY)


LIBRARY = Library([*kernel.ENTRIES, take_a_step], [*kernel.SOURCES, Path(__file__)], checked=True)


class TheKernelsDice(Cup):
    def __init__(self, scratch):
        super().__init__(b"", "")
        self._scratch = scratch

    def _take(self, roll, faces, typed, group=""):
        self.thrown.append(Face(roll, faces, dice.below(self._scratch, faces) + 1, ""))
        return self.thrown[-1].face


def plain(thing, like):
    """Every declared field of all that changes. `thing` may be a view of memory, of the class of `like`."""
    found = {}
    for name, field in layout.fields(type(like)).items():
        value, original = getattr(thing, name), getattr(like, name)
        if isinstance(original, Changing):
            found[name] = plain(value, original)
        elif is_dataclass(field.item):
            found[name] = list(map(plain, value, original))
        elif not is_dataclass(field.kind) and name not in _NO_BEARING:
            found[name] = value
    return found


def without_what_is_skipped(state, rules):
    for fighter in state["fighters"]:
        fighter["pools"] = [left for pool, left in enumerate(fighter["pools"]) if not rules.unread >> pool & 1]
    for each in () if rules.heals else (*state["fighters"], *state["sides"]):
        del each["wounded"]
    return state if rules.shares_moments else state | {"passed": None}


def some_fight(write, base, seed):
    rng = random.Random(f"{base} {seed}")
    house = write(random_rules(rng, base) if seed % 4 else f"extends: {base}", "house.yaml")
    fight = affray.load(write(random_encounter(rng, str(house))), seed=seed)
    for _ in range(rng.choice((0, 6))):
        with suppress(affray.Refused):
            fight.do(random_command(rng, fight))
    return fight


def machine_for(setup):
    def job(walk):
        indexes = {name: kernel.index_for(1) for name in ("doomed", "tables", "met")}
        lists = {name: [] for name in ("template", "recent", "wins", "counts", "by_round", "stalemate")}
        lineup, day = Lineup([], 0, 0, [], [], []), Day(0, [], [], [], [], [])
        batch = Batch(walk.fight, lineup, day, walk, method=ROLLING, **indexes, **lists)
        return Job(batch, room(Choice, 1_000))

    return kernel.Machine(setup, kernel.Allowance(1, 0, 0), job)


def steps_in_common(fight, seed, take_shortcuts, for_the_shape=False):
    """Play is saved and restored at every decision and draw on the way."""
    scene, scratch, recorder = fight.copy_scene(), Scratch(random=seed), Recorder(fight.scene.program)
    prepare(scene)
    machine = machine_for(Setup(scene.program, scene.state, take_shortcuts=take_shortcuts))
    state, rows = machine.fight.state, dict(fight.history.rows)
    machine.image.set(state.scratch, "random", seed)
    machine.image.set(state.scratch, "at_once", 0)
    state.scratch.at_once = 0
    shape = shape_of(machine.job) if for_the_shape else None

    for number in range(STEPS):
        if course.is_over(scene.state):
            return number
        machine.run(take_a_step, machine.job, shape)
        driving.step(Narrator(scene, TheKernelsDice(scratch)), tactic.decide)
        rows |= recorder.changes(scene, rows, rearranged=False)
        direct(scene := recorder.restore(rows))
        if scene.basis:
            install_plan(scene)
        ours, theirs = (plain(each, state) for each in (scene.state, machine.image.live(state)))
        assert without_what_is_skipped(ours, state.rules) == without_what_is_skipped(theirs, state.rules), seed
        assert scratch.random == machine.image.get(state.scratch, "random"), seed
        legal(scene.state, found := [], True)
        assert list(map(list, found)) == machine.image.rows(machine.job, "found").tolist(), seed
    return STEPS


@pytest.mark.parametrize("base", built_in())
def test_the_general_edition_keeps_step_with_play(write, base):
    assert sum(steps_in_common(some_fight(write, base, seed), seed, seed % 3 > 0) for seed in range(20)) > 80


@pytest.mark.parametrize("base", built_in())
def test_the_edition_for_a_fights_shape_keeps_step_with_play(write, base):
    assert sum(steps_in_common(some_fight(write, base, seed), seed, True, True) for seed in [100 + len(base)]) > 0


@pytest.mark.parametrize("base", built_in())
def test_the_tactic_takes_only_choices_that_are_listed_as_legal(write, base, monkeypatch):
    apply, taken = course.apply, []

    def checked(state, choice):
        legal(state, found := [], True)
        dropped = choice.kind < AIM_AT and not course.is_open(state)
        at_a_spot = choice.kind == USE and choice.target < 0 and hindrance(state, choice) == ALLOWED
        assert (
            dropped
            or at_a_spot
            or (choice._replace(target=-1) if choice.kind == MOVE else choice._replace(x=0, y=0)) in found
        )
        taken.append(choice.kind)
        apply(state, choice)

    for seed in range(10):
        scene = some_fight(write, base, seed).copy_scene()
        prepare(scene)
        narrator = Narrator(scene, TheKernelsDice(Scratch(random=seed)))
        with monkeypatch.context() as patch:
            patch.setattr(course, "apply", checked)
            for _ in range(STEPS):
                if not course.is_over(scene.state):
                    driving.step(narrator, tactic.decide)
    assert len(set(taken)) >= (1 if base == "side-totals" else 3)
