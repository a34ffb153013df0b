"""Boils rule sets, sheets and maps down to the numbers that the flow works with."""

from affray.dice.roller import Roller
from affray.encounter.maps import Map
from affray.flow.state import (
    ATTACK,
    BUFF,
    HEAL,
    OWN_TURN_ENDS,
    OWN_TURN_STARTS,
    PENALTY,
    ROUNDS,
    TURNS,
    UNLIMITED,
    Ability,
    Condition,
    Effect,
    Ground,
    Kit,
)
from affray.rules.model import AIMS, COUNTS, FLANKS, UNOPPOSED, Boost, Item, RuleSet, Sheet, Timed, Written
from affray.rules.scopes import FighterScope, Fresh

MOMENTS = dict(zip(COUNTS, (ROUNDS, TURNS, OWN_TURN_STARTS, OWN_TURN_ENDS), strict=True))
_DOES = dict(zip(UNOPPOSED, (HEAL, BUFF, PENALTY), strict=True))


class Outfitter:
    """Makes kits, and numbers each condition as it first meets it."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.boosts: list[Boost] = []
        self.conditions: list[Condition] = []
        self._numbers: dict[Boost, int] = {}
        self._kits: dict[Sheet, Kit] = {}

    def number(self, boost: Boost) -> int:
        if boost not in self._numbers:
            self._numbers[boost] = len(self.boosts)
            self.boosts.append(boost)
            adds = dict(boost.adds)
            self.conditions.append(Condition(int(boost.fatal), adds.get("speed", 0), adds.get("attacks", 0)))
        return self._numbers[boost]

    def effects(self, *timed: Timed | None) -> list[Effect]:
        return [Effect(self.number(each.condition), MOMENTS[each.counts], each.lasts) for each in timed if each]

    def kit(self, sheet: Sheet) -> Kit:
        if sheet not in self._kits:
            scope = FighterScope(self.rules, sheet, Fresh(sheet))
            armed = any(item.is_weapon for item in sheet.usable[:-1])
            self._kits[sheet] = Kit(
                max_hp=sheet.max_hp,
                max_mp=sheet.max_mp,
                speed=Roller().roll(scope.value("speed"), scope).value,
                attacks=Roller().roll(scope.value("attacks"), scope).value if "attacks" in self.rules.stats else 1,
                aims=AIMS.index(sheet.aims),
                flanks=FLANKS.index(sheet.flanks),
                abilities=[self._ability(sheet, index, item) for index, item in enumerate(sheet.usable)],
                tried=len(sheet.usable) - armed,
            )
        return self._kits[sheet]

    def _ability(self, sheet: Sheet, index: int, item: Item) -> Ability:
        scope = FighterScope(self.rules, sheet, Fresh(sheet), item)

        def holds(test: Written | None) -> bool:
            return test is not None and bool(Roller().roll(scope.meaning("", test), scope).value)

        rules = self.rules.conditions.values()
        return Ability(
            index=index,
            does=_DOES.get(item.kind, ATTACK),
            weapon=int(item.is_weapon),
            melee=int(item.melee),
            reach=UNLIMITED if item.reach is None else item.reach,
            strikes=item.attacks or int(not item.is_weapon),
            targets=item.targets,
            hp_cost=item.cost.get("hp", 0),
            mp_cost=item.cost.get("mp", 0),
            uses=UNLIMITED if item.uses is None else item.uses,
            barred_by=[self.number(rule.timed.condition) for rule in rules if holds(rule.forbids)],
            on_self=self.effects(*(rule.timed for rule in rules if holds(rule.after))),
            on_target=self.effects(item.effect),
            # Fists empty both hands, and an action uses neither.
            offhands=[
                at
                for at, other in enumerate(sheet.usable)
                if item.kind in other.follows and at != index and item.is_weapon and item is not self.rules.fists
            ],
        )


def ground_of(plan: Map | None) -> Ground:
    if plan is None:
        return Ground(0, 0, 0, 0, [], 0, [], [], [], [])
    width, left, top = plan.width + 2, plan.left - 1, plan.top - 1
    walls = [1] * width + [1, *[0] * plan.width, 1] * plan.height + [1] * width
    for x, y in plan.walls:
        walls[(y - top) * width + x - left] = 1
    seen, taken, queue, stops = ([0] * len(walls) for _ in range(4))
    return Ground(width, left, top, int(bool(plan.walls)), walls, 0, seen, taken, queue, stops)
