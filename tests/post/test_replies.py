"""Reading a round's replies as people paste them."""

import random

import pytest

from affray.post import post, take_replies
from affray.refusal import Refused

CAMP = """
rules: opposed-d20
tactic: plain
opener: Captain
sides:
  Party:
    - name: Wren
      hp: 90
      mp: 20
      gear: [{name: sword, kind: melee, damage: 1d6}]
      actions:
        - {name: firebolt, kind: magic, damage: 1d6}
        - {name: mend, kind: heal, amount: 1d6}
    - {name: Old Bo, hp: 90}
    - {name: Merlin, hp: 90}
  Foes:
    - {name: Captain, hp: 90}
    - {name: Herald, hp: 90}
    - {name: Archer, count: 2, hp: 90}
    - {name: Lurker, hp: 90, hidden: yes}
"""


@pytest.fixture
def camp(play):
    return play(CAMP)


def taken(fight, text):
    return [f"{each['fighter']}: {each['command']}" for each in take_replies(fight, text, play=False).taken]


@pytest.mark.parametrize(
    "text",
    [
        "Wren: attack Captain",
        "  WREN : Attack captain.\r\n",
        "\ufeffwren:attack cap!",
        "**Wren:** attack Captain",
        "**Wren**: *attack* __Captain__",
        "`Wren: attack Captain`",
        "```\nWren: attack Captain\n```",
        "||Wren: attack Captain||",
        "[b]Wren:[/b] [color=#ff0000]attack Captain[/color]",
        "[spoiler=My order]Wren: attack Captain[/spoiler]",
        "[list][*]Wren: attack Captain[/list]",
        "<p>Hi all</p><p><strong>Wren:</strong>&nbsp;attack Captain<br></p>",
        "- Wren: attack Captain",
        "1. Wren\uff1a attack\u00a0Captain",
        "@Wren: attack Captain",
        "Wren - attack Captain",
        "Wren (Alice): attack Captain",
        "Wren's order: attack Captain",
        "order Wren: attack Captain",
        "OOC: Wren: attack Captain",
        "((Wren: attack Captain))",
        "[12:03] alice: Wren: attack Captain",
        "12:03 <alice> Wren: attack Captain",
        "Wren:\n\nattack Captain",
        "Wren: I'll attack the Captain",
        "Wren: attacks the captain \U0001f5e1\ufe0f",
        "Wren: attack Captain. Good luck everyone!",
        "Wren: attack Captain (sorry I'm late) :)",
        "Wren: attack ~~Herald~~ Captain",
        "Wren \u2014 Today at 3:02 PM\nWren: attack Captain",
        "Alice wrote:\nWren: attack Captain\n\nHave a good weekend",
        "Wren: flee\nEDIT: Wren: actually, attack Captain instead",
        "Wren: attack Captain\nWren: lol, nice attack",
        "Wren: attack Captain\nWren: that Herald is next\nWren: you'll pay for this, Herald",
        "Wren: attack Captain\nActually, I think the Herald looks rather tough",
        "Wren: away Captain\nWren: attack Captain",
        "Alice wrote:\nWren: flee\n\nAlice wrote:\nWren: attack Captain\n\n-----\nBob wrote:\nBold!",
        "Alice:\nWren: flee\nAlice:\nWren: attack Captain",
        "Wren: flee\nChanged my mind:\nWren: attack Captain",
        "Wren: attack Captain\n[quote=Alice][quote]Wren: pass[/quote]\nWren: flee[/quote]",
        '[QUOTE="Alice, post: 12"]Wren: flee[/QUOTE]Wren: attack Captain',
        "[quote]Wren: flee\n\nWren: attack Captain\n[quote]Wren: pass[/quote]",
        "Wren: attack Captain\n> Wren: flee\n>> Wren: pass\n<blockquote>Wren: flee</blockquote>",
        "Wren: attack Captain\nAlice said:\nWren: flee\nClick to expand...\nGlad you changed that",
        "Wren: flee\nWren: attack Captain\nAlice wrote: \u2191\nMon Dec 28, 2026\nWren: flee\nGlad you changed that",
        ">>> Wren: flee\nWren: pass\nalice \u2014 Today at 3:02 PM\nWren: attack Captain",
        "Wren: attack Captain\n~~Wren: flee~~\n[s]Wren: pass[/s]",
        "Wren: attack Captain\nBob wrote: \u2191Tue Mar 04, 2025 3:24 pm\nWren: flee\nNot this time",
        "Wren: attack Captain\nBob wrote: \u2191\nTue Mar 04, 2025 3:24 pm\nWren: flee",
        "ann, today at 3:02\nWren: attack Captain\nbob, today at 3:05\nnever mind, I found my dice",
        'Wren: attack Captain\n"No, wait!" she cries.\nAnd that is that.',
        "Wren: attack Captain\nWren, flee!\nI think Wren should flee\nMaybe: Wren: flee",
    ],
)
def test_an_order_is_found_however_it_is_pasted(camp, text):
    assert [each.casefold() for each in taken(camp, text)] == ["wren: attack captain"]


