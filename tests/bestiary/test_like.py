import json
import random
import time
import zipfile

import pytest

import affray
from affray.files.node import Node
from affray.files.yaml_file import write_text
from affray.rules.reader import load_rules

GOBLIN = "{name: Goblin, hp: 7, spd: 5, gear: [dagger, shortbow], holding: shortbow}"


def encounter(foes, bestiary="monsters.yaml", rules="luck-d5"):
    return f"rules: {rules}\nbestiary: {bestiary}\nsides:\n  Party: {{name: Ana, hp: 9}}\n  Foes: {foes}\n"


def foes(fight):
    """Each one's sheet, by name."""
    return {name: dict(sheet.source) for name, sheet in zip(fight.scene.names[1:], fight.scene.sheets[1:], strict=True)}


@pytest.fixture(autouse=True)
def monsters(write):
    write(f"- {GOBLIN}\n- {{name: Wolf, hp: 11}}\n", "monsters.yaml")


@pytest.fixture
def refusal(play, tmp_path):
    def refusal(text):
        with pytest.raises(affray.Refused) as raised:
            play(text)
        return str(raised.value).replace(f"{tmp_path}/", "")

    return refusal


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "- {name: Imp, hp: 3, spd: 2}"),
        ("a.YML", "name: Imp\nhp: 3\nspd: 2"),
        ("a.yaml", "Imp: {hp: 3, spd: 2}\nBat: {hp: 1}"),
        ("a.yaml", "- Imp: {hp: 3, spd: 2}\n- Bat: {hp: 1}"),
        ("a.yaml", "about: Pests\nbestiary:\n  - {name: Imp, hp: 3, spd: 2}"),
        ("a.yaml", "Monsters:\n  Imp: {hp: 3, spd: 2}"),
        ("a.yaml", "Beasts: [{name: Bat, hp: 1}]\nFiends: [{name: Imp, hp: 3, spd: 2}]"),
        ("a.yaml", "- &bat {name: Bat, hp: 1, spd: 2}\n- {<<: *bat, name: Imp, hp: 3}"),
        ("a.csv", "Name,HP,Spd\nBat,1,\nImp,3,2\n"),
        ("a.csv", "Name;Like;HP;Spd\nBat;;1;2\nImp;Bat;3;\n"),
    ],
)
def test_a_bestiary_can_be_written_in_any_of_the_usual_ways(play, write, name, text):
    write(text, name)
    assert foes(play(encounter("Imp", name))) == {"Imp": {"hp": "3", "spd": "2", "mp": "0"}}


def workbook(path, **worksheets):
    def row(cells):
        texts = (
            f'<table:table-cell office:value-type="string"><text:p>{each}</text:p></table:table-cell>' for each in cells
        )
        return f"<table:table-row>{''.join(texts)}</table:table-row>"

    tables = "".join(
        f'<table:table table:name="{name}">{"".join(row(line.split(",")) for line in text.split())}</table:table>'
        for name, text in worksheets.items()
    )
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text")
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")


def test_every_worksheet_that_is_a_roster_is_read_unless_one_is_called_bestiary(play, refusal, tmp_path):
    workbook(tmp_path / "a.ods", Notes="Mine", Beasts="Name,HP Bat,1", Fiends="Name,HP Imp,1d1+2")
    assert [each["hp"] for each in foes(play(encounter("[Bat, Imp]", "a.ods"))).values()] == ["1", "3"]
    workbook(tmp_path / "a.ods", Party="Name,HP Bat,1", Bestiary="Name,HP Imp,3")
    assert "unknown creature 'Bat'" in refusal(encounter("[Imp, Bat]", "a.ods"))


@pytest.mark.parametrize(
    ("side", "names"),
    [
        ("goblin", "Goblin"),
        ("Goblin, Wolf", "Goblin, Wolf"),
        ("[2 Wolves, Goblin x2]", "Wolf 1, Wolf 2, Goblin 1, Goblin 2"),
        ("[Wolf, {like: Wolf, hp: 3}]", "Wolf 1, Wolf 2"),
        ("[Wolf, {like: Wolf, count: 2}]", "Wolf 3, Wolf 1, Wolf 2"),
        ("[pack.csv, Goblin, {name: Imp, hp: 1}]", "Fang, Wolf 1, Wolf 2, Goblin, Imp"),
        ("2d1 Sewer Rats", "Sewer Rat 1, Sewer Rat 2"),
    ],
)
def test_a_side_can_name_creatures_among_its_sheets_and_rosters(play, write, side, names):
    write("Name,Like,Count\nFang,Wolf,\n,Wolf,2\n", "pack.csv")
    assert ", ".join(foes(play(encounter(side)))) == names


