"""Counts the terms of stories, and notes in which fields each stands."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Columns, Ints, firsts, group_by, lengths, places
from tdtdb.text.languages import Commonness
from tdtdb.text.passages import Passages, passages_of
from tdtdb.text.tokens import Tokens

# A term's traits in a story are a sum of these. The last says that an earlier near-duplicate holds the term too.
HEADLINE, LEAD, NAME, NUMBER, DUPLICATED = np.array([1, 2, 4, 8, 16], np.uint8)

_UNTITLED_HEADLINE = 10  # tokens that stand for a missing title
_LOWER = np.uint8(32)  # while counting: written in lower case
_LEAST_LOWER = 0.1  # the share of such tokens from which capitals mark names
_LEAD = 30  # tokens
_MIN_HASHES = 6  # two stories agree in all as often as the share of terms that both hold, to this power


@dataclass(frozen=True)
class Entries(Columns):
    """One for each term of each story, in order of story and term."""

    story: Ints
    term: Ints
    count: Ints
    traits: Ints
    word: Ints  # by which the story first writes the term
    endings: Ints  # of all the words by which it does

    def count_of(self, story: Ints, term: Ints) -> Ints:
        """For each entry, how many of these tokens it accounts for."""
        terms = np.int64(self.term.max(initial=0)) + 1
        entries, tokens = self.story * terms + self.term, story * terms + term
        return np.bincount(entries.searchsorted(tokens), minlength=len(self))


@dataclass(frozen=True)
class Counts:
    languages: pa.Array  # of each story
    terms: pa.Array  # each as its language's code, a colon and its stem
    commonness: Commonness  # of each term
    hashes: Ints
    entries: Entries
    passages: Passages
    words: pa.Array


def count(tokens: Tokens, title_bytes: Ints, is_aside: Bools, window: Ints) -> Counts:
    """Each story is a title of so many bytes and a text, and is in some window. `is_aside` is of each token."""
    story = tokens.owners(tokens.starts)
    place = places(story)
    title_ends = tokens.offsets.searchsorted(tokens.text_offsets[:-1] + title_bytes)
    title_size = tokens.origins.searchsorted(title_ends) - tokens.origins.searchsorted(tokens.starts[:-1])
    in_headline = place < np.where(title_size > 0, title_size, _UNTITLED_HEADLINE)[story]
    in_title = place < title_size[story]
    fields = in_headline * HEADLINE | (place < _LEAD) * LEAD
    fields[is_aside] = 0
    fields |= _case(tokens, story, in_title)

    order, starts = group_by(story, tokens.term)
    owner, term = story[order[starts]], tokens.term[order[starts]]
    traits = np.bitwise_or.reduceat(fields[order], starts)
    traits[traits & _LOWER > 0] &= ~(NAME | _LOWER)  # a name is never written in lower case
    traits |= np.asarray(pc.match_substring_regex(tokens.stems, r"^[\d.]+$"))[term] * NUMBER
    passages = passages_of(tokens, story, in_title, is_aside)
    traits |= _duplicated(owner, term, passages.term_hash, window) * DUPLICATED
    word = tokens.word[order]
    written = word[starts], np.bitwise_or.reduceat(tokens.endings[word], starts)
    entries = Entries(owner, term, lengths(starts, len(order)).astype(np.int32), traits, *written)
    terms = pc.binary_join_element_wise(tokens.stem_languages, tokens.stems, ":")
    return Counts(tokens.languages, terms, tokens.commonness, tokens.hashes, entries, passages, tokens.words)


def _case(tokens: Tokens, story: Ints, in_title: Bools) -> Ints:
    """For each token, NAME or _LOWER or neither.

    A capital says nothing in a headline or text that is mostly so. There a name is a word that is no usual one.
    """
    letter = r"^\P{L}*\p{%s}"
    capital, lower = (np.asarray(pc.match_substring_regex(tokens.spellings, letter % kind)) for kind in ("Lu", "Ll"))
    case, part = np.select([capital, lower], [NAME, _LOWER])[tokens.pieces[tokens.origins]], 2 * story + in_title
    has_lower = np.bincount(part, case == _LOWER) > _LEAST_LOWER * np.bincount(part)
    is_unusual = tokens.commonness.share == 0
    return np.where(has_lower[part] | is_unusual[tokens.term], case, 0)


def _duplicated(story: Ints, term: Ints, term_hash: Ints, window: Ints) -> Bools:
    """Finds the near-duplicates of a window by MinHash. The terms that they repeat do not become less rare."""
    starts = firsts(story)
    hashes = ((term_hash * (2 * n + 1) ** 9 >> 32).astype(np.int32) for n in range(_MIN_HASHES))
    sketches = sum(np.minimum.reduceat(of[term], starts).astype(np.int64) for of in hashes)
    order, families = group_by(window[story[starts]], np.unique(sketches, return_inverse=True)[1])
    members = lengths(families, len(order))
    family = np.empty(len(order), np.int32)
    family[order] = np.where(members > 1, np.arange(len(members)), -1).repeat(members)
    family = family.repeat(lengths(starts, len(story)))
    duplicated = family >= 0
    related = np.flatnonzero(duplicated)
    order, first_holders = group_by(family[related], term[related])
    duplicated[related[order[first_holders]]] = False
    return duplicated
