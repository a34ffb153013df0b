"""The fight's pages, under rules with budgets, reactions, areas and no turns."""

import re

from browsing import aim, button, field, row, square
from playwright.sync_api import expect

GUARD = """
rules: three-actions
distance: 1
sides:
  Party: {name: Ana, hp: 30, initiative: 2, ac: 15, traits: watchful, gear: shield, actions: raise shield}
  Foes: {name: Bo, hp: 30, initiative: 1, attack: 10, gear: {name: saw, kind: melee, damage: 1d6, frightens: yes}}
"""
VAULT = """
rules: opposed-d20
map: {width: 9, height: 3, walls: [[6, 0], [6, 1], [6, 2]]}
sides:
  Party:
    - {name: Mage, at: [0, 1], initiative: 9, hp: 9, attack: 50,
       actions: {name: blast, kind: magic, damage: 3, area: 2}}
    - {name: Pal, at: [3, 0], hp: 20, initiative: 3}
  Foes:
    - {name: Near, at: [5, 1], hp: 20, initiative: 2}
    - {name: Behind, at: [7, 1], hp: 20, initiative: 1}
    - {name: Lurker, at: [4, 2], hp: 20, initiative: 0, hidden: yes}
"""


def turn(page):
    return page.get_by_role("region", name="Turn")


def test_a_turn_of_several_deeds_is_played_and_a_phone_answers_off_its_turn(serve, visit, write):
    server = serve(write(GUARD), "--seed", 1)
    page, phone = visit(server.gm_link), visit(server.link_of("Ana"), phone=True)
    button(phone, re.compile("^raise shield 1 action")).click()
    button(phone, "Use raise shield").click()
    expect(turn(phone)).to_contain_text("2/3 actions")
    button(phone, "End turn").click()

    aim(page, "Bo", "Ana")
    page.get_by_label("Bo attack d20").fill("20")
    page.get_by_label("Bo damage d6").fill("4")
    phone.mouse.wheel(0, 2000)
    button(page, "Attack Ana").click()
    expect(phone.get_by_role("heading", name="You are asked")).to_be_in_viewport()
    expect(page.get_by_label("Chance of winning")).to_contain_text("on Auto")
    button(phone, re.compile("^Use block 1 reaction")).click()
    expect(row(phone, "Ana")).to_contain_text(re.compile("25/30 HP.*0/1 reaction.*Frightened 2"))
    expect(page.get_by_role("log")).to_contain_text("damage falls by 3, to 5")

    server.do("adjust Ana reaction +1", "attack Ana dice 15 4")
    button(phone, "Always block").click()
    expect(row(page, "Ana")).to_contain_text("24/30 HP")
    button(page, "End turn").click()
    button(phone, "Reactions").click()
    button(phone.get_by_role("group", name="block"), "Ask me").click()
    expect(page.get_by_role("log")).to_contain_text("Ana is asked about block from now on")


def test_a_move_that_draws_a_question_holds_back_the_attack_that_was_to_follow(serve, visit, write):
    far = GUARD.replace("Party: {", "Party:\n  - {name: Cy, hp: 9, at: 5, initiative: 0}\n  - {")
    server = serve(write(far), "--seed", 1)
    server.do("pass")
    page = visit(server.gm_link)
    aim(page, "Bo", "Cy")
    button(page, "Move and attack Cy").click()
    page.get_by_label("Ana attack d20").fill("19")
    page.get_by_label("Ana damage d4").fill("3")
    button(page, re.compile("^Use opportunity")).click()
    expect(row(page, "Bo")).to_contain_text("27/30 HP")
    expect(button(page, "Attack Cy")).to_be_visible()
    expect(turn(page)).to_contain_text("2/3 actions")


def test_an_area_is_shown_before_it_is_cast_and_a_phone_is_not_shown_the_hidden(serve, visit, write):
    server = serve(write(VAULT), "--seed", 1)
    page, phone = visit(server.gm_link), visit(server.link_of("Mage"), phone=True)
    for each, caught in ((page, "Pal, Near, Lurker"), (phone, "Pal, Near")):
        button(each, re.compile("^blast")).click()
        expect(each.get_by_text("to see whom it takes in")).to_be_visible()
        each.mouse.click(*square(each, 5, 0))
        expect(turn(each)).to_contain_text(f"Takes in {caught}. Catches a friend: Pal")
        covered = set(re.findall(r"M(\d) (\d)", each.locator(".map .area").get_attribute("d")))
        assert covered == {(x, y) for x in "345" for y in "012"}
    assert "Lurker" not in phone.content()
    button(phone, "Use blast at 5, 0").click()
    button(phone, "Yes, do it").click()
    for name, hp in {"Pal": 17, "Near": 17, "Lurker": 17, "Behind": 20}.items():
        expect(row(page, name)).to_contain_text(f"{hp}/20 HP")
    assert "Lurker" not in phone.content()


def test_a_clash_takes_real_dice_and_the_gm_gives_several_fighters_a_lasting_effect(serve, visit, write):
    sides = "{A: {name: Delver, count: 2, hp: 13, dice: 1, adds: 2}, B: {name: Troll, hp: 19, traits: monster}}"
    page = visit(serve(write(f"rules: side-totals\nsides: {sides}")).gm_link)
    for name, faces in {"Delver 1": "6", "Delver 2": "1", "Troll": "5 5"}.items():
        turn(page).get_by_label(name).fill(faces)
    button(page, "Clash").click()
    expect(row(page, "Delver 1")).to_contain_text("8/13 HP")
    button(page, "Change Troll").click()
    button(page, re.compile("^Effect")).click()
    field(page, "Stat").fill("on fire")
    page.get_by_label("Each turn").fill("-1d4")
    page.get_by_text("Others too").click()
    button(page, "Delver 2").click()
    button(page, "Effect").click()
    for name in ("Troll", "Delver 2"):
        expect(row(page, name)).to_contain_text("On fire")
    expect(button(page, re.compile("^Undo"))).to_contain_text("hp -1d4 each turn")
