"""The radial basis network: centres first, then a linear layer, then perhaps tuning."""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_array, check_is_fitted

from nnbook.core.distances import distinct_rows, first_distinct
from nnbook.core.inputs import new_inputs, training_inputs
from nnbook.core.memory import blocks, require_memory
from nnbook.core.optimizers import Optimizer
from nnbook.core.parameters import (
    COUNT,
    FLAG,
    POSITIVE,
    Allowed,
    one_of,
    random_generator,
)
from nnbook.core.scaling import Scale
from nnbook.core.training import Learner, Report
from nnbook.models.backpropagation import Dense, squared_error
from nnbook.models.backpropagation.descent import Descent
from nnbook.models.backpropagation.layers import run
from nnbook.models.backpropagation.objectives import squared_error_goal
from nnbook.models.radial_basis.layer import Radial
from nnbook.models.radial_basis.least_squares import (
    RIDGES,
    ridge_regression,
)
from nnbook.models.radial_basis.replicates import Places, resolution_of
from nnbook.models.radial_basis.selection import (
    best_columns,
    neighbour_widths,
    single_is_enough,
    validated_count,
)
from nnbook.models.self_learning import k_means, spread_centres

USUAL_CENTRES = 500
OVERLAPS = (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64)
METHODS = one_of("k-means", "random", "orthogonal")


