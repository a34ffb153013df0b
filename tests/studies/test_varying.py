"""A variant has the odds of the files, edited by hand to say the same."""

import csv
import json

import pytest

import affray

ROAD = """
rules: house.yaml
tactic: plain
distance: 9
sides:
  Party:
    - {name: Wren, hp: 7, mp: 2, spd: 6, ranged: 3, gear: [crossbow, leather], traits: [quick strike],
       actions: {name: St. Elmo, kind: magic, skill: 3, damage: 1d4, cost: {mp: 1}}}
  Foes:
    - {name: Imp, hp: 3, spd: 7, str: 2, melee: 3, gear: [dagger]}
    - {name: Ogre, hp: 5/6, spd: 5, melee: 4, gear: [axe], tactic: {target: strongest}}
"""


@pytest.fixture
def road(write, tmp_path, monkeypatch):
    """The encounter with some of its text replaced, under house rules."""
    monkeypatch.chdir(tmp_path)

    def road(*changes, rules=""):
        text = ROAD
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        write(f"extends: luck-d5\n{rules}", "house.yaml")
        return write(text)

    return road


def figures(odds):
    return odds.win, odds.rounds, [each.dead for each in odds.fighters]


def only_run(source, vary, **settings):
    (run,) = affray.sweep(source, vary, **settings).runs
    return figures(run.odds)


@pytest.mark.parametrize(
    ("vary", "changes"),
    [
        ({"Wren.crossbow.damage": "1d6"}, [("[crossbow,", "[{name: crossbow, damage: 1d6},")]),
        ({"w.gear.crossbow.uses": 1}, [("[crossbow,", "[{name: crossbow, uses: 1},")]),
        ({"Wren.crossbow.damage": "+2"}, [("[crossbow,", "[{name: crossbow, damage: 5},")]),
        ({"Wren.crossbow.skill+": -1}, [("[crossbow,", "[{name: crossbow, skill: ranged - 1},")]),
        ({"Wren.leather.armor+": 1}, [("leather]", "{name: leather, armor: 2}]")]),
        ({"Wren.St. Elmo.cost.mp": 2}, [("{mp: 1}", "{mp: 2}")]),
        ({"Wren.St. Elmo.cost.hp+": 1}, [("{mp: 1}", "{mp: 1, hp: 1}")]),
        ({"Wren.St. Elmo.damage+": 2}, [("1d4", "1d4+2")]),
        ({"Wren.St. Elmo.cost": "none"}, [(", cost: {mp: 1}", "")]),
        ({"Wren.St. Elmo": "none"}, [("mp: 2", "mp: 0")]),
        ({"Wren.quick strike": "none"}, [("[quick strike]", "[]")]),
        ({"Wren.quick strike.spd": 1}, [("[quick strike]", "[{name: quick strike, initiative: 5, spd: 1}]")]),
        ({"Wren.spd": "+5"}, [("spd: 6", "spd: 5")]),
        ({"Wren.speed+": -6, "Imp.speed+": 3}, [("spd: 6", "spd: 6, speed: 0"), ("spd: 7", "spd: 7, speed: 9")]),
        ({"Foes.hp": 4}, [("hp: 3", "hp: 4"), ("5/6", "4")]),
        ({"Foes.hp": "+2"}, [("hp: 3", "hp: 5"), ("5/6", "7/8")]),
        ({"Imp.hp": 1, "Foes.hp+": -1}, [("hp: 3", "hp: 1"), ("5/6", "4/5")]),
        ({"Foes.axe": "dagger"}, [("[axe]", "[dagger]")]),
        ({"Foes.axe.damage": "+1"}, [("[axe]", "[{name: axe, damage: 4}]")]),
        ({"distance": 0}, [("distance: 9", "distance: 0")]),
        ({"distance": "+9"}, [("distance: 9", "distance: 18")]),
        ({"opener": "Imp"}, [("distance: 9", "distance: 9\nopener: Imp")]),
    ],
)
def test_a_name_leads_to_a_value_in_the_encounter(road, vary, changes):
    before, varied = figures(affray.solve(road())), only_run(road(), vary)
    assert before != varied == figures(affray.solve(road(*changes)))


