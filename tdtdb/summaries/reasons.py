"""Why a sentence was told or held back, and what a scorer decides."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from tdtdb.arrays import Bools, Floats, Ints

NONE = -1  # in an array of sentences, or of their names
POSITIONS = 1 << 32  # a story has fewer sentences


def sentence_names(story: Ints, position: Ints) -> Ints:
    """A sentence's name is its story and its position as one number, which `divmod` by POSITIONS takes apart."""
    return story.astype(np.int64) * POSITIONS + position


class Reason(IntEnum):
    """The words that users see are the names, in lower case. The first three are told; later is worse."""

    OPENS_THE_TOPIC = 0
    TELLS_SOMETHING_NEW = 1
    CHANGES_A_FIGURE = 2
    ADDS_TOO_LITTLE = 3
    REPEATS_ANOTHER_SENTENCE = 4
    STANDS_IN_A_COPY = 5
    REPLACED_BY_A_REVISION = 6
    HEADLINE_OR_FRAGMENT = 7
    TOO_LONG = 8
    TABLE_OR_LIST = 9
    MAKES_NO_SENSE_ALONE = 10
    PAGE_FURNITURE = 11
    SAYS_NOTHING = 12


WORDING = [reason.name.lower().replace("_", " ") for reason in Reason]


@dataclass(frozen=True)
class Verdicts:
    """One value for each sentence of a window."""

    useful: Floats
    novel: Floats
    score: Floats
    reason: Ints
    repeats: Ints  # the name of the earlier sentence that it repeats
    event: Ints  # the name of its cluster's first sentence

    @property
    def told(self) -> Bools:
        return self.reason < Reason.ADDS_TOO_LITTLE
