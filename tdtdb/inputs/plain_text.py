"""Plain text: one story a file, dated by its front matter or its name, with any title on the first line."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from tdtdb.inputs import limits, names
from tdtdb.inputs.chunks import Chunk, Record, Reject, from_records
from tdtdb.inputs.files import File
from tdtdb.inputs.options import ReadOptions

_LONGEST_TITLE = 250
_FENCED = re.compile(r"(---|\+\+\+)[ \t]*\n(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)  # YAML or TOML
_PAIR = re.compile(r"^(\w[\w -]{0,30}?) ?[:=：](.*(?:\n[ \t-].*)*)", re.MULTILINE)


def chunks(file: File, options: ReadOptions) -> Iterator[Chunk]:
    most = limits.TRANSCRIPT_BYTES if options.segment else limits.STORY_BYTES
    with file.text(file.encoding) as stream:
        raw = stream.read(most + 1)
    if len(raw) > most:
        return from_records([Reject(1, limits.TRANSCRIPT_TOO_LARGE if options.segment else limits.TOO_LARGE, raw)])
    text = re.sub(r"\r\n?", "\n", raw).strip().removesuffix("\x1a")
    story, text = _front_matter(text)
    first, _, rest = text.partition("\n")
    title = next((value for name, value in story.items() if "title" in names.ranks(name)), None)
    if title is None and _is_title(first, rest) and (first.startswith("# ") or not options.segment):
        story["title"], text = first.removeprefix("# "), rest
    elif first.lstrip("# ") == title:
        text = rest
    return from_records([Record(1, story | {"text": text}, raw)])


def _front_matter(text: str) -> tuple[dict[str, str], str]:
    """The lines such as `title: Ferry` at the top, and the rest. Without a fence, two of them must name fields.

    Scrapers write them without YAML's quoting, and a YAML parser would turn `no` and `007` into other values.
    """
    fenced = _FENCED.match(text)
    pairs, end = [], 0
    if fenced:
        pairs, end = list(_PAIR.finditer(fenced[2])), fenced.end()
    else:
        while (pair := _PAIR.match(text, end)) and not names.is_body(pair[1]):
            pairs.append(pair)
            end = pair.end() + 1
    if sum(bool(names.ranks(pair[1])) for pair in pairs) < (1 if fenced else 2):
        return {}, text
    return {pair[1]: _unquoted(" ".join(pair[2].split())) for pair in pairs}, text[end:].strip()


def _unquoted(value: str) -> str:
    value = re.sub(r"^[>|][+-]? ", "", value)
    if len(value) > 1 and value[0] == value[-1] == '"':
        with suppress(ValueError):
            return json.loads(value)
    return value[1:-1].replace("''", "'") if len(value) > 1 and value[0] == value[-1] == "'" else value


def _is_title(first: str, rest: str) -> bool:
    """Not a paragraph, not the only sentence, and not the start of a sentence that was wrapped."""
    is_only_sentence = not rest and first.endswith((".", "。"))
    return len(first) <= _LONGEST_TITLE and not is_only_sentence and not rest[:1].islower()
