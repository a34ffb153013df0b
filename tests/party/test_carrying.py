"""The party from fight to fight."""

import json
import re
import sqlite3
from pathlib import Path

import pytest

import affray
from affray.post import post
from affray.table.fight import Fight
from affray.table.loading import encounter_of
from affray.table.sight import sight

TRUCE = ("truce", "accept")
RING, AXE = "{name: ring, adds: {defense: +1}}", "{name: axe, kind: melee, damage: 2}"
OLD_SAVES = sorted((Path(__file__).parent.parent / "table" / "format-1").glob("*.sql"))


def gear(fight, name="Bo"):
    return [each["name"] for each in fight.sheet(name)["gear"]]


def stands(fight):
    return {each["name"]: (each["hp"], each["max_hp"], each["status"]) for each in fight.standing()["fighters"]}


def test_the_start_says_what_was_carried_and_who_sits_out(meet, told):
    first = meet("use potion", "set Ana hp 7", "effect Ana cursed", "set Ana str 3", "set Bo status dead")
    assert told(meet(carry=first, Bo=None, Cy="hp: 4")) == (
        "Ana comes from the earlier fight with 7/20 HP, 6/6 MP and 1/2 uses of potion (cursed). "
        "Ana keeps from play: str 3. New to the party: Cy. Sitting out: Bo (dead)."
    )


def test_a_full_pool_is_full_on_the_new_sheet_and_another_keeps_its_number(meet):
    first = meet("set Bo hp 8")
    assert stands(meet(carry=first, Ana="hp: 25", Bo="hp: 14"))["Ana"][0] == 25
    assert [stands(meet(carry=first, Bo=f"hp: {most}"))["Bo"][0] for most in (14, 6, "2/14")] == [8, 6, 8]


@pytest.mark.parametrize("hp", [9, 10, 12, 14])
def test_nothing_is_lost_of_what_a_lasting_condition_adds_to_a_pool(meet, hp):
    first = meet("effect Bo max_hp +4 as huge", f"set Bo hp {hp}")
    assert stands(meet(carry=meet(carry=first)))["Bo"] == (hp, 14, "standing")


def test_the_fallen_come_down_afresh_and_those_who_left_come_standing(meet):
    sheets = {"rules": "luck-d5", "Ana": "hp: 9, initiative: 9", "Bo": "hp: 9", "Cy": "hp: 9", "Dag": "hp: 9"}
    first = meet("set Bo hp 0", "set Cy status fled", "set Dag status surrendered", *["pass"] * 4, **sheets)
    found = meet(carry=first, **sheets).standing()["fighters"]
    assert [each["status"] for each in found[:4]] == ["standing", "down", "standing", "standing"]
    assert found[1]["durations"] == meet("set Bo hp 0", **sheets).standing()["fighters"][1]["durations"]


def test_only_conditions_with_no_clock_last_and_not_what_the_rules_keep_for_one_fight(meet, write, rows):
    pools = "{tally: {start: 0, shown: no}, oath: {start: 0, shown: no, carried: yes}, rage: {start: 0, carried: no}}"
    write(f"extends: opposed-d20\npools: {pools}\nconditions: {{prone: {{carried: no}}, cursed: {{}}}}", "house.yaml")
    hand = [*(f"set Bo {pool} 2" for pool in ("tally", "oath", "rage")), "effect Bo prone", "effect Bo cursed"]
    first = meet(*hand, "effect Bo attack +1 for 3 rounds", rules="house.yaml")
    bo = rows(meet(carry=first, rules="house.yaml"))["Bo"]
    assert bo == {"name": "Bo", "hp": "10", "initiative": "10", "oath": "2", "conditions": ["cursed"]}


def test_a_condition_from_a_file_lasts_until_it_is_cleared(meet, rows):
    wet = "hp: 10, conditions: wet"
    second = meet(carry=meet(), Bo=wet)
    assert rows(meet(carry=second))["Bo"]["conditions"] == ["wet"]
    second.do("clear Bo wet")
    assert "conditions" not in rows(meet(carry=second, Bo=wet))["Bo"]


