"""A day's odds: a party that is carried from fight to fight in compiled code."""

import json
import math
import pickle
import random
import tomllib
from contextlib import suppress
from fractions import Fraction
from itertools import islice, takewhile
from pathlib import Path

import pytest
from random_fights import random_encounter

import affray
from affray.engine import arrivals
from affray.odds import simulated
from affray.odds.problem import pose
from affray.program.lasting import lasting_pools
from affray.rules.sources import built_in
from affray.table.lookahead.days import Layout, Stage, day_of

CASES = tomllib.loads((Path(__file__).parents[1] / "cases" / "days.toml").read_text(encoding="utf-8"))["case"]
GAMES = [str(Path(__file__).parents[1] / "games" / f"{name}.yaml") for name in ("dying-value", "jokers", "roll-under")]
RULES = """
name: sure
stats: {speed: {default: 0}, attacks: {default: 1}, might: {}}
initiative: {value: 1, ties: [hp]}
properties: {damage: 0}
kinds: {melee: {reach: 1}, ranged: {}}
fists: {kind: melee}
strike: {damage: weapon.damage + attacker.might}
results: {hit: {says: hits, lands: yes}}
rest: {hp: hours * 2, mp: round_down(max_mp * hours / 8)}
"""


def hitting(damage, more=""):
    return f"gear: [{{name: club, kind: melee, damage: {damage}}}{more}]"


def orc(hp, damage, more=""):
    """It strikes first."""
    return f"{{name: Orc, initiative: 9, hp: {hp}, {hitting(damage, more)}}}"


@pytest.fixture
def day(write):
    """Under rules in which every strike hits. Each entry is a rest, or the party and the foes."""

    def day(*entries, rules=""):
        write(RULES, "sure.yaml")
        write(f"extends: sure.yaml\n{rules}", "house.yaml")
        listed = [
            each
            if isinstance(each, str)
            else write(f"rules: house.yaml\nsides: {{Party: [{each[0]}], Foes: [{each[1]}]}}", f"{at}.yaml").name
            for at, each in enumerate(entries)
        ]
        return write(f"day: [{', '.join(listed)}]", "day.yaml")

    return day


def odds_of(path, tactic="plain", fights=200, **more):
    return affray.simulate(path, fights, 1, tactic=tactic, **more)


def left(odds, what="HP", who=0):
    return [stage.party[who].left[what][0] for stage in odds.stages if stage.party]


def close(found, known, *counts):
    spread = sum(1 / each for each in counts)
    return abs(found - known) <= 4.5 * math.sqrt(known * (1 - known) * spread) + 4 * spread


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_day_has_its_known_odds(case, write):
    for name, text in case["files"].items():
        write(text, name)
    odds = odds_of(write(case["encounter"]), fights=50_000)
    assert [close(stage.won, won, 50_000) for stage, won in zip(odds.stages, case["won"], strict=True)] == [True] * len(
        case["won"]
    )


ANA = f"{{name: Ana, hp: 10, {hitting(5)}}}"


def test_wounds_add_up_until_the_party_falls(day):
    odds = odds_of(day(*[(ANA, orc(5, 4))] * 3))
    assert [(each.won, each.ends_here, each.won_if_reached) for each in odds.stages] == [
        (1, 0, 1),
        (1, 0, 1),
        (0, 1, 0),
    ]
    assert (left(odds), odds.win, odds.rounds) == ([6, 2], {"Party": 0, "Foes": 1}, 3)
    assert [(each.name, each.down, each.hp) for each in odds.fighters] == [("Ana", 1, 0)]


def test_hp_that_the_rules_do_not_carry_are_full_in_each_fight(day):
    odds = odds_of(day(*[(ANA, orc(5, 4))] * 3, rules="pools: {hp: {carried: no}}"))
    assert (odds.win["Party"], odds.fighters[0].hp) == (1, None)


def test_a_fight_that_is_never_reached_has_no_figures(day):
    last = odds_of(day((ANA, orc(5, 10)), (ANA, orc(5, 1)))).stages[-1]
    assert (last.won, last.won_if_reached, last.rounds, last.party) == (0, None, None, [])


@pytest.mark.parametrize(
    ("rests", "hp"), [(["rest 1"], 4), (["rest 1.5"], 5), (["Rest .25 hours", "{rest: 0.25}"], 3), (["rest 9"], 6)]
)
def test_rests_give_what_the_rules_say_and_add_up(day, rests, hp):
    assert left(odds_of(day((ANA, orc(5, 4)), *rests, (ANA, orc(5, 4))))) == [6, hp]


