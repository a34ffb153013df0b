"""The tactics, lists and advice under budgets, reactions, areas and lasting effects."""

import pytest
import yaml

import affray
from affray.table.planning import preparing

SWORD, BOW = "{name: sword, kind: melee, damage: 1d6}", "{name: bow, kind: ranged, damage: 1d6}"
FIREBALL = "{name: fireball, kind: magic, damage: 9, area: 1}"
ROOM = "map: |\n" + "  ..........\n" * 5


def encounter(party, foes, rules="opposed-d20", top=""):
    return yaml.safe_load(f"rules: {rules}\n{top}\nsides:\n  Party: [{party}]\n  Foes: [{foes}]")


def deeds(fight):
    """Of one `auto`."""
    told = [(each["type"], each.get("using"), each["text"]) for each in fight.do("auto")]
    kept = (each for each in told if each[0] in ("strike", "move") or "shield raised (" in each[2])
    return [{"strike": using, "move": "move"}.get(kind, "raise shield") for kind, using, _ in kept]


def struck(fight):
    return [each["target"] for each in fight.do("auto") if each["type"] == "strike"]


def chance(fight, tactic):
    odds = affray.solve(fight, tactic={"Party": tactic, "Foes": "plain"})
    return (1 + odds.win["Party"] - odds.win["Foes"]) / 2


def duel(rules, ana, bo):
    fixed = "speed: 0, initiative"
    return encounter(f"{{name: Ana, {fixed}: 2, {ana}}}", f"{{name: Bo, {fixed}: 1, {bo}}}", rules)


def with_action(action, more=""):
    return duel("opposed-d20", f"hp: 10, gear: {SWORD}, actions: [{action}]{more}", f"hp: 12, gear: {SWORD}")


DUELS = {
    "shield": duel(
        "three-actions",
        "hp: 10, attack: 3, ac: 15, gear: [{name: axe, kind: melee, damage: 3}, shield], actions: [raise shield]",
        "hp: 6, attack: 5, ac: 15, gear: {name: axe, kind: melee, damage: 3}",
    ),
    "ticks": duel(
        "ticks",
        "hp: 3, stamina: 4, parry: 1,"
        "gear: [{name: maul, kind: melee, damage: 1, ticks: 9}, {name: knife, kind: melee, damage: 1, ticks: 2}]",
        "hp: 3, stamina: 2, gear: {name: club, kind: melee, damage: 1}",
    ),
    "hurt back": duel("partial-success", f"hp: 8, might: 1, gear: {SWORD}", f"hp: 8, might: 1, gear: {SWORD}"),
    "poison": with_action("{name: venom, kind: penalty, uses: 1, effect: {each turn: {hp: -3}, rounds: 3}}"),
    "regeneration": with_action("{name: knit, kind: buff, uses: 1, effect: {each turn: {hp: 2}, rounds: 5}}"),
    "stun": with_action("{name: flash, kind: penalty, uses: 1, effect: {stuns: yes, rounds: 3}}"),
    "life steal": with_action("{name: leech, kind: magic, damage: 1d4+1, on hurting: gain damage hp}"),
    "ether": with_action(
        "{name: ether, restores: {mp: 4}, uses: 1}, {name: bolt, kind: magic, damage: 8, cost: {mp: 2}}", ", mp: 0/4"
    ),
    "an ally beside a stun": with_action(
        "{name: call, uses: 1,"
        "summons: {name: Wolf, hp: 1, speed: 0, rounds: 2, gear: {name: bite, kind: melee, damage: 5}}},"
        "{name: flash, kind: penalty, uses: 0, effect: {stuns: yes, rounds: 1}}"
    ),
    "steps": with_action("{name: curse, kind: penalty, uses: 1, then: target loses 7 hp}"),
}


@pytest.mark.parametrize("name", DUELS)
def test_sensible_is_near_best_play_and_no_worse_than_plain(name):
    plain, sensible, best = (chance(DUELS[name], each) for each in ("plain", "sensible", "best"))
    assert best >= max(plain, sensible) - 1e-9
    assert sensible > max(plain - 0.01, best - 0.05)


