"""What a day costs against its fights apart, and what the sensible tactic gains by allowing for the fights to come.

The argument is the number of seeded days under each rule set.
"""

import json
import random
import sys
from pathlib import Path
from statistics import fmean
from typing import Any
from unittest.mock import patch

from measuring import FIGHT, compare, run, timed
from small_fights import RULE_SETS

import affray
from affray.table.planning import days, preparing

DAYS = 40_000
NOISE = 0.012  # that two runs of so many days may differ by


def written(name: str, content: Any) -> str:
    Path(f"{name}.yaml").write_text(content if isinstance(content, str) else json.dumps(content))
    return f"{name}.yaml"


def seeded_day(rules: str, seed: int) -> str:
    """Two to four who have potions, a spell or a daily power, and three fights with a rest or without."""
    rng, (sheet, hp, strong, _) = random.Random(f"{rules} day {seed}"), RULE_SETS[rules]
    party = []
    for name in ("Ana", "Bo", "Cy", "Dee")[: rng.randint(2, 4)]:
        member = {"name": name, "hp": round(hp * rng.uniform(1, 1.5)), **sheet(rng)}
        member["gear"] += [{"name": "potion", "kind": "heal", "amount": "1d4+4", "uses": 2}] * (rng.random() < 0.5)
        bolt = {"name": "bolt", "kind": "magic", **strong, "cost": {"mp": 2}}
        blast = {"name": "blast", "kind": "magic", **strong, "targets": 3, "uses": "1 a day"}
        mend = {"name": "mend", "kind": "heal", "amount": "2d4+2", "cost": {"mp": 2}}
        party.append(member | {"mp": 6, "actions": rng.sample([bolt, blast, mend], rng.randint(0, 2))})
    listed = []
    for number, strength in enumerate(rng.choice(((0.4, 0.5, 1), (0.5, 1, 0.5), (0.7, 0.7, 0.7)))):
        foes = {"name": "Foe", "count": rng.randint(2, 4), **sheet(rng)}
        foes["hp"] = max(2, round(hp * strength * len(party) / foes["count"]))
        listed += [written(f"{seed}-{number}", {"rules": rules, "sides": {"Party": party, "Foes": foes}})]
        listed += ["rest 2"] * (rng.random() < 0.25 and rules != "luck-d5")  # which has no rule for one
    return written("day", {"day": listed})


def chance(day: str, fights: int = DAYS, tactic: str = "sensible") -> float:
    preparing.forget()
    return affray.simulate(day, fights, 1, tactic={"Party": tactic}).win["Party"]


def gains(count: int) -> bool:
    held = True
    print(f"{'Points over':14}{'spending freely':>26}{'plain':>26}\n{'':14}" + f"{'mean    least     most':>26}" * 2)
    for rules in ("luck-d5", "opposed-d20", "armor-class"):
        found, seed = [], 0
        while len(found) < count:
            day, seed = seeded_day(rules, seed), seed + 1
            with patch.object(days, "_PASSES", 0):
                freely = chance(day)
            if 0.05 < freely < 0.9:
                sensible = chance(day)
                found.append((sensible - freely, sensible - chance(day, tactic="plain")))
        columns = (f"{100 * how(each):8.1f}" for each in zip(*found, strict=True) for how in (fmean, min, max))
        print(f"{rules:14} ", *columns, flush=True)
        held &= min(each for each, _ in found) > -NOISE
    return held


def costs() -> bool:
    def against_its_fights(title: str, day: str, apart: list[str], fights: int) -> bool:
        def odds(*files: str) -> None:
            for file in files:
                preparing.forget()
                affray.simulate(file, fights, 1)

        odds(day, *apart)  # which compiles them
        return compare(title, lambda: timed(lambda: odds(day)), lambda: timed(lambda: odds(*apart)), 1 / 1.5)

    held = []
    for each in (1, 4):  # against raiders who are so weak that nearly every day has all its fights
        easy = written(f"easy-{each}", "hp: 8".join(FIGHT.format(each=each, ground="").rsplit("hp: 30", 1)))
        day = written(f"day-{each}", {"day": [easy, easy, "rest 2", easy]})
        held.append(against_its_fights(f"Three easy {each}v{each} under plain", day, [easy] * 3, fights=2_000_000))
    delve = "delve", ["lychgate", "ossuary", "crypt"]
    held.append(against_its_fights("delve, 200,000 times", *delve, fights=200_000))
    held.append(against_its_fights("delve, 10,000 times, which is mostly planning", *delve, fights=10_000))
    return all(held)


def main() -> int:
    count = int(sys.argv[1]) if sys.argv[1:] else 20
    return 0 if all([costs(), not count or gains(count)]) else 1


if __name__ == "__main__":
    run(main)