@pytest.mark.parametrize(
    ("written", "order"),
    [
        ("cast firebolt at archer 2", "use firebolt on Archer 2"),
        ("attack Herald with her sword", "attack Herald with sword"),
        ("move closer to the Captain and attack him", "closer Captain then attack Captain"),
        ("back away from Captain, then heal myself", "away from Captain then heal Wren"),
        ("heal me", "heal Wren"),
        ("hit the captain", "attack Captain"),
        ("charge Herald!", "closer Herald then attack Herald with sword"),
        ("firebolt archer 2", "use firebolt on Archer 2"),
        ("mend Bo", 'use mend on "Old Bo"'),
        ("back away from Herald and firebolt him", "away from Herald then use firebolt on Herald"),
        ("run up to the Herald. Attack him.", "closer Herald then Attack Herald"),
        ("attack the nearest Archer", "attack any Archer"),
        ("attack Archer 1, or Herald if it's dead", "attack Archer 1 else attack Herald"),
        ("attack Archer 1. If he is already down, attack Herald", "attack Archer 1 else attack Herald"),
        ("closer Herald\nthen attack Herald", "closer Herald then attack Herald"),
        ("attack Captain\nelse attack Herald", "attack Captain else attack Herald"),
        ("I'll pass this round", "pass"),
        ("heal bo", 'heal "Old Bo"'),
        ('heal "Old Bo"', 'heal "Old Bo"'),
        ("attack Archer 1, otherwise attack nearest", "attack Archer 1 else attack nearest"),
        ("flee if hp * 4 <= max_hp else attack Captain", "flee if hp * 4 <= max_hp else attack Captain"),
        ("heal weakest if target.hp*2 < target.max_hp*1", "heal weakest if target.hp*2 < target.max_hp*1"),
    ],
)
def test_plain_ways_of_putting_an_order_are_read(camp, written, order):
    assert taken(camp, f"Wren: {written}") == [f"Wren: {order}"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Wren: attack Archer", "could be Archer 1 or Archer 2"),
        ("Wren: atack Captain", "Did you mean 'attack'"),
        ("Wren: attack her", "not sure that this means Herald"),
        ("Wren: attack C", "not sure that this means Captain"),
        ("Wren: attack Captain?", "question"),
        ("Wren: attack Captain (unless he gives up)", "does not fit"),
        ("Wren: attack Captain. No wait, Herald", "'No wait, Herald' does not fit an order, and may change it"),
        ("Wren: Surrender!", "may be said to someone else"),
        ("Wren: Flee. I will buy you time", "may be said to someone else"),
        ("Wren: closer Captain. Surrender", "may be said to someone else"),
        ("Wren: hit me", "begins with its command"),
        ("Wren: hit Merlin", "begins with its command"),
        ("Wren: shoot Captain", "begins with its command"),
        ("Wren: Firebolt!", "no command"),
        ("Wren: heal Bo. If he's down, attack Captain", "may change it"),
        ("Wern: smites the Captain", "Is it Wren?"),
        ("scratch that", "may change an order"),
        ("Wren: don't attack Captain", "begins with its command"),
        ("Wren: *draws her sword*", ""),
        ("Wren: attack Captain dice 20", "only the GM"),
        ("Wren: attack Captain +10", "only the GM"),
        ("Wren: auto", "only the GM"),
        ("Wren: set Captain hp 0", "no command"),
        ("Wren: attack Lurker", "unknown fighter 'Lurker'"),
        ("Wren: accept", "has not been asked"),
        ("Captain: surrender", "no player has a fighter called 'Captain'"),
        ("Wern: attack Captain", "Is it Wren?"),
        ("I attack the Captain", "begins its line with the fighter's name"),
        ("Wren attacks the Captain", "begins its line with the fighter's name"),
        ("> Wren: attack Captain", "in a quote"),
    ],
)
def test_what_is_not_sure_is_left_and_said(camp, text, why):
    replies = take_replies(camp, f"Hello\n{text}\n")
    assert (replies.taken, camp.version) == ([], 0)
    assert [each["line"] for each in replies.unread] == [2]
    assert why in replies.unread[0]["why"]
    assert replies.unanswered == ["Wren", "Old Bo", "Merlin"]


