import json
import random

import pytest

import affray

PARTY = """
    - {name: Théordin, hp: 17, spd: 6, str: 11, melee: 5, gear: [axe, leather], notes: 'Owes Zoë 5 €; says "soon"'}
    - {name: Zoë, hp: 5/8, mp: 4, spd: 8, str: 6, melee: 3, gear: [Staves, {name: cloak, armor: 1}],
       actions: {name: spark, kind: magic, skill: 4, damage: 3, cost: {mp: 2}}, tactic: {target: strongest}}
    - {name: No, hp: 9, spd: 5, str: 4, melee: 2, gear: dagger, tactic: random}"""
PAIR = "[{name: Zoë, hp: 17, spd: 6, gear: [axe, leather]}, {name: Bo, hp: 5/8}]"
PLAIN = 'name,hp,spd,gear\nZoë,17,6,"axe, leather"\nBo,5/8,,\n'
FORMS = {
    "semicolons and decimal commas": "name;hp;spd;gear\nZoë;17,0;6,00;axe, leather\nBo;5/8;;\n",
    "tabs": "name\thp\tspd\tgear\nZoë\t17.0\t6.0\taxe, leather\nBo\t5/8\n",
    "a sep line": "sep=;\r\nname;hp;spd;gear\r\nZoë;17;6;axe, leather\r\nBo;5/8\r\n",
    "a title": "Name: the party; Thursdays; upstairs; at eight\n\n" + PLAIN,
    "empty rows and columns": ',,,,,\n,name,hp,,spd,gear,\n\n,Zoë,17,,6,"axe, leather",\n,,,\n,Bo,5/8,,,,\n,,\n',
    "padding": ' Name , HP , Spd/Dex , GEAR \n Zoë\u00a0, 17 , 6 , "axe, leather"  \n "Bo" , 5 / 8 , , \n',
    "gear on two lines": 'name,hp,spd,gear\rZoë,17,6,"axe\rleather"\rBo,\'5/8',
    "dashes": "name,hp,mp,spd,gear,notes\nZoë,17,-,6,axe;leather,\u2013\nBo,5/8,n/a,\u2014,None,-\n-,-,-,-,-,-",
    "semicolons in a list": "name,hp,spd,gear\nZoë,17,6,axe; leather;\nBo,5/8",
    "Max HP beside HP": 'Name,HP,Max HP,Spd,Gear\nZoë,,17,6,"axe, leather"\nBo,5,8',
    "Max HP alone": 'Name,HP (max.),Spd,Gear\nZoë,17,6,"axe, leather"\nBo,5/8',
    "current and maximum": 'Name:,Maximum HP,Current HP,Spd,Gear\nZoë,17,17,6,"axe, leather"\nBo,8,5/8',
    "a fighter in each column": 'Gear of the party\n\nName,Zoë,Bo\nHP,17,5/8\nSpd,6,-\nGear,"axe, leather"',
    "columns with semicolons": "Name;Zoë;Bo\nMax HP;17;8\nHP;;5\nSpd;6\nGear;axe, leather,,,,,,,,",
    "a blank corner": 'The party\n,Zoë,Bo\nSpd,6\nHP,17,5/8\nGear,"axe, leather"',
    "Stat in the corner": ";The party\nStat;Zoë;Bo\nHP;17;5/8\nSpd;6\nGear;axe, leather,,,,,,,,",
    "Current HP beside HP": 'Name,Current HP,HP,Spd,Gear\nZoë,,17,6,"axe, leather"\nBo,5,8',
    "HP left beside HP": 'Name,Hit points,HP left,Spd,Gear\nZoë,17,17,6,"axe, leather"\nBo,8,5',
    "Current HP alone": PLAIN.replace("hp", "Current HP"),
    "the header again": PLAIN.replace("Bo", "name,hp,spd,gear\nBo"),
    "full-width digits": PLAIN.replace("17", "\uff11\uff17").replace("5/8", "\uff15\uff0f\uff18"),
    "a byte order mark": PLAIN.encode("utf-8-sig"),
    "UTF-16": PLAIN.encode("utf-16"),
    "big-endian UTF-16": ("\ufeff" + PLAIN).encode("utf-16-be"),
    "Excel's code page": PLAIN.encode("cp1252"),
}


@pytest.fixture
def played(encounter, sheets):
    def played(party):
        fight = affray.load(encounter(party), seed=3)
        before = sheets(fight)
        list(fight.play_out())
        return before, fight.show()

    return played


@pytest.mark.parametrize("name", ["party.xlsx", "party.ods", "party.csv", "party-windows.csv", "party-utf16.tsv"])
def test_a_roster_saved_by_a_spreadsheet_program_gives_the_same_fight_as_the_yaml(played, saved, name):
    fight = played(saved(name))
    assert fight == played(PARTY)
    assert "Owes Zoë 5 €" in str(fight[0])


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_csv_gives_the_same_fight(played, write, form):
    assert played(write(FORMS[form], "party.csv")) == played(PAIR)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_short_unicode_or_western_file_keeps_its_accents(encounter, write, encoding):
    rng = random.Random(1)
    for _ in range(25):
        syllables = ("".join(rng.choices("aeknéèüößñçåøœšÉÅ", k=rng.randint(1, 3))) for _ in range(rng.randint(1, 3)))
        name = "l".join(syllables) + rng.choice(["n", "n €", "n\u2019s"])
        roster = write(f"name,hp\n{name},3".encode(encoding), "party.csv")
        assert affray.load(encounter(roster)).standing()["fighters"][0]["name"] == name


