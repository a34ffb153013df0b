"""A rule set's program: its conditions, and a kit for each sheet."""

from affray.encounter.maps import Map
from affray.engine import parts as op
from affray.engine.parts import ATTACK, NOBODY, UNLIMITED, Ability, Add, Condition, Kit, Rules
from affray.engine.state import FAULT, Ground
from affray.program import keys
from affray.program.formulas import marker
from affray.program.terms import Terms
from affray.rules.model import AIMS, UNOPPOSED, Boost, Item, RuleSet, Sheet
from affray.words import key

_DOES = dict(zip(UNOPPOSED, (op.HEAL, op.BUFF, op.PENALTY), strict=True))
_NEAREST = op.Whom(op.NEAREST)
_TURN_WORK = 24  # apart from its formulas


class Program:
    """It numbers each condition as it first meets it. It is also the listener while no command is under way."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.terms = Terms()
        self.engine_rules = Rules([], falls_at_zero=int("fells" not in rules.strike))
        self.boosts: list[Boost] = []
        self.changeable: set[str] = set()  # the stats that those add to
        self._numbers: dict[Boost, int] = {}
        self._kits: dict[Sheet, Kit] = {}
        self.last_bound: tuple[object, dict[Sheet, Kit]] = None, {}  # kept for lists.py
        self.keys = keys.Keys(rules, self.terms, self.number)
        self._manoeuvres = [each.ability for each in self.keys.manoeuvres.values()]

    def tell(self, news: int, fighter: int, number: int) -> None:
        if news == FAULT:
            raise self.terms.refusal(number)

    def chose(self, choice: tuple[int, ...]) -> None:
        pass

    def number(self, boost: Boost) -> int:
        if boost not in self._numbers:
            self._numbers[boost] = len(self.boosts)
            self.boosts.append(boost)
            rules, adds = self.rules, dict(boost.adds)
            initiative = adds.get("initiative", 0)
            if key(boost.name) in map(key, (*rules.conditions, *rules.traits)):
                adds[marker(boost.name)] = 1
            if adds.get(rules.drained, 0) > 0:
                adds[keys.raised(rules.drained)] = adds[rules.drained]
            self.changeable |= adds.keys()
            added = [Add(self.terms.stat_number(name), amount) for name, amount in adds.items()]
            self.engine_rules.conditions.append(Condition(int(boost.fatal), initiative, added))
            self.engine_rules.reorders |= initiative != 0
        return self._numbers[boost]

    def kit(self, sheet: Sheet) -> Kit:
        if sheet not in self._kits:
            uses = keys.use_pools(sheet)
            abilities = [self._ability(sheet, index, item, uses.get(index)) for index, item in enumerate(sheet.usable)]
            speed = self.keys.compiler.own(sheet, "speed")
            tried = len(abilities) - any(item.is_weapon for item in sheet.usable[:-1])
            self._kits[sheet] = Kit(
                sheet=sheet,
                most=keys.most_of_pools(sheet),
                speed=speed,
                abilities=abilities,
                manoeuvres=self._manoeuvres,
                on_struck=self.keys.on_struck(sheet),
                on_falling=self.keys.on_falling,
                on_no_longer_down=self.keys.on_no_longer_down,
                on_condition_end=self.keys.on_condition_end(sheet),
                aims=AIMS.index(sheet.aims or AIMS[0]) if sheet.aims in ("", *AIMS) else op.ANY_OF,
                aims_given=bool(sheet.aims),
                inclined_given=bool(sheet.flanks),
                listed=tried,
                tried=tried,
                inclined=self.keys.inclined(sheet),
                size=_TURN_WORK + speed.size + 2 * sum(map(_size, abilities[:tried])),
                always=self.terms.always,
                whom=_NEAREST,
            )
        return self._kits[sheet]

    def _ability(self, sheet: Sheet, index: int, item: Item, uses: int | None) -> Ability:
        does, counted = _DOES.get(item.kind, ATTACK), "attacks" in self.rules.stats
        return Ability(
            index=index,
            does=does,
            takes=op.LIVING if does == op.HEAL else op.ANY_STANDING,
            reach=UNLIMITED if item.reach is None else item.reach,
            attacks=self.keys.compiler.stat(sheet, item, "attacks") if counted else self.terms.always,
            weapon=int(item.is_weapon),
            melee=int(item.melee),
            strikes=item.attacks or int(not item.is_weapon),
            several=int(item.targets > 1),
            targets=item.targets,
            gives=self.number(item.effect.condition) if item.effect else NOBODY,
            costs=keys.costs(item, uses),
            bars=self.keys.bars(sheet, item),
            # Fists empty both hands, and an action uses neither.
            offhands=[
                at
                for at, other in enumerate(sheet.usable)
                if item.kind in other.follows and at != index and item.is_weapon and item is not self.rules.fists
            ],
            before=self.keys.before(item),
            then=self.keys.then(item),
            after=self.keys.after(sheet, item),
        )


def _size(ability: Ability) -> int:
    tests = [each.when for each in (*ability.then, *ability.after)] + [bar.when for bar in ability.bars]
    return ability.attacks.size + len(ability.costs) + sum(test.size for test in tests)


def ground_of(plan: Map | None) -> Ground:
    if plan is None:
        return Ground()
    width, left, top = plan.width + 2, plan.left - 1, plan.top - 1
    walls = [1] * width + [1, *[0] * plan.width, 1] * plan.height + [1] * width
    for x, y in plan.walls:
        walls[(y - top) * width + x - left] = 1
    seen, taken, queue, stops = ([0] * len(walls) for _ in range(4))
    return Ground(1, int(bool(plan.walls)), width, left, top, walls, 0, 0, seen, taken, queue, stops)
