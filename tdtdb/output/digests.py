"""A digest for its reader: in the terminal, as Markdown, or as an Atom feed."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from typing import Any
from urllib.parse import quote

import pyarrow as pa

from tdtdb.cells import counted, link, one_line
from tdtdb.output.terminal import Terminal

Row = dict[str, Any]
_MARKDOWN = re.compile(r"[\\`*_\[\]|~$]|^[-+#=]|#$|:(?=//)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?!\d)")
_REST = {  # what becomes of the sentences that are left out
    "": "--words 0 shows all",
    "unread": "they stay unread: --words 0 shows all, and --mark-read clears them",
    "read": "they now count as read",
}
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def items(digest: pa.Table) -> Iterator[list[Row]]:
    """The rows under each heading. One that only repeats the heading is left out, if its story is cited anyway."""
    for _, group in groupby(digest.to_pylist(), lambda row: (row["topic"], row["heading"])):
        rows = list(group)
        quoted = {row["story"] for row in rows if quotation(row)}
        yield [row for row in rows if quotation(row) or row["story"] not in quoted]


def quotation(row: Row) -> str:
    """Nothing, if the heading has said it."""
    return "" if one_line(row["text"]) == one_line(row["heading"]) else row["text"]


def closing_note(digest: pa.Table) -> str | None:
    notes = {key.decode(): value.decode() for key, value in digest.schema.metadata.items()}
    if notes["summaries"] == "off":
        return "Nothing to tell: this database was made with summaries=off. `tdtdb topics` lists its topics."
    if sentences := int(notes["sentences_left_out"]):
        topics = f"{counted(number, 'topic')} and " if (number := int(notes["topics_left_out"])) else ""
        return f"{topics}{counted(sentences, 'sentence')} left out; {_REST[notes.get('rest', '')]}."
    return None if len(digest) else "Nothing new."


def standing(row: Row) -> str:
    new = counted(row["new_stories"], "new story", "new stories") if row["new_stories"] else "revised"
    topic = f"topic {row['topic']}" + (f": {row['label']}" if row["is_renamed"] else "")
    in_all = "" if row["new_stories"] == row["size"] else f", {row['size']:,} in all"
    continues = (
        f"; continues storyline {row['storyline']}, from {row['continues']:%Y-%m-%d}" if row["continues"] else ""
    )
    return f"{topic}, {new}{in_all}{continues}"


def citation(row: Row) -> str:
    notes = row.get("is_opinion") and "opinion", row.get("superseded") and "since revised"
    return ", ".join(filter(None, [row["source"], f"{row['published']:%Y-%m-%d}", *notes]))


def to_terminal(digest: pa.Table, terminal: Terminal) -> None:
    for rows in items(digest):
        terminal.line(f"{rows[0]['heading']} ({standing(rows[0])})", "title")
        for row in rows:
            if quoted := quotation(row):
                terminal.line(quoted, first="  - ")
            terminal.line(f"{citation(row)} {link(row['url']) or ''}", "dim", first="    ")
        terminal.line()
    if note := closing_note(digest):
        terminal.line(note)


def as_document(digest: pa.Table, format: str, name: str) -> str:
    return as_markdown(digest) if format == "markdown" else as_atom(digest, name)


def as_markdown(digest: pa.Table) -> str:
    lines = []
    for rows in items(digest):
        lines += [f"## {_literal(rows[0]['heading'])}", "", f"*{_literal(standing(rows[0]))}*", ""]
        for row in rows:
            cited, url = _literal(citation(row)), link(row["url"])
            cited = f"[{cited}]({_destination(url)})" if url else cited
            lines.append(f"- {_literal(quoted)} ({cited})" if (quoted := quotation(row)) else f"- {cited}")
        lines.append("")
    return "\n".join([*lines, closing_note(digest) or ""]).rstrip() + "\n"


def as_atom(digest: pa.Table, name: str) -> str:
    """An entry for each sentence, whose id depends on nothing that a later ingest or a merge could change."""
    from uuid import NAMESPACE_URL, uuid5
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    def add(parent: Element, **texts: str) -> None:
        for tag, text in texts.items():
            SubElement(parent, tag).text = one_line(text)

    rows, feed = digest.to_pylist(), Element("feed", xmlns="http://www.w3.org/2005/Atom")
    updated = max((row["published"] for row in rows), default=datetime(1970, 1, 1))
    add(
        feed,
        id=uuid5(NAMESPACE_URL, f"tdtdb:{name}").urn,
        title=f"{name}: what is new",
        updated=f"{updated.isoformat()}Z",
    )
    add(feed, subtitle=closing_note(digest) or counted(len(rows), "update"))
    add(SubElement(feed, "author"), name="tdtdb")
    for row in rows:
        entry = SubElement(feed, "entry")
        add(entry, id=uuid5(NAMESPACE_URL, f"tdtdb:{row['story']}:{row['position']}:{row['text']}").urn)
        add(entry, title=row["heading"], updated=f"{row['published'].isoformat()}Z", content=row["text"])
        SubElement(entry, "category", term=one_line(row["topic"]))
        if row["source"]:
            add(SubElement(entry, "author"), name=row["source"])
        if url := link(row["url"]):
            SubElement(entry, "link", href=one_line(url))
    indent(feed)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(feed, "unicode")}\n'


def _literal(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", one_line(text))).translate(_ENTITIES)


def _destination(url: str) -> str:
    """Markdown reads entities in a link too, so an ampersand that starts one is itself written as one."""
    return re.sub(r"&(?=#?\w+;)", "&amp;", quote(url, safe="%/:?#@!$&*+,;=~"))
