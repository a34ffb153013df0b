import random
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

import affray
from affray.table.journal import save
from affray.table.journal.history import History
from affray.words import shell_word

DUEL = """
    rules: opposed-d20
    tactic: plain
    sides:
      Red: [{name: Ana, hp: 9000, initiative: 2, gear: [{name: sword, kind: melee, damage: 1d8}]}]
      Green: [{name: Bo, hp: 9000, initiative: 1, gear: [{name: club, kind: melee, damage: 1d6}]}]
"""
PLAY = [sys.executable, "-m", "affray", "play"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and resource limits")


@pytest.fixture
def saved(play, tmp_path):
    return play(DUEL, *["auto"] * 12, save=tmp_path / "duel.fight").path


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def strikes(path):
    return [event["text"] for event in affray.load(path).events if event["type"] == "strike"]


@posix
@pytest.mark.parametrize("lines", [5, 23, 60])
def test_a_fight_that_is_killed_holds_all_that_was_reported(write, tmp_path, lines):
    path = tmp_path / "killed.fight"
    command = [*PLAY, write(DUEL), "--auto", "--save", path]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as process:
        heard = [process.stdout.readline() for _ in range(lines)]
        process.kill()
        heard += process.stdout.readlines()
    reported = [line.strip() for line in heard if ": attack " in line]
    assert process.returncode == -signal.SIGKILL
    assert reported
    assert strikes(path)[: len(reported)] == reported
    assert affray.load(path).do("auto")


@posix
def test_a_full_disk_refuses_the_command_and_keeps_all_that_was_reported(cli, saved):
    import resource

    room = saved.stat().st_size + 10_000
    run = cli(
        "play", saved, stdin="auto\n" * 99, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    assert run.returncode == 2
    assert "cannot be saved" in run.stderr
    # A resumed fight starts by showing its last three commands again.
    assert [line for line in run.stdout.splitlines() if ": attack " in line] == strikes(saved)[9:]
    assert affray.load(saved).do("auto")


@posix
def test_a_new_save_that_does_not_fit_leaves_no_file(cli, write, tmp_path):
    import resource

    run = cli(
        "play", write(DUEL), "--save", "a.fight", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))
    )
    assert (run.returncode, "cannot be saved" in run.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["encounter.yaml"]


def test_two_processes_on_one_save_lose_no_command(saved, write):
    processes = []
    for name in ("Ana", "Bo"):
        with write(f"adjust {name} str +1\npass\n" * 30, name).open() as commands:
            processes.append(subprocess.Popen([*PLAY, saved], stdin=commands, stdout=subprocess.DEVNULL))
    assert [process.wait(120) for process in processes] == [0, 0]
    fight = affray.load(saved)
    assert (fight.version, fight.round) == (12 + 120, 7 + 30)
    assert all("STR 30" in str(fight.do(f"sheet {name}")) for name in ("Ana", "Bo"))


def test_a_command_follows_on_from_what_another_did_unless_it_names_the_version_it_saw(saved):
    one, other = affray.load(saved), affray.load(saved)
    one.do("pass")
    with pytest.raises(affray.Refused, match="someone else"):
        other.do("pass", version=12)
    assert other.do("pass")[0]["fighter"] == "Bo"


def test_an_interrupt_just_after_a_commit_loses_nothing(saved, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    fight = affray.load(saved)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(History, "add", interrupt)
        fight.do("auto")
    fight.do("auto")
    assert len(strikes(saved)) == 14
    assert fight.show() == affray.load(saved).show()


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: path.write_bytes(b""), "not a saved fight"),
        (lambda path: path.write_text("Dear diary"), "not a saved fight"),
        (lambda path: path.write_bytes(path.read_bytes()[:50]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-9]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"9000", b"9001")), "checksum"),
        (lambda path: run_sql(path, "DELETE FROM journal WHERE number = 4"), "checksum"),
        (lambda path: run_sql(path, "UPDATE journal SET number = 99 WHERE number = 13"), "checksum"),
        (lambda path: run_sql(path, "DELETE FROM journal"), "damaged"),
        (lambda path: run_sql(path, "DROP TABLE journal"), "damaged"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7; PRAGMA journal_mode = WAL"), "not a saved fight"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer release.*Upgrade"),
    ],
)
def test_a_damaged_foreign_or_newer_file_is_refused_and_left_untouched(saved, harm, cause):
    harm(saved)
    before = {path: path.read_bytes() for path in saved.parent.iterdir()}
    with pytest.raises(affray.Refused, match=f"duel.fight.*{cause}"):
        affray.load(saved)
    assert {path: path.read_bytes() for path in saved.parent.iterdir()} == before


