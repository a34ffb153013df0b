"""Draws the odds of a fight or a day."""

from collections.abc import Mapping, Sequence
from math import fsum
from typing import TYPE_CHECKING

from rich.text import Text

from affray.cli.screen import Screen
from affray.cli.spread import chance_bar, draw_spread
from affray.rules.model import PLAIN
from affray.rules.targets import unnumbered
from affray.words import percent, plural

if TYPE_CHECKING:
    from affray.odds import FighterOdds, Odds
    from affray.odds.figures import MemberOdds

_ENOUGH = 20  # fights, below which a margin on both sides of the figure would mislead
_FEW = 4  # copies in a party, past which they share a line


def draw_odds(screen: Screen, odds: "Odds", in_full: bool = False) -> None:
    others = {"nobody wins": odds.no_winner, "stalemate": odds.stalemate, "unfinished": odds.unfinished}
    rows = [*odds.win.items(), *((label, chance) for label, chance in others.items() if chance)]
    if odds.stages:
        _draw_day(screen, odds)
    else:
        screen.figures([(label, chance_bar(screen, chance), percent(chance)) for label, chance in rows])
    method = "Exact."
    if odds.cut_off:
        method = f"Exact, but for exploding dice cut off with a chance of at most {odds.cut_off:.0e}."
    if odds.fights:
        whose = "with each side's chance " * bool(odds.stalemate or odds.unfinished)
        sure = f"{whose}to within {100 * odds.margin:.2f} points (95%)"
        played = plural(odds.fights, "day" if odds.stages else "fight")
        method = f"Simulated: {played}, {sure if odds.fights >= _ENOUGH else 'too few to go by'}."
    has_rounds = odds.rounds is not None and not odds.stages
    screen.hint(method + (f" It ends in round {odds.rounds:.1f} on average." if has_rounds else ""), "")
    _draw_tactics(screen, odds)
    if odds.stopped:
        screen.hint(f"Stopped early: {odds.stopped}.", "yellow")
    if odds.stalemate_cause:
        screen.hint(f"Stalemate: {odds.stalemate_cause}.", "")
    if odds.unfinished:
        screen.hint("Unfinished fights ran very long, and were given up. They may or may not end.", "")
    _draw_left(screen, odds)
    if not has_rounds:
        return
    screen.console.print()
    if odds.stalemate or odds.unfinished:
        screen.hint("Of the fights that end:", "")
    _draw_fates(screen, odds)
    if in_full and odds.by_round:
        screen.console.print()
        draw_spread(screen, "Round", odds.by_round, "Ended by")
    if in_full and any(each.uses or each.conditions or each.reactions for each in odds.fighters):
        screen.console.print()
        _draw_counts(screen, odds)


def _draw_day(screen: Screen, odds: "Odds") -> None:
    rows = []
    for number, each in enumerate(odds.stages, 1):
        rows += [(f"   rest {each.rest:g}", Text(), "", "", "")] * bool(each.rest)
        given = "-" if each.won_if_reached is None else percent(each.won_if_reached)
        rows.append(
            (f"{number}. {each.name}", chance_bar(screen, each.won), percent(each.won), given, percent(each.ends_here))
        )
    screen.figures(rows, ("", "", "Through", "If reached", "Ends here"))
    party, chance = next(iter(odds.win.items()))
    number, worst = max(enumerate(odds.stages, 1), key=lambda each: each[1].ends_here)
    place = f" If not, the day is likeliest to end in fight {number}." * bool(worst.ends_here and odds.stages[1:])
    undecided = f" In {percent(odds.undecided)} it ends with a fight that nobody wins." * bool(odds.undecided)
    screen.hint(f"{party}: {percent(chance)} to win every fight.{place}{undecided}", "")
    for number, each in enumerate(odds.stages, 1):
        if each.changes:
            screen.hint(f"Fight {number}. {each.changes}", "yellow")


