"""How a phrase of a query is found: by its stems, which are counted, and where those do not settle it, by a pattern."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

import pyarrow as pa

from tdtdb.text import inflections
from tdtdb.text.languages import ENGLISH, language
from tdtdb.text.words import UNSPACED, words_in

UNMARKED, PLAIN = "łøđı", "lodi"  # letters that Unicode does not take apart
_GAP = r"[^\pL\pN]"
_INITIALS = re.compile(r"[A-Z]{2,3}|[A-Za-z](?:\.[A-Za-z]){1,2}\.?")


@dataclass(frozen=True)
class Spelling:
    """A text holds it if it has all the stems, and matches the pattern."""

    language: str
    stems: tuple[tuple[str, int, str], ...]  # each with the endings that it may have, and its word
    pattern: str | None  # for RE2


def spellings(text: str, code: str) -> list[Spelling]:
    """Initials are found with and without their stops."""
    letters = text.replace(".", "").upper()
    return [_spelling(way, code) for way in ([letters, ".".join(letters)] if _INITIALS.fullmatch(text) else [text])]


def accepted_endings(word: str, ending: int, code: str) -> int:
    """Outside English, all words of a stem count as its inflections."""
    return inflections.akin(ending) if code == ENGLISH and word.isalpha() else inflections.ANY


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.translate(str.maketrans(UNMARKED, PLAIN)))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _spelling(text: str, code: str) -> Spelling:
    """Stop words are not counted, nor is one character of a script that is counted in pairs."""
    words, known = words_in(text), language(code)
    counted = [word for word in words if word not in known.stop_words and not UNSPACED.fullmatch(word)]
    stem_of = dict(zip(counted, known.stems(counted), strict=True))
    own = inflections.endings(*(pa.array(list(some), pa.string()) for some in (stem_of, stem_of.values()))).tolist()
    endings = [accepted_endings(word, ending, code) for word, ending in zip(stem_of, own, strict=True)]
    distinct = {one[0]: one for one in zip(stem_of.values(), endings, stem_of, strict=True)}
    stems, is_unspaced = tuple(distinct.values()), UNSPACED.search(text)
    if words and counted == words and (len(words) == 1 or (is_unspaced and " " not in text)):
        return Spelling(code, stems, None)
    if is_unspaced or not words:
        return Spelling(code, stems, "(?i)" + f"{_GAP}*".join(map(_escaped, text.split())))
    if len(words) == 1 and len(text) > 1 and text.isupper() and text.isalpha():  # WHO, and not who
        return Spelling(code, stems, f"(?:^|{_GAP}){text}(?:$|{_GAP})")
    inner = f"(?:['’]s)?{_GAP}+".join(_inflected(word, stem_of.get(word)) for word in words)
    return Spelling(code, stems, f"(?i)(?:^|{_GAP}){inner}(?:$|{_GAP})")


def _inflected(word: str, stem: str | None) -> str:
    """Any ending will do, since the text is known to hold the stem."""
    root = word if stem and len(word) > 2 and word.isalpha() else ""
    while stem and not stem.startswith(root):
        root = root[:-1]
    return "".join(_ways().get(letter) or _escaped(letter) for letter in root or word) + (r"\pL*" if root else "")


def _escaped(text: str) -> str:
    return "".join(rf"\x{{{ord(letter):x}}}" for letter in text)


@cache
def _ways() -> dict[str, str]:
    """To write a character: a plain letter may have any accent."""
    accented: dict[str, str] = {}
    for letter in map(chr, [*range(0xE0, 0x250), *range(0x1E00, 0x1F00)]):
        plain = without_accents(letter)
        accented[plain] = accented.get(plain, plain) + letter
    return {plain: f"[{ways}]" for plain, ways in accented.items() if plain.isascii()} | {"'": "['’]", ",": ",?"}
