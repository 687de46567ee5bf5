"""One window, from stored versions to topics and scored sentences."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import days_of
from tdtdb.intake.revisions import resolve
from tdtdb.settings import Settings
from tdtdb.storage.store import Store
from tdtdb.text.counts import Counts, count
from tdtdb.topics.background import add_to_background
from tdtdb.topics.furniture import find_furniture
from tdtdb.topics.placing import place
from tdtdb.topics.window import Window

_OPENING = r"(?s)^(.{30,}?[.!?。！？])\s.*|^(.{1,140})\s.{60,}"


@dataclass(frozen=True)
class Prepared:
    counts: Counts
    sentences: Any  # what `summaries.prepare` gives


def prepare(settings: Settings, versions: pa.Table) -> Prepared:
    """The work that needs no database."""
    counts = count(versions["title"].combine_chunks(), versions["text"].combine_chunks())
    if settings.summaries == "off":
        return Prepared(counts, None)
    from tdtdb import summaries

    return Prepared(counts, summaries.prepare(versions.select(["title", "text", "sentence_lengths"]), settings))


def decide(store: Store, settings: Settings, batch: int, versions: pa.Table, prepared: Prepared) -> None:
    """The work that does, to be run in one transaction."""
    resolved, counts = resolve(store, versions), prepared.counts
    kinds, numbers, days = np.array(resolved.kinds), versions["version"].to_numpy(), days_of(versions["published"])
    new, current = kinds == "new", kinds != "stale"

    furniture = counts.within(find_furniture(store, counts.passages, resolved.stories, days))
    kept = current[counts.story]
    owner, term, times, traits = counts.story[kept], counts.term[kept], counts.count[kept], counts.traits[kept]
    background = add_to_background(store, counts.stems, counts.words, term, times, traits, int(current.sum()))
    entries = [background.term[term], times.astype(np.int32), furniture[kept].astype(np.int32), traits]
    store.append(
        "term_counts", pa.table([numbers[owner], *entries], ["version", "term", "count", "furniture", "traits"])
    )

    about = versions.select(["published", "topic"]).append_column("id", pa.array(resolved.ids))
    about = about.append_column("headline", _headlines(versions))
    if new.any():
        columns = [(np.cumsum(new) - 1)[owner], *entries, background.probability[term], background.rarity[term]]
        window = Window(numbers[new], days[new], *(columns if new.all() else [c[new[owner]] for c in columns]))
        placed = place(store, settings, batch, window, about.filter(new)).append_column("kind", pa.array(kinds[new]))
    if not new.all():
        lengths = np.bincount(owner, times, len(versions)).astype(int)
        changes = {"version": numbers, "story": resolved.stories, "headline": about["headline"], "length": lengths}
        changes |= {"kind": kinds, "is_change": resolved.changes, "date": pa.array(resolved.dates, pa.timestamp("us"))}
        placed = _revise(store, pa.table(changes), resolved.replaced)
    if prepared.sentences is not None:
        from tdtdb import summaries

        placed = placed.select(["story", "topic", "published", "is_first", "copy_of", "kind"])
        summaries.summarise(store, settings, batch, prepared.sentences, placed)
    store.run("pipeline/decided", batch=batch)


def _headlines(versions: pa.Table) -> pa.ChunkedArray:
    """The title, or else the first sentence or words."""
    if not versions["title"].null_count:
        return versions["title"]
    start = pc.if_else(versions["title"].is_null(), pc.utf8_slice_codeunits(versions["text"], 0, 400), None)
    start = pc.utf8_slice_codeunits(pc.binary_join(pc.ascii_split_whitespace(start), " "), 0, 200)
    return pc.coalesce(versions["title"], pc.replace_substring_regex(start, _OPENING, r"\1\2"))


def _revise(store: Store, resolved: pa.Table, replaced: list[int]) -> pa.Table:
    """A revision changes a story's text and counts. Its topic, and the model that it was judged by, stand."""
    kinds = resolved["kind"].to_numpy()
    store.append("revisions", resolved.filter(kinds != "new").select(["version", "story", "is_change"]))
    if replaced:
        store.run("pipeline/revise", revised=resolved.filter(kinds == "revision"))
        if resolved["date"].null_count < len(resolved):
            store.run("pipeline/redate", revised=resolved.filter(resolved["date"].is_valid()))
        store.run("topics/uncount", gone=pa.table({"version": replaced}))
    return store.run("pipeline/placed", resolved=resolved)
