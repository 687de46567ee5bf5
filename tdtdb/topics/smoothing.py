"""Equations 5 and 6 of Spitters & Kraaij, and the two-stage mix of both.

Each gives log(P(term | story) / P(term | B)) = g + k, where g is 0 for a term that the story lacks.
"""

import numpy as np

from tdtdb.arrays import Floats, Ints
from tdtdb.settings import Settings


def g(settings: Settings, count: Ints | Floats, length: Ints | Floats, background: Floats) -> Floats:
    mu, lambda_ = _prior_and_mix(settings)
    return np.log1p((1 - lambda_) * count / ((mu + lambda_ * length) * background))


def k(settings: Settings, length: Ints | Floats) -> Floats:
    mu, lambda_ = _prior_and_mix(settings)
    length = np.maximum(length, 1)
    return np.log((mu + lambda_ * length) / (mu + length))


def _prior_and_mix(settings: Settings) -> tuple[float, float]:
    """Two-stage smoothing is Dirichlet's with λ = 0, and Jelinek-Mercer's with μ = 0."""
    mu = 0.0 if settings.smoothing == "jelinek-mercer" else settings.mu
    return mu, 0.0 if settings.smoothing == "dirichlet" else settings.lambda_
