"""Chapter 5's coders against scikit-learn's PCA and PyTorch."""

from collections.abc import Callable, Iterator

import numpy as np
from sklearn.decomposition import PCA

from benchmarks.pytorch import STEP, torch_network
from benchmarks.race import Entrant, Race, dense_products, estimator
from nnbook import Autoencoder, Eigenfaces, data
from nnbook._kernels.matrices import leading_eigenvectors


def explained(X: np.ndarray) -> Callable[[np.ndarray], float]:
    return lambda rebuilt: float(1 - ((rebuilt - X) ** 2).mean() / X.var(axis=0).mean())


def principal_components(job: str, X: np.ndarray, m: int) -> Race:
    solvers = [
        "randomized",
        "arpack",
        "covariance_eigh" if len(X) > X.shape[1] else "full",
    ]
    peers = {
        f"scikit-learn, {solver}": Entrant(
            estimator(PCA(m, svd_solver=solver, random_state=0), (X,), X).fit,
            lambda pca: pca.inverse_transform(pca.transform(X)),
        )
        for solver in solvers
    }
    ours = estimator(Eigenfaces(m), (X,), X, "reconstruct")
    A = X if len(X) > X.shape[1] else X.T
    return Race(
        f"Eigenfaces, {m} components",
        job,
        ours,
        peers,
        explained(X),
        1e-4,
        lambda: leading_eigenvectors(A.T @ A, m),
    )


def autoencoder(
    job: str, X: np.ndarray, hidden: tuple[int, ...], batch: int, epochs: int
) -> Race:
    ours = Autoencoder(
        10, hidden, learning_rate=STEP, batch_size=batch, max_epochs=epochs
    )
    ours.set_params(anneal=False, rescale=False, initial_gain=0.5, random_state=0)
    # The gain above gives about the size of PyTorch's initial weights.
    sizes = [X.shape[1], *hidden, 10, *hidden[::-1], X.shape[1]]
    peers = {
        "PyTorch": torch_network(
            sizes, (X, X), X, epochs, batch, linear=[len(hidden) + 1]
        )
    }
    name = "Autoencoder, " + "–".join(map(str, [*hidden, 10]))
    return Race(
        name,
        job,
        estimator(ours, (X,), X, "reconstruct"),
        peers,
        explained(X),
        0.02,
        dense_products(sizes, batch, epochs * len(X) // batch),
    )


def races() -> Iterator[Race]:
    faces = data.load_faces()[0]
    small = data.shrink(faces, 4).reshape(400, -1)
    digits = data.load_mnist("train", 20_000)[0].reshape(-1, 784)
    yield principal_components("400 faces, 28 × 23", small, 40)
    yield principal_components("400 faces, 112 × 92", faces.reshape(400, -1), 100)
    yield principal_components("20,000 digits", digits, 50)
    yield autoencoder(
        "400 faces, batch 16, 50 epochs", small - small.mean(axis=0), (), 16, 50
    )
    yield autoencoder("20,000 digits, batch 128, 2 epochs", digits, (256, 64), 128, 2)
