"""A digest as HTML. It needs no script, and a search of the file finds its words."""

from html import escape
from urllib.parse import quote

import pyarrow as pa

from tdtdb.cells import counted
from tdtdb.output.digests import Row, citation, closing_note, items, quotation, standing
from tdtdb.report.text import NAME, SENTENCE, TITLE, clipped, short_link, topic_name


def digest_section(id: str, title: str, digest: pa.Table) -> str:
    cards, dates = "\n".join(map(_card, items(digest))), sorted(digest["published"].to_pylist())
    period = " to ".join(dict.fromkeys(f"{date.day} {date:%b %Y}" for date in dates[:1] + dates[-1:]))
    return (
        f'<section id="{id}"><h2 dir="auto">{as_text(title)}<span class="period">{period}</span></h2>\n'
        f'<div class="cards">\n{cards}\n</div>\n<p class="note">{_note(digest)}</p></section>'
    )


def as_text(text: str) -> str:
    return escape(text, quote=False)


def _card(rows: list[Row]) -> str:
    first = rows[0] | {"topic": topic_name(rows[0]["topic"])}
    return (
        f'<article><p class="kicker{" new" if first["is_new"] else ""}">{as_text(standing(first))}</p>\n'
        f'<h3 dir="auto"><a href="#topic={quote(first["topic"], safe="")}">'
        f"{as_text(clipped(first['heading'], TITLE) or 'Untitled')}</a></h3>\n"
        f"<ul>{''.join(map(_sentence, rows))}</ul></article>"
    )


def _sentence(row: Row) -> str:
    cited = as_text(citation(row | {"source": clipped(row["source"], NAME)}))
    if url := short_link(row["url"]):
        cited = f'<a href="{escape(url)}" target="_blank" rel="noopener noreferrer">{cited}</a>'
    quoted = f'<p dir="auto">{as_text(clipped(row["text"], SENTENCE))}</p>' if quotation(row) else ""
    return f'<li>{quoted}<p class="cite">{cited}</p></li>\n'


def _note(digest: pa.Table) -> str:
    if left_out := int(digest.schema.metadata[b"sentences_left_out"]):
        without = counted(left_out, "sentence")
        return f"Cut short by {without}. <code>tdtdb digest</code> with <code>--words 0</code> shows all."
    if digest.schema.metadata[b"summaries"] == b"off":
        return "There is no digest: this database was made with <code>summaries=off</code>."
    return closing_note(digest) or ""
