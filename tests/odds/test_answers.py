import json
import os
import signal
import subprocess
import sys

import pytest

import affray
from affray.odds import simulation

CLUB = "gear: {name: club, kind: melee, damage: 1d6}"


def sides(a, b, rules="opposed-d20", more=""):
    return f"rules: {rules}\n{more}\nsides:\n  A: [{{name: Ana, {a}}}]\n  B: [{{name: Bo, {b}}}]\n"


BRAWL = sides(f"count: 5, hp: 20, {CLUB}", f"count: 5, hp: 20, {CLUB}, tactic: random")
HEALER = "hp: 6, str: 0, actions: {name: mend, kind: heal, amount: 9}"


def test_a_small_fight_is_solved_and_a_large_one_simulated_to_a_tenth_of_a_point(write):
    assert affray.estimate("tavern").method == "exact"
    odds = affray.estimate(write(BRAWL), seed=1)
    assert odds.method == "simulated"
    assert 0.00095 < odds.margin <= 0.001
    assert odds.stopped is None


@pytest.mark.parametrize("fights", [None, 1, 4321])
def test_a_seed_gives_the_same_figures_on_any_number_of_cores(write, fights):
    path = write(sides(f"count: 2, hp: 9, {CLUB}", "hp: 7, mp: 1, reduction: 6, str: 1"))
    assert affray.simulate(path, fights, seed=3, jobs=1) == affray.simulate(path, fights, seed=3, jobs=5)


def test_other_seeds_and_no_seed_give_other_figures(write):
    assert len({affray.simulate(write(BRAWL), 5000, seed).rounds for seed in (1, 2, None, None)}) > 2


def test_the_margin_is_the_widest_wilson_half_interval(write):
    certain = affray.simulate(write(sides("hp: 9, str: 9", "hp: 1")), 100, seed=1)
    assert (certain.win, certain.margin) == ({"A": 1, "B": 0}, pytest.approx(0.018497, abs=1e-6))


def test_a_run_that_stops_short_of_the_margin_says_so(write, monkeypatch):
    monkeypatch.setattr(simulation, "EFFORT", 100_000)
    odds = affray.simulate(write(BRAWL), seed=1)
    assert odds.margin > 0.001
    assert "--fights" in odds.stopped


@pytest.mark.parametrize("method", [affray.solve, lambda path: affray.simulate(path, 500, seed=1)])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (sides("hp: 5, count: 2, tactic: random", "hp: 5, count: 2"), "can do any damage"),
        (sides("hp: 5, str: 3, at: [0, 0]", "hp: 5, str: 3, at: [2, 0]", more="map: .#."), "nobody can reach"),
        (sides("hp: 5, str: 1", HEALER), "healed"),
    ],
)
def test_a_fight_that_cannot_end_is_a_stalemate_with_its_cause(write, method, text, cause):
    odds = method(write(text))
    assert (odds.stalemate, odds.unfinished, odds.rounds, odds.by_round) == (1, 0, None, {})
    assert cause in odds.stalemate_cause
    assert {each.down for each in odds.fighters} == {None}


def test_a_fight_that_is_merely_long_is_played_to_its_end(write):
    path = write(sides("hp: 3000, str: 1, attack: -30", "hp: 3000"))  # only a critical hits, for 2
    exact, sample = affray.solve(path), affray.simulate(path, 200, seed=1)
    assert (exact.win["A"], sample.win["A"], sample.stalemate) == (pytest.approx(1), 1, 0)
    assert exact.rounds == pytest.approx(1500 * 20)
    assert sample.rounds == pytest.approx(exact.rounds, rel=0.01)


def test_a_fight_that_almost_never_ends_is_solved_but_simulated_as_unfinished(write):
    write("extends: opposed-d20\nstrike: {damage: attacker.str * (1 + 5 * ((4d100) = 400))}", "house.yaml")
    path = write(sides("hp: 5, str: 1", HEALER, rules="house.yaml"))
    exact, sample = affray.solve(path), affray.simulate(path, 20, seed=1)
    assert (exact.win["A"], exact.stalemate) == (pytest.approx(1), 0)
    assert exact.rounds > 1e7
    assert (sample.stalemate, sample.unfinished) == (0, 1)


def test_two_healers_who_outlast_each_other_for_ages_are_solved(write):
    sheet = "hp: 60, gear: {name: axe, kind: melee, damage: 1d8}, actions: {name: mend, kind: heal, amount: 2d8}"
    odds = affray.solve(write(sides(sheet, sheet)))
    assert odds.win == pytest.approx({"A": 0.5, "B": 0.5}, abs=1e-10)
    assert odds.rounds > 100_000


def test_odds_of_a_target_adds_up_many_strikes_and_refuses_too_many_ways(play):
    club = "hp: 5, initiative: 30, attack: 19, gear: {name: club, kind: melee, damage: "
    (event,) = play(sides("attacks: 20, " + club + "2d6}", "hp: 400")).do("odds Bo")
    assert event["chances"] == pytest.approx({"hit": 1, "fell": 0, "damage": 20 * 7 + 7 / 20})
    with pytest.raises(affray.Refused, match="too many ways"):
        play(sides("attacks: 2, " + club + "100d100}", "hp: 9000")).do("odds Bo")


