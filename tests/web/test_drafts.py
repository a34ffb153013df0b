import random
import stat

import pytest
from browsing import button, downloaded, field, sheet, start_from
from playwright.sync_api import expect

import affray

ROSTER = "name,hp\nAna,5\nBo,6\nCy,7"


def saved(page):
    expect(page.get_by_text("Draft saved")).to_be_visible()


def shown(page):
    """All that the fields and the lists of gear hold."""
    return page.locator("main").evaluate(
        "main => [...main.querySelectorAll('input, select, textarea, .segments')].map((e) => e.value ?? e.innerText)"
    )


def another_tab(page):
    tab = page.context.new_page()
    tab.on("pageerror", lambda error: page.errors.append(str(error)))
    tab.goto(page.url)
    return tab


def test_other_rules_set_aside_what_they_lack_and_it_comes_back_with_the_first(serve, visit):
    page = visit(serve().gm_link)
    start_from(page, "Ambush")
    field(page, "Dying counts").select_option("turns")
    button(sheet(page, "Mira"), "Edit spark").click()
    sheet(page, "Brakka").get_by_text("Tactic, position and notes").click()
    field(sheet(page, "Brakka"), "In hand").fill("Sword")
    before, text = shown(page), downloaded(page).read_text()
    for rules in ("armor-class", "dice-pool", "no-miss", "opposed-d20"):
        field(page, "Rules").select_option(rules)
        assert affray.load(downloaded(page)).scene.rules.name == rules
    expect(sheet(page, "Mira")).to_contain_text(
        "Set aside until it applies again: spd 5, melee 3, staff, skill 4 on spark."
    )
    field(page, "Rules").select_option("luck-d5")
    assert (shown(page), downloaded(page).read_text()) == (before, text)


def test_damage_stays_between_kinds_of_attack_and_comes_back_from_any_other_kind(serve, visit):
    page = visit(serve().gm_link)
    field(sheet(page, "Hero"), "Add gear").select_option("*")
    field(page, "Damage").fill("2d6+1")
    field(page, "Kind").select_option("ranged")
    expect(field(page, "Damage")).to_have_value("2d6+1")
    assert "kind: ranged, damage: 2d6+1" in downloaded(page).read_text()
    field(page, "Kind").select_option("heal")
    field(page, "Amount").fill("1d4")
    assert "{name: weapon, kind: heal, amount: 1d4}" in downloaded(page).read_text()
    field(page, "Kind").select_option("")
    field(page, "Kind").select_option("melee")
    assert "{name: weapon, kind: melee, damage: 2d6+1}" in downloaded(page).read_text()
    field(page, "Kind").select_option("heal")
    expect(field(page, "Amount")).to_have_value("1d4")


def test_each_kind_of_item_has_fields_for_just_the_keys_that_the_reader_takes(serve):
    server = serve()
    values = {"cost": {"mp": "1"}, "effect": {"speed": "1"}, "adds": {"speed": "1"}, "offhand": "no"}
    values |= dict.fromkeys(("damage", "amount", "armor", "reach", "uses", "attacks", "targets"), "1")

    def taken(rules, listed, item):
        sides = [{"name": name, "fighters": [{"name": name, "hp": "1", listed: [item]}]} for name in "AB"]
        return "refusal" not in server.post("setup/check", {"rules": rules, "sides": sides}).json()

    rules = next(each for each in server.get("setup").json()["rules"] if each["name"] == "no-miss")
    for listed, kinds in rules["unfit"].items():
        for kind, unfit in kinds.items():
            item = {"name": "x", "kind": kind} | {key: value for key, value in values.items() if key not in unfit}
            assert taken(rules["name"], listed, item) == ((listed, kind) != ("actions", ""))
            assert not [key for key in unfit if taken(rules["name"], listed, item | {key: values.get(key, "1")})]


def test_the_map_and_its_walls_come_back_from_none(serve, visit):
    page = visit(serve().gm_link)
    start_from(page, "Crypt")
    field(page, "Map width").fill("20")
    text = downloaded(page).read_text()
    field(page, "Map").select_option("")
    assert "walls" not in downloaded(page).read_text()
    field(page, "Map").select_option("map")
    assert downloaded(page).read_text() == text


def test_a_double_click_removes_one_fighter_one_item_or_one_side(serve, visit, write):
    page = visit(serve().gm_link)
    party = "[{name: Ana, hp: 5, gear: [axe, axe, axe]}, {name: Bo, hp: 5}, {name: Cy, hp: 5}, {name: Di, hp: 5}]"
    others = ", ".join(f"{name}: {{name: {name}, hp: 1}}" for name in "BCDEFG")
    page.get_by_label("A file").set_input_files(write(f"{{rules: luck-d5, sides: {{A: {party}, {others}}}}}"))
    for name, number, left in (("Remove axe", 0, 2), ("Remove", 1, 9), ("Remove side", 1, 6)):
        button(page, name).nth(number).dblclick(delay=50)
        expect(button(page, name)).to_have_count(left)