@pytest.mark.parametrize(
    ("names", "encoding", "called"),
    [
        (["Théordin", "Zoë the Red", "Björn"], "cp1252", "Windows-1252"),
        (["Łukasz", "Małgorzata", "Wałęsa"], "cp1250", "Windows-1250"),
        (["Иван Грозный", "Ольга", "Добрыня"], "cp1251", "Windows-1251"),
        (["Αχιλλέας", "Έκτορας"], "cp1253", "Windows-1253"),
        (["ゴブリン", "さくら"], "cp932", "Windows-932"),
    ],
)
def test_a_roster_in_the_machines_code_page_is_read_so_and_says_how(told, write, monkeypatch, names, encoding, called):
    monkeypatch.setattr("locale.getencoding", lambda: encoding)
    roster = "Name,HP\r\n" + "".join(f"{name},3\r\n" for name in names)
    party, (notice,) = told(write(roster.encode(encoding), "p.csv"))
    assert list(party) == names
    assert notice.startswith(f"p.csv: this is not Unicode, so it was read as {called}, which gives")
    assert all(f"'{name}'" in notice for name in names)
    assert "If that is wrong, save it as CSV UTF-8" in notice


@pytest.mark.parametrize(("name", "encoding"), [("Łukasz", "cp1250"), ("Ян", "cp1251")])
def test_a_roster_in_another_machines_code_page_is_never_garbled_in_silence(told, write, monkeypatch, name, encoding):
    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")
    (read,), (notice,) = told(write(f"Name,HP\n{name},3".encode(encoding), "p.csv"))
    assert f"read as Windows-1252, which gives '{read}'. If that is wrong, save it as CSV UTF-8" in notice


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_nothing_is_said_of_a_plain_roster_in_unicode(told, write, encoding):
    party, notices = told(write(PLAIN.encode(encoding), "p.csv"))
    assert (list(party), notices) == (["Zoë", "Bo"], [])


def test_semicolons_part_gear_that_is_written_in_place_too(told, write):
    party, _ = told(write('name,hp,gear\nBo,3,"axe; {name: hat; red, armor: 1}; leather"', "p.csv"))
    assert [item.name for item in party["Bo"].gear] == ["axe", "hat; red", "leather"]


def test_excels_unicode_text_is_a_roster(played, write):
    text = 'Name\tHP\tSpd\tGear\r\nZoë\t17\t6\t"axe, leather"\r\nBo\t5/8\t\t\r\n'
    assert played(write(text.encode("utf-16"), "party.txt")) == played(PAIR)


@pytest.mark.parametrize(
    ("row", "hp"),
    [
        ('Bo,"1,200"', 1200),
        ('Bo,"1,000"', 1000),
        ('Bo,"1,200.00"', 1200),
        ('Bo,"900/1,200"', 1200),
        ("Bo\t1,000,000", 1_000_000),
        ("Bo;1.200", 1200),
        ("Bo;1,200", 1200),
        ("Bo;1\u202f000", 1000),
        ("Bo;1'000", 1000),
    ],
)
def test_thousands_may_be_marked(told, write, row, hp):
    assert told(write(f"name{row[2]}hp\n{row}", "p.csv"))[0]["Bo"].max_hp == hp


@pytest.mark.parametrize("headers", ["MP,Max MP", "Current MP,MP"])
def test_mp_has_a_maximum_as_hp_has(encounter, write, headers):
    fight = affray.load(encounter(write(f"Name,HP,{headers}\nAna,3,0,7\nBo,3,-,4\nCy,3,-,-", "p.csv")))
    assert [(each["mp"], each["max_mp"]) for each in fight.standing()["fighters"][:3]] == [(0, 7), (4, 4), (0, 0)]


def test_a_comma_in_a_position_is_no_decimal_comma(encounter, write):
    fight = affray.load(encounter(write("name;hp;at\nAna;9;3,0\nBo;9;[1, 2]", "party.csv")))
    assert [each["at"] for each in fight.standing()["fighters"][:2]] == [[3, 0], [1, 2]]


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "ods"])
def test_an_hp_that_a_spreadsheet_turned_into_a_date_is_refused_by_cell(refusal, saved, suffix):
    message = refusal(saved(f"date.{suffix}"))
    assert message.startswith(f"date.{suffix}, cell B3: the spreadsheet has turned this hp into a date")
    assert "'5/8" in message


