"""Several fights with one party: days, restarts, and an evening in a browser."""

import re

import pytest
from browsing import button, field, row, sheet
from playwright.sync_api import expect

import affray

HOUSE = """
name: Our table
extends: opposed-d20
gear: {sword: {kind: melee, damage: 1d8}, tonic: {kind: heal, amount: 1, uses: 2}}
"""
PARTY = 'name,hp,gear\nWren,16,"sword, tonic"\nHale,16,sword\n'
DAY = [{"encounter": "ford.yaml"}, {"rest": "2"}, {"encounter": "ford.yaml"}, {"encounter": "act 2/ogre.yaml"}]


def encounter(foe, hp, up=""):
    foes = f"[{{name: {foe}, hp: {hp}, gear: sword}}]"
    return f"rules: {up}house.yaml\ntactic: plain\nsides:\n  Party: {up}party.csv\n  Foes: {foes}\n"


@pytest.fixture
def campaign(tmp_path, write):
    (tmp_path / "act 2").mkdir()
    write(HOUSE, "house.yaml"), write(PARTY, "party.csv")
    write(encounter("Goblin", 9), "ford.yaml"), write(encounter("Ogre", 30, "../"), "act 2/ogre.yaml")


def win(server, foe):
    server.do(f"set {foe} hp 0")
    assert server.get("fight").json()["winner"] == "Party"


def hp(server, name):
    return next(each["hp"] for each in server.get("fight").json()["fighters"] if each["name"] == name)


def test_a_day_is_kept_as_a_file_that_a_terminal_reads_with_the_same_odds(serve, campaign, tmp_path):
    server = serve("ford.yaml")
    kept = server.post("day/keep", {"name": "act 2/Monday", "about": "Rain: all day", "entries": DAY}).json()
    path, opened = tmp_path / kept["file"], server.get("day", file=kept["file"]).json()
    assert [{word: text for word, text in each.items() if text} for each in opened["entries"]] == DAY
    assert opened["about"] == "Rain: all day"
    server.do("set Wren hp 1", "set Hale hp 1")
    win(server, "Goblin")
    chances = []
    for carry in ("", "ford.fight"):
        stages = server.post("day/odds", opened | {"carry": carry}).json()["stages"]
        expected = affray.simulate(path, 4000, carry=tmp_path / carry if carry else None).stages
        assert [each["won"] for each in stages] == pytest.approx([each.won for each in expected], abs=0.04)
        chances.append(stages[-1]["won"])
    assert chances[0] > chances[1] + 0.1

    for entries, cause in (
        ([], "needs"),
        ([DAY[0], {"rest": "1d4"}], "'rest 1d4'"),
        ([{"encounter": "x.yaml"}], "x.yaml"),
    ):
        assert cause in server.post("day/odds", {"entries": entries}).json()["refusal"]
        assert cause in server.post("day/keep", opened | {"name": kept["file"], "entries": entries}).json()["detail"]
    shorter = opened | {"name": kept["file"], "entries": DAY[:1]}
    assert server.post("day/keep", shorter).status_code == 200
    path.write_text(by_hand := "day: [ogre.yaml]  # edited meanwhile\n")
    assert (server.post("day/keep", shorter).status_code, path.read_text()) == (409, by_hand)
    assert re.search(r"/day\?key=.*&file=act\+2%2FMonday.yaml$", serve(kept["file"]).gm_link)


def test_a_named_save_is_the_one_opened_under_whatever_name_the_page_has_given_it(serve, campaign, tmp_path):
    affray.load(tmp_path / "ford.yaml", save=tmp_path / "old.fight").do("set Wren hp 3")
    server = serve("old.fight")
    server.post("folder/play", {"file": "ford.yaml"})
    server.kill()
    server = serve("old.fight")
    assert hp(server, "Wren") == 3
    server.post("folder/rename", {"file": "old.fight", "name": "new"})
    assert "ford.fight was on the table last" in server.stop()
    assert hp(serve("old.fight"), "Wren") == 3


