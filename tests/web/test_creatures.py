"""The bestiary, on the set-up page and at the table."""

from browsing import button, field, row, sheet
from playwright.sync_api import expect

import affray
from affray.files.yaml_file import read_file

MONSTERS = "# ours\n- {name: Gobelin é, hp: 2d6, attack: 2, gear: {name: knife, kind: melee, damage: 1d4}}\n"
DRAFT = {"rules": "opposed-d20", "sides": []}


def keep(server, sheet, name="monsters", replacing=None):
    return server.post("setup/creature", {"draft": DRAFT, "sheet": sheet, "name": name, "replacing": replacing})


def offered(server, draft=DRAFT):
    found = server.post("setup/creatures", draft).json()
    own = {each["sheet"]["name"]: each["sheet"] for each in found["creatures"] if each["from"] != draft["rules"]}
    return own, [name for name, _ in found["left_out"]]


def test_a_creature_is_written_once_and_found_in_encounters_and_at_the_table(serve, visit, tmp_path):
    page = visit(serve().gm_link)
    field(page, "Rules").select_option("opposed-d20")
    field(sheet(page, "Hero"), "Name").fill("Wight")
    field(sheet(page, "Wight"), "HP").fill("4/15")
    button(sheet(page, "Wight"), "Keep as a creature").click()
    page.keyboard.press("Enter")
    expect(page.get_by_text("Wight is kept in opposed-d20 bestiary.yaml")).to_be_visible()
    field(sheet(page, "Wight"), "Name").fill("Ana")

    button(page, "Add a creature").last.click()
    dialog = page.get_by_role("dialog")
    upload = {"name": "monsters.yaml", "mimeType": "", "buffer": MONSTERS.encode()}
    dialog.get_by_label("Upload a bestiary").set_input_files(upload)
    field(dialog, "How many").fill("1d2+1")
    field(dialog, "Search").fill("E KNIFE gob")
    expect(field(dialog, "Creatures").get_by_role("button")).to_have_text(
        ["Gobelin é monsters.yamlHP 2d6, Attack 2knife: damage 1d4"]
    )
    page.keyboard.press("Enter")
    expect(sheet(page, "Foe")).to_have_count(0)
    field(sheet(page, "Gobelin é"), "STR").fill("2")
    button(page, "Keep for later").click()
    button(page, "Keep").click()
    expect(page.get_by_text("Kept in the folder")).to_be_visible()
    kept = read_file(tmp_path / "foes.yaml").plain()
    assert kept["sides"]["Foes"] == [{"like": "Gobelin é", "count": "1d2+1", "str": "2"}]
    assert affray.load(tmp_path / "foes.yaml").scene.sheets[1].gear[0].name == "knife"

    button(page, "Start the fight").click()
    button(page.get_by_role("region", name="Order"), "Add fighter").click()
    field(dialog, "Name").fill("wig")
    field(dialog, "Creatures").get_by_role("button", name="HP 15").click()
    field(dialog, "Count (optional)").fill("1d1 + 1")
    button(dialog, "Add").click()
    button(page, "Change Wight 2").click()
    button(page, "Add another").click()
    expect(row(page, "Wight 3")).to_contain_text("15/15 HPFoes")


def test_only_the_files_and_creatures_that_fit_the_rules_are_offered(serve, write, tmp_path):
    write(f"{MONSTERS}- {{name: Broken, hp: x}}\n- {{name: Bat, hp: 1}}", "monsters.yaml")
    write("Chief: {like: Gobelin é, hp: 20}", "chiefs.yaml")
    write("Bat: {hp: 3, melee: 2}", "other rules.yaml")
    write("name,hp,str,habitat\nBear,30,4,woods", "beasts.csv")
    write("name,hp,melee,spd,observation\nImp,3,2,1,4", "imps.csv")
    server = serve()
    own, left_out = offered(server)
    assert (sorted(own), own["Bat"]["hp"], own["Chief"]["attack"]) == (["Bat", "Bear", "Chief", "Gobelin é"], "1", "2")
    assert sorted(left_out) == ["Broken", "imps.csv", "other rules.yaml"]
    foes = {"name": "B", "fighters": [own["Chief"] | {"@like": "Chief"}]}
    sides = [{"name": "A", "fighters": [{"name": "Ana", "hp": "1"}]}, foes]
    server.post("setup/keep", {"draft": DRAFT | {"sides": sides}, "name": "cave"})
    kept = read_file(tmp_path / "cave.yaml").plain()
    assert (kept["bestiary"], kept["sides"]["B"]) == (["chiefs.yaml", "monsters.yaml"], [{"like": "Chief"}])
    assert sorted(offered(server, DRAFT | {"rules": "luck-d5"})[0]) == ["Bat", "Bear", "Imp"]