def test_a_further_key_replaces_the_whole_of_the_creatures_under_any_spelling(play):
    fight = play(encounter("[{like: Goblin, name: Chief, dex: 9, gear: axe}, {like: Goblin, gear: none}]"))
    assert foes(fight) == {
        "Chief": {"hp": "7", "spd": "9", "gear": "axe", "mp": "0"},
        "Goblin": {"hp": "7", "spd": "5", "mp": "0"},
    }


def test_a_copy_with_a_name_of_its_own_comes_alone(play):
    fight = play(encounter("[Bat, {like: Bat, name: Queen}]", "{name: Bat, hp: 1, count: 2}"))
    assert list(foes(fight)) == ["Bat 1", "Bat 2", "Queen"]


def test_a_later_creature_replaces_an_earlier_one_unless_it_is_like_it(play):
    own = "[monsters.yaml, {name: Goblin, like: Goblin, dex: 1}, {name: Hill Ogre, hp: 2}]"
    found = foes(play(encounter("[Goblin, Hill Ogre]", own)))
    assert (found["Goblin"]["hp"], found["Goblin"]["spd"]) == ("7", "1")
    assert found["Hill Ogre"] == {"hp": "2", "mp": "0"}


def test_a_chain_of_likes_gives_each_key_from_the_nearest_that_has_it(play):
    rng = random.Random(1)
    for _ in range(20):
        chain = [{stat: str(rng.randint(1, 9)) for stat in rng.sample(["spd", "str", "melee"], 1)} for _ in range(5)]
        sheets = [
            {"name": f"C{at}", **({"like": f"C{at - 1}"} if at else {"hp": "4"}), **each}
            for at, each in enumerate(chain)
        ]
        rng.shuffle(sheets)
        expected = {"hp": "4", "mp": "0"} | {stat: value for each in chain for stat, value in each.items()}
        assert foes(play(encounter("C4", json.dumps(sheets)))) == {"C4": expected}


@pytest.mark.parametrize(
    ("bestiary", "side", "message"),
    [
        ("- {name: A, hp: 1}\n- {name: B, hp: 1, gear: axx}", "B", "a.yaml, line 2: unknown gear 'axx'"),
        ("- {name: A, hp: 1}\n- {name: B, spd: 1}", "B", "a.yaml, line 2: the creature 'B' needs 'hp'"),
        ("- {name: A, like: B}\n- {name: B, like: A}", "A", "line 2: this goes round in a circle: 'A' is like 'B' is"),
        ("- {name: A, like: A}", "A", "line 1: this goes round in a circle"),
        ("- {name: A, like: Timber Wolff}", "A", "a.yaml, line 1: unknown creature 'Timber Wolff'. Did you mean"),
        ("- {name: A, hp: 1}\n- {name: a, hp: 2}", "A", "a.yaml, line 2: the creature 'a' is given twice"),
        ("- {name: A, hp: 1}\n- {hp: 2}", "A", "a.yaml, line 2: a creature needs 'name'"),
        ("- b.yaml", "A", "a.yaml, line 1: an entry of the file should be a sheet"),
        ("rules: luck-d5\nsides: {}", "A", "this is not a bestiary"),
        ("- {name: Imp, hp: 1}", "Impp", "encounter.yaml, line 5: unknown creature 'Impp'. Did you mean 'Imp'?"),
        ("- {name: Imp, hp: 1}", "a.yaml", "Put 'a.yaml' under 'bestiary'"),
        ("- {name: Imp, hp: 1}", "[2 Imps, 3 Imps]", "Give one group a 'name' of its own"),
        ("- {name: Imp, hp: 1}", "2000 Imps", "past the limit of 1,000 fighters"),
        pytest.param("".join(f"- {{name: A{n}, hp: 1}}\n" for n in range(5001)), "A1", "5,000 creatures", id="many"),
        pytest.param("".join(f"- {{name: A{n}, like: A{n + 1}}}\n" for n in range(60)), "A0", "50 deep", id="deep"),
    ],
)
def test_a_fault_is_refused_with_its_own_file_and_line(refusal, write, bestiary, side, message):
    write(bestiary, "a.yaml")
    assert message in refusal(encounter(side, "a.yaml"))


