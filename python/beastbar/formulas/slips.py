"""Texts that are formulas, but not the ones that their writers meant. Each is refused with what to write."""

import ast
from collections.abc import Sequence

from beastbar.formulas.expressions import literal
from beastbar.formulas.names import Names
from beastbar.formulas.source import CONTINUED_LINE, Source


class _Checker:
    """Reads the statements in order, since a definition hides a built-in name only from there on."""

    def __init__(self, source: Source, names: Names) -> None:
        self.source, self.names = source, names
        self.animals = set(names.constants)
        self.known = {*names.constants, *names.values, *names.zones}
        self.unused: dict[str, ast.Assign] = {}  # definitions of names that had a meaning already

    def is_animal(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and node.id in self.animals

    def check_not_animal(self, node: ast.expr, advice: str) -> None:
        if self.is_animal(node):
            name = ast.unparse(node)
            raise self.source.error(
                node, f"{name} is an animal's strength, and so is always true; {advice.format(name)}"
            )

    def check_can_vary(self, node: ast.BoolOp) -> None:
        """Nothing is two animals at once."""
        is_or = isinstance(node.op, ast.Or)
        animals: dict[str, str] = {}
        for side in node.values:
            match side:
                case ast.Compare(left, [sign], [right]) if self.is_animal(right):
                    what, animal = ast.unparse(left), ast.unparse(right)
                    if (
                        isinstance(sign, ast.NotEq if is_or else ast.Eq)
                        and animals.setdefault(what, animal) != animal
                    ):
                        advice = f"{what} {'not in' if is_or else 'in'} ({animals[what]}, {animal})"
                        raise self.source.error(side, f"this is always {str(is_or).lower()}; write {advice}")

    def check_conditions(self, node: ast.BoolOp) -> None:
        advice = "compare each side, as in x == a or x == {0}, or write x in (a, {0})"
        if isinstance(node.op, ast.And):
            advice = "compare each side, as in x != a and x != {0}, or a in queue and {0} in queue"
        has_comparison = any(isinstance(side, ast.Compare) for side in node.values)
        has_only_numbers = all(literal(side) is not None for side in node.values)
        self.check_can_vary(node)
        for side in node.values:
            self.check_not_animal(side, advice)
            if (has_comparison or has_only_numbers) and (number := literal(side)) is not None:
                raise self.source.error(
                    side, f"{number} is compared with nothing here; {advice.format(number)}"
                )

    def check_expression(self, expression: ast.expr) -> None:
        for node in ast.walk(expression):
            match node:
                case ast.Name():
                    self.unused.pop(node.id, None)
                case ast.BoolOp():
                    self.check_conditions(node)
                case ast.UnaryOp(op=ast.Not()):
                    self.check_not_animal(node.operand, "write card != {0}, or {0} not in queue")
                case ast.IfExp():
                    self.check_not_animal(node.test, "write card == {0}, or {0} in queue")

    def check_line(self, line: ast.Expr, is_first: bool) -> None:
        self.check_not_animal(line.value, "write card == {0}, or {0} in queue")
        if isinstance(line.value, ast.UnaryOp):
            self.check_not_animal(line.value.operand, "write card != {0}, or {0} not in queue")
        typed = self.source.line_begun_by(line)
        if not is_first and (typed.lstrip().startswith("+") or (typed.startswith(" ") and _is_minus(typed))):
            raise self.source.error(line, CONTINUED_LINE)

    def define(self, name: str, definition: ast.Assign) -> None:
        if name in self.known:
            self.unused.setdefault(name, definition)
        self.known.add(name)
        self.animals.discard(name)


def _is_minus(typed: str) -> bool:
    """With a space after it, a minus reads as subtracting, and without one as a sign."""
    return typed.lstrip().startswith("- ")


def refuse_slips(source: Source, statements: Sequence[ast.stmt], names: Names) -> None:
    """The statements are those of a valid text. Raises ParseError at the first slip."""
    checker = _Checker(source, names)
    for statement in statements:
        match statement:
            case ast.Expr():
                checker.check_expression(statement.value)
                checker.check_line(statement, statement is statements[0])
            case ast.Assign(targets=[ast.Name(id=name)]):
                checker.check_expression(statement.value)
                checker.define(name, statement)
    for name, definition in checker.unused.items():
        raise source.error(definition, f"this defines {name} and never uses it; write == to compare")
