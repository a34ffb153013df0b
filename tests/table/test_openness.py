"""How much of a foe the players see, the damage that they roll, and their working while the hidden are near."""

import json

import pytest

import affray
from affray import Refused
from affray.encounter.reader import examples
from affray.table.sight import sheet_seen, sight

MAIL = "gear: {name: mail, armor: 2}"
CLUB = "gear: {name: club, kind: melee, damage: d6 + 3}"
LURKER = "{name: Lurker, hp: 9, initiative: 15, hidden: yes}"


def duel(rules="opposed-d20", foe=MAIL, own=CLUB, more="", head=""):
    ana, bo = f"{{name: Ana, hp: 30, initiative: 20, {own}}}", f"{{name: Bo, hp: 50, initiative: 10, {foe}}}"
    return f"{{rules: {rules}, {head} sides: {{Party: [{ana}], Foes: [{bo}, {more}]}}}}"


def told(fight, *kinds, by=None):
    return [event for events in sight(fight, by=by).log.values() for event in events if event["type"] in kinds]


@pytest.mark.parametrize(
    ("level", "working", "damage", "hp"),
    [
        ("secret", {"damage rolled": "7 = club 7 (d6[4] + 3)"}, None, None),
        ("totals", {"defense": "3", "damage rolled": "7 = club 7 (d6[4] + 3)"}, 5, None),
        ("open", {"defense": "3 = roll 2 + Defense 1", "damage": "5 = club 7 (d6[4] + 3) - mail 2"}, 5, 45),
    ],
)
def test_each_level_shows_so_much_of_a_blow_at_a_foe(play, level, working, damage, hp):
    fight = play(duel(foe=f"defense: 1, {MAIL}", head=f"openness: {level},"), "attack Bo dice 15 2 4")
    (blow,), now = told(fight, "strike"), sight(fight).standing
    assert blow["working"] == {"attack": "15 = roll 15", **working}
    assert blow["working_parts"].keys() == blow["working"].keys()
    assert (blow.get("damage"), blow.get("hp"), now["fighters"][1].get("hp"), now["openness"]) == (
        damage,
        hp,
        hp,
        level,
    )


@pytest.mark.parametrize("example", examples())
def test_with_everything_open_and_nobody_hidden_the_players_have_the_gms_numbers(example):
    fight = affray.load(examples()[example], seed=1, tactic="plain")
    fight.do("openness open")
    for _ in zip(range(12), fight.play_out(), strict=False):
        pass
    kinds = ("strike", "totals", "heal", "change", "check", "altered", "initiative")
    whole = [event for event in fight.events if event["type"] in kinds]
    for ours, theirs in zip(told(fight, *kinds), whole, strict=True):
        words = theirs.keys() & {"attack", "defense", "damage", "hp", "left"}
        assert [ours[word] for word in words] == [theirs[word] for word in words]
        values = ({label: tree["value"] for label, tree in e.get("working_parts", {}).items()} for e in (ours, theirs))
        assert next(values) == next(values)
    for ours, theirs in zip(sight(fight).standing["fighters"], fight.standing()["fighters"], strict=True):
        assert ours.items() >= {word: value for word, value in theirs.items() if word != "hidden"}.items()


def test_the_command_retells_the_log_and_is_saved_and_undone(play, tmp_path):
    fight = play(duel(), "attack Bo dice 15 2 4")
    fight.save_as(tmp_path / "duel.fight")
    before = sight(fight)
    fight.do("openness open")
    assert told(affray.load(tmp_path / "duel.fight"), "strike")[0]["hp"] == 45
    assert fight.audit() == []
    fight.do("undo")
    assert sight(affray.load(tmp_path / "duel.fight")) == before


def test_a_level_that_is_none_is_refused_and_only_the_gm_chooses(play):
    with pytest.raises(Refused, match=r"line 1.*secret, totals or open"):
        play(duel(head="openness: half,"))
    with pytest.raises(Refused, match="secret, totals or open"):
        play(duel(), "openness half")
    with pytest.raises(Refused, match="only the GM"):
        play(duel()).do("openness open", by="Ana")


def test_the_next_fight_has_its_own_encounters_openness(play):
    earlier = play(duel(head="openness: open,"), "set Bo hp 0")
    assert play(duel(), carry=earlier).standing()["openness"] == "secret"
    assert play(duel(head="openness: totals,"), carry=earlier).standing()["openness"] == "totals"


