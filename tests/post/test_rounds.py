"""A forum fight from the command line: one command a round."""

import json
import os

import pytest

import affray
from affray.post import post, take_replies

BRIDGE = """
about: Five wardens hold the bridge.
rules: luck-d5
tactic: plain
sides:
  Wardens:
    - {name: Ansa, hp: 70, spd: 29, str: 8, melee: 5, gear: [sword]}
    - {name: Bram, hp: 70, spd: 28, str: 10, melee: 4, gear: [axe]}
    - {name: Cato, hp: 70, spd: 27, str: 6, ranged: 6, gear: [longbow]}
    - {name: Dara Quill, hp: 70, spd: 26, str: 6, melee: 5, gear: [dagger]}
    - {name: Egil, hp: 70, spd: 25, str: 7, melee: 5, gear: [mace]}
  Raiders:
    - {name: Chief, hp: 900, spd: 2, str: 6, melee: 3, gear: [mace]}
    - {name: Raider, count: 2, hp: 900, spd: 1, str: 6, melee: 3, gear: [dagger]}
    - {name: Lurker, hp: 9, spd: 0, str: 1, melee: 1, hidden: yes}
"""
ROUNDS = [
    """alice — Today at 3:02 PM
**Ansa:** attack Chief "Not one step further!"
bob — Today at 3:05 PM
> **Ansa:** attack Chief
right behind you
Bram: attack Raider 1
carol — Today at 3:09 PM
Cato: attack Chief
Cato: actually, attack raider 2 with my longbow
dan — Today at 4:40 PM
Dara: attack the Chief. Sorry I'm late!
eve — Today at 4:41 PM
||Egil: attack Chief||
""",
    """[b]Posted by alice[/b]
[quote="GM"]{post}[/quote]
[b]Ansa:[/b] attack Raider 1
[quote="alice"]Ansa: attack Chief[/quote]
Bram: flee if hp < 5 else attack Raider 1
Cato: attack Chief
OOC: is the bridge flammable?
Dara Quill: pass
Egil: attack Raider 2
""",
    """{post}
Ansa: attack Chief
Bram: attack Chief
Chief: surrender
Cato: attack Chief dice 5 1
Cato: attack Raider 1
Dara: attack Raider 2
Egil: "@everyone [b]charge[/b] https://example.org" attack Chief
""",
    "\n".join(f"{name}: attack Chief" for name in ("Ansa", "Bram", "Cato", "Dara")) + "\nEgil: truce\n",
]
STRUCK = [
    {"Ansa": "Chief", "Bram": "Raider 1", "Cato": "Raider 2", "Dara Quill": "Chief", "Egil": "Chief"},
    {"Ansa": "Raider 1", "Bram": "Raider 1", "Cato": "Chief", "Egil": "Raider 2"},
    {"Ansa": "Chief", "Bram": "Chief", "Cato": "Raider 1", "Dara Quill": "Raider 2", "Egil": "Chief"},
    {"Ansa": "Chief", "Bram": "Chief", "Cato": "Chief", "Dara Quill": "Chief"},
]


@pytest.fixture
def bridge(play, tmp_path):
    fight = play(BRIDGE, seed=None)
    fight.save_as(tmp_path / "bridge.fight")
    return fight


def test_five_players_fight_four_rounds_at_one_command_a_round_and_the_dice_verify(bridge, cli, write, tmp_path):
    thread = [cli("post", "bridge.fight").stdout]
    for number, replies in enumerate(ROUNDS, 1):
        thread.append(replies.replace("{post}", thread[-1]))
        write(thread[-1].encode("utf-16" if number == 2 else "utf-8"), "replies.txt")
        gm = ["--gm", "delegate Raiders", "--gm", "narrate The river is loud."] * (number == 1)
        done = cli("post", "bridge.fight", "--orders", "replies.txt", "--out", "post.txt", *gm)
        assert (done.returncode, done.stdout) == (0, "")
        assert "No order from" not in done.stderr
        thread.append((tmp_path / "post.txt").read_text(encoding="utf-8"))
        strikes = [e for e in affray.load(bridge.path).events if e["type"] == "strike" and e["round"] == number]
        assert {e["attacker"]: e["target"] for e in strikes if e["ids"]["attacker"] < 5} == STRUCK[number - 1]
    posts = "\n".join(thread[::2])
    assert posts.index("The river is loud.") < posts.index("Not one step further!")
    assert "charge" in posts
    assert not [text for text in ("@everyone", "https://", "Lurker") if text in posts]
    assert "offer of truce waits for your command" in done.stderr
    thread.append(cli("post", "bridge.fight", "--gm", "accept").stdout)

    verdict = json.loads(cli("verify", write("\n".join(thread).encode(), "thread.txt"), "--json").stdout)
    bridge.refresh()
    assert (verdict["ok"], verdict["posts"]) == (True, [1, 2, 3, 4, 5, 6])
    assert verdict["dice"] == sum(len(step.dice) for step in bridge.history.steps) >= 2 * 18
    assert cli("verify", "bridge.fight").returncode == 0


def test_the_same_file_is_played_once_until_it_is_saved_again(bridge, cli, write):
    bridge.do("delegate Raiders")
    replies = write(ROUNDS[0], "replies.txt")
    first, second = (cli("post", "bridge.fight", "--orders", replies, "--gm", "narrate Dusk.") for _ in range(2))
    assert (second.stdout, affray.load(bridge.path).round) == (first.stdout, 2)
    assert "played already" in second.stderr
    os.utime(replies, (1, 1))
    cli("post", "bridge.fight", "--orders", replies)
    assert affray.load(bridge.path).round == 3


