"""Trains the networks that link topics across languages, and prints pairwise F1 across languages on each variation.

A stream is a folder with the files stories and labels (id, topic), in one language or several.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from benchmarks.tables import heading, row
from tdtdb.arrays import Floats, Ints
from tdtdb.engine.state import State
from tdtdb.engine.step import step
from tdtdb.evaluation.clustering import across_languages
from tdtdb.text.languages import CHINESE
from tdtdb.translation import WEIGHTS
from tdtdb.translation.keys import MEANING, SPELLING, Bridge
from tdtdb.translation.linking import Linker
from tdtdb.translation.sides import Candidates
from training.fitting import Examples, Recipe, write_weights
from training.mixed_languages import APART, OTHER_NAMES, of_one, of_several
from training.streams import checksums, labelled_folders, labelled_stories, surveyed
from training.topics import SETTINGS, Run

ROUNDS = 2  # of training on its own runs
RECIPE = Recipe(members=4, units=8, steps=3000, batch=256, decay=2e-3)
# What a missed link costs against a wrong one. The dictionary finds most links easily, so it can be careful.
MISS = {MEANING: 0.6, SPELLING: 1.15}


@dataclass
class Pupil(Linker):
    """Keeps each pair of sides that it judges as an example. Until it has a network, it links none."""

    examples: defaultdict[str, Examples] = field(default_factory=lambda: defaultdict(Examples))
    labels: Ints = field(default_factory=lambda: np.zeros(0, int))  # of the stories of the run at hand

    def judge(self, bridge: Bridge, candidates: Candidates, stories: Ints, side: Ints) -> Floats:
        labels = self.labels[stories - 1]
        counts = csr_array((np.ones(len(side)), (side, labels + 1)))[:, 1:]
        a, b = counts[candidates.a], counts[candidates.b]
        judged = np.flatnonzero(pairs := a.sum(1) * b.sum(1))
        share = (a * b).sum(1)[judged] / pairs[judged]
        missed = MISS[bridge] * share
        worth = missed + 1 - share
        self.examples[bridge.name].add(candidates.features, judged, missed / worth, pairs[judged] ** 0.25 * worth)
        known = bridge.name in self.networks
        return super().judge(bridge, candidates, stories, side) if known else np.zeros(len(candidates.a))


def runs_of(streams: dict[str, pa.Table]) -> list[Run]:
    random = np.random.default_rng(1)
    is_mixed = {name: _is_mixed(stories) for name, stories in streams.items()}
    chinese = max(streams.values(), key=lambda stories: stories["language"].to_pylist().count(CHINESE))
    return [
        Run(name, variation, some["label"].to_numpy(), surveyed(some, SETTINGS))
        for name, stories in streams.items()
        for variation, some in (of_several(stories, random) if is_mixed[name] else of_one(stories, chinese, random))
        if len(some)
    ]


def _is_mixed(stories: pa.Table) -> bool:
    return max(Counter(stories["language"].to_pylist()).values()) < 0.95 * len(stories)


def topics_of(run: Run, linker: Linker) -> Ints:
    state = State(SETTINGS, linker=linker)
    for window in run.windows:
        step(state, window)
    return state.members.topic


def train(runs: Sequence[Run], recipe: Recipe) -> Linker:
    examples: defaultdict[str, Examples] = defaultdict(Examples)
    linker, random = Linker({}), np.random.default_rng(0)
    for _ in range(ROUNDS):
        for run in runs:
            topics_of(run, Pupil(linker.networks, examples=examples, labels=run.labels))
        linker = Linker({bridge: own.fit(recipe, random) for bridge, own in sorted(examples.items())})
    return linker


def show(runs: Sequence[Run], linker: Linker) -> None:
    """Where no event has two languages, the figure is the share of stories whose topic has two languages."""
    found: defaultdict[str, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for run in runs:
        topics, judged = topics_of(run, Linker(linker.networks)), run.labels >= 0
        languages = np.concatenate([window.models.languages for window in run.windows])
        mixed = np.bincount(np.unique([topics, languages], axis=1)[0]) > 1
        across = across_languages(run.labels[judged], topics[judged], languages[judged])
        found[run.variation][run.stream].append(
            float(mixed[topics].mean()) if run.variation in (APART, OTHER_NAMES) else across.f1
        )
    heading("", *(names := sorted({run.stream for run in runs})))
    for variation, scores in found.items():
        row(variation, *(np.mean(scores[stream] or np.nan) for stream in names))


def main(words: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="streams, or folders of them")
    parser.add_argument("--out", type=Path, default=Path(str(WEIGHTS)), help="by default, the shipped weights")
    parser.add_argument("--steps", type=int, default=RECIPE.steps)
    parser.add_argument(
        "--halves", action="store_true", help="only score, each half of the stories by the other's model"
    )
    given = parser.parse_args(words)
    folders, recipe = labelled_folders(given.folders, "labels"), replace(RECIPE, steps=given.steps)
    streams = {folder.name: labelled_stories(folder) for folder in folders}
    if given.halves:
        first = runs_of({name: stories[: len(stories) // 2] for name, stories in streams.items()})
        second = runs_of({name: stories[len(stories) // 2 :] for name, stories in streams.items()})
        show(first, train(second, recipe))
        show(second, train(first, recipe))
    else:
        linker = train(runs := runs_of(streams), recipe)
        write_weights(given.out, linker.networks, checksums(folders, "stories", "labels"))
        show(runs, linker)


if __name__ == "__main__":
    main()
