"""The second stage: what follows from the stories so far, whatever is decided. Rarities, models and near pairs."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools, Floats, Ints, between, days_of, firsts, order_by
from tdtdb.engine.analysis import Analysed
from tdtdb.intake.revisions import Resolved
from tdtdb.settings import Settings
from tdtdb.storylines.linking import Live
from tdtdb.storylines.themes import Themes, word_themes, word_weights
from tdtdb.text.counts import Entries
from tdtdb.text.days import days_spoken_of
from tdtdb.text.languages import numbers_of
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
    """A surveyed window. `counted`, `models`, `themes` and `graph` are of its new stories."""

    batch: int
    versions: Resolved
    headlines: pa.Array
    languages: pa.Array
    precedence: dict[int, int]  # of the languages so far, by number
    lengths: Ints
    passages: Passages
    is_furniture: Bools  # of each passage
    counted: Counted
    models: LanguageModels
    themes: Themes  # by the stories' places among `versions`
    reading: Reading | None
    days: pa.Array | None  # that its sentences speak of
    rows: dict[str, pa.Table]  # for the tables
    graph: Graph | None = None

    def live_themes(self, topics: Ints) -> Live:
        """Given the topic of each new story."""
        themes, versions = self.themes, self.versions
        about = versions.story, days_of(versions.published).astype(np.int32), topics[versions.is_new.cumsum() - 1]
        story, day, topic = (column[themes.story] for column in about)
        return Live(story, day, themes.feature, themes.w, topic)


@dataclass(frozen=True)
class _Stretch:
    """What is found once for all its windows."""

    rows: Ints  # the background's, for each term
    word_weights: Floats
    names: pa.Table  # the rows of `_store.names`,
    name_owners: Ints  # and each one's story
    days: pa.Array | None

    @classmethod
    def of(cls, collection: Collection, analysed: Analysed, versions: Resolved, stored: pa.Table | None) -> _Stretch:
        counts, owners, days = analysed.counts, analysed.names["story"].to_numpy(), None
        names = analysed.names.drop_columns("story").append_column("version", [versions.version[owners]])
        if analysed.reading:
            text, owner = analysed.reading.sentences.text, analysed.reading.sentences.owner
            days = days_spoken_of(text, days_of(versions.published)[owner], counts.languages.take(owner))
        return cls(collection.background.rows_of(counts.terms, stored), word_weights(counts), names, owners, days)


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
    stretch = _Stretch.of(collection, analysed, versions, stored)
    for start, end in pairwise([*firsts(batch).tolist(), len(batch)]):
        yield _window(collection, analysed, stretch, int(batch[start]), versions[start:end], start)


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
    collection: Collection, analysed: Analysed, stretch: _Stretch, batch: int, versions: Resolved, start: int
) -> Window:
    """In the stretch, the window's stories are from `start`."""
    rows = stretch.rows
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
        "names": stretch.names[between(stretch.name_owners, start, end)],
        "passages": margins.to_arrow(),
        "new_terms": pa.table({"term": number[new]} | split_terms(counts.terms.take(added.term[new]))),
        "counted": replace(added, term=number).to_arrow(),
    }
    background.stories += background.per_language(language[versions.is_new])
    _uncount(collection, versions, entries, rows)

    if not versions.is_new.all():
        counted = counted[versions.is_new[counted.owner]]
        counted = replace(counted, owner=(versions.is_new.cumsum() - 1)[counted.owner])
    is_new, spoken = versions.is_new, numbers_of(counts.languages[start:end])
    models = language_models(collection.settings, versions.story[is_new], days[is_new], spoken[is_new], counted)
    lengths = np.bincount(entries.story, entries.count, len(versions)).astype(np.int32)
    reading = spoken_of = None
    if analysed.reading and stretch.days is not None:
        reading = analysed.reading.of_stories(start, end)
        spoken_of = stretch.days[between(analysed.reading.sentences.owner, start, end)]
    named = analysed.name_themes[between(analysed.name_themes.story, start, end)]
    themes = word_themes(entries, entries.count - furniture, counts.hashes, stretch.word_weights)
    themes = themes.followed_by(replace(named, story=named.story - start))
    kept = order_by(themes.story)
    themes = themes[kept[versions.is_new[themes.story[kept]]]]
    key_words = counts.words.take(pa.array(models.word, mask=models.weights.rank >= KEY_TERMS))
    tables["weights"] = models.weights.to_arrow().append_column("word", key_words)
    texts = (
        analysed.headlines[start:end],
        counts.languages[start:end],
        background.precedence(),
        lengths,
        passages,
        is_furniture,
    )
    return Window(batch, versions, *texts, counted, models, themes, reading, spoken_of, tables)


def _uncount(collection: Collection, versions: Resolved, entries: Entries, rows: Ints) -> None:
    """Take the texts that this window replaces out of the background, and keep those that a later one will."""
    for at, version in enumerate(versions.version.tolist() if collection.replaced else ()):
        if version in collection.replaced:
            own = entries[between(entries.story, at, at + 1)]
            collection.replaced[version] = replace(own, term=rows[own.term])
    if gone := [collection.replaced.pop(version) for version in versions.replaces[versions.replaces > 0].tolist()]:
        less = summed(Entries.none().followed_by(*filter(None, gone)), -1)
        collection.background.add(less.term, less)
