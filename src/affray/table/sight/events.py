"""An event as the players see it, worded afresh from its fields."""

from collections.abc import Iterable, Mapping
from typing import Any

from affray.encounter.openness import MEANINGS, SECRET
from affray.rules.model import BY_NOBODY
from affray.rules.script import ATTACKER, TARGET
from affray.rules.strike import TOTALS
from affray.table.field.events import Event
from affray.table.field.narrator import ending_told
from affray.table.field.own_damage import ROLLED
from affray.table.field.owners import of_a_strike
from affray.table.sight import steps
from affray.table.sight.about import about_seen
from affray.table.sight.conditions import condition_told
from affray.table.sight.moves import move_told
from affray.table.sight.sums import sums_seen, total_seen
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
    return [seen for each in events if (seen := _event(veil, each))]


def _event(veil: Veil, event: Event) -> Event | None:
    kind, roles = event["type"], {role: veil.cast[number] for role, number in event.get("ids", {}).items()}
    if kind in ("delay", "area") and "target" in roles and not roles["target"].name:
        del roles["target"]
    names: Any = {role: part.name for role, part in roles.items() if part.name}
    felt = (kind == "heal" or event.get("lands")) and "target" in names
    aimed = "attacker" in names and not event.get("in_area")  # an area's targets would say who is there
    if len(names) < len(roles) and not (felt or aimed):
        return None
    told = _told(veil, event, names, {role for role, part in roles.items() if part.open})
    seen: Any = told and {"type": kind, "round": event["round"], **names, **told}
    return seen or None


def _told(veil: Veil, event: Event, names: dict[str, str], open: set[str]) -> Seen:
    who = names.get("fighter")
    match event["type"]:
        case "pass" if veil.scene.rules.order == BY_NOBODY:  # it only stands for the clash
            return {}
        case kind if kind in _SENTENCES and who:
            return {"text": _SENTENCES[kind].format_map(names)}
        case kind if kind in steps.TOLD and who:
            return steps.TOLD[kind](veil, event, who, "fighter" in open)
        case "strike":
            return _strike(veil, event, names, open)
        case "totals":
            return _totals(veil, event, names, open)
        case "heal":
            return _heal(veil, event, names, open)
        case "words" | "narration" as kind:
            words = event["words"]
            return {"text": f"{who} says: {words}" if kind == "words" else words, "words": words}
        case "round":
            return {"text": f"Round {event['round']}"}
        case "seated":
            order = _listed(veil, event)
            return {"text": f"The order is {listing(order, 'and')}.", "order": order} if order else {}
        case "area":
            return _area(veil, event, names)
        case "set" if event.get("key") == "answers" and veil.cast[event["ids"]["fighter"]].own:
            return {"text": f"{who} {event['change']}."}
        case "delay":
            return {"text": f"{who} delays{' until after {target}'.format_map(names) if 'target' in names else ''}."}
        case "hold":
            return {"text": f"{who} now holds {event['using']}.", "using": event["using"]}
        case "resume":
            return {"text": event["text"]}
        case "move":
            return _move(event, names)
        case "status":
            status = event["status"]
            return {"text": f"{who} {_BECOMES.get(status, f'is {status}')}.", "status": status}
        case "condition" | "condition_ends" as kind:
            name = UNNAMED if event["shows_amounts"] and not open else veil.effect(event["condition"], open=True)
            cause = steps.cause(veil, event, bool(open)) if "using" in event and name != UNNAMED else {}
            return cause | {"text": condition_told(str(who), name, kind == "condition_ends"), "condition": name}
        case "initiative" if open and (sums := sums_seen(veil, event))["working"]:
            return sums | {"text": f"{who} has initiative {sums['working']['initiative']}."}
        case "about" if words := about_seen(veil, event.get("words", "")):  # an older save's has none, and is the GM's
            return {"text": words, "words": words}
        case "openness":
            return {"text": MEANINGS[event["key"]]}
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


def _move(event: Event, names: dict[str, str]) -> Seen:
    fields: Mapping[str, Any] = event
    told: Seen = {
        word: fields[word] for word in ("at", "forced", "moved", "way", "adjacent", "friend") if word in event
    }
    return told | {"text": move_told(told, names["fighter"], names.get("target"))}


def _rolled(veil: Veil, event: Event, names: dict[str, str], open: set[str], says: str) -> Seen:
    """A player's own part of the damage stands in for the whole, where that has a foe's numbers in it."""
    rules, told = veil.scene.rules, Seen()
    whole_damage = "damage" in event["working"] and of_a_strike(rules, "damage") <= open

    def allowed(label: str) -> bool:
        if label == ROLLED:
            return ATTACKER in open and TARGET not in open and not whole_damage
        return of_a_strike(rules, label) <= open

    sums = sums_seen(veil, event, allowed)
    for label, role in zip(TOTALS, (ATTACKER, TARGET), strict=True):
        in_sight = names.keys() >= of_a_strike(rules, label) and veil.scene.openness != SECRET and role in names
        told[label] = total = total_seen(veil, event, label) if label in sums["working"] or in_sight else None
        if total is not None and label not in sums["working"]:
            sums["working"][label], sums["working_parts"][label] = str(total), {"value": total}
    sums["working"] = {label: sums["working"][label] for label in TOTALS if label in sums["working"]} | sums["working"]
    told |= {"using": event["using"]} if "attacker" in names else {}
    headline = f"{_doer(names.get('attacker'), event)} {says} {names.get('target', UNSEEN.lower())}"
    return told | sums | {"headline": headline}


def _totals(veil: Veil, event: Event, names: dict[str, str], open: set[str]) -> Seen:
    told = _rolled(veil, event, names, open, "attacks")
    return told | {"text": f"{told['headline']}."}


def _strike(veil: Veil, event: Event, names: dict[str, str], open: set[str]) -> Seen:
    """The damage that a foe takes would give away its armour, and in time its HP."""
    fields: Mapping[str, Any] = event
    says = next((each.says for each in veil.scene.rules.results if each.name == event["result"]), "attacks")
    told = _rolled(veil, event, names, open, says)
    taken = ("damage", "hp", "max_hp", "stat_left") if TARGET in open else ("damage",) * _has_totals(veil, event)
    shown = ("result", "lands", "unsettled", *taken)
    told |= {word: fields[word] for word in shown if word in event}
    hurt = f" for {told['damage']}" if "damage" in told and event["lands"] else ""
    hurt += " so far" * bool(hurt and "unsettled" in told)
    hurt += f", leaving {told['stat_left']}" if "stat_left" in told else ""
    return told | {"text": f"{told['headline']}{hurt}."}


def _has_totals(veil: Veil, event: Event) -> bool:
    return veil.cast[event["ids"][TARGET]].openness != SECRET


def _heal(veil: Veil, event: Event, names: dict[str, str], open: set[str]) -> Seen:
    told: Seen = {"using": event["using"]} if "fighter" in names else {}
    if "target" in open:
        told |= {"amount": event["amount"], "hp": event["hp"], "max_hp": event["max_hp"]}
    told |= sums_seen(veil, event) if "fighter" in open else {}
    amount = f" for {told['amount']}" if "amount" in told else ""
    headline = f"{_doer(names.get('fighter'), event)} heals {names['target']}"
    return told | {"text": f"{headline}{amount}.", "headline": headline}


def _doer(name: str | None, event: Event) -> str:
    return f"{name} ({event['using']})" if name else UNSEEN
