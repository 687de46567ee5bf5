"""How long a text is to its reader."""

import re
from collections.abc import Iterable

import numpy as np

from tdtdb.arrays import Ints

# Punctuation alone is no word. Chinese has no spaces, and about two characters to a word.
WORD = re.compile(r"[\u3400-\u9fff]{1,2}|\w[^\s\u3400-\u9fff]*(?<=\w)")


def count_words(texts: Iterable[str]) -> Ints:
    return np.array([len(WORD.findall(text)) for text in texts], np.int64)
