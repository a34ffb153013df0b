"""The referee of real play: rolls the formulas, and puts all that happens into words."""

from functools import partial
from typing import Unpack

from affray.dice.cup import Cup
from affray.dice.working import Working, at_least_zero
from affray.flow import clocks, melee
from affray.flow import state as flow
from affray.flow.state import Ability, Blow, Clock, Fighter
from affray.rules.model import described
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
        self.events: list[Event] = []
        self._struck: tuple[Fighter, str, Strike] | None = None
        self._healed: tuple[str, str, Working] | None = None
        scene.state.referee = self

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

    def strike(self, attacker: Fighter, ability: Ability, target: Fighter, number: int) -> Blow:
        scope = self.scene.strike_scope(attacker, ability, target, number)
        scope.bonus = self.bonus
        strike = cast_strike(scope, self.cup)
        self.cup.check_used(whole=strike.result.hurts)
        self.cup.set_aside(partial(cast_strike, scope, must_land=True))
        self._struck = attacker, self.scene.item(attacker, ability).name, strike
        return Blow(int(strike.result.lands), strike.damage.value, strike.drain.value, int(strike.fells))

    def healing(self, healer: Fighter, ability: Ability) -> int:
        scope = self.scene.scope(healer, ability)
        self.cup.next_roll()
        amount = at_least_zero(self.cup.roller().roll(scope.healing(), scope))
        self.cup.check_used()
        self._healed = self.scene.name(healer), self.scene.item(healer, ability).name, amount
        return amount.value

    def pick(self, choices: int) -> int:
        return self.cup.lot(choices)

    def tell(self, news: int, fighter: int, number: int) -> None:
        if news == flow.NEW_ROUND:
            self.report(type="round", text=f"Round {number}")
        elif news == flow.ENDED:
            self._ended()
        else:
            self._befell(news, self.scene.state.fighters[fighter], number)

    def _befell(self, news: int, fighter: Fighter, number: int) -> None:
        match news:
            case flow.STRUCK:
                self._strike_event(fighter, number)
            case flow.HEALED:
                self._heal_event(fighter, number)
            case flow.MOVED:
                self._move_event(fighter, "", None if number == flow.NOBODY else self.scene.state.fighters[number])
            case flow.DISPLACED:
                self._move_event(fighter, ", since their square is taken")
            case flow.PASSED_OVER:
                if self.scene.orders.pop(fighter.index, None):
                    self.about(fighter, "order", "cannot take their turn, so their order lapses")
            case flow.WAITED:
                self.about(fighter, "pass", "waits")
            case flow.PAID:
                self._cost_event(fighter, fighter.kit.abilities[number])
            case flow.STATUS:
                self.about(fighter, "status", _BECOMES[number])["status"] = STATUSES[number]
            case _:
                self._condition_event(news, fighter, number)

    def _move_event(self, fighter: Fighter, why: str, target: Fighter | None = None) -> None:
        spot = self.scene.spot(fighter)
        self.about(fighter, "move", f"moves to {spot if self.scene.map else spot[0]}{why}", target)["at"] = spot

    def _strike_event(self, target: Fighter, hp: int) -> None:
        assert self._struck
        striker, using, strike = self._struck
        attacker, name = self.scene.name(striker), self.scene.name(target)
        working = {label: str(total) for label, total in strike.totals.items()}
        working |= {"with": listing(sorted(self.called), "and")} if self.called else {}
        working |= {"because": strike.reason} if strike.reason else {}
        working |= {"damage": str(strike.damage)} if strike.result.hurts else {}
        working |= {"drain": str(strike.drain)} if strike.drain.value else {}
        working |= {"check": strike.check} if strike.check else {}
        parts = [*(f"{label} {text}" for label, text in working.items()), f"{name} has {hp}/{target.kit.max_hp} HP"]
        stat_left = ""
        if strike.drain.value:
            stat = self.scene.rules.drained
            left = self.scene.sheets[target.index].stats[stat] - target.drained - strike.drain.value
            stat_left = f"{self.scene.rules.stats[stat].label} {left}"
            parts[-1] += f" and {stat_left}"
        attack, defense = (strike.totals[n].value if n in strike.totals else None for n in ("attack", "defense"))
        self.report(
            type="strike",
            text=f"{attacker} ({using}) {strike.result.says} {name}: {'; '.join(parts)}.",
            attacker=attacker,
            target=name,
            using=using,
            attack=attack,
            defense=defense,
            result=strike.result.name,
            lands=strike.result.hurts,
            damage=strike.damage.value,
            hp=hp,
            max_hp=target.kit.max_hp,
            working=working,
        )
        if stat_left:
            self.events[-1]["stat_left"] = stat_left
        if unseen := self._hidden_pressing(striker, target):
            self.events[-1]["pressed_by"] = unseen

    def _hidden_pressing(self, *fighters: Fighter) -> list[int]:
        scene = self.scene
        hidden = (each for each in scene.roster.glance() if scene.sheets[each.index].hidden)
        return [foe.index for foe in hidden if any(melee.presses(scene.state, foe, each) for each in fighters)]

    def _heal_event(self, target: Fighter, hp: int) -> None:
        assert self._healed
        (healer, using, amount), name = self._healed, self.scene.name(target)
        self.report(
            type="heal",
            text=f"{healer} ({using}) heals {name}: {amount}; {name} has {hp}/{target.kit.max_hp} HP.",
            fighter=healer,
            target=name,
            using=using,
            amount=hp - target.hp,
            hp=hp,
            max_hp=target.kit.max_hp,
            working={"amount": str(amount)},
        )

    def _cost_event(self, fighter: Fighter, ability: Ability) -> None:
        spent = [f"{ability.mp_cost} MP ({fighter.mp} left)"] if ability.mp_cost else []
        spent += [f"{ability.hp_cost} HP ({fighter.hp} left)"] if ability.hp_cost else []
        if ability.uses != flow.UNLIMITED:
            spent.append(f"a use ({ability.uses - fighter.used[ability.index]} left)")
        using = self.scene.item(fighter, ability).name
        self.about(fighter, "cost", f"spends {listing(spent, 'and')} on {using}")["using"] = using

    def _condition_event(self, news: int, fighter: Fighter, condition: int) -> None:
        boost = self.scene.outfitter.boosts[condition]
        if news == flow.LOST:
            self.about(fighter, "condition_ends", f"is rid of {boost.name}")["condition"] = boost.name
            return
        adds = described(boost.adds)
        what = f"{boost.name} ({adds})" if adds and adds != boost.name else boost.name
        span = duration(self.scene.state, fighter, fighter.clocks[clocks.find(fighter, condition)])
        name, aided = self.scene.name(fighter), news == flow.AIDED
        text = f"{name} gains time: {what} {span}." if aided else f"{name}: {what} {span}."
        self.report(type="aided" if aided else "condition", text=text, fighter=name, condition=boost.name)

    def _ended(self) -> None:
        state = self.scene.state
        ending, winner = str(ENDINGS[state.ending]), self.scene.sides[state.winner] if state.winner >= 0 else None
        self.report(type="ending", text=ending_told(ending, winner), ending=ending, winner=winner)


def ending_told(ending: str, winner: str | None) -> str:
    """Winners and losers read the same line."""
    if ending not in _VICTORIES:
        return f"The fight ends in {ending}. Nobody wins."
    return f"Victory for {winner}: {_VICTORIES[ending]}." if winner else "The fight ends with nobody left in it."


def duration(state: flow.State, fighter: Fighter, clock: Clock) -> str:
    """How long a clock has to run, not counting the end of an action under way."""
    own_end = clock.moment == flow.OWN_TURN_ENDS and fighter.index == state.turn
    due = own_end or clock.moment == flow.TURNS or clock.moment == state.place >= state.passed
    left = clock.left - (state.acting and due)
    match clock.moment:
        case flow.NO_MOMENT:
            return "until cleared"
        case flow.OWN_TURN_STARTS:
            return "until their next turn" if left == 1 else f"until {left} of their turns have begun"
        case flow.OWN_TURN_ENDS:
            return "through their next turn" if left == 1 else f"through their next {left} turns"
    return f"for {plural(left, 'turn' if clock.moment == flow.TURNS else 'round')}"
