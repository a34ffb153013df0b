"""Studies of encounters with a bestiary, and with dice for HP and counts."""

import pytest

import affray
from affray.encounter import bestiary

HOW = {"fights": 500, "seed": 5}
MONSTERS = "- {name: Wolf, hp: 1d4+1, attack: 2, gear: {name: fangs, kind: melee, damage: 1d6}}"
PACK = """
rules: opposed-d20
tactic: plain
bestiary: monsters.yaml
sides:
  Party: [party.csv, {name: Guide, hp: 9}]
  Pack: [{like: Wolf, count: 1d3}, Sewer Rat]
"""


@pytest.fixture
def pack(write):
    write(MONSTERS, "monsters.yaml")
    write("name,hp,str,attack\nAna,14,3,4\n", "party.csv")

    def pack(old="", new=""):
        assert old in PACK
        return write(PACK.replace(old, new), "edited.yaml" if old else "pack.yaml")

    return pack


@pytest.mark.parametrize(
    ("name", "value", "old", "new"),
    [
        ("Wolf.count", 2, "1d3", "2"),
        ("Wolf.count", 0, "{like: Wolf, count: 1d3}, ", ""),
        ("Wolf.count", "1d4+1", "1d3", "1d4+1"),
        ("Wolf.count+", -1, "1d3", "1d3-1"),
        ("Wolf.hp", 7, "1d3", "1d3, hp: 7"),
        ("Wolf.hp+", 3, "1d3", "1d3, hp: 1d4+4"),
        ("Pack", "2 Wolves", "{like: Wolf, count: 1d3}, Sewer Rat", "2 Wolves"),
        (
            "Pack",
            "[Wolf, {like: Sewer Rat, count: 1d2}]",
            "{like: Wolf, count: 1d3}, Sewer Rat",
            "Wolf, 1d2 Sewer Rats",
        ),
        ("rules.bestiary.Sewer Rat.hp", 30, "Sewer Rat", "{like: Sewer Rat, hp: 30}"),
    ],
)
def test_a_variant_has_the_odds_of_the_file_so_edited(pack, name, value, old, new):
    (run,) = affray.sweep(pack(), {name: [value]}, **HOW).runs
    edited = affray.simulate(pack(old, new), **HOW)
    assert (run.odds.win, run.odds.rounds) == (edited.win, edited.rounds)
    assert run.odds.rounds != affray.simulate(pack(), **HOW).rounds


def test_balance_puts_a_number_in_place_of_dice(pack):
    study = affray.balance(pack(), "Wolf.count", **HOW)
    assert study.runs[0].values == {"Wolf.count": 1}
    assert study.answer["reached"]
    assert affray.balance(pack(), "Wolf.hp", fights=20).runs[0].values == {"Wolf.hp": 1}


def test_worth_adds_to_dice(pack):
    study = affray.worth(pack(), "Wolf", gear="none", vary=["Wolf.count"], **HOW)
    changes = {each["variant"]: each["change"] for each in study.answer["changes"]}
    assert changes["count +1"] > changes["hp +1"] > 0


def test_a_change_that_could_leave_a_side_empty_is_refused(pack):
    with pytest.raises(affray.Refused, match="may be 0, which leaves nobody on 'Pack'"):
        affray.sweep(pack(", Sewer Rat", ""), {"Wolf.count+": "-1..1"})


def test_the_share_that_dies_is_of_those_who_come():
    sides = {"A": {"name": "Ana", "hp": 6, "str": 9}, "B": {"name": "Rat", "hp": 1, "count": "1d2"}}
    study = affray.compare(
        {"rules": "luck-d5", "tactic": "plain", "sides": sides}, vary={"Rat.count": "1,2"}, exact=True
    )
    rolled, one, two = (run.dead("B").value for run in study.runs)
    assert rolled == pytest.approx((one + 2 * two) / 3)
    assert rolled > 0


def test_a_bestiary_is_read_once_for_all_the_variants(pack, monkeypatch):
    opened, read = [], bestiary.read_yaml
    monkeypatch.setattr(bestiary, "read_yaml", lambda *given: opened.append(given) or read(*given))
    affray.sweep(pack(), {"Pack": "Wolf,2 Wolves", "rules.speed": "4..6"}, fights=10)
    assert len(opened) == 1


def test_a_saved_fight_with_creatures_has_numbers_where_its_dice_were(pack):
    fight = affray.load(pack("1d3", "1d2+1"), 3)
    few, many = affray.sweep(fight, {"Wolf.count": [1, 5]}, **HOW).runs
    assert [sum(each.name.startswith("Wolf") for each in run.odds.fighters) for run in (few, many)] == [1, 5]
    with pytest.raises(affray.Refused, match="keeps the sheets that it has copied"):
        affray.sweep(fight, {"rules.bestiary.Sewer Rat.hp": [1]})
