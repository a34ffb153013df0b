"""A party that comes into the set-up page from an earlier fight."""

import random
import re

import pytest
from browsing import button, downloaded, field, row, sheet
from playwright.sync_api import expect

import affray
from affray.files.yaml_file import read_file

STATE = ("hp", "mp", "status", "conditions", "drained", "used", "left")
ANA = "name: Ana, initiative: 99, gear: [spoon, {name: potion, kind: heal, amount: 1, uses: 2}]"
FIRST = f"""
rules: house.yaml
options: {{ties: defender}}
sides:
  Heroes: [{{{ANA}, hp: 20}}, {{name: Bo, hp: 12}}, {{name: Cy, hp: 9}}]
  Foes: [{{name: Baron, hp: 30, returns: yes}}]
"""
SECOND = f"""
rules: house.yaml
map: {{width: 9, height: 5}}
sides:
  Party: [{{{ANA}, hp: 26, at: [1, 2]}}, {{name: Guide, hp: 5}}]
  Rats: [{{name: Rat, hp: 2, at: [8, 4]}}]
"""


@pytest.fixture
def first(write, tmp_path):
    """Its rule file has gone."""
    house = write("{name: Ours, extends: opposed-d20, gear: {spoon: {kind: melee, damage: 3}}}", "house.yaml")
    fight = affray.load(write(FIRST), seed=1, save=tmp_path / "first.fight")
    for command in ("adjust Ana hp -9", "use potion on Ana", "effect Bo attack -1 as cursed", "adjust Baron hp -5"):
        fight.do(command)
    fight.do("set Cy status dead")
    house.unlink()
    write(SECOND, "second.yaml")
    return fight


def party(path):
    return {each["name"]: each for each in affray.load(path).party().rows()}


def test_the_party_comes_as_it_stands_keeps_its_edits_and_never_starts_stale(serve, visit, first, tmp_path):
    server = serve()
    page = visit(f"{server.gm_link}&carry=first.fight")
    expect(field(page, "The party")).to_contain_text("Ana 12/20 HP · Bo 12 HP (cursed) · Cy 0/9 HP (dead)")
    expect(field(page, "Ties")).to_have_value("defender")
    expect(field(sheet(page, "Ana"), "Potion used, of 2")).to_have_value("1")
    field(sheet(page, "Bo"), "Add gear").select_option("spoon")
    button(sheet(page, "Bo"), "Remove cursed").click()
    button(sheet(page, "Cy"), "Sit out").click()
    button(page, "second").click()
    expect(field(sheet(page, "Ana"), "HP")).to_have_value("12/26")
    button(page, "Bring back Baron").click()
    expect(field(page, "The party")).to_contain_text("Sitting out: Cy. Back as they were left: Baron.")
    expect(page.get_by_text("Draft saved")).to_be_visible()

    first.do("adjust Ana hp +3")
    button(page, "Start the fight").click()
    expect(page.get_by_role("alert")).to_contain_text("The party has changed in 'first.fight'")
    assert "422" in page.errors.pop()
    button(page, "Take the party as it now stands").click()
    expect(field(sheet(page, "Ana"), "HP")).to_have_value("15/26")
    expect(page.get_by_text("Draft saved")).to_be_visible()
    page.reload()
    button(page, "Start the fight").click()
    expect(row(page, "Baron")).to_contain_text("25/30 HP")
    second = party(tmp_path / "second.fight")
    assert [second["Ana"][word] for word in ("hp", "used")] == ["15/26", {"potion": "1"}]
    assert (second["Bo"]["gear"], "conditions" in second["Bo"], second["Cy"]["status"]) == (["spoon"], False, "dead")
    shown = {each["name"]: each["at"] for each in server.get("fight").json()["fighters"]}
    assert (shown["Ana"], sorted(shown)) == ([1, 2], ["Ana", "Baron", "Bo", "Guide", "Rat"])

    server.do("adjust Bo hp -2")
    button(page, "New fight").click()
    button(page, "Take the party from second.fight").click()
    expect(field(sheet(page, "Bo"), "HP")).to_have_value("10/12")
    button(sheet(page, "Cy"), "Come along").click()
    expect(field(sheet(page, "Cy"), "Comes")).to_have_value("dead")
    button(page, "Stop carrying").click()
    expect(field(page, "The party")).to_have_count(0)
    expect(field(sheet(page, "Bo"), "HP")).to_have_value("10/12")


def test_a_party_takes_the_places_of_stand_ins_and_a_kept_file_has_it_unhurt(serve, first, tmp_path):
    server = serve()
    stand_ins = [{"name": "Hero", "hp": "10", "at": ["2", "2"]}, {"name": "Guide", "hp": "10"}]
    sides = [{"name": "Us", "fighters": stand_ins}, {"name": "Them", "fighters": [{"name": "Rat", "hp": "1"}]}]
    into = {"rules": "first.fight", "sides": sides, "settings": {"options": {"ties": "attacker"}}}
    answer = server.post("setup/carry", {"file": "first.fight", "into": into}).json()
    placed = [(each["name"], each.get("at")) for each in answer["draft"]["sides"][0]["fighters"]]
    assert placed == [("Guide", None), ("Ana", ["2", "2"]), ("Bo", None), ("Cy", None)]
    assert ["ties" in answer["notices"][0], "Guide will join" in answer["notices"][1]] == [True, True]
    draft = answer["draft"] | {
        "rules": server.http.post("setup/rules", params={"key": server.gm, "name": "first.fight"}).json()["file"]
    }
    server.post("setup/keep", {"draft": draft, "name": "third"})
    kept = read_file(tmp_path / "third.yaml").plain()["sides"]["Us"]
    assert [each["hp"] for each in kept] == ["10", "20", "12", "9"]
    assert not [each for each in kept if each.keys() & {"used", "status", "conditions"}]
    for name in ("second.yaml", "gone.fight", "../first.fight"):
        assert server.post("setup/carry", {"file": name}).status_code == 422


