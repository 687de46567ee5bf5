"""Linear models over named features and terms, as trained by training/editing.py."""

import json
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from tdtdb.arrays import Features, Floats, Ints

WEIGHTS = files("tdtdb.summaries").joinpath("editing.json")


@dataclass(frozen=True)
class Linear:
    bias: float
    features: dict[str, float]
    terms: Ints  # in order
    of_terms: Floats

    def odds(self, features: Features) -> Floats:
        """The log odds from the features that it has weights for."""
        return self.bias + np.sum([weight * features[name] for name, weight in self.features.items()], axis=0)

    def weights_of(self, terms: Ints) -> Floats:
        at = self.terms.searchsorted(terms)
        return np.where(np.append(self.terms, np.uint32(0))[at] == terms, np.append(self.of_terms, 0)[at], 0)


def shipped() -> dict[str, Linear]:
    return {
        name: Linear(of["bias"], of["features"], np.array(of["terms"], np.uint32), np.array(of["of terms"]))
        for name, of in json.loads(WEIGHTS.read_bytes())["models"].items()
    }


def chance(odds: Floats) -> Floats:
    return (1 + np.tanh(odds / 2)) / 2
