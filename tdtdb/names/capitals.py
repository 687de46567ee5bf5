"""Mentions in a script with capitals: runs of capitalised words, less the titles and other words that cling to them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Ints, order_by, runs
from tdtdb.names.lexicon import Role, keys_of, lexicon
from tdtdb.names.mentions import Kind, Mentions
from tdtdb.names.pieces import Pieces
from tdtdb.names.words import Shape, Words, words_of
from tdtdb.text.languages import ENGLISH

_CAPITALISE_NOUNS = ("de", "lb")
_LONGEST, _LONGEST_GUESS = 9, 4  # words
_HEAD = Role.ORGANISATION | Role.PLACE


def mentions_in(pieces: Pieces, code: str) -> Mentions:
    """Runs of words whose capitals mean something; and guesses, which need the story or the lexicon behind them."""
    words = words_of(pieces, lexicon(code))
    joined = _joined(words)
    is_title = _titles(words, joined)
    is_word = Shape.CAPITAL.among(words.shape) & ~is_title & ~_barred(words, joined)
    after_title = joined & _previous(is_title)
    is_doubtful = is_word & _doubtful(words, joined, after_title, code)
    start, end = _runs(words, joined, is_word & ~is_doubtful)
    is_sure, kind = _judged(words, start, end, after_title)

    guessed_start, guessed_end = _guesses(joined, is_word, is_doubtful)
    start, end = np.append(start, guessed_start), np.append(end, guessed_end)
    order = order_by(start, _LONGEST - (end - start))
    is_guess = order >= len(kind)
    is_sure, kind = (np.append(of, np.zeros(len(guessed_start), of.dtype))[order] for of in (is_sure, kind))
    start, end = start[order], end[order]

    written = _written(words, start, end).dictionary_encode()
    form, known = written.indices.to_numpy(), lexicon(code).look_up(keys_of(written.dictionary))
    is_known = (known.kind[form] > 0) & _may_be_known(words, start, end, is_guess, known.is_acronym[form])
    is_surname = (kind == Kind.PERSON) & (end - start == 1)  # "Mr. Ford" is no company
    kind = np.where(is_known & ~is_surname, known.kind[form], kind)
    own = form, words.story[start], start, end, kind, is_sure | is_known, words.is_prominent[start]
    return Mentions(written.dictionary, written.dictionary, *(column[kind != Kind.OTHER] for column in own))


def _may_be_known(words: Words, start: Ints, end: Ints, is_guess: Bools, is_acronym: Bools) -> Bools:
    """A common word is a known name only if it is written like it within a sentence: "Turkey", or "WHO"."""
    is_upper, is_common = Shape.UPPER.among(words.shape[start]), Role.COMMON.among(words.roles[start])
    is_like = np.where(is_common, (is_acronym == is_upper) & ~is_guess, is_upper | ~is_guess | ~is_acronym)
    return is_like | (end - start > 1)


def _joined(words: Words) -> Bools:
    """Which words could be in one name with the word before. "People's Bank" is one name, and "Egypt's Army" two."""
    goes_on = ~(_HEAD | Role.KNOWN).among(words.roles) & _next(Role.COMMON.among(words.roles))
    is_owner = Shape.POSSESSIVE.among(words.shape) & ~goes_on & ~_next(Role.PLACE.among(words.roles))
    return words.follows & ~Shape.OPENS.among(words.shape) & ~_previous(Shape.CLOSES.among(words.shape) | is_owner)


def _titles(words: Words, joined: Bools) -> Bools:
    """With the common words before them, as in "Finance Minister"."""
    roles, is_capital = words.roles, Shape.CAPITAL.among(words.shape)
    is_personal = is_capital & (Role.GIVEN.among(roles) | ~Role.COMMON.among(roles))
    is_personal &= ~_next(joined & Role.COMPANY.among(roles))
    is_title = Role.TITLE.among(roles) | (Role.TITLE_OR_NAME.among(roles) & _next(joined & is_personal))
    is_title &= ~(Role.TITLE_OR_NAME.among(roles) & joined & _previous(Role.GIVEN.among(roles)))
    is_title |= Role.TITLE_OR_NAME.among(roles) & joined & _previous(is_title) & _next(joined & is_capital)
    describes = Role.COMMON.among(roles) & ~(_HEAD | Role.KNOWN).among(roles) & is_capital
    for _ in range(2):
        is_title |= describes & _next(joined & is_title)
    is_of = joined & Role.OF.among(roles) & _previous(is_title)
    return is_title | (joined & _previous(is_of) & Role.COMMON.among(roles) & ~_next(joined & Role.COMMON.among(roles)))


def _barred(words: Words, joined: Bools) -> Bools:
    """Function words and the calendar's, but for "US", "John A. Smith" and "Theresa May"."""
    roles, shape = words.roles, words.shape
    is_excused = (Shape.UPPER.among(shape) & Role.KNOWN.among(roles)) | (Role.PARTICLE.among(roles) & ~words.is_first)
    within_name = joined & _previous((Role.GIVEN | Role.TITLE).among(roles))
    is_month = Role.MONTH.among(roles) & ~within_name & ~_next(joined & Shape.CAPITAL.among(shape) & (roles == 0))
    is_letter = Shape.INITIAL.among(shape) & words.is_first & ~_next(joined & Shape.INITIAL.among(shape))
    return (Role.NEVER.among(roles) & ~is_excused) | is_month | is_letter


