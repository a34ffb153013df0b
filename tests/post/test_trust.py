import hashlib
import hmac
import html
import json
import random
import re
import sqlite3
from contextlib import closing, suppress

import pytest
from markdown_it import MarkdownIt
from random_fights import random_command, random_encounter, random_order, random_revision

import affray
from affray.post import post, proof, verify
from affray.rules.sources import built_in
from affray.table.journal.save import Save


def text(fight, flavour="xenforo"):
    return "\n".join(post(fight, flavour).parts) + "\n"


@pytest.fixture
def posts(play, six):
    fight = play(six)
    found = [text(fight)]
    for commands in (
        ["attack Chief", "attack Ansa", "undo", "attack Bram", "attack Chief dice 4"],
        ["fix 1 attack Raider 1", "set Chief hp 1", "auto", "auto"],
        ["auto", "stalemate"],
    ):
        for command in commands:
            fight.do(command)
        found.append(text(fight))
    return found


def test_a_three_round_forum_fight_from_orders_across_restarts_verifies_until_a_roll_is_changed(cli, write, six):
    def run(*arguments, stdin=""):
        done = cli(*arguments, stdin=stdin)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def publish():
        return json.loads(run("post", "f.fight", "--format", "markdown", "--json"))["parts"]

    run("play", write(six), "--save", "f.fight")
    thread = publish()
    for number in (1, 2, 3):
        foes = "".join(f"order {foe}: attack Cato else auto\n" for foe in ("Raider 2", "Raider 1", "Chief"))
        run("play", "f.fight", stdin=foes + "order Cato: attack Raider 2\norder Bram: attack Raider 1 else auto")
        now = json.loads(run("play", "f.fight", "--json", stdin="order Ansa: closer Chief then attack Chief"))
        assert (now["round"], now["waiting"]) == (number + 1, ["Ansa"])
        assert sum(event["type"] == "strike" for event in now["events"]) == 6 * number
        thread += publish()
    assert "§secret" not in "".join(thread)
    run("play", "f.fight", stdin="order Ansa: truce\naccept")
    thread = "\nA player says something.\n".join(thread + publish())
    assert "42 checked" in run("verify", write(thread, "thread.txt"))
    assert "5 sealed posts" in run("verify", "f.fight")
    changed = re.sub(r"(?<=attack d5=)\d", lambda face: str(int(face[0]) % 5 + 1), thread, count=1)
    failed = cli("verify", "-", stdin=changed)
    assert (failed.returncode, "but the secret gives" in failed.stdout) == (2, True)


def test_the_check_lists_all_that_the_gm_did(posts):
    verdict = verify("".join(posts))
    assert (verdict.ok, verdict.posts, verdict.cautions) == (True, [1, 2, 3, 4], [])
    assert verdict.marks == {"typed dice": [5, 6], "corrections": [6], "overrides": [7, 11], "undone rolls": [2]}


def test_the_sums_are_those_that_the_docs_give(posts):
    secret, face = (re.search(pattern, posts[-1])[1] for pattern in (r"§secret 0 (\w+)", r"§R1 attack \S+ d5=(\d)"))
    assert f"§commitment 0 {hashlib.sha256(secret.encode()).hexdigest()}" in posts[0]
    assert int.from_bytes(hmac.digest(bytes.fromhex(secret), b"1.0.1", "sha256")) % 5 + 1 == int(face)


