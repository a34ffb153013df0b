"""How a post reads: its wordings, its working in words, its map, and its length."""

import random
import re
import runpy
from contextlib import suppress
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from random_fights import random_command, random_encounter, random_revision
from random_rules import random_rules

import affray
from affray.dice.parser import parse
from affray.dice.roller import Roller
from affray.dice.working import from_tree
from affray.post import post, verify
from affray.post.replies.playing import take_replies
from affray.post.sentences import paragraph
from affray.post.sums import Sums
from affray.rules.pronouns import THEY
from affray.rules.scopes import FighterScope, Fresh
from affray.rules.sources import built_in

HERE = Path(__file__).parent
EXAMPLES = sorted(each.stem for each in (Path(affray.__file__).parent / "encounter/examples").glob("*.yaml"))
KIT = """
    gear: [{name: sword, kind: melee, damage: 1}, {name: longbow, kind: ranged, damage: 1}],
    actions: [{name: firebolt, kind: magic, damage: 1, targets: 2}, {name: mend, kind: heal, amount: 1},
              {name: bless, kind: buff, effect: {attack: +1, rounds: 1}}]
"""


def text(fight, flavour="phpbb", **more):
    return "\n\n".join(post(fight, flavour, **more).parts).replace("\u2060", "")


def duel(rules="luck-d5", own="pronouns: she,", top="", foe=""):
    ana, bo = f"{{name: Ana, hp: 30, initiative: 9, {own} {KIT}}}", f"{{name: Bo, hp: 30, initiative: 1, {foe}}}"
    return f"{{rules: {rules}, {top} sides: {{Party: {ana}, Foes: [{bo}, {{name: Cy, hp: 30, initiative: 0}}]}}}}"


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("attack Bo with sword dice 5 1", "Ana catches Bo with her sword (1 damage rolled)."),
        ("attack Bo with longbow dice 5 1", "Ana shoots Bo with her longbow"),
        ("attack Bo with firebolt dice 5 1", "Ana casts firebolt. It strikes Bo squarely"),
        ("heal Ana with mend", "Ana heals herself with mend"),
        ("use bless on Bo", "Ana uses bless. Bo now has bless."),
    ],
)
def test_a_sword_a_bow_and_a_spell_are_each_told_as_what_they_are(play, command, told):
    assert told in text(play(duel(), "set Ana hp 9", command))


def test_a_spell_is_cast_once_for_all_its_targets(play):
    told = text(play(duel(), "attack Bo, Cy with firebolt dice 5 1 / 5 1"))
    assert (told.count("casts firebolt"), "It catches Cy" in told) == (1, True)


@pytest.mark.parametrize(
    ("using", "told"),
    [("sword", "Ana presses the attack with her sword, and"), ("firebolt", "Ana unleashes firebolt. It hits Bo")],
)
def test_an_old_rule_files_wording_serves_for_a_weapon_and_gives_way_for_a_spell(play, write, using, told):
    old = "{actor} presses the attack with their {weapon}, and {target} takes the hit."
    write(f'extends: luck-d5\nnarration: {{use: none, hit: "{old}"}}', "house.yaml")
    assert told in text(play(duel("house.yaml"), f"attack Bo with {using} dice 5 1"))


@pytest.mark.parametrize(
    ("own", "foe", "told"),
    [
        ("pronouns: she/her,", "pronouns: he", "She swings, and he is hit by her. The day is hers, not his"),
        ("", "pronouns: it", "They swing, and it is hit by them. The day is theirs, not its"),
        ("pronouns: xe/xem/xyr,", "pronouns: They/She", "Xe swings, and they are hit by xem. The day is xyrs"),
    ],
)
def test_a_wording_takes_each_fighters_pronouns_with_verbs_that_agree(play, write, own, foe, told):
    wording = (
        "{they} {swings|swing}, and {target.they} {is|are} hit by {them}. The day is {theirs}, not {target.theirs}"
    )
    write(f'extends: luck-d5\nnarration: {{hit: {{sword: "{wording}, says {{actor}}."}}}}', "house.yaml")
    assert told in text(play(duel("house.yaml", own, foe=foe), "attack Bo with sword dice 5 1"))


