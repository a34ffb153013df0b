"""Random encounters under every built-in rule set, played with random commands."""

import random
from contextlib import suppress

import pytest
from random_fights import random_command, random_encounter, random_revision
from workings import adds_up

import affray
from affray.rules.sources import built_in

pytestmark = pytest.mark.parametrize("rules", built_in())
SEEDS = range(20)


def attempt(fight, command):
    """The command's events, or None if it is refused, in which case nothing has changed."""
    before = fight.standing(), fight.version
    try:
        return fight.do(command)
    except affray.Refused:
        assert (fight.standing(), fight.version) == before, command
        return None


def check_fighters(now, falls_at_zero):
    for each in now["fighters"]:
        assert 0 <= each["hp"] <= each["max_hp"]
        assert 0 <= each["mp"] <= each["max_mp"]
        assert each["hp"] > 0 or each["status"] != "standing" or not falls_at_zero
        assert each["hp"] == 0 or each["status"] not in ("down", "dead")
    up = {each["name"]: each for each in now["fighters"] if each["status"] == "standing"}
    assert now["turn"] in up if up else now["turn"] is None
    assert now["over"] or len({each["side"] for each in up.values()}) > 1
    assert not now["map"] or len({tuple(each["at"]) for each in up.values()}) == len(up)
    assert sorted(now["order"]) == sorted(each["name"] for each in now["fighters"])


def standing_names(now):
    return {each["name"] for each in now["fighters"] if each["status"] == "standing"}


def test_every_command_leaves_a_fight_that_makes_sense(play, rules):
    for seed in SEEDS:
        rng = random.Random(seed)
        fight = play(random_encounter(rng, rules), seed=seed)
        for _ in range(60):
            before, revising = fight.standing(), rng.random() < 0.1
            events = attempt(fight, (random_revision if revising else random_command)(rng, fight))
            now = fight.standing()
            check_fighters(now, "fells" not in fight.scene.rules.strike)
            if before["over"] and not revising and all(event["type"] != "resume" for event in events or ()):
                assert all(now[word] == before[word] for word in ("ending", "winner", "ended_in"))
            for event in events or ():
                working = event.get("working", {})
                sums = [text for word, text in working.items() if word not in ("because", "check", "with")]
                assert all(map(adds_up, sums)), event


def test_whoever_stands_through_a_round_gets_one_turn_in_it_and_nobody_gets_two(play, rules):
    for seed in SEEDS:
        rng = random.Random(seed)
        fight = play(random_encounter(rng, rules), seed=seed)
        played, owed = set(), standing_names(fight.standing()) if fight.round else set()
        for _ in range(60):
            command, began, turn = random_command(rng, fight), fight.round, fight.turn
            events = attempt(fight, command) or ()
            owed -= {event["fighter"] for event in events if event["type"] == "status"}
            if events and command.split()[0] in (
                "auto",
                "attack",
                "heal",
                "aid",
                "use",
                "pass",
                "flee",
                "surrender",
                "truce",
            ):
                assert turn not in played, (seed, command)
                played.add(turn)
            if fight.round != began:
                assert owed <= played, (seed, command)
                played, owed = set(), standing_names(fight.standing())


def test_undo_goes_back_through_every_state_to_the_start_and_redo_returns(play, rules):
    for seed in SEEDS[::2]:
        rng = random.Random(seed)
        fight = play(random_encounter(rng, rules), seed=seed)
        states = [(fight.standing(), fight.events)]
        for _ in range(30):
            command, version = (random_revision if rng.random() < 0.2 else random_command)(rng, fight), fight.version
            if command not in ("undo", "redo") and attempt(fight, command) is not None and fight.version > version:
                states.append((fight.standing(), fight.events))
        for command, expected in [
            *(("undo", each) for each in states[-2::-1]),
            *(("redo", each) for each in states[1:]),
        ]:
            fight.do(command)
            assert (fight.standing(), fight.events) == expected, seed


def test_a_fight_reopened_before_every_command_is_the_same_fight_with_the_same_future(play, rules, tmp_path):
    for seed in SEEDS[::5]:
        rng, path = random.Random(seed), tmp_path / f"{seed}.fight"
        encounter = random_encounter(rng, rules)
        unbroken = play(encounter, seed=seed)
        play(encounter, seed=seed, save=path)
        for _ in range(25):
            command = (random_revision if rng.random() < 0.15 else random_command)(rng, unbroken)
            assert attempt(affray.load(path), command) == attempt(unbroken, command), (seed, command)
        assert affray.load(path).show() == unbroken.show()


def test_fixing_a_command_to_itself_changes_nothing(play, rules):
    for seed in SEEDS[::2]:
        rng = random.Random(seed)
        fight = play(random_encounter(rng, rules), "roll d6", seed=seed)
        for _ in range(40):
            with suppress(affray.Refused):
                fight.do(random_command(rng, fight))
        before = fight.standing(), fight.events
        fight.do("fix 1 roll d6")
        assert (fight.standing(), fight.events) == before, seed
