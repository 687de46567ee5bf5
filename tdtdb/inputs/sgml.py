"""The SGML of TREC, TDT and Reuters-21578.

These files have no root, bare ampersands and tickers in angle brackets, so XML and HTML parsers fail on them or lose
text. Only a tag that is also closed counts as an element.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from tdtdb.inputs import dates, markup
from tdtdb.inputs.chunks import Chunk, Record, Reject, from_records
from tdtdb.inputs.files import File
from tdtdb.inputs.options import ReadOptions

_OPENING = re.compile(r"<(DOC|REUTERS)(\s[^<>]*)?>", re.IGNORECASE)
_KNOWN_PART = re.compile(r"<(?:docno|docid|text|headline|title|body)[\s>]", re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_REUTERS_DATE = re.compile(r"\d\d?-[A-Z]{3}-\d{4}(?: [012]?\d:[0-5]\d:[0-5]\d(?:\.\d+)?)?")
_PROFILE = re.compile(r"^[ \t]*\(PROFILE\s+\(.*", re.DOTALL | re.MULTILINE)  # a wire's routing codes
_TELETYPE = re.compile(r"&#(?:[0-8]|1[124-9]|2\d|3[01]|127);")
_TYPESETTING = re.compile(r"&(?!LT;|GT;)([A-Z]{2}|Cx\w\w|hyph|blank);")
_TYPESET = {"MD": "—", "hyph": "-", "blank": " "}  # the others only place the text
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)(\s[^<>]*)?>|<!--[^<>]*-->")
_ATTRIBUTE = re.compile(r"""\b([\w-]{1,40})=["']?([^"'\s]*)""")
_MONTH_FIRST = re.compile(r"^(\d\d?)/(\d\d?)/(\d{4}|\d\d)\b")
_TITLES = ("headline", "title", "head", "hl", "ti")
_BREAKS = ("p", "turn", "d")  # these only divide the element that they are in
_OWN_TEXT = (*_TITLES, "dateline", "author", "annotation")  # within a text, but no part of it


def is_corpus(start: str) -> bool:
    """Other XML has a <doc> too."""
    start = _COMMENT.sub("", start)
    opening = _OPENING.search(start)
    return opening is not None and (opening[1].isupper() or bool(_KNOWN_PART.search(start, opening.end())))


def chunks(file: File, options: ReadOptions) -> Iterator[Chunk]:
    return from_records(_documents(file.whole_text(file.encoding)))


def _documents(text: str) -> Iterator[Record | Reject]:
    line, start = 1, 0
    opening = _OPENING.search(text)
    while opening:
        following = _OPENING.search(text, opening.end())
        line, start = line + text.count("\n", start, opening.start()), opening.start()
        raw = text[start : following.start() if following else None]
        if closing := re.search(f"</{opening[1]}>", raw, re.IGNORECASE):
            attributes = {name.lower(): value for name, value in _ATTRIBUTE.findall(opening[2] or "")}
            yield Record(line, _story(attributes, _elements(raw[len(opening[0]) : closing.start()])), raw)
        else:
            yield Reject(line, f"cut off: no </{opening[1]}>", raw)
        opening = following


def _elements(document: str) -> dict[str, str]:
    """The text of each element, without that of the elements within it."""
    tags = list(_TAG.finditer(document))
    closed = {tag[2].lower() for tag in tags if tag[1]}
    parts: dict[str, list[str]] = defaultdict(list)
    open_elements, position = [("", "text")], 0  # each with the element that its text goes to
    for tag in tags:
        name, owner = (tag[2] or "").lower(), open_elements[-1][1]
        if name and name not in closed and name != "turn" and tag[0] != "<P>":
            continue
        parts[owner if len(open_elements) > 1 else ""].append(document[position : tag.start()])
        position = tag.end()
        if name in _BREAKS:
            parts[owner].append("\n\n")
        elif tag[1] and open_elements[-1][0] == name:
            open_elements.pop()
        elif name and not tag[1]:
            if (name, owner) == ("text", "body"):  # then the rest of the body is its byline and the wire's notes
                parts["notes"] += parts.pop("body")
                open_elements[-1] = ("body", "notes")
            is_inline = len(open_elements) > 1 and owner in ("text", *_TITLES) and name not in ("body", *_OWN_TEXT)
            open_elements.append((name, owner if is_inline else name))
            parts[open_elements[-1][1]].append("" if is_inline else "\n\n")
    parts[""].append(document[position:])
    return {name: text for name, found in parts.items() if (text := _tidied("".join(found)))}


def _tidied(text: str) -> str:
    """Each search is skipped where it cannot match, as most elements need none."""
    text = text.replace("\r\n", "\n")
    if "&" in text:
        text = _TYPESETTING.sub(lambda code: _TYPESET.get(code[1], ""), _TELETYPE.sub("", text))
    if "(PROFILE" in text:
        text = _PROFILE.sub("", text)
    return (re.sub(r"\n\n\n+", "\n\n", text) if "\n\n\n" in text else text).strip()


def _story(attributes: dict[str, str], elements: dict[str, str]) -> dict[str, str]:
    """Titles and texts keep their entities here, so that `&lt;P>` is not taken for a tag later."""
    title = next((elements.pop(name) for name in _TITLES if name in elements), "")
    texts = [elements.pop(name, "") for name in ("lp", "leadpara", "body", "text", "")]
    text = "\n\n".join(
        part for part in texts if not re.fullmatch(r"[*\s]*(?:Blah blah blah\.)?", part)
    )  # Reuters' filler
    story = attributes | {name: markup.unescape(value) for name, value in elements.items()}
    written = next((story.pop(name) for name in ("date_time", "date", "date1", "dd") if name in story), "")
    published = _date(" ".join(written.strip("= ").split())) or _day_in(story.get("docno") or story.get("id", ""))
    if "docno" in story:  # which TREC's judgments name
        story["id"] = story.pop("docno")
    return story | {"published": published, "title": " ".join(title.split()), "text": text}


def _date(written: str) -> str:
    """These corpora put the month first, or write 910514. Reuters has stray codes and broken times after its days."""
    if found := _REUTERS_DATE.match(written):
        return written if re.fullmatch(r"(?: \d\d?:\d\d)?(?: [A-Z+-][\w:]+)?", written[found.end() :]) else found[0]
    if found := _MONTH_FIRST.match(written):
        with suppress(ValueError):
            day = datetime.strptime(found[0], "%m/%d/%Y" if len(found[3]) == 4 else "%m/%d/%y")
            return f"{day:%Y-%m-%d}{written[found.end() :]}"
    return f"19{written}" if re.fullmatch(r"[89]\d{5}", written) else written


def _day_in(docno: str) -> str:
    """Many documents are dated only by their number: NYT19980601.0003, AP880212-0001."""
    return dates.in_name(re.sub(r"^(AP|WSJ)(?=\d{6}-)", r"\g<1>19", docno)) or ""
