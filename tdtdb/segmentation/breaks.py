"""Sentences for text that has no punctuation, such as the output of speech recognition."""

import re
from itertools import pairwise

import numpy as np

from tdtdb.arrays import Bools, Floats
from tdtdb.segmentation.clues import UNSPACED, WORD, gap_clues, spoken
from tdtdb.segmentation.model import LANGUAGES, Linear

_USUAL_WORDS, _USUAL_CHARACTERS = 16, 40  # of a sentence; and of one in an unspaced script
_LONGEST = 4  # times the usual length
_STRICTNESS = 0.5  # of the preference for that length
_EAGERNESS = 2.0  # added to the log odds of every break, since a story can start only at one
_NEVER = -100
# A word with the marks that lead up to it; before that, the space that parts it from the last word.
_GAP = re.compile(rf"(?<!\s)(\s*+)[^\w\s]{{0,3}}({WORD.pattern})")


def broken(text: str, code: str, breaks: Linear) -> list[str]:
    """Cut at the likeliest gaps between words. A line end, or a space in an unspaced script, may be a pause."""
    places, words, is_gap, is_pause = [], [], [], []
    for found in _GAP.finditer(text):
        space, word = found.groups()
        is_unspaced = bool(UNSPACED.match(word))
        places.append(found.start())
        words.append(word)
        is_gap.append(bool(space) or is_unspaced)
        is_pause.append("\n" in space or (bool(space) and is_unspaced))
    odds = np.zeros(len(words))
    if code in LANGUAGES:
        odds = np.fromiter(map(breaks.odds, gap_clues(spoken(words, code))), float) + _EAGERNESS
    usual = _USUAL_CHARACTERS if 2 * len(UNSPACED.findall(text)) > len(words) else _USUAL_WORDS
    odds = np.where(is_gap, _with_pauses(odds, np.array(is_pause, bool), usual), _NEVER)
    cuts = [0, *(places[at] for at in _best_breaks(odds, usual)), len(text)]
    return [" ".join(text[start:end].split()) for start, end in pairwise(cuts)]


def _with_pauses(odds: Floats, is_pause: Bools, usual: int) -> Floats:
    """Some recognisers end a line at a pause, and others where it is full. The words at line ends show which."""
    if not is_pause.any():
        return odds
    trust = max(0, odds[is_pause].mean() - odds.mean()) * min(1, usual * is_pause.mean())
    return odds + np.where(is_pause, 0.5 + trust / 4, -trust)


def _best_breaks(odds: Floats, usual: int) -> list[int]:
    """The words at which sentences start, the first aside: by Viterbi, with a log-normal prior on their lengths."""
    longest = _LONGEST * usual
    costs = _STRICTNESS * np.log(np.arange(longest, 0, -1) / usual) ** 2
    best, previous = np.append(odds, 0), np.zeros(len(odds) + 1, int)
    for end in range(1, len(best)):
        first = max(0, end - longest)
        scores = best[first:end] - costs[first - end :]
        previous[end] = first + (choice := scores.argmax())
        best[end] += scores[choice]
    starts = [len(odds)]
    while start := int(previous[starts[-1]]):
        starts.append(start)
    return starts[:0:-1]
