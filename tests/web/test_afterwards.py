"""Between fights on the page: loot, rest, healing and what is left of a day."""

import re

import pytest
from browsing import aim, button, field, row, sheet
from playwright.sync_api import expect

import affray

TESS = "{name: Tess, hp: 9, spd: 9, gear: [dagger, shortbow, {name: potion, kind: heal, amount: 3, uses: 2}]}"
MARSH = f"""
rules: luck-d5
tactic: plain
sides:
  Party: [{TESS}, {{name: Bram, hp: 12, spd: 1}}]
  Foes: [{{name: Orc, hp: 9, spd: 2, gear: [axe, {{name: charm, adds: {{spd: 1}}}}]}}]
"""
FORD = "rules: opposed-d20\ntactic: plain\nsides:\n  Party: [%s]\n  Foes: [{name: Rat, hp: 2}]\n"
WREN, ULF = "{name: Wren, hp: 16, gear: {name: sword, kind: melee, damage: 1d8}}", "{name: Ulf, hp: 20}"


def member(page, name):
    return page.get_by_role("list", name="The party").get_by_role("listitem").filter(has_text=name)


def test_loot_is_given_and_the_party_healed_with_no_yaml(serve, visit, write):
    server = serve(write(MARSH))
    page = visit(server.gm_link)
    dialog = page.get_by_role("dialog")
    server.do("effect Orc flanked for 3 rounds", "set Bram hp 0", "set Tess hp 2", "set Orc hp 0")
    expect(member(page, "Bram")).to_contain_text(re.compile(r"Down Dying for \d rounds"))
    expect(page.get_by_text("the count starts afresh")).to_be_visible()
    expect(row(page, "Bram")).to_contain_text("Dying")
    expect(row(page, "Orc")).not_to_contain_text("Flanked")
    button(page, "Heal the party").click()
    expect(member(page, "Bram")).to_have_text("Bram12/12 HP")
    expect(member(page, "Tess")).to_have_text("Tess9/9 HP")

    ring = {"Called": 'Ring #1, "old"', "Amount": "+1"}
    for label, typed in (("charm, from Orc", {}), ("plate", {}), ("Something new…", ring), ("potion (1 more use)", {})):
        button(page, "Give gear").click()
        field(dialog, "Gear").select_option(label=label)
        if typed:
            field(dialog, "What it does").select_option(label="Adds to armor")
        for name, text in typed.items():
            field(dialog, name).fill(text)
        button(dialog, "Give").click()
        expect(dialog).to_be_hidden()
    button(page, "Change Tess").click()
    button(dialog, re.compile("^Take Take one")).click()
    field(dialog, "Gear").select_option(label="shortbow")
    button(dialog, "Take").click()
    expect(dialog).to_be_hidden()
    tess = server.get("fight").json()["sheets"]["Tess"]
    assert {each["name"] for each in tess["gear"]} == {"dagger", "potion", "charm", "plate", ring["Called"]}

    button(page, "Change Tess").click()
    button(dialog, re.compile("^Set")).click()
    dialog.get_by_label("Key").fill("gear")
    expect(dialog.get_by_label("Value")).to_have_value(re.compile(r"^\[dagger, .*uses: 3"))
    button(dialog, "Set").click()
    expect(dialog).to_be_hidden()
    assert server.get("fight").json()["sheets"]["Tess"] == tess


def test_a_command_of_the_gm_leaves_the_turns_choices_alone(serve, visit, write):
    server = serve(write(MARSH))
    page = visit(server.gm_link)
    aim(page, "Tess", "Orc", "shortbow")
    server.do("add Rat to Foes hp 2")
    expect(page.get_by_role("group", name="Target")).to_contain_text("Rat")
    expect(page.get_by_role("button", pressed=True)).to_have_text([re.compile("shortbow"), re.compile("Orc")])
    server.do("remove Orc")
    expect(page.get_by_text("Choose a target")).to_be_visible()
    expect(page.get_by_role("button", pressed=True)).to_have_text([re.compile("shortbow")])


@pytest.mark.parametrize(("command", "hp"), [("rest 1", "5/20"), ("rest 1 Party", "7/20"), ("rest 1 Foes", "5/20")])
def test_a_rest_that_names_the_partys_side_includes_those_who_sat_out(write, command, hp):
    first = affray.load(write(FORD % f"{WREN}, {ULF}"))
    first.do("set Ulf hp 5")
    second = affray.load(write(FORD % WREN, "next.yaml"), carry=first)
    second.do("set Rat hp 0")
    second.do(command)
    assert second.party().rows()[1]["hp"] == hp


def test_a_day_goes_on_from_where_its_party_is(serve, visit, write):
    for name in ("ford", "reeds", "den"):
        write(FORD % f"{WREN}, {ULF}", f"{name}.yaml")
    write("day: [ford.yaml, reeds.yaml, rest 3, den.yaml]", "day.yaml")
    server = serve()
    server.post("folder/play", {"file": "ford.yaml"})
    server.do("set Ulf hp 5", "set Rat hp 0")
    server.stop()
    server = serve()
    page = visit(server.gm_link)
    button(page, "On to reeds").click()
    button(sheet(page, "Ulf"), "Sit out").click()
    button(page, "Start the fight").click()
    expect(row(page, "Rat")).to_contain_text("2/2")
    server.do("set Rat hp 0")
    button(page, "Rest the party").click()
    expect(member(page, "Ulf")).to_contain_text("7/20 HP")
    server.do("undo")
    page.get_by_label("Rest Ulf too").uncheck()
    button(page, "Rest the party").click()
    expect(page.get_by_text("Rested 1 hour")).to_be_visible()
    expect(member(page, "Ulf")).to_contain_text("5/20 HP")

    server.post("folder/rename", {"file": "reeds.fight", "name": "Second"})
    server.post("folder/rename", {"file": "ford.fight", "name": "First"})
    server.post("folder/reopen", {"file": "First.fight"})
    expect(page.get_by_text("This party has already gone on")).to_be_visible()
    button(page, "Reopen Second").click()
    expect(page.get_by_text("Saved in Second.fight")).to_be_visible()

    page.goto(server.gm_link.replace("/?", "/day?file=day.yaml&"))
    field(page, "The party starts").select_option("Second.fight")
    expect(page.get_by_role("columnheader")).to_have_text(["3. denafter 2 hours of rest"], timeout=120_000)
    expect(button(page, "Start fight 3")).to_be_visible()
    field(page, "From fight").select_option("1")
    expect(page.get_by_role("columnheader")).to_have_text(["2. reeds", "3. denafter 3 hours of rest"])
