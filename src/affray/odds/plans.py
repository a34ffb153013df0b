"""Says in a line or two how each side fights."""

from collections.abc import Iterator, Mapping, Sequence
from math import fsum

from affray.engine import actions, moves
from affray.engine.formulas import alone, value
from affray.engine.parts import ATTACK, BEST, HEAL, NO_TURNS, NOBODY, PLAIN, SENSIBLE, Ability
from affray.engine.plan import KEEPS_AWAY, KEEPS_CLEAR, NEVER, ONLY_THE_FALLEN, STANDS, USUAL, Ration, Response
from affray.engine.state import REMOVED, STANDING, Fighter
from affray.program import pools
from affray.rules.model import AIMS
from affray.table.field.scene import Scene
from affray.tactics import aiming, stances
from affray.tactics.picks import TO_MOVE_BY
from affray.tactics.weighing import NO_OUTLOOK, conduct_of
from affray.words import listing, plural

_WORTH_SAYING = 0.1  # times in a fight
_MOST = 4  # sentences about who does what, and things in one list
_S = "\0"  # where a verb takes an s, if its subject is one fighter
_VERBS = {ATTACK: f"attack{_S} with", HEAL: f"heal{_S} with"}
_AIMS = {"first": "the first listed", "random": "anyone"}
Uses = Mapping[int, Mapping[str, float]]  # by fighter: how often it uses each thing and manoeuvre


def plans(scene: Scene, uses: Uses) -> dict[str, str]:
    """For each side that is not all played by `plain`."""
    sides: dict[int, list[Fighter]] = {}
    for fighter in scene.roster:
        if fighter.status == STANDING and fighter.tactic != PLAIN and uses.get(fighter.index):
            sides.setdefault(fighter.side, []).append(fighter)
    said = {scene.sides[side]: " ".join(_sentences(scene, fighters, uses)) for side, fighters in sides.items()}
    return {side: text for side, text in said.items() if text}


def thrift(scene: Scene) -> str:
    """What the party does for the sake of a day's later fights."""
    doing: dict[tuple[str, ...], list[Fighter]] = {}
    for fighter in scene.roster if scene.state.plan.conducts else ():
        rations = (
            conduct_of(scene.state, fighter).rations if fighter.tactic == SENSIBLE and fighter.status != REMOVED else []
        )
        if deeds := tuple(deed for each in rations for deed in _rationing(scene, fighter, each)):
            doing.setdefault(deeds, []).append(fighter)
    return " ".join(_sentence(scene, those, deeds) for deeds, those in doing.items())


def _rationing(scene: Scene, fighter: Fighter, ration: Ration) -> Iterator[str]:
    rules, sheet, left = scene.rules, fighter.kit.sheet, fighter.kit.most[ration.pool]
    things = {pool: sheet.usable[at].name for at, pool in pools.of_uses(rules, sheet).items()}
    name = things.get(ration.pool) or rules.all_pools[pools.names(rules)[ration.pool]].label
    if ration.kept and not conduct_of(scene.state, fighter).as_plain:
        amount = f"{ration.kept} {'of ' * (ration.pool in things)}" * (ration.kept < left)
        yield f"hold{_S} back {amount}{name}" + " unless pressed" * (ration.unless != NEVER)
    if ration.tends != NEVER:
        yield f"spend{_S} {name} on {'the fallen' if ration.tends == ONLY_THE_FALLEN else 'wounds'} afterwards"


def _sentence(scene: Scene, those: Sequence[Fighter], deeds: Sequence[str]) -> str:
    return f"{_named(scene, those)} {listing(deeds, 'and').replace(_S, 's' * (len(those) == 1))}."


def _sentences(scene: Scene, fighters: Sequence[Fighter], uses: Uses) -> Iterator[str]:
    sheets: dict[object, list[Fighter]] = {}
    for fighter in fighters:
        sheets.setdefault(fighter.kit.sheet, []).append(fighter)
    doing: dict[tuple[str, ...], list[Fighter]] = {}
    going_for: dict[str, list[Fighter]] = {}
    used: dict[str, float] = {}
    for alike in sheets.values():
        fighter, things = alike[0], {scene.item(alike[0], each).name: each for each in alike[0].kit.abilities}
        means = {name: fsum(uses[each.index][name] for each in alike) / len(alike) for name in uses[fighter.index]}
        often = sorted((name for name in means if means[name] >= _WORTH_SAYING), key=lambda name: -means[name])
        if deeds := tuple(_deeds(scene, fighter, things, often)):
            doing.setdefault(deeds, []).extend(alike)
        attacks = [things[name] for name in often if name in things and things[name].does == ATTACK]
        if attacks and (target := _first_target(scene, fighter, attacks[0])):
            going_for.setdefault(target, []).extend(alike)
        for name, ability in things.items():
            if not ability.weapon and actions.unpaid(fighter, ability.costs) < 0 and _has_turns(scene, fighter):
                used[name] = used.get(name, 0) + means[name]
    for deeds, those in list(doing.items())[:_MOST]:
        yield _sentence(scene, those, deeds)
    if rest := [each for those in list(doing.values())[_MOST:] for each in those]:
        yield f"The counts show what {_named(scene, rest)} {'does' if len(rest) == 1 else 'do'}."
    for target, those in list(going_for.items())[:2]:
        who = ("Both" if len(those) == 2 else "All") if len(those) == len(fighters) > 1 else _named(scene, those)
        yield f"{who} {'goes' if len(those) == 1 else 'go'} for {target}."
    if unused := [name for name, times in used.items() if times < _WORTH_SAYING / 10]:
        yield f"Nobody uses {listing(unused[:_MOST])}."
    if not scene.map and any(_keeps_away(scene, alike[0]) for alike in sheets.values()):
        yield "With no map, there is room to back away for ever."