@pytest.mark.parametrize(
    ("rules", "dice", "rolled"),
    [
        ("opposed-d20", "20 2 4", "14 = 2 * club 7 (d6[4] + 3)"),
        ("luck-d5", "5 1 4", "7 = club 7 (d6[4] + 3)"),
        ("armor-class", "20 4 5", "12 = club 7 (d6[4] + 3) + club 5"),
        ("slots-and-saves", "18 4", "7 = club 7 (d6[4] + 3)"),
        ("three-actions", "20 4", "14 = 2 * club 7 (d6[4] + 3)"),
        ("dice-pool", "5 5 1 1 1 4", "9 = club 7 (d6[4] + 3) + attack 2"),
        ("no-miss", "4", "7 = club 7 (d6[4] + 3)"),
        ("ticks", "2 4", "7 = club 7 (d6[4] + 3)"),
        ("partial-success", "6 6 4", "7 = club 7 (d6[4] + 3)"),
        ("wild-die", "5 2 4", "9 = might 2 + club 7 (d6[4] + 3)"),
    ],
)
def test_a_player_sees_the_damage_that_they_rolled_whatever_the_foes_armour(play, rules, dice, rolled):
    for armor in (0, 2, 5):
        fight = play(duel(rules, f"gear: {{name: mail, armor: {armor}}}"))
        while fight.turn != "Ana":
            fight.do("pass")
        fight.do(f"attack Bo dice {dice}")
        assert told(fight, "strike")[0]["working"]["damage rolled"] == rolled


@pytest.mark.parametrize(
    ("damage", "rolled"),
    [
        ("if target.dex > 2 then 2 * weapon.damage else weapon.damage", "7 = club 7 (d6[4] + 3)"),
        ("weapon.damage + (if target.dex > 2 then 5 else 0)", "7 = club 7 (d6[4] + 3)"),
        ("min(target.dex, weapon.damage)", "7 = club 7 (d6[4] + 3)"),
        ("weapon.damage - max(0, target.dex - attacker.str)", "7 = club 7 (d6[4] + 3)"),
        ("3 * (weapon.damage - target.dex)", "21 = 3 * club 7 (d6[4] + 3)"),
        ("weapon.damage + attacker.menace", "7 = club 7 (d6[4] + 3)"),
        ("if target.dex > 2 then weapon.damage else d6", None),
    ],
)
def test_the_shape_of_their_damage_says_nothing_of_the_foe(play, write, damage, rolled):
    house = f"{{extends: opposed-d20, formulas: {{menace: 'sum(foes, dex)'}}, strike: {{damage: '{damage}'}}}}"
    write(house, "house.yaml")
    for dex in (1, 4):
        fight = play(duel("house.yaml", f"dex: {dex}", f"str: 1, {CLUB}"), "attack Bo dice 15 2 4")
        assert told(fight, "strike")[0]["working"].get("damage rolled") == rolled


def test_they_see_the_dice_of_their_own_weapons_trigger(play):
    fang = "gear: {name: fang, kind: melee, damage: 1, then: target loses d4 + 7 hp}"
    (hurt,) = told(play(duel(own=fang), "attack Bo dice 15 2 3"), "change")
    assert (hurt["text"], hurt["working"], "amount" in hurt) == (
        "Bo (fang) is hurt.",
        {"amount": "10 = d4[3] + 7"},
        False,
    )


@pytest.mark.parametrize("level", ["secret", "totals", "open"])
@pytest.mark.parametrize("dice", ["5 1 4", "1 5"])
def test_a_hidden_foes_pressing_leaves_a_players_working_as_it_would_be_without(play, level, dice):
    def fight(lurks):
        head = f"openness: {level}, options: {{focus_affects: both}},"
        encounter = duel("luck-d5", "spd: 3", f"spd: 1, {CLUB}", LURKER, head)
        return play(
            encounter, "pass", lurks, "attack Ana dice 1 5", f"attack Bo dice {dice}", "pass", "attack Ana dice 5 1"
        )

    pressed, alone = fight("attack Ana dice 1 5"), fight("pass")
    assert "lost focus" in json.dumps(pressed.events)
    assert sight(pressed) == sight(alone)
    assert "luck" in told(pressed, "strike")[1]["working"]["attack"]
    pressed.do("set Lurker hidden no")
    assert "lost focus" in told(pressed, "strike")[-2]["working"]["attack"]


@pytest.mark.parametrize("level", ["secret", "open"])
def test_a_total_that_is_told_before_a_question_counts_the_hidden_neither_then_nor_after(play, write, level):
    write("{extends: ticks, strike: {attack: d20 + (if attacker.engaged_by > 0 then 2 else 0)}}", "house.yaml")
    fight = play(duel("house.yaml", "parry: 1, stamina: 5", more=LURKER, head=f"openness: {level},"))
    for fighter, command in [("Lurker", "attack Ana dice 20"), ("Ana", "attack Bo dice 5")]:
        while fight.turn != fighter:
            fight.do("pass")
        fight.do(command)
        while "question" in fight.standing():
            fight.do("refuse")
    own = [each for each in fight.events if each.get("attacker") == "Ana"]
    assert {each["attack"] for each in own} == {7}
    assert [each["attack"] for each in told(fight, "totals", "strike") if each.get("attacker") == "Ana"] == [5] * len(
        own
    )


def test_an_open_sum_that_counts_a_hidden_fighter_is_withheld_until_it_is_revealed(play):
    fight = play(
        duel("side-totals", "dice: 1", "dice: 1", more=LURKER.replace("hp", "dice: 1, hp"), head="openness: open,"),
        "clash",
    )
    assert "foes" not in json.dumps(told(fight, "check"))
    fight.do("set Lurker hidden no")
    assert "foes" in json.dumps(told(fight, "check"))


