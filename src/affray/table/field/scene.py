"""The fight as it stands: the flow's numbers, with the names and sheets that they stand for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from affray.encounter.maps import Map
from affray.encounter.reader import Entrant
from affray.flow import melee, space
from affray.flow.state import NOBODY, REMOVED, Ability, Blow, Fighter, Place, Side, State
from affray.rules.model import Boost, Item, RuleSet, Sheet
from affray.rules.scopes import FighterScope, StrikeScope
from affray.table.field.kits import Outfitter, ground_of

STATUSES = ("standing", "down", "dead", "fled", "surrendered", "removed")
ENDINGS = (None, "defeat", "flight", "surrender", "truce", "stalemate")
Ordered = list[str | int]  # a command, with each fighter's number in place of its name
Order = list[list[Ordered]]  # the choices, best first, each being the commands of a turn


class Offer(NamedTuple):
    what: str  # "surrender" or "truce"
    by: int


class Roster(list[Fighter]):
    """Notes which fighters are reached for, so that a command in a large fight saves only those."""

    def __init__(self) -> None:
        self.touched: set[int] = set()

    def __getitem__(self, index: Any) -> Any:
        self.touched.add(index)
        return super().__getitem__(index)

    def __iter__(self) -> Iterator[Fighter]:
        self.touched.update(range(len(self)))
        return super().__iter__()

    def glance(self) -> Iterator[Fighter]:
        """Everyone, to be read and not changed, so that nobody is noted."""
        return super().__iter__()


class Absent:
    """The referee between commands."""

    def strike(self, attacker: Fighter, ability: Ability, target: Fighter, number: int) -> Blow:
        raise AssertionError("no command is under way")

    def healing(self, healer: Fighter, ability: Ability) -> int:
        raise AssertionError("no command is under way")

    def pick(self, choices: int) -> int:
        raise AssertionError("no command is under way")

    def tell(self, news: int, fighter: int, number: int) -> None:
        pass


@dataclass
class Stance:
    """One fighter's answers to a formula's questions."""

    scene: "Scene"
    fighter: Fighter
    engaged_by: int | None = None  # where the caller has counted it already

    def number(self, name: str) -> int:
        if name != "engaged_by":
            return int(getattr(self.fighter, name))
        return melee.engaged_by(self.scene.state, self.fighter) if self.engaged_by is None else self.engaged_by

    def conditions(self) -> Sequence[Boost]:
        return [self.scene.outfitter.boosts[clock.condition] for clock in self.fighter.clocks]


class Gap(NamedTuple):
    strike_number: int
    distance: int

    def number(self, name: str) -> int:
        return int(getattr(self, name))


class Scene:
    def __init__(
        self, outfitter: Outfitter, plan: Map | None, sides: Sequence[str], players: str, distance: int
    ) -> None:
        self.outfitter = outfitter
        self.rules: RuleSet = outfitter.rules
        self.map = plan
        self.sides = list(sides)
        self.players = players
        self.distance = distance
        self.names: list[str] = []
        self.former_names: list[str] = []  # so that no newcomer takes the number of one who was renamed
        self.sheets: list[Sheet] = []  # one for each fighter
        self.roster = Roster()
        self.initiatives: list[list[int]] = [[]]  # for each place: its initiative, then what breaks a tie
        self.blocks: set[int] = set()  # sides that the GM has made act together
        self.orders: dict[int, Order] = {}  # by fighter, and saved in its row
        self.rested: dict[int, dict[str, Fraction]] = {}  # likewise: the hours so far, by the pool that they restore
        self.delegated_sides: set[int] = set()  # left to the tactic
        self.delegated: dict[int, bool] = {}  # by fighter, over what holds for its side
        self.named: list[int] = []  # the fighters that the command under way has named
        self.opener = NOBODY
        self.offer: Offer | None = None
        self.state = State(
            referee=Absent(),
            ground=ground_of(plan),
            conditions=outfitter.conditions,
            on_falling=outfitter.effects(self.rules.down),
            on_flanking=outfitter.effects(self.rules.flank),
            flank_needs_ally=int(self.rules.flank_needs_ally),
            aid_adds=self.rules.aid_adds,
            falls_at_zero=int("fells" not in self.rules.strike),
            fighters=self.roster,
            sides=[Side() for _ in sides],
            order=[Place()],
            every_turn=Place(),
            volley=[],
        )

    def enter(self, entrant: Entrant) -> Fighter:
        """Puts a fighter on the field, not yet in the order."""
        x, y = (entrant.at.x, entrant.at.y or 0) if entrant.at else (0, 0)
        kit, side = self.outfitter.kit(entrant.sheet), self.side_number(entrant.side)
        used = [0] * len(kit.abilities)
        fighter = Fighter(len(self.roster), side, kit, entrant.hp, entrant.mp, x, y, entrant.holding, used, [])
        self.names.append(entrant.name)
        self.sheets.append(entrant.sheet)
        self.roster.append(fighter)
        self.roster.touched.add(fighter.index)
        return fighter

    def side_number(self, name: str) -> int:
        """A side that is not there yet is made."""
        if name not in self.sides:
            self.sides.append(name)
            self.state.sides.append(Side())
        return self.sides.index(name)

    @property
    def current(self) -> Fighter:
        return self.state.fighters[self.state.turn]

    def present(self) -> list[int]:
        """Everyone who has not been removed."""
        return [fighter.index for fighter in self.roster.glance() if fighter.status != REMOVED]

    def is_block(self, side: int) -> bool:
        return self.rules.by_sides or side in self.blocks

    def is_delegated(self, fighter: Fighter) -> bool:
        return self.delegated.get(fighter.index, fighter.side in self.delegated_sides)

    def name(self, fighter: Fighter) -> str:
        return self.names[fighter.index]

    def number_of(self, name: str) -> int:
        """Of those who have had the name, the one who has not been removed, or else the last."""
        number = self.names.index(name)
        while list.__getitem__(self.roster, number).status == REMOVED and name in self.names[number + 1 :]:
            number = self.names.index(name, number + 1)
        return number

    def item(self, fighter: Fighter, ability: Ability) -> Item:
        return self.sheets[fighter.index].usable[ability.index]

    def spot(self, fighter: Fighter) -> list[int]:
        return [fighter.x, fighter.y] if self.map else [fighter.x]

    def scope(self, fighter: Fighter, ability: Ability | None = None) -> FighterScope:
        using = self.item(fighter, ability) if ability else None
        return FighterScope(self.rules, self.sheets[fighter.index], Stance(self, fighter), using)

    def strike_scope(self, attacker: Fighter, ability: Ability, target: Fighter, number: int) -> StrikeScope:
        gap = Gap(number, space.distance(attacker, target))
        return StrikeScope(self.rules, self.scope(attacker, ability), self.scope(target), gap)
