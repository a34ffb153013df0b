"""An event as the players see it, worded afresh from its fields."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from affray.rules.model import BY_NOBODY
from affray.table.field.events import Event
from affray.table.field.narrator import ending_told
from affray.table.field.owners import of_a_strike
from affray.table.sight import steps
from affray.table.sight.sums import without_traces
from affray.table.sight.veil import UNNAMED, UNSEEN, Seen, Veil
from affray.words import listing

_SENTENCES = {
    "pass": "{fighter} passes.",
    "opener": "{fighter} opens the fight with a free turn.",
    "join": "{fighter} joins the fight.",
    "appear": "{fighter} appears.",
    "aid": "{fighter} gives {target} first aid.",
    "aided": "{fighter} gains time.",
    "flank": "{fighter} flanks {target}.",
    "turn": "{fighter} goes before {target}.",
    "rest": "{fighter} rests.",
    "meditate": "{fighter} meditates.",
}
_BECOMES = {"standing": "is back on their feet", "fled": "flees", "surrendered": "surrenders", "removed": "is gone"}


def events_seen(veil: Veil, events: Iterable[Event]) -> list[Event]:
    return [seen for each in _as_if_first(events) if (seen := _event(veil, each))]


def _as_if_first(events: Iterable[Event]) -> Iterator[Event]:
    """Only an area's first strike shows its attack in full, and the target of that one may be hidden."""
    first: Event | None = None
    for event in events:
        if event["type"] == "area":
            first = None
        elif event.get("in_area") and "attack" in event["working"]:
            first = first or event
            if (first["attacker"], first["attack"]) == (event["attacker"], event["attack"]):
                event = event | {"working": event["working"] | {"attack": first["working"]["attack"]}}
                event["working_parts"] = event["working_parts"] | {"attack": first["working_parts"]["attack"]}
        yield event


def _event(veil: Veil, event: Event) -> Event | None:
    kind, roles = event["type"], {role: veil.cast[number] for role, number in event.get("ids", {}).items()}
    if kind in ("move", "delay", "area") and "target" in roles and not roles["target"].name:
        del roles["target"]
    names: Any = {role: part.name for role, part in roles.items() if part.name}
    felt = (kind == "heal" or event.get("lands")) and "target" in names
    aimed = "attacker" in names and not event.get("in_area")  # an area's targets would say who is there
    if len(names) < len(roles) and not (felt or aimed):
        return None
    own = {role for role, part in roles.items() if part.own}
    told = _told(veil, event | {"working": without_traces(veil, event)}, names, own)
    seen: Any = told and {"type": kind, "round": event["round"], **names, **told}
    return seen or None


def _told(veil: Veil, event: Event, names: dict[str, str], own: set[str]) -> Seen:
    who = names.get("fighter")
    match event["type"]:
        case "pass" if veil.scene.rules.order == BY_NOBODY:  # it only stands for the clash
            return {}
        case kind if kind in _SENTENCES and who:
            return {"text": _SENTENCES[kind].format_map(names)}
        case kind if kind in steps.TOLD and who:
            return steps.TOLD[kind](veil, event, who, "fighter" in own)
        case "strike":
            return _strike(veil, event, names, own)
        case "totals":
            return _totals(veil, event, names, own)
        case "heal":
            return _heal(event, names, own)
        case "words" | "narration" as kind:
            fields: Mapping[str, Any] = event
            words = fields["words"]
            return {"text": f"{who} says: {words}" if kind == "words" else words, "words": words}
        case "round":
            return {"text": f"Round {event['round']}"}
        case "seated":
            order = _listed(veil, event)
            return {"text": f"The order is {listing(order, 'and')}.", "order": order} if order else {}
        case "area":
            return _area(veil, event, names)
        case "set" if own and event.get("key") == "answers":
            return {"text": f"{who} {event['change']}."}
        case "delay":
            return {"text": f"{who} delays{' until after {target}'.format_map(names) if 'target' in names else ''}."}
        case "hold":
            return {"text": f"{who} now holds {event['using']}.", "using": event["using"]}
        case "resume":
            return {"text": event["text"]}
        case "move":
            return _move(event, str(who))
        case "status":
            status = event["status"]
            return {"text": f"{who} {_BECOMES.get(status, f'is {status}')}.", "status": status}
        case "condition" | "condition_ends" as kind:
            name = UNNAMED if event["shows_amounts"] and not own else veil.effect(event["condition"], own=True)
            return {"text": f"{who}{':' if kind == 'condition' else ' is rid of'} {name}.", "condition": name}
        case "initiative" if own and event["working"]:
            return {"text": f"{who} has initiative {event['working']['initiative']}."}
        case "offer":
            return {"text": f"{who} offers {'a truce' if event['offer'] == 'truce' else 'to surrender'}."}
        case "answer":
            return {"text": f"The offer of {who} is {event['result']}.", "result": event["result"]}
        case "ending":
            winner = veil.side(event["winner"])
            return {"text": ending_told(event["ending"], winner), "ending": event["ending"], "winner": winner}
    return {}


