import json
import random
import re
from contextlib import suppress

import pytest
from random_fights import random_command, random_encounter
from random_rules import random_rules

from affray import Refused
from affray.encounter.openness import LEVELS, OPEN
from affray.post import post
from affray.rules.sources import built_in
from affray.table.sight import sight

DUEL = """
rules: {rules}
sides:
  Party: [{{name: Ana, hp: 30, attack: 2, defense: 1, initiative: 20, gear: {{name: club, kind: melee, damage: 9}}}}]
  Foes: [{{name: Bo, initiative: 10, {foe}}}, {more}]
"""
LURKER = "{name: Lurker, hp: 9, initiative: 15, hidden: yes, gear: {name: garrotte, kind: melee, damage: 2}}"


def duel(foe="hp: 50", more="", rules="opposed-d20"):
    return DUEL.format(foe=foe, more=more, rules=rules)


def told(fight):
    return [event for events in sight(fight).log.values() for event in events]


def test_foes_who_differ_only_in_their_numbers_look_the_same(play):
    def seen(foe, *commands):
        return sight(play(duel(foe), "attack Bo dice 15 2", "attack Ana dice 2 19", *commands))

    one = seen("hp: 50, mp: 3, defense: 1, attack: 1, reduction: 1", "effect Bo defense +1", "adjust Bo hp -1")
    other = seen("hp: 70, mp: 8, defense: 5, attack: 4, reduction: 6", "effect Bo attack -3", "set Bo mp 2")
    assert one == other
    assert one.standing["fighters"][1]["health"] == "hurt"


def test_the_players_keep_their_own_numbers_and_working(play):
    blow, counter = told(play(duel("hp: 50, str: 4"), "attack Bo dice 15 2", "attack Ana dice 18 3"))[-3:-1]
    assert (blow["working"], blow["defense"]) == (
        {"attack": "17 = roll 15 + Attack 2", "damage rolled": "9 = club 9"},
        None,
    )
    assert (counter["working"], counter["attack"]) == ({"defense": "4 = roll 3 + Defense 1"}, None)
    assert (counter["text"], counter["hp"]) == ("Bo (fists) hits Ana for 4.", 26)


@pytest.mark.parametrize(
    ("hp", "word"), [(8, "unhurt"), (5, "hurt"), (4, "badly hurt"), (2, "near collapse"), (0, "down")]
)
def test_a_foes_health_is_a_word(play, hp, word):
    assert sight(play(duel(f"hp: {hp}/8"))).standing["fighters"][1]["health"] == word


@pytest.mark.parametrize("attack", ["natural - target.dex", "natural - dodge", "natural - distance"])
def test_a_sum_that_a_house_rule_gives_a_foes_number_is_withheld(play, write, attack):
    write(f"{{extends: opposed-d20, strike: {{dodge: target.dex, attack: {attack}}}}}", "house.yaml")
    strike = told(play(duel("hp: 50, dex: 3", rules="house.yaml"), "attack Bo dice 15 2"))[-1]
    assert (strike["type"], strike["attack"], strike["working"]) == ("strike", None, {"damage rolled": "9 = club 9"})


@pytest.mark.parametrize("initiative", [25, 15, 5])
def test_a_fight_with_a_hidden_fighter_stands_as_it_would_without(play, initiative):
    haunted, plain = play(duel(more=LURKER.replace("15", str(initiative)))), play(duel())
    for _ in range(7):
        assert sight(haunted).standing == sight(plain).standing
        if haunted.turn != "Lurker":
            plain.do("pass")
        haunted.do("pass")


def test_the_edges_of_open_ground_do_not_show_where_the_hidden_are(play):
    def plan(x):
        return sight(play(duel("hp: 9, at: [0, 0]", LURKER.replace("hp:", f"at: [{x}, 0], hp:")))).standing["map"]

    assert plan(4) == plan(40) is not None


