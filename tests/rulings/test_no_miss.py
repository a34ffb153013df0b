from functools import partial

import pytest

import affray


@pytest.fixture
def sure(table):
    return partial(table, "no-miss")


@pytest.mark.parametrize(
    ("gear", "face", "damage"), [("[]", 5, 5), ("mail", 5, 3), ("[plate, shield]", 5, 2), ("plate", 2, 0)]
)
def test_every_attack_lands_for_its_die_less_armour_of_at_most_3(sure, gear, face, damage):
    strike = sure(Ana="gear: sword", Bo=f"gear: {gear}").strike(f"attack Bo dice {face}")
    assert (strike["result"], strike["attack"], strike["damage"]) == ("hit", None, damage)


@pytest.mark.parametrize(
    ("dice", "strength", "status"), [("3", 10, "standing"), ("7 6", 6, "standing"), ("7 7", 6, "down")]
)
def test_damage_past_0_hp_comes_off_strength_and_a_d20_over_what_is_left_is_out(sure, dice, strength, status):
    bo = sure(Ana="gear: sword", Bo="hp: 3").do(f"attack Bo dice {dice}")["Bo"]
    assert (bo["hp"], bo["str"], bo["status"]) == (0, strength, status)


def test_a_fighter_at_0_hp_fights_on_and_rolls_only_when_hurt_again(sure):
    t = sure(Ana="gear: dagger", Bo="hp: 0/4, gear: mail").do("attack Bo dice 2", "auto")
    assert (t["Bo"]["status"], t["Bo"]["str"]) == ("standing", 10)
    assert t["Ana"]["hp"] < 20
    assert t.do("attack Bo dice 3 9")["Bo"]["status"] == "standing"


def test_drained_strength_comes_back_by_rest_or_by_hand_and_carries_to_the_next_fight(sure, tmp_path):
    t = sure(Ana="hp: 1, gear: sword", Bo="gear: sword").do("pass", "attack Ana dice 8 20")
    carried = affray.load(tmp_path / "encounter.yaml", carry=t.fight).standing()["fighters"][0]
    assert (carried["str"], carried["status"]) == (3, "down")
    assert [t.do(each)["Ana"]["str"] for each in ("rest 16 Ana", "adjust Ana str +2", "set Ana str 12")] == [5, 7, 12]
    assert t["Ana"]["status"] == "standing"


def test_sides_take_turns_as_blocks(sure):
    orders = {sure(in_order=False, seed=seed, Ana="", Bo="", Al="", Bea="").skip(4) for seed in range(12)}
    assert orders == {"Ana Al Bo Bea", "Bo Bea Ana Al"}


def test_a_block_moves_as_one_and_a_newcomer_joins_it(sure):
    t = sure(Ana="", Al="", Bo="", Bea="").do("add Abe to A hp 3", "set Bea initiative 99")
    assert t.skip(10) == "Ana Bo Bea Al Abe Bo Bea Ana Al Abe"


def test_within_a_block_any_who_has_not_acted_can_go_first(sure):
    t = sure(Ana="", Al="", Abe="", Bo="").do("turn Abe")
    assert t.skip(2) == "Abe Ana"
    t.refuses("turn Abe", "cannot go")
    t.refuses("turn Bo", "cannot go")
    assert t.skip(4) == "Al Bo Ana Al"


def test_any_rule_set_can_have_a_side_act_as_a_block_and_no_turn_starts_twice(d20):
    t = d20(Ana="", Bo="", Al="")
    t.refuses("turn Al", "block A")
    t.do("block A", "effect Ana flanked", "turn Al")
    assert (t.skip(1), t.fight.turn, t["Ana"]["conditions"]) == ("Al", "Ana", ["flanked"])
    assert t.skip(5) == "Ana Bo Ana Al Bo"


PAST_0_HP = [("3", 10, "standing"), ("7 dice 6", 6, "standing"), ("7 dice 7", 6, "down"), ("d8 dice 7 7", 6, "down")]


@pytest.mark.parametrize("gear", ["mail", "{name: charm, on being hurt: gain 0 hp}"])
@pytest.mark.parametrize(("amount", "strength", "status"), PAST_0_HP)
def test_the_gms_damage_comes_off_strength_as_a_strikes_does(sure, gear, amount, strength, status):
    t = sure(Ana="", Bo=f"hp: 3, gear: {gear}").do(f"hurt Bo for {amount}")
    assert (t["Bo"]["hp"], t["Bo"]["str"], t["Bo"]["status"]) == (0, strength, status)
    assert t.fight.winner == ("A" if status == "down" else None)
    assert t.do("undo")["Bo"]["str"] == 10


def test_the_gms_damage_shows_its_drain_and_its_save_and_replays(sure):
    t = sure(Ana="hp: 3", Bo="")
    checks = [each["working"]["check"] for each in t.events("hurt Ana for 7 dice 6", "check")]
    assert checks == ["drain 4 = damage 7 - HP 3", "save 6 <= Str 10 - drain 4"]
    assert not list(t.do("hurt Ana for 1").fight.audit())


def test_a_face_for_a_save_that_is_not_called_for_is_refused(sure):
    sure(Ana="", Bo="").refuses("hurt Bo for 3 dice 6", "1 face given, but this roll takes 0")


@pytest.mark.parametrize("step", ["take {} damage", "lose {} hp"])
@pytest.mark.parametrize(("amount", "strength", "status"), PAST_0_HP)
def test_a_steps_harm_comes_off_strength_as_a_strikes_does(sure, step, amount, strength, status):
    amount, typed, faces = amount.partition(" dice ")
    t = sure(Ana=f"hp: 3, gear: {{name: curse, at turn end: {step.format(amount)}}}", Bo="").do(f"pass{typed}{faces}")
    assert (t["Ana"]["hp"], t["Ana"]["str"], t["Ana"]["status"]) == (0, strength, status)


def test_one_whom_a_step_fells_is_felled_by_its_bearer(sure):
    thorns = "{name: thorns, on being hurt: attacker takes 30 damage, on felling: gain all hp}"
    t = sure(Ana="gear: sword", Al="", Bo=f"gear: {thorns}").do("attack Bo dice 5 1")
    assert (t["Ana"]["status"], t["Ana"]["str"], t["Bo"]["hp"]) == ("down", 0, 20)


def test_odds_count_the_drain_and_the_fall_of_a_steps_harm(sure):
    """Ana falls at once unless a d20 shows 10 - d4 or less. If she stays up, she ends the fight."""
    curse = "{name: curse, at turn start: take d4 damage if round = 2}"
    t = sure(Ana=f"hp: 0/1, gear: [{curse}, {{name: maul, kind: melee, damage: 30}}]", Bo="hp: 30, tactic: [pass]")
    assert affray.solve(t.fight).win["A"] == pytest.approx(7.5 / 20)


@pytest.mark.parametrize(("fells", "status"), [("damage >= target.hp", "down"), ("damage > attacker.str", "standing")])
def test_other_harm_fells_by_the_rule_sets_test_unless_that_takes_an_attacker(table, write, fells, status):
    write(f"extends: no-miss\nstrike: {{fells: {fells}}}", "house.yaml")
    assert table("house.yaml", Ana="", Bo="").do("hurt Bo for 25")["Bo"]["status"] == status
