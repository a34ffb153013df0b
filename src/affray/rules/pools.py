"""Reads a rule set's pools, and what a turn holds and costs."""

import re
from dataclasses import replace

from affray.dice.formula import NO, YES
from affray.files.node import NOTHING, Node, Vocabulary
from affray.rules import layout
from affray.rules.faults import Faults
from affray.rules.items import written
from affray.rules.model import (
    BY_TICKS,
    INITIATIVE_ROLL,
    OF_A_CONDITION,
    OF_THE_ORDER,
    OF_THE_TURN,
    POOLS,
    SHEET_KEYS,
    TICK,
    Pool,
    RuleSet,
    Written,
)
from affray.rules.triggers import changes, table_like
from affray.words import key, quote

_TAKEN = (*SHEET_KEYS, "side", "status", "answers")


def read_pools(rules: RuleSet, sections: dict[str, Node], faults: Faults) -> None:
    """They must all be known before any step or effect is read."""
    pools, refills = rules.all_pools, []
    for name, entry in sections["pools"].named().items():
        name = key(name) if key(name) in POOLS else name
        pools.setdefault(name, Pool(name.replace("_", " ")))
        with faults:
            refills.append((name, _read_pool(rules, name, entry, faults)))
    with faults:
        turn = faults.fields(table_like(sections["turn"], "{has: {actions: 3}}"), layout.TURN.keys)
        rules.skipped_if = written(turn["skipped if"], faults) if "skipped if" in turn else None
        for name, entry in table_like(turn.get("has", NOTHING), "{actions: 3}").named().items():
            pools[name] = Pool(name.replace("_", " "), written(entry, faults), Written(NO), part_of=OF_THE_TURN)
    for name, entry in sections["conditions"].named().items():
        with faults:
            if not (levels := entry.get("levels")).empty and key(levels.word()) not in ("no", "false", "off"):
                most = None if key(levels.word()) in ("yes", "true", "on") else written(levels)
                pools[name] = Pool(name, most, Written(NO), shown=False, part_of=OF_A_CONDITION)
    for name in [TICK] * (rules.order == BY_TICKS) + [INITIATIVE_ROLL] * rules.redrawn:
        if key(name) in map(key, (*pools, *rules.stats, *rules.formulas, *rules.conditions)):
            faults.add(sections["initiative"].refuse(f"this order needs the name {quote(name)}. Rename your own."))
        pools[name] = Pool(name.replace("_", " "), None, Written(NO), shown=name == TICK, part_of=OF_THE_ORDER)
    for name, given in refills:
        with faults:
            for word in (word for word in given if word.startswith("each ")):
                change = Node(given[word].where, pairs=[(Node(text=name), given[word])])
                rules.triggers.append(changes(rules, "", word, change))


def _read_pool(rules: RuleSet, name: str, entry: Node, faults: Faults) -> dict[str, Node]:
    if name == "hp" and key(entry.text or "") in ("none", "no"):
        rules.has_hp, rules.all_pools[name] = False, replace(rules.all_pools[name], shown=False)
        return {}
    if name not in POOLS and (key(name) in _TAKEN or not re.fullmatch(r"[^\W\d][\w -]*", name)):
        raise entry.refuse(f"{quote(name)} cannot be a pool's name. Use letters, digits and _, and no key of a sheet.")
    if re.fullmatch(r"\d+ */ *\d+", entry.text or ""):
        raise entry.refuse("now/maximum is for a sheet. Here, write a table, such as {start: 2, max: 6}.")
    given = {"max": entry} if entry.text else faults.fields(entry, layout.POOL.keys)
    if name in POOLS and (unfit := given.keys() & ({"start", "shown"} | ({"absorbs"} if name == "hp" else set()))):
        raise entry.refuse(f"{name} cannot have {quote(min(unfit))}. Use a pool of your own.")
    most, start = (written(given[word], faults) if word in given else None for word in ("max", "start"))
    rules.all_pools[name] = Pool(
        given["label"].name() if "label" in given else rules.all_pools[name].label,
        most,
        start,
        "absorbs" in given and given["absorbs"].flag(),
        "shown" not in given or given["shown"].flag(),
        carried=given["carried"].flag() if "carried" in given else None,
    )
    return given


def read_costs(rules: RuleSet, turn: Node, faults: Faults) -> None:
    usual = {pool: Written(YES) for pool in rules.pools_of(OF_THE_TURN)[:1]}
    deeds = Vocabulary("thing that has a cost,", [*layout.TURN["costs"].table, *rules.kinds])
    given = faults.fields(table_like(turn.get("costs"), "{attack: {actions: 2}}"), deeds)
    for deed in dict.fromkeys((*(("attack", "move", "other") if usual else ()), *given)):
        named, example = {}, f"{{{next(iter(usual), 'mp')}: 2}}"
        with faults:
            named = faults.fields(table_like(given.get(deed, NOTHING), example), rules.pool_words)
        cost = {pool: written(amount, faults) for pool, amount in named.items()}
        free = deed == "pass" or any(rules.all_pools[pool].part_of == OF_THE_TURN for pool in cost)
        rules.costs[deed] = cost if free else usual | cost