def test_a_blow_from_the_hidden_is_felt_but_not_named_and_a_miss_goes_unnoticed(play):
    fight = play(duel(more=LURKER), "pass", "attack Ana dice 18 3")
    assert told(fight)[-1]["text"] == "Something unseen hits Ana for 2."
    assert "garrotte" not in json.dumps(sight(fight))
    fight.do("fix 2 attack Ana dice 2 19")
    assert told(fight)[-1]["text"] == "Ana passes."


@pytest.mark.parametrize("commands", [["set Bo hidden yes"], ["set Bo hidden yes", "remove Bo"], ["set Bo name Cy"]])
def test_old_events_lose_a_name_that_is_hidden_or_changed(play, commands):
    fight = play(duel(more="{name: Dag, hp: 5, initiative: 1}"), "attack Bo", "closer Ana", "attack Ana")
    assert "Bo" in json.dumps(sight(fight))
    for command in commands:
        fight.do(command)
    assert "Bo" not in json.dumps(sight(fight))


def test_an_event_of_an_unknown_type_is_left_out(play):
    fight = play(duel(), "pass")
    before = sight(fight)
    fight.history.steps[-1].events.append({"type": "omen", "text": "Bo has 50 HP.", "round": 1})
    assert sight(fight) == before


@pytest.mark.parametrize("rules", built_in())
def test_no_random_fight_names_the_hidden_or_gives_a_foes_hp(play, write, rules):
    for seed in range(5):
        rng = random.Random(seed)
        house = write(random_rules(rng, rules) if seed % 2 else f"extends: {rules}", "house.yaml")
        fight = play(random_encounter(rng, str(house), tactic="plain"))
        fight.do(f"openness {(level := LEVELS.words[seed % 3])}")
        side = fight.scene.sides[-1] if fight.scene.rules.most_sides else "Shadows"
        fight.do(f"add Lurker to {side} hp 7 hidden yes")
        for _ in range(30):
            with suppress(Refused):
                fight.do(random_command(rng, fight))
        fight.do(f"add Latecomer to {side} hp 7 hidden yes")
        standing, log = sight(fight)
        own = {
            each["name"]
            for each in fight.standing()["fighters"]
            if level == OPEN or each["side"] == standing["players"]
        }
        hidden = [each["name"] for each in fight.standing()["fighters"] if each["hidden"]]
        assert [name for name in hidden if f'"{name}"' in json.dumps([standing, log])] == []
        assert not re.search("Lurker|Latecomer", json.dumps([standing, log, post(fight).parts]))
        assert {each["name"] for each in standing["fighters"] if {"hp", "pools", "levels"} & set(each)} == own - set(
            hidden
        )
        assert not re.search('"(ids|listed|owners|bearer|unseen|apart|retold)"', json.dumps(log))


FORD = """
rules: {rules}
sides:
  Party: {{name: Ana, hp: 3, str: 9, initiative: 1, gear: [dagger]}}
  Foes: {{name: Bo, hp: 2, str: 14, initiative: 6, gear: [sword]}}
"""


def test_the_players_are_told_their_own_drain_and_save_and_nothing_of_a_foes(play):
    fight = play(FORD.format(rules="no-miss"), "attack Ana dice 6 5", "attack Bo dice 6 5")
    taken, given = (each for each in told(fight) if each["type"] == "strike")
    assert taken["text"] == "Bo (sword) hits Ana for 6, leaving Str 6."
    assert taken["working"] == {"drain": "3 = damage 6 - HP 3", "check": "save 5 <= Str 9 - drain 3"}
    assert (given["text"], given["working"], "stat_left" in given) == (
        "Ana (dagger) hits Bo.",
        {"damage rolled": "6 = dagger 6"},
        False,
    )


