"""Rolls the draws of real play, and puts all that happens into words."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Unpack

from affray.dice.cup import Cup
from affray.dice.working import Working, applied, at_least_zero
from affray.engine import clocks, formulas, parts, space
from affray.engine import state as engine
from affray.engine.choices import PASS, PERFORM, USE, USE_AIMED, Choice
from affray.engine.outcomes import outcome_of
from affray.engine.parts import NOBODY, Ability
from affray.engine.state import Clock, Fighter, State
from affray.program import pools
from affray.program.stances import pending_scope
from affray.rules.model import BUFF, PENALTY, Item, described, recurring
from affray.rules.script import steps_of
from affray.rules.strike import Strike, Totals, cast_strike
from affray.table.field import areas
from affray.table.field.casting import Caster
from affray.table.field.events import Event
from affray.table.field.retelling import Reteller
from affray.table.field.scene import ENDINGS, STATUSES, Scene
from affray.table.field.telling import Teller, counted
from affray.words import listing, plural, printable

_BECOMES = ("is back on their feet", "is down", "is dead", "flees", "has surrendered", "is removed from the fight")
_VICTORIES = {
    "defeat": "nobody stands against them",
    "flight": "the last fighter against them has fled",
    "surrender": "the last fighter against them has surrendered",
}


class Narrator:
    def __init__(self, scene: Scene, cup: Cup) -> None:
        self.scene = scene
        self.cup = cup
        self.bonus = 0  # the GM's +N
        self.called: set[str] = set()  # conditions named for this attack alone
        self.moving_from: list[int] = []  # where a typed closer or away began
        self.events: list[Event] = []
        self.taken: list[tuple[int, ...]] = []  # the engine's choices
        self.weighed: list[list[list[int]]] = []  # those of `sensible` and `best`, by decision
        self.to_take: list[list[list[int]]] | None = None  # the same, from the record of a step that is played again
        self._struck: tuple[Fighter, str, Strike] | None = None
        self._healed: tuple[str, str, Working] | None = None
        self._totals: tuple[Fighter, str, Totals] | None = None
        self._user: tuple[int, Item] | None = None  # of the action under way
        self._untold: Callable[[], None] | None = None  # a roll that is told with its outcome, if nothing comes between
        self.caster, self.teller = Caster(scene.program, scene.state, cup), Teller(self)
        self._reteller = Reteller(scene)
        scene.state.listener = self

    def catch_up(self) -> None:
        untold, self._untold = self._untold, None
        if untold:
            untold()

    def report(self, **event: Unpack[Event]) -> None:
        self.catch_up()
        named = {role: str(event.get(role)) for role in ("fighter", "attacker", "target") if role in event}
        if named:
            event["ids"] = {role: self.scene.number_of(name) for role, name in named.items()}
        self.events.append(event | {"text": printable(event["text"]), "round": self.scene.state.round})

    def about(self, fighter: Fighter, kind: str, predicate: str, target: Fighter | None = None) -> Event:
        """Reports a sentence whose subject is a fighter."""
        name = self.scene.name(fighter)
        event: Event = {"type": kind, "text": f"{name} {predicate}.", "fighter": name}
        self.report(**event | {"target": self.scene.name(target)} if target else event)
        return self.events[-1]

    def changed(self, fighter: Fighter, word: str, change: str, joint: str = "") -> None:
        """Reports what the GM has made of a key or a pool."""
        name = self.scene.name(fighter)
        self.report(type="set", text=f"{name}{joint} {change}.", fighter=name, key=word, change=printable(change))

    def draw(self) -> int:
        """The outcome of the draw that is pending."""
        scene, wait, first = self.scene, self.scene.state.pending, len(self.cup.thrown)
        if wait.kind == engine.LOT:
            return self.cup.lot(wait.number) if wait.number > 1 else 0
        if wait.kind == engine.ROLL:
            self.teller.rolled = self.caster.step(scene.program.linker.listing.sources[wait.number])
            return self.teller.rolled[0][0].value
        fighter, scope = scene.state.fighters[wait.fighter], pending_scope(scene.program, scene.state)
        using, scripted = scene.sheets[wait.fighter].usable[wait.number].name, scene.state.rules.scripted
        if wait.kind == engine.HEALING:
            (self.caster if scripted else self.cup).next_roll()
            amount = at_least_zero(self.cup.roller().roll(scope.attacker.healing(), scope.attacker))
            if not scripted:
                self.cup.check_used()
            self._healed = scene.name(fighter), using, amount
            return outcome_of(amount.value, 1, 0, 0)
        target = scene.state.fighters[wait.target]
        if wait.kind == engine.TOTALS:
            self.catch_up()
            self._totals = fighter, using, self.caster.totals(scope)
            self._reteller.rolled(scope, self.cup.thrown[first:])
            self._untold = partial(self._totals_event, target)
            return 0
        if scripted:
            strike = self._with_totals(self.caster.strike(scope))
            self._untold = partial(self._strike_event, target, None)
        else:
            strike = cast_strike(scope, self.cup)
            self.cup.check_used(whole=strike.result.hurts)
            self.cup.set_aside(partial(cast_strike, scope, must_land=True))
        self._reteller.rolled(scope, self.cup.thrown[first:], strike.result)
        self._struck = fighter, using, strike
        return outcome_of(strike.damage.value, strike.result.lands, strike.fells, strike.drain.value)

    def _with_totals(self, strike: Strike) -> Strike:
        """Totals that nothing has come after are told with their strike."""
        if not self._totals:
            self.catch_up()
            return strike
        totals, self._totals = self._totals[2], None
        return replace(strike, totals=totals.totals, checks=[*totals.checks, *strike.checks])

    def chose(self, choice: tuple[int, ...]) -> None:
        self.taken.append(choice)
        if choice[0] in (USE, USE_AIMED):
            fighter = self.scene.current
            self._user = fighter.index, self.scene.item(fighter, ability := fighter.kit.abilities[choice[1]])
            if ability.area != NOBODY:
                self.report(**areas.centred(self.scene, Choice(*choice)))

    def announce(self, choice: Choice) -> None:
        """Tells of one that the engine has no news of."""
        if choice.kind == PERFORM:
            self.tell(engine.PERFORMED, choice.target, choice.ability)
        elif choice.kind == PASS:
            self.tell(engine.WAITED, self.scene.state.turn, 0)

    def tell(self, news: int, fighter: int, number: int) -> None:
        if news == engine.NEW_ROUND:
            self.report(type="round", text=f"Round {number}")
        elif news == engine.ENDED:
            self._ended()
        elif news == engine.FAULT:
            self.scene.program.tell(news, fighter, number)
        elif news == engine.ALTERED:
            self.teller.altered(number)
        elif news == engine.SEATED:
            order = [place.fighter for place in self.scene.state.order if place.fighter != NOBODY]
            seats = [at for at in order if self.scene.state.fighters[at].status == engine.STANDING]
            names = [self.scene.names[at] for at in seats]
            self.report(type="seated", text=f"The order is {listing(names, 'and')}.", order=names, listed=seats)
        else:
            self._befell(news, self.scene.state.fighters[fighter], number)

    def _befell(self, news: int, fighter: Fighter, number: int) -> None:
        match news:
            case engine.STRUCK:
                self.teller.forget()
                if self._struck:
                    self._untold = None
                    self._strike_event(fighter, number)
                else:
                    self.teller.struck(fighter, number)
            case engine.STEPPED:
                self.teller.stepped(fighter, number)
            case engine.CHANGES:
                self.teller.changes(fighter, number)
            case engine.ANSWERED:
                self.teller.answered(fighter, number)
            case engine.SKIPPED:
                stuns = (self.scene.program.boosts[clock.condition] for clock in fighter.clocks)
                if why := [each.name for each in stuns if each.stuns]:
                    self.about(fighter, "skipped", f"loses the turn: {why[0]}")["condition"] = why[0]
            case engine.STOPPED:
                self.about(fighter, "skipped", "can do no more this turn")
            case engine.PUSHED:
                spot = self.scene.spot(fighter)
                went = f"is forced {plural(number, 'square')}, to {spot if self.scene.map else spot[0]}"
                self.about(fighter, "move", went if number else "cannot be shifted").update(
                    {"at": spot, "forced": number}
                )
            case engine.HEALED:
                self._heal_event(fighter, number)
            case engine.MOVED:
                self._move_event(fighter, "", None if number == NOBODY else self.scene.state.fighters[number])
            case engine.ARRIVED:
                place = f" at {self.scene.spot(fighter)}" * bool(self.scene.map)
                said = "is renewed" if number else f"appears{place}"
                self.about(fighter, "appear", f"{said}, summoned by {self.scene.name(self.scene.current)}")
            case engine.DISPLACED | engine.LOST if self._goes_without_saying(news, fighter, number):
                pass
            case engine.DISPLACED:
                self._move_event(fighter, ", since their square is taken")
            case engine.PASSED_OVER:
                if self.scene.orders.pop(fighter.index, None):
                    self.about(fighter, "order", "cannot take their turn, so their order lapses")
            case engine.WAITED:
                self.about(fighter, "pass", "ends the turn" if self.scene.state.progress.deeds else "waits")
            case engine.PERFORMED:
                word, manoeuvre = list(self.scene.program.keys.manoeuvres.items())[number]
                self.about(self.scene.current, word, manoeuvre.says.format(target=self.scene.name(fighter)), fighter)
            case engine.PAID:
                self._cost_event(fighter, fighter.kit.abilities[number])
            case engine.BECAME:
                said = "vanishes" if fighter.index in self.scene.summoned() else _BECOMES[number]
                self.about(fighter, "status", said)["status"] = STATUSES[number]
            case _:
                self._condition_event(news, fighter, number)

    def _goes_without_saying(self, news: int, fighter: Fighter, number: int) -> bool:
        """An ally's appearing tells where, and its vanishing that its time is up."""
        if news == engine.DISPLACED:
            return fighter.status == engine.REMOVED
        return any((each.fighter, each.condition) == (fighter.index, number) for each in self.scene.state.reserves)

    def _move_event(self, fighter: Fighter, why: str, target: Fighter | None = None) -> None:
        spot = self.scene.spot(fighter)
        went = "stays put" if spot == self.moving_from else f"moves to {spot if self.scene.map else spot[0]}{why}"
        if target and self.moving_from:
            went += f", {plural(space.distance(fighter, target), 'square')} from {self.scene.name(target)}"
        self.about(fighter, "move", went, target)["at"] = spot

    def _totals_event(self, target: Fighter) -> None:
        assert self._totals
        (striker, using, rolled), self._totals = self._totals, None
        sums = rolled.totals | ({"check": applied("and", rolled.checks, 1)} if rolled.checks else {})
        attacker, name = self.scene.name(striker), self.scene.name(target)
        headline, working = f"{attacker} ({using}) attacks {name}", {label: str(each) for label, each in sums.items()}
        attack, defense = (sums[n].value if n in sums else None for n in ("attack", "defense"))
        self.report(
            type="totals",
            text=f"{headline}: {'; '.join(f'{label} {text}' for label, text in working.items())}.",
            headline=printable(headline),
            attacker=attacker,
            target=name,
            using=using,
            attack=attack,
            defense=defense,
            working=working,
            working_parts={label: each.tree() for label, each in sums.items()},
        )
        self._mark_secrets(striker, using)

    def _strike_event(self, target: Fighter, left: int | None) -> None:
        """With no HP `left`, its damage is yet to be taken."""
        assert self._struck
        (striker, using, strike), self._struck, hp = self._struck, None, target.hp if left is None else left
        attacker, name = self.scene.name(striker), self.scene.name(target)
        inner = {part for each in strike.reasons for one in each.parts for part in one.walk()}
        reasons = [each for each in strike.reasons if each not in inner]
        sums = {"because": applied("and", reasons, 1)} if reasons else {}
        sums |= {"damage": strike.damage} if strike.result.hurts else {}
        sums |= {"drain": strike.drain} if strike.drain.value else {}
        sums |= {"check": applied("and", strike.checks, 1)} if strike.checks else {}
        called = {"with": listing(sorted(self.called), "and")} if self.called else {}
        # A strike that a step makes may take no roll at all.
        unrolled = formulas.reacting(self.scene.state) and all(str(each) == "0" for each in strike.totals.values())
        totals = {} if unrolled else strike.totals
        working = {label: str(each) for label, each in {**totals, **called, **sums}.items()}
        told = [f"{label} {text}" for label, text in working.items()]
        if self.scene.state.action.shared:  # an area's own dice were shown with its first target
            told = [re.sub(r"^(\w+ \d+) = \1$", r"\1", each) for each in told]
        told += [self._has(target, hp)] * (left is not None and self.scene.rules.has_hp)
        stat_left = ""
        if strike.drain.value and told:
            stat = self.scene.rules.drained
            left = max(0, self.scene.stat(target, stat) - strike.drain.value)
            stat_left = f"{self.scene.rules.stats[stat].label} {left}"
            told[-1] += f" and {stat_left}"
        attack, defense = (totals[n].value if n in totals else None for n in ("attack", "defense"))
        headline = f"{attacker} ({using}) {strike.result.says} {name}"
        self.report(
            type="strike",
            text=f"{headline}{': ' * bool(told)}{'; '.join(told)}.",
            headline=printable(headline),
            attacker=attacker,
            target=name,
            using=using,
            attack=attack,
            defense=defense,
            result=strike.result.name,
            lands=strike.result.hurts,
            damage=strike.damage.value,
            hp=hp,
            max_hp=target.max_hp,
            working=working,
            working_parts={label: each.tree() for label, each in (totals | sums).items()},
        )
        if left is None:
            self.events[-1]["unsettled"] = True
        if stat_left:
            self.events[-1]["stat_left"] = stat_left
        self._mark_secrets(striker, using)

    def _has(self, fighter: Fighter, hp: int) -> str:
        return f"{self.scene.name(fighter)} has {hp}/{fighter.max_hp} {self.scene.rules.all_pools['hp'].label}"

    def _mark_secrets(self, striker: Fighter, using: str) -> None:
        """Adds what the players' sight needs to the last event."""
        self.events[-1].update(self._reteller.fields(self.events[-1]))
        if any(item.name == using and item.area is not None for item in self.scene.sheets[striker.index].usable):
            self.events[-1]["in_area"] = True

    def _heal_event(self, target: Fighter, hp: int) -> None:
        assert self._healed
        (healer, using, amount), name = self._healed, self.scene.name(target)
        self.report(
            type="heal",
            text=f"{healer} ({using}) heals {name}: {amount}; {self._has(target, hp)}.",
            headline=printable(f"{healer} ({using}) heals {name}"),
            fighter=healer,
            target=name,
            using=using,
            amount=hp - target.hp,
            hp=hp,
            max_hp=target.max_hp,
            working={"amount": str(amount)},
            working_parts={"amount": amount.tree()},
        )

    def _cost_event(self, fighter: Fighter, ability: Ability) -> None:
        rules, uses = self.scene.rules, self.scene.uses_left(fighter, ability)
        names = pools.names(rules)
        costs = (each for each in ability.costs if each.pool < len(names))
        spent = [f"{counted(rules, each.amount, names[each.pool])} ({fighter.pools[each.pool]} left)" for each in costs]
        ticks = (each for each in ability.time if each.amount < 0)
        spent += [f"{counted(rules, -each.amount, names[each.pool])}" for each in ticks]
        spent += [f"a use ({uses} left)"] * (uses is not None)
        using = self.scene.item(fighter, ability).name
        self.about(fighter, "cost", f"spends {listing(spent, 'and')} on {using}")["using"] = using

    def _condition_event(self, news: int, fighter: Fighter, condition: int) -> None:
        boost = self.scene.program.boosts[condition]
        named: Event = {
            "type": "condition_ends",
            "text": "",
            "condition": boost.name,
            "shows_amounts": boost.shows_amounts,
        }
        name = named["fighter"] = self.scene.name(fighter)
        if news == engine.LOST:
            self.report(**named | {"text": f"{name} is rid of {boost.name}."})
            return
        adds = ", ".join(filter(None, [described(boost.adds), *recurring(json.loads(boost.does or "{}"))]))
        what = self.scene.condition(fighter, condition) + f" ({adds})" * (adds not in boost.name)
        span = lasting(self.scene, fighter, fighter.clocks[clocks.find(fighter, condition)])
        aided = news == engine.EXTENDED
        if self._user and _gives(item := self._user[1], boost.name):
            named |= {"bearer": self._user[0], "using": item.name}
        text = f"{name} gains time: {what} {span}." if aided else f"{name}: {what} {span}."
        self.report(**named | {"type": "aided" if aided else "condition", "text": text})

    def _ended(self) -> None:
        state = self.scene.state
        ending, winner = str(ENDINGS[state.ending]), self.scene.sides[state.winner] if state.winner >= 0 else None
        self.report(type="ending", text=ending_told(ending, winner), ending=ending, winner=winner)


