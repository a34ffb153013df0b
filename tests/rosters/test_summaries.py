"""A row that sums up the others is known by its label and its numbers, and no fighter is lost to either alone."""

import random

import pytest

PAIR = "Name,HP,Str\nAna,10,2\nBo,21,5\n"
TOTALS = ["Total", "TOTALS:", "Party total (2)", "Total (4 PCs)", "Total XP", "Sum of HP", "Goblin Total", "Σ", "Итого"]
GROUPS = ["Party HP", "Whole party", "Overall", "Combined", "All enemies"]
MEANS = ["Average", "Average (rounded)", "Party Average", "Avg.", "Average per PC", "Goblin average", "Median"]
NAMES = ["Average Fighter", "Average Monster", "Average Enemy", "Joe Average", "Grog the Mean", "Max", "Group 3"]


@pytest.fixture
def read(told, write):
    def read(text):
        party, notices = told(write(text, "p.csv"))
        return list(party), notices

    return read


@pytest.mark.parametrize(
    ("label", "numbers"),
    [
        *((label, numbers) for label in TOTALS for numbers in ("31,7", "31,3.5", ",450", "#REF!,")),
        *((label, numbers) for label in GROUPS for numbers in ("31,7", "31,", "15.5,3.5")),
        *((label, numbers) for label in MEANS for numbers in ("15.5,#DIV/0!", "16,4", "15,3")),
    ],
)
def test_a_row_whose_label_and_numbers_sum_up_the_others_is_left_out_and_that_is_said(read, label, numbers):
    names, (notice,) = read(f"{PAIR}{label},{numbers}")
    assert names == ["Ana", "Bo"]
    assert notice.startswith(f"p.csv: '{label}' seemed to sum up the others")


@pytest.mark.parametrize(
    "text",
    [
        "Name,HP\nTotal,31\nAna,10\nBo,21",
        "Name,HP\nAna,10\nSubtotal,10\nBo,21\nSubtotal,21\nGrand total,31",
        "Name,HP,Count\nAna,10,1\nBo,21,1\nTotal,31,2",
        'Name,HP\nAna,900\nBo,700\nTotal,"1,600"',
        "Name;HP\nAna;10\nBo;21\nOverall;15,5",
        "Stat,Ana,Bo,Whole party\nHP,10,21,31",
        PAIR + "Total,31,7\nMax,21,5",
        PAIR + "Min,10,2\nMax,21,5\nMean,15.5,3.5",
        PAIR + "Highest,21,5\nLowest,10,2",
    ],
)
def test_summaries_are_found_wherever_they_stand(read, text):
    assert read(text)[0] == ["Ana", "Bo"]


def test_a_total_may_count_copies_or_one_side(read):
    assert read("Name,HP,Count\nAna,10,2\nBo,1,\nTotal,21,")[0] == ["Ana 1", "Ana 2", "Bo"]
    assert read("Side,Name,HP\nParty,Ana,10\nFoes,Orc,4\nParty,Total,10\nFoes,Total,4")[0] == ["Ana"]


@pytest.mark.parametrize("name", [*NAMES, "'Total", "'Whole party", "'Total Eclipse"])
def test_a_name_whose_numbers_are_its_own_is_a_fighter_and_nothing_is_said(read, name):
    assert read(f"{PAIR}{name},12,1") == (["Ana", "Bo", name.lstrip("'")], [])


@pytest.mark.parametrize(
    "row", ["Average Fighter,15,3", "Average,12,1", "Overall,12,1", "Total Eclipse,12,1", "Max,21,5", "合計,31,7"]
)
def test_a_row_that_could_be_a_summary_stays_and_is_named(read, row):
    name = row.partition(",")[0]
    said = f"p.csv, row 4: '{name}' was read as a fighter. If it only sums up the others, delete the row."
    assert read(PAIR + row) == (["Ana", "Bo", name], [said])


@pytest.mark.parametrize("row", ["Total,30,6", "Total XP,450,", "Total Eclipse,31,7"])
def test_a_total_whose_label_and_numbers_disagree_is_refused_with_the_cure(refusal, read, write, row):
    name = row.partition(",")[0]
    assert refusal(write(PAIR + row, "p.csv")).startswith(f"p.csv, row 4: '{name}' could be a total or a fighter")
    assert read(f"{PAIR}'{row}") == (["Ana", "Bo", name], [])


@pytest.mark.parametrize("rows", ["Max,12,1\nTotal,43,8", "Max,21,5\nTotal,52,12", "Total,31,7\nMax,12,1"])
def test_a_fighter_called_max_may_stand_beside_a_total(read, rows):
    assert read(PAIR + rows)[0] == ["Ana", "Bo", "Max"]


@pytest.mark.parametrize("row", ["Party", "Average Joe", "Max"])
def test_a_name_or_a_heading_without_hp_is_refused(refusal, write, row):
    assert "a fighter needs 'hp'" in refusal(write(f"{PAIR}{row}\nOrc,3", "p.csv"))


@pytest.mark.parametrize("hps", [(7, 7, 7), (10, 10, 20), (10, 20, 15)])
def test_nothing_is_said_of_an_hp_that_happens_to_be_a_sum_or_a_mean(read, hps):
    assert read("Name,HP\nA,{}\nB,{}\nC,{}".format(*hps)) == (["A", "B", "C"], [])


def test_no_numbers_make_a_fighter_a_summary(read):
    rng = random.Random(1)
    for _ in range(150):
        names = rng.sample([*NAMES, "Ana", "Goblin", "Monsters"], rng.randint(1, 5))
        rows = "".join(f"{name},{rng.choice((10, 10, 15, 20))},{rng.randint(1, 2)}\n" for name in names)
        assert read(f"Name,HP,Str\n{rows}")[0] == names