def test_undo_takes_back_each_edit_in_turn_and_redo_brings_it_again(serve, visit, write):
    page = visit(serve().gm_link)
    duel = write("{rules: luck-d5, sides: {A: {name: Ana, hp: 5, gear: axe}, B: {name: Bo, hp: 5}}}")
    edits = [
        lambda: field(page, "Name").first.press_sequentially(" the Bold"),
        lambda: field(page, "HP").first.press_sequentially("55"),
        lambda: field(page, "Rules").select_option("no-miss"),
        lambda: field(page, "HP").first.press_sequentially("1"),
        lambda: field(page, "Map").select_option("map"),
        lambda: start_from(page, "Crypt"),
        lambda: start_from(page, "Tower"),
        lambda: button(page, "Add side").click(),
        lambda: button(page, "Remove side").first.click(),
        lambda: page.get_by_label("Load a roster").first.set_input_files(write(ROSTER, "party.csv")),
        lambda: button(page, "Remove").first.click(),
        lambda: page.get_by_label("A file").set_input_files(duel),
        lambda: button(page, "Remove axe").click(),
        lambda: button(page, "Nothing").click(),
    ]
    saved(page)
    states, places = [shown(page)], set()
    for edit in edits:
        with page.expect_request(lambda request: '"steps"' in (request.post_data or "")):
            edit()
        saved(page)
        states.append(shown(page))
        places.add(str([button(page, name).bounding_box() for name in ("Undo", "Redo")]))
    assert len(places) == 1

    field(page, "Name").first.focus()
    rng = random.Random(1)
    for word, keys, wanted in [
        ("Undo", ["Control+z", "Meta+z"], states[-2::-1]),
        ("Redo", ["Control+Shift+Z", "Meta+Shift+Z", "Control+y"], states[1:]),
    ]:
        for state in wanted:
            page.keyboard.press(key) if (key := rng.choice([*keys, None])) else button(page, word).click()
            assert shown(page) == state
        expect(button(page, word)).to_be_disabled()


def test_typing_goes_on_while_a_roster_is_read(serve, visit, write):
    page = visit(serve().gm_link)
    page.route("**/setup/roster?*", lambda route: None)  # held, as is each new try
    page.get_by_label("Load a roster").first.set_input_files(write(ROSTER, "party.csv"))
    field(sheet(page, "Foe"), "HP").fill("77")
    saved(page)
    page.unroute("**/setup/roster?*")
    expect(sheet(page, "Cy")).to_be_visible()
    expect(field(sheet(page, "Foe"), "HP")).to_have_value("77")


def test_the_draft_and_its_undo_outlast_a_reload_a_new_tab_a_fight_and_a_kill(serve, visit, tmp_path):
    server = serve()
    page = visit(server.gm_link)
    field(page, "Name").first.fill("Typed by hand")
    start_from(page, "Tavern")
    field(page, "HP").first.fill("1d4")
    saved(page)
    page.reload()
    for tab in (page, visit(server.gm_link)):
        expect(field(tab, "HP").first).to_have_value("1d4")
    tab.close()
    assert stat.S_IMODE((tmp_path / ".affray-draft").stat().st_mode) == 0o600
    field(page, "HP").first.fill("41")
    button(page, "Start the fight").click()
    button(page, "New fight").click()
    expect(field(page, "HP").first).to_have_value("41")

    server.process.kill()
    server.process.communicate(timeout=60)
    field(page, "HP").first.fill("42")
    expect(page.get_by_text("The draft is not saved")).to_be_visible()
    serve(port=server.port)
    saved(page)
    page.errors[:] = [error for error in page.errors if "Failed to load resource" not in error]
    tab = visit(server.gm_link)
    expect(field(tab, "HP").first).to_have_value("42")
    for _ in range(4):
        button(tab, "Undo").click()
    expect(field(tab, "Name").first).to_have_value("Typed by hand")


def test_a_tab_follows_another_and_edits_that_cross_are_both_kept(serve, visit):
    page = visit(serve().gm_link)
    saved(page)
    tab = another_tab(page)
    field(page, "HP").first.fill("11")
    expect(field(tab, "HP").first).to_have_value("11")
    tab.route("**/setup/draft?*", lambda route: None)  # held, as is each new try
    field(tab, "HP").first.fill("22")
    field(page, "HP").first.fill("33")
    saved(page)
    expect(tab.get_by_text("Not saved yet")).to_be_visible()
    tab.unroute("**/setup/draft?*")
    expect(tab.get_by_role("alert")).to_contain_text("Another tab changed the draft first")
    expect(field(tab, "HP").first).to_have_value("33")
    button(tab, "Undo").click()
    expect(field(page, "HP").first).to_have_value("22")
    button(page, "Redo").click()
    expect(field(tab, "HP").first).to_have_value("33")


@pytest.mark.parametrize("damaged", [b"{", b'{"steps": [], "at": 0}'])
def test_a_draft_file_that_cannot_be_read_is_named_and_left_alone(serve, visit, write, damaged):
    path = write(damaged, ".affray-draft")
    page = visit(serve().gm_link)
    field(page, "HP").first.fill("12")
    expect(page.get_by_role("alert")).to_contain_text(".affray-draft: this file cannot be read. Move it away")
    assert path.read_bytes() == damaged
    path.unlink()
    saved(page)
    page.errors[:] = [error for error in page.errors if "status of 422" not in error]


def test_a_large_draft_is_saved_with_as_much_of_its_undo_as_fits(serve, visit, write):
    page = visit(serve().gm_link)
    sides = f"{{A: {{name: Ana, hp: 5, notes: {'é ' * 100_000}}}, B: {{name: Bo, hp: 5}}}}"
    page.get_by_label("A file").set_input_files(write(f"{{rules: luck-d5, sides: {sides}}}"))
    for label in ("Spd", "Str", "Melee", "Ranged"):
        field(sheet(page, "Bo"), label).fill("3")
    saved(page)
    page.reload()
    button(page, "Undo").click()
    expect(field(sheet(page, "Bo"), "Ranged")).to_have_value("")
    expect(field(sheet(page, "Bo"), "Melee")).to_have_value("3")
