"""Section 3.1 of Spitters & Kraaij: a single pass, then one pass of reallocation, among the topics not frozen."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Floats, Ints
from tdtdb.settings import Settings
from tdtdb.storage.store import Store
from tdtdb.topics import ratios
from tdtdb.topics.decision import RUNNERS_UP, Decision
from tdtdb.topics.language_models import Counted, LanguageModels


def assign(store: Store, settings: Settings, counted: Counted, models: LanguageModels, last_topic: int) -> Decision:
    """A topic is judged by all its members, however old, so the tables must hold every earlier window."""
    reach = settings.freeze_days - 1
    live = store.run("topics/live_topics", since=int(models.days[0]) - reach, until=int(models.days[-1]) + reach)
    live = live.append_column("place", pa.array(np.arange(len(live), dtype=np.int32)))
    pairs = ratios.pair_ratios(store, models)
    if settings.topic_model == "pooled":
        similarity = ratios.pooled_similarity(store, settings, counted, models, live)
    else:
        similarity = ratios.mean_similarity(store, models, live, pairs)
    passes = _Passes(settings, models, live, similarity, last_topic)
    for _ in range(2 if settings.reallocation == "on" else 1):
        for story in range(len(models.stories)):
            passes.place(story)
    a, b = np.nonzero(np.triu(np.outer(models.length, models.length), 1))
    return passes.decision(pa.table({"a": models.stories[a], "b": models.stories[b], "score": pairs[a, b]}))


class _Passes:
    """Topics are numbered from 0 here, the live ones first; `ids` has their numbers in the database."""

    def __init__(
        self, settings: Settings, models: LanguageModels, live: pa.Table, similarity: ratios.Similarity, last_topic: int
    ) -> None:
        self.settings, self.models, self.has_terms, self.similarity = settings, models, models.length > 0, similarity
        self.ids: list[int] = live["topic"].to_pylist()
        self.active_days = pc.list_flatten(live["days"]).to_numpy()
        self.active_topics = pc.list_parent_indices(live["days"]).to_numpy()
        self.result = Decision.blank(len(models.stories), last_topic)
        self.moves: list[tuple[int, int, int, bool]] = []
        self.runners_up: dict[int, tuple[Ints, Floats]] = {}

    def place(self, story: int) -> None:
        """Stay, switch or seed. In the first pass a story has no topic to stay in."""
        result, threshold = self.result, self.settings.threshold
        current, result.topic[story] = result.topic[story], -1
        scores = self._scores(story)
        best = scores.max(initial=-np.inf)
        if current < 0:
            result.first_score[story] = (1 - np.tanh(best - threshold)) / 2
        if best > threshold:
            chosen = current if current >= 0 and scores[current] == best else int(scores.argmax())
        elif current >= 0 and scores[current] == -np.inf:  # it is alone already
            chosen = current
        else:
            chosen = len(self.ids)
            result.last_topic += 1
            self.ids.append(result.last_topic)
        result.topic[story], result.score[story] = chosen, best if best > threshold else np.nan
        if chosen != current >= 0:
            self.moves.append(
                (self.models.stories[story], self.ids[current], self.ids[chosen], bool(best <= threshold))
            )
        scores[chosen : chosen + 1] = -np.inf
        top = np.argpartition(-scores, min(RUNNERS_UP, len(scores) - 1))[:RUNNERS_UP] if len(scores) else np.arange(0)
        self.runners_up[story] = top[scores[top] > -np.inf], scores[top][scores[top] > -np.inf]

    def _scores(self, story: int) -> Floats:
        """The story's similarity to each topic, or minus infinity to one that is empty or frozen at its date."""
        others = np.flatnonzero((self.result.topic >= 0) & self.has_terms)
        topics, days = self.result.topic[others], self.models.days
        alive = np.zeros(len(self.ids), bool)
        if self.has_terms[story]:
            alive[self.active_topics[abs(self.active_days - days[story]) < self.settings.freeze_days]] = True
            alive[topics[abs(days[others] - days[story]) < self.settings.freeze_days]] = True
        return np.where(alive, self.similarity(story, others, topics, len(self.ids)), -np.inf)

    def decision(self, similarities: pa.Table) -> Decision:
        ids, result = np.array(self.ids), self.result
        topics, scores = zip(*self.runners_up.values(), strict=True)
        stories = np.repeat(self.models.stories, [len(some) for some in topics])
        columns = {"story": stories, "topic": ids[np.concatenate(topics)], "score": np.concatenate(scores)}
        result.topic, result.typicality = ids[result.topic], np.nan_to_num(result.score)
        result.record_moves(*np.array(self.moves, int).reshape(-1, 4).T)
        result.rows |= {"runners_up": pa.table(columns), "similarities": similarities}
        return result