def test_a_creature_is_added_to_a_bestiary_in_any_layout_and_nothing_is_lost_unasked(serve, write, tmp_path):
    server, ogre = serve(), {"name": "Ogre: #1", "hp": "5/9", "count": "2", "at": ["1", "1"], "status": "down"}
    for text in (
        MONSTERS,
        "Bat: {hp: 1}  # ours",
        "bestiary:\r\n  Bat: {hp: 1}\r\n",
        "monsters:\n  - {name: Bat, hp: 1}",
    ):
        path = write(text.encode(), "monsters.yaml")
        assert keep(server, ogre).json()["name"] == "monsters.yaml"
        assert path.read_bytes().startswith(text.encode())
        assert (len(own := offered(server)[0]), own["Ogre: #1"]) == (2, {"name": "Ogre: #1", "hp": "9"})
    for text, doubt in (
        ("[{name: Bat, hp: 1}]", "by hand"),
        ("- {name: 'ogre: #1', hp: 1}\n- {name: Bat, hp: 1}", "another"),
    ):
        asked = keep(server, ogre, write(text, "monsters.yaml").name).json()
        assert (doubt in asked["question"], path.read_text()) == (True, text)
        keep(server, ogre, replacing=asked["replacing"])
        assert sorted(offered(server)[0]) == ["Bat", "Ogre: #1"]
    write("extends: luck-d5", "house.yaml")
    for sheet_, name in ((ogre, "house"), (ogre, "../out"), (ogre | {"hp": "x"}, "new"), ({"hp": "1"}, "new")):
        assert keep(server, sheet_, name).status_code == 422
    assert ((tmp_path / "house.yaml").read_text(), (tmp_path / "new.yaml").exists()) == ("extends: luck-d5", False)


def test_copies_and_creatures_written_in_place_outlast_opening_and_keeping(serve, write, tmp_path):
    write(MONSTERS, "monsters.yaml")
    sides = "{A: [Hill Ogre, {like: Imp, name: Ana, gear: none}], B: [2 Gobelin é, Imp, Imp]}"
    imp = "{name: Imp, like: Gobelin é, hp: 3}"
    path = write(f"{{rules: opposed-d20, bestiary: [monsters.yaml, {imp}], sides: {sides}}}", "cave.yaml")
    server = serve()
    draft = server.get("setup/open", name="cave.yaml").json()["draft"]
    server.post("setup/keep", {"draft": draft, "name": "copy"})
    write(MONSTERS.replace("attack: 2", "attack: 7"), "monsters.yaml")
    first, copy = (affray.load(each, seed=1) for each in (path, tmp_path / "copy.yaml"))
    assert (copy.show(), copy.scene.bestiary) == (first.show(), first.scene.bestiary)
    assert [each.stats["attack"] for each in copy.scene.sheets[1:]] == [7] * 5


def test_the_search_follows_every_change_to_a_bestiary(serve, write):
    server = serve()

    def own():
        found = server.post("setup/creatures", {"rules": "opposed-d20", "sides": []}).json()["creatures"]
        return {each["sheet"]["name"]: each["sheet"]["hp"] for each in found if each["from"].endswith(".yaml")}

    path = write("- {name: Newt, hp: 3}", "marsh.yaml")
    assert own() == own() == {"Newt": "3"}
    write("- {name: Newt, hp: 14}", "marsh.yaml"), write("- {name: Eft, like: Newt}", "pond.yaml")
    assert own() == {"Newt": "14", "Eft": "14"}
    path.unlink()
    assert own() == {}
