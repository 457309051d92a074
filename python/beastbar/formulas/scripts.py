"""A whole text: its parameters, definitions and lines."""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from beastbar.common import checks
from beastbar.common.errors import ParseError, unknown
from beastbar.formulas.assembly import assemble
from beastbar.formulas.expressions import LARGEST_NUMBER, Expressions, literal
from beastbar.formulas.graph import Graph, Node, TooLargeError
from beastbar.formulas.names import Names, Varies
from beastbar.formulas.slips import refuse_slips
from beastbar.formulas.source import EQUALS_SLIP, Source
from beastcore.formulas.arguments import Program

MAX_OPERATIONS = 2000
MAX_BESTS_NESTED = 5
_TOO_LARGE = f"a formula has at most {MAX_OPERATIONS:,} operations, once repeated parts are merged"


@dataclass(frozen=True)
class Parameter:
    value: int | float
    span: tuple[int, int]  # where the number stands in the text


@dataclass(frozen=True)
class Script:
    text: str
    parameters: Mapping[str, Parameter]
    statements: tuple[str, ...]  # each definition and line as it was typed
    labels: tuple[str, ...]  # the lines alone
    program: Program  # it has each distinct line once
    columns: tuple[int, ...]  # for each line, which of the program's it is
    final_policy: str | None  # the policy that is the last line

    def text_with(self, values: Mapping[str, object]) -> str:
        """The text with other values for some parameters."""
        for name in values:
            if name not in self.parameters:
                raise unknown("parameter", name, self.parameters)
        text = self.text
        for name, parameter in reversed(list(self.parameters.items())):
            if name in values:
                begin, end = parameter.span
                text = f"{text[:begin]}{number_text(name, values[name])}{text[end:]}"
        return text


def number_text(name: str, value: object) -> str:
    """A parameter's value as it is written. A whole number of Python's stays one."""
    value = getattr(value, "strength", value)  # an animal stands for that
    number = checks.real_number(name, value, -LARGEST_NUMBER, LARGEST_NUMBER)
    return repr(int(number) if hasattr(value, "__index__") else number)


class _Reader:
    def __init__(self, text: str, names: Names, graph: Graph) -> None:
        self.text, self.names, self.source = text, names, Source(text)
        self.expressions = Expressions(self.source, names, graph)
        self.parameters: dict[str, Parameter] = {}
        self.lines: list[int] = []
        self.statements: list[str] = []
        self.labels: list[str] = []
        self.needed: set[int] = set()
        self.operations = 0
        self.final_policy: str | None = None

    def as_typed(self, node: ast.expr | ast.stmt) -> str:
        begin, end = self.source.span(node)
        return " ".join(re.sub(r"#[^\r\n]*", "", self.text[begin:end]).split())

    def read(self, statement: ast.stmt, is_last_line: bool) -> None:
        self.statements.append(self.as_typed(statement))
        match statement:
            case ast.Expr(ast.Name(id=name)) if is_last_line and self.is_policy(name):
                self.close_with(name, statement.value)
            case ast.Assign(targets=[ast.Name(id=name)]):
                self.define(name, statement)
            case ast.Assign():
                raise self.source.error(statement, EQUALS_SLIP)
            case ast.Expr():
                self.add_line(statement.value)
            case _:
                raise self.source.error(
                    statement, "a line is a formula, or a definition as in name = formula"
                )

    def is_policy(self, name: str) -> bool:
        return name in self.names.policies and name not in self.expressions.defined

    def close_with(self, name: str, expression: ast.expr) -> None:
        self.final_policy = name
        if name in self.names.values:
            self.add_line(expression)
        else:
            # A line of zeros, which no formula can equal, keeps the policy's place.
            self.lines.append(self.expressions.graph.add(Node("constant", varies=Varies.WITH_THE_MOMENT)))
            self.labels.append(name)

    def define(self, name: str, statement: ast.Assign) -> None:
        self.expressions.defined[name] = self.expressions.meaning(statement.value)
        if (value := literal(statement.value)) is not None:
            if name in self.parameters:
                raise self.source.error(statement, f"the parameter {name} is set twice")
            self.parameters[name] = Parameter(value, self.source.span(statement.value))

    def add_line(self, expression: ast.expr) -> None:
        graph = self.expressions.graph
        self.lines.append(self.expressions.number(expression))
        self.labels.append(self.as_typed(expression))
        added = graph.behind(self.lines[-1:], self.needed)
        self.needed.update(added)
        self.operations += sum(bool(graph.nodes[number].operands) for number in added)
        if self.operations > MAX_OPERATIONS:
            raise TooLargeError
        if bests := [number for number in added if graph.nodes[number].reads("best")]:
            self.check_bests(expression, bests)

    def check_bests(self, expression: ast.expr, bests: list[int]) -> None:
        depths = self.expressions.graph.depths_of_best(bests)
        if max(depths.values()) > MAX_BESTS_NESTED:
            raise self.source.error(expression, f"best can be nested at most {MAX_BESTS_NESTED} deep")
        readings = filter(None, (self.expressions.graph.nodes[number].reading for number in depths))
        words = {word for reading in readings for word in (reading.name, reading.moment)}
        if unknowable := words & self.names.known_afterwards:
            raise self.source.error(
                expression,
                f"{min(unknowable)} is known only for the move that was played, so it does not go with best; "
                "rollouts shows what other moves lead to",
            )

    def read_all(self, allows_slips: bool = False) -> None:
        statements = self.source.statements(self.names.refused)
        last_line = next((each for each in reversed(statements) if isinstance(each, ast.Expr)), None)
        for statement in statements:
            try:
                self.read(statement, statement is last_line)
            except TooLargeError:
                raise self.source.error(statement, _TOO_LARGE) from None
        if not allows_slips:
            refuse_slips(self.source, statements, self.names)
        if not self.lines:
            hint = "; write == to compare" if statements else ""
            raise self.source.error(None, f"there is no formula here, only definitions or comments{hint}")

    def script(self) -> Script:
        distinct = {line: column for column, line in enumerate(dict.fromkeys(self.lines))}
        program = assemble(self.expressions.graph, list(distinct))
        return Script(
            self.text,
            self.parameters,
            tuple(self.statements),
            tuple(self.labels),
            program,
            tuple(map(distinct.__getitem__, self.lines)),
            self.final_policy,
        )


def parse(text: str, names: Names, allows_slips: bool = False) -> Script:
    """Raises ParseError, with a line and column, for any text that is not a formula within the limits."""
    reader = _Reader(checks.instance("a formula's text", text, str), names, Graph())
    reader.read_all(allows_slips)
    return reader.script()


def parse_together(texts: Sequence[tuple[str, str]], names: Names) -> tuple[Graph, list[int]]:
    """Several (role, text) pairs of one line, each with its own definitions. Gives their nodes."""
    graph, lines = Graph(), []
    for role, text in texts:
        try:
            reader = _Reader(checks.instance(role, text, str), names, graph)
            reader.read_all()
        except ParseError as error:
            raise ParseError(f"{role}, {error}") from None
        if len(reader.lines) > 1:
            raise ParseError(
                f"{role} must be one formula, not {len(reader.lines)} lines; join conditions with and"
            )
        lines += reader.lines
    return graph, lines
