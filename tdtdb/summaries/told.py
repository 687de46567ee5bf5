"""How sentences stand against what their topics have told."""

from dataclasses import dataclass

import numpy as np

from tdtdb.arrays import Floats, Ints, firsts, runs
from tdtdb.summaries.bags import LOW, Held
from tdtdb.summaries.concepts import COUNTED, DAY, FIGURE, HAPPENING, KINDS, TALLY
from tdtdb.summaries.evidence import Evidence
from tdtdb.summaries.reading import Columns
from tdtdb.summaries.reasons import NONE

_SIGN_OF_NEWS = 0.15  # an untold day or happening counts as this share of untold terms


@dataclass(frozen=True)
class Standing:
    """One value for each sentence asked about."""

    nearest: Ints  # the told text that is most like it, or NONE
    likeness: Floats  # their cosine
    untold: Floats  # the share of its terms that no told sentence holds
    news: Floats  # the same, and more if these terms name a day or a happening
    told_in_window: Ints  # by its topic
    inputs: Columns


def standing(evidence: Evidence, told: Ints, asked: Ints, weight: Floats) -> Standing:
    """`weight` is what a term of each sentence is worth."""
    topic, story, size = evidence.topic[asked], evidence.story[asked], len(asked)
    told = told[np.isin(evidence.topic[told], topic, kind="table")]
    terms, told_terms = evidence.terms.within(asked), evidence.terms.within(told)
    times = np.bincount(told_terms.item, minlength=len(evidence.kind))[terms.item]
    old, new = terms.only(times > 0), terms.only(times == 0)

    one, other, shared = _overlaps(old, times[times > 0], told_terms)
    cosine = shared / np.sqrt(terms.sizes[one] * told_terms.sizes[other])
    likeness, nearest = np.zeros(size), np.full(size, NONE)
    np.maximum.at(likeness, one, cosine)
    best = np.flatnonzero(cosine == likeness[one])
    best = best[firsts(one[best])]
    nearest[one[best]] = told[other[best]]

    pairs, pair_told = evidence.pairs.within(asked), np.zeros(len(evidence.pair_holders), bool)
    pair_told[evidence.pairs.within(told).item] = True
    pair_told = pair_told[pairs.item]

    topics, told_stories = len(evidence.stories), np.sort(evidence.story[told])
    in_topic = np.bincount(evidence.topic[told], minlength=topics)[topic]
    in_window = np.bincount(evidence.topic[told[told < evidence.size]], minlength=topics)[topic]
    support, borne_out = evidence.support[new.item], evidence.holders[new.item] > 1
    old_kinds, new_kinds = _kinds(evidence, old), _kinds(evidence, new)
    untold = new_kinds.sum(axis=0)
    untold_share = untold / np.maximum(terms.sizes, 1)
    news = untold_share + _SIGN_OF_NEWS * (new_kinds[[DAY, HAPPENING, COUNTED]] > 0).sum(axis=0)
    inputs: Columns = {
        "told": np.log1p(np.minimum(in_topic, 60)),
        "nothing told": in_topic == 0,
        "told in window": np.log1p(in_window),
        "told of story": np.searchsorted(told_stories, story, "right") - np.searchsorted(told_stories, story),
        "likeness": likeness,
        "total likeness": np.log1p(np.bincount(one, cosine**2, size)),
        "untold share": untold_share,
        "untold terms": np.log1p(np.minimum(weight * untold, 30)),
        "untold shared": np.log1p(np.minimum(weight * new.total(borne_out), 30)),
        "untold support": np.log1p(weight * new.total(np.sqrt(support) * borne_out)),
        "untold support share": new.total(support) / np.maximum(terms.total(evidence.support[terms.item]), 1e-9),
        "untold fresh": np.log1p(weight * new.total(borne_out & (evidence.earlier_holders[new.item] == 0))),
        "seldom told": np.log1p(weight * terms.total(np.sqrt(evidence.support[terms.item]) / (1 + times))),
        "untold figures": np.minimum(new_kinds[FIGURE], 2),
        "untold tallies": np.minimum(new_kinds[TALLY], 2),
        "untold counted": np.minimum(new_kinds[COUNTED], 2),
        "untold happenings": np.minimum(new_kinds[HAPPENING], 3),
        "untold day": (new_kinds[DAY] > 0) & (in_topic > 0),
        "told day": (old_kinds[DAY] > 0) & (new_kinds[DAY] == 0),
        "fresh share": new.mean(evidence.earlier_holders[new.item] == 0),
        "told figures": np.minimum(old_kinds[FIGURE] + old_kinds[TALLY], 3),
        "told happenings": np.minimum(old_kinds[HAPPENING] + old_kinds[COUNTED], 3),
        "told pairs": pairs.mean(pair_told),
        "untold shared pairs": np.log1p(weight * pairs.total(~pair_told & (evidence.pair_holders[pairs.item] > 1))),
    }
    return Standing(nearest, likeness, untold_share, news, in_window, inputs)


def _overlaps(asked: Held, times: Ints, told: Held) -> tuple[Ints, Ints, Ints]:
    """Each asked row and told row that share terms, and how many. `times` is how many told rows hold each term."""
    by_term = np.sort(told.item << 32 | told.row)
    which, at = runs(np.searchsorted(by_term, asked.item << 32), times)
    meetings = np.sort(asked.row[which] << 32 | by_term[at] & LOW)
    starts = firsts(meetings)
    return meetings[starts] >> 32, meetings[starts] & LOW, np.diff(starts, append=len(meetings))


def _kinds(evidence: Evidence, terms: Held) -> Ints:
    """For each kind of term, how many each text holds."""
    size = len(terms.sizes)
    return np.bincount(evidence.kind[terms.item].astype(int) * size + terms.row, minlength=KINDS * size).reshape(
        KINDS, size
    )
