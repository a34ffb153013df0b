"""As a fight opens: keeps what the next carrying will need, and says what this one has brought."""

from dataclasses import asdict
from typing import Any

from affray.encounter.reader import Encounter
from affray.engine.state import DEAD, DOWN, Fighter
from affray.program.lasting import lasting_pools
from affray.table.field.narrator import Narrator
from affray.table.field.scene import Scene
from affray.table.field.telling import out_of
from affray.table.party.joining import Joined
from affray.table.party.members import Member, Past, is_of_party, lasting
from affray.table.party.merging import first_given
from affray.words import listing


def take_in(narrator: Narrator, encounter: Encounter) -> None:
    """The encounter is as it was before its dice were rolled."""
    scene, pasts = narrator.scene, {}
    for each in encounter.entrants:
        conditions = [condition.name for condition, _ in each.arrival.conditions] if each.arrival else []
        if conditions or each.sheet.rolled_hp:  # of any other, the first sheet in the save says all
            pasts[each.name] = Past([], first_given(scene.rules, each.sheet.source), conditions)
    joined = encounter if isinstance(encounter, Joined) else None
    pasts |= {name: each.past for name, each in joined.carried.items()} if joined else {}
    kept: dict[str, Any] = {
        "past": {str(at): asdict(pasts[scene.names[at]]) for at in lasting(scene) if scene.names[at] in pasts},
        "absent": joined and list(map(asdict, joined.absent)),
        "side": joined and joined.side != scene.players and joined.side,
    }
    scene.party = {word: value for word, value in kept.items() if value}
    if joined:
        for name, carried in joined.carried.items():  # a player's link lasts into this fight
            if name in scene.names:
                scene.former[scene.number_of(name)] = [former for former in carried.past.names if former != name]
        _tell(narrator, joined)


def _tell(narrator: Narrator, joined: Joined) -> None:
    """Players are shown none of this."""
    scene, fresh = narrator.scene, []
    for index in lasting(scene):
        if carried := joined.carried.get(scene.names[index]):
            fighter = scene.state.fighters[index]
            narrator.about(fighter, "carry", f"comes from the earlier fight{_how(scene, fighter)}")
            for note in carried.notes:
                narrator.report(type="party", text=note)
        elif is_of_party(scene, index):
            fresh.append(scene.names[index])
    lists = {
        "New to the party": fresh,
        "Sitting out": [_named(each) for each in joined.absent if not each.side],
        "Kept for a later fight": [_named(each) for each in joined.absent if each.side],
    }
    for heading, names in lists.items():
        if names:
            narrator.report(type="party", text=f"{heading}: {listing(names, 'and')}.")
    if joined.side != scene.players:
        advice = f"To make it theirs, put 'players: {joined.side}' in the file."
        narrator.report(
            type="party", text=f"The party is {joined.side}, but the players' side is {scene.players}. {advice}"
        )


def _how(scene: Scene, fighter: Fighter) -> str:
    if fighter.status == DEAD:
        return " dead"
    rules, has = scene.rules, []
    for name in lasting_pools(rules):
        left, most = scene.pool(fighter, name)
        pool = rules.all_pools.get(name) if name != rules.drained else None
        is_news = left != most if pool is None else bool(left or not pool.start)
        if most and is_news and (name != "hp" or fighter.status != DOWN):
            has.append(f"{out_of(left, most)} {(pool or rules.stats[name]).label}")
    for ability in fighter.kit.abilities:
        item = scene.item(fighter, ability)
        if (spare := scene.uses_left(fighter, ability)) != item.uses:
            has.append(f"{spare}/{item.uses} uses of {item.name}")
    conditions = listing((scene.condition(fighter, each.condition) for each in fighter.clocks), "and")
    told = [" down" * (fighter.status == DOWN), f" with {listing(has, 'and')}" * bool(has)]
    return ",".join(filter(None, told)) + f" ({conditions})" * bool(conditions)


def _named(member: Member) -> str:
    return member.name + f" ({member.state.get('status')})" * ("status" in member.state)