@pytest.mark.parametrize(
    ("pattern", "forged"),
    [
        (r"(§R1 attack) \S+", r"\1"),
        (r"(§R1 attack \S+) \S+", r"\1"),
        (r"(§R1 attack \S+)", r"\1(typed)"),
        (r"(§R1 attack) (\S+)", r"\1 d0=x"),
        (r"§R2 .*\n", ""),
        (r"§R11 .*\n", ""),
        (r"(§R1 .*\n)(§R2 .*\n)", r"\2\1"),
        (r"§R4 (.*\n)§R5 (.*\n)", r"§R4 \2§R5 \1"),
        (r"(§R0 start) (\S+) (\S+)", r"\1 \3 \2"),
        (r"§R3 undo", "§R3 pass"),
        (r"\(typed\)", ""),
        (r"\(1\.0\.0\)", "(2.0.7)"),
        (r"(§secret 0 )\w{8}", r"\g<1>00000000"),
        (r"(§commitment 0 )\w{8}", r"\g<1>00000000"),
        (r"luck \d", "luck 9"),
        (r"§2\.1 R2 undone.*\n", ""),
        (r"(§working 2\.2\n)(.*\n)(.*\n)", r"\1\3\2"),
        (r"(§working 2\.2\n).*\n", r"\1"),
        (r"(§working 2\.2\n)", r"\1Chief on Ansa, miss\n"),
        (r"§working 2\.2\n", ""),
        (r"§working 2\.2", "§working 2.3"),
        (r"§seal 2 .*\n", ""),
        (r"§seal 4 .*\n", ""),
    ],
)
def test_a_changed_dropped_or_reordered_roll_fails_the_check(posts, pattern, forged):
    thread = re.sub(pattern, forged, "".join(posts), count=1)
    assert thread != "".join(posts)
    assert not verify(thread).ok


def cut_off(thread, size):
    thread = re.sub(r"§R(\d+) .*\n", lambda line: line[0] * (int(line[1]) < size), thread)
    return thread.replace("§commitment 12 ", f"§commitment {size} ")


@pytest.mark.parametrize("size", range(1, 12))
def test_a_record_that_is_cut_off_fails_wherever_the_next_commitment_is_moved_to(posts, size):
    assert "§commitment 12 " in posts[-1]
    assert not verify(cut_off("".join(posts), size)).ok


@pytest.mark.parametrize("number", range(1, 7))
def test_a_last_post_forged_with_the_revealed_secret_cannot_disown_an_earlier_one(posts, number):
    code = cut_off(posts[-1], 7).split("[code]")[1]
    secret, promise = (re.search(rf"§{name} (\w+)", code)[1] for name in ("secret 0", "commitment 7"))
    seal = proof.seal(bytes.fromhex(secret), str(number), re.findall(r"§R\d+ (.*)", code), [], promise)
    forged = re.sub(r"§seal .*", proof.seal_line(str(number), 6, 0, seal), code)
    assert verify(forged).ok  # by itself, it proves nothing
    assert not verify("".join(posts[:-1]) + forged).ok


@pytest.mark.parametrize("seed", range(4))
def test_truncating_dropping_swapping_or_editing_any_sealed_line_never_passes(posts, seed):
    rng = random.Random(seed)
    lines = "\n".join(re.findall(r"(?ms)^§working.*?^§end|^§[^\n]*", "".join(posts))).splitlines()
    lines.remove(lines[[line.startswith("§commitment 0") for line in lines].index(True)])  # it is given twice
    assert verify("\n".join(lines)).ok
    numbered = [at for at, line in enumerate(lines) if re.match(r"§R?\d|[^§]", line)]
    assert sum(not line.startswith("§") for line in lines) > 8
    for at, line in enumerate(lines):
        if line == proof.RUN_END:  # without it, the same lines are still the ones that are sealed
            continue
        spot = rng.choice([found.start() for found in re.finditer(r"[a-z0-9]", line)])
        edited = line[:spot] + rng.choice([digit for digit in "123456789" if digit != line[spot]]) + line[spot + 1 :]
        forgeries = [lines[:at], *([*lines[:at], *new, *lines[at + 1 :]] for new in ([], [line[:spot]], [edited]))]
        if at in numbered:
            other = rng.choice([each for each in numbered if lines[each].split(" ", 1)[1] != line.split(" ", 1)[1]])
            (tag, words), (other_tag, other_words) = line.split(" ", 1), lines[other].split(" ", 1)
            swap = {at: f"{tag} {other_words}", other: f"{other_tag} {words}"}
            forgeries.append([swap.get(place, each) for place, each in enumerate(lines)])
        for forgery in forgeries:
            try:
                passes = verify("\n".join(forgery)).ok
            except affray.Refused:
                passes = False
            assert not passes, (line, edited)


