"""A # that is part of a name or a map is never dropped, and a comment is still a comment."""

import random

import pytest
import yaml

from affray import Refused, collect_notices
from affray.encounter.reader import load_encounter
from affray.files.yaml_file import read_text, write_text

DUEL = "rules: luck-d5\nsides:\n  A: {name: Ana, hp: 9}\n  B: {name: Rat, hp: 9}\n"


@pytest.mark.parametrize(
    "drawn",
    [
        "map:\n  #######\n  #..#..#\n  #######",
        "map:\n  ...\n  ...",
        "map:\n  ...\n  #..",
        "map:\n  #..\n  ...",
        "map:\n  ..#\n  #..\n  ...\n  ###",
        "map:\n  #....#",
        "map:\n  ####\n  ####",
        "map:\n  # # # #\n  # . . #",
        "map:\n  # the cellar\n\n  #.A.#   # the door",
        "map:   # the cellar\n  #...#",
        "map:\n#####\n#...#",
        "map: |\n#####\n#...#",
        "map: | #...#\n  #...#",
        "map: #...#",
        "map: #####",
        "map: . #",
        "map: ...#.\n     #....",
        "Map :\r\n  #...#\r\n",
    ],
)
def test_a_map_whose_rows_yaml_would_drop_or_join_is_refused(play, drawn):
    for text, line in ((DUEL + drawn, 5), (f"{drawn}\n{DUEL}", 1)):
        with pytest.raises(Refused, match=rf"line {line}: .*'map: \|'"):
            play(text)


@pytest.mark.parametrize(
    ("drawn", "size"),
    [
        ("map:", None),
        ("map: # none yet...", None),
        ("map:\n  # width: 5\n  #height: 5\n  # ...\n  #\n  ######", None),
        ("map:\n\n###########\n", None),
        ("map: |\n#  ...#...\n#  .......", None),
        ("# map: |\n#   ...#...\n  #.......", None),
        ("map: ..#..", (5, 1)),
        ("map: ..#..  # a corridor", (5, 1)),
        ("map:\n  ..#..\n##########", (5, 1)),
        ("map: | # the cellar\n  #..#\n  #..#\n#..#", (4, 2)),
        ("map:\n  #..#\n  width: 4\n  height: 3", (4, 3)),
    ],
)
def test_comments_by_a_map_are_still_comments(play, drawn, size):
    plan = play(f"{drawn}\n{DUEL}").standing()["map"]
    assert (plan and (plan["width"], plan["height"])) == size


def test_a_map_in_a_rule_files_example_needs_its_bar_too(cli, write):
    write("extends: luck-d5\nexamples:\n  one:\n    map:\n      #..#\n    steps: [pass]", "house.yaml")
    assert "line 4: " in cli("rules", "check", "house.yaml").stdout


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("name: Goblin #1", {"name": "Goblin #1"}),
        ("Name: Goblin #1 # the boss", {"Name": "Goblin #1"}),
        ("\ufeffname: Zoë 🐉 #12\r\nhp: 3", {"name": "Zoë 🐉 #12", "hp": "3"}),
        ("name: #2", {"name": "#2"}),
        ("{name: Guard #II, notes: The #1 Fan}", {"name": "Guard #II", "notes": "The #1 Fan"}),
        ("{\n name: Goblin #1,\n hp: 3 #tough,\n}", {"name": "Goblin #1", "hp": "3"}),
        ("- {name: Goblin #1, hp: 3} #1 of many", [{"name": "Goblin #1", "hp": "3"}]),
        (
            "- {name: Goblin #1, gear: [Potion #2],\n   hp: 3}",
            [{"name": "Goblin #1", "gear": ["Potion #2"], "hp": "3"}],
        ),
        ("notes: tall, sleeps in #4", {"notes": "tall, sleeps in #4"}),
        ("Team #1:\n  - a\nTeam #2 (north):\n  - b", {"Team #1": ["a"], "Team #2 (north)": ["b"]}),
        ("{Team #1: [a], Team #2: b.csv}", {"Team #1": ["a"], "Team #2": "b.csv"}),
        ("{name: Ana, notes: room #4, gear: [a]}", {"name": "Ana", "notes": "room #4", "gear": ["a"]}),
        ("label: Hex #2", {"label": "Hex #2"}),
        ("hp: 9 #2nd level", {"hp": "9"}),
        ("hp: 9 #2", {"hp": "9"}),
        ("name: Ana # the boss", {"name": "Ana"}),
        ("name: 'Ana' #1", {"name": "Ana"}),
        ("opener: #1 was Ana", {"opener": ""}),
        ("{name: Ana, #1 of many\n hp: 3}", {"name": "Ana", "hp": "3"}),
        ("damage: max(1, x) #2: a ruling", {"damage": "max(1, x)"}),
        ("{a: [b, c]} #2: a ruling", {"a": ["b", "c"]}),
        ("- axe #1 choice: best", ["axe"]),
        ("a: |\n  name: Orc #1", {"a": "name: Orc #1"}),
    ],
)
def test_a_numbered_name_is_read_whole_and_a_comment_is_not(text, read):
    with collect_notices() as notices:
        assert read_text(text, "e.yaml").plain() == read
    assert notices == []


