import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

import affray
from affray.cli.help import EXAMPLES
from affray.cli.prompt import Completions

SHAPED = """
rules: three-actions
map: "......\\n......\\n......"
sides:
  A:
    - name: Aldric
      hp: 20
      initiative: 2
      gear: [shield]
      actions: [raise shield, {name: fireball, kind: ranged, damage: 6, area: 1}]
      at: [0, 0]
  B: {name: Keeper, hp: 20, initiative: 1, at: [1, 0]}
"""


@pytest.fixture
def fight():
    """The crypt, on the mage's turn, with the Keeper beside her."""
    fight = affray.load("crypt", seed=1)
    for command in ("initiative Ilse dice 20", "set Ilse initiative 30", "set Keeper at [1, 1]"):
        fight.do(command)
    while fight.turn != "Ilse":
        fight.do("pass")
    return fight


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("att", ["attack"]),
        ("qu", ["quit"]),
        ("help fl", ["help flank", "help flee", "help floor"]),
        ("attack k", ["attack Keeper"]),
        ("attack skeleton ", [f"attack Skeleton {number}" for number in (1, 2, 3)]),
        ("attack Keeper ", ["attack Keeper with", "attack Keeper dice"]),
        ("attack Keeper with fr", ["attack Keeper with frost"]),
        ("use frost on ke", ["use frost on Keeper"]),
        ("set Ilse lu", ["set Ilse luck"]),
        ("effect Ilse fl", ["effect Ilse flanked"]),
        ("add Rat to u", ["add Rat to Undead"]),
        ("add s", ["add Sable", "add Skeleton", "add Sewer Rat"]),
        ("add hill o", ["add Hill Ogre"]),
        ("add Chief ", ["add Chief to"]),
        ("add Chief to Undead li", ["add Chief to Undead like"]),
        ("add Chief to Undead like bo", ["add Chief to Undead like Bog Witch"]),
        ("fix 1 attack k", ["fix 1 attack Keeper"]),
        ("fix 1 to 2 closer Keeper then att", ["fix 1 to 2 closer Keeper then attack"]),
        ("closer Keeper then attack k", ["closer Keeper then attack Keeper"]),
        ("nar", ["narrate"]),
        ("say il", ["say Ilse"]),
        ("openness t", ["openness totals"]),
        ("nonsense k", []),
    ],
)
def test_completion_offers_what_can_come_next(fight, typed, lines):
    offers = Completions(fight).get_completions(Document(typed), CompleteEvent())
    assert [typed[: len(typed) + each.start_position] + each.text for each in offers] == lines


@pytest.mark.parametrize("example", [example for examples in EXAMPLES.values() for example in examples])
def test_every_example_in_the_help_can_be_played(fight, play, example):
    word = example.split()[0]
    if word == "clash":
        fight = play("{rules: side-totals, sides: {A: {name: Al, hp: 9, dice: 2}, B: {name: Bo, hp: 9, dice: 2}}}")
    elif word in ("accept", "answer") or "frightened" in example or "fireball" in example:
        fight = play(SHAPED, *["use raise shield", "pass", "attack Aldric dice 15"] * (word == "accept"))
    elif word in ("rest", "meditate"):
        fight.do("stalemate")
    before = fight.version
    fight.do(example)
    assert fight.version == before + 1


def test_completion_offers_reactions_answers_and_pools(play):
    completions = Completions(play(SHAPED, "use raise shield", "pass", "attack Aldric dice 15"))
    for typed, word in (
        ("accept b", "block"),
        ("answer Aldric b", "block"),
        ("answer Aldric block al", "always"),
        ("adjust Keeper fr", "frightened"),
    ):
        assert word in [each.text for each in completions.get_completions(Document(typed), CompleteEvent())]
