"""A scene as rows of plain data, which is what is saved, compared and undone."""

import json
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from affray.encounter.entrants import Entrant
from affray.encounter.maps import Map, Spot
from affray.encounter.openness import SECRET
from affray.engine import indexes
from affray.engine.parts import NOBODY
from affray.engine.state import REACT, THE_TURN, Action, Clock, Fighter, Place, Progress, Task, Wait
from affray.files.node import Node
from affray.native.marks import saved_numbers
from affray.program import pools
from affray.program.kits import Program
from affray.rules.model import Boost, Sheet
from affray.rules.sheets import read_sheet
from affray.rules.triggers import saved_condition
from affray.table.field import summoning
from affray.table.field.scene import Offer, Scene

Rows = dict[str, Any]  # a row is never changed in place, so records and patches can share them


def patched(rows: Rows, patch: Mapping[str, Any]) -> Rows:
    """Applies a patch, in which None deletes a row, and gives the patch that takes it back."""
    back = {name: rows.get(name) for name in patch}
    for name, row in patch.items():
        if row is None:
            del rows[name]
        else:
            rows[name] = row
    return back


def question_in(turn: Rows) -> tuple[int, str] | None:
    """Who is asked and by which step, in that row of a fight that waits for an answer."""
    kind, fighter, label, _ = turn.get("agenda", [THE_TURN])[-1]
    return (fighter, label) if kind == REACT else None


