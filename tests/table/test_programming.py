import json
import random
import re

import pytest
import yaml
from random_fights import random_command, random_encounter

import affray
from affray import Refused
from affray.engine.choices import MOVE, Choice
from affray.rules.sources import built_in
from affray.table.lookahead.choices import worded

YARD = """
rules: opposed-d20
tactic: plain
distance: 3
sides:
  Party:
    - {name: Wren, hp: 9, initiative: 30, speed: 2, gear: [{name: bow, kind: ranged, damage: 1d4, uses: 1}]}
    - {name: Old Bo, hp: 4/9, initiative: 20}
  Foes:
    - {name: Ogre, hp: 987, initiative: 10}
    - {name: Lurker, hp: 5, initiative: 5, hidden: yes}
"""


def test_the_choices_are_the_turns_commands_in_words(play):
    fight = play(YARD, "remove Lurker")
    assert fight.choices() == [
        *('attack "Old Bo" with bow', 'attack "Old Bo" with fists', "attack Ogre with bow"),
        *('away "Old Bo"', "away Ogre", "move -2", "move -1", "move 1", "move 2", "pass", "flee", "surrender", "truce"),
    ]
    fight.do("truce")
    assert fight.choices() == ["accept", "refuse"]


def test_a_thing_with_several_targets_is_listed_for_each_alone_and_with_the_weakest_others(play):
    blast = "{name: blast, kind: ranged, damage: 1, targets: 2}"
    foes = "[{name: Bo, hp: 9}, {name: Cy, hp: 5}, {name: Di, hp: 3}]"
    fight = play(
        f"{{rules: opposed-d20, opener: Ana, sides: {{A: {{name: Ana, hp: 9, actions: {blast}}}, B: {foes}}}}}"
    )
    whom = [each.removeprefix("attack ").removesuffix(" with blast") for each in fight.choices() if "blast" in each]
    assert whom == ["Bo, Di", "Bo", "Cy, Di", "Cy", "Di, Cy", "Di"]


def test_a_move_is_worded_by_whom_it_is_about_only_if_it_ends_where_that_command_would(play):
    scene = play(YARD, "set Wren holding nothing").scene
    assert [worded(scene, Choice(MOVE, 0, 2, x)) for x in (2, -2, 1)] == ["closer Ogre", "away Ogre", "move 1"]


@pytest.mark.parametrize("rules", built_in())
def test_every_choice_is_accepted_whatever_the_gm_has_done(play, rules):
    for seed in range(4):
        rng = random.Random(seed)
        fight = play(random_encounter(rng, rules, 5), seed=seed, tactic="plain")
        for number in range(24):
            for command in fight.choices() if number % 6 == 0 else ():
                fight.as_at(fight.version).do(command)
            try:
                fight.do(random_command(rng, fight))
            except Refused:
                continue


@pytest.mark.parametrize("rules", built_in())
def test_a_bot_that_picks_at_random_plays_a_fight_to_its_end(play, rules):
    for seed in range(6):
        rng = random.Random(seed)
        fight = play(random_encounter(rng, rules), seed=seed)
        while not fight.over:
            fight.do(rng.choice(fight.choices()))
            assert fight.version < 2_000, seed


def test_a_player_is_told_only_what_the_players_may_see(play):
    fight = play(YARD, "delegate Foes", 'order "Old Bo": pass', "set Wren hp 99")
    events = fight.do("attack og", by="wren")
    assert (events[0]["target"], events[0]["defense"], fight.round) == ("Ogre", None, 2)
    assert not {"hp", "max_hp", "damage"} & set(events[0])
    assert events[0]["working_parts"].keys() == events[0]["working"].keys() <= {"attack", "damage rolled"}
    assert "Lurker" not in str(events)


@pytest.mark.parametrize(
    ("by", "command", "refusal"),
    [
        *(("Wren", each, "only the GM can do that") for each in ("auto", "advise", "tactic best", "odds Ogre")),
        *(("Wren", each, "only the GM can do that") for each in ("undo", "set Ogre hp 1", "log")),
        ("Wren", "attack Ogre dice 20", "only the GM can give dice"),
        ("Wren", "attack Ogre +5", "only the GM can give dice"),
        ("Wren", "attack Lurker", "unknown fighter 'Lurker'. Choose from Wren, Old Bo or Ogre."),
        ("Old Bo", "pass", "Old Bo cannot act just now"),
        *(
            (name, "pass", f"no player has a fighter called '{name}'. Choose from Wren or Old Bo.")
            for name in ("Ogre", "Lurker", "")
        ),
    ],
)
def test_a_player_has_only_the_rights_of_the_fighters_link(play, by, command, refusal):
    fight = play(YARD)
    with pytest.raises(Refused, match=refusal):
        fight.do(command, by=by)
    assert fight.version == 0


