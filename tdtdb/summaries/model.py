"""The learned scorer: two small networks, trained by benchmarks/train_summaries.py."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from tdtdb.arrays import Floats
from tdtdb.summaries.reading import Columns

WEIGHTS = files("tdtdb.summaries").joinpath("weights.json")
_BLOCK = 64  # rows multiplied at once: too few for BLAS to use threads, which could change the last digit
_FURTHEST = 4  # standard deviations; an input beyond them is unlike anything in training


@dataclass(frozen=True)
class Network:
    """One hidden layer of rectified units over standardised inputs. A NaN input counts as the mean."""

    inputs: list[str]
    mean: Floats
    spread: Floats
    hidden: Floats  # a row for each input, and one for the bias
    output: Floats  # a weight for each hidden unit, and the bias

    def standardised(self, columns: Columns) -> Floats:
        values = (np.array([columns[name] for name in self.inputs], np.float32).T - self.mean) / self.spread
        values[np.isnan(values)] = 0
        return values.clip(-_FURTHEST, _FURTHEST, out=values)

    def __call__(self, columns: Columns, prior: Floats | float = 0) -> Floats:
        """A probability for each row. `prior` is added to the log odds."""
        values = self.standardised(columns)
        size, width = values.shape
        blocks = np.ones((-(-size // _BLOCK), _BLOCK, width + 1), np.float32)
        blocks.reshape(-1, width + 1)[:size, :width] = values
        logits = (np.maximum(blocks @ self.hidden, 0) @ self.output[:-1]).ravel()[:size] + self.output[-1]
        return 1 / (1 + np.exp(-logits.astype(float) - prior))


@dataclass(frozen=True)
class Model:
    useful: Network  # the chance that a sentence is on an event
    novel: Network  # the chance, if it is, that it is on one not yet told


@cache
def shipped() -> Model:
    return Model(**{name: _network(**parts) for name, parts in json.loads(WEIGHTS.read_bytes()).items()})


def _network(inputs: list[str], **arrays: Any) -> Network:
    return Network(inputs, **{name: np.array(values, np.float32) for name, values in arrays.items()})
