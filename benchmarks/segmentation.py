"""How well transcripts are cut into stories: the F1 of the starts, the first of a transcript aside.

usage: python -m benchmarks.segmentation DATA

Broadcasts are cross-validated. A fold is a run of consecutive broadcasts in each language, and its model is trained
without them, and without any sentence that repeats a passage of theirs. Written news is cut by the shipped model.
"""

import argparse
import re
import textwrap
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.tables import heading, row
from tdtdb.segmentation.clues import WORD
from tdtdb.segmentation.cutting import stories_in
from tdtdb.segmentation.model import LANGUAGES, Model, model_in
from training.segmentation import STORIES, trained
from training.transcripts import Transcript, broadcasts_in, folds_of, joined_in

TRAINED_ON = ("shootings", "politics", "reuters", "world", "chinese")
UNSEEN = {"business": 1, "translations": 5}  # streams that it was not trained on, and how often each is shuffled
FOLDS = 6
PASSAGE = {"en": 8, "zh": 20}  # words; a character of Chinese is one
NEAR = {"en": 10, "zh": 20}

Tested = list[tuple[Transcript, Model]]


def flowing(sentences: list[str], code: str) -> str:
    return ("" if code == "zh" else " ").join(sentences)


def bare(sentences: list[str], code: str) -> list[str]:
    return [flowing(WORD.findall(sentence.lower()), code) for sentence in sentences]


def wrapped(text: str, code: str) -> list[str]:
    return re.findall(r".{1,18}[\d.]*", text) if code == "zh" else textwrap.wrap(text, 37, break_on_hyphens=False)


FORMS: dict[str, Callable[[list[str], str], list[str]]] = {
    "A list of sentences": lambda sentences, code: sentences,
    "A sentence a line": lambda sentences, code: sentences,
    "Running text": lambda sentences, code: [flowing(sentences, code)],
    "Lines as wide as a caption": lambda sentences, code: wrapped(flowing(sentences, code), code),
    "No punctuation, a sentence a line": bare,
    "No punctuation, running text": lambda sentences, code: [flowing(bare(sentences, code), code)],
}


def f1(tested: Tested, form: str = "A list of sentences", near: int = 0) -> float:
    """A start is found if a story opens within `near` words of it. No story counts for two."""
    hits = total = 0
    for transcript, model in tested:
        code = transcript.language
        stories = stories_in(FORMS[form](transcript.sentences, code), form == "A list of sentences", model)
        true, found = (_places(some) for some in (transcript.stories, [story.sentences for story in stories]))
        total += len(true) + len(found)
        for letter, word in true:
            if fits := [one for one in found if one[0] == letter or (near and abs(one[1] - word) <= near)]:
                found.remove(fits[0])
                hits += 1
    return 2 * hits / total


def _places(stories: list[list[str]]) -> list[tuple[int, int]]:
    """The letters, and the words, before each story but the first."""
    sizes = [(sum(map(str.isalnum, text)), len(WORD.findall(text))) for text in map(" ".join, stories)]
    return list(map(tuple, np.cumsum(sizes, axis=0)[:-1].tolist()))


def kept_whole(tested: Tested) -> float:
    """The share of stories of several sentences that are not cut when each is given alone."""
    stories = [(story, model) for transcript, model in tested for story in transcript.stories if len(story) > 2]
    return float(np.mean([len(stories_in(story, True, model)) == 1 for story, model in stories]))


def cross_validated(broadcasts: list[Transcript], written: list[Transcript]) -> Tested:
    folds, tested = folds_of(broadcasts, FOLDS), []
    for fold in range(FOLDS):
        held = [broadcasts[at] for at in np.flatnonzero(folds == fold)]
        seen = {passage for one in held for sentence in one.sentences for passage in _passages(sentence, one.language)}
        others = [_without(seen, one) for one in broadcasts if one not in held]
        model = trained([one for one in others if one.sentences] + written, np.random.default_rng(fold))
        tested += [(one, model) for one in held]
    return tested


def _passages(sentence: str, code: str) -> set[str]:
    words = WORD.findall(sentence)
    return {" ".join(words[at : at + PASSAGE[code]]) for at in range(len(words) - PASSAGE[code] + 1)}


def _without(seen: set[str], transcript: Transcript) -> Transcript:
    code = transcript.language
    stories = [[one for one in story if seen.isdisjoint(_passages(one, code))] for story in transcript.stories]
    return Transcript.of(code, list(filter(None, stories)), is_broadcast=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    data, random = parser.parse_args().data, np.random.default_rng(0)
    written = [one for name in TRAINED_ON for one in joined_in(data / name, STORIES, random)]
    tested = cross_validated(broadcasts_in(data / "broadcasts"), written)
    own = {code: [pair for pair in tested if pair[0].language == code] for code in LANGUAGES}
    heading("Broadcasts as", *(f"{code}{how}" for code in LANGUAGES for how in ("", f", within {NEAR[code]} words")))
    for form in FORMS:
        row(form, *(f1(own[code], form, near) for code in LANGUAGES for near in (0, NEAR[code])))
    row("Lone stories kept whole", *(cell for code in LANGUAGES for cell in (kept_whole(own[code]), "")))

    heading("Written news, joined", "Language", "F1", "No punctuation, near", "Lone stories kept whole")
    for name, rounds in UNSEEN.items():
        joined = [one for _ in range(rounds) for one in joined_in(data / name, STORIES, random)]
        for code in sorted({one.language for one in joined}):
            if len(some := [(one, model_in()) for one in joined if one.language == code]) >= 10:
                unpunctuated = f1(some, "No punctuation, running text", NEAR.get(code, NEAR["en"]))
                row(name, code, f1(some), unpunctuated, kept_whole(some))


if __name__ == "__main__":
    main()
