"""The package's source, as a listing that a reader can paste into a cell and run.

It needs `import numpy as np`, and the functions and classes that it calls but does not
show. The other imports and the constants that it uses are put in front of it.
"""

import ast
import inspect
import sys
import textwrap
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Any


def listing(*things: Any) -> str:
    """The source of these functions, classes and methods. A method comes with its class."""
    imports: dict[str, None] = {}
    pieces: dict[str, None] = {}
    for owner, group in groupby(things, _owner):
        first, *rest = group
        if isinstance(owner, type) and owner is not first:
            source = _class_with(owner, {method.__name__ for method in (first, *rest)})
        else:
            source = textwrap.dedent(inspect.getsource(first))
        if first.__module__.startswith("nnbook."):
            for needed in _preliminaries(source, first.__module__):
                is_import = needed.startswith(("import ", "from "))
                (imports if is_import else pieces)[needed] = None
        pieces[source.rstrip()] = None
    return "\n\n\n".join(filter(None, [_merged(imports), *pieces])) + "\n"


def _merged(imports: Iterable[str]) -> str:
    """Import statements in their usual order, with one for each module."""
    ordered = sorted(imports, key=lambda line: (line.startswith("from"), line))
    lines = []
    for _, same in groupby(ordered, lambda line: line.split()[:2]):
        first, *rest = same
        lines.append(", ".join([first, *(line.split()[-1] for line in rest)]))
    return "\n".join(lines)


def _owner(thing: Any) -> Any:
    """The class of one of the package's methods. Anything else stands by itself."""
    outer, _, name = thing.__qualname__.partition(".")
    ours = thing.__module__.startswith("nnbook.") and name.isidentifier()
    return getattr(sys.modules[thing.__module__], outer) if ours else thing


def _class_with(kind: type, methods: set[str]) -> str:
    """The class with only its fields, these methods, and those that they use."""
    source = inspect.getsource(kind)
    lines, (tree,) = source.splitlines(), ast.parse(source).body
    assert isinstance(tree, ast.ClassDef)
    defined = {n.name: n for n in tree.body if isinstance(n, ast.FunctionDef)}
    waiting = list(methods | {"__init__"} & defined.keys())
    for name in waiting:
        for node in ast.walk(defined[name]):
            match node:
                case ast.Attribute(ast.Name("self"), used) if used in defined:
                    waiting += {used} - set(waiting)

    def text(node: Any) -> str:
        start = min(
            each.lineno for each in (node, *getattr(node, "decorator_list", ()))
        )
        return "\n".join(lines[start - 1 : node.end_lineno])

    fields = [text(n) for n in tree.body if isinstance(n, ast.AnnAssign)]
    head = [*lines[: tree.lineno], *(f for f in fields if "ClassVar" not in f)]
    return "\n\n".join(
        ["\n".join(head), *(text(defined[n]) for n in defined if n in waiting)]
    )


def _preliminaries(source: str, module: str) -> Iterator[str]:
    """The imports and the constants that this source uses, each after what it needs."""
    names = (n.id for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Name))
    for name in dict.fromkeys(names):
        home, statement = _definition(name, module)
        if statement and statement != source and name != "np":
            yield from _preliminaries(statement, home)
            yield statement


@cache
def _definition(name: str, module: str) -> tuple[str, str | None]:
    """Where a constant or a foreign name is defined, and the statement that does it."""
    source = inspect.getsource(sys.modules[module])
    for node in ast.parse(source).body:
        match node:
            case ast.ImportFrom(str(home), names) if name in [n.name for n in names]:
                if home.startswith("nnbook."):
                    return _definition(name, home)
                return module, f"from {home} import {name}"
            case ast.Import([imported]) if name == (imported.asname or imported.name):
                return module, ast.unparse(node)
            case ast.Assign([target]) | ast.AnnAssign(target):
                if name in ast.unparse(target).strip("()").split(", "):
                    lines = source.splitlines()[node.lineno - 1 : node.end_lineno]
                    return module, "\n".join(lines)
    return module, None
