"""Arithmetic on short strips of numbers, for compiled loops that keep sums in registers.

Numba vectorises a loop over an array, but stores every partial sum to memory. These
functions name the vector operations, which LLVM then fits to the processor. They take
flat arrays, and check no bounds. After changing this file, run `make clean`.
"""

from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.registry import cpu_target

# Each takes a typing context first, which its callers do not pass.
intrinsic: Any = extending.intrinsic

# A strip is two registers, and HELD strips leave room to work. Numba files its cache
# under the processor's features, so compiled code always agrees on these numbers.
*_, _FEATURES = cpu_target.target_context.codegen().magic_tuple()
STRIP_BYTES, HELD = (128, 10) if "+avx512f" in _FEATURES else (64, 5)


def _lanes(array: Any) -> int:
    return STRIP_BYTES * 8 // array.dtype.bitwidth


def _strip(context: Any, builder: Any, kind: Any, value: Any, index: Any) -> Any:
    """The address of value[index], as that of a whole strip."""
    if isinstance(kind, types.Array):
        value = context.make_array(kind)(context, builder, value).data
    strip = ir.VectorType(context.get_value_type(kind.dtype), _lanes(kind))
    return builder.bitcast(builder.gep(value, [index]), strip.as_pointer())


@intrinsic
def lanes(_: Any, array: Any) -> Any:
    """How many of this array's numbers make a strip."""
    return types.intp(array), lambda *_: cgutils.intp_t(_lanes(array))


@intrinsic
def held_zeros(_: Any, like: Any) -> Any:
    """HELD strips of zeros, which stay in registers if every index into them is fixed."""

    def build(context: Any, builder: Any, *_: Any) -> Any:
        number = context.get_value_type(like.dtype)
        strips = ir.ArrayType(ir.VectorType(number, _lanes(like)), HELD)
        space = cgutils.alloca_once(builder, strips)
        builder.store(strips(None), space)
        return builder.bitcast(space, number.as_pointer())

    return types.CPointer(like.dtype)(like), build


@intrinsic
def copy_strip(_: Any, y: Any, i: Any, x: Any, j: Any) -> Any:
    """y[i:] = x[j:], for one strip."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> None:
        source = builder.load(_strip(context, builder, x, *values[2:]), align=1)
        builder.store(source, _strip(context, builder, y, *values[:2]), align=1)

    return types.none(y, types.intp, x, types.intp), build


@intrinsic
def add_strip(_: Any, y: Any, i: Any, a: Any, x: Any, j: Any) -> Any:
    """y[i:] += a · x[j:], for one strip."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> None:
        target = _strip(context, builder, y, *values[:2])
        source = builder.load(_strip(context, builder, x, *values[3:]), align=1)
        first = builder.insert_element(source, values[2], cgutils.int32_t(0))
        everywhere = ir.VectorType(cgutils.int32_t, _lanes(x))(None)
        factor = builder.shuffle_vector(first, first, everywhere)
        term = builder.fmul(factor, source, flags=["contract"])
        total = builder.fadd(builder.load(target, align=1), term, flags=["contract"])
        builder.store(total, target, align=1)

    return types.none(y, types.intp, y.dtype, x, types.intp), build
