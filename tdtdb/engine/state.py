"""What the decisions carry from one window to the next."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Columns, Floats, Ints
from tdtdb.engine.stems import Stems
from tdtdb.settings import Settings
from tdtdb.storage.store import Store
from tdtdb.storylines.linking import Storylines
from tdtdb.summaries.memory import Memory
from tdtdb.summaries.model import SentenceModel
from tdtdb.topics.decision import Links
from tdtdb.topics.graph import Graph
from tdtdb.topics.model import TopicModel

if TYPE_CHECKING:
    from tdtdb.translation.linking import Linker


@dataclass(frozen=True)
class Members(Columns):
    """Stories, in order, with their topics."""

    story: Ints
    topic: Ints
    language: Ints
    centrality: Floats


@dataclass
class State:
    """A cache of the tables."""

    settings: Settings
    last_topic: int = 0
    members: Members = field(default_factory=Members.none)
    corrected: Ints = field(default_factory=lambda: np.zeros(0, int))  # topics that are never merged into others
    storylines: Storylines = field(default_factory=Storylines)
    memory: Memory = field(default_factory=Memory)
    revised: dict[int, list[str | None]] = field(default_factory=dict)  # the sentences of stories to be revised
    given: Members = field(default_factory=Members.none)  # under --topic-column, the topics of the coming stories,
    names: pa.Array | None = None  # which number these from 1
    topic_model: TopicModel = field(default_factory=TopicModel.shipped)
    sentence_model: SentenceModel = field(default_factory=SentenceModel.shipped)
    stems: Stems = field(default_factory=Stems)
    linker: Linker | None = None  # made when two languages first meet
    recall: Callable[[list[int]], None] = lambda topics: None  # brings what the tables hold of topics into `memory`
    tables: Store | None = None  # the paper's models hold all of a topic, and read it there

    def named(self, topics: Ints) -> pa.Array:
        return pa.array(topics).cast(pa.string()) if self.names is None else self.names.take(topics - 1)

    def links(self, graph: Graph, topic: Ints) -> Links:
        from tdtdb.translation.linking import Linker

        self.linker = self.linker or Linker()
        return self.linker.links(graph, topic, self.stems)

    def of(self, stories: Ints) -> Members:
        return self.members[self.members.story.searchsorted(stories)]
