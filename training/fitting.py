"""Fits a network to weighted examples, and writes the file of weights."""

import json
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from tdtdb.arrays import Bools, Features, Floats, Ints
from tdtdb.network import Network, standardised

_RATES = np.linspace(0.01, 0, 12, endpoint=False)  # of learning, in one stage after another


@dataclass(frozen=True)
class Recipe:
    members: int  # the network is the mean of so many, each fitted alone
    units: int  # of each member
    steps: int
    batch: int
    decay: float


@dataclass
class Examples:
    features: list[Features] = field(default_factory=list)
    chances: list[Floats] = field(default_factory=list)
    weights: list[Floats] = field(default_factory=list)

    def add(self, features: Features, rows: Ints, chances: Floats | Bools, weights: Floats) -> None:
        """Some rows of the features, with the right output and the weight of each."""
        self.features.append({name: values[rows].astype(np.float32) for name, values in features.items()})
        self.chances.append(chances.astype(float))
        self.weights.append(weights)

    def fit(self, recipe: Recipe, random: np.random.Generator) -> Network:
        features: dict[str, Any] = {
            name: np.concatenate([some[name] for some in self.features]) for name in self.features[0]
        }
        chances, weights = np.concatenate(self.chances), np.concatenate(self.weights)
        known = [values[~np.isnan(values)].astype(float) for values in features.values()]
        mean, spread = np.array([(of.mean(), of.std() + 0.01) if len(of) else (0, 1) for of in known], np.float32).T
        values = standardised(features, mean, spread, len(chances)).T.copy()
        members = [_member(values, chances, weights / weights.sum(), recipe, random) for _ in range(recipe.members)]
        hidden, bias, output, last = (np.concatenate(parts, axis=-1) for parts in zip(*members, strict=True))
        names = {name: row for row, name in enumerate(features)}
        return Network(
            names, np.column_stack([mean, spread, hidden]), bias, np.append(output, last.sum()) / len(members)
        )


def _member(
    values: Floats, chances: Floats, shares: Floats, recipe: Recipe, random: np.random.Generator
) -> list[Floats]:
    """Examples are drawn in proportion to their weights, and their outcomes by their chances."""
    size = -(-recipe.steps // len(_RATES)) * recipe.batch
    network = MLPClassifier(
        (recipe.units,), alpha=recipe.decay * recipe.batch, batch_size=recipe.batch, max_iter=1, shuffle=False
    ).set_params(warm_start=True, random_state=random.integers(1 << 31))
    for rate, rows in zip(_RATES, random.choice(len(shares), (len(_RATES), size), p=shares), strict=True):
        outcomes = random.random(size) < chances[rows]
        outcomes[:2] = False, True  # a classifier must see both
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.set_params(learning_rate_init=rate).fit(values[rows], outcomes)
        for layer in network.coefs_:
            layer[abs(layer) < 1e-6] = 0  # on their way to denormal numbers, which are a hundred times slower
    return [network.coefs_[0], network.intercepts_[0], network.coefs_[1][:, 0], network.intercepts_[1]]


def mean_of(one: Network, other: Network) -> Network:
    """The network whose log odds are the mean of theirs. `other` may lack some inputs."""
    shared = [one.names[name] for name in other.names]
    (mean, spread), (other_mean, other_spread) = one.inputs[shared, :2].T, other.inputs[:, :2].T
    weights, added = other.inputs[:, 2:] / other_spread[:, None], np.zeros((len(one.names), len(other.bias)))
    added[shared] = weights * spread[:, None]
    bias = np.append(one.bias, other.bias + (mean - other_mean) @ weights)
    output = np.concatenate([one.output[:-1], other.output[:-1], one.output[-1:] + other.output[-1:]])
    return Network(one.names, np.hstack([one.inputs, added]), bias, output / 2)


def write_weights(file: Path, networks: dict[str, Network], data: dict[str, str]) -> None:
    """`data` has the checksum of each file that they were trained on."""
    stored = {"trained on": data, "networks": {name: _as_json(network) for name, network in networks.items()}}
    file.write_text(json.dumps(stored, separators=(",", ":")) + "\n", encoding="utf-8")


def _as_json(network: Network) -> dict[str, Any]:
    inputs, bias, output = (of.astype(float).round(4).tolist() for of in (network.inputs, network.bias, network.output))
    return {"inputs": dict(zip(network.names, inputs, strict=True)), "bias": bias, "output": output}
