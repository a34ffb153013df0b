import json
import math
import os
import signal

import pytest

import affray
from affray import odds
from affray.studies import runner

BRAWL = """
rules: luck-d5
tactic: plain
opener: Guard
sides:
  Watch:
    - &guard {name: Guard, hp: 9, spd: 6, str: 4, melee: 3, gear: [sword, leather], holding: sword}
  Thieves:
    - {<<: *guard, name: Mr. Grey}
"""


def chances(study):
    return [run.odds.win[study.side] for run in study.runs]


def test_compare_runs_the_file_and_then_each_option_alone(cli, duel):
    options = [{}, {"ties": "defender"}, {"critical_doubles": "after_reduction"}]
    done = cli("compare", duel, "--option", "ties=defender", "--option", "critical_doubles=after_reduction", "--json")
    runs = json.loads(done.stdout)["runs"]
    assert [run["win"] for run in runs] == [affray.solve(duel, options=each).win for each in options]
    assert len({run["win"]["Guards"] for run in runs}) == 3


def test_compare_finds_a_rule_file_from_the_working_folder(duel, tmp_path, monkeypatch):
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")
    (tmp_path / "desk/house.yaml").write_text("extends: opposed-d20\noptions: {ties: defender}")
    written, housed, optioned = chances(affray.compare(duel, "house.yaml", {"ties": "defender"}))
    assert written != housed == optioned


def test_a_simulated_change_carries_the_margin_of_both_runs(duel):
    study = affray.compare(duel, {"ties": "defender"}, fights=2_000, seed=1)
    change = study.answer["changes"][0]
    assert change["change"] == chances(study)[1] - chances(study)[0]
    assert change["margin"] == pytest.approx(math.hypot(*(run.odds.margin for run in study.runs)))


def test_the_margin_of_the_rounds_holds_the_truth_about_19_times_in_20(duel):
    truth = affray.solve(duel).rounds
    found = [affray.sweep(duel, {"Guard.hp": [12]}, fights=500, seed=seed).runs[0].rounds for seed in range(200)]
    assert 180 <= sum(abs(each.value - truth) <= each.margin for each in found) <= 198


def test_each_cell_has_the_odds_of_the_file_written_that_way(cli, duel, edited):
    done = cli("sweep", duel, "--vary", "g.HP=20..10:5", "--vary", "Raider.count=1,2", "--json")
    cells = json.loads(done.stdout)["cells"]
    assert [cell["values"] for cell in cells] == [
        {"Guard.hp": hp, "Raider.count": count} for hp in (20, 15, 10) for count in (1, 2)
    ]
    for cell in cells:
        hp, count = cell["values"].values()
        path = edited(("hp: 12", f"hp: {hp}"), ("hp: 14", f"hp: 14, count: {count}"))
        assert cell["odds"] == json.loads(json.dumps(affray.solve(path).plain()))


@pytest.mark.parametrize(
    ("what", "value", "old", "new"),
    [
        ("Guard.mail", "none", ", {name: mail, armor: 3}", ""),
        ("Guard.mail", "{name: hide, armor: 1}", "armor: 3", "armor: 1"),
        ("Guard.longsword", "maul", "1d8", "2d6"),
        ("Guard.gear", "longsword", ", {name: mail, armor: 3}", ""),
        ("Guard.gear", "[maul, mail]", "1d8", "2d6"),
        ("Guard.defence", "-2", "defense: 4", "defense: -2"),
        ("Guard.hp", "5/12", "hp: 12", "hp: 5/12"),
    ],
)
def test_a_value_means_what_it_would_in_the_file(duel, edited, what, value, old, new):
    assert chances(affray.sweep(duel, {what: value})) == [affray.solve(edited((old, new))).win["Guards"]]


def test_a_change_does_not_reach_a_sheet_that_merges_the_changed_one(write):
    apart = write(BRAWL.replace("hp: 9", "hp: 15").replace("Mr. Grey", "Mr. Grey, hp: 9"), "apart.yaml")
    assert chances(affray.sweep(write(BRAWL), {"Guard.hp": [15]})) == [affray.solve(apart).win["Watch"]]


def test_the_opener_and_the_weapon_in_hand_follow_a_change(write):
    path = write(BRAWL)
    by_hand = BRAWL.replace("opener: Guard", "opener: Guard 1").replace("Mr. Grey", "Mr. Grey, count: 1")
    by_hand = write(by_hand.replace("hp: 9", "hp: 9, count: 2"), "two.yaml")
    assert chances(affray.sweep(path, {"Guard.count": [2]})) == [affray.solve(by_hand).win["Watch"]]
    sword, dagger = chances(affray.sweep(path, {"Mr. Grey.sword": "sword,dagger"}))
    assert dagger > sword == affray.solve(path).win["Watch"]


def test_a_count_of_0_leaves_a_sheet_out(duel, edited):
    path = edited(("  Raiders:\n", "  Raiders:\n    - {name: Dog, hp: 3, str: 6}\n"))
    none, one = chances(affray.sweep(path, {"Dog.count": "0..1"}))
    assert one < none == affray.solve(duel).win["Guards"]


