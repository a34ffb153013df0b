"""The folder's routes: what is listed, kept and reopened, and that nothing outside the folder is reached."""

import json
import os
import random
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

import affray
from affray.files.disk import read_bytes
from affray.post import post
from affray.table.journal.save import Save
from affray.web.folder import afterwards, day_routes
from affray.web.folder import routes as folder_routes
from affray.web.folder.files import Folder
from affray.web.folder.listing import listed

HOUSE = "name: Our table\nextends: opposed-d20\ngear: {spoon: {kind: melee, damage: 1d4}}\n"
PARTY = "name,hp,gear\nAna,20,spoon\n"
FORD = "rules: house.yaml\ntactic: plain\nsides:\n  Party: party.csv\n  Foes: [{name: Goblin, count: 2, hp: 4}]\n"
SECRET = "Mordecai"
ROUTERS = [folder_routes.router, day_routes.router, afterwards.router]


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and not path.is_symlink()}


@pytest.fixture
def nested(tmp_path):
    """A folder with a save to serve it by, and sound files of each kind outside it and hidden in it."""
    sound = {
        "rules.yaml": f"name: {SECRET}\nextends: luck-d5\n",
        "party.csv": f"name,hp\n{SECRET},9\n",
        "day.yaml": f"about: {SECRET}\nday: [duel.yaml]\n",
        "beasts.yaml": f"- {{name: {SECRET}, hp: 9}}\n",
        "duel.yaml": f"rules: luck-d5\nsides: {{A: {{name: {SECRET}, hp: 9}}, B: {{name: Bo, hp: 9}}}}\n",
    }
    inside = tmp_path / "game"
    for place in (tmp_path / "game2", inside / ".hidden"):
        fill(place, sound)
        affray.load(place / "duel.yaml", save=place / "duel.fight")
    affray.load("tavern", save=inside / "tavern.fight")
    (inside / "door").symlink_to(tmp_path / "game2")
    for name in (*sound, "duel.fight"):
        (inside / f"link-{name}").symlink_to(tmp_path / "game2" / name)
        (inside / f"veil-{name}").symlink_to(inside / ".hidden" / name)
    (inside / "keys.yaml").symlink_to(inside / ".affray-table")
    return inside


def ways_out(folder):
    beside = folder.parent / "game2"
    return ["../game2/", "..\\game2\\", f"{beside}/", "door/", "door/../game2/", "link-", "veil-", ".hidden/"]


def test_no_name_in_a_request_reaches_outside_the_folder_or_a_hidden_file(serve, nested, tmp_path):
    server = serve("game/tavern.fight")
    before = contents(tmp_path)
    assert [name for names in server.get("folder").json().values() for name in names] == ["tavern.fight"]
    replies = [server.get("folder/download", file=name) for name in (".affray-table", "keys.yaml", "", "a\0.yaml")]
    for way in [*ways_out(nested), "C:\\", "C:", "\\\\host\\share\\"]:
        replies += [
            server.get("folder/download", file=f"{way}duel.yaml"),
            server.post("folder/play", {"file": f"{way}duel.yaml"}),
            server.post("folder/reopen", {"file": f"{way}duel.fight"}),
            server.post("folder/rename", {"file": f"{way}duel.fight", "name": "mine"}),
            server.post("folder/rename", {"file": "tavern.fight", "name": f"{way}duel"}),
            server.get("day", file=f"{way}day.yaml"),
            server.post(
                "day/keep", {"name": f"{way}day.yaml", "entries": [{"encounter": "tavern"}], "replacing": True}
            ),
            server.post("day/keep", {"name": "mine", "entries": [{"encounter": f"{way}duel.yaml"}]}),
            server.keep(f"{way}rules.yaml", "extends: no-miss", replacing=True),
        ]
        for asked in ({"entries": [{"encounter": f"{way}duel.yaml"}]}, {"carry": f"{way}duel.fight"}):
            odds = server.post("day/odds", {"entries": [{"encounter": "tavern"}]} | asked).json()
            assert "hidden or outside the folder" in odds["refusal"]
    replies += [server.keep(name, "extends: no-miss", replacing=True) for name in (".affray-table", "keys.yaml")]
    assert [(each.url, each.text) for each in replies if each.status_code != 422 or SECRET in each.text] == []
    assert contents(tmp_path) == before


