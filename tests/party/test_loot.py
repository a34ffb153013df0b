"""Giving and taking one piece of gear."""

import pytest

from affray.encounter.reader import load_encounter
from affray.post import post
from affray.refusal import Refused
from affray.table.fight import Fight

CAMP = """
rules: luck-d5
tactic: plain
sides:
  Party:
    - {name: Tess, hp: 3/9, spd: 9, gear: [dagger, {name: potion, kind: heal, amount: 3, uses: 2}], used: {potion: 1}}
  Foes:
    - name: Orc
      hp: 9
      hidden: yes
      gear: [axe, {name: Potion, amount: 3, kind: heal, uses: 4}, {name: wand, kind: magic, damage: 2, uses: 2 a day}]
      used: {potion: 1, wand: 1}
    - {name: Rat, hp: 2}
"""
STRONG = "{name: potion, kind: heal, amount: 9, uses: 5}"


def gear(fight, name):
    """With the uses that are left, of what has any."""
    scene = fight.scene
    fighter = scene.state.fighters[scene.number_of(name)]
    left = {scene.item(fighter, each).name: scene.uses_left(fighter, each) for each in fighter.kit.abilities}
    return {item.name: None for item in scene.sheets[fighter.index].gear} | {n: v for n, v in left.items() if v}


@pytest.mark.parametrize(
    ("commands", "has"),
    [
        (["give Tess wooden shield"], {"potion": 1, "wooden shield": None}),
        (["give Tess {name: ring from afar, adds: {melee: +1}}"], {"potion": 1, "ring from afar": None}),
        (['give Tess {name: "gem", adds: {} }'], {"potion": 1, "gem": None}),
        (["give Tess potion"], {"potion": 2}),
        (["give Tess {name: potion, uses: 3}"], {"potion": 4}),
        (["give Tess potion from Orc"], {"potion": 4}),
        (["give Tess wand from Orc"], {"potion": 1, "wand": 1}),
        ([f"give Tess {STRONG}"], {"potion": 1, "potion 2": 5}),
        ([f"give Tess {STRONG}", "take Tess potion"], {"potion": 5}),
        (["give Rat potion from Tess", "give Tess potion from Rat"], {"potion": 1}),
    ],
)
def test_one_piece_is_given_with_the_uses_it_has_left_and_the_rest_is_kept(play, write, commands, has):
    fight = play(CAMP, *commands)
    assert gear(fight, "Tess") == {"dagger": None, **has}
    assert fight.audit() == []
    later = Fight.start(load_encounter(write(CAMP, "next.yaml")), carry=fight)
    assert gear(later, "Tess") == {"dagger": None, **has}


def test_what_is_handed_over_leaves_its_owner_and_players_are_not_told_whose_it_was(play):
    fight = play(CAMP, "give Tess axes from Orc")
    assert (gear(fight, "Orc"), fight.show()["fighters"][1]["holding"]) == ({"Potion": 3, "wand": 1}, "wand")
    text = "".join(post(fight).parts)
    assert "Override by the GM: give, on Tess: gains axe" in text.replace("\\", "")
    assert "Orc" not in text
    with pytest.raises(Refused):
        fight.do("give Tess plate", by="Tess")
    fight.do("undo")
    assert ("axe" in gear(fight, "Orc"), "axe" in gear(fight, "Tess")) == (True, False)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("give Tess swrod", "Did you mean 'sword'"),
        ("give Tess wand", "add: from Orc"),
        ("give Tess dagger from Tess", "their own gear"),
        ("give Tess sword from Orc", "gear of Orc"),
        ("give Tess [axe, plate]", "one piece"),
        ("give Tess", "is missing"),
        ("take Rat axe", "has no gear"),
    ],
)
def test_gear_that_cannot_be_given_is_refused_with_what_would_work(play, command, cause):
    with pytest.raises(Refused, match=cause):
        play(CAMP, command)
