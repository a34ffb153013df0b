"""The opposed-d20 rules."""

import pytest

SWORD = "{name: sword, kind: melee, damage: 5}"
KNIFE = "{name: knife, kind: melee, damage: 2, offhand: true}"


def test_initiative_is_a_bare_d20_with_the_highest_first(d20):
    fighters = (shown := d20(Ana="count: 200, dex: 9", Bo="", in_order=False).fight.show())["fighters"]
    rolls = {each["name"]: each["initiative"] for each in fighters}
    assert [rolls[name] for name in shown["order"]] == sorted(rolls.values(), reverse=True)
    assert set(rolls.values()) == set(range(1, 21))


def test_dex_settles_equal_initiative(d20):
    tied = {"Ana": "initiative: 7, dex: -1, hp: 30", "Bo": "initiative: 7"}
    assert {d20(**tied, seed=seed).fight.turn for seed in range(8)} == {"Bo"}


@pytest.mark.parametrize(
    ("top", "face", "result", "hp"),
    [
        ("", 10, "hit", 15),
        ("", 11, "hit", 15),
        ("", 12, "defended", 20),
        ("options: {ties: defender}", 10, "hit", 15),
        ("options: {ties: defender}", 11, "defended", 20),
    ],
)
def test_each_side_adds_its_bonus_to_a_d20_and_the_option_settles_ties(d20, top, face, result, hp):
    t = d20(top, Ana=f"attack: 3, gear: {SWORD}", Bo="defense: 2")
    strike = t.strike(f"attack Bo dice 10 {face}")
    assert (strike["attack"], strike["defense"], strike["result"], t["Bo"]["hp"]) == (13, face + 2, result, hp)


@pytest.mark.parametrize("section", ["gear", "actions"])
@pytest.mark.parametrize(("kind", "damage"), [("melee", 10), ("ranged", 12), ("magic", 5)])
def test_damage_adds_the_stat_of_its_kind_once_and_the_attack_adds_none(d20, section, kind, damage):
    t = d20(Ana=f"str: 3, dex: 5, int: -2, {section}: {{name: it, kind: {kind}, damage: 2d6}}", Bo="")
    strike = t.strike("attack Bo with it dice 10 1 3 4")
    assert (strike["attack"], strike["damage"]) == (10, damage)


@pytest.mark.parametrize(("sheet", "damage"), [("", 0), ("str: 3", 3), ("str: 3, damage_bonus: 2", 5), ("str: -3", 0)])
def test_fists_deal_only_str_and_a_talents_bonus(d20, sheet, damage):
    assert d20(Ana=sheet, Bo="").strike("attack Bo dice 10 1")["damage"] == damage


@pytest.mark.parametrize("kind", ["melee", "ranged", "magic"])
def test_all_armour_and_talents_reduce_every_kind_of_damage(d20, kind):
    bo = "reduction: 2, gear: [{name: mail, armor: 5}, {name: shield, armor: 3}]"
    t = d20(Ana=f"actions: {{name: it, kind: {kind}, damage: 20}}", Bo=bo)
    assert t.do("attack Bo with it dice 10 1")["Bo"]["hp"] == 10


@pytest.mark.parametrize(
    ("luck", "lowest"), [(-6, 20), (0, 20), (1, 20), (2, 19), (6, 17), (7, 17), (10, 15), (30, 15)]
)
def test_2_luck_widens_the_critical_range_by_1_down_to_15_and_a_critical_always_hits(d20, luck, lowest):
    t = d20(Ana=f"luck: {luck}, attack: 5", Al=f"luck: {luck}, attack: 5", Bo="defense: 50")
    assert [t.strike(f"attack Bo dice {face} 20")["result"] for face in (lowest, lowest - 1)] == [
        "critical",
        "defended",
    ]


@pytest.mark.parametrize(
    ("top", "reduction", "damage"),
    [
        ("", 3, 9),
        ("", 8, 4),
        ("options: {critical_doubles: after_reduction}", 3, 6),
        ("options: {critical_doubles: after_reduction}", 8, 0),
    ],
)
def test_a_critical_doubles_one_roll_with_its_bonus(d20, top, reduction, damage):
    t = d20(top, Ana="str: 2, gear: {name: axe, kind: melee, damage: 1d8}", Bo=f"reduction: {reduction}")
    assert t.strike("attack Bo dice 20 1 4")["damage"] == damage


@pytest.mark.parametrize(
    ("attacks", "using", "strikes"),
    [
        (1, "sword", "sword knife"),
        (2, "sword", "sword sword knife"),
        (2, "knife", "knife knife"),
        (2, "fists", "fists fists"),
        (2, "zap", "zap"),
        (2, "darts", "darts darts darts"),
    ],
)
def test_attacks_repeat_the_weapon_and_the_off_hand_follows_but_an_action_has_its_own_count(
    d20, attacks, using, strikes
):
    actions = "[{name: zap, kind: magic}, {name: darts, kind: magic, attacks: 3}]"
    t = d20(Ana=f"attacks: {attacks}, gear: [{SWORD}, {KNIFE}], actions: {actions}", Bo="hp: 99")
    t.refuses(f"attack Bo with {using} dice {' / '.join(['9'] * (len(strikes.split()) + 1))}", "dice were given")
    assert t.strikes(f"attack Bo with {using}", "using") == strikes.split()


