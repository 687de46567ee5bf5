"""The words from which names can be made, in a script with capitals, and what each one's place says of its capital."""

from dataclasses import dataclass
from enum import IntFlag, auto

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Ints
from tdtdb.names import lists
from tdtdb.names.lexicon import Lexicon, Role, is_in, keys_of
from tdtdb.names.pieces import Pieces

_CLOSERS = "\"'”’»«)]"
_DASHES = ["-", "--", "–", "—", "•", "*", "...", "…", "``", "“", "«"]  # as pieces of their own, before a fresh start
_CAPITAL = "[A-ZÀ-ÖØ-ÞĀ-ɏΆ-ΫЀ-ЯҊ-ԯḀ-ỿ]"  # Latin, Greek and Cyrillic: \p{Lu} and \pL take too long to compile
_LETTER = "[0-9A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u036fΆ-ԯḀ-ỿ]"
_WORD = (
    rf"(?:[A-Z]\.){{2,}}|[A-Z](?:\.[A-Z])+\b|(?:[ae]l-)?{_CAPITAL}{_LETTER}*"
    rf"(?:[-&]{_CAPITAL}{_LETTER}*|['’]{_LETTER}{{3,}}|-\d+|-[a-z]{{2,4}}\b)*"  # Coca-Cola, O'Neill, F-16, Ki-moon
)
_MAY_PRECEDE = r"""^(?:[-—–"'“”‘’„«»(\[<¿¡*.…]*|(?:anti|pro|ex|then|post|pre|non)-|[a-z]['’]|[a-z,]+[—–])$"""
_ORDINARY_END = "[a-z]{2}(?:[^aiosu]s|er|or|ist|ing|ed|ly|tion|ment|ness|ity|ive|ous|ble)$|-[a-z]{3,}$"
_CUT = "\x1f"
_COMPOUND = r"-(?:led|era|run|born|bred|like|made|held|area|wide|only|free|size|bloc|and|to|on|of)\b"
_BEFORE_PLACE, _AFTER_PERSON = ["in", "near"], ["said", "said.", "says", "told", "who"]
_LISTED = lists.PARTICLES + lists.SMALL + _DASHES + _BEFORE_PLACE + _AFTER_PERSON
_SHORTEST_LEAD = 5  # pieces; a stop before that ends a dateline
_LONGEST_WORD = 60  # bytes


class Shape(IntFlag):
    """How a piece is written."""

    CAPITAL = auto()
    UPPER = auto()  # all capitals, and more than one
    LONG = auto()  # for an acronym
    INITIAL = auto()
    ODD = auto()  # has a figure, or joins two names: "F-16", "Iran-Iraq"
    GLUED = auto()  # has a capital after several small letters, as where a page's markup was lost
    ORDINARY = auto()  # ends as many ordinary English words do
    OPENS = auto()  # punctuation comes before it
    QUOTED = auto()
    CLOSES = auto()  # or after it
    POSSESSIVE = auto()
    JUNK = auto()

    def among(self, shapes: Ints) -> Bools:
        return shapes & self.value > 0


@dataclass(frozen=True)
class Words:
    """The words with a capital, and the small ones such as "of" straight after them."""

    bare: pa.Array  # of each distinct one: without punctuation or a possessive
    inner: pa.Array  # as it stands before another word of its name: "St.", "People's"
    spelling: Ints  # with the rest, for each word in reading order: an index into those
    story: Ints
    roles: Ints
    shape: Ints
    follows: Bools  # the word before it here, with nothing but space between them
    is_first: Bools  # of a sentence or a quotation
    in_heading: Bools  # in a sentence with no word in lower case
    is_prominent: Bools
    after_in: Bools
    before_said: Bools


