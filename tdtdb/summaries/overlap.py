"""How much of an English sentence a Chinese text says too, or the other way round. Texts are remembered as hashes."""

from collections import defaultdict
from functools import cache

from tdtdb.arrays import Ints
from tdtdb.summaries.concepts import TALLY, concept_of, kind_of
from tdtdb.translation.dictionary import all_pairs, translated


def share_in_chinese(english: Ints, chinese: Ints) -> float:
    own, held = _concepts(english), set().union(_concepts(chinese), *_senses(chinese))
    return len(own & held) / max(len(own), 1)


def share_in_english(chinese: Ints, english: Ints) -> float:
    """Of its words, and of the terms that both languages have: figures, what they count, and names in Latin letters."""
    held, words = _concepts(english), _senses(chinese)
    same = len(held & _concepts(chinese))
    return (same + sum(not held.isdisjoint(senses) for senses in words)) / max(same + len(words), 1)


def _concepts(terms: Ints) -> set[int]:
    return set((terms - kind_of(terms))[kind_of(terms) < TALLY].tolist())


def _senses(chinese: Ints) -> list[set[int]]:
    """Of each word."""
    words, pairs = defaultdict[str, set[int]](set), _concepts(chinese) & _pairs().keys()
    for found in translated({_pairs()[pair]: 1 for pair in pairs}):
        words[found.chinese].add(concept_of(found.stem))
    return list(words.values())


@cache
def _pairs() -> dict[int, str]:
    return {concept_of(pair): pair for pair in all_pairs()}
