"""The fight that a plan is made for, in an order that follows from the sheets and not from the file."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby

from affray.encounter.entrants import Entrant
from affray.encounter.maps import Spot
from affray.engine import indexes
from affray.engine.parts import BEST, NOBODY, SENSIBLE
from affray.engine.plan import Plan
from affray.engine.state import DOWN, Clock, Fighter, Place, Side
from affray.limits import FIGHTERS
from affray.program.kits import Program
from affray.rules.model import PLAIN, Boost, Sheet
from affray.rules.triggers import saved_condition
from affray.table.field import summoning
from affray.table.field.directing import direct
from affray.table.field.scene import Scene
from affray.table.planning.basis import Stood, basis_of

MOST_KINDS = 24  # past this, sheets with about the same HP are taken for one kind as targets
Likeness = tuple[int, tuple[int, ...], str, bool]


@dataclass(eq=False)
class Troop:
    """Those of one side who share a sheet. Sides and fighters have their numbers in the muster."""

    side: int
    members: list[int] = field(default_factory=list)
    model: "Troop" = field(init=False)  # itself, or its like on an earlier side that is just the same
    kind: int = 0


def _digest(thing: object) -> str:
    return hashlib.sha256(ascii(thing).encode()).hexdigest()


@lru_cache(maxsize=FIGHTERS)
def _sheet_digest(sheet: Sheet) -> str:
    return _digest(replace(sheet, source={}, notes="", hidden=False))


def _likeness(scene: Scene, fighter: Fighter) -> Likeness:
    """Its numbers come first, so that one more thing on a sheet seldom changes the order, and with it the dice."""
    sheet = fighter.kit.sheet
    return sheet.max_hp, tuple(sheet.stats.values()), _sheet_digest(sheet), scene.tactic_of(fighter) == PLAIN


class Muster:
    def __init__(self, scene: Scene) -> None:
        basis = scene.basis or basis_of(scene)
        self._scene, self._opener = scene, NOBODY if basis["round"] else scene.opener
        self._stood = stood = [Stood(*each) for each in basis["fighters"]]
        sides: dict[str, list[tuple[Likeness, str, str, int]]] = {}
        callers = {each.fighter: each.summoner for each in scene.state.reserves if each.ability != NOBODY}
        statuses = [stood[callers.get(index, index)].status for index in range(len(stood))]
        for each in (each for each in scene.roster.glance() if statuses[each.index] <= DOWN):
            entry = _likeness(scene, each), ascii(stood[each.index][:-2]), scene.name(each), each.index
            sides.setdefault(scene.sides[each.side], []).append(entry)
        makeup = {side: sorted(entry[:2] for entry in entries) for side, entries in sides.items()}
        self.sides = sorted(sides, key=lambda side: (makeup[side], side))
        self.crowded = len(scene.sides) > 2  # even if only two have anyone left
        self._indexes: list[int] = []  # in the scene
        self._troops: dict[tuple[str, Likeness], Troop] = {}
        self.models: list[Troop] = []
        for _, twins in groupby(enumerate(self.sides), lambda each: makeup[each[1]]):
            models: dict[Likeness, Troop] = {}
            for number, side in twins:
                for likeness, _, _, _ in sorted(sides[side]):
                    troop = self._troops.setdefault((side, likeness), Troop(number))
                    troop.model = models.setdefault(likeness, troop)
                # Where a side acts as one, it does so in the file's order, which is then part of the fight.
                for likeness, _, _, index in sides[side] if scene.rules.by_sides else sorted(sides[side]):
                    self._troops[side, likeness].members.append(len(self._indexes))
                    self._indexes.append(index)
            self.models += models.values()
        self.troops, self.kinds = list(self._troops.values()), min(len(self.models), MOST_KINDS)
        kinds = {model: at * self.kinds // len(self.models) for at, model in enumerate(self.models)}
        for troop in self.troops:
            troop.kind = kinds[troop.model]
        fighters = [(scene.names[index], stood[index], index == self._opener) for index in self._indexes]
        ground = scene.map and scene.map.plain()
        troops = [(*key, len(troop.members)) for key, troop in self._troops.items()]
        self.key = _digest((json.dumps(scene.rules.source), ground, self.crowded, troops, fighters))

    def staged(self) -> Scene:
        """A scene of its own, with initiative still to be rolled."""
        old = self._scene
        scene = Scene(Program(old.rules), old.map, self.sides, old.players, old.distance)
        scene.tactic, scene.imposed = old.tactic, old.imposed
        for index in self._indexes:
            was, side = self._stood[index], old.sides[list.__getitem__(old.roster, index).side]
            entrant = Entrant(old.names[index], side, old.sheets[index], 0, 0, was.holding, Spot(was.x, was.y), "")
            fighter = scene.enter(entrant)
            fighter.status, fighter.pools = was.status, list(was.pools)
            for name, adds, fatal, moment, left, *does in was.conditions:
                given = name, tuple(adds.items()), fatal
                condition = scene.program.number(saved_condition(old.rules, *given, *does) if does else Boost(*given))
                fighter.clocks.append(Clock(condition, moment or len(self._indexes), left))
            scene.opener = fighter.index if index == self._opener else scene.opener
        numbers = {NOBODY: NOBODY} | {index: number for number, index in enumerate(self._indexes)}
        for each in (each for each in old.state.reserves if each.fighter in numbers):
            summoning.enrol(scene, numbers[each.fighter], numbers[each.summoner], each.origin)
        scene.state.order[:0] = [Place(index) for index in range(len(scene.roster))]
        indexes.rebuild(scene.state)
        direct(scene)
        for fighter in scene.roster:
            fighter.tactic = SENSIBLE if fighter.tactic == BEST else fighter.tactic  # which cannot be simulated
        return scene

    def install(self, scene: Scene, plan: Plan) -> None:
        """In the scene that was mustered or the staged one. Whoever was out takes any conduct, and never acts by it."""
        conducts = {key: at for at, key in enumerate(self._troops)}
        for fighter in scene.roster.glance():
            fighter.conduct = conducts.get((scene.sides[fighter.side], _likeness(scene, fighter)), 0)
        bands = plan.conducts[-1].end_band * plan.banded
        conditions = list(map(scene.program.number, plan.raised))
        options = [
            plan.named.index(each) if each in plan.named else NOBODY for each in scene.program.linker.listing.options
        ]
        nothing = [0.0] * self.kinds, [0.0] * self.kinds
        raised = [plan.raised.get(boost, nothing) for boost in scene.program.boosts] if plan.raised else []
        dealt, taken = [each for at, _ in raised for each in at], [each for _, at in raised for each in at]
        plan = replace(plan, dealt=dealt, taken=taken, conditions=conditions, options=options)
        scene.state.plan, scene.state.bands = plan, [Side() for _ in range(bands)]
        indexes.rebuild(scene.state)