@pytest.mark.parametrize(
    ("vary", "says"),
    [
        ({}, "one or two things"),
        ({"Gaurd.hp": "1..2"}, "Did you mean 'Guard'"),
        ({"Guard.atack": "1..2"}, "Did you mean 'attack'"),
        ({"Guard.name": "a,b"}, "unknown key"),
        ({"hp": "1..2"}, "as in Guard.hp or Raider.hp"),
        ({"Guard.hp": ""}, "needs values"),
        ({"Guard.hp": range(0)}, "needs values"),
        ({"Guard.hp": "1..x"}, "whole number"),
        ({"Guard.hp": "1..9:0"}, "1 or more"),
        ({"Guard.hp": "3,3"}, "listed twice"),
        ({"Guard.hp": "0..3"}, "with Guard.hp '0'"),
        ({"Guard.count": "0..3"}, "nobody on the side 'Guards'"),
        ({"Guard.count": "1..2000"}, "limit of 1,000 fighters"),
        ({"Guard.hp": "1..2", "g.HP": "1..2"}, "the same thing"),
        ({"Guard.gear": "maul", "Guard.mail": "none"}, "the same thing"),
        ({"Guard.hp": "1..1000000", "Raider.hp": "1..1000000"}, "1,000,000,000,000 cells is past the limit of 100,000"),
        ({"Guard.hp": "1..100001"}, "past the limit of 100,000"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_odds_are_found(duel, monkeypatch, vary, says):
    monkeypatch.delattr(odds, "solved")
    with pytest.raises(affray.Refused, match=says):
        affray.sweep(duel, vary)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["compare"], "--option ties=defender"),
        (["compare", "--rules", "missing.yaml"], "cannot be read"),
        (["sweep", "--vary", "g.hp=1..2", "--exact", "--fights", "9"], "Give one of them"),
        (["sweep", "--vary", "g.hp=1..2", "--margin", "nan"], "from 0.01 to 10 points"),
        (["sweep", "--vary", "g.count=9", "--exact"], "too many states"),
        (["balance", "--vary", "g.hp", "--target", "120"], "below 100%"),
        (["balance", "--vary", "g.mail"], "use sweep"),
        (["worth", "--side", "Elves"], "unknown side 'Elves'"),
    ],
)
def test_the_command_line_refuses_with_status_2(cli, duel, arguments, says):
    done = cli(arguments[0], duel, *arguments[1:])
    assert (done.returncode, done.stdout) == (2, "")
    assert says in done.stderr


def test_once_a_cell_is_too_large_no_larger_one_is_tried_exactly(duel, monkeypatch):
    tried, solved = [], odds.solved

    def only_duels(problem, *more):
        tried.append(len(problem.scene.names))
        return None if len(problem.scene.names) == 3 else solved(problem, *more)

    monkeypatch.setattr(odds, "solved", only_duels)
    alone = affray.sweep(duel, {"Raider.count": "5..1"}, seed=1, jobs=1)
    assert tried == [2, 3]
    assert [run.odds.method for run in alone.runs] == [*["simulated"] * 4, "exact"]
    assert 0 < alone.margin <= 0.005
    assert affray.sweep(duel, {"Raider.count": "5..1"}, seed=1, jobs=2).plain() == alone.plain()


@pytest.mark.parametrize("fights", [1_000, 1_000_001])
def test_the_seed_that_a_study_reports_repeats_any_of_its_runs(duel, fights):
    study = affray.sweep(duel, {"Guard.hp": [12]}, fights=fights)
    assert study.runs[0].odds == affray.simulate(duel, fights, study.plain()["seed"])


def test_a_large_study_keeps_no_counts_and_no_chances_by_round(duel, monkeypatch):
    monkeypatch.setattr(runner, "_DETAILED", 2)
    small, large = (affray.sweep(duel, {"Guard.hp": hps}).runs[0].odds for hps in ("1..2", "1..3"))
    assert small.by_round
    assert small.fighters[0].uses
    assert (large.win, large.by_round) == (small.win, {})
    assert not any(each.uses or each.results or each.conditions or each.manoeuvres for each in large.fighters)


def test_ctrl_c_keeps_the_runs_that_were_finished(duel):
    def progress(done, planned):
        if (done, planned) == (3, 40):
            os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(affray.StudyInterrupted) as interrupted:
        affray.sweep(duel, {"Guard.hp": "1..40"}, progress=progress)
    study = interrupted.value.study
    assert [run.values["Guard.hp"] for run in study.runs] == [1, 2, 3]
    assert study.plain()["stopped"]


def test_worth_is_the_change_from_one_more_point_or_one_piece(duel, edited):
    base = affray.solve(duel).win["Guards"]
    study = affray.worth(duel, gear="maul")
    changes = {each["variant"]: each["change"] for each in study.answer["changes"]}
    for variant, change in {
        "hp +1": ("hp: 12", "hp: 13"),
        "attack +1": ("attack: 5", "attack: 6"),
        "attacks +1": ("attack: 5", "attack: 5, attacks: 2"),
        "without mail": ("armor: 3", "armor: 0"),
        "with maul": ("1d8", "2d6"),
    }.items():
        assert changes[variant] == pytest.approx(affray.solve(edited(change)).win["Guards"] - base)
    assert list(changes.values()) == pytest.approx(sorted(changes.values(), reverse=True))


def test_worth_tries_the_rule_sets_gear_for_the_named_sheets_own_side(write):
    study = affray.worth(write(BRAWL), "mr")
    changes = {each["variant"]: each["change"] for each in study.answer["changes"]}
    assert study.side == "Thieves"
    assert changes["with plate"] > 0 > changes["without sword"]
    assert "with sword" not in changes
