"""The text exports of press archives such as Nexis and Factiva, with many documents in a file.

A document is a head, a body and a tail. The head has the date on a line of its own, with the title and the source
beside it. Head and tail have labelled lines, which go to `extra`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile

from tdtdb.inputs import dates
from tdtdb.inputs.chunks import Chunk, Record, Reject, from_records
from tdtdb.inputs.files import File
from tdtdb.inputs.options import ReadOptions

_OPENS = (
    r"(?:FOCUS - )?\d+ (?:of|de|von|van|sur|di) \d+ (?i:do[ck]ument[eo]?[ns]?)"
    r"|Do[ck]umento? \d+ (?:of|de|von|van|sur|di) \d+"
)
_CLOSES = (
    r"End of Document|Ende des Dokuments|Fin du document|Fin del documento|Einde van document"
    r"|(?:AN\s{1,9})?Do[ck]umento? (?P<id>(?=\w*\d{6})\w{10,30})"
)
_DIVIDER = re.compile(rf"^[^\S\n]*+(?:(?P<opens>{_OPENS})|{_CLOSES})[^\S\n]*+$", re.MULTILINE)

_SUMMARY = re.compile(r"\s*+(?:Search Summary|Zusammenfassung der Suche|.{0,15} de la (?:recherche|búsqueda))\s")

_HEAD_LABELS = (
    "byline section length dateline highlight edition source headline title body author autor rubrik länge "
    "auteur rubrique longueur origine-depeche encart sección longitud"
)
_TAIL_LABELS = (
    "load-date language publication-type document-type journal-code graphic subject url "
    "sprache grafik date-chargement langue type-publication graphique idioma fecha-de-carga"
)
_LABEL = re.compile(r"(?P<label>[^\W\d_a-z][\w-]{2,24}+)(?: ?:\s*(?P<value>.*))?")
_RIGHTS = re.compile(r"(?:copyright\b|©|\(c\)).*|.*all rights reserved.*", re.IGNORECASE)
_WORD_COUNT = re.compile(
    r"\d[\d,. ]*+(?:words|wörter|mots|palabras|palavras|parole|woorden|слов\w?|語|字)", re.IGNORECASE
)
_DATE = re.compile(
    r"(?P<day>[^:]{0,40}?(?<!\d)(?:19|20)\d\d(?:年 ?\d+ ?月 ?\d+ ?日|[-/]\d+[-/]\d+)?)"
    r"(?:\D{1,20}?(?P<clock>\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?(?: [A-Z]{2,4}\b)?))?"
)
_CODE = re.compile(
    r"^ {0,8}(SE|HD|BY|CR|WC|PD|ET|SN|SC|ED|PG|VOL|LA|CY|LP|TD|ART|CT|RF|CO|IN|NS|RE|IPC|IPD|PUB|AN)(?:\s|$)", re.M
)
_OPENS_SENTENCE = re.compile(r"(?!TD|IP|PUB)\w+ (?!\S+ : )\S")  # "IN all", but not "IN i725 : Trams"
_CODES = {"HD": "title", "SN": "source", "PD": "date", "ET": "time", "LA": "language", "BY": "byline"}
_HEAD_LINES = 20


def is_export(file: File) -> bool:
    """It has one document that can be read, or several dividers."""
    start = _normal(file.head.decode(file.encoding, "ignore"))
    return len(_DIVIDER.findall(start)) > 1 or any(isinstance(row, Record) for row in _documents(start))


def chunks(file: File, options: ReadOptions) -> Iterator[Chunk]:
    return from_records(_documents(_normal(file.whole_text(file.encoding))))


def _normal(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text).replace("\ufeff", "").replace("\xa0", " ")


def _documents(text: str) -> Iterator[Record | Reject]:
    """A cover page comes before the first divider that opens a document, or after the last that closes one."""
    line, start = 1, 0
    for divider in _DIVIDER.finditer(text):
        if start or not divider["opens"]:
            yield from _document(line, text[start : divider.start()], divider["id"])
        line, start = line + text.count("\n", start, divider.end()), divider.end()
    if start and not _SUMMARY.match(text, start):
        yield from _document(line, text[start:], None)


def _document(line: int, raw: str, id: str | None) -> Iterator[Record | Reject]:
    if raw.strip("\x1a").strip():
        line += raw.count("\n", 0, len(raw) - len(raw.lstrip()))
        if story := _coded(raw) or _laid_out([text.rstrip() for text in raw.strip().split("\n")]):
            yield Record(line, story | ({"id": id} if id else {}), raw)
        else:
            yield Reject(line, "not a document: no line near its top is a date", raw)


def _coded(raw: str) -> dict[str, str] | None:
    """A document whose fields each follow a code: HD, PD, LP. A code that comes again is a word of the text."""
    codes: dict[str, re.Match[str]] = {}
    for found in _CODE.finditer(raw):
        if "LP" not in codes or not _OPENS_SENTENCE.match(raw, found.start()):
            codes.setdefault(found[1], found)
    if not {"HD", "PD"} <= codes.keys():
        return None
    ends = [*(found.start() for found in codes.values()), len(raw)][1:]
    story = {code: raw[found.end() : end].strip() for (code, found), end in zip(codes.items(), ends, strict=True)}
    text = "\n\n".join(filter(None, (story.pop("LP", ""), story.pop("TD", ""))))
    return {_CODES.get(code, code): " ".join(value.split()) for code, value in story.items()} | {"text": text}


def _laid_out(lines: list[str]) -> dict[str, str] | None:
    """The source is the line before the date or, where a count of words stands there, the line after."""
    for before, at in pairwise(_head(lines)):
        if (found := _DATE.match(lines[at].strip())) and dates.is_date(found["day"]):
            above = [line.strip() for line in lines[:before] if not _is_of_head(line)]
            story = {"date": f"{found['day']} {found['clock'] or ''}".strip()}
            if _WORD_COUNT.fullmatch(previous := lines[before].strip()):
                return _after_word_count(list(filter(None, above)), lines[at + 1 :]) | story
            return _after_source(_joined(above).rpartition("\n\n")[2], lines[at + 1 :]) | story | {"source": previous}
    return None


def _head(lines: list[str]) -> list[int]:
    """Where the date may be: after a count of words, at the top, or, after a cover page, above the line "Body"."""
    filled = [at for at, line in enumerate(lines) if line]
    top = filled[:_HEAD_LINES]
    count = next((place for place, at in enumerate(top) if _WORD_COUNT.fullmatch(lines[at].strip())), 0)
    body = next((place for place, at in enumerate(filled) if lines[at] == "Body"), 0)
    return top[count:] + filled[max(body - _HEAD_LINES, _HEAD_LINES) : body]


def _after_word_count(above: list[str], below: list[str]) -> dict[str, str]:
    """Above are a section, the title and a byline; below, a time, the source and so on down to the rights."""
    titles = [line for line in above if not re.match(r"(?:By|Von|Par|Por) ", line)] or above
    title = max(titles, key=len, default="")
    short = list(takewhile(lambda line: len(line) < 60 and not _RIGHTS.fullmatch(line.strip()), below[:_HEAD_LINES]))
    has_rights = _RIGHTS.fullmatch("".join(below[len(short) : len(short) + 1]).strip())
    end = len(short) + 1 if has_rights else len(list(takewhile(bool, short)))
    head = [line.strip() for line in below[:end] if line]
    clock = head.pop(0) if head and dates.is_clock(head[0]) else ""
    notes = "\n".join([*(line for line in above if line != title), *head[1:]])
    return {"title": title, "time": clock, "source": "".join(head[:1]), "notes": notes, "text": _joined(below[end:])}


def _after_source(above: str, below: list[str]) -> dict[str, str]:
    """The title is above the source, or else the first paragraph after the date and its edition."""
    paragraphs = [at for at in range(1, len(below)) if below[at] and not below[at - 1]]
    start = next((at for at, line in enumerate(below[: 2 * _HEAD_LINES]) if _label(line) == "body"), None)
    if start is not None:
        below[start] = below[start].partition(":")[2]
    else:  # the head ends with the labels that follow the title
        rest = paragraphs[0 if above else 1 :]
        start = next((at for at in rest if not _is_of_head(below[at])), len(below))
    rights = (at for at in range(max(start, len(below) - 3), len(below)) if _RIGHTS.fullmatch(below[at].strip()))
    end = next((at for at in range(start, len(below)) if _ends_body(below[at])), next(rights, len(below)))
    story = _labelled(below[:start]) | _labelled(below[end:])
    first = list(takewhile(bool, below[paragraphs[0] : start])) if paragraphs else []
    title = story.pop("headline", "") or above or " ".join(takewhile(lambda line: not _is_of_head(line), first))
    return story | {"title": " ".join(title.split()), "text": _joined(below[start:end])}


def _label(line: str) -> str:
    return found["label"].lower() if (found := _LABEL.fullmatch(line.strip())) else ""


def _is_of_head(line: str) -> bool:
    return _label(line) in _HEAD_LABELS.split() or bool(re.match(r"\s*Copyright (?:© )?\d{4}", line))


def _ends_body(line: str) -> bool:
    """A story may itself hold a line such as "Subject: the budget", or an UPDATE that is more than a date."""
    written, _, value = line.strip().partition(":")
    if written == "UPDATE":
        return len(value) < 30 and dates.is_date(value.strip())
    is_label = value and (written.isupper() or "-" in written) and _label(line) in _TAIL_LABELS.split()
    return bool(is_label) or line.strip() in ("Graphic", "Classification")


def _labelled(lines: list[str]) -> dict[str, str]:
    """Each label's value, which runs to the end of its paragraph. Other lines are notes."""
    parts: dict[str, list[str]] = defaultdict(list)
    label = "notes"
    for line in map(str.strip, lines):
        if (found := _LABEL.fullmatch(line)) and found["value"] is not None:
            label, line = found["label"].lower(), found["value"]
        elif not line:
            label = "notes"
        parts[label] += line.split()
    return {label: " ".join(words) for label, words in parts.items()}


def _joined(lines: list[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
