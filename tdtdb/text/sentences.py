"""Texts to sentences, each an exact quotation but for line wraps, which become spaces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import sentencex

from tdtdb.arrays import Bools, Columns, Ints, places
from tdtdb.text.languages import ENGLISH

_LONGEST_RUN = 2000  # characters given to sentencex at once: on Chinese its time grows with the square
_LAST_STOP = re.compile(r".*(?:[。！？]”?|[a-z]{4}[.!?][\"”]? (?=[A-Z]))|.*[.!?] |.*\s|.*", re.DOTALL)
_BROKEN_LINE = re.compile(r"\n[a-z](?<=[a-z,]\n.)|\n[a-z](?<=[a-z,][ \r]\n.)")
_WIDEST_WRAP = 130  # characters
_PARAGRAPH_BREAK = re.compile(r"\n\s")
_TITLES = ("Ms. ", "Sgt. ", "Det. ", "Cpl. ", "Supt. ", "Insp. ")
_CLOCKS = ("a.m. ", "p.m. ")
_OPENING_QUOTES = (' "', " “")
_DOUBTFUL_ENDS = _TITLES + _CLOCKS + _OPENING_QUOTES
_AFTER_CLOCK = re.compile(r"\w+day\b|[A-Z]{1,3}T\b|Eastern|Central|Pacific|\(|[JFMASOND][a-z]+\.? \d")
_INITIAL, _ORDINAL_OR_INITIAL = re.compile(r"(?<!\S)[A-Z]\. $"), re.compile(r"(?<!\S)(?:[A-Z]|\d{1,3})\. $")
_GOES_ON = re.compile(r"[A-Z]\.[A-Z]\. (?:And|Or|Of|To|Is|Are|Was|Has|Had|Will|Would) ")  # as in a headline
_DOTTED_ORDINALS = ("de", "tr")  # elsewhere the word after an ordinal is in lower case
_UNSPACED = ("ja", "zh")
_STOP_BEFORE_NUMBER = re.compile(r"(?<=[。！？])(?=\d)")  # where sentencex does not cut
_DASHES = frozenset("—–")  # after a dateline such as "Tacoma, Wash."


@dataclass(frozen=True)
class Sentences(Columns):
    """The sentences of several stories, laid end to end."""

    text: pa.Array
    owner: Ints  # the row of its story
    place: Ints  # in its story, from 0
    is_title: Bools
    starts_line: Bools


def split_stories(stories: pa.Table, languages: pa.Array) -> tuple[Sentences, Ints]:
    """From the columns title, text and sentence_lengths. A title comes first; given lengths are followed exactly.

    Also gives the byte at which each sentence starts in its story's title and text, joined by a line break.
    """
    titles, texts, lengths = (stories[name].to_pylist() for name in ("title", "text", "sentence_lengths"))
    titled = np.array([bool(title and title.strip()) for title in titles], bool)
    found: list[bytes] = []
    sizes, offsets, breaks = [], [], []
    rows = zip(titled.tolist(), titles, texts, lengths, languages.to_pylist(), strict=True)
    for has_title, title, text, given, code in rows:
        title, text = title or "", text or ""
        own = [title] * has_title + (_split_under(title, text, code) if given is None else _cut(text, given))
        whole, at = f"{title}\n{text}".encode(), 0
        for sentence in map(str.encode, own):
            offsets.append(start := whole.index(sentence, at))
            breaks.append(whole.find(b"\n", at, start) >= 0)
            found.append(sentence)
            at = start + len(sentence)
        sizes.append(len(own))
    owner = np.arange(len(sizes)).repeat(sizes)
    place = places(owner)
    is_title, starts_line = titled[owner] & (place == 0), np.array(breaks, bool) | (place == 0)
    unwrapped = pc.replace_substring_regex(pa.array(found, pa.binary()).view(pa.string()), r"\s*\n\s*", " ")
    sentences = Sentences(unwrapped, owner, place, is_title, starts_line)
    return sentences, np.array(offsets, np.int32)


def split(text: str, code: str = ENGLISH) -> list[str]:
    """The sentences of one text, without the white space between them."""
    sentences: list[str] = []
    for paragraph in _paragraphs(text):
        for run in _runs(paragraph) if len(paragraph) > _LONGEST_RUN else (paragraph,):
            pieces = sentencex.segment(code, run)
            if len(pieces) > 1:
                pieces = _mended(pieces) if code == ENGLISH else _rejoined(pieces, code)
            if code in _UNSPACED:
                pieces = [cut for piece in pieces for cut in _STOP_BEFORE_NUMBER.split(piece)]
            sentences += pieces
    return list(filter(None, map(str.strip, sentences)))


def _split_under(title: str, text: str, code: str) -> list[str]:
    """A scraped text may open with its title again. In a script without spaces, one after it shows where it ends."""
    repeats = 0
    while code in _UNSPACED and title.strip() and text.startswith(f"{title} ", repeats * (len(title) + 1)):
        repeats += 1
    return [title] * repeats + split(text[repeats * (len(title) + 1) :], code)


def _mended(pieces: list[str]) -> list[str]:
    """Undo the cuts that sentencex makes in "Ms. Lee", "anti-U.S.", "The U.S. Is", "9 p.m. Tuesday" and quotes."""
    mended = pieces[:1]
    for piece in pieces[1:]:
        last = mended[-1]
        if not last.endswith(_DOUBTFUL_ENDS):
            carries_on = piece[:1] in _DASHES or (last[-1:] == "." and last[-2:-1].isupper() and piece[1:2] == ".")
            carries_on |= last[-4:-3] == "." and bool(_GOES_ON.match(last[-5:] + piece))
        elif last.endswith(_OPENING_QUOTES):
            mended[-1], piece, carries_on = last[:-1], last[-1] + piece, False
        else:
            carries_on = last.endswith(_TITLES) or bool(_AFTER_CLOCK.match(piece))
        if carries_on:
            mended[-1] += piece
        else:
            mended.append(piece)
    return mended


def _rejoined(pieces: list[str], code: str) -> list[str]:
    """Undo the cuts after an initial, as in "M. Dupont", and after an ordinal, as in "zum 3. Mal"."""
    joined, short = pieces[:1], _ORDINAL_OR_INITIAL if code in _DOTTED_ORDINALS else _INITIAL
    for piece in pieces[1:]:
        if piece[:1].islower() or short.search(joined[-1], len(joined[-1]) - 6):
            joined[-1] += piece
        else:
            joined.append(piece)
    return joined


def _paragraphs(text: str) -> list[str]:
    """Each line, unless the text is wrapped at a fixed width: then a blank or indented line starts a paragraph."""
    lines = text.split("\n")
    wrapped = max(map(len, lines)) <= _WIDEST_WRAP and _BROKEN_LINE.search(text)
    return _PARAGRAPH_BREAK.split(text) if wrapped else [line for line in lines if line]


def _runs(paragraph: str) -> Iterator[str]:
    start = 0
    while len(paragraph) - start > _LONGEST_RUN and (run := _LAST_STOP.match(paragraph, start, start + _LONGEST_RUN)):
        yield run[0]
        start = run.end()
    yield paragraph[start:]


def _cut(text: str, lengths: list[int]) -> list[str]:
    starts = accumulate((length + 1 for length in lengths), initial=0)
    return [text[start : start + length] for start, length in zip(starts, lengths, strict=False)]
