import zipfile
from pathlib import Path

from playwright.sync_api import expect

SAVED = Path(__file__).parent.parent / "rosters" / "saved"


def upload(server, data, key=None, file="party.csv"):
    query = {"key": key or server.gm, "file": file, "rules": "luck-d5", "side": "Party"}
    return server.http.post("setup/roster", params=query, content=data)


def test_a_gm_loads_a_roster_plays_and_takes_the_sheets_to_the_next_fight(serve, visit, tmp_path):
    server = serve()
    page = visit(server.gm_link)
    page.get_by_label("Rules", exact=True).select_option("luck-d5")
    party = page.get_by_role("region", name="Side 1")
    party.get_by_label("Load a roster").set_input_files(SAVED / "date.ods")
    expect(page.get_by_role("alert")).to_contain_text("cell B3: the spreadsheet has turned this hp into a date")
    assert "422" in page.errors.pop()
    party.get_by_label("Load a roster").set_input_files(SAVED / "party.xlsx")
    expect(party.get_by_label("HP", exact=True).nth(1)).to_have_value("5/8")
    page.get_by_role("button", name="Start the fight").click()
    expect(page.get_by_role("listitem", name="Théordin", exact=True)).to_be_visible()
    server.do("set Théordin hp 9")
    with page.expect_download() as download:
        page.get_by_role("link", name="Sheets").click()
    download.value.save_as(sheets := tmp_path / download.value.suggested_filename)
    assert '"Party","Théordin","\'9/17"' in sheets.read_text(encoding="utf-8-sig")
    page.get_by_role("button", name="New fight").click()
    page.get_by_role("region", name="Side 2").get_by_label("Load a roster").set_input_files(sheets)
    expect(party.get_by_label("HP", exact=True).first).to_have_value("9/17")


def test_rosters_are_the_gms_alone_and_no_request_can_name_a_hidden_file(serve, write):
    roster = write("name,hp\nSecret,9", ".party.csv")
    server = serve("tavern")
    assert server.get("sheets", server.players).status_code == 403
    assert upload(server, roster.read_bytes(), server.players).status_code == 403
    assert upload(server, roster.read_bytes()).json()["sides"][0]["fighters"][0]["name"] == "Secret"
    assert upload(server, b"\n" * 1_000_001).status_code == 413
    for path in (roster.name, str(roster)):
        foes = {"name": "B", "fighters": [{"name": "Rat", "hp": 1}]}
        replies = [
            upload(server, b"", file=path),
            server.upload(f"rules: luck-d5\nsides: {{A: {path}, B: {{name: Rat, hp: 1}}}}"),
            server.get("setup/open", name=path),
            server.post("setup/start", {"rules": "luck-d5", "sides": [{"name": "A", "fighters": path}, foes]}),
            server.post(
                "setup/start", {"rules": "luck-d5", "sides": [], "settings": {"sides": {"A": path, "B": path}}}
            ),
        ]
        assert [(reply.status_code, "Secret" in reply.text) for reply in replies] == [(422, False)] * 5
        draft = {"rules": "luck-d5", "sides": [], "settings": {"bestiary": [path]}}
        assert "Secret" not in server.post("setup/creatures", draft).text


def test_serving_an_encounter_whose_roster_was_edited_starts_a_new_fight(serve, write):
    encounter = write("rules: luck-d5\nsides: {A: party.csv, B: {name: Rat, hp: 1}}")
    for hp in (9, 5):
        write(f"name,hp\nAna,{hp}", "party.csv")
        server = serve(encounter)
        assert server.get("fight").json()["fighters"][0]["hp"] == hp
        server.stop()


def test_the_page_shows_how_a_roster_was_read_and_takes_a_txt_file(serve, visit, write):
    page = visit(serve().gm_link)
    picker = page.get_by_label("Load a roster").first
    assert ".txt" in picker.get_attribute("accept").split(",")
    picker.set_input_files(write("Name\tHP\tPlayer\nThéordin\t9\tSam\nZoë\t8\tKim\n".encode("cp1252"), "party.txt"))
    expect(page.get_by_role("group", name="Théordin").get_by_label("Notes")).to_have_value("Player: Sam")
    expect(page.get_by_role("status")).to_contain_text(["which gives 'Théordin' and 'Zoë'", "kept as notes"])
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_role("status")).to_have_count(0)


def test_the_page_gives_no_side_the_worksheet_of_another(serve, visit, tmp_path):
    with zipfile.ZipFile(SAVED / "party.ods") as old, zipfile.ZipFile(path := tmp_path / "fight.ods", "w") as new:
        for part in old.namelist():
            renamed = b'table:name="PCs"/><table:table table:name="Foes"'
            new.writestr(part, old.read(part).replace(b'table:name="party"', renamed, 1))
    page = visit(serve().gm_link)
    page.get_by_label("Load a roster").first.set_input_files(path)
    expect(page.get_by_role("alert")).to_contain_text("named after another side")
    assert "422" in page.errors.pop()
