"""An edit on the set-up page changes what it names, and nothing else of the fight."""

import re

from browsing import button, downloaded, field, sheet, start_from
from playwright.sync_api import expect

from affray.encounter.reader import load_encounter

HOUSE = """
extends: no-miss
Gear: {Wand: {Kind: Magic, Damage: 1d4, Range: 5, Cost: {MP: 2}, Effect: {Speed: -1, Rounds: 2}}}
"""


def encounter(page):
    return load_encounter(downloaded(page))


def retype(control, text):
    """Key by key, through every name on the way."""
    control.focus()
    control.page.keyboard.press("End")
    for _ in control.input_value():
        control.page.keyboard.press("Backspace")
    control.page.keyboard.type(text)


def test_a_listed_weapon_keeps_its_values_under_another_kind_or_name(serve, visit):
    page = visit(serve().gm_link)
    start_from(page, "Tavern")
    before = encounter(page).entrants[0].sheet.gear
    button(page, "Edit axe").click()
    expect(field(page, "Damage")).to_have_attribute("placeholder", "3")
    field(page, "Kind").select_option("ranged")
    expect(field(page, "Damage")).to_have_attribute("placeholder", "3")
    expect(field(page, "Skill")).to_have_attribute("placeholder", "ranged")
    assert "{name: axe, kind: ranged, damage: 3}" in downloaded(page).read_text()
    field(page, "Kind").select_option("melee")
    assert encounter(page).entrants[0].sheet.gear[0].properties["damage"].formula.value == 3
    field(page, "Kind").select_option("")
    assert encounter(page).entrants[0].sheet.gear == before
    retype(field(page, "Called"), "sword breaker")
    assert "{name: sword breaker, kind: melee, damage: 3}" in downloaded(page).read_text()
    field(page, "Rules").select_option("opposed-d20")
    assert not encounter(page).entrants[0].sheet.gear
    expect(sheet(page, "Theordin")).to_contain_text(re.compile("Set aside.*sword breaker"))


def test_every_listed_weapon_is_unchanged_by_choosing_its_own_kind(serve, visit):
    server = serve()
    page = visit(server.gm_link)
    for rules in server.get("setup").json()["rules"]:
        button(page, "Nothing").click()
        field(page, "Rules").select_option(rules["name"])
        kinds = {name: row["kind"] for name, row in rules["tables"]["gear"].items() if "kind" in row}
        for name, kind in kinds.items():
            for fighter in ("Foe", "Hero"):
                field(sheet(page, fighter), "Add gear").select_option(name)
            button(sheet(page, "Hero"), f"Edit {name}").click()
            field(page, "Kind").select_option(kind)
        changed, listed = (
            [
                vars(item) | {"also": (), "properties": {word: each.formula for word, each in item.properties.items()}}
                for item in entrant.sheet.gear
            ]
            for entrant in encounter(page).entrants
        )
        assert changed == listed
        assert len(listed) == len(kinds)


def test_a_listed_cost_or_effect_is_kept_when_a_part_of_it_is_typed(serve, visit, write):
    write(HOUSE, "house.yaml")
    page = visit(serve(write("{rules: house.yaml, sides: {A: {name: A, hp: 1}, B: {name: B, hp: 1}}}")).gm_link)
    button(page, "New fight").click()
    field(page, "Rules").select_option("house.yaml")
    field(sheet(page, "Hero"), "Add gear").select_option("Wand")
    button(page, "Edit Wand").click()
    field(page, "Kind").select_option("ranged")
    for label, value in {"HP cost": "1", "Rounds": "3", "Reach": "7"}.items():
        field(page, label).fill(value)
    assert "kind: ranged damage: 1d4 cost: {mp: 2, hp: 1} effect: {rounds: 3, speed: -1} range: 7" in " ".join(
        downloaded(page).read_text().split()
    )


def test_a_listed_trait_keeps_what_it_adds_when_it_adds_more(serve, visit):
    page = visit(serve().gm_link)
    start_from(page, "Tavern")
    field(sheet(page, "Theordin"), "Add trait").select_option("quick strike")
    button(page, "Edit quick strike").click()
    field(page, "Add a change to").select_option("str")
    assert dict(encounter(page).entrants[0].sheet.traits[0].adds) == {"initiative": 5, "str": 1}


def test_an_uploaded_item_with_a_kind_takes_nothing_from_the_list(serve, visit, write):
    page = visit(serve().gm_link)
    sides = "{A: {name: Ana, hp: 5, gear: [{name: axe, kind: melee}]}, B: {name: Bo, hp: 5}}"
    page.get_by_label("A file").set_input_files(write(f"{{rules: luck-d5, sides: {sides}}}"))
    button(page, "Edit axe").click()
    expect(field(page, "Damage")).to_have_attribute("placeholder", "0")
    field(page, "Kind").select_option("ranged")
    assert "{name: axe, kind: ranged}" in downloaded(page).read_text()


def test_a_grid_and_back_to_none_is_the_first_fight(serve, visit):
    page = visit(serve().gm_link)
    start_from(page, "Tavern")
    text = downloaded(page).read_text()
    field(page, "Map").select_option("map")
    expect(field(page, "Squares between sides")).to_have_attribute("placeholder", "5")
    assert encounter(page).distance == 5
    field(page, "Map").select_option("")
    assert downloaded(page).read_text() == text
    field(page, "Squares between sides").fill("0")
    field(page, "Map").select_option("map")
    assert encounter(page).distance == 0