def test_it_strikes_twice_and_then_raises_its_shield_and_has_no_use_for_a_move():
    ana = f"{{name: Ana, hp: 40, attack: 6, ac: 15, initiative: 2, gear: [{SWORD}, shield], actions: [raise shield]}}"
    bo = f"{{name: Bo, hp: 40, attack: 6, ac: 15, initiative: 1, gear: {SWORD}}}"
    fight = affray.load(encounter(ana, bo, "three-actions"), 1)
    assert sorted(deeds(fight)) == ["raise shield", "sword", "sword"]


def test_it_spends_a_budget_on_the_moves_that_it_needs_and_no_more():
    ana = f"{{name: Ana, hp: 40, attack: 6, initiative: 2, gear: {SWORD}}}"
    bo = f"{{name: Bo, hp: 40, initiative: 1, gear: {BOW}, tactic: attack weakest}}"
    assert deeds(affray.load(encounter(ana, bo, "three-actions", "distance: 12"), 1)) == ["move", "move", "sword"]


def test_an_archer_steps_clear_of_a_monster_that_only_strikes_back():
    ana, ogre = (
        f"{{name: Ana, hp: 5, gear: [{SWORD}, {BOW}]}}",
        f"{{name: Ogre, hp: 20, traits: [monster], gear: {SWORD}}}",
    )
    assert affray.solve(encounter(ana, ogre, "partial-success")).win["Party"] == pytest.approx(1)


def test_a_reaction_that_does_not_pay_is_turned_down_unless_the_sheet_says_to_take_it():
    ana = f"{{name: Ana, hp: 14, parry: 1, initiative: 5, gear: {SWORD}%s}}"
    bo = f"{{name: Bo, hp: 14, initiative: 0, gear: {SWORD}}}"
    free, bound = (encounter(ana % each, bo, "ticks") for each in ("", ", answers: {parry: always}"))
    odds = [affray.simulate(each, 4_000, 1, tactic={"Foes": "plain"}) for each in (free, bound)]
    assert odds[0].win["Party"] > odds[1].win["Party"] + 0.02
    assert ["parry" in each.plan["Party"] for each in odds] == [True, False]


def choosing(write, answers=""):
    rules = """
        extends: opposed-d20
        triggers:
          omen:
            on: turn start
            if: str > 0
            then: {choose: {bleed: lose 1 hp, rally: gain 1 hp}}
    """
    ana = f"{{name: Ana, hp: 6, str: 1, speed: 0, initiative: 2, gear: {SWORD}{answers}}}"
    return encounter(ana, f"{{name: Bo, hp: 9, speed: 0, initiative: 1, gear: {SWORD}}}", write(rules, "omens.yaml"))


def test_of_the_options_of_a_choice_it_finds_the_better_and_a_standing_answer_binds_even_best_play(write):
    plain, sensible, best = (chance(choosing(write), each) for each in ("plain", "sensible", "best"))
    assert plain + 0.1 < sensible == pytest.approx(best)
    bound = choosing(write, ", answers: {rally: never}")
    assert chance(bound, "sensible") == pytest.approx(chance(bound, "best"))
    assert chance(bound, "best") < best - 0.1


@pytest.mark.parametrize("tactic", ["sensible", "best"])
def test_a_question_that_is_waiting_is_advised_on_and_answered(write, tactic):
    fight = affray.load(choosing(write), 1, tactic=tactic)
    assert [each["command"] for each in fight.advise()] == ["accept rally", "accept bleed"]
    list(fight.play_out())
    assert (fight.over, fight.audit()) == (True, [])


def test_advice_on_a_reaction_is_for_the_side_that_is_asked():
    ana, bo = (
        f"{{name: {name}, hp: 40, parry: 15, initiative: {at}, gear: {SWORD}}}" for at, name in enumerate(("Ana", "Bo"))
    )
    fight = affray.load(encounter(ana, bo, "ticks"), 1)
    fight.do("attack Bo dice 1 6")
    told = fight.do("advise")
    assert "Foes wins" in told[0]["text"]
    assert [each["advice"]["command"] for each in told[1:]] == ["accept", "refuse"]


def test_where_nobody_has_a_turn_the_advice_is_to_clash():
    fight = affray.load(encounter("{name: Ana, hp: 6, dice: 2}", "{name: Bo, hp: 6, dice: 2}", "side-totals"), 1)
    assert fight.advise() == [{"command": "clash", "win": pytest.approx(affray.solve(fight).win["Party"]), "margin": 0}]


