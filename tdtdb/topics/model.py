"""The learned topic decision: two small networks, trained by training/topics.py."""

from dataclasses import dataclass
from importlib.resources import files

from tdtdb.arrays import Floats
from tdtdb.network import Network, networks_in
from tdtdb.topics.offers import Offers

WEIGHTS = files("tdtdb.topics").joinpath("model.json")


@dataclass
class TopicModel:
    edge: Network  # whether two stories are on one event
    offer: Network  # whether a story or a group belongs in a topic

    @classmethod
    def shipped(cls) -> TopicModel:
        return cls(**networks_in(WEIGHTS))

    def judge(self, offers: Offers) -> Floats:
        """The chance that a story of the mover and one of the target are on one event."""
        return self.offer(offers.features)
