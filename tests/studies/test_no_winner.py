"""Wherever a study shows one side's chance, losing looks different from nobody winning."""

import csv

import pytest

import affray

GRID = {"Mage.mp": "0,2", "Mage.reduction": "0,6"}


def test_a_grid_tells_certain_defeat_from_a_certain_stalemate(cli, siege):
    done = cli("sweep", siege, "--vary", "Mage.mp=0,2", "--vary", "Mage.reduction=0,6")
    title, _, no_mp, two_mp, _, why, *_ = done.stdout.splitlines()
    assert title.endswith("In brackets: nobody wins.")
    assert no_mp.split() == ["0", "0%", "0%", "(100%)"]
    assert two_mp.split() == ["2", "31.6%", "32.3%", "(67.7%)"]
    assert why.startswith("Where nobody wins, it is a stalemate (no attack")


def test_a_heat_map_greys_the_share_of_each_cell_that_nobody_wins(siege, page):
    shown = page(affray.sweep(siege, GRID))
    assert shown.said("on-light", "on-dark") == ["0%", "0%", "(100%)", "31.6%", "32.3%", "(67.7%)"]
    whole, part = (float(mark["height"]) for mark in shown.marks("nobody"))
    assert part / whole == pytest.approx(0.677, abs=0.001)


def test_cells_too_small_for_figures_are_still_greyed(siege, page):
    shown = page(affray.sweep(siege, {"Mage.hp": "1..40", "Mage.reduction": "0,6"}))
    assert (shown.said("on-light", "on-dark"), len(shown.marks("nobody"))) == ([], 40)


def test_lines_by_two_keys_are_followed_by_those_of_nobody_winning(siege, page):
    shown = page(affray.sweep(siege, GRID))
    assert {"Mages win, by Mage.mp", "Nobody wins, by Mage.mp"} <= set(shown.said())
    assert len(shown.marks("hollow")) == 2


def test_the_chart_of_a_balance_has_a_line_for_nobody_winning(siege, page):
    shown = page(affray.balance(siege, "Mage.reduction", "0..9"))
    assert "Nobody wins" in shown.said("line")
    assert len(shown.marks("hollow")) == 4


def test_bars_show_what_nobody_wins(siege, write, page):
    swept = page(affray.sweep(siege, {"Mage.gear": "none,{name: curse, armor: -6}"}))
    assert swept.said("name")[:4] == ["none", "0% (100%)", "curse", "0%"]
    house = write("extends: opposed-d20\nstrike: {damage: attacker.str}", "house.yaml")
    compared = page(affray.compare(siege, house))
    assert compared.said("name")[1:6:2] == ["0% (100%)", "0%", "0 (-100.0)"]
    assert len(swept.marks("nobody")) == len(compared.marks("nobody")) == 1


def test_worth_tells_a_piece_that_loses_the_fight_from_one_that_leaves_it_stuck(siege, page, tmp_path):
    study = affray.worth(siege, gear="{name: curse, armor: -6}")
    study.write_csv(tmp_path / "a.csv")
    rows = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    figures = {row["Variant"]: (float(row["Mages win"]), float(row["Nobody wins"])) for row in rows}
    assert (figures["hp +1"], figures["with curse"]) == ((0, 1), (0, 0))
    assert "0 (-100.0)" in page(study).said("name")


def test_a_study_in_which_somebody_always_wins_says_nothing_of_it(duel, page):
    shown = page(affray.sweep(duel, {"Guard.hp": "1..2", "Raider.hp": "1..2"}))
    assert not [words for words in shown.said() if "nobody wins" in words.lower()]
