"""Gives the events of older saves the fields that they lack, from wordings that can no longer change."""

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
