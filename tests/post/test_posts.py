import json
import random
import re

import pytest
from markdown_it import MarkdownIt

import affray
from affray.post import post, verify
from affray.rules.sources import built_in

FLAVOURS = ["phpbb", "xenforo", "discord", "discourse"]
HOSTILE = [
    *("@everyone", "<@&123>", "<#1>", "[b]", "[/quote]", "[/spoiler]", "[url=x]y", "[[i]", "[*]", "[/details]"),
    *("**", "_x_", "||", "`", "```", "~~", "\\", "# ", "> ", "- ", "1. ", "<b>", "&amp;", "[a](b)", "![a](b)", "$"),
    *("http://x.example", "www.x.example", ":smile:", "{target}", "{0.__class__}", "§2.1 x", "§R1 undo", "😀", " "),
    *("§working 1.1", "§end", "§"),
]


def text(fight, flavour="discord", **more):
    return "\n\n".join(post(fight, flavour, **more).parts)


def duel(*names, rules="luck-d5"):
    sides = {
        name: {"name": name, "hp": 9, "initiative": -at, "gear": [{"name": name, "kind": "melee", "damage": 3}]}
        for at, name in enumerate(names)
    }
    return json.dumps({"rules": rules, "sides": sides}, ensure_ascii=False)


def test_a_post_tells_only_what_is_new_with_the_roster_and_who_is_next(play, six):
    fight = play(six, "attack Chief dice 5 1")
    assert "Ansa on Chief" in text(fight)
    fight.do("attack Bram dice 5 1")
    second = text(fight)
    assert "Ansa on Chief" not in second
    assert "defense 12 = Spd 7 + Melee 4 + luck 1" in second
    assert "- Bram 55/60 HP" in second
    assert second.endswith("Waiting for Bram, then Cato and Ansa.")


def test_the_command_line_keeps_its_mark_and_never_loses_a_post(play, six, cli, tmp_path):
    fight = play(six, "auto", seed=None, save=tmp_path / "f.fight")
    first, again = (cli("post", "f.fight", "--format", "bbcode", "--json") for _ in range(2))
    assert (first.stderr, "nothing is new" in again.stderr) == ("", True)
    assert json.loads(first.stdout)["parts"] == json.loads(again.stdout)["parts"]
    fight.do("undo", version=1)  # a post makes no other terminal stale
    fight.do("set Ansa name Zed")
    assert post(fight).number == 2
    earlier = cli("post", "f.fight", "--format", "BB-Code", "--again", 1)
    assert earlier.stdout.strip() == json.loads(first.stdout)["parts"][0]


@pytest.mark.parametrize(("wish", "why"), [({"again": 2}, "no post 2"), ({"format": "html"}, "unknown format")])
def test_a_post_that_cannot_be_given_is_refused_and_leaves_no_mark(play, six, wish, why):
    fight = play(six)
    with pytest.raises(affray.Refused, match=why):
        post(fight, **wish)
    assert fight.history.posts == []


def test_posting_moves_no_die(play, six):
    quiet, posted = play(six), play(six)
    post(posted)
    assert posted.do("auto") == quiet.do("auto")


def test_a_post_keeps_the_gms_secrets_unless_asked_for_all(play, six):
    fight = play(six, "add Lurker to Raiders hp 7", "undo", "add Lurker to Raiders hp 7 hidden yes", "set Lurker hp 6")
    for command in ("order Chief: attack Cato dice 5 1", "order Raider 1: flee", "attack Chief dice 5 1"):
        fight.do(command)
    everything, seen = text(fight, everything=True), text(fight)
    for secret in ("Lurker", "/43", "Spd 8"):
        assert (secret in everything, secret in seen) == (True, False)
    assert "flee" not in seen


