"""Scores detected topics against topic labels."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from tdtdb.errors import InputError
from tdtdb.evaluation import clustering
from tdtdb.evaluation.label_files import Source
from tdtdb.evaluation.labels import TopicLabels, read_topic_labels
from tdtdb.evaluation.result import OURS, Evaluation, measure_rows


def evaluate_topics(stories: pa.Table, labels: Source | TopicLabels, off_topic: bool | None = None) -> Evaluation:
    """Detection cost, B-cubed and pairwise F1 of `stories` (id, topic), and first-story costs where it has
    `is_first` or `first_score`. Stories arrive in order of `published` and id, or else in the order of the rows.

    With `off_topic`, the default for a TDT relevance file, stories with no label count as false alarms in the
    detection cost, unless a column `is_news` says that they are none. The other measures always leave them out, and
    hold a story on several topics to the first listed.
    """
    labels = labels if isinstance(labels, TopicLabels) else read_topic_labels(labels)
    if "published" in stories.column_names:
        stories = stories.sort_by([("published", "ascending"), ("id", "ascending")])
    row = pc.index_in(pa.array(labels.story), stories["id"].cast(pa.string())).fill_null(-1).to_numpy()
    matched = row >= 0
    story, topic, brief = row[matched], labels.topic[matched], labels.brief[matched]
    if brief.all():
        raise InputError(
            f"{labels.name}: no on-topic label names a stored story (the first id is {labels.story[0]!r}); "
            "use the ids of the stories view"
        )

    system = stories["topic"].to_numpy()
    exhaustive = labels.exhaustive if off_topic is None else off_topic
    is_news = stories["is_news"].to_numpy() if "is_news" in stories.column_names else np.ones(len(system), bool)
    scored = np.union1d(story, np.flatnonzero(is_news & exhaustive))
    costs = clustering.detection_cost(topic, system[scored], np.searchsorted(scored, story), brief)
    values = {"detection_cost": costs.mean.cost, "miss": costs.mean.miss, "false_alarm": costs.mean.false_alarm}

    labelled, first_label = np.unique(story[~brief], return_index=True)
    reference = topic[~brief][first_label]
    for name, measure in (("b3", clustering.b_cubed), ("pairwise", clustering.pairwise)):
        result = measure(reference, system[labelled])
        values |= {f"{name}_precision": result.precision, f"{name}_recall": result.recall, f"{name}_f1": result.f1}
    values |= _first_story_measures(reference, stories, labelled)

    measures = measure_rows({(OURS, measure): value for measure, value in values.items()})
    return Evaluation(measures, _per_topic(costs), None, len(matched), int((~matched).sum()))


def _first_story_measures(reference: NDArray, stories: pa.Table, labelled: NDArray) -> dict[str, float]:
    values: dict[str, float] = {}
    if "is_first" in stories.column_names:
        cost = clustering.first_story_cost(reference, stories["is_first"].to_numpy()[labelled])
        values |= {"first_story_cost": cost.cost, "first_story_miss": cost.miss}
        values["first_story_false_alarm"] = cost.false_alarm
    if "first_score" in stories.column_names:
        score = stories["first_score"].to_numpy()[labelled]
        values["first_story_least_cost"] = clustering.least_first_story_cost(reference, score).cost
    return values


def _per_topic(costs: clustering.TopicCosts) -> pa.Table:
    return pa.table(
        {
            "topic": costs.topic,
            "size": costs.size,
            "system_topic": pa.array(costs.mapped, mask=costs.found == 0),
            "found": costs.found,
            "false_alarms": costs.false_alarms,
            "miss": costs.miss,
            "false_alarm": costs.false_alarm,
            "detection_cost": costs.cost,
        }
    )
