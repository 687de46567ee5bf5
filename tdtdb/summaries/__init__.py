"""Temporal summaries: scores every sentence of a window, and selects those that tell something new."""
