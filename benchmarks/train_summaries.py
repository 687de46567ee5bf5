"""Trains the sentence scorer, prints its figures cross-validated by topic, and writes the shipped weights.

    python -m benchmarks.train_summaries DATA

DATA holds the folders trec_ts and gvc. Novelty depends on what was told, so it is learned by playing: the selection
runs over the streams, each sentence that it weighs becomes an example, and the network fitted to those plays next.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, cast

import numpy as np
import pyarrow as pa

from benchmarks.fitting import Recipe, fit
from benchmarks.summaries_corpora import BUDGETS, Corpus, Window, load
from benchmarks.tables import heading, row
from tdtdb.arrays import Bools, Floats, Ints
from tdtdb.evaluation import evaluate_events
from tdtdb.settings import Settings
from tdtdb.storage.access import in_memory
from tdtdb.summaries import memory
from tdtdb.summaries.model import WEIGHTS, Model, Scales, Scorer, standardised
from tdtdb.summaries.placement import place
from tdtdb.summaries.reading import Columns
from tdtdb.summaries.reasons import Verdicts
from tdtdb.summaries.selection import Selection
from tdtdb.summaries.told import Standing

FOLDS = 5
PLAYS = 3
SHARES = {"trec_ts": 0.7, "gvc": 0.3}  # of the weight of the examples; within a corpus, topics weigh the same
USEFUL, NOVEL = (Recipe(members=4, units=12, steps=1500, batch=256, decay=decay) for decay in (0.002, 0.01))
GAIN = 1.5  # an example weighs as this power of its number of new events
MOST_GAIN = 6  # a sentence with more new events than this weighs no more
MEASURES = ("nu_ap", "coverage", "digest_f1", "digest_precision", "digest_recall", "digest_word_share")

# Before there are networks: a sentence is useful if it is like its topic, and novel if its terms are untold.
_GUESS = Model(
    cast(Scorer, lambda inputs, _: np.sqrt(inputs["cosine"])), cast(Scorer, lambda inputs: inputs["untold share"])
)


@dataclass
class Examples:
    """Of one corpus, in parts."""

    inputs: list[Columns] = field(default_factory=list)
    events: list[Ints] = field(default_factory=list)  # how many each sentence has, or how many new ones
    topic: list[Ints] = field(default_factory=list)

    def add(self, inputs: Columns, events: Any, topic: Ints, kept: Bools) -> None:
        self.inputs.append({name: values[kept] for name, values in inputs.items()})
        self.events.append(np.array(events, int)[kept])
        self.topic.append(topic[kept])


class Watched(Selection):
    """Notes each sentence that it weighs, with what was told at the time."""

    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self.weighed: list[tuple[Ints, Ints, Columns]] = []

    def judge(self, asked: Ints) -> Standing:
        now = super().judge(asked)
        self.weighed.append((asked, self.told[self.told < self.evidence.size], self.inputs_of(asked, now)))
        return now


def play(model: Model, corpus: Corpus) -> Iterator[tuple[Window, Watched, Verdicts]]:
    with in_memory(Settings()) as store:
        for batch, window in enumerate(corpus.windows):
            stories = window.placed.append_column("batch", pa.repeat(batch, len(window.placed)))
            store.connection.from_arrow(stories).query(
                "placed", "INSERT INTO _store.stories BY NAME SELECT story, batch, topic, published FROM placed"
            )
            placement = place(store, window.prepared.sentences, window.placed)
            selection = Watched(model, window.prepared, placement, memory.recall(store, batch, placement.topics))
            verdicts = selection.decide()
            memory.remember(store, batch, memory.gists_of(window.prepared, placement, verdicts.told))
            yield window, selection, verdicts


def collect(model: Model, corpus: Corpus, allowed: Bools, novel: Examples) -> Examples:
    """Play a corpus. Adds to the examples of novelty, and gives those of usefulness, from the `allowed` topics."""
    useful = Examples()
    known: set[tuple[int, str]] = set()
    for window, selection, verdicts in play(model, corpus):
        events, topic = window.events, window.topic
        on_event = np.array(list(map(bool, events)))
        useful.add(selection.inputs, on_event, topic, allowed[topic])
        for asked, told, inputs in selection.weighed:
            so_far = known.union(*(events[at] for at in told))
            novel.add(
                inputs, [len(events[at] - so_far) for at in asked], topic[asked], (on_event & allowed[topic])[asked]
            )
        known = known.union(*(events[at] for at in np.flatnonzero(verdicts.told)))
    return useful


def train(corpora: list[Corpus], allowed: dict[str, Bools], random: np.random.Generator) -> Model:
    useful = {corpus.name: collect(_GUESS, corpus, allowed[corpus.name], Examples()) for corpus in corpora}
    model = Model(_fitted(useful, USEFUL, random), _GUESS.novel)
    novel = {corpus.name: Examples() for corpus in corpora}
    for _ in range(PLAYS):
        for corpus in corpora:
            collect(model, corpus, allowed[corpus.name], novel[corpus.name])
        model = Model(model.useful, _fitted(novel, NOVEL, random))
    return model


def _fitted(examples: dict[str, Examples], recipe: Recipe, random: np.random.Generator) -> Scorer:
    parts = [part for found in examples.values() for part in found.inputs]
    columns: Columns = {name: np.concatenate([part[name] for part in parts], dtype=float) for name in parts[0]}
    events = np.concatenate([part for found in examples.values() for part in found.events])
    weights = np.concatenate([SHARES[name] * _even(np.concatenate(found.topic)) for name, found in examples.items()])
    weights *= events.clip(1, MOST_GAIN) ** GAIN
    scales: Scales = {
        name: (round(float(np.nanmean(of)), 3), round(float(np.nanstd(of)) + 0.01, 3)) for name, of in columns.items()
    }
    return Scorer(scales, fit(standardised(columns, scales), np.sign(events), weights, recipe, random))


def _even(topic: Ints) -> Floats:
    weights = 1 / np.bincount(topic)[topic]
    return weights / weights.sum()


def scored(model: Model, corpus: Corpus, wanted: Bools) -> Iterator[pa.Table]:
    for window, _, verdicts in play(model, corpus):
        sentences = window.prepared.sentences
        rows = window.placed.select(["id", "topic"]).take(sentences.owner).to_pydict()
        found = {
            "position": sentences.place,
            "text": sentences.text,
            "score": verdicts.score,
            "selected": verdicts.told,
        }
        yield pa.table({"story": rows["id"], "topic": rows["topic"]} | found).filter(wanted[window.topic])


def cross_validate(corpora: list[Corpus], random: np.random.Generator) -> dict[str, list[float]]:
    folds = {corpus.name: random.permutation(corpus.topics) % FOLDS for corpus in corpora}
    models = [train(corpora, {name: fold != out for name, fold in folds.items()}, random) for out in range(FOLDS)]
    figures = {}
    for corpus in corpora:
        parts = [part for out, model in enumerate(models) for part in scored(model, corpus, folds[corpus.name] == out)]
        result = evaluate_events(pa.concat_tables(parts), corpus.labels, BUDGETS[corpus.name])
        figures[corpus.name] = [result.value(measure) for measure in MEASURES]
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--splits", type=int, default=3, help="how many splits into folds to average; 0 only trains")
    arguments = parser.parse_args()
    corpora = [load(arguments.data / name) for name in BUDGETS]

    model = train(corpora, {corpus.name: np.ones(corpus.topics, bool) for corpus in corpora}, np.random.default_rng(0))
    Path(str(WEIGHTS)).write_text(model.as_json() + "\n", encoding="utf-8")

    if splits := [cross_validate(corpora, np.random.default_rng(seed)) for seed in range(arguments.splits)]:
        heading("corpus", *MEASURES)
        for name in BUDGETS:
            row(name, *np.mean([split[name] for split in splits], axis=0))


if __name__ == "__main__":
    main()
