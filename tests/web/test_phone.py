"""A fighter's link on a small phone, worked by touch."""

import re

import pytest
from browsing import button, row
from playwright.sync_api import expect

YARD = """
rules: opposed-d20
tactic: plain
map: {width: 10, height: 4}
sides:
  Party:
    - {name: Ana, at: [0, 1], hp: 30, mp: 9, initiative: 8, attack: 40, gear: {name: sword, kind: melee, damage: 3},
       actions: {name: blast, kind: magic, damage: 2, area: 1, cost: {mp: 4}}}
    - {name: Bo, at: [4, 2], hp: 30, initiative: 7}
  Foes:
    - {name: Orc, at: [4, 1], hp: 90, initiative: 9}
    - {name: Imp, at: [9, 3], hp: 90, initiative: 1}
"""
GUARD = """
rules: three-actions
tactic: plain
distance: 1
sides:
  Party: {name: Ana, hp: 30, initiative: 1, gear: shield, actions: raise shield}
  Foes: {name: Orc, hp: 30, initiative: 2, gear: {name: club, kind: melee, damage: 5}}
"""


@pytest.fixture
def seated(serve, visit, write):
    def seated(encounter, *commands):
        server = serve(write(encounter), "--seed", 1)
        server.do(*commands)
        phone = visit(server.link_of("Ana"), phone=True, touch=True)
        phone.set_viewport_size({"width": 360, "height": 640})
        return server, phone

    return seated


def tap(within, *names):
    for name in names:
        button(within, re.compile(f"^{name}")).tap()


def turn(page):
    return page.get_by_role("region", name="Turn")


def recap(page):
    return page.get_by_role("region", name="Since you last acted")


def test_an_order_is_tapped_together_off_the_turn_and_its_result_stays_in_view_through_a_reload(seated):
    server, phone = seated(YARD)
    tap(phone, "Give an order", "Imp")
    phone.get_by_label("Close in first").tap()
    tap(phone, "Add a fallback", "Orc")
    phone.get_by_label("Close in first").tap()
    phone.get_by_label("A few words").fill("<b>Mine</b> #now")
    tap(phone, "Queue it")
    order = "Close in on Imp, then attack Imp with sword; or else close in on Orc, then attack Orc with sword"
    expect(turn(phone)).to_contain_text(f"{order} <b>Mine</b> #now")
    tap(phone, "Withdraw")
    expect(turn(phone)).to_contain_text("Your order was withdrawn.")
    assert server.get("fight").json()["orders"] == {}
    tap(phone, "Give an order", "Queue it")
    expect(turn(phone)).to_contain_text(order)

    server.do("pass", "move 4 3", *["adjust Bo hp -1", "adjust Bo hp +1"] * 21)
    phone.reload()
    expect(turn(phone)).to_contain_text("Your order was played.")
    expect(recap(phone).get_by_text(re.compile(r"= roll \d+ \+ Attack 40"))).to_be_in_viewport(ratio=1)
    expect(recap(phone)).to_contain_text("Bo moves")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_a_budgets_order_has_several_actions_and_a_reaction_is_answered_beforehand(seated):
    server, phone = seated(GUARD)
    tap(phone, "Reactions")
    tap(phone.get_by_role("group", name="block"), "Always")
    expect(button(phone, "Always")).to_have_attribute("aria-pressed", "true")
    tap(phone, "Close", "Give an order", "Orc", "Add an action", "raise shield", "Queue it")
    expect(turn(phone)).to_contain_text("Attack Orc with fists, then use raise shield")
    server.do("pass", "attack Ana dice 15")
    expect(row(phone, "Ana")).to_contain_text("28/30 HP")
    phone.mouse.wheel(0, 2000)
    expect(button(phone, "Sheet")).to_be_in_viewport()
    tap(phone, "Sheet")
    expect(row(phone.get_by_role("dialog"), "shield raised")).to_contain_text(
        re.compile(r"until their next turn\s*AC \+2")
    )


def test_what_cannot_be_taken_back_is_confirmed_and_no_double_tap_gets_through(seated):
    server, phone = seated(YARD, "pass")
    before = server.get("fight").json()["version"]
    for word in ("Flee", "Surrender", "Truce"):
        tap(phone, word, "No, go back")
    tap(phone, "blast", "Orc", "Attack Orc")
    expect(phone.get_by_role("dialog")).to_contain_text("you would strike Bo")
    tap(phone, "No, go back")

    # As if the second tap of a pair came down on the very button, in the first frame that has it.
    takes_a_tap = """(name) => new Promise((resolve) => {
      const look = () => {
        const found = [...document.querySelectorAll("button")].find((each) => each.textContent.trim() === name);
        if (!found) return;
        const { x, y, width, height } = found.getBoundingClientRect();
        watcher.disconnect();
        resolve(found.contains(document.elementFromPoint(x + width / 2, y + height / 2)));
      };
      const watcher = new MutationObserver(look);
      watcher.observe(document.body, { childList: true, subtree: true });
    })"""
    phone.evaluate(f"void (window.took = ({takes_a_tap})('Yes, do it'))")
    tap(phone, "Attack Orc")
    assert phone.evaluate("window.took") is False
    assert server.get("fight").json()["version"] == before
    phone.evaluate(f"void (window.took = ({takes_a_tap})('Withdraw'))")
    tap(phone, "Yes, do it")
    expect(row(phone, "Bo")).to_contain_text("28/30 HP")
    tap(phone, "Give an order")
    phone.get_by_label("Or do").select_option("Flee")
    tap(phone, "Queue it", "Yes, flee")
    assert phone.evaluate("window.took") is False


