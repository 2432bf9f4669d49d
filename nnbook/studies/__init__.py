"""The long experiments behind "Published results". Run `python -m nnbook.studies`."""

from nnbook._lazy import lazy

__getattr__, __dir__, __all__ = lazy(
    __name__,
    catalogue="STUDIES",
    comparison="contenders",
    records="recorded recorded_means report run_and_record",
    robustness="CHANGES tolerance",
    study="mean_and_spread",
)
