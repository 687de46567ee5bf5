"""The weights that training/segmentation.py fits."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from tdtdb.network import Network

WEIGHTS = files("tdtdb.segmentation").joinpath("model.json")
LANGUAGES = ("en", "zh")  # those whose words it knows


def clue_value(count: int) -> float:
    """Of each of so many clues. Without this, the words of a long sentence would outweigh those that open it."""
    return count**-0.25


@dataclass(frozen=True)
class Linear:
    """A logistic regression on clues. Weights are in hundredths."""

    bias: float
    weights: dict[str, int]

    def odds(self, clues: Sequence[str]) -> float:
        return self.bias + sum([self.weights.get(clue, 0) for clue in clues]) / 100 * clue_value(len(clues))


@dataclass(frozen=True)
class Model:
    breaks: Linear  # whether a sentence starts at a word
    opens: Linear  # whether a sentence opens a story, by its words alone
    closes: Linear  # and whether it closes one
    boundaries: Network  # whether a story starts at a sentence, all things considered


@cache
def model_in(file: Traversable = WEIGHTS) -> Model:
    stored = json.loads(file.read_bytes())
    linear = {name: Linear(**weights) for name, weights in stored["linear"].items()}
    return Model(**linear, boundaries=Network.from_json(stored["networks"]["boundaries"]))
