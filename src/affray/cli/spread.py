"""Draws the chance of each value of a number, as bars."""

from collections.abc import Mapping
from math import fsum

from rich.text import Text

from affray.cli.screen import Screen, bar
from affray.words import percent

_ROWS = 24  # of a distribution; past this, neighbouring values share a row


def draw_spread(screen: Screen, title: str, chances: Mapping[int, float], running: str) -> None:
    """`running` is "At least", or else the title of the total so far. Very thin tails are folded into the end rows."""
    values, total = sorted(chances), 0.0
    below = {value: (total := total + chances[value]) for value in values}
    low, high = values[0], values[-1]
    if len(values) > _ROWS or running != "At least":
        low = next((value for value in values if below[value] > 0.001), low)
        high = next((value for value in values if below[value] > 0.999), high)
    step = 1 if len(values) <= _ROWS else -(-(high - low + 1) // _ROWS)
    groups: dict[int, list[int]] = {}
    for value in values:
        groups.setdefault((max(low, min(value, high)) - low) // step, []).append(value)
    shares = [fsum(chances[value] for value in group) for group in groups.values()]
    rows = []
    for group, share in zip(groups.values(), shares, strict=True):
        label = f"{group[0]}" if len(group) == 1 else f"{group[0]} to {group[-1]}"
        if group[0] < low or group[-1] > high:
            label = f"up to {group[-1]}" if group[0] < low else f"{group[0]}+"
        so_far = 1 - below[group[-1]] + share if running == "At least" else below[group[-1]]
        rows.append((label, chance_bar(screen, share / max(shares)), percent(share), percent(so_far)))
    screen.figures(rows, (title, "", "Chance", running))


def chance_bar(screen: Screen, share: float) -> Text:
    return bar(round(share, 9), 8 if screen.narrow else 24, "cyan", screen.plain)
