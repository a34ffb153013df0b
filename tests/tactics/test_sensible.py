"""The default tactic, in odds and in play."""

import json
import random
import tomllib
from pathlib import Path

import pytest
import yaml
from random_fights import random_encounter

import affray
from affray.rules.sources import built_in
from affray.table.planning import preparing

CASES = tomllib.loads((Path(__file__).parent.parent / "cases/best.toml").read_text(encoding="utf-8"))["case"]
SWORD, BOW = "{name: sword, kind: melee, damage: 1d8}", "{name: bow, kind: ranged, damage: 1d6}"


def encounter(party, foes, rules="opposed-d20", top=""):
    return yaml.safe_load(f"rules: {rules}\n{top}\nsides:\n  Party: [{party}]\n  Foes: [{foes}]")


ARMOUR = encounter(
    "{name: Wren, hp: 14, spd: 7, str: 4, melee: 4, ranged: 5, gear: [sword, crossbow, leather]}",
    "{name: Knight, hp: 10, spd: 5, str: 4, melee: 4, gear: [mace, plate]}",
    "luck-d5",
)
HEALER = encounter(
    f"{{name: Hero, count: 2, hp: 30, str: 3, attack: 4, defense: 3, gear: {SWORD}}}",
    "{name: Brute, hp: 24, str: 3, attack: 4, defense: 3, reduction: 3, gear: {name: axe, kind: melee, damage: 1d10}},"
    "{name: Priest, hp: 25, actions: {name: mend, kind: heal, amount: 2d6+4}}",
)
JAVELIN = encounter(
    "{name: Ana, hp: 60, ac: 18, attack: 9, damage_bonus: 5,gear: {name: javelin, kind: ranged, damage: 1d6, uses: 1}}",
    "{name: Rat, count: 2, hp: 2, attack: 0}",
    "armor-class",
)
KITE = encounter(
    "{name: Mage, hp: 14, int: 4, attack: 3, gear: {name: wand, kind: magic, damage: 1d6}}",
    f"{{name: Zombie, hp: 40, speed: 3, str: 3, attack: 3, gear: {SWORD}}}",
    top="distance: 8",
)
POTION = encounter(
    f"{{name: Hero, hp: 30, str: 3, attack: 4, defense: 3,"
    f"gear: [{SWORD}, {{name: potion, kind: heal, amount: 1d4, uses: 5}}]}}",
    f"{{name: Orc, hp: 24, str: 3, attack: 4, defense: 3, gear: {SWORD}}}",
)


def turn(fight):
    return [(each["using"], each["target"]) for each in fight.do("auto") if each["type"] in ("strike", "heal")]


@pytest.mark.parametrize(
    ("fight", "obvious", "plan"),
    [
        (ARMOUR, 0.99, "Wren attacks with crossbow"),
        (HEALER, 0.53, "Both go for Priest first."),
        (JAVELIN, 1, "Ana attacks with fists or javelin"),
        (
            KITE,
            1,
            "Mage attacks with wand and keeps away if possible. With no map, there is room to back away for ever.",
        ),
        (POTION, 0.64, "Nobody uses potion."),
    ],
    ids=["armour", "healer", "javelin", "kite", "potion"],
)
def test_it_does_as_well_as_the_obvious_plan_and_says_what_it_does(fight, obvious, plan):
    odds = affray.simulate(fight, 20_000, 1, tactic={"Foes": "plain"})
    assert odds.win["Party"] > obvious - 0.03 > affray.simulate(fight, 2_000, 1, tactic="plain").win["Party"] + 0.1
    assert odds.tactic == {"Party": "sensible", "Foes": "plain"}
    assert plan in odds.plan["Party"]


def test_default_odds_are_near_those_of_best_play(write):
    errors = [abs(affray.solve(write(case["encounter"])).win["A"] - case["best"]) for case in CASES]
    assert sum(errors) / len(errors) < 0.01
    assert max(errors) < 0.07


