"""One thing that a study varies, as in Guard.hp=10..40, and the values that it takes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from affray.files.node import Node
from affray.files.notices import notify
from affray.files.yaml_file import read_text
from affray.refusal import Refused
from affray.studies.day_draft import DayDraft
from affray.studies.day_names import read_day_name
from affray.studies.draft import Draft
from affray.studies.edits import plus, put
from affray.studies.names import read_name
from affray.studies.variables import Variable
from affray.words import key, quote

Value = int | str
Values = str | int | Iterable[Value]  # as typed after the =, or a range, or a list
AS_WRITTEN = "as written"
_RANGE = re.compile(r"([^.,\[{/\\]+?)\s*\.\.\s*([^.,]+?)(?:\s*(?::|\.\.|step|by)\s*([^.,]+))?")
_SIGNED = re.compile(r"(^|,|\.\.)\s*\+[0-9]+\s*($|[,.:sb])")


@dataclass(frozen=True)
class Axis:
    variable: Variable
    relative: bool = False  # its values are added to what is there
    values: Sequence[Value] = ()
    nodes: Mapping[Value, Node] = field(default_factory=dict)  # for the values that are not numbers

    @property
    def label(self) -> str:
        return self.variable.label + " change" * self.relative

    def with_value(self, value: Value) -> str:
        """The label of one run."""
        return f"{self.variable.label} {value:+}" if self.relative and value != AS_WRITTEN else f"{self.label}={value}"

    def apply(self, draft: Draft, value: Value) -> Draft:
        if value == AS_WRITTEN:
            return draft
        if self.relative:
            return self.variable.changed(draft, plus(int(value), is_hp=self.variable.path == ("hp",)))
        return self.variable.changed(draft, put(self.nodes.get(value) or Node(text=str(value))))


def applied(draft: Draft, axes: Sequence[Axis], values: Sequence[Value]) -> Draft:
    for axis, value in sorted(zip(axes, values, strict=True), key=lambda pair: pair[0].variable.order):
        draft = axis.apply(draft, value)
    return draft


def check_apart(axes: Sequence[Axis]) -> None:
    for at, axis in enumerate(axes):
        for other in axes[:at]:
            if all(a == b for a, b in zip(axis.variable.place, other.variable.place, strict=False)):
                raise Refused(f"{other.label} and {axis.label} vary the same thing. Keep one.")


def split(text: str, needs_values: bool = True) -> tuple[str, str | None]:
    """A name, and what follows its =. A sheet's name may itself hold a dot or an =."""
    found = re.fullmatch(r"(.+?\.[^.=]+)=(.*)", text, re.DOTALL)
    if not found and (needs_values or not re.search(r"\.[^\W\d][^.]*$", text)):
        found = re.fullmatch(r"([^=]+)=(.*)", text, re.DOTALL)
    return (found[1], found[2]) if found else (text, None)


def read_axis(draft: Draft, what: str, values: Values | None) -> Axis:
    """A name that ends in + takes changes, as do values with a +."""
    if what.rstrip().endswith("-"):
        raise Refused(f"to take away, add less than 0, as in {what.rstrip('- ')}+=-2.")
    name = what.rstrip("+ ")
    variable = read_day_name(draft, name) if isinstance(draft, DayDraft) else read_name(draft, name)
    axis = Axis(variable, relative=what.rstrip().endswith("+"))
    if isinstance(values, range) and values:
        axis = replace(axis, values=values)
    elif values is not None:
        axis = _with_values(draft, axis, as_typed(values))
    if axis.relative and not variable.takes_numbers:
        raise Refused(f"{variable.label} is no number, so nothing can be added to it.")
    return axis


def as_typed(values: Values) -> str:
    return ", ".join(map(str, values)) if isinstance(values, Iterable) and not isinstance(values, str) else str(values)


def _with_values(draft: Draft, axis: Axis, text: str) -> Axis:
    variable = axis.variable
    if variable.takes_numbers and not axis.relative and "{" not in text and _SIGNED.search(text):
        if not variable.reads_signs:
            notify(f"on one sheet, +2 is 2, as in a file. To add to what it has, write {axis.label}+=2.", "--vary")
        else:
            axis = replace(axis, relative=True)
    if found := _RANGE.fullmatch(text.strip()):
        first, last = (Node(text=end, under="the end of a range").whole() for end in found.group(1, 2))
        step = Node(text=found[3] or "1", under="the step").whole(1)
        return replace(axis, values=range(first, last + 1, step) if first <= last else range(first, last - 1, -step))
    listed = read_list(text)
    if not listed:
        raise Refused(f"{axis.label} needs values, as in 10..20, 10..50:5 or dagger,sword.")
    if axis.relative and (words := [each for each in listed if isinstance(each, str) and each != AS_WRITTEN]):
        raise Refused(f"a change should be a whole number, such as +2 or -1, and {quote(words[0])} is not.")
    nodes = {label: variable.read(draft, node) for label, node in listed.items() if label != AS_WRITTEN}
    return replace(axis, values=list(listed), nodes=nodes)


def read_list(text: str) -> dict[Value, Node]:
    """Values as a file would list them, by their labels."""
    listed: dict[Value, Node] = {}
    for node in read_text(f"[{text}]".encode(errors="replace")).each():
        if (label := _label(node)) in listed:
            raise Refused(f"{quote(str(label))} is listed twice. Keep one, or give each a name of its own.")
        listed[label] = node
    return listed


def _label(node: Node) -> Value:
    if node.pairs is not None:
        parts = {key(name): value for name, value in node.named().items()}
        return parts["name"].name() if "name" in parts else ", ".join(f"{k} {_label(v)}" for k, v in parts.items())
    if node.text is None:
        return " + ".join(str(_label(each)) for each in node.each()) or "none"
    if re.fullmatch(r"[+-]?[0-9]+", node.text):
        return node.whole()
    return AS_WRITTEN if key(node.text) == key(AS_WRITTEN) else " ".join(node.text.split())
