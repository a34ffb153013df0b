"""The answer: a fight's odds, whichever way they were found."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

import numpy as np

from affray.engine import notes
from affray.engine.parts import NOBODY
from affray.kernel.exploring import ROUNDS_LISTED
from affray.kernel.futures import stalemate_cause
from affray.odds.plans import plans
from affray.odds.sheet_dice import chances_to_come
from affray.odds.tallies import Counted, Tally
from affray.rules.answers import offered
from affray.rules.model import BY_NOBODY
from affray.table.field.scene import Scene
from affray.table.party.members import lasting
from affray.table.view import tactics


@dataclass(frozen=True)
class FighterOdds:
    """As the fight ends, over the fights that do. Each is None if none does."""

    name: str
    side: str
    down: float | None  # the chance of being at 0 HP, the dead included
    dead: float | None
    hp: float | None  # the mean. This and the next are None where there is no HP.
    damage: float | None  # the mean HP that its strikes take, from here on
    sheet: str  # the name of the first on its side who has the same sheet
    # How often each occurs from here on, on average. They are empty if no fight that ends was counted.
    uses: dict[str, float]  # of its weapons and actions
    manoeuvres: dict[str, float]
    results: dict[str, float]  # of its strikes
    conditions: dict[str, float]  # those that it ever gains
    reactions: dict[str, float]  # and options of a choice: those of its sheet, and any others that it ever takes
    comes: float = 1.0  # the chance, if its count is rolled. The figures above take one who does not as 0.


@dataclass(frozen=True)
class MemberOdds:
    """One of the party, over the days that have won a fight and all before it."""

    name: str
    down: float
    dead: float
    left: dict[str, tuple[float, float | None]]  # the mean and the most, by the label of a pool or a thing with uses


@dataclass(frozen=True)
class StageOdds:
    """One fight of a day."""

    name: str
    rest: float  # the hours before it
    won: float  # the chance of having won it and all before it
    ends_here: float  # the chance of getting to it and not winning
    won_if_reached: float | None
    rounds: float | None
    plan: str  # the party's
    party: list[MemberOdds]
    changes: str  # who is new, sits out or returns, in words


@dataclass(frozen=True)
class Odds:
    method: Literal["exact", "simulated"]
    fights: int | None
    win: dict[str, float]
    no_winner: float  # a truce, or the last two dying together
    stalemate: float  # proved never to end
    stalemate_cause: str | None
    unfinished: float  # simulated fights that were given up, with no such proof
    margin: float
    cut_off: float  # at most this is the chance that a die explodes further than exact odds follow it
    rounds: float | None
    by_round: dict[int, float]  # of the fights that end; what it lacks of 1 ends later than its last round
    fighters: list[FighterOdds]
    tactic: dict[str, str]  # by side
    plan: dict[str, str]  # likewise: how it fights, in a sentence or two
    counted: int | None  # in a simulation, the fights in which the fighters' uses, results and conditions were counted
    stopped: str | None = None  # why a simulation fell short of what was asked
    hp_label: str = "HP"  # empty where there is none
    stages: list[StageOdds] = field(default_factory=list)  # of a day

    @property
    def undecided(self) -> float:
        """The chance that nobody wins, for whatever reason."""
        return self.no_winner + self.stalemate + self.unfinished

    def plain(self) -> dict[str, Any]:
        """What `affray odds --json` prints."""
        return asdict(self)


def figures(
    scene: Scene, tally: Tally, simulated: bool, stopped: str | None = None, counted: Counted | None = None
) -> Odds:
    total, ended, state = tally.total, float(tally.wins.sum()), scene.state
    began = state.ended_in if state.ending else state.round
    means = (tally.fighters / ended).tolist() if ended else [[None] * 4] * len(tally.fighters)
    stuck = int(tally.stalemate.argmax())
    cause = "the fight was called off" if state.ending else stalemate_cause(stuck)
    listed = np.flatnonzero(tally.by_round[:ROUNDS_LISTED]).tolist() if ended else []
    return Odds(
        method="simulated" if simulated else "exact",
        fights=round(total) if simulated else None,
        win=dict(zip(scene.sides, (tally.wins[:-1] / total).tolist(), strict=True)),
        no_winner=float(tally.wins[-1] / total),
        stalemate=float(tally.stalemate.sum() / total),
        stalemate_cause=cause if tally.stalemate.any() else None,
        unfinished=tally.unfinished / total,
        margin=tally.margin if simulated else 0.0,
        cut_off=tally.cut_off,
        rounds=began + tally.rounds / ended if ended else None,
        by_round={began + at: float(tally.by_round[at] / ended) for at in listed},
        fighters=(fighters := _fighters(scene, means, counted)),
        tactic=tactics(scene),
        plan=plans(
            scene, {index: each.uses | each.manoeuvres for index, each in zip(lasting(scene), fighters, strict=True)}
        ),
        counted=round(counted.fights if counted else 0) if simulated else None,
        stopped=stopped,
        hp_label=scene.rules.all_pools["hp"].label * scene.rules.has_hp,
    )


def _fighters(scene: Scene, means: list[Any], counted: Counted | None) -> list[FighterOdds]:
    """A summoned ally has no fate to tell of. What it deals counts as its summoner's."""
    program, found, sheets = scene.program, [], dict[object, str]()
    results, conditions = ([each.name for each in some] for some in (scene.rules.results, program.boosts))
    nothing: list[list[list[float]]] = [[[]] * notes.KINDS] * len(means)
    occurred = (counted.occurred.T / counted.fights).tolist() if counted and counted.fights else nothing
    for ally, summoner in scene.summoned().items():
        if summoner != NOBODY and means[ally][3]:
            means[summoner][3] += means[ally][3]
    comes = chances_to_come(scene)
    for index in lasting(scene):
        name, side, sheet, kinds = scene.names[index], scene.roster[index].side, scene.sheets[index], occurred[index]
        down, dead, hp, damage = means[index] if scene.rules.has_hp else (*means[index][:2], None, None)
        taken, own = _by_name(program.linker.listing.options, kinds[notes.OPTION]), offered(sheet.triggers)
        usable = () if scene.rules.order == BY_NOBODY else sheet.usable
        fighter = FighterOdds(
            *(name, scene.sides[side], down, dead, hp, damage, sheets.setdefault((side, sheet), name)),
            uses=_by_name([item.name for item in usable], kinds[notes.ABILITY]),
            manoeuvres=_by_name(program.keys.manoeuvres, kinds[notes.MANOEUVRE]),
            results=_by_name(results, kinds[notes.RESULT]),
            conditions={word: mean for word, mean in _by_name(conditions, kinds[notes.CONDITION]).items() if mean},
            reactions={word: mean for word, mean in taken.items() if mean or word in own},
            comes=comes.get(index, 1.0),
        )
        found.append(fighter)
    return found


def _by_name(names: Iterable[str], means: list[float]) -> dict[str, float]:
    """Things of one name are counted together."""
    named: dict[str, float] = {}
    for name, mean in zip(names, means, strict=False):
        named[name] = named.get(name, 0.0) + mean
    return named
