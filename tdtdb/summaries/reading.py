"""What can be known of a window's sentences from their own stories alone."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools, Floats, Ints, firsts
from tdtdb.summaries.concepts import COUNTED, FIGURE, HAPPENING, KINDS, TALLY, concepts_of, kind_of
from tdtdb.summaries.flaws import flaws_of
from tdtdb.summaries.form import Form, form_of, matches
from tdtdb.summaries.reasons import NONE, Reason
from tdtdb.text.sentences import Sentences, split_stories
from tdtdb.text.tokens import Tokens, tokenise

Columns = dict[str, Floats | Ints | Bools]  # inputs of the model by name, with a value for each sentence


@dataclass(frozen=True)
class Prepared:
    sentences: Sentences
    flaws: Ints  # the Reason that bars each sentence, or NONE
    depth: Ints  # how many fit sentences stand above it in its story
    under_headline: Bools
    words: Floats
    term_weight: Floats
    sentence: Ints  # with `term`, every token in reading order
    term: Ints
    inputs: Columns  # NaN where one says nothing in this language

    @property
    def is_lead(self) -> Bools:
        return (self.depth == 0) & (self.flaws == NONE)


def read(versions: pa.Table) -> Prepared:
    sentences = split_stories(versions)
    tokens = tokenise(sentences.text)
    form = form_of(sentences, tokens)
    flaws = flaws_of(sentences, form)
    sentence, term = concepts_of(_without_function_words(tokens, form))
    inputs = _form_inputs(sentences, form, flaws) | _story_inputs(sentences, form, sentence, term)
    top = np.arange(len(sentences)) - sentences.place
    fit_above = np.cumsum(flaws == NONE) - (flaws == NONE)
    under_headline = flaws[top] == Reason.HEADLINE_OR_FRAGMENT
    return Prepared(
        sentences,
        flaws,
        fit_above - fit_above[top],
        under_headline,
        form.words,
        form.term_weight,
        sentence,
        term,
        inputs,
    )


def _without_function_words(tokens: Tokens, form: Form) -> Tokens:
    """Only English has a stop list. In other alphabetic text the short words stand for one."""
    if not form.foreign.any():
        return tokens
    short = matches(tokens.words, r"^[\p{Latin}\p{Greek}\p{Cyrillic}]{1,3}$")
    kept = ~(short[tokens.terms] & (form.foreign & ~form.unspaced)[tokens.text_of_tokens()])
    return replace(tokens, terms=tokens.terms[kept], origins=tokens.origins[kept])


def _form_inputs(sentences: Sentences, form: Form, flaws: Ints) -> Columns:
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


def _story_inputs(sentences: Sentences, form: Form, sentence: Ints, term: Ints) -> Columns:
    size = len(sentences)
    order = np.argsort(sentences.owner[sentence] << 32 | term, kind="stable")
    sentence, term = sentence[order], term[order]
    starts = firsts(sentences.owner[sentence] << 32 | term)
    times = np.diff(starts, append=len(term))
    earliest, times = np.repeat(sentence[starts], times), np.repeat(times, times)
    terms = np.maximum(np.bincount(sentence, minlength=size), 1)
    kinds = np.bincount(sentence * KINDS + kind_of(term), minlength=size * KINDS).reshape(size, KINDS)
    in_story = np.bincount(sentences.owner)[sentences.owner]
    return {
        "story length": np.log(np.minimum(in_story, 40)),
        "echo in story": np.bincount(sentence, np.log(np.minimum(times, 8)), size) / terms,
        "echo of lead": np.bincount(sentence, (sentences.place[earliest] <= 1) & (earliest < sentence), size) / terms,
        "first in story": np.bincount(sentence, earliest == sentence, size) / terms,
        "counted": np.minimum(kinds[:, COUNTED], 2),
        "happenings": np.sqrt(np.minimum(kinds[:, HAPPENING], 4)),
        "figures": np.log1p(np.minimum(kinds[:, FIGURE], 4)),
        "tallies": np.minimum(kinds[:, TALLY], 2),
    }
