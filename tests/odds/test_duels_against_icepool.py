"""Each duel is written again from the rules in words, as icepool's chain over the two fighters' states."""

from functools import cache

import icepool
import pytest
from icepool import Die, d

import affray


def first_wins(strike, ana, bo, turns):
    """`strike(by_ana, mine, theirs)` gives the target's next state, whose HP is -1 once it is out."""
    strike, states, won = cache(strike), {(ana, bo): 1.0}, 0
    for turn in range(turns):
        before, states = states, {}
        for (mine, theirs), chance in before.items():
            die = strike(turn % 2 == 0, mine, theirs)
            for after, share in zip(die.outcomes(), map(float, die.probabilities()), strict=True):
                if after[0] >= 0:
                    states[after, mine] = states.get((after, mine), 0) + chance * share
                won += chance * share * (after[0] < 0 and turn % 2 == 0)
    assert sum(states.values()) < 1e-12
    return won


def wounded(state, damage):
    return damage.map(lambda amount: (state[0] - amount if amount < state[0] else -1,))


def duel(write, rules, ana, bo):
    sides = f"{{A: {{name: Ana, initiative: 9, {ana}}}, B: {{name: Bo, initiative: 1, {bo}}}}}"
    return affray.solve(write(f"rules: {rules}\nsides: {sides}"), tactic="plain")


def test_an_armor_class_duel(write):
    def strike(by_ana, mine, theirs):
        if by_ana:  # a save of d20 + 1 against 13, for half
            return wounded(theirs, (d(20) + 1 >= 13).if_else(2 @ d(6) // 2, 2 @ d(6)))

        def swing(roll):
            return Die([0]) if roll == 1 or roll + 4 < 15 else ((1 + (roll == 20)) @ d(8) + 2) // 2

        return wounded(theirs, d(20).map(swing))

    ana = "hp: 6, ac: 15, dc: 13, resists: slashing, actions: {name: fire, kind: magic, damage: 2d6, save: dex}"
    odds = duel(write, "armor-class", ana, "hp: 24, dex: 1, attack: 4, damage_bonus: 2, gear: longsword")
    assert odds.win["A"] == pytest.approx(first_wins(strike, (6,), (24,), 60), abs=1e-11)
    assert odds.cut_off == 0


def test_a_no_miss_duel(write):
    def strike(by_ana, mine, theirs):
        def hurt(damage, save):
            hp, strength = max(0, theirs[0] - damage), theirs[1] - max(0, damage - theirs[0])
            return (-1, 0) if strength < theirs[1] and save > strength else (hp, strength)

        return icepool.map(hurt, (d(8) - 3 if by_ana else d(6) - 1).clip(0), d(20))

    odds = duel(
        write, "no-miss", "hp: 4, str: 12, gear: [sword, leather]", "hp: 3, str: 9, gear: [dagger, plate, shield]"
    )
    assert odds.win["A"] == pytest.approx(first_wins(strike, (4, 12), (3, 9), 60), abs=1e-11)


def test_a_dice_pool_duel_and_the_chance_that_it_cuts_off(write):
    one = Die([0, 0, 0, 0, 1, 1 + icepool.Again], again_depth=18)

    @cache
    def damage(attack, defense, weapon):
        return (attack @ one - defense @ one).map(lambda net: net + weapon if net > 0 else 0)

    def strike(by_ana, mine, theirs):
        lost = [3 * (6 - state[0]) // 6 for state in (mine, theirs)]
        attack, defense, weapon = (5, 2, 0) if by_ana else (4, 3, 2)
        return wounded(theirs, damage(attack - lost[0], defense - lost[1], weapon))

    odds = duel(write, "dice-pool", "hp: 6, attack: 5, defense: 3", "hp: 6, attack: 4, defense: 2, gear: pistol")
    assert odds.win["A"] == pytest.approx(first_wins(strike, (6,), (6,), 90), abs=1e-11)
    assert 0 < odds.cut_off < 1e-12
