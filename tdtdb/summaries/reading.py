"""What can be known of a window's sentences from their own stories alone."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools, Features, Floats, Ints, between, group_by, lengths
from tdtdb.summaries.concepts import COUNTED, FIGURE, HAPPENING, KINDS, TALLY, concepts_of, kind_of
from tdtdb.summaries.flaws import flaws_of
from tdtdb.summaries.form import Form, form_of
from tdtdb.summaries.reasons import NONE, Reason
from tdtdb.text.sentences import Sentences, split_stories
from tdtdb.text.tokens import Tokens


@dataclass(frozen=True)
class Reading:
    sentences: Sentences
    flaws: Ints  # the Reason that bars each sentence, or NONE
    depth: Ints  # how many fit sentences stand above it in its story
    under_headline: Bools
    words: Floats
    term_weight: Floats
    sentence: Ints  # with `term`, every token in reading order
    term: Ints
    features: Features  # NaN where one says nothing in this language

    @property
    def is_lead(self) -> Bools:
        return (self.depth == 0) & (self.flaws == NONE)

    def of_stories(self, start: int, end: int) -> Reading:
        own = between(self.sentences.owner, start, end)
        tokens, sentences = between(self.sentence, own.start, own.stop), self.sentences[own]
        each = ("flaws", "depth", "under_headline", "words", "term_weight")
        return Reading(
            replace(sentences, owner=sentences.owner - start),
            **{name: getattr(self, name)[own] for name in each},
            sentence=self.sentence[tokens] - own.start,
            term=self.term[tokens],
            features={name: values[own] for name, values in self.features.items()},
        )


def read(versions: pa.Table, tokens: Tokens) -> Reading:
    """`tokens` are those of the titles and texts. A piece that two sentences share goes to the second."""
    sentences, offsets = split_stories(versions, tokens.languages)
    starts = np.append(tokens.piece_at(sentences.owner, offsets * (sentences.place > 0)), len(tokens.pieces))
    starts[0] = 0
    form, sentence = form_of(sentences, tokens, starts), tokens.owners(starts)
    flaws = flaws_of(sentences, form)
    sentence, term = concepts_of(tokens, sentence)
    features = _form_features(sentences, form, flaws) | _story_features(sentences, form, sentence, term)
    top = np.arange(len(sentences)) - sentences.place
    fit_above = np.cumsum(flaws == NONE) - (flaws == NONE)
    under_headline = flaws[top] == Reason.HEADLINE_OR_FRAGMENT
    depth = fit_above - fit_above[top]
    return Reading(sentences, flaws, depth, under_headline, form.words, form.term_weight, sentence, term, features)


def _form_features(sentences: Sentences, form: Form, flaws: Ints) -> Features:
    english = {
        "capitals": form.share("capital"),
        "numerals": np.minimum(form.share("numeral"), 0.3),
        "function words": form.share("function"),
        "past tense": np.sqrt(form.counts["past"]),
    } | {kind: np.minimum(form.counts[kind], 1) for kind in ("personal", "pronoun", "attribution", "hedge", "day")}
    return {name: np.where(form.foreign, np.nan, values) for name, values in english.items()} | {
        "length": np.log(np.clip(form.words, 3, 60)),
        "overlong": np.log(np.clip(form.words, 60, 300) / 60),
        "depth": np.log1p(np.minimum(sentences.place, 60)),
        "lead": sentences.place <= 1,
        "fragment": ~form.stopped,
        "dangling": flaws == Reason.MAKES_NO_SENSE_ALONE,
    }


def _story_features(sentences: Sentences, form: Form, sentence: Ints, term: Ints) -> Features:
    size = len(sentences)
    order, starts = group_by(sentences.owner[sentence], term)
    sentence, term, times = sentence[order], term[order], lengths(starts, len(order))
    earliest, times = np.repeat(sentence[starts], times), np.repeat(times, times)
    terms = np.maximum(np.bincount(sentence, minlength=size), 1)
    kinds = np.bincount(sentence * KINDS + kind_of(term), minlength=size * KINDS).reshape(size, KINDS)
    in_story = np.bincount(sentences.owner)[sentences.owner]
    in_lead = (sentences.place[earliest] <= 1) & (earliest < sentence)
    return {
        "story length": np.log(np.minimum(in_story, 40)),
        "repetition in story": np.bincount(sentence, np.log(np.minimum(times, 8)), size) / terms,
        "overlap with lead": np.bincount(sentence, in_lead, size) / terms,
        "first in story": np.bincount(sentence, earliest == sentence, size) / terms,
        "counted": np.minimum(kinds[:, COUNTED], 2),
        "happenings": np.sqrt(np.minimum(kinds[:, HAPPENING], 4)),
        "figures": np.log1p(np.minimum(kinds[:, FIGURE], 4)),
        "tallies": np.minimum(kinds[:, TALLY], 2),
    }