def test_no_file_that_is_uploaded_or_played_can_name_one_outside_the_folder_or_a_hidden_one(serve, nested):
    server = serve("game/tavern.fight")
    duel = "sides: {A: {name: Ana, hp: 9}, B: {name: Bo, hp: 9}}"
    for way in ways_out(nested):
        rules, party = json.dumps(f"{way}rules.yaml"), json.dumps(f"{way}party.csv")
        beasts, side = (
            json.dumps(f"{way}beasts.yaml"),
            "rules: luck-d5\nsides: {{A: {}, B: {{name: Bo, hp: 9}}}}".format,
        )
        encounters = [f"rules: {rules}\n{duel}", side(party), f"bestiary: {beasts}\n{side(f'[{SECRET}]')}"]
        day = json.dumps({"day": [f"{way}duel.yaml"]})
        for text in (f"extends: {rules}", f"extends: luck-d5\nbestiary: {beasts}", day, *encounters):
            assert "hidden or outside the folder" in server.keep("new.yaml", text).json()["detail"], text
        for text in encounters:
            fill(nested, {"put.yaml": text})
            assert SECRET in json.dumps(affray.load(nested / "put.yaml").show())  # which a terminal may
            assert "hidden or outside the folder" in server.post("folder/play", {"file": "put.yaml"}).json()["detail"]
    assert not (nested / "new.yaml").exists()


def test_any_path_that_is_read_under_confinement_is_an_unhidden_file_of_the_folder(nested):
    fill(nested, {"duel.yaml": "ours", "act/duel.yaml": "ours"})
    (nested / "act/up").symlink_to(nested)
    parts, rng, read = ["..", ".", "act", "up", "door", "game", "game2", ".hidden", ""], random.Random(1), set()
    with Folder(nested).confined():
        for _ in range(3000):
            name = "/".join([*rng.choices(parts, k=rng.randrange(5)), rng.choice(["duel.yaml", "link-duel.yaml"])])
            try:
                read.add(read_bytes(nested / f"./{name}", name))
            except affray.Refused:
                read.add(None)
    assert read == {b"ours", None}


def test_an_upload_is_kept_only_if_it_can_be_used_and_replaces_a_file_only_when_told_to(serve, tmp_path):
    fill(tmp_path, {"compose.yaml": "services: {}\n"})
    server = serve()
    assert "house.yaml is not in the folder. Upload it first" in server.keep("ford.yaml", FORD).json()["detail"]
    files = {"house.yaml": HOUSE, "party.csv": PARTY, "ford.yaml": FORD}
    assert [server.keep(*each).json()["kind"] for each in files.items()] == ["rules", "rosters", "encounters"]
    before, edited = contents(tmp_path), HOUSE.replace("1d4", "1d6")
    assert [server.keep("house.yaml", text).status_code for text in (HOUSE, edited)] == [200, 409]
    for name, text, cause in [
        ("house.yaml", HOUSE.replace("melee", "mele"), "house.yaml, line 3"),
        ("house.yaml", "extends: house.yaml", "in a circle"),
        ("house.yaml", FORD.replace("house.yaml", "luck-d5").replace("party.csv", "{name: A, hp: 1}"), "another kind"),
        ("compose.yaml", HOUSE, "another kind"),
        ("notes.yaml", "shopping: [eggs]", "none of Affray's files"),
        ("rats.yaml", "- {name: Rat, hp: 1}\n- {name: rat, hp: 2}", "given twice"),
        ("empty.yaml", "", "none of Affray's files"),
        ("party.csv", "a,b\n1,2\n", "no header"),
        ("party.xlsx", "not a workbook", "party.xlsx"),
        ("run.sh", HOUSE, "keeps only"),
        ("con.yaml", HOUSE, "not every system"),
        ("nowhere/house.yaml", HOUSE, "cannot be written"),
    ]:
        assert cause in server.keep(name, text, replacing=True).json()["detail"]
    assert contents(tmp_path) == before
    assert server.keep("house.yaml", edited, replacing=True).status_code == 200
    assert server.get("folder/download", file="house.yaml").text == edited
    assert server.get("folder/download", file="compose.yaml").status_code == 422


def test_files_are_told_apart_however_they_were_saved_and_in_subfolders(tmp_path):
    files = {"b.YML": HOUSE, "act 10/a.yaml": FORD, "act 2/a.yaml": FORD, "party.txt": PARTY, "notes.txt": "My name"}
    files |= {"beasts.yaml": "# Beasts\n- {Name: Rat, hp: 1}", "monday.yaml": "Day: [a.yaml]", "ci.yaml": "name: ci"}
    fill(tmp_path, files | {"cut.yaml": FORD[:-9], "by name.yaml": "Rat: {HP: 1}"})
    (tmp_path / "wide.yaml").write_text(HOUSE.replace("\n", "\r\n"), encoding="utf-16")
    os.mkfifo(tmp_path / "pipe.yaml")
    assert Folder(tmp_path).files() == {
        "rules": ["b.YML", "wide.yaml"],
        "encounters": ["cut.yaml", "act 2/a.yaml", "act 10/a.yaml"],
        "bestiaries": ["beasts.yaml", "by name.yaml"],
        "rosters": ["party.txt"],
        "days": ["monday.yaml"],
        "fights": [],
    }


