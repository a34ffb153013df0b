"""What the names in a rule file's formulas stand for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple, Protocol

from affray import limits
from affray.dice.formula import NO, YES, Apply, Formula, Given, If, Meaning, Name, Number, Scope, Sum, Table
from affray.refusal import Refused
from affray.rules.model import OF_A_CONDITION, Boost, Item, RuleSet, Sheet, Written
from affray.words import key, quote, unknown

FIGHTER_NAMES = ("hp", "max_hp", "mp", "max_mp", "engaged_by", "weapon", "item", "hours")
STRIKE_NAMES = ("attacker", "target", "weapon", "result", "strike_number", "distance")
ADJUSTMENT = "adjustment"  # the GM's +N, unless the rule set has its own use for the name
REACTING = "reacting"  # likewise: a step makes the strike, and no action
SHARED = "#"  # begins the name of a roll that is made once for all in an area. No file can write one.
OPENING = "@initiative"  # the sheet's initiative, or else the roll. No file can write this name.
ROLLED_HP = "@rolled"  # how far its dice came above its usual HP. Nor this.
CONDITION = "condition"  # the source of a term that one adds


class Now(Protocol):
    """How a fighter stands at this moment."""

    def number(self, name: str) -> int:
        """A pool, a count such as `engaged_by` or `round`, or `holding` as a place in the usable things."""

    def conditions(self) -> Sequence[Boost]: ...

    def group(self, who: str) -> "Sequence[FighterScope] | None":
        """None where there is no fight, and the fighter itself stands in for them."""


class Fresh:
    """A fighter to whom nothing has happened."""

    def __init__(self, sheet: Sheet) -> None:
        self._numbers = {
            "hp": sheet.max_hp,
            "mp": sheet.max_mp,
            "round": 1,
            "holding": len(sheet.usable) - 1,
        }

    def number(self, name: str) -> int:
        return self._numbers.get(name, 0)

    def group(self, who: str) -> None:
        return None

    def conditions(self) -> Sequence[Boost]:
        return ()


@lru_cache(maxsize=64)
def _names(rules: RuleSet) -> dict[str, dict[str, str]]:
    """Each group of the rule set's names, by key."""
    fighter = [*rules.stats, *rules.formulas, *rules.traits, *rules.conditions, *FIGHTER_NAMES[:5]]
    # Of two that are spelt alike the later counts, so a rule file can have its own use for the first three.
    fighter = ["round", "id", "acted", *rules.maxima, *rules.named_pools, *fighter]
    return {
        "fighter": {key(other): name for other, name in rules.spellings.items() if name in rules.stats}
        | {key(n): n for n in fighter},
        "option": {key(name): name for name in rules.options},
        "property": {key(name): name for name in rules.properties},
        "word": {key(name): name for name in rules.words},
        "list": {key(other): name for other, name in rules.spellings.items() if name in rules.lists}
        | {key(name): name for name in rules.lists},
        "strike": {key(name): name for name in rules.strike},
    }


@lru_cache(maxsize=64)
def _places_adjustment(rules: RuleSet) -> bool:
    """Whether the formulas say where a +N goes, as those that roll under a skill must."""
    parts = (part for each in rules.strike_formulas() for part in rules.walk(each.formula))
    paths = {part.path for part in parts if isinstance(part, Name)}
    return (ADJUSTMENT,) in paths and ADJUSTMENT not in _names(rules)["strike"]


def is_fighters_name(rules: RuleSet, name: str) -> bool:
    return name in _names(rules)["fighter"]


def _label(name: str) -> str:
    return name.replace("_", " ")