def _deeds(scene: Scene, fighter: Fighter, things: Mapping[str, Ability], often: Sequence[str]) -> Iterator[str]:
    verbs: dict[str, list[str]] = {}
    for name in (name for name in often if name in things):
        verbs.setdefault(_VERBS.get(things[name].does, f"use{_S}"), []).append(name)
    if fighter.kit.lines and fighter.tactic != BEST:
        yield f"follow{_S} a list"
    yield from (name + _S for name in often if name not in things)  # first, or it would read as one of the things
    yield from (f"{verb} {listing(names[:_MOST])}" for verb, names in verbs.items())
    if _keeps_away(scene, fighter):
        yield f"keep{_S} away if possible"
    elif _is_free(scene, fighter) and conduct_of(scene.state, fighter).stance == STANDS:
        yield f"stand{_S} fast"
    elif not often and _has_turns(scene, fighter):
        yield f"seldom get{_S} to act"
    if fighter.tactic == SENSIBLE:
        responses = zip(scene.state.plan.named, conduct_of(scene.state, fighter).responses, strict=True)
        yield from filter(None, (_answer(name, each) for name, each in responses))


def _answer(name: str, response: Response) -> str:
    """Nothing for one that is simply taken."""
    if not response.keenness:
        return f"turn{_S} down {name}"
    limits = [f"against {response.least} damage or more"] * (response.least > 0)
    limits += [f"while {'hurt' if response.window > 0 else 'fresh'}"] * (response.window != 0)
    if limits:
        return f"keep{_S} {name} for use {' '.join(limits)}"
    return f"prefer{_S} {name}" * (response.keenness > USUAL)


def _has_turns(scene: Scene, fighter: Fighter) -> bool:
    skipped = value(scene.state, fighter.kit.turn.skipped, alone(fighter))
    return scene.state.rules.script.order != NO_TURNS and not skipped


def _is_free(scene: Scene, fighter: Fighter) -> bool:
    weighs = fighter.tactic == SENSIBLE and not conduct_of(scene.state, fighter).as_plain
    return weighs and not fighter.kit.lines and _has_turns(scene, fighter)


def _keeps_away(scene: Scene, fighter: Fighter) -> bool:
    """One who would keep clear, but is caught by a foe as fast, stays where it is."""
    if not _is_free(scene, fighter) or conduct_of(scene.state, fighter).stance not in (KEEPS_CLEAR, KEEPS_AWAY):
        return False
    return stances.threatened_by(scene.state, fighter)[0] != NOBODY


def _first_target(scene: Scene, fighter: Fighter, attack: Ability) -> str:
    """Where its sheet says, or there is a choice between foes of different sheets."""
    state, aims = scene.state, fighter.kit.sheet.aims
    if not _is_free(scene, fighter):
        return ""
    if aims:
        return _AIMS.get(aims, f"the {aims}") if aims in AIMS else aims
    foes = (each for each in state.fighters if each.side != fighter.side and each.status == STANDING)
    if len({conduct_of(state, each).kind for each in foes}) < 2:
        return ""
    if attack.area != NOBODY or (found := aiming.best_target(state, fighter, attack, TO_MOVE_BY, NO_OUTLOOK)) == NOBODY:
        return ""
    target = state.fighters[found]
    in_reach = moves.can_get_in_reach(state, fighter, target, attack.reach, True)
    return f"{scene.name(target)} first" + ", once in reach" * (not in_reach)


def _named(scene: Scene, fighters: Sequence[Fighter]) -> str:
    is_rolled = any(scene.sheets[each.index].rolled_count for each in fighters[1:])
    if len(fighters) > 3 or is_rolled:
        return f"{scene.name(fighters[0])} and {'up to ' * is_rolled}{plural(len(fighters) - 1, 'other')}"
    return listing(map(scene.name, fighters), "and")
