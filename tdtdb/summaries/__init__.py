"""Temporal summaries: scores every sentence of a window, and selects those that tell something new."""

from tdtdb.summaries.window import Prepared, prepare, summarise

VERSION = "paper"

__all__ = ["VERSION", "Prepared", "prepare", "summarise"]
