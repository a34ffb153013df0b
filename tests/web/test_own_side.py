"""What a fighter's link is told of its own fighter, and the orders that its taps come to."""

import json
import random

import pytest

import affray
from affray.encounter.reader import examples
from affray.table import rights
from affray.table.seat.order_status import order_status
from affray.table.seat.ordering import Deed, order_for, order_menu
from affray.table.seat.recap import recap
from affray.table.seat.sheet_words import sheet_in_words
from affray.table.sight import sight

CAMP = """
rules: three-actions
tactic: plain
distance: 1
sides:
  Party:
    - {name: Ana, hp: 90, initiative: 2, attack: 30, notes: cursed, gear: shield, actions: raise shield}
    - {name: Bo, hp: 90, initiative: 1}
  Foes:
    - {name: Orc, hp: 7013, initiative: 3, gear: shield, actions: raise shield}
    - {name: Lurker, hp: 9, initiative: 0, hidden: yes}
"""
ANA = 0


@pytest.fixture
def camp(write):
    return affray.load(write(CAMP), seed=1)


def told(entries):
    return [" ".join(event["text"] for event in entry["events"]) for entry in entries]


def test_a_sheet_says_what_each_thing_does_and_costs_and_how_big_each_condition_is(camp):
    def said(fight, name):
        sheet = sheet_in_words(fight.copy_scene(), fight.scene.number_of(name))
        entries = (each for part in ("conditions", "actions", "gear", "traits") for each in sheet[part])
        return {each["name"]: (each["note"], " ".join(each["does"])) for each in entries}

    assert said(affray.load("crypt"), "Ilse")["frost"] == (
        "costs 4 MP",
        "Magic attack on one target up to 8 squares away. Damage 2d6, bonus int. "
        "Gives chilled for 2 rounds (Attack -2, speed -2).",
    )
    note, does = said(affray.load("lair"), "Cael")["false life"]
    assert note == "costs 1 first-level slot and 1 action"
    assert does == "A buff on yourself. When it is used: set temp_hp to max(temp_hp, 1d4 + 4)."
    camp.do("effect Ana frightened 2")
    camp.do("effect Ana hp -1d4 each turn for 3 rounds as poisoned")
    assert said(camp, "Ana")["frightened 2"][1].startswith("Attack -1, AC -1 for each level.")
    assert said(camp, "Ana")["poisoned"] == ("for 3 rounds", "At turn start: hp -1d4.")
    assert "you may use block for 1 reaction: damage falls by 3" in said(camp, "Ana")["raise shield"][1]
    assert "Needs gear with guards." in said(camp, "Ana")["raise shield"][1]


def test_a_spell_that_is_only_a_reaction_is_not_taken_for_the_gear_of_the_same_name(write):
    spell = "{name: shield, reactions: {ward: {on: being hit, then: the strike misses}}}"
    sides = f"{{A: {{name: Ana, hp: 9, gear: shield, actions: {spell}}}, B: {{name: Orc, hp: 9}}}}"
    sheet = sheet_in_words(affray.load(write(f"rules: armor-class\nsides: {sides}")).copy_scene(), ANA)
    assert sheet["gear"][0]["does"] == ["Armor 2."]
    assert sheet["actions"][0]["does"] == ["On being hit, you may use ward: the strike misses."]


def test_the_recap_has_the_result_first_even_when_a_foes_reaction_held_it_up(camp):
    for command in ("use raise shield", "pass", "attack Orc dice 15 2", "accept", "pass", "attack Orc dice 1"):
        camp.do(command)
    found = recap(camp, ANA)
    assert "Ana (fists) critically hits Orc" in told(found["own"])[0]
    assert any("Orc uses block" in each for each in told(found["own"]))
    assert [each.split()[0] for each in told(found["since"])] == ["Bo"]


@pytest.mark.parametrize(
    ("commands", "state", "why"),
    [
        (["pass"], "played", None),
        (["withdraw Ana"], "withdrawn", None),
        (["set Ana hp 0", "pass", "pass"], "lapsed", "You could not take your turn."),
        (["stalemate"], "lapsed", "The fight ended first."),
        (["pass", "undo"], "queued", None),
        (["set Orc at 9", "pass", "pass"], "lapsed", "The turn was played without it."),
    ],
)
def test_a_player_learns_what_became_of_their_order(camp, commands, state, why):
    assert order_status(camp, ANA) is None
    camp.do("order Ana: attack Orc", by="Ana")
    for command in commands:
        camp.do(command)
    status = order_status(camp, ANA)
    assert (status["state"], status.get("why")) == (state, why)


