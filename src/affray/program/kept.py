"""Which of a strike's named values its draws must give back, so that steps and later draws see the same dice."""

from collections.abc import Iterable

from affray.dice.formula import Formula, Reading
from affray.engine.parts import Kept
from affray.rules.model import RuleSet
from affray.rules.script import ALL_EVENTS, Trigger, steps_of
from affray.rules.shared_dice import OF_A_HAND, with_shared_dice
from affray.rules.strike import HARMS, TOTALS

_AFTER_A_MISS = ("on being missed", "on missing")


def kept(rules: RuleSet, triggers: Iterable[Trigger], answers: Iterable[Formula], areas: bool) -> list[Kept]:
    """As `Script.kept` has them. `answers` are the sheets' standing ones."""
    by_stage: dict[str, list[Trigger]] = {}
    for trigger in triggers:
        by_stage.setdefault(ALL_EVENTS[trigger.event].during, []).append(trigger)
    later, asked = by_stage.get("strike", []), rules.mentioned(answers)
    on_a_miss = [each for each in later if each.event in _AFTER_A_MISS]
    on_a_miss += [each for result in rules.results if not result.hurts for each in result.triggers]
    read_on_a_hit, read_on_a_miss = (_read_by(rules, each) | asked for each in (later, on_a_miss))
    needed, others = set[str](), set[str]()
    if "roll" in by_stage or any(step.verb == "reroll" for step in steps_of(later)):
        needed = ({*TOTALS} & rules.strike.keys() | _read_by(rules, by_stage.get("roll", ())) | asked) - {
            *HARMS,
            "fells",
        }
        needed |= _other_readings(rules, rules.reached(needed))
        rolled = rules.reached(needed)
        rest = [each.formula for name, each in rules.strike.items() if name not in rolled]
        others = rolled & (rules.mentioned([*rest, *(each.formula for each in rules.result_tests())]) | read_on_a_hit)

    def numbers(names: set[str]) -> list[int]:
        return [at for at, name in enumerate(rules.strike) if name in names and name not in (*HARMS, "fells")]

    hands = [
        at for at, name in enumerate(with_shared_dice(rules).strike if areas else ()) if name.startswith(OF_A_HAND)
    ]

    after_totals = Kept(numbers(needed) + hands, numbers(others - needed))
    return [after_totals, *(Kept(numbers(read) + hands) for read in (read_on_a_miss, read_on_a_hit))]


def _other_readings(rules: RuleSet, rolled: set[str]) -> set[str]:
    """A value that is kept has lost its faces, so what reads those is worked out with it."""
    found = set()
    for name, written in rules.strike.items():
        read = (part.whole for part in rules.walk(written.formula) if isinstance(part, Reading))
        if name not in (*HARMS, "fells") and rules.mentioned(read) & rolled:
            found.add(name)
    return found


def _read_by(rules: RuleSet, triggers: Iterable[Trigger]) -> set[str]:
    return rules.mentioned(each.formula for step in steps_of(triggers) for each in step.formulas)