@pytest.mark.parametrize("later", ["atack Herald", "attack Archer", "scratch that, let me think"])
def test_a_later_order_that_cannot_be_read_still_takes_the_earlier_back(camp, later):
    replies = take_replies(camp, f"Wren: attack Captain\nWren: {later}")
    assert replies.taken == []
    assert replies.unread[0]["why"] == "line 2 takes its place."


@pytest.mark.parametrize(
    "later",
    [
        "no wait, scratch that",
        "EDIT: make that the Herald",
        "*Archer 2",
        "Wren: Archer 2 sorry",
        "Wren: smite the Herald",
        "Wern: attack Herald",
        "Wren attacks the Herald instead",
        "bob, today at 3:05\nMerlin: pass\nann, today at 3:09\nactually, go for the Herald",
        "Bob wrote:\nWren: flee\nNot this time",
        "bob:\nWren: flee\nNot this time",
    ],
)
def test_an_order_that_a_later_line_may_change_is_left_and_both_lines_are_reported(camp, later):
    replies = take_replies(camp, f"ann, today at 3:02\nWren: attack Captain\n{later}", play=False)
    assert [each for each in replies.taken if each["fighter"] != "Merlin"] == []
    assert "Wren" in replies.unanswered
    first, second = replies.unread
    assert (first["line"], first["why"]) == (2, f"line {second['line']} takes its place.")


def test_half_of_a_turn_that_is_written_over_two_lines_is_not_played(camp):
    assert taken(camp, "Wren: closer Captain\nthen attack Archer") == []
    assert taken(camp, "Wren: attack Captain\nunless the Herald is nearer") == []


def test_an_order_that_cannot_be_read_takes_back_one_that_still_waits(camp):
    take_replies(camp, "Wren: attack Captain\nMerlin: pass")
    replies = take_replies(camp, "Wren: attack Archer\nMerlin: good luck")
    assert replies.unanswered == ["Wren", "Old Bo"]
    assert [event["text"] for event in camp.do("orders")] == ["Merlin: pass"]


def test_every_line_under_a_fighters_name_is_taken_or_reported(camp):
    replies = take_replies(camp, 'Wren: accept\nWren: mend Bo\nWren: pass\nBo: "See §2"', play=False)
    assert sorted(each["line"] for each in (*replies.taken, *replies.unread)) == [1, 2, 3, 4]


def test_a_name_can_be_written_without_its_accents(play):
    fight = play(CAMP.replace("Merlin", "Zoë"))
    assert taken(fight, "Zoe: pass\nWren: heal Zoe") == ["Zoë: pass", "Wren: heal Zoë"]


