"""The learned topic decision: two small networks, trained by benchmarks/train_topics.py."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from tdtdb.network import Network

WEIGHTS = files("tdtdb.topics").joinpath("model.json")


@dataclass(frozen=True)
class Model:
    edge: Network  # whether two stories are on one event
    offer: Network  # whether a story or a group belongs in a topic

    def as_json(self) -> str:
        return json.dumps({name: network.as_lists() for name, network in vars(self).items()}, separators=(",", ":"))


@cache
def shipped() -> Model:
    return Model(**{name: Network.from_lists(layers) for name, layers in json.loads(WEIGHTS.read_bytes()).items()})
