"""All that exists only for speed. `fast(rule)` gives the rule's own answers, sooner.

It runs the same code, in which each loop below has been compiled and each primitive
replaced by its fast form. Numba is imported only when one of those is needed, and with
NUMBA_DISABLE_JIT=1 every rule runs as it stands.
"""

from functools import cache
from importlib import import_module
from types import FunctionType
from typing import Any, TypeVar

Rule = TypeVar("Rule")

# Rules that Numba compiles as they stand. Most are sequential by definition.
LOOPS = {
    *(
        "perceptron_epoch",
        "multiclass_epoch",
        "count_mistakes",
        "rewound",
        "average_in",
    ),
    *("gradient_rule.<locals>.epoch", "search_rule.<locals>.epoch"),
    *("learn_series", "winner", "competitive_epoch", "kohonen_epoch", "leaders"),
    *("oja_epoch", "sanger_epoch", "multiply_out", "triangle_sums", "pupil"),
    *("flip", "asynchronous_sweep", "synchronous_sweep", "dense_sweep"),
}
# Rules for whole arrays that treat each weight alike, and so become one pass.
UPDATES = {"sgd", "momentum", "adam"}
# The primitives, by the module here that has a fast form of the same name.
FAST_FORMS = {
    "vectors": ("dot", "add_to", "move_towards", "squared_distance"),
    "columns": ("mean_and_variance", "exceptions", "write_rescaled"),
    "matrices": ("squared_distances", "leading_eigenvectors", "solve_positive"),
    "windows": ("convolve_maps", "filter_gradient", "input_gradient"),
    "pooling": ("square_sums", "square_maxima", "to_winners"),
    "resampling": ("read_moved",),
    "storage_rules": ("storkey",),
    "competition": ("compete",),
}


def fast(rule: Rule) -> Rule:
    """A function, a layer or a list of layers, made fast. Layers share their weights."""
    if isinstance(rule, FunctionType):
        return _fast_function(rule)
    if isinstance(rule, list):
        return [fast(layer) for layer in rule]  # type: ignore[return-value]
    if not type(rule).__module__.startswith("nnbook."):  # a reader's own layer
        return rule
    twin = object.__new__(_fast_class(type(rule)))  # type: ignore[arg-type]
    twin.__dict__ = vars(rule)
    return twin


@cache
def _fast_class(kind: type) -> Any:
    methods = {n: f for n, f in vars(kind).items() if isinstance(f, FunctionType)}
    return type(kind.__name__, (kind,), {n: fast(f) for n, f in methods.items()})


@cache
def _fast_function(rule: Any) -> Any:
    from nnbook._kernels import compiling

    if compiling.DISABLED or not rule.__module__.startswith("nnbook."):
        return rule
    name = rule.__qualname__
    for module, primitives in FAST_FORMS.items():
        if name in primitives:
            return getattr(import_module(f"{__name__}.{module}"), name)
    if name in UPDATES:
        return compiling.in_one_pass(rule)
    used = compiling.globals_used(rule).items()
    callees = {n: fast(f) for n, f in used if isinstance(f, FunctionType)}
    twin = compiling.rebound(rule, **callees)
    return compiling.jit()(twin) if name in LOOPS else twin
