"""Compiling a plain function from outside, with a cache that cannot go stale."""

import dis
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from itertools import chain
from numbers import Real
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

DISABLED = numba.config.DISABLE_JIT  # type: ignore[attr-defined]
# Sums may be reordered, so that they vectorise. NaN and infinity keep their meaning.
REORDER = {"reassoc", "contract"}
index = np.uint64  # spares Numba the test for a negative index
KERNEL_SOURCES = b"".join(
    map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))
)


def _with_inner(code: CodeType) -> list[CodeType]:
    inner = (_with_inner(c) for c in code.co_consts if isinstance(c, CodeType))
    return [code, *chain(*inner)]


def globals_used(function: Any) -> dict[str, Any]:
    steps = chain(*map(dis.get_instructions, _with_inner(function.__code__)))
    names = (step.argval for step in steps if step.opname == "LOAD_GLOBAL")
    return {n: function.__globals__[n] for n in names if n in function.__globals__}


def rebound(function: Any, **names: Any) -> Any:
    """A copy of the function, in which these global names mean something else."""
    code, scope = function.__code__, function.__globals__ | names
    twin = FunctionType(code, scope, None, function.__defaults__, function.__closure__)
    twin.__kwdefaults__ = function.__kwdefaults__
    return twin


def _enclosed(function: Any) -> list[Any]:
    return [cell.cell_contents for cell in function.__closure__ or ()]


def _essence(value: Any) -> Any:
    """All that decides what a function compiles to, down through all that it calls."""
    value = getattr(value, "py_func", value)
    if not isinstance(value, FunctionType):
        return repr(value) if isinstance(value, Real | str | tuple) else None
    codes = [
        (code.co_code, code.co_names, *map(_essence, code.co_consts))
        for code in _with_inner(value.__code__)
    ]
    return codes, *map(_essence, [*globals_used(value).values(), *_enclosed(value)])


def jit(**options: Any) -> Callable[[Any], Any]:
    """Numba's compiler. Alone, its cache would miss an edit to a function that is called."""

    def compile_function(function: Any) -> Any:
        key = sha256(KERNEL_SOURCES + repr(_essence(function)).encode())
        function.__qualname__ += (
            f"_{key.hexdigest()[:12]}"  # which names the cache's file
        )
        for callee in _enclosed(function):
            register_jitable(callee)
        compiler = partial(numba.njit, function, error_model="numpy", **options)
        try:
            return compiler(cache=True)
        except RuntimeError:  # there is no folder to write to
            return compiler()

    return compile_function


def in_one_pass(update: Any) -> Callable[..., None]:
    """An optimiser's update as one loop, in the weights' own precision."""

    @cache
    def loop_for(real: type) -> Callable[..., None]:
        one, code = rebound(update), update.__code__
        # As in NumPy, a constant such as 0.1 must not turn float32 into float64.
        constants = (real(c) if type(c) is float else c for c in code.co_consts)
        one.__code__ = code.replace(co_consts=tuple(constants))
        loop = rebound(_each_weight, update_one=jit(fastmath=REORDER)(one))
        loop.__qualname__ += f"_{real.__name__}"
        return jit(fastmath=REORDER)(loop)

    def update_all(w: Any, g: Any, m: Any, v: Any, gamma: float, t: int) -> None:
        if (
            w.flags.c_contiguous
            and m.flags.c_contiguous
            and w.shape == g.shape == m.shape
        ):
            loop_for(w.dtype.type)(w.ravel(), g.ravel(), m.ravel(), v.ravel(), gamma, t)
        else:
            update(w, g, m, v, gamma, t)

    return update_all


update_one: Any = None  # `in_one_pass` fills it in


def _each_weight(w: Any, g: Any, m: Any, v: Any, gamma: float, t: int) -> None:
    real = w.dtype.type
    for j in range(len(w)):
        new = update_one(w[j], g[j], m[j], v[j], real(gamma), real(t))
        m[j], v[j], w[j] = new[1], new[2], new[0]
