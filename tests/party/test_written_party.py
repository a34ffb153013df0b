"""A written roster has all that carrying keeps."""

import random
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from random_fights import random_command, random_encounter
from random_rules import random_rules
from random_shapes import random_shaped_command

import affray
from affray.encounter.reader import load_encounter
from affray.engine import health, indexes
from affray.program.lasting import lasting_pools
from affray.rules.sources import built_in
from affray.table.journal.opening import set_scene

GAMES = sorted((Path(__file__).parent.parent / "games").glob("*.yaml"))


def party(scene, names):
    """All but what each file has its own say on."""
    found = {}
    indexes.rebuild(scene.state)
    health.refit_all(scene.state)
    for fighter in (each for each in scene.state.fighters if scene.name(each) in names):
        sheet = scene.sheets[fighter.index]
        own = {"source": {}, "pools": {}, "allies": (), "initiative": None, "lines": (), "aims": ""}
        found[scene.name(fighter)] = vars(replace(sheet, **own)) | {
            "status": fighter.status,
            "pools": {name: scene.pool(fighter, name) for name in lasting_pools(scene.rules)},
            "uses": [scene.uses_left(fighter, each) for each in fighter.kit.abilities],
            "conditions": [
                (scene.program.boosts[each.condition], scene.condition(fighter, each.condition))
                for each in fighter.clocks
            ],
        }
    return found


@pytest.mark.parametrize("seed", range(30))
def test_after_any_play_the_written_roster_gives_the_party_that_carrying_does(write, tmp_path, seed):
    rng, every = random.Random(seed), [*built_in(), *built_in(), *map(str, GAMES)]
    rules = every[seed % len(every)]
    if seed % len(every) < len(built_in()):
        rules = str(write(random_rules(rng, rules), "house.yaml"))
    file, fight = write(random_encounter(rng, rules, tactic="plain")), None
    for _ in range(2):
        fight = affray.load(file, seed, carry=fight)
        for _ in range(20):
            command = rng.choice((random_command, random_shaped_command))(rng, fight)
            with suppress(affray.Refused):
                fight.do("" if command.startswith("remove") or " side " in command else command)
    for name in (each["name"] for each in fight.standing()["fighters"]):
        with suppress(affray.Refused):
            fight.do(f'set "{name}" tactic none')  # a list may name foes, whom the roster's encounter lacks
    side, encounter = fight.party().side, load_encounter(file)
    carried = set_scene(fight.party().joining(encounter))
    fight.write_csv(tmp_path / "party.csv", side)
    options = {name: values[0] for name, values in encounter.rules.options.items()}
    foe = "{name: Zed, hp: 1}" if encounter.rules.has_hp else "{name: Zed}"
    again = write(f"rules: {rules}\nsides: {{{side}: party.csv, Foes: {foe}}}", "again.yaml")
    names = [each.name for each in encounter.entrants if each.side == side]
    written = load_encounter(again, options)
    assert party(set_scene(written), names) == party(carried, names)
    everyone = [row["name"] for row in fight.party().rows()]
    assert party(set_scene(fight.party().joining(written)), everyone) == party(set_scene(written), everyone)


def test_a_roster_has_those_who_sit_out_and_a_list_just_as_it_is(meet, tmp_path):
    fight = meet("set Ana tactic [attack Orc, pass]", "use potion", carry=meet("set Bo status dead"), Bo=None)
    fight.write_csv(tmp_path / "party.csv", "Party")
    _, ana, bo = (tmp_path / "party.csv").read_text(encoding="utf-8").splitlines()
    assert ('"[attack Orc, pass]"' in ana, '"{potion: 1}"' in ana, '"dead"' in bo) == (True, True, True)


@pytest.mark.parametrize("hp", [8, 10, 11, 12])
@pytest.mark.parametrize("limit", ["", ", if: weapon is not fists"])
def test_what_a_trait_adds_to_a_pool_is_not_lost_in_writing(meet, write, tmp_path, hp, limit):
    sheet = f"hp: 10, gear: {{name: axe, kind: melee, damage: 1}}, traits: {{name: tough, max_hp: +2{limit}}}"
    meet(f"set Bo hp {hp}", Bo=sheet).write_csv(tmp_path / "party.csv", "Party")
    bo = affray.load(write("rules: opposed-d20\nsides: {A: party.csv, B: {name: Orc, hp: 1}}")).sheet("Bo")
    assert (bo["hp"], bo["max_hp"]) == (hp, 12)
