"""Chapter 11: admitting the members of a small group, and nobody else."""

from nnbook.models.doorkeeper.door import Doorkeeper
from nnbook.models.doorkeeper.threshold import threshold_for

__all__ = ["Doorkeeper", "threshold_for"]
