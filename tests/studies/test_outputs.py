import csv
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

import affray
from affray.files.csv_file import as_text

HOSTILE = "=1+1 <img src=x>&amp;"


STUDIES = {
    "compare": lambda path, **how: affray.compare(path, {"ties": "defender"}, **how),
    "line": lambda path, **how: affray.sweep(path, {"=1.hp": "1..3"}, **how),
    "one cell": lambda path, **how: affray.sweep(path, {"=1.hp": "3"}, **how),
    "gear": lambda path, **how: affray.sweep(path, {"=1.mail": "none,mail"}, **how),
    "grid": lambda path, **how: affray.sweep(path, {"=1.hp": "1..3", "Raider.maul": "none,longsword"}, **how),
    "balance": lambda path, **how: affray.balance(path, "=1.hp", "4..8", **how),
    "worth": affray.worth,
}


@pytest.mark.parametrize("text", ["=1+1", "+x", "-x", "@x", " =x", "\uff1dx", "'x", "007", "3/4", "1e5", "TRUE"])
def test_text_that_a_spreadsheet_would_misread_is_marked(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", ["Guard", "1st Guard", "O'Brien", "a=b", ""])
def test_other_text_is_left_alone(text):
    assert as_text(text) == text


@pytest.mark.parametrize("kind", STUDIES)
def test_names_stay_text_and_the_page_needs_nothing_else(edited, page, tmp_path, kind):
    path = edited(("Guards:", f"'{HOSTILE}':"), ("name: Guard", f"name: '{HOSTILE}'"))
    study = STUDIES[kind](path, fights=200, seed=1)
    study.write_csv(tmp_path / "a.csv")
    cells = [cell for row in csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()) for cell in row]
    assert f"'{HOSTILE} win" in cells
    assert not [cell for cell in cells if cell.startswith("=")]
    shown = page(study)
    assert f"{HOSTILE} win" in shown.said()
    assert not [tag for tag, attrs in shown.tags if tag in ("img", "script") or attrs.keys() & {"src", "href"}]
    assert len(shown.marks("title")) >= 2 * sum(tag == "figure" for tag, _ in shown.tags) > 0
    assert shown.marks("band") + shown.marks("whisker")


@pytest.mark.parametrize("kind", STUDIES)
def test_a_fight_that_never_ends_can_be_drawn(edited, page, kind):
    path = edited(("name: Guard", "name: '=1'"), ("defense:", "reduction: 99, defense:"))
    study = STUDIES[kind](path)
    assert {run.odds.rounds for run in study.runs} == {None}
    assert {"0%", "Nobody wins", "100%"} <= set(page(study).said(None))


def test_the_csv_has_the_figures_unrounded(duel, tmp_path):
    study = affray.sweep(duel, {"Guard.attack": "-1..0"}, fights=300, seed=1)
    study.write_csv(tmp_path / "a.csv")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["Guard.attack"], float(row["Guards win"]), row["Fights"]) for row in rows] == [
        (str(run.values["Guard.attack"]), run.odds.win["Guards"], "300") for run in study.runs
    ]


def test_a_bad_output_is_refused_before_the_work(cli, duel):
    done = cli("sweep", duel, "--vary", "g.hp=1..9", "--fights", 10**12, "--html", "nowhere/a.html")
    assert done.returncode == 2
    assert "no folder 'nowhere'" in done.stderr


def test_progress_shows_at_a_terminal_and_not_in_a_pipe(cli, duel):
    arguments = ["sweep", duel, "--vary", "g.hp=1..9", "--json"]
    ours, theirs = pty.openpty()
    command, env = [sys.executable, "-m", "affray", *arguments], os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=theirs, env=env):
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert b"of 9 runs" in shown
    assert cli(*arguments).stderr == ""
