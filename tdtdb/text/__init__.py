"""Sentences and terms. Pure functions."""
