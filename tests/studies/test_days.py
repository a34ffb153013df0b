"""Studies of a day. A variant must have just the odds of the files as a designer would have edited them."""

import csv
import json

import pytest

import affray

HOW = {"fights": 600, "seed": 5}
ANA = "{name: Ana, hp: 40, str: 3, attack: 5, defense: 4, gear: [{name: sword, kind: melee, damage: 1d8}]}"
HEAD = "rules: opposed-d20\ntactic: plain\nbestiary: monsters.yaml\n"
FILES = {
    "monsters.yaml": """
- {name: Goblin, hp: 5, attack: 2, gear: [{name: knife, kind: melee, damage: 1d6}]}
- {name: Ogre, hp: 18, str: 2, attack: 4, gear: [{name: club, kind: melee, damage: 1d8}]}
""",
    "goblins.yaml": f"{HEAD}sides:\n  Party: [{ANA}]\n  Goblins: [{{like: Goblin, count: 2}}]\n",
    "ambush.yaml": f"{HEAD}sides:\n  Heroes: [{ANA}]\n  Raiders: [1 Goblin, {{like: Goblin, name: Goblin Chief}}]\n",
    "ogre.yaml": f"{HEAD}options: {{ties: defender}}\nsides:\n  Party: [{ANA}]\n  Ogres: [Ogre]\n",
    "day.yaml": "day: [goblins.yaml, rest 1.5, ambush.yaml, rest 2, ogre.yaml]\n",
}
EVERY = ("goblins.yaml", "ambush.yaml", "ogre.yaml")


@pytest.fixture
def day(tmp_path):
    """The day's path, with some text replaced in some of its files."""

    def day(*changes, folder="day"):
        files = dict(FILES)
        for names, old, new in changes:
            for name in [names] if isinstance(names, str) else names:
                assert old in files[name]
                files[name] = files[name].replace(old, new)
        (tmp_path / folder).mkdir(exist_ok=True)
        for name, text in files.items():
            (tmp_path / folder / name).write_text(text, encoding="utf-8")
        return tmp_path / folder / "day.yaml"

    return day


def chances(odds):
    return odds.win, [(each.rest, each.won, each.rounds) for each in odds.stages]


TWICE = ("day.yaml", "ambush.yaml", "goblins.yaml")


@pytest.mark.parametrize(
    ("name", "value", "changes"),
    [
        ("Ana.hp", "as written", []),
        ("Ana.hp", 25, [(EVERY, "hp: 40", "hp: 25")]),
        ("Heroes.str+", 2, [(EVERY, "str: 3", "str: 5")]),
        ("Ana.sword.damage", "1d4", [(EVERY, "1d8", "1d4")]),
        ("Goblin.count", 3, [("goblins.yaml", "count: 2", "count: 3"), ("ambush.yaml", "1 Goblin", "3 Goblin")]),
        ("goblins.Goblin.count", 4, [("goblins.yaml", "count: 2", "count: 4")]),
        ("2.Goblin.count", 0, [("ambush.yaml", "1 Goblin, ", "")]),
        ("goblins.hp", 9, [("goblins.yaml", "count: 2", "count: 2, hp: 9")]),
        ("ogre.yaml.Ana.attack", 0, [("ogre.yaml", "attack: 5", "attack: 0")]),
        ("Ogres", "3 Goblins", [("ogre.yaml", "[Ogre]", "[3 Goblins]")]),
        ("ambush.distance", 20, [("ambush.yaml", "sides", "distance: 20\nsides")]),
        ("opener", "Ana", [(EVERY, "sides", "opener: Ana\nsides")]),
        ("ties", "defender", [(EVERY[:2], "sides", "options: {ties: defender}\nsides")]),
        ("rules.reduction", 1, [("monsters.yaml", "hp:", "reduction: 1, hp:"), (EVERY, "str", "reduction: 1, str")]),
        ("rest", 0, [("day.yaml", "rest 1.5, ", ""), ("day.yaml", "rest 2, ", "")]),
        ("rest+", 3, [("day.yaml", "1.5", "4.5"), ("day.yaml", "rest 2", "rest 5")]),
        ("ogre.rest", "0.5", [("day.yaml", "rest 2", "rest 0.5")]),
        ("rest before ambush", 8, [("day.yaml", "1.5", "8")]),
    ],
)
def test_a_variant_of_a_day_has_the_odds_of_its_files_so_edited(day, name, value, changes):
    (run,) = affray.sweep(day(), {name: [value]}, **HOW).runs
    assert chances(run.odds) == chances(affray.simulate(day(*changes, folder="edited"), **HOW))
    assert (chances(run.odds) == chances(affray.simulate(day(), **HOW))) == (not changes)