@pytest.mark.parametrize(
    ("narration", "why"),
    [
        ('{hit: "{actor} {swings|swing}"}', "a pronoun before it"),
        ('{down: "{target.them}"}', "unknown placeholder"),
        ("{hit: {magic: []}}", "from 1 to"),
    ],
)
def test_a_bad_verb_pronoun_or_table_of_wordings_is_refused_with_its_line(play, write, narration, why):
    write(f"extends: luck-d5\nnarration: {narration}", "house.yaml")
    with pytest.raises(affray.Refused, match=f"house.yaml.*2.*{why}"):
        play(duel("house.yaml"))


def test_pronouns_can_be_set_and_are_carried_and_bad_ones_are_refused(play, cli, write, tmp_path):
    fight = play(duel(own=""), "set Ana pronouns he/him", save=tmp_path / "a.fight")
    with pytest.raises(affray.Refused, match="she, he, they or it"):
        fight.do("set Ana pronouns female")
    fight.do("stalemate")
    later = affray.load(write(duel(own=""), "next.yaml"), carry=tmp_path / "a.fight")
    later.do("attack Bo with sword dice 5 1")
    assert "with his sword" in text(later)


@pytest.mark.parametrize(
    ("header", "cell", "told"),
    [("Pronouns", "She/Her", "her"), ("Pronouns", "ask me", "their"), ("Pronunciation", "AH-na", "their")],
)
def test_a_rosters_pronouns_are_read_and_a_column_of_the_gms_own_still_opens(play, write, header, cell, told):
    write(f"name,hp,spd,gear,{header}\nAna,9,9,sword,{cell}\n", "party.csv")
    fight = play("{rules: luck-d5, sides: {Party: party.csv, Foes: {name: Bo, hp: 9}}}", "attack Bo dice 5 1")
    assert f"with {told} sword" in text(fight)


def test_a_rule_file_with_a_stat_called_pronouns_keeps_it(play, write):
    write("{extends: luck-d5, stats: {pronouns: {shown: yes}}}", "house.yaml")
    assert "pronouns 3" in text(play(duel("house.yaml", "pronouns: 3,")))


def test_a_house_rule_can_still_strike_out_a_condition_or_a_creature_that_has_wordings(play, write):
    write("{extends: luck-d5, conditions: {slow: none}, bestiary: none}", "house.yaml")
    assert not play("{rules: house.yaml, sides: {A: {name: Ana, hp: 3}, B: {name: Bo, hp: 3}}}").over


@pytest.mark.parametrize(
    ("formula", "faces", "told"),
    [
        ("max(0, spd - 1)", [], "3 = Spd 4 - 1"),
        ("max(0, 1 - spd)", [], "0 = 1 - Spd 4, but at least 0"),
        ("min(spd, str)", [], "4 = the lower of Spd 4 and Str 9"),
        ("strength + 2 * spd", [], "12 = strength 4 (half of Str 9) + 8 (twice Spd 4)"),
        ("round_up(str / 2)", [], "5 = half of Str 9, rounded up"),
        ("2d6 + spd - 1", [3, 5], "11 = 3 and 5 on 2d6, plus Spd 4, less 1"),
        ("2d20kh1", [7, 15], "15 = 15 on 2d20, dropping 7"),
        ("d6!", [6, 2], "8 = 6 and 2 on a d6, exploding"),
        ("successes((spd)d6, 5)", [1, 5, 6, 2], "2 = 1, 5, 6, 2 on 4d6 (for Spd 4), counting 5 and up"),
        ("(d20) < 15", [4], "1 = 4 on a d20 is under 15"),
    ],
)
def test_working_is_said_in_words(play, formula, faces, told):
    scene = play(duel(own="spd: 4, str: 9,")).scene
    sheet, shown = scene.sheets[0], iter(faces)
    scope = FighterScope(scene.rules, sheet, Fresh(sheet), next(each for each in sheet.usable if each.name == "sword"))
    assert Sums().equation(from_tree(Roller(lambda _: next(shown)).roll(parse(formula), scope).tree())) == told


def test_a_defense_is_given_in_full_again_only_if_more_than_its_roll_has_changed(play):
    blows = "pass", "attack Ana dice 1 2", "attack Ana dice 1 3", "set Ana spd 5", "pass", "attack Ana dice 1 4"
    assert re.findall(r"defense [^(\n]*", text(play(duel(own="spd: 4, melee: 2,"), *blows))) == [
        "defense 8 = Spd 4 + Melee 2 + luck 2 ",
        "defense 9 with luck 3 ",
        "defense 11 = Spd 5 + Melee 2 + luck 4 ",
    ]


