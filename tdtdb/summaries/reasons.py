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
    """The words that users see are the names, in lower case. The first five are told; later is worse.

    A new topic with nothing better opens with any sentence short of page furniture.
    """

    OPENS_THE_TOPIC = 0
    TELLS_SOMETHING_NEW = 1
    FOLLOWS_UP = 2
    CHANGES_A_FIGURE = 3
    CORRECTS_OR_REVERSES = 4
    ADDS_TOO_LITTLE = 5
    REPEATS_ANOTHER_SENTENCE = 6
    TOLD_IN_ANOTHER_LANGUAGE = 7
    STANDS_IN_A_COPY = 8
    OVERTAKEN_BY_A_LATER_STORY = 9
    HEADLINE_OR_FRAGMENT = 10
    STRAYS_FROM_ITS_HEADLINE = 11
    TOO_LONG = 12
    TABLE_OR_LIST = 13
    MAKES_NO_SENSE_ALONE = 14
    HOLDS_A_LINK = 15
    PAGE_FURNITURE = 16
    SAYS_NOTHING = 17
    REPLACED_BY_A_REVISION = 18


WORDING = [reason.name.lower().replace("_", " ") for reason in Reason]
SOUND = WORDING[: Reason.OVERTAKEN_BY_A_LATER_STORY]  # the sentence could be told as it stands
JUNK = WORDING[Reason.PAGE_FURNITURE :]  # it is never told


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
