"""Both ways of reading windows, against a matrix that is written out in full."""

import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, reject
from hypothesis import strategies as st
from numpy.lib.stride_tricks import sliding_window_view

from nnbook.core.grid import Grid
from nnbook.models.convolution.strips import HELD
from nnbook.models.convolution.windows import Windows
from nnbook.models.neocognitron.windows import as_maps, windows
from tests.project import ROOT

# Large enough for several strips in a line, several of filters, and several chunks.
shapes = st.tuples(*(st.integers(1, most) for most in (4, 12, 12, 17)))
grids = st.builds(Grid, st.integers(1, 5), st.integers(1, 3), st.integers(0, 5))
filters = st.integers(1, 9) | st.integers(1, 70)
dtypes = st.sampled_from([np.float32, np.float64])
shares = st.sampled_from([0, 0.1, 1])


def whole_numbers(shape, dtype=float, share=1):
    """Their sums are exact in any order."""
    rng = np.random.default_rng(shape)
    return (rng.integers(-9, 10, shape) * (rng.random(shape) < share)).astype(dtype)


def written_out(maps, grid):
    if min(map(grid.count, maps.shape[1:3])) < 1:
        reject()
    side, stride, padding = grid
    padded = np.pad(maps, [(0, 0), (padding, padding), (padding, padding), (0, 0)])
    view = sliding_window_view(padded, (side, side, maps.shape[3]), axis=(1, 2, 3))
    view = view[:, ::stride, ::stride]
    return view.reshape(*view.shape[:3], -1)


@given(shapes, grids)
def test_the_neocognitrons_windows(shape, grid):
    maps = whole_numbers(shape)
    expected, found = written_out(maps, grid), windows(maps, grid)
    assert not found.flags.writeable
    assert np.array_equal(as_maps(found, len(maps)), expected)


@given(shapes, grids, filters, dtypes)
def test_weighing_each_window(shape, grid, count, dtype):
    maps = whole_numbers(shape, dtype)
    A = written_out(maps, grid)
    W, b = whole_numbers((count, A.shape[3])), whole_numbers((count,))
    sums = Windows(maps, grid).weigh(W, b)
    assert sums.dtype == dtype
    assert np.array_equal(sums, A @ W.T + b)


@given(shapes, grids, filters, dtypes, shares)
def test_summing_multiples_of_windows(shape, grid, count, dtype, share):
    maps = whole_numbers(shape, dtype)
    A = written_out(maps, grid).reshape(-1, grid.side**2 * shape[3])
    D = whole_numbers((len(A), count), dtype, share)
    assert np.array_equal(D.T @ Windows(maps, grid), D.T @ A)


@given(shapes, grids, filters, dtypes, shares)
def test_adding_to_windows_where_they_overlap(shape, grid, count, dtype, share):
    maps = whole_numbers(shape, dtype)
    numbers = 1 + np.arange(maps.size).reshape(shape)  # 0 is the padding
    cells = written_out(numbers, grid).reshape(-1, grid.side**2 * shape[3])
    D = whole_numbers((len(cells), count), dtype, share)
    W = whole_numbers((count, cells.shape[1]))
    added = np.bincount(cells.ravel(), (D @ W).ravel(), maps.size + 1)[1:]
    target = Windows(maps, grid)
    target.add_product(D, W)
    assert np.array_equal(target.maps, maps + added.reshape(shape))


@pytest.mark.parametrize("share", [0.1, 1])
@pytest.mark.parametrize(("planes", "count"), [(1, 1), (1, 6), (3, 70), (33, 33)])
def test_gradients_over_many_chunks(planes, count, share):
    maps, grid = whole_numbers((5, 16, 16, planes), np.float32), Grid(5, 1, 2)
    A = written_out(maps, grid).reshape(5 * 256, -1)
    D = whole_numbers((count, len(A)), np.float32, share)
    assert np.array_equal(D @ Windows(maps, grid), D @ A)


@pytest.mark.skipif(HELD == 5, reason="this processor has the narrow strips already")
def test_all_of_this_with_the_strips_of_other_processors(tmp_path):
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-k", "not other_processors", __file__],
        cwd=ROOT,
        env=os.environ | generic,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout


def test_maps_of_any_type_and_order_are_read_and_not_changed():
    maps = whole_numbers((2, 5, 6, 3), int).transpose(0, 2, 1, 3)[:, ::-1]
    maps.flags.writeable = False
    W, b = whole_numbers((2, 27)) / 4, np.ones(2)
    found = Windows(maps, Grid(3)).weigh(W, b)
    assert np.array_equal(found, Windows(1.0 * maps.copy(), Grid(3)).weigh(W, b))


@pytest.mark.parametrize("grid", [Grid(5), Grid(1, 1, -1), Grid(1, -1)])
def test_a_grid_that_does_not_fit_is_refused(grid):
    with pytest.raises(ValueError, match="No window"):
        Windows(np.ones((1, 4, 4, 1)), grid)


def test_a_narrow_integer_stride_does_not_overflow():
    maps, W = whole_numbers((1, 4, 4, 64)), np.ones((1, 64))
    sums = Windows(maps, Grid(1, np.int8(2))).weigh(W, np.zeros(1))
    assert np.array_equal(sums, maps[:, ::2, ::2].sum(axis=3, keepdims=True))


def test_filters_for_other_planes_are_refused():
    with pytest.raises(ValueError, match=r"need shape \(2, 18\), not \(2, 9\)"):
        Windows(np.ones((1, 4, 4, 2)), Grid(3)).weigh(np.ones((2, 9)), np.ones(2))