@pytest.mark.parametrize(
    "text",
    [
        'Wren: attack Captain "For the ford!"',
        "Wren: \u201cFor the ford!\u201d attack Captain",
        'Wren: attack Captain, shouting "For the ford!"',
        'Wren: "For the ford!"\nWren: attack Captain',
        "Wren: attack Captain\nWren says: For the ford!",
        'Wren: flee "Run!"\nWren: attack Captain\nWren: "For the"\nWren: say ford!',
    ],
)
def test_words_in_quotes_go_with_the_turn(camp, text):
    take_replies(camp, text + "\nBo: pass\nMerlin: pass", ["delegate Foes"])
    told = [event for event in camp.events if event.get("fighter", event.get("attacker")) == "Wren"]
    told = [event.get("words", event["type"]) for event in told if event["type"] in ("words", "strike")]
    assert told == ["For the ford!", "strike"]


def test_all_orders_are_entered_before_any_is_played_and_one_undo_takes_them_back(camp):
    camp.do("delegate Foes")
    before, first = camp.standing(), camp.turn
    others = "\n".join(f"{name}: attack Herald" for name in ("Wren", "Old Bo", "Merlin"))
    take_replies(camp, f"{first}: flee\n{others}")
    assert camp.round == before["round"] + 1
    assert not [each for each in camp.standing()["fighters"] if each["status"] == "fled"]
    camp.do("undo")
    assert camp.standing() == before


def test_a_slip_in_the_gms_command_plays_nothing(camp):
    with pytest.raises(Refused, match="'delegate Fose' was refused, so nothing was played"):
        take_replies(camp, "Wren: attack Captain", ["narrate Dusk.", "delegate Fose"])
    assert camp.version == 0


def test_it_says_whom_the_fight_waits_for(camp):
    replies = take_replies(camp, "Wren: pass")
    assert replies.unanswered == ["Old Bo", "Merlin"]
    assert "waits for Captain, who is yours" in replies.notes[-1]
    assert take_replies(camp, "Merlin: pass").unanswered == ["Old Bo"]


def test_replies_that_were_added_to_are_taken_only_from_there(camp):
    take_replies(camp, "Wren: pass\n")
    assert taken(camp, "Wren: pass\nMerlin: flee\n") == ["Merlin: flee"]
    camp.do("undo")
    assert taken(camp, "Wren: pass\nMerlin: flee\n") == ["Wren: pass", "Merlin: flee"]


@pytest.mark.parametrize("markup", ["discord", "phpbb", "xenforo", "discourse"])
def test_of_a_whole_thread_only_what_follows_the_last_post_is_taken(camp, markup):
    first, replies = "\n".join(post(camp, markup).parts), "Wren: attack Captain\nMerlin: pass\nBo: pass"
    take_replies(camp, replies, ["delegate Foes"])
    second = "\n".join(post(camp, markup).parts)
    assert taken(camp, f"{first}\n{replies}\n{second}\nMerlin: flee") == ["Merlin: flee"]
    assert taken(camp, f"Page 2\n{replies}\n{second}\nMerlin: flee") == ["Merlin: flee"]
    quoted = take_replies(camp, f"Wren: pass\n{second}\nMerlin: flee", play=False)
    assert (len(quoted.taken), quoted.unread) == (2, [])


def test_too_many_orders_are_refused_at_once(camp):
    with pytest.raises(Refused, match="limit of 2,000 lines"):
        take_replies(camp, "Wren: pass\n" * 2001)


def test_no_jumble_of_replies_breaks_the_reader_or_takes_a_quoted_order(camp):
    pieces = [
        *(
            "Wren",
            "Bo",
            ":",
            ": ",
            " - ",
            "attack ",
            "Captain",
            " then ",
            " else ",
            " if ",
            "hp",
            '"',
            "\u201c",
            "say ",
        ),
        *("[b]", "**", "~~", "> ", "\n", "\n\n", "\x00", "\ud83d", "#", "(", "answer ", " always", "accept", "\\", "§"),
        *("\nWren: ", "\nWren: attack ", "\n[quote]Merlin: flee[/quote]\n", "\n> Merlin: flee\n", " wrote:\n"),
    ]
    chance, some = random.Random(1), 0
    for _ in range(400):
        replies = take_replies(camp, "".join(chance.choices(pieces, k=14)), play=False)
        assert not [each for each in replies.taken if each["fighter"] == "Merlin"]
        some += bool(replies.taken)
    assert some
