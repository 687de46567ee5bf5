"""Topic detection: the background, each story's model, and the decision."""

from zlib import crc32

from tdtdb.topics.model import WEIGHTS

VERSION = f"{crc32(WEIGHTS.read_bytes().strip()):08x}"  # of the learned decision
