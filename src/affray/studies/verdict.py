"""What a balance found among the chances that it tried: as the JSON has it, and in words."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from affray.studies.figures import DUST, Figure
from affray.words import listing, percent

Chances = Mapping[int, Figure]  # by rising value
_NEAR = 3  # the most that a balancing value's odds may be off, as a factor: 25% to 75% for a target of 50%


def crossings(chances: Chances, target: float) -> list[tuple[int, int]]:
    pairs = pairwise((value, chance.value >= target - DUST) for value, chance in chances.items())
    return [(low, high) for (low, above), (high, then) in pairs if above != then]


def judge(chances: Chances, target: float) -> dict[str, Any]:
    misses = {value: abs(chance.value - target) for value, chance in chances.items()}
    within = {value: (chance.margin or 0) + DUST for value, chance in chances.items()}
    crossed, met = crossings(chances, target), [value for value in chances if misses[value] <= within[value]]
    near = [value for value in chances if (crossed or met) and _is_near(chances[value].value, target, within[value])]
    # A half that wins against a half that never ends is no even fight.
    decided = {v: each.value / (1 - each.nobody) for v, each in chances.items() if each.nobody < 1 - DUST}
    fair = [value for value in near if value in decided and _is_near(decided[value], target, within[value])]
    # Of values that are equally near, one beside a crossing, and otherwise the lowest.
    beside = {value for pair in crossed for value in pair}
    best = min(fair, key=lambda value: (round(misses[value], 9), value not in beside), default=None)
    figures = list(chances.values())
    rises = any(later.low > each.high + DUST for at, each in enumerate(figures) for later in figures[at:])
    falls = any(later.high < each.low - DUST for at, each in enumerate(figures) for later in figures[at:])
    if fair:
        verdict = "any value" if len(met) == len(fair) == len(chances) > 1 else "found"
    elif near or not decided:
        verdict = "no winner"
    elif crossed:
        verdict = "jump"
    else:
        verdict = "out of reach" if rises or falls or len(chances) == 1 else "flat"
    others = [] if best is None else [v for v in fair if misses[v] - within[v] <= misses[best] + within[best]]
    return {
        "target": target,
        "verdict": verdict,
        "value": best,
        "chance": None if best is None else chances[best].value,
        "reached": best is not None,
        "crossings": [list(pair) for pair in crossed],
        "monotonic": not (rises and falls),
        "as_near": [value for value in others if value != best],
    }


def _is_near(chance: float, target: float, margin: float) -> bool:
    low, high = (target / (target + (1 - target) * factor) for factor in (_NEAR, 1 / _NEAR))
    return low - margin <= chance <= high + margin


def findings(answer: Mapping[str, Any], chances: Chances, side: str, wins: str) -> Iterator[str]:
    label, target = answer["key"], percent(answer["target"])
    margins = ", as far as the margins tell" * any(chance.margin for chance in chances.values())
    yield _headline(answer, chances, side, wins, margins)
    if answer["verdict"] != "any value":
        steps = [f"{low} ({chances[low].told}) and {high} ({chances[high].told})" for low, high in answer["crossings"]]
        if steps:
            yield f"The chance passes {target} between {', and between '.join(steps[:6])}."
        if answer["as_near"]:
            yield f"Just as near{margins}: {listing(map(str, answer['as_near']), 'and')}."
    if not answer["monotonic"]:
        yield f"The chance both rises and falls as {label} grows, so more is not always better or worse."
    if answer["tried"] < answer["of"]:
        yield f"It tried {answer['tried']:,} of the {answer['of']:,} values. A sweep tries them all."


def _headline(answer: Mapping[str, Any], chances: Chances, side: str, wins: str, margins: str) -> str:
    label, best, target = answer["key"], answer["value"], percent(answer["target"])
    span = f"{label} from {min(chances)} to {max(chances)}" if len(chances) > 1 else f"{label} = {min(chances)}"
    if answer["tried"] < answer["of"]:
        span = f"the values that it tried of {span}"
    low, high = (pick(chances, key=lambda value: round(chances[value].value, 9)) for pick in (min, max))
    match answer["verdict"]:
        case "found":
            return f"Nearest to {target}: {label} = {best}, where {wins} {chances[best].told}."
        case "any value":
            return f"Any value will do: with {span}, {wins} {target} throughout{margins}."
        case "out of reach":
            extent = " to ".join(f"{chances[value].told} (at {value})" for value in dict.fromkeys((low, high)))
            return f"Out of reach: with {span}, {wins} {extent}, and never {target}. Try another range or key."
        case "jump":
            skipped = any(after - before > 1 for before, after in answer["crossings"])
            advice = "the values that were skipped" if skipped else "a key with finer steps"
            return f"No value balances it: with {span}, the chance jumps over {target}. Try {advice}."
        case "flat":
            cause = f"{wins} {chances[low]} throughout{margins}"
        case _ if chances[high].value > DUST:
            cause = f"{side} come near {target} only where too many fights have no winner"
        case _:
            cause = "nobody ever wins"
    return f"No value balances it: with {span}, {cause}. Try another key."
