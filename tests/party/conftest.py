import pytest

POTION = "{name: potion, kind: heal, amount: 2, uses: 2}"
SHEETS = {
    "Ana": f"hp: 20, mp: 6, str: 2, initiative: 20, gear: [{{name: sword, kind: melee, damage: 3}}, {POTION}]",
    "Bo": "hp: 10, initiative: 10",
}


@pytest.fixture
def meet(play):
    """Ana and Bo fight an orc. A keyword gives a member another sheet, or with None leaves it out."""

    def meet(*commands, carry=None, rules="opposed-d20", foes="{name: Orc, hp: 9}", side="Party", save=None, **sheets):
        party = ", ".join(
            f"{{name: {name}, {sheet}}}" for name, sheet in (SHEETS | sheets).items() if sheet is not None
        )
        foes = foes.replace("hp:", "initiative: 1, hp:")
        text = f"rules: {rules}\ntactic: plain\nsides:\n  {side}: [{party}]\n  Foes: [{foes}]"
        return play(text, *commands, carry=carry, save=save)

    return meet


@pytest.fixture
def rows():
    """The party's whole sheets, by name."""
    return lambda fight: {row["name"]: row for row in fight.party().rows()}


@pytest.fixture
def told():
    """What the start of a fight says of the party."""
    return lambda fight: " ".join(each["text"] for each in fight.events if each["type"] in ("carry", "party"))
