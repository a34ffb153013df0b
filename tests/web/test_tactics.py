import json
import re

import yaml
from browsing import button, downloaded, field, sheet
from playwright.sync_api import expect

import affray

RAID = """
rules: armor-class
tactic: plain
sides:
  Party:
    - name: Wren
      hp: 9
      initiative: 30
      gear: [dagger, {name: bow, kind: ranged, damage: 1d6}]
      tactic:
        target: Priest
        list: [attack Priest with bow if hp > 2, attack any Bandit with bow,
               attack Bandit 2, attack Priest Two, away bandit]
  Red Hand:
    - {name: Priest, hp: 4, tactic: strongest}
    - {name: Priest Two, hp: 4}
    - {name: Bandit, hp: 3, count: 2}
"""
DUEL = """
rules: opposed-d20
tactic: plain
sides:
  A: {name: Ana, hp: 6, initiative: 30,
      gear: [{name: pin, kind: melee, damage: 1}, {name: maul, kind: melee, damage: 5}]}
  B: {name: Bo, hp: 9, gear: {name: club, kind: melee, damage: 3}}
"""


def unfolded(page, name):
    sheet(page, name).get_by_text("Tactic, position and notes").click()
    return sheet(page, name)


def written(page):
    """The encounter's tactic, and each sheet's by its name."""
    file = yaml.safe_load(downloaded(page).read_text())
    sheets = (each for side in file["sides"].values() for each in side)
    return file.get("tactic"), {each["name"]: each["tactic"] for each in sheets if "tactic" in each}


def test_the_set_up_page_writes_only_the_parts_of_a_tactic_that_were_chosen(serve, visit):
    page = visit(serve().gm_link)
    hero = unfolded(page, "Hero")
    button(hero, "Add a command").click()
    assert written(page) == (None, {})
    field(page, "Tactic").select_option("plain")
    field(hero, "Auto: tactic").select_option("sensible")
    field(hero, "Auto: target").select_option("Foe")
    assert written(page) == ("plain", {"Hero": {"name": "sensible", "target": "Foe"}})
    expect(page.get_by_role("group", name="Tactics")).to_contain_text("Foes: plain.")
    for label in ("Auto: tactic", "Auto: target"):
        field(hero, label).select_option("")
    assert written(page) == ("plain", {})


def test_a_list_is_added_to_reordered_and_cut_and_undo_takes_each_back(serve, visit):
    page = visit(serve().gm_link)
    hero = unfolded(page, "Hero")
    button(hero, "Add a command").click()
    expect(field(hero, "Line 1")).to_be_focused()
    page.keyboard.type("attack Foe\n")
    expect(field(hero, "Line 2")).to_be_focused()
    page.keyboard.type("flee if min(hp, 9) < 3")
    button(hero, "Move line 2 up").click()
    assert written(page)[1] == {"Hero": {"list": ["flee if min(hp, 9) < 3", "attack Foe"]}}
    button(hero, "Remove line 1").click()
    assert written(page)[1] == {"Hero": {"list": ["attack Foe"]}}
    for _ in range(2):
        button(page, "Undo").click()
    assert affray.load(downloaded(page)).sheet("Hero")["tactic"]["list"] == ["attack Foe", "flee if min(hp, 9) < 3"]


def test_a_line_that_cannot_be_read_has_the_reason_beside_it(serve, visit):
    page = visit(serve().gm_link)
    hero = unfolded(page, "Hero")
    button(hero, "Add a command").click()
    page.keyboard.type("\nattack Foe\nattack Fooe")
    expect(hero.get_by_role("status")).to_contain_text("Unknown fighter 'Fooe'. Did you mean 'Foe'?")
    expect(hero.locator("[aria-invalid=true]")).to_have_attribute("aria-label", "Line 3")
    button(hero, "Remove line 3").click()
    expect(hero.get_by_role("status")).to_have_count(0)


def test_the_page_solves_best_play_or_says_that_the_fight_is_too_large(serve):
    server = serve()
    for count, key in (("1", "win"), ("40", "refusal")):
        sides = [{"name": name, "fighters": [{"name": name, "hp": "3", "count": count}]} for name in ("Ana", "Bo")]
        answer = server.post(
            "setup/odds", {"rules": "opposed-d20", "settings": {"tactic": "best"}, "sides": sides}
        ).json()
        assert key in answer
    assert "--" not in answer["refusal"]


