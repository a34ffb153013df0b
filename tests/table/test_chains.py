"""A turn's commands joined by `then`, and the correction as one of what was played as one."""

import random

import pytest

import affray
from affray.dice.cup import LOT
from affray.encounter.reader import examples
from affray.post import post, verify
from affray.web.play.entries import Changes, entry

FIELD = """
rules: {rules}
tactic: plain
sides:
  Party:
    - {{name: Ana, hp: 40, at: 0, initiative: 30, gear: {{name: sword, kind: melee, damage: 1d8}}}}
  Foes:
    - {{name: Ogre, hp: 30, at: 4, initiative: 20}}
    - {{name: Rat, hp: 30, at: -4, initiative: 10}}
"""
PLAIN, BUDGET = FIELD.format(rules="armor-class"), FIELD.format(rules="three-actions")
WATCHED = BUDGET.replace("at: 4,", "at: 1, traits: [watchful], gear: {name: club, kind: melee, damage: 1d6},")
CLICK = "closer Ogre then attack Ogre"


def commands(fight):
    return [step.command for step in fight.history.steps[1:]]


def faces(fight):
    return [each[1:4] for step in fight.history.steps[1:] for each in step.dice if each.roll != LOT]


def struck(fight):
    return [(each["attacker"], each["target"]) for each in fight.events if each["type"] == "strike"]


def amend(fight, step, **changes):
    """As the dialog does."""
    found = entry(fight, Changes(step=step, **changes))
    return fight.do(f"fix {found['first']} to {found['last']} {found['command']}")


def test_commands_joined_by_then_are_one_entry_with_one_undo(play):
    fight = play(PLAIN, f"{CLICK} dice 12 5")
    assert (fight.version, fight.sheet("Ogre")["hp"], fight.turn) == (1, 25, "Ogre")
    assert [each["text"] for each in fight.do("log")] == [
        "1. Round 1, Ana: closer Ogre",
        "2. Round 1, Ana: then attack Ogre dice 12 5 [hit, 5]",
    ]
    fight.do("undo")
    assert fight.standing() == play(PLAIN).standing()


@pytest.mark.parametrize(
    ("encounter", "command", "cause"),
    [
        (PLAIN, "closer Ogre then attack Rat", "out of reach"),
        (PLAIN, "closer Ogre then atack Ogre", "atack"),
        (PLAIN, f"{CLICK} dice 21", "no face 21"),
        (PLAIN, f"{CLICK} then attack Ana", "ends the turn"),
        (PLAIN, "closer Ogre then set Ogre hp 1", "only the commands of a turn"),
        (PLAIN, "closer Ogre then", "does not fit"),
        (BUDGET, f"{CLICK} then attack Nobody", "Nobody"),
        (BUDGET, " then ".join(["hold sword"] * 101), "limit of 100"),
        (FIELD.format(rules="ticks").replace("30, gear", "9, gear"), CLICK, "ends the turn"),
    ],
)
def test_the_whole_is_refused_if_a_part_is(play, encounter, command, cause):
    fight = play(encounter)
    with pytest.raises(affray.Refused, match=cause):
        fight.do(command)
    assert fight.show() == play(encounter).show()


def test_a_roll_is_not_taken_back_because_it_has_made_the_rest_impossible(play):
    fight = play(BUDGET.replace("hp: 30, at: 4", "hp: 1, ac: -50, at: 1"))
    *_, left = fight.do("attack Ogre then attack Ogre", by="Ana")
    assert (left["type"], commands(fight), fight.sheet("Ogre")["hp"]) == ("unplayed", ["attack Ogre"], 0)


@pytest.mark.parametrize("by", [None, "Ana"])
def test_a_move_that_draws_a_question_leaves_the_rest_unplayed_and_says_so(play, by):
    fight = play(WATCHED)
    assert "'attack Rat' was left unplayed" in fight.do("closer Rat then attack Rat", by=by)[-1]["text"]
    assert (commands(fight), fight.choices()) == (["closer Rat"], ["accept", "refuse"])


@pytest.mark.parametrize("rest", ["attack Ogre dice 20", "attack Ogre +5", "auto", "attack Rat"])
def test_a_player_has_no_more_rights_after_then_than_before_it(play, rest):
    fight = play(PLAIN.replace("at: -4", "at: 4, hidden: yes"))
    with pytest.raises(affray.Refused):
        fight.do(f"closer Ogre then {rest}", by="Ana")
    assert fight.version == 0


@pytest.mark.parametrize("name", ["Then", "Now Then", "Then Attack", "Hit then Flee", "Thenardier Pass"])
def test_a_name_may_hold_the_word_then(play, name):
    encounter = PLAIN.replace("Ogre", name).replace("sword", "feint then attack")
    fight = play(encounter, f"closer {name} then attack {name} with feint then attack dice 12 5")
    assert fight.sheet(name)["hp"] == 25
    assert commands(play(encounter, f"closer {name}")) == [f"closer {name}"]


def test_an_order_keeps_its_own_then(play):
    fight = play(PLAIN, "order Ogre: closer Ana then attack Ana")
    assert fight.standing()["orders"] == {"Ogre": "closer Ana then attack Ana"}


def test_words_that_are_put_into_the_log_keep_their_then_and_their_hash(play):
    fight = play(PLAIN, "pass", "insert 1 narrate Quiet then attack # at last")
    assert [each["words"] for each in fight.events if each["type"] == "narration"] == ["Quiet then attack # at last"]


