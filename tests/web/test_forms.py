import random
import re

import pytest
from browsing import aim, button, row
from playwright.sync_api import expect

from affray.refusal import Refused
from affray.table.commands import COMMANDS
from affray.web.forms import blanks, filled

DUEL = """
rules: opposed-d20
sides:
  Party: [{name: Ana, hp: 20/30, initiative: 9}]
  "Foes #1": [{name: Ogre, hp: 10/40, initiative: 1}]
"""
PIECES = [
    *("for", "to", "with", "dice", "as", "hp", "speed", "then", "Hex", "#2", "#", "+2", "-", "5", "a,b", "x:", "="),
    *('"', "'", 'the "Red"', "O'Brien", "\u201cold\u201d", "[a]", "{", "\\", "é", "3 rounds"),
]


def submit(page, word, **fields):
    button(page, "All commands").click()
    page.locator(".menu button", has=page.get_by_text(word, exact=True)).click()
    for label, value in fields.items():
        control = page.get_by_role("dialog").get_by_label(re.compile(f"^{label}")).first
        control.select_option(label=value) if control.evaluate("e => e.options") else control.fill(value)
    button(page.get_by_role("dialog"), word).click()


def refused(page, text):
    expect(page.get_by_role("alert")).to_contain_text(text)
    page.errors[:] = [error for error in page.errors if "status of 422" not in error]


def test_text_typed_in_a_form_arrives_whole(serve, visit, write):
    page = visit(serve(write(DUEL)).gm_link)
    for label in ("Marked for death", "Hex #2"):
        submit(page, "Effect", Name="Ogre", Stat="attack", Change="-1", Rounds="3", Label=label)
        expect(row(page, "Ogre")).to_contain_text(f"{label} for 3 rounds")
    submit(page, "Clear", Name="Ogre", Condition="Hex #2")
    expect(row(page, "Ogre")).not_to_contain_text("Hex")
    name = 'Born to "Run" #1'
    submit(page, "Add", Name=name, Side="Out for hp #3", HP="5/8", Key="Notes", Value="speed 9 # [")
    expect(row(page, name)).to_contain_text("Out for hp #3")
    submit(page, "Sheet", Name=name)
    expect(page.get_by_role("dialog")).to_contain_text("notes: speed 9 # [")
    button(page, "Close").click()
    submit(page, "Set", Name=name, Key="name", Value="[Boss] with dice")
    expect(row(page, "[Boss] with dice")).to_contain_text("5/8 HP")
    submit(page, "Stalemate", Reason="door #2 is shut")
    expect(page.get_by_role("log")).to_contain_text("door #2 is shut")


@pytest.mark.parametrize("seed", range(4))
def test_any_text_arrives_whole_as_a_name_a_side_a_note_a_label_or_a_reason(play, seed):
    rng = random.Random(seed)
    for _ in range(40):
        name, side, note, label, renamed, reason = texts = [
            " ".join(rng.choices(PIECES, k=rng.randint(1, 3))) for _ in range(6)
        ]
        fight = play(DUEL)
        for word, *values in [
            ("add", name, side, "", "5", "", "notes", note, "speed", "2"),
            ("effect", name, "attack", "2", "3", label),
            ("set", name, "name", renamed),
            ("stalemate", reason),
        ]:
            events = fight.do(filled(COMMANDS[word], values))
        added = fight.show()["fighters"][-1]
        assert (added["name"], added["side"], added["conditions"]) == (renamed, side, [label]), texts
        assert reason in events[0]["text"]
        assert f"notes: {note}" in [event["text"] for event in fight.do(filled(COMMANDS["sheet"], [renamed]))]


@pytest.mark.parametrize(
    ("word", "values", "cause"),
    [
        ("order", ["Ana", "attack Hex #B", "", "pass"], "the # would start a remark"),
        ("set", ["Ana", "gear", "[{name: Hex #B}]"], "the # would start a remark"),
        ("set", ["Ana", "notes", "a\" b' c\u2019 d\u201d e"], "too many kinds of quotation mark"),
        ("wall", ["1", "1", "3", ""], "Y is empty"),
        ("attack", ["Ogre", "", "2 dice 20"], "Change should be a whole number"),
        ("attack", ["Ogre", "", "", "20 with axe"], "a face should be a whole number"),
    ],
)
def test_a_form_refuses_what_its_command_would_cut_short_or_misread(word, values, cause):
    with pytest.raises(Refused, match=cause):
        filled(COMMANDS[word], values)