def test_a_rest_can_take_dice(day):
    path = day((ANA, orc(5, 8)), "rest 1.5", (ANA, orc(5, 4)), rules="rest: {hp: d4 * hours}")
    assert close(odds_of(path, fights=4000).stages[1].won, 3 / 4, 4000)  # a 1 gives 1, and a 2 gives 3


@pytest.mark.parametrize(
    ("where", "uses", "between", "hp"),
    [
        ("gear", "1", "rest 8", [9, 8]),
        ("actions", "1", "", [9, 8]),
        ("actions", "1 a day", "", [9, 7]),
        ("actions", "1 a day", "rest 7.5", [9, 8]),
        ("actions", "1 a day", "rest 8", [9, 9]),
    ],
)
def test_gear_is_gone_for_good_and_an_action_comes_back_with_the_fight_or_the_night(day, where, uses, between, hp):
    bolt = f"{{name: bolt, kind: ranged, damage: 10, uses: {uses}}}"
    has = (
        f"gear: [{bolt}, {{name: club, kind: melee, damage: 5}}]"
        if where == "gear"
        else f"{hitting(5)}, actions: {bolt}"
    )
    fight = f"{{name: Ana, hp: 10, {has}}}", orc(10, 1)
    assert left(odds_of(day(fight, *filter(None, [between]), fight))) == hp


def test_one_who_sits_out_stays_as_they_were_and_shares_the_rests(day):
    bo = f"{{name: Bo, hp: 30, {hitting(5)}}}"
    entries = (ANA, orc(5, 6)), (bo, orc(5, 1)), "rest 1", (bo, orc(5, 1)), (f"{ANA}, {bo}", orc(5, 0))
    assert [each.left["HP"] for each in odds_of(day(*entries)).stages[-1].party] == [(6, 10), (29, 30)]


def test_a_pool_that_was_full_is_full_on_a_new_sheet_and_any_other_keeps_its_number(day):
    first, later = (f"{{name: Ana, hp: {hp}, mp: {hp}, {hitting(5)}}}" for hp in (10, 14))
    assert odds_of(day((first, orc(5, 3)), (later, orc(5, 0)))).stages[1].party[0].left == {
        "HP": (7, 14),
        "MP": (14, 14),
    }


@pytest.mark.parametrize(("rounds", "hp"), [("", [9, 7]), (", rounds: 50", [9, 8])])
def test_a_condition_lasts_only_if_it_has_no_clock(day, rounds, hp):
    curse = orc(1, f"1, effect: {{might: -2{rounds}}}")
    assert left(odds_of(day((ANA, curse), (ANA, orc(5, 1))))) == hp


def test_poison_goes_on_in_a_fight_that_has_none_of_its_own(day):
    snake = orc(5, "0, effect: {name: venom, each turn: {hp: -2}}")
    assert left(odds_of(day((ANA, snake), (ANA, orc(10, 0))), "sensible"))[-1] == 4


def test_the_dead_stay_dead_and_a_rest_wakes_the_fallen(day):
    party = f"{{name: Bo, hp: 1}}, {{name: Cy, hp: 2, status: dead}}, {ANA}"
    stages = odds_of(day((party, orc(5, 1)), (party, orc(5, 0)), "rest 1", (party, orc(5, 0)))).stages
    assert [[(each.down, each.dead) for each in stage.party[:2]] for stage in stages] == [
        [(1, 0), (1, 1)],
        [(1, 0), (1, 1)],
        [(0, 0), (1, 1)],
    ]


@pytest.mark.parametrize(("returns", "hp"), [("no", [9, 7]), ("yes", [9, 8])])
def test_a_foe_comes_fresh_unless_it_returns(day, returns, hp):
    runs = orc(10, 1).replace("hp:", f"returns: {returns}, tactic: flee if hp < 10, hp:")
    assert left(odds_of(day((ANA, runs), (ANA, orc(10, 1))))) == hp


def test_a_tie_for_initiative_is_broken_by_how_the_party_then_stands(day):
    second = f"{{name: Orc, hp: 5, {hitting(9)}}}"
    won = [odds_of(day((ANA, orc(5, wound)), (ANA, second))).stages[1].won for wound in (4, 6)]
    assert won == [1, 0]


def test_hp_that_are_dice_are_rolled_once_for_the_day(day):
    guide = f"{{name: Ana, hp: 1d2 * 10, {hitting(5)}}}"
    odds = odds_of(day((guide, orc(5, 6)), (guide, orc(5, 6)), (guide, orc(5, 6))), fights=4000)
    assert odds.stages[0].won == 1
    assert close(odds.stages[1].won, 0.5, 4000)
    assert odds.stages[2].won == odds.stages[1].won