def test_on_their_turn_a_player_sees_their_result_and_what_was_done_to_them_however_much_else_happened(seated):
    server, phone = seated(YARD, "order Ana: closer Orc then attack Orc", "pass", "pass", "pass")
    expect(turn(phone)).to_contain_text("Your order was played.")
    phone.evaluate("scrollTo(0, 2000)")
    server.do("attack Ana dice 20 1", "set Imp hp 0", *[f"narrate Drip {number}." for number in range(12)])
    expect(recap(phone).get_by_text("And 8 more")).to_be_in_viewport(ratio=1)
    for text in (re.compile(r"\+ Attack 40"), "Since then", re.compile("^Orc .* hits Ana"), "Imp is down", "Drip 11."):
        expect(recap(phone).get_by_text(text)).to_be_in_viewport(ratio=1)
    expect(turn(phone).get_by_role("heading", name="Your turn")).to_be_in_viewport(ratio=1)
    expect(turn(phone)).not_to_contain_text("Your order was played.")
    tap(phone, "Show all")
    expect(recap(phone).get_by_text("Drip 0.")).to_be_visible()

    phone.evaluate("scrollTo(0, 2000)")
    server.do("stalemate")
    expect(turn(phone).get_by_role("heading", name="Stalemate")).to_be_in_viewport(ratio=1)


def test_the_button_for_what_was_aimed_comes_into_view_from_the_list_and_from_the_map(seated):
    _, phone = seated(YARD, "pass", *[f"narrate Drip {number}." for number in range(12)])
    tap(phone, "blast")
    target = button(phone.get_by_role("group", name="Target"), "Orc")
    target.evaluate("(each) => each.scrollIntoView({block: 'end'})")
    target.tap()
    expect(button(phone, "Attack Orc")).to_be_in_viewport(ratio=1)
    expect(phone.get_by_text("Catches a friend: Bo")).to_be_in_viewport(ratio=1)

    phone.get_by_role("application").evaluate("(board) => board.scrollIntoView({block: 'center'})")
    phone.locator('[data-name="Bo"]').tap()
    expect(button(phone, "Bo friend")).to_have_attribute("aria-pressed", "true")
    expect(phone.get_by_role("group", name="Target").get_by_role("button").last).to_contain_text("Bo")
    phone.evaluate("scrollTo(0, 2000)")
    tap(phone, "Attack…")
    expect(button(phone, "Attack Bo")).to_be_in_viewport(ratio=1)


def test_the_check_on_an_order_outlasts_others_turns_but_not_the_coming_of_ones_own(seated):
    server, phone = seated(YARD, "pass", "pass")
    tap(phone, "Give an order", "blast", "Orc", "Queue it")
    check = phone.get_by_role("dialog", name="Harm your own side?")
    expect(check).to_be_visible()
    server.do("pass")
    expect(phone).to_have_title(re.compile("^Imp"))
    tap(check, "Yes, do it")
    expect(turn(phone)).to_contain_text("Attack Orc with blast")
    tap(phone, "Withdraw", "Give an order", "Queue it")
    expect(check).to_be_visible()
    server.do("pass", "pass")
    expect(button(phone, "Play it now")).to_be_visible()
    expect(check).to_have_count(0)


def test_a_question_says_what_happened_above_its_answers(seated):
    _, phone = seated(GUARD, "pass", "use raise shield", "pass", "attack Ana dice 15")
    blow, answer = turn(phone).get_by_text("hits Ana"), button(phone, re.compile("^Use block"))
    expect(answer).to_be_in_viewport(ratio=1)
    assert blow.bounding_box()["y"] < answer.bounding_box()["y"]


def test_a_player_goes_on_hidden_or_renamed_and_is_told_what_is_so(seated):
    server, phone = seated(YARD, "order Ana: attack Imp with sword", "pass")
    expect(turn(phone)).to_contain_text("Your order, which cannot be carried out")
    tap(phone, "Change")
    tap(phone.get_by_role("dialog"), "Imp", "Play it now")
    expect(turn(phone)).to_contain_text(re.compile("Your order could not be carried out. .*Imp"))
    server.do("set Ana hidden yes", "set Ana name Shade")
    expect(turn(phone)).to_contain_text("You are hidden.")
    expect(turn(phone)).not_to_contain_text("Waiting")
    tap(phone, "Orc", "Move and attack Orc")
    expect(recap(phone)).to_contain_text("Shade (sword)")
    for command, state in {
        "delegate Shade": "The GM has left your turns to the tactic.",
        "set Shade hp 0": "You are down",
        "set Shade status dead": "You are dead",
        "remove Shade": "Ana is not on the players",
    }.items():
        server.do(command)
        expect(turn(phone)).to_contain_text(state)
    expect(turn(phone).get_by_role("button")).to_have_count(0)


def test_controls_are_busy_while_a_command_is_on_its_way_and_a_choice_outlasts_a_cut(seated):
    _, phone = seated(YARD, "pass")
    expect(button(phone, "Orc far")).to_be_visible()
    phone.context.set_offline(True)
    tap(phone, "Orc")
    expect(turn(phone)).to_contain_text("Asking the table")
    held = []
    phone.route("**/api/commands?*", lambda route: held.append(route))
    phone.context.set_offline(False)
    with phone.expect_request("**/api/commands?*"):
        tap(phone, "Move and attack Orc")
    expect(turn(phone)).to_have_attribute("aria-busy", "true")
    phone.unroute("**/api/commands?*")
    expect(recap(phone)).to_contain_text("Ana (sword)")
    expect(turn(phone)).to_have_attribute("aria-busy", "false")
    phone.errors[:] = [error for error in phone.errors if "Failed to load resource" not in error]