def test_a_later_post_says_what_was_undone_or_corrected(play, six):
    fight = play(six, "attack Chief")
    post(fight)
    fight.do("fix 1 attack Raider 1")
    corrected = text(fight)
    assert "no longer stands" in corrected
    assert re.search(r"R1 corrected by the GM at R2, with 2 dice\. It was: Ansa \(sword\) .* Chief", corrected)
    assert "Ansa on Raider 1" in corrected
    fight.do("pass")
    fight.do("undo")
    assert not post(fight).new


def test_a_reroll_between_two_posts_is_marked_as_are_typed_dice_and_overrides(play, six):
    fight = play(six)
    post(fight)
    for command in ("attack Chief", "undo", "attack Chief +2 dice 5", "adjust Chief hp +3"):
        fight.do(command)
    told = text(fight)
    for mark in (
        "R1 undone by the GM at R2, with 2 dice",
        "1 face typed by the GM",
        "+2 by the GM",
        "adjust, on Chief",
    ):
        assert mark in told


SPY = """
rules: luck-d5
sides:
  Party: [{name: Ann, hp: 20, initiative: 9, spd: 9, str: 10, melee: 5, gear: sword}]
  Foes: [{name: Orc, hp: 1, initiative: 1, gear: mace}, {name: Spy, hp: 9, initiative: 7, spd: 7, hidden: yes}]
"""


@pytest.mark.parametrize("bonus", [-19, 9])
def test_a_strike_on_a_hidden_fighter_is_told_with_the_attackers_own_working(play, bonus):
    told = text(play(SPY, f"attack Spy {bonus:+} dice 1 5"))
    assert re.search(rf"Ann on something unseen, \w+; attack {15 + bonus} = Spd 9", told)
    assert f"(2 faces typed by the GM.) ({bonus:+} by the GM.)" in told
    assert not re.search("Spy|Spd 7", told)


def test_a_fighter_who_is_no_longer_hidden_appears(play):
    told = text(play(SPY, "set Spy hidden no", "set Orc hidden no"))
    assert re.findall(r"\w+ appears", told) == ["Spy appears"]


def test_a_weighted_roll_against_a_visible_fighter_is_marked_though_the_miss_is_unseen(play):
    told = text(play(SPY, "pass", "attack Ann dice 1 5"))
    assert "2 faces typed by the GM, in a roll that concerns Ann (R2)" in told
    assert not re.search("Spy|unseen", told)
    assert "typed" not in text(play(SPY, "pass", "set Orc hidden yes", "attack Orc dice 1 5"))


def test_a_correction_is_owned_up_to_though_its_fighter_was_hidden_by_a_later_post(play):
    fight = play(SPY, "pass", "pass")
    post(fight)
    for command in ("attack Ann dice 1 5", "set Orc hidden yes"):
        fight.do(command)
        assert post(fight).new
    fight.do("undo")
    fight.do("undo")
    assert "Correction: part of what was posted no longer stands" in text(fight)


@pytest.mark.parametrize(
    ("distance", "command", "told"),
    [
        (0, "closer Orc", []),
        (3, "closer Orc", ["Ann moves up to Orc."]),
        (30, "closer Orc", ["Ann moves 6 squares toward Orc."]),
        (3, "away Orc", ["Ann moves 6 squares away from Orc."]),
        (3, "auto", ["Ann closes in"]),
        (3, "move -1", ["Ann moves 1 square away from Orc."]),
        (3, "closer Spy", ["Ann moves 4 squares away from Orc."]),
    ],
)
def test_a_move_is_told_by_whom_it_was_about_and_standing_still_is_not_told(play, distance, command, told):
    fight = play(f"distance: {distance}{SPY}", f"set Spy at {-5 * bool(distance)}", command)
    assert re.findall(r"(?m)^Ann (?:moves .*?\.|closes in|stays)", text(fight)) == told


@pytest.mark.parametrize("everything", [False, True])
@pytest.mark.parametrize(("at", "told"), [(5, "Ann moves up to Theo."), (20, "Ann moves 6 squares toward Theo.")])
def test_a_move_to_a_friend_is_not_told_as_one_to_the_foe_beside_him(play, everything, at, told):
    fight = play(SPY, f"add Theo to Party hp 5 initiative 0 at {at}", f"set Orc at {at - 1}", "closer Theo")
    assert told in text(fight, everything=everything)