def test_a_day_starts_from_the_party_as_a_save_left_it(day, tmp_path):
    path = day("rest 1", (ANA, orc(10, 1)), (ANA, orc(10, 1)))
    fight = affray.load(tmp_path / "1.yaml", save=tmp_path / "first.fight")
    for command in ("set Ana might 5", "set Ana hp 0"):
        fight.do(command)
    assert left(odds_of(path)) == [8, 6]
    assert left(odds_of(path, carry=fight.path)) == left(odds_of(path, "sensible", carry=fight)) == [1]
    assert affray.solve(tmp_path / "1.yaml", carry=fight).win["Party"] == 0


@pytest.mark.parametrize("tactic", ["plain", "sensible"])
def test_whoever_is_dead_on_a_sheet_the_day_goes_by_how_they_were_left(day, checked, tactic):
    dead, bo = ANA.replace("hp:", "status: dead, hp:"), ANA.replace("Ana", "Bo")
    slain = orc(5, 1).replace("hp:", "status: dead, hp:")
    days = [(ANA, dead), (dead,), (f"{dead}, {bo}", ANA)]
    found = [odds_of(day(*((party, orc(5, 1)) for party in each)), tactic).win["Party"] for each in days]
    assert [*found, odds_of(day((ANA, orc(5, 1)), (ANA, slain)), tactic).win["Party"]] == [1, 0, 0, 1]


def test_a_rest_that_opens_the_day_adds_to_the_hours_in_the_save(day, tmp_path):
    ana = "{name: Ana, hp: 10, mp: 1, actions: {name: bolt, kind: ranged, damage: 10, uses: 1 a day}}"
    path = day("rest 4", (ana, orc(10, 1)))
    fight = affray.load(tmp_path / "1.yaml", tactic="plain")
    for command in ("auto", "auto", "set Ana mp 0", "rest 4"):
        fight.do(command)
    assert left(odds := odds_of(path, carry=fight), "MP") == [1]
    assert affray.sweep(path, {"Orc.hp": [10]}, fights=9, tactic="plain", carry=fight).runs[0].odds.win == odds.win


def test_the_odds_name_who_is_new_and_who_sits_out(day, cli):
    bo = ANA.replace("Ana", "Bo")
    path = day((f"{ANA}, {bo}", orc(5, 1)), (f"{ANA.replace('Ana', 'Anna')}, {bo}", orc(5, 1)))
    assert "Fight 2. New to the party: Anna. Sitting out: Ana." in cli("odds", path, "--fights", 9).stdout


_GEAR = "{name: wand, kind: ranged, damage: 20, uses: 1}, {name: club, kind: melee, damage: 2}"
WAND = f"{{name: Ana, hp: 12, gear: [{_GEAR}]}}"


def test_the_sensible_tactic_keeps_what_a_later_fight_needs(day):
    odds = odds_of(day((WAND, orc(4, 1)), (WAND, orc(20, 6))), "sensible")
    assert (odds.win["Party"], left(odds, "wand")) == (1, [1, 0])
    assert "Ana holds back wand" in odds.stages[0].plan


def test_it_spends_what_the_fight_in_hand_needs(day):
    odds = odds_of(day((WAND, orc(20, 6)), (WAND, orc(4, 1))), "sensible")
    assert (odds.win["Party"], left(odds, "wand")) == (1, [0, 0])


@pytest.mark.parametrize(
    "has",
    [
        "actions: {name: mend, kind: heal, amount: 4}",
        "mp: 1, actions: {name: mend, kind: heal, amount: 4, cost: {mp: 1}}",
    ],
)
def test_between_fights_the_sensible_tend_their_wounds_and_the_plain_do_not(day, has):
    ana = f"{{name: Ana, hp: 10, {hitting(5)}, {has}}}"
    path = day((ana, orc(5, 4)), (ana, orc(5, 7)))
    assert [odds_of(path, tactic).win["Party"] for tactic in ("plain", "sensible")] == [0, 1]


def test_a_seed_gives_the_same_day_on_any_number_of_cores_and_in_another_process():
    problem = pose("delve", tactic="Undead=plain")
    found = [simulated(each, 3000, 7, jobs) for each, jobs in ((problem, 1), (pickle.loads(pickle.dumps(problem)), 2))]
    assert found[0] == found[1]
    assert sum(found[0].win.values()) == pytest.approx(1)


