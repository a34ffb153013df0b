"""Finds what a rule file provides for that can never happen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from affray.files.node import Node
from affray.review import usage
from affray.review.report import Report
from affray.rules.model import BY_NOBODY, BY_TICKS, OF_THE_TURN, TICK, Item, RuleSet, Sheet
from affray.rules.orders import thing_called
from affray.rules.script import ALL_EVENTS, ATTACKER, BEARER, Step, Trigger, constant, steps_of
from affray.words import key, quote, slip_for

Found = Iterator[tuple[str, str]]  # places, each with its message
_CLASH, _OF_TURNS = "at clash", ("at turn start", "at turn end")
_BETWEEN_TURNS = ("at fight start", "at round start", "at round end", _CLASH)
# The bearer of these is not the one whose turn it is, unless a step makes the strike.
_OF_OTHERS_TURNS = [
    name for name, each in ALL_EVENTS.items() if each.bearer != ATTACKER and each.during not in ("time", "harm")
]


def check(whole: Node, own: Node, rules: RuleSet, sheets: Sequence[Sheet], report: Report) -> None:
    """`own` is the file without what it extends. What the base gives may be shown only by the base's examples."""
    search = _Search(rules, sheets)
    for found in (
        search.order(whole.get("initiative").where),
        search.events_of_things(),
        search.idle_steps(),
        search.costs(),
        search.never_given(own),
    ):
        for where, message in found:
            report.warn("idle", where, message)


