"""The loss of a batch, as a mean over its examples, and its slope ∂L/∂o."""

from collections.abc import Callable

import numpy as np
from scipy.special import entr

from nnbook.core.activations import softmax
from nnbook.core.stopping import Goal

Objective = Callable[[np.ndarray, np.ndarray], tuple[float, np.ndarray]]


def squared_error(outputs: np.ndarray, Y: np.ndarray) -> tuple[float, np.ndarray]:
    """L = ½‖o − y‖², with slope o − y."""
    errors = outputs - Y
    return float(np.vdot(errors, errors)) / (2 * len(Y)), errors / len(Y)


def cross_entropy(S: np.ndarray, Y: np.ndarray) -> tuple[float, np.ndarray]:
    """L = −Σ y ln p for p = softmax(s), with slope p − y."""
    p, log_total = softmax(S)
    return float(log_total.sum() - np.vdot(Y, S)) / len(Y), (p - Y) / len(Y)


def squared_error_goal(Y: np.ndarray) -> Goal:
    guessing = float(Y.var(axis=0).sum() or 1) / 2  # the loss of answering the mean
    return Goal(enough=guessing / 5000, negligible=guessing / 250, poor=guessing / 20)


def cross_entropy_goal(Y: np.ndarray) -> Goal:
    least, guessing = float(entr(Y[0]).sum()), float(entr(Y.mean(axis=0)).sum())
    # Smoothed targets can be overshot, so the loss never comes to rest right on them.
    enough = guessing / (300 if least else 2000)
    return Goal(least, enough, negligible=guessing / 100, poor=(least + guessing) / 2)
