"""Trains the two networks of the sentence scorer, and prints its figures cross-validated by topic.

A corpus is a folder with the files stories (id, date, topic, sentences) and events (id, position, events). Novelty
depends on what was told, so it is learned by playing: each sentence that the selection weighs becomes an example, and
the network fitted to those plays next.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from benchmarks.findings import BUDGETS
from benchmarks.tables import heading, row
from tdtdb.arrays import Bools, Features, Floats, Ints
from tdtdb.engine.state import Members, State
from tdtdb.engine.step import step
from tdtdb.engine.survey import Window
from tdtdb.evaluation import evaluate_events
from tdtdb.evaluation.events import DEFAULT_BUDGET
from tdtdb.evaluation.labels import EventLabels, read_event_labels
from tdtdb.network import Network
from tdtdb.settings import Settings
from tdtdb.summaries.model import WEIGHTS, Novelty, SentenceModel
from training.fitting import Examples, Recipe, write_weights
from training.streams import checksums, file_in, labelled_folders, stories_in, surveyed

FOLDS = 5
PLAYS = 3
RECIPE = Recipe(members=4, units=12, steps=1500, batch=256, decay=0.002)
NOVEL_DECAY = 0.01
SIZE = 0.3  # a corpus weighs as this power of its number of sentences; within it, topics weigh the same
GAIN = 1.5  # an example weighs as this power of its number of new events
MOST_GAIN = 6  # a sentence with more new events than this weighs no more
MEASURES = ("nu_ap", "coverage", "digest_f1", "digest_precision", "digest_recall", "digest_word_share")
SETTINGS = Settings(topic_column="topic")

Events = frozenset[tuple[int, str]]  # each with its topic


@dataclass(frozen=True)
class Corpus:
    name: str
    labels: EventLabels
    ids: pa.ChunkedArray  # of each story
    topic: Ints  # of each story, from 0
    case: Ints  # of each topic. Topics whose names are the same up to a slash are one case, and share a fold
    windows: list[Window]

    @classmethod
    def of(cls, folder: Path) -> Corpus:
        stories, labels = stories_in(folder, SETTINGS.topic_column), read_event_labels(file_in(folder, "events"))
        topics = stories["topic"].combine_chunks().dictionary_encode()
        case = np.unique([name.split("/")[0] for name in topics.dictionary.to_pylist()], return_inverse=True)[1]
        return cls(folder.name, labels, stories["id"], topics.indices.to_numpy(), case, surveyed(stories, SETTINGS))

    def play(self, model: SentenceModel) -> Iterator[pa.Table]:
        """The rows of each window's sentences."""
        given = Members(np.arange(len(self.topic)) + 1, self.topic + 1, np.zeros(len(self.topic)))
        state = State(SETTINGS, given=given, sentence_model=model)
        for window in self.windows:
            if rows := step(state, window).rows.get("sentences"):
                story = rows["story"].to_numpy() - 1
                yield (
                    rows.drop_columns("story")
                    .append_column("story", self.ids.take(story))
                    .append_column("topic", [self.topic[story]])
                )

    def events_in(self, rows: pa.Table) -> list[Events]:
        keys = zip(*rows.select(["topic", "story", "position"]).to_pydict().values(), strict=True)
        return [frozenset((topic, event) for event in self.labels.events.get((id, at), ())) for topic, id, at in keys]


@dataclass
class Pupil(SentenceModel):
    """Notes what it is asked of the latest window. Where it has no network yet, it guesses from one feature."""

    features: Features = field(default_factory=dict)
    weighed: list[tuple[Ints, Features, Ints]] = field(default_factory=list)  # the arguments of each call for novelty

    def judge(self, features: Features, prior: Floats) -> tuple[Floats, Novelty]:
        self.features, self.weighed = features, []
        useful = self.useful(features, prior) if self.useful.names else np.sqrt(features["cosine"])

        def novelty(asked: Ints, standing: Features, told: Ints) -> Floats:
            inputs = {name: values[asked] for name, values in features.items()} | standing
            self.weighed.append((asked, inputs, told))
            return self.novel(inputs) if self.novel.names else standing["untold share"].astype(float)

        return useful, novelty