def test_files_are_uploaded_in_any_order_and_every_page_follows_a_reopened_fight(serve, visit, write, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    files = {"day.yaml": "day: [ford.yaml]", "ford.yaml": encounter("Goblin", 9), "house.yaml": HOUSE}
    for name, text in (files | {"party.csv": PARTY, "notes.yaml": "eggs: 6"}).items():
        (elsewhere / name).write_text(text)
    server = serve("tavern", "--tactic", "plain")
    page, phone = visit(server.gm_link), visit(server.players_link, phone=True)
    button(page, "Folder").click()
    page.get_by_label("Upload").set_input_files(sorted(elsewhere.iterdir()))
    expect(page.get_by_role("status")).to_contain_text(
        re.compile("day.yaml is kept, as a day.*notes.yaml was not kept")
    )
    (elsewhere / "party.csv").write_text(PARTY.replace("Hale", "<b>Orla"))
    for answer, told in (("dismiss", "is left as it was"), ("accept", "is kept")):
        page.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        page.get_by_label("Upload").set_input_files(elsewhere / "party.csv")
        expect(page.get_by_role("status")).to_contain_text(f"party.csv {told}")
        expect(page.get_by_label("Upload")).to_have_value("")
    page.errors[:] = [each for each in page.errors if not re.search("status of (409|422)", each)]
    button(row(page, "ford.yaml"), "Play").click()
    expect(row(phone, "<b>Orla")).to_be_visible()
    button(page, "Folder").click()
    expect(row(page, "ford.fight")).to_contain_text(re.compile("In round 1.*On the table.*Wren, <b>Orla v Goblin"))
    button(row(page, "tavern.fight"), "Rename").click()
    page.keyboard.type("The brawl\n")
    button(row(page, "The brawl.fight"), "Reopen").click()
    expect(page.get_by_text("Saved in The brawl.fight")).to_be_visible()
    expect(row(phone, "Theordin")).to_be_visible()


def test_a_server_that_is_killed_between_the_steps_of_an_evening_loses_nothing(serve, visit, campaign):
    server = serve("ford.yaml")
    page = visit(server.gm_link)

    def restarted():
        def everything(server):
            return [server.get(path).json() for path in ("fight", "afterwards", "folder/details")]

        before = everything(server)
        server.kill()
        again = serve("ford.yaml", port=server.port)
        assert everything(again) == before
        page.reload()
        return again

    button(page, "Folder").click()
    button(page, "New day").click()
    for entry in DAY:
        if "rest" in entry:
            button(page, "Add a rest").click()
            field(page, "Hours of rest").fill(entry["rest"])
        else:
            field(page, "Add an encounter").select_option(entry["encounter"])
    field(page, "Name").fill("Monday")
    page.reload()
    button(page, "Keep the day").click()
    expect(page.get_by_role("columnheader")).to_have_text(["1. ford", re.compile("2 hours"), re.compile("3. ogre")])
    button(page, "Back to the fight").click()

    server.do("set Wren hp 5")
    win(server, "Goblin")
    server.do("set Hale gear [sword, tonic]")
    button(page, "Rest the party").click()
    expect(page.get_by_role("list", name="The party")).to_contain_text("Wren7/16 HP")
    server = restarted()
    button(page, "Rest 1 hour more, then on to ford").click()
    expect(sheet(page, "Goblin")).to_be_visible()
    button(page, "Start the fight").click()
    expect(row(page, "Wren")).to_contain_text("9/16")
    win(server, "Goblin")
    server.post("folder/rename", {"file": "ford-2.fight", "name": "Second wave"})
    server = restarted()
    button(page, "On to act 2/ogre").click()
    expect(sheet(page, "Ogre")).to_be_visible()
    button(page, "Start the fight").click()
    expect(row(page, "Ogre")).to_be_visible()
    assert (hp(server, "Wren"), len(server.get("fight").json()["sheets"]["Hale"]["gear"])) == (9, 2)
    win(server, "Ogre")
    expect(page.get_by_text("That was the last fight of Monday.")).to_be_visible()
    server.post("folder/reopen", {"file": "ford.fight"})
    server = restarted()
    expect(page.get_by_text("Saved in ford.fight")).to_be_visible()
    page.errors[:] = [each for each in page.errors if not re.search("net::ERR|status of 410", each)]
    page.close()
    server.stop()  # in good order, so the evening is over
    assert serve("ford.yaml").get("fight").json()["version"] == 0


def test_an_example_day_is_refused_with_the_commands_that_open_it(serve, cli, tmp_path):
    assert "affray examples delve > delve.yaml, and then affray serve delve.yaml" in cli("serve", "delve").stderr
    (tmp_path / "delve.yaml").write_text(cli("examples", "delve").stdout)
    assert "/day?" in serve("delve.yaml").gm_link