def test_many_strikes_in_a_turn_do_not_multiply_the_states(write):
    path = write(sides(f"hp: 60, attacks: 8, {CLUB}", f"hp: 60, attacks: 8, {CLUB}"))
    assert affray.solve(path).win["A"] == pytest.approx(0.5)


def test_odds_go_from_where_a_saved_fight_stands_and_leave_it_alone(tmp_path):
    fight = affray.load("tavern", seed=1, save=tmp_path / "a.fight")
    fight.do("set Voradiel hp 1")
    before = fight.show()
    # Her 8 + d5 against his 11 + d5 parries only on 5 against 1, when she is bare-handed.
    assert affray.solve(fight).by_round[0] == pytest.approx(24 / 25)
    assert affray.solve(tmp_path / "a.fight") == affray.solve(fight)
    assert fight.show() == before


def test_a_fight_that_is_over_has_the_odds_of_how_it_ended():
    fight = affray.load("tavern")
    fight.do("truce")
    fight.do("accept")
    odds = affray.simulate(fight)
    assert (odds.win, odds.no_winner, odds.rounds, odds.fighters[0].hp) == ({"Dwarf": 0, "Elf": 0}, 1, 1, 17)


def test_a_formula_that_fails_in_the_middle_of_a_fight_is_refused_with_its_line(write):
    write("extends: opposed-d20\nstrike:\n  damage: round_down(4 / (target.hp - 5))", "house.yaml")
    for method in (affray.solve, affray.simulate):
        with pytest.raises(affray.Refused, match=r"house\.yaml, line 3: .*zero"):
            method(write(sides("hp: 7", "hp: 7", rules="house.yaml")))


@pytest.mark.parametrize(
    ("sheet", "command", "hit", "fell"),
    [
        ("str: 3", "odds Bo", 210 / 400, 20 / 400),
        ("str: 3", "odds bo +19", 1, 20 / 400),
        ("str: 3, attacks: 2", "odds Bo", 1 - (190 / 400) ** 2, 20 / 400 + 190 / 400 * 210 / 400),
        ("str: 1, actions: {name: bolt, kind: magic, damage: 5}", "odds Bo with bolt", 210 / 400, 210 / 400),
    ],
)
def test_odds_of_a_target_gives_the_chance_to_hit_and_to_fell(play, sheet, command, hit, fell):
    fight = play(sides(f"hp: 5, initiative: 30, {sheet}", "hp: 5", more="distance: 4"))
    before = fight.show()
    (event,) = fight.do(command)
    assert (event["chances"]["hit"], event["chances"]["fell"]) == pytest.approx((hit, fell))
    assert fight.show() == before


@pytest.mark.parametrize("text", [BRAWL, sides("hp: 1000000, " + CLUB, "hp: 1000000, " + CLUB)])
def test_exact_odds_of_too_large_a_fight_are_refused_within_2_gb(cli, write, text):
    resource = pytest.importorskip("resource")
    done = cli("odds", "--exact", write(text), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**31,) * 2))
    assert (done.returncode, done.stdout) == (2, "")
    assert "--fights" in done.stderr


@pytest.mark.parametrize("flags", [["--exact", "--fights", "9"], ["--fights", "0"], ["--jobs", "-1"]])
def test_flags_that_make_no_sense_are_refused(cli, flags):
    done = cli("odds", "tavern", *flags)
    assert done.returncode == 2
    assert flags[0].strip("-") in done.stderr


def test_a_name_stays_text_in_the_table_of_odds(cli, write):
    assert "[bold]Rex[/]" in cli("odds", write(sides("hp: 3, str: 1", "hp: 3").replace("Ana", '"[bold]Rex[/]"'))).stdout


def test_ctrl_c_stops_a_long_run_and_reports_the_fights_so_far(write):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "affray", "odds", write(BRAWL), "--fights", "100000000000", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, env=os.environ | {"TERM": "xterm"}) as run:
        os.close(theirs)
        shown = b""
        while b"of 100,000,000,000 fights" not in shown:
            shown += os.read(ours, 4096)
        run.send_signal(signal.SIGINT)
        odds = json.loads(run.communicate(timeout=60)[0])
    os.close(ours)
    assert 0 < odds["fights"] < 10**11
    assert odds["stopped"] == "it was interrupted"
    assert sum(odds["win"].values()) == pytest.approx(1)


def test_the_first_run_compiles_and_says_so_and_later_ones_do_not_load_the_translator(cli, tmp_path):
    env = os.environ | {"AFFRAY_CACHE": str(tmp_path / "cache"), "PYTHONPROFILEIMPORTTIME": "1"}
    first, second = (cli("odds", example, "--fights", "9", env=env) for example in ("tavern", "crypt"))
    assert (first.returncode, second.returncode) == (0, 0)
    assert "compiling" in first.stderr
    assert "compiling" not in second.stderr
    assert ["native.translator" in each.stderr for each in (first, second)] == [True, False]