@dataclass
class Lessons:
    """What the plays of one corpus have shown: features, and for each of their rows its topic and number of events."""

    useful: list[tuple[Features, Ints, Ints]] = field(default_factory=list)
    novel: list[tuple[Features, Ints, Ints]] = field(default_factory=list)  # a topic of -1 marks a row to leave out

    def play(self, pupil: Pupil, corpus: Corpus, allowed: Bools) -> None:
        known: Events = frozenset()
        self.useful = []
        for rows in corpus.play(pupil):
            events, topic = corpus.events_in(rows), rows["topic"].to_numpy()
            topic, on_event = np.where(allowed[topic], topic, -1), np.array(list(map(bool, events)))
            self.useful.append((pupil.features, topic, on_event.astype(int)))
            for asked, inputs, told in pupil.weighed if pupil.useful.names else ():
                so_far = known.union(*(events[at] for at in told))
                gain = np.array([len(events[at] - so_far) for at in asked], int)
                self.novel.append((inputs, np.where(on_event, topic, -1)[asked], gain))
            known = known.union(*(events[at] for at in np.flatnonzero(rows["selected"])))


def train(corpora: list[Corpus], allowed: list[Bools], recipe: Recipe, random: np.random.Generator) -> SentenceModel:
    """From the `allowed` topics of each corpus."""
    unfitted = Network({}, *np.zeros((3, 0)))
    pupil, lessons = Pupil(unfitted, unfitted), [Lessons() for _ in corpora]
    shares = [len(corpus.labels.events) ** SIZE for corpus in corpora]
    for play in range(1 + PLAYS):
        for corpus, some, own in zip(corpora, allowed, lessons, strict=True):
            own.play(pupil, corpus, some)
        if play == 0:
            pupil.useful = _examples([own.useful for own in lessons], shares).fit(recipe, random)
        else:
            pupil.novel = _examples([own.novel for own in lessons], shares).fit(
                replace(recipe, decay=NOVEL_DECAY), random
            )
    return SentenceModel(pupil.useful, pupil.novel)


def _examples(corpora: list[list[tuple[Features, Ints, Ints]]], shares: list[float]) -> Examples:
    examples = Examples()
    for parts, share in zip(corpora, shares, strict=True):
        sizes = np.bincount(np.concatenate([topic[topic >= 0] for _, topic, _ in parts]))
        for features, topic, events in parts:
            rows = np.flatnonzero(topic >= 0)
            weights = share / np.count_nonzero(sizes) / sizes[topic[rows]] * events[rows].clip(1, MOST_GAIN) ** GAIN
            examples.add(features, rows, events[rows] > 0, weights)
    return examples


def cross_validate(corpora: list[Corpus], recipe: Recipe, random: np.random.Generator) -> list[list[float]]:
    folds = [random.permutation(corpus.case.max() + 1)[corpus.case] % FOLDS for corpus in corpora]
    models = [train(corpora, [fold != out for fold in folds], recipe, random) for out in range(FOLDS)]
    figures = []
    for corpus, fold in zip(corpora, folds, strict=True):
        played = (pa.concat_tables(corpus.play(model)) for model in models)
        unseen = pa.concat_tables(rows.filter(fold[rows["topic"]] == out) for out, rows in enumerate(played))
        scored = unseen.select(["story", "position", "topic", "text", "score", "selected"])
        result = evaluate_events(scored, corpus.labels, BUDGETS.get(corpus.name, DEFAULT_BUDGET))
        figures.append([result.value(measure) for measure in MEASURES])
    return figures


def main(words: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="corpora, or folders of them")
    parser.add_argument("--out", type=Path, default=Path(str(WEIGHTS)), help="by default, the shipped weights")
    parser.add_argument("--steps", type=int, default=RECIPE.steps)
    parser.add_argument("--splits", type=int, default=3, help="how many splits into folds to average; 0 only trains")
    given = parser.parse_args(words)
    folders, recipe = labelled_folders(given.folders, "events"), replace(RECIPE, steps=given.steps)
    corpora = list(map(Corpus.of, folders))
    model = train(
        corpora, [np.ones(corpus.topic.max() + 1, bool) for corpus in corpora], recipe, np.random.default_rng(0)
    )
    write_weights(given.out, {"useful": model.useful, "novel": model.novel}, checksums(folders, "stories", "events"))
    if splits := [cross_validate(corpora, recipe, np.random.default_rng(seed)) for seed in range(given.splits)]:
        heading("corpus", *MEASURES)
        for corpus, figures in zip(corpora, np.mean(splits, axis=0), strict=True):
            row(corpus.name, *figures)


if __name__ == "__main__":
    main()
