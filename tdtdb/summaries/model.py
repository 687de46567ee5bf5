"""The learned sentence scorer: two small networks, trained by training/summaries.py."""

from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.resources import files

from tdtdb.arrays import Features, Floats, Ints
from tdtdb.network import Network, networks_in
from tdtdb.summaries import linear

WEIGHTS = files("tdtdb.summaries").joinpath("model.json")

# Given some sentences, their features against what is told, and the window's told sentences: the novelty of each.
Novelty = Callable[[Ints, Features, Ints], Floats]


@dataclass
class SentenceModel:
    useful: Network  # the chance that a sentence is on an event
    novel: Network  # the chance, if it is, that it is on one not yet told
    editing: dict[str, linear.Linear] = field(default_factory=linear.shipped)  # these appraise whole stories

    @classmethod
    def shipped(cls) -> SentenceModel:
        return cls(**networks_in(WEIGHTS))

    def judge(self, features: Features, prior: Floats) -> tuple[Floats, Novelty]:
        """From the features of a window's sentences that no telling changes: their usefulness, and their novelty."""
        known = self.novel.sums(features)
        return self.useful(features, prior), lambda asked, standing, told: self.novel(standing, known=known[asked])
