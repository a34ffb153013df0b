"""A fighter as it stands between fights: a sheet, and the keys that say how it has been left."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, TypeAlias

from affray import limits
from affray.encounter.arrival import FULL
from affray.engine.state import DEAD, DOWN, STANDING, Fighter
from affray.files.node import Plain
from affray.program import pools
from affray.program.lasting import lasting_pools, lasts
from affray.rules.model import OF_A_CONDITION, Boost, RuleSet
from affray.table.field.scene import STATUSES, Scene
from affray.words import fold, slip_for

# For each part of a sheet, what files have had there since one last changed it.
Given: TypeAlias = "dict[str, list[Plain | None]]"


@dataclass(frozen=True)
class Past:
    names: list[str] = field(default_factory=list)  # all that it has had
    given: Given = field(default_factory=dict)
    conditions: list[str] = field(default_factory=list)  # those that files have had it enter with


@dataclass(frozen=True)
class Member:
    name: str
    side: str  # of a foe who returns. A member of the party has none, since the party's may change its name.
    sheet: dict[str, Plain]
    state: dict[str, Any]  # by the words of STATE_KEYS, with every pool that lasts under `left`
    spare: dict[str, int]  # the uses that are left of each thing under `used`
    past: Past = field(default_factory=Past)
    rested: dict[str, str] = field(default_factory=dict)  # of one who sits out, as in `Scene.rested`

    @classmethod
    def of(cls, plain: Mapping[str, Any]) -> "Member":
        return cls(**{**plain, "past": Past(**plain["past"])})


def party_side(scene: Scene) -> str:
    return str(scene.party.get("side", scene.players))


def absent(scene: Scene) -> list[Member]:
    """Those who sit this fight out, unless the GM has since brought in another of the same name."""
    members = list(map(Member.of, scene.party.get("absent", ())))
    here = {(fold(scene.names[index]), is_of_party(scene, index)) for index in lasting(scene)} if members else ()
    return [each for each in members if (fold(each.name), not each.side) not in here]


def lasting(scene: Scene) -> list[int]:
    """Those on the field who are not there only for a time."""
    summoned = scene.summoned()
    return [index for index in scene.present() if index not in summoned]


def is_of_party(scene: Scene, index: int) -> bool:
    return scene.sides[list.__getitem__(scene.roster, index).side] == party_side(scene)


def member(scene: Scene, index: int) -> Member:
    rules, fighter, sheet = scene.rules, scene.state.fighters[index], scene.sheets[index]
    spent = zip(sheet.usable, pools.spent(rules, sheet, fighter.pools), strict=True)
    used = [(item, count) for item, count in spent if count and item.uses_last]
    state: dict[str, Any] = {
        "status": STATUSES[fighter.status] if fighter.status in (DOWN, DEAD) else "",
        "conditions": _conditions(scene, fighter),
        "drained": str(fighter.pools[pools.DRAINED] or ""),
        "used": {item.name: str(count) for item, count in used},
        "left": _left(scene, fighter),
    }
    state = {word: value for word, value in state.items() if value}
    # Pools are filled to what a trait with an `if` adds only where a sheet has a key of its state.
    if state.keys() == {"left"} and any(_has_grown(scene, fighter, name) for name in state["left"]):
        state["status"] = STATUSES[STANDING]
    return Member(
        scene.names[index],
        "" if is_of_party(scene, index) else scene.sides[fighter.side],
        dict(sheet.source),
        state,
        {item.name: (item.uses or 0) - count for item, count in used},
    )


def keep_if_dead(scene: Scene, index: int) -> None:
    """To clear a member's body off the field must not bring them back to life in the next fight."""
    if scene.state.fighters[index].status == DEAD and is_of_party(scene, index):
        past = Past(**scene.party.get("past", {}).get(str(index), {}))
        away = [*absent(scene), replace(member(scene, index), past=past)]
        scene.party = {**scene.party, "absent": list(map(asdict, away))}


def _has_grown(scene: Scene, fighter: Fighter, pool: str) -> bool:
    return scene.pool(fighter, pool)[1] > fighter.kit.most[pools.index_of(scene.rules, pool)]


def _left(scene: Scene, fighter: Fighter) -> dict[str, str]:
    found = {name: scene.pool(fighter, name) for name in lasting_pools(scene.rules) if name != scene.rules.drained}
    return {name: FULL if left == most < limits.NUMBER else str(left) for name, (left, most) in found.items() if most}


def _conditions(scene: Scene, fighter: Fighter) -> list[Plain]:
    rules, boosts = scene.rules, scene.program.boosts
    borne = (boosts[each.condition] for each in fighter.clocks if lasts(rules, boosts[each.condition], each.moment))
    levels = {name: scene.pool(fighter, name)[0] for name in rules.pools_of(OF_A_CONDITION)}
    return [condition_written(rules, each, levels.get(each.name, 0)) for each in borne]


def condition_written(rules: RuleSet, condition: Boost, level: int) -> Plain:
    name = condition.name
    if name in rules.conditions and rules.conditions[name].timed.condition == condition:
        return f"{name} {level}" if level else name
    does = {stat: f"{amount:+}" for stat, amount in condition.adds} | json.loads(condition.does or "{}")
    could_be_misread = name[-1].isdigit() or slip_for(name, rules.conditions)
    return {"name": name, **does} if does or could_be_misread else name


def with_initiative_as_given(one: Member) -> Member:
    """One that was set at the table was for that fight alone."""
    sheet = {word: value for word, value in one.sheet.items() if word != "initiative"}
    given = one.past.given.get("initiative", [None])[-1]
    return replace(one, sheet=sheet | {"initiative": given}) if given else replace(one, sheet=sheet)
