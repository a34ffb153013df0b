"""Off-hand weapons, and fighters with no attacks."""

import pytest

import affray

ARMS = "{name: bow, kind: ranged, damage: 5}, {name: sword, kind: melee, damage: 4}"


def armed(d20, knife, **more):
    return d20(Ana=f"mp: 3, gear: [{ARMS}, {{name: knife, kind: melee, damage: 1, {knife}}}]", Bo="hp: 99", **more)


@pytest.mark.parametrize(
    ("offhand", "follows"),
    [
        ("yes", ["sword"]),
        ("no", []),
        ("any", ["bow", "sword"]),
        ("Ranged", ["bow"]),
        ("[melee, ranged]", ["bow", "sword"]),
    ],
)
def test_an_off_hand_weapon_follows_its_own_kind_unless_it_says_otherwise(d20, offhand, follows):
    mains = ("bow", "sword", "fists", "knife")
    struck = {main: armed(d20, f"offhand: {offhand}").strikes(f"attack Bo with {main}", "using") for main in mains}
    assert struck == {main: [main, "knife"] if main in follows else [main] for main in mains}


def test_an_off_hand_weapon_that_follows_no_known_kind_is_refused(d20):
    with pytest.raises(affray.Refused, match="Did you mean 'ranged'"):
        armed(d20, "offhand: rangd")


def test_an_off_hand_weapon_pays_once_for_all_its_own_attacks(d20):
    t = armed(d20, "offhand: yes, attacks: 3, uses: 1, cost: {mp: 2}")
    assert t.strikes("attack Bo with sword dice 1 / 2 / 3 / 4", "attack") == [1, 2, 3, 4]
    assert (t["Ana"]["mp"], t.do("pass").strikes("attack Bo", "using")) == (1, ["sword"])


def test_off_hand_strikes_past_the_limit_are_refused(d20):
    claws = ", ".join(f"{{name: {name}, kind: melee, offhand: yes, attacks: 60}}" for name in "xy")
    with pytest.raises(affray.Refused, match="limit of 100 strikes"):
        d20(Ana=f"gear: [{claws}]", Bo="")


@pytest.mark.parametrize("stun", ["effect Ana attacks -1", "effect Ana attacks -5", "set Ana attacks 0"])
@pytest.mark.parametrize("thing", ["flail", "spark", "fists"])
def test_a_fighter_with_no_attacks_strikes_with_nothing_but_can_still_heal(d20, stun, thing):
    actions = "[{name: spark, kind: magic, damage: 2}, {name: mend, kind: heal, amount: 1}]"
    t = d20(Ana=f"hp: 15/20, gear: {{name: flail, kind: melee, attacks: 2}}, actions: {actions}", Bo="").do(stun)
    t.refuses(f"attack Bo with {thing} dice 15 2", "Ana has 0 attacks.*Use mend or pass")
    assert t.events("auto", "strike") == []
    assert t.do("pass", "heal Ana")["Ana"]["hp"] == 16


def test_odds_follow_both_rulings(d20):
    lone = d20(Ana="gear: {name: bow, kind: ranged, damage: 5}", Bo="str: 4").fight
    t = d20(
        Ana="gear: [{name: bow, kind: ranged, damage: 5}, {name: knife, kind: melee, damage: 9, offhand: yes}]",
        Bo="str: 4",
    )
    assert affray.solve(t.fight).win == affray.solve(lone).win
    t.do("effect Ana attacks -1")
    assert [odds.win["A"] for odds in (affray.solve(t.fight), affray.simulate(t.fight, 1000, seed=1))] == [0, 0]
