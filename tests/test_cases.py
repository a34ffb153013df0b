"""Fights with known results, from the files in cases/."""

import re
import tomllib
from pathlib import Path

import pytest

import affray

CASES = [
    case
    for name in ("play.toml", "inputs.toml", "faults.toml", "tactics.toml", "effects.toml", "campaign.toml")
    for case in tomllib.loads((Path(__file__).parent / "cases" / name).read_text(encoding="utf-8"))["case"]
]


def cases(having):
    return pytest.mark.parametrize("case", [case for case in CASES if having in case], ids=lambda case: case["name"])


def observed(shown, key, expected):
    strikes = [event for event in shown["events"] if event["type"] == "strike"]
    if key in ("hp", "mp", "status", "focus"):
        return {each["name"]: each[key] for each in shown["fighters"] if each["name"] in expected}
    if key == "strikes":
        return [[each["attack"], each["defense"], each["result"], each["damage"]] for each in strikes]
    if key == "damage":
        return [each["damage"] for each in strikes]
    return "none" if shown[key] is None else shown[key]


@pytest.fixture
def commands(case, write):
    for name, text in case.get("files", {}).items():
        write(text, name)
    return case.get("commands", "").splitlines()


def test_every_case_has_one_thing_to_check():
    assert all(("expect" in case) != ("refused" in case) for case in CASES)


@cases("expect")
def test_a_fight_comes_out_as_expected(case, commands, play):
    shown = play(case["encounter"], *commands, tactic="plain").show()
    assert {key: observed(shown, key, value) for key, value in case["expect"].items()} == case["expect"]


@cases("refused")
def test_the_last_step_is_refused_with_its_reason(case, commands, play, tmp_path):
    fight = play(case["encounter"], *commands[:-1]) if commands else None
    with pytest.raises(affray.Refused) as refusal:
        fight.do(commands[-1]) if fight else play(case["encounter"])
    message = " ".join(str(refusal.value).replace(str(tmp_path), "").split())
    assert [pattern for pattern in case["refused"] if not re.search(pattern, message, re.I)] == [], message
