"""Plays the worked examples that a rule file carries."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from affray.dice.cup import LOT
from affray.dice.formula import Dice
from affray.dice.parser import parse
from affray.dice.roller import Roller
from affray.encounter.reader import Encounter, read_under
from affray.engine.state import Fighter
from affray.files.node import NOTHING, Node, Vocabulary
from affray.refusal import Refused, located
from affray.review.report import Report
from affray.rules import layout, sources
from affray.rules.model import BY_NOBODY, RuleSet
from affray.rules.reader import read_rules
from affray.rules.scopes import is_fighters_name
from affray.rules.sheets import read_pool
from affray.table.field.events import Event
from affray.table.field.scene import STATUSES, Scene
from affray.table.fight import Fight
from affray.table.journal.history import Step
from affray.words import fold, key, listing, plural, quote


class _Claim(NamedTuple):
    where: str
    what: str
    expected: str
    came: str
    working: Sequence[str] = ()


def run(whole: Node, rules: RuleSet, section: Node, report: Report) -> list[Encounter]:
    """Gives the examples' encounters."""
    encounters = []
    try:
        examples = replace(section, under="'examples'").named()
    except Refused as refusal:
        report.refused(refusal)
        return []
    for title, example in examples.items():
        report.examples += 1
        try:
            with located(example.where):
                given = example.fields(layout.EXAMPLE.keys, "sides", "steps")
                own = read_rules(sources.with_options(whole, given["options"])) if "options" in given else rules
                encounters.append(read_under(own, given))
                report.passed += _play(f"example {quote(title)}", encounters[-1], given, report)
        except Refused as refusal:
            report.fault("example", refusal.where, f"example {quote(title)}: {refusal.cause}")
    return encounters


def _play(title: str, encounter: Encounter, given: dict[str, Node], report: Report) -> bool:
    """Stops at the first step that fails, since the later ones build on it."""
    listed = given["steps"].items or [given["steps"]]
    steps = [{"do": each} if each.text else replace(each, under="a step").fields(layout.STEP.keys) for each in listed]
    if all(step.keys() <= {"do"} for step in steps):
        raise given["steps"].refuse("this expects nothing. Write a step like {do: attack Bo dice 3 2, damage: 4}.")
    fight = Fight.start(encounter, seed=0)
    commands = [step["do"].word("a command") if "do" in step else "" for step in steps]
    if any(each.sheet.rolled_hp or each.sheet.rolled_count for each in encounter.entrants):
        report.warn("chance", given["sides"].where, f"{title} leaves HP or a count to chance. Give a number.")
    elif _leaves_the_order_open(encounter, fight) and not any(fold(each).startswith("initiative") for each in commands):
        advice = "Give each sheet an 'initiative'."
        report.warn("chance", given["sides"].where, f"{title} leaves the order of turns to chance. {advice}")
    for step, command in zip(steps, commands, strict=True):
        where, before = next(iter(step.values()), NOTHING).where, len(fight.history.steps)
        must_refuse = "refused" in step and step["refused"].flag()
        try:
            events = fight.do(command)
        except Refused as refusal:
            if not must_refuse:
                raise Refused(f"{quote(command)} was refused: {refusal}", where) from None
            events = []
        else:
            if must_refuse:
                raise Refused(f"{quote(command)} should be refused, but was played.", where)
        if drawn := _drawn(fight.history.steps[before:], encounter.rules):
            report.warn("chance", where, f"{title} leaves {listing(drawn, 'and')} to chance. Type each after 'dice'.")
        failed = [claim for claim in _claims(step, events, fight) if claim.expected != claim.came]
        for claim in failed:
            message = f"{title}: {claim.what} should be {claim.expected}, but is {claim.came}."
            report.fault("example", claim.where, message, *(claim.working or (each["text"] for each in events)))
        if failed:
            return False
    return True


