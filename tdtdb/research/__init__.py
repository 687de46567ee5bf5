"""Evaluation and tuning on a stored database."""
