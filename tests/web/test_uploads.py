import json
import random
from dataclasses import replace

import pytest
from browsing import button, downloaded, field, sheet
from playwright.sync_api import expect

import affray
from affray.encounter.reader import examples, load_encounter
from affray.files.yaml_file import read_file

LOOSE = """
Rules: Opposed D20
Options: {TIES: Defender}
Players: foes
Opener: ana
Sides:
  Party:
    Name: Ana
    HP: 9
    Defence: +3
    Tactic: {Target: Strongest}
    Notes: "two\\nlines"
    Gear: [{Name: Sword, Kind: Melee, Damage: 1d6, Off-hand: TRUE}, {name: mail, armour: 2, Adds: {Defence: 1}}]
    Actions: {name: bolt, kind: magic, cost: {MP: 2}, Effect: {Name: Dazed, ATTACK: -2, Rounds: 2}}
  Foes: {name: Bo, hp: 9}
"""
# With the examples, these have every key in each of its shapes.
RICH = [
    """
    rules: luck-d5
    options: {dying_counts: turns}
    players: "2"
    opener: Rat 2
    about: "A line: with # and, more"
    map: {width: 9, height: 5, walls: [[4, 0], [4, 1]]}
    sides:
      "10":
        - &ana {name: "No", hp: 5/8, mp: 0/3, dex: 4, stam: -2, initiative: 0, holding: daggers, at: "1, 1",
           gear: [{name: swords, damage: 4}, daggers, {name: leather armor, uses: 2}, {name: cloak, adds: {}}],
           traits: [{name: quick strike}, {name: tough, armor: 1, dex: -1}], tactic: random, hidden: no,
           actions: [{name: hex, kind: penalty, effect: slow, range: 3, cost: {}, uses: 0},
                     {name: web, kind: penalty, effect: {name: slow, rounds: 2}, also: [net, snare]},
                     {name: boon, kind: buff, effect: {defense: 2}, targets: 2, cost: {hp: 1, mp: 0}}]}
        - {<<: *ana, name: "Hex #2", at: [1, 2], holding: none, notes: "a: b, 'c'\\n- d", gear: "axe, plate"}
      "2": {name: Rat, count: 2, hp: 2, hidden: on, at: [7, 3], tactic: {flank: never}, traits: quick strike}
    """,
    """
    rules: armor-class
    tactic: plain
    distance: 0
    sides:
      A: {name: Ana, hp: 9, armor class: 0, resistances: "fire, cold", attacks: 2, holding: dagger 2, tactic: pass,
          gear: [dagger, {name: dagger, offhand: yes, type: poison, bonus: false},
                 {name: pike, kind: melee, reach: 2, attacks: 2, damage: "max(1d4, 2)", adds: {ac: -1}},
                 {name: claw, kind: melee, offhand: any}, {name: fang, kind: melee, offhand: [melee, ranged]},
                 {name: horn, kind: melee, offhand: "magic, yes"}, {name: tail, kind: melee, offhand: off},
                 {name: potion, kind: heal, amount: 2d4 + 2, uses: 1}]}
      B: {name: Bo, hp: 9, at: -3, attacks: 0, resists: fire,
          tactic: {name: sensible, target: Ana, list: ["flee if max(hp, 1) < 2", attack Ana with flame]},
          actions: {name: flame, kind: magic, save: dex, effect: exposed}}
    """,
]
_TEXTS = ("name", "about", "notes", "map", "damage", "amount", "hp", "mp", "also", "list")


def respelt(rng, plain, under=""):
    """The same encounter, as someone else might have typed it."""

    def word(text):
        text = text.replace("armor", rng.choice(["armor", "armour"])).replace("defense", "defence")
        return rng.choice([str, str.upper, str.title])(text.replace("_", rng.choice("_ -")))

    if isinstance(plain, dict):
        return {name if under == "sides" else word(name): respelt(rng, each, name) for name, each in plain.items()}
    if isinstance(plain, list):
        return respelt(rng, plain[0], under) if len(plain) == 1 else [respelt(rng, each, under) for each in plain]
    if under in _TEXTS or under == "players":
        return plain
    return rng.choice(["{}", "+{}", "0{}", "{}.0"]).format(plain) if plain.isdigit() else word(plain)