def _gives(item: Item, condition: str) -> bool:
    """Of a buff or a penalty, which no other event tells the use of."""
    return item.kind in (BUFF, PENALTY) and item.effect is not None and item.effect.condition.name == condition


def ending_told(ending: str, winner: str | None) -> str:
    """Winners and losers read the same line."""
    if ending not in _VICTORIES:
        return f"The fight ends in {ending}. Nobody wins."
    return f"Victory for {winner}: {_VICTORIES[ending]}." if winner else "The fight ends with nobody left in it."


def lasting(scene: Scene, fighter: Fighter, clock: Clock) -> str:
    """As `duration`, for a condition that may have steps which end it."""
    boost = scene.program.boosts[clock.condition]
    ends = any(step.verb in ("end", "lose") and step.what in ("", boost.name) for step in steps_of(boost.triggers))
    return "until it ends" if ends and clock.moment == parts.NO_MOMENT else duration(scene.state, fighter, clock)


def duration(state: State, fighter: Fighter, clock: Clock) -> str:
    """How long a clock has to run, not counting the end of an action under way."""
    own_end = clock.moment == parts.OWN_TURN_ENDS and fighter.index == state.turn
    due = own_end or clock.moment == parts.TURNS or clocks.ends_this_turn(state, clock.moment)
    left = clock.left - (state.acting and due)
    match clock.moment:
        case parts.NO_MOMENT:
            return "until cleared"
        case parts.OWN_TURN_STARTS:
            return "until their next turn" if left == 1 else f"until {left} of their turns have begun"
        case parts.OWN_TURN_ENDS:
            return "through their next turn" if left == 1 else f"through their next {left} turns"
    return f"for {plural(left, 'turn' if clock.moment == parts.TURNS else 'round')}"
