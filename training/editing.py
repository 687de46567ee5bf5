"""Trains the linear models that appraise stories and rank topics, and prints their figures on days held back.

usage: python -m training.editing DATA

It learns from three folders of DATA:
- business: its routine notices, its other news and its top events;
- world: items that an encyclopedia found notable, so that the models know the words of news beyond finance;
- politics: opinion pieces, known by their sources; and which topics editors chose for their roundups.
"""

import argparse
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import tdtdb
from benchmarks import briefing
from benchmarks.tables import heading, row
from tdtdb.arrays import Bools, Floats, days_of
from tdtdb.queries.digest import importance_features
from tdtdb.settings import Settings
from tdtdb.storage import access
from tdtdb.storage.turns import Patience
from tdtdb.summaries import linear
from tdtdb.summaries.appraisal import Appraisal, Looks, appraise, looks_of
from tdtdb.summaries.layout import laid_out
from tdtdb.summaries.linear import Linear
from training.streams import checksums, stories_in, surveyed

FOLDERS = ("business", "world", "politics")
MINOR_NEWS = 0.7  # the target of a story that is neither a notice (0) nor on a top event (1)
NOTABLE = 0.1  # what the items of `world` weigh together, beside the wire
ANY_LANGUAGE = ("figures", "formula", "fragment", "length")  # the features that need no list of words
OPINION_DESKS = re.compile("Opinion|Editorial|Guest Writer|Townhall|National Review")
NEWS_DESKS = re.compile("Reuters|Associated Press|News$|Web News|The Hill|Politico|Bloomberg|Daily Caller")
LEAST_STORIES, LEAST_WEIGHT = 3, 0.03  # of a term that is kept
DECAY = 0.1  # of the weights

Models = dict[str, Linear]


@dataclass(frozen=True)
class Stream:
    """Stories in order of decision, as the models see them, with the topics that an ingest found."""

    file: Path
    stories: pa.Table
    looks: Looks

    @classmethod
    def of(cls, folder: Path, scratch: Path) -> Stream:
        db, stories = tdtdb.open(scratch / f"{folder.name}.duckdb"), stories_in(folder)
        db.ingest(folder / "stories.parquet", settings={"summaries": "off"})
        found = db.sql(
            "SELECT id, topic, published, source, copy_of, is_first, true AS is_new FROM stories ORDER BY arrival"
        )
        assert found["id"].to_pylist() == stories["id"].to_pylist()
        topic, parts = found["topic"].cast(pa.int64()).to_numpy(), []
        for window in surveyed(stories, Settings(topic_column="topic")):
            assert window.reading
            reading, layout = laid_out(window.reading, window.passages, window.is_furniture)
            parts.append((window.versions.story[0] - 1, looks_of(reading, layout, topic[window.versions.story - 1])))
        looks = Looks(
            {name: np.concatenate([part.features[name] for _, part in parts]) for name in parts[0][1].features},
            np.concatenate([part.is_foreign for _, part in parts]),
            np.concatenate([start + part.story for start, part in parts]),
            np.concatenate([part.term for _, part in parts]),
        )
        return cls(db.path, found, looks)

    def column(self, name: str) -> list[str]:
        return self.stories[name].to_pylist()

    def days(self, appraisal: Appraisal, leads: Bools, allowed: Bools) -> Iterator[tuple[pa.Table, Bools]]:
        """For each day with an allowed story that leads, the activity of its topics, and which of them lead."""
        day = days_of(self.stories["published"].to_numpy())
        stories = self.stories.append_column("news", [appraisal.news]).append_column("opinion", [appraisal.opinion])
        with access.reading(self.file, Patience(None, print)) as store:
            for today in np.unique(day[leads & allowed]):
                activity = store.run("digest/activity", span=stories.filter(day == today))
                yield activity, np.isin(activity["topic"], stories["topic"].filter(leads & (day == today)))

    def contests(self, appraisal: Appraisal, leads: Bools, allowed: Bools) -> Iterator[Floats]:
        """For each such day, the features of every topic that leads less those of every topic that does not."""
        for activity, wins in self.days(appraisal, leads, allowed):
            values = np.column_stack(list(importance_features(activity).values()))
            if not wins.all():
                yield (values[wins, None] - values[~wins]).reshape(-1, values.shape[1])


def fitted(lessons: list[tuple[Looks, Floats, Floats]], names: Sequence[str], with_terms: bool = False) -> Linear:
    """From looks, with each story's target and weight. `names` are the features to use."""
    held = np.concatenate([looks.term[weights[looks.story] > 0] for looks, _, weights in lessons])
    terms, holders = np.unique(held if with_terms else held[:0], return_counts=True)
    terms, blocks = terms[holders >= LEAST_STORIES], []
    for looks, targets, _ in lessons:
        known = np.isin(looks.term, terms)
        cells = looks.story[known], terms.searchsorted(looks.term[known])
        words = sparse.coo_matrix((looks.term_values[known], cells), (len(targets), len(terms)))
        blocks.append(sparse.hstack([np.column_stack([looks.features[name] for name in names]), words]))
    targets = np.concatenate([targets for _, targets, _ in lessons])
    weights = np.concatenate([weights for _, _, weights in lessons])
    model = LogisticRegression(alpha=DECAY, max_iter=1000).fit(
        sparse.vstack(blocks * 2),
        np.repeat([1, 0], len(targets)),
        np.concatenate([targets * weights, (1 - targets) * weights]),
    )
    of_features, of_terms = np.split(model.coef_[0].round(3), [len(names)])
    kept = abs(of_terms) >= LEAST_WEIGHT
    return Linear(
        round(model.intercept_[0], 3), dict(zip(names, of_features, strict=True)), terms[kept], of_terms[kept]
    )


