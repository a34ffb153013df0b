"""The enumerator against an outside library, and against rolling every fall of the dice."""

import random
from collections import Counter
from math import prod

import icepool
import pytest
from icepool import d
from workings import adds_up

from affray.dice.enumerator import chances
from affray.dice.formula import NoNames
from affray.dice.parser import parse
from affray.dice.roller import Roller


def reckoned(text):
    return dict(zip(*(row.tolist() for row in chances(parse(text))), strict=True))


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("3d6+2", 3 @ d(6) + 2),
        ("40d10", 40 @ d(10)),
        ("4d6kh3", d(6).highest(4, 3)),
        ("9d8kl4", d(8).lowest(9, 4)),
        ("2d6!", 2 @ d(6).explode(depth=20)),
        ("(d4)d6", d(4) @ d(6)),
        ("max(d20, 2d8) - d4 * d4", icepool.highest(d(20), 2 @ d(8)) - d(4) * d(4)),
        ("round_down((d6 - 4) / d3)", (d(6) - 4) // d(3)),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_chances_agree_with_icepool(text, die):
    ours, theirs = reckoned(text), dict(zip(die.outcomes(), map(float, die.probabilities()), strict=True))
    assert max(abs(ours.get(value, 0) - theirs.get(value, 0)) for value in ours | theirs) < 1e-12


def random_formula(rng, depth):
    if not depth:
        return rng.choice(("0", "2", "-3", "d2", "d3", "2d2", "3d2kh2", "2d3kl1", "(d3 - 1)d2", "(d3)d2kh2"))
    form = rng.choice(
        (
            *("{} + {}", "{} - ({})", "({}) * ({})", "-({})", "min({}, {})", "max({}, {}, 1)", "({}) >= ({})"),
            *("({}) != ({})", "round(({}) / 2)", "round_up(({}) / -2)", "round_down(({}) / d2)", "not ({})"),
            *("({}) and ({})", "({}) or ({})", "if ({}) > 1 then {} else {}"),
        )
    )
    return form.format(*(f"({random_formula(rng, rng.randrange(depth))})" for _ in range(form.count("{}"))))


def every_roll(formula):
    """Each way the dice can fall, with its chance."""
    waiting = [[]]
    while waiting:
        faces, sizes = waiting.pop(), []

        def throw(size, faces=faces, sizes=sizes):
            if len(sizes) == len(faces):
                waiting.extend([*faces, other] for other in range(2, size + 1))
                faces.append(1)
            sizes.append(size)
            return faces[len(sizes) - 1]

        yield Roller(throw).roll(formula, NoNames()), 1 / prod(sizes)


def test_chances_agree_with_rolling_every_fall_of_the_dice():
    rng = random.Random(1)
    for text in (random_formula(rng, 2) for _ in range(80)):
        counted = Counter()
        for rolled, chance in every_roll(parse(text)):
            counted[rolled.value] += chance
        assert reckoned(text) == pytest.approx(dict(counted), abs=1e-12), text


def test_every_working_adds_up_to_its_number():
    rng = random.Random(2)
    for text in (random_formula(rng, 4) for _ in range(500)):
        working = str(Roller(lambda faces: rng.randint(1, faces)).roll(parse(text), NoNames()))
        assert adds_up(working), (text, working)
    assert not adds_up("9 = Spd 6 + luck 3 (2d4[1, 1])")
