"""Reads ordinary Python values into nodes, within the limits of a file."""

import os
import re
from collections.abc import Mapping
from numbers import Integral, Real

from affray import limits
from affray.files.node import Node
from affray.refusal import PAST_A_MILLION, Refused


def read_values(values: Mapping[object, object], name: str) -> Node:
    """A node's place is how Python would reach it, as in encounter['sides']['Party'][0]."""
    size = 0

    def read(value: object, where: str, depth: int) -> Node:
        nonlocal size
        text = None if isinstance(value, Mapping | list | tuple) else _text(value, where)
        size += len(text or "") + 1
        if size > limits.FILE_BYTES:
            raise Refused(f"written out, this is past the limit of 1 MB ({limits.FILE_BYTES:,} bytes).", name)
        if depth > limits.NESTING:
            raise Refused(f"this is nested past the limit of {limits.NESTING} deep, or holds itself.", name)
        if isinstance(value, Mapping):
            # Most YAML libraries give the key `on` as True.
            keyed = ((read("on" if key is True else key, where, depth + 1), key, each) for key, each in value.items())
            pairs = [(node, read(each, f"{where}[{_shown(key)}]", depth + 1)) for node, key, each in keyed]
            return Node(where, pairs=pairs)
        if isinstance(value, list | tuple):
            return Node(where, items=[read(each, f"{where}[{at}]", depth + 1) for at, each in enumerate(value)])
        return Node(where, text)

    whole = read(values, name, 0)
    whole.under = f"the {name}"
    return whole


def _text(value: object, where: str) -> str:
    """As a file would have it."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Integral) and int(value).bit_length() > 64:  # Python will not write out the very longest
        raise Refused(f"this {PAST_A_MILLION}", where)
    if not isinstance(value, str | Real | os.PathLike):
        kinds = "text, a number, True, False, None, a list, a tuple or a dict"
        raise Refused(f"a value of type {type(value).__name__} cannot stand here. Give {kinds}.", where)
    text = str.__str__(value) if isinstance(value, str) else str(value)  # an enum of strings stands for its value
    if re.search("[\0\ud800-\udfff]", text):
        raise Refused("this holds a character that no text file can. Remove it.", where)
    return text


def _shown(key: object) -> str:
    return repr(key[: limits.NAME] if isinstance(key, str) else key)
