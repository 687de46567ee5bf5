"""Section 2 of Spitters & Kraaij: a language model of examples, and each later story's likelihood ratio under it."""

import numpy as np
import pyarrow as pa

from tdtdb.errors import TdtdbError
from tdtdb.storage.store import Store
from tdtdb.text.languages import ENGLISH
from tdtdb.text.words import terms_of
from tdtdb.topics.language_models import G_ONE

_LAMBDA = 0.85  # the paper tracks with Jelinek-Mercer smoothing
_NEAR_BEST = 0.5  # the share of the best topic's lift at which another topic is on the same event
_LEAST_COVER = 0.25  # the share of an example text that a topic must bear out


def track(store: Store, examples: list[int], text: str | None, threshold: float | None) -> pa.Table:
    """Best first. With a `threshold` the ratio decides alone, as in the paper."""
    languages = store.run("queries/languages")["language"].to_pylist() or [ENGLISH]
    typed = [(code, stem) for code in languages for word in (text or "").split() for stem, _ in terms_of(word, code)]
    columns = [pa.array([term[at] for term in typed], pa.string()) for at in (0, 1)]
    given = {
        "examples": pa.table({"story": pa.array(examples, pa.int32())}),
        "typed": pa.table(columns, ["language", "stem"]),
    }
    model = store.run("queries/tracking_model", **given, weight=_LAMBDA, one=G_ONE)
    if not len(model) and not typed:
        raise TdtdbError("the examples hold no terms; give a story with some text, or more words")
    rows = store.run("queries/tracking", model=model, examples=given["examples"], one=G_ONE)
    lift = rows["lift"].to_numpy()
    score = lift + np.log(_LAMBDA)
    on_topic = _by_topic(rows, lift, bool(typed)) if threshold is None else score > threshold
    found = {"id": rows["id"], "score": score, "on_topic": on_topic}
    return pa.table(found | {name: rows[name] for name in ("published", "topic", "title")})


def _by_topic(rows: pa.Table, lift: np.ndarray, from_text: bool) -> np.ndarray:
    """Stories are judged with their detected topics: an example's own, and any that fits the model nearly as well."""
    topic = rows["topic"].combine_chunks().dictionary_encode().indices.to_numpy()
    size, cover = np.bincount(topic), rows["cover"].to_numpy()
    mean = (np.bincount(topic, lift) / (size + 0.5))[topic]
    own = rows["with_example"].to_numpy()
    borne_out = (np.bincount(topic, cover) / size)[topic] >= _LEAST_COVER
    if from_text:
        return own | borne_out & (mean >= _NEAR_BEST * mean.max(initial=0, where=borne_out))
    return own | borne_out & (mean >= _NEAR_BEST * mean.max(initial=0))
