"""Where the windows of a layer lie on its input."""

from typing import NamedTuple


class Grid(NamedTuple):
    """The windows' side, the step between them, and the zeros around the input."""

    side: int
    stride: int = 1
    padding: int = 0

    def count(self, length: int) -> int:
        """How many windows fit along a map of this length."""
        return (length + 2 * self.padding - self.side) // self.stride + 1
