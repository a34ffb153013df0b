"""The GM's page: corrections from the log, Undo, the order, and what fits a small screen."""

import re

import pytest
from browsing import aim, button, field, row
from playwright.sync_api import expect

import affray
from affray.encounter.reader import examples

YARD = """
rules: armor-class
tactic: plain
sides:
  Party:
    - name: Ana
      hp: 40
      at: 0
      initiative: 30
      gear: [{name: sword, kind: melee, damage: 1d8}, {name: axe, kind: melee, damage: 1d8+10}]
  Foes:
    - {name: Ogre, hp: 30, at: 4, initiative: 20}
    - {name: Rat, hp: 30, at: -4, initiative: 10}
"""


def hp(page, name, left):
    expect(row(page, name)).to_contain_text(f"{left}/30 HP")


def correct(page, step):
    button(page, re.compile(f"^Correct {step}:")).click()
    dialog = page.get_by_role("dialog", name=f"Correct entry {step}")
    expect(button(dialog, "Correct")).to_be_visible()
    return dialog


def test_a_move_and_attack_on_the_wrong_target_is_put_right_by_clicking_with_its_faces(serve, visit, write):
    server = serve(write(YARD))
    page, player = visit(server.gm_link), visit(server.players_link)
    aim(page, "Ana", "Ogre")
    page.get_by_label("Ana attack d20").fill("15")
    page.get_by_label("Ana damage d8").fill("6")
    button(page, "Move and attack Ogre").click()
    hp(page, "Ogre", 24)
    assert server.get("fight").json()["version"] == 1

    page.get_by_role("log").get_by_text("hits Ogre").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("move 3 then attack Ogre with sword")
    expect(dialog).to_contain_text("for Ana")
    expect(dialog).to_contain_text("attack d20: 15, typed")
    button(dialog.get_by_role("group", name="Target"), "Rat").click()
    button(dialog.get_by_role("group", name="With"), "axe").click()
    server.do("pass", "pass")  # others play on
    button(dialog, "Correct").click()
    hp(page, "Rat", 14)
    hp(page, "Ogre", 30)
    expect(page.get_by_role("dialog")).to_have_count(0)

    dialog = correct(page, 1)
    dialog.get_by_label("Ana damage d8").fill("9")
    dialog.get_by_label("Adjust").fill("+2")
    button(dialog, "Correct").click()
    expect(dialog.get_by_role("alert")).to_contain_text("d8 has no face 9")
    page.errors.clear()
    dialog.get_by_label("Ana damage d8").fill("1")
    page.keyboard.press("Enter")
    hp(page, "Rat", 19)
    expect(page.get_by_role("log")).to_contain_text("17 = roll 15")
    expect(player.get_by_role("log").get_by_role("button")).to_have_count(0)
    assert server.post("entry", {"step": 1}, server.key_of("Ana")).status_code == 403


def test_an_entry_is_retyped_put_before_and_taken_out_from_the_keyboard(serve, visit, write):
    server = serve(write(YARD))
    server.do("adjust Ogre hp -1", "pass")
    page = visit(server.gm_link)

    def reach(control):
        expect(control).to_be_visible()
        for _ in range(80):
            page.keyboard.press("Tab")
            if control.evaluate("each => each === document.activeElement"):
                return
        pytest.fail("Tab does not reach it")

    for control, typed, ogre, rat in [
        (field(page, "Put in its place"), "adjust Ogre hp -5", 25, 30),
        (field(page, "Or put a command before it"), "adjust Rat hp -2", 25, 28),
        (button(page, "Take it out"), "", 25, 30),
    ]:
        reach(button(page, re.compile("^Correct 1:")))
        page.keyboard.press("Enter")
        reach(control)
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        hp(page, "Ogre", ogre)
        hp(page, "Rat", rat)
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_correction_says_what_else_it_changed_and_a_fallen_foe_why_it_is_no_target(serve, visit, write):
    server = serve(write(YARD))
    server.do("adjust Ogre hp -1", "pass", "pass", "pass", "delegate Ogre")
    page = visit(server.gm_link)
    expect(row(page, "Ogre")).to_contain_text("Delegated")
    aim(page, "Ana", "Ogre")
    dialog = correct(page, 1)
    field(dialog, "Put in its place").fill("adjust Ogre hp -30")
    button(dialog, "Correct").click()
    notes = page.get_by_role("dialog", name="What the correction changed")
    expect(notes.get_by_role("listitem")).to_have_text([re.compile("^Left out what was 3")])
    button(notes, "Close").click()
    expect(row(page, "Ogre")).not_to_contain_text("Delegated")
    expect(page.get_by_role("region", name="Turn").get_by_role("status")).to_contain_text("Ogre is")


