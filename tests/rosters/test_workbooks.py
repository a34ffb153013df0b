import random
import re
import subprocess
import sys
import zipfile

import pytest

import affray

SHEET, CONTENT = "xl/worksheets/sheet1.xml", "content.xml"
END = "</table:table>"


@pytest.fixture
def edited(saved):
    """A saved workbook, with the first match of a pattern in one of its parts replaced."""

    def edited(name, *edits):
        with zipfile.ZipFile(path := saved(name)) as old:
            parts = {each: old.read(each) for each in old.namelist()}
        for part, pattern, new in edits:
            text, made = re.subn(pattern, new, parts[part].decode(), count=1)
            assert made
            parts[part] = text.encode()
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for part, data in parts.items():
                archive.writestr(part, data)
        return path

    return edited


def row(*texts, rows=1, columns=1):
    start = f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
    cells = "".join(f"{start}<text:p>{text}</text:p></table:table-cell>" for text in texts)
    return f'<table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row>'


def worksheet(name, *rows):
    return CONTENT, END, f'{END}<table:table table:name="{name}">{"".join(rows)}{END}'


def first(encounter):
    return affray.load(encounter).standing()["fighters"][0]["name"]


def test_a_worksheet_that_holds_no_roster_is_passed_over(edited, encounter):
    assert first(encounter(edited("party.ods", worksheet("Loot", row("gold", "12"))))) == "Théordin"


def test_of_several_rosters_the_one_named_after_the_side_is_taken(edited, encounter, refusal):
    rows = row("name", "hp"), row("Ana", "3")
    assert first(encounter(edited("error.ods", worksheet("PARTY", *rows)))) == "Ana"
    assert "'date' and 'Spare' each hold a roster" in refusal(edited("date.ods", worksheet("Spare", *rows)))


FOES = row("name", "hp"), row("Orc", "3")
NO_NAME, NO_HP = (CONTENT, ">Name<", ">Character<"), (CONTENT, ">HP<", ">Health<")
RENAMED = CONTENT, 'table:name="party"', 'table:name="PCs"'
ROWS = "<table:table-row.*</table:table-row>"


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ([NO_NAME, worksheet("Foes", *FOES)], "party.ods, sheet 'party', row 3: this has 'Character', 'HP'"),
        ([NO_NAME, RENAMED, worksheet("Foes", *FOES)], "party.ods, sheet 'PCs', row 3: this has 'Character', 'HP'"),
        ([NO_NAME, NO_HP, RENAMED, worksheet("Orcs", *FOES)], "party.ods: the worksheets 'PCs' and 'Orcs' each hold"),
        ([(CONTENT, 'table:name="party"', 'table:name="Foes"'), worksheet("Party")], "party.ods: each worksheet"),
    ],
)
def test_a_side_whose_worksheet_is_faulty_is_not_given_another(edited, refusal, edits, message):
    assert refusal(edited("party.ods", *edits)).startswith(message)


def test_a_worksheet_named_after_another_side_is_passed_over_unless_it_has_a_side_column(edited, told):
    assert "Zoë" in told(edited("party.ods", RENAMED, worksheet("Foes", *FOES)))[0]
    both = worksheet("Foes", row("side", "name", "hp"), row("Party", "Ana", "3"))
    assert list(told(edited("party.ods", RENAMED, (CONTENT, ROWS, ""), both))[0]) == ["Ana"]


def test_it_is_said_when_the_first_worksheet_is_passed_over(edited, told):
    party, notices = told(edited("party.ods", RENAMED, (CONTENT, ROWS, row("Loot")), worksheet("Orcs", *FOES)))
    assert (list(party), notices) == (["Orc"], ["party.ods: the side 'Party' is read from the worksheet 'Orcs'."])


def test_a_workbook_may_have_a_fighter_in_each_column(edited, told):
    turned = row("Name", "Ana", "Bo") + row("Class", "Monk", "-") + row("Max HP", "3", "1,200")
    party, _ = told(edited("party.ods", (CONTENT, ROWS, turned)))
    assert [(sheet.max_hp, sheet.notes) for sheet in party.values()] == [(3, "Class: Monk"), (1200, "")]


