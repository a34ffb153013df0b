"""What a sheet shows is what play and odds use."""

import random
from collections import Counter

import pytest

import affray

CLUB = "gear: {name: club, kind: melee, damage: 1}"
HURT = "if hp * 2 <= max_hp then {} else 0"


@pytest.fixture
def duel(play, write):
    def duel(house, ana, bo, *commands, more=""):
        write(house, "house.yaml")
        sides = f"{{A: {{name: Ana, initiative: 9, {ana}}}, B: {{name: Bo, initiative: 5, {bo}}}}}"
        return play(f"rules: house.yaml\n{more}\nsides: {sides}", *commands)

    return duel


def sheet(fight, name):
    return "\n".join(each["text"] for each in fight.do(f"sheet {name}"))


def strikes(events):
    return [each for each in events if each["type"] == "strike"]


def turns(fight, count):
    return [fight.do("pass")[0]["fighter"] for _ in range(count)]


def test_attacks_follow_a_formula_that_reads_hp(duel):
    house = f"extends: no-miss\nstats: {{attacks: {{default: 3, less: {HURT.format(2)}}}}}"
    fight = duel(house, f"hp: 10, {CLUB}", "hp: 50")
    assert len(strikes(fight.do("attack Bo"))) == 3
    for command in ("pass", "set Ana hp 5"):
        fight.do(command)
    assert "attacks 1 " in sheet(fight, "Ana")
    assert fight.do("odds Bo")[0]["chances"]["damage"] == 1
    assert len(strikes(fight.do("attack Bo"))) == 1


def test_attacks_go_by_the_weapon_that_is_used_and_speed_by_the_one_in_hand(duel):
    stats = "stats: {attacks: {default: 2, less: weapon.weight}, speed: {less: weapon.weight}}"
    house = "extends: no-miss\nproperties: {weight: 0}\n" + stats
    gear = "gear: [{name: club, kind: melee, damage: 1}, {name: log, kind: melee, damage: 1, weight: 1}]"
    fight = duel(house, f"hp: 10, {gear}", "hp: 50")
    assert len(strikes(fight.do("attack Bo with log"))) == 1
    fight.do("pass")
    assert fight.do("away Bo")[0]["at"] == [-5]


def test_speed_follows_a_formula_that_reads_hp_in_play_and_in_odds(duel):
    house = f"extends: no-miss\nstats: {{speed: {{less: {HURT.format(4)}}}}}\nstrike: {{fells: damage >= target.hp}}"
    fight = duel(house, f"hp: 5/10, {CLUB}", "hp: 1, speed: 0", more="distance: 9")
    assert "speed 2 " in sheet(fight, "Ana")
    assert affray.solve(fight).rounds == affray.simulate(fight, 9).rounds == 4
    with pytest.raises(affray.Refused, match="speed 2"):
        fight.do("move 3")
    assert fight.do("closer Bo")[0]["at"] == [2]


def test_after_and_forbids_see_the_fighter_as_it_stands(duel):
    spent = "{after: hp < max_hp, forbids: hp * 2 <= max_hp, lasts: 9}"
    fight = duel(f"extends: no-miss\nconditions: {{spent: {spent}}}", f"hp: 10, {CLUB}", "hp: 50", "attack Bo", "pass")
    assert fight.standing()["fighters"][0]["conditions"] == []
    for command in ("set Ana hp 9", "attack Bo", "pass", "attack Bo", "pass", "set Ana hp 5"):
        fight.do(command)
    with pytest.raises(affray.Refused, match="cannot use club now: spent"):
        fight.do("attack Bo")


def test_a_formula_that_fails_for_a_move_is_refused_with_its_line(duel):
    fight = duel(
        "extends: no-miss\nstats:\n  speed: {less: round_down(1 / (hp - 3))}", "hp: 9", "hp: 9", "set Ana hp 3"
    )
    with pytest.raises(affray.Refused, match="divides by zero"):
        fight.do("away Bo")


THREE = """
rules: opposed-d20
sides:
  A: [{name: Ana, hp: 9, initiative: 9}, {name: Cy, hp: 9, initiative: 7}]
  B: {name: Bo, hp: 9, initiative: 5}
"""


def test_an_effect_on_initiative_changes_the_order_for_as_long_as_it_lasts(play):
    fight = play(THREE, "effect Bo initiative +6 for 2 rounds")
    assert fight.standing()["order"] == ["Bo", "Ana", "Cy"]
    assert fight.standing()["fighters"][2]["initiative"] == 11
    assert turns(fight, 9) == ["Ana", "Bo", "Cy", "Bo", "Ana", "Cy", "Ana", "Cy", "Bo"]


def test_everyone_has_one_turn_a_round_when_an_effect_on_initiative_ends_within_it(play):
    fight = play(THREE, "effect Bo initiative +6 as haste", "pass", "pass", "pass")
    assert turns(fight, 1) == ["Bo"]
    fight.do("clear Bo haste")
    assert turns(fight, 5) == ["Ana", "Cy", "Ana", "Cy", "Bo"]


FOUR = """
rules: luck-d5
sides:
  A: [{name: Ana, hp: 9, initiative: 40}, {name: Bo, hp: 9, initiative: 30, actions: [BLESS]}]
  B: [{name: Cy, hp: 9, initiative: 20}, {name: Di, hp: 9, initiative: 10, actions: [BLESS]}]
""".replace("BLESS", "{name: bless, kind: buff, effect: {melee: +1, rounds: 2}}")


