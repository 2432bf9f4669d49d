"""Which tasks one neuron can do, decided exactly by linear programming."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linprog
from sklearn.utils.validation import check_X_y

from nnbook.models.formal_neuron.rules import Neuron

MOST_INPUTS_COUNTED = 5  # six inputs have 7,828,354 monotone functions to test


def find_neuron(X: ArrayLike, y: ArrayLike) -> Neuron | None:
    """A neuron that fires for just the rows of X where y is 1, or None if none can."""
    X, fires = _two_sides(X, y)
    origin, unit = X.mean(axis=0), np.ptp(X, axis=0)
    unit[unit == 0] = 1  # the solver's tolerances assume inputs of about size 1
    augmented = np.column_stack([(X - origin) / unit, np.ones(len(X))])
    result = linprog(  # no objective: any (w, b) with ±(w·x + b) ≥ 1 will do
        c=np.zeros(augmented.shape[1]),
        A_ub=np.where(fires, -1, 1)[:, None] * augmented,
        b_ub=-np.ones(len(X)),
        bounds=(None, None),
    )
    if result.status == 2:  # proved infeasible
        return None
    if not result.success:
        raise RuntimeError(f"Separability could not be decided: {result.message}")
    w = result.x[:-1] / unit
    return Neuron(w, result.x[-1] - w @ origin)


def _two_sides(X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    rows, labels = check_X_y(X, y, dtype=float)
    if not (set(labels) <= {0, 1} or set(labels) <= {-1, 1}):
        raise ValueError("y must be 0/1, ±1 or booleans, such as `labels == 'mine'`.")
    return rows, labels == 1


def monotone_functions(n: int) -> list[np.ndarray]:
    """The truth tables of n inputs in which raising an input never lowers the output."""
    if n == 0:
        return [np.array([0]), np.array([1])]
    halves = product(monotone_functions(n - 1), repeat=2)
    return [np.concatenate([low, high]) for low, high in halves if (low <= high).all()]


def count_threshold_functions(n: int) -> int:
    """How many Boolean functions of n inputs one neuron can compute.

    Negating the inputs that have negative weights makes any such function monotone.
    So only monotone functions need testing, and one that depends on k of its inputs
    stands for 2^k functions.
    """
    if n not in range(1, MOST_INPUTS_COUNTED + 1):
        raise ValueError(f"n must be from 1 to {MOST_INPUTS_COUNTED}, not {n!r}.")
    X = np.array(list(product((0, 1), repeat=n)))
    return sum(
        2 ** sum(bool((y[column == 0] != y[column == 1]).any()) for column in X.T)
        for y in monotone_functions(n)
        if find_neuron(X, y)
    )
