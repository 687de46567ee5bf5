"""Counts the terms of decided stories again, after another tokeniser. No decision changes."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pyarrow as pa

from tdtdb.arrays import places
from tdtdb.engine.analysis import analyse
from tdtdb.engine.committing import rows_of
from tdtdb.engine.legs import Leg
from tdtdb.engine.survey import Collection, Window, counted_windows
from tdtdb.intake.revisions import Resolved
from tdtdb.storage.store import Store
from tdtdb.summaries.concepts import concepts_of
from tdtdb.summaries.memory import OPENING_TERMS
from tdtdb.text.languages import ENGLISH
from tdtdb.text.tokens import tokenise
from tdtdb.topics.background import split_terms
from tdtdb.topics.graph import profiles_of
from tdtdb.workers import Workers

_STORIES = 5000  # whose gists are in memory at once


def recount(store: Store, pool: Workers, progress: Callable[[int, int], None]) -> None:
    """To be run in a transaction."""
    found = store.run("recounting/versions")
    store.run("recounting/clear")
    if len(found):
        _count(store, pool, found, progress)
        for first in range(0, found["story"].to_numpy().max() + 1, _STORIES):
            _count_gists(store, first, first + _STORIES - 1)


def surveyed_again(store: Store, pool: Workers, collection: Collection, found: pa.Table) -> Iterator[list[Window]]:
    """The decided windows, a stretch at a time, in an empty collection. `found` is from sql/recounting/versions.sql."""
    versions, leg = Resolved.from_arrow(found.drop_columns(["batch", "bytes"])), Leg(found, found["batch"].to_numpy())
    collection.replaced, stretches = dict.fromkeys(versions.replaces[versions.replaces > 0].tolist()), leg.stretches()
    analyses = pool.ahead(partial(analyse, summaries=False), map(partial(leg.texts, store), stretches))
    for own, (_, analysed) in zip(stretches, analyses, strict=True):
        yield list(counted_windows(collection, analysed, versions[own], leg.batch[own]))


def _count(store: Store, pool: Workers, found: pa.Table, progress: Callable[[int, int], None]) -> None:
    collection, models, lengths = Collection(store.settings()), [], []
    for windows in surveyed_again(store, pool, collection, found):
        for table in ("term_counts", "passages", "weights"):
            store.append(table, rows_of(table, [window.rows for window in windows]), by_name=True)
        for window in windows:
            profile = profiles_of(window.models)
            about = {"story": window.models.stories, "k": window.models.k}
            about["language"] = window.languages.filter(window.versions.is_new)
            about["profile"] = pa.FixedSizeListArray.from_arrays(profile.ravel(), profile.shape[1])
            models.append(pa.table(about))
            lengths.append(window.lengths)
        progress(sum(map(len, lengths)), len(found))
    background = collection.background
    terms = pa.table(vars(background.terms) | split_terms(background.names))
    store.append("terms", terms.filter(background.terms.term > 0).sort_by("term"), by_name=True)
    sizes = pa.table({"version": found["version"], "length": np.concatenate(lengths)})
    store.run("recounting/stories", models=pa.concat_tables(models), lengths=sizes)


def _count_gists(store: Store, first: int, last: int) -> None:
    if len(gists := store.run("recounting/gists", first=first, last=last)):
        store.run("recounting/set_gists", again=pa.table({"gist": gists["gist"], "terms": gist_terms(gists)}))


def gist_terms(gists: pa.Table) -> pa.ListArray:
    """From the columns text, language and is_opening."""
    languages = gists["language"].fill_null(ENGLISH).combine_chunks()
    tokens = tokenise(gists["text"].combine_chunks(), languages=languages)
    gist, term, _ = concepts_of(tokens, tokens.starts)
    kept = ~gists["is_opening"].to_numpy()[gist] | (places(gist) < OPENING_TERMS)
    return pa.ListArray.from_arrays(gist[kept].searchsorted(np.arange(len(gists) + 1)).astype(np.int32), term[kept])
