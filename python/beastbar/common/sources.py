"""The text that a running function was compiled from."""

import __future__

import ast
import functools
import linecache
import sys
import warnings
from collections.abc import Iterator
from types import CodeType


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of all that is defined inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def _texts(filename: str) -> list[str]:
    """The texts that may hold the code of this file."""
    if filename == "<string>":  # the program of `python -c` is among the interpreter's arguments
        return sys.orig_argv[1:]
    linecache.checkcache(filename)
    return ["".join(linecache.getlines(filename))]  # notebooks keep their cells here too


@functools.lru_cache(maxsize=32)
def _compiled(text: str, flags: int) -> tuple[list[ast.AST], set[CodeType]]:
    """The nodes of a text, innermost first, and all the code that it can give."""
    flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    try:
        with warnings.catch_warnings(action="ignore"):  # they were given when it was first compiled
            tree = ast.parse(text)
            # A notebook compiles each statement by itself, which can give other bytecode.
            modules = [tree, *(ast.Module([statement], []) for statement in tree.body)]
            compiled = [compile(module, "", "exec", flags, dont_inherit=True) for module in modules]
    except (SyntaxError, ValueError):
        return [], set()
    return list(ast.walk(tree))[::-1], {code for module in compiled for code in codes_in(module)}


def _defines(node: ast.AST, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        first = node.decorator_list[0] if node.decorator_list else node
        return (node.name, first.lineno) == (code.co_name, code.co_firstlineno)
    if isinstance(node, ast.Lambda) and (code.co_name, code.co_firstlineno) == ("<lambda>", node.lineno):
        # A line may hold several lambdas.
        spans = {
            (part.lineno, part.end_lineno, part.col_offset, part.end_col_offset)
            for part in ast.walk(node.body)
            if isinstance(part, ast.expr)
        }
        return not spans.isdisjoint(code.co_positions())
    return False


def source_of(code: CodeType) -> str | None:
    """A function's definition, without its decorators. None if the text is gone, or was edited since."""
    for text in _texts(code.co_filename):
        nodes, codes = _compiled(text, code.co_flags & __future__.annotations.compiler_flag)
        for node in nodes if code in codes else ():
            if _defines(node, code):
                return ast.get_source_segment(text, node)
    return None
