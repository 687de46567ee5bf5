"""The topic measures over a grid of settings."""

import itertools
import math
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from tdtdb.errors import UsageError
from tdtdb.evaluation import evaluate_topics
from tdtdb.evaluation.labels import TopicLabels, read_topic_labels
from tdtdb.pipeline import Progress
from tdtdb.research.trial import Stream
from tdtdb.results import Result
from tdtdb.settings import Settings, choose
from tdtdb.storage import access
from tdtdb.storage.turns import Patience
from tdtdb.storage.whole import scratch_folder
from tdtdb.workers import workers

MOST_POINTS = 1000
_CHANCES = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)
_RATIOS = (0.0, 0.1, 0.2, 0.3, 0.5, 0.8)
_SMOOTHINGS = ("dirichlet", "jelinek-mercer", "two-stage")
_NO_BEARING = {"summaries", "useful", "novel", "combine", "event_threshold", "linear_weight", "topic_column"}


@dataclass(frozen=True)
class Tuning(Result):
    measure: str
    value: float
    best: dict[str, Any]  # the settings that the grid varied
    command: str  # applies them
    labels: int
    unmatched: int
    grid: pa.Table  # a row for each point: its settings, then its measures


def tune(
    path: Path,
    topics: Any,
    grid: Mapping[str, Any],
    preset: str | None,
    measure: str | None,
    off_topic: bool | None,
    scheduler: str | None,
    progress: Progress,
    patience: Patience,
) -> Tuning:
    labels = read_topic_labels(topics)
    measure = measure or ("detection_cost" if labels.exhaustive else "b3_f1")
    with scratch_folder(path) as folder:
        with access.scanning(path, patience) as store:
            stored = store.settings()
            points = _points(replace(choose(preset, {}, stored), topic_column=None), grid)
            as_stored = evaluate_topics(store.run("research/stories"), labels, off_topic)
            if measure not in (known := as_stored.measures["measure"].to_pylist()):
                raise UsageError(f"there is no measure {measure!r}; choose one of {', '.join(known)}")
            stream = Stream.saved(store, folder / "versions.parquet")
        texts = [point.as_text() for point in points]
        varied = [
            key for key in texts[0] if key in ("smoothing", "threshold") or len({text[key] for text in texts}) > 1
        ]
        rows: list[dict[str, Any]] = []
        job = partial(_measures, stream.portable() if scheduler else stream, labels, off_topic)
        with workers(scheduler) as pool:  # on one machine, a trial keeps the cores busy by itself
            progress("tuning", 0, len(points))
            for point, measures in pool.ahead(job, points) if scheduler else zip(points, map(job, points), strict=True):
                rows.append({key: getattr(point, "lambda_" if key == "lambda" else key) for key in varied} | measures)
                progress("tuning", len(rows), len(points))
    sign = -1 if measure.endswith(("cost", "miss", "false_alarm")) else 1
    best = max(range(len(rows)), key=lambda at: sign * rows[at][measure])
    chosen, command = {key: rows[best][key] for key in varied}, _command(path, stored, points[best])
    counts = as_stored.labels, as_stored.unmatched
    return Tuning(measure, rows[best][measure], chosen, command, *counts, pa.Table.from_pylist(rows))


def _points(base: Settings, grid: Mapping[str, Any]) -> list[Settings]:
    """Thresholds are always varied, unless given; and, with no grid at all, the paper's smoothing methods."""
    axes = {key.strip().lower(): _values(values) for key, values in grid.items()}
    if idle := sorted(axes.keys() & _NO_BEARING):
        raise UsageError(f"{idle[0]} has no bearing on which topics are found; leave it out of the grid")
    if not axes and base.topic_model != "learned":
        axes["smoothing"] = list(_SMOOTHINGS)
    thresholds = axes.pop("threshold", None)
    if not 0 < math.prod(map(len, axes.values())) * len(_CHANCES if thresholds is None else thresholds) <= MOST_POINTS:
        raise UsageError(f"a grid must have from 1 to {MOST_POINTS:,} points")
    others = [base.changed(dict(zip(axes, values, strict=True))) for values in itertools.product(*axes.values())]
    return [
        other.changed({"threshold": threshold})
        for other in others
        for threshold in thresholds or (_CHANCES if other.topic_model == "learned" else _RATIOS)
    ]


def _values(given: Any) -> list[Any]:
    return given.split(",") if isinstance(given, str) else list(given) if isinstance(given, Iterable) else [given]


def _measures(stream: Stream, labels: TopicLabels, off_topic: bool | None, settings: Settings) -> dict[str, float]:
    measures = evaluate_topics(stream.topics_under(settings), labels, off_topic).measures
    return dict(zip(measures["measure"].to_pylist(), measures["value"].to_pylist(), strict=True))


def _command(path: Path, stored: Settings, best: Settings) -> str:
    old = stored.as_text()
    changes = [
        f"{key}={value or ''}" for key, value in best.as_text().items() if value != old[key] or key == "threshold"
    ]
    new = path.with_name(f"{path.stem}-tuned{path.suffix}")
    return shlex.join(["tdtdb", "rebuild", str(path), str(new), *(word for c in changes for word in ("--set", c))])
