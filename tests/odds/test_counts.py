import json
import random

import pytest
from random_fights import random_encounter

import affray
from affray.kernel.machine import Allowance
from affray.odds import exact, simulated, solved
from affray.odds.problem import pose
from affray.rules.sources import built_in

pytestmark = pytest.mark.usefixtures("checked")
SMALL = exact.Limits(24, Allowance(12_000, 100_000_000, 1_000_000, 10))
KINDS = ("uses", "manoeuvres", "results", "conditions", "reactions")
LUCKY = "strike: {luck: d4}\nresults: {lucky: {when: luck = 4, lands: yes}, miss: {when: luck = 1}}"


def test_uses_results_and_conditions_are_counted_exactly(duel):
    sting = "{name: sting, kind: melee, damage: 1, effect: {name: numb, speed: -1, rounds: 1}}"
    path = duel(f"hp: 1, gear: [{sting}, {{name: spare, kind: melee}}]", "hp: 3", rules=LUCKY)
    ana, bo = affray.solve(path, tactic="plain").fighters
    assert ana.uses == pytest.approx({"sting": 4, "spare": 0, "fists": 0})
    assert ana.results == pytest.approx({"lucky": 1, "hit": 2, "miss": 1})
    assert (ana.conditions, bo.conditions) == ({}, pytest.approx({"numb": 2}))


@pytest.mark.parametrize("odds", [affray.solve, lambda path, tactic: affray.simulate(path, 2000, 1, tactic=tactic)])
def test_only_fights_that_end_are_counted(duel, odds):
    path = duel("hp: 1, gear: {name: dart, kind: ranged, damage: 1, uses: 1}", "hp: 1", rules=LUCKY)
    found = odds(path, tactic="plain")
    assert found.stalemate == pytest.approx(0.25, abs=0.04)
    assert found.fighters[0].uses == pytest.approx({"dart": 1, "fists": 0})
    assert found.fighters[0].results["miss"] == 0
    assert found.fighters[0].results["lucky"] == pytest.approx(1 / 3, abs=0.1 if found.fights else 1e-12)


@pytest.mark.parametrize("rules", [name for name in built_in() if name not in ("wild-die", "side-totals")])
def test_a_simulation_and_the_solver_with_and_without_its_shortcuts_count_alike(rules, write):
    compared = 0
    for seed in range(12):
        problem = pose(write(random_encounter(random.Random(f"{rules} {seed}"), rules, 3)), tactic="plain")
        slow = solved(problem, SMALL, take_shortcuts=False)
        if not slow or slow.stalemate or not 0 < slow.rounds < 15 or not slow.fighters[0].uses:
            continue
        quick, sample = solved(problem, SMALL), simulated(problem, 2000, seed, 1)
        if sample.counted < 500:  # a slow fight is counted in few
            continue
        compared += 1
        assert quick.counted is None
        for fighters in zip(slow.fighters, quick.fighters, sample.fighters, strict=True):
            for known, found, sampled in ([getattr(each, kind) for each in fighters] for kind in KINDS):
                assert found == pytest.approx(known), seed
                assert dict.fromkeys(known, 0) | sampled == pytest.approx(known, rel=0.15, abs=0.15), seed
    assert compared >= 1


def test_odds_show_each_sides_tactic_and_what_is_never_used(cli, write):
    path = write("""
        rules: opposed-d20
        sides:
          Party: {name: Hero, hp: 5, speed: 0, gear: [{name: tonic, kind: heal, amount: 0}], str: 9}
          Foes: {name: Rat, count: 2, hp: 1, speed: 0, str: 1}
        """)
    flags = "odds", path, "--tactic", "plain", "--tactic", "Party=best"
    shown = cli(*flags).stdout
    assert "Tactic for Party: best. Hero flanks and attacks with fists" in shown
    assert "Nobody uses tonic. Tactic for Foes: plain. " in " ".join(shown.split())
    assert "Hero: Uses tonic 0, fists " in shown
    assert "Rat 1 and 1 other, each: Uses fists " in shown
    rat = json.loads(cli(*flags, "--json").stdout)["fighters"][2]
    assert (rat["sheet"], list(rat["manoeuvres"]), len(rat["results"])) == ("Rat 1", ["flank"], 3)
