"""Cuts a transcript into sentences, and those into stories. Pure functions."""
