import shutil
from pathlib import Path

import pytest

import affray
from affray.encounter.reader import load_encounter

FOES = "[{name: Rat, hp: 6, count: 2, spd: 4, str: 4}]"


@pytest.fixture
def saved(tmp_path):
    """Copies a file that a spreadsheet program saved into the test's folder."""
    return lambda name: Path(shutil.copy(Path(__file__).with_name("saved") / name, tmp_path))


@pytest.fixture
def encounter(write):
    """An encounter whose party is a roster's file, or YAML."""

    def encounter(party):
        party = party.name if isinstance(party, Path) else party
        return write(f"rules: luck-d5\nsides:\n  Party: {party}\n  Foes: {FOES}\n")

    return encounter


@pytest.fixture
def refusal(encounter, tmp_path):
    def refusal(party):
        with pytest.raises(affray.Refused) as raised:
            affray.load(encounter(party))
        return str(raised.value).replace(f"{tmp_path}/", "")

    return refusal


@pytest.fixture
def told(encounter, tmp_path):
    """The party's sheets by name, and the notices that reading them gave."""

    def told(party):
        with affray.collect_notices() as notices:
            entrants = load_encounter(encounter(party)).entrants
        sheets = {each.name: each.sheet for each in entrants if each.side == "Party"}
        return sheets, [notice.replace(f"{tmp_path}/", "") for notice in notices]

    return told


@pytest.fixture
def sheets():
    """Each fighter's wounds and what the `sheet` command says of it."""

    def sheets(fight):
        fighters = sorted(fight.standing()["fighters"], key=lambda each: each["name"])
        said = [[event["text"] for event in fight.do(f'sheet "{each["name"]}"')] for each in fighters]
        return [(each["name"], each["side"], each["hp"], each["mp"]) for each in fighters], said

    return sheets
