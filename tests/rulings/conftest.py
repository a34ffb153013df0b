"""Short fights to try one rule on.

`d5(Ana="str: 4", Bo="")` makes one fighter of each keyword, on the side named by its first letter. They have 20 HP and
initiatives 90, 80, 70 and so on, in the order written, unless their sheets say otherwise. The tactic is `plain`.
"""

from functools import partial

import pytest
import yaml

import affray


class Table:
    def __init__(self, fight):
        self.fight = fight

    def __getitem__(self, name):
        return next(each for each in self.fight.show()["fighters"] if each["name"] == name)

    def do(self, *commands):
        for command in commands:
            self.fight.do(command)
        return self

    def events(self, command, kind):
        return [event for event in self.fight.do(command) if event["type"] == kind]

    def strikes(self, command, key):
        """One detail of each strike that a command makes."""
        return [event[key] for event in self.events(command, "strike")]

    def strike(self, command):
        (only,) = self.events(command, "strike")
        return only

    def skip(self, turns):
        """Passes that many turns, and says whose they were."""
        return " ".join(self.events("pass", "pass")[0]["fighter"] for _ in range(turns))

    def turns_while(self, name, condition):
        """Passes until a fighter is out of a condition, and says whose turns those were."""
        turns = []
        while condition in self[name]["conditions"] and len(turns) < 50:
            turns.append(self.skip(1))
        return " ".join(turns)

    def refuses(self, command, reason):
        before = self.fight.show()
        with pytest.raises(affray.Refused, match=reason):
            self.fight.do(command)
        assert self.fight.show() == before

    @property
    def outcome(self):
        return self.fight.ending, self.fight.winner


@pytest.fixture
def table(play):
    def table(rules, top="", *, seed=1, in_order=True, **sheets):
        sides = {}
        for number, (name, sheet) in enumerate(sheets.items()):
            usual = {"name": name, "hp": 20} | ({"initiative": 90 - 10 * number} if in_order else {})
            own = yaml.safe_load(f"{{{sheet}}}")
            keys = [f"{key}: {value}" for key, value in usual.items() if key not in own]
            sides.setdefault(name[0], []).append("{" + ", ".join(filter(None, [*keys, sheet])) + "}")
        rows = "".join(f"  {side}: [{', '.join(fighters)}]\n" for side, fighters in sorted(sides.items()))
        tactic = "" if "tactic" in top else "\n" * bool(top) + "tactic: plain"
        return Table(play(f"rules: {rules}\n{top}{tactic}\nsides:\n{rows}", seed=seed))

    return table


@pytest.fixture
def d5(table):
    return partial(table, "luck-d5")


@pytest.fixture
def d20(table):
    return partial(table, "opposed-d20")


@pytest.fixture(params=["luck-d5", "opposed-d20"])
def either(request, table):
    return partial(table, request.param)
