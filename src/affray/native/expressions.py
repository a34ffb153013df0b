"""Translates expressions. What follows from the shape is worked out here, and what it rules out is never written."""

import ast
import builtins
import inspect
import struct
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from affray.native import calls, layout
from affray.native.arithmetic import operate
from affray.native.code import NONE, Code, Spot, Unsupported, Value, constant, either
from affray.native.marks import PYTHON, declared

Caller = Callable[[Code, Any, Sequence[Value]], Value]
Later = Callable[[], Value]
_ONE, _ZERO = calls.ONE, calls.ZERO


def _literal(thing: Any) -> Value:
    if isinstance(thing, float):
        return Value(float, "0x" + struct.pack(">d", thing).hex())
    if isinstance(thing, tuple):
        return Value(type(thing), parts=tuple(map(_literal, thing)))
    if not isinstance(thing, int):
        raise Unsupported(f"{thing!r} is no number")
    return constant(thing)


class Expressions:
    def __init__(self, code: Code, names: dict[str, Any], call: Caller) -> None:
        self.code = code
        self.variables: dict[str, tuple[list[str], Value]] = {}  # each with its slots and its signature
        self._names, self._call = names, call

    def value(self, node: ast.expr) -> Value:
        code = self.code
        match node:
            case ast.Constant(thing):
                return _literal(thing)
            case ast.Name(name) if name in self.variables:
                return code.get(*self.variables[name])
            case ast.Name() | ast.Attribute() if (thing := self.outside(node)) is not None:
                return _literal(thing)
            case ast.Attribute(owner, name):
                return self._member(self.value(owner), name)
            case ast.Subscript(items, index):
                return code.element(self.value(items), self.value(index))
            case ast.Tuple(parts):
                return Value(tuple, parts=tuple(map(self.value, parts)))
            case ast.BinOp(left, operation, right):
                return operate(code, type(operation), self.value(left), self.value(right))
            case ast.UnaryOp(ast.USub(), operand):
                return operate(code, ast.Sub, _ZERO, self.value(operand))
            case ast.UnaryOp(ast.Invert(), operand):
                return operate(code, ast.BitXor, constant(-1), self.value(operand))
            case ast.UnaryOp(ast.Not(), operand):
                return operate(code, ast.Eq, _ZERO, self.value(operand))
            case ast.BoolOp(operation, operands):
                return self._joined(isinstance(operation, ast.And), operands)
            case ast.Compare(left, operations, rights):
                return self._compared(self.value(left), operations, rights)
            case ast.IfExp(test, yes, no):
                return self._chosen(self.value(test), partial(self.value, yes), partial(self.value, no))
            case ast.Call(function, arguments, []):
                return self._called(function, arguments)
        raise Unsupported(f"{ast.unparse(node)} is outside the subset")

    def spot(self, node: ast.expr) -> Spot:
        match node:
            case ast.Attribute(owner, name):
                return self.code.field(self.value(owner), name)
            case ast.Subscript(items, index):
                return self.code.item(self.value(items), self.value(index))
        raise Unsupported(f"{ast.unparse(node)} cannot be written to")

    def outside(self, node: ast.expr) -> Any:
        """What a name of the module stands for, or None if this is something else."""
        match node:
            case ast.Name(name) if name not in self.variables:
                return self._names.get(name, getattr(builtins, name, None))
            case ast.Attribute(owner, name) if inspect.ismodule(module := self.outside(owner)):
                return getattr(module, name)
        return None

    def _member(self, owner: Value, name: str) -> Value:
        if isinstance(getter := getattr(owner.kind, name, None), property):
            return self._call(self.code, getter.fget, [owner])
        if name in getattr(owner.kind, "_fields", ()):
            return owner.parts[int(owner.kind._fields.index(name))]
        if owner.is_object and declared(owner.kind).get(name, (None, ""))[1] == PYTHON:
            return NONE
        return self.code.read(self.code.field(owner, name))

    def _called(self, node: ast.expr, operands: list[ast.expr]) -> Value:
        function = self.outside(node)
        if function is None and isinstance(node, ast.Attribute):
            owner = self.value(node.value)
            if owner is NONE:
                return NONE
            if node.attr in calls.METHODS:
                return calls.METHODS[node.attr](self.code, owner, *map(self.value, operands))
        arguments = [self.value(each) for each in operands]
        if function in calls.FUNCTIONS:
            return calls.FUNCTIONS[function](self.code, *arguments)
        if layout.is_tuple(function):
            parts = (each if isinstance(each, Value) else _literal(each) for each in function(*arguments))
            return Value(function, parts=tuple(parts))
        if not inspect.isfunction(function):
            raise Unsupported(f"this call of {ast.unparse(node)} is outside the subset")
        return self._call(self.code, function, arguments)

    def _joined(self, both: bool, operands: list[ast.expr]) -> Value:
        first = self.value(operands[0])
        if len(operands) == 1:
            return first
        rest = partial(self._joined, both, operands[1:])
        return self._chosen(first, rest, lambda: _ZERO) if both else self._chosen(first, lambda: first, rest)

    def _compared(self, left: Value, operations: list[ast.cmpop], rights: list[ast.expr]) -> Value:
        right, operation = self.value(rights[0]), type(operations[0])
        if operation in (ast.In, ast.NotIn) and right.parts:
            holds = _ZERO
            for part in right.parts:
                holds = operate(self.code, ast.BitOr, holds, operate(self.code, ast.Eq, left, part))
            return operate(self.code, ast.Eq, holds, _ONE if operation is ast.In else _ZERO)
        holds = operate(self.code, operation, left, right)
        if len(rights) == 1:
            return holds
        return self._chosen(holds, lambda: self._compared(right, operations[1:], rights[1:]), lambda: _ZERO)

    def _chosen(self, test: Value, yes: Later, no: Later) -> Value:
        if isinstance(test.known, int):
            return yes() if test.known else no()
        code, found = self.code, []
        blocks, after, slots = (code.name(), code.name()), code.name(), None
        code.branch(test, *blocks)
        for block, later in zip(blocks, (yes, no), strict=True):
            code.begin(block)
            found.append(later())
            slots = slots or code.variable(found[0])
            like = either(found[0], found[-1])
            code.set(slots, found[-1])
            code.jump(after)
        code.begin(after)
        return code.get(slots or [], like)
