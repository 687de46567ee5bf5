"""What the topics of a window have told so far, and how each sentence stands against that."""

from dataclasses import dataclass

import numpy as np

from tdtdb.arrays import Features, Floats, Ints
from tdtdb.summaries.concepts import COUNTED, DAY, FIGURE, HAPPENING, TALLY, WORD
from tdtdb.summaries.evidence import Evidence
from tdtdb.summaries.reasons import NONE

_KINDS = {"figures": FIGURE, "tallies": TALLY, "counted": COUNTED, "happenings": HAPPENING, "days": DAY}


@dataclass(frozen=True)
class Standing:
    """One value for each sentence asked about."""

    nearest: Ints  # the told text that is most like it, or NONE
    likeness: Floats  # their cosine
    untold: Floats  # the share of its terms that no told sentence holds
    features: Features


class Told:
    """Each term has a row of values, which telling it clears. A sentence's features are sums over its terms' rows."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, size = evidence, evidence.size
        self.sentences = np.zeros(0, np.int64)  # those of the window, in the order told
        self.times = np.zeros(len(evidence.kind), np.int32)  # how many told texts hold each term
        borne_out, is_fresh, root = evidence.holders > 1, evidence.earlier_holders == 0, np.sqrt(evidence.support)
        values = {
            "seldom told": root,  # this one only fades
            "terms": np.ones(len(root)),
            "shared": borne_out,
            "shared support": root * borne_out,
            "support": evidence.support,
            "shared and fresh": borne_out & is_fresh,
            "fresh": is_fresh,
            "names": evidence.is_name & (evidence.kind == WORD),
            "headlined": evidence.in_headline & (evidence.kind != DAY),
        } | {name: evidence.kind == kind for name, kind in _KINDS.items()}
        self._names, self._of_term = list(values), np.array(list(values.values()), np.float32).T.copy()
        self._of_pair = np.array([np.ones(len(evidence.pair_holders)), evidence.pair_holders > 1], np.float32).T.copy()
        sentences = evidence.terms.matrix[:size]
        self._at_first, self._holding = sentences @ self._of_term, sentences.T.tocsr()
        self._nearest, (self.likeness, self._total_likeness) = np.full(size, NONE), np.zeros((2, size))
        self._story = np.unique(evidence.story, return_inverse=True)[1]
        self._by_story = np.zeros(len(self._story), int)
        self.by_topic, self._in_window = np.zeros((2, len(evidence.stories)), int)
        self.add(evidence.told_before)

    def add(self, texts: Ints) -> None:
        if not len(texts):
            return
        evidence, own = self.evidence, texts[texts < self.evidence.size]
        self.sentences = np.concatenate([self.sentences, own])
        np.add.at(self._by_story, self._story[texts], 1)
        np.add.at(self.by_topic, evidence.topic[texts], 1)
        np.add.at(self._in_window, evidence.topic[own], 1)
        told = evidence.terms.matrix[texts]
        np.add.at(self.times, told.indices, 1)
        self._of_term[told.indices] = 0
        self._of_term[told.indices, 0] = np.sqrt(evidence.support[told.indices]) / (1 + self.times[told.indices])
        self._of_pair[evidence.pairs.within(texts).item] = 0

        shared = told @ self._holding
        text, sentence = texts.repeat(np.diff(shared.indptr)), shared.indices
        cosine = shared.data / np.sqrt(evidence.terms.sizes[text].astype(float) * evidence.terms.sizes[sentence])
        np.add.at(self._total_likeness, sentence, cosine**2)
        nearer = np.flatnonzero(cosine > self.likeness[sentence])[::-1]  # of two as near, the one told first stays
        np.maximum.at(self.likeness, sentence[nearer], cosine[nearer])
        nearest = nearer[cosine[nearer] == self.likeness[sentence[nearer]]]
        self._nearest[sentence[nearest]] = text[nearest]

    def standing(self, asked: Ints, weight: Floats) -> Standing:
        """`weight` is what a term of each sentence is worth."""
        evidence, topic = self.evidence, self.evidence.topic[asked]
        now, at_first = evidence.terms.matrix[asked] @ self._of_term, self._at_first[asked]
        new, old, every = (dict(zip(self._names, sums.T, strict=True)) for sums in (now, at_first - now, at_first))
        new_pairs, new_shared_pairs = (evidence.pairs.matrix[asked] @ self._of_pair).T
        terms, pairs = (np.maximum(bags.sizes[asked], 1) for bags in (evidence.terms, evidence.pairs))
        held, nearest = evidence.pairs.within(asked), self._nearest[asked]
        phrases = held.total(self.times[evidence.pair_terms[held.item]].sum(1) == 0)  # reordering alone makes none
        size_ratio = terms / np.maximum(evidence.terms.sizes[nearest], 1)
        in_topic, untold = self.by_topic[topic], new["terms"] / terms
        features: Features = {
            "told": np.log1p(np.minimum(in_topic, 60)),
            "nothing told": in_topic == 0,
            "told in window": np.log1p(self._in_window[topic]),
            "told of story": self._by_story[self._story[asked]],
            "likeness": self.likeness[asked],
            "share of nearest": self.likeness[asked] * np.sqrt(size_ratio),
            "untold phrases": np.log1p(np.minimum(weight * phrases, 20)),
            "total likeness": np.log1p(self._total_likeness[asked]),
            "untold share": untold,
            "untold terms": np.log1p(np.minimum(weight * new["terms"], 30)),
            "untold shared": np.log1p(np.minimum(weight * new["shared"], 30)),
            "untold support": np.log1p(weight * new["shared support"]),
            "untold support share": new["support"] / np.maximum(every["support"], 1e-9),
            "untold fresh": np.log1p(weight * new["shared and fresh"]),
            "seldom told": np.log1p(weight * new["seldom told"]),
            "untold figures": np.minimum(new["figures"], 2),
            "untold tallies": np.minimum(new["tallies"], 2),
            "untold counted": np.minimum(new["counted"], 2),
            "untold happenings": np.minimum(new["happenings"], 3),
            "untold names": np.minimum(new["names"], 3),
            "untold headlined": np.log1p(weight * new["headlined"]),
            "untold day": (new["days"] > 0) & (in_topic > 0),
            "told day": (old["days"] > 0) & (new["days"] == 0),
            "fresh share": new["fresh"] / terms,
            "told figures": np.minimum(old["figures"] + old["tallies"], 3),
            "told happenings": np.minimum(old["happenings"] + old["counted"], 3),
            "told pairs": (evidence.pairs.sizes[asked] - new_pairs) / pairs,
            "untold shared pairs": np.log1p(weight * new_shared_pairs),
        }
        return Standing(nearest, self.likeness[asked], untold, features)