@dataclass
class OptionScope:
    rules: RuleSet

    def known(self) -> list[str]:
        return []

    def lookup(self, path: Sequence[str]) -> Formula:
        name = ".".join(path)
        if name in _names(self.rules)["option"] or path[-1] in ("kind", "result", *_names(self.rules)["word"]):
            raise Refused(f"{quote(name)} is a word, not a number. Test it with 'is', as in: weapon.kind is melee.")
        if path[-1] in _names(self.rules)["list"]:
            raise Refused(
                f"{quote(name)} is a list of words. Test it with 'in', as in: weapon.type in target.{path[-1]}."
            )
        raise Refused(unknown("name", name, self.known()))

    def words(self, path: Sequence[str]) -> Sequence[str]:
        """The words that a name can stand for, with the one it does stand for first."""
        options = _names(self.rules)["option"]
        if len(path) > 1 or path[0] not in options:
            known = [*options.values(), *(f"weapon.{name}" for name in ("kind", *self.rules.words)), "result"]
            raise Refused(unknown("name of a word,", ".".join(path), known))
        return self.rules.options[options[path[0]]]

    def word(self, path: Sequence[str]) -> str:
        return key(self.words(path)[0])

    def members(self, path: Sequence[str]) -> Sequence[str]:
        raise Refused(unknown("list after 'in',", ".".join(path), [f"target.{name}" for name in self.rules.lists]))

    def tables(self) -> Mapping[str, Table]:
        return self.rules.tables

    def gear(self) -> Sequence[Scope]:
        raise Refused("total() adds up one fighter's gear. Give it a name under 'formulas', and use that name here.")

    def group(self, who: str) -> Sequence[Scope]:
        raise Refused(f"say whose {who} these are. Give the formula a name under 'formulas', and use that name here.")


