"""Trains the two networks of the learned topic decision, and prints B-cubed F1 on each stream and variation.

usage: python -m benchmarks.train_topics DATA [--leave-out]

It writes tdtdb/topics/model.json. With --leave-out it writes nothing, and scores each stream by a model
that never saw it.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from benchmarks.fitting import Recipe, fit
from benchmarks.tables import heading, row
from benchmarks.topics_streams import EVENTS, NOTICES, STREAMS, Replay, replays
from tdtdb.arrays import Floats, Ints
from tdtdb.evaluation.clustering import b_cubed
from tdtdb.network import Network
from tdtdb.settings import Settings
from tdtdb.topics.grouping import Grouping
from tdtdb.topics.learned import merges
from tdtdb.topics.model import WEIGHTS, Model, shipped
from tdtdb.topics.offers import Groups, Offers

ROUNDS = 3  # of training the second network on its own runs
WHOLE = 12  # what a stream as it is weighs against one variation of it
MISS = 1.4  # what a split costs against a wrong join; B-cubed F1 is best near this
RECIPE = Recipe(members=1, units=32, steps=16000, batch=512, decay=6e-5)


@dataclass
class Examples:
    inputs: list[Floats] = field(default_factory=list)
    targets: list[Floats] = field(default_factory=list)
    weights: list[Floats] = field(default_factory=list)

    def add(self, inputs: Floats, targets: Floats, weights: Floats) -> None:
        self.inputs.append(inputs)
        self.targets.append(targets)
        self.weights.append(weights)

    def fit(self) -> Network:
        """The scaling of the inputs is folded into the network."""
        inputs, targets, weights = map(np.concatenate, (self.inputs, self.targets, self.weights))
        mean, spread = inputs.mean(0, float), inputs.std(0, float) + 1e-3
        fitted = fit((inputs - mean) / spread, targets, weights, RECIPE, np.random.default_rng(0))
        folded = fitted.hidden[:-1] / spread[:, None]
        return Network(np.vstack([folded, fitted.hidden[-1] - mean @ folded]).astype(np.float32), fitted.output)


def train(runs: Sequence[Replay]) -> Model:
    """The first network learns from pairs of labelled stories; the second from the offers that its own runs meet."""
    labelled: Counter[tuple[str, str]] = Counter()
    for run in runs:
        labelled[run.stream, run.variation] += int((run.labels >= 0).sum())
    weights = [(WHOLE if run.variation == "whole" else 1) / labelled[run.stream, run.variation] for run in runs]

    pairs, offered = Examples(), Examples()
    for run, weight in zip(runs, weights, strict=True):
        for step in run.steps:
            labels = run.labels[np.concatenate([step.live.story - 1, step.fresh])]
            a, b = labels[step.graph.a], labels[step.graph.b]
            judged = (a >= 0) & (b >= 0)
            pairs.add(step.graph.inputs[judged], (a == b)[judged], np.full(judged.sum(), weight))
    edge, offer = pairs.fit(), None
    for _ in range(ROUNDS):
        for run, weight in zip(runs, weights, strict=True):
            replay(run, edge, offer, Settings.threshold, offered, weight)
        offer = offered.fit()
    assert offer is not None
    return Model(edge, offer)


def replay(
    run: Replay, edge: Network, offer: Network | None, threshold: float, seen: Examples | None = None, weight: float = 0
) -> Ints:
    """Each story's topic. Without a second network, an offer is as likely as its mean edge."""
    topic, votes, centrality = np.arange(len(run.days)), np.ones(len(run.days), bool), np.zeros(len(run.days))
    last = len(topic)
    for step in run.steps:
        nodes = np.concatenate([step.live.story - 1, step.fresh])
        known = step.live.story - 1
        labels = np.where(votes[nodes], run.labels[nodes], -1)

        def judge(offers: Offers, movers: Groups, targets: Groups, labels: Ints = labels) -> Floats:
            if seen is not None and len(offers.mover):
                judged, share, size = _share_on_one_event(offers, movers, targets, labels)
                worth = MISS * share + 1 - share
                seen.add(offers.inputs[judged], MISS * share / worth, weight * size * worth)
            return offer(offers.inputs) if offer else offers.inputs[:, 2]

        live = replace(
            step.live, topic=topic[known], original=step.live.story * votes[known], centrality=centrality[known]
        )
        grouping = Grouping(step.graph, edge(step.graph.inputs), live, run.days[step.fresh], threshold, judge)
        votes[step.fresh] = grouping.votes[len(known) :]
        labels[~votes[nodes]] = -1
        grouping.single_pass()
        grouping.merge()
        grouping.reallocate(*grouping.judge_stories())
        ids = np.concatenate([live.topic, last + np.arange(2 * len(nodes))])[grouping.with_copies()]
        for old, new in merges(live.topic, ids[: len(known)]).items():
            topic[topic == old] = new
        topic[step.fresh], centrality[step.fresh] = ids[len(known) :], grouping.centrality[len(known) :]
        last += 2 * len(nodes)
    return topic


def _share_on_one_event(offers: Offers, movers: Groups, targets: Groups, labels: Ints) -> tuple[Ints, Floats, Floats]:
    """The offers with labelled stories on both sides, the share of their pairs that agree, and the smaller side."""
    nodes = np.flatnonzero(labels >= 0)
    shape = (len(labels), labels.max() + 2)
    a, b = (csr_array((np.ones(len(nodes)), (of.of[nodes], labels[nodes])), shape) for of in (movers, targets))
    a, b = a[offers.mover], b[offers.target]
    own = (targets.of[offers.mover] == offers.target) & (labels[offers.mover] >= 0)
    size_a, size_b = a.sum(1), b.sum(1) - own
    judged = np.flatnonzero(size_a * size_b)
    return judged, ((a * b).sum(1) - own)[judged] / (size_a * size_b)[judged], np.minimum(size_a, size_b)[judged]


def scores(runs: Sequence[Replay], model: Model, threshold: float = Settings.threshold) -> dict[tuple[str, str], float]:
    found: dict[tuple[str, str], list[float]] = {}
    for run in runs:
        topics, judged = replay(run, model.edge, model.offer, threshold), run.labels >= 0
        found.setdefault((run.variation, run.stream), []).append(b_cubed(run.labels[judged], topics[judged]).f1)
    return {key: float(np.mean(values)) for key, values in found.items()}


def show(found: dict[tuple[str, str], float]) -> None:
    heading("", *STREAMS, "mean")
    for variation in dict.fromkeys(variation for variation, stream in found if stream != NOTICES):
        values = [found[variation, stream] for stream in STREAMS]
        row(variation, *values, np.mean(values))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--leave-out", action="store_true")
    arguments = parser.parse_args()
    runs = [run for stream in (*STREAMS, EVENTS, NOTICES) for run in replays(arguments.data, stream)]
    if arguments.leave_out:
        found: dict[tuple[str, str], float] = {}
        for stream in STREAMS:
            model = train([run for run in runs if run.stream != stream])
            found |= scores([run for run in runs if run.stream == stream], model)
    else:
        Path(str(WEIGHTS)).write_text(train(runs).as_json() + "\n", encoding="utf-8")
        found = scores(runs, shipped())
    show(found)


if __name__ == "__main__":
    main()
