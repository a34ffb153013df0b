"""How well the sensible tactic plays, against best play on contested small fights, and how quickly.

The first argument is how many fights to take under each rule set, and the second is the seed to begin at.
With 0 fights, it measures speed.
"""

import json
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

from measuring import compare, fight, run, timed
from small_fights import RULE_SETS, action, small_fight

import affray
from affray.encounter.reader import examples
from affray.odds import exact, solved
from affray.odds.problem import pose
from affray.table.planning import preparing, search

SMALL = exact.QUICK._replace(walk=exact.QUICK.walk._replace(effort=400_000_000))
CONTESTED = 0.1, 0.9  # best play's chance for the first side
LIST = "[flee if hp * 9 <= max_hp, heal weakest if target.hp * 2 <= target.max_hp, attack weakest]"
MEAN, WORST = 3, 12


def chance(encounter: dict[str, Any], tactic: Any = None, limits: exact.Limits = exact.BEST_PLAY) -> float | None:
    """Side A's in points, counting a fight that nobody wins as half."""
    Path("fight.yaml").write_text(json.dumps(encounter))
    odds = solved(pose("fight.yaml", None, tactic), limits)
    return odds and 50 * (1 + odds.win["A"] - odds.win["B"])


def contested(rules: str, first: int) -> Iterator[tuple[dict[str, Any], float, float]]:
    """Each with what best play and plain give. A fight that plain makes a foregone conclusion is not solved."""
    for seed in count(first):
        plain = chance(encounter := small_fight(rules, seed), "plain", exact.BRIEF)
        best = chance(encounter, "best", SMALL) if plain and 1 < plain < 99 else None
        if plain and best and CONTESTED[0] < best / 100 < CONTESTED[1]:
            yield encounter, best, plain


def with_one_more(encounter: dict[str, Any]) -> dict[str, Any]:
    more, rng = deepcopy(encounter), random.Random(json.dumps(encounter))
    sheet, extra = rng.choice(more["sides"]["A"]), action(rng, encounter["rules"])
    sheet["actions"] = [*sheet.get("actions", ()), extra["actions"][0] | {"name": "extra"}]
    sheet["mp"] = sheet.get("mp") or extra["mp"]
    return more


def with_effort(encounter: dict[str, Any], effort: int) -> float:
    preparing.forget()
    with patch.object(search, "EFFORT", effort):
        found = chance(encounter) or 0
    preparing.forget()
    return found


def against_best(each: int, first: int) -> list[bool]:
    points: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for rules in RULE_SETS:
        for encounter, best, plain in islice(contested(rules, first), each):
            ours, a, b = (chance(encounter, tactic) or 0 for tactic in (None, {"B": "best"}, {"A": "best"}))
            more = chance(with_one_more(encounter))
            crowd, first_plan = (with_effort(encounter, each) for each in (search.EFFORT // 4, 1))
            off = {"sensible": ours, "as in a crowd": crowd, "no search": first_plan, "plain": plain}
            found = {name: [abs(each - best)] for name, each in off.items()} | {"best reply": [best - a, b - best]}
            for name, values in (found | {"one more": [max(0, ours - more)] if more is not None else []}).items():
                points[rules][name] += values
                points["all"][name] += values
    points["all"] = points.pop("all")
    print(f"{'Points, mean and worst':24}", *(f"{name:>14}" for name in points["all"]))
    for rules, columns in points.items():
        print(f"{rules:24}", *(f"{statistics.fmean(each):8.2f}{max(each):6.1f}" for each in columns.values()))
    off, lost = points["all"]["sensible"], points["all"]["one more"]
    print(f"Of {len(off)} fights, {sum(each > 4 for each in off)} are over 4 points off.", end=" ")
    print(f"One more option cost over a point in {sum(each > 1 for each in lost)} of {len(lost)}.")
    return [statistics.fmean(each) <= MEAN and max(each) <= WORST for each in (off, points["all"]["as in a crowd"])]


def mixed_ten() -> Path:
    """Ten against ten, all different."""
    rng, (sheet, _, _, _) = random.Random(1), RULE_SETS["opposed-d20"]
    sides = {
        side: [
            {
                "name": f"{side} {at}",
                "hp": rng.randint(14, 30),
                **sheet(rng),
                **(action(rng, "opposed-d20") if at % 2 else {}),
            }
            for at in range(10)
        ]
        for side in ("Guards", "Raiders")
    }
    (path := Path("mixed-10v10.yaml")).write_text(json.dumps({"rules": "opposed-d20", "distance": 5, "sides": sides}))
    return path


def with_list(path: Path, tactic: str) -> Path:
    more = f"actions: {{name: mend, kind: heal, amount: 1d8, uses: 2}}, tactic: {tactic}, hp: 30,"
    (listed := Path(f"{len(tactic)}-{path}")).write_text(path.read_text().replace("hp: 30,", more))
    return listed


def afresh(work: Any) -> tuple[float, None]:
    """With no plan kept from before."""
    preparing.forget()
    return timed(lambda: work() and None)[0], None


def against_plain() -> list[bool]:
    held, mixed = [], mixed_ten()
    for source in (fight(1), fight(4), fight(40), mixed, *examples()):
        began = time.perf_counter()
        affray.simulate(source, 2_000, 1, 1, tactic="plain")
        fights = 2_000 * max(1, round(2 / (time.perf_counter() - began)))
        ours, plain = (partial(affray.simulate, source, fights, 1, 1, tactic=each) for each in ("sensible", "plain"))
        measures = (partial(timed, lambda work=work: work() and None, fights) for work in (ours, plain))
        held.append(compare(f"Simulated {Path(source).stem} / under plain", *measures, 1 / 3))
    listed, plain = (with_list(fight(4), lines) for lines in (LIST, "plain"))
    measures = (partial(timed, partial(affray.simulate, each, 300_000, 1, 1), 300_000) for each in (listed, plain))
    held.append(compare("A 4v4 of healers by a list / under plain", *measures, None))
    for name in examples():
        ours, plain = (
            partial(afresh, partial(affray.estimate, name, 1, tactic=each)) for each in ("sensible", "plain")
        )
        held.append(compare(f"Default odds of {name} / under plain", ours, plain, None))
    first = (
        partial(afresh, lambda tactic=each: affray.load(mixed, 1, tactic=tactic).do("auto"))
        for each in ("sensible", "plain")
    )
    whole = (
        partial(timed, lambda tactic=each: list(affray.load(mixed, 1, tactic=tactic).play_out()))
        for each in ("sensible", "plain")
    )
    return [
        *held,
        compare("First auto of the 10v10 / under plain", *first, None),
        compare("  the whole fight, once planned", *whole, None),
    ]


def main() -> int:
    each, first = (int(word) for word in (*sys.argv[1:], *("60", "7000")[len(sys.argv) - 1 :]))
    return 0 if all(against_best(each, first) if each else against_plain()) else 1


if __name__ == "__main__":
    run(main)
