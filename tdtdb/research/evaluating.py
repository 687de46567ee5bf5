"""Scores what a database holds against a user's labels."""

from pathlib import Path
from typing import Any

from tdtdb.errors import TdtdbError, UsageError
from tdtdb.evaluation import Evaluation, evaluate_events, evaluate_topics
from tdtdb.evaluation.events import DEFAULT_BUDGET
from tdtdb.output import plots
from tdtdb.storage.store import Store


def evaluate(
    store: Store, topics: Any, events: Any, off_topic: bool | None, budget: int | None, plot: Path | None
) -> Evaluation:
    if (topics is None) == (events is None):
        raise UsageError("give either --topics or --events, with a file of labels")
    if topics is not None:
        return evaluate_topics(store.run("research/stories"), topics, off_topic)
    if store.settings().summaries == "off":
        raise TdtdbError(
            "this database has no sentences, as summaries=off; `tdtdb rebuild --set summaries=on` adds them"
        )
    result = evaluate_events(store.run("research/sentences"), events, budget or DEFAULT_BUDGET)
    if plot:
        plots.plot_curves(result.curves, plot)
    return result
