"""Scores topics and summaries against labels, as the two papers do. Knows no database."""

from tdtdb.evaluation.events import evaluate_events
from tdtdb.evaluation.result import Evaluation
from tdtdb.evaluation.topics import evaluate_topics

__all__ = ["Evaluation", "evaluate_events", "evaluate_topics"]