def test_a_hidden_foes_win_is_told_as_a_win_and_names_nobody(play):
    told = text(play(SPY, "set Spy side Shades", "remove Orc", "set Ann hp 0"))
    assert told.count("Victory for something unseen") == 2
    assert not re.search("nobody left|Spy|Shades", told)


def test_a_post_tells_that_the_fight_is_on_again_and_the_thread_still_verifies(play):
    fight = play(SPY, "remove Spy", "attack Orc dice 5 1")
    thread = text(fight)
    fight.do("add Troll to Foes hp 5")
    told = text(fight)
    assert "The fight is on again." in told
    list(fight.play_out())
    verdict = verify("\n".join([thread, told, text(fight)]))
    assert (verdict.faults, verdict.posts) == ([], [1, 2, 3])


def test_an_override_says_what_changed_only_on_the_players_side_and_never_the_gms_notes(play):
    told = text(play(SPY, "adjust Ann hp -3", "set Ann str 4", "set Ann notes cursed", "set Orc str 77"))
    assert "adjust, on Ann: has 17/20 HP (was 20/20)" in told
    assert "set, on Ann: str set to 4" in told
    assert not re.search("cursed|set to 77", told)


def test_a_remark_follows_its_strike_and_a_fall_is_told_once(play):
    (turn,) = (line for line in text(play(SPY, "remove Spy", "attack Orc dice 5 1")).splitlines() if "GM.)" in line)
    assert "sword (7 damage rolled). (2 faces typed by the GM.) Orc goes down! " in turn
    assert "dying" not in turn


def test_wordings_vary_and_a_miss_reads_differently_from_a_block(play):
    def wordings(face):
        fight = play(duel("Ana", "Bo"), "set Bo spd 3", *[f"attack Bo dice {face} 5", "pass"] * 3)
        return {line for line in text(fight).splitlines() if "typed" in line and not line.startswith(">")}

    misses, blocks = wordings(1), wordings(4)
    assert (len(misses), len(blocks), misses & blocks) == (3, 3, set())


@pytest.mark.parametrize("rules", built_in())
def test_every_built_in_rule_set_has_wordings_for_all_its_results(play, rules):
    read = play(duel("Ana", "Bo", rules=rules)).scene.rules
    assert [result.name for result in read.results if len(read.narration[result.name]["other"]) < 2] == []


@pytest.mark.parametrize(
    ("house", "told"),
    [
        ('narration: {hit: "Thwack, says {actor} to { Target }."}', "Thwack, says Ana to Bo ("),
        ("narration: none", "and hits Bo ("),
        ("results: {miss: none, graze: {when: attack > 0, says: grazes}}", "and grazes Bo."),
    ],
)
def test_house_rules_change_the_wordings_or_get_plain_ones(play, write, house, told):
    write(f"extends: luck-d5\n{house}", "house.yaml")
    assert told in text(play(duel("Ana", "Bo", rules="house.yaml"), "attack Bo dice 5 1"))


@pytest.mark.parametrize(
    ("narration", "why"),
    [
        ('{hit: "{actor.__class__}"}', "unknown placeholder"),
        ('{down: "{target} falls"}', "unknown placeholder"),
        ('{hit: "{actor hits"}', "no partner"),
        ("{hit: [{actor}]}", "in quotes"),
        ("{hit: []}", "from 1 to"),
        ("{blokced: x}", "Did you mean 'blocked'"),
    ],
)
def test_a_bad_wording_is_refused_with_its_line(play, write, narration, why):
    write(f"extends: luck-d5\nnarration: {narration}", "house.yaml")
    with pytest.raises(affray.Refused, match=f"house.yaml.*2.*{why}"):
        play(duel("Ana", "Bo", rules="house.yaml"))


