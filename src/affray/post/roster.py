"""The end of a post: how everyone stands, and whom the fight is waiting for."""

import re
from collections.abc import Iterator, Mapping

from affray.post import ground
from affray.post.blocks import Block
from affray.post.ground import Fighter
from affray.rules.model import RuleSet
from affray.rules.pronouns import Pronouns
from affray.table.field.gauges import in_words
from affray.table.sight import Seen
from affray.words import fold, listing

NEAREST = "closer nearest then attack nearest"  # an order that suits most turns
# At the prompt the attack can follow the move that is suggested. As an order, the move alone would end the turn.
_TOO_FAR = re.compile(r"^'([^']+)(?<!\.\.\.)' was refused: [^']* Try: closer [^']+$")
_SPARED = "A standing answer spares this wait. It can be always, never, or a test."
_UNTIMED = ("until it ends", "until cleared")
_TOGETHER = 20  # fighters on one line
_EXAMPLES = ("Yourname", "Your fighter", "Your own name")


def state(now: Seen, rules: RuleSet, pronouns: Mapping[str, Pronouns], opening: Seen | None = None) -> Iterator[Block]:
    """Given the `opening`, it leaves out what is still as it was then, but for how hurt each fighter is."""
    yield Block("section", ["How it ended" if now["over"] else "Now"])
    rows, key = ([], {}) if now["over"] else ground.drawn(now, whole=opening is None)
    yield Block("code", rows)
    was = {each["name"]: each for each in opening["fighters"]} if opening else {}
    sides: dict[str, dict[tuple[str, ...], list[str]]] = {now["players"]: {}}
    for each in now["fighters"]:
        name = each["name"]
        details = [_health(now, each), *_changes(now, each, was.get(name)), *_conditions(rules, each, pronouns[name])]
        if name in was and len(details) == 1 and "hp" in each and details[0].startswith(f"{each['max_hp']}/"):
            details = ["unhurt"]
        alike = sides.setdefault(each["side"], {}).setdefault(tuple(details), [])
        goes_without_key = name not in key or (name in was and name.endswith(f" {key[name]}"))
        alike.append(name if goes_without_key else f"{name} ({key[name]})")
    lists = {side: list(_lines(groups)) for side, groups in sides.items() if groups}
    if all(was.get(each["name"], {}).get("side") == each["side"] for each in now["fighters"]):
        yield Block("list", [line for lines in lists.values() for line in lines])
    else:
        yield from (each for side in lists for each in (Block("heading", [side]), Block("list", lists[side])))
    yield Block("text", list(filter(None, ["" if now["over"] else ground.along_the_line(now)])))


def _lines(groups: Mapping[tuple[str, ...], list[str]]) -> Iterator[str]:
    """Those who stand alike share one. No colon or dash follows a name, so that a quote of it gives no order."""
    for details, names in groups.items():
        for some in (names[at : at + _TOGETHER] for at in range(0, len(names), _TOGETHER)):
            comma = "," * (some[-1][-1].isdigit() and details[0][0].isdigit())
            yield f"{listing(some, 'and')}{comma} {', '.join(details)}"


def turn_order(now: Seen) -> list[str]:
    standing = {each["name"] for each in now["fighters"] if each["status"] == "standing"}
    return [] if now["over"] or now.get("clash") else [name for name in now["order"] if name in standing]


def last_line(now: Seen, first: bool) -> str:
    if now["over"]:
        return f"Victory for {now['winner']}." if now["winner"] else f"It ended in {now['ending']}."
    return " ".join(filter(None, [_awaited(now), _how_to_reply(now) if first and not now.get("clash") else ""]))


def _how_to_reply(now: Seen) -> str:
    """The example names nobody, so that a reply which quotes it gives no order."""
    names = {fold(each["name"]) for each in now["fighters"]}
    you = next((each for each in _EXAMPLES if fold(each) not in names), "…")
    told = f"To give an order, reply with a line such as “{you}: attack Target”."
    first = "An attack makes no move, so from afar write “closer Target then attack Target”."
    if now["map"]:
        return f"{told} {first} To move, give the column and then the row, as in “move 3 2”. A # is a wall."
    return told + f" {first} To move, give the square, as in “move 3”." * bool(ground.along_the_line(now))


