"""A seed stands for the same figures everywhere, though Pythons and processors round floats differently."""

import builtins
import math
from functools import reduce
from operator import add

import pytest
from typer.testing import CliRunner

import affray
from affray.cli import application

EXPLODING = """
rules: opposed-d20
sides:
  A: [{name: Ana, hp: 20, str: 2, attack: 3, gear: {name: axe, kind: melee, damage: 1d6! + 2d4! + 3d8!}}]
  B: [{name: Bo, hp: 22, defense: 2, gear: {name: maul, kind: melee, damage: 2d6}}]
"""
LONG = """
rules: opposed-d20
sides:
  A: [{name: Ana, hp: 500, gear: {name: axe, kind: melee, damage: DAMAGE}}]
  B: [{name: Bo, hp: 500, gear: {name: axe, kind: melee, damage: DAMAGE}}]
"""


def naive(numbers, start=0):
    """`sum` as it was up to Python 3.11."""
    return reduce(add, numbers, start)


def compensated(numbers, start=0):
    """Near enough to `sum` from Python 3.12 on."""
    numbers = [start, *numbers]
    return math.fsum(numbers) if float in map(type, numbers) else reduce(add, numbers)


@pytest.mark.parametrize(
    "command",
    [
        *(f"odds {example} --fights 2000 --seed 7" for example in ("alley", "crypt", "tavern", "toll", "tower")),
        "odds alley --exact",
        "odds encounter.yaml --exact",
        "sweep encounter.yaml --vary Ana.hp=10..30:2 --fights 2000 --seed 7",
        "compare encounter.yaml --option ties=defender --fights 2000 --seed 7",
    ],
)
def test_no_figure_depends_on_how_python_adds_floats(write, tmp_path, monkeypatch, command):
    write(EXPLODING)
    monkeypatch.chdir(tmp_path)
    outputs = set()
    for adding in (naive, compensated):
        monkeypatch.setattr(builtins, "sum", adding)
        done = CliRunner().invoke(
            application(), [*command.split(), "--json", *["--csv", "a.csv"] * ("odds" not in command)]
        )
        assert done.exit_code == 0
        outputs.add((done.stdout, *(path.read_bytes() for path in tmp_path.glob("*.csv"))))
    assert len(outputs) == 1


@pytest.mark.parametrize(
    "spellings",
    [
        ("1d4 + 1d6", "round_up(1d12 / 3) + round_up(1d30 / 5)", "round_up(1d28 / 7) + 1d6"),
        ("3d6", "1d6 + 2d6", "21 - 3d6", "2d6 + round_up(1d30 / 5)"),
        ("2d10kh1", "max(1d10, 1d10)", "11 - 2d10kl1"),
    ],
)
def test_chances_that_differ_only_by_rounding_give_the_same_fights(write, spellings):
    fights = (write(LONG.replace("DAMAGE", f"'{each}'")) for each in spellings)
    # The sample that counts what occurs rolls the dice as they are written.
    runs = (affray.simulate(path, 2000, seed=7) for path in fights)
    first, *others = ((odds.win, odds.by_round, [(each.hp, each.damage) for each in odds.fighters]) for odds in runs)
    assert others == [first] * len(others)


@pytest.mark.parametrize(
    ("source", "won", "rounds"),
    [
        ("alley", 0.8251, 5.1652),
        ("tavern", 0.6988, 3.3512),
        ("toll", 0.63, 3.2306),
        ("tower", 0.9444, 4.8215),
        pytest.param(EXPLODING, 0.9236, 1.9582, id="exploding"),
    ],
)
def test_a_seed_keeps_its_figures(write, source, won, rounds):
    odds = affray.simulate(write(source) if "\n" in source else source, 10_000, seed=7, tactic="plain")
    assert (next(iter(odds.win.values())), odds.rounds) == pytest.approx((won, rounds), abs=1e-9)
