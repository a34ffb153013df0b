import re

from playwright.sync_api import expect

FIGHT = """
rules: luck-d5
sides:
  Red: {name: Ana, hp: 30, initiative: 9, gear: [sword]}
  Blue: [{name: Orc, hp: 30, initiative: 8, gear: [mace]}, {name: Imp, hp: 3, initiative: 7, hidden: yes}]
"""


def test_a_players_link_sets_orders_off_but_can_neither_give_nor_see_others_nor_post(serve, write):
    table = serve(write(FIGHT))
    ana = table.key_of("Ana")
    table.do("order Orc: attack Ana", "order Imp: aid Ana")
    for command in ("order Orc: pass", "orders", "withdraw Orc", "delegate Ana", "reclaim"):
        assert table.send(command, ana).status_code in (403, 422)
    assert [table.post("post", {}, ana).status_code, table.get("posts", ana).status_code] == [403, 403]
    reply = table.send("pass", ana)
    assert [event["type"] for event in reply.json()["events"]] == ["pass", "strike"]
    assert table.get("fight").json()["stopped"]["fighter"] == "Imp"
    assert "Imp" not in reply.text + table.get("fight", ana).text


def test_the_gm_gives_an_order_and_copies_the_post(serve, visit, write):
    table = serve(write(FIGHT))
    page, players = visit(table.gm_link), visit(table.players_link)
    expect(players.get_by_text("Waiting for Ana.")).to_be_visible()
    expect(players.get_by_role("button", name="Forum post")).to_have_count(0)
    page.get_by_role("button", name="All commands").click()
    page.get_by_role("button", name="Queue a next turn").click()
    page.get_by_label("Name").select_option("Ana")
    page.get_by_role("dialog").get_by_label("Command", exact=True).fill("attack Orc")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Waiting for Orc.")).to_be_visible()
    page.context.grant_permissions(["clipboard-read"])
    page.get_by_role("button", name="Forum post").click()
    page.get_by_label("Forum", exact=True).select_option("xenforo")
    page.get_by_role("button", name="Write the next post").click()
    page.get_by_role("button", name="Copy post 1").click()
    (part,) = table.post("post", {"format": "xenforo", "again": 1}).json()["parts"]
    assert page.evaluate("navigator.clipboard.readText()") == part
    assert "Ana on Orc" in part


def test_a_preview_of_everything_on_the_page_makes_no_post(serve, visit, write):
    table = serve(write(FIGHT))
    page = visit(table.gm_link)
    page.get_by_role("button", name="Forum post").click()
    page.get_by_label("Showing").select_option("all")
    page.get_by_role("button", name="Preview the next post").click()
    expect(page.get_by_label("Text of post 1")).to_have_value(re.compile("Imp"))
    page.get_by_label("Forum", exact=True).select_option("xenforo")
    expect(page.get_by_label("Text of post 1")).to_have_value(re.compile(r"\[list\]"))
    page.get_by_label("Showing").select_option("some")
    expect(page.get_by_label("Text of post 1")).to_have_count(0)
    assert table.get("posts").json()["count"] == 0


def test_the_gm_pastes_a_rounds_replies_sees_what_will_be_taken_and_gets_the_post(serve, visit, write):
    table = serve(write("tactic: plain" + FIGHT))
    assert table.post("replies", {"text": "Ana: flee"}, table.key_of("Ana")).status_code == 403
    page = visit(table.gm_link)
    page.get_by_role("button", name="Forum post").click()
    page.get_by_label("replies").fill('> Ana: flee\n**Ana:** attack the orc "<b>Die!</b> #1 fan"\nOrc: surrender')
    ahead = page.get_by_role("list", name="What will be taken")
    expect(ahead).to_contain_text("Ana: attack Orc")
    expect(ahead).to_contain_text("No player has a fighter called 'Orc'")
    assert table.get("fight").json()["version"] == 0
    page.get_by_label("Your narration").fill("Dusk falls.\n\nA horn sounds.")
    page.get_by_label("Leave the foes to the tactic").check()
    page.get_by_role("button", name="Play on and write the post").click()
    expect(page.get_by_label("Text of post 1")).to_have_value(re.compile("Dusk falls.*A horn sounds.*1 fan", re.DOTALL))
    expect(page.get_by_role("list", name="What was taken")).to_contain_text("The fight waits for Ana.")
    expect(page.get_by_label("replies")).to_have_value("")
    assert table.get("fight").json()["round"] == 2
