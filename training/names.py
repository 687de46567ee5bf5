"""Writes the learned lists of tdtdb/names: common words, given names, and known names with their kinds.

usage: python -m training.names LABELS.json STREAM...

LABELS.json is written by training/names_labels.py, so the kinds are model-labelled. The streams show how each word is
written within a sentence, where a capital means something.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from tdtdb.names import lists
from tdtdb.names.lexicon import LEARNED, keys_of, territories
from tdtdb.text.languages import ENGLISH

_KINDS = {"PER": "person", "LOC": "place", "ORG": "organisation", "MISC": "other"}
_CAPITALISED = r"(?:(?:[A-Z]\.){2,}|[A-ZÀ-Þ]\w+(?:-[A-Z]\w+)?)"
_LOWER = re.compile(r"(?<= )[a-z]{2,}(?:-[a-z]+)?(?=[ ,.])")
_RUN = re.compile(rf"(?<=[a-z,] )(?:St\. )?{_CAPITALISED}(?: (?:of |of the )?{_CAPITALISED})*")
_OPENING = re.compile(r"(?<=[.?] )[A-Z][a-z]+(?= [a-z\d])")
_AFTER_TITLE = re.compile(
    r"\b(?:Sen\.|Rep\.|Gov\.|Sgt\.|Lt\.|Dr\.|Minister|spokes\w+|-year-old) ([A-Z][a-z]+) [A-Z][a-z]"
)
_COMMON_STORIES, _COMMON_SHARE = 6, 0.15  # a common word is in lower case in so many, and in that share of its uses
_KNOWN_STORIES, _SURELY_READ = 4, 15  # the labeller has read any run that is in the second number of stories
_CLOSED = {*lists.NEVER, *lists.MONTHS, *lists.TITLES, *lists.TITLES_OR_NAMES}
_CLOSED |= {*lists.COMPANY, *lists.OTHER, *lists.PLACE, *lists.VAGUE} - {"gulf"}


def texts_of(streams: tuple[str, ...]) -> Iterator[str]:
    for stream in streams:
        for text in pq.read_table(Path(stream, "stories.parquet"))["text"].drop_null().to_pylist():
            yield " ".join(re.sub(r"\n\s", ". ", text).split())  # a paragraph starts a sentence


def known_names(votes: dict[str, dict[str, int]], runs: Counter[str], lower: Counter[str]) -> dict[str, str]:
    """The kind of each frequent run that is seldom in lower case, under its commonest spelling."""
    spellings = defaultdict[str, list[str]](list)
    frequent = [run for run, stories in runs.most_common() if stories >= _KNOWN_STORIES]
    for run, key in zip(frequent, keys_of(pa.array(frequent)).to_pylist(), strict=True):
        spellings[key].append(run)
    known = {}
    for key, own in spellings.items():
        name, kinds = own[0], sum((Counter(votes.get(run.removesuffix("."), {})) for run in own), Counter[str]())
        is_word = lower[key] > runs[name] and not (name.isupper() and runs[name] >= _SURELY_READ)
        if is_word or (key in _CLOSED and name != "WHO") or _is_fragment(key.split()):
            continue
        if kinds.total() >= 2:
            known[name] = _KINDS[kinds.most_common(1)[0][0]]
        elif not kinds and name.isupper() and runs[name] >= _SURELY_READ:  # "GDP"
            known[name] = "other"
    return known


def _is_fragment(words: list[str]) -> bool:
    """Or else no name, by the closed lists, which the labeller must not overrule."""
    is_stump = len(words) == 2 and words[0] in lists.ORGANISATION and words[1] in lists.COMPANY
    return is_stump or words[0] in lists.TITLES or words[-1] in lists.OTHER


def given_names(votes: dict[str, dict[str, int]], after_titles: Counter[str], known: dict[str, str]) -> set[str]:
    people = [name.split() for name, kinds in votes.items() if max(kinds, key=kinds.__getitem__) == "PER"]
    firsts = Counter(words[0] for words in people if len(words) > 1 and words[0].isalpha() and words[0].istitle())
    return {
        word.lower()
        for word, uses in (firsts + after_titles).items()
        if len(word) > 1 and word.lower() not in _CLOSED and (known.get(word, "person") == "person" or firsts[word] > 2)
    }


def main(labels: str, *streams: str) -> None:
    votes = json.loads(Path(labels).read_bytes())
    lower, runs, openings, after_titles = (Counter[str]() for _ in range(4))
    for text in texts_of(streams):
        lower.update(set(_LOWER.findall(text)))
        runs.update(set(_RUN.findall(text)))
        openings.update(set(_OPENING.findall(text)))
        after_titles.update(set(_AFTER_TITLE.findall(text)))
    capitalised = Counter[str]()
    for run, stories in runs.items():
        capitalised[run.split()[0].lower()] += stories
    common = {
        word
        for word, stories in lower.items()
        if stories >= max(_COMMON_STORIES, _COMMON_SHARE * (stories + capitalised[word]))
    }
    common |= {  # such as the labels of a table's rows
        word.lower() for word, stories in openings.items() if stories >= _SURELY_READ + 5 * capitalised[word.lower()]
    }
    known = known_names(votes, runs, lower) | dict.fromkeys(territories(ENGLISH), "place")
    after_titles = Counter({word: uses for word, uses in after_titles.items() if word.lower() not in common})
    given = {word for word in given_names(votes, after_titles, known) if lower[word] <= 10 * capitalised[word]}
    learned = {kind: sorted(name for name in known if known[name] == kind) for kind in _KINDS.values()}
    learned |= {"given": sorted(given), "common": sorted(common)}
    Path(str(LEARNED)).write_text(json.dumps(learned, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