@pytest.mark.parametrize("date", ["08-May", "May-08", "5/8/2026", "2026-05-08", "05.08.2026", "05. Aug", "8-May-26"])
def test_a_date_is_known_in_any_spelling(refusal, write, date):
    assert "cell B2: the spreadsheet has turned this hp into a date" in refusal(write(f"name,hp\nBo,{date}", "p.csv"))


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "ods"])
def test_an_error_is_refused_by_cell(refusal, saved, suffix):
    assert refusal(saved(f"error.{suffix}")).startswith(f"error.{suffix}, cell C3: this cell shows an error")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,hp,sped\nBo,3,", "p.csv, cell C1: unknown column 'sped'. Did you mean"),
        ("name,hp,spd,Dex\nBo,3,1,1", "p.csv, cell D1: the column 'Dex' is given twice: C1"),
        ("name,health\nBo,3", "p.csv, row 1: this has 'name' and 'health', but no 'hp'"),
        ("name,Ana,Bo\nhp,3,x", "p.csv, cell C2: 'hp' should be a whole number"),
        ("name,Ana,Bo\nhp,3,4\nsped,1", "p.csv, cell A3: unknown row 'sped'"),
        ("Level,1,2\nHP,3,4", "p.csv, row 2: this has 'HP', '3' and '4', but no 'name'"),
        ("name,current hp,hp\nBo,9,8", "p.csv, cell B2: '9' does not fit the maximum of 8"),
        ("name,hp,max hp\nBo,9,8", "p.csv, cell B2: '9' does not fit the maximum of 8"),
        ("name,hp,max hp\nBo,5/9,8", "p.csv, cell B2: '5/9' does not fit the maximum of 8"),
        ("name,hp,max hp\nBo,5,x", "p.csv, cell C2: 'max hp' should be a whole number"),
        ("name,max hp\nBo,-", "p.csv, cell B2: a fighter needs 'hp'"),
        ("name,hp\nBo,1.200", "p.csv, cell B2: in '1.200', the '.' could mark decimals or thousands"),
        ("name,hp\nTotal,", "p.csv: there are no fighters"),
        ("Bo,3", "p.csv: no header was found"),
        ("", "p.csv: no header was found"),
        ("name,hp\n", "p.csv: there are no fighters"),
        ("name,hp\n\nBo,", "p.csv, cell B3: a fighter needs 'hp'"),
        ("name,hp,gear\nBo,3,axe,leather", "p.csv, cell D2: 'leather' is under no header"),
        ("name,hp,gear\nBo,3,axr", "p.csv, cell C2: unknown gear 'axr'"),
        ("name,hp,gear\nBo,3,{name: axe", "p.csv, cell C2: '[{name: axe]' cannot be read"),
        ('name,hp,gear\nBo,3,"{name: x, kind: mele}"', "p.csv, cell C2: unknown kind 'mele'"),
        ('name,hp,gear\nBo,3,"[&a axe, *a]"', "p.csv, cell C2: a cell cannot use an alias"),
        ("name;hp\nBo;1,000", "p.csv, cell B2: in '1,000', the ',' could mark decimals or thousands"),
        ('name,hp,notes\nBo,3,"open\nCy,4,', "p.csv, row 2: this is not CSV"),
        ("name,hp\nBo,about 17", "p.csv, cell B2: 'hp' should be a whole number"),
        ("name,hp\nBo,3\nbo,4", "p.csv, cell A3: 'bo' is the same name"),
        ("side,name,hp\nParty,Bo,3\nPrty,Cy,4", "p.csv, cell A3: unknown side 'Prty'"),
        ("side,name,hp\nFoes,Bo,3", "encounter.yaml, line 3: no row of 'p.csv' has 'Party'"),
        (b"PK\x03\x04\x00\x00\x81", "p.csv: this is not text"),
    ],
)
def test_a_fault_is_refused_with_its_place(refusal, write, text, message):
    assert refusal(write(text, "p.csv")).startswith(message)


def test_a_missing_roster_is_refused_at_the_line_that_names_it(refusal):
    assert refusal("gone.csv").startswith("encounter.yaml, line 3: gone.csv cannot be read")
    assert ".xlsx or .ods" in refusal("old.xls")


def test_a_roster_holds_a_thousand_fighters_and_a_megabyte(refusal, write):
    rows = "".join(f"F{number},1\n" for number in range(1001))
    assert refusal(write(f"name,hp\n{rows}", "p.csv")).startswith("p.csv, row 1002: this is past the limit of 1,000")
    assert "limit of 1 MB" in refusal(write(b"name,hp\nBo,3" + b"\n" * 1_000_000, "p.csv"))


def test_odds_and_studies_take_a_roster_from_beside_the_encounter(encounter, write):
    def figures(party, hp):
        study = affray.sweep(encounter(party), {"Bo.hp": [hp]}, fights=300, seed=1)
        return study.runs[0].odds.fighters, affray.simulate(encounter(party), fights=300, seed=1).fighters

    roster = write(PLAIN, "party.csv")
    assert figures(roster, 30) == figures(PAIR, 30) != figures(roster, 1)


def test_rules_check_lists_every_faulty_row(cli, encounter, write):
    done = cli("rules", "check", encounter(write("name,hp,gear\nAna,3,axr\nBo,x", "p.csv")), "--json")
    report = json.dumps(json.loads(done.stdout))
    assert (done.returncode, report.count("p.csv, cell C2"), report.count("p.csv, cell B3")) == (2, 1, 1)
