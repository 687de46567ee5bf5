"""The names that news tools give their columns, and the field that each stands for."""

import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from itertools import product
from typing import NamedTuple

_MOMENTS = "at date time datetime on utc ts timestamp"


def _moments(verbs: str) -> str:
    """Each verb with each word for a moment, in both orders: `published_at`, `time_published`."""
    pairs = product(verbs.split(), _MOMENTS.split())
    return " ".join(f"{verb}_{moment} {moment}_{verb} {moment}_of_{verb}" for verb, moment in pairs)


_UPDATED = (
    "updated updated_at updated_date updated_on updated_time date_updated last_updated date_modified date_modify "
    "modified_gmt modified modified_at modified_date modified_time last_modified lastmod "
    f"更新时间 更新時間 更新日 更新日時 수정일 {_moments('updated update modified')}"
)

# Each field's names in tiers, best first. A row takes the first that it fills.
_NAMES = {
    "id": [
        "id story_id stories_id article_id doc_id document_id news_id item_id post_id docno newid guid uuid _id "
        "_id.$oid uri"
    ],
    "published": [
        "published published_at published_date published_on published_time published_utc date_published date_publish "
        "dateTimePub publish_date publish_time publishing_date publication_date publication_time pub_date pub_time "
        f"webPublicationDate first_published {_moments('published publish publishing publication pub')} "
        "date_gmt datetime date date.$date timestamp time day posted posted_at post_date article_date created_utc "
        "created_at created date_created issued seendate datum fecha data_publicacao 日期 发布时间 时间 "
        f"{_moments('posted created creation release released')} providerPublishTime iso_date date_text "
        "display_date firstcreated versioncreated "
        "zeitpunkt veröffentlicht veröffentlicht_am veröffentlichungsdatum erscheinungsdatum publié publié_le "
        "date_de_publication date_publication date_de_parution fecha_de_publicación fecha_publicación fecha_hora "
        "publicado publicado_em data_de_publicação data_hora data дата дата_публикации опубликовано дата_и_время время "
        "发布日期 发表时间 发表日期 报道时间 發布時間 發佈時間 發布日期 發佈日期 發表時間 發表日期 報導時間 時間 "
        "日時 日付 公開日 公開日時 配信日 配信日時 掲載日 投稿日 날짜 일자 일시 작성일 작성일시 발행일 게시일 등록일",
        _UPDATED,
        f"{_moments('scraped scrape crawled crawl fetched fetch retrieved collected downloaded download accessed')} "
        "scraped crawled fetched retrieved crawlTimeMsec 抓取时间 爬取时间 采集时间 抓取時間 取得日時 수집일 feed_date",
    ],
    "updated": [_UPDATED],
    "title": [
        "title headline title.rendered headline.main webTitle article_title news_title story_title heading head hl "
        "header headline_text title_text titel überschrift ueberschrift schlagzeile titre título titular titolo "
        "manchete encabezado заголовок название 标题 標題 题目 題目 タイトル 見出し 表題 제목 헤드라인",
        "name",
    ],
    "text": [
        "text maintext plaintext full_text body_text content_text article_text story_text article_body full_content "
        "article_content news_text body content content.rendered content.content content_html content_encoded "
        "body_html raw_text selftext text_content text_body article story paragraphs inhalt volltext texte contenu "
        "corps texto contenido cuerpo conteúdo corpo testo текст содержание 正文 内容 內容 內文 全文 本文 본문 내용 "
        "full_article full_story news_article news articles artikel noticia новость 記事 기사",
        "description summary abstract lead_paragraph short_description excerpt snippet teaser lead desc trailText "
        "standfirst summary.content excerpt.rendered summary_text description_text content_snippet "
        "opening_text beschreibung "
        "zusammenfassung résumé chapô chapeau descripción resumen entradilla descrição resumo описание анонс "
        "аннотация 摘要 简介 簡介 描述 概要 要約 요약",
    ],
    "source": [
        "source source.name source.title source_name outlet publisher publisher.name publisher.title publication "
        "media_name newspaper news_site feed_title source_domain domain hostname sitename site source.domain "
        "source.uri source_id source.id SourceCommonName provider provider.name quelle fuente 来源 origin.title "
        "publication_name publication_title outlet_name media_outlet media medium zeitung journal medio "
        "periódico fonte veículo jornal источник издание сми 來源 媒体 媒體 出处 出處 配信元 出典 メディア "
        "언론사 매체 출처 신문사"
    ],
    "url": [
        "url link web_url article_url story_url canonical_url canonical_link permalink href external_url source_url "
        "DocumentIdentifier responded_url requested_url 链接 canonical alternate lien enlace ссылка 网址 連結 鏈接 "
        "網址 リンク 링크 canonicalUrl.url mainEntityOfPage"
    ],
    "image": [
        "image image_url image.url image_link image_src urlToImage top_image lead_image_url socialimage banner_image "
        "featured_image og_image jetpack_featured_media_url img img_url photo photo_url picture image.contentUrl "
        "media_content enclosure enclosure.url enclosure.link media multimedia visual.url thumbnail thumbnail_url "
        "thumbnail.url image.thumbnail.contentUrl media_thumbnail itunes_image bild imagen imagem изображение фото "
        "foto 图片 圖片 画像 이미지"
    ],
    "sentences": ["sentences"],
    "clock": [  # the time of day, where it has a column of its own
        "time publish_time published_time publication_time pub_time uhrzeit heure hora время 时间 時間 時刻 시간"
    ],
}

