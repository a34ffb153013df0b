import json
import ntpath
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

import affray
from affray.cli.help import SCREEN_COMMANDS
from affray.cli.screen import Screen, bar
from affray.files.yaml_file import read_file
from affray.rules import starter
from affray.table.commands import COMMANDS


@pytest.fixture
def piped(tmp_path):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "affray", "play"], cwd=tmp_path, env=env, text=True, **pipes) as play:
        yield play
        play.kill()


def test_a_pipe_gets_each_report_before_it_sends_the_next_command(piped):
    print("attack vor dice 3 2", file=piped.stdin, flush=True)
    assert "attack 14" in next(line for line in piped.stdout if "hits" in line)


def test_a_roll_is_the_same_whether_the_cache_is_empty_full_damaged_or_cannot_be_made(cli, tmp_path):
    def roll(folder):
        done = cli("roll", "4d6kh3 + 2", "--seed", 1, env=os.environ | {"AFFRAY_CACHE": str(folder)})
        return done.returncode, done.stdout, done.stderr

    first = roll(tmp_path / "cache")
    assert (first[0], first[2]) == (0, "")
    assert roll(tmp_path / "cache") == first
    (kept,) = (tmp_path / "cache").iterdir()
    kept.write_bytes(kept.read_bytes()[:-99])
    assert roll(tmp_path / "cache") == roll(kept / "under a file") == first


def test_a_closed_pipe_ends_play_quietly(piped):
    piped.stdout.readline()
    piped.stdout.close()
    piped.stdin.close()
    assert piped.stderr.read() == ""
    assert piped.wait(60) == 1


def test_a_pipe_stops_at_the_first_refusal_and_names_its_line(cli, tmp_path):
    done = cli("play", "--save", "a.fight", stdin="pass\n# a note\n\natack\npass\n")
    assert done.returncode == 2
    assert done.stderr.startswith("affray: line 4: unknown command 'atack'")
    assert affray.load(tmp_path / "a.fight").version == 1


def test_json_is_alone_on_standard_output_and_a_pipe_saves_nothing_unasked(cli, tmp_path):
    done = cli("play", "crypt", "--json", stdin="help\nshow\nmap\nsheet\npass\nquit\nnonsense\n")
    assert json.loads(done.stdout)["version"] == 1
    assert list(tmp_path.iterdir()) == []


def test_show_gives_what_play_left(cli):
    played = cli("play", "ambush", "--auto", "--seed", 1, "--save", "a.fight", "--json")
    assert json.loads(cli("show", "a.fight", "--json").stdout) == json.loads(played.stdout)


def test_help_lists_every_command_and_explains_the_terminals_own(cli):
    shown = cli("play", stdin="help\nhelp map\nhelp buff\n").stdout
    assert {*COMMANDS, *SCREEN_COMMANDS} <= set(re.findall(r"(?m)^\w+", shown))
    assert "map\nDraw the map." in shown
    assert COMMANDS["effect"].usage in shown


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["play", "ambsh"], "Did you mean 'ambush'?"),
        (["show", "tavern"], "affray play tavern"),
        (["play", "--option", "ties"], "as in ties=defender"),
    ],
)
def test_a_refusal_exits_with_2_and_says_what_would_work(cli, arguments, advice):
    done = cli(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert advice in done.stderr


def test_the_version_is_shown(cli):
    assert re.fullmatch(r"affray \d\S+\n", cli("--version").stdout)


@pytest.mark.parametrize(("base", "example"), [("luck-d5", "ambush"), ("opposed-d20", "crypt")])
def test_a_new_rule_file_plays_as_its_base_even_with_its_lines_uncommented(cli, write, tmp_path, base, example):
    cli("rules", "new", "house", "--from", base)
    write(re.sub(r"(?m)^  # ", "  ", (tmp_path / "house.yaml").read_text()), "house.yaml")
    copy = write(cli("examples", example).stdout.replace(f"rules: {base}", "rules: house.yaml"))
    assert list(affray.load(copy, seed=1).play_out()) == list(affray.load(example, seed=1).play_out())


@pytest.mark.parametrize(
    ("base", "folder", "extends"),
    [
        (r"D:\rules\base.yaml", r"C:\games", "D:/rules/base.yaml"),
        (r"\\server\share\base.yaml", r"C:\games", "//server/share/base.yaml"),
        (r"C:\rules\base.yaml", r"C:\games", "../rules/base.yaml"),
    ],
)
def test_on_windows_new_rules_name_a_base_on_another_drive_by_its_whole_path(
    write, tmp_path, monkeypatch, base, folder, extends
):
    on_windows = {write("extends: luck-d5", "base.yaml"): base, tmp_path: folder}
    paths = SimpleNamespace(
        relpath=lambda path, start: ntpath.relpath(on_windows[path], on_windows[start]),
        abspath=lambda path: ntpath.abspath(on_windows[path]),
        lexists=os.path.lexists,
    )
    monkeypatch.setattr(starter, "os", SimpleNamespace(path=paths, sep=ntpath.sep))
    starter.start(tmp_path / "house.yaml", str(tmp_path / "base.yaml"))
    assert read_file(tmp_path / "house.yaml").get("extends").text == extends


def test_a_new_rule_file_overwrites_nothing(cli, write):
    mine = write("keep me", "house.yaml")
    assert cli("rules", "new", "house.yaml").returncode == 2
    assert mine.read_text() == "keep me"


@pytest.mark.parametrize(("share", "drawn"), [(0, "....."), (0.01, "#...."), (0.99, "####."), (1, "#####")])
def test_a_bar_is_empty_only_at_nothing_and_full_only_at_the_maximum(share, drawn):
    assert bar(share, 5, "", plain=True).plain == drawn


def test_new_rules_say_what_the_schema_file_is_for_when_they_write_it(cli):
    first, second = (cli("rules", "new", name).stdout for name in ("one", "two"))
    assert "Also wrote affray-rules.schema.json, which lets an editor" in first
    assert "you can delete it" in first
    assert "schema" not in second


@pytest.mark.parametrize("example", ["tavern", "toll"])
def test_a_strike_is_bold_up_to_its_target_even_where_no_attack_is_rolled(example, monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    strike = next(e for turn in affray.load(example, seed=1).play_out() for e in turn if e["type"] == "strike")
    Screen().report([strike])
    assert re.match(r"\x1b\[1[;\d]*m(.*?)\x1b", capsys.readouterr().out)[1] == strike["text"].partition(": ")[0]