@pytest.mark.parametrize(("first", "damage"), [(20, [10, 5, 2]), (1, [0, 5, 2])])
def test_only_the_first_strike_doubles_though_later_ones_in_the_range_hit(d20, first, damage):
    t = d20(Ana=f"attacks: 2, luck: 2, gear: [{SWORD}, {KNIFE}]", Bo="defense: 50")
    assert t.strikes(f"attack Bo dice {first} / 20 / 19", "damage") == damage


def test_flanked_is_2_off_defence_against_everyone_without_stacking_until_its_turn(d20):
    t = d20(Ana="", Al="", Cy="", Bo="", Abe="")
    defenses = [t.do(*moves).strike("attack Bo dice 1 10")["defense"] for moves in (["flank Bo"], ["flank Bo"], [])]
    assert (defenses, t["Bo"]["conditions"]) == ([8, 8, 8], [])
    assert t.do("pass").strike("attack Bo dice 1 10")["defense"] == 10


def test_flanking_is_the_turns_move(d20):
    d20(Ana="", Bo="").do("flank Bo").refuses("away Bo", "already moved")
    d20(Ana="", Bo="").do("move 1").refuses("flank Bo", "already moved")


def test_flanking_needs_melee_reach(d20):
    d20("distance: 2", Ana="gear: {name: bow, kind: ranged}", Bo="").refuses("flank Bo", "out of reach")
    t = d20("distance: 2", Ana="gear: {name: pike, kind: melee, reach: 2}", Bo="")
    assert t.do("flank Bo")["Bo"]["conditions"] == ["flanked"]


@pytest.mark.parametrize(
    ("ana", "bo", "helps", "does_not"),
    [
        ("0", "0", "at: 1", "at: 2"),
        ("0", "0", "at: 0", "hp: 0/5"),
        ("[0, 1]", "[1, 1]", "at: [2, 1]", "at: [0, 0]"),
        ("[0, 0]", "[1, 1]", "at: [2, 2]", "at: [2, 0]"),
        ("[0, 1]", "[1, 1]", "at: [3, 1], gear: {name: pike, kind: melee, reach: 2}", "at: [3, 1]"),
    ],
)
def test_by_option_flanking_needs_a_friend_in_reach_and_on_a_map_opposite(d20, ana, bo, helps, does_not):
    top, sheets = "options: {flanking: needs_ally}", {"Ana": f"at: {ana}", "Bo": f"at: {bo}"}
    assert d20(top, **sheets, Al=helps).do("flank Bo")["Bo"]["conditions"] == ["flanked"]
    d20(top, **sheets, Al=does_not).refuses("flank Bo", "needs an ally")


def test_the_fallen_have_no_clock_and_need_no_first_aid(d20):
    t = d20(Ana="", Bo="", Al="").do("set Al hp 0", *["pass"] * 30)
    t.refuses("aid Al", "no first aid")
    assert (t["Al"]["status"], t["Al"]["conditions"]) == ("down", [])


@pytest.fixture
def spent(d20):
    worn = "hp: 1/21, mp: 0/11"
    return d20(Ana=worn, Al=worn, Bo="hp: 0/21, mp: 0/11")


@pytest.mark.parametrize(("hours", "hp", "mp"), [(1, 3, 1), (1.5, 4, 2), (4, 11, 5), (8, 21, 11), (30, 21, 11)])
def test_each_hour_of_rest_restores_an_eighth_rounded_down_and_meditation_only_mp(spent, hours, hp, mp):
    spent.do(f"rest {hours} Ana", f"meditate {hours} Al")
    assert [(spent[name]["hp"], spent[name]["mp"]) for name in ("Ana", "Al")] == [(hp, mp), (1, mp)]


@pytest.mark.parametrize(
    ("whom", "hp"), [("Al", [1, 11, 0]), ("A", [11, 11, 0]), ("", [11, 11, 0]), ("everyone", [11, 11, 10])]
)
def test_rest_is_for_the_players_unless_it_names_a_fighter_a_side_or_everyone(spent, whom, hp):
    assert [each["hp"] for each in spent.do(f"rest 4 {whom}").fight.show()["fighters"]] == hp


def test_rest_brings_the_fallen_back(spent):
    assert (spent.do("rest 1 everyone")["Bo"]["status"], spent.outcome) == ("standing", ("defeat", "A"))


def test_rest_outlasts_timed_effects_only(spent):
    spent.do("effect Ana attack +1 for 9 rounds", "effect Ana luck -2 as cursed", "rest 1")
    assert spent["Ana"]["conditions"] == ["cursed"]


@pytest.mark.parametrize("command", ["rest 8", "meditate 8 Ana"])
def test_nobody_rests_until_the_fight_is_over(d20, command):
    d20(Ana="", Bo="").refuses(command, "until the fight is over")
