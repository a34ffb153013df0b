"""`advise`, and `auto` under `best`."""

from copy import deepcopy

import pytest

import affray

DUEL = """
    rules: luck-d5
    sides:
      Party: {name: Wren, hp: 9, speed: 0, spd: 7, str: 4, melee: 4, ranged: 3, gear: [sword, crossbow]}
      Foes: {name: Knight, hp: 7, speed: 0, spd: 6, str: 4, melee: 4, gear: [mace, plate]}
"""


def after(fight, command, fights=20_000):
    """The chance once the command is played, by other means than advice has."""
    side = next(each["side"] for each in fight.standing()["fighters"] if each["name"] == fight.turn)
    (copy := deepcopy(fight)).do(command)
    return affray.simulate(copy, fights, 1).win[side]


def test_a_small_fight_is_solved_and_its_best_choice_is_worth_what_best_play_is(play):
    fight = play(DUEL)
    advice = fight.advise()
    assert advice[0] == {
        "command": "attack Knight with crossbow",
        "win": pytest.approx(affray.solve(fight, tactic={"Party": "best"}).win["Party"]),
        "margin": 0,
    }
    assert {each["command"] for each in advice} <= set(fight.choices())
    assert advice[0]["win"] > advice[1]["win"] >= advice[-1]["win"]


def test_a_large_fight_is_played_on_within_a_margin_and_nothing_changes():
    fight = affray.load("crypt", 1)
    fight.do("auto")
    before, advice = fight.show(), fight.advise()
    assert (fight.show(), fight.advise()) == (before, advice)
    assert [each["win"] for each in advice] == sorted((each["win"] for each in advice), reverse=True)
    assert {each["command"] for each in advice} <= set(fight.choices())
    for each in (each for each in advice if each["command"].startswith(("pass", "closer"))):
        assert 0 < each["margin"] < 0.05
        assert each["win"] == pytest.approx(after(fight, each["command"]), abs=2 * each["margin"] + 0.01)


def test_fights_too_long_to_finish_widen_the_margin(play):
    assert play(DUEL.replace("hp: 9", "hp: 999999").replace("hp: 7", "hp: 999999")).advise()[0]["margin"] == 1


def test_the_command_shows_the_first_few_and_is_refused_after_the_ending(play):
    fight = play(DUEL)
    told = fight.do("advise 2")
    assert [each["advice"] for each in told if each["type"] == "advice"] == fight.advise()[:2]
    assert "exact" in told[0]["text"]
    fight.do("set Knight hp 0")
    with pytest.raises(affray.Refused, match="over"):
        fight.do("advise")


def test_auto_under_best_takes_the_best_choice_and_is_refused_where_that_cannot_be_solved(play):
    fight = play(DUEL, tactic="best")
    assert [each["using"] for each in fight.do("auto") if each["type"] == "strike"] == ["crossbow"]
    list(fight.play_out())
    assert (fight.over, fight.audit()) == (True, [])
    crowd = affray.load("crypt", 1, tactic="best")
    with pytest.raises(affray.Refused, match=r"too many states.*tactic sensible"):
        crowd.do("auto")
    assert crowd.advise()[0]["margin"] > 0
