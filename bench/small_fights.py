"""Seeded small fights with real choices in them, under each built-in rule set."""

import random
from collections.abc import Callable
from typing import Any

Sheet = dict[str, Any]
SIZES = ((1, 1), (1, 1), (1, 2), (1, 2), (2, 1), (2, 2), (2, 2), (1, 3))


def _luck_d5(rng: random.Random) -> Sheet:
    weapons = ["dagger", "sword", "axe", "brass knuckles", "longbow", "crossbow", "great weapon"]
    gear = rng.sample(weapons, rng.choice((1, 2, 2))) + rng.choice(([], [], ["leather"], ["ringmail"], ["chainmail"]))
    skills = {skill: rng.randint(2, 5) for skill in ("melee", "ranged", "unarmed")}
    return skills | {"spd": rng.randint(5, 7), "str": rng.randint(4, 9), "gear": gear}


def _opposed_d20(rng: random.Random) -> Sheet:
    gear: list[Sheet] = [{"name": "blade", "kind": "melee", "damage": rng.choice(("1d4", "1d4+1", "1d6"))}]
    gear += [{"name": "bow", "kind": "ranged", "damage": "1d6"}] * (rng.random() < 0.35)
    gear += [{"name": "knife", "kind": "melee", "damage": "1d2", "offhand": True}] * (rng.random() < 0.1)
    stats = {stat: rng.randint(0, 4) for stat in ("str", "dex", "int", "attack", "defense")}
    return stats | {"reduction": rng.choice((0, 0, 1, 2, 3)), "gear": gear}


def _armor_class(rng: random.Random) -> Sheet:
    gear = rng.sample(["dagger", "mace", "longsword", "shortbow"], rng.choice((1, 2))) + ["leather"] * rng.randint(0, 1)
    stats = {"ac": rng.randint(10, 15), "attack": rng.randint(2, 6), "damage_bonus": rng.randint(0, 2)}
    return stats | {"gear": gear, "resists": rng.choice(([], [], ["slashing"], ["piercing"]))}


def _dice_pool(rng: random.Random) -> Sheet:
    gear = rng.sample(["knife", "blade", "pistol"], rng.choice((1, 2))) + rng.choice(([], ["jacket"], ["vest"]))
    return {"attack": rng.randint(3, 6), "defense": rng.randint(1, 4), "gear": gear}


def _no_miss(rng: random.Random) -> Sheet:
    gear = rng.sample(["dagger", "sword", "bow"], rng.choice((1, 2))) + rng.choice(([], ["leather"], ["mail"]))
    return {"str": rng.randint(2, 5), "gear": gear}


# For each rule set: its sheets, a side's HP, a stronger attack, and the stats that a buff can add to.
RULE_SETS: dict[str, tuple[Callable[[random.Random], Sheet], int, Sheet, tuple[str, ...]]] = {
    "luck-d5": (_luck_d5, 16, {"skill": 4, "damage": 6}, ("attack", "defense", "damage")),
    "opposed-d20": (_opposed_d20, 15, {"damage": "2d4"}, ("attack", "defense", "reduction")),
    "armor-class": (_armor_class, 14, {"damage": "2d6"}, ("attack", "ac", "damage_bonus")),
    "dice-pool": (_dice_pool, 11, {"damage": 4}, ("attack", "defense")),
    "no-miss": (_no_miss, 4, {"damage": "1d10"}, ("damage", "armor")),
}


def action(rng: random.Random, rules: str) -> Sheet:
    """Keys to add to a sheet."""
    _, _, strong, stats = RULE_SETS[rules]
    stat, amount, rounds = rng.choice(stats), rng.randint(1, 4), rng.randint(2, 3)
    boon, bane = ({stat: sign * amount, "rounds": rounds} for sign in (1, -1))
    chosen = rng.choice(
        [
            {
                "name": "mend",
                "kind": "heal",
                "amount": rng.choice(("1d4", "1d4+4", "2d4+2")),
                "uses": rng.randint(1, 2),
            },
            {"name": "frenzy", "kind": "magic", **strong, "cost": {"hp": rng.randint(1, 3)}},
            {"name": "bolt", "kind": "magic", **strong, "cost": {"mp": 2}},
            {"name": "blast", "kind": "magic", **strong, "targets": 2, "uses": 1},
            {"name": "frost", "kind": "magic", **strong, "damage": 2, "effect": bane, "uses": 1},
            {"name": "bless", "kind": "buff", "effect": boon, "uses": 1},
            {"name": "hex", "kind": "penalty", "effect": bane, "uses": 1},
        ]
    )
    return {"actions": [chosen], "mp": rng.choice((2, 4)) * (chosen["name"] == "bolt")}


def small_fight(rules: str, seed: int) -> dict[str, Any]:
    """Nobody can move and the order is fixed, which keeps best play quick to solve."""
    rng, (sheet, hp, _, _) = random.Random(f"{rules} {seed}"), RULE_SETS[rules]
    names, initiatives, sides = iter(("Ana", "Bo", "Cy", "Dee")), iter(rng.sample(range(1, 21), 4)), {}
    for side, count in zip("AB", sizes := rng.choice(SIZES), strict=True):
        mean = hp * (1 + 0.25 * (max(sizes) - count)) / (count + 0.3 * (count > 1))
        sides[side] = [
            {"name": next(names), "hp": max(2, round(mean * rng.uniform(0.6, 1.3))), "speed": 0}
            | {"initiative": next(initiatives), **sheet(rng), **(action(rng, rules) if rng.random() < 0.5 else {})}
            for _ in range(count)
        ]
    return {"rules": rules, "sides": sides}
