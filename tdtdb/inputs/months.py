"""The names of the months, in the languages of most news."""

import re
import unicodedata
from functools import cache

_ENGLISH = "january february march april may june july august september october november december"
_MONTHS = {name[:end]: month for month, name in enumerate(_ENGLISH.split(), 1) for end in range(3, 10)}
_BESIDE = re.compile(r"(?:mon|tue|wed|thu|fri|sat|sun)\w*|st|nd|rd|th|at|of|t")  # in an English date
_LOCALES = "en de de_AT fr es es_PE it pt nl ru uk pl cs sv da nb ro tr id ms el hu ar"


def among(text: str) -> int | None:
    """The number of the last month named, since "mar." before another is a Tuesday."""
    words = _words(text)
    is_english = all(word in _MONTHS or _BESIDE.fullmatch(word) for word in words)
    known = _MONTHS if is_english else _in_all_languages()
    return next((known[word] for word in reversed(words) if word in known), None)


def _words(text: str) -> list[str]:
    """Without accents, and without the Chinese, Japanese and Korean words, whose months have numbers."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.findall(r"[^\W\d_\u1100-\U0010ffff]+", plain)


@cache
def _in_all_languages() -> dict[str, int]:
    """Each name, and each start of one that no other month of its language has. The first language wins."""
    from babel.dates import get_month_names

    known = {"maerz": 3, "mrz": 3}
    for locale in _LOCALES.split():
        names = {
            _words(name)[-1]: month
            for width in ("wide", "abbreviated")
            for context in ("format", "stand-alone")
            for month, name in get_month_names(width, context, locale).items()
        }
        for start in {name[:end] for name in names for end in range(3, len(name) + 1)}:
            months = {month for name, month in names.items() if name.startswith(start)}
            if start in names or len(months) == 1:
                known.setdefault(start, names.get(start) or months.pop())
    return known
