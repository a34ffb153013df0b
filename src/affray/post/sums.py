"""An event's working in words, made from the trees of its sums."""

from affray.dice.formula import DIVISIONS, spelt
from affray.dice.working import Shape, Working, from_tree
from affray.table.field.events import Event
from affray.table.field.own_damage import ROLLED
from affray.table.sight import veil
from affray.words import listing

UNSEEN = veil.UNSEEN.lower()
_COMPARED = {"<": "is under", "<=": "is at most", ">": "is over", ">=": "is at least", "=": "is", "!=": "is not"}
_SHORT = {ROLLED: "rolled"}
_SHARES = {2: "half of", 3: "a third of", 4: "a quarter of"}
_ROUNDED = {"down": "rounded down", "up": "rounded up", "nearest": "rounded"}
_READINGS = {
    "highest": "the highest of {}",
    "lowest": "the lowest of {}",
    "matches": "the most that match in {}",
    "showing": "{}, counting each {}",
    "successes": "{}, counting {} and up",
    "die": "{}, taking die number {}",
    "remainder": "what is left of {} when divided by {}",
    "abs": "the size of {}",
}


class Sums:
    """Those of one post. A name is explained once in a line, and one that took no dice once in all."""

    def __init__(self) -> None:
        self._fixed: set[str] = set()
        self._rolled: set[str] = set()
        self._defenses: dict[str, list[tuple[int, str]]] = {}  # by fighter, the terms that took no dice

    def line(self, event: Event) -> str:
        """It has no colon, so that it cannot be taken for an order when a reply quotes it."""
        self._rolled.clear()
        kind, trees = event["type"], event.get("working_parts", {})
        # The oldest saves have no trees, and neither have the conditions that were named for an attack.
        sums = {
            label: self._total(event, label, from_tree(trees[label])) if label in trees else text
            for label, text in event.get("working", {}).items()
        }
        if kind == "initiative" and sums:
            return f"{event['fighter']}, initiative {sums['initiative']}"
        if kind in ("initiative", "seated"):
            return event["text"].removesuffix(".")
        if kind in ("change", "check", "altered"):  # a bare number is in the story already
            told = [text for text in sums.values() if not text.removeprefix("-").isdecimal()]
            return f"{', '.join(filter(None, (event['fighter'], event.get('using'))))}; {told[0]}" if told else ""
        if not sums:
            return ""
        actor = event.get("attacker") or event.get("fighter") or UNSEEN.capitalize()
        told = [f"{_SHORT.get(label, label)} {text}" for label, text in sums.items()]
        return "; ".join([f"{actor} on {event.get('target', UNSEEN)}, {event.get('result', kind)}", *told])

    def _total(self, event: Event, label: str, whole: Working) -> str:
        """A defense that is the same as before but for its one roll gives only that."""
        rolled = [term for term in whole.parts if term.rolled]
        if label == "defense" and len(rolled) == 1 < len(whole.signs) - 1:
            fixed = [(sign, term.text) for sign, term in whole.terms if not term.rolled]
            if self._defenses.get(target := event.get("target", "")) == fixed:
                return f"{whole.value} with {self._words(rolled[0])}"
            self._defenses[target] = fixed
        return self.equation(whole)

    def equation(self, whole: Working) -> str:
        """As in "13 = Spd 7 + Ranged 4 + luck 2". A name that is the whole of it does not give its value twice."""
        whole = _plain(whole)
        if whole.shape is Shape.BARE:
            return self._words(whole)
        if whole.label:
            inner = self._explained(whole)
            return f"{whole.value} ({whole.label}{f', {inner}' * bool(inner)})"
        words = self._words(whole)
        return words if whole.shape is Shape.DIE else f"{whole.value} = {words}"

    def _words(self, part: Working) -> str:
        part = _plain(part)
        if part.label:
            inner = self._explained(part)
            return f"{part.label} {part.value}" + f" ({inner})" * bool(inner)
        if part.throw:
            return self._dice(part)
        if part.signs:
            return self._sum(part)
        return self._applied(part) if part.operator else str(part.value)

    def _explained(self, named: Working) -> str:
        inner, told = _plain(named.parts[0]), self._rolled if named.rolled else self._fixed
        if named.text in told:
            return ""
        told.add(named.text)
        if inner.shape in (Shape.BARE, Shape.DIE) and not any(each.label for each in inner.walk()):
            return ""
        words = self._sum(inner, signs=False) if inner.signs else self._words(inner)
        return words.removesuffix(", rounded down")  # which the value before it shows

    def _term(self, part: Working) -> str:
        """One that is made of several has its value first, so that it is clear where it ends."""
        part = _plain(part)
        if part.label or part.shape is Shape.BARE:
            return self._words(part)
        if part.shape is Shape.DIE:
            return self._dice(part)
        return f"{part.value} ({self._sum(part, signs=False) if part.signs else self._words(part)})"

    def _sum(self, whole: Working, signs: bool = True) -> str:
        """After dice a sign would read as part of their name, so there it is a word."""
        (sign, first), *rest = ((sign, _plain(term)) for sign, term in whole.terms)
        if signs and not any(term.throw for term in (first, *(term for _, term in rest))):
            opening, joints = "- " * (sign < 0) + self._term(first), {1: " + ", -1: " - "}
        else:
            opening = "minus " * (sign < 0) + (self._dice(first) if first.throw else self._term(first))
            joints = {1: ", plus ", -1: ", less "}
        return opening + "".join(joints[sign] + self._term(term) for sign, term in rest)

    def _dice(self, part: Working) -> str:
        assert part.throw
        throw, (count, *others) = part.throw, part.parts
        name = (
            f"{'a ' if count.value == 1 else max(0, count.value)}d{spelt(throw.marks) if throw.marks else throw.faces}"
        )
        if not (throw.shows or throw.dropped):
            return "no dice" + f" ({self._words(count)})" * (count.shape is not Shape.BARE)
        faces = ", ".join(map(str, throw.shows)) if len(throw.shows) > 2 else " and ".join(map(str, throw.shows))
        sizes = [self._words(each) for each in (count, *others) if each.shape is not Shape.BARE]
        told = [f"{faces or 'nothing'} on {name}" + f" (for {listing(sizes, 'and')})" * bool(sizes)]
        exploded = (throw.explodes or "!" in throw.letters) and max(throw.shows, default=0) >= throw.faces
        told += ["exploding"] * exploded
        asides = {"dropping": throw.dropped, "after rerolling": throw.rerolled, "after raising": throw.raised}
        told += [f"{word} {', '.join(map(str, each))}" for word, each in asides.items() if each]
        return ", ".join(told + [f"counting {throw.counting} and up"] * bool(throw.counting))

    def _applied(self, whole: Working) -> str:
        operator, parts = whole.operator, whole.parts
        if operator == "and":
            return ", and ".join(self._term(each) if each.signs else self._words(each) for each in parts)
        if operator in _READINGS:
            first = self._words(parts[0]) if parts[0].throw else self._term(parts[0])
            return _READINGS[operator].format(first, *map(self._term, parts[1:]))
        free = [each for each in parts if each.shape is not Shape.BARE]
        if operator in ("min", "max") and len(free) == 1 and len(parts) == 2:
            return f"{self._words(free[0])}, but at {'least' if operator == 'max' else 'most'} {whole.value}"
        terms = [self._term(each) for each in parts]
        if operator in _COMPARED:
            return f"{terms[0]} {_COMPARED[operator]} {terms[1]}" + ", which is not so" * (not whole.value)
        if operator in ("min", "max"):
            extreme = ("high" if operator == "max" else "low") + ("er" if len(parts) == 2 else "est")
            return f"the {extreme} of {listing(terms, 'and')}"
        if operator in DIVISIONS:
            top, bottom = parts
            share = _SHARES.get(bottom.value) if bottom.shape is Shape.BARE else None
            rounded = f", {_ROUNDED[operator]}" * (top.value != whole.value * bottom.value)
            return (f"{share} {terms[0]}" if share else f"{terms[0]} divided by {terms[1]}") + rounded
        if operator == "*":
            return f"twice {terms[1]}" if terms[:-1] == ["2"] else " times ".join(terms)
        if operator == "row":
            return f"{terms[0]} is in the row {whole.source}" + f", which gives {terms[1]}" * bool(parts[1].parts)
        return f" {operator} ".join(terms)


def _plain(part: Working) -> Working:
    """Without a fixed bound that made no difference, such as the 0 that keeps damage from going under it."""
    while part.operator in ("min", "max") and len(part.parts) == 2:
        bounded = [each for each in part.parts if each.shape is not Shape.BARE]
        if len(bounded) != 1 or bounded[0].value != part.value:
            break
        part = bounded[0]
    return part
