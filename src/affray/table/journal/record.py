"""A scene as rows of plain data, which is what is saved, compared and undone."""

import json
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from affray.encounter.maps import Map, Spot
from affray.encounter.reader import Entrant
from affray.files.node import Node
from affray.flow import indexes
from affray.flow.state import FIGHTER_NUMBERS, TURN_NUMBERS, Clock, Fighter, Place
from affray.rules.model import Boost, Sheet
from affray.rules.sheets import read_sheet
from affray.table.field.kits import Outfitter
from affray.table.field.scene import Offer, Scene

Rows = dict[str, Any]  # a row is never changed in place, so records and patches can share them
_TURN = (*TURN_NUMBERS, "round", "ended_in")


def patched(rows: Rows, patch: Mapping[str, Any]) -> Rows:
    """Applies a patch, in which None deletes a row, and gives the patch that takes it back."""
    back = {name: rows.get(name) for name in patch}
    for name, row in patch.items():
        if row is None:
            del rows[name]
        else:
            rows[name] = row
    return back


class Recorder:
    """Turns scenes into rows and back. It keeps the sheets it has read, since undo would read them again."""

    def __init__(self, outfitter: Outfitter) -> None:
        self.outfitter = outfitter
        self._sheets: dict[str, Sheet] = {}

    def changes(self, scene: Scene, rows: Rows, rearranged: bool) -> Rows:
        """The patch from `rows` to the scene. A turn cannot rearrange the order, the sides, the map or a sheet."""
        now: Rows = {
            "turn": {name: int(getattr(scene.state, name)) for name in _TURN} | {"offer": list(scene.offer or ())}
        }
        touched = sorted(scene.roster.touched)
        for index in touched:
            now[f"fighter {index}"] = _fighter_row(scene, scene.state.fighters[index])
        if rearranged:
            now |= _arrangement(scene) | _sheet_rows(scene)
        scene.roster.touched.clear()
        return {name: row for name, row in now.items() if rows.get(name) != row}

    def restore(self, rows: Rows) -> Scene:
        setting, plan = rows["setting"], rows["map"]
        ground = Map.of(plan) if plan else None
        scene = Scene(self.outfitter, ground, setting["sides"], setting["players"], setting["distance"])
        scene.opener, scene.blocks = setting["opener"], set(setting["blocks"])
        scene.delegated, scene.delegated_sides = dict(setting["delegated"]), set(setting["delegated_sides"])
        scene.former_names = list(setting.get("former_names", ()))
        while row := rows.get(f"fighter {len(scene.roster)}"):
            source = rows[f"sheet {len(scene.roster)}"]
            sheet = scene.sheets[source] if isinstance(source, int) else self._sheet(source)
            fighter = scene.enter(Entrant(row["name"], scene.sides[row["side"]], sheet, 0, 0, 0, Spot(0), ""))
            for name in FIGHTER_NUMBERS:
                setattr(fighter, name, row[name])
            fighter.used = list(row["used"])
            fighter.clocks = [self._clock(clock) for clock in row["clocks"]]
            if row["order"]:
                scene.orders[fighter.index] = row["order"]
            if row.get("rested"):
                scene.rested[fighter.index] = {pool: Fraction(hours) for pool, hours in row["rested"].items()}
        scene.state.order = [Place(fighter) for fighter, _ in rows["order"]]
        scene.initiatives = [initiative for _, initiative in rows["order"]]
        for name in _TURN:
            setattr(scene.state, name, rows["turn"][name])
        scene.offer = Offer(*rows["turn"]["offer"]) if rows["turn"]["offer"] else None
        indexes.rebuild(scene.state)
        scene.roster.touched.clear()
        return scene

    def _sheet(self, source: Any) -> Sheet:
        text, rules = json.dumps(source), self.outfitter.rules
        if text not in self._sheets:
            self._sheets[text] = read_sheet(rules, Node.of(source).fields(rules.sheet_keys))
        return self._sheets[text]

    def _clock(self, row: Any) -> Clock:
        boost = Boost(row["name"], tuple(row["adds"].items()), row["fatal"])
        return Clock(self.outfitter.number(boost), row["moment"], row["left"])


def _if_any(**keys: Any) -> Rows:
    return {name: value for name, value in keys.items() if value}


def _fighter_row(scene: Scene, fighter: Fighter) -> Rows:
    boosts = [(scene.outfitter.boosts[clock.condition], clock) for clock in fighter.clocks]
    return {name: int(getattr(fighter, name)) for name in FIGHTER_NUMBERS} | {
        "name": scene.name(fighter),
        "side": fighter.side,
        "used": list(fighter.used),
        "order": scene.orders.get(fighter.index),
        **_if_any(rested={pool: str(hours) for pool, hours in scene.rested.get(fighter.index, {}).items()}),
        "clocks": [
            {
                "name": boost.name,
                "adds": dict(boost.adds),
                "fatal": boost.fatal,
                "moment": clock.moment,
                "left": clock.left,
            }
            for boost, clock in boosts
        ],
    }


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
            **_if_any(former_names=list(scene.former_names)),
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
