"""Trains the three networks of the sentence scorer, and prints its figures cross-validated by topic.

A corpus is a folder with the files stories (id, date, topic, sentences) and events (id, position, events). Novelty
depends on what was told, so it is learned by playing: each sentence that the selection weighs becomes an example, and
the network fitted to those plays next. The network for follow-ups learns in the same way, and also from the cases of
training/follow_ups.py.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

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
from tdtdb.summaries.model import WEIGHTS, Judge, SentenceModel
from training import follow_ups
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

# The follow-ups are too few to learn from a sentence's style, so their network has a short list of inputs beside those
# against what is told. Those that are its alone did the other two harm.
FOLLOW_UP_ONLY = ("leads", "opens", "titled", "on headline", "few stories", "foreign")
FOLLOW_UP_ONLY_TOLD = ("untold phrases", "untold names", "untold headlined", "share of nearest")
FOLLOW_UP_INPUTS = (
    *FOLLOW_UP_ONLY,
    *("depth", "story length", "happenings", "counted"),
    *("other stories", "earlier stories", "cosine", "unsupported", "core of 10"),
)

Lesson = tuple[Features, Ints, Ints]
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
        given = Members(np.arange(len(self.topic)) + 1, self.topic + 1, *np.zeros((2, len(self.topic))))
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
    weighed: list[tuple[str, Ints, Features, Ints]] = field(default_factory=list)  # a network, and its arguments

    def judge(self, features: Features, prior: Floats) -> tuple[Floats, Judge, Judge]:
        self.features, self.weighed = _without(features, FOLLOW_UP_ONLY), []

        def weigh(name: str, inputs: Features, asked: Ints, told: Ints) -> Floats:
            self.weighed.append((name, asked, inputs, told))
            network = getattr(self, name)
            return network(inputs) if network.names else inputs["untold share"].astype(float)

        def novelty(asked: Ints, standing: Features, told: Ints) -> Floats:
            own = {name: values[asked] for name, values in self.features.items()}
            return weigh("novel", own | _without(standing, FOLLOW_UP_ONLY_TOLD), asked, told)

        def follow_up(asked: Ints, standing: Features, told: Ints) -> Floats:
            return weigh(
                "follow_up", {name: features[name][asked] for name in FOLLOW_UP_INPUTS} | standing, asked, told
            )

        useful = self.useful(self.features, prior) if self.useful.names else np.sqrt(features["cosine"])
        return useful, novelty, follow_up


def _without(features: Features, names: Sequence[str]) -> Features:
    return {name: values for name, values in features.items() if name not in names}


@dataclass
class Lessons:
    """What the plays of one corpus have shown: features, and for each of their rows its topic and number of events.

    A topic of -1 marks a row to leave out.
    """

    useful: list[Lesson] = field(default_factory=list)
    novel: list[Lesson] = field(default_factory=list)
    follow_up: list[Lesson] = field(default_factory=list)

    def play(self, pupil: Pupil, corpus: Corpus, allowed: Bools) -> None:
        known: Events = frozenset()
        self.useful = []
        for rows in corpus.play(pupil):
            events, topic = corpus.events_in(rows), rows["topic"].to_numpy()
            topic, on_event = np.where(allowed[topic], topic, -1), np.array(list(map(bool, events)))
            self.useful.append((pupil.features, topic, on_event.astype(int)))
            for name, asked, inputs, told in pupil.weighed if pupil.useful.names else ():
                so_far = known.union(*(events[at] for at in told))
                gain = np.array([len(events[at] - so_far) for at in asked], int)
                counts = on_event | (name == "follow_up")  # novelty is a chance given that a sentence is useful
                getattr(self, name).append((inputs, np.where(counts, topic, -1)[asked], gain))
            known = known.union(*(events[at] for at in np.flatnonzero(rows["selected"])))


def train(corpora: list[Corpus], allowed: list[Bools], recipe: Recipe, random: np.random.Generator) -> SentenceModel:
    """From the `allowed` topics of each corpus. The last holds the follow-ups, and teaches only their network."""
    unfitted = Network({}, *np.zeros((3, 0)))
    pupil, lessons = Pupil(unfitted, unfitted, unfitted), [Lessons() for _ in corpora]
    shares, cautious = [len(corpus.labels.events) ** SIZE for corpus in corpora], replace(recipe, decay=NOVEL_DECAY)
    for play in range(1 + PLAYS):
        for corpus, some, own in zip(corpora, allowed, lessons, strict=True):
            own.play(pupil, corpus, some)
        if play == 0:
            pupil.useful = _examples([own.useful for own in lessons[:-1]], shares[:-1]).fit(recipe, random)
        else:
            pupil.novel = _examples([own.novel for own in lessons[:-1]], shares[:-1]).fit(cautious, random)
            pupil.follow_up = _examples([own.follow_up for own in lessons], shares).fit(cautious, random)
    return SentenceModel(pupil.useful, pupil.novel, pupil.follow_up)


def _examples(corpora: list[list[Lesson]], shares: list[float]) -> Examples:
    examples = Examples()
    for parts, share in zip(corpora, shares, strict=True):
        sizes = np.bincount(np.concatenate([topic[topic >= 0] for _, topic, _ in parts]))
        for features, topic, events in parts:
            rows = np.flatnonzero(topic >= 0)
            weights = share / np.count_nonzero(sizes) / sizes[topic[rows]] * events[rows].clip(1, MOST_GAIN) ** GAIN
            examples.add(features, rows, events[rows] > 0, weights)
    return examples


def cross_validate(corpora: list[Corpus], recipe: Recipe, random: np.random.Generator) -> list[list[float]]:
    """The MEASURES of each corpus; but for the last, the shares of its developments and retellings that are told."""
    folds = [random.permutation(corpus.case.max() + 1)[corpus.case] % FOLDS for corpus in corpora]
    models = [train(corpora, [fold != out for fold in folds], recipe, random) for out in range(FOLDS)]
    figures = []
    for corpus, fold in zip(corpora, folds, strict=True):
        played = (pa.concat_tables(corpus.play(model)) for model in models)
        unseen = pa.concat_tables(rows.filter(fold[rows["topic"]] == out) for out, rows in enumerate(played))
        if corpus is corpora[-1]:
            figures.append(follow_ups.shares_told(unseen))
            continue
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
    with TemporaryDirectory() as scratch:
        corpora = list(map(Corpus.of, [*folders, follow_ups.written_in(Path(scratch))]))
    model = train(
        corpora, [np.ones(corpus.topic.max() + 1, bool) for corpus in corpora], recipe, np.random.default_rng(0)
    )
    networks = {"useful": model.useful, "novel": model.novel, "follow_up": model.follow_up}
    write_weights(given.out, networks, checksums(folders, "stories", "events"))
    if splits := [cross_validate(corpora, recipe, np.random.default_rng(seed)) for seed in range(given.splits)]:
        heading("corpus", *MEASURES)
        for at, corpus in enumerate(corpora[:-1]):
            row(corpus.name, *np.mean([figures[at] for figures in splits], axis=0))
        heading("corpus", "developments told", "retellings told")
        row("follow-ups", *np.mean([figures[-1] for figures in splits], axis=0))


if __name__ == "__main__":
    main()