def test_the_verdict_is_no_bare_true_while_a_post_is_unchecked_and_names_each_undo(cli, posts):
    whole, part = (cli("verify", "-", stdin="".join(given)).stdout for given in (posts, posts[:1] + posts[2:]))
    assert whole.startswith("The dice are true")
    assert "Undone rolls: R2 (undone at R3)." in whole
    assert "R2 undone by the GM at R3" in posts[1]
    assert (part.startswith("Only partly checked"), "true" in part) == (True, False)


@pytest.mark.parametrize("before", [False, True])
@pytest.mark.parametrize("tag", ["§2.1", "§2.99", "§14.3", "§0.1", "§R3", "§R3.1", "§R99"])
def test_a_reply_that_only_looks_like_a_sealed_line_is_a_caution(posts, tag, before):
    reply = f"see {tag} in the rules\n"
    verdict = verify("".join([reply, *posts] if before else [*posts, reply]))
    assert (verdict.faults, verdict.posts) == ([], [1, 2, 3, 4])
    assert [f"covers: {tag}." in caution for caution in verdict.cautions] == [True]


def test_a_line_that_is_added_to_the_sealed_working_is_a_caution(posts):
    verdict = verify("".join(posts).replace("§end", "Chief on Ansa, hit\n§end", 1))
    assert (verdict.faults, "no seal covers: §1.4." in verdict.cautions[0]) == ([], True)


def test_working_that_a_reply_quotes_in_part_does_not_take_in_what_follows(posts):
    quoted = "\n".join(posts[1].partition("[spoiler")[2].splitlines()[1:3]) + "\n\nThat hurt!\n"
    verdict = verify("".join([*posts[:2], quoted, *posts[2:]]))
    assert (verdict.faults, verdict.cautions, verdict.posts) == ([], [], [1, 2, 3, 4])


def test_quoting_a_part_of_every_line_does_not_spoil_the_check(posts):
    thread = "".join(posts)
    assert verify(thread + "\n".join(line[:14] for line in thread.splitlines())).faults == []


def test_the_gms_copy_of_a_post_verifies_beside_the_players(play, six):
    fight = play(six, "attack Chief", "stalemate")
    seen, everything = text(fight), "\n".join(post(fight, everything=True).parts)
    assert [verify(thread).posts for thread in (seen + everything, everything)] == [[1], [1]]
    assert verify(seen + everything).ok
    assert not verify(seen + everything.replace("Spd 8", "Spd 7")).ok


def test_a_second_seal_for_a_post_is_a_fault(posts):
    assert verify("".join(posts) + f"§seal 2 5 0 {'0' * 32}").faults == ["§seal 2 is given twice, and the two differ."]


def test_a_typographers_signs_leave_a_seal_whole_but_a_turned_sign_breaks_it(play, six):
    thread = text(play(six.replace("Ansa", "Ansa (c)(R)(tm)"), "attack Chief -2", "stalemate"), "discourse")
    assert verify(thread.replace("(c)(R)(tm)", "©®™")).ok
    assert not verify(thread.replace("-2 by the GM", "+2 by the GM")).ok


def test_the_last_post_is_enough_and_the_check_says_what_it_lacked(posts):
    verdict = verify(posts[-1])
    assert (verdict.ok, verdict.posts) == (True, [4])
    assert "1, 2 and 3" in verdict.cautions[0]


def test_replies_that_quote_a_post_do_not_spoil_the_check(posts):
    quoted = "[QUOTE]" + posts[1].split("\n[/spoiler]")[0] + "[/QUOTE]\nOuch!\n"
    assert verify("".join([*posts[:2], quoted, *posts[2:]]).replace("\n", "\r\n")).ok


