"""Good input is spoilt at random. Whatever comes of it, the only exception is a refusal, and it is safe to print."""

import random
import re
from collections import Counter
from contextlib import contextmanager

import pytest
import yaml
from random_fights import random_command, random_encounter, random_revision

import affray
from affray.dice.enumerator import chances
from affray.dice.formula import NoNames
from affray.dice.parser import parse
from affray.dice.roller import Roller
from affray.rules.sources import built_in

TRIES = 300 // len(built_in())
ODDITIES = [
    *"()[]{},:#\"'/*+-_!&%.=<>|?~ \t\n\r\0\x1b\u202e\ufeff\u00b2\u0663\u00e9\U0001f3b2",
    *("", "0", "-1", "1000000", "9" * 30, "1.5", "1/0", "d6", "0d6", "kh", "none", "no", "hp", "name", "to", "dice"),
    *(
        "with",
        "heal",
        "melee",
        "total(",
        "round(1/0)",
        "weapon.damage",
        "result",
        "attack",
        "<<",
        "*a",
        "&a",
        "!%C0%80",
    ),
]


def garbled(rng, text):
    pieces = re.findall(r"\w+|\W", text) or [""]
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(pieces))
        pieces[at] = rng.choice(("", pieces[at], pieces[at] + " ")) + rng.choice(rng.choice((ODDITIES, pieces)))
    return "".join(pieces)


def reshaped(rng, text):
    """Still YAML, but with one value removed, moved or changed in kind."""
    whole = yaml.load(text, yaml.CBaseLoader)
    tables, places = [whole], []
    for table in tables:
        for at in list(table) if isinstance(table, dict) else range(len(table)):
            places.append((table, at))
            tables += [] if isinstance(table[at], str) else [table[at]]
    (table, at), (other, there) = rng.choice(places), rng.choice(places)
    table[at] = rng.choice(("", [], {}, [table[at]], {"name": table[at]}, other[there], *rng.sample(ODDITIES, 3)))
    return yaml.dump(whole, Dumper=yaml.CSafeDumper, sort_keys=False)


@pytest.fixture
def trying():
    outcomes = Counter()

    @contextmanager
    def trying(text):
        try:
            yield
            outcomes["accepted"] += 1
        except affray.Refused as refusal:
            assert not re.search("[\0-\x1f\u202e]", str(refusal)), text
            outcomes["refused"] += 1
        except Exception as error:
            raise AssertionError(f"{error!r} from {text!r}") from error

    yield trying
    assert len(outcomes) == 2, "the fuzzing should reach both outcomes"


def play_a_little(path):
    fight = affray.load(path, seed=1)
    for command in ("auto", "sheet", "auto", "undo", "auto"):
        fight.do(command)
    fight.show()


def test_a_formula_is_rolled_or_refused(trying):
    rng = random.Random(1)
    formulas = ["2d6+3", "4d6kh3 - 1d6!", "if (d4) > 2 and not 0 then max(1, d8) else round_up(7 / d2)", "(d3)d4 * -2"]
    for text in (garbled(rng, rng.choice(formulas)) for _ in range(15 * TRIES)):
        with trying(text):
            Roller(lambda faces: rng.randint(1, faces)).roll(parse(text), NoNames())
            chances(parse(text))


@pytest.mark.parametrize("rules", built_in())
def test_a_command_is_played_or_refused(play, trying, rules):
    rng = random.Random(2)
    for _ in range(TRIES // 10):
        fight = play(random_encounter(rng, rules))
        for _ in range(80):
            text = garbled(rng, (random_revision if rng.random() < 0.1 else random_command)(rng, fight))
            with trying(text):
                assert not any(re.search("[\0-\x1f\u202e]", event["text"]) for event in fight.do(text))


@pytest.mark.parametrize("rules", built_in())
def test_an_encounter_is_played_or_refused(write, trying, rules):
    rng = random.Random(3)
    for _ in range(TRIES):
        text = rng.choice((garbled, reshaped))(rng, random_encounter(rng, rules, 3))
        with trying(text):
            play_a_little(write(text.encode()))


@pytest.mark.parametrize("rules", built_in())
def test_a_rule_file_is_played_or_refused(write, trying, rules):
    rng, whole = random.Random(4), re.sub(" *#.*", "", built_in()[rules].read_text(encoding="utf-8"))
    encounter = write("rules: house.yaml\nsides: {Red: [{name: Ana, hp: 2}], Green: [{name: Bo, hp: 2}]}")
    for _ in range(TRIES):
        text = rng.choice(("", f"extends: {rules}\n")) + rng.choice((garbled, reshaped))(rng, whole)
        write(text.encode(), "house.yaml")
        with trying(text):
            play_a_little(encounter)
