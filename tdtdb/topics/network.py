"""A network with one hidden layer, whose output is a probability."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from tdtdb.arrays import Floats

WEIGHTS = files("tdtdb.topics").joinpath("model.json")
_BLOCK = 128  # rows; products this small stay on one thread, so the sums are the same on any number of them


@dataclass(frozen=True)
class Network:
    hidden: Floats  # a row for each input, then the biases
    output: Floats  # a weight for each hidden unit, then the bias

    def __call__(self, inputs: Floats) -> Floats:
        rows, width = inputs.shape
        blocks = np.ones((-(-rows // _BLOCK), _BLOCK, width + 1), np.float32)
        blocks.reshape(-1, width + 1)[:rows, :-1] = inputs
        logit = np.maximum(blocks @ self.hidden, 0) @ self.output[:-1] + self.output[-1]
        return (1 + np.tanh(logit.ravel()[:rows].astype(float) / 2)) / 2


@dataclass(frozen=True)
class Model:
    edge: Network  # whether two stories are on one event
    offer: Network  # whether a story or a group belongs in a topic

    @staticmethod
    @cache
    def shipped() -> "Model":
        stored = json.loads(WEIGHTS.read_bytes())
        return Model(*(Network(*(np.array(layer, np.float32) for layer in stored[n])) for n in ("edge", "offer")))

    def as_json(self) -> str:
        layers = {name: (net.hidden, net.output) for name, net in (("edge", self.edge), ("offer", self.offer))}
        return json.dumps({name: [v.astype(float).round(5).tolist() for v in both] for name, both in layers.items()})
