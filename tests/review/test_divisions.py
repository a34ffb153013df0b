import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from affray import Refused
from affray.dice.enumerator import chances
from affray.dice.parser import parse

MORE = """
stats: {size: 10}
properties: {rate: 0}
gear: {bow: {kind: ranged, rate: 2}}
"""


def levels(check, text):
    return [(each["level"], each["line"]) for each in check(text)["findings"] if each["kind"] == "division"]


def damage(formula):
    return f"formulas:\n  damage: {formula.replace('@', 'round_down(9 / (').replace(';', '))')}{MORE}"


@pytest.mark.parametrize("divisor", ["0", "2 - 2", "luck - luck", "0 * d6", "min(0, d6)"])
def test_a_divisor_that_is_always_zero_is_a_fault(check, divisor):
    assert levels(check, damage(f"@{divisor};")) == [("fault", 3)]


@pytest.mark.parametrize(
    "formula",
    [
        *("@luck;", "@d6 - 1;", "@hp;", "@d6 - d6;", "@size - 10;", "@weapon.rate;", "@total(item.armor);"),
        *("@max(0, luck);", "@round_down(size / 2);", "@successes(3d6, 5);", "@(luck)d6;", "@max_hp - hp;"),
        "if dex > 0 then @luck; else 0",
        "if luck >= 0 then @luck; else 0",
        "if luck > 0 then 0 else @luck + dex;",
        "if (d6) > 1 then @d6 - 1; else 0",
        "if luck > 0 or dex > 0 then @luck; else 0",
        "if ties is defender then @luck; else 0",
        "if weapon.kind is ranged then @weapon.rate; else 0",
        "@(if (d2) = 1 then 1 else 2) - (if (d2) = 1 then 1 else 2);",
    ],
)
def test_a_divisor_that_can_be_zero_is_a_warning(check, formula):
    assert levels(check, damage(formula)) == [("warning", 3)]


@pytest.mark.parametrize(
    "formula",
    [
        *("@max(1, luck);", "@max(hp, 1) * 2;", "@d6;", "@size;", "@max_hp;", "@luck + 1;", "@2 * d6 - 7;"),
        *("@max_hp - hp + 1;", "@round_up(size / 2);", "@if luck = 0 then 1 else luck;", "@1 + total(item.armor);"),
        "if luck then @luck; else 0",
        "if not hp then 0 else @hp;",
        "if luck > dex then @luck - dex; else 0",
        "if luck = dex then 0 else @dex - luck;",
        "if luck > 0 and dex > 0 then @luck * dex; else 0",
        "if luck > 0 or dex > 0 then @luck + dex; else 0",
        "luck > 2 and @luck - 2; > 1",
        "if armor > 0 then @armor; else 0",
        "if weapon.rate then @weapon.rate; else 0",
    ],
)
def test_a_divisor_that_is_guarded_or_never_zero_passes(check, formula):
    assert levels(check, damage(formula)) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("formulas: {share: round(9 / luck), damage: if luck then share else 0}", []),
        ("formulas: {share: round(9 / luck)}", [("warning", 2)]),
        ("strike: {damage: if natural > 1 then round(9 / (natural - 1)) else 0}", []),
        ("strike: {damage: round(9 / target.luck)}\nresults: {dud: {when: target.luck = 0}}", []),
        ("strike: {damage: if attacker.luck then round(9 / target.luck) else 0}", [("warning", 2)]),
        ("strike: {damage: round(9 / (attacker.armor - target.armor))}", [("warning", 2)]),
        ("rest: {hp: round(9 / mp)}", [("warning", 2)]),
        ("formulas: {damage: round(9 / damage) + round(9 / nonsense)}", []),
    ],
)
def test_a_guard_counts_across_formulas_and_results_for_the_same_fighter(check, text, expected):
    assert levels(check, text) == expected


FORMULAS = st.recursive(
    st.sampled_from(["0", "1", "2", "(-2)", "(d2)", "(d4)", "(2d3kl1)"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                *("({} + {})", "({} - {})", "({} * {})", "min({}, {})", "max({}, {})", "({} > {})", "({} or {})"),
                *("round_down({} / {})", "round({} / {})", "(if {} then {} else {})", "(({})d2)"),
            ]
        ),
        inner,
        inner,
        inner,
    ),
    max_leaves=9,
)


@settings(max_examples=60, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(FORMULAS)
def test_no_division_by_zero_that_the_dice_can_bring_is_missed(check, divisor):
    formula = f"round_up(9 / {divisor})"
    reported = levels(check, f"formulas:\n  damage: {formula}")
    try:
        chances(parse(formula))
    except Refused as refusal:
        assert reported or "zero" not in refusal.cause
    else:
        assert ("fault", 3) not in reported or " if " in formula.replace("(", " ") or " or " in formula