@pytest.mark.parametrize(
    "house",
    [
        "strike: {a: d6!, b: d6!, c: d6!, e: d6!, damage: a + b + c + e}",
        "strike: {a: d99, b: d99, c: d99, e: d99, f: d99, damage: f}\n"
        "results: {x: {when: a > b, lands: yes}, y: {when: c > e, lands: yes}, z: {when: f > 50, lands: yes}}",
        "strike: {damage: 'round_down(1000d10000kh500 / 100000)'}",
        "strike: {damage: '(d6!)d6 * (d2!) * (d2!) * (d2!)'}",
        "strike: {damage: d6}\ninitiative: 1000d10000",
    ],
)
def test_dice_with_too_many_outcomes_to_list_are_simulated_within_2_gb(cli, write, house):
    resource = pytest.importorskip("resource")
    write(f"extends: opposed-d20\n{house}", "house.yaml")
    path = write(sides("hp: 99", "hp: 99", rules="house.yaml"))
    done = cli(
        "odds",
        path,
        "--fights",
        4000,
        "--json",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**31,) * 2),
    )
    assert json.loads(done.stdout)["win"]["A"] == pytest.approx(0.5, abs=0.04)


def test_with_no_flag_what_cannot_be_solved_is_simulated_and_exact_says_why_not(write, monkeypatch):
    monkeypatch.setattr(simulation, "EFFORT", 20_000_000)
    write("extends: no-miss\nstrike: {a: d6!, b: d6!, c: d6!, e: d6!, damage: a + b + c + e}", "house.yaml")
    path = write(sides("hp: 900, initiative: 2", "hp: 9000, initiative: 1", rules="house.yaml"))
    odds = affray.estimate(path, seed=1)
    assert odds.method == "simulated"
    assert odds.fighters[0].damage / odds.rounds == pytest.approx(4 * 4.2, rel=0.02)  # a d6! has a mean of 4.2
    with pytest.raises(affray.Refused, match=r"too many outcomes.*--fights"):
        affray.solve(path)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_fight_too_long_to_finish_in_the_time_is_left_unfinished(write, monkeypatch, jobs):
    monkeypatch.setattr(simulation, "EFFORT", 1_000_000)
    odds = affray.simulate(write(sides("hp: 1000000, str: 1", "hp: 1000000, str: 1")), seed=1, jobs=jobs)
    assert (odds.fights, odds.unfinished) == (1, 1)
    assert "--fights" in odds.stopped


def test_a_formula_that_fails_only_in_a_branch_that_is_not_taken_is_no_fault(write):
    strike = "strike: {damage: 'if target.hp > 5 then min(2, target.x) else 9'}"
    write("extends: no-miss\nformulas: {x: 'round_up(9 / (hp - 5))'}\n" + strike, "house.yaml")
    path = write(sides("hp: 7, str: 1", "hp: 9, str: 1", rules="house.yaml"))
    assert affray.simulate(path, 2000, seed=1).win == pytest.approx(affray.solve(path).win, abs=0.05)


def test_asking_for_odds_changes_nothing_in_how_the_fight_is_played(play):
    fight = play(sides("hp: 50, initiative: 30, str: 1", "hp: 50"))
    fight.do("odds Bo")
    affray.simulate(fight, 10)
    fight.do("effect Ana attacks +1")
    assert [each["type"] for each in fight.do("attack Bo")] == ["strike", "strike"]


def test_a_few_fights_are_given_no_margin_at_the_terminal(cli):
    assert "3 fights, too few to go by" in cli("odds", "tavern", "--fights", 3).stdout


def test_where_fights_get_stuck_a_run_stops_at_the_same_fight_on_any_number_of_cores(write, monkeypatch):
    monkeypatch.setattr(simulation, "EFFORT", 200_000_000)
    path = write(sides("count: 3, hp: 5, reduction: 9", "count: 3, hp: 5, reduction: 9"))
    one, two = (affray.simulate(path, seed=1, jobs=jobs) for jobs in (1, 2))
    assert (one, one.stalemate, one.stopped is None) == (two, 1, False)


def test_formulas_that_are_nested_as_deep_as_play_allows_have_odds(write, monkeypatch):
    monkeypatch.setattr(simulation, "WORTH_COMPILING", 0)
    deep = "".join(f"  f{n + 1}: {'(hp > ' * 45}f{n}{')' * 45}\n" for n in range(3))
    write(f"extends: opposed-d20\nformulas:\n  f0: d4\n{deep}strike: {{damage: 2 + attacker.f3}}", "house.yaml")
    path = write(sides("hp: 6", "hp: 6", rules="house.yaml"))
    assert affray.simulate(path, 2000, seed=1).win == pytest.approx(affray.solve(path).win, abs=0.05)