def test_a_fault_names_its_worksheet_where_there_are_several(edited, refusal):
    assert refusal(edited("date.ods", worksheet("Loot", row("x")))).startswith("date.ods, sheet 'date', cell B3")


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("party.xlsx", (SHEET, "</f><v>11</v>", "</f>")),
        ("party.xlsx", (SHEET, "</f><v>11</v>", "</f><v/>")),
        ("party.ods", (CONTENT, r'(formula="of:=5\+6").*?</table:table-cell>', r"\1/>")),
    ],
)
def test_a_formula_with_no_stored_value_is_refused_by_cell(edited, refusal, name, edit):
    assert refusal(edited(name, edit)).startswith(f"{name}, cell E4: this formula has no stored value")


def test_a_title_may_be_merged_but_a_fighters_cell_may_not(edited, encounter, refusal):
    def merged(cells):
        return edited(
            "party.xlsx", (SHEET, "</sheetData>", f'\\g<0><mergeCells><mergeCell ref="{cells}"/></mergeCells>')
        )

    assert first(encounter(merged("A1:J1"))) == "Théordin"
    assert "cell D6: this cell is merged" in refusal(merged("D6:D7"))


def test_empty_rows_to_the_end_of_a_worksheet_cost_nothing(edited, encounter):
    cells = '<table:table-cell table:number-columns-repeated="16384"/>'
    rest = f'<table:table-row table:number-rows-repeated="1048569">{cells}</table:table-row>{END}'
    assert first(encounter(edited("party.ods", (CONTENT, END, rest)))) == "Théordin"


FAR = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
COPIES = "<row>" + '<c t="s"><v>0</v></c>' * 10_000 + "</row></sheetData>"
TAGS = "".join(f"<t{number}/>" for number in range(2000))
STRINGS = "xl/sharedStrings.xml"
HUGE = {
    "one far-off cell": ("xlsx", "cell XFD1048576: unpacked", (SHEET, "</sheetData>", FAR)),
    "a zip bomb": ("xlsx", "10,000,000 bytes", (SHEET, "</sheetData>", lambda end: " " * 30_000_000 + end[0])),
    "many tags": ("xlsx", "500,000 tags", (SHEET, "</sheetData>", lambda end: "<a/>" * 2_000_000 + end[0])),
    "copies of a long text": ("xlsx", "characters", (STRINGS, "The", "x" * 500_000), (SHEET, "</sheetData>", COPIES)),
    "a false count": ("xlsx", "not a workbook", (STRINGS, r'uniqueCount="\d+"', 'uniqueCount="9999999999"')),
    "entities": ("xlsx", "not a workbook", (SHEET, "<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet')),
    "a long namespace": (
        "xlsx",
        "not a workbook",
        (SHEET, "</sheetData>", f'<a xmlns="{"u" * 500_000}">{TAGS}</a>\\g<0>'),
    ),
    "repeated rows": ("ods", "200,000 cells", (CONTENT, END, row("x", rows=1_000_000, columns=1000) + END)),
    "repeated spaces": ("ods", "characters", (CONTENT, END, row('<text:s text:c="2000000000"/>') + END)),
}


IN_200_MB = """
import affray, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (200_000_000, 200_000_000))
for path in sys.argv[1:]:
    try:
        affray.load(path)
    except affray.Refused as refusal:
        print(refusal)
"""


def test_a_small_workbook_that_expands_hugely_is_refused_in_little_memory(edited, encounter, tmp_path):
    paths = []
    for kind, (suffix, _, *edits) in HUGE.items():
        workbook = edited(f"party.{suffix}", *edits).rename(tmp_path / f"{kind}.{suffix}")
        paths.append(encounter(workbook).rename(tmp_path / f"{kind}.yaml"))
    done = subprocess.run([sys.executable, "-c", IN_200_MB, *paths], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    for (_, message, *_), said in zip(HUGE.values(), done.stdout.splitlines(), strict=True):
        assert message in said


@pytest.mark.parametrize("name", ["party.xlsx", "party.ods"])
def test_a_workbook_that_is_cut_short_is_refused(saved, refusal, name):
    path = saved(name)
    data = path.read_bytes()
    for length in [0, *random.Random(1).sample(range(len(data) - 30), 10)]:
        path.write_bytes(data[:length])
        assert refusal(path).startswith(f"{name}: this is not a workbook")
