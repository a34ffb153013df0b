"""Refuses triggers that are sure to set each other off without end. The engine stops any other loop as it happens."""

from collections.abc import Iterable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from affray.refusal import Refused
from affray.rules.model import Boost, Item, RuleSet
from affray.rules.script import BEARER, Step, Trigger
from affray.words import quote


def check(rules: RuleSet, owners: Sequence[Boost | Item] = ()) -> None:
    """With `owners`, those of a sheet in place of the rule set's."""
    conditions = [rule.timed.condition for rule in rules.conditions.values()]
    owners = owners or [*rules.traits.values(), *conditions, *rules.all_items()]
    effects = [each.effect.condition for each in owners if isinstance(each, Item) and each.effect]
    every: list[Boost | Item] = [*owners, *effects]
    for own in ((), *dict.fromkeys(each.triggers for each in every if each.triggers)):
        _check_together(rules.triggers, own)


def _check_together(everyones: Sequence[Trigger], own: Sequence[Trigger]) -> None:
    triggers = [*everyones, *own]
    sets_off = {
        at: [
            number
            for event, on_bearer in _sure_events(trigger.steps, True)
            for number, other in enumerate(triggers if on_bearer else everyones)
            if other.event == event
        ]
        for at, trigger in enumerate(triggers)
    }
    try:
        TopologicalSorter(sets_off).prepare()
    except CycleError as error:
        circle = [triggers[at] for at in reversed(error.args[1])]
        names = " -> ".join(quote(f"{each.name}: {each.event}".removeprefix(": ")) for each in circle)
        advice = "Give one of them an 'if' that ends it, or make it a reaction with a cost."
        raise Refused(f"these triggers set each other off in a loop: {names}. {advice}", circle[0].where) from None


def _sure_events(steps: Iterable[Step], on_bearer: bool) -> Iterator[tuple[str, bool]]:
    """Each with whether it befalls the trigger's own bearer."""
    for step in steps:
        if step.verb in ("for", "at once"):
            yield from _sure_events(step.inside, step.whom.word == BEARER if step.whom else on_bearer)
        elif step.is_harm:
            yield "on being hurt", on_bearer
            yield from [("on hurting", True)] * (not on_bearer)
        elif step.verb == "strike":
            yield from (("on attacking", on_bearer), ("on rolling", on_bearer))
            yield from (("on being attacked", False), ("on defending", False))
        elif step.verb in ("end", "status"):
            return  # the trigger may no longer hold