def words_of(text: Pieces, lexicon: Lexicon) -> Words:
    """Leaves out asides and lines of page furniture."""
    spellings, pieces, starts, body_starts = (
        text.spellings,
        text.spelling.astype(np.intp),
        text.starts,
        text.body_starts,
    )
    plain = pc.utf8_rtrim_whitespace(spellings)
    is_lower = np.asarray(pc.utf8_is_lower(plain))
    listed = pc.index_in(plain, pa.array(_LISTED)).fill_null(-1).to_numpy()

    def is_one_of(some: list[str]) -> Bools:
        return np.append(np.isin(_LISTED, some), False)[listed]

    has_capital = ~is_lower
    has_capital[~is_lower] = _matches(plain.filter(~is_lower), _CAPITAL)
    chosen = np.flatnonzero(has_capital | is_one_of(lists.PARTICLES + lists.LINKS))
    bare, inner, roles, shape = _parsed(plain.take(chosen), lexicon)
    slot = np.full(len(plain), -1, np.int32)
    slot[chosen] = np.where(Shape.JUNK.among(shape), -1, np.arange(len(chosen)))

    has_stop = _ends_with_stop(plain)
    has_stop[chosen] &= Shape.CLOSES.among(shape)
    bounds = _sentence_bounds(spellings, pieces, has_stop | is_one_of(_DASHES), is_lower, starts, body_starts)
    is_prose = np.logical_or.reduceat((is_lower & ~is_one_of(lists.SMALL))[pieces], bounds[:-1])
    owner = starts.searchsorted(bounds[:-1], "right") - 1
    is_furniture = ~is_prose & ~has_stop[pieces[bounds[1:] - 1]] & (bounds[:-1] >= body_starts[owner])
    is_furniture &= ~is_one_of(_DASHES)[pieces[bounds[1:] - 1]]  # a dateline
    lead_ends = _lead_ends(bounds, is_prose, body_starts)

    at = np.flatnonzero((slot >= 0)[pieces] & ~text.is_aside)
    is_capital = Shape.CAPITAL.among(shape)[slot[pieces[at]]]
    sentence = np.arange(len(bounds) - 1, dtype=np.int32).repeat(np.diff(bounds))[at]
    is_kept = (is_capital | ((np.diff(at, prepend=-2) == 1) & (bounds[sentence] < at))) & ~is_furniture[sentence]
    at, sentence = at[is_kept], sentence[is_kept]
    spelling, starts_sentence = slot[pieces[at]], bounds[sentence] == at
    return Words(
        bare=bare,
        inner=inner,
        spelling=spelling,
        story=text.stories[owner][sentence],
        roles=roles[spelling],
        shape=shape[spelling],
        follows=(np.diff(at, prepend=-2) == 1) & ~starts_sentence,
        is_first=starts_sentence | Shape.QUOTED.among(shape)[spelling],
        in_heading=~is_prose[sentence],
        is_prominent=(bounds[:-1] < lead_ends[owner])[sentence],
        after_in=is_one_of(_BEFORE_PLACE)[pieces[at - 1]] & ~starts_sentence,
        before_said=is_one_of(_AFTER_PERSON)[pieces.take(at + 1, mode="clip")] & (at + 1 < bounds[sentence + 1]),
    )


