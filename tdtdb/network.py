"""A network with one hidden layer of rectified units, whose inputs have names and whose output is a probability."""

import json
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Any
from zlib import crc32

import numpy as np

from tdtdb.arrays import Features, Floats

_BLOCK = 64  # rows; products this small stay on one thread, so the sums are the same on any number of them
_FURTHEST = 4  # standard deviations; an input beyond them is unlike anything in training


def standardised(features: Features, mean: Floats, spread: Floats, rows: int) -> Floats:
    """A row for each feature, filled up with zeros to this length. A NaN counts as the mean."""
    values = np.zeros((len(features), rows), np.float32)
    given = values[:, : len(next(iter(features.values())))]
    for row, feature in zip(given, features.values(), strict=True):
        row[:] = feature
    given -= mean[:, None]
    given /= spread[:, None]
    values[np.isnan(values)] = 0
    return values.clip(-_FURTHEST, _FURTHEST, out=values)


@dataclass(frozen=True)
class Network:
    names: dict[str, int]  # each input's row in `inputs`
    inputs: Floats  # a row holds a mean, a standard deviation, and a weight for each unit
    bias: Floats  # of each unit
    output: Floats  # a weight for each unit, then the bias

    def __call__(self, features: Features, prior: Floats | float = 0, known: Floats | None = None) -> Floats:
        """`prior` is added to the log odds. Inputs that are not in `features` are `known` already, from `sums`."""
        units = self.sums(features)
        units += self.bias if known is None else known + self.bias
        logit = np.einsum("ij,j->i", np.maximum(units, 0, out=units), self.output[:-1]) + self.output[-1]
        return (1 + np.tanh((logit.astype(float) + prior) / 2)) / 2

    def sums(self, features: Features) -> Floats:
        """What these features add to each unit."""
        inputs = self.inputs[[self.names[name] for name in features]]
        rows = len(next(iter(features.values())))
        values = standardised(features, inputs[:, 0], inputs[:, 1], rows + -rows % _BLOCK)
        blocks = values.reshape(len(values), -1, _BLOCK).transpose(1, 2, 0)
        return (blocks @ inputs[:, 2:]).reshape(-1, len(self.bias))[:rows]

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Network:
        layers = (list(stored["inputs"].values()), stored["bias"], stored["output"])
        return cls({name: row for row, name in enumerate(stored["inputs"])}, *(np.array(x, np.float32) for x in layers))


def networks_in(file: Traversable) -> dict[str, Network]:
    return {name: Network.from_json(stored) for name, stored in json.loads(file.read_bytes())["networks"].items()}


def version_of(file: Traversable) -> str:
    """The checksum of a file of weights, whatever line ends a checkout gave it."""
    return f"{crc32(b''.join(file.read_bytes().split())):08x}"
