"""Streams in several languages, changed to look like others; and streams in one, made to look like two."""

import codecs
import re
from collections.abc import Iterator
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools, days_of
from tdtdb.text.english import STOP_WORDS
from tdtdb.text.languages import CHINESE, ENGLISH
from training.variations import UNKNOWN, WHOLE, dated, one_day, shortened, small_feed, with_column

APART, OTHER_NAMES = "weeks apart", "other names"  # in these, no event has two languages
_SMALL_FEEDS, _DISGUISED = 40, 2000
_SHARED_WORDS, _SHARED_NAMES = 0.3, 0.7  # what a made-up language has of English's
_WORD = re.compile("[A-Za-z]+")


def of_several(whole: pa.Table, random: np.random.Generator) -> Iterator[tuple[str, pa.Table]]:
    """Each variation's name and stories. The column `label` is -1 where there is none."""
    labelled = whole.filter(pc.field("label") >= 0)
    yield WHOLE, whole
    yield "leads", shortened(whole, 30)
    yield "one story of each event", _first_in_each_language(whole)
    if len(labelled) < len(whole):
        yield from (
            (APART, _apart(some, random)) for some in (whole, shortened(whole, 30), _first_in_each_language(whole))
        )
    labels = labelled.group_by("label").aggregate([("language", "count_distinct")])
    joined = labelled.filter(pc.field("label").isin(labels.filter(pc.field("language_count_distinct") > 1)["label"]))
    for trial in range(_SMALL_FEEDS):
        feed = small_feed(_first_in_each_language(joined) if trial % 2 else joined, random)
        feed = feed.filter(random.random(len(feed)) < 0.7)
        yield "a small feed", (feed := one_day(shortened(feed, 30) if trial % 4 < 2 else feed))
        if trial % 3 == 0 and set(feed["language"].to_pylist()) == {
            ENGLISH,
            CHINESE,
        }:  # as of two floods in different countries
            yield OTHER_NAMES, _unrelated(_disguised(feed, np.ones(len(feed), bool), words=1, names=0))


def of_one(whole: pa.Table, chinese: pa.Table, random: np.random.Generator) -> Iterator[tuple[str, pa.Table]]:
    """Half of it in a made-up language; and all of it beside Chinese stories that are on other things."""
    some = whole.filter(pc.field("label") >= 0)[-_DISGUISED:]
    is_foreign = random.random(len(some)) < 0.5
    disguised = _disguised(some, is_foreign, _SHARED_WORDS, _SHARED_NAMES)
    disguised = with_column(disguised, "language", pc.if_else(is_foreign, UNKNOWN, some["language"]))
    yield "a made-up language", disguised
    yield "a made-up language", shortened(disguised, 30)
    yield from (("a small feed", one_day(small_feed(disguised, random))) for _ in range(_SMALL_FEEDS // 2))
    if len(chinese := chinese.filter(pc.field("language") == CHINESE)):
        both = pa.concat_tables([dated(of, np.arange(len(of)) * 40 // len(of)) for of in (some, chinese)])
        yield APART, _unrelated(both)


def _first_in_each_language(stories: pa.Table) -> pa.Table:
    """Of each event, and every story that has no label."""
    labels, language = stories["label"].to_numpy(), stories["language"].combine_chunks().dictionary_encode().indices
    is_kept = labels < 0
    is_kept[np.unique([labels, language], axis=1, return_index=True)[1]] = True
    return stories.filter(is_kept)


def _apart(stories: pa.Table, random: np.random.Generator) -> pa.Table:
    """Each language's dates are turned round the calendar, so that no event has two, labelled or not."""
    days, language = days_of(stories["published"]), stories["language"].combine_chunks().dictionary_encode()
    span = days.max() - days.min() + 1
    return _unrelated(
        dated(stories, (days + language.indices.to_numpy() * int(span * random.uniform(0.3, 0.7))) % span)
    )


def _unrelated(stories: pa.Table) -> pa.Table:
    stories = with_column(stories, "label", [np.arange(len(stories))])
    return stories.sort_by([("published", "ascending"), ("id", "ascending")])


def _disguised(stories: pa.Table, chosen: Bools, words: float, names: float) -> pa.Table:
    """The chosen stories keep only these shares of their words and names, and have others for the rest."""

    def word(found: re.Match[str]) -> str:
        plain, share = found[0].lower(), names if found[0][0].isupper() else words
        if plain in STOP_WORDS:
            return ""
        return found[0] if crc32(plain[:5].encode()) < share * 2**32 else codecs.encode(found[0][:7], "rot13")

    for name in ("title", "text"):
        texts = zip(stories[name].to_pylist(), chosen, strict=True)
        changed = [_WORD.sub(word, text) if text and is_chosen else text for text, is_chosen in texts]
        stories = with_column(stories, name, pa.array(changed, pa.string()))
    return stories