# What a value must look like under a name that other things go by too. These patterns are for Arrow.
_WORDS = r"[^!-~]"
HEADLINE = (  # more than a person's name: four words, or three with one in lower case, or a run of characters
    r"(\PZ+\pZ+){3}\PZ|\PZ\pZ+\p{Ll}\PZ*\pZ+\PZ|(\PZ+\pZ+){2}\p{Ll}|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}].{7}"
)
_OUTLET = r"^[^/\n{\[]{0,40}\pL[^/\n]{0,60}$"
_VAGUE = {
    "title": {"name": HEADLINE, "head hl header": _WORDS},
    "text": {"article story news articles artikel noticia lead": _WORDS},
    "source": {"media medium journal": _OUTLET},
    "published": {"data day": r"^[^{\[]{0,60}\d"},
    "url": {"canonical alternate": r"^https?://\S+$"},
    "image": {"enclosure.url enclosure.link": r"(?i)\.(jpe?g|png|gif|webp|avif)\b"},
}
_OF_COMPOUNDS = {"source": _OUTLET, "url": r"^https?://\S+$"}

# Words that add nothing to a name, as in `news_headline`, `título de la noticia` and `記事タイトル`.
_STORY = "article|news|story|item|post|entry|artikel|nachrichten|noticia|articulo|artigo|materia"
_BEFORE = re.compile(
    f"^(?:{_STORY}|page|main|full|raw|clean(?:ed)?|original|新闻|新聞|文章|報導|报道|記事|ニュース|기사|뉴스)"
)
_AFTER = re.compile(
    f"(?:(?:of(?:the)?|del?a?|d[ao]|des?r?)?(?:{_STORY}|artikels)|новости|статьи|full|raw|clean(?:ed)?|utc|gmt|en|s)$"
)
_GROUPS = "_source fields attributes properties article story doc document item data meta metadata html content dates"
_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")


class Rank(NamedTuple):
    """How well a name stands for a field. The least is the best."""

    tier: int
    is_compound: bool
    position: int
    is_nested: bool = False
    pattern: str = ""  # that a value must match to count


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What is compared of a name: not its case, spaces, punctuation or accents."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFC", plain))


@lru_cache(maxsize=4096)
def ranks(name: str) -> dict[str, Rank]:
    """The fields that a column may hold. A group such as `fields.` and a note such as `(UTC)` do not count."""
    group, _, rest = name.partition(".")
    inner = key(rest if rest and group.lower() in _GROUPS.split() else name.partition("(")[0])
    found: dict[str, Rank] = {}
    for core in (_AFTER.sub("", _BEFORE.sub("", inner)), _AFTER.sub("", inner), _BEFORE.sub("", inner)):
        for field, rank in _table().get(core, {}).items():
            if field not in ("id", "sentences") and not rank.pattern:
                found[field] = rank._replace(is_compound=True, pattern=_OF_COMPOUNDS.get(field, ""))
    nested = {field: rank._replace(is_nested=True) for field, rank in _table().get(inner, {}).items()}
    return (nested | _table().get(key(name), {})) or found


def is_body(name: str) -> bool:
    """Whether the name is surely that of a whole body, which a feed or an API's wrapper never has."""
    rank = ranks(name).get("text")
    return rank is not None and not (rank.tier or rank.is_compound or rank.pattern)


@lru_cache(maxsize=1)
def _table() -> dict[str, dict[str, Rank]]:
    table: dict[str, dict[str, Rank]] = defaultdict(dict)
    for field, tiers in _NAMES.items():
        vague = {key(name): pattern for names, pattern in _VAGUE.get(field, {}).items() for name in names.split()}
        for tier, names in enumerate(tiers):
            for position, name in enumerate(map(key, names.split())):
                table[name].setdefault(field, Rank(tier, False, position, pattern=vague.get(name, "")))
    return table
