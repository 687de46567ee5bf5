"""The fastest things that a user would run instead: in memory, storing nothing, with no summaries.

usage: python -m benchmarks.speed_peers {scikit-learn|twembeddings} STORIES.parquet

Both give a story the topic of its nearest among the last 15,000, by TF-IDF cosine, if that is above 0.3.
The second needs `pip install --no-deps twembeddings`.
"""

import runpy
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfVectorizer

RECENT, COSINE = 15_000, 0.3


def by_blocks(vectors: csr_matrix) -> list[int]:
    topics: list[int] = []
    while (done := len(topics)) < vectors.shape[0]:
        oldest = max(0, done - RECENT)
        for row in (vectors[done : done + 1000] @ vectors[oldest : done + 1000].T).toarray():
            earlier = row[: len(topics) - oldest]
            nearest = earlier.argmax() if len(earlier) else None
            topics.append(len(topics) if nearest is None or row[nearest] <= COSINE else topics[oldest + nearest])
    return topics


def by_twembeddings(vectors: csr_matrix) -> list[int]:
    """Only its clustering module is run, as importing the package needs TensorFlow."""
    package = find_spec("twembeddings")
    assert package and package.origin, "pip install --no-deps twembeddings"
    module = runpy.run_path(str(Path(package.origin).with_name("clustering_algo.py")))
    clustering = module["ClusteringAlgo"](threshold=1 - COSINE, window_size=RECENT, batch_size=200)
    clustering.add_vectors(vectors)
    return clustering.incremental_clustering()


PEERS = {"scikit-learn": by_blocks, "twembeddings": by_twembeddings}

if __name__ == "__main__":
    stories = pq.read_table(sys.argv[2], columns=["title", "text"]).to_pylist()
    weighing = TfidfVectorizer(stop_words="english", sublinear_tf=True, dtype=np.float32)
    found = PEERS[sys.argv[1]](weighing.fit_transform(f"{story['title']}\n{story['text']}" for story in stories))
    print(len(set(found)), "topics")