def turns_until(fight, kind, about):
    played = []
    while True:
        events = fight.do("pass")
        played.append(events[0]["fighter"])
        if any(each["type"] == kind and each["fighter"] == about for each in events):
            return Counter(played)


def test_an_effect_on_one_fighters_initiative_costs_the_dying_no_turn_of_anothers(play):
    fight = play(FOUR, "pass", "pass", "set Ana hp 0", "effect Di initiative +50")
    assert turns_until(fight, "status", "Ana")["Bo"] == 4


@pytest.mark.parametrize("shift", [+50, +25, +10, -5])
def test_a_buff_from_a_fighter_whose_initiative_has_changed_covers_as_many_turns_of_everyone(play, tmp_path, shift):
    fight = play(FOUR, f"effect Di initiative {shift:+}", *["pass"] * 4, save=tmp_path / "a.fight")
    while fight.turn != "Di":
        fight.do("pass")
    assert fight.do("use bless on Cy")[0]["text"] == "Cy: bless (melee +1) for 2 rounds."
    assert turns_until(affray.load(fight.path), "condition_ends", "Cy") == dict.fromkeys(("Ana", "Bo", "Cy", "Di"), 2)


def test_whatever_shifts_the_order_everyone_has_one_turn_a_round(play, tmp_path):
    for seed in range(40):
        rng, fight, played = random.Random(seed), play(FOUR, save=tmp_path / f"{seed}.fight"), Counter()
        while fight.round < 5:
            who = rng.choice(("Ana", "Bo", "Cy", "Di"))
            haste = f"effect {who} initiative {rng.randint(-30, 30):+} for {rng.randint(1, 2)} rounds"
            command = rng.choice((*["pass"] * 3, haste, f"set {who} initiative {rng.randint(0, 50)}", "add and remove"))
            if command == "add and remove":
                fight.do(f"add Extra to B hp 1 initiative {rng.randint(0, 50)}")
                command = "remove Extra"
            played[fight.round, fight.turn] += command == "pass"
            fight.do(command)
            fight = affray.load(fight.path) if rng.random() < 0.2 else fight
        assert [count for count in played.values() if count] == [1] * 16, seed


def test_removing_whoever_has_the_turn_costs_a_slowed_fighter_none(play):
    fight = play(THREE, "effect Cy initiative -9", "pass", "add Di to B hp 1 initiative -9", "remove Bo")
    assert (fight.round, fight.turn) == (1, "Cy")


def test_initiative_that_is_rolled_again_does_not_count_an_effect_twice(play):
    fight = play(THREE, "pass", "effect Bo initiative +6", "initiative Bo dice 2")
    assert fight.standing()["fighters"][2]["initiative"] == 8


def test_odds_allow_for_an_effect_on_initiative_and_for_how_far_apart_the_rolls_were(write):
    """Ana spends round 1 on haste. Bo needs two strikes and she one, so she wins if she then goes first."""
    write("extends: no-miss\ninitiative: {by: fighters, value: d6}\nstrike: {fells: damage >= target.hp}", "house.yaml")
    haste = "actions: {name: haste, kind: buff, uses: 1, effect: {initiative: +2}}"
    path = write(
        f"rules: house.yaml\nsides: {{A: {{name: Ana, hp: 2, {haste}, {CLUB}}}, B: {{name: Bo, hp: 1, {CLUB}}}}}"
    )
    ahead = 26 / 36  # of d6 + 2 against d6. She loses ties.
    assert affray.solve(path, tactic="plain").win["A"] == pytest.approx(ahead)
    assert affray.simulate(path, 40_000, seed=1, tactic="plain").win["A"] == pytest.approx(ahead, abs=0.01)


WARD = """
extends: no-miss
stats: {str: {drained: no}, ward: {drained: yes, shown: yes}}
strike: {drain: 'min(blow, target.ward)', blow: attacker.damage, damage: blow - drain, fells: damage >= target.hp}
rest: none
"""
MAUL = "gear: [{name: maul, kind: melee, damage: 4}, {name: pin, kind: melee, damage: 1}]"


@pytest.mark.parametrize("ending", ["pass", "clear Bo shield"])
def test_a_stat_that_was_drained_under_a_buff_is_at_0_when_the_buff_ends(duel, ending):
    commands = "effect Bo ward +5 for 1 rounds as shield", "attack Bo with maul", ending
    fight = duel(WARD, f"hp: 9, {MAUL}", "hp: 9", *commands, *["pass"] * (ending != "pass"))
    assert fight.standing()["fighters"][1]["ward"] == 0
    assert strikes(fight.do("attack Bo with pin"))[0]["damage"] == 1
    fight.do("effect Bo ward +5")
    assert fight.standing()["fighters"][1]["ward"] == 5


def test_a_penalty_takes_a_drained_stat_no_lower_than_0_and_mends_nothing(duel):
    fight = duel(WARD, f"hp: 9, {MAUL}", "hp: 9, ward: 5", "attack Bo with maul", "effect Bo ward -3 as hex")
    assert fight.standing()["fighters"][1]["ward"] == 0
    fight.do("clear Bo hex")
    assert fight.standing()["fighters"][1]["ward"] == 1


def test_a_drain_takes_no_more_than_is_left_and_the_report_gives_the_stat_as_the_sheet_does(duel):
    fight = duel("extends: no-miss", f"hp: 9, {MAUL}", "hp: 1, str: 2", "effect Bo str +3")
    assert fight.do("attack Bo with maul dice 1")[0]["stat_left"] == "Str 2"
    assert fight.do("adjust Bo str -9")[0]["text"] == "Bo has Str 0."
    assert fight.standing()["fighters"][1]["drained"] == 5
