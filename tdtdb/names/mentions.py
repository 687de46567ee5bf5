"""What the finders hand to the linker."""

from dataclasses import dataclass
from enum import IntEnum

import pyarrow as pa

from tdtdb.arrays import Bools, Ints


class Kind(IntEnum):
    UNKNOWN = 0
    PERSON = 1
    PLACE = 2
    ORGANISATION = 3
    OTHER = 4  # has a capital, but is none of those: "French", "Super Bowl"


@dataclass(frozen=True)
class Mentions:
    """Stretches of text that may be names. They may overlap, and come in order of `start`, the longest first."""

    written: pa.Array  # the distinct forms
    spellings: pa.Array  # of each of those, as a name would be spelled
    form: Ints  # with the rest, for each mention: an index into `written`
    story: Ints
    start: Ints  # in any unit that runs on from story to story
    end: Ints
    kind: Ints  # as far as its words and their neighbours show
    is_sure: Bools  # otherwise it is a name only if its story has that name elsewhere
    is_prominent: Bools
