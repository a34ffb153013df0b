"""Corrections, wounds that carry over, and seeds."""

import pytest

import affray
from affray.post import verify

DUEL = """
    rules: opposed-d20
    tactic: plain
    sides:
      Red: [{name: Ana, hp: 90, mp: 5, initiative: 9, gear: [{name: sword, kind: melee, damage: 1d8}]}]
      Green: [{name: Bo, hp: 90, initiative: 8, gear: [{name: club, kind: melee, damage: 1d6}]}]
"""


def rolls(fight):
    return [(each["attacker"], each["attack"], each["defense"]) for each in fight.events if each["type"] == "strike"]


def pools(fight):
    return {each["name"]: (each["hp"], each["mp"], each["status"]) for each in fight.standing()["fighters"]}


def test_fix_changes_one_command_and_all_dice_are_kept(play):
    fight = play(DUEL, *["auto"] * 6)
    (name, attack, defense), *later = rolls(fight)
    fight.do("fix 1 attack Bo +3")
    assert rolls(fight) == [(name, attack + 3, defense), *later]


def test_insert_reaches_later_commands_which_keep_their_dice(play):
    fight = play(DUEL, *["auto"] * 6)
    before = rolls(fight)
    fight.do("insert 3 set Bo attack 2")
    assert rolls(fight) == before[:2] + [(name, a + 2 * (name == "Bo"), d) for name, a, d in before[2:]]


def test_a_dropped_turn_is_passed_and_later_commands_keep_their_fighter_and_dice(play):
    fight = play(DUEL, *["auto"] * 6)
    before = rolls(fight)
    fight.do("drop 2")
    assert rolls(fight) == before[:1] + before[2:]


@pytest.mark.parametrize(
    "correction",
    ["drop 1", "insert 1 add Eir to Red hp 5 initiative 1", "fix 1 add Cy to Red hp 5 count 2 initiative 7"],
)
def test_a_newcomer_keeps_its_commands_when_others_join_or_leave_before_it(play, correction):
    joining = ["add Cy to Red hp 5 initiative 7", "add Dag to Red hp 5 initiative 6"]
    fight = play(DUEL, *joining, "pass", "pass", "pass", "attack Bo dice 11 3", correction)
    assert rolls(fight) == [("Dag", 11, 3)]


def test_a_correction_that_spoils_a_later_command_is_refused_and_names_it(play):
    fight = play(DUEL, "add Cy to Green hp 5 initiative 1", "attack Cy")
    before = fight.show()
    with pytest.raises(affray.Refused, match="spoil command 2, 'attack Cy'"):
        fight.do("drop 1")
    assert fight.show() == before


def test_wounds_and_spent_mp_carry_by_name_but_a_beaten_foe_comes_fresh(play, tmp_path):
    earlier = play(DUEL, "set Ana hp 7", "set Ana mp 2", "set Bo hp 0", save=tmp_path / "first.fight")
    assert pools(play(DUEL, carry=earlier.path)) == {"Ana": (7, 2, "standing"), "Bo": (90, 0, "standing")}


def test_the_dead_stay_dead_in_the_next_fight(play):
    assert pools(play(DUEL, carry=play(DUEL, "set Ana status dead")))["Ana"] == (0, 5, "dead")


def test_carrying_from_a_fight_of_strangers_is_refused(play):
    with pytest.raises(affray.Refused, match="same names"):
        play(DUEL.replace("Ana", "Cy").replace("Bo", "Dag"), carry=play(DUEL))


def test_the_same_seed_gives_the_same_fight_and_no_seed_never_does(play):
    first, again, other, unseeded, unseeded_again = (
        rolls(play(DUEL, *["auto"] * 10, seed=seed)) for seed in (0, 0, 1, None, None)
    )
    assert first == again != other
    assert unseeded != unseeded_again


def test_refusals_and_questions_do_not_disturb_the_dice(play):
    fight = play(DUEL, "log", "sheet")
    with pytest.raises(affray.Refused):
        fight.do("attack Bo dice _ 21")
    assert fight.do("auto") == play(DUEL).do("auto")


def damages(fight):
    return [each["damage"] for each in fight.events if each["type"] == "strike"]


