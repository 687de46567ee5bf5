"""Chooses each row's text by what its columns hold, since the one with the best name may hold a stub or a notice."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.inputs import arrays, cleaning

_SHORT = 600  # characters; a longer text is taken without a look at the others
_NO_TEXT = (  # a link, a file's name, a key, or the words of a link
    r"(?i)^(https?://\S+|\S+\.(txt|html?|json|pdf)|[\w-]{12,}\d[\w-]*|[\w-]*\d[\w-]{12,}"
    r"|(read more|continue reading|weiterlesen|lire la suite|leer más|leia mais|читать далее|阅读全文|続きを読む)\PL*)$"
)
_NOTICE = re.compile(
    r"accept all|(?:uses?|accept|enable|allow) (?:\w+ )?(?:cookies|javascript)|paid plans?\b|subscribers? only"
    r"|(?:only|reserved|available) (?:\w+ )?(?:for|to) (?:\w+ )?subscribers"
    r"|(?:subscribe|log in|sign in) to (?:read|continue)"
    r"|alle akzeptieren|verwende\w+ cookies|für abonnenten|tout accepter|utilis\w+ des cookies|réservé\w* aux abonnés"
    r"|aceptar todo|aceitar tudo|(?:usa|utiliza)(?:mos)? cookies|para (?:suscriptores|assinantes)"
    r"|использу\w+ (?:файлы )?cookie|только (?:для )?подписчик"
    r"|使用 ?cookie|付[费費](?:会员|會員|用户)|有料会員|유료 ?회원",
    re.IGNORECASE,
)
_WORD = re.compile(r"[\u3040-\ud7af]{2}|(?<!\w)\w{4}")  # enough of one to know it again


def choose(titles: pa.Array, columns: list[pa.Array], files: Sequence[Hashable]) -> list[pa.Array]:
    """The columns, best first, as plain text. A value that is not to be its row's text may be null."""
    cleaned, is_settled = [], arrays.flags([False] * len(titles))
    [short] = arrays.integers([_SHORT])
    for column in columns:
        found = cleaning.prose(arrays.without(column, is_settled))
        cleaned.append(arrays.without(found, pc.and_(titles.is_valid(), pc.match_substring_regex(found, _NO_TEXT))))
        if len(columns) > 1:
            is_settled = pc.or_(is_settled, arrays.is_true(pc.greater(pc.utf8_length(cleaned[-1]), short)))
    if len(columns) < 2:
        return cleaned
    rows = list(zip(*(column.to_pylist() for column in cleaned), strict=True))
    headlines = [title or "" for title in titles.to_pylist()]
    under: dict[tuple[Hashable, str | None], set[str]] = defaultdict(set)  # the titles that a text has in a file
    for file, title, texts in zip(files, headlines, rows, strict=True):
        for text in texts:
            under[file, text].add(title)
    best = [
        _best(title, {text: len(under[file, text]) > 1 for text in texts if text})
        for file, title, texts in zip(files, headlines, rows, strict=True)
    ]
    return [
        arrays.without(column, arrays.flags(texts[at] != text for texts, text in zip(rows, best, strict=True)))
        for at, column in enumerate(cleaned)
    ]


def _best(title: str, is_repeated: dict[str, bool]) -> str | None:
    """The first text, unless it is a notice or a later one says twice as much beside the title."""
    texts = [text for text in is_repeated if not (len(text) <= _SHORT and _NOTICE.search(text)) or _fits(text, title)]
    texts = [text for text in texts if not is_repeated[text] or _fits(text, title)] or texts
    best = next(iter(texts), None)
    for text in texts[1:]:
        if best and len(best) <= _SHORT and len(text.replace(title, "")) > 2 * len(best.replace(title, "")):
            best = text
    return best


def _fits(text: str, title: str) -> bool:
    """A story has some words of its title, and a site's notice has not. Without a title there is no telling."""
    start = text[:_SHORT].casefold()
    return not title or sum(word in start for word in set(_WORD.findall(title[:_SHORT].casefold()))) >= 2
