"""A post counts as posted only once it has been written."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import affray
from affray.post import post, verify


@pytest.fixture
def fight(play, six, tmp_path):
    return play(six.replace("Ansa", "Åsa"), "auto", seed=None, save=tmp_path / "f.fight")


def count(fight):
    return len(affray.load(fight.path).history.posts)


def test_a_preview_with_all_is_not_posted_and_holds_no_seal_or_secret(fight, cli):
    fight.do("stalemate")
    preview = cli("post", "f.fight", "--all")
    assert ("/43 HP" in preview.stdout, "§" in preview.stdout, "preview" in preview.stderr) == (True, False, True)
    assert count(fight) == 0
    made = json.loads(cli("post", "f.fight", "--json").stdout)
    assert (made["number"], made["new"], made["preview"], "Åsa on" in made["parts"][0]) == (1, True, False, True)
    assert verify(cli("post", "f.fight", "--all").stdout).posts == [1]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_post_that_cannot_be_printed_is_not_posted(fight, flags):
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "affray", "post", fight.path, *flags]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, "cannot be written" in done.stderr, count(fight)) == (2, True, 0)


@pytest.mark.parametrize("out", ["no/such/folder.txt", "f.fight", "encounter.yaml", "."])
def test_a_post_that_cannot_go_to_its_file_is_not_posted_and_replaces_nothing(fight, cli, tmp_path, out):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = cli("post", "f.fight", "--out", out)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_out_writes_utf8_and_replaces_an_earlier_post_but_not_one_that_was_edited(fight, cli, tmp_path):
    out = tmp_path / "post.txt"
    assert cli("post", "f.fight", "--format", "xenforo", "--out", out).stdout == ""
    assert out.read_bytes() == (post(fight, "xenforo", again=1).parts[0] + "\n").encode()
    fight.do("auto")
    out.chmod(0o600)
    mode = out.stat().st_mode
    assert (cli("post", "f.fight", "--out", out).returncode, "§seal 2" in out.read_text("utf-8")) == (0, True)
    assert out.stat().st_mode == mode
    out.write_text(edited := out.read_text("utf-8") + "The rain goes on.", "utf-8")
    fight.do("auto")
    assert (cli("post", "f.fight", "--out", out).returncode, out.read_text("utf-8"), count(fight)) == (2, edited, 2)


def test_a_file_shows_where_each_part_begins_and_still_verifies(fight, cli, tmp_path):
    list(fight.play_out())
    cli("post", "f.fight", "--out", "post.txt")
    written, parts = (tmp_path / "post.txt").read_text("utf-8"), post(fight).parts
    assert written.count("----- part ") == len(parts) - 1 > 0
    assert verify(written).ok


def test_a_program_that_fails_to_deliver_a_post_gets_it_again_with_what_followed(fight):
    def fail(posted):
        raise ConnectionError

    with pytest.raises(ConnectionError):
        post(fight, deliver=fail)
    fight.do("auto")
    posted = post(fight)
    assert (posted.number, "Åsa on" in posted.parts[0], "Chief on" in posted.parts[0]) == (1, True, True)


def test_a_preview_in_a_file_is_marked_as_the_gms_and_gives_way_to_the_post(fight, cli, tmp_path):
    assert "wrote a preview" in cli("post", "f.fight", "--all", "--out", "post.txt").stderr
    assert "not for the forum" in (tmp_path / "post.txt").read_text("utf-8")
    assert cli("post", "f.fight", "--out", "post.txt").returncode == 0
    assert (tmp_path / "post.txt").read_text("utf-8") == cli("post", "f.fight", "--out", "-").stdout


@pytest.mark.skipif(sys.platform == "win32", reason="closes a descriptor between fork and exec")
def test_with_the_output_closed_nothing_is_posted(fight, cli):
    done = cli("post", "f.fight", preexec_fn=lambda: os.close(1))
    assert (done.returncode, "it is closed" in done.stderr, count(fight)) == (2, True, 0)