def _leaves_the_order_open(encounter: Encounter, fight: Fight) -> bool:
    """Where a sheet's initiative would have settled it."""
    rules = encounter.rules
    could_give = not rules.redrawn and any(each.sheet.initiative is None for each in encounter.entrants)
    return could_give and rules.order != BY_NOBODY and bool(_drawn(fight.history.steps, rules))


def _drawn(steps: Sequence[Step], rules: RuleSet) -> list[str]:
    """But for the dice of an order that is drawn each round."""
    drawn = [face.faces for step in steps for face in step.dice if face.source != "typed" and face.roll != LOT]
    if rules.redrawn and any(event["type"] == "initiative" for step in steps for event in step.events):
        parts = rules.walk(rules.formulas["initiative"].formula)
        of_the_order = {part.faces for part in parts if isinstance(part, Dice)}
        drawn = [faces for faces in drawn if faces not in of_the_order]
    return [f"a d{faces}" for faces in drawn]


def _claims(step: dict[str, Node], events: list[Event], fight: Fight) -> Iterator[_Claim]:
    scene, strikes = fight.scene, [dict(event) for event in events if event["type"] == "strike"]
    results = Vocabulary("result", [result.name for result in scene.rules.results])
    for word, node in step.items():
        match word:
            case "attack" | "defense" | "damage" | "result":
                expected = [each.choice(results) if word == "result" else str(each.whole()) for each in node.each()]
                came = ["nothing" if strike[word] is None else str(strike[word]) for strike in strikes]
                count = f" ({plural(len(came), 'strike')})" if len(came) != len(expected) else ""
                yield _Claim(node.where, word, ", ".join(expected), (", ".join(came) or "nothing") + count)
            case "turn":
                yield _Claim(
                    node.where, "the turn", f"{node.one_of('fighter', scene.names)}'s", f"{fight.turn or 'nobody'}'s"
                )
            case "waiting":
                named = [each.one_of("fighter", [*scene.names, "nobody"]) for each in node.each()]
                expected_names, waiting = (
                    listing(sorted(named), "and"),
                    listing(sorted(fight.standing()["waiting"]), "and"),
                )
                yield _Claim(node.where, "the wait", f"for {expected_names}", f"for {waiting or 'nobody'}")
            case "winner":
                yield _Claim(
                    node.where, "the winner", node.one_of("side", [*scene.sides, "nobody"]), fight.winner or "nobody"
                )
            case "then":
                for name, numbers in node.entries(fold).values():
                    yield from _of_fighter(name.one_of("fighter", scene.names), numbers, fight)


def _of_fighter(name: str, numbers: Node, fight: Fight) -> Iterator[_Claim]:
    fighter = fight.scene.state.fighters[fight.scene.number_of(name)]
    for word, node in numbers.named().items():
        what = f"{name}'s {word}"
        if key(word) == "status":
            yield _Claim(node.where, what, node.choice(Vocabulary("status", STATUSES)), STATUSES[fighter.status])
        elif key(word) == "initiative":
            rolled = [each["initiative"] for each in fight.standing()["fighters"] if each["name"] == name]
            yield _Claim(node.where, what, str(node.whole()), str(rolled[0]) if rolled else "nothing")
        else:
            yield _of_number(what, word, node, fight.scene, fighter)


def _of_number(what: str, word: str, node: Node, scene: Scene, fighter: Fighter) -> _Claim:
    pool = scene.rules.pool_words.spellings.get(key(word))
    if pool and "/" in node.word("a whole number, yes or no"):
        return _Claim(node.where, what, "{}/{}".format(*read_pool(node, 0)), "{}/{}".format(*scene.pool(fighter, pool)))
    with located(node.where):
        name = pool if pool and not is_fighters_name(scene.rules, key(word)) else word
        came = Roller().roll(parse(name.replace(" ", "_")), scene.scope(fighter))
    value, working = came.value, [str(came)] if came.terms else ()
    if node.word("a whole number, yes or no").isalpha():
        return _Claim(node.where, what, str(int(node.flag())), str(int(value != 0)), working)
    return _Claim(node.where, what, str(node.whole()), str(value), working)
