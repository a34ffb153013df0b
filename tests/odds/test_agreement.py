"""Play, simulation and exact odds run one flow, so they agree on anything."""

import math
import random

import pytest
from random_fights import random_command, random_encounter

import affray
from affray.kernel.machine import Allowance
from affray.odds import exact, simulated, solved
from affray.odds.problem import pose
from affray.rules.sources import built_in

SIMULATED, PLAYED = 20_000, 40
ALLOWANCE = exact.Limits(200, Allowance(200_000, 400_000_000, 1_000_000))
# Each makes a strike depend on something more than the two sheets.
HOUSE_RULES = [
    "strike: {damage: 1d3 + (if 2 * attacker.hp <= attacker.max_hp then 2 else 0)}",
    "strike: {damage: 'round_up(target.hp / 2) * ((d2) = 1) + min(1, attacker.mp)'}",
    "strike: {damage: 1d2 + target.engaged_by + strike_number - 1}",
    "strike: {damage: 'max(1, 1d4 - distance - target.mp)'}",
    "results: {fumble: {when: (d4) = 1}}",
    "conditions: {winded: {after: weapon.kind is melee, forbids: weapon.kind is melee, lasts: 2, counts: turns}}",
    "initiative: {value: 1d2, ties: hp}",
    "initiative: {by: sides}",
]


def scenario(write, rules, seed):
    """An encounter's path, and the commands that lead to the middle of it, or None for its start."""
    rng = random.Random(f"{rules} {seed}")
    text = random_encounter(rng, rules, most_fighters=4)
    if seed % 3 == 0:
        write(f"extends: {rules}\n{HOUSE_RULES[seed // 3 % len(HOUSE_RULES)]}", "house.yaml")
        text = text.replace(f"rules: {rules}", "rules: house.yaml")
    path = write(text)
    if seed % 2:
        return path, None
    fight, commands = affray.load(path, seed=seed), []
    while len(commands) < 4 or fight.scene.offer:
        try:
            fight.do(command := random_command(rng, fight))
        except affray.Refused:
            command = "help"
        commands.append(command)
    return path, commands


def fight_of(path, commands, seed, variation=0):
    if commands is None:
        return affray.load(path, seed=variation)
    fight = affray.load(path, seed=seed)
    for command in commands:
        fight.do(command)
    for _ in range(variation):  # a command's dice follow from its place in the journal
        fight.do("roll 1")
    return fight


def close(found, known, count, spread=None):
    spread = math.sqrt(max(0, known * (1 - known))) if spread is None else spread
    return abs(found - known) <= 4.5 * spread / math.sqrt(count) + 4 * max(1, spread) / count


@pytest.mark.parametrize("rules", built_in())
def test_simulation_agrees_with_exact_odds(rules, write):
    compared = 0
    for seed in range(70):
        path, commands = scenario(write, rules, seed)
        problem = pose(path if commands is None else fight_of(path, commands, seed))
        truth = solved(problem, ALLOWANCE)
        if truth is None or (truth.rounds or 0) > 100:
            continue
        sample = simulated(problem, SIMULATED, seed, None)
        assert sum(truth.win.values()) + truth.no_winner + truth.stalemate == pytest.approx(1), seed
        assert all(close(sample.win[side], chance, SIMULATED) for side, chance in truth.win.items()), seed
        assert close(sample.stalemate + sample.unfinished, truth.stalemate, SIMULATED), seed
        if (ended := SIMULATED * (1 - truth.stalemate)) < 1000:
            continue
        compared += 1
        assert close(sample.rounds, truth.rounds, ended, spread=2 * truth.rounds), seed
        assert all(close(sample.by_round.get(n, 0), chance, ended) for n, chance in truth.by_round.items()), seed
        for found, known in zip(sample.fighters, truth.fighters, strict=True):
            assert close(found.down, known.down, ended), seed
            assert close(found.dead, known.dead, ended), seed
            assert close(found.hp, known.hp, ended, spread=4), seed
            assert close(found.damage, known.damage, ended, spread=3 + 2 * known.damage), seed
    assert compared >= 40


@pytest.mark.parametrize("rules", built_in())
def test_auto_play_agrees_with_exact_odds(rules, write):
    """One fight's few plays can show only a gross fault, so the errors of all are also added up."""
    errors = {"win": [], "rounds": [], "hp": []}
    for seed in range(24):
        path, commands = scenario(write, rules, seed)
        truth = solved(pose(path if commands is None else fight_of(path, commands, seed)), ALLOWANCE)
        if truth is None or truth.stalemate or truth.rounds > 8:
            continue
        side, ends = next(iter(truth.win)), []
        for variation in range(PLAYED):
            fight = fight_of(path, commands, seed, variation)
            list(fight.play_out())
            ends.append(fight.standing())
        assert close(sum(end["winner"] == side for end in ends) / PLAYED, truth.win[side], PLAYED), seed
        for end in ends:
            assert truth.by_round.get(end["ended_in"], 0) > 0, seed
            errors["win"].append((end["winner"] == side) - truth.win[side])
            errors["rounds"].append(end["ended_in"] - truth.rounds)
            errors["hp"].append(end["fighters"][0]["hp"] - truth.fighters[0].hp)
    assert len(errors["win"]) >= 10 * PLAYED
    for what, each in errors.items():
        assert abs(sum(each)) <= 4 * math.sqrt(sum(error**2 for error in each)) + 2, what
