"""Many texts to arrays of terms. Python sees each distinct word once, and never a token."""

from dataclasses import dataclass
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Ints, runs
from tdtdb.text.words import terms_of

VERSION = 1  # stored in each database; raise it whenever a text would give other terms

_PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"


@dataclass(frozen=True)
class Tokens:
    """Texts laid end to end. A piece is what stands between two spaces; a token is one occurrence of a term."""

    spellings: pa.Array  # the distinct pieces, as written
    pieces: Ints  # every piece in order, as an index into `spellings`
    starts: Ints  # where each text starts in `pieces`, and where the last one ends
    stems: pa.Array  # the distinct terms
    words: pa.Array  # for each of `stems`, its commonest word here, in lower case
    terms: Ints  # every token in order, as an index into `stems`
    origins: Ints  # for each token, its place in `pieces`

    def text_of_tokens(self) -> Ints:
        """For each token, the number of its text."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(np.searchsorted(self.origins, self.starts)))


def tokenise(texts: pa.Array) -> Tokens:
    """Split, lower-case, drop stop words and stem. A null counts as an empty text."""
    split = pc.ascii_split_whitespace(texts.fill_null(""))
    spelled = split.flatten().dictionary_encode()
    plain = pc.ascii_lower(pc.ascii_trim(spelled.dictionary, _PUNCTUATION)).dictionary_encode()
    pieces = spelled.indices.to_numpy()
    word_of_piece = plain.indices.to_numpy()[pieces]

    found = list(map(terms_of, plain.dictionary.to_pylist()))
    sizes = np.fromiter(map(len, found), np.int64, len(found))
    stems_and_words = list(chain.from_iterable(chain.from_iterable(found)))
    stems = pa.array(stems_and_words[::2], pa.string()).dictionary_encode()
    stem_of_entry = stems.indices.to_numpy()

    origins, entries = runs((np.cumsum(sizes) - sizes)[word_of_piece], sizes[word_of_piece])
    by_use = np.argsort(-np.bincount(entries, minlength=len(stems)), kind="stable")
    commonest = by_use[np.unique(stem_of_entry[by_use], return_index=True)[1]]
    words = pa.array(stems_and_words[1::2], pa.string()).take(commonest)
    starts = split.offsets.to_numpy()
    return Tokens(spelled.dictionary, pieces, starts, stems.dictionary, words, stem_of_entry[entries], origins)
