"""A variant of a saved fight has the odds of that fight after the GM's commands."""

import json

import pytest

import affray

CELLAR = """
rules: house.yaml
tactic: plain
sides:
  Party:
    - {name: "O'Neil #1", hp: 9, mp: 3, initiative: 9, str: 2, gear: {name: "axe [old] #2", kind: melee, damage: 1d4},
       actions: {name: frost, kind: magic, damage: 1d4, uses: 2, effect: flanked}}
  Foes:
    - {name: Rat, count: 3, hp: 4, initiative: 5, str: 2}
"""
OPENING = ["set Rat 1 hp 0", "set Rat 2 initiative 6", "attack Rat 2 with frost dice 12 1 1", "attack O dice 12 1"]


@pytest.fixture
def cellar(write, play):
    """Rat 1 is down, Rat 2 is hurt, and it is the turn of Rat 3."""

    def cellar(*commands, rules="", **more):
        write(f"extends: opposed-d20\n{rules}", "house.yaml")
        return play(CELLAR, *OPENING, *commands, **more)

    return cellar


def figures(odds):
    return [*odds.win.values(), odds.rounds]


@pytest.mark.parametrize(
    ("vary", "commands"),
    [
        ({"O.hp": 3}, ["set O hp 3"]),
        ({"O.hp+": 2}, ["set O hp 9/11"]),
        ({"Rat 3.str": 5}, ["set Rat 3 str 5"]),
        ({"Rat.attack": 5}, ["set Rat 2 attack 5", "set Rat 3 attack 5"]),
        ({"Foes.hp": "+2"}, ["set Rat 2 hp 5/6", "set Rat 3 hp 6"]),
        ({"Foes.hp+": -3}, ["set Rat 2 hp 1/1", "set Rat 3 hp 1/1"]),
        ({"Rat 1.hp": 2}, ["set Rat 1 hp 2"]),
        ({"Rat 3.at": 20}, ["set Rat 3 at 20"]),
        ({"Rat.count": 1}, ["remove Rat 3"]),
        ({"O.axe [old] #2.damage": "+3"}, ["set O gear {name: axe, kind: melee, damage: 1d4+3}"]),
        ({"O.frost.uses": 1}, ["set O actions nothing"]),
    ],
)
def test_a_variant_starts_where_the_fight_stands(cellar, vary, commands):
    (run,) = affray.sweep(cellar(), vary).runs
    assert figures(run.odds) == pytest.approx(figures(affray.solve(cellar(*commands))))
    assert run.odds.win != affray.solve(cellar()).win


def test_more_of_a_kind_join_unhurt_at_its_initiative(cellar):
    two, three = affray.sweep(cellar("set Rat 3 hp 1"), {"Rat.count": "2..3"}).runs
    assert [each.name for each in three.odds.fighters][-2:] == ["Rat 3", "Rat 4"]
    assert two.odds.win == affray.solve(cellar("set Rat 3 hp 1")).win
    added = ("set Rat 3 hp 1", "add Rat to Foes hp 4 str 2 initiative 5")
    assert three.odds.win in [affray.solve(cellar(*added, seed=seed)).win for seed in range(6)]


@pytest.mark.parametrize(
    ("vary", "rules"),
    [
        ({"rules.flanked.adds.defense": -9}, "conditions: {flanked: {adds: {defense: -9}}}"),
        ({"ties": "defender"}, "options: {ties: defender}"),
    ],
)
def test_other_rules_hold_for_a_condition_that_is_running(cellar, vary, rules):
    (run,) = affray.sweep(cellar("effect Rat 3 flanked for 3 rounds"), vary).runs
    assert run.odds.win == affray.solve(cellar("effect Rat 3 flanked for 3 rounds", rules=rules)).win


@pytest.mark.parametrize("tactic", ["flee", "[flee if hp > 1, attack weakest]"])
def test_those_who_join_have_the_list_of_their_kind(cellar, tactic):
    (run,) = affray.sweep(cellar(f"set Rat 3 tactic {tactic}"), {"Rat.count": 3, "Rat.str": 9}).runs
    assert [each.damage for each in run.odds.fighters[-2:]] == [0, 0]


def test_a_higher_stat_does_not_mend_its_drain():
    fight = affray.load("toll", seed=1, tactic="plain")
    fight.do("adjust Ash str -9")
    (run,) = affray.sweep(fight, {"Ash.str+": 1}, fights=500, seed=1).runs
    fight.do("adjust Ash str +1")
    assert run.odds.win == affray.simulate(fight, 500, 1).win


def test_no_study_changes_the_save_or_the_fight(cli, cellar, tmp_path):
    fight = cellar("order Rat 2: pass", save=tmp_path / "a.fight")
    shown, saved = fight.show(), fight.path.read_bytes()
    done = cli("compare", "a.fight", "--option", "ties=defender", "--tactic", "Foes=sensible", "--json")
    assert json.loads(done.stdout)["runs"][0]["win"] == affray.solve(fight, tactic="Foes=sensible").win
    affray.worth(fight, "Rat", fights=20)
    affray.balance(fight.path, "Rat.count", "0..3", fights=20)
    assert (fight.show(), fight.path.read_bytes()) == (shown, saved)


@pytest.mark.parametrize(
    ("vary", "says"),
    [
        ({"distance": 3}, "has no distance. Vary NAME.at"),
        ({"opener": "Rat 2"}, "keeps its opener"),
        ({"Foes": "tavern:Elf"}, "keeps its sides"),
        ({"rules.initiative": "d6"}, "keeps the initiative that was rolled"),
        ({"Rat 9.hp": 1}, "unknown sheet or side 'Rat 9'"),
    ],
)
def test_what_a_fight_has_settled_is_refused_by_name(cellar, vary, says):
    with pytest.raises(affray.Refused, match=says):
        affray.sweep(cellar(), vary)


def test_a_side_with_nobody_standing_is_refused(cellar):
    with pytest.raises(affray.Refused, match="nobody of 'Party' is standing"):
        affray.worth(cellar("add Cat to Cats hp 3", "set O hp 0"))


def test_another_rule_file_and_a_fight_that_is_over_are_refused(cellar):
    with pytest.raises(affray.Refused, match="keeps its rule file"):
        affray.compare(cellar(), "opposed-d20")
    with pytest.raises(affray.Refused, match="is over"):
        affray.worth(cellar("stalemate"))
