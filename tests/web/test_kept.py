"""The folder's rule files and encounters on the set-up page."""

import json

import pytest
from browsing import button, downloaded, field, sheet, start_from
from playwright.sync_api import expect

import affray

HOUSE = "name: Table rules\nextends: luck-d5\ngear: {spoon: {kind: melee, damage: 7}}"
SIDES = "sides: {A: {name: Ana, hp: 9, gear: spoon}, B: {name: Bo, hp: 9}}"


def keep(server, draft, name, replacing=None):
    return server.post("setup/keep", {"draft": draft, "name": name, "replacing": replacing})


def opened(server, name):
    return server.get("setup/open", name=name).json()["draft"]


def test_a_rule_file_is_uploaded_stays_in_the_menu_and_names_itself_in_what_is_kept(serve, visit, tmp_path):
    page = visit(serve().gm_link)
    page.get_by_label("Upload rules").set_input_files({"name": "house.yaml", "mimeType": "", "buffer": HOUSE.encode()})
    field(sheet(page, "Hero"), "Add gear").select_option("spoon")
    downloaded(page).rename(tmp_path / "got.yaml")
    assert affray.load(tmp_path / "got.yaml").scene.sheets[0].gear[0].name == "spoon"
    button(page, "Keep for later").click()
    field(page, "Name of the encounter").fill("kitchen")
    button(page, "Keep").click()
    expect(page.get_by_text("Kept in the folder. Its file, kitchen.yaml")).to_be_visible()

    start_from(page, "Tavern")
    button(page, "Start the fight").click()
    button(page, "New fight").click()
    expect(field(page, "Rules")).to_contain_text("house.yaml")
    page.goto(f"{page.url}&encounter=kitchen.yaml")
    field(sheet(page, "Hero"), "HP").fill("33")
    expect(page.get_by_text("Draft saved")).to_be_visible()
    page.reload()
    for hp in (33, 10):  # Undo does not make it a stranger to its own file
        expect(field(sheet(page, "Hero"), "HP")).to_have_value(str(hp))
        button(page, "Keep for later").click()
        button(page, "Keep").click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        assert affray.load(tmp_path / "kitchen.yaml").scene.sheets[0].max_hp == hp
        button(page, "Undo").click()

    button(page, "got").click()
    expect(button(page, "got")).to_have_attribute("aria-current", "true")
    button(page, "Keep for later").click()
    field(page, "Name of the encounter").fill("kitchen")
    button(page, "Keep").click()
    expect(page.get_by_role("dialog")).to_have_count(0)  # the same bytes, so nothing is lost
    field(sheet(page, "Hero"), "HP").fill("4")
    (tmp_path / "kitchen.yaml").write_text(f"rules: house.yaml\n{SIDES}")
    button(page, "Keep for later").click()
    button(page, "Keep").click()
    expect(page.get_by_role("alert")).to_contain_text("has changed since")
    button(page, "Replace it").click()
    button(page, "Start the fight").click()
    expect(page.get_by_role("log")).to_be_visible()
    assert affray.load(tmp_path / "kitchen.fight").scene.sheets[0].max_hp == 4


def test_keeping_replaces_no_file_and_loses_nothing_without_the_gms_say(serve, write, tmp_path):
    (tmp_path / "act 1").mkdir()
    write(HOUSE, "house.yaml")
    write("name,hp,gear\nAna,9,spoon", "party.csv")
    text = "rules: ../house.yaml  # ours\nmap: |\n  .#.\n  ...\nsides: {A: ../party.csv, B: {name: Bo, hp: 1d6}}"
    cave = write(text, name := "act 1/cave.yaml")
    server, before = serve(), affray.load(cave, seed=1).show()
    draft = opened(server, name)
    asked = keep(server, draft, name).json()
    assert ("written by hand" in asked["question"], "party.csv" in asked["question"]) == (True, True)
    assert "another encounter" in keep(server, draft | {"file": None}, name).json()["question"]
    write(edited := f"{text}\nabout: later", name)
    assert "has changed since" in keep(server, draft, name, asked["replacing"]).json()["question"]
    for other in ("house", "../out", ".hidden", "", str(tmp_path / "x"), "no/such/folder", "a:b"):
        assert keep(server, draft, other).status_code == 422, other
    assert (cave.read_text(), (tmp_path / "house.yaml").read_text()) == (edited, HOUSE)

    assert keep(server, draft, name, keep(server, draft, name).json()["replacing"]).json()["name"] == name
    assert keep(server, draft, "copy").json()["name"] == "copy.yaml"
    assert affray.load(cave, seed=1).show() == affray.load(tmp_path / "copy.yaml", seed=1).show() == before
    assert "map: |\n  .#.\n" in cave.read_text()
    assert "digest" in keep(server, opened(server, name) | {"settings": {}}, name).json()


@pytest.mark.parametrize("lost", [False, True])
def test_an_earlier_releases_draft_opens_even_if_only_a_save_has_its_rules(serve, visit, write, tmp_path, lost):
    house = write(HOUSE, "house.yaml")
    affray.load(write(f"rules: house.yaml\n{SIDES}"), save=tmp_path / "old.fight")
    if lost:
        house.unlink()
    sides = [{"name": name, "fighters": [{"name": name * 2, "hp": "5", "gear": ["spoon"]}]} for name in "AB"]
    steps = [{"rules": "Table rules.yaml", "sides": sides, "settings": {}}]
    write(json.dumps({"steps": steps, "at": 0}), ".affray-draft")
    page = visit(serve("old.fight").gm_link)
    button(page, "New fight").click()
    expect(field(page, "Rules")).to_have_value("old.fight" if lost else "house.yaml")
    expect(button(sheet(page, "AA"), "Edit spoon")).to_contain_text("damage 7")
    downloaded(page).rename(tmp_path / "got.yaml")
    assert affray.load(tmp_path / "got.yaml").scene.rules.name == "Table rules"


def test_a_rule_file_that_cannot_be_read_is_named_and_the_draft_waits_for_it(serve, visit, write):
    write(HOUSE.replace("damage: 7", "damage: 7d"), "house.yaml")
    page = visit(serve().gm_link)
    expect(field(page, "Rules")).to_contain_text("house.yaml")
    field(page, "Rules").select_option("house.yaml")
    expect(page.get_by_role("alert")).to_contain_text("ouse.yaml, line 3")
    expect(button(page, "Start the fight")).to_be_disabled()
    write(HOUSE, "house.yaml")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(field(sheet(page, "Hero"), "Add gear")).to_contain_text("spoon")
