"""From the lines of a transcript to its sentences, between which it can be cut. Only white space changes."""

import re
from itertools import pairwise
from statistics import median

from tdtdb.segmentation.breaks import broken
from tdtdb.segmentation.clues import UNSPACED
from tdtdb.segmentation.model import Linear
from tdtdb.text.sentences import split

_STOP = re.compile(r"""(?:[.!?…।؟۔](?![^\s"”’')\]])|[。！？])["”’')\]）」』]*""")
_STOPPED = re.compile(f"{_STOP.pattern}$")
_PUNCTUATION = re.compile(r"[,.;!?，。、；！？]")
_TURN = re.compile(r"(?<!\S)(?=>>)")  # captions mark a new speaker so
_WIDE = rf"{UNSPACED.pattern}|[\u3000-\u303f\uff00-\uff65]"  # with their punctuation
_UNSPACED_WRAP = re.compile(rf"(?<={_WIDE})\n(?![A-Za-z])|(?<![A-Za-z])\n(?={_WIDE})")
_WIDEST_WRAP = 130  # columns
_LONG = 600  # bytes; few sentences are longer
_MOSTLY = 0.9


def sentences_in(lines: list[str], code: str, breaks: Linear) -> list[str]:
    """A line may be a sentence, a paragraph, or as much as fits the screen. None is blank."""
    text = "\n".join(lines)
    is_narrow = max(len(line) + len(UNSPACED.findall(line)) for line in lines) <= _WIDEST_WRAP
    if len(_STOP.findall(text)) * _LONG > len(text.encode()):
        is_wrapped = is_narrow or 2 * sum(map(_is_stopped, lines)) < len(lines)
        sentences = _punctuated(_turns(_unwrapped(lines, is_wrapped)), code)
    elif is_narrow or len(lines) == 1 or median(len(line.encode()) for line in lines) > _LONG:
        sentences = [sentence for turn in _turns([text]) for sentence in broken(turn, code, breaks)]
    else:
        sentences = _turns(lines)
    return [piece for one in sentences for piece in (broken(one, code, breaks) if _runs_on(one) else [one])]


def joined(lines: list[str]) -> str:
    """As one line, with spaces where the script has them."""
    return _UNSPACED_WRAP.sub("", "\n".join(map(str.strip, lines))).replace("\n", " ")


def _punctuated(lines: list[str], code: str) -> list[str]:
    """If nearly every line is one sentence, the text was split already, and the rest are one too."""
    found = [_split(line, code) for line in lines]
    if sum(len(some) == 1 for some in found) >= _MOSTLY * len(lines):
        found = [some if len(line.encode()) > 2 * _LONG else [line] for line, some in zip(lines, found, strict=True)]
    return [sentence for some in found for sentence in some]


def _split(line: str, code: str) -> list[str]:
    """As other texts are split, but never inside a word, as CNN.COM would be."""
    starts, end = [0], 0
    for sentence in split(line, code):
        start = line.index(sentence, end)
        if end and (start > end or not line[end - 1].isascii() or UNSPACED.match(sentence)):
            starts.append(start)
        end = start + len(sentence)
    return [line[start:end].strip() for start, end in pairwise([*starts, len(line)])]


def _unwrapped(lines: list[str], is_wrapped: bool) -> list[str]:
    """Joins each line to the last if that broke off in a sentence."""
    runs = [lines[:1]]
    for last, line in pairwise(lines):
        if not _is_stopped(last) and (is_wrapped or line[0].islower() or last.endswith((",", "，"))):
            runs[-1].append(line)
        else:
            runs.append([line])
    return list(map(joined, runs))


def _turns(lines: list[str]) -> list[str]:
    return [turn.strip() for line in lines for turn in _TURN.split(line) if turn]


def _is_stopped(line: str) -> bool:
    return bool(_STOPPED.search(line[-8:]))


def _runs_on(sentence: str) -> bool:
    return len(sentence.encode()) > 3 * _LONG * (1 + len(_PUNCTUATION.findall(sentence)))
