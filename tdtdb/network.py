"""A network with one hidden layer of rectified units, whose output is a probability."""

from dataclasses import dataclass

import numpy as np

from tdtdb.arrays import Floats

_BLOCK = 64  # rows; products this small stay on one thread, so the sums are the same on any number of them


@dataclass(frozen=True)
class Network:
    hidden: Floats  # a row for each input, then the biases
    output: Floats  # a weight for each hidden unit, then the bias

    def __call__(self, inputs: Floats, prior: Floats | float = 0) -> Floats:
        """A probability for each row. `prior` is added to the log odds."""
        rows, width = inputs.shape
        blocks = np.ones((-(-rows // _BLOCK), _BLOCK, width + 1), np.float32)
        blocks.reshape(-1, width + 1)[:rows, :-1] = inputs
        logit = np.maximum(blocks @ self.hidden, 0) @ self.output[:-1] + self.output[-1]
        return (1 + np.tanh((logit.ravel()[:rows].astype(float) + prior) / 2)) / 2

    @classmethod
    def from_lists(cls, layers: list[list]) -> "Network":
        return cls(*(np.array(layer, np.float32) for layer in layers))

    def as_lists(self) -> list[list]:
        return [layer.astype(float).round(4).tolist() for layer in (self.hidden, self.output)]
