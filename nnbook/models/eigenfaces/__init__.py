"""Chapter 5: networks whose target is their own input."""

from nnbook._lazy import lazy

__getattr__, __dir__, __all__ = lazy(
    __name__,
    rules="hebb_keys oja_epoch principal_axes projection_keys sanger_epoch scan "
    "strangeness",
    estimators="AutoassociativeMemory Eigenfaces",
    learners="Autoencoder HebbianPCA",
)
