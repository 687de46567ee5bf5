"""Scores sentences against event labels, beside the baselines."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from tdtdb.errors import InputError
from tdtdb.evaluation import baselines, ranking
from tdtdb.evaluation.label_files import Source
from tdtdb.evaluation.labels import EventLabels, read_event_labels
from tdtdb.evaluation.result import OURS, Evaluation, measure_rows
from tdtdb.text.length import count_words

DEFAULT_BUDGET = 100  # words


def evaluate_events(sentences: pa.Table, events: Source | EventLabels, budget: int = DEFAULT_BUDGET) -> Evaluation:
    """The measures of `sentences` (story, position, topic, text, score, selected), averaged over topics with events.

    Sentences arrive in order of `published`, story and position, or else in the order of the rows. The columns
    `useful` and `novel`, where present, are also ranked alone, as in the paper's figure 1. A story with no label is
    left out; in the others, a sentence with no label is off-event. Coverage reads `budget` words of each topic.
    """
    labels = events if isinstance(events, EventLabels) else read_event_labels(events)
    judged = pa.array({story for story, _ in labels.events}, pa.string())
    sentences = sentences.filter(pc.is_in(sentences["story"].cast(pa.string()), judged))
    if "published" in sentences.column_names:
        sentences = sentences.sort_by([(column, "ascending") for column in ("published", "story", "position")])
    keys = _keys(sentences)
    if not any(labels.events.get(key) for key in keys):
        story, position = next(iter(labels.events))
        raise InputError(
            f"{labels.name}: no label with an event names a stored sentence (the first is id {story!r}, position "
            f"{position}); use the ids and positions of the sentences view"
        )

    rows = []
    points = defaultdict(list)
    for topic, members in _by_topic(sentences):
        told = ranking.Events.of([labels.events.get(key, ()) for key in _keys(members)])
        if told.count:
            values, curves = _score_topic(members, told, budget)
            rows += [(topic, system, measure, value) for (system, measure), value in values.items()]
            for key, curve in curves.items():
                points[key].append(curve.eleven_points)

    over_topics = defaultdict(list)
    for _, system, measure, value in rows:
        over_topics[system, measure].append(value)
    means = {key: float(np.mean(values)) for key, values in over_topics.items()}
    return Evaluation(
        measures=measure_rows(means),
        per_topic=pa.table(list(zip(*rows, strict=True)), names=["topic", "system", "measure", "value"]),
        curves=_mean_curves(points, means),
        labels=len(labels.events),
        unmatched=len(labels.events.keys() - set(keys)),
    )


def _keys(sentences: pa.Table) -> list[tuple[str, int]]:
    return list(zip(map(str, sentences["story"].to_pylist()), sentences["position"].to_pylist(), strict=True))


def _by_topic(sentences: pa.Table) -> Iterator[tuple[object, pa.Table]]:
    rows = defaultdict(list)
    for row, topic in enumerate(sentences["topic"].to_pylist()):
        rows[topic].append(row)
    return ((topic, sentences.take(members)) for topic, members in rows.items())


def _score_topic(
    sentences: pa.Table, events: ranking.Events, budget: int
) -> tuple[dict[tuple[str, str], float], dict[tuple[str, str], ranking.Curve]]:
    """One topic's values by system and measure, and its curves by system and kind."""
    texts, positions = sentences["text"].to_pylist(), sentences["position"].to_numpy()
    words = count_words(texts)
    ties = ranking.tie_breakers(sentences["story"].to_pylist(), positions)
    columns = {OURS: "score", f"{OURS} useful": "useful", f"{OURS} novel": "novel"}
    orders = {
        system: ranking.rank(sentences[column].to_numpy(), ties)
        for system, column in columns.items()
        if column in sentences.column_names
    } | {
        "random": baselines.random(ties),
        "natural order": baselines.natural_order(events.size),
        "round robin": baselines.round_robin(positions, ties),
        "worst case": baselines.worst_case(events),
        "sentence length": baselines.longest_first(words, ties),
    }
    digests = {OURS: sentences["selected"].to_numpy(), "first sentences": baselines.first_sentences(positions, texts)}

    values, curves = {}, {}
    for system in orders | digests:
        if system in orders:
            for kind in ranking.KINDS:
                curves[system, kind] = ranking.curve(kind, events, orders[system])
                values[system, f"{kind}_ap"] = curves[system, kind].average_precision
                values[system, f"{kind}_exact_ap"] = curves[system, kind].exact_average_precision
            values[system, "coverage"] = ranking.coverage(events, orders[system], words, budget)
        if system in digests:
            result = ranking.digest(events, digests[system])
            values[system, "digest_precision"] = result.precision
            values[system, "digest_recall"] = result.recall
            values[system, "digest_f1"] = result.f1
            values[system, "digest_word_share"] = words[np.flatnonzero(digests[system])].sum() / np.maximum(
                words.sum(), 1
            )
    return values, curves


def _mean_curves(points: dict[tuple[str, str], list[NDArray]], means: dict[tuple[str, str], float]) -> pa.Table:
    return pa.Table.from_pylist(
        [
            {
                "system": system,
                "kind": kind,
                "recall": recall,
                "precision": precision,
                "average_precision": means[system, f"{kind}_ap"],
                "exact_average_precision": means[system, f"{kind}_exact_ap"],
            }
            for (system, kind), topics in points.items()
            for recall, precision in zip(ranking.RECALL_POINTS, np.mean(topics, axis=0), strict=True)
        ]
    )