def test_fix_drop_and_insert_take_a_joined_command_as_one(play):
    fight = play(PLAIN, CLICK, "pass")
    rolled = faces(fight)
    fight.do("fix 1 closer Rat then attack Rat")
    assert (commands(fight), faces(fight)) == (["closer Rat", "attack Rat", "pass"], rolled)
    fight.do("fix 2 attack Rat +1")
    fight.do("drop 1")
    assert commands(fight) == ["pass", "pass"]
    fight.do(f"insert 1 {CLICK}")
    assert commands(fight) == ["closer Ogre", "attack Ogre", "pass"]
    assert not fight.audit()


def test_a_bare_number_is_one_command_of_an_order_and_a_span_is_all_of_them(play):
    fight = play(PLAIN, f"order Ana: {CLICK}", "pass")
    fight.do("fix 2 move 3")
    assert commands(fight)[1:] == ["move 3", "attack Ogre", "pass"]
    fight.do("drop 2 to 3")
    assert (struck(fight), fight.standing()["orders"]) == ([], {})
    with pytest.raises(affray.Refused, match="drop 1 to 2"):
        fight.do("drop 2 to 1")


@pytest.mark.parametrize("encounter", [PLAIN, BUDGET], ids=["plain", "budget"])
@pytest.mark.parametrize("played", [CLICK, "move 3 then attack Ogre", f"order Ana: {CLICK}", "auto", "delegate Ana"])
def test_what_was_played_as_one_goes_to_the_right_target_with_the_same_faces(play, encounter, played):
    fight = play(encounter.replace("at: -4", "at: -5"), played)
    rolled, strikes = faces(fight), struck(fight)
    assert set(strikes) == {("Ana", "Ogre")}
    amend(fight, len(commands(fight)), targets={"Ogre": "Rat"})
    assert (struck(fight), faces(fight)) == ([("Ana", "Rat")] * len(strikes), rolled)
    assert (fight.standing()["fighters"][0]["at"][0], fight.audit()) == (-4, [])


def test_a_move_that_was_not_for_getting_in_reach_stays_when_the_target_changes(play):
    fight = play(PLAIN.replace("kind: melee", "kind: ranged, range: 20"), "move 1 then attack Ogre with advantage +2")
    assert entry(fight, Changes(step=2, targets={"Ogre": "Rat"}))["command"] == (
        "move 1 then attack Rat with sword with advantage +2"
    )


def test_a_question_within_what_an_order_played_keeps_its_answer_and_its_dice(play):
    fight = play(WATCHED, "order Ana: closer Rat then attack Rat", "accept")
    rolled = faces(fight)
    assert struck(fight) == [("Ogre", "Ana"), ("Ana", "Rat")]
    amend(fight, 4, bonuses={1: "-30"})
    assert commands(fight)[1:] == ["closer Rat", "accept", "attack Rat with sword -30", "pass"]
    assert faces(fight) == rolled[: len(faces(fight))]
    assert (struck(fight), fight.audit()) == ([("Ogre", "Ana"), ("Ana", "Rat")], [])


def test_a_question_that_the_right_move_draws_is_let_go_so_that_the_attack_keeps_its_dice(play):
    fight = play(WATCHED, "attack Ogre")
    rolled = faces(fight)
    told = amend(fight, 1, targets={"Ogre": "Rat"})
    assert (struck(fight), faces(fight)) == ([("Ana", "Rat")], rolled)
    assert "To take it: fix 2 accept" in told[-1]["text"]


def test_a_post_owns_up_to_such_a_correction_and_the_thread_verifies(play, tmp_path):
    fight = play(PLAIN)
    fight.save_as(tmp_path / "a.fight")
    fight.do(CLICK)
    thread = [*post(fight).parts]
    amend(fight, 1, targets={"Ogre": "Rat"})
    fight.do("stalemate")
    text = "\n\n".join([*thread, *post(fight).parts])
    assert "R1 corrected by the GM at R2" in text
    assert (verify(text).faults, verify(text, fight).faults) == ([], [])


@pytest.mark.parametrize("name", examples())
def test_an_entry_put_back_as_the_dialog_words_it_changes_nothing_and_any_other_wording_replays(name):
    fight, chance = affray.load(name, seed=3), random.Random(name)
    fight.do("tactic plain")
    while len(commands(fight)) < 9 and not fight.over:
        fight.do("auto")
    before = fight.standing(), faces(fight)
    for step in range(2, len(commands(fight)) + 1):
        amend(fight, step)
        assert (fight.standing(), faces(fight)) == before
        fight.do("undo")
        found = entry(fight, Changes(step=step))
        targets = {old: chance.choice(found["fighters"]) for old in found["targets"]}
        things = {old: chance.choice([old, *found["usable"]]) for old in found["things"]}
        try:
            amend(fight, step, targets=targets, things=things)
        except affray.Refused:
            continue
        fight.do("undo")
    assert not fight.audit()


def test_commands_that_are_given_together_can_have_parts_and_are_undone_as_one():
    fight = affray.load("ambush", seed=1, tactic="plain")
    before, mover = fight.standing(), fight.turn
    events = fight.do_together(["narrate Dusk.", "closer nearest then pass"], "orders")
    assert [(event["type"], event.get("fighter")) for event in events[:3]] == [
        ("narration", None),
        ("move", mover),
        ("pass", mover),
    ]
    fight.do("undo")
    assert fight.standing() == before
