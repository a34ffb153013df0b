import pytest

import affray
from affray import Refused
from affray.files.spelling import spoken
from affray.table.lookahead.menu import Wish, menu


def turn_of(example, name, *commands):
    fight = affray.load(example, seed=1)
    while fight.turn != name:
        fight.do("pass")
    for command in commands:
        fight.do(command)
    return fight


def dice(fight, *wish, **more):
    action = menu(fight.snapshot(), Wish(*wish, **more), gm=True)["action"]
    return [[f"{die['who']} {die['purpose']} {die['count']}d{die['faces']}" for die in roll] for roll in action["dice"]]


def test_each_die_of_each_strike_is_listed_with_who_rolls_it():
    assert dice(turn_of("crypt", "Sable", "set Keeper at [3, 4]", "set Keeper hp 1"), "", ["Keeper"]) == [
        ["Sable attack 1d20", "Keeper defense 1d20", "Sable damage 1d6"],
        ["Sable attack 1d20", "Keeper defense 1d20", "Sable damage 1d4"],
    ]


def test_the_dice_follow_the_formulas_of_any_rule_set():
    assert dice(turn_of("tower", "Orla"), "fireball", ["Cultist 1", "Elemental"]) == [
        ["Cultist 1 defense 1d20", "Orla damage 4d6"],
        ["Elemental defense 1d20", "Orla damage 4d6"],
    ]
    assert dice(turn_of("tower", "Orla"), "frost ray", ["Elemental"], called=["advantage"]) == [
        ["Orla attack 2d20", "Orla damage 1d8"]
    ]
    assert dice(turn_of("alley", "Vex"), "", ["Tough 1"])[0][1] == "Tough 1 defense 3d6"


def test_armour_that_is_rolled_is_the_targets_die(play, write):
    write("{extends: opposed-d20, formulas: {armor: d4}}", "soak.yaml")
    fight = play("{rules: soak.yaml, sides: {A: {name: Ana, hp: 9, initiative: 99}, B: {name: Bo, hp: 9}}}")
    assert dice(fight, "", ["Bo"])[0][-1] == "Bo damage 1d4"


def test_the_squares_offered_are_those_that_move_accepts():
    fight = turn_of("crypt", "Aldric", "set Keeper at [6, 3]", "set Aldric speed 4")
    offered = {move["at"]: move["reaches"] for move in menu(fight.snapshot(), Wish(), gm=True)["moves"]}
    accepted = set()
    for square in ((x, y) for x in range(14) for y in range(7)):
        try:
            fight.do("move {} {}".format(*square))
        except Refused:
            continue
        accepted.add(square)
        fight.do("undo")
    assert set(offered) == accepted - {(3, 3)}
    assert (offered[5, 3], offered[4, 3]) == (["Keeper"], [])


@pytest.mark.parametrize("name", ["Bo 2", "O'Brien", 'Bo "the Ox" Li', "with", "+3", "No #1", "Bo, Jr"])
def test_any_name_can_be_put_in_a_command(name):
    fight = affray.load("tavern")
    fight.do(f"set Voradiel name \u201c{name}\u201d")
    assert fight.do(f"attack {spoken(name)} with axe")[0]["target"] == name