def test_walls_outside_the_map_are_set_aside_until_it_grows(serve, visit):
    page = visit(serve().gm_link)
    start_from(page, "Crypt")
    walls = encounter(page).map.walls
    retype(field(page, "Map height"), "6")
    assert encounter(page).map.walls == walls - {(6, 6)}
    expect(page.get_by_text("Set aside until it applies again: 1 wall outside the map.")).to_be_visible()
    retype(field(page, "Map height"), "12")
    assert encounter(page).map.walls == walls


def test_fighters_on_squares_with_no_map_are_shown_as_on_open_ground(serve, visit, write):
    page = visit(serve().gm_link)
    sides = "{A: {name: Ana, hp: 5, at: [1, 1]}, B: {name: Bo, hp: 5}}"
    page.get_by_label("A file").set_input_files(write(f"{{rules: luck-d5, sides: {sides}}}"))
    sheet(page, "Ana").get_by_text("Tactic, position and notes").click()
    for at, label in (("1, 1", "Open ground"), ("1", "None"), ("2,3", "Open ground"), ("", "None")):
        field(sheet(page, "Ana"), "At x, y").fill(at)
        expect(field(page, "Map").locator(":checked")).to_have_text(label)
        assert (encounter(page).map is None) == (label == "None")


def test_a_rosters_stats_count_under_rules_that_are_chosen_after_it(serve, visit, write):
    page = visit(serve().gm_link)
    roster = write("Name,HP,Str,Luck,Player,Int,Reduction\nAna,13,2,6,Sam; Kim,4,2", "party.csv")
    page.get_by_label("Load a roster").first.set_input_files(roster)
    expect(page.get_by_text("kept as notes")).to_be_visible()
    assert encounter(page).entrants[0].sheet.notes == "Luck: 6; Player: Sam; Kim; Int: 4; Reduction: 2"
    field(page, "Rules").select_option("opposed-d20")
    expect(page.get_by_text("kept as notes")).to_have_count(0)
    stats = encounter(page).entrants[0].sheet.stats
    assert [stats[word] for word in ("str", "luck", "int", "reduction")] == [2, 6, 4, 2]


def test_what_refers_to_a_name_follows_it_even_through_the_name_of_another(serve, visit, write):
    page = visit(serve().gm_link)
    sides = """{
      Red: {name: Rat, hp: 5},
      Reds: [{name: Rat King, hp: 5, gear: [sword, axe], holding: axe}, {name: Bat, count: 2, hp: 1}]}"""
    page.get_by_label("A file").set_input_files(
        write(f"{{rules: luck-d5, opener: Rat King, players: Reds, sides: {sides}}}")
    )
    button(page, "Edit axe").click()
    retype(field(page, "Called"), "sword breaker")
    retype(field(page, "Name").nth(1), "Theo")
    retype(field(page, "Name").first, "Theodora")
    retype(field(page, "Side").last, "Blues")
    found = encounter(page)
    theo = found.entrants[found.opener]
    assert (theo.name, found.players, theo.sheet.usable[theo.holding].name) == ("Theo", "Blues", "sword breaker")
    field(page, "Free opening turn").select_option("Bat 2")
    retype(field(page, "Name").last, "Owl")
    expect(field(page, "Free opening turn")).to_have_value("Owl 2")
    button(page, "Undo").click()
    expect(field(page, "Free opening turn")).to_have_value("Bat 2")


def test_what_refers_to_a_fighter_or_side_is_set_aside_while_that_is_gone(serve, visit, write):
    page = visit(serve().gm_link)
    start_from(page, "Tavern")
    for name, opener in (("Ana", None), ("Theordin", 0), ("Bo", None)):
        page.get_by_label("Load a roster").first.set_input_files(write(f"name,hp\n{name},5", "party.csv"))
        expect(sheet(page, name)).to_be_visible()
        assert encounter(page).opener == opener
    button(page, "Add side").click()
    field(page, "Players\u2019 side").select_option("Elf")
    button(page, "Remove side").nth(1).click()
    assert encounter(page).players == "Dwarf"
    expect(page.get_by_text("Elf as the players\u2019 side, Theordin with the free opening turn")).to_be_visible()
    field(page, "HP").first.fill("1e4")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(field(page, "Free opening turn").get_by_role("option")).to_have_text(["Nobody", "Bo", "Stranger"])


def test_house_rules_show_both_their_names_and_only_typed_damage_is_told_as_set_aside(serve, visit, write):
    write("{name: Marsh Rules, extends: opposed-d20}", "house.yaml")
    page = visit(serve().gm_link)
    field(page, "Rules").select_option(label="Marsh Rules (house.yaml)")
    hero = sheet(page, "Hero")
    expect(field(hero, "Speed")).to_be_visible()
    field(hero, "Add gear").select_option("*")
    field(hero, "Kind").select_option("heal")
    expect(field(hero, "Amount")).to_be_visible()
    expect(hero).not_to_contain_text("Set aside")
    field(hero, "Kind").select_option("melee")
    expect(field(hero, "Damage")).to_have_value("1d6")
    field(hero, "Damage").fill("1d8")
    field(hero, "Kind").select_option("heal")
    expect(hero).to_contain_text("damage 1d8 on weapon")
