"""SIMD arithmetic on short vectors of numbers, for compiled loops that keep sums in registers.

Numba vectorises a loop over an array, but stores every partial sum to memory. These
functions name the vector operations, which LLVM then fits to the processor. They take
flat arrays, and check no bounds. No other file uses Numba's internals.
"""

from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.registry import cpu_target

# Each takes a typing context first, which its callers do not pass.
intrinsic: Any = extending.intrinsic

# A vector is two registers, and ACCUMULATORS vectors leave room to work. Numba files its cache
# under the processor's features, so compiled code always agrees on these numbers.
*_, _FEATURES = cpu_target.target_context.codegen().magic_tuple()
VECTOR_BYTES, ACCUMULATORS = (128, 10) if "+avx512f" in _FEATURES else (64, 5)


def _lanes(array: Any) -> int:
    return VECTOR_BYTES * 8 // array.dtype.bitwidth


def _vector(context: Any, builder: Any, kind: Any, value: Any, index: Any) -> Any:
    """The address of value[index], as that of a whole vector."""
    if isinstance(kind, types.Array):
        value = context.make_array(kind)(context, builder, value).data
    vector = ir.VectorType(context.get_value_type(kind.dtype), _lanes(kind))
    return builder.bitcast(builder.gep(value, [index]), vector.as_pointer())


@intrinsic
def lanes(_: Any, array: Any) -> Any:
    """How many of this array's numbers make a vector."""
    return types.intp(array), lambda *_: cgutils.intp_t(_lanes(array))


@intrinsic
def zero_accumulators(_: Any, like: Any) -> Any:
    """Vectors of zeros, which stay in registers if every index into them is fixed."""

    def build(context: Any, builder: Any, *_: Any) -> Any:
        number = context.get_value_type(like.dtype)
        vectors = ir.ArrayType(ir.VectorType(number, _lanes(like)), ACCUMULATORS)
        space = cgutils.alloca_once(builder, vectors)
        builder.store(vectors(None), space)
        return builder.bitcast(space, number.as_pointer())

    return types.CPointer(like.dtype)(like), build


@intrinsic
def copy_vector(_: Any, y: Any, i: Any, x: Any, j: Any) -> Any:
    """y[i:] = x[j:], for one vector."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> None:
        source = builder.load(_vector(context, builder, x, *values[2:]), align=1)
        builder.store(source, _vector(context, builder, y, *values[:2]), align=1)

    return types.none(y, types.intp, x, types.intp), build


@intrinsic
def add_vector(_: Any, y: Any, i: Any, a: Any, x: Any, j: Any) -> Any:
    """y[i:] += a · x[j:], for one vector."""

    def build(context: Any, builder: Any, _: Any, values: Any) -> None:
        target = _vector(context, builder, y, *values[:2])
        source = builder.load(_vector(context, builder, x, *values[3:]), align=1)
        first = builder.insert_element(source, values[2], cgutils.int32_t(0))
        everywhere = ir.VectorType(cgutils.int32_t, _lanes(x))(None)
        factor = builder.shuffle_vector(first, first, everywhere)
        term = builder.fmul(factor, source, flags=["contract"])
        total = builder.fadd(builder.load(target, align=1), term, flags=["contract"])
        builder.store(total, target, align=1)

    return types.none(y, types.intp, y.dtype, x, types.intp), build