def test_a_large_bestiary_is_quick_and_a_fault_in_a_creature_that_is_not_used_stops_nothing(play, write, cli):
    write("".join(f"- {{name: A{n}, hp: 1, gear: {'axx' if n == 700 else 'axe'}}}\n" for n in range(1000)), "a.yaml")
    began = time.process_time()
    assert list(foes(play(encounter("A1", "a.yaml")))) == ["A1"]
    assert time.process_time() - began < 2
    assert "a.yaml, line 701: fault: unknown gear 'axx'" in cli("rules", "check", "encounter.yaml").stdout


def test_a_rule_sets_own_stat_called_like_wins(play, write):
    write("extends: luck-d5\nstats: {like: 0}", "fond.yaml")
    found = foes(play(encounter("[{name: Imp, hp: 2, like: 3}, Wolf]", rules="fond.yaml")))
    assert (found["Imp"]["like"], found["Wolf"]["hp"]) == ("3", "11")


def test_a_day_is_not_played_as_an_encounter(refusal):
    assert "one encounter at a time, with --carry" in refusal("day: [a.yaml, rest 2, b.yaml]")


@pytest.mark.parametrize("columns", ["HP,Count\nImp,3d1+1,2d1", "Max HP,Count\nImp,3d1 + 1,2D1"])
def test_a_spreadsheet_can_have_dice_for_hp_and_count(play, write, columns):
    write(f"Name,{columns}\n", "a.csv")
    assert {name: each["hp"] for name, each in foes(play(encounter("a.csv"))).items()} == {"Imp 1": "4", "Imp 2": "4"}


def creatures(write, tmp_path, text):
    write(f"extends: luck-d5\n{text}", "house.yaml")
    return load_rules(Node(text="house.yaml"), tmp_path).creatures


def test_in_house_rules_a_table_changes_an_inherited_creature_and_a_list_replaces_it(write, tmp_path):
    changed = creatures(write, tmp_path, "bestiary: {hill ogre: {dex: 1}, Sewer Rat: none, Imp: {hp: 1}}")
    assert [changed["Hill Ogre"].get(word) for word in ("hp", "spd", "dex")] == ["36", None, "1"]
    assert ("Imp" in changed, "Sewer Rat" in changed, "Young Drake" in changed) == (True, False, True)
    replaced = creatures(write, tmp_path, "bestiary: [monsters.yaml, {name: Hill Ogre, hp: 1}]")
    assert replaced["Hill Ogre"] == {"name": "Hill Ogre", "hp": "1"}
    assert {"Goblin", "Young Drake"} <= replaced.keys()
    assert creatures(write, tmp_path, "bestiary: none") == {}


def test_a_rule_set_that_is_shown_whole_has_the_same_creatures_without_their_files(write, tmp_path):
    before = creatures(write, tmp_path, "bestiary: monsters.yaml")
    write(write_text(load_rules(Node(text="house.yaml"), tmp_path).source), "whole.yaml")
    (tmp_path / "monsters.yaml").unlink()
    assert load_rules(Node(text="whole.yaml"), tmp_path).creatures == before


def test_house_rules_load_though_an_inherited_creature_no_longer_fits(play, write, cli):
    write("extends: luck-d5\ngear: {ringmail: none}\nbestiary:\n  Imp: {hp: 2d, gear: axe}", "house.yaml")
    assert list(foes(play(encounter("Timber Wolf", rules="house.yaml")))) == ["Timber Wolf"]
    fault, warning = json.loads(cli("rules", "check", "house.yaml", "--json").stdout)["findings"]
    assert (fault["level"], fault["file"], fault["line"]) == ("fault", "house.yaml", 4)
    assert (warning["level"], "'Orc Reaver: none'" in warning["message"]) == ("warning", True)


def test_the_command_lists_searches_and_shows_creatures(write, cli):
    write(encounter("Wolf"))
    listed = cli("bestiary", "encounter.yaml", "shortbow").stdout
    assert [line.split("  ")[0] for line in listed.splitlines()] == ["Goblin Raider", "Goblin"]
    shown = cli("bestiary", "monsters.yaml", "wolf", "--rules", "luck-d5", "--json").stdout
    assert json.loads(shown) == [{"name": "Wolf", "hp": "11"}]
    assert "--rules" in cli("bestiary", "monsters.yaml").stderr