class Recorder:
    """Turns scenes into rows and back. It keeps the sheets it has read, since undo would read them again."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._sheets: dict[str, Sheet] = {}
        self._conditions: dict[tuple[Any, ...], Boost] = {}

    def changes(self, scene: Scene, rows: Rows, rearranged: bool) -> Rows:
        """The patch from `rows` to the scene. A turn cannot rearrange the order, the sides, the map or a sheet."""
        now: Rows = {"turn": _turn_row(scene), "basis": scene.basis}
        touched = sorted(scene.roster.touched)
        for index in touched:
            now[f"fighter {index}"] = _fighter_row(scene, scene.state.fighters[index])
        if rearranged:
            now |= _arrangement(scene) | _sheet_rows(scene) | _if_any(bestiary=scene.bestiary, party=scene.party)
        if scene.rules.redrawn:
            now["order"] = [[place.fighter, [place.initiative]] for place in scene.state.order]
        scene.roster.touched.clear()
        return {name: row for name, row in now.items() if rows.get(name) != row}

    def restore(self, rows: Rows) -> Scene:
        setting, plan = rows["setting"], rows["map"]
        ground = Map.of(plan) if plan else None
        scene = Scene(self.program, ground, setting["sides"], setting["players"], setting["distance"])
        scene.opener, scene.blocks = setting["opener"], set(setting["blocks"])
        scene.delegated, scene.delegated_sides = dict(setting["delegated"]), set(setting["delegated_sides"])
        scene.former_names = list(setting.get("former_names", ()))
        scene.openness = setting.get("openness", scene.openness)
        scene.tactic, scene.imposed = setting.get("tactic", scene.tactic), dict(setting.get("imposed", {}))
        scene.basis, scene.bestiary = rows.get("basis"), rows.get("bestiary", {})
        scene.party = rows.get("party", {})
        while row := rows.get(f"fighter {len(scene.roster)}"):
            source = rows[f"sheet {len(scene.roster)}"]
            sheet = scene.sheets[source] if isinstance(source, int) else self._sheet(source)
            fighter = scene.enter(Entrant(row["name"], scene.sides[row["side"]], sheet, 0, 0, 0, Spot(0), ""))
            _set_numbers(fighter, row)
            scene.hp_dice[-1] = row.get("hp_dice", "")
            named = [row["pools"][name] for name in scene.rules.named_pools]
            fighter.pools = [*(row[name] for name in pools.POOLS), *named, *pools.uses_left(sheet, row["used"])]
            fighter.clocks = [self._clock(clock) for clock in row["clocks"]]
            if row["order"]:
                scene.orders[fighter.index] = row["order"]
            if row.get("sent"):
                scene.sent.add(fighter.index)
            if row.get("words"):
                scene.words[fighter.index] = row["words"]
            if row.get("former"):
                scene.former[fighter.index] = list(row["former"])
            if row.get("rested"):
                scene.rested[fighter.index] = {pool: Fraction(hours) for pool, hours in row["rested"].items()}
        for reserve in setting.get("reserves", ()):
            summoning.enrol(scene, *reserve)
        scene.state.order = [Place(fighter, *initiative[:1]) for fighter, initiative in rows["order"]]
        scene.initiatives = [initiative for _, initiative in rows["order"]]
        _set_numbers(scene.state, rows["turn"])
        scene.state.action = Action(**deepcopy(rows["turn"].get("action", {})))
        *scene.state.agenda, scene.state.pending = map(self._wait, rows["turn"].get("agenda", [THE_TURN]))
        scene.state.progress = self._progress(deepcopy(rows["turn"].get("progress", {})))
        scene.mid_order = bool(rows["turn"].get("mid_order"))
        scene.offer = Offer(*rows["turn"]["offer"]) if rows["turn"]["offer"] else None
        indexes.rebuild(scene.state)
        scene.roster.touched.clear()
        return scene

    def _sheet(self, source: Any) -> Sheet:
        text, rules = json.dumps(source), self.program.rules
        if text not in self._sheets:
            self._sheets[text] = read_sheet(rules, Node.of(source).fields(rules.sheet_keys))
        return self._sheets[text]

    def _clock(self, row: Any) -> Clock:
        return Clock(self.program.number(self._condition(row)), row["moment"], row["left"])

    def _condition(self, row: Any) -> Boost:
        given = row["name"], tuple(row["adds"].items()), row["fatal"]
        if "does" not in row:
            return Boost(*given)
        if (*given, row["does"]) not in self._conditions:
            self._conditions[*given, row["does"]] = saved_condition(self.program.rules, *given, row["does"])
        return self._conditions[*given, row["does"]]

    def _wait(self, row: Any) -> Wait:
        kind, fighter, number, target = row
        return Wait(kind, fighter, self.program.linker.listing.numbers[number] if kind == REACT else number, target)

    def _progress(self, row: Rows) -> Progress:
        for condition in row.pop("owners", ()):
            self.program.number(self._condition(condition))
        numbers = self.program.linker.listing.numbers | {"": NOBODY}
        return Progress([Task(numbers[label], base) for label, base in row.pop("tasks", ())], **row)


def _if_any(**given: Any) -> Rows:
    return {name: value for name, value in given.items() if value}


def _numbers(thing: Any) -> Rows:
    return {name: int(getattr(thing, name)) for name in saved_numbers(thing.__class__)}


def _set_numbers(thing: Any, row: Rows) -> None:
    """One that an older save lacks keeps its default."""
    for name in row.keys() & saved_numbers(thing.__class__):
        setattr(thing, name, row[name])


def _turn_row(scene: Scene) -> Rows:
    state = scene.state
    labels, waits = scene.program.linker.listing.labels, (*state.agenda, state.pending)
    agenda = [
        [wait.kind, wait.fighter, labels[wait.number] if wait.kind == REACT else wait.number, wait.target]
        for wait in waits
        if wait != THE_TURN
    ]
    tasks = [[labels[task.step] if task.step != NOBODY else "", task.base] for task in state.progress.tasks]
    # A step can be that of a condition which nobody has any longer.
    owners = [_condition_row(each) for each in scene.program.boosts if tasks and each.triggers]
    progress = _if_any(**_numbers(state.progress), tasks=tasks, slots=list(state.progress.slots), owners=owners)
    under_way = _if_any(action=state.acting and asdict(state.action), agenda=agenda, progress=progress)
    under_way |= _if_any(mid_order=scene.mid_order)
    return _numbers(state) | {"offer": list(scene.offer or ())} | under_way


def _fighter_row(scene: Scene, fighter: Fighter) -> Rows:
    boosts = [(scene.program.boosts[clock.condition], clock) for clock in fighter.clocks]
    ordered = fighter.index in scene.orders
    return _numbers(fighter) | {
        **dict(zip(pools.POOLS, fighter.pools, strict=False)),
        **_if_any(pools=dict(zip(scene.rules.named_pools, fighter.pools[len(pools.POOLS) :], strict=False))),
        "name": scene.name(fighter),
        **_if_any(hp_dice=scene.hp_dice[fighter.index]),
        "used": pools.spent(scene.rules, scene.sheets[fighter.index], fighter.pools),
        "order": scene.orders.get(fighter.index),
        **_if_any(sent=ordered and fighter.index in scene.sent, words=ordered and scene.words.get(fighter.index)),
        **_if_any(former=list(scene.former.get(fighter.index, ()))),
        **_if_any(rested={pool: str(hours) for pool, hours in scene.rested.get(fighter.index, {}).items()}),
        "clocks": [_condition_row(boost) | {"moment": clock.moment, "left": clock.left} for boost, clock in boosts],
    }


def _condition_row(boost: Boost) -> Rows:
    return {"name": boost.name, "adds": dict(boost.adds), "fatal": boost.fatal} | _if_any(does=boost.does)


def _arrangement(scene: Scene) -> Rows:
    return {
        "setting": {
            "sides": list(scene.sides),
            "players": scene.players,
            "distance": scene.distance,
            "opener": scene.opener,
            "blocks": sorted(scene.blocks),
            "delegated": sorted(map(list, scene.delegated.items())),
            "delegated_sides": sorted(scene.delegated_sides),
            "tactic": scene.tactic,
            **_if_any(openness=scene.openness != SECRET and scene.openness),
            **_if_any(former_names=list(scene.former_names), imposed=dict(scene.imposed)),
            **_if_any(reserves=[[each.fighter, each.summoner, each.origin] for each in scene.state.reserves]),
        },
        "map": scene.map.plain() if scene.map else {},
        "order": [[place.fighter, each] for place, each in zip(scene.state.order, scene.initiatives, strict=True)],
    }


def _sheet_rows(scene: Scene) -> Rows:
    """A sheet is written once. Those who share it get the number of the first who has it."""
    first: dict[Sheet, int] = {}
    return {
        f"sheet {index}": dict(sheet.source) if first.setdefault(sheet, index) == index else first[sheet]
        for index, sheet in enumerate(scene.sheets)
    }
