"""Products with a matrix whose rows lie scattered over a flat array, and may overlap."""

from typing import NamedTuple

import numpy as np
from numba import njit

from nnbook._kernels.compiling import index, jit
from nnbook._kernels.simd import (
    ACCUMULATORS,
    VECTOR_BYTES,
    add_vector,
    copy_vector,
    lanes,
    zero_accumulators,
)

CHUNK = 256  # rows of a source that stay in the cache while every target reads them
TARGETS = 64  # rows of a target that read a group of vectors before the next is fetched
GROUP = 5  # vectors of a row that are summed at once; at most ACCUMULATORS


class Scattered(NamedTuple):
    """The matrix A[i, k] = values[rows[i] + columns[k]]."""

    values: np.ndarray
    rows: np.ndarray
    columns: np.ndarray


@jit()
def aligned_zeros(size: int, dtype: np.dtype) -> np.ndarray:
    """Zeros that begin a line of the cache, so that fewer vectors straddle two."""
    space = np.zeros(size + VECTOR_BYTES, dtype)
    skip = -np.int64(space.ctypes.data) % VECTOR_BYTES // space.itemsize
    return space[skip : skip + size]


@njit(inline="always")
def _add_rows(
    sums: np.ndarray, A: Scattered, i: int, B: np.ndarray, start: int, step: int
) -> None:
    """sums += (rows of A from i) · B, whose row k is the vector at start + k · step."""
    (x, rows, columns), L = A, lanes(B)
    for k in range(len(columns)):
        for r in range(ACCUMULATORS):
            row = rows[index(min(i + r, len(rows) - 1))]
            add_vector(sums, r * L, x[index(row + columns[k])], B, start + k * step)


@jit(nogil=True)
def multiply(
    A: Scattered, slots: np.ndarray, W: np.ndarray, b: np.ndarray
) -> np.ndarray:
    """Wx + b for each x = A[i, slots[j]], in the order of i and then j, all flattened.

    A row of A holds one or more inputs x, and `slots` lists the columns of each.
    """
    x, rows, columns = A
    width, K, L = len(slots) * len(W), len(columns), lanes(x)
    # For each vector of outputs: their biases, then their weights for each column of A.
    panels = aligned_zeros(-(-width // L) * (K + 1) * L, x.dtype)
    for f in range(width):
        j, filter_ = divmod(f, len(W))
        panel = panels[f // L * (K + 1) * L + f % L :: L]
        panel[0] = b[filter_]
        for k in range(W.shape[1]):
            panel[index(1 + slots[j, k])] = W[filter_, k]
    # The last group of rows, and its last vector, may run past the end.
    out = np.empty((len(rows) + ACCUMULATORS) * width + L, x.dtype)
    for i in range(0, len(rows), ACCUMULATORS):
        # In this order, a vector that overhangs its row spoils only what is yet to come.
        for f in range((width - 1) // L * L, -1, -L):
            sums, start = zero_accumulators(x), f * (K + 1)
            for r in range(ACCUMULATORS):
                copy_vector(sums, r * L, panels, start)
            _add_rows(sums, A, i, panels, start + L, L)
            for r in range(ACCUMULATORS):
                copy_vector(out, (i + r) * width + f, sums, r * L)
    return out[: len(rows) * width]


@jit(nogil=True)
def multiply_transposed(A: Scattered, D: np.ndarray) -> np.ndarray:
    """AᵀD, for a contiguous D."""
    x, rows, columns = A
    K, width, L = len(columns), D.shape[1], lanes(x)
    out = np.zeros(
        (K + ACCUMULATORS, width + L), x.dtype
    )  # the last rows and vector overhang
    for first in range(0, len(rows), CHUNK):
        transposed = Scattered(x, columns, rows[first : first + CHUNK])
        B = D[first:].ravel()
        if len(B) < CHUNK * width + L:  # the last vector would overhang D
            B = np.concatenate((B, np.zeros(L, B.dtype)))
        for f in range(0, width, L):
            for k in range(0, K, ACCUMULATORS):
                sums = zero_accumulators(x)
                _add_rows(sums, transposed, k, B, f, width)
                for r in range(ACCUMULATORS):
                    add_vector(out, (k + r) * (width + L) + f, 1, sums, r * L)
    return out[:K, :width]


@njit(inline="always")
def _list_wanted(
    found: np.ndarray, ends: np.ndarray, wanted: np.ndarray, top: int, first: int
) -> int:
    """Row top + t wants found[ends[t] : ends[t + 1]] of a chunk. Returns the rows listed."""
    count, listed = 0, min(TARGETS, len(wanted) - top)
    for t in range(listed):
        for s in range(index(first), index(min(first + CHUNK, wanted.shape[1]))):
            found[index(count)] = s  # a branch here would be mispredicted
            count += wanted[index(top + t), s]
        ends[t + 1] = count
    return listed


@jit(nogil=True)
def add_multiples(
    target: Scattered, D: np.ndarray, wanted: np.ndarray, source: Scattered
) -> None:
    """target += D · source, from the wanted entries of D.

    Here a column is a whole vector. Both matrices have as many, a multiple of GROUP.
    """
    y, x, L = target.values, source.values, lanes(source.values)
    found, ends = np.empty(TARGETS * CHUNK + 1, np.uint32), np.zeros(TARGETS + 1, index)
    for first in range(0, D.shape[1], CHUNK):
        for top in range(0, len(D), TARGETS):
            listed = _list_wanted(found, ends, wanted, top, first)
            for c in range(0, len(source.columns), GROUP):
                for t in range(listed):
                    if ends[t] == ends[t + 1]:
                        continue
                    sums = zero_accumulators(x)
                    for n in range(ends[t], ends[t + 1]):
                        factor, row = D[index(top + t), found[n]], source.rows[found[n]]
                        for r in range(GROUP):
                            at = row + source.columns[index(c + r)]
                            add_vector(sums, r * L, factor, x, at)
                    for r in range(GROUP):
                        at = target.rows[index(top + t)] + target.columns[index(c + r)]
                        add_vector(y, at, 1, sums, r * L)
