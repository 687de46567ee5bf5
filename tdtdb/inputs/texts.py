"""Chooses each row's text by what its columns hold, since the one with the best name may hold a stub or a notice."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.inputs import arrays, cleaning

_SHORT = 600  # characters; a longer text is taken without a look at the others
_NO_TEXT = (  # a link, a file's name, a key, or the words of a link
    r"(?i)^(https?://\S+|\S+\.(txt|html?|json|pdf)|[\w-]{12,}\d[\w-]*|[\w-]*\d[\w-]{12,}"
    r"|(read more|continue reading|weiterlesen|lire la suite|leer más|leia mais|читать далее|阅读全文|続きを読む)\PL*)$"
)
_NOTICE = (
    r"(?i)accept all|(uses?|accept|enable|allow) (\w+ )?(cookies|javascript)|paid plans?\b|subscribers? only"
    r"|(only|reserved|available) (\w+ )?(for|to) (\w+ )?subscribers|(subscribe|log in|sign in) to (read|continue)"
    r"|alle akzeptieren|verwende\w+ cookies|für abonnenten|tout accepter|utilis\w+ des cookies|réservée? aux abonnés"
    r"|aceptar todo|aceitar tudo|(usa|utiliza)(mos)? cookies|para (suscriptores|assinantes)"
    r"|использу\S+ (файлы )?cookie|только (для )?подписчик|使用 ?cookie|付[费費](会员|會員|用户)|有料会員|유료 ?회원"
)
_WORD = re.compile(r"[\u3040-\ud7af]{2}|(?<!\w)\w{4}")  # enough of one to know it again


def choose(titles: pa.Array, columns: list[pa.Array], files: Sequence[Hashable]) -> list[pa.Array]:
    """The columns, best first, as plain text. A value that is not to be its row's text is null, or follows that."""
    cleaned, is_settled = [], arrays.flags([False] * len(titles))
    for column in columns:
        found = cleaning.prose(arrays.without(column, is_settled))
        found = arrays.without(found, pc.and_(titles.is_valid(), pc.match_substring_regex(found, _NO_TEXT)))
        if len(columns) > 1:
            is_long = arrays.is_true(pc.greater(pc.utf8_length(found), arrays.integers([_SHORT])[0]))
            found, is_settled = _without_notices(found, is_long, titles), pc.or_(is_settled, is_long)
        cleaned.append(found)
    if sum(column.null_count < len(column) for column in cleaned) < 2:
        return cleaned
    rows = list(zip(*(column.to_pylist() for column in cleaned), strict=True))
    best = list(_best_of_each(files, [title or "" for title in titles.to_pylist()], rows))
    return [
        arrays.without(column, arrays.flags(texts[at] != text for texts, text in zip(rows, best, strict=True)))
        for at, column in enumerate(cleaned)
    ]


def _without_notices(texts: pa.Array, is_long: pa.Array, titles: pa.Array) -> pa.Array:
    """Those that are known by their words."""
    suspects = arrays.where(pc.match_substring_regex(arrays.without(texts, is_long), _NOTICE))
    notices = {at for at in suspects if not _fits(texts[at].as_py(), titles[at].as_py() or "")}
    return arrays.without(texts, arrays.flags(at in notices for at in range(len(texts)))) if notices else texts


def _best_of_each(
    files: Sequence[Hashable], titles: list[str], rows: list[tuple[str | None, ...]]
) -> Iterator[str | None]:
    """The first text, unless it stands under other titles too, or a later one says twice as much beside the title."""
    under: dict[tuple[Hashable, str], set[str]] = defaultdict(set)
    for file, title, row in zip(files, titles, rows, strict=True):
        for text in filter(None, row):
            under[file, text].add(title)
    for file, title, row in zip(files, titles, rows, strict=True):
        texts = list(filter(None, row))
        best, *others = [text for text in texts if len(under[file, text]) == 1 or _fits(text, title)] or texts or [""]
        for text in others:
            if len(best) <= _SHORT and len(text.replace(title, "")) > 2 * len(best.replace(title, "")):
                best = text
        yield best or None


def _fits(text: str, title: str) -> bool:
    """A story has some words of its title, and a site's notice has not. Without a title there is no telling."""
    start = text[:_SHORT].casefold()
    return not title or sum(word in start for word in set(_WORD.findall(title[:_SHORT].casefold()))) >= 2