def test_a_condition_is_not_taken_for_the_rest_of_another_fighters_name(play):
    fight = play(DUEL, 'add "Ogre Hexer" to Party hp 5', "effect Ogre attack +1 as Hex")
    fight.do(filled(COMMANDS["clear"], ["Ogre", "Hex"]))
    assert not any(each["conditions"] for each in fight.show()["fighters"])


def test_the_effect_form_says_that_a_condition_keeps_its_own_name_and_changes(serve, visit, write):
    page = visit(serve(write(DUEL)).gm_link)
    for label, value in (("Label", "Cornered"), ("Change", "-2")):
        submit(page, "Effect", Name="Ogre", Stat="Flanked", **{label: value})
        refused(page, f"a condition of the rule set, so it keeps its own name and changes. Leave {label} empty.")
        button(page, "Close").click()
    submit(page, "Effect", Name="Ogre", Stat="Flanked", Rounds="2")
    expect(row(page, "Ogre")).to_contain_text("Flanked for 2 rounds")


@pytest.mark.parametrize(
    ("values", "condition", "level"),
    [
        (["frightened", "2"], "frightened", 2),
        (["", "", "2", "", "", "", "yes"], "stunned", None),
        (["ac", "-1", "2", "Hex for 2", "-1", "reaction", "yes"], "Hex for 2", None),
    ],
)
def test_the_effect_form_gives_a_level_a_stun_or_a_change_each_turn(play, values, condition, level):
    fight = play("{rules: three-actions, opener: A, sides: {X: {name: A, hp: 9}, Y: {name: B, hp: 9, count: 2}}}")
    fight.do(filled(COMMANDS["effect"], ["B 1\nB 2", *values], fight.scene.rules))
    for each in fight.show()["fighters"][1:]:
        assert (each["conditions"], each.get("levels", {}).get(condition)) == ([condition], level)


def test_every_blank_of_every_form_reaches_its_command():
    for command in COMMANDS.values():
        values = [str(101 + at) for at, _ in enumerate(blanks(command))]
        said = filled(command, values).replace("stuns", str(100 + len(values)))  # the last blank is only yes or no
        assert sorted(re.findall(r"\d+", said)) == values


def test_a_number_field_is_refused_as_typed_and_never_read_as_another_number(serve, visit, write):
    server = serve(write(DUEL))
    page = visit(server.gm_link)
    button(page, "Change Ana").click()
    page.get_by_role("dialog").get_by_label("HP", exact=True).press_sequentially("1x4")
    button(page, "Take away").click()
    refused(page, "should be a whole number, but is '-1x4'")
    button(page, "Close").click()
    page.get_by_label("Move from").press_sequentially("0x2")
    button(page, "Move").click()
    refused(page, "should be a whole number, but is '0x2'")
    aim(page, "Ana", "Ogre")
    for typed in ("1d4", "1.5"):
        page.get_by_label("Adjust").clear()
        page.get_by_label("Adjust").press_sequentially(typed)
        expect(page.get_by_text(f"The adjustment should be a whole number, but is '{typed}'")).to_be_visible()
        expect(button(page, "Attack Ogre")).to_have_count(0)
    page.get_by_label("Adjust").fill("+3")
    page.get_by_label("Ana attack d20").fill("x")
    button(page, "Attack Ogre").click()
    refused(page, "A face should be a whole number, but is 'x'")
    assert server.get("fight").json()["version"] == 0
    page.get_by_label("Ana attack d20").fill("7")
    button(page, "Attack Ogre").click()
    expect(button(page, re.compile("^Undo"))).to_contain_text("attack Ogre with fists +3 dice 7")


def test_the_forms_for_resting_offer_fighters_sides_and_everyone(serve, visit, write):
    server = serve(write(DUEL))
    server.do("stalemate")
    page = visit(server.gm_link)
    submit(page, "Rest", Hours="1.5", Name="All of Foes #1")
    expect(page.get_by_role("log")).to_contain_text("Ogre rests")
    expect(page.get_by_role("log")).not_to_contain_text("Ana rests")
    for word in ("Rest", "Meditate"):
        button(page, "All commands").click()
        button(page.get_by_role("dialog"), re.compile(f"^{word}")).click()
        expect(page.get_by_role("dialog").get_by_role("option")).to_have_text(
            ["", "Ana", "Ogre", "All of Party", "All of Foes #1", "Everyone"]
        )
        button(page, "Close").click()
    submit(page, "Rest", Hours="8", Name="Everyone")
    expect(row(page, "Ana")).to_contain_text("30/30 HP")
    expect(row(page, "Ogre")).to_contain_text("40/40 HP")