def test_a_link_is_told_only_of_its_own_fighter_and_nothing_of_the_hidden(serve, write):
    server = serve(write(CAMP), "--seed", 1)
    ana, bo = server.key_of("Ana"), server.key_of("Bo")
    server.do("order Ana: attack Lurker")
    server.send("order Bo: truce", bo)
    assert server.get("own", server.players).json() == {}
    assert "truce" in server.get("own", bo).json()["order"]["text"]
    mine = server.get("own", ana).json()
    assert (mine["order"]["state"], "truce" in mine["order"]["text"]) == ("queued", False)
    assert not [secret for secret in ("Lurker", "cursed", "7013") if secret in json.dumps(mine)]

    def drafted(key=ana, **deed):
        return server.post("own/order", {"choices": [[deed]]}, key).json()

    hidden, absent = (json.dumps(drafted(thing="fists", targets=[name])) for name in ("Lurker", "Nobody"))
    assert hidden == absent.replace("Nobody", "Lurker")
    assert drafted(thing="axe") == {"refusal": "Ana has nothing called 'axe'."}
    assert "unknown command 'set'" in drafted(word="set")["refusal"]
    assert drafted(server.players, word="pass") == {"refusal": "this link has no fighter in this fight."}


@pytest.mark.parametrize(("thing", "ends_at"), [("sword", 5), ("bow", 0), ("bolt", 0), ("touch", 5)])
def test_closing_in_goes_only_as_near_as_the_chosen_thing_needs(write, thing, ends_at):
    weapons = "[{name: sword, kind: melee, damage: 1}, {name: bow, kind: melee, damage: 1, reach: 9}]"
    spells = "[{name: bolt, kind: magic, damage: 1, range: 9}, {name: touch, kind: magic, damage: 1, range: 1}]"
    ana = f"{{name: Ana, hp: 9, at: 0, initiative: 2, gear: {weapons}, actions: {spells}}}"
    fight = affray.load(
        write(f"rules: opposed-d20\nsides: {{A: {ana}, B: {{name: Orc, hp: 9, at: 6, initiative: 1}}}}")
    )
    if thing == "sword":
        fight.do("hold bow")
    order = order_for(fight.copy_scene(), ANA, [[Deed(thing=thing, targets=["Orc"], close_in=True)]])
    events = fight.do(f"order Ana: {order['text']}", by="Ana")
    assert [event["using"] for event in events if event["type"] == "strike"] == [thing]
    assert fight.standing()["fighters"][ANA]["at"] == [ends_at]


@pytest.mark.parametrize("example", examples())
def test_in_every_example_any_taps_come_to_an_order_that_is_taken_and_the_recap_leaves_nothing_out(example):
    fight, chance = affray.load(example, seed=1, tactic="plain"), random.Random(example)
    for _ in range(8):
        if fight.over:
            break
        number = chance.choice(rights.party(fight.scene))
        name, menu = fight.scene.names[number], order_menu(fight.copy_scene(), number)
        assert all(each["does"] for each in sheet_in_words(fight.copy_scene(), number)["actions"])
        standing, log = sight(fight, by=number)
        found = recap(fight, number)
        listed = sorted(entry["step"] for entry in (*found["own"], *found["since"]))
        acted = max((at for at, step in enumerate(fight.history.steps) if step.actor == number), default=0)
        first = listed[0] if standing.get("clash") else min([acted, *listed])
        assert listed == [step for step in log if step >= first]
        if not standing.get("clash") and fight.turn != name:
            aim = chance.choice([{"rule": "nearest"}, {"targets": [chance.choice(standing["order"])]}])
            deed = Deed(thing=chance.choice(menu["things"])["name"], close_in=chance.random() < 0.5, **aim)
            fallback = Deed(word=chance.choice([*menu["aimed"], *menu["bare"]]), **aim)
            text = order_for(fight.copy_scene(), number, [[deed], [fallback]])["text"]
            trial = fight.as_at(fight.version)
            trial.do(f"order {name}: {text}", by=name)
            assert order_status(trial, number)
        fight.do("auto")
