"""A side is a topic's recent stories in one language. Here is what speaks for two sides' being on one event."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from tdtdb.arrays import Bools, Columns, Features, Floats, Ints, firsts, group_by, lengths, totals
from tdtdb.text.counts import HEADLINE, NAME, NUMBER
from tdtdb.translation.glosses import Glosses
from tdtdb.translation.keys import GUESSED

_FAINT = 0.06  # a cosine that is not worth judging
_EVERYWHERE = 150  # the sides that may share a key before it finds no candidates
_NAMED = 0.05  # the share of a centroid in names from which it says where or who
_UNSEEN = 1000  # sides on other things that a young database is taken to lack


@dataclass(frozen=True)
class Sides(Columns):
    topic: Ints
    language: Ints
    size: Ints
    day: Floats  # the mean
    is_touched: Bools  # by the window


@dataclass(frozen=True)
class Candidates:
    """Pairs of sides in different languages and topics. `a` is the smaller."""

    a: Ints
    b: Ints
    features: Features


class Centroids:
    """Each side's sum of glosses, at a length of one. A key counts for less the more sides have it."""

    def __init__(self, sides: Sides, glosses: Glosses, side: Ints) -> None:
        """`side` is that of each row of `glosses`."""
        is_guess = glosses.traits & GUESSED > 0
        if is_guess.any():
            is_kept = ~is_guess | np.isin(glosses.key, glosses.key[~is_guess & (glosses.traits & NAME > 0)])
            glosses, side = glosses[is_kept], side[is_kept]
        order, starts = group_by(glosses.key, side)
        side, holders = side[order[starts]], lengths(firsts(glosses.key[order[starts]]), len(starts))
        key = np.arange(len(holders)).repeat(holders)
        w = np.add.reduceat(glosses.w[order], starts, dtype=float)
        w *= (np.log((len(sides) + _UNSEEN) / (holders + 1)) / np.log(_UNSEEN))[key]
        length = np.sqrt(totals(side, w**2, len(sides)))
        self.sides, self.cohesion = sides, length / sides.size
        self.side, self.key, self.w, self.holders = side, key, w / length[side], holders
        self.traits = np.bitwise_or.reduceat(glosses.traits[order], starts)
        self._rows = self._matrix(np.arange(1, len(w) + 1), np.arange(len(w)))  # the number of each entry, from 1

    def near_pairs(self, language: int, others: Bools) -> tuple[Ints, Ints]:
        """The touched sides of one language, each with those among `others` that are near it."""
        is_telling = self.holders[self.key] <= _EVERYWHERE
        own, other = (
            self._matrix(self.w, np.flatnonzero(is_telling & chosen[self.side]))
            for chosen in (self.sides.is_touched & (self.sides.language == language), others)
        )
        cosines = (own @ other.T).tocoo()
        return cosines.row[cosines.data > _FAINT], cosines.col[cosines.data > _FAINT]

    def candidates(self, a: Ints, b: Ints) -> Candidates:
        """Two floods in different places are left out: sides that have names and share none, or none of a headline."""
        sides, size = self.sides, len(a)
        shared_a, shared_b = self._rows[a].multiply(self._rows[b] > 0), (self._rows[a] > 0).multiply(self._rows[b])
        pair, in_a, in_b = np.arange(size).repeat(np.diff(shared_a.indptr)), shared_a.data - 1, shared_b.data - 1
        product, traits = self.w[in_a] * self.w[in_b], self.traits[in_a] & self.traits[in_b]
        cosine, is_name = totals(pair, product, size), self.traits & NAME > 0
        names = totals(self.side, self.w**2 * is_name, len(sides))
        features: Features = {
            "log cosine": np.log(cosine),
            "keys that carry it": np.log(cosine**2 / totals(pair, product**2, size)),
            "names": np.sqrt(totals(pair, product * (traits & NAME > 0), size)),
            "numbers": np.sqrt(totals(pair, product * (traits & NUMBER > 0), size)),
            "days apart": np.log1p(abs(sides.day[a] - sides.day[b])),
        }
        for name, own, at in (("smaller", a, in_a), ("larger", b, in_b)):
            named = totals(pair, self.w[at] ** 2 * is_name[at], size)
            features |= {
                f"{name}'s share covered": totals(pair, self.w[at] ** 2, size),
                f"{name}'s names covered": np.sqrt(named / (names[own] + 0.02)),
                f"{name}'s names lacked": np.sqrt(np.maximum(names[own] - named, 0)),
                f"{name}'s cohesion": self.cohesion[own],
                f"{name}'s size": np.log(sides.size[own]),
            }
        is_subject = self.traits & (NAME | HEADLINE) == NAME | HEADLINE
        has_subject = totals(self.side, is_subject, len(sides)) > 0
        subjects = totals(pair, (traits & NAME > 0) & (is_subject[in_a] | is_subject[in_b]), size)
        is_elsewhere = (np.minimum(names[a], names[b]) > _NAMED) & (features["names"] == 0)
        is_elsewhere |= has_subject[a] & has_subject[b] & (subjects == 0)
        return Candidates(
            a[~is_elsewhere], b[~is_elsewhere], {name: of[~is_elsewhere] for name, of in features.items()}
        )

    def _matrix(self, values: Floats | Ints, entries: Ints) -> csr_array:
        return csr_array(
            (values[entries], (self.side[entries], self.key[entries])), (len(self.sides), len(self.holders))
        )
