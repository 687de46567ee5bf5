"""A timeline: the days that mattered most, each with a sentence or two that say what happened on it."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from tdtdb.arrays import Floats, Ints, days_of
from tdtdb.queries.filters import Filter, chosen_stories
from tdtdb.queries.query import parse
from tdtdb.queries.search import Search
from tdtdb.storage.store import Store
from tdtdb.summaries.lexicon import IRREGULAR_PAST
from tdtdb.summaries.reasons import JUNK, SOUND
from tdtdb.text.languages import ENGLISH
from tdtdb.text.length import count_words
from tdtdb.text.tokens import tokenise

_CROWDING = 2  # a chosen day divides the worth of the next by nearly one more than this
_PAST_TENSE = rf"\b(?:[a-z]{{2,}}ed|said|was|were|{'|'.join(IRREGULAR_PAST)})\b"
_EASY_WORDS = 10, 35  # a sentence outside this range is worth less
_RUNNER_UP = 0.5  # the share of the first sentence's score that a second must reach, in terms that the first lacks


def timeline(store: Store, wanted: Filter, topic: str | None, storyline: str | None, days: int) -> pa.Table:
    """The filter's dates bound the days, and not the stories that speak of them. 0 `days` is all."""
    chosen = chosen_stories(store, wanted.without_dates())
    given = {"topic": topic, "storyline": storyline, "is_search": bool(wanted.search)}
    return timeline_of(store, store.run("timeline/members", chosen=chosen, **given), wanted, days)


def timeline_of(store: Store, members: pa.Table, wanted: Filter, days: int) -> pa.Table:
    """`members` are rows of sql/timeline/members.sql."""
    given = {"first": pc.min(members["story"]).as_py(), "has_no_sentences": store.settings().summaries == "off"}
    given["top"] = 1 if pc.any(members["is_about"]).as_py() else 1 << 30  # passing mentions may be all there is
    said = store.run("timeline/sentences", members=members, sound=SOUND, junk=JUNK, **given)
    if wanted.search and len(passing := said.filter(~pc.field("is_about"))):
        search = Search(store, parse(wanted.search), members.filter(~pc.field("is_about")))
        said = pa.concat_tables([said.filter(said["is_about"]), passing.filter(search.named_in(passing))])
    found = store.run("timeline/days", said=said, since=wanted.since, until=wanted.until)
    said = said.filter(pc.is_in(said["day"], found["day"].take(_main_days(found, days or len(found)))))
    best = said.take(np.array(_best_sentences(said), int))
    return store.run("timeline/cited", best=best.append_column("turn", [np.arange(len(best))]), members=members)


def _main_days(found: pa.Table, count: int) -> Ints:
    """One at a time. A day is worth less near those already chosen, so that a quiet end has its place too."""
    day, worth = days_of(found["day"]), found["worth"].to_numpy().copy()
    if count >= len(day):
        return np.arange(len(day))
    covered = day[np.asarray(found["has_stories"])]
    spacing, crowding, chosen = (np.ptp(covered if len(covered) else day) + 1) / count, np.ones(len(day)), []
    for _ in range(count):
        chosen.append(best := np.argmax(worth / crowding))
        worth[best], crowding = -1, crowding + _CROWDING * np.exp(-abs(day - day[best]) / spacing)
    return np.array(chosen)


def _best_sentences(said: pa.Table) -> list[int]:
    """For each day, the one most like all that is said of it, in the terms that set it apart from the other days."""
    if not len(said):
        return []
    _, day = np.unique(days_of(said["day"]), return_inverse=True)
    vectors, fitness, chosen = _vectors(said, day), _fitness(said), []
    _, part, sentences = np.unique([day, said["story"]], axis=1, return_inverse=True, return_counts=True)
    vote = np.where(said["position"].to_numpy() <= 1, 2, 1) / np.sqrt(sentences[part])  # a live blog is one story
    for rows in np.split(np.argsort(day, kind="stable"), np.bincount(day).cumsum()[:-1]):
        own = vectors[rows]
        centroid = vote[rows] @ own
        score = (0.01 + own @ centroid) * fitness[rows]
        chosen.append(rows[first := int(score.argmax())])
        centroid[own[[first]].indices] = 0
        more = (own @ centroid) * fitness[rows]
        if more.max() >= _RUNNER_UP * score[first]:
            chosen.append(rows[more.argmax()])
    return chosen


def _vectors(said: pa.Table, day: Ints) -> csr_array:
    """Damped by length. A term is rare if few sentences of other days hold it; a day's own name says nothing."""
    tokens = tokenise(said["text"].combine_chunks(), languages=said["language"].combine_chunks())
    row, term = np.unique([tokens.owners(tokens.starts), tokens.term], axis=1)
    _, cell, on_day = np.unique([day[row], term], axis=1, return_inverse=True, return_counts=True)
    elsewhere, others = np.bincount(term)[term] - on_day[cell], len(day) - np.bincount(day)[day[row]]
    weight = np.log((others + 30) / (elsewhere + 1 + 30 * np.nan_to_num(tokens.commonness.share)[term])).clip(0)
    is_date = pc.equal(tokens.stems.take(term), pc.day(said["day"]).cast(pa.string()).take(row))
    weight *= ~(np.asarray(is_date) | tokens.commonness.is_common[term])
    weight = np.sqrt(weight / (np.bincount(row)[row] + 10))
    return csr_array((weight, (row, term)), (len(day), len(tokens.stems)))


def _fitness(said: pa.Table) -> Floats:
    """Best is a useful sentence of moderate length, near the top of its story, that tells of the day soon after."""
    words, later = count_words(said["text"].to_pylist()), said["days_later"].to_numpy()
    fitness = np.minimum(words / _EASY_WORDS[0], _EASY_WORDS[1] / np.maximum(words, 1)).clip(0.01, 1)
    fitness *= np.where(said["is_sound"], 1, 0.4) * np.where(said["is_dated"], 1, 0.6)
    fitness *= np.select([later < 0, later == 6, later > 2], [0.4, 0.4, 0.8], 1)  # at 6, "Friday" may be the next day
    is_report = pc.or_(pc.match_substring_regex(said["text"], _PAST_TENSE), pc.not_equal(said["language"], ENGLISH))
    fitness *= np.where(is_report, 1, 0.5)  # captions are in the present tense
    return fitness * (0.2 + said["useful"].to_numpy().clip(0, 1)) * (1 + said["position"].to_numpy().clip(1)) ** -0.2
