import re

import pytest
from browsing import aim, button, fill_in, row, square
from playwright.sync_api import expect

import affray
from affray.encounter.reader import examples
from affray.table.commands import COMMANDS


def drag(page, start, end):
    page.mouse.move(*square(page, *start))
    page.mouse.down()
    page.mouse.move(*square(page, *end), steps=3)
    page.mouse.up()


def test_a_gm_sets_up_the_worked_example_from_nothing_and_plays_it_to_its_truce(serve, visit, tmp_path):
    server = serve()
    page, player = visit(server.gm_link), visit(server.players_link, phone=True)
    expect(player.get_by_text("The GM is setting up")).to_be_visible()
    page.get_by_label("Rules", exact=True).select_option("luck-d5")
    expect(page.get_by_role("complementary")).to_contain_text("Nobody100%")  # fists with no Strength do nothing
    sheets = [
        ({"Name": "Theordin", "HP": 17, "Spd": 6, "Str": 11, "Unarmed": 5, "Melee": 5}, ["axe"]),
        ({"Name": "Voradiel", "HP": 14, "Spd": 8, "Str": 6, "Melee": 5}, ["staff", "leather"]),
    ]
    for number, (fields, gear) in enumerate(sheets, 1):
        side = page.get_by_role("region", name=f"Side {number}")
        for label, value in fields.items():
            side.get_by_label(label, exact=True).fill(str(value))
        for item in gear:
            side.get_by_label("Add gear").select_option(item)
        side.get_by_text("Tactic, position and notes").click()
        side.get_by_label("In hand").fill("nothing")
    expect(page.get_by_label("Free opening turn")).to_contain_text("Voradiel")
    page.get_by_label("Free opening turn").select_option("Theordin")
    with page.expect_download() as download:
        button(page, "Download").click()
    chance = affray.solve(download.value.path()).win["Party"]
    expect(page.get_by_role("complementary")).to_contain_text(f"Party{chance:.0%}")
    button(page, "Start the fight").click()

    for actor, target, thing, attack, defense in [
        ("Theordin", "Voradiel", "fists", 3, 2),
        ("Voradiel", "Theordin", "staff", 2, 2),
        ("Theordin", "Voradiel", "axe", 1, 2),
        ("Voradiel", "Theordin", None, 5, 3),
        ("Theordin", "Voradiel", None, 5, 1),
    ]:
        aim(page, actor, target, thing)
        expect(page.get_by_text(re.compile(r"\d+% to hit"))).to_be_visible()
        page.get_by_label(f"{actor} attack d5").fill(str(attack))
        page.get_by_label(f"{target} defense d5").fill(str(defense))
        button(page, f"Attack {target}").click()
    expect(page.get_by_role("log")).to_contain_text("14 = Spd 6 + Unarmed 5 + luck 3")
    expect(button(page, re.compile("^Undo"))).to_contain_text("Theordin: attack Voradiel with axe dice 5 | 1")
    expect(page.get_by_role("img", name="The chance of Party has gone from")).to_be_visible()
    button(page, "Truce").click()
    button(page, "Accept").click()
    for each in (page, player):
        expect(each.get_by_role("heading", name="Truce: nobody wins")).to_be_visible()
        expect(row(each, "Theordin")).to_contain_text("9/17 HP")
    expect(row(page, "Voradiel")).to_contain_text("3/14 HP")
    expect(row(player, "Voradiel")).to_contain_text("Near collapse")
    assert affray.load(tmp_path / "party-v-foes.fight").ending == "truce"


HALL = """
rules: opposed-d20
options: {flanking: needs_ally}
map: {width: 10, height: 6}
sides:
  Party:
    - {name: Ana, hp: 20, at: [1, 2], initiative: 30, gear: {name: sword, kind: melee, damage: 1d8}}
    - {name: Bo, hp: 20, at: [1, 3], initiative: 20, attack: 30, gear: {name: mace, kind: melee, damage: 4}}
  Guards:
    - {name: Ogre, hp: 12, at: [4, 2], initiative: 10}
    - {name: Lurker, hp: 5, at: [9, 5], initiative: 1, hidden: yes}
"""


