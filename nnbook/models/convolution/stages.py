"""From a network's parameters to its stages, each of convolution, activation and pooling."""

import math
from typing import Any, NamedTuple

import numpy as np

from nnbook.core.grid import Grid
from nnbook.core.memory import require_memory
from nnbook.models.backpropagation import Dense
from nnbook.models.convolution.layers import Activate, Convolution
from nnbook.models.convolution.pooling import POOLINGS
from nnbook.models.convolution.windows import Shape


class Plan(NamedTuple):
    filters: int
    kernel: int
    stride: int
    padding: int
    pool: int

    def output(self, shape: Shape) -> Shape:
        grid = Grid(self.kernel, self.stride, self.padding)
        height, width = (grid.count(side) // self.pool for side in shape[:2])
        if min(height, width) < 1:
            raise ValueError(
                f"ConvNet: nothing is left of maps of {shape[0]} × {shape[1]} after {self}. "
                f"Use fewer stages, a smaller kernel or pool, or more padding."
            )
        return height, width, self.filters


def default_filters(height: int, width: int) -> list[int]:
    """16, 32, 64, 64, …: a stage for each halving until the maps have at most 80 cells."""
    halvings = math.ceil(math.log(height * width / 80, 4))
    depth = max(1, min(halvings, int(math.log2(min(height, width)))))
    return [min(16 * 2**stage, 64) for stage in range(depth)]


def plan_stages(model: Any, height: int, width: int) -> list[Plan]:
    """One plan for each stage, from parameters that may be one number or a list."""
    values = {name: getattr(model, name) for name in Plan._fields}
    if model.filters is None:
        values["filters"] = default_filters(height, width)
    if min(height, width) == 1:  # no square fits a single line of pixels
        values["pool"] = 1
    if model.padding is None:
        values["padding"] = np.floor_divide(model.kernel, 2)
    depth = np.size(values["filters"])
    for name, value in values.items():
        if np.shape(value) not in ((), (depth,)):
            raise ValueError(
                f"ConvNet: {name} must be one number, or one for each of the {depth} "
                f"stages, not {value!r}."
            )
    columns = [np.broadcast_to(value, depth).tolist() for value in values.values()]
    return list(map(Plan, *columns))


def new_stage(
    plan: Plan,
    shape: Shape,
    activation: str,
    pooling: str,
    rng: np.random.Generator,
    dtype: np.dtype,
) -> list[Any]:
    """The untrained layers of one stage, for maps of this shape."""
    height, width, planes = shape
    window = plan.kernel**2 * planes
    batch = 128 * height * width * (2 * planes + 3 * plan.filters)
    require_memory(
        batch + 5 * window * plan.filters,
        f"Training {plan}",
        "Lower filters, or set max_pixels.",
        dtype.itemsize,
    )
    start = Dense.random((plan.filters, window), activation, 1, rng, dtype)
    W = start.W.reshape(plan.filters, plan.kernel, plan.kernel, planes)
    convolution = Convolution(W, start.b, plan.stride, plan.padding)
    activate, pool = Activate(activation), POOLINGS[pooling](plan.pool)
    # An increasing function commutes with max, and has less to do after it.
    return (
        [convolution, pool, activate]
        if pooling == "max"
        else [convolution, activate, pool]
    )