def test_each_fight_is_listed_as_it_stands_quickly_and_whatever_else_is_damaged(tmp_path):
    fight = affray.load("crypt", seed=1, save=tmp_path / "crypt.fight", tactic="plain")
    fight.do("auto")
    for number in range(200):
        shutil.copy(fight.path, tmp_path / f"old {number}.fight")
    (tmp_path / "cut.fight").write_bytes(fight.path.read_bytes()[:5000])
    folder, start = Folder(tmp_path), time.process_time()
    first, cut, *rest = listed(folder)["fights"]
    cold = time.process_time() - start
    assert first["sides"] == [["Party", "Aldric, Sable, Ilse"], ["Undead", "Skeleton \u00d73, Keeper"]]
    assert (first["round"], first["ending"], len(rest), "damaged" in cut["refusal"]) == (1, None, 200, True)
    list(fight.play_out())
    start = time.process_time()
    first = listed(folder)["fights"][0]
    assert time.process_time() - start < cold / 2 < 2
    standing = fight.standing()
    assert [first[word] for word in ("ending", "winner", "round")] == [
        standing[word] for word in ("ending", "winner", "ended_in")
    ]


def test_a_fight_that_another_program_holds_is_listed_as_such_only_while_it_does(tmp_path):
    folder, path = Folder(tmp_path), affray.load("tavern", save=tmp_path / "held.fight").path
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "another program" in listed(folder)["fights"][0]["refusal"]
    assert listed(folder)["fights"][0]["rules"] == "luck-d5"


def test_a_disk_without_hard_links_renames_a_fight_too_and_takes_it_back_on_a_failure(tmp_path, monkeypatch):
    def fail(*_):
        raise PermissionError(1, "not permitted")

    save = Save(affray.load("tavern", save=tmp_path / "old.fight").path)
    for _ in ("with links", "without"):
        with pytest.raises(affray.Refused, match="not permitted"):
            save.rename(tmp_path / "new.fight", fail)
        assert os.listdir(tmp_path) == ["old.fight"]
        monkeypatch.setattr(os, "link", fail)
    save.rename(tmp_path / "new.fight", lambda: None)
    assert (os.listdir(tmp_path), affray.load(tmp_path / "new.fight").turn) == (["new.fight"], "Theordin")


def test_a_renamed_fight_keeps_its_dice_and_posts_and_a_copy_of_it_is_still_a_copy(serve, tmp_path):
    twin = affray.load("crypt", seed=4, tactic="plain", save=tmp_path / "twin.fight")
    server = serve("crypt", "--seed", 4, "--tactic", "plain")
    server.do("auto"), twin.do("auto")
    told = server.post("post", {}).json()
    post(twin)
    shutil.copy(tmp_path / "crypt.fight", tmp_path / "by hand.fight")
    played = (tmp_path / "crypt.fight").stat().st_mtime_ns
    for name, cause in (("twin", "is there already"), (" ", "needs a name"), ("what?", "not every system")):
        assert cause in server.post("folder/rename", {"file": "crypt.fight", "name": name}).json()["detail"]
    for old, new in (("crypt", "Tuesday ½"), ("by hand", "what if")):
        assert server.post("folder/rename", {"file": f"{old}.fight", "name": new}).json() == {"file": f"{new}.fight"}
    assert server.get("folder").json()["fights"] == ["Tuesday ½.fight", "twin.fight", "what if.fight"]
    assert (tmp_path / "Tuesday ½.fight").stat().st_mtime_ns == played
    assert "is a copy of" in affray.load(tmp_path / "what if.fight").do("auto")[0]["text"]
    for _ in range(3):
        assert server.send("auto").json()["events"] == twin.do("auto")
    assert server.post("post", {"again": 1}).json()["parts"] == told["parts"]


def test_the_original_is_not_taken_for_a_copy_of_its_own_backup_after_a_rename(serve, tmp_path):
    server = serve("tavern")
    shutil.copy2(tmp_path / "tavern.fight", tmp_path / "backup.fight")
    server.post("folder/rename", {"file": "tavern.fight", "name": "brawl"})
    assert "copy" not in server.send("pass").text


def test_the_routes_of_a_campaign_are_the_gms_alone(serve, tmp_path):
    fill(tmp_path, {"house.yaml": HOUSE})
    server = serve("tavern")
    routes = [route for router in ROUTERS for route in router.routes]
    assert len(routes) >= 11
    before, keys = contents(tmp_path), ("", server.players, server.key_of("Theordin"))
    for route, key in ((route, key) for route in routes for key in keys):
        sent = {"params": {"key": key, "file": "house.yaml"}, "json": {"file": "tavern.fight", "name": "ours"}}
        assert server.http.request(*route.methods, route.path.removeprefix("/api/"), **sent).status_code == 403
    assert contents(tmp_path) == before