def test_targets_and_lines_follow_a_change_of_name(serve, visit, write):
    page = visit(serve().gm_link)
    page.get_by_label("A file").set_input_files(write(RAID))
    expect(sheet(page, "Wren")).to_be_visible()
    before = written(page)
    assert before[1]["Priest"] == {"target": "strongest"}
    button(page, "Edit bow").click()
    for control, name in [
        (field(sheet(page, "Priest"), "Name"), "Priest Two of Ash"),
        (field(sheet(page, "Bandit"), "Name"), "Thug"),
        (field(page, "Called"), "bow with horn"),
    ]:
        control.select_text()
        page.keyboard.press("Delete")
        page.keyboard.type(name)
    assert written(page)[1]["Wren"] == {
        "target": "Priest Two of Ash",
        "list": [
            'attack "Priest Two of Ash" with "bow with horn" if hp > 2',
            'attack any Thug with "bow with horn"',
            "attack Thug 2",
            "attack Priest Two",
            "away Thug",
        ],
    }
    for _ in range(3):
        button(page, "Undo").click()
    assert written(page) == before


def test_a_draft_from_before_there_were_lists_still_opens(serve, visit, tmp_path):
    ana = {"name": "Ana", "hp": "5", "tactic": {"target": "random", "flank": "with_friend"}}
    sides = [{"name": "A", "fighters": [ana]}, {"name": "B", "fighters": [{"name": "Bo", "hp": "5"}]}]
    draft = {"rules": "opposed-d20", "sides": sides, "settings": {}}
    (tmp_path / ".affray-draft").write_text(json.dumps({"steps": [draft], "at": 0}))
    page = visit(serve().gm_link)
    expect(field(sheet(page, "Ana"), "Auto: target")).to_have_value("random")
    assert written(page) == (None, {"Ana": ana["tactic"]})


def test_the_flag_sets_the_tactic_and_the_gm_can_change_it_for_good(serve, visit, write):
    arguments = write(RAID), "--tactic", "red hand=sensible"
    server = serve(*arguments)
    page = visit(server.gm_link)
    expect(field(page, "Tactic of Party")).to_have_value("plain")
    expect(field(page, "Tactic of Red Hand")).to_have_value("sensible")
    expect(page.get_by_role("group", name="Tactics")).to_contain_text("Priest")
    field(page, "Tactic of Red Hand").select_option("plain")
    expect(page.get_by_role("log")).to_contain_text("The tactic for Red Hand is plain")
    button(page, "All commands").click()
    page.get_by_role("button", name="Tactic Choose the tactic").click()
    field(page, "Side (optional)").fill("Party")
    field(page, "Name").select_option("sensible")
    button(page, "Tactic").click()
    expect(field(page, "Tactic of Party")).to_have_value("sensible")
    page.close()
    server.stop()
    assert serve(*arguments).get("fight").json()["tactic"] == {"Party": "sensible", "Red Hand": "plain"}


def test_advice_is_played_with_a_click_follows_a_move_and_ends_with_the_turn(serve, visit, write):
    page = visit(serve(write(DUEL), "--seed", "1").gm_link)
    button(page, "Advise").click()
    advice = page.get_by_role("group", name="Advice")
    advice.get_by_role("button", name="flank Bo").click()
    first = advice.get_by_role("button").first
    expect(first).to_contain_text(re.compile(r"attack Bo with maul \d+% exact"))
    first.click()
    expect(page.get_by_role("log")).to_contain_text("Ana (maul)")
    expect(advice).to_have_count(0)
    field(page, "Command").fill("advise")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("attack Ana")


def test_players_get_no_advice_and_cannot_use_or_change_the_tactic(serve, write):
    server = serve(write(DUEL))
    for key in (server.players, server.key_of("Ana")):
        replies = [
            server.post("advice", {}, key),
            *(server.send(each, key) for each in ("advise", "auto", "tactic best")),
        ]
        assert [reply.status_code for reply in replies] == [403] * 4
    server.do("truce")
    assert "waiting" in server.post("advice", {}).json()["refusal"]