def test_one_fights_value_outranks_the_days_in_either_order(day):
    edited = day(("goblins.yaml", "count: 2", "count: 1"), ("ambush.yaml", "1 Goblin", "3 Goblin"), folder="edited")
    both = {"ambush.Goblin.count": [3], "Goblin.count": [1]}
    for vary in (both, dict(reversed(both.items()))):
        assert chances(affray.sweep(day(), vary, **HOW).runs[0].odds) == chances(affray.simulate(edited, **HOW))


def test_a_file_that_comes_twice_is_named_by_number(day):
    with pytest.raises(affray.Refused, match=r"Write fight1\.Goblin\.count or fight2\.Goblin\.count"):
        affray.sweep(day(TWICE), {"goblins.Goblin.count": [1]})
    study = affray.sweep(day(TWICE), {"fight2.Goblin.count": [2, 5]}, **HOW)
    few, many = (run.odds.stages for run in study.runs)
    assert few[0].won == many[0].won
    assert few[1].won > many[1].won
    assert study.table.heads == ["Party win the day", "Through goblins (1)", "Through goblins (2)"]


def test_a_name_with_two_readings_is_refused_with_a_name_for_each(day):
    path = day(("monsters.yaml", "name: club", "name: rest"))
    with pytest.raises(affray.Refused, match=r"Write day\.ogre\.rest or fight3\.rest"):
        affray.sweep(path, {"ogre.rest": ["none"]})
    study = affray.sweep(path, {"day.ogre.rest": ["none"], "fight3.rest": [0]}, **HOW)
    assert study.table.keys == ["Ogre.rest", "rest before ogre"]


@pytest.mark.parametrize(
    ("name", "values", "changes", "said"),
    [
        ("Gob.hp", "1", [], "could be Goblin, Goblin Chief or Goblins"),
        ("ambsuh.Goblin.hp", "1", [], "For one fight, begin with goblins, ambush or ogre"),
        ("ambush.Ogre.hp", "1", [], "in ambush, unknown sheet or side 'Ogre'"),
        ("goblins.Gobiln.hp", "1", [], "Did you mean 'Goblin'"),
        ("rest before tea", "1", [], "unknown fight 'tea'"),
        ("ambush.rules.speed", "1", [], "holds for the whole day"),
        ("ambush.tactic", "plain", [], "holds for the whole day"),
        ("Goblin.count", "0..2", [], "in goblins, that leaves nobody on the side 'Goblins'"),
        ("rest", "-1", [], "a rest is a number of hours"),
        ("rest", "1", [("day.yaml", "rest 1.5, ambush.yaml, rest 2, ", "")], r"no rest.* ogre\.rest=0\.\.8"),
        ("Ogre.hp", "1", [("goblins.yaml", "Party: [", "Party: [Ogre, ")], r"goblins\.Ogre or ogre\.Ogre"),
        ("Ogres.tactic", "plain,best", [], "a day is simulated. Use sensible"),
    ],
)
def test_what_a_day_cannot_vary_is_refused_with_what_would_work(day, name, values, changes, said):
    with pytest.raises(affray.Refused, match=said):
        affray.sweep(day(*changes), {name: values}, progress=lambda done, _: done and pytest.fail("it began"))


def test_a_day_cannot_be_exact(day):
    with pytest.raises(affray.Refused, match="a day's odds are simulated"):
        affray.worth(day(), exact=True)


