"""Finds the words that point back to an earlier sentence, which the reader of a digest may never have seen."""

import numpy as np

from tdtdb.arrays import Bools, Ints, firsts
from tdtdb.summaries import patterns
from tdtdb.summaries.concepts import WORD, kind_of
from tdtdb.summaries.form import matches
from tdtdb.text.sentences import Sentences


def references(sentences: Sentences, sentence: Ints, term: Ints, is_capital: Bools, first_use: Ints) -> Bools:
    """The tokens that are a name cut short, as "Brock" after "Lena Brock", or a definite subject, as "The petition".

    `first_use` is for each token the first of its story with the same term. What the story's first line holds is known.
    """
    is_known = sentences.place[sentence[first_use]] == 0
    goes_on = np.diff(sentence, prepend=-1) == 0
    is_name = is_capital & (kind_of(term) == WORD)
    is_name[first_use[~is_capital]] = False
    is_name &= is_name[first_use]
    ends_name = is_name & np.roll(is_name, 1) & goes_on
    refers = is_name & ends_name[first_use] & ~ends_name & ~np.roll(ends_name, -1) & ~is_known

    start = firsts(sentence)
    start = start[matches(sentences.text, patterns.DEFINITE_SUBJECT)[sentence[start]] & np.roll(goes_on, -1)[start]]
    subject = start[:, None] + (0, 1)  # the noun may follow an adjective
    refers[subject[~is_known[subject].any(axis=1)]] = True
    return refers
