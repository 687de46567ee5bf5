"""Fits a small network to weighted examples whose targets are chances, by Adam."""

import numpy as np

from tdtdb.arrays import Floats
from tdtdb.topics.network import Network

_STEPS, _BATCH, _RATE = 4000, 512, 0.01


def fit(inputs: Floats, targets: Floats, weights: Floats, units: int, decay: float, seed: int = 0) -> Network:
    """Examples are drawn in proportion to their weights. The inputs' scaling is folded into the result."""
    random = np.random.default_rng(seed)
    drawn = random.permutation(random.choice(len(targets), _STEPS * _BATCH, p=weights / weights.sum()))
    mean, scale = inputs[drawn[:50_000]].mean(0), inputs[drawn[:50_000]].std(0) + 1e-3
    scaled = np.column_stack([(inputs - mean) / scale, np.ones(len(inputs))]).astype(np.float32)
    hidden = random.normal(0, scaled.shape[1] ** -0.5, (scaled.shape[1], units)).astype(np.float32)
    output = random.normal(0, units**-0.5, units + 1).astype(np.float32)
    moments = [(np.zeros_like(values), np.zeros_like(values)) for values in (hidden, output)]
    for step, rows in enumerate(drawn.reshape(_STEPS, _BATCH), 1):
        batch = scaled[rows]
        active = np.maximum(batch @ hidden, 0)
        chance = (1 + np.tanh((active @ output[:-1] + output[-1]) / 2)) / 2
        error = ((chance - targets[rows]) / _BATCH).astype(np.float32)
        slopes = batch.T @ (error[:, None] * output[:-1] * (active > 0)), np.append(error @ active, error.sum())
        for values, slope, (first, second) in zip((hidden, output), slopes, moments, strict=True):
            slope[:-1] += decay * values[:-1]
            first += 0.1 * (slope - first)
            second += 0.001 * (slope**2 - second)
            values -= _RATE * (1 - step / _STEPS) * first / (np.sqrt(second / (1 - 0.999**step)) + 1e-8)
    folded = hidden[:-1] / scale[:, None]
    return Network(np.vstack([folded, hidden[-1] - mean @ folded]).astype(np.float32), output)