def test_a_fight_on_a_map_is_played_with_a_player_on_a_phone(serve, visit, write):
    server = serve(write(HALL), "--seed", 1)
    page = visit(server.gm_link)
    button(page, "Invite players").click()
    page.get_by_label("A link for").select_option("Bo")
    expect(page.get_by_alt_text("QR code")).to_have_js_property("complete", True)
    phone = visit(page.get_by_label("Link", exact=True).input_value(), phone=True)
    page.keyboard.press("Escape")

    button(page, "Wall").click()
    drag(page, (7, 0), (7, 2))
    expect(page.get_by_role("log")).to_contain_text("3 more squares of wall")
    button(page, "Play").click()
    drag(page, (1, 2), (5, 2))
    expect(phone.locator('[data-name="Ana"]')).to_have_attribute("transform", "translate(5.5 2.5)")
    page.mouse.click(*square(page, 4, 2))
    for label, face in (("Ana attack d20", "15"), ("Ogre defense d20", "2"), ("Ana damage d8", "8")):
        page.get_by_label(label).fill(face)
    expect(button(page, "Flank")).to_have_count(0)
    button(page, "Attack Ogre").click()
    expect(row(phone, "Ogre")).to_contain_text("Badly hurt")

    expect(phone.locator(".dot").first).to_be_visible()
    phone.mouse.click(*square(phone, 3, 2))
    expect(page.get_by_role("log")).to_contain_text("Bo moves to [3, 2].")
    server.do(*["pass"] * 4)
    aim(phone, "Your turn", "Ogre")
    button(phone, "Flank").click()
    expect(row(page, "Ogre")).to_contain_text("Flanked until their next turn")
    expect(phone.get_by_role("textbox")).to_have_count(0)
    button(phone, "Attack Ogre").click()
    expect(row(phone, "Ogre")).to_contain_text("Down")
    assert "Lurker" not in phone.content()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    drag(page, (5, 2), (0, 0))
    expect(button(page, re.compile("^Undo"))).to_contain_text("set Ana at [0, 0]")
    button(page, "Change Lurker").click()
    button(page, "Reveal to players").click()
    expect(row(phone, "Lurker")).to_contain_text("Unhurt")


@pytest.mark.parametrize("example", [name for name in examples() if name != "tunnel"])  # where nobody attacks
def test_in_every_example_an_attack_is_two_clicks(serve, visit, example):
    server = serve(example, "--seed", 1)
    while not (near := server.post("choices", {}).json().get("reaches")):
        server.do("auto")
    page = visit(server.gm_link)
    page.get_by_role("group", name="Target").get_by_role("button", name=near[0]).click()
    expect(page.get_by_text(re.compile(r"% to hit"))).to_be_visible()
    button(page, f"Attack {near[0]}").click()
    expect(button(page, re.compile("^Undo"))).to_contain_text(": attack ")
    button(page, "New fight").click()
    page.get_by_role("button", name=example).click()
    page.get_by_role("button", name=re.compile("^Edit ")).first.click()
    expect(page.get_by_label("Called")).to_be_visible()


def test_every_command_has_a_control_and_the_keyboard_is_enough(serve, visit, write):
    server = serve(write(HALL))
    page = visit(server.gm_link)
    expect(page.locator(".dot").first).to_be_visible()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.get_by_role("application").press(key)
    expect(page.get_by_role("log")).to_contain_text("Ana moves to [3, 2].")
    button(page, "All commands").press("Enter")
    assert {text.lower() for text in page.locator(".menu b").all_inner_texts()} == COMMANDS.keys() - {"clash", "answer"}
    page.get_by_role("button", name=re.compile("^Effect")).press("Enter")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    fill_in(page, "Ogre", "attack", "2", "3")
    expect(row(page, "Ogre")).to_contain_text("Attack +2 for 3 rounds")
    button(page, "Add fighter").press("Enter")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    fill_in(page, "Dire Wolf", "Guards", "2", "7", "", "str", "3")
    expect(row(page, "Dire Wolf 2")).to_contain_text("7/7 HP")
    page.get_by_label("Command", exact=True).fill("sheet Ogre")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Guards, standing, 12/12 HP")


def test_names_stay_text(serve, visit):
    name = "<img src=x onerror=alert(1)>"
    server = serve("tavern")
    server.do(f'set Voradiel name "{name}"')
    page = visit(server.gm_link)
    aim(page, "Theordin", name)
    button(page, f"Attack {name}").click()
    expect(button(page, re.compile("^Undo"))).to_contain_text(f'attack "{name}"')
    expect(page.locator("main img")).to_have_count(0)


def test_an_uploaded_encounter_shows_the_dying_clock_and_first_aid_adds_to_it(serve, visit, write):
    page = visit(serve().gm_link)
    sides = "{A: [{name: Ana, hp: 9, initiative: 9}, {name: Bo, HP: 4/9}], B: {name: Cy, hp: 9}}"
    page.get_by_label("A file").set_input_files(write(f"{{rules: Luck D5, sides: {sides}}}"))
    expect(page.get_by_role("group", name="Bo").get_by_label("HP")).to_have_value("4/9")
    button(page, "Start the fight").click()
    button(page, "Change Bo").click()
    page.get_by_role("dialog").get_by_label("HP", exact=True).fill("4")
    button(page, "Take away").click()
    expect(row(page, "Bo")).to_contain_text("Dying for 4 rounds")
    aim(page, "Ana", "Bo")
    button(page, "Aid").click()
    expect(page.get_by_role("log")).to_contain_text("Bo gains time: dying for 5 rounds.")


