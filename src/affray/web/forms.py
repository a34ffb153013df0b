"""A form for each command, made from its usage, and the command that a filled form stands for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from affray.files.line import Line, read_face
from affray.files.node import Node
from affray.files.spelling import spoken
from affray.refusal import Refused
from affray.rules.model import OF_A_CONDITION, RuleSet
from affray.table.commands import Command
from affray.words import key, listing, quote

_LABELS = {"+N": "Change", "N": "Number", "F": "Dice faces", "THING": "Weapon or action", "EACH": "Each turn"}
_FULLER = {  # than the usages that the help gives
    "effect": "effect NAME STAT +N [for N rounds] [as LABEL] [EACH] [POOL] [STUNS]",
    "add": "add NAME to SIDE [count N] [hp N] [for N rounds] [KEY VALUE ...]",
    "pass": "pass [dice F ...]",
}
_TEXT_KEYS = ("name", "side", "notes", "holding")  # a bracket in their values opens no list


class Blank(NamedTuple):
    word: str  # as the usage has it
    label: str
    optional: bool
    repeats: bool


class _Group(NamedTuple):
    """Words of a usage that are given together or not at all."""

    parts: list[str | Blank]
    optional: bool

    @property
    def blanks(self) -> list[Blank]:
        return [part for part in self.parts if isinstance(part, Blank)]


def blanks(command: Command) -> list[Blank]:
    return [blank for group in _groups(command) for blank in group.blanks]


def filled(command: Command, values: Sequence[str], rules: RuleSet | None = None) -> str:
    """`values` has what was typed in each blank, and then any more for those that repeat."""
    groups, left, said = _groups(command), [value.strip() for value in values], []
    if command.word == "effect":
        return _effect(dict(zip(blanks(command), left, strict=False)), rules)
    while groups:
        group = groups.pop(0)
        typed = [left.pop(0) if left else "" for _ in group.blanks]
        if any(typed) or not group.optional:
            said += _said(group, typed)
        if left and any(blank.repeats for blank in group.blanks):
            groups.insert(0, group)
    return " ".join(filter(None, said))


def dice_clause(rolls: Sequence[Sequence[str]]) -> str:
    """For the fields of each roll. The bars keep each field's faces to its own dice."""
    texts = [re.sub(r"( \| _)+$", "", " | ".join(_faces(field) or "_" for field in roll)) or "_" for roll in rolls]
    text = re.sub(r"( / _)+$", "", " / ".join(each if each == "_" or "|" in each else f"{each} |" for each in texts))
    return f" dice {text}" if re.search(r"\d", text) else ""


def adjustment(text: str) -> int:
    """What was typed in the field beside an attack's dice."""
    return Node(text=text.strip() or "0", under="the adjustment").whole()


def _effect(typed: dict[Blank, str], rules: RuleSet | None) -> str:
    """For a condition with levels, the change is its level. Beside what is done each turn, a tag is the label."""
    given = {blank.label: _value(blank, text, "") for blank, text in typed.items() if text}
    name, stat = given.get("Name"), next((text for blank, text in typed.items() if blank.word == "STAT"), "")
    change, label, each = (given.get(word, "") for word in ("Change", "Label", "Each turn"))
    does = [f"{given.get('Pool', 'hp')} {each} each turn"] * bool(each) + ["stuns"] * ("Stuns" in given)
    for word, filled_in in {"Name": name, "Each turn": each or "Pool" not in given, "Stat": stat or does}.items():
        if not filled_in:
            raise Refused(f"{word} is empty. Fill it in.")
    if rules and key(stat) in map(key, rules.conditions):
        levels = key(stat) in map(key, rules.pools_of(OF_A_CONDITION))
        if extra := [word for word in (*["Change"] * (not levels), "Label", "Each turn", "Stuns") if word in given]:
            cause = f"{quote(stat)} is a condition of the rule set, so it keeps its own name and changes."
            raise Refused(f"{cause} Leave {listing(extra, 'and')} empty.")
        change = change.removeprefix("+")
    elif does and not (change or label):
        label = given.pop("Stat", "")
    rounds = [f"for {given['Rounds']} rounds"] if "Rounds" in given else []
    return " ".join(filter(None, ["effect", name, given.get("Stat"), change, *does, *rounds, label and f"as {label}"]))


def _groups(command: Command) -> list[_Group]:
    groups = []
    for found in re.finditer(r"\[(.*?)\]|[^[]+", _FULLER.get(command.word, command.usage)):
        words, optional = list(dict.fromkeys(re.findall(r"[^\s.:]+|:", found[1] or found[0]))), bool(found[1])
        parts: list[str | Blank] = []
        for at, word in enumerate(words):
            beside = [each for each in words[max(0, at - 1) : at + 2] if each.islower() and each != command.word]
            label = beside[-1] if word == "N" and beside else _LABELS.get(word, word)
            label = "HP" if label == "hp" else label.capitalize()
            parts.append(Blank(word, label, optional, "KEY VALUE ..." in found[0]) if word.isupper() else word)
        groups.append(_Group(parts, optional))
    return groups


def _said(group: _Group, typed: list[str]) -> list[str]:
    said, texts = [""], iter(typed)
    for part in group.parts:
        if part == ":":
            said[-1] += part
        elif isinstance(part, str):
            said.append(part)
        elif text := next(texts):
            said.append(_value(part, text, said[-1]))
        else:
            raise Refused(f"{part.label} is empty. Fill it in.")
    return said


def _value(blank: Blank, text: str, after: str) -> str:
    """Written so that the command reads all of it, and as this one blank."""
    match blank.word:
        case "+N" if re.fullmatch(r"[+-]?[0-9]*[dD][0-9].*", text):
            return _as_typed(text if text[0] in "+-" else f"+{text}")
        case "+N":
            return f"{Node(text=text, under=blank.label).whole():+}"
        case "NAME" if "\n" in text:  # several, since no name has a line break
            return ", ".join(_value(blank, each, after) for each in text.split("\n"))
        case "F":
            return "".join(part if part in ("|", "/") else _faces(part) for part in re.split("([|/])", text))
        case "COMMAND" | "FORMULA" | "ANSWER" | "EACH":
            return _as_typed(text)
        case "WORDS" | "TEXT":
            return text
        case "GEAR" if text[0] == "{":
            return _as_typed(text)
        case "VALUE" if text[0] in "[{" and key(after) not in _TEXT_KEYS:
            return _as_typed(text)
        case "N" | "X" | "Y" | "HOURS" | "VALUE" if re.fullmatch(r"[+-]?[0-9][0-9./]*", text):
            return text
        case "KEY" | "STAT" if re.fullmatch(r"\w+( \w+){0,2}", text):
            return text
        case "CONDITION" | "GEAR" if spoken(text) == text:
            return f'"{text}"'  # or it could be read as more of the fighter's name
    line = Line(said := spoken(text))
    if said != text and (line.word(blank.label) != text or line):
        raise Refused(f"{quote(text)} has too many kinds of quotation mark for a command. Leave one kind out.")
    return said


def _as_typed(text: str) -> str:
    if Line(text).text != text:
        raise Refused(f"in {quote(text)}, the # would start a remark. Put quotes round the name that holds it.")
    return text


def _faces(text: str) -> str:
    faces = text.replace(",", " ").split()
    return " ".join(face if face == "_" else str(read_face(face)) for face in faces)
