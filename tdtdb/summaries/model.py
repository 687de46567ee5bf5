"""The learned sentence scorer: three small networks, trained by training/summaries.py."""

from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.resources import files

from tdtdb.arrays import Features, Floats, Ints
from tdtdb.network import Network, networks_in
from tdtdb.summaries import linear

WEIGHTS = files("tdtdb.summaries").joinpath("model.json")

# Given some sentences, their features against what is told, and the window's told sentences: a chance for each.
Judge = Callable[[Ints, Features, Ints], Floats]


@dataclass
class SentenceModel:
    useful: Network  # the chance that a sentence is on an event
    novel: Network  # the chance, if it is, that it is on one not yet told
    follow_up: Network  # the chance that the top of a later story says what happened next
    editing: dict[str, linear.Linear] = field(default_factory=linear.shipped)  # these appraise whole stories

    @classmethod
    def shipped(cls) -> SentenceModel:
        networks = networks_in(WEIGHTS)
        return cls(networks["useful"], networks["novel"], networks["follow_up"])

    def judge(self, features: Features, prior: Floats) -> tuple[Floats, Judge, Judge]:
        """From the features of a window's sentences that no telling changes: usefulness, novelty and follow-up."""
        known = self.novel.sums(_for(self.novel, features))

        def novelty(asked: Ints, standing: Features, told: Ints) -> Floats:
            return self.novel(_for(self.novel, standing), known=known[asked])

        def follow_up(asked: Ints, standing: Features, told: Ints) -> Floats:
            own = {name: values[asked] for name, values in _for(self.follow_up, features).items()}
            return self.follow_up(own | standing, prior[asked])

        return self.useful(_for(self.useful, features), prior), novelty, follow_up


def _for(network: Network, features: Features) -> Features:
    return {name: values for name, values in features.items() if name in network.names}
