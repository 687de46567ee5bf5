"""Fits a network to weighted examples whose targets are chances, by Adam on the log loss."""

from dataclasses import dataclass

import numpy as np

from tdtdb.arrays import Floats
from tdtdb.network import Network

_RATE = 0.01


@dataclass(frozen=True)
class Recipe:
    members: int  # the network is the mean of so many, each fitted alone
    units: int  # of each member
    steps: int
    batch: int
    decay: float


def fit(inputs: Floats, targets: Floats, weights: Floats, recipe: Recipe, random: np.random.Generator) -> Network:
    """Examples are drawn in proportion to their weights. The inputs should be standardised."""
    values = np.column_stack([inputs, np.ones(len(inputs))]).astype(np.float32)
    members = [_descend(values, targets, weights / weights.sum(), recipe, random) for _ in range(recipe.members)]
    hidden, output, bias = (np.concatenate(parts, axis=-1) for parts in zip(*members, strict=True))
    return Network(hidden, np.append(output, bias.sum()) / recipe.members)


def _descend(
    values: Floats, targets: Floats, chances: Floats, recipe: Recipe, random: np.random.Generator
) -> list[Floats]:
    starts = (random.normal(0, 0.08, (values.shape[1], recipe.units)), random.normal(0, 0.3, recipe.units), np.zeros(1))
    hidden, output, bias = parts = [start.astype(np.float32) for start in starts]
    means, squares = [np.zeros_like(part) for part in parts], [np.zeros_like(part) for part in parts]
    for step, rows in enumerate(random.choice(len(targets), (recipe.steps, recipe.batch), p=chances)):
        batch = values[rows]
        units = np.maximum(batch @ hidden, 0)
        error = ((1 + np.tanh((units @ output + bias) / 2)) / 2 - targets[rows]).astype(np.float32) / recipe.batch
        slopes = (
            batch.T @ (error[:, None] * output * (units > 0)) + recipe.decay * hidden,
            error @ units + recipe.decay * output,
            error.sum(keepdims=True),
        )
        for part, slope, mean, square in zip(parts, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            part -= _RATE * (1 - step / recipe.steps) * mean / (np.sqrt(square) + 1e-7)
            part[abs(part) < 1e-12] = 0  # denormal numbers are a hundred times slower
    return parts
