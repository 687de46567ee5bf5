"""Trains the model that cuts transcripts into stories.

usage: python -m training.segmentation BROADCASTS STREAM...

BROADCASTS holds broadcasts.parquet, with the columns language, sentences and starts. The stories of each STREAM are
joined end to end.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from tdtdb.arrays import Bools, Floats
from tdtdb.segmentation.boundaries import cue_features, shape_features
from tdtdb.segmentation.clues import WORD, gap_clues, sentence_clues, spoken
from tdtdb.segmentation.model import LANGUAGES, WEIGHTS, Linear, Model, clue_value
from training.fitting import Examples, Recipe, write_weights
from training.streams import checksums
from training.transcripts import Transcript, broadcasts_in, folds_of, joined_in

STORIES = 1500  # from each stream
_RECIPE = Recipe(members=4, units=16, steps=2000, batch=256, decay=1e-3)
_FOLDS = 5
_CUES, _GAP_CLUES = 8000, 16000  # weights that a linear model keeps
_SELDOM = 3  # a clue that fewer examples have is left out
_GAPS = 800_000  # at most, of each language
_WITHOUT_CUES = 0.25  # the weight of written news again, as if in a language whose words are not known
_CAPTIONED_START = 2.5  # captioners cut more finely than the words show, so a missed start costs more


@dataclass(frozen=True)
class Clues:
    """A row for each example, and a column for each clue."""

    names: list[str]
    values: sparse.csr_array

    @classmethod
    def of(cls, examples: Sequence[Sequence[str]]) -> Clues:
        counter = CountVectorizer(analyzer=list, min_df=_SELDOM, binary=True)
        found = sparse.diags_array([clue_value(len(some)) for some in examples]) @ counter.fit_transform(examples)
        return cls(counter.get_feature_names_out().tolist(), sparse.csr_array(found))

    def fit(self, outcomes: Bools, weights: Floats, most: int, penalty: float) -> Linear:
        """Fitted twice: the second time, to the clues that mattered most in the first."""
        regression = LogisticRegression(alpha=penalty, solver="newton-cg", tol=1e-5)
        values, outcomes, weights = self.values[weights > 0], outcomes[weights > 0], weights[weights > 0]
        worth = regression.fit(values, outcomes, weights).coef_[0] ** 2 * np.sqrt(weights @ values)
        kept = np.sort(np.argsort(-worth, kind="stable")[:most])
        hundredths = (100 * regression.fit(values[:, kept], outcomes, weights).coef_[0]).round()
        named = {self.names[at]: int(weight) for at, weight in zip(kept, hundredths, strict=True) if weight}
        return Linear(round(float(regression.intercept_[0]), 4), named)


def trained(transcripts: list[Transcript], random: np.random.Generator) -> Model:
    """The network learns from cues that were fitted to other transcripts, as they will be when it is used."""
    transcripts = [one for one in transcripts if one.language in LANGUAGES]
    words = [[spoken(WORD.findall(sentence), one.language) for sentence in one.sentences] for one in transcripts]
    clues = Clues.of([sentence_clues(sentence) for some in words for sentence in some])
    owner = np.arange(len(words)).repeat([len(some) for some in words])
    opens, weights = np.concatenate(list(map(_is_start, transcripts))), np.array(list(map(_weight, transcripts)))[owner]

    def cues(weights: Floats) -> tuple[Linear, Linear]:
        return clues.fit(opens, weights, _CUES, 2), clues.fit(np.roll(opens, -1), weights, _CUES, 2)

    examples, folds = Examples(), folds_of(transcripts, _FOLDS)
    held_out = [cues(weights * (folds[owner] != fold)) for fold in range(_FOLDS)]
    for one, own, fold in zip(transcripts, words, folds, strict=True):
        _add(examples, one, own, *held_out[fold])
    return Model(_breaks(transcripts, words, random), *cues(weights), examples.fit(_RECIPE, random))


def _add(examples: Examples, transcript: Transcript, words: list[list[str]], opens: Linear, closes: Linear) -> None:
    code, is_start, rows = transcript.language, _is_start(transcript)[1:], np.arange(1, len(words))
    shape, weights = shape_features(transcript.sentences, words, code), np.full(len(rows), _weight(transcript))
    if transcript.is_broadcast and code == "en":
        weights[is_start] *= _CAPTIONED_START
    examples.add(shape | cue_features(words, code, opens, closes), rows, is_start, weights)
    if not transcript.is_broadcast:
        examples.add(shape | cue_features(words, "", opens, closes), rows, is_start, weights * _WITHOUT_CUES)


def _breaks(transcripts: list[Transcript], words: list[list[list[str]]], random: np.random.Generator) -> Linear:
    """The scarce transcripts first, and then others at random as far as there is room."""
    gaps: list[Sequence[str]] = []
    outcomes, weights, room = [], [], dict.fromkeys(LANGUAGES, _GAPS)
    for at in sorted(random.permutation(len(words)), key=lambda at: _weight(transcripts[at]) <= 1):
        if room[transcripts[at].language] > 0:
            is_first = [place == 0 for sentence in words[at] for place in range(len(sentence))]
            gaps += gap_clues([word for sentence in words[at] for word in sentence])
            outcomes += is_first
            weights += [_weight(transcripts[at])] * len(is_first)
            room[transcripts[at].language] -= len(is_first)
    return Clues.of(gaps).fit(np.array(outcomes), np.array(weights), _GAP_CLUES, 1)


def _is_start(transcript: Transcript) -> Bools:
    return np.isin(np.arange(len(transcript.sentences)), transcript.starts)


def _weight(transcript: Transcript) -> float:
    """Of each sentence. English broadcasts are scarce."""
    return 0.5 if not transcript.is_broadcast else 4.0 if transcript.language == "en" else 1.0


def write(model: Model, file: Path, data: dict[str, str]) -> None:
    write_weights(file, {"boundaries": model.boundaries}, data)
    linear = {name: asdict(getattr(model, name)) for name in ("breaks", "opens", "closes")}
    stored = json.loads(file.read_bytes()) | {"linear": linear}
    file.write_text(json.dumps(stored, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("broadcasts", type=Path)
    parser.add_argument("streams", type=Path, nargs="*")
    parser.add_argument("--out", type=Path, default=Path(str(WEIGHTS)))
    given, random = parser.parse_args(arguments), np.random.default_rng(0)
    written = [one for folder in given.streams for one in joined_in(folder, STORIES, random)]
    data = checksums([given.broadcasts], "broadcasts") | checksums(given.streams, "stories")
    write(trained(broadcasts_in(given.broadcasts) + written, random), given.out, data)


if __name__ == "__main__":
    main()
