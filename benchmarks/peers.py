"""What a user would run instead: one pass of TF-IDF cosine, from a table of stories to a topic number for each row.

The peers know the whole stream's term statistics in advance, which favours them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer

THRESHOLDS = (0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5)
ACTIVE_DAYS = 15  # older stories are not compared, as the paper freezes idle topics
BLOCK = 500  # stories whose cosines are held in memory at once
CHINESE_BIGRAM = re.compile(r"(?=([\u3400-\u9fff]{2}))")
WORD = re.compile(r"[^\W\u3400-\u9fff]{2,}")


@dataclass(frozen=True)
class Peer:
    name: str
    by_mean: bool  # the mean over a topic's active stories, in place of its nearest one
    half_life_days: float = np.inf


PEERS = (
    Peer("TF-IDF, nearest story", by_mean=False),
    Peer("TF-IDF, nearest story, time decay", by_mean=False, half_life_days=7),
    Peer("TF-IDF, topic mean", by_mean=True),
    Peer("TF-IDF, topic mean, time decay", by_mean=True, half_life_days=7),
)


def detect(stories: pa.Table, peer: Peer, threshold: float) -> NDArray:
    """Each row's topic number. `stories` has the columns id, date, title and text."""
    return sweep(stories, [threshold], [peer])[peer.name, threshold]


def sweep(
    stories: pa.Table, thresholds: Sequence[float] = THRESHOLDS, peers: Sequence[Peer] = PEERS
) -> dict[tuple[str, float], NDArray]:
    """`detect` for every peer and threshold, keyed by the peer's name and the threshold. Cosines are computed once."""
    dates = np.array(stories["date"].to_numpy(), "datetime64[s]")
    order = np.lexsort((stories["id"].to_numpy(), dates))
    days = (dates[order] - dates.min()) / np.timedelta64(1, "D")
    topics = {(peer.name, threshold): np.arange(len(days)) for peer in peers for threshold in thresholds}
    for story, earlier, cosines in _cosines(_vectors(stories)[order], days):
        for peer in peers:
            scores = cosines * 0.5 ** ((days[story] - days[earlier]) / peer.half_life_days)
            for threshold in thresholds:
                topic = topics[peer.name, threshold]
                best, score = (_best_mean if peer.by_mean else _nearest)(topic[earlier], scores)
                if score > threshold:
                    topic[story] = best
    return {key: topic[np.argsort(order)] for key, topic in topics.items()}


def _nearest(topics: NDArray, scores: NDArray) -> tuple[int, float]:
    nearest = scores.argmax()
    return topics[nearest], scores[nearest]


def _best_mean(topics: NDArray, scores: NDArray) -> tuple[int, float]:
    means = np.bincount(topics, scores) / np.maximum(np.bincount(topics), 1)
    return int(means.argmax()), means.max()


def _vectors(stories: pa.Table) -> csr_matrix:
    parts = zip(stories["title"].to_pylist(), stories["text"].to_pylist(), strict=True)
    texts = (f"{title or ''}\n{text or ''}".lower() for title, text in parts)
    return TfidfVectorizer(analyzer=_terms, sublinear_tf=True, dtype=np.float32).fit_transform(texts)


def _terms(text: str) -> list[str]:
    return [word for word in WORD.findall(text) if word not in ENGLISH_STOP_WORDS] + CHINESE_BIGRAM.findall(text)


def _cosines(vectors: csr_matrix, days: NDArray) -> Iterator[tuple[int, slice, NDArray]]:
    """Each story that has active stories before it, with those stories and its cosine with each."""
    oldest = np.searchsorted(days, days - ACTIVE_DAYS)
    for start in range(0, len(days), BLOCK):
        left, end = oldest[start], start + BLOCK
        for story, row in enumerate((vectors[start:end] @ vectors[left:end].T).toarray(), start):
            if oldest[story] < story:
                yield story, slice(oldest[story], story), row[oldest[story] - left : story - left]