@dataclass
class FighterScope(OptionScope):
    sheet: Sheet
    now: Now
    using: Item | None = None  # by default, what is in hand
    item: Item | None = None  # inside total()
    extras: Mapping[str, Formula] = field(default_factory=dict)

    def known(self) -> list[str]:
        things = ["weapon", "item"] if self.item else ["weapon"]
        properties = [f"{thing}.{name}" for thing in things for name in self.rules.properties]
        return [*dict.fromkeys(_names(self.rules)["fighter"].values()), *self.extras, *properties]

    def lookup(self, path: Sequence[str]) -> Formula:
        names = _names(self.rules)
        if len(path) == 1 and path[0] in names["fighter"]:
            return self.value(names["fighter"][path[0]])
        if tuple(path) == (OPENING,):
            fixed = self.sheet.initiative is not None and not self.rules.redrawn
            return Number(self.sheet.initiative or 0) if fixed else self.value("initiative")
        if len(path) == 1 and path[0] in self.extras:
            return self.extras[path[0]]
        if len(path) == 2 and path[1] in names["property"] and (thing := self.thing(path[0])):
            found = self.meaning(thing.name, thing.properties[names["property"][path[1]]])
            return self._only_if(thing.name, thing.when if path[0] == "item" else None, found)
        return super().lookup(path)

    def words(self, path: Sequence[str]) -> Sequence[str]:
        if len(path) == 1 and (thing := self.thing(path[0])):
            names = [each.name for each in (*self.sheet.gear, *self.sheet.usable, *self.rules.all_items())]
            first = thing.name.rpartition(" ")[0]  # a second dagger is called dagger 2, and is a dagger too
            return [first if thing.name.split()[-1].isdecimal() and first in names else thing.name, *names]
        if len(path) == 2 and path[1] == "kind" and (thing := self.thing(path[0])):
            return [thing.kind, *self.rules.kinds]
        if len(path) == 2 and (name := _names(self.rules)["word"].get(path[1])) and (thing := self.thing(path[0])):
            return [thing.words[name], *self.rules.words[name]]
        return super().words(path)

    def members(self, path: Sequence[str]) -> Sequence[str]:
        if len(path) == 1 and (name := _names(self.rules)["list"].get(path[0])):
            return [key(word) for word in self.sheet.lists.get(name, ())]
        return super().members(path)

    def gear(self) -> Sequence[Scope]:
        return [replace(self, item=item) for item in self.sheet.gear]

    def group(self, who: str) -> Sequence[Scope]:
        found = self.now.group(who)
        return [self.at_distance(NO)] if found is None else found

    def at_distance(self, squares: Formula) -> "FighterScope":
        """As one of a group, so far from whoever asks."""
        return replace(self, item=None, extras={"distance": Meaning("distance", squares, OptionScope(self.rules))})

    def meaning(self, label: str, written: Written) -> Meaning:
        return Meaning(label, written.formula, self, where=written.where)

    def healing(self) -> Formula:
        return self.lookup(("weapon", "amount"))

    def initiative(self) -> Formula:
        """What is rolled. The order takes in what conditions add to it for as long as they last."""
        written = self.meaning("", self.rules.formulas["initiative"])
        return Sum(((1, written), *self._added(self.sheet.boosts, "initiative", "")))

    def value(self, name: str) -> Formula:
        """A stat or a formula, with all that traits, gear and conditions add to it. A drained stat stops at 0."""
        total = self.unbounded(name)
        if name in self.rules.maxima and isinstance(total, Sum):
            return Apply("at least", (YES if name == "max_hp" else NO, total))
        return Apply("at least", (NO, total)) if name == self.rules.drained else total

    def unbounded(self, name: str) -> Formula:
        terms: list[tuple[int, Formula]]
        if stat := self.rules.stats.get(name):
            terms = [(1, Meaning(stat.label, self.written_stat(name), self))]
            if stat.less:
                terms.append((-1, self.meaning("", stat.less)))
        elif name in self.rules.formulas:
            terms = [(1, self.meaning(_label(name), self.rules.formulas[name]))]
        else:
            pool = self.rules.all_pools.get(self.rules.maxima.get(name, name))
            label = "max " * (name in self.rules.maxima) + pool.label if pool else _label(name)
            terms = [(1, Meaning(label, self._fact(name), self, source=name))]
            if name not in self.rules.maxima:
                return terms[0][1]
        terms += [*self._added(self.sheet.boosts, name, ""), *self.added_by_conditions(name), *self._by_levels(name)]
        for boost in self.rules.conditional:
            added = self._added([boost], name, CONDITION)
            terms += [(sign, If(self.has_condition(boost.name), each, NO)) for sign, each in added]
        return Sum(tuple(terms)) if len(terms) > 1 else terms[0][1]

    # These four are all that can change in a fight, apart from what is in hand.

    def written_stat(self, name: str) -> Formula:
        return Number(self.sheet.stats[name] - (self.now.number("drained") if name == self.rules.drained else 0))

    def added_by_conditions(self, name: str) -> list[tuple[int, Formula]]:
        return self._added(self.now.conditions(), name, CONDITION)

    def has_condition(self, name: str) -> Formula:
        return Number(int(any(key(boost.name) == key(name) for boost in self.now.conditions())))

    def counted(self, name: str) -> Formula:
        return Number(self.now.number(name))

    def _added(self, boosts: Sequence[Boost], name: str, source: str) -> list[tuple[int, Formula]]:
        return [
            (1 if amount > 0 else -1, self._only_if(boost.name, boost.when, term))
            for boost in boosts
            for added_to, amount in boost.adds
            if added_to == name
            for term in [Meaning(boost.label, Number(abs(amount)), self, source=source)]
        ]

    def _only_if(self, name: str, test: Written | None, term: Formula) -> Formula:
        return If(replace(self, item=None).meaning(name, test), term, NO) if test else term

    def _by_levels(self, name: str) -> list[tuple[int, Formula]]:
        found: list[tuple[int, Formula]] = []
        for condition in self.rules.pools_of(OF_A_CONDITION):
            if amount := dict(self.rules.conditions[condition].per_level).get(name):
                level = self.counted(condition)
                size = level if abs(amount) == 1 else Apply("*", (Number(abs(amount)), level))
                found.append((1 if amount > 0 else -1, Meaning(condition, size, self, source=CONDITION)))
        return found

    def most(self, pool: str) -> Formula:
        return self.value(f"max_{pool}") if f"max_{pool}" in self.rules.maxima else self._most(pool)

    def _most(self, name: str) -> Formula:
        """Before anything is added."""
        pool, given = self.rules.all_pools[name], self.sheet.pools.get(name, (0, None))[1]
        given = {"hp": self.sheet.max_hp, "mp": self.sheet.max_mp}.get(name, given)
        if name == "hp" and self.sheet.rolled_hp:
            return Apply("at least", (YES, Sum(((1, Number(self.sheet.max_hp)), (1, self.counted(ROLLED_HP))))))
        if given is not None:
            return Number(given)
        return self.meaning("", pool.most) if pool.most else Number(limits.NUMBER if pool.start else 0)

    def _fact(self, name: str) -> Formula:
        if name not in self.rules.all_pools and (name in self.rules.traits or name in self.rules.conditions):
            always = any(key(trait.name) == key(name) and not trait.per_attack for trait in self.sheet.traits)
            return YES if always else self.has_condition(name)
        return self._most(self.rules.maxima[name]) if name in self.rules.maxima else self.counted(name)

    def thing(self, word: str) -> Item | None:
        if word == "weapon":
            return self.using or self.sheet.usable[self.now.number("holding")]
        return self.item if word == "item" else None


