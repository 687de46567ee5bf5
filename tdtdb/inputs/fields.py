"""Which columns hold which field, by the names that news tools write."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any

from tdtdb.inputs import values
from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.problems import BadFile

Column = tuple[str, ...]  # a name, or the path to a nested value
Choice = dict[str, list[Column]]  # field -> the columns that may hold it, best first

# Best first. A row takes the first that it fills. Case, spaces and punctuation do not count.
_NAMES = {
    "id": "id story_id stories_id article_id doc_id document_id news_id item_id post_id docno newid guid uuid _id "
    "_id.$oid uri",
    "published": "published published_at published_date published_on published_time published_utc date_published "
    "date_publish dateTimePub publish_date publish_time publishing_date publication_date publication_time pub_date "
    "pub_time webPublicationDate first_published date_gmt datetime date date.$date timestamp time day posted posted_at "
    "post_date article_date created_utc created_at created date_created issued seendate "
    "datum fecha data_publicacao 日期 发布时间 时间 updated updated_at date_modified modified",
    "updated": "updated updated_at updated_date updated_on updated_time date_updated last_updated date_modified "
    "date_modify modified_gmt modified modified_at modified_date modified_time last_modified lastmod 更新时间",
    "title": "title headline title.rendered headline.main webTitle article_title news_title story_title heading head "
    "hl header titel überschrift titre título titulo titolo 标题",
    "text": "text maintext plaintext full_text body_text content_text article_text story_text article_body "
    "full_content article_content news_text body content content.rendered content_html body_html raw_text selftext "
    "article story paragraphs inhalt texte texto testo 正文 内容 "
    "description summary abstract lead_paragraph short_description excerpt snippet teaser lead",
    "source": "source source.name source.title source_name outlet publisher publisher.name publisher.title publication "
    "media_name newspaper news_site feed_title source_domain domain hostname sitename site source.domain source.uri "
    "source_id source.id SourceCommonName provider provider.name quelle fuente 来源",
    "url": "url link web_url article_url story_url canonical_url canonical_link permalink href external_url "
    "source_url DocumentIdentifier responded_url requested_url 链接",
    "sentences": "sentences",
    "clock": "time uhrzeit heure hora",  # the time of day, where it has a column of its own
}
_TRAFILATURA = {"source": "hostname source-hostname", "url": "url source"}
_GROUPS = "_source fields attributes properties article story doc document item data meta metadata html"
_PATH_LENGTH = 3


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What is compared of a name."""
    return re.sub(r"[\W_]+", "", name.casefold())


def _ranks(names: Mapping[str, str]) -> dict[str, dict[str, int]]:
    return {
        field: {name: rank for rank, name in enumerate(dict.fromkeys(map(key, listed.split())))}
        for field, listed in names.items()
    }


_RANKS = _ranks(_NAMES)
_TRAFILATURA_RANKS = _ranks(_NAMES | _TRAFILATURA)
_TEASER = _RANKS["text"]["description"]


def choose(columns: Iterable[Column], options: ReadOptions) -> Choice:
    """The candidates for each field. A column that the user named serves no other field."""
    columns = list(columns)
    given = {field: _called(name, columns) for field, name in _named(options).items()}
    taken = {column for field in options.columns for column in given[field]}
    keys = {column: _keys(column) for column in columns if column not in taken}
    is_trafilatura = {"hostname", "fingerprint"} <= {whole for whole, _ in keys.values()}
    choice: Choice = {}
    for field, ranks in (_TRAFILATURA_RANKS if is_trafilatura else _RANKS).items():
        ranked = [
            ((ranks[name], place), column)
            for column, names in keys.items()
            for place, name in enumerate(names)
            if name in ranks
        ]
        choice[field] = list(dict.fromkeys(column for _, column in sorted(ranked, key=lambda pair: pair[0])))
    if "text" in given:
        choice["sentences"] = []
    return {field: found for field, found in (choice | given).items() if found}


def has_story(choice: Choice) -> bool:
    return not choice.keys().isdisjoint(("title", "text", "sentences"))


def require(columns: Collection[Column], options: ReadOptions) -> None:
    """Refuses a file that lacks a column that the user named, or anything to make a story of."""
    choice = choose(columns, options)
    present = ", ".join(label(column)[:40] for column in islice(columns, 12)) + (", ..." if len(columns) > 12 else "")
    for field, name in _named(options).items():
        if field not in choice:
            option = "--topic-column" if field == "topic" else f"--column {field}"
            raise BadFile(f"no column {name!r} for {option}; choose one of: {present}")
    if not has_story(choice):
        raise BadFile(f"no title or text column among: {present}; name one with --column text=NAME")


@lru_cache(maxsize=1024)
def is_body(name: str) -> bool:
    """Whether the name is that of a whole body, which a feed or an API's wrapper never has."""
    return _RANKS["text"].get(key(name), _TEASER) < _TEASER


def is_news_please(columns: Iterable[Column]) -> bool:
    return {("maintext",), ("date_download",)} <= set(columns)


def columns_of(record: Mapping[str, Any], above: Column = ()) -> list[Column]:
    """The paths to a record's values."""
    found: list[Column] = []
    for name, value in record.items():
        if isinstance(value, dict) and len(above) + 1 < _PATH_LENGTH and not values.is_sectioned(value):
            found += columns_of(value, (*above, name))
        else:
            found.append((*above, name))
    return found


def label(column: Column) -> str:
    return ".".join(map(str, column))


def _named(options: ReadOptions) -> dict[str, str]:
    return dict(options.columns) | ({"topic": options.topic_column} if options.topic_column else {})


def _keys(column: Column) -> tuple[str, str]:
    """The key of the whole name, and of what is left without a group such as `fields.` or a note such as `(UTC)`."""
    whole = label(column)
    group, _, rest = whole.partition(".")
    return key(whole), key(rest if rest and group.lower() in _GROUPS.split() else whole.partition("(")[0])


def _called(name: str, columns: list[Column]) -> list[Column]:
    exact = [column for column in columns if label(column) == name]
    return exact or [column for column in columns if key(name) and key(label(column)) == key(name)]
