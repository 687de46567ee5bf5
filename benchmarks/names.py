"""The F1 of the names found in single sentences, and what finding names costs on whole streams.

usage: python -m benchmarks.names SENTENCES [STREAM...]

SENTENCES is a folder that holds sentences.parquet (language, text, and names with start, end and kind). Each sentence
is taken as a story, and its language is detected. A STREAM is a folder that holds stories.parquet (title, text).
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from time import process_time

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from benchmarks.tables import heading, row
from tdtdb.arrays import firsts
from tdtdb.engine.legs import STRETCH_WORK
from tdtdb.names import names_in
from tdtdb.text.asides import asides_in
from tdtdb.text.detection import languages_of
from tdtdb.text.tokens import tokenise


def timed_names(titles: pa.Array, texts: pa.Array) -> tuple[pa.Table, float]:
    """With the seconds of processor time that they add to the analysis."""
    unknown = pa.nulls(len(texts), pa.string())
    tokens = tokenise(titles, texts, languages=languages_of(titles, texts, unknown))
    is_aside, start = asides_in(tokens, titles, texts, unknown), process_time()
    return names_in(tokens, titles, is_aside), process_time() - start


def scores(sentences: pa.Table) -> tuple[float, float, float]:
    """Precision, recall and F1 of the written forms, whatever their kind."""
    names, _ = timed_names(pa.nulls(len(sentences), pa.string()), sentences["text"].combine_chunks())
    found = set(zip(names["story"].to_pylist(), names["written"].to_pylist(), strict=True))
    wanted = {
        (story, sentence["text"][name["start"] : name["end"]])
        for story, sentence in enumerate(sentences.to_pylist())
        for name in sentence["names"]
    }
    right = len(found & wanted)
    return right / len(found), right / len(wanted), 2 * right / (len(found) + len(wanted))


def stretches(stream: Path) -> Iterator[tuple[pa.Array, pa.Array]]:
    """Titles and texts, about as many at a time as an ingest analyses."""
    stories = pq.read_table(stream / "stories.parquet")
    sizes = pc.binary_length(stories["text"]).fill_null(0).to_numpy()
    for own in np.split(np.arange(len(sizes)), firsts(sizes.cumsum() // STRETCH_WORK)[1:]):
        yield stories["title"].take(own).combine_chunks(), stories["text"].take(own).combine_chunks()


def main(labelled: str, *streams: str) -> None:
    sentences = pq.read_table(Path(labelled, "sentences.parquet"))
    heading("Language", "Precision", "Recall", "F1")
    for code in sentences["language"].unique().to_pylist():
        row(code, *scores(sentences.filter(pc.field("language") == code)))
    if streams:
        heading("Stream", "Rows", "Seconds")
    for stream in map(Path, streams):
        timed = [timed_names(*stretch) for stretch in stretches(stream)]
        row(stream.name, sum(len(names) for names, _ in timed), sum(seconds for _, seconds in timed))


if __name__ == "__main__":
    main(*sys.argv[1:])
