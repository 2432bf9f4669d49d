"""Which global names each cell of a notebook binds, and which it takes from another."""

import ast
import builtins
import dis
from types import CodeType


def _read_within(code):
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _read_within(step.argval)


def bound_and_taken(source):
    """The names that a cell binds, those that it imports, and those that it must find."""
    imported = {
        (alias.asname or alias.name).split(".")[0]
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    bound, taken, later = set(), set(), set()
    for step in dis.get_instructions(compile(source, "cell", "exec")):
        if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            bound.add(step.argval)
        elif step.opname == "LOAD_NAME" and step.argval not in bound:
            taken.add(step.argval)
        elif isinstance(step.argval, CodeType):
            later |= set(_read_within(step.argval))
    return bound - imported, imported, (taken | (later - bound)) - set(vars(builtins))


def clashes(cells):
    """For each name that crosses from one cell to another, the several that bind it."""
    found = {
        k: bound_and_taken(c.source)
        for k, c in enumerate(cells)
        if c.cell_type == "code"
    }
    crossing = set().union(*(taken for *_, taken in found.values()))
    importer = {n: [k] for k, (_, names, _) in found.items() for n in names}
    binders = {
        n: importer.get(n, []) + [k for k, (bound, *_) in found.items() if n in bound]
        for n in crossing
    }
    return {name: where for name, where in sorted(binders.items()) if len(where) > 1}
