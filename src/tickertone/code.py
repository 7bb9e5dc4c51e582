"""Digests of source files that comments, docstrings and formatting do not change."""

import ast
import re
from pathlib import Path

from tickertone.digests import digest, short_checksum
from tickertone.errors import InputError

PACKAGE = Path(__file__).parent
DYNAMIC_LOOKUP = re.compile(r"\b(globals|locals|vars|eval|exec|modules|__subclasses__)\b")
Definition = ast.FunctionDef | ast.ClassDef


def hash_source(file: Path, entry_point: str = "") -> str:
    """Return a digest of a Python module's code, or of any other file's bytes.

    With `entry_point`, top-level functions and classes that neither that name nor the module's
    other statements refer to are ignored.
    """
    if file.suffix != ".py":
        return short_checksum(file)
    tree = _parse_without_docstrings(file)
    if entry_point and not DYNAMIC_LOOKUP.search(ast.unparse(tree)):
        tree.body = _drop_unreferenced(tree.body, entry_point)
    return digest(ast.unparse(tree))


def _parse_without_docstrings(file: Path) -> ast.Module:
    try:
        tree = ast.parse(file.read_bytes())
    except SyntaxError as error:
        raise InputError(f"{file}, line {error.lineno}: {error.msg}") from None
    scopes: list[ast.Module | Definition] = [tree]
    for scope in scopes:
        if ast.get_docstring(scope) is not None:
            del scope.body[0]
        scopes += [node for node in scope.body if isinstance(node, Definition)]
    return tree


def _drop_unreferenced(body: list[ast.stmt], entry_point: str) -> list[ast.stmt]:
    unused = {x.name: x for x in body if isinstance(x, Definition) and not x.decorator_list}
    pending: list[ast.AST] = [ast.Name(entry_point), *(x for x in body if x not in unused.values())]
    while pending:
        names = {node.id for node in ast.walk(pending.pop()) if isinstance(node, ast.Name)}
        pending += [unused.pop(name) for name in names & unused.keys()]
    return [node for node in body if node not in unused.values()]
