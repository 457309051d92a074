"""The text of a formula: its syntax tree, and errors that point into it."""

import ast
import keyword
import re
from collections.abc import Mapping

from beastbar.common.errors import ParseError, quote
from beastbar.common.syntax import ONE_PARSE_AT_A_TIME

MAX_LENGTH = 20_000
MAX_NESTING = 50
EQUALS_SLIP = "write == to compare; a single = defines a name, and only at the start of a line"
CONTINUED_LINE = (
    "this begins a line of its own, which only settles ties; to go on from the line above, put brackets "
    "around both, and for a new line write x or -x"
)

_LINE_BREAK = re.compile(r"\r\n|\r|\n")
# Spaces of every kind, and the invisible marks that editors and web pages leave.
_BLANK = re.compile(r"[^\S\r\n]|[\ufeff\u200b\x1a]")
_NUMBER = r"(?>(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][+-]?\d[\d_]*)?)"
_TOKEN = re.compile(
    rf"(?P<joined>{_NUMBER}\w+)|{_NUMBER}|\w+|(?P<slip>&&|\|\||===|=[<>]|<>|\*\*|//|['\"‘’“”]\w*)"
    r"|[=!<>]=|[-+*/<>=,;()\[\]\\]|(?P<foreign>\S)"
)
_INSTEAD = {
    "&&": "and", "&": "and", "||": "or", "|": "or", "!": "not", "~": "not", "===": "==", "=<": "<=",
    "=>": ">=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "−": "-", "–": "-", "×": "*", "÷": "/",
    "{": "(", "}": ")", "**": "a product, as in x * x,", "^": "a product, as in x * x,",
    "//": "/ to divide, or # for a comment,", "?": "a if condition else b",
}  # fmt: skip
_LONE_EQUALS = re.compile(r"(?<![=!<>])=(?!=)")
_LOOSE_OPERATOR = re.compile(r"^(?:[*/<>]|[=!]=|(?:and|or|else)\b)|(?:[-+*/]|\b(?:and|or))$")
_DEFINITION = re.compile(r"(?:^|;) *\w+ *=(?!=)")


class Source:
    """Comments and indentation are taken off before Python's parser sees the text."""

    def __init__(self, text: str) -> None:
        self._typed = _LINE_BREAK.split(text[: MAX_LENGTH + 1])
        if len(text) > MAX_LENGTH:
            message = f"a formula has at most {MAX_LENGTH:,} characters, not {len(text):,}"
            raise self._error_at(len(self._typed), len(self._typed[-1]) - 1, message)
        uncommented = [_BLANK.sub(" ", line.partition("#")[0]) for line in self._typed]
        self._code = [line.strip() for line in uncommented]
        self._indents = [len(line) - len(line.lstrip()) for line in uncommented]
        self._starts = [0] + [match.end() for match in _LINE_BREAK.finditer(text)]

    def statements(self, refused: Mapping[str, str]) -> list[ast.stmt]:
        """Raises ParseError if the text is not in Python's syntax, or has a keyword that is `refused`."""
        self._check_tokens(refused)
        try:
            with ONE_PARSE_AT_A_TIME:
                return ast.parse("\n".join(self._code) + "\n").body
        except SyntaxError as error:
            raise self._syntax_error(error) from None
        except (RecursionError, MemoryError):  # how Python's parser reports its own limits
            line = 1 + self._code.index(max(self._code, key=len))
            raise self._error_at(line, 0, "this line is too long or too deeply nested") from None

    def _check_tokens(self, refused: Mapping[str, str]) -> None:
        depth = 0
        for line, code in enumerate(self._code, start=1):
            if broken := re.search("[\ud800-\udfff]", self._typed[line - 1]):
                raise self._error_at(line, broken.start(), "this is not a character that a file can hold")
            for token in _TOKEN.finditer(code):
                depth += (token[0] in "([") - (token[0] in ")]")
                is_refused = keyword.iskeyword(token[0]) and token[0] in refused
                if fault := f"{token[0]} {refused[token[0]]}" if is_refused else _fault(token, depth):
                    raise self._error_at(line, self._indents[line - 1] + token.start(), fault)

    def _syntax_error(self, error: SyntaxError) -> ParseError:
        line = min(max(error.lineno or 1, 1), len(self._code))
        code = self._code[line - 1]
        column = min(max((error.offset or 1) - 1, 0), len(code))
        fault = re.split(" - |; ", error.msg)[0]  # The rest is advice for Python, not for formulas.
        message = "this is not a formula" if fault == "invalid syntax" else fault
        if len(self._code) > 1 and _LOOSE_OPERATOR.search(code):
            message += "; to continue it over several lines, put brackets around them"
        if slip := _LONE_EQUALS.search(_DEFINITION.sub(lambda match: " " * len(match[0]), code)):
            column, message = slip.start(), EQUALS_SLIP
        return self._error_at(line, self._indents[line - 1] + column, message)

    def _error_at(self, line: int, column: int, message: str) -> ParseError:
        near = self._typed[line - 1][max(column - 20, 0) : column + 40].strip()
        return ParseError(
            f"line {line}, column {column + 1}: {message}" + (f" (in {quote(near)})" if near else "")
        )

    def _column(self, line: int, offset: int) -> int:
        """Python counts bytes of the code, and people count the characters that they typed."""
        return self._indents[line - 1] + len(self._code[line - 1].encode()[:offset].decode())

    def error(self, node: ast.expr | ast.stmt | ast.keyword | None, message: str) -> ParseError:
        """An error that points to a node, or without one to the start."""
        if node is None:
            return self._error_at(1, 0, message)
        return self._error_at(node.lineno, self._column(node.lineno, node.col_offset), message)

    def line_begun_by(self, statement: ast.stmt) -> str:
        """The code of a statement's line, after a space if it was indented. It is empty after a semicolon."""
        line = statement.lineno - 1
        return "" if statement.col_offset else " " * bool(self._indents[line]) + self._code[line]

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        """The places at which a node begins and ends in the text."""
        ends = ((node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0))
        begin, end = (self._starts[line - 1] + self._column(line, offset) for line, offset in ends)
        return begin, end


def _fault(token: re.Match[str], depth: int) -> str | None:
    text = token[0]
    if depth > MAX_NESTING:
        return f"a formula has at most {MAX_NESTING} levels of nesting"
    if token["joined"]:
        return f"{quote(text)} is neither a number nor a name; is an operator such as * missing?"
    if not (token["slip"] or token["foreign"]):
        return None
    if text in _INSTEAD:
        return f"write {_INSTEAD[text]} instead of {text}"
    if token["slip"]:
        return f"write {text[1:].lower() or 'names'} without quotes"
    if text == ":":
        return "a formula has no colons, and a policy on its last line takes no options"
    if text == "\0":
        return "this is not plain text; save it as UTF-8"
    return f"{quote(text)} has no meaning in a formula"
