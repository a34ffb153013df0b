"""The fight as it stands: the engine's numbers, with the names and sheets that they stand for."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from affray.dice.roller import Roller
from affray.encounter.entrants import Entrant
from affray.encounter.maps import Map
from affray.encounter.openness import SECRET
from affray.encounter.tactics import EVERY_SIDE, imposed_on
from affray.engine import health
from affray.engine.parts import HP, NOBODY, Ability
from affray.engine.plan import Plan
from affray.engine.state import REMOVED, Fighter, Side, State
from affray.files.node import Plain
from affray.program import pools
from affray.program.kits import Program, ground_of
from affray.program.stances import fighter_scope
from affray.rules.line_scope import effects_of
from affray.rules.model import OF_THE_TURN, PLAIN, Item, RuleSet, Sheet
from affray.rules.scopes import FighterScope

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


class Scene:
    def __init__(self, program: Program, plan: Map | None, sides: Sequence[str], players: str, distance: int) -> None:
        self.program = program
        self.rules: RuleSet = program.rules
        self.map = plan
        self.sides = list(sides)
        self.players = players
        self.openness = SECRET
        self.distance = distance
        self.names: list[str] = []
        self.former: dict[int, list[str]] = {}  # by fighter: the names that it has had, by which its link finds it
        self.former_names: list[str] = []  # the same from an older save, which does not say whose they were
        self.sheets: list[Sheet] = []  # one for each fighter
        self.hp_dice: list[str] = []  # likewise: what its HP was rolled from, if anything
        self.roster = Roster()
        self.initiatives: list[list[int]] = [[]]  # for each place: its initiative, then what breaks a tie
        self.blocks: set[int] = set()  # sides that the GM has made act together
        self.orders: dict[int, Order] = {}  # by fighter, and saved in its row
        self.sent: set[int] = set()  # those whose order came from their player, and is played with a player's sight
        self.words: dict[int, str] = {}  # by fighter: what it says as its order is played
        self.mid_order = False  # the order of the fighter whose turn it is has only what is left for this turn
        self.rested: dict[int, dict[str, Fraction]] = {}  # likewise: the hours so far, by the pool that they restore
        self.delegated_sides: set[int] = set()  # left to the tactic
        self.delegated: dict[int, bool] = {}  # by fighter, over what holds for its side
        # For those whose sheets name none. A save that names none is from before there was another.
        self.tactic = PLAIN
        self.imposed: dict[str, str] = {}  # by side, over that and the sheets
        self.basis: dict[str, Any] | None = None  # of the sensible tactic's plan, once that has played
        self.named: list[int] = []  # the fighters that the command under way has named
        self.bestiary: Mapping[str, Plain] = {}  # the encounter's own creatures, by name
        self.party: Mapping[str, Any] = {}  # what earlier fights have left that is not on the field: see table/party
        self.opener = NOBODY
        self.offer: Offer | None = None
        self.state = State(program, program.engine_rules, ground_of(plan), self.roster, [Side() for _ in sides])

    def enter(self, entrant: Entrant) -> Fighter:
        """Puts a fighter on the field, not yet in the order."""
        x, y = (entrant.at.x, entrant.at.y or 0) if entrant.at else (0, 0)
        kit, side = self.program.kit(entrant.sheet), self.side_number(entrant.side)
        full = pools.fresh(self.rules, entrant.sheet, kit.most, entrant.hp, entrant.mp)
        fighter = Fighter(len(self.roster), side, kit, full, x, y, entrant.holding, [])
        self.names.append(entrant.name)
        self.sheets.append(entrant.sheet)
        self.hp_dice.append(entrant.hp_dice)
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

    def summoned(self) -> dict[int, int]:
        """The summoner of each summoned ally, present or not. It is NOBODY for one that the GM brought in."""
        return {each.fighter: each.summoner for each in self.state.reserves}

    def effects(self) -> list[str]:
        """The conditions that a formula can ask about, besides the rule set's own."""
        borne = (self.program.boosts[clock.condition].name for each in self.roster.glance() for clock in each.clocks)
        return list(dict.fromkeys([*effects_of(dict.fromkeys(self.sheets)), *borne]))

    def is_block(self, side: int) -> bool:
        return self.rules.by_sides or side in self.blocks

    def is_delegated(self, fighter: Fighter) -> bool:
        return self.delegated.get(fighter.index, fighter.side in self.delegated_sides)

    def tactic_of(self, fighter: Fighter) -> str:
        return imposed_on(self.sides[fighter.side], self.imposed) or fighter.kit.sheet.tactic or self.tactic

    def impose(self, tactics: Mapping[str, str]) -> None:
        """One for every side replaces all that were imposed before."""
        self.imposed = ({} if EVERY_SIDE in tactics else self.imposed) | dict(tactics)

    def drop_plan(self) -> None:
        """Another is made when the sensible tactic next plays."""
        self.basis, self.state.plan, self.state.bands = None, Plan(), []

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

    def scope(self, fighter: Fighter, engaged_by: int | None = None) -> FighterScope:
        return fighter_scope(self.program, self.state, fighter, engaged_by=engaged_by)

    def stat(self, fighter: Fighter, name: str, engaged_by: int | None = None) -> int:
        scope = self.scope(fighter, engaged_by)
        return Roller().roll(scope.value(name), scope).value

    def shown_stats(self, fighter: Fighter, engaged_by: int) -> dict[str, int]:
        return {name: self.stat(fighter, name, engaged_by) for name, stat in self.rules.stats.items() if stat.shown}

    def pool(self, fighter: Fighter, name: str) -> tuple[int, int]:
        """What is left of one of the rule set's pools, and its most. A drained stat is as written, less the drain."""
        if name == self.rules.drained:
            most = self.sheets[fighter.index].stats[name]
            return most - fighter.pools[pools.DRAINED], most
        index = pools.index_of(self.rules, name)
        if self.rules.all_pools[name].part_of == OF_THE_TURN:
            return fighter.pools[index], max(fighter.pools[index], self.stat(fighter, f"max_{name}"))
        return fighter.pools[index], fighter.max_hp if index == HP else health.most(self.state, fighter, index)

    def condition(self, fighter: Fighter, number: int) -> str:
        """Its name, with its level if it has levels."""
        name, level = self.program.boosts[number].name, self.state.rules.conditions[number].level
        return name if level == NOBODY else f"{name} {fighter.pools[level]}"

    def ticks_before(self) -> int:
        """Those of earlier rounds, which a fighter's pool leaves out."""
        return max(0, self.state.round - 1) * self.rules.round_ticks

    def fill(self, fighter: Fighter, name: str, left: int) -> None:
        """Sets what `pool` gives, and nothing follows from that."""
        if name == self.rules.drained:
            fighter.pools[pools.DRAINED] = self.pool(fighter, name)[1] - left
        else:
            fighter.pools[pools.index_of(self.rules, name)] = left

    def uses_left(self, fighter: Fighter, ability: Ability) -> int | None:
        pool = pools.of_uses(self.rules, self.sheets[fighter.index]).get(ability.index)
        return None if pool is None else fighter.pools[pool]