@pytest.mark.parametrize("listed", range(8))
def test_loot_stays_and_a_loss_stays_lost_whichever_later_files_know_of_them(meet, told, listed):
    fight = meet(f"set Bo gear {RING}", Bo=f"hp: 10, gear: {AXE}")
    for later in range(3):
        fight = meet(carry=fight, Bo=f"hp: 10, gear: {RING if listed >> later & 1 else AXE}")
        assert (gear(fight), "clash" in told(fight)) == (["ring"], False)


def test_both_changes_hold_and_where_they_clash_the_files_does(meet, rows, told):
    first = meet(f"set Bo gear {RING}", "set Bo str 3", "set Bo dex 2", "set Bo hp 4")
    second = meet(carry=first, Bo=f"hp: 14, str: 4, attack: 1, gear: {AXE}")
    bo = rows(second)["Bo"]
    assert (bo["hp"], bo["str"], bo["dex"], bo["attack"], sorted(gear(second))) == (
        "4/14",
        "4",
        "2",
        "1",
        ["axe", "ring"],
    )
    assert "A clash on Bo's sheet: str 3 from play, but str 4 in this file." in told(second)
    assert told(second).count("clash") == 1


def test_another_spelling_of_a_sheet_is_no_change(meet, told):
    first = meet("set Bo str 3", "set Bo gear nothing", Bo=f"hp: 10, gear: {AXE}")
    second = meet(carry=first, Bo="HP: 10/10, Str: +0, Gear: [{Damage: +2, name: Axe, kind: Melee}]")
    assert (gear(second), second.sheet("Bo")["stats"]["str"]["now"], "clash" in told(second)) == ([], 3, False)


def test_a_new_name_lasts_whichever_the_files_use(meet):
    second = meet(carry=meet("set Bo hp 4", "set Bo name Bor"), foes="{name: Orc, hp: 9, tactic: [attack Bo]}")
    assert (stands(second)["Bor"][0], second.sheet("Orc")["tactic"]["list"]) == (4, ["attack Bor"])
    assert stands(meet(carry=meet(carry=second, Bo=None, Bor="hp: 10")))["Bor"][0] == 4


def test_what_is_in_hand_who_is_hidden_and_initiative_are_the_next_files(meet, rows):
    first = meet("hold nothing", "set Bo hidden no", "set Bo initiative 3", Bo="hp: 9, hidden: yes")
    ana, bo, _ = meet(carry=first, Bo="hp: 9, hidden: yes, initiative: 5").standing()["fighters"]
    assert (ana["holding"], bo["hidden"], bo["initiative"]) == ("sword", True, 5)
    assert "initiative" not in rows(first)["Bo"]


def test_rolled_hp_are_kept_until_the_file_has_other_dice(meet):
    fight = first = meet("adjust Bo hp -1", Bo="hp: 50d6")
    for _ in range(2):
        fight = meet(carry=fight, Ana="hp: 9d6", Bo="hp: 50d6")
        assert stands(fight)["Bo"] == stands(first)["Bo"]
    hp, most, _ = stands(meet(carry=fight, Bo="hp: 1d4 + 400"))["Bo"]
    assert (hp, most > 400) == (stands(first)["Bo"][0], True)


def test_a_rolled_count_is_not_rolled_again(meet):
    first = meet(Guard="hp: 3, count: 1d20 + 1")
    assert list(stands(meet(carry=first, Ana="hp: 9d6", Guard="hp: 3, count: 1d20 + 1"))) == list(stands(first))


def test_a_list_keeps_only_what_the_next_fight_has(meet, rows, told):
    first = meet("set Bo tactic [flee if hp < 2, attack Orc]")
    second = meet(carry=first, foes="{name: Orc Chief, hp: 5}")
    assert second.sheet("Bo")["tactic"]["list"] == rows(first)["Bo"]["tactic"] == ["flee if hp < 2"]
    assert "drops 'attack Orc'" in told(second)
    assert len(meet(carry=first).sheet("Bo")["tactic"]["list"]) == 2