def _doubtful(words: Words, joined: Bools, after_title: Bools, code: str) -> Bools:
    """Which words would have their capital even if they were no names."""
    roles, shape, is_upper = words.roles, words.shape, Shape.UPPER.among(words.shape)
    goes_on = _next(joined & Shape.CAPITAL.among(shape))
    is_loud = is_upper & (Shape.LONG.among(shape) | (Role.COMMON.among(roles) & ~Role.KNOWN.among(roles)))
    is_loud &= ~Role.COMPANY.among(roles) & ~(goes_on & _next(_HEAD.among(roles) & ~is_upper))  # "NYNEX Corp"
    is_loud |= is_upper & ((joined & _previous(is_loud)) | _next(joined & is_loud))
    is_given = Role.GIVEN.among(roles) & goes_on
    if code in _CAPITALISE_NOUNS:
        is_doubtful = ~after_title & ~(joined & _previous(is_given | Shape.INITIAL.among(shape)))
    else:
        is_doubtful = words.is_first & (_ordinary_openings(words, joined) if code == ENGLISH else True)
    return (is_doubtful & ~is_given & ~is_upper) | is_loud | words.in_heading


def _ordinary_openings(words: Words, joined: Bools) -> Bools:
    """Which words, if they came first in an English sentence, would be no part of a name."""
    roles, is_common, is_head = words.roles, Role.COMMON.among(words.roles), _HEAD.among(words.roles)
    is_within = joined & Shape.CAPITAL.among(words.shape)
    opens_name = _next(
        (is_within & is_common)  # "Human Rights Watch"
        | (is_within & _next(joined & is_head))  # "First Orrel Corp"
        | (joined & Role.OF.among(roles) & _previous(is_head))  # "Bank of Orrel"
        | (joined & Role.AND.among(roles) & _next(is_within & is_common))  # "Food and Drug Administration"
    )
    stands_alone = ~_next(is_within) & ~Shape.POSSESSIVE.among(words.shape) & ~opens_name  # "Lifeboats"
    describes = _next(is_within & ~is_common & _next(is_within | (joined & Role.PARTICLE.among(roles))))
    return (is_common & ~opens_name) | (Shape.ORDINARY.among(words.shape) & (stands_alone | describes))


def _runs(words: Words, joined: Bools, is_word: Bools) -> tuple[Ints, Ints]:
    """Where each run of these words starts and ends. Small words may stand within one."""
    roles, is_small = words.roles, ~Shape.CAPITAL.among(words.shape) & joined
    is_head, is_common, is_given = _HEAD.among(roles), Role.COMMON.among(roles), Role.GIVEN.among(roles)
    is_plain = is_word & is_common & ~is_head & ~Role.KNOWN.among(roles)
    leads_on = _next(joined & is_word)
    is_particle = is_small & Role.PARTICLE.among(roles)
    is_of = is_small & Role.OF.among(roles) & _previous(is_word & is_head & ~Role.COMPANY.among(roles))
    is_and = is_small & Role.AND.among(roles) & _previous(is_word & is_common & ~(Role.KNOWN | Role.PLACE).among(roles))
    is_and &= _next(is_word & is_common & ~Role.KNOWN.among(roles)) & (
        _previous(is_plain) | ~_previous(joined & _previous(is_word))
    )
    is_and |= is_small & Role.AND.among(roles) & _previous(is_word) & _next(Role.COMPANY.among(roles))
    opens_link = is_of | is_and | (is_particle & _previous(is_word))
    is_second = (
        is_small & (Role.THE | Role.PARTICLE).among(roles) & _previous(opens_link) & leads_on
    )  # "of the", "de la"
    is_member = is_word | is_second | (opens_link & (leads_on | _next(is_second)))

    # "Democrat Ann Lee" and "Acme Inc Ann Lee" are cut before the given name.
    describes = (
        (Role.COMMON | Role.OTHER | Role.KNOWN).among(roles) & is_word & ~is_given & ~Role.OPENS_PLACE.among(roles)
    )
    is_cut = is_given & _previous(describes) & _next(joined & is_word & ~is_head) & ~is_common
    goes_on = is_member & joined & _previous(is_member) & ~is_cut
    start, end = np.flatnonzero(is_member & ~goes_on), np.flatnonzero(is_member & ~_next(goes_on)) + 1
    return start[end - start <= _LONGEST], end[end - start <= _LONGEST]


