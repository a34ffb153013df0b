"""What the sensible tactic knows of a fight. `table/planning/` makes it beforehand, and it then stays as it is.

Toughness is how many turns of an average foe it takes to fell someone, and threat is how much toughness a fighter
takes off its foes in a turn. A table by level has an entry for each step of HP.
"""

from dataclasses import dataclass, field

from affray.engine.parts import NOBODY
from affray.native.marks import PythonOnly, Shape
from affray.rules.model import Boost

# The stances. One who keeps clear moves off only if that takes it beyond every foe's next strike.
CLOSES, KEEPS_CLEAR, KEEPS_AWAY, STANDS = range(4)
USUAL = 16  # a keenness or a priority that changes nothing
ONLY_THE_FALLEN, NEVER = range(1 << 29, (1 << 29) + 2)  # as a ration's numbers, both are more than any wound or pool


@dataclass(slots=True)
class Kind:
    """Fighters who are alike as targets."""

    shift: int  # from HP to a level,
    reserve: int  # after this is added, for rounding and for those who stand at 0 HP
    toughness: list[float]  # by level
    slope: float  # for each level past the last


@dataclass(slots=True, eq=False)
class Option:
    """What one of a fighter's abilities is good for."""

    row: int = 0  # where its fighter's levels begin in `worth` and `exposure`, while this is in hand
    strikes: float = 1.0
    worth: list[float] = field(default_factory=list)  # of an attack: the toughness that one strike takes, by level
    amounts: list[int] = field(default_factory=list)  # of a heal, equally likely
    # Of the condition that it gives: the chance that it takes hold, and its rounds.
    takes: float = 0.0
    rounds: int = 0
    kills: int = 0  # when those are up
    keenness: int = USUAL
    when_hurt: int = USUAL  # a further keenness, at half the fighter's HP or less
    window: int = (
        0  # it is for targets with at most so many eighths of their HP, or if negative with more, and no others
    )
    patience: int = 0  # a heal waits for a wound of so many sixteenths of its size, unless its target is about to fall
    # The rest are for a scripted fight.
    time: float = 1.0  # the turns that a use takes
    typical: float = 0.0  # the toughness that it is usually worth
    fades: list[float] = field(default_factory=list)  # the share of an attack that is left after so many in the turn
    # What follows for its target: first from the use itself, and then in each round.
    hp: list[float] = field(default_factory=list)
    stuns: list[float] = field(default_factory=list)  # the turns lost
    leaves: int = NOBODY  # the condition that its steps give, as a place in `Plan.conditions`
    pool: int = NOBODY  # which it refills,
    restores: float = 0.0  # by so much
    own: float = 0.0  # the HP that its user gains
    guess: float = 0.0  # the toughness that it is taken to be worth, if none of those shows what it is for


@dataclass(slots=True, eq=False)
class Response:
    """When a reaction, or an option of a choice, is taken."""

    keenness: int = USUAL
    least: int = 0  # damage, unless less would take all the fighter's HP
    window: int = 0  # as an option's, but of the fighter's own HP
    offered: PythonOnly[bool] = False  # in trial fights,
    at_stake: PythonOnly[int] = 0  # with so much damage on average


@dataclass(slots=True, eq=False)
class Ration:
    """How a pool that outlasts the fight is spent, where there are more fights to come."""

    pool: int
    kept: int = 0  # so much of it is held back,
    unless: int = USUAL  # unless the foes have at least so many sixteenths of the side's strength
    tends: int = NEVER  # afterwards it goes on the fallen, and on wounds of so many sixteenths of a heal's size


@dataclass(slots=True, eq=False)
class Conduct:
    """How those of one side who share a sheet fight."""

    kind: int
    threat: float
    options: list[Option]  # by ability
    tried: Shape[list[int]]  # the abilities that no other outdoes in every way
    priorities: int = 0  # where its side's begin
    band: int = 0  # its own, and the range of its side's
    first_band: int = 0
    end_band: int = 0
    harmless: int = 0  # none of its attacks can hurt any foe
    presses: int = 1  # its best attack is made from close by
    stance: int = CLOSES
    moving: float = 0.0  # the turns that a move takes, if it takes the place of an action
    idle: int = 0  # it has no turns
    responses: list[Response] = field(default_factory=list)  # as `Plan.named` has the options
    rations: Shape[list[Ration]] = field(default_factory=list)
    as_plain: int = 0  # in a day, where that leaves the party better off


@dataclass(slots=True, eq=False)
class Priority:
    weight: int = USUAL


@dataclass(slots=True)
class Plan:
    kinds: list[Kind] = field(default_factory=list)
    conducts: list[Conduct] = field(default_factory=list)
    exposure: list[float] = field(default_factory=list)  # the toughness that an average foe's turn takes, by level
    priorities: list[Priority] = field(default_factory=list)  # by side, and then by the foe's kind
    weighs: Shape[int] = 0  # somebody has more to choose than the weakest foe and one weapon
    # By condition and then by its bearer's kind: the share by which it raises the harm that the bearer deals and takes.
    # Each scene has its own, since it numbers conditions in its own way, and may later meet more.
    dealt: list[float] = field(default_factory=list)
    taken: list[float] = field(default_factory=list)
    raised: PythonOnly[dict[Boost, tuple[list[float], list[float]]]] = field(default_factory=dict)  # the same by name
    conditional: Shape[int] = 0  # there are any
    banded: Shape[int] = 0  # some side has more than one kind, so the state keeps a ranking for each
    in_a_day: Shape[int] = 0  # with more fights to come
    waits: int = 0  # the foes all come on by themselves, so standing still cannot stall the fight
    named: PythonOnly[list[str]] = field(default_factory=list)  # the reactions and options
    # Each scene has its own of these too: its number for each in `raised`, and where each of its options is in `named`.
    conditions: list[int] = field(default_factory=list)
    options: list[int] = field(default_factory=list)


def level_at(kind: Kind, hp: int) -> int:
    return min((hp + kind.reserve) >> kind.shift, len(kind.toughness) - 1)


def toughness_at(kind: Kind, hp: int) -> float:
    return kind.toughness[level_at(kind, hp)] + (((hp + kind.reserve) >> kind.shift) - level_at(kind, hp)) * kind.slope