def test_under_any_rules_the_party_starts_as_it_was_left(serve, tmp_path):
    server, rng = serve(), random.Random(1)
    for name in server.get("setup").json()["examples"]:
        fight = affray.load(name, seed=1, tactic="plain")
        for _ in range(rng.randrange(6, 25)):
            if not fight.over:
                fight.do("auto")
        fight.save_as(tmp_path / f"{name}.fight")
        into = server.get("setup/open", name=name).json()["draft"]
        sent = rng.choice([{}, {"into": into}])
        draft = server.post("setup/carry", {"file": f"{name}.fight", **sent}).json()["draft"]
        started = server.post("setup/start", draft).json()["file"]
        ours, theirs = (
            {each: {word: sheet.get(word) for word in STATE} for each, sheet in rows.items()}
            for rows in (party(tmp_path / started), party(tmp_path / f"{name}.fight"))
        )
        assert ours == theirs, name


def test_a_new_fight_has_no_old_foes_once_its_draft_has_been_started(serve, visit, first):
    server = serve()
    page = visit(link := f"{server.gm_link}&carry=first.fight")
    field(sheet(page, "Foe"), "Name").fill("Rat")
    expect(sheet(page, "Rat")).to_be_in_viewport()
    expect(sheet(page, "Ana")).to_be_in_viewport()
    expect(page.get_by_text("Draft saved")).to_be_visible()
    page.goto(link)
    expect(sheet(page, "Rat")).to_be_visible()
    with page.expect_response(lambda reply: '"started":true' in (reply.request.post_data or "")):
        button(page, "Start the fight").click()
    page.goto(link)
    expect(sheet(page, "Foe")).to_be_visible()
    expect(sheet(page, "Rat")).to_have_count(0)
    button(page, "Undo").click()
    expect(sheet(page, "Rat")).to_be_visible()


def test_one_who_sat_out_stays_out_of_an_encounter_that_lists_them(serve, visit, first, tmp_path):
    (tmp_path / "Troll's Den.yaml").write_text(SECOND.replace("Guide, hp: 5", "Bo, hp: 12"))
    first.do("set Ana attack 5")
    server = serve()
    page = visit(f"{server.gm_link}&carry=first.fight")
    field(sheet(page, "Bo"), "HP").fill("15")
    button(sheet(page, "Bo"), "Sit out").click()
    expect(sheet(page, "Bo")).to_contain_text("Your changes to this sheet hold only if Bo comes along.")
    button(page, "Start the fight").click()
    button(page, "New fight").click()
    expect(page.get_by_text("Draft saved")).to_be_visible()
    page.goto(f"{server.gm_link}&carry=heroes-v-foes.fight&encounter=Troll's Den.yaml")
    expect(field(page, "The party")).to_contain_text(re.compile(r"Coming: Ana 12/26 HP · Cy [^·]*Sitting out: Bo\."))
    expect(sheet(page, "Bo")).not_to_contain_text("Your changes")
    expect(page.get_by_text(re.compile("^Ana keeps from play: .*attack 5"))).to_be_visible()
    button(page, "Bring Bo along").click()
    button(page, "Start the fight").click()
    expect(row(page, "Bo")).to_contain_text("12/12")
    assert (tmp_path / "Troll's Den.fight").exists()


def test_an_encounter_is_prepared_afresh_for_the_last_party_unhurt(serve, visit, first):
    server = serve("first.fight")
    link = server.gm_link.replace("/?", "/setup?")
    page = visit(f"{link}&new=1")
    expect(field(sheet(page, "Cy"), "HP")).to_have_value("9")
    expect(page.get_by_text("Draft saved")).to_be_visible()
    page.goto(f"{link}&carry=first.fight&encounter=second.yaml")
    expect(button(sheet(page, "Ana"), "Edit potion")).to_contain_text("uses 2, 1 left")
    field(sheet(page, "Ana"), "Potion used, of 2").fill("2")
    expect(button(sheet(page, "Ana"), "Edit potion")).to_contain_text("uses 2, none left")
    expect(page.get_by_text("Draft saved")).to_be_visible()
    page.goto(f"{link}&new=1")
    expect(field(sheet(page, "Ana"), "HP")).to_have_value("26")
    button(page, "Undo").click()
    expect(sheet(page, "Rat")).to_be_visible()
    button(page, "Redo").click()
    kept = read_file(downloaded(page)).plain()
    assert (kept["options"]["ties"], "map" in kept) == ("defender", False)
    assert [[each["name"] for each in side] for side in kept["sides"].values()] == [
        ["Ana", "Guide", "Bo", "Cy"],
        ["Foe"],
    ]
    assert not [each for each in kept["sides"]["Party"] if each.keys() & {"used", "status", "conditions", "at"}]
