"""The functions and list methods that the subset has built in."""

import ast
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from affray.native import layout, primitives
from affray.native.arithmetic import operate, select
from affray.native.code import NONE, Code, Value, constant

ZERO, ONE = constant(0), constant(1)
DECLARATIONS = ["declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)", "declare void @llvm.assume(i1)"]


def loop(code: Code, first: Value, end: Value, body: Callable[[Value], None]) -> None:
    counter, test, inside, after = code.variable(first), code.name(), code.name(), code.name()
    code.set(counter, first)
    code.jump(test)
    code.begin(test)
    index = code.get(counter, Value(int))
    code.branch(operate(code, ast.Lt, index, end), inside, after)
    code.begin(inside)
    body(index)
    code.set(counter, operate(code, ast.Add, index, ONE))
    code.jump(test)
    code.begin(after)


def _extreme(comparison: type, code: Code, *values: Value) -> Value:
    return reduce(lambda one, other: select(code, operate(code, comparison, other, one), other, one), values)


def _abs(code: Code, value: Value) -> Value:
    return _extreme(ast.Gt, code, value, operate(code, ast.Sub, ZERO, value))


def _address(code: Code, thing: Value) -> Value:
    pointer = code.read(code.header(thing, layout.ITEMS)) if layout.item_of(thing.kind) else thing
    return code.number(f"ptrtoint {pointer} to i64")


def _pointer(code: Code, address: Value) -> str:
    return code.emit(f"inttoptr {address} to ptr")


def _copy(code: Code, to: Value, source: Value, words: Value) -> Value:
    ends, size = f"ptr {_pointer(code, to)}, ptr {_pointer(code, source)}", operate(code, ast.Mult, words, constant(8))
    code.lines.append(f"call void @llvm.memcpy.p0.p0.i64({ends}, {size}, i1 false)")
    return NONE


def _resize(code: Code, items: Value, length: Value) -> Value:
    code.resize(items, length)
    return NONE


def _append(code: Code, items: Value, item: Value) -> Value:
    length = code.length(items)
    code.resize(items, operate(code, ast.Add, length, ONE))
    code.write(code.item(items, length), item)
    return NONE


def _pop(code: Code, items: Value, at: Value | None = None) -> Value:
    """It leaves zeros behind, so that equal lists are equal in memory and hash alike."""
    last = operate(code, ast.Sub, code.length(items), ONE)
    item = code.read(code.item(items, at or last))

    def close_up(index: Value) -> None:
        code.write(code.item(items, index), code.read(code.item(items, operate(code, ast.Add, index, ONE))))

    if at:
        loop(code, at, last, close_up)
    code.write(code.item(items, last), item.mapped(lambda _: ZERO))
    code.resize(items, last)
    return item


def _clear(code: Code, items: Value) -> Value:
    def blank(index: Value) -> None:
        spot = code.item(items, index)
        code.write(spot, code.read(spot).mapped(lambda _: ZERO))

    loop(code, ZERO, code.length(items), blank)
    return _resize(code, items, ZERO)


METHODS: dict[str, Callable[..., Value]] = {"append": _append, "pop": _pop, "clear": _clear}
FUNCTIONS: dict[Any, Callable[..., Value]] = {
    len: Code.length,
    min: partial(_extreme, ast.Lt),
    max: partial(_extreme, ast.Gt),
    abs: _abs,
    primitives.times_plus: lambda code, a, b, c: code.number(f"add i64 {code.emit(f'mul {a}, {b.text}')}, {c.text}"),
    primitives.address: _address,
    primitives.copy: _copy,
    primitives.resize: _resize,
    primitives.call: lambda code, function: code.number(f"call i64 {_pointer(code, function)}()"),
    primitives.peek: lambda code, where: code.number(f"load volatile i64, ptr {_pointer(code, where)}"),
}
