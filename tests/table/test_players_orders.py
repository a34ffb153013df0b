"""What a player can do with their own link, on their turn and off it."""

import pytest

import affray
from affray.refusal import Refused

FORD = """
rules: luck-d5
tactic: plain
opener: Chief
sides:
  Wardens:
    - {name: Ansa, hp: 90, spd: 9, str: 8, melee: 5, gear: [sword], notes: owes the Chief money}
    - {name: Bram, hp: 90, spd: 7, str: 10, melee: 4, gear: [axe]}
  Raiders:
    - {name: Chief, hp: 300, spd: 1, str: 1, melee: 1}
    - {name: Runt, hp: 200, spd: 1, str: 1, melee: 1}
    - {name: Lurker, hp: 5, spd: 0, str: 1, melee: 1, hidden: yes}
"""


def targets(events):
    return [event["target"] for event in events if event["type"] == "strike"]


def test_an_order_given_off_the_turn_is_played_when_the_turn_comes(play):
    fight = play(FORD)
    assert fight.do("order ans: attack chi", by="Ansa") == []
    assert fight.show()["orders"] == {"Ansa": "attack Chief"}
    assert targets(fight.do("pass")) == ["Chief"]
    assert not fight.audit()


def test_a_player_withdraws_only_their_own_order(play):
    fight = play(FORD, "order Bram: pass", "order Ansa: pass")
    with pytest.raises(Refused, match="only for Ansa"):
        fight.do("withdraw Bram", by="Ansa")
    fight.do("withdraw Ansa", by="Ansa")
    assert list(fight.show()["orders"]) == ["Bram"]
    with pytest.raises(Refused, match="Ansa has no order"):
        fight.do("withdraw Ansa", by="Ansa")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("order Bram: flee", "only for Ansa"),
        ("say Bram: I give up", "only for Ansa"),
        ("sheet Chief", "only for Ansa"),
        ("order Ansa: attack Chief dice 5 1", "only the GM can give dice"),
        ("order Ansa: pass else attack Chief +5", "only the GM can give dice"),
        ("order Ansa: auto", "only the GM can leave"),
        ("order Ansa: attack Chief if target.hp < 250", "a player's 'if'"),
        ("order Ansa: attack weakest if target.str < 2", "a player's 'if'"),
        ("order Ansa: flee if target.hp > 250", "a player's 'if'"),
        ("order Ansa: attack Lurker", "unknown fighter 'Lurker'. Choose from Ansa, Bram, Chief or Runt"),
        ("order Ansa: attack any Lurk", "fits nobody"),
        ("narrate The roof falls in", "only the GM"),
    ],
)
def test_a_player_has_only_a_players_rights_off_the_turn(play, command, cause):
    fight = play(FORD)
    with pytest.raises(Refused, match=cause):
        fight.do(command, by="Ansa")
    assert fight.version == 0


def test_a_players_if_can_name_their_own_numbers_and_under_open_a_foes(play):
    fight = play(FORD, "openness open")
    fight.do("order Ansa: flee if hp < 5 else attack Chief if target.hp < 250 else attack Runt", by="Ansa")
    assert targets(fight.do("pass")) == ["Runt"]


def test_an_if_that_was_given_while_numbers_were_open_finds_none_once_they_are_closed(play):
    fight = play(FORD, "openness open")
    fight.do("order Ansa: attack Runt if target.hp > 1 else attack Chief", by="Ansa")
    fight.do("openness secret")
    assert targets(fight.do("pass")) == ["Chief"]


@pytest.mark.parametrize("order", ["attack weakest", "attack weakest if hp > 1"])
@pytest.mark.parametrize(("by", "struck"), [("Ansa", "Chief"), (None, "Runt")])
def test_a_players_weakest_goes_by_looks_and_the_gms_by_hp(play, order, by, struck):
    fight = play(FORD, "adjust Chief hp -10")
    fight.do(f"order Ansa: {order}", by=by)
    assert targets(fight.do("pass")) == [struck]


def test_an_order_whose_target_has_hidden_stops_without_naming_it(play):
    fight = play(FORD)
    fight.do("order Ansa: attack Runt", by="Ansa")
    for command in ("set Runt hidden yes", "set Runt name Dragon", "pass"):
        fight.do(command)
    why = fight.show()["stopped"]["why"]
    assert "something unseen" in why
    assert "Dragon" not in why


def test_a_hidden_player_plays_on_and_sees_their_own_strike(play):
    fight = play(FORD, "set Ansa hidden yes", "pass")
    assert "attack Chief" in " ".join(fight.choices(by="Ansa"))
    assert [event["attacker"] for event in fight.do("attack Chief", by="Ansa") if event["type"] == "strike"] == ["Ansa"]
    with pytest.raises(Refused, match="Choose from Bram\\."):
        fight.do("pass", by="Nobody")


def test_a_link_follows_its_fighter_through_changes_of_name(play, tmp_path):
    fight = play(FORD, "set Ansa name Ash", "set Ash name Ember", "pass")
    fight.save_as(tmp_path / "ford.fight")
    assert targets(affray.load(tmp_path / "ford.fight").do("attack Chief", by="Ansa")) == ["Chief"]


def test_a_player_reads_their_sheet_without_the_gms_notes(play):
    fight = play(FORD)
    theirs, gms = (" ".join(event["text"] for event in fight.do("sheet Ansa", by=by)) for by in ("Ansa", None))
    assert "90/90 HP" in theirs
    assert "sword" in theirs
    assert "owes" in gms
    assert "owes" not in theirs


def test_words_wait_with_an_order_and_are_said_as_it_is_played(play):
    fight = play(FORD)
    fight.do("order Ansa: attack Chief", by="Ansa")
    assert fight.do('say Ansa: "You are # last: Chief!"', by="Ansa") == []
    told = [(event["type"], event.get("words")) for event in fight.do("pass") if event["type"] in ("words", "strike")]
    assert told == [("words", "You are # last: Chief!"), ("strike", None)]
    assert not fight.audit()


def test_words_go_with_a_withdrawn_order(play):
    fight = play(FORD, "order Ansa: flee", "say Ansa: Run!", "withdraw Ansa", "order Ansa: pass")
    assert "Run!" not in str(fight.do("pass"))


def test_words_with_no_order_and_narration_are_told_at_once(play):
    fight = play(FORD)
    assert fight.do("say Bram: Hold the line.", by="Bram")[0]["words"] == "Hold the line."
    assert fight.do("narrate Rain falls. # Hard.")[0]["words"] == "Rain falls. # Hard."
    with pytest.raises(Refused, match="limit of 500"):
        fight.do(f"say Bram: {'a' * 501}", by="Bram")
