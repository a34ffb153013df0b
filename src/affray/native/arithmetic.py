"""Python's operators as LLVM's. Whole numbers have 64 bits, and divide and shift as they do in Python."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from affray.native.code import Code, Unsupported, Value, constant

# For each: what it does to constants, and its instruction for whole numbers and for floats.
_OPERATORS: dict[type, tuple[Callable[[Any, Any], Any], str, str]] = {
    ast.Add: (operator.add, "add", "fadd"),
    ast.Sub: (operator.sub, "sub", "fsub"),
    ast.Mult: (operator.mul, "mul", "fmul"),
    ast.Div: (operator.truediv, "", "fdiv"),
    ast.FloorDiv: (operator.floordiv, "sdiv", ""),
    ast.LShift: (operator.lshift, "shl", ""),
    ast.RShift: (operator.rshift, "ashr", ""),
    ast.BitAnd: (operator.and_, "and", ""),
    ast.BitOr: (operator.or_, "or", ""),
    ast.BitXor: (operator.xor, "xor", ""),
    ast.Eq: (operator.eq, "icmp eq", "fcmp oeq"),
    ast.NotEq: (operator.ne, "icmp ne", "fcmp une"),
    ast.Lt: (operator.lt, "icmp slt", "fcmp olt"),
    ast.LtE: (operator.le, "icmp sle", "fcmp ole"),
    ast.Gt: (operator.gt, "icmp sgt", "fcmp ogt"),
    ast.GtE: (operator.ge, "icmp sge", "fcmp oge"),
}


def operate(code: Code, operation: type, left: Value, right: Value) -> Value:
    if operation not in _OPERATORS or not {left.kind, right.kind} <= {int, float}:
        raise Unsupported(f"{operation.__name__} of {left.kind} and {right.kind} is outside the subset")
    folded, whole, real = _OPERATORS[operation]
    kind = int if whole and left.kind is right.kind is int else float
    if kind is int and isinstance(left.known, int) and isinstance(right.known, int):
        return constant(folded(left.known, right.known))
    if kind is float and not real:
        raise Unsupported(f"{operation.__name__} is for whole numbers")
    result = code.emit(f"{whole if kind is int else real} {code.cast(left, kind)}, {code.cast(right, kind).text}")
    if issubclass(operation, ast.cmpop):
        return code.number(f"zext i1 {result} to i64")
    if operation is ast.FloorDiv:
        rest = code.number(f"srem {left}, {right.text}")
        signs_differ = operate(code, ast.Lt, operate(code, ast.BitXor, rest, right), constant(0))
        return operate(code, ast.Sub, Value(int, result), select(code, rest, signs_differ, constant(0)))
    return Value(kind, result)


def select(code: Code, test: Value, yes: Value, no: Value) -> Value:
    if isinstance(test.known, int):
        return yes if test.known else no
    return Value(yes.kind, code.emit(f"select i1 {code.truth(test)}, {yes}, {code.cast(no, yes.kind)}"))
