"""Studies with a party carried in. A change reaches the sheets as play has left them."""

import json

import pytest

import affray

HOW = {"fights": 800, "seed": 5}
FIRST = """
rules: opposed-d20
tactic: plain
sides:
  Party:
    - {name: Ana, hp: 20, mp: 6, str: 2, attack: 4,
       gear: [{name: sword, kind: melee, damage: 1d8}, {name: potion, kind: heal, amount: 6, uses: 2}]}
    - {name: Guard, count: 3, hp: 8, attack: 2, gear: {name: spear, kind: melee, damage: 1d6}}
  Foes:
    - {name: Orc, count: 2, hp: 16, str: 2, attack: 4, gear: {name: axe, kind: melee, damage: 1d8}}
"""
ON_A_MAP = (
    FIRST.replace("sides:", "map: {width: 9, height: 5}\nopener: Ana\nsides:")
    .replace("name: Ana,", "name: Ana, at: [0, 0], holding: nothing,")
    .replace("count: 3,", "count: 3, at: [2, 2],")
    .replace("count: 2,", "count: 2, at: [7, 2], tactic: {target: Ana},")
)
RING = "{name: ring, armor: 2}"
GEAR = "{name: sword, kind: melee, damage: 1d8}, {name: potion, kind: heal, amount: 6, uses: 2}"
PLAYED = ["set Ana hp 9", "set Ana str 5", f"set Ana gear [{GEAR}, {RING}]", "set Ana used {potion: 1}"]
PLAYED += ['set "Guard 2" hp 3', 'set "Guard 3" hp 0']


@pytest.fixture
def encounter(write):
    return write(FIRST, "next.yaml")


@pytest.fixture
def after(encounter):
    """The earlier fight, with further commands."""

    def after(*commands):
        fight = affray.load(encounter, 1)
        for command in (*PLAYED, *commands):
            fight.do(command)
        return fight

    return after


def outcome(odds):
    return odds.win, odds.rounds, [(each.name, each.down, each.hp) for each in odds.fighters]


@pytest.mark.parametrize("text", [FIRST, ON_A_MAP, FIRST.replace("hp: 20", "hp: 4d6").replace("count: 3", "count: 4")])
@pytest.mark.parametrize("commands", [[], ["set Ana name Anya", "effect Anya attack -2 as cursed"]])
def test_as_written_is_the_odds_with_that_party(write, after, text, commands):
    path, carry = write(text, "other.yaml"), after(*commands)
    (run,) = affray.sweep(path, {"Orc.hp": "as written"}, carry=carry, **HOW).runs
    assert outcome(run.odds) == outcome(affray.simulate(path, carry=carry, **HOW))
    assert run.odds.win != affray.simulate(path, **HOW).win


@pytest.mark.parametrize(
    ("name", "value", "commands"),
    [
        ("Ana.str", 2, ["set Ana str 2"]),  # which is what the file has
        ("Ana.str+", 1, ["set Ana str 6"]),
        ("Ana.hp", 4, ["set Ana hp 4"]),
        ("Ana.hp", 30, ["set Ana hp 30/30"]),
        ("Ana.hp+", 5, ["set Ana hp 14/25"]),
        ("Ana.ring", "none", [f"set Ana gear [{GEAR}]"]),
        ("Ana.ring.armor", 4, [f"set Ana gear [{GEAR}, {{name: ring, armor: 4}}]"]),
        ("Ana.potion", "none", [f"set Ana gear [{{name: sword, kind: melee, damage: 1d8}}, {RING}]"]),
        ("Ana.potion.uses", 4, [f"set Ana gear [{GEAR.replace('uses: 2', 'uses: 4')}, {RING}]"]),
        ("Guard 3.hp", 5, ['set "Guard 3" hp 5']),
        ("Guard.attack", 6, [f'set "Guard {each}" attack 6' for each in (1, 2, 3)]),
        ("Party.hp+", 2, ["set Ana hp 11/22", 'set "Guard 1" hp 10/10', 'set "Guard 2" hp 5/10']),
    ],
)
def test_a_change_to_a_carried_member_is_as_if_play_had_left_it_so(encounter, after, name, value, commands):
    study = affray.sweep(encounter, {name: [value, "as written"]}, carry=after(), **HOW)
    varied, unchanged = (outcome(run.odds) for run in study.runs)
    assert varied == outcome(affray.simulate(encounter, carry=after(*commands), **HOW)) != unchanged


def test_with_a_lower_count_the_last_sit_out_and_with_a_higher_unhurt_copies_join(encounter, after):
    fewer, more = affray.sweep(encounter, {"Guard.count": [1, 4]}, carry=after(), **HOW).runs
    assert [each.name for each in fewer.odds.fighters if each.side == "Party"] == ["Ana", "Guard 1"]
    down = {each.name: each.down for each in more.odds.fighters}
    assert down["Guard 4"] < down["Guard 3"]
    assert fewer.odds.win["Party"] < more.odds.win["Party"]


def test_other_rules_and_other_foes_keep_the_party_as_it_was_left(encounter, write, after):
    vary = {"Foes": "{name: Troll, hp: 30, str: 4}", "ties": "defender"}
    (run,) = affray.sweep(encounter, vary, carry=after(), tactic="Foes=plain", **HOW).runs
    edited = write(FIRST[: FIRST.index("- {name: Orc")] + "- {name: Troll, hp: 30, str: 4}", "edited.yaml")
    assert outcome(run.odds) == outcome(affray.simulate(edited, carry=after(), options={"ties": "defender"}, **HOW))


def test_worth_prices_loot_and_passes_over_the_dead(encounter, after):
    study = affray.worth(
        encounter, gear="none", carry=after(*(f'set "Guard {n}" status dead' for n in (1, 2, 3))), **HOW
    )
    changes = {each["variant"]: each["change"] for each in study.answer["changes"]}
    assert study.table.along(0) == ["", "Ana"]
    assert changes["without ring"] < 0 < changes["hp +1"]


def test_a_day_starts_from_the_party_as_a_save_left_it(encounter, write, after, cli, tmp_path):
    day = write("day: [next.yaml, rest 4, next.yaml]", "day.yaml")
    after().save_as(tmp_path / "first.fight")
    flags = ["--carry", "first.fight", "--fights", "800", "--seed", "5", "--json"]
    runs = json.loads(cli("compare", str(day), "--vary", "Ana.hp=18", "--vary", "1.rest=8", *flags).stdout)["runs"]
    rested = write("day: [rest 8, next.yaml, rest 4, next.yaml]", "rested.yaml")
    expected = (day, after()), (day, after("set Ana hp 18")), (rested, after())
    assert [run["win"] for run in runs] == [affray.simulate(path, carry=each, **HOW).win for path, each in expected]


def test_a_party_cannot_be_carried_into_a_saved_fight_or_among_strangers(duel, after):
    with pytest.raises(affray.Refused, match="has its party already"):
        affray.worth(after(), carry=after())
    with pytest.raises(affray.Refused, match="nobody from the earlier fight"):
        affray.worth(duel, carry=after())