@pytest.mark.parametrize(
    ("rule", "shown"),
    [("drain: damage - target.hp + attacker.str - 14", "check"), ("fells: target.save > attacker.str", "drain")],
)
def test_a_drain_or_a_save_with_the_attackers_number_in_it_is_withheld(play, write, rule, shown):
    write(f"{{extends: no-miss, strike: {{{rule}}}}}", "house.yaml")
    fight = play(FORD.format(rules="house.yaml"), "attack Ana dice 6 5")
    assert [list(each["working"]) for each in told(fight) if each["type"] == "strike"] == [[shown]]


def test_a_sum_that_hangs_on_a_foes_list_is_withheld(play, write):
    attack = "roll - (if weapon.type in target.resists then 2 else 0)"
    write(f"{{extends: armor-class, strike: {{attack: {attack}}}}}", "house.yaml")
    sides = "{A: {name: Ana, hp: 9, initiative: 9}, B: {name: Bo, hp: 50, initiative: 1, resists: plain}}"
    strike = told(play(f"{{rules: house.yaml, sides: {sides}}}", "attack Bo dice 15"))[-1]
    assert (strike["attack"], strike["working"]) == (None, {"damage rolled": "1 = fists 1"})


@pytest.mark.parametrize(("kind", "target"), [("buff", "Bo"), ("penalty", "Ana")])
def test_an_effect_named_for_a_hidden_fighters_action_has_no_name_until_it_is_revealed(play, kind, target):
    action = f"actions: {{name: dark pact, kind: {kind}, effect: {{attack: -2}}}}, hp:"
    fight = play(duel(more=LURKER.replace("hp:", action)), "pass", f"use dark pact on {target}", "pass", "attack Bo")
    assert "dark pact" not in json.dumps(sight(fight))
    assert {each["name"]: each["conditions"] for each in sight(fight).standing["fighters"]}[target] == ["an effect"]
    fight.do("set Lurker hidden no")
    assert f"{target} now has dark pact." in json.dumps(sight(fight))


def test_a_hidden_attacker_costs_no_focus_that_the_players_can_see(play):
    foes = "[{name: Bo, hp: 9, initiative: 9}, {name: Lurker, hp: 9, initiative: 8, hidden: yes}]"
    encounter = f"{{rules: luck-d5, sides: {{A: {{name: Ana, hp: 30, spd: 9, initiative: 1}}, B: {foes}}}}}"
    fight = play(encounter, "attack Ana", "attack Ana", "pass", "attack Ana", options={"focus_affects": "defense"})
    assert (fight.standing()["fighters"][0]["focus"], sight(fight).standing["fighters"][0]["focus"]) == (9, 10)
    assert "lost focus" not in json.dumps(sight(fight))
    fight.do("set Lurker hidden no")
    assert sight(fight).standing["fighters"][0]["focus"] == 9
    assert "lost focus" in json.dumps(sight(fight))


@pytest.mark.parametrize("rules", built_in())
def test_what_the_players_see_does_not_hang_on_how_the_gms_events_are_worded(play, rules):
    for seed in range(6):
        rng = random.Random(seed)
        fight = play(random_encounter(rng, rules, tactic="plain"), seed=seed)
        for _ in range(30):
            with suppress(Refused):
                fight.do(random_command(rng, fight))
        before = sight(fight)
        for event in (event for step in fight.history.steps for event in step.events if event["type"] != "resume"):
            event["text"] = event["headline"] = "Something else."
        assert sight(fight) == before


def test_the_players_keep_their_working_from_a_save_that_has_it_only_in_words(play):
    action = "actions: {name: dark pact, kind: penalty, effect: {attack: -2}}, hp:"
    fight = play(
        duel(more=LURKER.replace("hp:", action)), "pass", "use dark pact on Ana", "pass", "attack Bo dice 2 19"
    )
    before = [{**event, "working_parts": {}} if "working" in event else event for event in told(fight)]
    assert "effect 2" in json.dumps(before)
    for event in (event for step in fight.history.steps for event in step.events):
        event.pop("working_parts", None)
    assert told(fight) == before
