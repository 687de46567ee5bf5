"""Appraises each story as an editor would: news or a routine notice, a report or an opinion piece."""

from dataclasses import dataclass

import numpy as np

from tdtdb.arrays import Bools, Columns, Features, Floats, Ints, group_by, lengths, runs, totals
from tdtdb.summaries.concepts import FIGURE, TALLY, kind_of
from tdtdb.summaries.layout import Layout
from tdtdb.summaries.linear import Linear, chance
from tdtdb.summaries.reading import Reading

_OPENING = 40  # terms, which say what kind of story it is
_FORMULA = 3  # topics; a pair of terms that opens stories in so many of a window's is part of a formula
_LONG = 400  # terms; a longer story counts as no longer
_STYLE = (
    "numerals",
    "personal",
    "pronoun",
    "attribution",
    "hedge",
    "day",
    "past tense",
    "fragment",
    "dangling",
    "capitals",
    "function words",
)


@dataclass(frozen=True)
class Appraisal(Columns):
    """One value for each story, as in `_store.stories`."""

    news: Floats  # from 0 for a routine notice to 1 for the front page
    opinion: Floats  # the chance that it is an opinion piece


@dataclass(frozen=True)
class Looks:
    """What the models see of each story."""

    features: Features
    is_foreign: Bools  # its words say nothing to them
    story: Ints  # with `term`, the distinct words of each story's opening
    term: Ints

    @property
    def term_values(self) -> Floats:
        """They make each opening a vector of length one."""
        return np.bincount(self.story)[self.story] ** -0.5


def appraise(models: dict[str, Linear], looks: Looks) -> Appraisal:
    def odds(model: Linear) -> Floats:
        words = totals(looks.story, model.weights_of(looks.term) * looks.term_values, len(looks.is_foreign))
        return model.odds(looks.features) + words

    news = np.where(looks.is_foreign, models["news in any language"].odds(looks.features), odds(models["news"]))
    opinion = np.where(looks.is_foreign, 0, chance(odds(models["opinion"])))
    return Appraisal(chance(news).astype(np.float32), opinion.astype(np.float32))


def looks_of(reading: Reading, layout: Layout, topic: Ints) -> Looks:
    """`topic` has a number for each story of a window."""
    size, owner, form = len(topic), reading.sentences.owner, reading.features
    bounds = reading.sentence.searchsorted(owner.searchsorted(np.arange(size + 1)))
    story, token = runs(bounds[:-1], np.minimum(np.diff(bounds), _OPENING))
    is_kept = kind_of(reading.term[token]) < TALLY
    story, term = story[is_kept], reading.term[token[is_kept]]
    is_figure = kind_of(term) == FIGURE

    def share(of: Ints, values: Floats | Ints | Bools, weights: Floats) -> Floats:
        return totals(of, np.nan_to_num(values) * weights, size) / np.maximum(totals(of, weights, size), 1)

    pair = np.flatnonzero(story[1:] == story[:-1])
    topics = _topics_with(np.where(is_figure, FIGURE, term), pair, topic[story[pair]])
    terms = totals(owner, np.bincount(reading.sentence, minlength=len(owner)) * reading.term_weight, size)
    features: Features = {name: share(owner, form[name], reading.words) for name in _STYLE}
    features |= {f"{name} in lead": share(owner, form[name], 1.0 * layout.is_lead) for name in ("attribution", "day")}
    features |= {
        "length": np.log1p(np.minimum(terms, _LONG)) / np.log(_LONG),
        "figures": share(story, is_figure, np.ones(len(story))),
        "formula": share(story[pair], topics >= _FORMULA, np.ones(len(pair))),
    }
    order, starts = group_by(story[~is_figure], term[~is_figure])
    distinct = np.flatnonzero(~is_figure)[order[starts]]
    return Looks(features, totals(owner, form["foreign"], size) > 0, story[distinct], term[distinct])


def _topics_with(term: Ints, pair: Ints, topic: Ints) -> Ints:
    """For each pair of adjacent terms, given by the place of its first, how many topics hold that pair."""
    number = np.unique(term, return_inverse=True)[1]
    order, starts = group_by(number[pair], number[pair + 1])
    kind = np.empty(len(pair), int)
    kind[order] = np.arange(len(starts)).repeat(lengths(starts, len(pair)))
    order, starts = group_by(kind, topic)
    return np.bincount(kind[order[starts]])[kind]
