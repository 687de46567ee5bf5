"""JSON Lines: a story, or a page of stories, on each line."""

import json
from collections.abc import Iterator
from itertools import count

from tdtdb.inputs import limits, wrappers
from tdtdb.inputs.chunks import Chunk, Record, Reject, from_records
from tdtdb.inputs.files import File
from tdtdb.inputs.options import ReadOptions

_decode = json.JSONDecoder(strict=False).decode


def chunks(file: File, options: ReadOptions) -> Iterator[Chunk]:
    return from_records(_rows(file, options))


def _rows(file: File, options: ReadOptions) -> Iterator[Record | Reject]:
    with file.text(file.json_encoding, "surrogateescape") as stream:
        for number in count(1):
            line = stream.readline(limits.ROW_CHARACTERS)
            if not line:
                return
            if len(line) == limits.ROW_CHARACTERS:
                yield Reject(number, limits.TOO_LARGE, line[: limits.RAW_BYTES])
                while line and line[-1] not in "\r\n":
                    line = stream.readline(limits.CHUNK_BYTES)
            elif line := line.strip("\ufeff\x1a\x1e \t\r\n"):  # files that were joined keep their byte order marks
                yield from _parsed(number, line, options)


def _parsed(number: int, line: str, options: ReadOptions) -> Iterator[Record | Reject]:
    try:
        line.encode()
        value = _decode(line.removesuffix(","))
    except UnicodeEncodeError:
        yield Reject(number, "not UTF-8; give the file's --encoding", line)
    except json.JSONDecodeError as error:
        yield Reject(number, f"broken JSON at column {error.pos + 1}: {error.msg.removesuffix(' at')}", line)
    except ValueError:
        yield Reject(number, "a number with too many digits", line)
    except RecursionError:
        yield Reject(number, limits.TOO_DEEP, line)
    else:
        for item in wrappers.unwrap(value, options):
            yield wrappers.row(number, item, line if item is value else None)
