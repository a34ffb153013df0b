import random

import pytest


def pools(t):
    return t["Ana"]["hp"], t["Ana"]["mp"]


@pytest.mark.parametrize("seed", range(10))
def test_rests_add_up_to_one_of_all_their_hours(d20, seed, tmp_path):
    rng = random.Random(seed)
    worn, hours = f"hp: 1/{rng.randint(2, 40)}, mp: 0/{rng.randint(1, 9)}", rng.choices((0.25, 0.5, 1, 1.5, 3), k=5)
    whole, pieces = (d20(Ana=worn, Bo="hp: 0/5") for _ in range(2))
    pieces.do(*(command for each in hours for command in (f"rest {each}", "undo", "redo")))
    assert pools(pieces) == pools(whole.do(f"rest {sum(hours)}"))


def test_rest_and_meditation_add_up_for_mp_and_the_working_says_how(d20):
    t = d20(Ana="hp: 1/16, mp: 0/7", Bo="hp: 0/5").do("meditate 4 Ana")
    (rested,) = t.events("rest 4", "rest")
    assert pools(t) == (9, 7)
    assert "MP +4 = 7 for all the hours so far (max MP 7 * hours 8 / 8, rounded down) - 3 before" in rested["text"]


def test_a_drained_stat_comes_back_after_eight_hours_in_any_pieces(table):
    t = table("no-miss", Ana="str: 10", Bo="").do("adjust Ana str -3", "stalemate")
    assert [t.do("rest 4")["Ana"]["drained"] for _ in range(4)] == [3, 2, 2, 1]


@pytest.mark.parametrize(
    ("formula", "hours", "hp"),
    [("5", [1, 1], 11), ("if hours >= 8 then 3 else 0", [4, 4, 8, 4, 4], 10), ("round_up(hours / 4)", [1] * 5, 3)],
)
def test_a_rest_that_has_given_all_it_can_is_followed_by_a_new_one(table, write, formula, hours, hp):
    write(f"extends: opposed-d20\nrest: {{hp: '{formula}'}}", "house.yaml")
    t = table("house.yaml", Ana="hp: 1/50", Bo="hp: 0/5")
    assert t.do(*(f"rest {each}" for each in hours))["Ana"]["hp"] == hp


def test_hours_of_rest_do_not_outlast_more_fighting(d20):
    t = d20(Ana="mp: 0/1", Bo="hp: 0/5").do("rest 7", "set Bo hp 1", "set Bo hp 0", "rest 1")
    assert t["Ana"]["mp"] == 0


def test_a_bare_rest_is_for_the_side_named_as_the_players(d20):
    t = d20("players: B", Ana="hp: 1/8", Bo="hp: 0/8").do("rest 8")
    assert (t["Ana"]["hp"], t["Bo"]["hp"], t.outcome) == (1, 8, ("defeat", "A"))


def test_a_rest_that_gives_more_than_is_missing_says_so(d20):
    t = d20(Ana="hp: 15/20", Bo="").do("set Bo hp 0")
    assert t.fight.do("rest 8")[0]["text"].endswith("to 20/20, since only 5 was missing.")