class RadialNetwork(Learner):
    _allowed: ClassVar[dict[str, Allowed]] = {
        "n_centers": COUNT.or_none(),
        "centers": Allowed(
            f"{METHODS.description}, or an array of centres",
            lambda v: METHODS.accepts(v) or np.ndim(v) >= 2,
        ),
        "width": POSITIVE.or_none(),
        "overlap": POSITIVE.or_none(),
        "normalize": FLAG,
        "ridge": POSITIVE.or_none(),
        "training": one_of("least-squares", "gradient", "tuning"),
        "learning_rate": POSITIVE,
        "batch_size": COUNT.or_none(),
        "max_epochs": COUNT.or_none(),
        "rescale": FLAG,
    }

    def __init__(
        self,
        n_centers: int | None = None,
        *,
        centers: Any = "k-means",
        width: float | None = None,
        overlap: float | None = None,
        normalize: bool = False,
        ridge: float | None = None,
        training: str = "least-squares",
        learning_rate: float = 0.03,
        batch_size: int | None = None,
        max_epochs: int | None = None,
        rescale: bool = True,
        random_state: Any = None,
    ) -> None:
        self.n_centers = n_centers
        self.centers = centers
        self.width = width
        self.overlap = overlap
        self.normalize = normalize
        self.ridge = ridge
        self.training = training
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.max_epochs = max_epochs
        self.rescale = rescale
        self.random_state = random_state

    def _targets(self, X: np.ndarray, y: Any) -> np.ndarray:
        raise NotImplementedError

    def _epochs(self, X: Any, y: Any) -> Iterator[Report]:
        X = training_inputs(self, X)
        Y, rng = self._targets(X, y), random_generator(self.random_state)
        self._scale = Scale.of(self, X)
        X = self._scale.apply(X)
        # The bias is the mean target, which is then the answer far from every centre.
        C, b = self._centres(X, Y, rng).astype(float), Y.mean(axis=0)
        hidden = self._hidden_layer(C, X, Y - b, rng)
        if self.training == "gradient":
            W = np.zeros((Y.shape[1], hidden.size))
        else:
            if X.dtype == np.float32 and single_is_enough(hidden, len(X), self.ridge_):
                hidden = hidden.astype(X.dtype)
            parts = (
                (hidden.forward(X[part]).astype(float, copy=False), Y[part] - b)
                for part in blocks(len(X), 128)
            )
            W = ridge_regression(parts, self.ridge_)
        self.layers_: list[Any] = [hidden, Dense(W, b, "linear")]
        if self.training == "least-squares":
            self.converged_ = True
            yield {"centers": hidden.size}
            return
        descent = self._descent(X.dtype, rng)
        examples = X, Y.astype(X.dtype), np.arange(len(X))
        if self.max_epochs:
            losses = descent.epochs(examples, self.max_epochs)
        else:
            losses = descent.to_the_end(examples, squared_error_goal(Y))
        yield from ({"loss": loss} for loss in losses)
        self.converged_ = True

    def _descent(self, dtype: np.dtype, rng: np.random.Generator) -> Descent:
        hidden, output = self.layers_
        hidden = hidden.astype(dtype)
        hidden.frozen = frozen = self.training == "gradient"
        C, log_h, W, b = (
            hidden.C,
            hidden.log_h,
            *(a.astype(dtype) for a in output.parameters),
        )
        self.layers_ = [hidden, Dense(W, b, "linear")]
        # Each kind of parameter steps in proportion to its own natural size.
        weight = (10 if frozen else 1) / np.sqrt(len(C))
        sizes = [np.exp(log_h).mean() / np.sqrt(C.shape[1]), 0.1, weight, weight]
        parameters = [C, log_h, W, b][2 * frozen :]
        steps = [float(self.learning_rate * size) for size in sizes[2 * frozen :]]
        optimizer = Optimizer("adam", parameters, steps, 0)
        return Descent(self.layers_, squared_error, optimizer, rng, self.batch_size)

    def _centres(
        self, X: np.ndarray, Y: np.ndarray, rng: np.random.Generator
    ) -> np.ndarray:
        if not isinstance(self.centers, str):
            C = check_array(
                np.reshape(self.centers, (len(self.centers), -1)),
                order="C",
                input_name="centers",
            )
            if C.shape[1] != X.shape[1]:
                raise ValueError(
                    f"centers have {C.shape[1]} inputs, and X has {X.shape[1]}."
                )
            if self.n_centers not in (None, len(C)):
                raise ValueError(f"n_centers={self.n_centers}, but {len(C)} are given.")
            return self._scale.apply(C.astype(X.dtype))
        count, order = self.n_centers or USUAL_CENTRES, rng.permutation(len(X))
        wanted = count if self.centers == "random" else max(1000, 3 * count)
        different = first_distinct(X, order, wanted)
        if (self.n_centers or 1) > len(different):
            raise ValueError(
                f"n_centers={self.n_centers} is more than the {len(different)} different "
                f"examples (n_samples={len(X)})."
            )
        require_memory(
            12 * count * min(count, len(different)),
            f"A layer of {count:,} centres",
            "Lower n_centers.",
        )
        if self.centers == "orthogonal":
            return different[: max(USUAL_CENTRES, 2 * count)]  # the candidates
        if self.centers == "random" or count >= len(different):
            return different[:count]
        return k_means(X, spread_centres(different, count, rng), 10)

    def _hidden_layer(
        self, C: np.ndarray, X: np.ndarray, Y: np.ndarray, rng: np.random.Generator
    ) -> Radial:
        sample = rng.permutation(len(X))[: max(2000, 4 * len(C))]
        X, Y = X[sample], Y[sample]
        # With nothing left to choose, the examples need not be compared.
        settled = self.ridge and self.width
        resolution = 0 if settled else resolution_of(X, Y)
        if self.width:
            choices = [np.full(len(C), float(self.width))]
        else:
            spacing = neighbour_widths(C, resolution=resolution)
            choices = [k * spacing for k in self._overlaps()]
        layer = self._best(
            [Radial(C, np.log(h), self.normalize) for h in choices], X, Y, resolution
        )
        if self._selects():
            unique = distinct_rows(np.column_stack([X, Y]))
            X, Y = X[unique], Y[unique]
            Phi = layer.forward(X)
            kept = best_columns(Phi, Y, self.n_centers or validated_count(Phi, Y))
            layer = self._best(
                [Radial(C[kept], layer.log_h[kept], self.normalize)], X, Y, resolution
            )
        return layer

    def _selects(self) -> bool:
        return isinstance(self.centers, str) and self.centers == "orthogonal"

    def _overlaps(self) -> tuple[float, ...]:
        if self.overlap:
            return (self.overlap,)
        if self._selects():  # the few that are kept must cover for the rest
            return OVERLAPS[2:]
        # Wide bumps need huge weights that cancel, which descent cannot handle.
        return OVERLAPS if self.training == "least-squares" else OVERLAPS[:3]

    def _best(
        self, layers: list[Radial], X: np.ndarray, Y: np.ndarray, resolution: float
    ) -> Radial:
        """The layer, narrowest first, and `ridge_` with the least leave-one-out error."""
        if self.ridge and len(layers) == 1:
            self.ridge_ = self.ridge
            return layers[0]
        places = Places.of(X, Y, resolution)
        lowest = 0 if self.training == "least-squares" else 0.01  # as in `_overlaps`
        ridges = [self.ridge] if self.ridge else [r for r in RIDGES if r >= lowest]
        least, best = np.inf, 0
        for k, layer in enumerate(layers):
            errors = places.errors(layer, ridges)
            if errors.min() < 0.99 * least:  # a wider layer has to earn its place
                least, best, self.ridge_ = errors.min(), k, ridges[errors.argmin()]
            elif k > best + 1:
                break
        if not self.ridge:  # the fit itself will count the copies
            self.ridge_ *= round(len(X) / places.counts.sum())
        return layers[best]

    @property
    def centers_(self) -> np.ndarray:
        """One row for each radial neuron, in X's own units."""
        check_is_fitted(self)
        return self._scale.undo(self.layers_[0].C.copy())

    @property
    def widths_(self) -> np.ndarray:
        """The width of each radial neuron, in rescaled units."""
        check_is_fitted(self)
        return np.exp(self.layers_[0].log_h)

    def _prepare(self, X: np.ndarray) -> np.ndarray:
        X = X.astype(np.result_type(X, self.layers_[0].C), copy=False)
        farthest = np.cbrt(
            np.finfo(X.dtype).max
        )  # a squared distance must not overflow
        return np.clip(self._scale.apply(X), -farthest, farthest)

    def _outputs(self, X: ArrayLike) -> np.ndarray:
        rows = new_inputs(self, X)
        return self._respond(rows).astype(rows.dtype)

    def _respond(self, rows: np.ndarray) -> np.ndarray:
        return run(self.layers_, rows, self._prepare)

    def activity(self, X: ArrayLike) -> np.ndarray:
        """The output of each radial neuron for each example."""
        rows = new_inputs(self, X)
        return run(self.layers_[:1], rows, self._prepare).astype(rows.dtype)
