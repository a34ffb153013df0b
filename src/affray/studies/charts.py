"""Line charts, bars and heat maps as plain SVG. Their colours are classes, which page.css sets for light and dark."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from math import ceil, floor, log10
from typing import Any, NamedTuple
from unicodedata import east_asian_width

import numpy as np

from affray.studies.axes import Value
from affray.studies.figures import Figure
from affray.words import percent, printable

SERIES = 6  # lines that colour and dashes can tell apart
_WIDTH, _LETTER, _LONGEST = 720, 7.2, 28  # a letter's width is a little more than most are
_GREY = "Grey, and any figure in brackets, is the chance that nobody wins."
_BRACKETS = "In brackets is the change in the chance that nobody wins."
# Orange through white to blue, which colour blindness leaves distinct.
_RAMP = np.array([(166, 74, 8), (240, 170, 90), (244, 242, 236), (125, 175, 218), (24, 84, 156)])


class Chart(NamedTuple):
    title: str
    svg: str
    caption: str = ""
    legend: Sequence[str] = ()


class _Scale(NamedTuple):
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)


def text(words: object) -> str:
    """The only way by which a user's words get into the page."""
    return escape(printable(str(words)))


def lines(
    title: str,
    x_label: str,
    series: Mapping[str, Mapping[Any, Figure]],
    target: float | None = None,
    ring: int | None = None,
) -> Chart:
    """`target` is a chance to rule across, and `ring` a value to mark on the first line."""
    figures = [figure for line in series.values() for figure in line.values()]
    values = [value for line in series.values() for value in line]
    low, high = (min(values), max(values)) if len(set(values)) > 1 else (values[0] - 1, values[0] + 1)
    ticks, labels = _figure_ticks(figures)
    x, y = _Scale(low, high, 72, _WIDTH - 24), _Scale(ticks[0], ticks[-1], 310, 14)
    parts = [_axis_title(x_label, (x.start + x.end) / 2, 354), _axis_title(_unit(title, figures[0]), 16, 162, True)]
    for tick, label in zip(ticks, labels, strict=True):
        parts += [_rule("grid", x.start, y(tick), x.end, y(tick)), _label(label, x.start - 8, y(tick), "end")]
    for tick in (tick for tick in _ticks(low, high, 10, least=1) if low <= tick <= high):
        parts += [_rule("axis", x(tick), 310, x(tick), 315), _label(f"{tick:,.0f}", x(tick), 327)]
    parts.append(_rule("axis", x.start, 310, x.end, 310))
    dotted = len(set(values)) <= 60
    for number, (name, line) in enumerate(series.items()):
        points = sorted(line.items())
        edge = [(x(v), y(each.high)) for v, each in points] + [(x(v), y(each.low)) for v, each in reversed(points)]
        marks = [
            _tag("polygon", class_="band", points=_points(edge)),
            _tag("polyline", class_="line", points=_points((x(value), y(each.value)) for value, each in points)),
        ]
        for value, each in points if dotted else ():
            tip, look = _tip(f"{name}, {x_label} {value}: {each.told}"), "hollow" if each.aside else "dot"
            marks.append(_tag("circle", tip, class_=look, cx=x(value), cy=y(each.value), r=2.5 + bool(each.aside)))
        parts.append(_tag("g", "".join(marks), class_=f"s{number % SERIES}"))
    caption = "Bands are 95% margins." * any(figure.margin for figure in figures)
    if dotted and any(each.aside for each in figures):
        caption += " At a hollow point, there is a chance that nobody wins."
    if ring is not None:
        parts.append(_tag("circle", class_="ring", cx=x(ring), cy=y(next(iter(series.values()))[ring].value), r=7))
        caption = f"The ring is at {ring}. {caption.strip()}"
    if target is not None:
        parts.append(_rule("goal", x.start, y(target), x.end, y(target)))
        caption = f"The dashed line is the target, {percent(target)}. {caption.strip()}"
    return _chart(f"{title}, by {x_label}", 366, parts, caption, list(series) if len(series) > 1 else ())