def understood(path):
    """All that was read from an encounter, apart from where and how it was written."""
    encounter = load_encounter(path)
    entrants = [
        vars(replace(each, where="")) | {"sheet": vars(each.sheet) | {"source": 0}} for each in encounter.entrants
    ]
    return vars(encounter) | {"rules": (encounter.rules.name, encounter.rules.options), "entrants": entrants}


def test_an_upload_in_any_spelling_fills_the_fields_that_it_means(serve, visit, write):
    page = visit(serve().gm_link)
    page.get_by_label("A file").set_input_files(write(LOOSE))
    for label, value in {"Ties": "defender", "Players\u2019 side": "Foes", "Free opening turn": "Ana"}.items():
        expect(field(page, label)).to_have_value(value)
    for item, fields in {
        "Sword": {
            "Defense": "3",
            "Auto: target": "strongest",
            "Notes": "two\nlines",
            "Kind": "melee",
            "Offhand": "yes",
        },
        "mail": {"Armor": "2", "Defense +/\u2212": "+1"},
        "bolt": {"MP cost": "2", "Effect": "Dazed", "Attack +/\u2212": "-2", "Rounds": "2"},
    }.items():
        button(page, f"Edit {item}").click()
        for label, value in fields.items():
            expect(field(sheet(page, "Ana"), label)).to_have_value(value)


@pytest.mark.parametrize("seed", range(3))
def test_any_encounter_in_any_spelling_is_the_same_fight_once_uploaded(serve, visit, write, tmp_path, seed):
    rng, page = random.Random(seed), visit(serve().gm_link)
    originals = [*examples().values(), *(write(text, f"rich {at}.yaml") for at, text in enumerate(RICH))]
    for original in originals:
        path = write(json.dumps(respelt(rng, read_file(original).plain())))
        with page.expect_request(lambda request: '"steps"' in (request.post_data or "")):
            page.get_by_label("A file").set_input_files(path)
        assert understood(downloaded(page)) == understood(path), path.read_text()
        expect(page.get_by_text("Set aside")).to_have_count(0)
    button(page, "Start the fight").click()
    expect(page.get_by_role("log")).to_be_visible()
    started, direct = affray.load(tmp_path / "a-v-b.fight"), affray.load(path)
    assert [each.usable for each in started.scene.sheets] == [each.usable for each in direct.scene.sheets]


def test_a_refused_upload_names_its_line_and_leaves_the_draft(serve, visit, write):
    page = visit(serve().gm_link)
    page.get_by_label("A file").set_input_files(write(LOOSE.replace("+3", "1d4")))
    expect(page.get_by_role("alert")).to_contain_text("ncounter.yaml, line 10: 'Defence' should be a whole number")
    expect(sheet(page, "Hero")).to_be_visible()
    assert "422" in page.errors.pop()


def test_every_number_field_of_the_set_up_page_is_refused_as_it_was_typed(serve, visit):
    page = visit(serve().gm_link)
    field(page, "Map").select_option("map")
    page.get_by_text("Tactic, position and notes").first.click()
    for label in ("Squares between sides", "Map width", "HP", "MP", "How many", "Attack", "Initiative", "At x, y"):
        before = (control := field(page, label).first).input_value()
        control.clear()
        control.press_sequentially(typed := "1e4" if label in ("HP", "How many") else "1d4")  # these two take dice
        expect(page.get_by_role("alert")).to_contain_text(f"but is '{typed}'")
        control.fill(before)
        expect(page.get_by_role("alert")).to_have_count(0)
    for label in ("Map width", "Map height"):
        field(page, label).clear()
    expect(page.get_by_role("alert")).to_contain_text("needs 'width'")


def test_an_upload_is_decoded_by_the_reader_which_says_how(serve, visit, write):
    page = visit(serve().gm_link)
    text = LOOSE.replace("Bo,", "Zoë,")
    page.get_by_label("A file").set_input_files(write(text.encode("cp1252")))
    expect(sheet(page, "Zoë")).to_be_visible()
    expect(page.get_by_text("read as Windows-1252, which gives 'Zoë'")).to_be_visible()
    page.get_by_label("A file").set_input_files(write(text.replace("Zoë", "Chloé").encode("utf-16")))
    expect(sheet(page, "Chloé")).to_be_visible()
