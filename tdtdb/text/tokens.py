"""The one tokenisation: many texts to arrays of terms. Python sees each distinct word once, and never a token."""

from dataclasses import dataclass
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Ints, mapped, runs
from tdtdb.text.inflections import endings
from tdtdb.text.languages import ENGLISH, Commonness, Language, language
from tdtdb.text.words import LONGEST_TERM, cached_if_short, words_in

VERSION = 2  # stored in each database; raise it whenever a text would give other terms

_AROUND_A_WORD = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~“”‘’ \t\n\v\f\r"
_WIDE_STOPS = ("。", "！", "？")  # no space follows these


@dataclass(frozen=True)
class Tokens:
    """Texts laid end to end. A piece runs from one space to the next; a token is one occurrence of a term.

    A term is a stem of one language. Terms are in order of language and hash, so that any two have the same order
    whatever texts they are tokenised with.
    """

    spellings: pa.Array  # the distinct pieces, as written, with the space after them
    pieces: Ints  # every piece in order, as an index into `spellings`
    offsets: Ints  # the byte at which each piece starts
    text_offsets: Ints  # and at which each text does
    starts: Ints  # where each text starts in `pieces`, and where the last one ends
    languages: pa.Array  # of each text
    stems: pa.Array  # of the distinct terms
    stem_languages: pa.Array
    hashes: Ints  # of each of `stems`
    commonness: Commonness  # of each of `stems`
    words: pa.Array  # the distinct words of each language
    endings: Ints  # of each of `words`
    word: Ints  # every token in order, as an index into `words`,
    term: Ints  # and into `stems`
    origins: Ints  # for each token, its place in `pieces`

    def owners(self, starts: Ints) -> Ints:
        """For each token, the number of its run of pieces, given where each run starts and the last one ends."""
        return np.arange(len(starts) - 1, dtype=np.int32).repeat(np.diff(self.origins.searchsorted(starts)))

    def piece_at(self, text: Ints, offset: Ints) -> Ints:
        """The pieces that hold these bytes of these texts."""
        return np.maximum(self.offsets.searchsorted(self.text_offsets[text] + offset, "right") - 1, self.starts[text])


def tokenise(*lines: pa.Array, languages: pa.Array | None = None) -> Tokens:
    """Split, lower-case, drop stop words and stem. A text is a line from each array, and a null is an empty line."""
    texts = pc.binary_join_element_wise(*lines, "", "\n", null_handling="replace")
    text_offsets = np.frombuffer(texts.buffers()[1], np.int32, len(texts) + 1)
    pieces, offsets = _pieces(texts.buffers()[2], int(text_offsets[-1]))
    spelled, starts = pieces.dictionary_encode(), offsets.searchsorted(text_offsets)
    plain = pc.ascii_lower(pc.utf8_trim(spelled.dictionary, _AROUND_A_WORD)).dictionary_encode()
    spelling, found = spelled.indices.to_numpy(), _words(plain.dictionary)

    # A form is a plain piece in one language.
    languages = pa.repeat(ENGLISH, len(texts)) if languages is None else languages
    codes = sorted(languages.unique().to_pylist()) or [ENGLISH]
    form = plain.indices.to_numpy()[spelling]
    form += (pc.index_in(languages, pa.array(codes)).to_numpy() * np.int32(len(found))).repeat(np.diff(starts))
    is_used = np.zeros((len(codes), len(found)), bool)
    is_used.ravel()[form] = True
    own = [_Vocabulary.of(found.filter(used), language(code)) for code, used in zip(codes, is_used, strict=True)]
    sizes = np.zeros(is_used.size, np.int32)
    sizes[is_used.ravel()] = np.concatenate([some.sizes for some in own])

    held = np.flatnonzero((sizes > 0)[form])  # half of all pieces are stop words
    origins, entries = runs(*(column[form[held]] for column in (sizes.cumsum() - sizes, sizes)))
    word = _renumbered([some.word for some in own], [some.words for some in own])[entries]
    return Tokens(
        spellings=spelled.dictionary,
        pieces=spelling,
        offsets=offsets,
        text_offsets=text_offsets,
        starts=starts,
        languages=languages,
        stems=pa.concat_arrays([some.stems for some in own]),
        stem_languages=pa.concat_arrays([pa.repeat(some.code, len(some.stems)) for some in own]),
        hashes=np.concatenate([some.hashes for some in own]),
        commonness=Commonness.followed_by(*(some.commonness for some in own)),
        words=pa.concat_arrays([some.words for some in own]),
        endings=np.concatenate([endings(some.words, some.stems.take(some.stem)) for some in own]),
        word=word,
        term=_renumbered([some.stem for some in own], [some.stems for some in own])[word],
        origins=held[origins],
    )


@dataclass(frozen=True)
class _Vocabulary:
    """Of the distinct pieces of one language."""

    code: str
    sizes: Ints  # how many words each piece has, stop words aside
    word: Ints  # those words, as indexes into `words`
    words: pa.Array
    stem: Ints  # of each of `words`, as an index into `stems`
    stems: pa.Array
    hashes: Ints
    commonness: Commonness

    @classmethod
    def of(cls, pieces: pa.ListArray, language: Language) -> _Vocabulary:
        is_kept = pc.invert(pc.is_in(pieces.flatten(), pa.array(language.stop_words, pa.string())))
        words = pieces.flatten().filter(is_kept).dictionary_encode()
        sizes = np.bincount(pieces.value_parent_indices().filter(is_kept).to_numpy(), minlength=len(pieces))
        found = mapped(words.dictionary, language.stems, pa.string()).dictionary_encode()
        hashes = hashes_of(found.dictionary)
        order = pc.sort_indices(pa.table([hashes, found.dictionary], ["a", "b"]), [(key, "ascending") for key in "ab"])
        stems, stem = found.dictionary.take(order), np.argsort(order).astype(np.int32)[found.indices]
        commonness = language.commonness(stems)
        return cls(
            language.code, sizes, words.indices.to_numpy(), words.dictionary, stem, stems, hashes[order], commonness
        )


def _renumbered(indexes: list[Ints], into: list[pa.Array]) -> Ints:
    """Indexes into each of several arrays, as indexes into them all."""
    starts = np.cumsum([0, *map(len, into)], dtype=np.int32)
    return np.concatenate([some + start for some, start in zip(indexes, starts, strict=False)])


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
