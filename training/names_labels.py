"""Has a large model say what kind of name each of the commonest runs of capitals is, for `training.names`.

usage: python training/names_labels.py LABELS.json STREAM...

Needs only pyarrow, torch and transformers, which are best kept in an environment of their own. The model is
dslim/bert-base-NER. It reads each run in a few places, with some words on either side. LABELS.json gets the number of
times that it gave each kind to each name.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import batched, groupby
from pathlib import Path

import pyarrow.parquet as pq
import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

_MODEL = "dslim/bert-base-NER"
_RUNS, _FEWEST_STORIES = 4000, 3  # of each stream
_READINGS = 2  # of a run in a stream; the commonest tenth get twice as many
_CAPITALISED = r"(?:(?:[A-Z]\.){2,}|[A-ZÀ-Þ]\w+(?:-[A-Z]\w+)?)"
_RUN = re.compile(rf"(?<=[a-z,] ){_CAPITALISED}(?: (?:of |of the )?{_CAPITALISED})*")
_BEFORE, _AFTER = 40, 30  # characters


def excerpts_of(stream: Path) -> Iterator[str]:
    places = defaultdict[str, list[str]](list)
    for text in pq.read_table(stream / "stories.parquet")["text"].drop_null().to_pylist():
        text = " ".join(text.split())
        for run, found in {found[0]: found for found in _RUN.finditer(text)}.items():
            before, after = text[max(found.start() - _BEFORE, 0) : found.start()], text[found.end() :][:_AFTER]
            places[run].append(before.partition(" ")[2] + run + after.rpartition(" ")[0])
    for rank, own in enumerate(sorted(places.values(), key=len, reverse=True)[:_RUNS]):
        if len(own) >= _FEWEST_STORIES:
            readings = _READINGS * (2 if rank < _RUNS // 10 else 1)
            yield from (own[at * len(own) // readings] for at in range(readings))


def names_of(excerpts: list[str]) -> Iterator[tuple[str, str]]:
    """Each name with its kind: PER, LOC, ORG or MISC. A word takes the tag of its first part."""
    tokenizer, model = AutoTokenizer.from_pretrained(_MODEL), AutoModelForTokenClassification.from_pretrained(_MODEL)
    for some in batched(sorted(excerpts, key=len), 32, strict=False):
        encoded = tokenizer(list(some), padding=True, return_tensors="pt")
        with torch.inference_mode():
            tags = model(**encoded).logits.argmax(-1).tolist()
        for row, excerpt in enumerate(some):
            spans: list[tuple[int, int, str]] = []
            for word, parts in groupby(enumerate(encoded.word_ids(row)), lambda part: part[1]):
                if word is not None:
                    start, end = encoded.word_to_chars(row, word)
                    place, _, kind = model.config.id2label[tags[row][next(parts)[0]]].partition("-")
                    if place == "I" and spans and spans[-1][2] == kind:
                        start = spans.pop()[0]
                    spans.append((start, end, kind))
            yield from ((excerpt[start:end], kind) for start, end, kind in spans if kind)


def main(labels: str, *streams: str) -> None:
    votes = defaultdict[str, Counter[str]](Counter)
    for name, kind in names_of(sorted({excerpt for stream in streams for excerpt in excerpts_of(Path(stream))})):
        votes[name][kind] += 1
    Path(labels).write_text(json.dumps(votes, ensure_ascii=False), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
