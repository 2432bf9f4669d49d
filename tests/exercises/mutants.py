"""Every program that differs from a given one by a single small slip."""

import ast
import copy

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
COMPARISONS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
CONFUSED = [
    ("min", "max"),
    ("argmin", "argmax"),
    ("sum", "mean"),
    ("any", "all"),
    ("zeros", "ones"),
    ("zeros_like", "ones_like"),
    ("nanmedian", "nanmean"),
    ("nanmedian", "median"),
    ("tanh", "sin"),
]


def edited(node, **fields):
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def confusions(name):
    return [b if a == name else a for a, b in CONFUSED if name in (a, b)]


def slips(node, variables):
    """What might be written in place of this node."""
    if type(getattr(node, "op", None)) in OPERATORS:
        yield from (edited(node, op=op()) for op in OPERATORS[type(node.op)])
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(name, ast.Load()):
            others = (
                sorted(variables - {name}) if name in variables else confusions(name)
            )
            yield from (edited(node, id=other) for other in others)
        case ast.Attribute(value, "T") | ast.UnaryOp(_, value):
            yield value
        case ast.Attribute(_, name):
            yield from (edited(node, attr=other) for other in confusions(name))
        case ast.BinOp(left, op, right):
            yield from (left, right)
            if isinstance(op, ast.Sub | ast.Div | ast.Pow | ast.MatMult):
                yield edited(node, left=right, right=left)
        case ast.Compare(_, [op]):
            yield from (edited(node, ops=[other()]) for other in COMPARISONS[type(op)])
        case ast.AugAssign(target, _, value):
            yield from (ast.Assign([target], value, lineno=0), ast.Pass())
        case ast.Expr():
            yield ast.Pass()
        case ast.Tuple([first, second], ast.Load()) | ast.List([first, second]):
            yield edited(node, elts=[second, first])
        case ast.Call(function, arguments, keywords):
            if len(arguments) == 1:  # a forgotten abs, sqrt, sort, …
                yield arguments[0]
            if isinstance(function, ast.Attribute) and not arguments:
                yield function.value
            if len(arguments) == 2:
                yield edited(node, args=arguments[::-1])
            if keywords:
                yield edited(node, keywords=keywords[:-1])


def variants(node, variables):
    """Copies of a tree with one slip anywhere in it."""
    yield from slips(node, variables)
    for field, value in ast.iter_fields(node):
        if isinstance(value, ast.AST):
            yield from (edited(node, **{field: v}) for v in variants(value, variables))
        elif isinstance(value, list):
            for k, child in enumerate(value):
                for variant in variants(child, variables):
                    yield edited(
                        node, **{field: [*value[:k], variant, *value[k + 1 :]]}
                    )


def bound_names(tree):
    for node in ast.walk(tree):
        match node:
            case ast.arg(name) | ast.Name(name, ast.Store()):
                yield name


def mutants(source):
    """Each mutant's source, with the line in which it differs."""
    tree = ast.parse(source)
    variables = set(bound_names(tree)) - {"_"}
    original = ast.unparse(tree).splitlines()
    for code in dict.fromkeys(map(ast.unparse, variants(tree, variables))):
        for old, new in zip(original, code.splitlines(), strict=True):
            if old != new:
                yield code, new.strip()