def test_text_copied_from_the_rendered_page_verifies(play):
    fight = play("rules: opposed-d20\nsides: {A: {name: '_a_', hp: 3, str: 2}, B: {name: 'b&lt;', hp: 3, str: 2}}")
    list(fight.play_out())
    page = html.unescape(re.sub("<.*?>", "", MarkdownIt().render(text(fight, "discord"))))
    assert verify(page).ok


def test_a_moderator_who_plays_on_from_a_backup_cannot_unsay_a_posted_roll(play, six, tmp_path):
    fight = play(six, save=tmp_path / "a.fight")
    thread = text(fight)
    backup = fight.path.read_bytes()
    fight.do("attack Chief")
    thread += text(fight)
    fight.path.write_bytes(backup)
    other = affray.load(fight.path)
    other.do("pass")
    post(other)
    other.do("stalemate")
    (fault,) = verify(thread + text(other)).faults
    assert "Post 2 does not match its seal" in fault


def test_rolls_after_the_reveal_come_from_a_new_secret(play, six):
    fights = play(six, "stalemate"), play(six, "stalemate")
    thread, _ = (text(fight) for fight in fights)
    rolls = [fight.do("undo") and fight.do("roll 20d100") for fight in fights]
    assert rolls[0] != rolls[1]
    fights[0].do("attack Chief")
    thread += text(fights[0])
    assert "not revealed yet" in verify(thread).cautions[0]
    fights[0].do("stalemate")
    verdict = verify(thread + text(fights[0]))
    assert (verdict.ok, verdict.posts, verdict.dice) == (True, [1, 2, 3], 28)


def test_rolls_before_the_first_post_and_a_seed_are_warned_of(play, six):
    fight = play(six, "attack Chief", "stalemate")
    assert "--seed" in post(fight).warning
    assert "R1 came before" in verify(text(fight)).cautions[0]


@pytest.mark.parametrize(("old", "new"), [('"damage":6', '"damage":9'), (',"1.0.0",', ',"1.0.1",')])
def test_a_doctored_save_fails_the_check(play, six, tmp_path, old, new):
    play(six, "attack Chief +9", save=tmp_path / "a.fight")
    with closing(sqlite3.connect(tmp_path / "a.fight")) as saved:
        records = [record for (record,) in saved.execute("SELECT record FROM journal")]
    assert old in records[2]
    Save.create(tmp_path / "b.fight", [*map(json.loads, records[:2]), json.loads(records[2].replace(old, new))])
    assert [verify(fight=affray.load(tmp_path / name)).ok for name in ("a.fight", "b.fight")] == [True, False]


@pytest.mark.parametrize(("name", "why"), [("early.txt", "once the fight is over"), ("gone.txt", "cannot be read")])
def test_text_that_cannot_be_checked_is_refused(cli, write, posts, name, why):
    write(posts[0].encode("utf-16"), "early.txt")
    done = cli("verify", name)
    assert (done.returncode, why in done.stderr) == (2, True)


@pytest.mark.parametrize("rules", built_in())
def test_every_honest_fight_verifies(play, rules):
    for seed in range(4):
        rng = random.Random(seed)
        fight, flavour = play(random_encounter(rng, rules), seed=seed), rng.choice(["discord", "phpbb"])
        thread = text(fight, flavour)
        for _ in range(50):
            with suppress(affray.Refused):
                fight.do(rng.choice([random_order, random_command, random_command, random_revision])(rng, fight))
            thread += text(fight, flavour) if rng.random() < 0.15 else ""
        if not fight.over:
            fight.do("stalemate")
        thread += text(fight, flavour)
        for verdict in (verify(thread), verify(fight=fight), verify(thread, fight)):
            assert (verdict.faults, len(verdict.posts)) == ([], len(fight.history.posts)), seed
