"""What `auto` does under `plain`."""

import pytest

MEND = "actions: {name: mend, kind: heal, amount: 1}"
ZAP = "{name: zap, kind: magic, cost: {mp: 1}}"
CLUB = "{name: club, kind: melee, damage: 1}"
BOW = "{name: bow, kind: ranged, damage: 9}"


@pytest.mark.parametrize(
    ("sheet", "distance", "using"),
    [
        (f"mp: 1, gear: {CLUB}, actions: [{ZAP}, {{name: hex, kind: magic}}]", 0, "zap"),
        (f"gear: {CLUB}, actions: [{ZAP}, {{name: hex, kind: magic}}]", 0, "hex"),
        (f"gear: [{CLUB}, {BOW}], actions: {ZAP}", 0, "club"),
        (f"gear: [{CLUB}, {BOW}], holding: bow", 7, "club"),
        (f"gear: [{CLUB}, {BOW}]", 8, "bow"),
        (f"gear: {{name: mail, armor: 1}}, actions: {ZAP}", 0, "fists"),
    ],
)
def test_the_first_usable_action_or_weapon_is_taken_whatever_the_armour(either, sheet, distance, using):
    t = either(f"distance: {distance}", Ana=sheet, Bo="gear: {name: mail, armor: 5}")
    assert t.strike("auto")["using"] == using


def test_one_who_carries_a_weapon_waits_for_it_rather_than_punch(d5):
    t = d5(Ana="gear: great weapon", Bo="")
    assert t.do("auto", "pass").strikes("auto", "using") == []
    assert t.do("pass").strike("auto")["using"] == "great weapon"


def test_with_nothing_usable_it_closes_on_the_nearest_foe(either):
    t = either(Ana="", Bo="hp: 1, at: 30", Bea="at: -20")
    assert (t.strikes("auto", "target"), t["Ana"]["at"], t.fight.turn) == ([], [-6], "Bo")


@pytest.mark.parametrize(
    ("ana", "al", "abe", "healed"),
    [
        (10, 10, 6, []),
        (10, 10, 5, ["Abe"]),
        (5, 10, 10, ["Ana"]),
        (4, 3, 5, ["Al"]),
        (1, 2, 0, ["Abe"]),
        (10, 3, 3, ["Abe"]),
    ],
)
def test_a_heal_goes_to_the_weakest_friend_at_half_hp_or_less(either, ana, al, abe, healed):
    t = either(Ana=f"hp: {ana}/10, {MEND}", Abe=f"hp: {abe}/10", Al=f"hp: {al}/10", Bo="hp: 1/30")
    assert [event["target"] for event in t.events("auto", "heal")] == healed


def test_no_heal_is_spent_on_the_dead(either):
    assert either(Ana=MEND, Al="", Bo="").do("set Al status dead").strike("auto")["target"] == "Bo"


def test_a_healer_walks_into_range(either):
    t = either(Ana="actions: {name: touch, kind: heal, amount: 2, range: 1}", Al="hp: 1/9, at: 5", Bo="").do("auto")
    assert (t["Ana"]["at"], t["Al"]["hp"]) == ([4], 3)


@pytest.mark.parametrize(
    ("tactic", "target"),
    [("{}", "Bea"), ("{target: weakest}", "Bea"), ("{target: strongest}", "Ben"), ("{target: first}", "Bo")],
)
def test_the_tactic_picks_by_current_hp_and_ties_go_to_the_first_listed(either, tactic, target):
    foes = {"Bo": "hp: 5/40", "Bea": "hp: 3/9", "Ben": "hp: 8", "Cy": "hp: 3, initiative: 85", "Cal": "hp: 8"}
    assert either(Ana=f"tactic: {tactic}", Al="hp: 1", **foes).strike("auto")["target"] == target


def test_a_random_target_is_any_standing_foe_in_reach(either):
    t = either(Ana="tactic: {target: random}", Bo="", Bea="", Ben="hp: 0/5", Bob="at: 50", Cy="", Al="")
    picked = set()
    for _ in range(40):
        picked.add(t.strike("auto")["target"])
        t.skip(5)
    assert picked == {"Bo", "Bea", "Cy"}


@pytest.mark.parametrize("aim", ["weakest", "strongest", "first", "random"])
def test_only_foes_within_this_turns_reach_are_picked_and_it_moves_no_further_than_it_must(either, aim):
    sheet = f"tactic: {{target: {aim}}}, gear: {{name: pike, kind: melee, reach: 2}}"
    t = either(Ana=sheet, Bo="hp: 1, at: 9", Bea="hp: 30, at: 9", Ben="at: -5")
    assert (t.strike("auto")["target"], t["Ana"]["at"]) == ("Ben", [-3])


def test_a_move_already_made_is_not_made_again(either):
    t = either("distance: 5", Ana="", Bo="").do("move 1")
    assert (t.strikes("auto", "target"), t["Ana"]["at"]) == ([], [1])


def test_each_strike_picks_its_target_anew(d5):
    sheet = "spd: 9, tactic: {target: strongest}, actions: {name: darts, kind: magic, damage: 3, attacks: 3}"
    assert d5(Ana=sheet, Bo="hp: 9", Bea="hp: 8").strikes("auto", "target") == ["Bo", "Bea", "Bo"]


@pytest.mark.parametrize(
    ("ana", "al", "flanks"),
    [
        ("", "", True),
        ("tactic: {flank: with_friend}", "at: 2", False),
        ("", "hp: 0/5", False),
        ("", f"at: 1, gear: {BOW}", True),
        ("", f"at: 2, gear: {BOW}", False),
        ("", "at: 2, gear: {name: pike, kind: melee, reach: 2}", True),
        (f"gear: {BOW}", "", False),
        ("at: 3", "", False),
        ("tactic: {flank: never}", "", False),
        ("tactic: {flank: always}", "at: 9", True),
        (f"tactic: {{flank: always}}, gear: {BOW}", "", False),
    ],
)
def test_it_flanks_in_melee_beside_a_friend_or_as_its_sheet_says(d20, ana, al, flanks):
    t = d20(Ana=ana, Al=al, Bo="at: 0")
    assert [event["condition"] for event in t.events("auto", "condition")] == ["flanked"] * flanks


def test_always_flanking_still_needs_the_ally_that_the_rules_ask_for(d20):
    t = d20("options: {flanking: needs_ally}", Ana="tactic: {flank: always}", Bo="")
    assert t.events("auto", "condition") == []


@pytest.mark.parametrize(("kind", "bearer"), [("buff", "Ana"), ("penalty", "Bo")])
def test_a_buff_or_penalty_is_used_only_on_one_who_lacks_it(either, kind, bearer):
    t = either(Ana=f"actions: {{name: charm, kind: {kind}, effect: {{attack: 1, rounds: 3}}}}", Bo="")
    assert t.do("auto", "pass")[bearer]["conditions"] == ["charm"]
    assert t.strike("auto")["using"] == "fists"