def test_an_areas_dice_are_told_with_each_target_since_the_first_may_be_hidden(play):
    blast = "attack: 30, actions: {name: blast, kind: magic, damage: 2d6, area: 1}"
    sides = f"{{Party: {{name: Ana, at: 0, hp: 9, initiative: 20, {blast}}}, Foes: [%s {{name: Bo, at: 3, hp: 50}}]}}"
    haunted, plain = (
        play(f"{{rules: opposed-d20, openness: open, sides: {sides % first}}}", "set Bo initiative 1")
        for first in ("{name: Lurker, at: 3, hp: 50, initiative: 0, hidden: yes},", "")
    )
    haunted.do("use blast at 3 dice 10 2 3 4 / 2")
    plain.do("use blast at 3 dice 10 2 3 4")
    assert told(haunted, "strike") == told(plain, "strike")
    assert "2d6[3, 4]" in told(haunted, "strike")[0]["working"]["damage"]


def test_a_hidden_friend_is_seen_by_its_own_link_alone_and_a_hidden_foe_by_none(play):
    fight = play(
        duel(own=f"hidden: yes, {CLUB}", more=LURKER), "add Cy to Party hp 5 initiative 1", "attack Bo dice 15 2 4"
    )
    ana, lurker, cy = map(fight.scene.number_of, ("Ana", "Lurker", "Cy"))
    assert told(fight, "strike", by=ana)[0]["working"]["attack"] == "15 = roll 15"
    assert sight(fight, by=ana).standing["fighters"][0]["hidden"]
    assert sight(fight, by=cy) == sight(fight, by=lurker) == sight(fight)
    assert "Ana" not in json.dumps(sight(fight))


def test_a_players_sheet_has_no_notes_and_no_trace_of_the_hidden(play):
    lurker = LURKER.replace("hp:", "actions: {name: dark pact, kind: penalty, effect: {spd: -2, rounds: 9}}, hp:")
    fight = play(duel("luck-d5", own="spd: 5, notes: a spy", more=lurker), "pass", "use dark pact on Ana", "attack Ana")
    fight.do("pass")
    fight.do("attack Ana")
    seen, whole = sheet_seen(fight.copy_scene(), 0), fight.sheet("Ana")
    assert (whole["stats"]["focus"]["now"], seen["stats"]["focus"]["now"]) == (9, 10)
    assert (seen["stats"]["spd"]["working"], seen["conditions"][0]["adds"]) == ("3 = Spd 5 - effect 2", {"spd": -2})
    assert [word for word in ("dark pact", "a spy") if word in json.dumps(seen)] == []


@pytest.mark.parametrize(
    ("hidden", "secret"),
    [
        ("name: Lurker", "The LURKER's knife is out!"),
        ("name: Grey Wolf, count: 2", "Two wolves wait above."),
        ("name: Harpy", 'They whisper, "Harpies?"'),
        ("name: X9", "X9 is armed."),
    ],
)
def test_about_reaches_the_players_less_the_sentences_that_name_the_hidden(play, hidden, secret):
    head = f"about: {json.dumps(f'Bo bars the way. {secret} It rains.')}, notes: Bo can be bribed,"
    fight = play(duel(more=f"{{{hidden}, hp: 9, hidden: yes}}", head=head))
    fight.do(f'set "{fight.scene.names[2]}" name Zed')
    assert [each["text"] for each in told(fight, "about")] == ["Bo bars the way. It rains."]
    assert ("bribed" in json.dumps(fight.events), "bribed" in json.dumps(sight(fight))) == (True, False)
    for name in fight.scene.names[2:]:
        fight.do(f'set "{name}" hidden no')
    assert secret in told(fight, "about")[0]["text"]


def test_a_word_that_a_fighter_in_sight_has_too_closes_no_sentence(play):
    fight = play(duel(more="{name: Bo 2, hp: 9, hidden: yes}", head="about: Bo waits. Bo 2 hides.,"))
    assert [each["text"] for each in told(fight, "about")] == ["Bo waits."]


def test_the_about_of_a_fight_saved_by_an_earlier_release_stays_closed(play):
    fight = play(duel(head="about: Bo is a coward.,"))
    del fight.history.steps[0].events[0]["words"]
    assert "coward" not in json.dumps(sight(fight))


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("closer Bo", "Ana moves up to Bo."),
        ("away Bo", "Ana moves 6 squares away from Bo."),
        ("move 2", "Ana moves 2 squares toward Bo."),
        ("closer Lurker", "Ana moves 3 squares away from Bo."),
        ("effect Ana flanked", "Ana is flanked."),
        ("clear Bo on fire", "Bo is no longer on fire."),
        ("effect Ana attack +2 as blessing", "Ana now has blessing."),
    ],
)
def test_moves_and_conditions_are_told_as_a_person_would_say_them(play, command, text):
    fight = play(
        duel(foe="at: 5", own="at: 0", more=LURKER.replace("hp:", "at: -4, hp:")), "effect Bo on fire", command
    )
    assert told(fight, "move", "condition", "condition_ends")[-1]["text"] == text
