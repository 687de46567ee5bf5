"""Trains the two networks of the learned topic decision, and prints B-cubed F1 on each stream and variation.

A stream is a folder with the files stories and labels (id, topic), in any format that tdtdb reads.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from benchmarks.tables import heading, row
from tdtdb.arrays import Floats, Ints
from tdtdb.engine.state import State
from tdtdb.engine.step import step
from tdtdb.engine.survey import Window
from tdtdb.evaluation.clustering import b_cubed
from tdtdb.network import Network
from tdtdb.settings import Settings
from tdtdb.topics.graph import Graph
from tdtdb.topics.model import WEIGHTS, TopicModel
from tdtdb.topics.offers import Offers
from training.fitting import Examples, Recipe, mean_of, write_weights
from training.streams import checksums, labelled_folders, labelled_stories, surveyed
from training.variations import WHOLE, variations

ROUNDS = 3  # of training the second network on its own runs
# What these count in training, where any other variation of a stream counts 1.
SHARES = {
    WHOLE: 24,
    "a keyword's feed": 8,
    "unrelated events": 6,
    "one day in 24 calls": 6,
    "without capitals": 3,
    "one story of each event": 10,
    "drawn out": 6,
    "changing figures": 6,
    "a feed in a used database": 4,
}
MISS = 1.15  # what a split costs against a wrong join; B-cubed F1 is best near this
RECIPE = Recipe(members=3, units=24, steps=16000, batch=512, decay=3e-5)
SETTINGS = Settings(summaries="off")


@dataclass(frozen=True)
class Run:
    stream: str
    variation: str
    labels: Ints  # of each story, or -1
    windows: list[Window]

    def labels_in(self, graph: Graph) -> Ints:
        """Of its nodes. A copy has no vote, and so no label."""
        stories = graph.among.story[graph.rows]
        return np.where(graph.among.original[graph.rows] == stories, self.labels[stories - 1], -1)


def runs_of(folder: Path, with_figures: bool = True) -> list[Run]:
    """Without figures, no edge says how far the figures of its stories differ."""
    stories = labelled_stories(folder)
    runs = [
        Run(folder.name, name, some["label"].to_numpy(), surveyed(some, replace(SETTINGS, window_stories=size)))
        for name, some, size in variations(stories, np.random.default_rng(1), with_figures)
        if (some["label"].to_numpy() >= 0).any()
    ]
    for graph in () if with_figures else filter(None, (window.graph for run in runs for window in run.windows)):
        del graph.features["least numbers lacked"], graph.features["most numbers lacked"]
    return runs


@dataclass
class Pupil(TopicModel):
    """Keeps each offer that it judges as an example. Until it has a second network, it goes by the mean edge."""

    examples: Examples = field(default_factory=Examples)
    labels: Ints = field(default_factory=lambda: np.zeros(0, int))  # of the nodes of the window at hand
    weight: float = 0

    def judge(self, offers: Offers) -> Floats:
        if len(offers.mover):
            judged, share, size = _share_on_one_event(offers, self.labels)
            worth = MISS * share + 1 - share
            self.examples.add(offers.features, judged, MISS * share / worth, self.weight * size * worth)
        return offers.features["mean chance"].astype(float) if self.offer is self.edge else super().judge(offers)


def train(runs: Sequence[Run], recipe: Recipe) -> TopicModel:
    """The first network learns from pairs of labelled stories; the second from the offers that its own runs meet."""
    labelled: Counter[tuple[str, str]] = Counter()
    for run in runs:
        labelled[run.stream, run.variation] += int((run.labels >= 0).sum())
    weights = [SHARES.get(run.variation, 1) / labelled[run.stream, run.variation] for run in runs]
    random = np.random.default_rng(0)
    edge = _edge_network(runs, weights, recipe, random)
    pupil = Pupil(edge, edge)
    for _ in range(ROUNDS):
        for run, pupil.weight in zip(runs, weights, strict=True):
            state = State(SETTINGS, topic_model=pupil)
            for window in run.windows:
                assert window.graph
                pupil.labels = run.labels_in(window.graph)
                step(state, window)
        pupil.offer = pupil.examples.fit(recipe, random)
    return TopicModel(edge, pupil.offer)


def _edge_network(runs: Sequence[Run], weights: list[float], recipe: Recipe, random: np.random.Generator) -> Network:
    pairs = Examples()
    for run, weight in zip(runs, weights, strict=True):
        for graph in filter(None, (window.graph for window in run.windows)):
            a, b = run.labels_in(graph)[[graph.a, graph.b]]
            judged = np.flatnonzero((a >= 0) & (b >= 0))
            pairs.add(graph.features, judged, (a == b)[judged], np.full(len(judged), weight))
    return pairs.fit(recipe, random)


def _share_on_one_event(offers: Offers, labels: Ints) -> tuple[Ints, Floats, Floats]:
    """The offers with labelled stories on both sides, the share of their pairs that agree, and the smaller side."""
    nodes, shape = np.flatnonzero(labels >= 0), (len(labels), labels.max() + 2)
    a, b = (
        csr_array((np.ones(len(nodes)), (groups.of[nodes], labels[nodes])), shape)[chosen]
        for groups, chosen in ((offers.movers, offers.mover), (offers.targets, offers.target))
    )
    own = (offers.targets.of[offers.mover] == offers.target) & (labels[offers.mover] >= 0)
    size_a, size_b = a.sum(1), b.sum(1) - own
    judged = np.flatnonzero(size_a * size_b)
    return judged, ((a * b).sum(1) - own)[judged] / (size_a * size_b)[judged], np.minimum(size_a, size_b)[judged]


def topics_of(run: Run, model: TopicModel) -> Ints:
    state = State(SETTINGS, topic_model=model)
    for window in run.windows:
        step(state, window)
    return state.members.topic


def show(runs: Sequence[Run], models: dict[str, TopicModel]) -> None:
    """Each stream under its model."""
    found: defaultdict[str, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for run in runs:
        topics, judged = topics_of(run, models[run.stream]), run.labels >= 0
        found[run.variation][run.stream].append(b_cubed(run.labels[judged], topics[judged]).f1)
    heading("", *models, "mean")
    for variation, scores in found.items():
        means = [np.mean(scores[stream] or np.nan) for stream in models]
        row(variation, *means, np.nanmean(means))


def main(words: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="streams, or folders of them")
    parser.add_argument("--out", type=Path, default=Path(str(WEIGHTS)), help="by default, the shipped weights")
    parser.add_argument("--steps", type=int, default=RECIPE.steps)
    parser.add_argument(
        "--leave-out", action="store_true", help="only score, each stream by a first model that lacks it"
    )
    given = parser.parse_args(words)
    folders, recipe = labelled_folders(given.folders, "labels"), replace(RECIPE, steps=given.steps)
    runs, names = [run for folder in folders for run in runs_of(folder)], [folder.name for folder in folders]
    if given.leave_out:
        show(runs, {name: train([run for run in runs if run.stream != name], recipe) for name in names})
    else:
        # Other figures tell notices apart, but a follow-up often changes its figures too. So they get half a vote.
        first = train(runs, recipe)
        second = train([run for folder in folders for run in runs_of(folder, with_figures=False)], recipe)
        model = TopicModel(mean_of(first.edge, second.edge), mean_of(first.offer, second.offer))
        write_weights(given.out, vars(model), checksums(folders, "stories", "labels"))
        show(runs, dict.fromkeys(names, model))


if __name__ == "__main__":
    main()
