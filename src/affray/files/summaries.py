"""Tells the label of a row that sums up others, such as Party total, from a name, such as Average Joe."""

import re

_TOTALS = r"(sub|grand)?totals?"
_AVERAGES = r"averages?|avg"
_SUMMARIES = rf"{_TOTALS}|{_AVERAGES}|sums?|mean|median|minimum|maximum|highest|lowest"
_SUMMARIES += "|summe|gesamt|durchschnitt|mittelwert|somme|moyenne|promedio|totale|totaal|razem|итого|всего|среднее"
_QUALIFIERS = "party|team|group|side|foes?|enemy|enemies|monsters?|fighters?|characters?|players?|pcs?|npcs?|all"
_QUALIFIERS += "|overall|grand|sub|the|of|for|per|and|hp|mp|level|damage|stats?"


def is_summary(label: str) -> bool:
    words = re.findall(r"\w+", label)
    others = [word for word in words if not re.fullmatch(_SUMMARIES, word, re.IGNORECASE)]
    if len(others) == len(words):
        return False
    # Goblin total and Goblin average are labels, but Joe Average is a name.
    ends_so = re.fullmatch(f"(?i:{_TOTALS})|{_AVERAGES}", words[-1])
    return bool(ends_so) or all(re.fullmatch(_QUALIFIERS, word, re.IGNORECASE) for word in others)
