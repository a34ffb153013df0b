"""Says in a line or two how each side fights."""

from collections.abc import Iterator, Mapping, Sequence
from math import fsum

from affray.engine.parts import ATTACK, BEST, HEAL, NOBODY, PLAIN, SENSIBLE
from affray.engine.plan import KEEPS_AWAY, KEEPS_CLEAR, STANDS
from affray.engine.state import STANDING, Fighter
from affray.table.field.scene import Scene
from affray.tactics import aiming, stances
from affray.tactics.picks import TO_MOVE_BY
from affray.tactics.weighing import NO_OUTLOOK, conduct_of
from affray.words import listing, plural

_WORTH_SAYING = 0.1  # times in a fight
_MOST = 4  # sentences about who does what, and things in one list
_S = "\0"  # where a verb takes an s, if its subject is one fighter
_STANCES = {KEEPS_AWAY: f"keep{_S} away", STANDS: f"stand{_S} fast"}
Uses = Mapping[int, Mapping[str, float]]  # by fighter: how often it uses each thing and manoeuvre


def plans(scene: Scene, uses: Uses) -> dict[str, str]:
    """For each side that is not all played by `plain`."""
    sides: dict[int, list[Fighter]] = {}
    for fighter in scene.roster:
        if fighter.status == STANDING and fighter.tactic != PLAIN and uses[fighter.index]:
            sides.setdefault(fighter.side, []).append(fighter)
    return {scene.sides[side]: " ".join(_sentences(scene, fighters, uses)) for side, fighters in sides.items()}


def _sentences(scene: Scene, fighters: Sequence[Fighter], uses: Uses) -> Iterator[str]:
    sheets: dict[object, list[Fighter]] = {}
    for fighter in fighters:
        sheets.setdefault(fighter.kit.sheet, []).append(fighter)
    doing: dict[tuple[str, ...], list[Fighter]] = {}
    aiming: dict[str, list[Fighter]] = {}
    used: dict[str, float] = {}
    for alike in sheets.values():
        totals = {name: fsum(uses[each.index][name] for each in alike) for name in uses[alike[0].index]}
        often = [
            name
            for name in sorted(totals, key=lambda name: -totals[name])
            if totals[name] >= _WORTH_SAYING * len(alike)
        ]
        doing.setdefault(tuple(_deeds(scene, alike[0], often)), []).extend(alike)
        if target := _first_target(scene, alike[0], often):
            aiming.setdefault(target, []).extend(alike)
        used |= {
            item.name: used.get(item.name, 0) + totals[item.name]
            for item in alike[0].kit.sheet.usable
            if not item.is_weapon
        }
    for deeds, those in list(doing.items())[:_MOST]:
        yield f"{_named(scene, those)} {listing(deeds, 'and').replace(_S, 's' * (len(those) == 1))}."
    if rest := [each for those in list(doing.values())[_MOST:] for each in those]:
        yield f"The counts show what {_named(scene, rest)} {'does' if len(rest) == 1 else 'do'}."
    for target, those in list(aiming.items())[:2]:
        everyone = "Both" if len(those) == 2 else "All"
        who = everyone if len(those) == len(fighters) > 1 else _named(scene, those)
        yield f"{who} {'goes' if len(those) == 1 else 'go'} for {target} first."
    if unused := [name for name, times in used.items() if times < _WORTH_SAYING / 10]:
        yield f"Nobody uses {listing(unused[:_MOST])}."


def _deeds(scene: Scene, fighter: Fighter, often: Sequence[str]) -> Iterator[str]:
    does = {scene.item(fighter, each).name: each.does for each in fighter.kit.abilities}
    verbs: dict[str, list[str]] = {}
    for name in (name for name in often if name in does):
        verbs.setdefault({ATTACK: f"attack{_S} with", HEAL: f"heal{_S} with"}.get(does[name], f"use{_S}"), []).append(
            name
        )
    if fighter.kit.lines and fighter.tactic != BEST:
        yield f"follow{_S} a list"
    yield from (f"{verb} {listing(names[:_MOST])}" for verb, names in verbs.items())
    yield from (name + _S for name in often if name not in does)
    if fighter.tactic == SENSIBLE and (stance := _stance(scene, fighter)):
        yield stance
    elif not often:
        yield f"seldom get{_S} to act"


def _stance(scene: Scene, fighter: Fighter) -> str | None:
    """One who would keep clear, but is caught by a foe as fast, stays where it is."""
    stance = conduct_of(scene.state, fighter).stance
    if stance == KEEPS_CLEAR and stances.threatened_by(scene.state, fighter)[0] != NOBODY:
        return _STANCES[KEEPS_AWAY]
    return _STANCES.get(stance)


def _first_target(scene: Scene, fighter: Fighter, often: Sequence[str]) -> str:
    """Where there is a choice between foes of different sheets, and it is the tactic's."""
    state, attacks = (
        scene.state,
        {scene.item(fighter, each).name: each for each in fighter.kit.abilities if each.does == ATTACK},
    )
    usual = next((attacks[name] for name in often if name in attacks), None)
    if usual is None or fighter.tactic != SENSIBLE or fighter.kit.aims_given or fighter.kit.lines:
        return ""
    if not state.plan.banded or len(state.sides) > 2:
        return ""
    kinds = {
        conduct_of(state, each).kind for each in state.fighters if each.side != fighter.side and each.status == STANDING
    }
    target = aiming.best_target(state, fighter, usual, TO_MOVE_BY, NO_OUTLOOK) if len(kinds) > 1 else NOBODY
    return "" if target == NOBODY else scene.names[target]


def _named(scene: Scene, fighters: Sequence[Fighter]) -> str:
    if len(fighters) > 3:
        return f"{scene.name(fighters[0])} and {plural(len(fighters) - 1, 'other')}"
    return listing(map(scene.name, fighters), "and")