def _listed(veil: Veil, event: Event) -> list[str]:
    return [name for number in event.get("listed", ()) if (name := veil.cast[number].name)]


def _area(veil: Veil, event: Event, names: dict[str, str]) -> Seen:
    """One that is centred on a hidden fighter has no centre."""
    at, within = event["at"], _listed(veil, event)
    centred = "target" in names or "target" not in event["ids"]
    where = f" on {names['target']}" if "target" in names else f" at {at if len(at) > 1 else at[0]}" * centred
    text = (
        f"{names['fighter']} uses {event['using']}{where}. It takes in {listing(within, 'and') or 'nobody in sight'}."
    )
    return {"text": text, "using": event["using"], "takes_in": within} | ({"at": at} if centred else {})


def _move(event: Event, who: str) -> Seen:
    at = event["at"]
    spot = at if len(at) > 1 else at[0]
    if "forced" not in event:
        return {"text": f"{who} moves to {spot}.", "at": at}
    went = f"is forced to {spot}" if event["forced"] else "cannot be shifted"
    return {"text": f"{who} {went}.", "at": at, "forced": event["forced"]}


def _rolled(veil: Veil, event: Event, names: dict[str, str], own: set[str], says: str) -> Seen:
    fields: Mapping[str, Any] = event
    working = {label: text for label, text in event["working"].items() if of_a_strike(veil.scene.rules, label) <= own}
    told: Seen = {total: fields[total] if total in working else None for total in ("attack", "defense")}
    told |= {"using": event["using"]} if "attacker" in names else {}
    headline = f"{_doer(names.get('attacker'), event)} {says} {names.get('target', UNSEEN.lower())}"
    return told | {"working": working, "headline": headline}


def _totals(veil: Veil, event: Event, names: dict[str, str], own: set[str]) -> Seen:
    told = _rolled(veil, event, names, own, "attacks")
    return told | {"text": f"{told['headline']}."}


def _strike(veil: Veil, event: Event, names: dict[str, str], own: set[str]) -> Seen:
    """The damage that a foe takes would give away its armour, and in time its HP."""
    fields: Mapping[str, Any] = event
    says = next((each.says for each in veil.scene.rules.results if each.name == event["result"]), "attacks")
    told = _rolled(veil, event, names, own, says)
    shown = ("result", "lands", "unsettled", *("damage", "hp", "max_hp", "stat_left") * ("target" in own))
    told |= {word: fields[word] for word in shown if word in event}
    hurt = f" for {told['damage']}" if "damage" in told and event["lands"] else ""
    hurt += " so far" * bool(hurt and "unsettled" in told)
    hurt += f", leaving {told['stat_left']}" if "stat_left" in told else ""
    return told | {"text": f"{told['headline']}{hurt}."}


def _heal(event: Event, names: dict[str, str], own: set[str]) -> Seen:
    told: Seen = {"using": event["using"]} if "fighter" in names else {}
    if "target" in own:
        told |= {"amount": event["amount"], "hp": event["hp"], "max_hp": event["max_hp"]}
        told |= {"working": dict(event["working"])} if "fighter" in own else {}
    amount = f" for {told['amount']}" if "amount" in told else ""
    headline = f"{_doer(names.get('fighter'), event)} heals {names['target']}"
    return told | {"text": f"{headline}{amount}.", "headline": headline}


def _doer(name: str | None, event: Event) -> str:
    return f"{name} ({event['using']})" if name else UNSEEN
