"""Chapter 7: neurons that multiply their inputs."""

from nnbook._lazy import lazy

__getattr__, __dir__, __all__ = lazy(
    __name__,
    rules="PiSigma complex_moments count_terms displacement_sums hu_moments "
    "multiply_out product_terms separable_share triangle_sums zernike_moments "
    "zernike_polynomials",
    estimators="HigherOrderClassifier InvariantHONN MomentFeatures PiSigmaClassifier",
)
