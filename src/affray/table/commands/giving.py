"""Gives a fighter one piece of gear, or takes one away."""

from collections import Counter
from typing import NamedTuple

from affray.engine.state import Fighter
from affray.files.line import Line
from affray.files.node import NOTHING, Node, Plain, Vocabulary
from affray.program import pools
from affray.refusal import Refused
from affray.rules.items import listed_names, read_item
from affray.rules.model import Item
from affray.table.commands.naming import fighter_named
from affray.table.commands.rewriting import rewrite
from affray.table.field.narrator import Narrator
from affray.table.field.scene import Scene
from affray.words import fold, key, plural, quote

_FROM = Vocabulary("word", ["from"])


class Piece(NamedTuple):
    entry: Plain  # as the sheet has it
    item: Item
    spent: int = 0  # of its uses

    @property
    def left(self) -> int:
        return (self.item.uses or 0) - self.spent

    @property
    def runs_out(self) -> bool:
        return self.item.uses is not None and not self.item.daily

    @property
    def told(self) -> str:
        return self.item.name + f" ({plural(self.left, 'use')})" * (self.item.uses is not None)


def give(scene: Scene, line: Line, narrator: Narrator) -> None:
    fighter = fighter_named(scene, line)
    node, own = line.value("the gear", _FROM), list(carried(scene, fighter).values())
    if node.text is None and node.pairs is None:
        raise line.refuse("give one piece at a time.")
    giver = fighter_named(scene, line) if line.take("from") else None
    if giver is fighter:
        raise Refused(f"{scene.name(fighter)} cannot be given their own gear. Name another fighter after 'from'.")
    new = _taken(scene, giver, node) if giver else _found(scene, own, node)
    if new.runs_out and new.spent:
        new = _with_uses(scene, new, new.left)._replace(spent=0)
    same = (at for at, each in enumerate(own) if each.runs_out and new.runs_out and _gist(each) == _gist(new))
    if (at := next(same, None)) is None:
        _carry(scene, fighter, [*own, new])
        narrator.changed(fighter, "gear", f"gains {new.told}")
    else:
        own[at] = _with_uses(scene, own[at], (own[at].item.uses or 0) + new.left)
        _carry(scene, fighter, own)
        narrator.changed(fighter, "gear", f"gains {new.told}, and now has {plural(own[at].left, 'use')}")
    if giver:  # told apart, since a post may name the one and not the other
        narrator.changed(giver, "gear", f"loses {new.told}")


def take(scene: Scene, line: Line, narrator: Narrator) -> None:
    fighter = fighter_named(scene, line)
    narrator.changed(fighter, "gear", f"loses {_taken(scene, fighter, Node(text=line.prose('the gear'))).told}")


def carried(scene: Scene, fighter: Fighter) -> dict[str, Piece]:
    """By name. A second of the same name has a number, as it has when it is used."""
    sheet, copies, found = scene.sheets[fighter.index], Counter[str](), {}
    spent = dict(zip((each.name for each in sheet.usable), pools.spent(scene.rules, sheet, fighter.pools), strict=True))
    copies.update(key(each.name) for each in sheet.usable if each.is_action)
    for entry, item in zip(Node.of(sheet.source.get("gear", [])).each(), sheet.gear, strict=False):
        copies[key(item.name)] += 1
        name = item.name + f" {copies[key(item.name)]}" * (copies[key(item.name)] > 1)
        found[name] = Piece(entry.plain(), item, spent.get(name, 0))
    return found


def _carry(scene: Scene, fighter: Fighter, pieces: list[Piece]) -> None:
    """What is spent is set anew, since a potion 2 becomes the potion once the first has gone."""
    rewrite(scene, fighter, "gear", Node.of([each.entry for each in pieces]) if pieces else NOTHING)
    sheet = scene.sheets[fighter.index]
    where = {sheet.usable[at].name: pool for at, pool in pools.of_uses(scene.rules, sheet).items()}
    for name, piece in zip(carried(scene, fighter), pieces, strict=False):
        if name in where and piece.item.uses is not None:
            fighter.pools[where[name]] = piece.left


def _taken(scene: Scene, fighter: Fighter, node: Node) -> Piece:
    if not (own := carried(scene, fighter)):
        raise Refused(f"{scene.name(fighter)} has no gear.")
    also = {other: name for name, each in reversed(own.items()) for other in each.item.also}
    piece = own.pop(node.choice(Vocabulary(f"gear of {scene.name(fighter)}", own, also)))
    _carry(scene, fighter, list(own.values()))
    return piece


def _found(scene: Scene, own: list[Piece], node: Node) -> Piece:
    """The name of what a sheet has written in place stands for one more of that."""
    rules, name = scene.rules, node.text or node.get("name").text or ""
    if name and not _described(node.plain()) and key(name) not in listed_names(rules, False).spellings:
        if had := next((each._replace(spent=0) for each in own if key(each.item.name) == key(name)), None):
            uses = node.get("uses")
            return _with_uses(scene, had, 1 if uses.empty else uses.whole(1)) if had.runs_out else had
        for other in scene.present():
            if any(key(each.name) == key(name) for each in scene.sheets[other].gear):
                raise Refused(f"{quote(name)} is not in the rule set. To hand it over, add: from {scene.names[other]}")
    return Piece(node.plain(), read_item(rules, node, is_action=False))


def _with_uses(scene: Scene, piece: Piece, uses: int) -> Piece:
    entry: Plain = {"name": piece.item.name, **_described(piece.entry), "uses": str(uses)}
    return Piece(entry, read_item(scene.rules, Node.of(entry), is_action=False), piece.spent)


def _described(entry: Plain) -> dict[str, Plain]:
    """All that is written of it besides its name and its uses."""
    table = entry if isinstance(entry, dict) else {}
    return {word: value for word, value in table.items() if key(word) not in ("name", "uses")}


def _gist(piece: Piece) -> object:
    return key(piece.item.name), {key(word): fold(str(value)) for word, value in _described(piece.entry).items()}