def _judged(words: Words, start: Ints, end: Ints, after_title: Bools) -> tuple[Bools, Ints]:
    """Whether each run is surely a name, and its kind, by the first rule that holds."""
    first, last, shape, size = words.roles[start], words.roles[end - 1], words.shape[end - 1], end - start
    links = np.flatnonzero(np.append(Role.OF.among(words.roles), True))
    head = words.roles[np.minimum(links[links.searchsorted(start)], end) - 1]
    is_rare = ~Role.COMMON.among(words.roles) & Shape.CAPITAL.among(words.shape)
    rare_words = np.diff(np.cumulative_sum(is_rare, include_initial=True)[np.stack([start, end])], axis=0)[0]
    is_long, is_spelled = size > 1, ~Shape.UPPER.among(shape)
    is_personal = is_long & is_spelled & (Role.GIVEN.among(first) | (words.before_said[end - 1] & is_rare[end - 1]))
    rules = [
        (Role.OTHER.among(head) & ~(is_personal & is_rare[end - 1]), Kind.OTHER),
        (Role.COMPANY.among(first) | (Shape.INITIAL.among(shape) & (size < 3)), Kind.OTHER),
        (is_personal & Shape.GLUED.among(shape), Kind.OTHER),
        (after_title[start] & is_spelled & ~Role.ORGANISATION.among(head), Kind.PERSON),
        (is_long & Role.ORGANISATION.among(head), Kind.ORGANISATION),
        (is_long & (Role.PLACE.among(head) | Role.OPENS_PLACE.among(first)), Kind.PLACE),
        (is_personal, Kind.PERSON),
        (words.after_in[start] & is_rare[end - 1] & is_spelled & ~Shape.POSSESSIVE.among(shape), Kind.PLACE),
        (is_long & is_spelled & (size <= 3) & (rare_words == size), Kind.PERSON),
    ]
    kind = np.select([holds for holds, _ in rules], [np.int8(kind) for _, kind in rules], np.int8(Kind.UNKNOWN))
    is_vague = (rare_words == 0) & (
        (kind == Kind.UNKNOWN) | (~is_long & (_HEAD | Role.TITLE_OR_NAME).among(last))
    )  # "Sign Up", "Ministry"
    is_vague |= (size == 2) & Role.ORGANISATION.among(first) & Role.COMPANY.among(last)  # "Industries Inc"
    return ~is_vague & ~(Shape.ODD.among(shape) & ~(is_long & (kind > 0))), kind


def _guesses(joined: Bools, is_word: Bools, is_doubtful: Bools) -> tuple[Ints, Ints]:
    """Every short stretch of words that starts with a doubtful one."""
    start, starts, ends = np.flatnonzero(is_doubtful), [], []
    goes_on = _next(joined)
    for size in range(1, _LONGEST_GUESS + 1):
        starts.append(start[is_word[start + size - 1]])
        ends.append(starts[-1] + size)
        start = start[goes_on[start + size - 1]]
    return np.concatenate(starts), np.concatenate(ends)


def _written(words: Words, start: Ints, end: Ints) -> pa.Array:
    bounds = np.append(0, (end - start).cumsum())
    spelling = words.spelling[runs(start, end - start)[1]]
    spelling[bounds[1:] - 1] += len(words.inner)
    parts = pa.concat_arrays([words.inner, words.bare]).take(spelling)
    return pc.binary_join(pa.ListArray.from_arrays(bounds.astype(np.int32), parts), " ")


def _previous(holds: Bools) -> Bools:
    """For each word, whether this holds of the one before."""
    return np.append(False, holds)[:-1]


def _next(holds: Bools) -> Bools:
    return np.append(holds, False)[1:]