def bars(title: str, y_label: str, figures: Mapping[Value, Figure]) -> Chart:
    every = list(figures.values())
    ticks, labels = _figure_ticks(every)
    left, bottom = 44 + _room(figures), 10 + 24 * max(len(figures), 3)
    shown = {name: f"{each} {each.bracketed}".rstrip() for name, each in figures.items()}
    x, pitch = (
        _Scale(ticks[0], ticks[-1], left, _WIDTH - max(110, 24 + _room(shown.values()))),
        (bottom - 10) / len(figures),
    )
    parts = [
        _axis_title(_unit(title, every[0]), (x.start + x.end) / 2, bottom + 40),
        _axis_title(y_label, 16, (bottom + 10) / 2, upright=True),
    ]
    for tick, label in zip(ticks, labels, strict=True):
        parts += [_rule("grid", x(tick), 6, x(tick), bottom + 4), _label(label, x(tick), bottom + 15)]
    for number, (name, each) in enumerate(figures.items()):
        y, (start, end) = 10 + pitch * (number + 0.5), sorted((x(0), x(each.value)))
        look, tip = f"bar s{int(each.value < 0)}", _tip(f"{name}: {shown[name]}")
        parts.append(_tag("rect", tip, class_=look, x=start, y=y - 8, width=end - start, height=16))
        if each.aside and not each.is_change:
            parts.append(_tag("rect", class_="nobody", x=end, y=y - 8, width=x(each.nobody) - x(0), height=16))
        parts += [_label(name, left - 10, y, "end", "name"), _label(shown[name], _WIDTH - 8, y, "end", "name")]
        if each.margin:
            parts.append(_rule("whisker", x(each.low), y, x(each.high), y))
            parts += [_rule("whisker", x(end), y - 4, x(end), y + 4) for end in (each.low, each.high)]
    parts.append(_rule("axis", x(0), 6, x(0), bottom + 4))
    caption = "Whiskers are 95% margins." * any(each.margin for each in every)
    if caption and every[0].is_change:
        caption += " A change whose whisker crosses 0 may be chance alone."
    if any(each.aside for each in every):
        caption += f" {_BRACKETS if every[0].is_change else _GREY}"
    return _chart(f"{_unit(title, every[0])}, by {y_label}", bottom + 52, parts, caption)


def heat_map(title: str, x_label: str, y_label: str, cells: Mapping[tuple[Value, Value], Figure]) -> Chart:
    columns, rows = (_ranked(keys[axis] for keys in cells) for axis in (0, 1))
    left = 44 + _room(rows)
    wide, tall = (_WIDTH - 104 - left) / len(columns), min(max(40, 160 / len(rows)), 480 / len(rows))
    bottom, widest = 12 + tall * len(rows), max(figure.margin or 0 for figure in cells.values())
    parts, writing = [], []
    for (column, row), each in cells.items():
        x, y = left + wide * columns[column], bottom - tall * (rows[row] + 1)
        tip = _tip(f"{x_label} {column}, {y_label} {row}: {each.told}") if len(cells) <= 10_000 else ""
        parts.append(_tag("rect", tip, x=x, y=y, width=wide, height=tall, fill=_colour(each.value)))
        if each.aside:
            parts.append(_tag("rect", class_="nobody", x=x, y=y, width=wide, height=tall * each.nobody))
        if wide >= 22 and tall >= 15:
            ink = "on-light" if 0.07 < each.value < 0.88 else "on-dark"
            shown = [each.number if wide >= 40 else str(_whole(each.value))]
            if wide >= 40 and tall >= 30 and (second := each.bracketed or each.give_or_take):
                shown.append(second)
            for at, words in enumerate(shown):
                writing.append(_label(words, x + wide / 2, y + tall / 2 + 13 * at - 6 * (len(shown) - 1), look=ink))
    parts = [_tag("g", "".join(parts), shape_rendering="crispEdges"), *writing]
    parts += [_label(row, left - 8, bottom - tall * (rows[row] + 0.5), "end") for row in _thinned(rows, 16 / tall)]
    slanted = isinstance(next(iter(columns)), str) and _room(columns) > wide
    for column in _thinned(columns, (16 if slanted else _room(columns) + 8) / wide):
        x, y = left + wide * (columns[column] + 0.5), bottom + 13
        label = _label(column, x, y, "end" if slanted else "middle")
        parts.append(_tag("g", label, transform=f"rotate(-45 {x:.1f} {y:.1f})") if slanted else label)
    foot = bottom + 40 + slanted * 0.7 * _room(columns)
    parts += [_axis_title(x_label, (left + _WIDTH - 104) / 2, foot), _axis_title(y_label, 16, (bottom + 12) / 2, True)]
    parts += _colour_key(title, _Scale(0, 1, bottom, 12))
    caption = "Numbers are percentages. " * (22 <= wide < 40 and tall >= 15)
    caption += f"No cell's 95% margin is over {100 * widest:.2f} points." if widest else "Every cell is exact."
    caption += f" {_GREY}" * any(each.aside for each in cells.values())
    return _chart(f"{title}, by {x_label} and {y_label}", foot + 12, parts, caption)


