"""The share of five players' rounds whose post fits one Discord message: python bench/posts.py [FIGHTS]

It exits with 1 if under half fit at the default openness.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import affray
from affray.post import post

ENCOUNTERS = Path(__file__).parent.parent / "tests" / "post"
CROWDED = 9  # of the ten, still standing as a round begins


def rounds(rules: str, openness: str, fights: int) -> Iterator[tuple[int, bool]]:
    """For each round but the last, how many stood as it began and whether its post fits. Two players speak in it."""
    for seed in range(fights):
        fight = affray.load(ENCOUNTERS / f"{rules}.yaml", seed=seed, tactic="plain")
        fight.do(f"openness {openness}")
        post(fight)
        fight.do(f"delegate {fight.standing()['fighters'][-1]['side']}")
        post(fight)
        while not fight.over:
            standing = [each for each in fight.standing()["fighters"] if each["status"] == "standing"]
            own = [each["name"] for each in standing if each["side"] == "Party"]
            words = [f"say {name}: Hold the line, and keep them off!" for name in own[:2]]
            fight.do_together([*(f"order {name}: auto" for name in own), *words], "orders", "", fight.version)
            if not fight.over:
                yield len(standing), len(post(fight, "discord").parts) == 1


def shares(rules: str, openness: str, fights: int) -> tuple[float, float]:
    """Of all rounds, and of the crowded ones."""
    every = list(rounds(rules, openness, fights))
    crowded = [fits for standing, fits in every if standing >= CROWDED]
    return sum(fits for _, fits in every) / len(every), sum(crowded) / len(crowded)


def main(fights: int) -> int:
    print(f"{'Rules':12} {'Openness':9} {'All':>4} {'Crowded':>8}")
    enough = True
    for rules in ("luck-d5", "opposed-d20"):
        for openness in ("secret", "totals", "open"):
            every, crowded = shares(rules, openness, fights)
            print(f"{rules:12} {openness:9} {every:4.0%} {crowded:8.0%}")
            enough &= openness != "secret" or min(every, crowded) >= 0.5
    return 0 if enough else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 40))
