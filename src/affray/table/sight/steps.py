"""What the players see of the steps of triggers, and of questions. Each event is about a fighter who can be seen."""

from collections.abc import Callable, Mapping
from typing import Any

from affray.dice.working import from_tree
from affray.encounter.openness import TOTALS
from affray.rules.model import OF_A_CONDITION, RuleSet
from affray.table.field.events import Event
from affray.table.field.telling import counted
from affray.table.sight.sums import sums_seen
from affray.table.sight.veil import UNNAMED, Seen, Veil
from affray.words import listing

_ALTERS = {
    "raise": "the {key} rises",
    "lower": "the {key} falls",
    "change": "the {key} changes",
    "reroll": "the {key} is rolled again",
    "miss": "the strike misses",
    "halt": "the move is stopped",
    "retarget": "{who} becomes the target",
}
_BY = {"raise": " by ", "lower": " by ", "change": " to "}


def _change(veil: Veil, event: Event, who: str, open: bool) -> Seen:
    if not open:
        return _foes_change(veil, event, who)
    told, pool, rules = cause(veil, event, open), event["pool"], veil.scene.rules
    fields: Mapping[str, Any] = event
    headline = f"{_subject(who, told)} {gain_or_loss(rules, event)}"
    if rules.all_pools[pool].part_of == OF_A_CONDITION:
        headline = f"{who} is now {pool} {event['left']}"
    told |= {word: fields[word] for word in ("pool", "amount", "left", "most", "hp", "max_hp") if word in event}
    return told | {"text": f"{headline}.", "headline": headline} | _sums(veil, event)


def gain_or_loss(rules: RuleSet, event: Event) -> str:
    if not (amount := event["amount"]):
        return (
            "is none the worse" if event["pool"] == "hp" else f"has no change in {rules.all_pools[event['pool']].label}"
        )
    return f"{'gains' if amount > 0 else 'loses'} {counted(rules, abs(amount), event['pool'])}"


def _foes_change(veil: Veil, event: Event, who: str) -> Seen:
    """They see that something other than a strike has hurt or healed it, or what it has spent an action on."""
    told, number = cause(veil, event, open=False), event["ids"]["fighter"]
    if event["pool"] == "hp" and event["amount"] < 0 and veil.cast[number].openness == TOTALS:
        headline = f"{_subject(who, told)} {gain_or_loss(veil.scene.rules, event)}"
        told |= {"pool": "hp", "result": "is hurt", "amount": event["amount"], "headline": headline}
        return told | {"text": f"{headline}."} | _rolled_by_their_own(veil, event)
    if event["pool"] == "hp" and event["amount"] and event["using"]:
        result = "recovers" if event["amount"] > 0 else "is hurt"
        headline = f"{_subject(who, told)} {result}"
        told |= {"pool": "hp", "result": result, "text": f"{headline}.", "headline": headline}
        return told | _rolled_by_their_own(veil, event)
    actions = [item.name for item in veil.scene.sheets[number].usable if not item.is_attack]
    used = event.get("bearer") == number and told.get("using") in actions
    return told | {"text": f"{who} uses {event['using']}."} if used else {}


def _rolled_by_their_own(veil: Veil, event: Event) -> Seen:
    """As by a trigger of a player's weapon."""
    return _sums(veil, event) if "bearer" in event and veil.cast[event["bearer"]].own else {}


def _check(veil: Veil, event: Event, who: str, open: bool) -> Seen:
    if not open or not (sums := _sums(veil, event))["working"]:
        return {}
    told = cause(veil, event, open)
    rolled = all(from_tree(tree).rolled for tree in sums["working_parts"].values())
    headline = f"{_subject(who, told)} {'rolls' if rolled else 'counts'}"
    return told | {"text": f"{headline}.", "headline": headline} | sums


def _altered(veil: Veil, event: Event, who: str, open: bool) -> Seen:
    """What it comes to may be a foe's total, or the damage that a foe takes."""
    if event["change"] not in _ALTERS:
        return {}
    told = cause(veil, event, open) | _sums(veil, event, open)
    headline = f"{_subject(who, told)}: {alteration(event | {'fighter': who, 'working': told['working']})}"
    told |= {"key": event["key"], "change": event["change"]}
    return told | {"text": f"{headline}.", "headline": headline}


def alteration(event: Event) -> str:
    """With how much, if the event has its working."""
    verb, by = event["change"], event.get("working", {}).get("amount", "").partition(" ")[0]
    return _ALTERS[verb].format(key=event["key"], who=event["fighter"]) + (_BY[verb] + by if by and verb in _BY else "")


def _question(veil: Veil, event: Event, who: str, open: bool) -> Seen:
    mover = veil.cast[event["mover"]].name if "mover" in event else ""
    text = f"{who} is asked about {listing(event['options'])}{f', as {mover} starts to move' if mover else ''}."
    return {"text": text, "options": event["options"]} if open else {}


def _reaction(veil: Veil, event: Event, who: str, open: bool) -> Seen:
    return {"text": f"{who} uses {event['using']}.", "using": event["using"]}


def _declined(veil: Veil, event: Event, who: str, open: bool) -> Seen:
    return {"text": f"{who} does not use {listing(event['options'])}.", "options": event["options"]} if open else {}


def _skipped(veil: Veil, event: Event, who: str, open: bool) -> Seen:
    if "condition" not in event:
        return {"text": f"{who} can do no more this turn."}
    name = veil.effect(event["condition"], open)
    return {"text": f"{who} loses the turn: {name}.", "condition": name}


def cause(veil: Veil, event: Event, open: bool) -> Seen:
    """The trigger's name, unless it is something that a hidden fighter has."""
    bearer, name = event.get("bearer"), veil.effect(event["using"], open)
    return {"using": name} if name not in ("", UNNAMED) and (bearer is None or veil.cast[bearer].name) else {}


def _subject(who: str, cause: Seen) -> str:
    return f"{who} ({cause['using']})" if cause else who


def _sums(veil: Veil, event: Event, wanted: bool = True) -> Seen:
    """Where it is not known whose numbers they have, everyone's must be open."""
    traced = "unseen" in event or all(part.name for part in veil.cast)  # an older save does not say whom it counts
    known = all(veil.cast[n].open for n in event["owners"]) if "owners" in event else veil.all_open and traced
    return sums_seen(veil, event, lambda label: wanted and known)


TOLD: dict[str, Callable[[Veil, Event, str, bool], Seen]] = {
    "change": _change,
    "check": _check,
    "altered": _altered,
    "question": _question,
    "reaction": _reaction,
    "declined": _declined,
    "skipped": _skipped,
}
