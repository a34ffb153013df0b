"""Posts of rule sets with pools, triggers, reactions and other kinds of order."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

import affray
from affray.post import post, verify
from affray.table.journal.save import Save

AXE = "gear: [{name: axe, kind: melee, damage: 6}]"
SHIELD = "gear: [shield], actions: [raise shield]"


def duel(rules, own="", foe=AXE, hp="hp: 30,"):
    ana, bo = f"{{name: Ana, {hp} initiative: 2, {own}}}", f"{{name: Bo, {hp} initiative: 1, {foe}}}"
    return f"{{rules: {rules}, sides: {{Party: {ana}, Foes: {bo}}}}}"


def text(fight, **more):
    return "\n".join(post(fight, "phpbb", **more).parts).replace("\u2060", "") + "\n"


def test_a_post_can_stop_within_a_strike_and_the_next_takes_it_up(play):
    fight = play(duel("three-actions", SHIELD), "use raise shield", "pass", "attack Ana dice 15")
    first = text(fight)
    assert "(6 damage so far)." in first
    assert "Waiting for an answer from Ana, who may use block (for 1 reaction). A standing answer spares" in first
    assert not re.search("holds back|waits for an opening|lets the moment", first)
    fight.do("accept")
    second = text(fight)
    assert re.search(r"Ana .* shield.*\. The damage falls by 3\. Ana loses 3 HP, and has 27/30\.", second)
    assert "Waiting for Bo, then Ana." in second


def test_a_turn_with_an_answer_in_it_is_one_paragraph(play):
    commands = "use raise shield", "pass", "attack Ana dice 15", "refuse", "attack Ana dice 2"
    (turn,) = (line for line in text(play(duel("three-actions", SHIELD), *commands)).splitlines() if "axe (" in line)
    assert (turn.count("1 face typed"), "does not use block." in turn) == (2, True)


def test_the_roster_has_their_pools_and_levels_and_what_is_left_of_the_turn(play):
    fight = play(duel("three-actions"), "effect Ana frightened 2", "effect Bo frightened 2", "attack Bo dice 2")
    everything, seen = text(fight, everything=True), text(fight)
    assert "Ana 30/30 HP, reaction 1/1, frightened 2" in seen
    assert "Waiting for Ana, with actions 2/3 left." in seen
    assert "Bo unhurt, armed with axe, frightened\n" in seen
    assert "Bo 30/30 HP, reaction 1/1, armed with axe, frightened 2" in everything


def test_a_steps_roll_is_in_the_sealed_working_and_typed_dice_are_owned_up_to(play):
    fight = play(duel("three-actions"), "effect Ana, Bo bleeding", "pass dice 3 4", "pass dice 2 4")
    told = text(fight)
    assert (sealed := re.search(r"(?s)§working 1.1\n(.*)§end", told))
    assert "Ana, bleeding; 3 on a d4 (R2)\nAna, bleeding; 4 on a d20 is under 15\n" in sealed[1]
    assert ("Bo, bleeding" in told, "2 faces typed by the GM (R3)" in told) == (False, True)


@pytest.mark.parametrize("everything", [False, True])
def test_a_rule_set_without_hp_never_speaks_of_it(play, write, everything):
    write("{extends: opposed-d20, pools: {hp: none}, rest: none}", "house.yaml")
    told = text(play(duel("house.yaml", hp=""), "pass", "attack Ana dice 12 9"), everything=everything)
    assert "(6 damage)." in told
    assert not re.search("HP|hurt|down", told)


def test_hp_goes_by_the_rule_sets_name_for_it(play):
    told = text(play(duel("wild-die", "traits: [hero], bennies: 2", hp="")))
    assert "Ana 4/4 wounds to spare, bennies 2" in told


def test_a_clash_is_told_by_rounds_and_waits_for_nobody(play):
    told = text(play(duel("side-totals", "dice: 1", "adds: 9"), "clash", "auto"))
    assert re.findall(r"Round \d|\(-(?=\d+ HP\))|.*next.*", told) == [
        *("Round 1", "(-", "Round 2", "(-"),
        "The sides clash next.",
    ]


def test_a_push_and_each_move_of_a_turn_are_told(play):
    ram = "gear: {name: ram, kind: melee, damage: 1, then: push the target 2}"
    fight = play(duel("three-actions", ram), "attack Bo dice 15", "closer Bo", "move 0")
    assert "Bo is forced 2 squares. Ana closes in and moves 1 square away from Bo." in text(fight)


@pytest.mark.parametrize("house", ["conditions: {shield raised: {reactions: none}}", "traits: none"])
def test_a_reaction_that_is_struck_out_takes_its_wordings_with_it(play, write, house):
    write(f"{{extends: three-actions, {house}}}", "house.yaml")
    assert len({"block", "opportunity"} & set(play(duel("house.yaml")).scene.rules.narration)) == 1


def test_a_sheets_own_trigger_is_told_plainly(play):
    venom = "actions: {name: venom, kind: penalty, effect: {name: poisoned, each turn: {hp: -2}}}"
    told = text(play(duel("opposed-d20", venom, venom), "use venom on Bo", "use venom on Ana"))
    assert "Bo is hurt (poisoned)." in told
    assert "Ana loses 2 HP (poisoned), and has 28/30." in told


STEPS = {
    "bleeding": (duel("three-actions"), ["effect Ana bleeding", "pass"], "pass d4 d20"),
    "a parry": (duel("ticks", "parry: 9"), ["attack Ana dice 2", "accept"], "accept d20"),
    "a clash": (duel("side-totals", "dice: 2", "dice: 1"), ["clash"], "clash d6 d6 d6"),
    "lots": (duel("wild-die", hp=""), ["pass", "pass"], "pass d2"),
    "initiative": (duel("house.yaml"), ["pass", "pass"], "pass d100 d100"),
}


@pytest.mark.parametrize("kind", STEPS)
def test_every_die_of_a_step_is_checked(play, write, kind):
    write("{extends: opposed-d20, initiative: {value: d100, rolled: each round}}", "house.yaml")
    encounter, commands, dice = STEPS[kind]
    fight = play(encounter)
    thread = text(fight)
    for command in (*commands, "stalemate"):
        fight.do(command)
    thread += text(fight)
    entry = re.search(rf"§R{len(commands)} (.*)", thread)
    assert (re.sub(r"=\d+", "", entry[1]), verify(thread).ok, verify(thread, fight).ok) == (dice, True, True)
    for die in re.finditer(r"d(\d+)=(\d+)", entry[1]):
        start, end = (entry.start(1) + at for at in die.span(2))
        forged = f"{thread[:start]}{int(die[2]) % int(die[1]) + 1}{thread[end:]}"
        assert "but the secret gives" in verify(forged).faults[0]


@pytest.mark.parametrize(("kind", "event", "field"), [("bleeding", "change", "left"), ("lots", "seated", "listed")])
def test_a_save_with_a_doctored_step_fails_the_check(play, tmp_path, kind, event, field):
    play(STEPS[kind][0], *STEPS[kind][1], save=tmp_path / "a.fight")
    with closing(sqlite3.connect(tmp_path / "a.fight")) as saved:
        records = [json.loads(record) for (record,) in saved.execute("SELECT record FROM journal")]
    found = next(each for each in records[-1]["steps"][0]["events"] if each["type"] == event)
    found[field] = found[field][::-1] if field == "listed" else found[field] + 1
    Save.create(tmp_path / "b.fight", records)
    assert [verify(fight=affray.load(tmp_path / name)).ok for name in ("a.fight", "b.fight")] == [True, False]


def test_an_ally_can_be_moved_by_the_command_that_summons_it(play):
    call = "actions: {name: call, summons: {name: Imp, hp: 3}}, traits: {name: gale, at turn end: push each friend 1}"
    told = text(play(duel("opposed-d20", call), "use call"))
    assert re.search(r"Imp appears.*(is forced|cannot be shifted)", told)