@pytest.mark.parametrize("example", EXAMPLES)
def test_no_post_of_an_example_has_a_formula_a_square_in_brackets_or_a_line_like_an_order(example):
    fight = affray.load(example, seed=1, tactic="plain")
    fight.do("openness open")
    thread = text(fight)
    assert thread.startswith(fight.events[0]["text"])
    for _ in zip(range(16), fight.play_out(), strict=False):
        pass
    thread += "\n" + text(fight).partition("Here are the secret")[0]
    names = "|".join(map(re.escape, fight.scene.names))
    faults = (
        rf"(?m)\b(max|min|highest)\(|d\d+!?\[|\[-?\d+, | [*/<>]=? |is rid of|[{{}}]|^\W*({names}) ?(\(.\))?(:| [-—] )"
    )
    assert re.search(faults, thread) is None


@pytest.mark.parametrize("rules", built_in())
def test_under_any_rules_working_is_in_words_and_a_post_that_is_pasted_back_gives_no_order(play, write, rules):
    rng = random.Random(rules)
    write(random_rules(rng, rules), "house.yaml")
    encounter = random_encounter(rng, rules, tactic="plain").replace(f"rules: {rules}", "rules: house.yaml")
    fight = play(encounter, f"openness {rng.choice(['secret', 'open', 'open'])}")
    for _ in range(3):
        for _ in range(6):
            with suppress(affray.Refused):
                fight.do(rng.choice([random_command(rng, fight), "auto", "auto", random_revision(rng, fight)]))
        told = text(fight, "discord")
        assert take_replies(fight, re.sub(r"(?m)^> ", "", told), play=False).taken == []
        assert not re.search(r"\b(max|min|abs|highest)\(|d\d+\S*\[| \\?[*<>]=? ", re.sub("It was: .*", "", told))


def test_the_map_is_cropped_to_the_fight_with_its_key_and_squares_that_can_be_moved_to(play):
    ground = "\\n".join(["." * 30] * 11 + ["." * 11 + "#" + "." * 18] + ["." * 30] * 8)
    sides = "{Party: {name: Ana, hp: 9, spd: 9, at: [10, 10]}, Foes: {name: Orc, count: 2, hp: 9, at: [13, 11]}}"
    fight = play(f'{{rules: luck-d5, map: "{ground}", sides: {sides}}}', "set Orc 2 at [12, 10]", "move 11 10")
    told = text(fight, "discord")
    rows = ["   10  12  14", " 9 . . . . .", "10 . A 2 . .", "11 . # . 1 .", "12 . . . . ."]
    assert "\n".join(["```", *rows, "```"]) in told
    assert "- Ana (A) 9/9 HP" in told
    fight.do("set Orc 1 hidden yes")
    assert "11 . # . .\n```" in text(fight, "discord")


def test_one_who_is_off_the_edge_of_the_drawing_has_a_square_in_the_roster(play):
    ground = "\\n".join(["." * 50] * 3)
    sides = "{Party: {name: Ana, hp: 9, at: [0, 1]}, Foes: {name: Orc, hp: 9, at: [49, 1]}}"
    assert "Orc (column 49, row 1) unhurt" in text(play(f'{{rules: luck-d5, map: "{ground}", sides: {sides}}}'))


def test_the_first_post_has_all_of_a_small_map_and_a_later_one_only_the_fight():
    fight = affray.load(HERE / "luck-d5.yaml", seed=1)
    first = text(fight)
    fight.do("pass")
    assert [re.findall(r"(?m)^(\d) [.\w] [.\w] ", each) for each in (first, text(fight))] == [
        list("012345"),
        list("1234"),
    ]


def test_without_a_map_a_post_says_how_far_apart_they_are(play):
    assert "Ana is at 0. Bo and Cy are 8 squares further on, at 8." in text(play(duel(top="distance: 8,")))


def test_only_the_first_post_says_how_to_reply_and_a_later_roster_has_only_what_has_changed(play):
    fight = play(duel(top="about: It is dark.,"))
    first = text(fight)
    fight.do("hold longbow")
    second = text(fight)
    assert first.startswith("It is dark.\n")
    assert re.search(r"\nWaiting for Ana\. .*“Yourname: attack Target”\.$", first)
    assert ("Focus 10" in first, "Focus" in second, "dark" in second) == (True, False, False)
    assert second.endswith("[*]Ana 30/30 HP, armed with longbow\n[*]Bo and Cy unhurt\n[/list]\n\nWaiting for Ana.")