@pytest.mark.parametrize("more", ["", ", actions: {name: mend, kind: heal, amount: 1d4+4, uses: 1}"])
def test_sides_that_are_alike_have_equal_chances(more):
    sheet = "{name: %s, hp: 6, attack: 5, gear: [longsword]" + more + "}"
    sides = {name: yaml.safe_load(sheet % name) for name in ("Ana", "Bo", "Cy")}
    odds = affray.solve({"rules": "armor-class", "sides": sides})
    assert list(odds.win.values()) == pytest.approx([1 / 3] * 3, abs=1e-9)


@pytest.mark.parametrize("case", CASES[4:9], ids=lambda case: case["name"])
def test_the_order_of_the_file_changes_no_chance(case):
    fight = yaml.safe_load(case["encounter"])
    backwards = fight | {"sides": {side: sheets[::-1] for side, sheets in reversed(fight["sides"].items())}}
    assert affray.solve(backwards).win == pytest.approx(affray.solve(fight).win, abs=1e-9)


@pytest.mark.parametrize(
    "option",
    [
        "{name: tonic, kind: heal, amount: 1, uses: 3}",
        "{name: slap, kind: melee, damage: 1, cost: {hp: 2}}",
        "{name: chant, kind: buff, effect: {defense: 1, rounds: 1}}",
        "{name: praise, kind: penalty, effect: {attack: 5, rounds: 3}}",
    ],
)
def test_a_poor_option_costs_its_side_nothing(option):
    hero = f"{{name: Hero, hp: 20, str: 2, gear: {SWORD}%s}}"
    foes = f"{{name: Orc, count: 2, hp: 7, gear: {SWORD}}}"
    without, having = (affray.solve(encounter(hero % each, foes)) for each in ("", f", actions: {option}"))
    assert having.win["Party"] > without.win["Party"] - 0.01


def test_a_slow_weapon_is_waited_for_where_a_punch_would_only_drop_the_guard():
    ana = "{name: Ana, hp: 20, spd: 7, str: 5, melee: 5, gear: [great weapon]}"
    fight = affray.load(encounter(ana, "{name: Bo, hp: 20, spd: 6, melee: 5, gear: [axe, ringmail]}", "luck-d5"), 1)
    assert [turn(fight) for _ in range(5)][::2] == [[("great weapon", "Bo")], [], [("great weapon", "Bo")]]


@pytest.mark.parametrize(
    ("rules", "party", "foes", "within"),
    [
        (
            "no-miss",
            "{name: Ana, hp: 2, str: 4, gear: [sword, leather], actions: {name: mend, kind: heal, amount: 5, uses: 2}},"
            "{name: Bo, hp: 2, str: 2, gear: [sword, mail], actions: {name: mend, kind: heal, amount: 5, uses: 2},"
            "initiative: 1}",
            "{name: Cy, hp: 5, str: 2, initiative: 7, gear: [sword, mail]}",
            0.02,
        ),
        (
            "luck-d5",
            "{name: Ana, hp: 5, initiative: 8, ranged: 3, spd: 5, str: 9, gear: [longbow, ringmail],"
            "actions: {name: hex, kind: penalty, effect: {damage: -3, rounds: 2}, uses: 1}},"
            "{name: Bo, hp: 6, initiative: 3, melee: 2, spd: 6, str: 9, gear: [axe, chainmail]}",
            "{name: Cy, hp: 13, initiative: 5, melee: 4, unarmed: 5, spd: 7, str: 5, gear: [axe]}",
            0.04,
        ),
        (
            "luck-d5",
            "{name: Ana, hp: 14, initiative: 16, melee: 5, ranged: 5, spd: 6, str: 4, gear: [longbow, dagger, leather],"
            "unarmed: 4, actions: {name: frenzy, kind: magic, skill: 4, damage: 6, cost: {hp: 1}}}",
            "{name: Bo, hp: 19, initiative: 17, melee: 3, spd: 5, str: 9, gear: [great weapon, dagger, chainmail],"
            "actions: {name: blast, kind: magic, skill: 4, damage: 6, uses: 1}}",
            0.07,
        ),
    ],
    ids=["the order within a side", "a turn when its blows are weakened", "a guard that stays in hand"],
)
def test_it_allows_for_what_best_play_turns_on(rules, party, foes, within):
    fight = encounter(party, foes, rules)
    for sheet in (each for side in fight["sides"].values() for each in side):
        sheet["speed"] = 0
    assert affray.solve(fight).win == pytest.approx(affray.solve(fight, tactic="best").win, abs=within)


