"""From one written word to its terms: stems for spaced scripts, character pairs for unspaced ones."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache, wraps

from tdtdb.text.languages import ENGLISH, language

LONGEST_TERM = 40  # characters; what is longer is no word, and only its start is kept

_PAIRED = (  # the scripts that are cut into pairs of characters
    "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecd\u1000-\u103f\u1780-\u17d3",  # Thai, Lao, Myanmar and Khmer
    "\u30a1-\u30fa\u30fc",  # katakana
    "\u3005\u3400-\u9fff\U00020000-\U000323af",  # Han
    "\uac00-\ud7a3",  # Hangul
)
_HIRAGANA = "\u3041-\u3096"  # writes the endings and particles of Japanese, and gives no terms
_MARKS = "\u0300-\u036f\u0591-\u05bd\u0610-\u061a\u064b-\u065f\u0670\u0900-\u0963\u0981-\u0df3"  # \w omits vowel signs
_LETTER = rf"(?:[^\W_{''.join(_PAIRED)}{_HIRAGANA}]|[{_MARKS}])"
_PARTS = re.compile(
    f"({'|'.join(f'[{script}]+' for script in _PAIRED)})"
    rf"|(\d+(?:[.,]\d+)+|[a-z](?:\.[a-z])+\b|{_LETTER}+(?:'{_LETTER}+)?)"  # 1,200.5 or u.s or o'neill
)
UNSPACED = re.compile(f"[{''.join(_PAIRED)}{_HIRAGANA}]")
_KOREAN_ENDING = re.compile(
    "(?<=..)(?:(?:에서|에게|으로|부터|까지|[에와과로])[는도의]?|이라고|[했됐한된였이]다[고]?|[하되][는고며]|[은는이가을를의도])$"
)
_ENDING = re.compile(r"'(?:s|re|ve|ll|d|m)$")


def words_in(piece: str) -> list[str]:
    """The words in a run of characters without a space, in lower case. An unspaced script gives pairs of characters."""
    words: list[str] = []
    plain = unicodedata.normalize("NFKC", piece).replace("İ", "i").lower().replace("’", "'")
    for unspaced, word in _PARTS.findall(plain):
        if unspaced:
            unspaced = _KOREAN_ENDING.sub("", unspaced) if "가" <= unspaced[0] <= "힣" else unspaced
            size = 3 if "ァ" <= unspaced[0] <= "ー" else 2  # katakana has so few letters that pairs match by chance
            words += [unspaced[at : at + size] for at in range(max(1, len(unspaced) - size + 1))]
        else:
            words.append(_ENDING.sub("", word[:LONGEST_TERM]))
    return words


def cached_if_short[Found](find: Callable[[str], Found]) -> Callable[[str], Found]:
    """A long piece, such as a Chinese sentence, seldom comes twice."""
    cached = lru_cache(maxsize=1 << 17)(find)
    return wraps(find)(lambda piece: cached(piece) if len(piece) <= LONGEST_TERM else find(piece))


def terms_of(piece: str, code: str = ENGLISH) -> tuple[tuple[str, str], ...]:
    """The stem of each word in a piece that is no stop word, with that word. `tokenise` does this for many texts."""
    return _terms_in(code)(piece)


def words_by_stem(text: str, code: str) -> dict[str, str]:
    """How a text first writes each of its terms."""
    return dict(term for piece in reversed(text.split()) for term in terms_of(piece, code))


@cache
def _terms_in(code: str) -> Callable[[str], tuple[tuple[str, str], ...]]:
    @cached_if_short
    def terms(piece: str) -> tuple[tuple[str, str], ...]:
        words = [word for word in words_in(piece) if word not in language(code).stop_words]
        return tuple(zip(language(code).stems(words), words, strict=True))

    return terms
