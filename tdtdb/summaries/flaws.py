"""What keeps a sentence out of the digest, whatever its score."""

import numpy as np
import pyarrow.compute as pc

from tdtdb.arrays import Ints
from tdtdb.summaries import patterns
from tdtdb.summaries.form import Form, matches
from tdtdb.summaries.reasons import NONE, Reason
from tdtdb.text.sentences import Sentences

MOST_WORDS = 90
_MOST_BYTES = 1200


def flaws_of(sentences: Sentences, form: Form) -> Ints:
    """The reason that bars each sentence, or NONE. A title is only ever a headline, whatever marks it holds."""
    text, words = sentences.text, form.words
    spaced = ~form.unspaced
    flaws = {
        Reason.SAYS_NOTHING: (words < 2) | (form.counts["other"] + form.counts["past"] == 0),
        Reason.PAGE_FURNITURE: matches(text, *patterns.FURNITURE),
        Reason.TOO_LONG: (words > MOST_WORDS) | (pc.binary_length(text).to_numpy() > _MOST_BYTES),
        Reason.TABLE_OR_LIST: (spaced & (form.share("numeral") > 0.34) & (words > 7)) | matches(text, patterns.COLUMNS),
        Reason.MAKES_NO_SENSE_ALONE: matches(text, *patterns.DANGLING) & ~(form.foreign & spaced),
        Reason.HEADLINE_OR_FRAGMENT: (words < 4) | ~form.stopped | matches(text, r"^[a-z]+ "),
    }
    flaw = np.select(list(flaws.values()), list(flaws), NONE)
    return np.where(sentences.is_title & (words > 0) & (words <= MOST_WORDS), Reason.HEADLINE_OR_FRAGMENT, flaw)
