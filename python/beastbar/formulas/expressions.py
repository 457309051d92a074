"""The meaning of an expression, as nodes of a graph."""

import ast
import difflib
import functools
import struct
from dataclasses import dataclass, replace
from typing import TypeAlias

from beastbar.common.errors import quote
from beastbar.formulas.graph import Graph, Node
from beastbar.formulas.names import OF_NUMBERS, OF_ZONES, Names, Varies
from beastbar.formulas.source import EQUALS_SLIP, MAX_NESTING, Source
from beastcore.formulas.arguments import Reading

LARGEST_NUMBER = 3.4e38  # a 32-bit float holds no more
_ARITHMETIC = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide"}
_COMPARISONS = {ast.Lt: "less", ast.LtE: "at_most", ast.Eq: "equal", ast.NotEq: "unequal"}
_MIRRORED = {ast.Gt: "less", ast.GtE: "at_most"}
_EXTREMES = {"min": "minimum", "max": "maximum"}


@dataclass(frozen=True)
class Zone:
    name: str
    part: str = "all"
    moment: str = "before"


# A number is a node of the graph, and a tuple of them is what may follow `in`.
Meaning: TypeAlias = int | Zone | tuple[int, ...]


def literal(node: ast.expr) -> int | float | None:
    """A plain number, with or without a sign."""
    sign = 1
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub | ast.UAdd):
        sign, node = -1 if isinstance(node.op, ast.USub) else 1, node.operand
    if (
        isinstance(node, ast.Constant)
        and isinstance(node.value, int | float)
        and not isinstance(node.value, bool)
    ):
        return -0.0 if sign < 0 and node.value == 0 else sign * node.value
    return None


