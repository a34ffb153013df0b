"""Odds allow for dice in a sheet's HP and count."""

import math

import pytest

import affray

CLUB = "gear: {name: club, kind: melee, damage: 1d4}"


def both(path, tactic="plain"):
    return affray.solve(path, tactic=tactic), affray.simulate(path, 40_000, 1, tactic=tactic)


@pytest.mark.parametrize(
    ("more", "rules"),
    [
        ("", ""),
        (", tactic: flee if hp * 2 <= max_hp", ""),
        (", actions: {name: mend, kind: heal, amount: 9, uses: 1}", ""),
        ("", "strike: {damage: weapon.damage + round_down(attacker.max_hp / 4)}"),
        ("", "pools: {ward: {max: round_down(max_hp / 3), absorbs: yes}}"),
    ],
)
def test_rolled_hp_come_to_the_mean_of_the_odds_for_each_roll(duel, checked, more, rules):
    def path(hp):
        return duel(f"hp: 7, {CLUB}", f"hp: {hp}, {CLUB}{more}", rules=rules)

    known = sum(affray.solve(path(hp), tactic="plain").win["A"] for hp in (1, 1, 4, 7, 10, 13)) / 6
    exact, sample = both(path("3 * d6 - 5"))
    assert exact.win["A"] == pytest.approx(known)
    assert sample.win["A"] == pytest.approx(known, abs=0.011)


@pytest.mark.parametrize("tactic", ["plain", "sensible"])
def test_a_rolled_count_comes_to_the_mean_of_the_odds_for_each_count(duel, checked, tactic):
    def path(count):
        return duel(f"hp: 9, {CLUB}", f"hp: 3, count: {count}, {CLUB}")

    known = sum(affray.solve(path(count), tactic=tactic).win["A"] for count in (1, 2, 3, 4)) / 4
    exact, sample = both(path("1d4"), tactic)
    assert exact.win["A"] == pytest.approx(known)
    assert sample.win["A"] == pytest.approx(known, abs=0.011)
    assert [each.comes for each in sample.fighters] == [1, 1, 0.75, 0.5, 0.25]


def test_each_copy_has_its_own_roll_in_odds_as_in_play(write):
    """Under luck-d5, HP also break a tie for initiative."""
    path = write("""
        rules: luck-d5
        tactic: plain
        sides:
          A: {name: Ana, hp: 5, spd: 4, str: 4, melee: 2, gear: axe}
          B: {name: Rat, hp: 1d3 * 3 - 1, count: 1d2, spd: 4, str: 2, melee: 1, gear: dagger}
    """)
    exact, sample = both(path)
    assert sample.win["A"] == pytest.approx(exact.win["A"], abs=0.011)
    fights = [affray.load(path, seed) for seed in range(150)]
    won = sum(list(fight.play_out()) is not None and fight.winner == "A" for fight in fights)
    assert won / 150 == pytest.approx(exact.win["A"], abs=2 / math.sqrt(150))


def test_dice_with_too_many_ways_to_fall_are_simulated(duel):
    path = duel(f"hp: 9, {CLUB}", f"hp: 2d6, count: 3, {CLUB}")
    assert affray.estimate(path, 1, tactic="plain").method == "simulated"
    with pytest.raises(affray.Refused, match="Simulate it instead"):
        affray.solve(path, tactic="plain")
