"""What a row's label, such as Party total or Average Joe, says about whether the row sums up others."""

import re
from typing import NamedTuple

_TOTAL = "(sub|grand)?totals?"
_FIGURES = {
    "sum": f"{_TOTAL}|sums?|[σ∑]|summe|gesamt|somme|totale|totaal|razem|итого|всего",  # noqa: RUF001
    "mean": "averages?|avg|mean|durchschnitt|mittelwert|moyenne|promedio|среднее",
    "median": "median",
    "least": "min|minimum|lowest",
    "most": "max|maximum|highest",
    "group": "overall|combined|together|everyone|all|party|team|group|side",
}
EXTREMES = ("least", "most")
_FILLERS = "the|whole|grand|sub|[hmx]p|level|damage|stats?|foes|enemies|monsters|fighters|characters|players|n?pcs"


class Label(NamedTuple):
    figure: str = ""  # the one that it speaks of. A group's could be a sum or a mean.
    is_plain: bool = False  # it has no word that could name a fighter

    @property
    def needs_mark(self) -> bool:
        """Whether the numbers beside it could be enough to keep a fighter so named out of the fight."""
        return self.figure == "sum" or (self.is_plain and self.figure not in EXTREMES)


def read_label(text: str) -> Label:
    head = re.split(r"(?i)[(/:,]| (?:per|of|for) ", text.lstrip("("), maxsplit=1)[0]
    words = re.findall(r"\w+|∑", head)
    figure = next((name for name, each in _FIGURES.items() if any(_is(each, word) for word in words)), "")
    if not figure:
        return Label()
    # Goblin Total and Goblin average are labels, but Joe Average is a name.
    ends_so = _is(_TOTAL, words[-1]) or words[-1] in ("average", "avg")
    return Label(figure, ends_so or all(_is("|".join([_FILLERS, *_FIGURES.values()]), word) for word in words))


def _is(pattern: str, word: str) -> bool:
    return bool(re.fullmatch(pattern, word, re.IGNORECASE))
