"""A copy of a saved fight shares neither its coming dice nor its secret, however it was made."""

import copy
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

import affray
from affray.post import post, verify

DUEL = """
    rules: opposed-d20
    sides:
      Red: {name: Ana, hp: 60, initiative: 2, gear: {name: sword, kind: melee, damage: 1d8}}
      Green: {name: Bo, hp: 60, initiative: 1, gear: {name: club, kind: melee, damage: 1d6}}
"""


def text(fight):
    return "\n".join(post(fight).parts) + "\n"


def by_saving(real, path):
    return affray.load(real.path, save=path)


def by_save_as(real, path):
    (other := affray.load(real.path)).save_as(path)
    return other


def by_deepcopy(real, path):
    (other := copy.deepcopy(real)).save_as(path)
    return other


def by_hand_into_another_folder(real, path):
    path.with_suffix("").mkdir()
    return affray.load(shutil.copy(real.path, path.with_suffix("")))


def by_hand_after_a_rename(real, path):
    if real.path.name == "real.fight":
        real.__dict__ |= affray.load(real.path.rename(real.path.with_name("game.fight"))).__dict__
    return by_hand(real, path)


def as_format_1(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("DROP TABLE IF EXISTS home; PRAGMA user_version = 1")


def by_hand_from_format_1(real, path):
    as_format_1(real.path)
    return by_hand(real, path)


def by_hand(real, path):
    os.utime(real.path, (1e9, 1e9))  # a file system's clock may be too coarse to tell two files of one moment apart
    return affray.load(shutil.copy(real.path, path))


BY_HAND = [by_hand, by_hand_into_another_folder, by_hand_after_a_rename, by_hand_from_format_1]
routes = pytest.mark.parametrize("route", [by_saving, by_save_as, by_deepcopy, *BY_HAND])


@pytest.fixture
def real(play, tmp_path):
    fight = play(DUEL, save=tmp_path / "real.fight")
    fight.thread = text(fight)
    for command in ("auto", "auto", "fix 1 attack Bo +1"):
        fight.do(command)
    return fight


@routes
def test_a_copy_has_the_same_past_and_dice_of_its_own(real, tmp_path, route):
    one, other = (route(real, tmp_path / name) for name in ("a.fight", "b.fight"))
    assert one.show() == real.show()
    rolls = {fight.do("roll 20d100")[-1]["text"] for fight in (one, other, real)}
    assert len(rolls) == 3


@routes
@pytest.mark.parametrize("first", ["auto", "post"])
def test_a_copy_neither_posts_nor_keeps_the_originals_secret(real, tmp_path, route, first):
    whatif = route(real, tmp_path / "whatif.fight")
    thread = text(whatif) if first == "post" else ""
    list(whatif.play_out())
    whatif.do("fix 2 attack Ana -1 dice _")
    whatif.over or whatif.do("stalemate")
    thread += text(whatif)
    secret = real.history.secret.hex()
    assert ("§secret" in thread, secret in thread, secret.encode() in whatif.path.read_bytes()) == (True, False, False)
    for verdict in (verify(thread), verify(thread, affray.load(whatif.path))):
        assert (verdict.faults, verdict.marks["dice copied from another fight"][0]) == ([], 0)
    real.do("stalemate")
    assert verify(real.thread + text(real)).posts == [1, 2]


def test_playing_a_copy_to_its_end_at_the_command_line_gives_nothing_away(real, cli):
    assert cli("play", "real.fight", "--save", "whatif.fight", "--auto").returncode == 0
    posted = cli("post", "whatif.fight").stdout
    assert ("§secret" in posted, real.history.secret.hex() in posted) == (True, False)


def test_a_file_copied_by_hand_says_so_once_and_is_untouched_until_it_is_played(real, tmp_path):
    whatif = by_hand(real, tmp_path / "whatif.fight")
    before = whatif.path.read_bytes()
    with pytest.raises(affray.Refused):
        whatif.do("attack Nobody")
    assert (verify(real.thread, whatif).posts, whatif.path.read_bytes()) == ([1], before)
    assert ["is a copy" in whatif.do("pass")[0]["text"] for _ in range(2)] == [True, False]
    assert "is a copy" in post(by_hand(real, tmp_path / "other.fight")).warning


@pytest.mark.parametrize("way", ["moved", "restored", "linked", "replaced"])
def test_a_save_that_is_only_moved_restored_or_linked_to_is_still_the_one_that_was_posted(real, play, tmp_path, way):
    path = tmp_path / "renamed.fight"
    path.symlink_to(real.path) if way == "linked" else shutil.copy(real.path, path)
    if way == "restored":
        real.path.write_bytes(b"damaged")
    elif way != "linked":
        real.path.unlink()
    if way == "replaced":
        play(DUEL, seed=2, save=real.path)
    (moved := affray.load(path)).do("stalemate")
    verdict = verify(real.thread + text(moved))
    assert (verdict.faults, verdict.posts) == ([], [1, 2])


def test_a_backup_with_nothing_new_to_post_is_left_as_it_is(real, tmp_path):
    posted = post(real).parts
    backup = by_hand(real, tmp_path / "backup.fight")
    before = backup.path.read_bytes()
    assert (post(backup).parts, backup.path.read_bytes()) == (posted, before)


@pytest.mark.parametrize("route", BY_HAND)
def test_the_original_is_never_taken_for_the_copy(real, tmp_path, route):
    route(real, tmp_path / "backup.fight")
    (again := affray.load(real.path)).do("stalemate")
    assert verify(real.thread + text(again)).posts == [1, 2]


def test_a_copy_that_format_1_played_on_in_is_not_taken_for_the_original(real, tmp_path):
    behind = real.path.read_bytes()
    real.do("auto")
    shutil.copy(real.path, tmp_path / "whatif.fight")
    real.path.write_bytes(behind)
    for path in tmp_path.glob("*.fight"):
        as_format_1(path)
    (again := affray.load(real.path)).do("stalemate")
    assert verify(real.thread + text(again)).posts == [1, 2]


def test_dice_cannot_be_passed_off_as_copied_once_the_first_post_is_out(play):
    fight = play(DUEL)
    fight.history.copied = 2
    thread = text(fight)
    for command in ("auto", "stalemate"):
        fight.do(command)
    assert verify(thread + text(fight)).faults == ["R1 has dice from another fight, though post 1 came before it."]
