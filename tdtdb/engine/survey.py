"""The second stage: what follows from the stories so far, whatever is decided. Rarities, models and near pairs."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools, Ints, between, days_of, firsts
from tdtdb.engine.analysis import Analysed
from tdtdb.intake.revisions import Resolved
from tdtdb.settings import Settings
from tdtdb.text.counts import Entries
from tdtdb.text.passages import Passages
from tdtdb.topics.background import Background, split_terms, summed
from tdtdb.topics.furniture import MEMORY_DAYS, Margins, find_furniture
from tdtdb.topics.graph import Graph, Nodes, graphs_of
from tdtdb.topics.language_models import KEY_TERMS, Counted, LanguageModels, Weights, language_models

if TYPE_CHECKING:
    from tdtdb.summaries.reading import Reading


@dataclass
class Collection:
    """What the survey carries from one window to the next. It is a cache of the tables."""

    settings: Settings
    background: Background = field(default_factory=Background)
    margins: Margins = field(default_factory=Margins.none)
    nodes: Nodes = field(default_factory=Nodes.none)
    weights: Weights = field(default_factory=Weights.none)
    # For each version that a coming revision replaces, once it is known: its entries, by the background's rows.
    replaced: dict[int, Entries | None] = field(default_factory=dict)
    redated: Ints = field(default_factory=lambda: np.zeros(0, int))  # the stories whose dates coming revisions correct


@dataclass
class Window:
    """A surveyed window. `counted`, `models` and `graph` are of its new stories."""

    batch: int
    versions: Resolved
    headlines: pa.Array
    languages: pa.Array
    lengths: Ints
    passages: Passages
    is_furniture: Bools  # of each passage
    counted: Counted
    models: LanguageModels
    reading: Reading | None
    rows: dict[str, pa.Table]  # for the tables
    graph: Graph | None = None


def survey(
    collection: Collection, analysed: Analysed, versions: Resolved, batch: Ints, stored: pa.Table | None = None
) -> list[Window]:
    """The windows of a stretch, in order of date. `stored` has the rows of `_store.terms` for its terms."""
    windows, linked = [], 0
    for window in counted_windows(collection, analysed, versions, batch, stored):
        windows.append(window)
        corrections = window.versions[window.versions.corrects_date]
        if collection.settings.is_learned and (len(corrections) or window.batch == batch[-1]):
            _link(collection, [window for window in windows[linked:] if window.versions.is_new.any()])
            linked, nodes = len(windows), replace(collection.nodes, day=collection.nodes.day.copy())
            nodes.day[nodes.story.searchsorted(corrections.story)] = days_of(corrections.published)
            collection.nodes = nodes
    return windows


def counted_windows(
    collection: Collection, analysed: Analysed, versions: Resolved, batch: Ints, stored: pa.Table | None = None
) -> Iterator[Window]:
    """The same, one at a time and without their graphs."""
    _let_go(collection, int(days_of(versions.published[:1])[0]))
    rows = collection.background.rows_of(analysed.counts.terms, stored)
    for start, end in pairwise([*firsts(batch).tolist(), len(batch)]):
        yield _window(collection, analysed, rows, int(batch[start]), versions[start:end], start)


def _let_go(collection: Collection, day: int) -> None:
    """Of what no window from this day on can reach."""
    nodes, weights = collection.nodes, collection.weights
    nodes = nodes[(nodes.day > day - collection.settings.freeze_days) | np.isin(nodes.story, collection.redated)]
    if len(nodes) < len(collection.nodes):
        collection.nodes, collection.weights = nodes, weights[np.isin(weights.story, nodes.story)]
    collection.margins = collection.margins[collection.margins.day >= day - MEMORY_DAYS]


def _link(collection: Collection, windows: list[Window]) -> None:
    if windows:
        known = collection.settings, collection.nodes, collection.weights
        graphs, collection.nodes, collection.weights = graphs_of(*known, [window.models for window in windows])
        for window, graph in zip(windows, graphs, strict=True):
            window.graph = graph


def _window(
    collection: Collection, analysed: Analysed, rows: Ints, batch: int, versions: Resolved, start: int
) -> Window:
    """`rows` has the background's row for each term of the stretch, in which the window's stories are from `start`."""
    counts, background, end = analysed.counts, collection.background, start + len(versions)
    days, is_current = days_of(versions.published).astype(np.int32), versions.is_new | (versions.replaces > 0)
    entries = counts.entries[between(counts.entries.story, start, end)]
    entries, passages = replace(entries, story=entries.story - start), counts.passages.of_stories(start, end)
    is_furniture, margins = find_furniture(passages, versions.story, days, collection.margins)
    collection.margins = collection.margins.followed_by(margins)
    furniture = entries.count_of(*passages.tokens(np.flatnonzero(is_furniture))).astype(np.int32)
    if not is_current.all():
        entries, furniture = entries[is_current[entries.story]], furniture[is_current[entries.story]]

    added = summed(entries)
    own, place = rows[added.term], np.empty(len(rows), np.int32)
    place[added.term] = np.arange(len(added))
    new, place = background.add(own, added), place[entries.term]
    number = background.terms.term[own].astype(np.int32)
    language = background.numbers_of(counts.languages[start:end])
    chance = background.chance(own)
    rarity = background.rarity(own, counts.commonness[added.term], language[is_current], added.stories)
    about = entries.count, furniture, entries.traits, entries.word, chance[place], rarity[place]
    counted = Counted(entries.story, number[place], *about)
    written = {"term": counted.term, "count": counted.count, "furniture": furniture, "traits": counted.traits}
    tables = {
        "term_counts": pa.table({"version": versions.version[entries.story]} | written | {"endings": entries.endings}),
        "passages": margins.to_arrow(),
        "new_terms": pa.table({"term": number[new]} | split_terms(counts.terms.take(added.term[new]))),
        "counted": replace(added, term=number).to_arrow(),
    }
    background.stories += background.per_language(language[versions.is_new])
    _uncount(collection, versions, entries, rows)

    if not versions.is_new.all():
        counted = counted[versions.is_new[counted.owner]]
        counted = replace(counted, owner=(versions.is_new.cumsum() - 1)[counted.owner])
    models = language_models(collection.settings, versions.story[versions.is_new], days[versions.is_new], counted)
    lengths = np.bincount(entries.story, entries.count, len(versions)).astype(np.int32)
    reading = analysed.reading.of_stories(start, end) if analysed.reading else None
    key_words = counts.words.take(pa.array(models.word, mask=models.weights.rank >= KEY_TERMS))
    tables["weights"] = models.weights.to_arrow().append_column("word", key_words)
    texts = analysed.headlines[start:end], counts.languages[start:end], lengths, passages, is_furniture
    return Window(batch, versions, *texts, counted, models, reading, tables)


def _uncount(collection: Collection, versions: Resolved, entries: Entries, rows: Ints) -> None:
    """Take the texts that this window replaces out of the background, and keep those that a later one will."""
    for at, version in enumerate(versions.version.tolist() if collection.replaced else ()):
        if version in collection.replaced:
            own = entries[between(entries.story, at, at + 1)]
            collection.replaced[version] = replace(own, term=rows[own.term])
    if gone := [collection.replaced.pop(version) for version in versions.replaces[versions.replaces > 0].tolist()]:
        less = summed(Entries.none().followed_by(*filter(None, gone)), -1)
        collection.background.add(less.term, less)