def test_conditions_come_and_go_in_plain_sentences(play):
    commands = "effect Bo flanked", "clear Bo flanked", "use bless on Ana"
    told = text(play(duel("opposed-d20"), *commands))
    assert [
        each for each in ("Bo is flanked.", "is no longer flanked.", "She now has bless.") if each not in told
    ] == []


def test_an_undone_strike_is_recalled_only_as_openly_as_the_fight_now_is(play):
    fight = play(duel(foe="spd: 77"))
    post(fight)
    for command in ("openness open", "attack Bo with sword", "undo", "undo"):
        fight.do(command)
    told = text(fight)
    assert ("undone by the GM" in told, "77" in told) == (True, False)


@pytest.mark.parametrize(
    ("openness", "shown"), [("secret", ()), ("totals", ("defense 3",)), ("open", ("defense 3", "Spd 2", "/30"))]
)
def test_a_post_shows_as_much_of_a_foe_as_the_fight_is_open(play, openness, shown):
    fight = play(duel(top=f"openness: {openness},", foe="spd: 2"), "set Ana hp 9/9", "attack Bo with sword dice 5 1")
    told = text(fight).replace("(was 30/30)", "")
    assert tuple(each for each in ("defense 3", "Spd 2", "/30") if each in told) == shown


def test_speech_goes_with_its_turn_and_narration_stands_apart(play):
    commands = "narrate The torch gutters.", "say Ana: Have at you", "attack Bo with longbow", "narrate Bo: attack Ana"
    lines = text(play(duel(), *commands)).splitlines()
    assert "The torch gutters." in lines
    assert any(re.match(r"Ana says, “Have at you\.” .*sho", line) for line in lines)
    assert "The GM narrates, “Bo: attack Ana”" in lines


@pytest.mark.parametrize("flavour", ["discord", "phpbb", "xenforo", "discourse"])
def test_words_and_narration_stay_text_and_never_pass_for_a_sealed_line(play, flavour):
    rng = random.Random(flavour)
    pieces = ["```", "[/code]", "[quote]", "> ", "# ", "@everyone", "§working 1.1", "§end", "§1.1 x", "§R0 undo", " "]
    fight = play(duel())
    for _ in range(6):
        words = "x" + "".join(rng.choices([*pieces, f"§seal 1 0 0 {'0' * 32}"], k=6))
        fight.do(f"narrate {words[1:].lstrip('# ')}.")
        fight.do(f"say Ana: {words}")
    fight.do("stalemate")
    told = "\n".join(post(fight, flavour).parts)
    verdict, story = verify(told), told.partition("§working")[0].rpartition("\n\n")[0]
    assert (verdict.faults, verdict.cautions, story.count("says")) == ([], [], 6)
    kinds = {token.type for token in MarkdownIt().parse(story)} if flavour.startswith("dis") else {"inline"}
    assert kinds - {"paragraph_open", "paragraph_close"} == {"inline"}
    assert not re.search(r"@|§\S|(?<!\\)\[/?(code|quote)", story)


@pytest.mark.parametrize("rules", ["luck-d5", "opposed-d20"])
def test_five_players_usual_round_fits_one_discord_message(rules):
    every, crowded = runpy.run_path(str(HERE.parent.parent / "bench" / "posts.py"))["shares"](rules, "secret", 10)
    assert (every >= 0.9, crowded >= 0.75) == (True, True), (every, crowded)


def test_a_condition_that_ends_as_soon_as_it_begins_is_one_sentence():
    told = paragraph(["Bo is flanked.", "Bo is no longer flanked."], {"Bo": THEY})
    assert told == "Bo is flanked for a moment."


def test_a_post_with_no_story_has_its_seal_last(play, six):
    fight = play(six)
    post(fight)
    fight.do("order from Ansa: attack Chief if hp < 0")
    (told,) = post(fight).parts
    assert told.startswith("**Now**")
    assert told.splitlines()[-1].startswith("§seal 2")


def test_a_turn_that_is_only_a_move_to_where_one_stands_is_still_told(play, six):
    fight = play(six)
    post(fight)
    mover = fight.turn
    fight.do(f"order {mover}: closer nearest")
    assert mover in post(fight).parts[0].partition("**Now**")[0]
