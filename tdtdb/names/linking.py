"""Gives each mention the fullest form of its name that its story has: "Mubarak" is "Hosni Mubarak"."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Ints, firsts, group_by, lengths, roots, runs
from tdtdb.names import lists
from tdtdb.names.lexicon import Lexicon, Role, is_in, keys_of
from tdtdb.names.mentions import Kind, Mentions

SCHEMA = pa.schema(
    {
        "story": pa.int32(),
        "written": pa.string(),
        "name": pa.string(),
        "kind": pa.string(),
        "count": pa.int32(),
        "is_prominent": pa.bool_(),
    }
)
_KINDS = pa.array([None, "person", "place", "organisation"])
_WAYS = (  # of shortening a name, the likeliest first
    "last word",
    "last two words",
    "first and last words",
    "all but the last word",
    "first two words",
    "first word",
    "initials",
)
_FIXED = [other.lower() for others in lists.SAME_AS.values() for other in others]  # "US" is never United Steel


@dataclass(frozen=True)
class _Candidates:
    """The mentions of one key in one story, taken together. They are in order of story and key."""

    story: Ints
    key: Ints
    first: Ints  # the first sure mention, if there is one
    count: Ints
    kind: Ints
    is_sure: Bools


def linked(mentions: Mentions, lexicon: Lexicon) -> pa.Table:
    """Of the sure mentions, and the others that turn out to be forms of those."""
    if not len(mentions.form):
        return SCHEMA.empty_table()
    keys = keys_of(mentions.spellings).dictionary_encode()
    candidates, candidate = _candidates(mentions, keys.indices.to_numpy()[mentions.form])
    known = lexicon.look_up(keys.dictionary)
    full = roots(_longer_forms(candidates, keys.dictionary, known.kind > 0, lexicon))
    kind = candidates.kind.copy()
    lacking = np.flatnonzero((kind[full] == Kind.UNKNOWN) & (kind > 0))
    np.maximum.at(kind, full[lacking], kind[lacking])

    kept = np.flatnonzero(candidates.is_sure[full][candidate])
    kept = kept[mentions.start[kept] >= np.append(0, np.maximum.accumulate(mentions.end[kept]))[:-1]]  # no overlaps
    order, starts = group_by(mentions.story[kept], mentions.form[kept])
    as_read = np.argsort(order[starts])
    first = kept[order[starts]][as_read]  # a story's first mention is also its most prominent
    name = full[candidate[first]]
    spelled = mentions.spellings.take(mentions.form[candidates.first[name]])
    columns = [
        mentions.story[first],
        mentions.written.take(mentions.form[first]),
        pc.coalesce(known.name.take(candidates.key[name]), spelled),
        _KINDS.take(kind[name]),
        lengths(starts, len(kept))[as_read],
        mentions.is_prominent[first],
    ]
    return pa.table(columns, schema=SCHEMA)


def _candidates(mentions: Mentions, key: Ints) -> tuple[_Candidates, Ints]:
    """Also gives the candidate of each mention."""
    order, starts = group_by(mentions.story, key)
    count, candidate, size = lengths(starts, len(order)), np.empty_like(order), len(order)
    candidate[order] = np.arange(len(starts)).repeat(count)
    first, with_kind = (
        np.minimum.reduceat(order + size * ~preferred[order], starts) % size
        for preferred in (mentions.is_sure, mentions.kind > 0)
    )
    found = mentions.story[first], key[first], first, count, mentions.kind[with_kind], mentions.is_sure[first]
    return _Candidates(*found), candidate


def _longer_forms(candidates: _Candidates, keys: pa.Array, is_known: Bools, lexicon: Lexicon) -> Ints:
    """For each candidate, the one of its story that it is short for, or else itself."""
    long, short, way = _pairs(candidates, keys)
    long_kind, short_kind, short_key = candidates.kind[long], candidates.kind[short], candidates.key[short]
    is_person, is_vague = long_kind == Kind.PERSON, long_kind == Kind.UNKNOWN
    is_group, agrees = long_kind == Kind.ORGANISATION, (short_kind == long_kind) | (short_kind == Kind.UNKNOWN)
    is_common, is_known = Role.COMMON.among(lexicon.roles(keys))[short_key], is_known[short_key]
    is_company = np.asarray(pc.match_substring_regex(keys, f" (?:{'|'.join(lists.COMPANY)})$"))[candidates.key[long]]
    is_company &= short_kind != Kind.PLACE
    allowed = {
        "last word": (is_person & (agrees | is_known)) | (is_vague & ~is_common & (short_kind <= Kind.PERSON)),
        "last two words": (is_person | is_group) & agrees,
        "first and last words": is_person & agrees,
        "all but the last word": is_company | (is_group & agrees & ~is_known & ~is_common),
        "first two words": is_company | (is_group & agrees & ~is_known),
        "first word": ~is_common & (is_company | (is_person & agrees) | (agrees & ~is_known & (is_group | is_vague))),
        "initials": ~is_person & ~is_in(keys, _FIXED)[short_key],
    }
    holds = np.flatnonzero(np.choose(way, [allowed[name] for name in _WAYS]))
    long, short = long[holds], short[holds]
    rarity = np.maximum(255 - candidates.count[long], 0)  # of two Smiths, "Smith" is the one who is named more often
    best = np.lexsort([candidates.first[long], rarity, way[holds], ~is_person[holds], short])
    best = best[firsts(short[best])]
    longer = np.arange(len(candidates.key))
    longer[short[best]] = long[best]
    return longer


def _pairs(candidates: _Candidates, keys: pa.Array) -> tuple[Ints, Ints, Ints]:
    """Each sure candidate with each of its story that could be short for it, and the way in which."""
    is_long = np.zeros(len(keys), bool)
    is_long[candidates.key[candidates.is_sure]] = True
    is_long &= np.asarray(pc.match_substring(keys, " "))
    forms = pc.index_in(_short_forms(keys.filter(is_long)), keys).fill_null(-1).to_numpy().reshape(len(_WAYS), -1)
    forms = np.where(forms == np.flatnonzero(is_long), -1, forms)
    long = np.flatnonzero(candidates.is_sure & is_long[candidates.key])
    forms = forms.T[(is_long.cumsum() - 1)[candidates.key[long]]]
    row, way = np.nonzero(forms >= 0)
    packed = candidates.story.astype(np.int64) * len(keys) + candidates.key
    wanted = candidates.story[long[row]].astype(np.int64) * len(keys) + forms[row, way]
    short = np.minimum(packed.searchsorted(wanted), len(packed) - 1)
    is_there = packed[short] == wanted
    return long[row[is_there]], short[is_there], way[is_there]


def _short_forms(keys: pa.Array) -> pa.Array:
    """Of keys of several words: all those of the first way, then those of the second, and so on."""
    split = pc.split_pattern(keys, " ")
    words, bounds = split.flatten(), split.offsets.to_numpy()
    start, end = bounds[:-1], bounds[1:]
    surname = end - 1 - is_in(words, lists.GENERATIONS)[end - 1]
    letters = pc.if_else(is_in(words, [*lists.LINKS, "&"]), "", pc.utf8_slice_codeunits(words, 0, 1))
    leading = pa.ListArray.from_arrays(bounds - np.arange(len(bounds)), words.take(runs(start, end - start - 1)[1]))

    def pair(one: Ints, other: Ints) -> pa.Array:
        return pc.binary_join_element_wise(words.take(one), words.take(other), " ")

    forms = {
        "last word": words.take(surname),
        "last two words": pair(end - 2, end - 1),
        "first and last words": pair(start, end - 1),
        "all but the last word": pc.binary_join(leading, " "),
        "first two words": pair(start, start + 1),
        "first word": words.take(start),
        "initials": pc.binary_join(pa.ListArray.from_arrays(bounds, letters), ""),
    }
    return pa.concat_arrays([forms[way] for way in _WAYS])
