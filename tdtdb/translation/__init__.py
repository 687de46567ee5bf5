"""Finds the topics of different languages that are on one event."""

from importlib.resources import files

WEIGHTS = files(__name__).joinpath("model.json")  # written by training/languages.py
