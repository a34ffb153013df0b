"""Commands that settle a turn ahead of time: orders, and leaving fighters to the tactic."""

from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from affray import limits
from affray.dice.cup import Cup, Typed
from affray.encounter.tactics import EVERY_SIDE, NAMES
from affray.engine.state import STANDING, Fighter
from affray.files.node import Vocabulary
from affray.refusal import Refused
from affray.table.commands.aiming import CLAUSES, read_aim, targets_named
from affray.table.commands.line import Line
from affray.table.commands.naming import ability_named, fighter_named, fighter_or_side_named
from affray.table.commands.spelling import Spelling, spelt, spoken, worded
from affray.table.field.narrator import Narrator
from affray.table.field.scene import STATUSES, Ordered, Scene
from affray.words import key, listing, quote

T = TypeVar("T")
_JOINS = ("then", "else")
MOVES = ("closer", "away", "flank", "move")
_ACTIONS = ("attack", "heal", "use", "aid", "pass", "auto", "flee", "surrender", "truce")
_ORDERABLE = Vocabulary("command for an order", (*_ACTIONS, *MOVES), {"first aid": "aid"})


class _Clauses(Spelling):
    """Seems to end at each `then` or `else` that is no part of a name."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.fighters_at: list[int] = []  # where in `in_full` each fighter's name begins

    def __bool__(self) -> bool:
        return bool(self._tokens) and (self._tokens[0].quoted or key(self._tokens[0].text) not in _JOINS)

    def choose(
        self, what: str, choices: Iterable[tuple[str, T]], stops: Collection[str] = (), *more: Any, **named: Any
    ) -> T:
        self.fighters_at += [self.read] * (what == "fighter")
        return super().choose(what, choices, [*stops, *_JOINS], *more, **named)

    def faces(self, stops: Collection[str] = ()) -> Typed:
        return super().faces([*stops, *_JOINS])

    @property
    def read(self) -> int:
        """How much of `in_full` has been read."""
        return len(self.in_full) - len(self.remainder())


def order(scene: Scene, line: Line, narrator: Narrator) -> None:
    fighter, text = _addressee(scene, line)
    clauses = _Clauses(text)
    clauses.usage = line.usage
    # The readers look up weapons on the sheet of whoever has the turn.
    turn, scene.state.turn = scene.state.turn, fighter.index
    choices = [_choice(scene, clauses)]
    while clauses.take("else"):
        if len(choices) == limits.CHOICES:
            raise Refused(f"the order is past the limit of {limits.CHOICES} choices.")
        choices.append(_choice(scene, clauses))
    clauses.end()
    scene.state.turn = turn
    has = "has a new order" if fighter.index in scene.orders else "has an order"
    if fighter.status != STANDING:
        has = f"is {STATUSES[fighter.status]}, and {has}, which lapses unless they stand by their turn"
    scene.orders[fighter.index] = choices
    narrator.about(fighter, "order", f"{has}: {worded(scene, choices)}")


def withdraw(scene: Scene, line: Line, narrator: Narrator) -> None:
    fighter = fighter_named(scene, line)
    if not scene.orders.pop(fighter.index, None):
        raise Refused(f"{scene.name(fighter)} has no order. Type orders to see who has.")
    narrator.about(fighter, "order", "no longer has an order")


def orders(scene: Scene, line: Line, narrator: Narrator) -> None:
    present = [scene.state.fighters[index] for index in scene.present()]
    lines = [
        f"{scene.name(each)}: {worded(scene, scene.orders[each.index])}"
        for each in present
        if each.index in scene.orders
    ]
    if left := [scene.name(each) for each in present if scene.is_delegated(each)]:
        lines.append(f"Left to the tactic: {listing(left, 'and')}.")
    for text in lines or ["There are no orders."]:
        narrator.report(type="note", text=text)


def delegate(scene: Scene, line: Line, narrator: Narrator) -> None:
    narrator.report(type="order", text=f"The tactic plays {_hand(scene, line, to_tactic=True)} from now on.")


def reclaim(scene: Scene, line: Line, narrator: Narrator) -> None:
    if line:
        whom = _hand(scene, line, to_tactic=False)
    else:
        whom, scene.delegated, scene.delegated_sides = "anyone", {}, set()
    narrator.report(type="order", text=f"The tactic no longer plays {whom}.")


def tactic(scene: Scene, line: Line, narrator: Narrator) -> None:
    words = line.rest("the tactic")
    whose, _, name = words.replace("=", " ").rstrip().rpartition(" ")
    side = Line(whose).choose("side", ((each, each) for each in scene.sides)) if whose.strip() else EVERY_SIDE
    scene.impose({side: (name := NAMES.find(name))})
    narrator.report(type="order", text=f"The tactic for {side or 'every side'} is {name} from now on.")


def _hand(scene: Scene, line: Line, to_tactic: bool) -> str:
    """What is said of a side holds for all its fighters, newcomers too, until something is said of one of them."""
    whom = fighter_or_side_named(scene, line)
    if isinstance(whom, int):
        scene.delegated[whom] = to_tactic
        return scene.names[whom]
    number = scene.sides.index(whom)
    scene.delegated = {i: left for i, left in scene.delegated.items() if scene.state.fighters[i].side != number}
    (scene.delegated_sides.add if to_tactic else scene.delegated_sides.discard)(number)
    return whom


def _addressee(scene: Scene, line: Line) -> tuple[Fighter, str]:
    """The fighter before the colon, and the text after it. A name may hold colons of its own."""
    text, refusal = line.rest("the name"), line.refuse("a colon must follow the name.")
    for at in reversed([at for at, mark in enumerate(text[: 2 * limits.NAME]) if mark == ":"]):
        name = Line(text[:at])
        name.usage = line.usage
        try:
            fighter = fighter_named(scene, name)
            name.end()
            return fighter, text[at + 1 :]
        except Refused as error:
            refusal = error
    raise refusal


def _choice(scene: Scene, line: _Clauses) -> list[Ordered]:
    """One whole turn. A move with no action after it is followed by a pass."""
    word, first = _command(scene, line)
    if not line.take("then"):
        return [first, ["pass"]] if word in MOVES else [first]
    said = quote(spelt(scene, first))
    if word not in MOVES:
        raise Refused(f"{said} ends the turn, so nothing can follow it. Put the move first, or use else.")
    word, second = _command(scene, line)
    if word in MOVES:
        raise Refused(f"a turn has one move, so {quote(spelt(scene, second))} cannot follow {said}. Give an action.")
    return [first, second]


def _command(scene: Scene, line: _Clauses) -> tuple[str, Ordered]:
    """Checks the words alone: whether the command can be carried out is not known until its turn comes."""
    line.fighters_at, named = [], len(scene.named)
    start, word, fighter = line.read, line.term(_ORDERABLE), scene.current
    if word == "move":
        line.take("to")
        for axis in "XY":
            if line or scene.map or axis == "X":
                line.number(axis)
    elif word in (*MOVES, "aid"):
        if word != "aid":
            line.take("to", "from")
        fighter_named(scene, line)
    elif word in ("attack", "heal", "use"):
        if word == "use":
            ability_named(scene, line, fighter, CLAUSES)
        targets = targets_named(scene, line) if word != "use" or line.take("on") else []
        read_aim(scene, line, Narrator(scene, Cup(b"", "")), fighter.kit.abilities[0], targets)
    pieces: Ordered = []
    for at, index in zip(line.fighters_at, scene.named[named:], strict=True):
        pieces += [line.in_full[start:at], index]
        start = at + len(spoken(scene.names[index]))
    return word, [*pieces, line.in_full[start : line.read].rstrip()]
