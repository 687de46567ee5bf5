"""Plain text: one story a file, dated by the file's name, with any title on the first line."""

import re
from collections.abc import Iterator

from tdtdb.inputs import limits
from tdtdb.inputs.chunks import Chunk, Record, Reject, from_records
from tdtdb.inputs.files import File
from tdtdb.inputs.options import ReadOptions

_LONGEST_TITLE = 250


def chunks(file: File, options: ReadOptions) -> Iterator[Chunk]:
    with file.text(file.encoding) as stream:
        raw = stream.read(limits.STORY_BYTES + 1)
    if len(raw) > limits.STORY_BYTES:
        return from_records([Reject(1, limits.TOO_LARGE, raw)])
    text = re.sub(r"\r\n?", "\n", raw).strip().removesuffix("\x1a")
    first, _, rest = text.partition("\n")
    story = {"title": first.removeprefix("# "), "text": rest} if _is_title(first, rest) else {"text": text}
    return from_records([Record(1, story, raw)])


def _is_title(first: str, rest: str) -> bool:
    """Not a paragraph, not the only sentence, and not the start of a sentence that was wrapped."""
    is_only_sentence = not rest and first.endswith((".", "。"))
    return len(first) <= _LONGEST_TITLE and not is_only_sentence and not rest[:1].islower()
