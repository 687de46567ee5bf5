"""What keeps a sentence out of the digest, whatever its score."""

import numpy as np
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Ints
from tdtdb.summaries import patterns
from tdtdb.summaries.form import Form, matches
from tdtdb.summaries.reasons import NONE, Reason
from tdtdb.text.sentences import Sentences

FEWEST_WORDS, MOST_WORDS = 3, 90
_MOST_BYTES = 1200
_CREDIT_WORDS, _CAPTION_SENTENCES = 10, 5  # at most


def flaws_of(sentences: Sentences, form: Form) -> Ints:
    """The reason that bars each sentence, or NONE. A title is only ever a headline, whatever marks it holds."""
    text, words, spaced = sentences.text, form.words, ~form.unspaced
    is_furniture = matches(text, *patterns.FURNITURE)
    flaws = {
        Reason.PAGE_FURNITURE: is_furniture | _in_captions(sentences, form, is_furniture),
        Reason.SAYS_NOTHING: (words < 2) | (form.counts["other"] + form.counts["past"] == 0),
        Reason.HOLDS_A_LINK: matches(text, patterns.LINK),
        Reason.TOO_LONG: (words > MOST_WORDS) | (pc.binary_length(text).to_numpy() > _MOST_BYTES),
        Reason.TABLE_OR_LIST: (spaced & (form.share("numeral") > 0.34) & (words > 7)) | matches(text, patterns.COLUMNS),
        Reason.MAKES_NO_SENSE_ALONE: matches(text, *patterns.DANGLING) & ~(form.foreign & spaced),
        Reason.HEADLINE_OR_FRAGMENT: (words <= FEWEST_WORDS) | ~form.stopped | matches(text, r"^[a-z-]+ "),
    }
    flaw = np.select(list(flaws.values()), list(flaws), NONE)
    return np.where(sentences.is_title & (words > 0) & (words <= MOST_WORDS), Reason.HEADLINE_OR_FRAGMENT, flaw)


def _in_captions(sentences: Sentences, form: Form, is_furniture: Bools) -> Bools:
    """A caption is a short line that ends in a credit, with the story still to come. A credit has no full stop."""
    line = sentences.starts_line.cumsum() - 1
    is_credit = ~form.stopped & (form.words <= _CREDIT_WORDS) & (is_furniture | (form.share("capital") > 0.5))
    story_goes_on = np.bincount(sentences.owner, form.stopped).cumsum()[sentences.owner] > form.stopped.cumsum()
    is_credit &= ~sentences.starts_line & np.roll(sentences.starts_line, -1) & story_goes_on
    return ((np.bincount(line, is_credit) > 0) & (np.bincount(line) <= _CAPTION_SENTENCES))[line]
