"""Each language of a topic chooses its own sentences. This holds back those whose news another language has told."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tdtdb.arrays import Ints, between
from tdtdb.summaries.concepts import FIGURE, TALLY, kind_of
from tdtdb.summaries.memory import Memory
from tdtdb.summaries.placement import Placement
from tdtdb.summaries.reading import Reading
from tdtdb.summaries.reasons import POSITIONS, Reason, Verdicts
from tdtdb.text.languages import ENGLISH, code_of
from tdtdb.translation.keys import MEANING, bridge_between

_OPENING_DAYS = 2  # a language that comes to a topic so soon after another spoke has the same news to open with
_SAME_NEWS, _SAME_STORY = 0.25, 0.4  # the share of a sentence that a told one, or its story, must hold in translation
_MYRIADS = re.compile(r"\d\s*[万萬亿億]")  # such a figure has other digits in English


class _Told(NamedTuple):
    name: int
    language: int
    day: int
    terms: Ints
    opening: Ints  # the terms with which its story starts


def without_retellings(
    verdicts: Verdicts, reading: Reading, placement: Placement, memory: Memory, precedence: dict[int, int]
) -> Verdicts:
    """`memory` is of earlier windows. On one day, only the language of highest `precedence` speaks."""
    reason, repeats = verdicts.reason.copy(), verdicts.repeats.copy()
    for sentences, others, is_opening in _sides(verdicts, reading, placement, memory, precedence):
        for at, new in sentences.items():
            near = [of for of in others if of.day == new.day and precedence[of.language] > precedence[new.language]]
            if is_opening and not near:
                near = [of for of in others if abs(new.day - of.day) <= _OPENING_DAYS and _may_say(of, new)]
            if near and not _counts_anew(new, others, reading.sentences.text[at].as_py()):
                nearest = max(near, key=lambda of: (len(np.intersect1d(of.terms, new.terms)), -of.name))
                reason[at], repeats[at] = Reason.TOLD_IN_ANOTHER_LANGUAGE, nearest.name
            elif reason[at] == Reason.OPENS_THE_TOPIC:
                reason[at] = Reason.FOLLOWS_UP
    return replace(verdicts, reason=reason, repeats=repeats)


def _sides(
    verdicts: Verdicts, reading: Reading, placement: Placement, memory: Memory, precedence: dict[int, int]
) -> Iterator[tuple[dict[int, _Told], list[_Told], bool]]:
    """For each language that follows another in a topic: its sentences, the others', and whether it is new there."""
    sides: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for side, (topic, language) in enumerate(zip(placement.topics.tolist(), placement.languages.tolist(), strict=True)):
        sides[topic][language] = side
    for topic, own in sides.items():
        if len(own) == 1 and memory.get(topic, own).keys() <= own.keys():
            continue
        told = [
            _Told(of.story * POSITIONS + of.position, code, of.day, of.terms, opening)
            for code, of, opening in memory.told(topic)
        ]
        for language in sorted(own, key=precedence.__getitem__, reverse=True):
            chosen = np.flatnonzero(verdicts.told & (placement.topic == own[language])).tolist()
            sentences = {at: _sentence(at, language, reading, placement) for at in chosen}
            if others := [of for of in told if of.language != language]:
                yield sentences, others, len(others) == len(told)
            told += sentences.values()


def _sentence(at: int, language: int, reading: Reading, placement: Placement) -> _Told:
    name = int(placement.story[at]) * POSITIONS + int(placement.position[at])
    terms = reading.term[between(reading.sentence, at, at + 1)]
    return _Told(name, language, int(placement.day[at]), terms, terms)


def _may_say(told: _Told, sentence: _Told) -> bool:
    """Whether what was told may be the same news. Without a dictionary, it is taken to be."""
    if bridge_between(code_of(told.language), code_of(sentence.language)) != MEANING:
        return True
    from tdtdb.summaries.overlap import share_in_chinese, share_in_english

    share = share_in_chinese if code_of(sentence.language) == ENGLISH else share_in_english
    return share(sentence.terms, told.terms) >= _SAME_NEWS or share(sentence.terms, told.opening) >= _SAME_STORY


def _counts_anew(sentence: _Told, others: list[_Told], text: str) -> bool:
    """Whether it has an untold toll or other tally. Those are the same terms in English and in Chinese."""
    untold = kind_of(np.setdiff1d(sentence.terms, np.concatenate([other.terms for other in others])))
    return TALLY in untold and FIGURE in untold and not _MYRIADS.search(text)
