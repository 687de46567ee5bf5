"""Where stories start among sentences. Only near sentences count, so a transcript that grows keeps its earlier cuts."""

import numpy as np

from tdtdb.arrays import Features, Floats
from tdtdb.segmentation.clues import WORD, sentence_clues, spoken
from tdtdb.segmentation.cohesion import REACH, cohesion
from tdtdb.segmentation.model import LANGUAGES, Linear, Model

LIKELY, SURE = 0.35, 0.65
_BLOCK = 2000  # sentences at once, which bounds memory
_MARGIN = 2 * REACH  # no feature looks further
_AROUND = 15  # sentences on either side that show a transcript's style
_CURVES = ("cosine 1 1", "cosine 2 2", "cosine 4 4", "cosine 8 8", "chains of 3", "chains of 10")


def chances_of(sentences: list[str], code: str, model: Model) -> Floats:
    """That a story starts at each sentence."""
    chances = []
    for start in range(0, len(sentences), _BLOCK):
        before = min(start, _MARGIN)
        block = sentences[start - before : start + _BLOCK + _MARGIN]
        words = [spoken(WORD.findall(sentence), code) for sentence in block]
        features = shape_features(block, words, code) | cue_features(words, code, model.opens, model.closes)
        chances.append(model.boundaries(features)[before : before + _BLOCK])
    return np.concatenate(chances)


def starts_among(chances: Floats) -> list[int]:
    """The likely starts count only if one is sure, so that a lone story stays whole."""
    later = chances[1:]
    return [0, *(np.flatnonzero(later > LIKELY) + 1).tolist()] if (later > SURE).any() else [0]


def shape_features(sentences: list[str], words: list[list[str]], code: str) -> Features:
    """What needs no knowledge of the language: cohesion, its dips, and lengths."""
    own = cohesion(sentences, code) | {"words": np.log1p([len(some) for some in words])}
    features = dict(own)
    for name, values in own.items():
        if name in _CURVES:
            features[f"{name}, rise before"] = _shifted(values, -1) - values
            features[f"{name}, rise after"] = _shifted(values, 1) - values
            features[f"{name}, depth"] = _mean_around(values, 8) - values
        elif not name.startswith("cosine"):
            features[f"{name} -1"] = _shifted(values, -1)
    for name in ("words", "terms"):
        features |= {f"{name} {by:+}": _shifted(own[name], by) for by in (-2, 1)}
    features |= {f"{name} around": _mean_around(own[name], _AROUND) for name in ("words", "terms", "cosine 1 1")}
    place = np.log1p(np.arange(len(sentences)).clip(max=_AROUND))
    return features | {"before": place, "after": place[::-1], "chinese": np.full(len(place), float(code == "zh"))}


def cue_features(words: list[list[str]], code: str, opens: Linear, closes: Linear) -> Features:
    """How far each sentence and its neighbours sound like the opening or the close of a story."""
    is_known = code in LANGUAGES
    clues = list(map(sentence_clues, words))
    features = {"has cues": np.full(len(words), float(is_known))}
    for name, linear in {"opens": opens, "closes": closes}.items():
        odds = np.array([linear.odds(some) if is_known else np.nan for some in clues])
        features |= {f"{name} {by:+}": _shifted(odds, by) for by in (-2, -1, 0, 1)}
        features[f"{name} around"] = _mean_around(odds, _AROUND)
    return features


def _shifted(values: Floats, by: int) -> Floats:
    """For each sentence, the value of the one so many after it, or NaN."""
    return np.pad(values, abs(by), constant_values=np.nan)[abs(by) + by :][: len(values)]


def _mean_around(values: Floats, reach: int) -> Floats:
    sums, counts = (np.convolve(of, np.ones(2 * reach + 1))[reach:-reach] for of in (values, np.ones(len(values))))
    return sums / counts