def test_under_other_rules_all_comes_that_can_and_the_rest_is_named(meet, told):
    first = meet("set Bo hp 4", "set Bo luck 2", f"set Bo gear [{RING}, {AXE}]", "effect Bo luck +1 as charm")
    second = meet(carry=first, rules="no-miss", Ana="hp: 20")
    assert (stands(second)["Bo"][0], gear(second)) == (4, ["axe"])
    assert "Could not be carried for Bo: luck 2, ring and charm." in told(second)


@pytest.mark.parametrize("last", ["set Bo status dead", "set Bo hp 3"])
def test_those_who_sit_out_stay_as_they_were_however_many_fights_pass(meet, rows, tmp_path, last):
    fight = first = meet(f"set Bo gear {RING}", last)
    for number in range(3):
        meet(*TRUCE, "rest 8", carry=fight, Bo=None, side=f"Band {number}", save=tmp_path / f"{number}.fight")
        fight = affray.load(tmp_path / f"{number}.fight")
    assert (fight.party().sat_out, fight.party().side) == (["Bo"], "Band 2")
    assert rows(fight)["Bo"] == rows(meet(carry=fight))["Bo"] == rows(first)["Bo"]


@pytest.mark.parametrize("whom", ["Bo", "everyone"])
def test_those_who_sit_out_rest_only_when_they_are_named(meet, rows, whom):
    fight = meet(*TRUCE, carry=meet("set Bo hp 0"), Bo=None)
    assert "stay as they were: Bo. To rest them too: rest HOURS NAME" in fight.do("rest 8")[-1]["text"]
    for _ in range(8):
        fight.do(f"rest 0.5 {whom}")
    assert (stands(meet(carry=fight))["Bo"], fight.audit()) == ((5, 10, "standing"), [])
    fight.do("undo")
    assert rows(fight)["Bo"]["hp"] == "4/10"


def test_one_who_sits_out_and_is_added_comes_as_it_stands(meet, rows):
    first = meet("set Ana hp 4", "use potion", "set Ana str 5", "effect Ana cursed")
    second = meet(carry=first, Ana=None)
    with pytest.raises(affray.Refused, match="comes as they stand"):
        second.do("add Ana to Party hp 20")
    second.do("add ana to Par at 3")
    assert (rows(second), second.party().sat_out, second.audit()) == (rows(first), [], [])
    assert rows(meet(carry=second)) == rows(first)
    second.do("undo")
    assert second.party().sat_out == ["Ana"]


def test_one_who_sits_out_wakes_as_one_on_the_field_does(meet, rows):
    sheets = {"rules": "slots-and-saves", "Ana": "hp: 9, initiative: 20"}
    first = meet("set Bo hp 0", "set Bo saves_failed 2", "set Orc hp 0", **sheets)
    second = meet("set Orc hp 0", "rest 4 Bo", carry=first, Bo=None, **sheets)
    first.do("rest 4")
    assert rows(second)["Bo"] == rows(first)["Bo"] == {"name": "Bo", "hp": "5/10", "initiative": "10"}


def test_a_foe_starts_fresh_unless_either_sheet_says_that_it_returns(meet):
    orc, back = "{name: Orc, hp: 9}", "{name: Orc, hp: 9, returns: yes}"
    pairs = [(orc, orc), (back, orc), (orc, back), (back, "{name: Orc, hp: 9, returns: no}")]
    assert [stands(meet(carry=meet("set Orc hp 2", foes=a), foes=b))["Orc"][0] for a, b in pairs] == [9, 2, 2, 9]
    between = meet(carry=meet(carry=meet("set Orc hp 2", foes=back)), foes="{name: Rat, hp: 1}")
    assert (stands(meet(carry=between))["Orc"][0], between.party().sat_out) == (2, [])


def test_a_member_whose_body_is_removed_stays_dead(play):
    text = "rules: luck-d5\nsides: {Party: [{name: Ana, hp: 5}, {name: Bo, hp: 5}], Foes: {name: Orc, hp: 5}}"
    cleared = "set Bo status dead", "remove Bo"
    for commands, status in ((cleared, "dead"), ((*cleared, "add Bo to Party hp 5"), "standing")):
        fighters = play(text, carry=play(text, *commands)).standing()["fighters"]
        assert {each["name"]: each["status"] for each in fighters}["Bo"] == status


