"""A whole transcript to its stories."""

import re
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Floats, Ints
from tdtdb.inputs.limits import PART_BYTES
from tdtdb.segmentation.boundaries import chances_of, starts_among
from tdtdb.segmentation.model import Model, model_in
from tdtdb.segmentation.units import joined, sentences_in
from tdtdb.text.detection import languages_of

_MARK = re.compile(r"^\s*>>+\s*")  # in captions, >> is a new speaker and >>> a new story
_LONGEST_SENTENCE = PART_BYTES // 8  # characters, of up to four bytes
_SAMPLE, _SAMPLES = 200, 9  # characters from which a language is detected, and how many such pieces vote


class Story(NamedTuple):
    start: int  # the place of its first sentence in the transcript
    line: int  # and of the line in which that begins
    sentences: list[str]


def stories_in(lines: list[str], is_split: bool, model: Model | None = None) -> list[Story]:
    """If the transcript `is_split`, its lines are its sentences. Every sentence goes to one story."""
    model = model or model_in()
    filled = [joined(line.split("\n")) for line in lines if line.strip()]
    if not filled:
        return [Story(0, 0, lines)]
    code = _language_of(filled)
    written = [
        piece for one in (lines if is_split else sentences_in(filled, code, model.breaks)) for piece in _cut(one)
    ]
    sentences = [_MARK.sub("", sentence) for sentence in written]
    said = np.flatnonzero([bool(sentence.strip()) for sentence in sentences])  # only these can open a story
    if not len(said):
        return [Story(0, 0, written)]
    chances = np.zeros(len(sentences))
    chances[said] = chances_of([sentences[at] for at in said], code, model)
    marks = said.searchsorted([at for at, sentence in enumerate(written) if sentence.lstrip().startswith(">>>")])
    opening = np.union1d(starts_among(chances[said]), marks[marks < len(said)]).astype(int)
    starts = _within_limit([0, *said[opening[1:]].tolist()], sentences, chances)
    begins = _characters_before(lines).searchsorted(_characters_before(written)[starts], "right") - 1
    spans = pairwise([*starts, len(sentences)])
    return [Story(start, line, sentences[start:end]) for (start, end), line in zip(spans, begins.tolist(), strict=True)]


def _language_of(lines: list[str]) -> str:
    opening = " ".join(lines[: _SAMPLE * _SAMPLES])[: _SAMPLE * _SAMPLES]
    samples = pa.array([opening[at : at + _SAMPLE] for at in range(0, len(opening), _SAMPLE)])
    none = pa.nulls(len(samples), pa.string())
    return mode(languages_of(none, samples, none).to_pylist())


def _cut(sentence: str) -> list[str]:
    """One that is too long for a story is no sentence, and is cut at any space."""
    if len(sentence) <= _LONGEST_SENTENCE:
        return [sentence]
    return re.findall(rf"(?s).{{1,{_LONGEST_SENTENCE}}}(?!\S)|.{{1,{_LONGEST_SENTENCE}}}", sentence)


def _within_limit(starts: list[int], sentences: list[str], chances: Floats) -> list[int]:
    """Also cuts a story that would be too large, at the likeliest place in the second half of what fits."""
    before = np.cumsum([0, *(len(sentence.encode()) + 1 for sentence in sentences)])
    kept = []
    for start, end in pairwise([*starts, len(sentences)]):
        kept.append(start)
        while before[end] - before[kept[-1]] > PART_BYTES:
            last = before.searchsorted(before[kept[-1]] + PART_BYTES, "right") - 1
            first = (kept[-1] + last + 1) // 2
            kept.append(int(first + chances[first : last + 1].argmax()))
    return kept


def _characters_before(texts: list[str]) -> Ints:
    """White space aside, so that the same count is the same place in lines and in sentences."""
    return np.cumsum([0, *(sum(map(len, text.split())) for text in texts[:-1])])
