"""Puts events into a story's words."""

import re
from collections import Counter
from collections.abc import Sequence

from affray.post.sums import UNSEEN
from affray.rules import narration
from affray.rules.answers import offered
from affray.rules.model import OF_A_CONDITION, OF_THE_ORDER, Item
from affray.rules.narration import BEGINS, ENDS, OTHER, PLAIN, given_wordings
from affray.rules.pronouns import THEY, Pronouns
from affray.table.field.events import Event
from affray.table.field.own_damage import ROLLED
from affray.table.field.scene import Scene
from affray.table.field.telling import counted, out_of
from affray.table.sight.conditions import condition_told
from affray.table.sight.moves import move_told
from affray.table.sight.steps import alteration, gain_or_loss
from affray.words import listing

# Rolls and the order are told by the working, and a question by the last line.
_UNTOLD = ("round", "order", "turn", "initiative", "seated", "check", "question", "notes")
_IMPLIED_BY = {"condition": "down", "pass": "move"}  # straight after that, this goes without saying


def pronouns_by_name(scene: Scene, names: Sequence[str | None]) -> dict[str, Pronouns]:
    return {name: sheet.pronouns or THEY for name, sheet in zip(names, scene.sheets, strict=True) if name}


def squares_in_words(text: str) -> str:
    return re.sub(r"(?<= (?:at|to) )\[(-?\d+), (-?\d+)\]", r"column \1, row \2", text)