def test_it_walks_past_a_foe_whom_it_cannot_hurt():
    foes = "{name: Statue, hp: 1, speed: 0, reduction: 99, at: 1}, {name: Imp, hp: 9, speed: 0, at: 12}"
    fight = affray.load(encounter(f"{{name: Ana, hp: 9, initiative: 99, gear: {SWORD}}}", foes), 1)
    assert [turn(fight) for _ in range(4)][::3] == [[], [("sword", "Imp")]]


def test_a_condition_that_kills_is_used_on_a_foe_whom_nothing_else_hurts():
    witch = "{name: Witch, hp: 40, spd: 9, actions: {name: doom, kind: penalty, effect: dying, uses: 1}}"
    odds = affray.solve(encounter(witch, "{name: Golem, hp: 9, gear: [dragonscale]}", "luck-d5"))
    assert odds.win["Party"] == pytest.approx(1)


def test_one_who_can_heal_all_that_it_takes_does_so_but_nobody_runs_for_ever():
    troll = "{name: Troll, hp: 9, actions: {name: knit, kind: heal, amount: 9}}"
    assert affray.solve(encounter("{name: Ana, hp: 9, str: 2}", troll)).stalemate == pytest.approx(1)
    hare = "{name: Hare, hp: 9, speed: 9, gear: {name: pebble, kind: ranged, damage: 0}}"
    assert affray.simulate(encounter("{name: Ana, hp: 9, str: 2}", hare), 200, 1).win["Party"] == 1


@pytest.mark.parametrize(("target", "hit"), [("", "Mage"), ("strongest", "Ogre"), ("Rat", "Rat")])
def test_a_sheets_target_binds_it_and_leaves_it_the_weapon(target, hit):
    tactic = f", tactic: {{target: {target}}}" * bool(target)
    ana = f"{{name: Ana, hp: 60, initiative: 99, gear: [{{name: twig, kind: melee, damage: 1}}, {SWORD}]{tactic}}}"
    foes = "{name: Rat, hp: 5}, {name: Ogre, hp: 40, str: 1}, {name: Mage, hp: 6, str: 9}"
    assert turn(affray.load(encounter(ana, foes), 1)) == [("sword", hit)]


def test_a_change_by_hand_is_planned_for():
    fight = affray.load(ARMOUR, 1)
    assert turn(fight) == [("crossbow", "Knight")]
    for command in ("pass", "set Wren ranged -9", "set Knight gear mace"):
        fight.do(command)
    assert turn(fight) == [("sword", "Knight")]


def test_a_fight_that_is_opened_again_at_every_turn_goes_as_one_that_is_not(tmp_path):
    whole = affray.load("crypt", 3)
    affray.load("crypt", 3, save=tmp_path / "a.fight")
    for number in range(25):
        if number == 12:
            preparing.forget()
        assert affray.load(tmp_path / "a.fight").do("auto") == whole.do("auto")


def test_a_save_verifies_with_no_plan_but_not_with_a_choice_that_the_rules_forbid(monkeypatch):
    fight = affray.load(HEALER, 2)
    for _ in range(8):
        fight.do("auto")
    monkeypatch.delattr(preparing, "remembered")
    assert fight.audit() == []
    for doctored in ([[[2, 0, 99, 0, 0]]], [[[1, 0, -1, 500, 0]]], []):
        fight.history.steps[3].weighed[:] = doctored
        assert [each.entry for each in fight.audit()] == [3]


def test_the_flag_outranks_a_sheet_and_a_sheet_outranks_the_encounter(cli, write):
    sheets = encounter("{name: Ana, hp: 3, str: 1, tactic: sensible}", "{name: Bo, hp: 3, str: 1}", top="tactic: plain")
    path = write(json.dumps(sheets))
    found = [
        json.loads(cli("odds", path, "--json", *flags).stdout)["tactic"] for flags in ([], ["--tactic", "party=best"])
    ]
    assert found == [{"Party": "sensible", "Foes": "plain"}, {"Party": "best", "Foes": "plain"}]
    assert "Did you mean 'plain'" in cli("odds", path, "--tactic", "plane").stderr


