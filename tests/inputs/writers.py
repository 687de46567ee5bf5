"""Writes one stream of stories in each format, and reads files back."""

import csv
import io
import json
import zipfile
from datetime import UTC
from email.utils import format_datetime
from xml.sax.saxutils import escape, quoteattr

import pyarrow as pa
import pyarrow.parquet as pq

from tdtdb.inputs import ReadOptions, read, sources


def rows(given, **options):
    """The stories and the rejects, as dicts."""
    batches = [batch for source in sources(given) for batch in read(source, ReadOptions(**options))]
    return (
        [row for batch in batches for row in batch.stories.to_pylist()],
        [row for batch in batches for row in batch.rejects.to_pylist()],
    )


def stories(given, **options):
    found, rejects = rows(given, **options)
    assert rejects == []
    return found


def save(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def json_lines(stream):
    return "".join(json.dumps(story, default=str) + "\n" for story in stream)


def json_array(stream):
    return json.dumps(stream, default=str, indent=1, ensure_ascii=False)


def json_wrapper(stream):
    return json.dumps({"status": "ok", "response": {"docs": stream}}, default=str)


def delimited(stream, delimiter=","):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(stream[0]), delimiter=delimiter)
    writer.writeheader()
    writer.writerows(stream)
    return text.getvalue()


def parquet(stream):
    sink = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(stream), sink)
    return sink.getvalue()


def xlsx(stream):
    return workbook(News=[list(stream[0]), *([story[name] for name in stream[0]] for story in stream)])


def workbook(**sheets):
    """Each sheet is a list of rows, or a dict of cells such as {"A1": "date"}."""
    relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    sink = io.BytesIO()
    with zipfile.ZipFile(sink, "w") as book:
        listed = "".join(f'<sheet name="{name}" sheetId="1" r:id="{name}"/>' for name in sheets)
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="{relation}"><sheets>{listed}</sheets></workbook>')
        root = f'<Relationship Id="r" Type="{relation}/officeDocument" Target="xl/workbook.xml"/>'
        book.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
        links = "".join(
            f'<Relationship Id="{name}" Type="{relation}/worksheet" Target="worksheets/{name}.xml"/>' for name in sheets
        )
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for name, cells in sheets.items():
            if isinstance(cells, list):
                cells = {f"{chr(65 + x)}{y}": cell for y, row in enumerate(cells, 1) for x, cell in enumerate(row)}
            body = "".join(_cell(place, value) for place, value in cells.items())
            book.writestr(
                f"xl/worksheets/{name}.xml", f"<worksheet><sheetData><row>{body}</row></sheetData></worksheet>"
            )
    return sink.getvalue()


def _cell(place, value):
    if isinstance(value, int | float):
        return f'<c r="{place}"><v>{value}</v></c>'
    return f'<c r="{place}" t="inlineStr"><is><t xml:space="preserve">{escape(str(value))}</t></is></c>'


def rss(stream):
    items = "".join(
        f"<item><guid isPermaLink='false'>{escape(story['id'])}</guid><title>{escape(story['title'])}</title>"
        f"<pubDate>{format_datetime(story['date'].replace(tzinfo=UTC))}</pubDate><link>{escape(story['url'])}</link>"
        f"<source url='https://example.org'>{escape(story['source'])}</source>"
        f"<description>{escape(story['text'])}</description></item>"
        for story in stream
    )
    return f"<?xml version='1.0'?><rss version='2.0'><channel><title>Feed</title>{items}</channel></rss>"


def atom(stream):
    entries = "".join(
        f"<entry><id>{escape(story['id'])}</id><title>{escape(story['title'])}</title>"
        f"<published>{story['date'].isoformat()}Z</published><link href={quoteattr(story['url'])}/>"
        f"<source><title>{escape(story['source'])}</title></source>"
        f"<content type='text'>{escape(story['text'])}</content></entry>"
        for story in stream
    )
    return f"<feed xmlns='http://www.w3.org/2005/Atom'><title>Feed</title>{entries}</feed>"


def sgml(stream):
    return "".join(
        f"<DOC>\n<DOCNO> {escape(story['id'])} </DOCNO>\n<DATE_TIME> {story['date']:%m/%d/%Y %H:%M:%S} </DATE_TIME>\n"
        f"<SOURCE>{escape(story['source'])}</SOURCE><URL>{escape(story['url'])}</URL>\n"
        f"<HEADLINE>\n{escape(story['title'])}\n</HEADLINE>\n<TEXT>\n{escape(story['text'])}\n</TEXT>\n</DOC>\n"
        for story in stream
    )