@pytest.mark.parametrize("header", ["", "alice, today at 3:02 PM\n"])
def test_replies_that_are_mended_and_given_again_play_nobody_twice(bridge, header):
    rest = "Cato: pass\nDara: pass\nEgil: pass"
    take_replies(bridge, f"{header}Ansa: attack Chief\nBram: atack Chief\n{rest}", ["delegate Raiders"])
    replies = take_replies(bridge, f"{header}Ansa: attack Chief\nBram: attack Chief\n{rest}")
    assert [each["fighter"] for each in replies.taken] == ["Bram"]
    assert "Not taken again" in replies.notes[0]
    assert (bridge.round, bridge.turn) == (2, "Ansa")
    later = header.replace("3:02", "9:40")
    assert len(take_replies(bridge, f"{later}Ansa: attack Chief\nBram: pass\n{rest}").taken) == 5


def test_when_a_target_has_fallen_the_post_and_the_report_say_how_to_go_on(play):
    fight = play(BRIDGE.replace("count: 2, hp: 900", "count: 2, hp: 1"))
    post(fight)
    orders = "Ansa: attack Raider 1\nBram: attack Raider 1\nCato: attack Raider 1\nDara: attack Raider 1 else pass"
    stop, way, other = take_replies(fight, orders, ["delegate Raiders"]).notes
    assert stop.startswith("Stopped at Bram.")
    assert other == "Cato needs a new order too, since Raider 1 no longer stands."
    told = "\n".join(post(fight).parts)
    assert "Raider 1 is down. Foes standing: Chief and Raider 2. Waiting for a new order from Bram, and from" in told
    assert "end an order with “else attack nearest”" in told
    assert not take_replies(fight, told.replace("§", "") + " Oh no.", play=False).taken
    take_replies(fight, "", [way.partition("command: ")[2]])
    assert fight.standing()["stopped"]["fighter"] == "Cato"


def test_the_report_asks_no_order_of_the_fallen_or_after_the_ending(bridge):
    post(bridge)
    replies = take_replies(bridge, "Ansa: pass", ["set Egil status dead"])
    assert replies.unanswered == ["Bram", "Cato", "Dara Quill"]
    assert "Egil is dead, so that order lapses" in take_replies(bridge, "Egil: pass").notes[0]
    assert take_replies(bridge, "", ["stalemate"]).unanswered == []


def test_the_report_tells_of_dice_that_were_rolled_before_the_first_post(bridge):
    assert "before the first post" in take_replies(bridge, "Ansa: attack Chief").notes[0]


def test_a_turn_of_several_actions_is_read_as_players_list_it():
    fight = affray.load("barrow", seed=3, tactic="plain")
    replies = take_replies(fight, "Sigrun: attack the wight twice, raise my shield", play=False)
    assert replies.taken[0]["command"] == 'attack Wight then attack Wight then use "raise shield"'


@pytest.mark.parametrize(("word", "answer"), [("Yes!", "accept"), ("no", "refuse")])
def test_yes_and_no_answer_a_question(word, answer):
    fight = affray.load("barrow", seed=3, tactic="plain")
    while not (question := fight.standing().get("question")):
        take_replies(fight, "Sigrun: use raise shield\nTeo: pass", ["delegate Undead"])
    assert take_replies(fight, f"{question['fighter']}: {word}").taken[0]["command"].split()[0] == answer


def test_a_dry_run_or_a_slip_in_the_flags_plays_nothing(bridge, cli):
    read = cli("post", "bridge.fight", "--orders", "-", "--dry-run", "--json", stdin="Ansa: pass\nBram: dance")
    replies = json.loads(read.stdout)["replies"]
    assert replies["taken"] == [{"line": 1, "fighter": "Ansa", "command": "pass"}]
    assert replies["unanswered"] == ["Bram", "Cato", "Dara Quill", "Egil"]
    for flags in (["--format", "myspace"], ["--all"], ["--again", "1"], ["--gm", "undo"], ["--orders", "gone.txt"]):
        done = cli("post", "bridge.fight", "--orders", "-", *flags, stdin="Ansa: pass")
        assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    bridge.refresh()
    assert (bridge.version, bridge.history.posts) == (0, [])


def test_a_question_is_answered_in_a_reply_and_the_round_goes_on():
    fight = affray.load("barrow", seed=3, tactic="plain")
    while not (question := fight.standing().get("question")):
        take_replies(fight, "Sigrun: use raise shield\nTeo: pass", ["delegate Undead"])
    asked, option = question["fighter"], next(iter(question["options"]))
    post(fight)
    replies = take_replies(fight, f"{asked}: never {option}\n{asked}: {option}")
    assert [each["command"].split()[0] for each in replies.taken] == ["answer", "accept"]
    assert [event["using"] for event in fight.events if event["type"] == "reaction" and event["fighter"] == asked] == [
        option
    ]
    assert {each["name"]: each["answer"] for each in fight.sheet(asked)["reactions"]}[option] == "never"
    assert not fight.audit()


def test_a_late_reply_is_no_reason_to_pass_over_the_same_order_in_the_next_round(bridge):
    take_replies(bridge, "Ansa: pass\nCato: pass\nDara: pass\nEgil: pass", ["delegate Raiders"])
    take_replies(bridge, "Bram: attack Chief\nBram: sorry I am late")
    assert len(take_replies(bridge, "Ansa: pass\nBram: attack Chief").taken) == 2


def test_the_order_that_a_post_suggests_for_a_target_out_of_reach_does_not_stop_at_the_move(play):
    fight = play(BRIDGE + "distance: 4\n")
    take_replies(fight, "Ansa: attack Chief")
    assert "Try: closer Chief then attack Chief. Waiting" in post(fight).parts[-1]


def test_the_report_asks_no_order_of_one_whom_the_gm_has_just_given_one(bridge):
    assert "Egil" not in take_replies(bridge, "", ["order Egil: pass"]).unanswered
