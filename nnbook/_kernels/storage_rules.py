"""Storkey's rule a row at a time, with no temporary matrices."""

import numpy as np

from nnbook._kernels.compiling import jit
from nnbook._kernels.vectors import add_to, dot


@jit()
def storkey(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    n = X.shape[1]
    W, s = np.zeros((n, n), X.dtype), np.empty(n, X.dtype)
    for p in range(len(X)):
        x = X[p]
        for i in range(n):
            s[i] = dot(W[i], x)
        for i in range(n):
            w = W[i]
            w *= X.dtype.type(1 + 2 / n)
            add_to(w, (x[i] - s[i]) / n, x)
            add_to(w, -x[i] / n, s)
            w[i] = 0
    return W, np.zeros(n, X.dtype)
