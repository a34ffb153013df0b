import json

import pytest

import affray
from affray.post import post, verify
from affray.table.journal.audit import audit
from affray.table.journal.history import Entry
from affray.table.journal.record import Recorder
from affray.table.sight import sight

CAVE = """
rules: opposed-d20
tactic: plain
bestiary:
  - {name: Imp, hp: 2d6, str: 1}
  - {name: Zombie, hp: 3/9, mp: 0/2, count: 4, at: 5, conditions: {name: cursed}, tactic: attack Ana}
sides:
  Party: {name: Ana, hp: 50, initiative: 40}
  Far Left:
    - {name: Skeleton, hp: 8, mp: 4, str: 2, gear: {name: bomb, kind: ranged, damage: 1, uses: 1}, initiative: 50}
    - {name: Orc, count: 3, hp: 9, gear: {name: axe, kind: melee, damage: 3}, initiative: 1}
    - {name: Ghoul, hp: 3d100+1000, initiative: 1}
"""


def joined(fight, command):
    names = [event["fighter"] for event in fight.do(command) if event["type"] == "join"]
    return {each["name"]: each["hp"] for each in fight.standing()["fighters"] if each["name"] in names}


def sheet(fight, name):
    return dict(fight.scene.sheets[fight.scene.number_of(name)].source)


def test_a_copy_of_a_lone_fighter_is_numbered_and_unhurt(play):
    spoiling = ("attack Ana with bomb", "set Skeleton mp 1", "effect Skeleton attack -1", "set Skeleton hp 0")
    fight = play(CAVE, *spoiling)
    assert joined(fight, "add skeleton to Far Left") == {"Skeleton 2": 8}
    told = "\n".join(event["text"] for event in fight.do("sheet Skeleton 2"))
    assert ("standing, 8/8 HP, 4/4 MP" in told, "uses left: bomb 1" in told, "conditions" in told) == (
        True,
        True,
        False,
    )
    assert sheet(fight, "Skeleton 2") == sheet(fight, "Skeleton")


def test_a_copy_of_a_foe_who_returns_does_not_return(play):
    fight = play(CAVE, "set Skeleton returns yes", "add Skeleton to Far")
    assert ["returns" in sheet(fight, name) for name in ("Skeleton", "Skeleton 2")] == [True, False]


def test_a_creature_comes_alone_and_unhurt_however_the_bestiary_has_it(play):
    fight = play(CAVE)
    assert joined(fight, "add Zombie to Far") == {"Zombie": 9}
    (zombie,) = (each for each in fight.standing()["fighters"] if each["name"] == "Zombie")
    assert (zombie["mp"], zombie["conditions"], zombie["at"]) == (2, [], [0])


@pytest.mark.parametrize(
    ("command", "comers", "armed"),
    [
        ("add Orc to Far count 2", {"Orc 4": 9, "Orc 5": 9}, True),
        ("add 2 Orcs to Far", {"Orc 4": 9, "Orc 5": 9}, True),
        ("add Orc to Far hp 20", {"Orc 4": 20}, True),
        ("add Orc 1 to Far", {"Orc 4": 9}, False),
        ("add Orc 7 to Far", {"Orc 7": 9}, True),
        ("add Chief to Far like orc hp 4/20", {"Chief": 4}, True),
        ("add Orc to Far gear none", {"Orc 4": 9}, False),
        ("add Orc to Far like nothing hp 2", {"Orc 4": 2}, False),
        ("add Wolf to Far hp 6", {"Wolf": 6}, False),
        ("add Timber Wolf to Far hp 6", {"Timber Wolf": 6}, True),
    ],
)
def test_the_commonest_sheet_of_the_name_is_copied_and_further_keys_change_it(play, command, comers, armed):
    fight = play(CAVE, "set Orc 1 gear none")
    assert joined(fight, command) == comers
    assert ("gear" in sheet(fight, min(comers))) == armed