def markup(part, flavour):
    """What a forum would take for markup."""
    if flavour in ("phpbb", "xenforo"):
        return re.findall(r"\[/?[A-Za-z*][^\]]*\]", part)
    tokens = MarkdownIt("commonmark").enable(["strikethrough", "table"]).parse(part)
    kinds = [each.type for token in tokens for each in (token, *(token.children or ()))]
    return [kind for kind in kinds if kind not in ("text", "softbreak")] + re.findall(r"(?<!\\)\[/?details|\|\|", part)


@pytest.mark.parametrize("seed", range(25))
def test_a_name_stays_text(play, seed):
    rng = random.Random(seed)
    names = [" ".join("".join([*rng.choices(HOSTILE, k=4), end, rng.choice(HOSTILE)]).split()) for end in "AB"]
    tame, wild = play(duel("Ana", "Bo"), seed=seed), play(duel(*names), seed=seed)
    for fight in (tame, wild):
        list(fight.play_out())
        post(fight)
    for flavour in FLAVOURS:
        told, harmless = (text(fight, flavour, everything=True) for fight in (wild, tame))
        same = list if flavour != "discord" else set  # longer names make more parts
        assert same(markup(told, flavour)) == same(markup(harmless, flavour)), names
        assert not re.search(r"@|://|www\.\w|:smile:|<#\d", told)
        assert verify(told).ok
    page = MarkdownIt().render(text(wild, "discourse")).replace("\u2060", "").replace("\uff20", "@").replace("§ ", "§")
    assert MarkdownIt().utils.escapeHtml(names[0]) in page


def lines_of(parts):
    lines = (line.removeprefix("> ") for part in parts for line in part.splitlines())
    return sorted(
        line for line in lines if line and not line.startswith(("```", "[details", "[/details", "§working", "§end"))
    )


def test_discord_gets_parts_within_its_limit_with_whole_turns_and_nothing_cut(play, six):
    fight = play(six, "delegate Raiders", "delegate Wardens")
    parts, whole = post(fight, "markdown").parts, post(fight, "discourse").parts
    assert (len(parts) > 3, len(whole)) == (True, 1)
    assert max(map(len, parts)) <= 2000
    assert not [part for part in parts if part.startswith("§seal") or part.endswith("**")]
    assert lines_of(parts) == lines_of(whole)


def test_a_turn_or_a_roster_longer_than_a_part_is_split_with_nothing_cut(play):
    name = "😀*" * 40
    fight = play(f"""
        rules: opposed-d20
        sides:
          Red: {{name: "{name}", hp: 9, initiative: 99, attacks: 40, gear: [{{name: axe, kind: melee, damage: 400d2}}]}}
          Blue: {{name: Rat, hp: 90000, count: 120}}
        """)
    for command in ("auto", "stalemate"):
        fight.do(command)
    post(fight)
    parts = post(fight, "discord", everything=True).parts
    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) <= 2000
    assert all(part.count("```") % 2 == 0 for part in parts)
    whole = "".join(parts)
    assert whole.count("😀") == text(fight, "phpbb", everything=True).count("😀") > 40 * 80
    assert set(re.findall(r"Rat (\d+)", whole)) == set(map(str, range(1, 121)))
    assert verify("\n".join(parts)).ok


def test_bare_bbcode_keeps_to_the_tags_that_phpbb_comes_with(play, six):
    tags = set(re.findall(r"\[/?([a-z*]+)", text(play(six, "auto"), "bbcode")))
    assert tags == {"b", "quote", "list", "*", "code"}


def test_one_who_only_advances_is_not_also_said_to_hold_back(play):
    sides = "{A: {name: Ana, hp: 5, spd: 9}, B: {name: Bo, hp: 5}}"
    text = "\n".join(post(play(f"rules: luck-d5\ndistance: 20\nsides: {sides}", "auto"), "bbcode").parts)
    assert "Ana moves 6 squares toward Bo." in text.splitlines()