def _draw_left(screen: Screen, odds: "Odds") -> None:
    for number, stage in ((number, each) for number, each in enumerate(odds.stages, 1) if each.party):
        tended = " and any healing" * (number < len(odds.stages) and next(iter(odds.tactic.values())) != PLAIN)
        screen.console.print()
        screen.hint(f"After a win in fight {number}{tended}, on average")
        copies: dict[tuple[str, ...], list[MemberOdds]] = {}
        for each in stage.party:
            copies.setdefault((unnumbered(each.name), *each.left), []).append(each)
        for group in copies.values():
            for some in [group] if len(group) > _FEW else ([each] for each in group):
                screen.hint(f"{_whose(some[0].name, len(some))}: {_left(some)}.", "")
        if stage.plan:
            screen.hint(f"Plan: {stage.plan}")


def _left(some: Sequence["MemberOdds"]) -> str:
    left = [
        f"{name} {fsum(each.left[name][0] for each in some) / len(some):.1f}" + (f"/{most:.0f}" if most else "")
        for name, (_, most) in some[0].left.items()
    ]
    fates = {"down": fsum(each.down for each in some), "dead": fsum(each.dead for each in some)}
    left += [f"{word} {percent(total / len(some))}" for word, total in fates.items() if total]
    return ", ".join(left) or "standing"


def _whose(first: str, count: int) -> str:
    return first if count == 1 else f"{first} and {plural(count - 1, 'other')}, each"


def _draw_fates(screen: Screen, odds: "Odds") -> None:
    label = "HP left" if odds.hp_label == "HP" else odds.hp_label[:1].upper() + odds.hp_label[1:]
    heads = ["", "Down", "Dead", *[label] * bool(label), *["Damage"] * any(each.damage for each in odds.fighters)]
    rows = [
        (each.name, percent(each.down or 0), percent(each.dead or 0), f"{each.hp or 0:.1f}", f"{each.damage or 0:.1f}")
        for each in odds.fighters
    ]
    screen.figures([row[: len(heads)] for row in rows], tuple(heads))
    if unsure := [f"{each.name} {percent(each.comes)}" for each in odds.fighters if each.comes < 1]:
        screen.hint(f"The chance of being there at all: {', '.join(unsure)}.", "")


def _draw_tactics(screen: Screen, odds: "Odds") -> None:
    if len(set(odds.tactic.values())) == 1 and not any(odds.plan.values()):
        screen.hint(f"Tactic: {next(iter(odds.tactic.values()))}.", "")
        return
    for side, tactic in odds.tactic.items():
        screen.hint(f"Tactic for {side}: {tactic}. {odds.plan.get(side, '')}".strip(), "")


def _draw_counts(screen: Screen, odds: "Odds") -> None:
    """What a sheet has is shown even if it is never used. All else is shown only if it occurs."""
    sample = f", from a sample of {odds.counted:,}" if odds.counted else ""
    screen.hint(f"Times in a fight, on average{sample}")
    groups: dict[str, list[FighterOdds]] = {}
    for each in odds.fighters:
        groups.setdefault(each.sheet, []).append(each)
    for name, group in groups.items():
        parts = {
            "Uses": _means([each.uses for each in group], True) + _means([each.manoeuvres for each in group]),
            "Takes": _means([each.reactions for each in group], True),
            "Results:": _means([each.results for each in group]),
            "Gains": _means([each.conditions for each in group]),
        }
        if sentences := [f"{word} {', '.join(means)}." for word, means in parts.items() if means]:
            screen.hint(f"{_whose(name, len(group))}: {' '.join(sentences)}", "")


def _means(counts: Sequence[Mapping[str, float]], with_zeros: bool = False) -> list[str]:
    names = dict.fromkeys(name for each in counts for name in each)
    means = {name: fsum(each.get(name, 0) for each in counts) / len(counts) for name in names}
    texts = {name: "0" if not mean else "<0.01" if mean < 0.005 else f"{mean:.2f}" for name, mean in means.items()}
    return [f"{name} {text}" for name, text in texts.items() if with_zeros or text != "0"]
