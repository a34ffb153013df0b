"""Puts events into a story's words."""

from collections import Counter

from affray.engine.space import ARMS_LENGTH
from affray.post.proof import word_of
from affray.rules.model import RuleSet
from affray.rules.narration import PLAIN, PLAIN_STRIKE, fill
from affray.table.field.events import Event
from affray.table.journal.history import Step
from affray.table.journal.record import Rows

_UNTOLD = ("round", "order", "turn", "initiative", "move")  # the last is told by `movement`
_ASIDES = ("condition", "condition_ends", "aided", "cost")
_IMPLIED_BY = {"condition": "down", "pass": "move"}  # straight after that, this goes without saying
UNSEEN = "something unseen"


class Storyteller:
    """Takes each list of wordings in rotation, so that none comes twice running and the dice have no say."""

    def __init__(self, rules: RuleSet, start: int) -> None:
        self._wordings = PLAIN | rules.narration
        self._says = {result.name: result.says for result in rules.results}
        self._own = rules.narration
        self._start = start
        self._used: Counter[str] = Counter()
        self._last: tuple[str | None, str] | None = None  # whom the last event was about, and what befell them

    def tell(self, event: Event) -> str:
        kind, actor = event["type"], event.get("attacker") or event.get("fighter")
        last, self._last = self._last, (actor, event.get("status", kind))
        if kind in _UNTOLD or last == (actor, _IMPLIED_BY.get(kind)):
            return ""
        if kind in _ASIDES:
            return f"({event['text']})"
        topic = event["result"] if kind == "strike" else event["status"] if kind == "status" else kind
        wordings = self._own.get(topic, PLAIN_STRIKE) if kind == "strike" else self._wordings.get(topic)
        if not actor or not wordings or (kind != "strike" and topic in self._says):
            return event["text"]
        wording = wordings[(self._start + self._used[topic]) % len(wordings)]
        self._used[topic] += 1
        target, weapon = event.get("target", UNSEEN), event.get("using", "")
        told = fill(wording, actor=actor, target=target, weapon=weapon, says=self._says.get(topic, ""))
        return (told[0].upper() + told[1:] if told.startswith(UNSEEN) else told) + _outcome(event)


def movement(event: Event, step: Step, rows: Rows) -> str:
    """By whom the fighter made for or backed away from, if that is known. `rows` are from before the step."""
    ids = next(each["ids"] for each in step.events if each["type"] == "move" and each["at"] == event["at"])
    who, mover, (x, y) = event["fighter"], rows[f"fighter {ids['fighter']}"], (*event["at"], 0)[:2]
    if (x, y) == (mover["x"], mover["y"]):
        return ""
    if "target" not in event:
        return event["text"]
    other = rows[f"fighter {ids['target']}"]
    if word_of(step.command) == "away":
        return f"{who} backs away from {event['target']}."
    if max(abs(other["x"] - x), abs(other["y"] - y)) <= ARMS_LENGTH:
        return f"{who} closes with {event['target']}."
    return f"{who} {'heads for' if other['side'] == mover['side'] else 'advances on'} {event['target']}."


def _outcome(event: Event) -> str:
    """The numbers, where the reader may know them."""
    if "hp" not in event or not event.get("lands", True):
        return ""
    change = f"{event['damage'] or 'No'} damage" if "damage" in event else f"+{event['amount']} HP"
    return f" ({change}: {event['target']} has {event['hp']}/{event['max_hp']} HP.)"