def test_a_players_weakest_is_judged_by_looks_and_is_never_hidden(play):
    targets = set()
    for hp in (5, 5_000):
        fight = play(YARD, f"add Imp to Foes hp {hp} at 3 initiative 1", "set Lurker hp 1/5")
        targets.add(fight.do("attack weakest", by="Wren")[0]["target"])
    assert targets == {"Ogre"}


def test_a_players_choices_are_its_own_and_leave_out_the_hidden(play):
    fight = play(YARD)
    assert fight.choices(by="Wren") == [each for each in fight.choices() if "Lurker" not in each] != fight.choices()
    for command in fight.choices(by="Wren"):
        fight.as_at(0).do(command, by="Wren")
    assert fight.choices(by="Old Bo") == []
    fight.do("block Party")
    assert fight.choices(by="Old Bo") == ['turn "Old Bo"']
    fight.do('turn "Old Bo"', by="Old Bo")
    assert fight.turn == "Old Bo"


def test_a_sheet_gives_its_numbers_as_written_and_as_they_now_stand(play):
    fight = play(YARD, "effect Wren speed -5 for 2 rounds as mired", "attack Ogre with bow")
    sheet = fight.sheet("wren")
    assert (sheet["stats"]["speed"]["written"], sheet["stats"]["speed"]["now"]) == (2, 0)
    assert sheet["conditions"] == [{"name": "mired", "adds": {"speed": -5}, "duration": "for 2 rounds"}]
    (bow,) = sheet["gear"]
    assert (bow["properties"]["damage"], bow["uses"], bow["uses_left"], bow["ready"]) == ("1d4", 1, 0, False)
    assert sheet == json.loads(json.dumps(fight.show()))["sheets"]["Wren"]
    assert "sheets" not in fight.standing()
    with pytest.raises(Refused, match="Did you mean 'Wren'"):
        fight.sheet("Wern")


@pytest.mark.parametrize("rules", built_in())
def test_a_sheet_has_all_that_was_listed_on_it(play, rules):
    for seed in range(8):
        text = random_encounter(random.Random(seed), rules)
        fight = play(text)
        sheets, common = (
            fight.show()["sheets"],
            {name for name, each in fight.scene.rules.actions.items() if each.for_everyone},
        )
        for written in (each for side in yaml.safe_load(text)["sides"].values() for each in side):
            sheet = sheets[written["name"] + " 1" * ("count" in written)]
            for word in ("gear", "actions", "traits"):
                listed = [each if isinstance(each, str) else each["name"] for each in written.get(word, ())]
                assert len(sheet[word]) == len(listed) + len(common - set(listed)) * (word == "actions"), seed


@pytest.mark.parametrize("rules", built_in())
def test_a_dict_makes_the_same_fight_as_its_file(play, rules):
    for seed in range(5):
        text = random_encounter(random.Random(seed), rules)
        assert affray.load(yaml.safe_load(text), seed=1).show() == play(text).show(), seed


def duel(**ana):
    return {"rules": "armor-class", "sides": {1: ({"name": "Ana", "hp": 9, **ana},), 2: {"name": "Bo", "hp": 9.0}}}


def test_a_dict_takes_ordinary_python_values():
    ana, bo = affray.load(duel(hidden=True, mp=None, at=(1, 2), gear=("mace",))).standing()["fighters"]
    assert (ana["side"], ana["hidden"], ana["at"], ana["holding"], bo["hp"]) == ("1", True, [1, 2], "mace", 9)


def holding_itself():
    gear = []
    gear.append(gear)
    return gear


@pytest.mark.parametrize(
    ("sheet", "refusal"),
    [
        ({"hp": "lots"}, "encounter['sides'][1][0]['hp']: 'hp' should be a whole number"),
        ({"hp": 2.5}, "should be a whole number"),
        ({"hp": True}, "should be a whole number"),
        ({"hpp": 1}, "encounter['sides'][1][0]: unknown key 'hpp'. Did you mean 'hp'?"),
        ({"HP": 1}, "is given twice"),
        ({"hp": 10**5000}, "past the limit of a million"),
        ({"count": 1_001}, "past the limit of 1,000 fighters"),
        ({"gear": {"sword"}}, "a value of type set cannot stand here"),
        ({"gear": holding_itself()}, "or holds itself"),
        ({"gear": [[[0] * 1_000] * 1_000] * 1_000}, "past the limit of 1 MB"),
        ({"notes": "\ud800"}, "no text file can"),
    ],
)
def test_a_dict_is_checked_as_a_file_is(sheet, refusal):
    with pytest.raises(Refused, match=re.escape(refusal)):
        affray.load(duel(**sheet))
