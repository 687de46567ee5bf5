"""Fits one network of the sentence scorer."""

from dataclasses import replace

import numpy as np

from tdtdb.arrays import Bools, Floats
from tdtdb.summaries.model import Network
from tdtdb.summaries.reading import Columns

MEMBERS, UNITS = 4, 12  # the network is the mean of this many, each with so many hidden units
STEPS, BATCH, RATE = 1500, 256, 0.01


def fit(columns: Columns, truth: Bools, weights: Floats, decay: float, random: np.random.Generator) -> Network:
    """Minimise the weighted log loss, with weight `decay`, by Adam. The weights are rounded as they are shipped."""
    table = np.array(list(columns.values()), float)
    mean, spread = _rounded(np.nanmean(table, axis=1)), _rounded(np.nanstd(table, axis=1) + 0.01)
    network = Network(list(columns), mean, spread, np.empty(0), np.empty(0))
    values = np.column_stack([network.standardised(columns), np.ones(len(truth), np.float32)])
    members = [_descend(values, truth, weights / weights.sum(), decay, random) for _ in range(MEMBERS)]
    hidden, output, bias = (np.concatenate(parts, axis=-1) for parts in zip(*members, strict=True))
    return replace(network, hidden=_rounded(hidden), output=_rounded(np.append(output, bias.sum()) / MEMBERS))


def _descend(values: Floats, truth: Bools, chances: Floats, decay: float, random: np.random.Generator) -> list[Floats]:
    starts = (random.normal(0, 0.08, (values.shape[1], UNITS)), random.normal(0, 0.3, UNITS), np.zeros(1))
    hidden, output, bias = parts = [start.astype(np.float32) for start in starts]
    means, squares = [np.zeros_like(part) for part in parts], [np.zeros_like(part) for part in parts]
    for step, rows in enumerate(random.choice(len(truth), (STEPS, BATCH), p=chances)):
        batch = values[rows]
        units = np.maximum(batch @ hidden, 0)
        error = (1 / (1 + np.exp(-(units @ output + bias))) - truth[rows]) / BATCH
        slopes = (
            batch.T @ (error[:, None] * output * (units > 0)) + decay * hidden,
            error @ units + decay * output,
            error.sum(keepdims=True),
        )
        for part, slope, mean, square in zip(parts, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            part -= RATE * (1 - step / STEPS) * mean / (np.sqrt(square) + 1e-7)
            part[abs(part) < 1e-12] = 0  # denormal numbers are a hundred times slower
    return parts


def _rounded(values: Floats) -> Floats:
    return values.round(3).astype(np.float32)
