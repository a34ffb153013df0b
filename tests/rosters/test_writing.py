import csv
import random
from contextlib import suppress
from dataclasses import replace

import pytest
from random_fights import random_command, random_encounter

import affray
from affray.encounter.reader import load_encounter
from affray.rules.sources import built_in
from affray.table.journal.opening import set_scene


@pytest.fixture
def again(write):
    """The fight that a roster of all of a fight's sides gives."""

    def again(fight, roster):
        listed = "".join(f"  '{side}': {roster.name}\n" for side in sides_of(fight.scene))
        rules = fight.scene.rules
        options = {name: values[0] for name, values in rules.options.items()}
        return affray.load(write(f"rules: {rules.name}\nsides:\n{listed}", "again.yaml"), options=options)

    return again


def written(scene):
    return [scene.state.fighters[number] for number in scene.present() if number not in scene.summoned()]


def sides_of(scene):
    return dict.fromkeys(scene.sides[each.side] for each in written(scene))


def whole_sheets(fight):
    scene = fight.scene
    return {
        scene.name(each): vars(replace(scene.sheets[each.index], source={}, pools={}))
        | {"side": scene.sides[each.side], "most": each.kit.most, "holding": each.holding}
        | {"allies": [(ally.origin, ally.sheet.source) for ally in scene.sheets[each.index].allies]}
        for each in written(scene)
    }


def what_is_left(scene):
    """Of HP and MP, unless an effect has lowered the maximum, since a full pool comes back full."""
    fighters = [(each, scene.sheets[each.index]) for each in written(scene)]
    return {
        (scene.name(each), at): min(each.pools[at], each.kit.most[at], most)
        for each, sheet in fighters
        for at, most in enumerate((sheet.max_hp, sheet.max_mp))
        if each.kit.most[at] >= most and scene.pool(each, ("hp", "mp")[at])[1] >= each.kit.most[at]
    }


@pytest.mark.parametrize("seed", range(60))
def test_the_sheets_of_any_fight_read_back_as_they_stand(play, again, tmp_path, seed):
    rng, rules = random.Random(seed), list(built_in())
    fight = play(random_encounter(rng, rules[seed % len(rules)]), seed=seed)
    for _ in range(12):
        with suppress(affray.Refused):
            fight.do(random_command(rng, fight))
    while len(sides_of(fight.scene)) < 2:
        side = next(each for each in fight.scene.sides if each not in sides_of(fight.scene))
        fight.do(f"add Zed{side} to {side} hp 1")
    if fight.scene.map or any(step.command.startswith(("remove", "set")) for step in fight.history.steps):
        for name in whole_sheets(fight):  # a list may name a square, or what has gone, and is then refused
            fight.do(f'set "{name}" tactic random')
    fight.write_csv(tmp_path / "all.csv")
    read_back = again(fight, tmp_path / "all.csv")
    assert whole_sheets(read_back) == whole_sheets(fight)
    assert what_is_left(set_scene(load_encounter(tmp_path / "again.yaml"))).items() >= what_is_left(fight.scene).items()


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "ods"])
def test_written_sheets_are_the_same_after_a_spreadsheet_program_has_saved_them(saved, again, suffix):
    fight = affray.load(saved("written.yaml"))
    read_back = again(fight, saved(f"written.{suffix}"))
    assert whole_sheets(read_back) == whole_sheets(fight)
    assert what_is_left(read_back.scene) == what_is_left(fight.scene)


def test_names_and_wounds_are_written_as_the_text_that_a_spreadsheet_kept(saved, tmp_path):
    affray.load(saved("written.yaml")).write_csv(tmp_path / "new.csv")
    with (tmp_path / "new.csv").open(encoding="utf-8-sig") as new, saved("written.csv").open(encoding="utf-8") as kept:
        rows = list(csv.reader(new))
        assert rows == list(csv.reader(kept))
    assert rows[1][:3] == ["Party", "'=1+1", "'5/8"]


@pytest.mark.parametrize(
    "name", ["Total", "Party average", "N/A", "Mar 3", "1e5", "-", "#REF!", "a;b", '"Red", the bold', "{x}", "sep=;"]
)
def test_any_name_reads_back_as_it_was(play, encounter, tmp_path, name):
    fight = play(f"rules: luck-d5\nsides: {{A: {{name: '{name}', hp: 1}}, B: {{name: b, hp: 1}}}}")
    fight.write_csv(tmp_path / "p.csv", "A")
    assert affray.load(encounter("p.csv")).standing()["fighters"][0]["name"] == name


@pytest.mark.parametrize("name", ["Whole party", "Average", "Σ", "Total Eclipse"])
def test_a_written_fighter_is_never_taken_for_a_summary(play, told, tmp_path, name):
    party = f"[{{name: a, hp: 2}}, {{name: b, hp: 2}}, {{name: {name}, hp: 4}}]"
    play(f"rules: luck-d5\nsides: {{A: {party}, B: {{name: c, hp: 1}}}}").write_csv(tmp_path / "p.csv", "A")
    sheets, notices = told("p.csv")
    assert (list(sheets), notices) == (["a", "b", name], [])


def test_one_side_of_a_saved_fight_can_join_any_encounter(cli, encounter, tmp_path):
    affray.load("tavern", save=tmp_path / "t.fight").do("set Theordin hp 5")
    assert cli("sheets", "t.fight", "p.csv", "--side", "dwarf").returncode == 0
    fighters = affray.load(encounter("p.csv")).standing()["fighters"]
    assert [(each["name"], each["hp"], each["max_hp"]) for each in fighters[:-2]] == [("Theordin", 5, 17)]


@pytest.mark.parametrize("name", ["encounter.yaml", "t.fight", "party.csv"])
def test_writing_replaces_no_file(write, name):
    path = write("precious", name)
    with pytest.raises(affray.Refused, match=r"should end in \.csv|is there already"):
        affray.load("tavern").write_csv(path)
    assert path.read_text() == "precious"


def test_an_unknown_side_or_folder_is_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(affray.Refused, match="Did you mean 'Dwarf'"):
        affray.load("tavern").write_csv(tmp_path / "p.csv", "Dwarfs")
    with pytest.raises(affray.Refused, match="cannot be written"):
        affray.load("tavern").write_csv(tmp_path / "gone" / "p.csv")
    assert not list(tmp_path.iterdir())