@pytest.mark.parametrize("rules", built_in())
def test_a_day_comes_out_as_its_fights_do_when_they_are_played_and_carried(rules, write, checked):
    """The same encounter twice, with a rest between or without. The errors of all are added up."""
    errors = {"won": [], "hp": []}
    for seed in takewhile(lambda _: len(errors["won"]) < 20, range(30)):
        rng = random.Random(f"{rules} day {seed}")
        path, rest = write(random_encounter(rng, rules, 4, "plain")), rng.choice(([], ["rest 2.5"], ["rest 8"]))
        rest *= "rest" in pose(path).scene.rules.rests
        odds = odds_of(write(json.dumps({"day": [path.name, *rest, path.name]}), "day.yaml"), None, 3000)
        if odds.stalemate or odds.unfinished or odds.rounds > 30 or odds.stages[0].won < 0.25:
            continue
        side, member = next(iter(odds.win)), (odds.stages[1].party or [None])[0]
        for variation in range(10):
            fight = affray.load(path, seed=2 * variation)
            list(fight.play_out())
            if fight.winner != side:
                continue
            for command in rest:
                fight.do(command)
            fight = affray.load(path, seed=2 * variation + 1, carry=fight)
            list(fight.play_out())
            errors["won"].append((fight.winner == side) - odds.stages[1].won_if_reached)
            if fight.winner == side and member and odds.hp_label:
                hp = next(each["hp"] for each in fight.standing()["fighters"] if each["name"] == member.name)
                errors["hp"].append(hp - member.left[odds.hp_label][0])
    assert len(errors["won"]) >= 20
    for what, each in errors.items():
        assert abs(sum(each)) <= 4 * math.sqrt(sum(error**2 for error in each)) + 1, what


def as_it_stands(scene, index):
    fighter, sheet = scene.roster[index], scene.sheets[index]
    pools = {name: scene.pool(fighter, name) for name in lasting_pools(scene.rules)}
    uses = [scene.uses_left(fighter, each) for each in fighter.kit.abilities if sheet.usable[each.index].uses_last]
    return fighter.status, pools, uses, sorted(scene.condition(fighter, each.condition) for each in fighter.clocks)


@pytest.mark.parametrize("rules", [*built_in(), *GAMES])
def test_a_day_hands_the_party_on_just_as_resting_and_carrying_do(rules, write):
    compared = 0
    for seed in range(8):
        rng = random.Random(f"{Path(rules).stem} handing on {seed}")
        path, hours = write(random_encounter(rng, rules, 5, "plain")), rng.choice((0, 1, 2.5, 8))
        fight = affray.load(path, seed=seed)
        for _ in islice(fight.play_out(), 60):
            pass
        if not fight.over:
            fight.do("stalemate")
        hours *= "rest" in fight.scene.rules.rests
        later = pose(path).scene
        layout = Layout([Stage("", Fraction(), fight.copy_scene()), Stage("", Fraction(hours), later)])
        with suppress(affray.Refused):  # if all are dead
            fight.do(f"rest {hours}" if hours else "")
        known = pose(path, carry=fight).scene
        for member in day_of(later, later.program.keys.compiler, layout).members:
            arrivals.take_in(later.state, member, layout.start, 0)
            assert as_it_stands(later, member.fighter) == as_it_stands(known, member.fighter), seed
            compared += 1
    assert compared >= 8


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("day: [rest 2]", "line 1: a day needs an encounter"),
        ("day:\n- 0.yaml\n- rest a while", "line 3: a rest has its hours"),
        ("day:\n- 0.yaml\n- 1.yml", "line 3: .*1.yml"),
        ("day: [0, long rest]", "each entry of a day"),
        ("day: [0.yaml, long rest]", "long rest.yaml.*Each entry of a day"),
        ("day: [old.fight, 0.yaml]", "give it with --carry"),
        ("days: [0.yaml]", "Did you mean 'day'"),
        ("day:", "a day needs an encounter"),
        ("day: [day.yaml]", "is a day too"),
        ("day: [0.yaml, tavern]", "the same rules"),
        ("day: [0.yaml, 1.yaml]", "nobody on 'Party' in '0' is in another fight"),
        ("day: [2.yaml]", "2.yaml, line 2: .*cannot have a rolled count"),
        ("day: [0.yaml]\nrules: luck-d5", "line 2: unknown key 'rules'"),
        (f"day: [{'0.yaml, ' * 51}]", "limit of 50"),
    ],
)
def test_a_day_that_is_wrong_is_refused_with_its_cause(day, write, text, cause):
    day((ANA, orc(5, 1)), ("{name: Bo, hp: 3}", orc(5, 1)), ("{name: Bo, hp: 3, count: d3}", orc(5, 1)))
    with pytest.raises(affray.Refused, match=cause):
        odds_of(write(text, "day.yaml"))


def test_a_day_is_neither_exact_nor_best_played(day):
    path = day((ANA, orc(5, 1)), (ANA, orc(5, 1)))
    with pytest.raises(affray.Refused, match="simulated, and cannot be exact"):
        affray.solve(path)
    with pytest.raises(affray.Refused, match="Use sensible"):
        affray.estimate(path, tactic="best")
