"""The events of older saves, which have some facts only in their words. Those wordings can no longer change."""

import re
from typing import Any

FIRST_WITH_FIELDS = 3  # edition of the rulings


def filled_in(event: Any) -> Any:
    text = event["text"]
    match event["type"]:
        case "offer":
            return {"offer": "truce" if text.endswith("truce.") else "surrender"} | event
        case "condition" | "condition_ends" | "aided":
            return {"shows_amounts": bool(re.search(r"[+-]\d", event["condition"]))} | event
        case "strike" | "heal":
            return {"headline": f"{text.partition(' ' + event['target'] + ': ')[0]} {event['target']}"} | event
        case "set":
            change = text.removeprefix(event["fighter"]).lstrip(": ").removesuffix(".")
            word = "at" if change.startswith("is placed ") else "hp" if change.startswith("has ") else None
            return {"key": word or change.partition(" set to ")[0].replace(" ", "_"), "change": change} | event
    return event


def without_traces(working: dict[str, str], secret: set[str], unseen_foes: bool) -> dict[str, str]:
    """Less the names of secret effects, and sums that count hidden foes."""
    working = {label: text for label, text in working.items() if not (unseen_foes and "engaged by" in text)}
    for name in sorted(secret, key=len, reverse=True):
        term = rf"(?<!\w){re.escape(name)}(?= \d)"
        working = {label: re.sub(term, "effect", text) for label, text in working.items()}
    return working
