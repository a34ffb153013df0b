"""What is said of a roster reaches whoever gave it, once, and nobody else."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import affray

SAID = "this is not Unicode"


@pytest.fixture
def road(write):
    """Both sides read the one roster."""
    write("side,name,hp,str\nParty,Théordin,9,3\nFoes,Zoë,6,3\n".encode("cp1252"), "all.csv")
    return write("rules: luck-d5\nsides: {Party: all.csv, Foes: all.csv}")


@pytest.mark.parametrize(
    "command",
    [
        "play ROAD --auto --json",
        "odds ROAD --fights 50 --json",
        "sweep ROAD --vary Zoë.hp=1..9 --fights 50 --json",
        "compare ROAD --rules luck-d5 --rules opposed-d20 --fights 50 --json",
        "rules check ROAD --json",
    ],
)
def test_each_command_says_it_once_and_keeps_it_out_of_the_json(cli, road, command):
    done = cli(*command.replace("ROAD", road.name).split())
    assert (done.returncode, done.stderr.count(f"affray: all.csv: {SAID}")) == (0, 1), done.stderr
    assert SAID not in str(json.loads(done.stdout))


def test_writing_sheets_says_it_once(cli, road):
    assert cli("sheets", road, "new.csv").stderr.count(SAID) == 1


def test_serving_says_it_once_at_the_gms_terminal(road):
    command = [sys.executable, "-m", "affray", "serve", road, "--port", "0"]
    with subprocess.Popen(command, cwd=road.parent, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        assert server.stdout.readline().startswith(b"GM:")
        server.kill()
        assert server.stderr.read().count(SAID.encode()) == 1


def test_it_is_in_no_save(road, tmp_path):
    affray.load(road, save=tmp_path / "a.fight")
    assert SAID.encode() not in (tmp_path / "a.fight").read_bytes()


def test_a_program_has_it_logged_once_or_collects_it_at_each_read(road, caplog):
    for _ in range(2):
        with affray.collect_notices() as notices:
            affray.load(road)
        assert [SAID in notice for notice in notices] == [True]
    assert caplog.messages == []
    affray.load(road)
    affray.load(road)
    assert caplog.messages == notices


def test_one_thread_does_not_collect_anothers(road):
    with affray.collect_notices() as notices, ThreadPoolExecutor() as pool:
        pool.submit(affray.load, road).result()
    assert notices == []