@dataclass
class _Search:
    rules: RuleSet
    sheets: Sequence[Sheet]

    @cached_property
    def triggers(self) -> list[Trigger]:
        return usage.all_triggers(self.rules, self.sheets)

    @cached_property
    def steps(self) -> list[Step]:
        return list(steps_of(self.triggers))

    @cached_property
    def items(self) -> list[Item]:
        return usage.all_items(self.rules, self.sheets)

    def order(self, where: str) -> Found:
        rules, no_turns = self.rules, self.rules.order == BY_NOBODY
        for trigger in self.triggers:
            if trigger.event == _CLASH and not no_turns:
                advice = "Use 'at round end', or write 'initiative: {by: nobody}'."
                yield trigger.where, f"there is no clash where fighters have turns. {advice}"
            elif no_turns and (trigger.event in _OF_TURNS or trigger.during in ("move", "use")):
                advice = "Use 'at round start', 'at clash' or 'at round end'."
                yield trigger.where, f"nobody has a turn, so nothing happens {quote(trigger.event)}. {advice}"
        if no_turns and all(trigger.event != _CLASH for trigger in self.triggers):
            yield where, "nobody has a turn, and a clash does nothing. Under 'triggers', give steps 'at clash'."
        priced = [*rules.costs.values(), *(item.cost for item in self.items), (step.what for step in self.steps)]
        if rules.order == BY_TICKS and not any(TICK in each for each in priced):
            yield where, "nothing costs ticks, so every turn takes one. Write 'turn: {costs: {attack: {tick: 4}}}'."

    def events_of_things(self) -> Found:
        """A thing's triggers about its own use count only while it is used."""
        for item in self.items:
            for trigger in item.triggers if item.kind else ():
                name, event = quote(item.name), ALL_EVENTS[trigger.event]
                if item.is_attack and event.during == "use":
                    yield trigger.where, f"{name} is an attack, so it has no 'on using'. Use 'on attacking' or 'then'."
                elif not item.is_attack and event.bearer == ATTACKER and event.during in ("attack", "roll", "strike"):
                    advice = "Put it in an 'effect', or use 'then'."
                    yield trigger.where, f"{name} is no attack, so it has no {quote(trigger.event)}. {advice}"

    def idle_steps(self) -> Found:
        for step in self.steps:
            event = step.context.event
            if step.verb == "strike" and key(step.what) not in ("", "firstweapon", "meleeweapon"):
                yield from self._attack(step.what, step.where)
            elif step.verb == "cut" and event in _BETWEEN_TURNS:
                yield step.where, f"no turn is under way {quote(event)}. To skip one, give a condition that 'stuns'."
            elif step.verb in ("push", "pull") and not (step.whom or ALL_EVENTS[event].other):
                if step.context.subject == BEARER:
                    yield step.where, f"there is nobody to {step.verb} the bearer {quote(event)}. Name whom it moves."
            elif step.what == "hp" and not self.rules.has_hp:
                yield step.where, f"{self.rules.name} has no HP. Name another pool, or write 'fall'."

    def _attack(self, name: str, where: str) -> Found:
        attacks = [item for item in self.items if item.is_attack and item.name]
        if thing_called(attacks, name) is None:
            meant = slip_for(name, (item.name for item in attacks))
            advice = f"Did you mean {quote(meant)}?" if meant else "Add it to 'gear', or to a sheet in an example."
            yield where, f"there is no attack called {quote(name)}, so no strike is made. {advice}"

    def costs(self) -> Found:
        rules = self.rules
        for step in self.steps:
            for option in step.options:
                own_turn = step.context.event not in (*_OF_OTHERS_TURNS, *_BETWEEN_TURNS)
                for pool, amount in option.cost:
                    yield from self._cost(quote(option.name), pool, amount, step.where)
                    is_empty = pool in rules.pools_of(OF_THE_TURN) and not self._is_gained(pool)
                    if amount and is_empty and not own_turn and step.context.subject == BEARER:
                        cause = f"{quote(option.name)} costs {pool}, of which a fighter has none outside its own turn."
                        yield step.where, f"{cause} Use a pool such as 'reaction: {{max: 1, each turn: all}}'."
        for item in (*rules.gear.values(), *rules.actions.values()):
            for pool, amount in item.cost.items():
                yield from self._cost(quote(item.name), pool, amount, "")
        for deed, cost in rules.costs.items():
            for pool, written in cost.items():
                if written.where or deed == "attack":  # of the costs that go without saying, one is enough
                    yield from self._cost(quote(deed), pool, constant(written) or 0, written.where)

    def _cost(self, what: str, name: str, amount: int, where: str) -> Found:
        pool = self.rules.all_pools[name]
        most, given = constant(pool.most), [sheet.pools[name][1] or 0 for sheet in self.sheets if name in sheet.pools]
        if pool.most and most is not None and amount > max([most, *given]) and not self._is_raised(name):
            cause = f"{what} costs {amount} of {quote(pool.label)}, and the most that a fighter has is {most}."
            yield where or pool.most.where, f"{cause} Lower the cost, or raise that."

    def never_given(self, own: Node) -> Found:
        """Sheets can fill a counter, and the GM can give a condition, so only those built for steps are doubted."""
        rules, shown = self.rules, key(str(own.get("examples").plain()))
        for form, (name, _) in own.get("pools").entries().items():
            pool = rules.all_pools.get(name.name())
            if pool and constant(pool.start) == 0 and (pool.most or not pool.shown):
                filled = self._is_gained(name.name()) or any(name.name() in each.pools for each in self.sheets)
                if not filled and not any(form in map(key, rest) for rest in rules.rests.values()):
                    advice = "Give it an 'each turn', or write a step that gains it."
                    yield name.where, f"the pool {quote(name.name())} starts at 0, and nothing adds to it. {advice}"
        given = {step.what for step in self.steps if usage.gives(rules, step)}
        given |= {timed.condition.name for timed in (rules.down, rules.flank, *(i.effect for i in self.items)) if timed}
        for form, (name, _) in own.get("conditions").entries().items():
            rule = rules.conditions.get(word := name.name())
            if not rule or word in given or rule.after or rule.per_attack or form in shown:
                continue
            if rule.timed.condition.triggers or word in rules.all_pools:
                advice = f"Write 'target gets {word}' or 'effect: {word}', or give it by hand in an example."
                yield name.where, f"nothing gives the condition {quote(word)}. {advice}"

    def _is_gained(self, pool: str) -> bool:
        return any(step.verb in ("gain", "set", "fill") and step.what == pool for step in self.steps)

    def _is_raised(self, pool: str) -> bool:
        rules = self.rules
        boosts = [*rules.traits.values(), *rules.conditional, *(each for sheet in self.sheets for each in sheet.traits)]
        boosts += [rule.timed.condition for rule in rules.conditions.values()]
        boosts += [item.effect.condition for item in self.items if item.effect]
        adds = [*(each.adds for each in boosts), *(each.adds for each in self.items)]
        adds += [rule.per_level for rule in rules.conditions.values()]
        return any(name == f"max_{pool}" and amount > 0 for each in adds for name, amount in each)