def _awaited(now: Seen) -> str:
    if question := now.get("question"):
        options = [name + f" (for {cost})" * bool(cost) for name, cost in question["options"].items()]
        if not options:
            return f"Waiting for {question['fighter']}'s answer."
        asked = f"{'who may use' if question['may_refuse'] else 'who must choose'} {listing(options)}"
        return f"Waiting for an answer from {question['fighter']}, {asked}. {_SPARED}"
    if offer := now["offer"]:
        return f"Waiting for an answer to the offer of {offer['of']} by {offer['by']}."
    if now.get("clash"):
        return "The sides clash next."
    if stop := now.get("stopped"):
        why = _TOO_FAR.sub(r"\g<0> then \1", stop["why"].removesuffix("."))
        spare = NEAREST if now["map"] or ground.along_the_line(now) else "attack nearest"
        return (
            f"The round has stopped at {stop['fighter']}. {why}. "
            f"Waiting for a new order from {stop['fighter']}, and from anyone whose order would fail in the same way. "
            f"All other orders stand. To spare this wait, end an order with “else {spare}”."
        )
    budget = now.get("budget", {}).values()
    left = f", with {listing(map(in_words, budget), 'and')} left" * any(each["left"] != each["most"] for each in budget)
    own = {each["name"] for each in now["fighters"] if each["side"] == now["players"]}
    order = turn_order(now)
    at = order.index(now["turn"]) if now["turn"] in order else 0
    later = [name for name in (*order[at:], *order[:at]) if name in own and name not in now["waiting"]]
    then = f", then {listing(later, 'and')}" * bool(later)
    return f"Waiting for {listing(now['waiting'], 'and')}{left}{then}." if now["waiting"] else ""


def _health(now: Seen, fighter: Fighter) -> str:
    label, status = now.get("hp_label", "HP"), fighter["status"]
    if status != "standing" or not label:
        return str(status)
    return f"{fighter['hp']}/{fighter['max_hp']} {label}" if "hp" in fighter else fighter["health"]


def _changes(now: Seen, fighter: Fighter, was: Fighter | None) -> list[str]:
    """Of its pools, the stats that are shown, and what it has in hand."""
    pools = fighter.get("pools", {})
    if fighter["status"] != "standing":  # such as a count of saves against death
        return [in_words(pool) for pool in pools.values() if pool["most"] is None and fighter["status"] == "down"]
    before = was.get("pools", {}) if was else {}
    gone = [f"{pool['label']} 0" for name, pool in before.items() if name not in pools]
    gone += ["unarmed"] * bool(was and was["holding"] and not fighter["holding"])
    unchanged = _kit(now, was) if was else []
    return [detail for detail in _kit(now, fighter) if detail not in unchanged] + gone


def _kit(now: Seen, fighter: Fighter) -> list[str]:
    return [
        *([f"{fighter['mp']}/{fighter['max_mp']} MP"] if fighter.get("max_mp") else []),
        *map(in_words, fighter.get("pools", {}).values()),
        *(f"{label} {fighter[stat]}" for stat, label in now["shown"].items() if stat in fighter),
        *([f"armed with {fighter['holding']}"] if fighter["holding"] else []),
    ]


def _conditions(rules: RuleSet, fighter: Fighter, pronouns: Pronouns) -> list[str]:
    """One who is not standing has only the condition of those who are down. A time is given only if it is fixed."""
    durations = fighter.get("durations") or [""] * len(fighter["conditions"])
    levels, dying = fighter.get("levels", {}), rules.down and rules.down.condition.name
    told = [
        " ".join(filter(None, [name, str(levels.get(name, "")), span.replace("their", pronouns.their)]))
        for name, span in zip(fighter["conditions"], (span * (span not in _UNTIMED) for span in durations), strict=True)
        if fighter["status"] == "standing" or name == dying
    ]
    return told + ["hidden"] * bool(fighter.get("hidden"))
