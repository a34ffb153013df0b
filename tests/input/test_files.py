"""Files as people really write and save them."""

import pytest

import affray
from affray import Refused
from affray.files.yaml_file import read_text, write_text

SIDES = "sides:\n  Red: [{name: Zo\u00eb, hp: 5}]\n  Green: [{name: Bo, hp: 5}]\n"
DUEL = "rules: opposed-d20\n" + SIDES


@pytest.mark.parametrize(
    "data", [DUEL.encode("utf-8-sig"), DUEL.encode("utf-16"), DUEL.replace("\n", "\r\n").encode(), f"---\n{DUEL}---\n"]
)
def test_byte_order_marks_line_ends_and_document_marks_change_nothing(play, data):
    assert play(data).show() == play(DUEL).show()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (DUEL.encode("utf-16-le"), "this is not text.*UTF-8"),
        (DUEL.replace("  Green", "\tGreen"), "line 4: .*spaces, not tabs"),
        (DUEL.replace("Bo,", "Bo, hp: 1, HP: 2,"), "line 4: 'HP' is given twice"),
        (DUEL.replace("Bo", '"\\e[2J"'), r"line 4: .*\\x1b\[2J.*control character"),
        (DUEL.replace("Bo", "!!python/name:os.getcwd x"), "line 4: the tag"),
        (DUEL.replace("Bo", "!%C0%80 x"), "tag"),
        (DUEL.replace("opposed-d20", '"a\\0.yaml"'), "line 1: unknown rule set"),
        (DUEL.replace("Bo", "B\x07o"), "line 4: this is not text.*UTF-8"),
        (DUEL.replace("rules: ", "rules:\u00a0"), "line 1: .*no-break space"),
        (DUEL.replace("hp: ", "hp:\u00a0"), "line 3: .*plain space"),
        (f"```yaml\n{DUEL}```", "line 1: .*backticks"),
        ("# nothing yet", "empty"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(play, data, message):
    with pytest.raises(Refused, match=message):
        play(data)


def test_an_encounter_in_the_western_code_page_gives_the_same_fight_and_says_how_it_was_read(play):
    with affray.collect_notices() as notices:
        assert play(DUEL.encode("cp1252")).show() == play(DUEL).show()
    assert ["read as Windows-1252" in each for each in notices] == [True]


def test_a_name_that_yaml_takes_for_nothing_is_written_so_that_it_reads_back():
    assert read_text(write_text({"name": "~"})).plain() == {"name": "~"}


def test_a_map_may_be_drawn_with_spaces_between_its_squares(play):
    plan = play(DUEL + "map: |\n  . . #\n  . . .").standing()["map"]
    assert (plan["width"], plan["height"], plan["walls"]) == (3, 2, [[2, 0]])


def test_a_sheet_beats_what_it_merges_and_the_first_merge_beats_the_second(play):
    fight = play(DUEL.replace("Bo, hp: 5", "Bo, <<: [{hp: 7, name: X}, {hp: 8, mp: 2}]"))
    assert [fight.standing()["fighters"][1][word] for word in ("name", "hp", "mp")] == ["Bo", 7, 2]


def test_new_results_are_tried_in_the_order_written_and_before_the_old(play, write):
    write("extends: opposed-d20\nresults: {fumble: {when: natural = 1}, slip: {when: natural < 4}}", "house.yaml")
    fight = play("rules: house.yaml\nopener: Bo\n" + SIDES)
    assert fight.do("attack Zo dice 1 1")[0]["result"] == "fumble"


@pytest.mark.parametrize(
    "change", ["stats: {str: {less: roll}}", "initiative: {ties: d20}", "conditions: {tired: {after: d20}}"]
)
def test_dice_in_a_value_that_is_never_rolled_are_refused_on_loading(play, write, change):
    write(f"extends: opposed-d20\n{change}", "house.yaml")
    with pytest.raises(Refused, match=r"house.yaml, line 2: .*cannot roll a d20"):
        play("rules: house.yaml\n" + SIDES)


def test_full_width_letters_spell_the_same_keys(play):
    assert play(DUEL.replace("hp", "\uff48\uff50")).show() == play(DUEL).show()


@pytest.mark.parametrize("name", ["", "name:\n"])
def test_a_rule_file_with_no_name_goes_by_the_name_of_its_file(play, write, name):
    write(name + "extends: opposed-d20", "house.yaml")
    assert play("rules: house.yaml\n" + SIDES).standing()["rules"] == "house"
