"""The line and the map."""

import random

import pytest

from affray.engine import paths

BOW = "gear: {name: bow, kind: ranged, damage: 1}"
PIKE = "gear: {name: pike, kind: melee, damage: 1, reach: 2}"


def drawn(*rows):
    return "map: |\n" + "".join(f"  {row}\n" for row in rows)


@pytest.mark.parametrize(("top", "spots"), [("", [0, 0, 0, 0]), ("distance: 4", [0, 0, 4, 8])])
def test_sides_start_together_or_a_distance_apart(either, top, spots):
    t = either(top, Ana="", Al="", Bo="", Cy="")
    assert [each["at"] for each in t.fight.show()["fighters"]] == [[x] for x in spots]


@pytest.mark.parametrize(
    ("sheet", "reach"),
    [
        ("", 1),
        ("gear: {name: club, kind: melee}", 1),
        (PIKE, 2),
        ("gear: {name: sling, kind: ranged, range: 5}", 5),
        ("gear: {name: wand, kind: magic, range: 3}", 3),
    ],
)
def test_an_attack_goes_as_far_as_its_reach_or_range(either, sheet, reach):
    assert either(f"distance: {reach}", Ana=sheet, Bo="").strikes("attack Bo", "target") == ["Bo"]
    either(f"distance: {reach + 1}", Ana=sheet, Bo="").refuses("attack Bo", "out of reach")


@pytest.mark.parametrize("kind", ["ranged", "magic"])
def test_shots_and_spells_have_no_limit_of_their_own(either, kind):
    t = either("distance: 9000", Ana=f"gear: {{name: bolt, kind: {kind}}}", Bo="")
    assert t.strikes("attack Bo", "target") == ["Bo"]


@pytest.mark.parametrize(
    ("sheet", "distance", "spot"),
    [("", 5, 4), ("", 20, 6), ("speed: 2", 20, 2), (PIKE, 5, 3), (f"{PIKE}, holding: nothing", 5, 4), (BOW, 20, 0)],
)
def test_closer_stops_in_reach_of_what_is_held_or_when_speed_runs_out(either, sheet, distance, spot):
    assert either(f"distance: {distance}", Ana=sheet, Bo="").do("closer Bo")["Ana"]["at"] == [spot]


def test_closer_to_the_fallen_goes_near_enough_for_first_aid(d5):
    t = d5(Ana="gear: longbow", Bo="", Al="hp: 0/5, at: -5").do("closer Al")
    assert (t["Ana"]["at"], len(t.events("aid Al", "aided"))) == ([-4], 1)


@pytest.mark.parametrize(
    ("turns", "mover", "other", "spot"), [(0, "Ana", "Bo", -6), (1, "Bo", "Cy", 6), (2, "Cy", "Ana", 3)]
)
def test_away_from_a_shared_spot_is_left_for_the_first_side_only(either, turns, mover, other, spot):
    t = either(Ana="", Bo="", Cy="speed: 3").do(*["pass"] * turns, f"away {other}")
    assert t[mover]["at"] == [spot]


@pytest.mark.parametrize(("start", "end"), [(1, 7), (-1, -7)])
def test_away_goes_the_full_speed_and_provokes_nothing(either, start, end):
    t = either(Ana=f"at: {start}", Bo="at: 0, str: 9")
    assert [event["type"] for event in t.fight.do("away Bo")] == ["move"]
    assert t["Ana"]["at"] == [end]


def test_a_move_on_the_line_is_within_speed_and_may_share_a_spot(either):
    t = either("distance: 6", Ana="", Bo="")
    t.refuses("move 7", "speed 6")
    t.refuses("move 1 1", "no map")
    assert t.do("move 6")["Ana"]["at"] == t["Bo"]["at"]


def test_a_diagonal_step_counts_one(either):
    t = either(Ana="at: [0, 0]", Bo="at: [7, 7]")
    t.refuses("move 7 6", "one move")
    assert t.do("move 6 6").strikes("attack Bo", "target") == ["Bo"]


