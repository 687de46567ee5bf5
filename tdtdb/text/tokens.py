"""The one tokenisation: many texts to arrays of terms. Python sees each distinct word once, and never a token."""

from dataclasses import dataclass
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Ints, firsts, mapped, runs
from tdtdb.text.words import ENGLISH, LONGEST_TERM, Language, cached_if_short, stems_of, words_in

VERSION = 1  # stored in each database; raise it whenever a text would give other terms

_AROUND_A_WORD = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~“”‘’ \t\n\v\f\r"
_WIDE_STOPS = ("。", "！", "？")  # no space follows these


@dataclass(frozen=True)
class Tokens:
    """Texts laid end to end. A piece runs from one space to the next; a token is one occurrence of a term.

    Terms are in order of their hashes, so that any two have the same order whatever texts they are tokenised with.
    """

    spellings: pa.Array  # the distinct pieces, as written, with the space after them
    pieces: Ints  # every piece in order, as an index into `spellings`
    offsets: Ints  # the byte at which each piece starts
    text_offsets: Ints  # and at which each text does
    starts: Ints  # where each text starts in `pieces`, and where the last one ends
    stems: pa.Array  # the distinct terms
    hashes: Ints  # of each of `stems`
    words: pa.Array  # the distinct words, by stem, the shortest first
    stem_of_word: Ints
    word: Ints  # every token in order, as an index into `words`,
    term: Ints  # and into `stems`
    origins: Ints  # for each token, its place in `pieces`

    def owners(self, starts: Ints) -> Ints:
        """For each token, the number of its run of pieces, given where each run starts and the last one ends."""
        return np.arange(len(starts) - 1, dtype=np.int32).repeat(np.diff(self.origins.searchsorted(starts)))

    def piece_at(self, text: Ints, offset: Ints) -> Ints:
        """The pieces that hold these bytes of these texts."""
        return np.maximum(self.offsets.searchsorted(self.text_offsets[text] + offset, "right") - 1, self.starts[text])


def tokenise(*lines: pa.Array, language: Language = ENGLISH) -> Tokens:
    """Split, lower-case, drop stop words and stem. A text is a line from each array, and a null is an empty line."""
    texts = pc.binary_join_element_wise(*lines, "", "\n", null_handling="replace")
    text_offsets = np.frombuffer(texts.buffers()[1], np.int32, len(texts) + 1)
    pieces, offsets = _pieces(texts.buffers()[2], text_offsets[-1])
    spelled = pieces.dictionary_encode()
    plain = pc.ascii_lower(pc.utf8_trim(spelled.dictionary, _AROUND_A_WORD)).dictionary_encode()
    found = _words(plain.dictionary)
    is_kept = pc.invert(pc.is_in(found.flatten(), pa.array(language.stop_words)))
    words = found.flatten().filter(is_kept).dictionary_encode()
    sizes = np.bincount(found.value_parent_indices().filter(is_kept).to_numpy(), minlength=len(found))

    stems = mapped(words.dictionary, lambda some: stems_of(some, language), pa.string())
    named = {"hash": hashes_of(stems), "stem": stems, "length": pc.binary_length(words.dictionary)}
    order = pc.sort_indices(
        pa.table(named | {"word": words.dictionary}), [(key, "ascending") for key in [*named, "word"]]
    )
    place = np.empty(len(order), np.int32)
    place[order] = np.arange(len(order))
    stems = stems.take(order).dictionary_encode()
    stem_of_word, spelling, of_spelling = (x.indices.to_numpy() for x in (stems, spelled, plain))

    held = np.flatnonzero((sizes > 0)[of_spelling][spelling])  # half of all pieces are stop words
    origins, entries = runs(*(column[of_spelling][spelling[held]] for column in (sizes.cumsum() - sizes, sizes)))
    word = place[words.indices.to_numpy()][entries]
    return Tokens(
        spellings=spelled.dictionary,
        pieces=spelling,
        offsets=offsets,
        text_offsets=text_offsets,
        starts=offsets.searchsorted(text_offsets),
        stems=stems.dictionary,
        hashes=named["hash"][order][firsts(stem_of_word)],
        words=words.dictionary.take(order),
        stem_of_word=stem_of_word,
        word=word,
        term=stem_of_word[word],
        origins=held[origins],
    )


def hashes_of(stems: pa.Array) -> Ints:
    """These are stored, so the function must never change."""
    return mapped(stems.cast(pa.binary()), lambda some: list(map(crc32, some)), pa.uint32()).to_numpy()


def _pieces(data: pa.Buffer, size: int) -> tuple[pa.Array, Ints]:
    """The pieces of some UTF-8, without a copy, and where each starts."""
    codes = np.frombuffer(data, np.uint8, size)
    is_space = (codes == ord(" ")) | (codes - np.uint8(ord("\t")) < 5)
    may_open = np.concatenate([[True], is_space[:-1]])
    wide = np.flatnonzero(codes >= 0xE3)
    for stop in _WIDE_STOPS:
        first, second, third = stop.encode()
        may_open[wide[(codes[wide] == first) & (codes[wide + 1] == second) & (codes[wide + 2] == third)] + 3] = True
    offsets = np.append(np.flatnonzero(may_open > is_space), size).astype(np.int32)
    return pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), data), offsets[:-1]


def _words(pieces: pa.Array) -> pa.ListArray:
    """A piece of plain letters is its own word, and need not go through Python."""
    is_odd = pc.or_(pc.invert(pc.ascii_is_alpha(pieces)), pc.greater(pc.binary_length(pieces), LONGEST_TERM))
    joined = mapped(pieces.filter(is_odd), lambda some: list(map(_spaced, some)), pa.string())
    return pc.split_pattern(pc.replace_with_mask(pieces, is_odd, joined), " ")


@cached_if_short
def _spaced(piece: str) -> str | None:
    return " ".join(words_in(piece)) or None
