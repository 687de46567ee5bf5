"""The learned sentence scorer: two small networks, trained by benchmarks/train_summaries.py."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from tdtdb.arrays import Floats
from tdtdb.network import Network
from tdtdb.summaries.reading import Columns

WEIGHTS = files("tdtdb.summaries").joinpath("model.json")
_FURTHEST = 4  # standard deviations; an input beyond them is unlike anything in training

Scales = dict[str, tuple[float, float]]  # each input's mean and standard deviation


def standardised(columns: Columns, scales: Scales) -> Floats:
    """A NaN input counts as the mean."""
    mean, spread = np.array(list(scales.values()), np.float32).T
    values = (np.array([columns[name] for name in scales], np.float32).T - mean) / spread
    values[np.isnan(values)] = 0
    return values.clip(-_FURTHEST, _FURTHEST, out=values)


@dataclass(frozen=True)
class Scorer:
    scales: Scales
    network: Network

    def __call__(self, columns: Columns, prior: Floats | float = 0) -> Floats:
        return self.network(standardised(columns, self.scales), prior)


@dataclass(frozen=True)
class Model:
    useful: Scorer  # the chance that a sentence is on an event
    novel: Scorer  # the chance, if it is, that it is on one not yet told

    def as_json(self) -> str:
        parts = {name: [scorer.scales, scorer.network.as_lists()] for name, scorer in vars(self).items()}
        return json.dumps(parts, separators=(",", ":"))


@cache
def shipped() -> Model:
    stored = json.loads(WEIGHTS.read_bytes()).items()
    return Model(**{name: Scorer(scales, Network.from_lists(layers)) for name, (scales, layers) in stored})