def test_a_changed_byte_is_refused_or_harmless(saved):
    rng, whole, expected = random.Random(1), saved.read_bytes(), affray.load(saved).show()
    for at in [*range(16, 120), *range(4040, 4120), *rng.sample(range(len(whole)), 100)]:
        saved.write_bytes(spoilt := whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :])
        try:
            assert affray.load(saved).show() == expected
        except affray.Refused:
            assert saved.read_bytes() == spoilt


def test_a_new_fight_never_overwrites_a_file(play, saved):
    before = saved.read_bytes()
    with pytest.raises(affray.Refused, match="never overwrites"):
        play(DUEL, save=saved)
    assert saved.read_bytes() == before


def test_a_save_that_is_swapped_for_another_is_not_written_to(play, saved, tmp_path):
    fight = affray.load(saved)
    play(DUEL, *["pass"] * 20, save=tmp_path / "other.fight").path.replace(saved)
    with pytest.raises(affray.Refused, match="taken this one's place"):
        fight.do("pass")


def test_a_save_plays_on_the_same_after_its_rule_file_is_edited(play, write, tmp_path):
    write("extends: opposed-d20\nformulas: {roll: 3d6}", "house.yaml")
    encounter = DUEL.replace("opposed-d20", "house.yaml")
    twin, path = play(encounter, "auto"), play(encounter, "auto", save=tmp_path / "house.fight").path
    write("extends: luck-d5", "house.yaml")
    assert affray.load(path).do("auto") == twin.do("auto")


def test_a_fight_saved_in_format_1_keeps_opening(tmp_path):
    run_sql(tmp_path / "old.fight", Path(__file__).with_name("format-1.sql").read_text(encoding="utf-8"))
    fight = affray.load(tmp_path / "old.fight")

    def fighters():
        return [(each["name"], each["hp"], each["conditions"]) for each in fight.standing()["fighters"]]

    assert (fight.round, fight.turn) == (2, "Ana")
    assert fighters() == [("Ana", 16, []), ("Bo", 13, ["blessed"]), ("Cy", 4, [])]
    fight.do("fix 1 attack Bo dice 15 2 1")
    fight.do("attack Bo dice 15 2 3")
    assert fighters()[1] == ("Bo", 12, ["blessed"])


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\my game.fight"), "file:////server/share/my%20game.fight"),
        (PureWindowsPath(r"C:\Games\a#1?.fight"), "file:///C:/Games/a%231%3F.fight"),
        (PurePosixPath("/games/100%.fight"), "file:///games/100%25.fight"),
    ],
)
def test_sqlite_is_given_no_host_even_for_a_windows_share(path, uri):
    assert save.uri(path) == uri


def test_a_path_that_begins_with_two_slashes_is_saved_to_and_opened(play, tmp_path):
    play(DUEL, "auto", save=f"/{tmp_path}/a b#?%.fight")
    assert affray.load(f"/{tmp_path}/a b#?%.fight").version == 1


def test_every_write_asks_for_a_full_sync(play, tmp_path, monkeypatch):
    asked, connect = [], sqlite3.connect

    class Watched(sqlite3.Connection):
        def close(self):
            asked.append([self.execute(f"PRAGMA {each}").fetchone()[0] for each in ("fullfsync", "synchronous")])
            super().close()

    monkeypatch.setattr(sqlite3, "connect", lambda *more, **named: connect(*more, factory=Watched, **named))
    play(DUEL, "auto", save=tmp_path / "a.fight")
    assert asked == [[1, 3]] * 2


@pytest.mark.parametrize(
    ("platform", "path", "typed"),
    [
        ("linux", "my game.fight", "'my game.fight'"),
        ("win32", r"C:\Games\a.fight", r"C:\Games\a.fight"),
        ("win32", r"C:\My Games\Ana's.fight", '"C:\\My Games\\Ana\'s.fight"'),
    ],
)
def test_a_hint_quotes_a_path_for_the_shell_of_its_platform(monkeypatch, platform, path, typed):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", platform)
        shown = shell_word(path)
    assert shown == typed