def test_a_newcomer_can_be_given_a_state_and_a_note_can_hold_those_words(play):
    fight = play(CAVE, "add Skeleton to Far Left used {bomb: 1} notes used to look like a man str 5")
    assert "uses left: bomb 0" in [event["text"] for event in fight.do("sheet Skeleton 2")]
    assert [sheet(fight, "Skeleton 2")[word] for word in ("notes", "str")] == ["used to look like a man", "5"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("add Skelton to Far", "no 'Skelton' to copy, so a fighter needs 'hp'. Did you mean 'Skeleton'?"),
        ("add Ogre to Far", "Did you mean 'Hill Ogre'?"),
        ("add Chief to Far like Zombi", "unknown fighter or creature 'Zombi'. Did you mean 'Zombie'?"),
        ("add Orc to Far dice 3", "this has none"),
        ("add Imp to Far dice 1 2 3", "3 faces given, but this roll takes 2"),
        ("add Imp to Far dice 7", "a d6 has no face 7"),
        ("add Imp to Far count 1d1000", "limit of 1,000 fighters"),
    ],
)
def test_a_slip_is_refused_and_nobody_comes(play, command, message):
    fight = play(CAVE)
    with pytest.raises(affray.Refused) as refusal:
        fight.do(command)
    assert message in str(refusal.value)
    assert len(fight.standing()["fighters"]) == 6


def test_a_save_keeps_its_bestiary_and_the_dice_of_each_fighters_hp(play, tmp_path):
    play(CAVE, "add Imp to Far", save=tmp_path / "a.fight")
    (tmp_path / "encounter.yaml").unlink()
    fight = affray.load(tmp_path / "a.fight")
    assert joined(fight, "add Zombie to Far") == {"Zombie": 9}
    assert joined(fight, "add Imp to Far dice 6 6") == {"Imp 2": 12}
    assert joined(fight, "add Ghoul to Far count 2 dice 1 2 3 / 4 5 6") == {"Ghoul 2": 1006, "Ghoul 3": 1015}
    assert verify(fight=fight).ok


def test_typed_dice_give_the_count_and_then_each_ones_hp(play):
    fight = play(CAVE)
    assert joined(fight, "add Imp to Far count 1d4 dice 2 1 2 6 5 for 2 rounds") == {"Imp 1": 3, "Imp 2": 11}
    assert joined(fight, "add Imp to Others count 1d4 - 1 dice 1") == {}
    assert fight.scene.sides == ["Party", "Far Left"]


def test_a_correction_keeps_the_rolls_of_those_who_still_come(play):
    def imps():
        return [(each["hp"], each["initiative"]) for each in fight.standing()["fighters"] if "Imp" in each["name"]]

    fight = play(CAVE, "pass", "add Imp to Far count 2 hp 9d100")
    before = imps()
    fight.do("fix 1 attack Ana")
    assert imps() == before
    fight.do("fix 2 add Imp to Far count 3 hp 9d100")
    assert (len(imps()), set(before) < set(imps())) == (3, True)
    assert verify(fight=fight).ok


def test_rolled_hp_and_counts_reach_no_player_and_the_thread_verifies(play):
    fight = play(CAVE)
    thread = list(post(fight).parts)
    for command in ("add Ghoul to Far count 1d2+1", "add Ghoul to Far", "undo", "fix 1 add Ghoul to Far count 2"):
        fight.do(command)
        thread += post(fight).parts
    rolls = [e for entry in fight.history.journal for step in entry.steps for e in step.events if e["type"] == "roll"]
    secrets = ["d100", "Rolled", *(f" {each['amount']}" for each in rolls if each["amount"] > 1000)]
    seen = json.dumps(sight(fight)) + "\n".join(line for line in "\n".join(thread).splitlines() if "§" not in line)
    assert (len(secrets) > 6, "Ghoul 3" in seen, "§R" in "".join(thread)) == (True, True, False)
    assert [each for each in secrets if each in seen] == []
    fight.do("stalemate")
    verdict = verify("\n".join([*thread, *post(fight).parts]))
    assert (verdict.faults, verdict.unchecked) == ([], [])


@pytest.mark.parametrize(("edition", "ruling"), [(3, "a newcomer did not copy the sheet of its namesake"), (4, "")])
def test_only_an_older_save_may_have_a_newcomer_who_did_not_copy_its_namesake(play, edition, ruling):
    fight = play(CAVE, "add Orc to Far hp 5 like nothing")
    older = [json.dumps(each.plain() | {"rulings": edition}) for each in fight.history.journal]
    journal = [Entry.of(json.loads(each.replace(" like nothing", ""))) for each in older]
    assert [each.ruling for each in audit(Recorder(fight.scene.program), journal)] == [ruling]
