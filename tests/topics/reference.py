"""Section 3 of Spitters & Kraaij, slowly and literally, from its equations."""

from collections import Counter
from dataclasses import dataclass
from math import inf, log


@dataclass
class Story:
    id: str
    day: int
    tokens: list[str]
    background: Counter | None = None  # the collection when its window closed
    topic: int | None = None
    score: float | None = None


class Reference:
    def __init__(self, smoothing, threshold, freeze_days, topic_model, mu=2000, weight=0.85):
        self.smoothing, self.threshold, self.freeze_days, self.topic_model = (
            smoothing,
            threshold,
            freeze_days,
            topic_model,
        )
        self.mu, self.weight = mu, weight
        self.stories, self.topics, self.collection = [], 0, Counter()
        self.closest_call = inf  # the least margin by which anything was decided

    def probability(self, term, tokens, background):
        prior = background[term] / background.total()
        dirichlet = (tokens.count(term) + self.mu * prior) / (len(tokens) + self.mu)
        if self.smoothing == "dirichlet":
            return dirichlet
        own = dirichlet if self.smoothing == "two-stage" else tokens.count(term) / len(tokens)
        return (1 - self.weight) * own + self.weight * prior

    def ratio(self, tokens, model, background):
        """A term that the background did not yet hold has the limit of the ratio as its prior goes to zero."""
        logs = []
        for term in tokens:
            known = background if background[term] else background + Counter({term: 1e-9})
            logs.append(log(self.probability(term, model, known) / (known[term] / known.total())))
        return sum(logs) / len(tokens)

    def similarity(self, a, b):
        return self.ratio(a.tokens, b.tokens, b.background) + self.ratio(b.tokens, a.tokens, a.background)

    def to_topic(self, story, members):
        if self.topic_model == "pooled":
            return self.similarity(story, Story("", 0, [t for m in members for t in m.tokens], story.background))
        return sum(self.similarity(story, member) for member in members) / len(members)

    def window(self, stories):
        for story in stories:
            self.collection.update(story.tokens)
        for story in stories:
            story.background = self.collection.copy()
        for story in stories:
            self.stories.append(story)
            self.place(story)
        for story in stories:
            self.place(story)

    def place(self, story):
        members = {}
        for other in self.stories:
            if other is not story:
                members.setdefault(other.topic, []).append(other)
        scores = {
            topic: self.to_topic(story, others)
            for topic, others in members.items()
            if any(abs(story.day - other.day) < self.freeze_days for other in others)
        }
        best, second = [*sorted([*scores.values(), self.threshold], reverse=True), -inf][:2]
        self.closest_call = min(self.closest_call, best - second)
        if best > self.threshold:
            story.topic, story.score = max(scores, key=scores.get), best
            return
        if story.topic is None or story.topic in scores:
            self.topics += 1
            story.topic = self.topics
        story.score = None