@pytest.mark.parametrize(
    ("what", "value", "rules"),
    [
        ("rules.stats.speed.default", 2, "stats: {speed: 2}"),
        ("rules.speed", "+6", "stats: {speed: 12}"),
        ("rules.stam", 4, "stats: {str: {default: 4}}"),
        ("rules.quick strike.initiative", 0, "traits: {quick strike: {initiative: 0}}"),
        ("rules.dying.lasts", 1, "conditions: {dying: {lasts: 1}}"),
        ("rules.luck", "2d3", "formulas: {luck: 2d3}"),
        ("rules.strike.attack", "+1", "strike: {attack: attacker.attack + attacker.luck + 1}"),
        ("rules.gear.axe.damage", "1d8", "gear: {axe: {damage: 1d8}}"),
        ("rules.axes.skill+", 2, "gear: {axe: {skill: melee + 2}}"),
        ("rules.crossbow.uses", 1, "gear: {crossbow: {uses: 1}}"),
        ("rules.initiative", "d20", "initiative: {value: d20}"),
        ("dying_counts", "turns", "options: {dying_counts: turns}"),
    ],
)
def test_a_name_leads_to_a_value_in_the_rules(road, what, value, rules):
    before, varied = figures(affray.solve(road())), only_run(road(), {what: value})
    assert before != varied == figures(affray.solve(road(rules=rules)))


def test_a_side_is_swapped_for_a_roster_another_encounters_side_or_sheets(road, write):
    write("name,hp,spd,melee,gear\nOrc,6,6,4,sword\n", "orcs.csv")
    orc = "{name: Orc, hp: 6, spd: 6, melee: 4, gear: sword}"
    write(f"rules: luck-d5\nsides:\n  Orcs: {orc[:-1]}, at: [1, 1]}}\n  Foes: {orc}", "cave.yaml")
    by_hand = write(ROAD[: ROAD.index("    - {name: Imp")] + f"    - {orc.replace('hp: 6', 'hp: 8')}", "by hand.yaml")
    path = road(("distance: 9", "distance: 9\nopener: Imp"))
    study = affray.sweep(path, {"Foes.hp": "+2", "Foes": f"as written,orcs.csv,cave.yaml,cave.yaml:Orcs,{orc}"})
    written, *swapped = (figures(run.odds) for run in study.runs)
    assert written == only_run(path, {"Foes.hp": "+2"})
    assert swapped == [figures(affray.solve(by_hand))] * 4


@pytest.mark.parametrize(
    ("wren", "imp", "first", "second"), [(0, 30, ", at: 30", ", at: 30"), ([0, 0], [20, 3], ", at: [20, 3]", "")]
)
def test_newcomers_stand_where_the_side_did(road, write, wren, imp, first, second):
    path = road(("name: Wren", f"name: Wren, at: {wren}"), ("name: Imp", f"name: Imp, at: {imp}"))
    orcs = "[{{name: Orc, hp: 4, spd: 9, gear: axe{}}}, {{name: Pig, hp: 2, spd: 9, gear: axe{}}}]"
    text = path.read_text()
    by_hand = write(text[: text.index("    - {name: Imp")] + "    " + orcs.format(first, second), "by hand.yaml")
    assert only_run(path, {"Foes": orcs.format("", "")}) == figures(affray.solve(by_hand))


def test_a_sheet_comes_before_a_side_or_a_word_of_the_same_name(road):
    path = road(("Foes:", "Imp:"), ("name: Ogre", "name: Rules Lawyer"))
    labels = {"Imp.hp": "Imp.hp", "sides.Imp.hp": "sides.Imp.hp", "rules.speed": "Rules Lawyer.speed"}
    labels |= {"rules.stats.speed": "rules.stats.speed.default", "part.hp": "Party.hp"}
    assert {what: next(iter(affray.sweep(path, {what: 2}).runs[0].values)) for what in labels} == labels


def test_a_plus_on_one_sheets_key_is_pointed_out(road):
    with affray.collect_notices() as notices:
        affray.sweep(road(), {"Wren.hp": "+2"})
    assert "write Wren.hp+=2" in notices[0]


