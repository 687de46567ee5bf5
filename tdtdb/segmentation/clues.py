"""Words as they would be spoken, with no case or punctuation, and the clues that a model reads in them."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from tdtdb.text.languages import language

UNSPACED = re.compile("[\u3005\u3041-\u30ff\u3400-\u9fff\U00020000-\U000323af]")  # Han and kana
_LETTERS = rf"(?:(?!{UNSPACED.pattern})[^\W\d_]){{1,40}}"
WORD = re.compile(rf"{UNSPACED.pattern}|\d{{1,20}}(?:[.,:]\d{{1,20}}){{0,5}}|{_LETTERS}(?:['’]{_LETTERS})?")


def spoken(words: Iterable[str], code: str) -> list[str]:
    """All numbers are alike. A character of Chinese is a word, and is simplified."""
    plain = ["0" if word[0].isdigit() else word.lower().replace("'", "").replace("’", "") for word in words]
    return language(code).stems(plain) if code == "zh" else plain


def sentence_clues(words: list[str]) -> list[str]:
    """Its first words (^), early words (<) and last words ($), and each word and pair of words."""
    pairs = list(map(" ".join, pairwise(words)))
    first = [f"^{' '.join(words[:size])}" for size in (1, 2, 3)] + [f"<{word}" for word in words[:5] + pairs[:7]]
    last = [f"{' '.join(words[-size:])}$" for size in (1, 2, 3)]
    return list(dict.fromkeys([*first, *last, *words, *pairs]))


def gap_clues(words: list[str]) -> Iterator[tuple[str, ...]]:
    """For the gap (|) before each word, the words on either side of it."""
    padded = ["", "", *words, "", ""]
    for a, b, c, d, e in zip(*(padded[at:] for at in range(5)), strict=False):
        yield f"{a} _|", f"{b}|", f"{a} {b}|", f"{b}|{c}", f"|{c}", f"|{c} {d}", f"|_ {d}", f"|_ _ {e}", f"|_ {d} {e}"
