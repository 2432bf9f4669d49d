"""Reading images between their pixels."""

import numpy as np

from nnbook._kernels.compiling import jit


@jit(nogil=True, fastmath=True)
def read_moved(images: np.ndarray, moves: np.ndarray, strength: float) -> np.ndarray:
    moved, (N, height, width) = np.empty_like(images), images.shape
    index = np.uint32  # spares Numba the test for a negative index
    for n in range(N):
        image = images[n]
        for i in range(height):
            for j in range(width):
                y = min(max(i + strength * moves[n, 0, i, j], 0), height - 1)
                x = min(max(j + strength * moves[n, 1, i, j], 0), width - 1)
                top, bottom = index(y), index(min(int(y) + 1, height - 1))
                left, right = index(x), index(min(int(x) + 1, width - 1))
                a, b = image[top, left], image[top, right]
                c, d = image[bottom, left], image[bottom, right]
                above, below = a + (x - left) * (b - a), c + (x - left) * (d - c)
                moved[n, i, j] = above + (y - top) * (below - above)
    return moved