@pytest.mark.parametrize(
    "mark",
    ["#1 player", "#5e port", "#II", "#one", "#B", "#1 the Bold", "#1, the Bold", "   #1", "#1 rule: run", "#a [b] #1"],
)
@pytest.mark.parametrize("word", ["name", "notes", "gear"])
def test_a_mark_that_could_be_either_is_a_comment_and_that_is_said(word, mark):
    with collect_notices() as notices:
        assert read_text(f"hp: 3\n{word}: Ana {mark}\nmp: 1", "e.yaml").plain()[word] == "Ana"
        assert read_text(f"{word}: 'Ana {mark}'", "quoted.yaml").plain()[word] == f"Ana {mark}"
        assert read_text(f"{word}: Ana {mark.replace('#', '# ')}", "spaced.yaml").plain()[word] == "Ana"
    advice = "Put quotes round text that holds a #, or put a space after the # of a comment."
    assert notices == [f"e.yaml, line 2: 'Ana {mark}' was read as 'Ana' and a comment. {advice}"]


def test_a_name_with_a_comment_is_still_the_name_that_others_refer_to(play):
    fight = play("""
        rules: luck-d5
        opener: Ana
        sides:
          A: {name: Rat, hp: 9, spd: 9}
          B:
            name: Ana #1 player
            hp: 9
            holding: sword
            gear:
              - name: sword #2 damage normally
                damage: 3
        """)
    assert fight.turn == "Ana"


@pytest.mark.parametrize(
    ("typed", "read", "said"),
    [
        ("Charm #2", "Charm #2", ["line 7: 'Charm #2' was read whole"]),
        ("Charm #3", "Charm", ["line 7: 'Charm #3' was read as 'Charm' and a comment"]),
        ("\n      - Charm #2 # spare", "Charm #2", ["line 8: 'Charm #2' was read whole"]),
        ("'Charm #2'", "Charm #2", []),
        ("[Charm #2]", "Charm #2", []),
        ("Charm # 2", "Charm", []),
    ],
)
def test_a_number_after_gear_is_its_name_if_the_rules_have_that(write, typed, read, said):
    write("extends: luck-d5\ngear:\n  Charm: {armor: 1}\n  Charm #2: {armor: 2}", "house.yaml")
    text = f"rules: house.yaml\nsides:\n  A: {{name: Rat, hp: 9}}\n  B:\n    name: Ana\n    hp: 9\n    gear: {typed}"
    with collect_notices() as notices:
        sheet = load_encounter(write(text)).entrants[1].sheet
    assert ([item.name for item in sheet.gear], sheet.source["gear"] in (read, [read])) == ([read], True)
    assert [notice.partition("encounter.yaml, ")[2].partition(".")[0] for notice in notices] == said


def test_a_file_that_is_yaml_reads_as_yaml_whatever_its_comments_say():
    rng = random.Random(1)
    lines = ["about: a [b", "sides:", "  A:", "    - name: Ana", "      gear: [", "        axe,", "        'a]'"]
    lines += ["      ]", "      notes: it's", "  B: {name: Rat,", "    hp: 3}", "  C:", "    p.csv", "opener: Ana"]
    for _ in range(500):
        remarks = ("".join(rng.choices(["a", " ", "1", ", ", "[", "]", "}", "'", '"'], k=4)) for _ in lines)
        text = "\n".join(f"{line} #{remark}x" for line, remark in zip(lines, remarks, strict=True))
        assert read_text(text).plain() == yaml.load(text, yaml.BaseLoader)


@pytest.mark.parametrize(("opener", "first"), [("Goblin #2", "Goblin #2"), ("Ana #1 in the order", "Ana")])
def test_a_numbered_name_can_be_referred_to(play, opener, first):
    fight = play(f"""
        rules: luck-d5
        opener: {opener}
        players: Team #2
        sides:
          Team #1: [{{name: Goblin #1, hp: 3, spd: 9}}, {{name: Goblin #2, hp: 3}}]
          Team #2:
            name: Ana
            hp: 9
            gear: axe
            holding: axe #1 choice
        """)
    assert (fight.turn, fight.standing()["players"]) == (first, "Team #2")


def test_a_rosters_cell_holds_no_comments(write):
    write('name,hp,gear\nOrc #1,3,"{name: Hex # 2, armor: 1}, axe"', "p.csv")
    orc = load_encounter(write(DUEL.replace("{name: Rat, hp: 9}", "p.csv"))).entrants[1]
    assert (orc.name, [item.name for item in orc.sheet.gear]) == ("Orc #1", ["Hex # 2", "axe"])


def test_any_text_that_is_written_reads_back_whatever_comment_follows():
    rng = random.Random(1)
    for _ in range(300):
        name, notes = ("".join(rng.choices(["a", " ", " #", "1", ": ", ",", "}", "B", "'"], k=6)) for _ in range(2))
        sheet = {"name": name, "notes": notes, name + "x": "3"}
        comment = rng.choice([" # 1", "  #1", " #1 of many", " #2nd: {a, b}"])
        assert read_text(write_text(sheet, one_line=True).strip() + comment).plain() == sheet
