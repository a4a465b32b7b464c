"""Every small change that the operators can make to the reference's source."""

import ast
import copy
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from proof.patched import REFERENCE, source_of
from rdma_conformance.yaml_files import read_yaml

_SWAPS: dict[type, type] = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.FloorDiv,
    ast.FloorDiv: ast.Mult,
    ast.LShift: ast.RShift,
    ast.RShift: ast.LShift,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
_NOT_BEHAVIOUR = ("annotation", "returns", "decorator_list")


@dataclass(frozen=True)
class Mutant:
    id: str
    """Says what changed and in which function, but not the line, so that it survives edits elsewhere."""
    file: str
    lines: range
    """Of the statement that holds the change."""
    span: tuple[int, int, int, int]
    replacement: str

    def source(self) -> str:
        first, start, last, end = self.span
        lines = source_of(self.file).encode().splitlines(keepends=True)
        before, after = b"".join(lines[: first - 1]) + lines[first - 1][:start], lines[last - 1][end:]
        return (before + self.replacement.encode() + after + b"".join(lines[last:])).decode()


def mutants_of(folder: str) -> Iterator[Mutant]:
    for path in sorted((REFERENCE / folder).rglob("*.py")):
        file, seen = path.relative_to(REFERENCE).as_posix(), Counter[str]()
        for scope, statement, node in _walk(ast.parse(source_of(file)), "", None):
            for changed in _changes(node):
                name = f"{file} {scope or 'top'}: {_brief(node)} -> {_brief(changed)}"
                seen[name] += 1
                text = ast.unparse(changed) if isinstance(changed, ast.stmt) else f"({ast.unparse(changed)})"
                span = node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0
                lines = range(statement.lineno, max(statement.lineno, span[2]) + 1)
                yield Mutant(name if seen[name] == 1 else f"{name} #{seen[name]}", file, lines, span, text)


def harmless_mutants() -> dict[str, str]:
    """Survivors that were read and found to be equivalent or legal, with the reason."""
    files = sorted((Path(__file__).parent / "harmless").glob("*.yaml"))
    return {name: entry["reason"] for path in files for entry in read_yaml(path).data for name in entry["mutants"]}


def _walk(node: ast.AST, scope: str, statement: ast.stmt | None) -> Iterator[tuple[str, ast.stmt, ast.stmt | ast.expr]]:
    if isinstance(node, ast.Assert | ast.JoinedStr | ast.pattern):
        return
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        scope = f"{scope}.{node.name}".lstrip(".")
    statement = node if isinstance(node, ast.stmt) else statement
    if statement and isinstance(node, ast.stmt | ast.expr):
        yield scope, statement, node
    for field, value in ast.iter_fields(node):
        for child in () if field in _NOT_BEHAVIOUR else value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield from _walk(child, scope, statement)


def _changes(node: ast.stmt | ast.expr) -> Iterator[ast.stmt | ast.expr]:
    match node:
        case ast.Compare(ops=ops):
            for index, op in enumerate(ops):
                yield _with(node, ops=[*ops[:index], _SWAPS[type(op)](), *ops[index + 1 :]])
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in _SWAPS:
            yield _with(node, op=_SWAPS[type(op)]())
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield operand
        case ast.IfExp(body=body, orelse=orelse):
            yield _with(node, body=orelse, orelse=body)
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield ast.Constant(value + 1)
        case ast.Call(func=ast.Name(id="min" | "max" as name)):
            yield _with(node, func=ast.Name("max" if name == "min" else "min"))
        case (
            ast.Expr(value=ast.Call())
            | ast.Assign(targets=[ast.Attribute() | ast.Subscript()])
            | ast.Return(value=None)
        ):
            yield ast.Pass()


def _with(node: ast.stmt | ast.expr, **fields: object) -> ast.stmt | ast.expr:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _brief(node: ast.AST) -> str:
    text = ast.unparse(node)
    return text if len(text) <= 90 else f"{text[:87]}..."
