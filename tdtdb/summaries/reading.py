"""What can be known of a window's sentences from their own stories alone."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools, Features, Floats, Ints, between, group_by, lengths
from tdtdb.summaries.concepts import COUNTED, FIGURE, HAPPENING, KINDS, TALLY, concepts_of, kind_of
from tdtdb.summaries.flaws import flaws_of
from tdtdb.summaries.form import Form, form_of
from tdtdb.summaries.reasons import Reason
from tdtdb.summaries.references import references
from tdtdb.text.sentences import Sentences, split_stories
from tdtdb.text.tokens import Tokens


@dataclass(frozen=True)
class Reading:
    sentences: Sentences
    flaws: Ints  # the Reason that bars each sentence, or NONE
    span: Ints  # a row for each sentence: its first token and the one after its last, as `Passages` numbers them
    on_headline: Ints  # how many terms it shares with its story's first line
    words: Floats
    term_weight: Floats
    sentence: Ints  # with the next three, every token in reading order
    term: Ints
    is_capital: Bools
    refers: Bools  # points back to an earlier sentence
    features: Features  # NaN where one says nothing in this language

    def of_stories(self, start: int, end: int) -> Reading:
        own = between(self.sentences.owner, start, end)
        tokens, sentences = between(self.sentence, own.start, own.stop), self.sentences[own]
        return Reading(
            replace(sentences, owner=sentences.owner - start),
            **{name: getattr(self, name)[own] for name in ("flaws", "span", "on_headline", "words", "term_weight")},
            sentence=self.sentence[tokens] - own.start,
            **{name: getattr(self, name)[tokens] for name in ("term", "is_capital", "refers")},
            features={name: values[own] for name, values in self.features.items()},
        )


def read(versions: pa.Table, tokens: Tokens) -> Reading:
    """`tokens` are those of the titles and texts. A piece that two sentences share goes to the second."""
    sentences, offsets = split_stories(versions, tokens.languages)
    starts = np.append(tokens.piece_at(sentences.owner, offsets * (sentences.place > 0)), len(tokens.pieces))
    starts[0] = 0
    form, bounds = form_of(sentences, tokens, starts), tokens.origins.searchsorted(starts)
    flaws = flaws_of(sentences, form)
    sentence, term, is_capital = concepts_of(tokens, starts)
    order, uses = group_by(sentences.owner[sentence], term)
    first_use = np.empty_like(order)
    first_use[order] = order[uses].repeat(lengths(uses, len(order)))
    of_tokens = sentence, term, is_capital, references(sentences, sentence, term, is_capital, first_use)
    in_story, on_headline = _story_features(sentences, sentence[order], term[order], uses)
    features, span = _form_features(sentences, form, flaws) | in_story, np.column_stack([bounds[:-1], bounds[1:]])
    return Reading(sentences, flaws, span, on_headline, form.words, form.term_weight, *of_tokens, features)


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
        "foreign": form.foreign,
        "fragment": ~form.stopped,
        "dangling": flaws == Reason.MAKES_NO_SENSE_ALONE,
    }


def _story_features(sentences: Sentences, sentence: Ints, term: Ints, starts: Ints) -> tuple[Features, Ints]:
    """The tokens come by story and term, each of which `starts` somewhere.

    Also gives the number of distinct terms that each sentence shares with the first.
    """
    size, times = len(sentences), lengths(starts, len(term))
    earliest, times = np.repeat(sentence[starts], times), np.repeat(times, times)
    terms = np.maximum(np.bincount(sentence, minlength=size), 1)
    kinds = np.bincount(sentence * KINDS + kind_of(term), minlength=size * KINDS).reshape(size, KINDS)
    in_story = np.bincount(sentences.owner)[sentences.owner]
    in_lead = (sentences.place[earliest] <= 1) & (earliest < sentence)
    on_headline = np.diff(sentence, prepend=-1) != 0
    on_headline[starts] = True
    on_headline &= sentences.place[earliest] == 0
    features: Features = {
        "story length": np.log(np.minimum(in_story, 40)),
        "repetition in story": np.bincount(sentence, np.log(np.minimum(times, 8)), size) / terms,
        "overlap with lead": np.bincount(sentence, in_lead, size) / terms,
        "first in story": np.bincount(sentence, earliest == sentence, size) / terms,
        "counted": np.minimum(kinds[:, COUNTED], 2),
        "happenings": np.sqrt(np.minimum(kinds[:, HAPPENING], 4)),
        "figures": np.log1p(np.minimum(kinds[:, FIGURE], 4)),
        "tallies": np.minimum(kinds[:, TALLY], 2),
    }
    return features, np.bincount(sentence[on_headline], minlength=size)
