"""Holding examples out for validation, without robbing any class of its last."""

import numpy as np


def trust_in_fit(N: int) -> float:
    """The weight of the training error, beside the held-out error, among N examples.

    Hold out one row of a truth table, and no method can predict it. So with a handful of
    examples validation always prefers to learn nothing, and must not decide alone.
    """
    return (10 / N) ** 4


def stratified_order(classes: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The examples in a random order, any stretch of which has each class's share.

    One of each class is left out of it, so that it can never be held out.
    """
    by_class = np.lexsort([rng.random(len(classes)), classes])
    _, starts, counts = np.unique(
        classes[by_class], return_index=True, return_counts=True
    )
    start, count, offset = (
        np.repeat(each, counts) for each in (starts, counts, rng.random(len(counts)))
    )
    rank = np.arange(len(classes)) - start
    spare = rank < count - 1
    return by_class[spare][np.argsort(((rank + offset) / count)[spare])]


def hold_out(
    classes: np.ndarray, count: int, rng: np.random.Generator, folds: int = 1
) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each fold, the examples to train on and at most `count` others to validate on."""
    order, everything = stratified_order(classes, rng), np.arange(len(classes))
    held = [order[k * count : (k + 1) * count] for k in range(folds)]
    return [(np.delete(everything, part), part) for part in held if part.size]