@pytest.mark.parametrize(
    ("vary", "says"),
    [
        ({"crossbow.damage": 1}, "as in Wren.crossbow.damage or rules.gear.crossbow.damage"),
        ({"distanse": 1}, "Did you mean 'distance'"),
        ({"Wren": 1}, "needs a dot and a key.* rules.speed=4..8"),
        ({"Wren.crosbow.damage": 1}, "Did you mean 'crossbow'"),
        ({"Wren.crossbow.damge": 1}, "Did you mean 'damage'"),
        ({"Wren.hp.max": 1}, "Wren.hp is one value"),
        ({"Wren.crossbow.uses+": 1}, "no number to add to"),
        ({"Foes.hp": "+1,lots"}, "a change should be a whole number"),
        ({"Foes.hp-": 1}, r"Foes.hp\+=-2"),
        ({"tactic+": 1}, "no number"),
        ({"tactic": "plan"}, "Did you mean 'plain'"),
        ({"rules": "a.yaml"}, "compare --rules"),
        ({"rules.luk": 1}, "Did you mean 'luck'"),
        ({"rules.formulas.luk": 1}, "Did you mean 'luck'"),
        ({"rules.dying": 1}, "Name one of its keys too: lasts"),
        ({"rules.luck.faces": 6}, "one value, with no 'faces'"),
        ({"rules.luck": "d5 + charm"}, "with rules.formulas.luck 'd5 . charm'.*charm"),
        ({"dying_counts": "days"}, "rounds or turns"),
        ({"Foes": "tavern"}, "Write 'tavern:Dwarf' or 'tavern:Elf'"),
        ({"Foes": "Ogre"}, "Give a roster"),
        ({"Foes": "1..3"}, "Or vary Foes.count"),
        ({"Foes": "tavern:Elf", "Imp.hp": 1}, "the same thing"),
        ({"Wren.crossbow": "none", "Wren.crossbow.damage": 1}, "the same thing"),
        ({"Foes.axe": "none", "Ogre.axe.damage": 1}, "leaves Ogre with no axe"),
        ({"tactic": "plain", "Ogre.tactic": "sensible"}, "outranks a sheet's tactic. Vary Foes.tactic"),
    ],
)
def test_a_mistake_is_told_what_would_work(road, vary, says):
    with pytest.raises(affray.Refused, match=says):
        affray.sweep(road(), vary)


def test_a_distance_that_places_nobody_is_refused():
    with pytest.raises(affray.Refused, match="'at' places the sides"):
        affray.sweep("crypt", {"distance": "1..3"})


def test_compare_gives_each_value_a_run_of_its_own(cli, road):
    done = cli("compare", road(), "--vary", "distance=0,20", "--vary", "Foes.hp+=1", "--json")
    answer = json.loads(done.stdout)
    assert answer["labels"] == ["as written", "distance=0", "distance=20", "Foes.hp +1"]
    assert answer["runs"][3]["win"] == only_run(road(), {"Foes.hp": "+1"})[0]


def test_one_run_of_a_comparison_can_change_several_things(road):
    changes = {"dying_counts": "turns", "Wren.hp": 3}
    assert figures(affray.compare(road(), changes).runs[1].odds) == only_run(road(), changes)


@pytest.mark.parametrize(
    ("what", "label", "first"),
    [
        ("Foes.hp", "Foes.hp change", -2),
        ("Wren.St. Elmo.damage", "Wren.St. Elmo.damage change", -5),
        ("rules.dying.lasts", "rules.conditions.dying.lasts", 1),
        ("distance", "distance", 0),
    ],
)
def test_balance_finds_a_range_for_any_number(road, what, label, first):
    assert affray.balance(road(), what, fights=20, seed=1).runs[0].values == {label: first}


def test_worth_prices_a_whole_side_an_action_and_whatever_else_is_named(road):
    study = affray.worth(road(), "Foes", gear="none", vary=["Wren.crossbow.damage", "distance"])
    runs = {tuple(run.values.values()): figures(run.odds) for run in study.runs}
    assert study.side == "Foes"
    assert runs["Foes", "hp +1"] == only_run(road(), {"Foes.hp": "+1"})
    assert runs["Wren", "crossbow.damage +1"] == only_run(road(), {"Wren.crossbow.damage": 4})
    assert ("fight", "distance +1") in runs
    tried = {run.values["Variant"] for run in affray.worth(road(), gear="none").runs}
    assert {"without St. Elmo", "without quick strike"} <= tried


