"""What the page searches: which stories hold each term, and each pair of terms in a row. It holds no story's text."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.queries.phrases import accepted_endings, without_accents
from tdtdb.queries.search import PROMINENCE
from tdtdb.report.text import packed, script_json
from tdtdb.storage.store import Store
from tdtdb.text.counts import NAME
from tdtdb.text.languages import ENGLISH, language
from tdtdb.text.tokens import Tokens, tokenise
from tdtdb.text.words import UNSPACED

_MOST_STORIES, _MOST_TERMS = 30_000, 12_000_000  # that are read
_PART = 500_000  # terms that are read at once
_WORDS_SHARE = 0.8  # of the room, at most; pairs get the rest


def search_index(store: Store, stories: pa.Table, room: int) -> str:
    """JSON, packed into about `room` bytes. `stories` are rows of sql/report/stories.sql, the best first.

    Where all does not fit, the passing mentions of common terms go first, and all but the most fixed pairs.
    """
    stories = stories[:_MOST_STORIES]
    stories = stories.filter(stories["length"].to_numpy().cumsum() <= _MOST_TERMS)
    stories = stories.sort_by([("place", "ascending"), ("story", "ascending")])  # neighbours share terms
    stories = stories.append_column("row", [np.arange(len(stories), dtype=np.int32)])
    terms = store.run("report/terms", stories=stories, room=room * _WORDS_SHARE, name=int(NAME), **PROMINENCE)
    names = terms["name"].unique()
    words: dict[str, set[tuple[int, int]]] = defaultdict(set)
    pairs = [pa.schema(dict.fromkeys(("a", "b", "row"), pa.int32())).empty_table()]
    for rows, tokens in _tokenised(store, stories):
        number = pc.index_in(pc.binary_join_element_wise(tokens.stem_languages, tokens.stems, ":"), names)
        term, row = number.fill_null(-1).to_numpy()[tokens.term], rows[tokens.owners(tokens.starts)]
        follows = (row[:-1] == row[1:]) & (term[:-1] >= 0) & (term[1:] >= 0)
        follows &= ~np.asarray(pc.match_substring_regex(tokens.stems, UNSPACED.pattern))[tokens.term[1:]]
        pairs.append(pa.table({"a": term[:-1], "b": term[1:], "row": row[1:]}).filter(follows))
        _add_words(words, tokens, term)
    left = room - (pc.sum(terms["bytes"]).as_py() or 0)
    kept = store.run("report/pairs", pairs=pa.concat_tables(pairs), stories=len(stories), room=left)
    entries: list[list[Any]] = [[] for _ in names]
    numbers = pc.index_in(terms["name"], names).to_pylist()
    for number, endings, gaps in zip(numbers, terms["endings"].to_pylist(), _gaps(terms["holders"]), strict=True):
        entries[number].append([endings, gaps])
    index = {
        "stories": [stories[name].to_pylist() for name in ("story", "place")],
        "words": {word: sorted(found) for word, found in sorted(words.items())},
        "stems": {
            without_accents(name[3:]): at
            for at, name in enumerate(names.to_pylist())
            if name[:2] != ENGLISH and (name[3:] not in words or not UNSPACED.match(name[3:]))
        },
        "stops": _stop_words(stories, words),
        "terms": entries,
        "cut": np.unique(np.array(numbers, int)[np.asarray(terms["is_cut"])]).tolist(),
        "pairs": dict(zip(kept["name"].to_pylist(), _gaps(kept["holders"]), strict=True)),
        "hasAllPairs": not len(kept) or kept["is_all"][0].as_py(),
    }
    return packed(script_json(index))


def _stop_words(stories: pa.Table, words: Collection[str]) -> list[str]:
    """Those of the commonest language; and of the others, unless some story counts them, as English does "war"."""
    codes = [code for code, _ in Counter(stories["language"].to_pylist()).most_common()]
    return sorted(
        {word for code in codes for word in language(code).stop_words if code == codes[0] or word not in words}
    )


def _tokenised(store: Store, stories: pa.Table) -> Iterator[tuple[Any, Tokens]]:
    stories = stories.sort_by("version")
    part = stories["length"].to_numpy().cumsum() // _PART
    for number in np.unique(part):
        texts = store.run("report/texts", stories=stories.filter(part == number))
        title, text, codes = (texts[name].combine_chunks() for name in ("title", "text", "language"))
        yield texts["row"].to_numpy(), tokenise(title, text, languages=codes)


def _add_words(words: dict[str, set[tuple[int, int]]], tokens: Tokens, term: Any) -> None:
    """The page has no stemmer, so it gets each word with its term, and the endings that count as its inflections."""
    first = np.zeros(len(tokens.words), int)
    first[tokens.word] = np.arange(len(tokens.word))
    codes = tokens.stem_languages.take(tokens.term[first]).to_pylist()
    found = zip(tokens.words.to_pylist(), term[first].tolist(), tokens.endings.tolist(), codes, strict=True)
    for word, number, ending, code in found:
        if number >= 0:
            meaning = number, accepted_endings(word, ending, code)
            words[word.replace(",", "")].add(meaning)
            if not word.isascii() and (plain := without_accents(word)).isascii():
                words[plain].add(meaning)


def _gaps(lists: pa.ChunkedArray) -> list[list[int]]:
    """The steps between rising numbers, which pack far better than the numbers."""
    whole = lists.combine_chunks()
    values, starts = whole.flatten().to_numpy(), whole.offsets.to_numpy()
    gaps = np.diff(values, prepend=0)
    gaps[starts[:-1]] = values[starts[:-1]]
    return pa.ListArray.from_arrays(whole.offsets, gaps).to_pylist()