def test_a_refusal_is_shown_and_open_pages_come_back_after_a_kill(serve, visit):
    first = serve("tavern")
    page, phone = visit(first.gm_link), visit(first.players_link, phone=True)
    aim(page, "Theordin", "Voradiel")
    page.get_by_label("Theordin attack d5").fill("6")
    button(page, "Attack Voradiel").click()
    expect(page.get_by_role("alert")).to_contain_text("a d5 has no face 6")
    first.do("attack Voradiel dice 3 2")
    first.process.kill()
    expect(phone.get_by_role("alert")).to_contain_text("The connection is lost")
    serve("tavern", port=first.port).do("attack Theordin with staff dice 2 2")
    for each in (page, phone):
        expect(row(each, "Theordin")).to_contain_text("13/17 HP")
        expect(each.get_by_role("log")).to_contain_text("Theordin (fists) hits Voradiel")
        expect(each.get_by_role("alert")).to_have_count(0)
        each.errors[:] = [error for error in each.errors if "Failed to load resource" not in error]


def test_real_dice_stay_with_the_field_that_they_were_typed_in(serve, visit):
    server = serve("alley", "--seed", 1)
    while server.get("fight").json()["turn"] != "Vex":
        server.do("pass")
    page = visit(server.gm_link)
    aim(page, "Vex", "Tough 1")
    page.get_by_label("Vex attack").fill("1 1 1 1 1 1 1 1 1 1 1 1")
    button(page, "Attack Tough 1").click()
    expect(page.get_by_role("alert")).to_contain_text("12 faces given for the d6 (attack)")
    page.get_by_label("Vex attack").fill("6 6")
    page.get_by_label("Tough 1 defense").fill("5 5 5")
    button(page, "Attack Tough 1").click()
    expect(page.get_by_role("log")).to_contain_text("d6![5, 5, 5]")
    page.errors[:] = [error for error in page.errors if "status of 422" not in error]


def test_the_page_tells_apart_strikes_sides_saves_and_hits_for_nothing(serve, visit):
    server = serve("tower", "--seed", 1)
    server.do("set Hale initiative 99", "set Orla initiative 98", "set Hale damage_bonus -20", "set Elemental at 1")
    while server.get("fight").json()["turn"] != "Hale":
        server.do("pass")
    page = visit(server.gm_link)
    aim(page, "Hale", "Elemental")
    page.get_by_label("Strike 2 Hale attack d20").fill("19")
    button(page, re.compile("ttack Elemental")).click()
    expect(page.get_by_role("log")).to_contain_text("No damage")
    aim(page, "Orla", "Elemental", "fireball")
    expect(page.get_by_text(re.compile(r"% to land in full"))).to_be_visible()
    expect(page.locator("progress").first).to_be_visible()
    colours = page.locator("progress").evaluate_all(
        "all => all.map((e) => getComputedStyle(e).getPropertyValue('--side'))"
    )
    assert colours[0] != colours[1]


def test_in_a_block_a_players_link_can_go_first_and_do_nothing_else(serve, visit, write):
    party = "[{name: Ana, hp: 5, initiative: 6}, {name: Bo, hp: 5}, {name: Cy, hp: 5}]"
    server = serve(write(f"{{rules: no-miss, sides: {{A: {party}, B: {{name: Orc, hp: 50, initiative: 1}}}}}}"))
    bo = server.key_of("Bo")
    assert {server.send(each, bo).status_code for each in ("pass", "attack Orc", "turn Cy", "turn Ana")} == {403}
    phone = visit(server.link_of("Bo"), phone=True)
    button(phone, "Go first").click()
    aim(phone, "Your turn", "Orc")
    button(phone, "Attack Orc").click()
    expect(phone.get_by_role("heading", name="Ana\u2019s turn")).to_be_visible()
    assert server.send("turn Bo", bo).status_code == 403


def test_a_phone_takes_another_weapon_in_hand_and_delays(serve, visit, write):
    sides = "{A: {name: Ana, hp: 9, initiative: 2, gear: [sword, axe]}, B: {name: Bo, hp: 9, initiative: 1}}"
    page = visit(serve(write(f"rules: luck-d5\nsides: {sides}")).link_of("Ana"), phone=True)
    button(page, "axe").click()
    button(page, "Hold axe").click()
    expect(page.get_by_role("log")).to_contain_text("Ana now holds axe.")
    page.get_by_label("Delay").select_option("Until after Bo")
    expect(page.get_by_role("heading", name="Bo\u2019s turn")).to_be_visible()


def test_the_gm_calls_a_skill_for_each_fighter_of_an_attack(serve, visit, write):
    skill = "traits: {name: guile, attack: +2, defense: +3, per_attack: yes}"
    sides = f"{{A: {{name: Ana, hp: 9, initiative: 2, {skill}}}, B: {{name: Bo, hp: 9, initiative: 1, {skill}}}}}"
    page = visit(serve(write(f"rules: luck-d5\nsides: {sides}")).gm_link)
    aim(page, "Ana", "Bo")
    for name in ("Guile", "Against guile", "Attack Bo"):
        button(page, name).click()
    expect(page.get_by_role("log")).to_contain_text(re.compile("guile 2.*guile 3"))
