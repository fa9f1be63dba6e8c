"""Puts every mutation into one copy of the source, each behind a test of `switch.mutation()`."""

import ast
import tomllib
from pathlib import Path
from typing import NamedTuple

SEARCH = Path(__file__).parents[2] / "kernels" / "search"
HEADERS = {ast.If: "test", ast.While: "test", ast.For: "iter"}
SIMPLE = (ast.Assign, ast.AugAssign, ast.Return, ast.Expr, ast.Raise)


class Mutation(NamedTuple):
    number: int
    module: str
    name: str
    old: str
    new: str

    def __str__(self):
        return f"{self.module}: {self.name}"


def read_mutations():
    table = tomllib.loads(Path(__file__).with_name("mutations.toml").read_text())
    rows = [(module, name, *edit) for module in table for name, edit in table[module].items()]
    return [Mutation(number, *row) for number, row in enumerate(rows, 1)]


def graft(module, mutations):
    """The source of a module of the search, with those of the mutations that belong to it."""
    source = (SEARCH / f"{module}.py").read_text()
    tree = ast.parse(source)
    sites, variants = _sites(tree, source.encode().splitlines(keepends=True)), {}
    for mutation in (mutation for mutation in mutations if mutation.module == module):
        whole = [node for node, text in sites.items() if text == mutation.old]
        found = whole or [n for n, text in sites.items() for _ in range(text.count(mutation.old))]
        if len(found) != 1:
            raise LookupError(f"mutations.toml, {mutation}: {len(found)} places match")
        text = sites[found[0]].replace(mutation.old, mutation.new)
        variants.setdefault(found[0], []).append((mutation.number, text))
    switched = ast.unparse(_Switches(variants).visit(tree))
    return f"from wordlab.kernels.switch import mutation\n{switched}\n"


def _sites(tree, lines):
    """What can be switched, with its text: simple statements, and the heads of compound ones."""
    sites = {}
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        body = function.body[1:] if ast.get_docstring(function) else function.body
        for node in (node for statement in body for node in ast.walk(statement)):
            if isinstance(node, (*SIMPLE, *HEADERS)):
                site = getattr(node, HEADERS[type(node)]) if type(node) in HEADERS else node
                *above, last = lines[site.lineno - 1 : site.end_lineno]
                text = b"".join([*above, last[: site.end_col_offset]])[site.col_offset :]
                sites[site] = text.decode()
    return sites


class _Switches(ast.NodeTransformer):
    def __init__(self, variants):
        self.variants = variants

    def visit(self, node):
        switched = self.generic_visit(node)
        for number, text in self.variants.get(node, []):
            is_on = ast.parse(f"mutation() == {number}", mode="eval").body
            if isinstance(node, ast.expr):
                switched = ast.IfExp(is_on, ast.parse(f"({text})", mode="eval").body, switched)
            else:
                switched = ast.If(is_on, ast.parse(text).body, [switched])
        return switched
