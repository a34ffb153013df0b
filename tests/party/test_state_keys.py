"""The keys that say how a fighter enters, and uses that last."""

import pytest

import affray
from affray.files.notices import collect_notices

SPELL = "{name: mend, kind: heal, amount: 1, uses: %s}"
TRUCE = ("truce", "accept")


def left(fight, name="Ana"):
    sheet = fight.sheet(name)
    return {each["name"]: each["uses_left"] for each in (*sheet["gear"], *sheet["actions"]) if each["uses"]}


def test_a_sheet_says_how_a_fighter_enters(meet):
    ana = f"hp: 5/8, gear: {SPELL % 3}, used: {{mend: 2}}, conditions: [frightened 2, wet, {{name: huge, max_hp: +4}}]"
    fight = meet(rules="three-actions", Ana=ana + ", initiative: -9", Bo="hp: 9, status: dead", Cy="hp: 4")
    first, second = fight.standing()["fighters"][:2]
    assert (first["hp"], first["max_hp"], first["levels"]) == (5, 12, {"frightened": 2})
    assert (first["conditions"], left(fight)) == (["frightened", "wet", "huge"], {"mend": 1})
    assert (second["status"], second["hp"]) == ("dead", 0)


def test_one_who_enters_down_has_the_rule_sets_condition(meet):
    bo = meet(rules="luck-d5", Ana="hp: 5", Bo="hp: 9, status: down").standing()["fighters"][1]
    assert (bo["status"], bo["hp"], bo["conditions"]) == ("down", 0, ["dying"])


def test_odds_start_from_the_state_keys():
    def chance(**more):
        bomb, pin = {"name": "bomb", "kind": "melee", "damage": 50, "uses": 1}, {"name": "pin", "kind": "melee"}
        ana = {"name": "Ana", "hp": 5, "gear": [bomb, pin | {"damage": 1}], **more}
        sides = {"A": [ana], "B": {"name": "Orc", "hp": 3, "gear": {"name": "axe", "kind": "melee", "damage": 5}}}
        return affray.solve({"rules": "opposed-d20", "sides": sides}, tactic="plain").win["A"]

    assert chance(status="dead") == 0 < chance(used={"bomb": 1}) < chance()
    assert chance(conditions=[{"name": "cursed", "defense": -9}]) < chance()


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("status: daed", "Did you mean 'dead'"),
        ("used: {potoin: 1}", "Did you mean 'potion'"),
        ("used: {potion: 3}", "has only 2 to use"),
        ("used: potion", "such as {potion: 1}"),
        ("conditions: dying", "status: down"),
        ("conditions: {name: blessed, speed: +1, rounds: 2}", "has a clock"),
        ("left: {hp: 2}", "already says how much"),
        ("drained: 1", "unknown key 'drained'"),
        ("actions: " + SPELL % "2 a week", "'2 a day'"),
    ],
)
def test_a_state_that_cannot_be_is_refused_with_its_line(meet, keys, cause):
    with pytest.raises(affray.Refused, match="line 4") as refusal:
        meet(rules="luck-d5", Ana=f"hp: 3/5, gear: {{name: potion, kind: heal, amount: 1, uses: 2}}, {keys}")
    assert cause in str(refusal.value)


def test_a_rule_sets_own_stat_keeps_its_name_and_the_state_is_still_written(meet, write, rows):
    write("extends: opposed-d20\nstats: {used: {default: 0}}", "house.yaml")
    ana = rows(meet(carry=meet("use potion", "set Ana used 3", rules="house.yaml"), rules="house.yaml"))["Ana"]
    assert (ana["used"], ana["starting_used"]) == ("3", {"potion": "1"})


def test_a_rosters_own_words_under_such_headers_are_notes(write):
    write("Name,HP,Status,Used,State,Condition\nAna,5,Active,often,Ohio,good\nBo,5,Dead,,,\n", "party.csv")
    with collect_notices() as notices:
        fight = affray.load(write("rules: luck-d5\nsides: {A: party.csv, B: {name: Orc, hp: 1}}"))
    assert fight.sheet("Ana")["notes"] == "Status: Active; Used: often; State: Ohio; Condition: good"
    assert fight.sheet("Bo")["status"] == "dead"
    assert any("kept as a note" in each and "'Active'" in each for each in notices)


@pytest.mark.parametrize("uses", ["2 a day", "2/day", "2 per day", "2 / Day", "2x a day", "2 daily"])
def test_a_days_uses_come_back_once_rests_add_up_to_eight_hours(meet, uses):
    ana = f"hp: 5/9, initiative: 20, actions: {SPELL % uses}"
    fight = meet("use mend", *TRUCE, "rest 5", "meditate 8 Ana", Ana=ana)
    assert left(meet(carry=fight, Ana=ana)) == {"mend": 1}
    assert "mend back to 2 a day" in fight.do("rest 3")[0]["text"]
    assert left(meet(carry=fight, Ana=ana)) == {"mend": 2}


def test_a_days_uses_come_back_even_where_the_rules_have_no_rest(meet):
    fight = meet("use mend", *TRUCE, rules="luck-d5", Ana=f"hp: 5/9, initiative: 20, actions: {SPELL % '1 a day'}")
    fight.do("rest 8")
    assert (left(fight), fight.sheet("Ana")["hp"]) == ({"mend": 1}, 6)


def test_uses_of_gear_are_gone_for_good_and_an_actions_come_back_with_each_fight(meet):
    ana = f"hp: 9, actions: {SPELL % 1}, gear: {{name: potion, kind: heal, amount: 1, uses: 2}}"
    fight = meet("set Ana used {mend: 1, potion: 1}", *TRUCE, "rest 24", Ana=ana)
    assert left(meet(carry=fight, Ana=ana)) == {"mend": 1, "potion": 1}


@pytest.mark.parametrize(("uses", "spare"), [(5, 4), (2, 1), (1, 1)])
def test_more_potions_in_the_next_file_are_just_so_many_more(meet, uses, spare):
    ana = f"hp: 9, gear: {{name: potion, kind: heal, amount: 2, uses: {uses}}}"
    assert left(meet(carry=meet("use potion"), Ana=ana)) == {"potion": spare}


def test_more_potions_by_hand_are_just_so_many_more_in_every_later_fight(meet):
    fight = meet("use potion", "set Ana gear {name: potion, kind: heal, amount: 2, uses: 5}")
    assert left(meet(carry=meet(carry=fight))) == {"potion": 4}