def test_an_entry_that_is_changed_elsewhere_is_not_corrected_unseen_and_what_was_typed_is_kept(serve, visit, write):
    server = serve(write(YARD))
    server.do("adjust Ogre hp -1")
    page = visit(server.gm_link)
    dialog = correct(page, 1)
    field(dialog, "Put in its place").fill("adjust Ogre hp -7")
    server.do("insert 1 adjust Rat hp -3")
    expect(dialog.get_by_role("alert")).to_contain_text("Entry 1 is now adjust Rat hp -3")
    expect(button(dialog, "Correct")).to_be_disabled()
    button(dialog, "Correct that instead").click()
    button(dialog, "Correct").click()
    hp(page, "Ogre", 22)
    hp(page, "Rat", 30)


def test_a_move_that_draws_a_question_leaves_the_attack_unplayed_and_the_page_says_so(serve, visit, write):
    watched = YARD.replace("armor-class", "three-actions").replace("at: 4,", "at: 1, traits: [watchful],")
    page = visit(serve(write(watched)).gm_link)
    aim(page, "Ana", "Rat")
    button(page, "Move and attack Rat").click()
    expect(page.get_by_role("heading", name="Ogre is asked")).to_be_visible()
    expect(page.get_by_text("'attack Rat with sword' was left unplayed")).to_be_visible()


def test_every_click_on_the_spot_where_undo_was_is_an_undo(serve, visit, write):
    server = serve(write(YARD))
    page = visit(server.gm_link)
    undo, redo = (button(page, re.compile(f"^{word}")) for word in ("Undo", "Redo"))
    commands = ["pass", "effect Ana attack +2 for 3 rounds as blessed by the old gods of the marsh", "stalemate"]
    for width in (320, 760, 1152, 1366):
        page.set_viewport_size({"width": width, "height": 800})
        expect(undo).to_have_text("Undo")
        boxes = undo.bounding_box(), redo.bounding_box()
        server.do(*commands)
        for command in reversed(commands):
            expect(undo).to_contain_text(command)
            assert (undo.bounding_box(), redo.bounding_box()) == boxes
            page.mouse.click(boxes[0]["x"] + boxes[0]["width"] - 3, boxes[0]["y"] + 9)
        expect(redo).to_contain_text("pass")


def test_the_gm_alone_sees_and_changes_orders_and_delegation_in_the_order(serve, visit, write):
    server = serve(write(YARD))
    page, player = visit(server.gm_link), visit(server.link_of("Ana"))
    button(page, "Change Ogre").click()
    field(page, "Next turn").fill("closer Ana then attack Ana")
    page.keyboard.press("Enter")
    expect(row(page, "Ogre")).to_contain_text("Order: closer Ana then attack Ana")
    button(page, "Change Rat").click()
    button(page, "Leave to the tactic").click()
    expect(row(page, "Rat")).to_contain_text("Delegated")
    server.do("openness open", "say Ana: <b>Hold!</b>", "narrate The *rain* stops.")
    hp(player, "Ogre", 30)
    for each in (page, player):
        expect(each.get_by_role("log")).to_contain_text(re.compile(r"The \*rain\* stops.*<b>Hold!</b>"))
    expect(player.get_by_role("region", name="Order")).not_to_contain_text(re.compile("Order:|Delegated"))
    button(page, "Withdraw the order of Ogre").click()
    expect(row(page, "Ogre")).not_to_contain_text("Order:")
    button(page, "Reclaim Rat").click()
    expect(row(page, "Rat")).not_to_contain_text("Delegated")


def test_the_chances_the_dice_and_the_button_are_in_view_on_a_small_laptop(serve, visit, tmp_path):
    server = serve("tavern")
    page = visit(server.gm_link)
    fights = {name: affray.load(name, seed=1) for name in examples()}
    kinds = {(fight.scene.rules.name, bool(fight.scene.map)): name for name, fight in fights.items()}
    for name in kinds.values():
        fight = fights[name]
        fight.do("tactic plain")
        strikes = []
        while not (strikes or "clash" in fight.choices()):
            strikes = [each for each in fight.do("auto") if each["type"] == "strike"]
        if strikes:
            fight.do("undo")
        fight.save_as(tmp_path / f"my-{name}.fight")
        assert server.post("folder/reopen", {"file": f"my-{name}.fight"}).status_code == 200
        page.set_viewport_size({"width": 1366, "height": 650})
        page.goto(server.gm_link)
        turn = page.get_by_role("region", name="Turn")
        if strikes:
            aim(page, fight.turn, strikes[0]["target"], strikes[0]["using"])
            expect(turn.locator(".chances").first).to_be_visible()
        expect(turn.locator(".primary")).to_be_visible()
        for each in turn.locator(".chances, .die, .primary").all():
            expect(each, name).to_be_in_viewport(ratio=1)
            assert each.evaluate(UNCOVERED), name
        assert page.evaluate("scrollY + document.querySelector('.stage').scrollTop") == 0
        page.set_viewport_size({"width": 1366, "height": 768})
        expect(page.locator(".box"), name).to_be_in_viewport(ratio=1)
        assert all(each.evaluate(UNCOVERED) for each in turn.locator(".chances, .die, .primary").all()), name


UNCOVERED = """each => {
  const { x, y, width, height } = each.getBoundingClientRect();
  return [y + 2, y + height - 2].every((at) => each.contains(document.elementFromPoint(x + width / 2, at)));
}"""