class Gap(NamedTuple):
    strike_number: int = 1
    distance: int = 0
    reacting: int = 0


@dataclass
class StrikeScope(OptionScope):
    attacker: FighterScope
    target: FighterScope
    between: Gap = Gap()  # noqa: RUF009
    bonus: int = 0  # the GM's +N
    result: str = ""  # known once the attack has been rolled
    given: Mapping[str, int] = field(default_factory=dict)  # named values that were rolled before this draw

    def known(self) -> list[str]:
        both = [f"{who}.{name}" for who in ("attacker", "target") for name in self.attacker.known()]
        weapon = [f"weapon.{name}" for name in self.rules.properties]
        return [*self.rules.strike, *STRIKE_NAMES[-2:], ADJUSTMENT, *weapon, *both]

    def lookup(self, path: Sequence[str]) -> Formula:
        if len(path) > 1 and path[0] in STRIKE_NAMES[:3]:
            scope, rest = self._owner(path)
            return Meaning("", scope.lookup(rest), scope)
        if len(path) == 1 and path[0] in _names(self.rules)["strike"]:
            return self.value(_names(self.rules)["strike"][path[0]])
        if tuple(path) == (ADJUSTMENT,):
            return Meaning(ADJUSTMENT, Number(self.bonus), self)
        for name in (*STRIKE_NAMES[-2:], REACTING):
            if tuple(path) == (key(name),):
                return Meaning(_label(name), Number(getattr(self.between, name)), self)
        if len(path) == 1 and path[0] in _names(self.rules)["fighter"]:
            name = _names(self.rules)["fighter"][path[0]]
            raise Refused(f"say whose {quote(name)} this is: attacker.{name} or target.{name}.")
        return super().lookup(path)

    def test(self, written: Written) -> Meaning:
        return Meaning("", written.formula, self, where=written.where)

    def value(self, name: str) -> Meaning:
        written = self.rules.strike[name]
        formula = Given(self.given[name], written.formula) if name in self.given else written.formula
        if name.startswith(SHARED):
            label = name.partition(" ")[2] * (name in self.given)
            return Meaning(label, formula, self, once=True, where=written.where, alias=name)
        if name == "attack" and self.bonus and name not in self.given and not _places_adjustment(self.rules):
            adjustment = Meaning(ADJUSTMENT, Number(abs(self.bonus)), self)
            formula = Sum(((1, formula), (1 if self.bonus > 0 else -1, adjustment)))
        return Meaning(_label(name), formula, self, once=True, where=written.where)

    def words(self, path: Sequence[str]) -> Sequence[str]:
        if len(path) > 1 and path[0] in STRIKE_NAMES[:3]:
            scope, rest = self._owner(path)
            return scope.words(rest)
        if tuple(path) != ("result",):
            return super().words(path)
        if not self.result:
            raise Refused("the result is not known yet here. Only the damage can depend on it.")
        return [self.result, *(result.name for result in self.rules.results)]

    def members(self, path: Sequence[str]) -> Sequence[str]:
        if len(path) > 1 and path[0] in STRIKE_NAMES[:2]:
            return self._owner(path)[0].members(path[1:])
        return super().members(path)

    def _owner(self, path: Sequence[str]) -> tuple[FighterScope, Sequence[str]]:
        return self.target if path[0] == "target" else self.attacker, path if path[0] == "weapon" else path[1:]