BIG = DUEL.replace("1d8", "1d100 + d6!").replace("hp: 90", "hp: 900")


@pytest.mark.parametrize("typed", ["1 5 66 6 2", "1 | 5 | 66 | 6 2"])
@pytest.mark.parametrize("between", [[], ["fix 1 attack Bo dice 2"], ["fix 1 pass"]])
def test_a_correction_keeps_the_damage_dice_that_were_typed_on_a_miss(play, tmp_path, typed, between):
    play(BIG, f"attack Bo dice {typed}", "pass", *between, save=tmp_path / "a.fight")
    fight = affray.load(tmp_path / "a.fight")
    fight.do("fix 1 attack Bo dice 11")
    assert (rolls(fight), damages(fight), fight.audit()) == ([("Ana", 11, 5)], [74], [])


def test_a_later_miss_that_a_correction_turns_into_a_hit_has_its_typed_damage(play):
    assert damages(play(BIG, "attack Bo dice 4 5 66 3", "insert 1 set Ana attack 3")) == [69]


def test_a_hit_that_is_corrected_to_a_miss_and_back_has_the_damage_that_was_rolled(play):
    fight = play(BIG, "attack Bo dice 11 5")
    before = damages(fight)
    for command in ("fix 1 attack Bo dice 1", "fix 1 attack Bo dice 11"):
        fight.do(command)
    assert (damages(fight), verify(fight=fight).faults) == (before, [])


def test_a_roll_that_is_corrected_into_an_attack_still_verifies(play):
    fight = play(DUEL.replace("1d8", "3d6"), "roll d6", "fix 1 attack Bo dice 11 5")
    assert fight.audit() == []


def notes(events):
    return [each["text"] for each in events if each["type"] == "note"][1:]


def test_a_correction_says_when_a_later_attack_comes_to_another_weapon_or_target(play):
    fight = play(DUEL, "add Cy to Green hp 89 initiative 0", "attack Bo", "pass", "pass", "attack Bo", "pass", "pass")
    assert notes(fight.do("fix 2 attack Bo with fists")) == [
        "Command 5, 'attack Bo', now uses fists in place of sword. To change that: fix 5 COMMAND"
    ]
    fight.do("auto")
    assert "'auto', now is on Bo in place of Cy" in notes(fight.do("insert 2 set Bo hp 50"))[0]


@pytest.mark.parametrize(
    ("settled", "by", "played"),
    [("delegate Green", "tactic", "auto"), ("order Bo: attack Ana with fists", "order", "attack Ana with fists")],
)
def test_a_regained_turn_is_played_by_the_tactic_or_the_order_that_it_was_left_to(play, settled, by, played):
    encounter = DUEL.replace("90, initiative: 8", "3, initiative: 8") + "      Blue: {name: Cy, hp: 9, initiative: 1}"
    fight = play(encounter, settled, "attack Bo dice 15 2 8", "pass")
    (told,) = notes(fight.do("fix 2 attack Bo dice 1 19"))
    regained = fight.history.steps[3]
    assert (regained.command, regained.by, "passes" in told, fight.turn) == (played, by, False, "Ana")
    assert verify(fight=fight).faults == []


@pytest.mark.parametrize(("settled", "later", "gained"), [("delegate Green", [], "auto"), ("roll 1", ["pass"], "pass")])
def test_the_gms_own_command_stays_in_its_round_after_a_regained_turn(play, settled, later, gained):
    encounter = DUEL.replace("90, initiative: 8", "3, initiative: 1") + "      Blue: {name: Cy, hp: 9, initiative: 5}"
    fight = play(encounter, settled, "attack Bo dice 15 2 8", "pass", "effect Ana defense +20 for 1 round", *later)
    fight.do("fix 2 attack Bo dice 1 19")
    assert [(step.command.split()[0], step.round) for step in fight.history.steps[4:6]] == [(gained, 1), ("effect", 2)]


def test_a_dropped_last_turn_is_left_open_though_the_gm_did_something_after_it(play):
    assert play(DUEL, "attack Bo", "adjust Bo hp -1", "drop 1").turn == "Ana"