class Expressions:
    """Reads expressions into `graph`. `defined` has the user's names."""

    def __init__(self, source: Source, names: Names, graph: Graph) -> None:
        self.graph, self._source, self._names = graph, source, names
        self.defined: dict[str, Meaning] = {}
        self._functions = [*OF_NUMBERS, *names.functions, *names.moments, *(OF_ZONES if names.zones else ())]
        self._depth = 0

    def number(self, node: ast.expr) -> int:
        meaning = self.meaning(node)
        if isinstance(meaning, Zone):
            zone = meaning.name
            raise self._source.error(
                node,
                f"{zone} is a zone, where a number belongs; write len({zone}), total({zone}) or x in {zone}",
            )
        if isinstance(meaning, tuple):
            raise self._source.error(
                node, "a list can only follow `in`; give each formula by itself, and write decimals as in 0.5"
            )
        return meaning

    def meaning(self, node: ast.expr) -> Meaning:
        if self._depth > MAX_NESTING:
            raise self._source.error(node, f"a formula has at most {MAX_NESTING} levels of nesting")
        self._depth += 1
        meaning = self._read(node)
        self._depth -= 1
        return meaning

    def _read(self, node: ast.expr) -> Meaning:
        apply = self.graph.apply
        if (value := literal(node)) is not None:
            if abs(value) > LARGEST_NUMBER:
                raise self._source.error(node, f"a number is at most {LARGEST_NUMBER:g}")
            return self._constant(value)
        match node:
            case ast.Constant(value=bool(truth)):
                return self._constant(truth)
            case ast.Name():
                return self._name(node)
            case ast.UnaryOp(op=ast.UAdd()):
                return self.number(node.operand)
            case ast.UnaryOp(op=ast.USub()):
                return apply("negate", self.number(node.operand))
            case ast.UnaryOp(op=ast.Not()):
                return self._not(self.number(node.operand))
            case ast.BinOp() if type(node.op) in _ARITHMETIC:
                return self._arithmetic(node)
            case ast.BoolOp():
                operation = "both" if isinstance(node.op, ast.And) else "either"
                return self._joined(operation, list(map(self.number, node.values)))
            case ast.Compare():
                sides = [node.left, *node.comparators]
                meanings = list(map(self.meaning, sides))
                pairs = zip(node.ops, sides, meanings, sides[1:], meanings[1:], strict=False)
                return self._joined("both", [self._comparison(*pair) for pair in pairs])
            case ast.IfExp():
                chosen, condition, otherwise = map(self.number, (node.body, node.test, node.orelse))
                return apply("select", condition, chosen, otherwise)
            case ast.Tuple() | ast.List():
                return tuple(map(self.number, node.elts))
            case ast.Call(func=ast.Name(id=name)):
                return self._call(node, name)
            case ast.Call():
                raise self._source.error(node, "only a function can stand before a bracket; is a * missing?")
            case ast.Subscript():
                raise self._source.error(
                    node, "square brackets pick nothing here; call a function, as in at(1)"
                )
        raise self._source.error(node, "this is not part of the language of formulas")

    def _constant(self, value: float) -> int:
        (rounded,) = struct.unpack("f", struct.pack("f", value))
        if str(rounded) == "-0.0":  # it equals 0.0, so the graph and the caches would take one for the other
            return self.graph.apply("negate", self._constant(0))
        return self.graph.add(Node("constant", constant=rounded))

    def _not(self, number: int) -> int:
        return self.graph.apply("equal", number, self._constant(0))

    def _joined(self, operation: str, numbers: list[int]) -> int:
        return functools.reduce(functools.partial(self.graph.apply, operation), numbers)

    def _reading(self, reading: Reading, varies: Varies, *operands: int) -> int:
        return self.graph.add(Node("read", operands, reading=reading, varies=varies))

    def _arithmetic(self, node: ast.expr) -> int:
        """A long sum leans to the left in Python's tree, but is no nesting to its writer."""
        steps = []
        while isinstance(node, ast.BinOp) and type(node.op) in _ARITHMETIC:
            steps.append((_ARITHMETIC[type(node.op)], node.right))
            node = node.left
        total = self.number(node)
        for operation, term in reversed(steps):
            total = self.graph.apply(operation, total, self.number(term))
        return total

    def _comparison(
        self, sign: ast.cmpop, left: ast.expr, first: Meaning, right: ast.expr, second: Meaning
    ) -> int:
        if not isinstance(first, int):
            first = self.number(left)  # This call refuses the operand.
        if isinstance(sign, ast.In | ast.NotIn):
            found = self._membership(first, right, second)
            return found if isinstance(sign, ast.In) else self._not(found)
        if isinstance(sign, ast.Is | ast.IsNot):
            raise self._source.error(right, "write == instead of is, and != instead of is not")
        if not isinstance(second, int):
            second = self.number(right)
        if type(sign) in _MIRRORED:
            return self.graph.apply(_MIRRORED[type(sign)], second, first)
        return self.graph.apply(_COMPARISONS[type(sign)], first, second)

    def _membership(self, wanted: int, node: ast.expr, among: Meaning) -> int:
        if isinstance(among, Zone):
            return self._of_zone("in", among, wanted)
        if isinstance(among, int):
            raise self._source.error(
                node, "`in` needs a zone or a list such as (a, b); for one value write =="
            )
        matches = [self.graph.apply("equal", wanted, member) for member in among]
        return self._joined("either", matches) if matches else self._constant(0)

    def _of_zone(self, name: str, zone: Zone, *operands: int) -> int:
        return self._reading(
            Reading(name, zone.moment, zone.name, zone.part), self._names.zones[zone.name], *operands
        )

    def _name(self, node: ast.Name) -> Meaning:
        name, names = node.id, self._names
        if name in self.defined:
            return self.defined[name]
        if name in names.constants:
            return self._constant(names.constants[name])
        if name in names.values:
            return self._reading(Reading(name), names.values[name])
        if name in names.zones:
            return Zone(name)
        if name in self._functions:
            raise self._source.error(node, f"{name} is a function; write {name}(...)")
        raise self._source.error(node, self._unknown(name))

    def _known(self) -> list[str]:
        names = self._names
        return [*self.defined, *names.constants, *names.values, *names.zones, *self._functions]

    def _unknown(self, name: str, is_called: bool = False) -> str:
        if name in self._names.refused:
            return f"{name} {self._names.refused[name]}"
        if name in self._names.policies:
            return f"{name} is a policy, which can only be the whole last line of a strategy"
        known = [*self._known(), *sorted(self._names.policies), "True", "False", "and", "or", "not"]
        begins = [word for word in known if len(name) > 2 and word.startswith(name.lower())]
        nearest = begins or difflib.get_close_matches(name[:80].lower(), known, n=1)
        advice = f"did you mean {quote(nearest[0])}?" if nearest else "define a name before you use it"
        more = f" ({self._names.if_unknown})" if self._names.if_unknown and not is_called else ""
        return f"unknown name {quote(name)}; {advice}{more}"

    def _call(self, node: ast.Call, name: str) -> Meaning:
        if name in self.defined or name not in self._functions:
            if name in self._known():
                raise self._source.error(node, f"{name} is not a function; is a * missing?")
            raise self._source.error(node, self._unknown(name, is_called=True))
        if node.keywords:
            raise self._source.error(node.keywords[0], EQUALS_SLIP)
        if name in _EXTREMES:
            if len(node.args) < 2:
                raise self._source.error(node, f"{name} takes two numbers or more")
            return self._joined(_EXTREMES[name], list(map(self.number, node.args)))
        if len(node.args) != 1:
            raise self._source.error(node, f"{name} takes one argument, not {len(node.args)}")
        (argument,) = node.args
        if name == "abs":
            return self.graph.apply("absolute", self.number(argument))
        if name == "best":
            return self._reading(Reading(name), Varies.WITH_THE_MOVE, self.number(argument))
        if isinstance(argument, ast.Name) and argument.id not in self.defined:
            whole = f"{name}({argument.id})"
            if whole in self._names.refused:
                raise self._source.error(node, self._unknown(whole))
        if name in self._names.moments:
            return self._at_moment(self.meaning(argument), name)
        if name in self._names.functions:
            return self._function(name, argument)
        zone = self.meaning(argument)
        if not isinstance(zone, Zone):
            raise self._source.error(argument, f"{name} takes a zone: {', '.join(self._names.zones)}")
        return self._part(node, zone, name) if name in ("mine", "theirs") else self._of_zone(name, zone)

    def _at_moment(self, meaning: Meaning, moment: str) -> Meaning:
        if isinstance(meaning, int):
            return self.graph.at_moment(meaning, moment)
        if isinstance(meaning, tuple):
            return tuple(self.graph.at_moment(member, moment) for member in meaning)
        stays = meaning.moment != "before" or self._names.zones[meaning.name] != Varies.WITH_THE_MOMENT
        return meaning if stays else replace(meaning, moment=moment)

    def _function(self, name: str, argument: ast.expr) -> int:
        varies = self._names.functions[name]
        last = self._names.places.get(name)
        number = self.number(argument)
        given = self.graph.nodes[number]
        if last and given.operation == "constant" and given.constant in range(1, last + 1):
            return self._reading(Reading(name, place=int(given.constant)), varies)
        if last and literal(argument) is not None:
            raise self._source.error(argument, f"{name} takes a place from 1, at the entrance, to {last}")
        return self._reading(Reading(name), varies, number)

    def _part(self, node: ast.Call, zone: Zone, part: str) -> Zone:
        if part == "theirs" and zone.name in self._names.own_zones:
            raise self._source.error(
                node, f"another seat's {zone.name} is hidden; write theirs(unplayed) for all that it has left"
            )
        if zone.part not in ("all", part):
            raise self._source.error(node, f"{part}({zone.part}(...)) is always empty; write one of the two")
        return replace(zone, part=part)