def _parsed(pieces: pa.Array, lexicon: Lexicon) -> tuple[pa.Array, pa.Array, Ints, Ints]:
    """The word of each piece, bare and inner, with its roles and the piece's shape."""
    before, word, after = _cut_at_word(pieces)
    keys, size = keys_of(word), pc.utf8_length(pc.replace_substring(word, ".", "")).to_numpy()
    roles, is_lower = lexicon.roles(keys), np.asarray(pc.utf8_is_lower(word))
    is_upper, is_initial = np.asarray(pc.utf8_is_upper(word)), (size == 1) & ~Role.PARTICLE.among(roles)
    is_shortened = is_in(after, ["."]) & (is_initial | Role.ABBREVIATION.among(roles))
    is_possessive = is_in(after, ["'s", "’s", "'S", "’S"])
    is_compound = np.array(_matches(word, "^[^ae].*-[^a-z]"))
    last_part = lexicon.roles(pc.replace_substring_regex(keys.filter(is_compound), ".*-", ""))
    is_compound[is_compound] = (Role.KNOWN | Role.OTHER | Role.COMMON).among(last_part)
    is_tag = (is_in(before, ["<"]) & _matches(after, "^[.>]")) | (is_in(before, ["("]) & Role.AGENCY.among(roles))
    is_junk = _matches(after, r"^['’]t\b|^@|^\.[a-z]{3}") | _matches(word, "^.-") | is_tag  # Don't, R-Ohio
    is_junk |= ~_matches(before, _MAY_PRECEDE)
    signs = {
        Shape.CAPITAL: ~is_lower & ~is_in(word, ["&"]),
        Shape.UPPER: is_upper & (size > 1),
        Shape.LONG: size > 5,
        Shape.INITIAL: is_initial,
        Shape.ODD: is_compound | _matches(word, r"\d"),
        Shape.GLUED: _matches(word, "[a-z]{4}[A-Z]"),
        Shape.ORDINARY: _matches(word, _ORDINARY_END),
        Shape.OPENS: ~is_in(before, [""]),
        Shape.QUOTED: is_in(before, ['"', "“", "‘", "'", "„", "«", "»", "¿", "¡", '("', "[", "“‘", "\"'", "—"]),
        Shape.CLOSES: ~is_in(after, [""]) & ~is_shortened & ~is_possessive,
        Shape.POSSESSIVE: is_possessive,
        Shape.JUNK: is_junk | (size == 0) | (pc.binary_length(word).to_numpy() > _LONGEST_WORD),
    }
    shape = sum(has * np.int16(sign) for sign, has in signs.items())
    return word, pc.binary_join_element_wise(word, after, ""), roles, shape


def _cut_at_word(pieces: pa.Array) -> list[pa.Array]:
    """What comes before the first capitalised word of each piece, that word, and the rest. Most are just a word."""
    is_odd = pc.invert(pc.or_(pc.utf8_is_alpha(pieces), pc.equal(pieces, "&")))
    marked = pc.replace_substring_regex(pieces.filter(is_odd), _COMPOUND, ",")
    marked = pc.replace_substring_regex(marked, _WORD, rf"{_CUT}\0{_CUT}")
    parts, blank = pc.split_pattern(pc.binary_join_element_wise(marked, "", "", _CUT), _CUT), pa.repeat("", len(pieces))
    return [
        pc.replace_with_mask(plain, is_odd, pc.list_element(parts, place))
        for place, plain in enumerate([blank, pieces, blank])
    ]


def _ends_with_stop(pieces: pa.Array) -> Bools:
    last = pc.utf8_slice_codeunits(pc.utf8_rtrim(pieces, _CLOSERS), -1)
    return is_in(last, list(".!?:|…"))


def _sentence_bounds(
    spellings: pa.Array, pieces: Ints, ends: Bools, is_lower: Bools, starts: Ints, body_starts: Ints
) -> Ints:
    """Where each sentence starts, and the last one ends. `ends` and `is_lower` are for each spelling.

    A line break ends one too, unless the story is wrapped, which a line that starts in lower case shows.
    """
    is_bound = np.append(True, ends[pieces])
    breaks = np.flatnonzero(np.asarray(pc.match_substring(spellings, "\n"))[pieces[:-1]])
    story, may_wrap = starts.searchsorted(breaks, "right") - 1, _matches(spellings.take(pieces[breaks]), r"\S ?\r?\n$")
    shows_wrap = (
        may_wrap & is_lower[pieces[breaks + 1]] & (breaks >= body_starts[story]) & (breaks + 1 < starts[story + 1])
    )
    is_wrapped = np.bincount(story[shows_wrap], minlength=len(starts)) > 0
    is_bound[breaks[~(may_wrap & is_wrapped[story])] + 1] = True
    is_bound[starts] = is_bound[body_starts] = True
    return np.flatnonzero(is_bound)


def _lead_ends(bounds: Ints, is_prose: Bools, body_starts: Ints) -> Ints:
    """The end of the first sentence of prose in each body."""
    ends = np.append(bounds[1:][is_prose & (np.diff(bounds) >= _SHORTEST_LEAD)], bounds[-1])
    return ends.take(ends.searchsorted(body_starts, "right"), mode="clip")


def _matches(texts: pa.Array, pattern: str) -> Bools:
    return np.asarray(pc.match_substring_regex(texts, pattern))
