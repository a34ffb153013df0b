"""Reads a target that is given by a rule, such as `weakest` or `any Bandit`, and says whom a name can mean."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from affray.files.line import Line, shortens, words_of
from affray.refusal import Refused
from affray.words import fold, quote, unknown

ANY = "any"
RULES = ("weakest", "strongest", "nearest", ANY)


class Target(NamedTuple):
    rule: str  # empty for a fighter's name
    name: str = ""

    def __str__(self) -> str:
        return f"{self.rule} {self.name}".strip()


def read_rule(line: Line, names: Iterable[str], stops: Collection[str]) -> Target | None:
    """None, with nothing read, if the next words are no rule or else name one of these fighters."""
    if line.next_word() not in RULES:
        return None
    as_rule, as_name = Line(line.remainder()), Line(line.remainder())
    _rule(as_rule, stops)
    with suppress(Refused):
        as_name.choose("fighter", ((name, name) for name in names), stops)
        if as_name.read >= as_rule.read:
            return None
    if (target := _rule(line, stops)) == (ANY, ""):
        raise line.refuse("'any' needs a name after it, as in: any Bandit.")
    return target


def _rule(line: Line, stops: Collection[str]) -> Target:
    rule = line.next_word()
    line.name_until("the target", stops, most=1)
    named = rule == ANY and line.remainder() and line.next_word() not in (*stops, ",")
    return Target(rule, line.name_until("the name", stops) if named else "")


def meant_by(target: Target, names: Sequence[str]) -> list[int]:
    """Which of the names. A sheet's name stands for all its copies, so that a list holds whatever their count."""
    typed = fold(target.name)
    if target.rule == ANY:
        words = words_of(typed)
        whole = [at for at, name in enumerate(names) if typed == stem(name) or set() < set(words) <= {*words_of(name)}]
        return whole or [at for at, name in enumerate(names) if shortens(typed.split(), name)]
    whole = [at for at, name in enumerate(names) if fold(name) == typed]
    return whole or [at for at, name in enumerate(names) if typed in (stem(name), f"{fold(name)} 1")]


def check_group(target: Target, names: Sequence[str]) -> None:
    if target.rule == ANY and not meant_by(target, names):
        known = dict.fromkeys(map(unnumbered, names))
        raise Refused(f"{quote(str(target))} fits nobody: {unknown('name', target.name, known)}")


def unnumbered(name: str) -> str:
    return re.sub(r" #?[0-9]+$", "", name)


def stem(name: str) -> str:
    return fold(unnumbered(name))