@pytest.mark.parametrize("rules", built_in())
def test_on_random_fights_it_does_better_than_plain_and_its_play_verifies(write, rules):
    gains = []
    for seed in range(4):
        path = write(random_encounter(random.Random(f"{rules} {seed}"), rules, 4, "plain"))
        fight = affray.load(path, seed, tactic="sensible")
        for _ in zip(range(10), fight.play_out(), strict=False):
            pass
        assert fight.audit() == []
        if not affray.simulate(path, 5, 1).unfinished:  # one that never ends is played for long
            plain, sensible = (affray.simulate(path, 100, 1, tactic={"Red": each}) for each in ("plain", "sensible"))
            gains.append(sensible.win["Red"] - plain.win["Red"])
    assert sum(gains) > -0.1
    assert min(gains) > -0.2


def test_a_healer_who_can_hurt_nobody_stays_back_while_a_friend_fights():
    mend = "actions: {name: mend, kind: heal, amount: 1d6}"
    foes = f"{{name: Orc, hp: 14, str: 2, gear: {SWORD}}}, {{name: Priest, hp: 8, {mend}"
    fights = (
        encounter(f"{{name: Knight, hp: 25, str: 3, attack: 4, gear: {SWORD}}}", f"{foes}{more}}}", top="distance: 6")
        for more in ("", ", tactic: [away nearest then heal weakest, away nearest, pass]")
    )
    left, told = (affray.simulate(each, 10_000, 1).win["Foes"] for each in fights)
    assert left > told - 0.05


def test_it_turns_from_a_foe_who_has_just_been_shielded():
    ward = "actions: {name: ward, kind: buff, effect: {reduction: 20, rounds: 2}, uses: 1}"
    foes = f"{{name: Mage, hp: 6, str: 9, initiative: 9, {ward}}}, {{name: Orc, hp: 12, str: 1, initiative: 1}}"
    fight = affray.load(encounter(f"{{name: Ana, hp: 60, initiative: 5, gear: {SWORD}}}", foes), 1)
    fight.do("use ward")
    assert turn(fight) == [("sword", "Orc")]


def test_a_note_changes_no_odds_and_a_move_is_worth_what_advice_said():
    fight = affray.load("crypt", 1)
    move = next(each for each in fight.advise() if each["command"].startswith("closer"))
    fight.do(move["command"])
    odds = affray.simulate(fight, 5_000, 1)
    assert min(abs(chance - move["win"]) for chance in odds.win.values()) < 2 * move["margin"] + odds.margin
    fight.do("set Ilse notes owes money")
    assert affray.simulate(fight, 5_000, 1) == odds


def test_a_players_choices_do_not_follow_the_foes_exact_hp():
    wren = "{name: Wren, hp: 9, initiative: 9, actions: {name: volley, kind: magic, damage: 1, targets: 2}}"
    foes = "{name: Al, hp: 30, initiative: 1}, {name: Bo, hp: %d, initiative: 1}, {name: Cy, hp: %d, initiative: 1}"
    one, other = (affray.load(encounter(wren, foes % each), 1).choices(by="Wren") for each in ((20, 10), (10, 20)))
    assert one == other


@pytest.mark.parametrize(
    ("tactic", "message"),
    [("atack Bo", "Did you mean 'attack'"), ("Bo", "target: NAME"), ("flee if hp < 3, attack Bo", "semicolon before")],
)
def test_a_slip_in_a_sheets_tactic_is_told_what_would_work(tactic, message):
    with pytest.raises(affray.Refused, match=message):
        affray.load(encounter(f"{{name: Ana, hp: 9, tactic: '{tactic}'}}", "{name: Bo, hp: 9}"))


def test_a_plan_does_not_tell_a_rolled_count_as_certain():
    claw = [{"name": "claw", "kind": "melee", "damage": "1d4"}]
    foes = [{"name": "Mudling", "hp": 4, "count": "1d3+1", "gear": claw}]
    sides = {"Party": [{"name": "Ana", "hp": 20, "gear": claw}], "Foes": foes}
    odds = affray.simulate({"rules": "opposed-d20", "sides": sides}, 200, seed=1)
    assert "Mudling 1 and up to 3 others flank and attack with claw" in odds.plan["Foes"]
