"""A rule file's wordings for forum posts, and those that serve where it gives none."""

import re
from collections.abc import Mapping, Sequence

from affray import limits
from affray.files.node import Node, Vocabulary
from affray.files.notices import notify
from affray.refusal import located
from affray.rules.answers import offered
from affray.rules.faults import Faults
from affray.rules.model import Item, RuleSet
from affray.rules.pronouns import Pronouns
from affray.words import key, printable, quote, slip_for

_BLANK = re.compile(r"\{([^{}]*)\}")
_CARRIED = "{their} {weapon}"
_LONGEST = 300  # characters in a wording
OTHER = "other"  # in a table of wordings, for whatever it does not name
BEGINS, ENDS = "condition begins", "condition ends"
# The engine's own ways to attack at a distance: with an action, and with a weapon. No key of a file is spelt so.
_SPELL, _SHOT = "a spell", "a shot"

_PLAIN_STRIKE = {
    _SPELL: ("It {says} {target}.",),
    _SHOT: (
        "{actor} takes aim with {their} {weapon}, and {says} {target}.",
        "{actor} lets fly with {their} {weapon}, and {says} {target}.",
    ),
    OTHER: (
        "{actor} attacks with {their} {weapon}, and {says} {target}.",
        "{actor} brings {their} {weapon} to bear, and {says} {target}.",
    ),
}
PLAIN = {
    "use": ("{actor} uses {their} {weapon}.",),
    "heal": ("{actor} heals {target} with {their} {weapon}.", "{actor} restores {target} with {their} {weapon}."),
    "aid": ("{actor} kneels by {target} and gives first aid.", "{actor} works to keep {target} alive."),
    "flank": ("{actor} flanks {target}.",),
    "pass": ("{actor} holds back.", "{actor} waits for an opening.", "{actor} lets the moment go by."),
    "reaction": ("{actor} answers with {weapon}.", "{actor} resorts to {weapon}."),
    "down": ("{actor} goes down!", "{actor} crumples.", "{actor} staggers, and falls."),
    "dead": ("{actor} is dead.", "{actor} breathes no more."),
    "standing": ("{actor} is back on {their} feet.", "{actor} struggles upright."),
    "fled": ("{actor} turns and flees.", "{actor} breaks away and runs."),
    "surrendered": ("{actor} surrenders.", "{actor} gives up the fight."),
}


def is_spell(item: Item) -> bool:
    return item.is_action and item.is_attack and not item.melee


def given_wordings(rules: RuleSet, topic: str, *names: str) -> Sequence[str]:
    """The rule file's, under the first of these names that it has any for."""
    table = rules.narration.get(topic, {})
    return next((table[key(name)] for name in names if key(name) in table), ())


def strike_wordings(rules: RuleSet, result: str, item: Item) -> Sequence[str]:
    """Of those that are for any attack, one that speaks of a thing in hand does not suit a spell."""
    general = [each for each in given_wordings(rules, result, OTHER) if not (is_spell(item) and _CARRIED in each)]
    way = _SPELL if is_spell(item) else _SHOT if item.is_attack and not item.melee else OTHER
    return given_wordings(rules, result, item.name, item.kind) or general or _PLAIN_STRIKE[way]


def use_wordings(rules: RuleSet, item: Item) -> Sequence[str]:
    """Those for a kind are for its actions, since nobody casts a wand."""
    plain = ("{actor} unleashes {weapon}.",) if is_spell(item) else PLAIN["use"]
    return given_wordings(rules, "use", item.name, *[item.kind] * item.is_action, OTHER) or plain


