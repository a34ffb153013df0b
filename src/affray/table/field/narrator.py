"""Rolls the draws of real play, and puts all that happens into words."""

from functools import partial
from typing import Unpack

from affray.dice.cup import Cup
from affray.dice.working import Working, applied, at_least_zero
from affray.engine import clocks, parts, space
from affray.engine import state as engine
from affray.engine.choices import PASS, PERFORM, Choice
from affray.engine.outcomes import outcome_of
from affray.engine.parts import NOBODY, Ability
from affray.engine.state import Clock, Fighter, State
from affray.program.stances import pending_scope, pressed
from affray.rules.model import POOLS, described
from affray.rules.strike import Strike, cast_strike
from affray.table.field.events import Event
from affray.table.field.scene import ENDINGS, STATUSES, Scene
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
        scene.state.listener = self

    def report(self, **event: Unpack[Event]) -> None:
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

    def draw(self) -> int:
        """The outcome of the draw that is pending."""
        scene, wait = self.scene, self.scene.state.pending
        if wait.kind == engine.LOT:
            return self.cup.lot(wait.number)
        fighter, scope = scene.state.fighters[wait.fighter], pending_scope(scene.program, scene.state)
        using = scene.sheets[wait.fighter].usable[wait.number].name
        if wait.kind == engine.HEALING:
            self.cup.next_roll()
            amount = at_least_zero(self.cup.roller().roll(scope.attacker.healing(), scope.attacker))
            self.cup.check_used()
            self._healed = scene.name(fighter), using, amount
            return outcome_of(amount.value, 1, 0, 0)
        strike = cast_strike(scope, self.cup)
        self.cup.check_used(whole=strike.result.hurts)
        self.cup.set_aside(partial(cast_strike, scope, must_land=True))
        self._struck = fighter, using, strike
        return outcome_of(strike.damage.value, strike.result.lands, strike.fells, strike.drain.value)

    def chose(self, choice: tuple[int, ...]) -> None:
        self.taken.append(choice)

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
        else:
            self._befell(news, self.scene.state.fighters[fighter], number)

    def _befell(self, news: int, fighter: Fighter, number: int) -> None:
        match news:
            case engine.STRUCK:
                self._strike_event(fighter, number)
            case engine.HEALED:
                self._heal_event(fighter, number)
            case engine.MOVED:
                self._move_event(fighter, "", None if number == NOBODY else self.scene.state.fighters[number])
            case engine.DISPLACED:
                self._move_event(fighter, ", since their square is taken")
            case engine.PASSED_OVER:
                if self.scene.orders.pop(fighter.index, None):
                    self.about(fighter, "order", "cannot take their turn, so their order lapses")
            case engine.WAITED:
                self.about(fighter, "pass", "waits")
            case engine.PERFORMED:
                word, manoeuvre = list(self.scene.program.keys.manoeuvres.items())[number]
                self.about(self.scene.current, word, manoeuvre.says.format(target=self.scene.name(fighter)), fighter)
            case engine.PAID:
                self._cost_event(fighter, fighter.kit.abilities[number])
            case engine.BECAME:
                self.about(fighter, "status", _BECOMES[number])["status"] = STATUSES[number]
            case _:
                self._condition_event(news, fighter, number)

    def _move_event(self, fighter: Fighter, why: str, target: Fighter | None = None) -> None:
        spot = self.scene.spot(fighter)
        went = "stays put" if spot == self.moving_from else f"moves to {spot if self.scene.map else spot[0]}{why}"
        if target and self.moving_from:
            went += f", {plural(space.distance(fighter, target), 'square')} from {self.scene.name(target)}"
        self.about(fighter, "move", went, target)["at"] = spot

    def _strike_event(self, target: Fighter, hp: int) -> None:
        assert self._struck
        striker, using, strike = self._struck
        attacker, name = self.scene.name(striker), self.scene.name(target)
        sums = {"because": applied("and", strike.reasons, 1)} if strike.reasons else {}
        sums |= {"damage": strike.damage} if strike.result.hurts else {}
        sums |= {"drain": strike.drain} if strike.drain.value else {}
        sums |= {"check": applied("and", strike.checks, 1)} if strike.checks else {}
        called = {"with": listing(sorted(self.called), "and")} if self.called else {}
        working = {label: str(each) for label, each in {**strike.totals, **called, **sums}.items()}
        told = [*(f"{label} {text}" for label, text in working.items()), f"{name} has {hp}/{target.max_hp} HP"]
        stat_left = ""
        if strike.drain.value:
            stat = self.scene.rules.drained
            left = max(0, self.scene.stat(target, stat) - strike.drain.value)
            stat_left = f"{self.scene.rules.stats[stat].label} {left}"
            told[-1] += f" and {stat_left}"
        attack, defense = (strike.totals[n].value if n in strike.totals else None for n in ("attack", "defense"))
        headline = f"{attacker} ({using}) {strike.result.says} {name}"
        self.report(
            type="strike",
            text=f"{headline}: {'; '.join(told)}.",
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
            working_parts={label: each.tree() for label, each in (strike.totals | sums).items()},
        )
        if stat_left:
            self.events[-1]["stat_left"] = stat_left
        if unseen := self._hidden_pressing(striker.index, target.index):
            self.events[-1]["pressed_by"] = unseen

    def _hidden_pressing(self, *fighters: int) -> list[int]:
        scene = self.scene
        hidden = (each for each in scene.roster.glance() if scene.sheets[each.index].hidden)
        return [foe.index for foe in hidden if pressed(scene.program, scene.state, foe) in fighters]

    def _heal_event(self, target: Fighter, hp: int) -> None:
        assert self._healed
        (healer, using, amount), name = self._healed, self.scene.name(target)
        self.report(
            type="heal",
            text=f"{healer} ({using}) heals {name}: {amount}; {name} has {hp}/{target.max_hp} HP.",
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
        cost, uses = self.scene.item(fighter, ability).cost, self.scene.uses_left(fighter, ability)
        pools = [pool for pool in reversed(POOLS) if cost.get(pool)]
        spent = [f"{cost[pool]} {pool.upper()} ({self.scene.pool(fighter, pool)[0]} left)" for pool in pools]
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
        adds = described(boost.adds)
        what = f"{boost.name} ({adds})" if adds and adds != boost.name else boost.name
        span = duration(self.scene.state, fighter, fighter.clocks[clocks.find(fighter, condition)])
        aided = news == engine.EXTENDED
        text = f"{name} gains time: {what} {span}." if aided else f"{name}: {what} {span}."
        self.report(**named | {"type": "aided" if aided else "condition", "text": text})

    def _ended(self) -> None:
        state = self.scene.state
        ending, winner = str(ENDINGS[state.ending]), self.scene.sides[state.winner] if state.winner >= 0 else None
        self.report(type="ending", text=ending_told(ending, winner), ending=ending, winner=winner)


def ending_told(ending: str, winner: str | None) -> str:
    """Winners and losers read the same line."""
    if ending not in _VICTORIES:
        return f"The fight ends in {ending}. Nobody wins."
    return f"Victory for {winner}: {_VICTORIES[ending]}." if winner else "The fight ends with nobody left in it."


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
