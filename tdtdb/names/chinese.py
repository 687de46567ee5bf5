"""Mentions in Chinese. jieba cuts and tags the words, each gets a letter for its class, and patterns find names."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, starmap
from operator import itemgetter

import numpy as np
import pyarrow as pa

from tdtdb.names.lexicon import CHINESE, keys_of, lexicon
from tdtdb.names.mentions import Kind, Mentions
from tdtdb.names.pieces import Pieces

_OFTEN = 3  # a word that only may be a name is taken for one if its story has it so many times
_LONGEST, _LONGEST_LEAD = 30, 300  # characters
_NAME_TAGS = ("nr", "nrt", "nrfg", "ns", "nz")
_NOUN_TAGS = ("n", "vn", "nz", "j", "b", "l")
_LOOSE_TAGS = (*_NAME_TAGS, "ng", "ag", "vg", "zg", "g", "j", "x", "b")  # of a character that is seldom a word alone
_ORGANISATION = re.compile(
    "(?:公司|集团|大学|学院|中学|小学|医院|法院|检察院|研究院|研究所|科学院|委员会|协会|基金会|理事会|议会|国会|议院|银行|"
    "电视台|气象台|派出所|交易所|使馆|博物馆|俱乐部|组织|联盟|航空|[日时晚邮年]报|新闻网|[^结格布大全开僵骗]局|[^全内外东西南北中干头底]部|[厅署社党委])$"
)
_PLACE = re.compile("(?:[省市县区镇村州郡岛河湖山港]|半岛|群岛|海峡|机场|广场)")
_UNNAMED = re.compile("某|先生|女士|小姐|老师|城市|[姓家哥姐总方案人籍]$")
_LEAD = re.compile(r".{10,}?(?:[。！？]|$)|", re.DOTALL)

# K is a known name, O an organisation, P a place and N a Chinese personal name; p and n only may be those.
# F spells a foreign name by sound and f is one such character; L is in Latin letters.
# h is the head of an organisation and s of a place; m is a noun, c a loose character and T a title or a verb of speech.
_PATTERNS = re.compile(
    r"(?=[^xTmsh ])(?:"  # only for speed
    r"(?P<organisation>[PKF]s?[Ppms]{0,3}[hO]|O)"
    r"|(?P<foreign_person>[FfKPNnpcmL]?[Ff]*(?:·[FfKPNnpcL][Ff]*)+(?<!·c))"
    r"|(?P<place>(?:[Ff]*F[Ff]*|[Pp])s|P)"
    r"|(?P<person>N|(?<=T)(?:n[cf]?|f*F[Ff]*)|(?:n[cf]?|f*F[Ff]*)(?=T))"
    r"|(?P<foreign>f*F[Ff]*|fff+)"
    r"|(?P<known>K)"
    r"|(?P<latin>L(?: L)*)"
    r"|(?P<likely_person>nc?)"
    r"|(?P<likely_place>p))"
)
_KINDS = {"organisation": Kind.ORGANISATION, "place": Kind.PLACE, "likely_place": Kind.PLACE}
_KINDS |= dict.fromkeys(("person", "foreign_person", "likely_person"), Kind.PERSON)


def mentions_in(pieces: Pieces) -> Mentions:
    """Names are spelled in simplified characters, so that both scripts give one name."""
    written, rows, offset = [], [], 0
    for story, (title, body) in zip(pieces.stories.tolist(), pieces.texts(), strict=True):
        text, lead_end = f"{title}\n{body}", len(title) + 1 + len(_LEAD.findall(body[:_LONGEST_LEAD])[0])
        for start, end, kind, is_sure in _spans(_simplified(text)):
            written.append(text[start:end])
            rows.append((story, offset + start, offset + end, kind, is_sure, start < lead_end))
        offset += len(text)
    forms = pa.array(written, pa.string()).dictionary_encode()
    spellings = pa.array(map(_simplified, forms.dictionary.to_pylist()), pa.string())
    stories, starts, ends, kinds, sure, prominent = np.array(rows, np.int64).reshape(-1, 6).T
    listed = lexicon("zh").look_up(keys_of(spellings)).kind[forms.indices]
    own = forms.indices.to_numpy(), stories, starts, ends, np.where(listed, listed, kinds), sure > 0, prominent > 0
    return Mentions(forms.dictionary, spellings, *(column[listed != Kind.OTHER] for column in own))


def _spans(text: str) -> Iterator[tuple[int, int, Kind, bool]]:
    """The start, end and kind of each mention, and whether it is sure."""
    from rjieba import tag

    tagged = tag(text)
    starts = [0, *accumulate(map(len, map(itemgetter(0), tagged)))]
    for found in _PATTERNS.finditer("".join(starmap(_class_of, tagged))):
        start, end, pattern = starts[found.start()], starts[found.end()], str(found.lastgroup)
        is_sure = not pattern.startswith("likely") or text.count(text[start:end]) >= _OFTEN
        if 1 < end - start <= _LONGEST:
            yield start, end, _KINDS.get(pattern, Kind.UNKNOWN), is_sure


@lru_cache(maxsize=1 << 17)
def _class_of(word: str, tag: str) -> str:
    """The letter by which `_PATTERNS` knows it."""
    lists, kind = _lists(), _known().get(word)
    if kind:
        return "x" if kind == Kind.OTHER else "L" if word.isascii() else "P" if kind == Kind.PLACE else "K"
    if word.isascii():
        is_name = word[0].isupper() and not word.isupper() and word.isalpha()
        return " " if word == " " else "L" if is_name else "x"
    if word in ("·", "•", "‧", "・"):
        return "·"
    if word in lists["cues"]:
        return "T"
    if _PLACE.fullmatch(word):
        return "s"
    if len(word) == 1:
        return "f" if word in lists["sounds"] and word not in lists["words"] else "c" if tag in _LOOSE_TAGS else "x"
    if _ORGANISATION.search(word):
        return "O" if tag == "nt" and word not in lists["heads"] else "h"
    if tag not in _NAME_TAGS or _UNNAMED.search(word):
        return "m" if tag in _NOUN_TAGS else "x"
    if lists["sounds"].issuperset(word):
        return "F" if len(word) > 2 or lists["words"].isdisjoint(word) else "f"
    if tag == "ns":
        return "P" if len(word) > 2 or word[-1] in "县市州省" else "p"
    if tag == "nz":
        return "m"
    if word[0] in lists["surnames"]:
        return "N" if len(word) == 3 else "n"
    return "F" if 2 * sum(letter in lists["sounds"] for letter in word) > len(word) else "x"


def _simplified(text: str) -> str:
    """Character for character, so that places in it are places in the text."""
    plain = _converter()(text.replace("\0", " "))
    return plain if len(plain) == len(text) else text


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC

    return OpenCC("t2s").convert


@cache
def _lists() -> dict[str, frozenset[str]]:
    return {name: frozenset(words) for name, words in json.loads(CHINESE.read_bytes()).items()}


@cache
def _known() -> dict[str, int]:
    """The kind of each known name, by its spelling."""
    known = lexicon("zh").known
    return dict(zip(known.name.to_pylist(), known.kind.tolist(), strict=True))
