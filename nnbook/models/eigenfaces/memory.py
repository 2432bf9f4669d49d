"""The linear autoassociative memory: one layer that answers a pattern with itself."""

from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from nnbook.core.inputs import new_inputs, training_inputs
from nnbook.core.parameters import COUNT, Allowed, check_parameters, one_of
from nnbook.core.subspaces import orthonormal_basis
from nnbook.core.tags import keeps_float32
from nnbook.models.eigenfaces.pca import centred


def hebb_keys(A: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """W = Σ aaᵀ / ‖a‖² over the rows a of A, as the two factors of W = PᵀQ."""
    squares = (A**2).sum(axis=1, keepdims=True)
    return A, np.divide(A, squares, out=np.zeros_like(A), where=squares > 0)


def projection_keys(A: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """W = UᵀU, where the rows of U are an orthonormal basis for the rows of A."""
    U = orthonormal_basis(A, len(A))
    return U, U


RULES = {"projection": projection_keys, "hebb": hebb_keys}


class AutoassociativeMemory(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """x̂ = μ + W(x − μ), with W set so that stored patterns come back as themselves.

    W is kept as two thin factors, never as an n × n matrix. It cleans a pattern only
    if far fewer patterns are stored than each has values.

    Parameters
    ----------
    rule : {"projection", "hebb"}
        The projection rule is exact for any patterns. Hebb's has crosstalk, since
        centred patterns are never all orthogonal.
    """

    _allowed: ClassVar[dict[str, Allowed]] = {"rule": one_of(*RULES)}
    image_shape_: tuple[int, ...] | None

    def __init__(self, rule: str = "projection") -> None:
        self.rule = rule

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Store the patterns."""
        check_parameters(self, self._allowed)
        rows = training_inputs(self, X)
        self.mean_, A, _ = centred(rows)
        self._P, self._Q = (part.astype(rows.dtype) for part in RULES[self.rule](A))
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        """One pass through the layer, with one row for each example."""
        A = new_inputs(self, X) - self.mean_
        return self.mean_ + A @ self._Q.T @ self._P

    def recall(
        self, probes: ArrayLike, known: ArrayLike | None = None, passes: int = 50
    ) -> np.ndarray:
        """The memory's answer to one pattern or many, in the shape in which they came.

        `known` is True for the values that can be trusted. The others, which may be NaN,
        start at the mean and are replaced by the answer, `passes` times over.
        """
        check_is_fitted(self)
        shape = np.shape(probes)
        rows_of_pixels = len(shape) == 2 and shape[1] == self.mean_.size
        single = len(shape) == 1 or (
            len(shape) == 2 and bool(self.image_shape_) and not rows_of_pixels
        )
        stack = np.asarray(probes)[None] if single else probes
        if known is None:
            if np.isnan(np.asarray(stack, dtype=float)).any():
                raise ValueError("The probe contains NaN. Pass known=~np.isnan(probe).")
            return self.transform(stack).reshape(shape)
        if self.rule != "projection":
            raise ValueError(
                "`known` needs rule='projection'; Hebb's passes would explode."
            )
        if not COUNT.accepts(passes):
            raise ValueError(f"passes must be {COUNT.description}, not {passes!r}.")
        trusted = np.broadcast_to(np.asarray(known, dtype=bool), np.shape(stack))
        A = new_inputs(self, np.where(trusted, stack, 0)) - self.mean_
        trusted = trusted.reshape(A.shape)
        answer = np.zeros_like(A)
        for _ in range(passes):
            answer = np.where(trusted, A, answer) @ self._Q.T @ self._P
        return (self.mean_ + answer).reshape(shape)

    def __sklearn_tags__(self) -> Any:
        return keeps_float32(super().__sklearn_tags__())
