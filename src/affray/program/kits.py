"""A rule set's program: its conditions, and a kit for each sheet."""

from affray.encounter.maps import Map
from affray.engine import parts as op
from affray.engine.parts import ATTACK, NOBODY, UNLIMITED, Ability, Add, Condition, Cost, Kit, Rules, Script, Term
from affray.engine.state import DOWN, FAULT, STANDING, Ground
from affray.program import keys, pools, turns
from affray.program.formulas import compiled_for, marker
from affray.program.script import Linker, mark
from affray.program.terms import Terms, within
from affray.rules.model import AIMS, OF_A_CONDITION, UNOPPOSED, Boost, Item, RuleSet, Sheet
from affray.rules.orders import thing_called
from affray.rules.shared_dice import with_shared_dice
from affray.words import key

_DOES = dict(zip(UNOPPOSED, (op.HEAL, op.BUFF, op.PENALTY), strict=True))
_NEAREST = op.Whom(op.NEAREST)
_TURN_WORK = 24  # apart from its formulas


class Program:
    """It numbers each condition as it first meets it. It is also the listener while no command is under way."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.terms = Terms()
        self.boosts: list[Boost] = []
        self.changeable: set[str] = set()  # the stats that those add to
        self._numbers: dict[Boost, int] = {}
        self._kits: dict[Sheet, Kit] = {}
        self.last_bound: tuple[object, dict[Sheet, Kit]] = None, {}  # kept for lists.py
        self._busy, self._met = True, 0  # triggers are linked when it is not, for the conditions that are new
        script = Script(self.terms.zero)
        self.engine_rules = Rules([], int("fells" not in rules.strike and rules.has_hp), script)
        self.keys = keys.Keys(rules, self.terms, self.number)
        self._manoeuvres = [each.ability for each in self.keys.manoeuvres.values()]
        self.linker = Linker(self.keys.compiler, script, self.number)
        script.presses = self.keys.presses
        turns.lay_out(rules, script, self.number)
        self._link()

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
            initiative = adds.get("initiative", 0) * rules.rolled_once
            if key(boost.name) in map(key, (*rules.conditions, *rules.traits)):
                adds[marker(boost.name)] = 1
            if boost.stuns:
                adds[keys.STUNS] = 1
            if adds.get(rules.drained, 0) > 0:
                adds[keys.raised(rules.drained)] = adds[rules.drained]
            self.changeable |= adds.keys()
            added = [Add(self.terms.stat_number(name), amount) for name, amount in adds.items()]
            condition = Condition(int(boost.fatal), initiative, added, int(boost.stuns), mark=mark(boost))
            if boost.name in rules.pools_of(OF_A_CONDITION) and rules.conditions[boost.name].timed.condition == boost:
                condition.level = pools.index_of(rules, boost.name)
            self.engine_rules.conditions.append(condition)
            self.engine_rules.reorders |= initiative != 0
            if not self._busy:
                self._link()
        return self._numbers[boost]

    def kit(self, sheet: Sheet) -> Kit:
        if sheet not in self._kits:
            self._busy = True
            try:
                self._kits[sheet] = self._kit(sheet)
            finally:
                self._busy = False
            self.linker.meet_sheet(sheet)
            self._link(self._kits[sheet])
        return self._kits[sheet]

    def _link(self, kit: Kit | None = None) -> None:
        """The engine keeps to its short way until something in the fight needs the script."""
        rules, script, self._busy = self.engine_rules, self.engine_rules.script, True
        try:
            script.limits_change |= bool(self.changeable & self.rules.maxima.keys())
            if kit:
                hp, *others = kit.turn.limits
                script.limits_change |= self._can_change(hp, op.ROLLED_HP) or any(map(self._can_change, others))
                script.shared = script.shared or any(each.area != NOBODY for each in kit.abilities) * self._shared()
            while True:
                for boost in self.boosts[self._met :]:
                    self.linker.meet_condition(boost)
                    rules.scripted |= boost.stuns
                self._met = len(self.boosts)
                rules.scripted |= self.linker.has_triggers or bool(script.shared or script.limits_change)
                rules.scripted |= turns.are_shaped(self.rules)
                if rules.scripted:
                    self.linker.link()
                if self._met == len(self.boosts):
                    return
        finally:
            self._busy = False

    def _shared(self) -> int:
        """A heal needs one."""
        return max(1, len(with_shared_dice(self.rules).strike) - len(self.rules.strike))

    def _can_change(self, term: Term, *allowed: int) -> bool:
        """Of the most of a pool, by anything but a condition that adds to it, and those operators."""
        own = set(map(self.terms.stat_number, self.rules.maxima))
        fixed = op.NUMBER, op.ALWAYS, *allowed
        read = (each for each in within([term]) if each.operator < op.IF and each.operator not in fixed)
        return any(each.operator != op.STAT or each.index not in own for each in read)

    def _kit(self, sheet: Sheet) -> Kit:
        uses, answers = pools.of_uses(self.rules, sheet), self.keys.compiler.questions.answers(sheet)
        abilities = [self._ability(sheet, at, item, uses.get(at), answers[at]) for at, item in enumerate(sheet.usable)]
        speed = self.keys.compiler.own(sheet, "speed")
        tried = len(abilities) - any(item.is_weapon for item in sheet.usable[:-1])
        return Kit(
            sheet=sheet,
            most=pools.most(self.rules, sheet),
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
            turn=turns.turn_of(self.keys.compiler, sheet),
        )

    def _ability(self, sheet: Sheet, index: int, item: Item, uses: int | None, answers: list[Term]) -> Ability:
        rules, does, counted = self.rules, _DOES.get(item.kind, ATTACK), "attacks" in self.rules.stats
        price = pools.price_of(rules, sheet, item)
        time = {pool: price.pop(pool) for pool in list(price) if pools.is_time(rules, pool)}
        # Fists empty both hands, and an action uses neither.
        offhands = [
            at
            for at, other in enumerate(sheet.usable)
            if item.kind in other.follows and at != index and item.is_weapon and item is not rules.fists
        ]
        return Ability(
            index=index,
            does=does,
            takes=op.ONLY_ONESELF if item.on_self else op.LIVING if does == op.HEAL else op.ANY_STANDING,
            reach=UNLIMITED if item.reach is None else item.reach,
            attacks=self.keys.compiler.stat(sheet, item, "attacks") if counted else self.terms.always,
            weapon=int(item.is_weapon),
            melee=int(item.melee),
            strikes=item.attacks or int(not item.is_weapon),
            several=int(item.targets > 1 or item.area is not None),
            targets=item.targets,
            gives=self.number(item.effect.condition) if item.effect else NOBODY,
            area=NOBODY if item.area is None else item.area,
            worst_target=DOWN if rules.fallen_are_struck and does == ATTACK else STANDING,
            shares=int(item.area is not None and not item.rolled_for_each),
            costs=([Cost(uses, 1)] if uses else []) + pools.costs(rules, price),
            time=pools.costs(rules, time),
            requires=self.keys.tests(sheet, item, item.needs),
            wanted=self._wanted(item),
            answers=answers,
            bars=self.keys.bars(sheet, item),
            offhands=[thing_called(sheet.usable, name) or 0 for name in item.followed_by] + offhands,
            before=self.keys.before(item),
            then=self.keys.then(item),
            after=self.keys.after(sheet, item),
        )

    def _wanted(self, item: Item) -> list[Term]:
        if (test := item.wanted) is None:
            return []
        questions = self.keys.compiler.questions
        return [questions.ask(test, lambda own: compiled_for(own, test.formula, own, test.where))]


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