def _colour_key(title: str, y: _Scale) -> Iterator[str]:
    step = (y.start - y.end) / 50
    strips = (
        _tag("rect", x=_WIDTH - 86, y=y(at / 50) - step, width=14, height=step, fill=_colour((at + 0.5) / 50))
        for at in range(50)
    )
    yield _tag("g", "".join(strips), shape_rendering="crispEdges")
    yield from (_label(f"{at / 4:.0%}", _WIDTH - 66, y(at / 4), "start") for at in range(5))
    yield _axis_title(title, _WIDTH - 14, y(0.5), upright=True)


def _colour(chance: float) -> str:
    low = min(int(max(chance, 0) * 4), 3)
    mixed = _RAMP[low] + (_RAMP[low + 1] - _RAMP[low]) * (chance * 4 - low)
    return "#" + bytes(mixed.round().astype(np.uint8)).hex()


def _whole(chance: float) -> int:
    """Never 0 for what can happen, nor 100 for what can fail."""
    return max(int(chance > 1e-12), min(round(100 * chance), 100 - (chance < 1 - 1e-12)))


def _ranked(values: Iterable[Value]) -> dict[Value, int]:
    """Numbers rise, and words keep their order."""
    distinct = list(dict.fromkeys(values))
    ordered = sorted(distinct) if all(isinstance(value, int) for value in distinct) else distinct
    return {value: rank for rank, value in enumerate(ordered)}


def _thinned(values: Iterable[Value], every: float) -> list[Value]:
    return list(values)[:: ceil(every)]


def _room(labels: Iterable[Value]) -> float:
    return _LETTER * max(sum(1 + (east_asian_width(c) in "WF") for c in _cut(label)) for label in labels)


def _cut(words: object, longest: int = _LONGEST) -> str:
    return str(words) if len(str(words)) <= longest else f"{str(words)[: longest - 1]}…"


def _ticks(low: float, high: float, most: int, least: float) -> list[float]:
    """Round numbers that span a range."""
    rough = max((high - low) / most, least)
    step = next(size for each in (1, 2, 5, 10) if (size := each * 10.0 ** floor(log10(rough))) >= rough)
    first = floor(low / step + 1e-9)
    return [at * step for at in range(first, max(ceil(high / step - 1e-9), first + 1) + 1)]


def _figure_ticks(figures: Sequence[Figure]) -> tuple[list[float], list[str]]:
    """A chance runs from 0 to 100%, and anything else takes in 0, so that no axis makes much of a little."""
    kind = figures[0]
    if kind.is_chance and not kind.is_change:
        return [at / 4 for at in range(5)], [f"{at / 4:.0%}" for at in range(5)]
    ticks = _ticks(min(0, *(each.low for each in figures)), max(0, *(each.high for each in figures)), 6, least=0.001)
    form = "+g" if kind.is_change else ",g"
    return ticks, [format(tick * (100 if kind.is_chance else 1), form) if tick else "0" for tick in ticks]


def _unit(title: str, figure: Figure) -> str:
    return f"{title}: the change{' in points' * figure.is_chance}" if figure.is_change else title


def _tag(name: str, inner: str = "", **attributes: str | float) -> str:
    written = "".join(
        f' {word.strip("_").replace("_", "-")}="{text(value) if isinstance(value, str) else round(value, 2)}"'
        for word, value in attributes.items()
    )
    return f"<{name}{written}>{inner}</{name}>"


def _tip(words: str) -> str:
    return _tag("title", text(words))


def _points(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _rule(look: str, x1: float, y1: float, x2: float, y2: float) -> str:
    return _tag("line", class_=look, x1=x1, y1=y1, x2=x2, y2=y2)


def _label(words: object, x: float, y: float, anchor: str = "middle", look: str = "tick") -> str:
    return _tag("text", text(_cut(words)), class_=look, x=x, y=y, text_anchor=anchor)


def _axis_title(words: str, x: float, y: float, upright: bool = False) -> str:
    place = f"translate({x:.1f} {y:.1f})" + " rotate(-90)" * upright
    shown = _cut(words, int(2 * y / _LETTER) if upright else 70)
    return _tag("text", text(shown), class_="title", text_anchor="middle", transform=place)


def _chart(title: str, height: float, parts: Iterable[str], caption: str, legend: Sequence[str] = ()) -> Chart:
    svg = _tag("svg", "\n".join(parts), viewBox=f"0 0 {_WIDTH} {height:.0f}", role="img", aria_label=title)
    return Chart(title, svg, caption.strip(), legend)
