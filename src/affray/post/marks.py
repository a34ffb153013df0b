"""What the GM has done besides playing, which a post must own up to."""

from collections.abc import Iterator

from affray.dice.working import from_tree
from affray.post.narration import squares_in_words
from affray.post.proof import CORRECTIONS, OVERRIDES
from affray.post.sums import Sums
from affray.rules.model import LISTS
from affray.table.commands import word_of
from affray.table.field.events import Event
from affray.table.fight import Fight
from affray.table.journal.history import Step
from affray.table.sight import Part, parts, sight
from affray.words import listing, plural

# Notes and tactics are the GM's.
_OPEN_KEYS = ("hp", "mp", "at", "holding", "status", "pronouns")
_NOT_RECALLED = ("round", "order", "about", "notes")  # of what was posted and then undone
ROLLS = ("strike", "heal", "totals", "check", "change", "altered")  # the events that can tell of dice
# With the event for each fighter.
_ON_SEVERAL = {"adjust": "set", "give": "set", "effect": "condition", "clear": "condition_ends"}


def entry_numbers(fight: Fight) -> dict[int, int]:
    """By the `id` of each step."""
    return {id(step): number for number, entry in enumerate(fight.history.journal) for step in entry.steps}


def was_told(fight: Fight, steps: list[Step], gm: bool) -> bool:
    """Whether a post showed any of these. Each is asked as things stood then, since a fighter may have hidden since."""
    wanted = set(map(id, steps))
    for post in reversed(fight.history.posts if steps else []):
        past = fight.as_at(post.version)
        held = {at: step for at, step in enumerate(past.history.steps) if id(step) in wanted}
        if sight(past, held, gm=gm).log or any(override(past, step, gm) for step in held.values()):
            return True
    return False


def takings_back(fight: Fight, since: int, posted: list[Step], gm: bool) -> Iterator[str]:
    """A line for each undo or correction that has lost a roll, or something that was posted."""
    journal, told = fight.history.journal, set(map(id, posted))
    stands = {_outcome(step) for step in fight.history.steps}
    entries = entry_numbers(fight)
    visible = {part.name for part in parts(fight.scene)}
    for number in range(since + 1, len(journal)):
        word = word_of(journal[number].command)
        if word not in ("undo", "redo", *CORRECTIONS):
            continue
        before, after = fight.as_at(number - 1), set(map(id, fight.as_at(number).history.steps))
        steps, before.scene.openness = before.history.steps, fight.scene.openness
        lost = [at for at, step in enumerate(steps) if id(step) not in after and _outcome(step) not in stands]
        stands |= {_outcome(steps[at]) for at in lost}  # so that nothing is owned up to twice
        dice = sum(len(steps[at].dice) for at in lost)
        # What was never posted may have been undone because it gave a hidden fighter away.
        was = [
            squares_in_words(event["text"])
            for at, events in sight(before, lost, gm=gm).log.items()
            for event in events
            if event["type"] in ROLLS or (id(steps[at]) in told and event["type"] not in _NOT_RECALLED)
            if gm or visible.issuperset(_named(event))
        ]
        if dice or was:
            what = "undone" if word == "undo" else "corrected"
            which = listing(dict.fromkeys(f"R{entries[id(steps[at])]}" for at in lost), "and")
            rolled = f", with {dice} {'die' if dice == 1 else 'dice'}" * bool(dice)
            yield f"{which} {what} by the GM at R{number}{rolled}." + f" It was: {' '.join(was)}" * bool(was)


def _named(event: Event) -> list[object]:
    roles = (event.get(role) for role in ("fighter", "attacker", "target") if role in event)
    return [*roles, *event.get("order", ()), *event.get("takes_in", ())]


def override(fight: Fight, step: Step, gm: bool) -> str:
    """Nothing, if the step is no override. One that concerns only the hidden waits for the final record."""
    word = word_of(step.command)
    if word not in OVERRIDES:
        return ""
    about = [event for event in step.events if "fighter" in event.get("ids", {})]
    about = [event for event in about if event["type"] == _ON_SEVERAL.get(word)] or about[:1]
    if not about:
        return f"Override by the GM: {word}"
    cast, told = parts(fight.scene), {}
    for event in about:
        if (subject := event["ids"]["fighter"]) not in told and (gm or cast[subject].name):
            change = _change(fight, event, cast[subject].own) if cast[subject].open else ""
            told[subject] = f"on {fight.scene.names[subject]}" + f": {change}" * bool(change)
    # The amount is the players' to know if it fell on one whose numbers are open.
    rolls = [_roll(event) for event in step.events if event["type"] == "roll"]
    rolls *= not gm and any(cast[subject].open for subject in told)
    return ". ".join([f"Override by the GM: {word}, {'; '.join(told.values())}", *rolls]) if told else ""


def _roll(event: Event) -> str:
    tree = event.get("working_parts", {}).get("amount")
    return f"Rolled {Sums().equation(from_tree(tree))}" if tree else event["text"].removesuffix(".")


def _change(fight: Fight, event: Event, own: bool) -> str:
    """What was set, without the name that the fighter had then. A foe's actions may hold an ally's notes."""
    rules = fight.scene.rules
    change = squares_in_words(event.get("change", ""))
    return change if event.get("key") in (*_OPEN_KEYS, *LISTS * own, *rules.stats, *rules.all_pools) else ""


def weighting(step: Step, cast: list[Part], seen: bool) -> list[str]:
    """Of a roll that is not `seen`, it says only whose roll was weighted, and not who struck or how it went."""
    typed = sum(face.source == "typed" for face in step.dice)
    marks = [f"{plural(typed, 'face')} typed by the GM"] * bool(typed) + [f"{step.bonus:+} by the GM"] * bool(
        step.bonus
    )
    if seen:
        return marks
    rolls = (event["ids"] for event in step.events if event["type"] in ROLLS and event["type"] != "heal")
    struck = (cast[ids["target"] if "target" in ids else ids["fighter"]].name for ids in rolls)
    names = listing(dict.fromkeys(filter(None, struck)), "and")
    return [f"{mark}, in a roll that concerns {names}" for mark in marks if names]


def _outcome(step: Step) -> str:
    return repr((step.dice, [(event["type"], event["round"], event["text"]) for event in step.events]))
