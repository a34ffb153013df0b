import json
import re

import pytest

import affray

# Armour peaks at a Bulk of 5, so the chance rises and then falls.
HUMPED = """
extends: opposed-d20
stats: {bulk: 0}
formulas: {armor: "max(0, min(bulk, 10 - bulk))"}
"""


@pytest.mark.parametrize("target", [0.3, 0.5, 0.9])
def test_balance_finds_what_a_whole_sweep_would_in_fewer_runs(duel, target):
    swept = {run.values["Guard.hp"]: run.odds.win["Guards"] for run in affray.sweep(duel, {"g.hp": "1..130"}).runs}
    answer = affray.balance(duel, "g.hp", "1..130", target).answer
    assert answer["value"] == min(swept, key=lambda hp: abs(swept[hp] - target))
    assert (answer["reached"], answer["monotonic"]) == (True, True)
    assert [high - low for low, high in answer["crossings"]] == [1]
    assert answer["tried"] < 50


@pytest.mark.parametrize("how", [{}, {"fights": 2000, "seed": 1}], ids=["exact", "simulated"])
@pytest.mark.parametrize(
    ("source", "what", "values", "target", "verdict", "says"),
    [
        ("duel", "Guard.hp", "1..5", 0.99, "out of reach", r"win .*\(at 1\) to .*\(at 5\), and never 99.0%"),
        ("duel", "Guard.hp", "1..99", 0.001, "out of reach", "the values that it tried of Guard.hp from 1 to 99"),
        ("duel", "Guard.hp", "3", 0.5, "out of reach", "with Guard.hp = 3, Guards win"),
        ("duel", "Guard.int", "0..5", 0.9, "flat", r"Guards win \d.* throughout"),
        ("duel", "Guard.hp", "1,90", 0.5, "jump", "Try the values that were skipped"),
        ("siege", "Mage.str", "0..3", 0.5, "jump", r"between 0 \(0%.* with no winner in 100%\) and 1 \(100%"),
        ("siege", "Mage.str", "0..3", 0.95, "jump", "finer steps"),
        ("siege", "Mage.mp", "0..9", 0.5, "no winner", "near 50.0% only where too many fights have no winner"),
        ("siege", "Mage.hp", "1..5", 0.5, "no winner", "nobody ever wins"),
    ],
)
def test_where_no_value_balances_the_fight_none_is_named(
    request, page, how, source, what, values, target, verdict, says
):
    study = affray.balance(request.getfixturevalue(source), what, values, target, **how)
    answer, notes = study.plain(), " ".join(study.notes)
    assert [answer[key] for key in ("verdict", "reached", "value", "chance", "as_near")] == [
        verdict,
        False,
        None,
        None,
        [],
    ]
    assert re.search(says, notes)
    assert "nearest" not in notes.lower()
    assert (len(page(study).marks("goal")), page(study).marks("ring")) == (1, [])


def test_a_coarse_step_over_the_target_is_still_an_answer(edited, page):
    study = affray.balance(edited(("hp: 12", "hp: 30")), "Raider.count", "1..3")
    one, two, _ = (run.odds.win["Guards"] for run in study.runs)
    assert one > 0.8 > 0.45 > two
    assert (study.answer["verdict"], study.answer["value"], study.answer["chance"]) == ("found", 2, two)
    assert study.notes[0].startswith("Nearest to 50.0%: Raider.count = 2,")
    assert len(page(study).marks("ring")) == 1


def test_a_key_that_makes_no_difference_to_an_even_fight_has_no_best_value(write, page):
    twins = write("rules: opposed-d20\nsides: {A: {name: Ana, hp: 5, str: 2}, B: {name: Bo, hp: 5, str: 2}}")
    study = affray.balance(twins, "Ana.int", "0..3")
    assert (study.answer["verdict"], study.answer["value"], study.answer["as_near"]) == ("any value", 0, [1, 2, 3])
    finding = "Any value will do: with Ana.int from 0 to 3, A win 50.0% throughout."
    assert study.notes == [finding, "Tactic: sensible.", "Exact."]
    assert not page(study).marks("ring")


def test_a_value_with_a_few_stalemates_is_named_with_them(siege, write):
    ogre = "mp: 6, actions: {name: hex, kind: magic, damage: 12, cost: {mp: 1}}"
    path = write(siege.read_text().replace("str: 3", ogre))
    study = affray.balance(path, "Mage.mp", "0..9")
    assert study.answer["verdict"] == "found"
    assert " with no winner in " in study.notes[0]


def test_a_chance_that_rises_and_falls_gives_every_crossing(write, edited):
    write(HUMPED, "humped.yaml")
    study = affray.balance(edited(("opposed-d20", "humped.yaml")), "Guard.bulk", "0..10", 0.6)
    (a, b), (c, d) = study.answer["crossings"]
    assert (a + d, b + c) == (10, 10)
    assert study.answer["as_near"] == [10 - study.answer["value"]]
    assert not study.answer["monotonic"]
    assert any("rises and falls" in note for note in study.notes)


def test_noise_is_not_taken_for_a_rise_and_fall(duel):
    study = affray.balance(duel, "Guard.luck", "0..10", 0.7, fights=60, seed=3)
    assert study.answer["monotonic"]
    assert study.answer["as_near"]


@pytest.mark.parametrize("target", ["10", "10%", "0.1"])
def test_the_number_of_foes_needs_no_range(cli, duel, target):
    done = cli("balance", duel, "--vary", "Raider.count", "--target", target, "--fights", 2000, "--seed", 1, "--json")
    answer = json.loads(done.stdout)
    assert (answer["value"], answer["target"], answer["of"]) == (2, 0.1, 10)