def test_a_study_can_start_from_a_dict():
    sides = {"A": {"name": "Ana", "hp": 5, "str": 2}, "B": {"name": "Bo", "hp": 9, "str": 2}}
    (run,) = affray.sweep({"rules": "opposed-d20", "sides": sides}, {"B.hp": 5}).runs
    assert run.odds.win["A"] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("vary", "flag", "played"),
    [
        ("Wren.hp=7", [], {"Party": ["plain"], "Foes": ["plain"]}),
        ("Wren.hp=7", ["Foes=sensible"], {"Party": ["plain"], "Foes": ["sensible"]}),
        ("tactic=plain,sensible", ["Foes=plain"], {"Party": ["plain", "sensible"], "Foes": ["plain"]}),
        ("Foes.tactic=plain,sensible", ["plain"], {"Party": ["plain"], "Foes": ["plain", "sensible"]}),
        ("Ogre.tactic=sensible", [], {"Party": ["plain"], "Foes": ["plain and sensible"]}),
    ],
)
def test_a_study_says_which_tactics_were_played(road, vary, flag, played):
    study = affray.sweep(road(), dict([vary.split("=")]), tactic=flag, fights=20)
    assert study.plain()["tactic"] == played


def test_every_output_names_the_tactic(cli, duel, tmp_path):
    flags = ["--tactic", "Guards=sensible", "--csv", "a.csv", "--html", "a.html"]
    done = cli("sweep", duel, "--vary", "distance=1..2", *flags)
    said = "sensible for Guards, plain for Raiders"
    assert f"Tactic: {said}." in done.stdout
    assert f"Tactic: {said}." in (tmp_path / "a.html").read_text("utf-8")
    rows = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert [row["Tactic"] for row in rows] == [said] * 2


def test_one_part_of_a_sheets_tactic_leaves_the_rest(write):
    text = "rules: opposed-d20\ntactic: plain\nsides:\n  A: {{name: Ana, hp: 9, str: 3, tactic: {}}}\n"
    text += "  B: [{{name: Bo, hp: 2, str: 1}}, {{name: Cy, hp: 6, str: 4}}]"
    varied = only_run(write(text.format("strongest")), {"Ana.tactic.flank": "always"})
    assert varied == figures(affray.solve(write(text.format("{target: strongest, flank: always}"))))


def test_a_varied_list_is_checked_as_a_files_is(road):
    varied = only_run(road(), {"Wren.tactic": "[attack Og with crossbow]"})
    assert varied == figures(affray.solve(road(("name: Wren", "name: Wren, tactic: [attack Ogre with crossbow]"))))
    with pytest.raises(affray.Refused, match="Did you mean 'Ogre'"):
        affray.sweep(road(), {"Wren.tactic.target": "Orge"})


@pytest.mark.parametrize(
    "vary",
    [
        {"Wren.tactic": "none"},
        {"Wren.crossbow": "none"},
        {"Ogre.count": 0},
        {"Foes": "tavern:Elf"},
        {"Foes": "{name: Orc, hp: 3, spd: 9, gear: axe}"},
    ],
)
def test_a_line_of_a_list_is_passed_over_once_what_it_names_is_gone(road, vary):
    listed = only_run(road(("name: Wren", "name: Wren, tactic: [attack Ogre with crossbow]")), vary)
    assert listed == only_run(road(), vary)


def test_best_play_is_solved_even_where_the_other_runs_are_simulated(duel):
    study = affray.sweep(duel, {"Guards.tactic": "plain,best"}, fights=100, seed=1)
    assert [run.odds.method for run in study.runs] == ["simulated", "exact"]
    assert study.runs[1].odds.win == affray.solve(duel, tactic="Guards=best").win


def test_best_play_of_a_large_fight_is_refused_with_what_to_use(duel):
    with pytest.raises(affray.Refused, match=r"with Raider\.count '30'.*too many states.*sensible"):
        affray.sweep(duel, {"Raider.count": "1,30"}, tactic="best")
