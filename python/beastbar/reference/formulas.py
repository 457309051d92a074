"""What the operators of a formula mean. A game adds its own names. The text is taken to be valid."""

import ast
import ctypes
import itertools
import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

ARITHMETIC: dict[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda a, b: 0 if b == 0 else a / b,
}
COMPARISONS: dict[type[ast.cmpop], Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    # Python's own `in` would find a value that is not a number in a list that holds that very object.
    ast.In: lambda x, items: any(x == item for item in items),
    ast.NotIn: lambda x, items: not any(x == item for item in items),
}
FUNCTIONS: dict[str, Callable[..., float]] = {"min": min, "max": max, "abs": abs}


@dataclass(frozen=True)
class Moment:
    """A game at one time, as a formula sees it."""

    names: Mapping[str, Any]  # the game's numbers, collections and functions
    others: Mapping[str, "Moment"]  # the times at which functions such as `after` look at their argument
    rivals: Callable[[], Sequence["Moment"]]  # this moment after each legal move, for `best`


@dataclass(frozen=True)
class Formula:
    """An expression, with the user's names as they stood where it was written."""

    node: ast.expr
    defined: Mapping[str, "Formula"]

    def value(self, moment: Moment) -> Any:
        """A number, rounded to 32 bits, or a collection."""
        exact = self._exact(moment)
        return ctypes.c_float(exact).value if isinstance(exact, int | float) else exact

    def _exact(self, moment: Moment) -> Any:
        def of(node: ast.expr, when: Moment = moment) -> Any:
            return Formula(node, self.defined).value(when)

        match self.node:
            case ast.Constant(number):
                return number
            case ast.Name(name) if name in self.defined:
                return self.defined[name].value(moment)
            case ast.Name(name):
                return moment.names[name]
            case ast.Tuple(items):
                return [of(item) for item in items]
            case ast.UnaryOp(ast.UAdd(), operand):
                return of(operand)
            case ast.UnaryOp(ast.USub(), operand):
                return -of(operand)
            case ast.UnaryOp(ast.Not(), operand):
                return not of(operand)
            case ast.BinOp(left, sign, right):
                return ARITHMETIC[type(sign)](of(left), of(right))
            case ast.BoolOp(ast.And(), operands):
                return all(map(of, operands))
            case ast.BoolOp(ast.Or(), operands):
                return any(map(of, operands))
            case ast.Compare(first, signs, others):
                pairs = itertools.pairwise(map(of, [first, *others]))
                return all(COMPARISONS[type(sign)](*pair) for sign, pair in zip(signs, pairs, strict=True))
            case ast.IfExp(condition, if_true, if_false):
                return of(if_true) if of(condition) else of(if_false)
            case ast.Call(ast.Name("best"), [argument]):
                values = (of(argument, rival) for rival in moment.rivals())
                return max(values, key=lambda value: rank([value])) + 0  # Adding 0 makes a zero positive.
            case ast.Call(ast.Name(name), [argument]) if name in moment.others:
                return of(argument, moment.others[name])
            case ast.Call(ast.Name(name), arguments):
                function = FUNCTIONS.get(name) or moment.names[name]
                return function(*map(of, arguments))
        raise ValueError(f"{ast.unparse(self.node)} is not a formula")


def lines(text: str) -> list[Formula]:
    """The lines that have a value. The others each define a name for the lines below."""
    found = []
    defined: dict[str, Formula] = {}
    for statement in ast.parse(text).body:
        match statement:
            case ast.Assign([ast.Name(name)], node):
                defined = {**defined, name: Formula(node, defined)}
            case ast.Expr(node):
                found.append(Formula(node, defined))
    return found


def rank(values: Iterable[float]) -> list[tuple[bool, float]]:
    """A key by which the best move is the greatest: line by line, with what is not a number lowest."""
    return [(False, 0.0) if math.isnan(value) else (True, value) for value in values]
