"""The fighters that a sheet stands for, as they enter a fight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from affray import limits
from affray.encounter.arrival import Arrival, read_arrival
from affray.encounter.maps import Spot, read_spot
from affray.files.node import NOTHING, Node
from affray.refusal import Refused
from affray.rules.line_scope import effects_of
from affray.rules.lists import Cast
from affray.rules.model import RuleSet, Sheet
from affray.rules.rolled import read_rolled
from affray.rules.sheets import read_holding, read_pool, read_sheet
from affray.rules.summons import names_for
from affray.words import fold, quote


@dataclass(frozen=True)
class Entrant:
    """A fighter as it enters the fight."""

    name: str
    side: str
    sheet: Sheet
    hp: int
    mp: int
    holding: int
    at: Spot | None
    where: str
    arrival: Arrival | None = None
    hp_dice: str = ""  # what its HP is rolled from, which a copy of it rolls again


def count_of(row: dict[str, Node]) -> int:
    """Of one that is rolled, the most."""
    rolled = read_rolled(row.get("count", NOTHING), 0)
    return rolled.most if rolled else row["count"].whole(1) if "count" in row else 1


def check_count(count: int, node: Node) -> None:
    if count > limits.FIGHTERS:
        raise node.refuse(f"{count:,} fighters is past the limit of {limits.FIGHTERS:,} fighters.")


def read_entrants(rules: RuleSet, side: str, row: dict[str, Node]) -> list[Entrant]:
    """With dice for their HP or their count, they are all who may come. `rolls.py` settles that."""
    name, sheet, count = row["name"].name(), read_sheet(rules, row), count_of(row)
    check_count(count, row.get("count", NOTHING))
    hp = read_pool(row["hp"], 1)[0] if "hp" in row and not sheet.rolled_hp else sheet.max_hp
    mp = read_pool(row["mp"], 0)[0] if "mp" in row else sheet.max_mp
    at = read_spot(row["at"], crowd=count > 1) if "at" in row else None
    first = Entrant(name, side, sheet, hp, mp, read_holding(sheet, row.get("holding", NOTHING)), at, row["name"].where)
    first = replace(first, hp_dice=sheet.rolled_hp.text) if sheet.rolled_hp else first
    state = {word: row[own] for word, own in rules.state_keys.items() if own in row}
    first = replace(first, arrival=read_arrival(rules, sheet, row, state)) if state else first
    return [first] if count == 1 else [replace(first, name=f"{name} {number}") for number in range(1, count + 1)]


def arrival_of(rules: RuleSet, entrant: Entrant) -> Arrival:
    """Even of one whose sheet says no more than how full its pools are."""
    if entrant.arrival:
        return entrant.arrival
    sheet = entrant.sheet
    found = read_arrival(rules, sheet, Node.of(dict(sheet.source)).named(), {})
    hurt = {
        name: now
        for name, now, most in (("hp", entrant.hp, sheet.max_hp), ("mp", entrant.mp, sheet.max_mp))
        if now < most
    }
    return replace(found, left={**found.left, **hurt})


def check_names(present: list[str], entrants: list[Entrant]) -> None:
    taken = {fold(name): name for name in present}
    for entrant in entrants:
        if fold(entrant.name) in taken:
            cause = f"{quote(entrant.name)} is the same name as {quote(taken[fold(entrant.name)])}. Choose another."
            raise Refused(cause, entrant.where)
        taken[fold(entrant.name)] = entrant.name


def cast_of(fighters: Sequence[tuple[str, Sheet]], mapped: bool) -> Cast:
    names, allies = [name for name, _ in fighters], [ally for _, sheet in fighters for ally in sheet.allies]
    effects = effects_of(dict.fromkeys([*(sheet for _, sheet in fighters), *(each.sheet for each in allies)]))
    return Cast([*names, *names_for([each.name for each in allies], names)], effects, mapped)