class Trainer:
    def __init__(self, data: Path, scratch: Path) -> None:
        self.wire, self.world, self.politics = (Stream.of(data / name, scratch) for name in FOLDERS)
        self.days = list(briefing.days_in(data / FOLDERS[0]))
        marked = {id: (at, day, mark) for at, day in enumerate(self.days) for id, mark in day.marks.items()}
        marks = [marked[id] for id in self.wire.column("id")]
        self.day = np.array([at for at, _, _ in marks])
        self.is_top = np.array([mark["topic"] in day.top_events for _, day, mark in marks])
        self.target = np.where(self.is_top, 1, [0 if mark["routine"] else MINOR_NEWS for _, _, mark in marks])

        sources = self.politics.column("source")
        self.is_opinion = np.array([bool(OPINION_DESKS.search(source)) for source in sources])
        self.is_known = self.is_opinion | [bool(NEWS_DESKS.search(source)) for source in sources]
        self.opinion = self.opinion_model(self.is_known)
        self.in_roundup = np.isin(self.politics.column("id"), pq.read_table(data / FOLDERS[2] / "labels.parquet")["id"])
        self.teaches_ranking = days_of(self.politics.stories["published"].to_numpy()) % 4 == 0  # the rest are held back

    def opinion_model(self, allowed: Bools) -> Linear:
        """Short items of the other streams show it that a report need not look like a newspaper's."""
        reports = [
            (of.looks, np.zeros(len(of.stories)), np.full(len(of.stories), 0.1)) for of in (self.wire, self.world)
        ]
        style = [name for name in self.politics.looks.features if name != "formula"]
        return fitted([(self.politics.looks, 1.0 * self.is_opinion, 1.0 * allowed), *reports], style, with_terms=True)

    def story_models(self, allowed: Bools) -> Models:
        """From the `allowed` stories of the wire."""
        wire, items = (self.wire.looks, self.target, 1.0 * allowed), len(self.world.stories)
        notable = self.world.looks, np.ones(items), np.full(items, NOTABLE * allowed.sum() / items)
        style = [name for name in self.wire.looks.features if name != "length"]  # notable items are all short
        return {
            "news": fitted([wire, notable], style, with_terms=True),
            "news in any language": fitted([wire], ANY_LANGUAGE),
            "opinion": self.opinion,
        }

    def models(self, allowed: Bools) -> Models:
        """Importance is learned from each day's stories as appraised by models that did not see that day."""
        models = self.story_models(allowed)
        wire = appraise(models, self.wire.looks)
        for day in np.unique(self.day[allowed]):
            unseen = appraise(self.story_models(allowed & (self.day != day)), self.wire.looks)
            wire.news[self.day == day] = unseen.news[self.day == day]
        streams = [
            list(self.wire.contests(wire, self.is_top, allowed)),
            list(self.politics.contests(appraise(models, self.politics.looks), self.in_roundup, self.teaches_ranking)),
        ]
        pairs = np.concatenate([day for days in streams for day in days])
        weights = np.concatenate([np.full(len(day), 100 / len(day) / len(days)) for days in streams for day in days])
        ranker = LogisticRegression(fit_intercept=False)
        ranker.fit(np.concatenate([pairs, -pairs]), np.repeat([1, 0], len(pairs)), np.tile(weights, 2))
        features = dict(zip(("news", "sources", "past"), ranker.coef_[0].round(3), strict=True))
        return models | {"importance": Linear(0, features, np.zeros(0, int), np.zeros(0))}

    def cross_validate(self, scratch: Path) -> None:
        figures = []
        for day in range(len(self.days)):
            write(scratch / "weights.json", self.models(self.day != day), {})
            with patch.object(linear, "WEIGHTS", scratch / "weights.json"):
                figures.append(list(briefing.briefings(self.days[: day + 1]))[day])
        briefing.show(self.days, figures)
        self._judge_on_politics()

    def _judge_on_politics(self) -> None:
        later = np.arange(len(self.is_known)) >= len(self.is_known) // 2
        models = self.models(np.ones(len(self.day), bool))
        unseen = appraise(models | {"opinion": self.opinion_model(self.is_known & ~later)}, self.politics.looks)
        auc = roc_auc_score(self.is_opinion[self.is_known & later], unseen.opinion[self.is_known & later])
        days = list(self.politics.days(appraise(models, self.politics.looks), self.in_roundup, ~self.teaches_ranking))
        by_importance = [wins[models["importance"].odds(importance_features(of)).argmax()] for of, wins in days]
        by_size = [wins[of["new_stories"].to_numpy().argmax()] for of, wins in days]
        heading("Stream", "Opinion, AUC", "Lead in a roundup", "Largest topic in a roundup")
        row(FOLDERS[2], auc, fmean(by_importance), fmean(by_size))


def write(file: Path, models: Models, data: dict[str, str]) -> None:
    stored = {
        name: {"bias": of.bias, "features": of.features, "terms": of.terms.tolist(), "of terms": of.of_terms.tolist()}
        for name, of in models.items()
    }
    file.write_text(json.dumps({"trained on": data, "models": stored}, separators=(",", ":")) + "\n", encoding="utf-8")


def main(words: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--out", type=Path, default=Path(str(linear.WEIGHTS)), help="by default, the shipped weights")
    parser.add_argument("--train-only", action="store_true")
    given = parser.parse_args(words)
    with TemporaryDirectory() as scratch:
        trainer = Trainer(given.data, Path(scratch))
        data = checksums([given.data / name for name in FOLDERS], "stories", "labels")
        write(given.out, trainer.models(np.ones(len(trainer.day), bool)), data)
        if not given.train_only:
            trainer.cross_validate(Path(scratch))


if __name__ == "__main__":
    main()
