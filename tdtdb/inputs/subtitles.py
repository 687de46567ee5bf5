"""SRT and WebVTT: one transcript a file, as the text and the time of each cue."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Any

from tdtdb.inputs import limits, markup
from tdtdb.inputs.chunks import Chunk, Record, Reject, from_records
from tdtdb.inputs.files import File
from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.problems import BadFile

_TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[.,](\d{1,3})\d*)?"
_TIMING = re.compile(rf"\s*{_TIME}\s*--?>\s*{_TIME}(?:\s.*)?")
_HEADER = re.compile(r"(\w[\w -]{0,30}): *(.+)")
_NO_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?!\S)")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)? +([^<>]{1,200})>")
_TAG = re.compile(
    r"<rt>[^<]*|</?(?:[biusvc]|font|lang|ruby|rt|span)(?:[. ][^<>]{0,200})?>|<\d[\d:.]{4,12}>|\{\\[^{}]{0,200}\}", re.I
)
_BREAK = re.compile(r"<br ?/?>|\\[Nh]")
_SOUND = re.compile(r"(>>+ *)?\[[^\[\]]{1,30}\]")  # a whole line, such as [Music]
_ROLLING = 100  # milliseconds; a cue that starts so soon after the last one ends may show its lines again


@dataclass
class _Cue:
    start: int  # milliseconds
    end: int
    lines: list[str] = field(default_factory=list)


def chunks(file: File, options: ReadOptions) -> Iterator[Chunk]:
    is_vtt = file.start.startswith("WEBVTT")
    text = file.whole_text(file.encoding).rstrip("\x1a")
    if len(text) > limits.TRANSCRIPT_BYTES:
        raise BadFile(f"{limits.TRANSCRIPT_TOO_LARGE}; split it")
    values: dict[str, Any] = {}
    cues, rejects = [], []
    for found in _parsed(re.split(r"\r*\n|\r", text), is_vtt):
        match found:
            case _Cue():
                cues.append(found)
            case Reject():
                rejects.append(found)
            case _:
                values |= found
    if rejects and not cues:
        raise BadFile(
            f"line {rejects[0].line}: no cue of SRT or WebVTT, which has a line like 00:01:02,000 --> 00:01:05,000"
        )
    said = list(_said(cues))
    if speakers := dict.fromkeys(_VOICE.findall(text)):
        values["speakers"] = list(speakers)
    transcript = Record(1, values | {"sentences": [words for _, words in said]}, text, [start for start, _ in said])
    return from_records([transcript, *rejects] if cues else [])


def _parsed(lines: list[str], is_vtt: bool) -> Iterator[_Cue | Reject | dict[str, str]]:
    """The cues, the fields of the header, and what is neither. Text after a blank line goes on with the last cue."""
    cue = None
    for block, following in pairwise([*_blocks(lines), [(0, "")]]):
        (number, first), *rest = block
        timed = next((at for at, (_, line) in enumerate(block[:2]) if _TIMING.fullmatch(line)), None)
        if timed is not None:
            times = _TIMING.findall(block[timed][1])[0]
            yield (cue := _Cue(_milliseconds(*times[:4]), _milliseconds(*times[4:])))
            cue.lines += [line for _, line in block[timed + 1 :]]
        elif is_vtt and first.startswith("WEBVTT"):
            yield {pair[1]: pair[2] for _, line in rest if (pair := _HEADER.fullmatch(line))}
        elif (is_vtt and _NO_CUE.match(first)) or (first.isdigit() and not rest and _TIMING.match(following[0][1])):
            continue
        elif cue is None or first.isdigit() or any("-->" in line for _, line in block[:2]):
            yield Reject(number, "a cue whose time is missing or damaged", "\n".join(line for _, line in block))
        else:
            cue.lines += [line for _, line in block]


def _blocks(lines: list[str]) -> Iterator[list[tuple[int, str]]]:
    """Numbered lines, from one blank line to the next. A cue starts a block even if the blank line is missing."""
    for is_filled, run in groupby(
        enumerate((line.strip("\ufeff \t") for line in lines), 1), lambda pair: bool(pair[1])
    ):
        block: list[tuple[int, str]] = []
        for number, line in run if is_filled else ():
            if "-->" in line and line[0].isdigit() and (block[1:] or (block and "-->" in block[0][1])):
                own = [block.pop()] if block[-1][1].isdigit() else []
                yield block
                block = own
            block.append((number, line))
        if block:
            yield block


def _milliseconds(hours: str, minutes: str, seconds: str, fraction: str) -> int:
    return ((int(hours or 0) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + int(fraction.ljust(3, "0"))


def _said(cues: list[_Cue]) -> Iterator[tuple[int, str]]:
    """The start and the new words of each cue. Captions that roll up show each line in several cues."""
    shown = [list(filter(None, map(_plain, cue.lines))) for cue in cues]
    repeats = [0] + [
        _overlap(shown[at - 1], shown[at]) if cues[at].start - cues[at - 1].end <= _ROLLING else 0
        for at in range(1, len(cues))
    ]
    rolls = 2 * sum(map(bool, repeats)) >= len(cues)  # or else a speaker has said the same thing twice
    for cue, lines, repeated in zip(cues, shown, repeats, strict=False):
        if new := [line for line in lines[repeated * rolls :] if not _SOUND.fullmatch(line)]:
            yield cue.start, "\n".join(new)


def _overlap(last: list[str], lines: list[str]) -> int:
    return max((size for size in range(1, min(len(lines), 4) + 1) if last[-size:] == lines[:size]), default=0)


def _plain(line: str) -> str:
    return " ".join(markup.unescape(_BREAK.sub(" ", _TAG.sub("", line))).split())