def test_options_rule_files_and_tactics_hold_for_every_fight(day, write):
    house = write("extends: opposed-d20\nformulas: {roll: 2d10}", "house.yaml")
    settings = {"options": {"ties": "attacker"}, "tactic": {"Heroes": "plain", "Ogres": "plain"}, **HOW}
    sensible = (EVERY[2], "tactic: plain", "tactic: sensible")
    study = affray.compare(day(sensible), house, **settings)
    edited = day(sensible, (EVERY, "opposed-d20", str(house)), folder="edited")
    assert chances(study.runs[0].odds) == chances(affray.simulate(day(sensible), **settings))
    assert chances(study.runs[1].odds) == chances(affray.simulate(edited, **settings))
    assert study.runs[0].odds.win != study.runs[1].odds.win
    assert study.table.along(0)[:3] == ["Party win the day", "Through goblins", "Through ambush"]


def test_the_value_that_balances_a_day_holds_in_its_files(day, page):
    study = affray.balance(day(), "Ogre.hp", "10..50:4", 0.8, fights=1500, seed=5)
    edited = day(("monsters.yaml", "hp: 18", f"hp: {study.answer['value']}"), folder="edited")
    assert affray.simulate(edited, 5000, 6).win["Party"] == pytest.approx(0.8, abs=0.06)
    assert "where Party win the day" in study.findings[0]
    assert {"Party win the day", "Through goblins", "Through ambush", "Days"} <= set(page(study).said())


def test_balance_looks_for_a_change_where_the_fights_differ_and_keeps_somebody_on_each_side(day):
    path = day(("goblins.yaml", "count: 2", "count: 1d3+1"), ("ambush.yaml", "1 Goblin", "1d4 Goblin"))
    study = affray.balance(path, "Goblin.count", fights=20)
    assert study.runs[0].values == {"Goblin.count change": -1}
    assert affray.balance(path, "rest", fights=20).runs[0].values == {"rest change": -1}


def test_worth_prices_a_foe_by_the_partys_day(day):
    study = affray.worth(day(), "Ogre", gear=[" none"], vary=["rest"], **HOW)
    changes = {(each["sheet"], each["variant"]): each["change"] for each in study.answer["changes"]}
    assert changes["Ogre", "attacks +1"] < 0 < changes["Ogre", "without club"]
    assert changes["day", "rest +1"] > 0


def test_a_foes_chance_is_that_of_ending_the_day(day):
    study = affray.sweep(day(), {"Ogre.hp": [30]}, side="Ogres", **HOW)
    assert study.table.heads[:2] == ["Ogres end the day", "Party win the day"]
    assert study.table.rows[0].figures[0].value == pytest.approx(study.runs[0].odds.stages[2].ends_here)


def test_a_day_can_be_a_dict(day, monkeypatch):
    monkeypatch.chdir(day().parent)
    source = {"day": ["goblins.yaml", "rest 1.5", "ambush.yaml", {"rest": 2}, "ogre.yaml"]}
    study = affray.sweep(source, {"Ana.hp": [40]}, **HOW)
    assert chances(study.runs[0].odds) == chances(affray.simulate("day.yaml", **HOW))
    assert study.title == "The day by Ana.hp"


def test_every_output_of_a_day_has_each_fight(day, cli, tmp_path):
    flags = ["--vary", "Goblin.count=1,4", "--fights", "300", "--seed", "1"]
    found = json.loads(cli("sweep", str(day()), *flags, "--json", "--csv", "day.csv").stdout)
    assert found["day"] == ["goblins", "ambush", "ogre"]
    rows = list(csv.DictReader((tmp_path / "day.csv").read_text(encoding="utf-8-sig").splitlines()))
    for row, cell in zip(rows, found["cells"], strict=True):
        shown = [float(row[head]) for head in ("Through goblins", "Through ambush", "Party win the day")]
        assert shown == [each["won"] for each in cell["odds"]["stages"]]
        assert row["Days"] == "300"


def test_a_long_days_columns_go_on_below_where_they_do_not_fit(day, cli):
    path = day(("day.yaml", "[", "[" + "goblins.yaml, rest 8, " * 9))
    lines = cli("sweep", str(path), "--vary", "Ana.hp=30", "--fights", "50", "--seed", "1").stdout.splitlines()
    assert max(map(len, lines)) <= 200
    assert sum(line.count("Through") for line in lines) == 11