def fill(wording: str, blanks: Mapping[str, str], pronouns: Mapping[str, Pronouns], carried: bool = True) -> str:
    """In one pass, so that braces in a name are only braces. What is not `carried` is not "her" anything."""
    plural = False

    def filled(found: re.Match[str]) -> str:
        nonlocal plural
        if "|" in found[1]:
            return found[1].split("|")[plural]
        if found[1] in blanks:
            return blanks[found[1]]
        whose, _, form = found[1].rpartition(".")
        word: str = getattr(pronouns[whose or "actor"], form)
        plural = word == "they" if form == "they" else plural
        return word.capitalize() if re.search(r"(^|[.!?] )\W*$", found.string[: found.start()]) else word

    return _BLANK.sub(filled, wording if carried else wording.replace(_CARRIED, "{weapon}"))


def read_narration(rules: RuleSet, section: Node, faults: Faults) -> None:
    results = [result.name for result in rules.results]
    triggers = rules.all_triggers()
    owners = (*rules.conditions, *rules.traits, *rules.gear, *rules.actions)
    named = filter(None, [*owners, *offered(triggers), *(each.name for each in triggers)])
    topics = {key(topic): topic for topic in (*named, *PLAIN, BEGINS, ENDS, *results)}
    usual = {topic: each[0] for topic, each in PLAIN.items()} | dict.fromkeys((BEGINS, ENDS), "{actor} {condition}")
    usual |= dict.fromkeys(results, "{actor} {target} {weapon}")
    for topic, entry in faults.fields(section, Vocabulary("result or event", topics.values())).items():
        blanks = _placeholders(usual.get(topic, "{actor}"))
        with faults:
            table = entry.named() if entry.pairs and any(each.text or each.items for _, each in entry.pairs) else {}
            for name in table:
                _notice_a_slip(name, [OTHER, *rules.kinds, *owners], entry)
            rules.narration[topic] = {
                key(name): _wordings(topic, each, blanks) for name, each in (table or {OTHER: entry}).items()
            }


def _notice_a_slip(name: str, known: list[str], entry: Node) -> None:
    """It is not refused, since a sheet may have a thing of that name."""
    if key(name) not in map(key, known) and (meant := slip_for(name, known)):
        notify(f"nothing in the rules is called {quote(name)}. Did you mean {quote(meant)}?", entry.where)


def _placeholders(usual: str) -> Vocabulary:
    blanks = [each for each in _BLANK.findall(usual) if each not in Pronouns._fields]
    others = [f"target.{form}" for form in Pronouns._fields if "target" in blanks]
    also = {f"actor.{form}": form for form in Pronouns._fields}
    return Vocabulary("placeholder", [*blanks, *Pronouns._fields, *others], also)


def _wordings(topic: str, entry: Node, blanks: Vocabulary) -> tuple[str, ...]:
    wordings = [entry] if entry.items is None else entry.items
    if not 0 < len(wordings) <= limits.ENTRIES:
        raise entry.refuse(f"{quote(topic)} needs from 1 to {limits.ENTRIES} wordings.")
    return tuple(_wording(each, blanks) for each in wordings)


def _wording(node: Node, blanks: Vocabulary) -> str:
    """With each placeholder in its usual spelling."""
    if node.text is None:
        raise node.refuse('a wording is one line of text. Put it in quotes: "{actor} strikes {target}."')
    text = printable(" ".join(node.word("a wording").split()))
    if len(text) > _LONGEST:
        raise node.refuse(f"the wording {quote(text)} is past the limit of {_LONGEST} characters.")
    if re.search("[{}]", _BLANK.sub("", text)):
        raise node.refuse(f"{quote(text)} has a brace with no partner. Write a placeholder as {{actor}}.")
    with located(node.where):
        text = _BLANK.sub(lambda found: found[0] if "|" in found[1] else f"{{{blanks.find(found[1])}}}", text)
    for verb in (found for found in _BLANK.finditer(text) if "|" in found[1]):
        if verb[1].count("|") > 1 or "they}" not in text[: verb.start()]:
            raise node.refuse(f"{quote(verb[0])} needs two forms, and a pronoun before it: {{they}} {{is|are}}.")
    # A weapon is always the actor's, so a wording that was written without pronouns can still have them.
    return re.sub(r"\b[Tt]heir \{weapon\}", _CARRIED, text)