def melee(tactic):
    mage = f"{{name: Mage, hp: 20, attack: 50, initiative: 9, at: [0, 2], actions: {FIREBALL}, tactic: {tactic}}}"
    pal = f"{{name: Pal, hp: 20, initiative: 1, at: [5, 2], gear: {SWORD}}}"
    orcs = (f"{{name: Orc {y}, hp: {20 + y}, initiative: 1, at: [6, {y}], gear: {SWORD}}}" for y in (1, 3))
    return affray.load(encounter(f"{mage}, {pal}", ", ".join(orcs), top=ROOM), 1)


def test_an_area_is_put_where_it_spares_friends_and_sensible_catches_the_most_foes():
    assert struck(melee("sensible")) == ["Orc 1", "Orc 3"]
    assert struck(melee("plain"))[0] == "Orc 1"
    assert "Pal" not in struck(melee("plain"))


def test_the_advice_on_an_area_can_be_typed():
    fight = melee("sensible")
    told = fight.do(next(each["command"] for each in fight.advise() if "fireball" in each["command"]))
    assert [each["target"] for each in told if each["type"] == "strike"] == ["Orc 1", "Orc 3"]


def test_with_no_map_a_caster_steps_out_of_its_own_area():
    mage = f"{{name: Mage, hp: 9, attack: 50, initiative: 9, actions: {FIREBALL}}}"
    fight = affray.load(encounter(mage, f"{{name: Orc, count: 2, hp: 20, initiative: 1, gear: {SWORD}}}"), 1)
    assert struck(fight) == ["Orc 1", "Orc 2"]


@pytest.mark.parametrize(
    ("lines", "done"),
    [
        ("[use raise shield if actions = 1, attack weakest]", ["bow", "bow", "raise shield"]),
        ("[away nearest then attack nearest, use raise shield]", ["move", "bow", "raise shield"]),
        ("[away nearest if distance < 9, attack nearest]", ["move", "move", "bow"]),
        ("['use raise shield if count(foes) > 1', attack nearest]", ["raise shield", "bow", "bow"]),
        ("['use raise shield if count(foes) > 2', attack nearest if target.reaction > 0]", ["bow"] * 3),
    ],
)
def test_a_list_is_gone_down_for_each_part_of_a_budget(lines, done):
    ana = f"{{name: Ana, hp: 9, initiative: 9, gear: [{BOW}, shield], actions: [raise shield], tactic: {lines}}}"
    fight = affray.load(encounter(ana, "{name: Bo, count: 2, hp: 90, initiative: 1}", "three-actions"), 1)
    assert deeds(fight) == done


def test_a_line_goes_on_after_a_reaction_to_its_move_even_in_a_fight_that_is_opened_again(tmp_path):
    ana = f"{{name: Ana, hp: 90, initiative: 9, gear: {BOW}, tactic: [away nearest then attack nearest, pass]}}"
    bo = f"{{name: Bo, hp: 90, initiative: 1, traits: [watchful], gear: {SWORD}}}"
    affray.load(encounter(ana, bo, "three-actions"), 1, save=tmp_path / "a.fight").do("auto")
    affray.load(tmp_path / "a.fight").do("refuse")
    assert deeds(affray.load(tmp_path / "a.fight")) == ["bow"]


def test_a_plan_that_is_made_under_way_knows_what_the_effects_do_and_is_found_again(tmp_path):
    sheets = with_action("{name: venom, kind: penalty, effect: {name: poisoned, each turn: {hp: -1}}}")
    fight = affray.load(sheets, 1, save=tmp_path / "a.fight")
    for command in ("use venom on Bo", "set Ana hp 9", "auto"):
        fight.do(command)
    odds = affray.solve(fight)
    preparing.forget()
    assert affray.solve(tmp_path / "a.fight") == odds
    assert "venom" not in deeds(fight)


@pytest.mark.parametrize(("ticks", "first"), [((5, 9), "Bo"), ((9, 5), "Cy")])
def test_on_a_time_line_a_tie_between_sides_goes_against_the_one_who_acts_sooner(ticks, first):
    sheets = zip(("Ana", "Bo", "Cy"), (0, *ticks), strict=True)
    sides = {f"{name}'s": {"name": name, "hp": 9, "initiative": tick} for name, tick in sheets}
    assert struck(affray.load({"rules": "ticks", "sides": sides}, 1)) == [first]