class Storyteller:
    """Takes each list of wordings in rotation, so that none comes twice running and the dice have no say."""

    def __init__(self, scene: Scene, names: Sequence[str | None], start: int) -> None:
        """`names` has None for each fighter whom the reader cannot see."""
        self._scene, self._rules, self._start = scene, scene.rules, start
        self._numbers = {name: number for number, name in enumerate(names) if name}
        self.pronouns = pronouns_by_name(scene, names)
        self._says = {result.name: result.says for result in self._rules.results}
        self._options = offered(self._rules.all_triggers())
        self._used: Counter[Sequence[str]] = Counter()
        self._last: tuple[str | None, str] | None = None  # whom the last event was about, and what befell them
        self._actor: str | None = None
        self._announced: set[tuple[str, str]] = set()  # who has been said to use what, in this step
        self._fallen: set[str] = set()

    def begin_step(self, actor: str | None) -> None:
        self._actor, self._announced = actor, set()

    def tell(self, event: Event) -> list[str]:
        kind, actor = event["type"], _doer(event)
        if kind == "move" and not (event["moved"] or "forced" in event):
            return []
        last, self._last = self._last, (actor, event.get("status", kind))
        if kind in _UNTOLD or last == (actor, _IMPLIED_BY.get(kind)):
            return []
        if kind == "status":
            (self._fallen.discard if event["status"] == "standing" else self._fallen.add)(actor)
        return list(filter(None, self._sentences(event, last) if actor else [event["text"]]))

    def _sentences(self, event: Event, last: tuple[str | None, str] | None) -> list[str]:
        kind, who = event["type"], _doer(event)
        match kind:
            case "strike":
                return self._strike(event)
            case "totals" if narration.is_spell(self._item(event)):
                return [self._use(event)]
            case "totals":
                return [self._fill(["{actor} goes for {target} with {their} {weapon}."], event)]
            case "area":
                within = [name for name in event["takes_in"] if name != who]
                within += [f"{who} {self._pronouns(event).themselves}"] * (who in event["takes_in"])
                return [self._use(event), f"It takes in {listing(within, 'and') or 'nobody in sight'}."]
            case "condition" | "condition_ends":
                return self._condition(event, flanked=last is not None and last[1] == "flank")
            case "aided":
                return [f"That buys {who} time."]
            case "cost":
                return [f"({event['text']})"]
            case "move":
                return [move_told(event, who, event.get("target"))]
            case "words":
                return [f"{who} says, “{_spoken(event['words'])}”"]
            case "skipped" if "condition" in event:
                return [f"{condition_told(who, event['condition'], ends=False).removesuffix('.')}, and loses the turn."]
            case "change":
                return [self._change(event)]
            case "altered":
                said = alteration(event)
                if said.endswith(" by 0"):
                    return ["It makes no difference."]
                return [f"{said.replace('the', 'The', said.startswith('the '))}."]
            case "reaction":
                return [self._named(event) or self._worded(kind, event) or event["text"]]
        told = self._worded(event["status"] if kind == "status" else kind, event)
        return [_with_aside(told, self._outcome(event)) if told else squares_in_words(event["text"])]

    def _strike(self, event: Event) -> list[str]:
        """A wording need not say what a spell was, nor whose: a sentence before it then does."""
        item = self._item(event)
        wording = self._next(narration.strike_wordings(self._rules, event["result"], item))
        unsaid = "{weapon}" not in wording and (narration.is_spell(item) or "{actor}" not in wording)
        told = self._fill([wording], event, says=self._says.get(event["result"], "attacks"))
        return [self._use(event) if unsaid else "", _with_aside(told, self._outcome(event))]

    def _use(self, event: Event) -> str:
        """Once, for all that it strikes."""
        if (use := (_doer(event), event["using"])) in self._announced:
            return ""
        self._announced.add(use)
        return self._fill(narration.use_wordings(self._rules, self._item(event)), event)

    def _condition(self, event: Event, flanked: bool) -> list[str]:
        who, name, begins = event["fighter"], event["condition"], event["type"] == "condition"
        if not begins and (who in self._fallen or self._is_of_the_fallen(name)):
            return []
        if begins and self._rules.flank and name == self._rules.flank.condition.name and self._actor not in (None, who):
            deed: Event = {"type": "flank", "text": "", "fighter": str(self._actor), "target": who}
            return [] if flanked else [self._worded("flank", deed)]
        topic = BEGINS if begins else ENDS
        own, wordings = given_wordings(self._rules, topic, name), given_wordings(self._rules, topic, name, OTHER)
        told = self._fill(wordings, event, condition=name) if wordings else condition_told(who, name, not begins)
        if "using" not in event or not self._actor or (own and who == self._actor):
            return [told]
        return [self._use({"type": "use", "text": "", "fighter": self._actor, "using": event["using"]}), told]

    def _is_of_the_fallen(self, condition: str) -> bool:
        """Its end is told as the fighter's standing up, or death."""
        return self._rules.down is not None and condition == self._rules.down.condition.name

    def _worded(self, topic: str, event: Event) -> str:
        """Nothing, if it is no event's name, or a result has taken that."""
        if topic not in PLAIN or topic in self._says:
            return ""
        return self._fill(given_wordings(self._rules, topic, event.get("using", ""), OTHER) or PLAIN[topic], event)

    def _named(self, event: Event) -> str:
        """By the wordings for its reaction or trigger, if there are any."""
        topic = event.get("using", "")
        wordings = topic not in (*PLAIN, *self._says) and given_wordings(self._rules, topic, OTHER)
        return self._fill(wordings, event) if wordings else ""

    def _next(self, wordings: Sequence[str]) -> str:
        self._used[each := tuple(wordings)] += 1
        return wordings[(self._start + self._used[each] - 1) % len(wordings)]

    def _fill(self, wordings: Sequence[str], event: Event, **more: str) -> str:
        wording, actor, target = self._next(wordings), _doer(event), event.get("target", UNSEEN)
        if target == actor:
            wording = re.sub(r"(\{actor\}[^,.]* )\{target\}(?!')", r"\1{themselves}", wording)
        blanks = {"actor": actor, "target": target, "weapon": event.get("using", ""), **more}
        pronouns = {"actor": self._pronouns(event), "target": self._pronouns(event, "target")}
        told = narration.fill(wording, blanks, pronouns, carried=not self._item(event).is_action)
        return told[0].upper() + told[1:] if told.startswith(UNSEEN) or wording.startswith("{weapon}") else told

    def _number(self, event: Event, role: str = "") -> int | None:
        """The GM's events keep a name that has since been changed."""
        role = role or ("attacker" if "attacker" in event else "fighter")
        return event.get("ids", {}).get(role, self._numbers.get(str(event.get(role))))

    def _pronouns(self, event: Event, role: str = "") -> Pronouns:
        number = self._number(event, role)
        return (None if number is None else self._scene.sheets[number].pronouns) or THEY

    def _item(self, event: Event) -> Item:
        """One that has left the sheet since is looked for in the rules, and is otherwise taken for a weapon."""
        number, name = self._number(event), event.get("using", "")
        own = () if number is None else self._scene.sheets[number].usable
        return next((each for each in (*own, *self._rules.all_items()) if each.name == name), Item(name))

    def _change(self, event: Event) -> str:
        who, why = event["fighter"], event.get("using", "")
        if "left" in event and self._rules.all_pools[event["pool"]].part_of == OF_A_CONDITION:
            return f"{who} is now {event['pool']} {event['left']}."
        story = "" if why in self._options else self._named(event)
        if "amount" not in event:
            cause = f" ({why})" * bool(why)
            return story or (f"{who} {event['result']}{cause}." if "result" in event else event["text"])
        amount, left = event["amount"], event.get("left")
        if story and amount:
            return _with_aside(story, ("+" if amount > 0 else "-") + counted(self._rules, abs(amount), event["pool"]))
        counts = left not in (None, amount) and self._rules.all_pools[event["pool"]].part_of != OF_THE_ORDER
        has = f", and has {out_of(event['left'], event['most'])}" if counts else ""
        return f"{who} {gain_or_loss(self._rules, event)}{f' ({why})' * bool(why)}{has}."

    def _outcome(self, event: Event) -> str:
        """The numbers, where the reader may know them."""
        item, rolled = self._item(event), event.get("working_parts", {}).get(ROLLED, {})
        harmless = (
            not (event.get("damage") or rolled.get("value")) and item.is_attack and (item.effect or item.triggers)
        )
        if harmless or not event.get("lands", True):
            return ""
        if "damage" in event:
            left = f", leaving {event['stat_left']}" if "stat_left" in event else ""
            return f"{event['damage'] or 'no'} damage" + " so far" * ("unsettled" in event) + left
        if rolled:
            return f"{rolled['value']} damage rolled"
        return f"+{counted(self._rules, event['amount'], 'hp')}" if "amount" in event else ""


def _doer(event: Event) -> str:
    return event.get("attacker") or event.get("fighter") or ""


def _with_aside(sentence: str, aside: str) -> str:
    """It goes before the full stop."""
    body = sentence.rstrip(".!")
    return f"{body} ({aside}){sentence[len(body) :]}" if aside else sentence


def _spoken(words: str) -> str:
    """With a full stop."""
    return words + "." * words[-1].isalnum()
