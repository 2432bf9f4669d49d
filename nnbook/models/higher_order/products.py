"""Products of inputs as features, and the single layer that reads them."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import ArrayLike

from nnbook.core.memory import require_memory
from nnbook.models.backpropagation import Dense
from nnbook.models.higher_order.base import OneLayerClassifier

MOST_TERMS = 1_000_000


def count_terms(n: int, order: int) -> int:
    """How many products of one to `order` factors n inputs have, repeats allowed."""
    return math.comb(n + order, order) - 1


def require_few_terms(n: int, order: int) -> int:
    if (terms := count_terms(n, order)) > MOST_TERMS:
        raise ValueError(
            f"order={order} on {n:,} inputs makes {terms:,} terms, and the limit is "
            f"{MOST_TERMS:,}. Reduce the inputs first, as with Eigenfaces(40), or use "
            f"PiSigmaClassifier, whose size grows only in proportion to the order."
        )
    return terms


def product_terms(X: ArrayLike, order: int) -> np.ndarray:
    """x₁, …, xₙ, then x₁x₁, x₁x₂, …, xₙxₙ, and so on up to `order` factors."""
    inputs = np.atleast_2d(X).T  # one row a term, so that each is written in one sweep
    n = len(inputs)
    terms = np.empty(
        (require_few_terms(n, order), inputs.shape[1]),
        np.result_type(inputs, np.float32),
    )
    terms[:n] = inputs
    multiply_out(terms, n, order)
    return terms.T


@njit(cache=True)
def multiply_out(terms: np.ndarray, n: int, order: int) -> None:
    """Below the first n rows, write their products of up to `order` factors."""
    starts, end = np.arange(n), n
    for _ in range(order - 1):
        stop = end
        for j in range(n):  # x_j times each shorter term that begins with x_j or later
            first, starts[j] = starts[j], end
            for shorter in range(first, stop):
                for i in range(terms.shape[1]):
                    terms[end, i] = terms[j, i] * terms[shorter, i]
                end += 1


def separable_share(N: int, d: int) -> float:
    """Cover's theorem: the share of the labellings of N points that d weights can learn."""
    return sum(math.comb(N - 1, k) for k in range(d)) / 2 ** int(N - 1)


@dataclass
class Products:
    """A first layer with nothing to learn, which the backward pass never reaches."""

    order: int
    size: int
    gains: np.ndarray | None = None  # a factor for each term
    parameters = ()

    def forward(self, X: np.ndarray) -> np.ndarray:
        terms = product_terms(X, self.order)
        return (
            terms if self.gains is None else np.multiply(terms, self.gains, out=terms)
        )


def order_gains(n: int, order: int) -> np.ndarray:
    """A factor for each term, smaller the more terms its order has.

    Adam moves every weight at one speed, so the many products would otherwise learn
    the examples by heart before the few inputs had had their say.
    """
    up_to = np.array([count_terms(n, k) for k in range(1, order + 1)])
    gains = np.sqrt(up_to[-1] / n) * (n / up_to) ** 0.9
    return np.repeat(gains, np.diff(up_to, prepend=0))


class HigherOrderClassifier(OneLayerClassifier):
    """One layer of neurons that read the inputs and their products.

    More than a million terms are refused. The terms are computed a batch at a time.

    Parameters
    ----------
    order : int
        The most factors in a product.

    Its other parameters mean what they do in `MLPClassifier`.
    """

    def _new_layers(
        self, X: np.ndarray, Y: np.ndarray, rng: np.random.Generator
    ) -> list[Any]:
        terms, K = require_few_terms(X.shape[1], self.order), Y.shape[1]
        require_memory(
            5 * K * terms, f"Training {K * terms:,} weights", "Lower order.", X.itemsize
        )
        # With no hidden layer there is no symmetry to break, so the weights start at 0.
        output = Dense(np.zeros((K, terms), X.dtype), np.zeros(K, X.dtype), "linear")
        if self.learning_rate:
            return [Products(self.order, terms), output]
        gains = order_gains(X.shape[1], self.order).astype(X.dtype)
        return [Products(self.order, terms, gains), output]
