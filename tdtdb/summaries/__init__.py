"""Temporal summaries: scores every sentence of a window, and selects those that tell something new."""

from zlib import crc32

from tdtdb.summaries.model import WEIGHTS
from tdtdb.summaries.reading import Prepared
from tdtdb.summaries.window import prepare, summarise

VERSION = f"{crc32(b''.join(WEIGHTS.read_bytes().split())):08x}"  # whatever line ends a checkout gave the file

__all__ = ["VERSION", "Prepared", "prepare", "summarise"]
