"""The GM's hand: second waves, newcomers' numbers, getting up, and finding a name."""

import pytest

ON = (None, None)


@pytest.mark.parametrize(
    ("command", "foe"),
    [
        ("add Troll to B hp 9", "Troll"),
        ("add Troll to Others hp 9", "Troll"),
        ("set Bo hp 5", "Bo"),
        ("adjust Bo hp +5", "Bo"),
        ("set Al side B", "Al"),
    ],
)
def test_a_foe_whom_the_gm_adds_or_raises_opens_the_fight_again(either, command, foe):
    t = either(Ana="", Al="", Bo="").do("set Bo hp 0", command)
    assert (t.outcome, t.fight.standing()["ended_in"]) == (ON, None)
    assert t.strikes(f"attack {foe}", "target") == [foe]
    assert t.do(f"set {foe} hp 0").outcome == ("defeat", "A")
    assert t.do("undo", "undo", "undo").outcome == ("defeat", "A")


@pytest.mark.parametrize("command", ["add Cy to A hp 9", "set Al hp 5", "add Troll to B hp 0/9", "rest 8 everyone"])
def test_a_friend_a_body_or_a_rest_leaves_the_ending_as_it_was(d20, command):
    assert d20(Ana="", Al="hp: 0/9", Bo="hp: 0/9").do(command).outcome == ("defeat", "A")


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("set Ben hp 3", "truce"),
        ("add Cy to A hp 9", "truce"),
        ("add Cy to B hp 9", None),
        ("set Bo status standing", None),
    ],
)
def test_a_truce_is_broken_by_a_new_foe_or_on_purpose_but_not_by_mercy(either, command, ending):
    assert either(Ana="", Bo="", Ben="hp: 0/9").do("truce", "accept", command).fight.ending == ending


def test_a_foe_who_fled_can_be_brought_back(either):
    assert either(Bo="", Ana="").do("flee", "set Bo status standing").outcome == ON


@pytest.mark.parametrize(
    "before", ["pass", "remove Goblin 3", "remove Goblin 1", "set Goblin 3 name Chief", "set Goblin 3 status dead"]
)
@pytest.mark.parametrize(("more", "names"), [("", ["Goblin 4"]), ("count 2", ["Goblin 4", "Goblin 5"])])
def test_after_goblins_1_to_3_the_next_is_always_goblin_4(either, before, more, names):
    t = either(Ana="", Goblin="count: 3").do(before, "roll 1", "undo")
    assert [each["fighter"] for each in t.events(f"add goblin to G hp 5 {more}", "join")] == names


@pytest.mark.parametrize("raising", ["heal Al", "auto", "set Al hp 3", "adjust Al hp +3"])
def test_one_who_gets_up_under_somebody_moves_to_the_nearest_free_square_on_this_side_of_a_wall(either, raising):
    t = either(
        'map: "..#.\\n..#."',
        Ana="at: [0, 0], actions: {name: mend, kind: heal, amount: 3}",
        Al="at: [1, 0], hp: 0/9",
        Bo="at: [0, 1]",
    )
    t.do("set Bo at [1, 0]", "wall 1 1", raising)
    assert (t["Al"]["status"], t["Al"]["at"], t["Bo"]["at"]) == ("standing", [0, 1], [1, 0])


def test_getting_up_on_a_free_square_moves_nobody_and_never_spends_the_turns_move(either):
    t = either('map: "....\\n...."', Ana="at: [0, 0]", Al="at: [1, 0], hp: 0/9", Bo="at: [3, 1]")
    assert t.events("set Al hp 1", "move") == []
    t.do("set Al hp 0", "set Bo at [1, 0]", "set Al hp 1")
    assert not t.fight.standing()["moved"]


@pytest.mark.parametrize("command", ["set Al hp 3", "set Al status down"])
def test_nobody_comes_back_inside_a_wall(either, command):
    t = either('map: "....\\n...."', Ana="at: [0, 0]", Al="at: [1, 0]", Bo="at: [3, 1]")
    t.do("set Al status dead", "wall 1 0").refuses(command, "now a wall")


NAMES = ("Sister Maud", "Brother Maudlin", "Goblin 2", "Goblin 21", "Hex #2", "Red Witherer Axeman", "Mary-Ann")


@pytest.fixture
def crowd(d5):
    return d5(Zed="gear: axe", Bo="").do(*(f'add "{name}" to B hp 9' for name in NAMES))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("sis maud", "Sister Maud"),
        ("maudl", "Brother Maudlin"),
        ("gob 2", "Goblin 2"),
        ("Goblin #21", "Goblin 21"),
        ("21", "Goblin 21"),
        ("Hex #2 # the second", "Hex #2"),
        ("red with axe #1st blow", "Red Witherer Axeman"),
        ("ann", "Mary-Ann"),
    ],
)
def test_a_name_is_found_by_the_beginnings_of_any_of_its_words(crowd, typed, name):
    assert crowd.strikes(f"attack {typed}", "target") == [name]


@pytest.mark.parametrize(
    ("typed", "why"), [("Maud", "Sister Maud or Brother Maudlin"), ("2", "could be"), ("aud", "unknown")]
)
def test_a_part_of_a_name_that_is_not_unique_is_refused(crowd, typed, why):
    crowd.refuses(f"attack {typed}", why)


def test_an_order_keeps_the_whole_name_that_a_part_found(crowd):
    assert crowd.do("order Bo: attack gob 2 else aid sis m").fight.standing()["orders"] == {
        "Bo": 'attack Goblin 2 else aid "Sister Maud"'
    }


@pytest.mark.parametrize("label", ["Marked for death", "Hex #2"])
@pytest.mark.parametrize(("more", "lasts"), [("", "until cleared"), (" for 3 rounds", "for 3 rounds")])
def test_a_label_is_taken_whole(either, label, more, lasts):
    t = either(Ana="", Bo="").do(f"effect Bo speed -1 as {label}{more}")
    assert (t["Bo"]["conditions"], t["Bo"]["durations"]) == ([label], [lasts])
    assert t.do(f"clear Bo {label}")["Bo"]["conditions"] == []


def test_a_length_of_time_that_cannot_be_read_is_not_taken_for_part_of_a_label(either):
    either(Ana="", Bo="").refuses("effect Bo speed -1 as slowed for two rounds", "whole number")


def test_a_newcomer_is_numbered_in_the_style_of_those_before_it(either):
    t = either(Ana="", Bo="").do("add Goblin #3 to B hp 5")
    assert [each["fighter"] for each in t.events("add Goblin to B hp 5", "join")] == ["Goblin #4"]
