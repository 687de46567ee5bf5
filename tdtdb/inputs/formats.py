"""Tells a file's format, by its content first and its name second."""

import re
from collections.abc import Callable, Iterator

from tdtdb.inputs import delimited, feed, json_document, json_lines, parquet, plain_text, press_archive, sgml, workbook
from tdtdb.inputs.chunks import Chunk
from tdtdb.inputs.files import File
from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.problems import BadFile

Reader = Callable[[File, ReadOptions], Iterator[Chunk]]

_FOREIGN = {
    rb"%PDF-": "a PDF; save its text as .txt",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF|II\*\0|MM\0\*": "an image or a recording; give the text of the stories",
    rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|\x1f\x8b|.{257}ustar[\0 ]": "an archive; unpack it first",
    rb"SQLite format 3|.{8}DUCK.\0": "a database; export its stories as Parquet or CSV",
    rb"ARROW1": "an Arrow file; save it as Parquet",
    rb"\{\\rtf": "an RTF document; save it as .txt",
}
_JSON = re.compile(r'[\[\s]*\{\s*["}]|\[\s*\]\s*$')
_OBJECT_LINE = re.compile(r"\{.*\}\s*")
_OPENS_DOCUMENT = re.compile(r"\{|\[|\[\s*\{.*[^\]]|\[\{|.*\[")
_XML = re.compile(r"<(?:\?xml|!--|!doctype|html|head|body|doc\b|error>|[\w:]+\s+xmlns)", re.IGNORECASE)
_PAGE = re.compile(r"<(?:html|!doctype\s+html)", re.IGNORECASE)
_FEED = re.compile(r"<(?:\w+:)?(?:rss|feed|RDF)[\s>]")
_SUBTITLES = re.compile(r"WEBVTT(?!\S)|(?:\d+\s+)?\d+:[\d:.,]+ *-->")
_TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown", "")


def detect(file: File, options: ReadOptions) -> tuple[str, Reader]:
    """The format's name and its reader."""
    for magic, what in _FOREIGN.items():
        if re.match(magic, file.head, re.DOTALL):
            raise BadFile(f"this is {what}")
    if file.head.startswith(b"PAR1"):
        return "Parquet", parquet.chunks
    if file.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "workbook", workbook.chunks
    if file.is_blank:
        return "empty", lambda file, options: iter(())
    if _SUBTITLES.match(file.start) or (file.suffix in (".srt", ".vtt") and file.start[:1] not in "<{"):
        from tdtdb.inputs import subtitles

        return "subtitles", subtitles.chunks
    if _JSON.match(file.start) or (file.suffix in (".json", ".jsonl", ".ndjson") and re.search(r"[{[]", file.start)):
        return ("JSON Lines", json_lines.chunks) if _is_json_lines(file) else ("JSON", json_document.chunks)
    if file.start.startswith("<"):
        page = _PAGE.search(file.start)
        top = file.start[: page.start()] if page else file.start  # a page may quote either, and either may hold a page
        if _FEED.search(top, 0, 10_000):
            return "feed", feed.chunks
        if sgml.is_corpus(top):
            return "SGML", sgml.chunks
        if page or _XML.match(file.start) or file.suffix in (".xml", ".html", ".htm"):
            raise BadFile("a web page, or XML that is not RSS, Atom or TREC; give a feed, or convert it to JSON Lines")
    layout = delimited.layout(file, options)
    is_table = layout is not None and layout.score > 1
    if file.suffix in _TEXT_SUFFIXES and not is_table and press_archive.is_export(file):
        return "press archive", press_archive.chunks
    if _is_plain_text(file, is_table, options):
        return "text", plain_text.chunks
    return "TSV" if layout and layout.delimiter == "\t" else "CSV", delimited.chunks


def _is_json_lines(file: File) -> bool:
    """Names mislead both ways: pandas writes lines to .json, and jq writes indented objects to .jsonl."""
    lines = [line for line in re.split(r"[\r\n]+", file.start, maxsplit=100)[:100] if line.strip()]
    if len(lines) > 1 and 2 * sum(bool(_OBJECT_LINE.fullmatch(line)) for line in lines) > len(lines):
        return True
    return file.suffix in (".jsonl", ".ndjson") and not _OPENS_DOCUMENT.fullmatch(lines[0].strip())


def _is_plain_text(file: File, is_table: bool, options: ReadOptions) -> bool:
    """Spreadsheets save tables as .txt too."""
    if not file.name or options.columns or (file.suffix not in _TEXT_SUFFIXES and not file.suffix[1:2].isdigit()):
        return False
    tabs = [line.strip().count("\t") for line in file.start.split("\n", 2)[:2]]
    has_columns = len(tabs) == 2 and tabs[0] == tabs[1] > 0
    return not has_columns and not is_table