@pytest.mark.parametrize(("square", "reason"), [("1 0", "wall"), ("2 1", "taken"), ("3 0", "off the map")])
def test_a_move_ends_on_a_free_square(either, square, reason):
    either(drawn(".#.", "..."), Ana="at: [0, 0]", Bo="at: [2, 1]").refuses(f"move {square}", reason)


def test_the_way_round_a_wall_counts_in_full(either):
    t = either(drawn(".#..", ".#..", "...."), Ana="at: [0, 0], speed: 3", Bo="at: [3, 2]")
    t.refuses("move 2 0", "one move")
    assert t.do("set Ana speed 4", "move 2 0")["Ana"]["at"] == [2, 0]


def test_a_path_crosses_friends_and_the_fallen_but_no_standing_foe(either):
    t = either(drawn("....."), Ana="at: [0, 0]", Al="at: [1, 0]", Bo="at: [2, 0]", Bea="at: [4, 0]")
    t.refuses("move 3 0", "one move")
    assert t.do("set Bo hp 0", "move 3 0")["Ana"]["at"] == [3, 0]


def test_walls_that_meet_at_a_corner_let_nothing_between(either):
    t = either(drawn(".#.", "#.."), Ana="at: [0, 0]", Bo="at: [1, 1]")
    t.refuses("attack Bo", "behind a wall")
    t.refuses("move 2 1", "one move")


@pytest.mark.parametrize("weapon", [BOW, PIKE])
def test_a_wall_blocks_sight_both_ways(either, weapon):
    t = either(drawn(".#.", "..."), Ana=f"at: [0, 0], {weapon}", Bo=f"at: [2, 0], {weapon}")
    t.refuses("attack Bo", "behind a wall")
    t.do("pass").refuses("attack Ana", "behind a wall")
    assert t.do("move 0 1").strikes("attack Ana", "target") == ["Ana"]


def test_closer_follows_the_path_even_where_it_leads_away(either):
    t = either(drawn(".#.", ".#.", ".#.", "..."), Ana="at: [0, 0], speed: 2", Bo="at: [2, 0]")
    assert [t.do("closer Bo", "pass", "pass")["Ana"]["at"] for _ in range(3)] == [[0, 2], [2, 2], [2, 1]]


@pytest.mark.parametrize(("row", "spot"), [("..........", 7), (".....", 4), ("....#.....", 3)])
def test_away_on_a_map_goes_until_speed_or_floor_runs_out(either, row, spot):
    assert either(drawn(row), Ana="at: [1, 0]", Bo="at: [0, 0]").do("away Bo")["Ana"]["at"] == [spot, 0]


def test_heading_straight_for_a_target_ends_where_a_search_of_the_whole_map_does(play, monkeypatch):
    head_straight, found = paths.head_straight, []

    def compared(state, fighter, speed, x, y, reach):
        if (stop := head_straight(state, fighter, speed, x, y, reach)) >= 0:
            found.append((stop, paths.spread_out(state, fighter, paths.TOWARD, speed, 1_000, x, y, reach)))
        return stop

    monkeypatch.setattr(paths, "head_straight", compared)
    for seed in range(40):
        rng = random.Random(seed)
        squares = rng.sample([[x, y] for x in range(16) for y in range(12)], 6 + rng.randint(1, 50))
        sheets = [
            f"{{name: F{n}x, hp: 9, at: {at}, speed: {rng.randint(1, 5)}, "
            f"gear: {{name: spear, kind: melee, damage: 1, reach: {rng.choice((1, 1, 2, 4))}}}}}"
            for n, at in enumerate(squares[:6])
        ]
        plan = f"map: {{width: 16, height: 12, walls: {squares[6:]}}}"
        play(
            f"rules: opposed-d20\n{plan}\nsides: {{A: [{', '.join(sheets[:3])}], B: [{', '.join(sheets[3:])}]}}",
            *["auto"] * 15,
        )
    assert len(found) > 200
    assert [pair for pair in found if pair[0] != pair[1]] == []