def test_a_death_or_a_wound_in_the_next_file_gives_way_and_that_is_said(play):
    text = "rules: luck-d5\nsides: {Party: {name: Ana, hp: 5}, Foes: {name: Orc, hp: 5}}"
    later = play(text.replace("hp: 5", "hp: 2/5, status: dead", 1), carry=play(text))
    assert later.events[1]["text"] == "Ana comes as the earlier fight left them, not as in this file: dead and 2 HP."


def test_whoever_joins_for_good_is_of_the_party_and_one_who_is_removed_is_not(meet, rows):
    hand = [f"add Cy to Party hp 5 gear {AXE}", "add Imp to Party hp 3 for 9 rounds", "remove Bo", "set Orc side Party"]
    first = meet("add Rat to Foes hp 1", *hand, "set Orc hp 2")
    second = meet(carry=first, Bo=None, Cy="hp: 5")
    assert (list(rows(second)), gear(second, "Cy")) == (["Ana", "Cy", "Orc"], ["axe"])
    assert (stands(second)["Orc"][0], rows(second)["Orc"]["hp"]) == (9, "2/9")


def test_the_party_is_found_on_a_side_that_is_not_listed_first(meet, play, rows):
    text = "rules: opposed-d20\nsides: {Rats: {name: Rat, hp: 1}, Band: {name: Bo, hp: 10}}"
    second = play(text, carry=meet("set Bo hp 4"))
    assert (second.party().side, rows(meet(carry=second))["Bo"]["hp"]) == ("Band", "4/10")


def test_sheets_made_from_the_rows_hold_as_they_are_edited(meet, rows):
    first = meet(carry=meet("set Ana hp 5", "set Bo hp 3", "use potion"))
    ana = rows(first)["Ana"] | {"hp": "6/20", "str": "4"}
    encounter = encounter_of({"rules": "opposed-d20", "sides": {"Party": [ana], "Foes": {"name": "Orc", "hp": 1}}})
    second = Fight.start(encounter, 1, first, as_written=True)
    assert rows(second) == rows(meet(carry=second)) == {"Ana": ana, "Bo": rows(first)["Bo"]}


@pytest.mark.parametrize("script", OLD_SAVES, ids=lambda path: path.stem)
def test_a_party_is_carried_from_a_save_of_the_first_release(script, tmp_path):
    (database := sqlite3.connect(tmp_path / "old.fight")).executescript(script.read_text(encoding="utf-8"))
    database.close()
    old = affray.load(tmp_path / "old.fight")
    new = affray.load(script.with_suffix(".yaml"), carry=old, tactic="plain")
    before, after = ({row["name"]: row["hp"] for row in each.party().rows()} for each in (old, new))
    assert before.items() <= after.items()


def test_players_learn_no_foes_numbers_and_nothing_of_the_hidden_from_the_start(meet, tmp_path):
    foes = "{name: Orc, hp: 7771, returns: yes}, {name: Shade, hp: 5, hidden: yes, returns: yes}"
    first = meet("set Orc hp 6661", "set Orc str 5551", foes=f"{foes}, {{name: Lurker, hp: 3, returns: yes}}")
    rolled = "{name: Rat, hp: 1d2 + 4440, count: 1d2 + 1}"
    second = meet(carry=first, foes=f"{foes}, {rolled}", save=tmp_path / "f.fight")
    secrets = re.compile(r"\b(7771|6661|5551|444|Shade|Lurker|Rolled)[0-2]?\b")
    assert len(set(secrets.findall(json.dumps(second.events)))) == 7
    second.do("add Bat to Foes hp 1d2 + 4440")
    assert "Lurker" in str(post(second, everything=True))
    posted = post(second)
    assert ("Orc" in str(posted), secrets.findall(str(posted) + json.dumps(sight(second)))) == (True, [])
