"""A window's sentences beside what their topics remember, and how far other stories bear each one out."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tdtdb.arrays import Bools, Features, Floats, Ints, order_by, places
from tdtdb.summaries.bags import Bags
from tdtdb.summaries.concepts import COUNTED, FIGURE, HAPPENING, TALLY, kind_of
from tdtdb.summaries.memory import Gists, witnesses
from tdtdb.summaries.placement import Placement
from tdtdb.summaries.reading import Reading
from tdtdb.summaries.reasons import NONE, sentence_names

_CROWD = 200  # stories; a larger topic is judged as one of this size
_CORES = (3, 10, 40)  # terms


@dataclass(frozen=True)
class Evidence:
    """The texts are the window's sentences, then the recalled gists."""

    size: int  # sentences
    topic: Ints  # of each text
    story: Ints
    name: Ints
    turn: Ints  # rises with the day of its story, and then with the order of decision
    told_before: Ints  # texts
    terms: Bags
    pairs: Bags  # of adjacent terms
    pair_terms: Ints  # a row for each pair
    kind: Ints  # of each term
    is_name: Bools  # of each term: the window has it with a capital inside a sentence, and never without
    in_headline: Bools  # of each term: in one of the window's
    references: Ints  # a row for each token that points back: its sentence and its term
    first_holder: Ints  # of each term: the first sentence that holds it, or NONE if a gist does
    first_pair_holder: Ints
    holders: Ints  # of each term: how many of the topic's stories hold it
    earlier_holders: Ints  # before this window
    support: Floats  # `holders`, as a share
    pair_holders: Ints
    topic_of_term: Ints
    stories: Ints  # of each topic
    earlier_stories: Ints

    @property
    def follows(self) -> Bools:
        """For each text, whether its topic has one of an earlier turn."""
        earliest = np.full(len(self.stories), self.turn.max())
        np.minimum.at(earliest, self.topic, self.turn)
        return self.turn > earliest[self.topic]


def gather(reading: Reading, placement: Placement, gists: Gists) -> Evidence:
    size = len(reading.sentences)
    topic, story = np.concatenate([placement.topic, gists.topic]), np.concatenate([placement.story, gists.story])
    text, term = np.concatenate([reading.sentence, size + gists.gist]), np.concatenate([reading.term, gists.term])
    terms = Bags.of(len(topic), text, topic[text], term)
    adjacent, item = np.flatnonzero(text[1:] == text[:-1]), terms.of_tokens()
    pairs = Bags.of(len(topic), text[adjacent], item[adjacent], item[adjacent + 1])

    def stories_in(texts: Ints) -> Ints:
        return np.bincount(topic[texts[np.unique(story[texts], return_index=True)[1]]], minlength=len(placement.topics))

    recalled = np.arange(size, len(topic))
    counted = np.concatenate([np.flatnonzero(witnesses(reading, placement)), recalled])
    holders, stories, topic_of_term = terms.holders(counted, story), stories_in(counted), topic[text[terms.first]]
    when = (
        np.concatenate([placement.day, gists.day]),
        np.concatenate([np.full(size, gists.batch.max(initial=0) + 1), gists.batch]),
        np.concatenate([reading.sentences.owner, gists.story]),
    )
    own, in_title = item[: len(reading.term)], reading.sentences.is_title[reading.sentence]
    is_name, in_headline = np.zeros((2, len(holders)), bool)
    is_name[own[reading.is_capital & ~in_title & (np.diff(reading.sentence, prepend=-1) == 0)]] = True
    is_name[own[~reading.is_capital]] = False
    in_headline[own[in_title]] = True
    return Evidence(
        size=size,
        topic=topic,
        story=story,
        name=sentence_names(story, np.concatenate([placement.position, gists.position])),
        turn=_ranks(*when),
        told_before=size + np.flatnonzero(gists.position != NONE),
        terms=terms,
        pairs=pairs,
        pair_terms=item[adjacent[pairs.first, None] + (0, 1)],
        kind=kind_of(term[terms.first]).astype(np.uint8),
        is_name=is_name,
        in_headline=in_headline,
        references=np.column_stack([reading.sentence[reading.refers], own[reading.refers]]),
        first_holder=np.where(text[terms.last] < size, text[terms.first], NONE),
        first_pair_holder=np.where(text[adjacent[pairs.last]] < size, text[adjacent[pairs.first]], NONE),
        holders=holders,
        earlier_holders=terms.holders(recalled, story),
        support=holders / np.maximum(stories, 1)[topic_of_term],
        pair_holders=pairs.holders(counted, story),
        topic_of_term=topic_of_term,
        stories=stories,
        earlier_stories=stories_in(recalled),
    )


def support_features(evidence: Evidence, reading: Reading, placement: Placement) -> Features:
    """A sentence's own story is left out of the stories that support it."""
    everyone, topic, weight = np.arange(evidence.size, dtype=np.int32), placement.topic, reading.term_weight
    own = witnesses(reading, placement)
    others, earlier = np.maximum(evidence.stories[topic] - own, 0), evidence.earlier_stories[topic]
    terms, pairs = evidence.terms.before(evidence.size), evidence.pairs.before(evidence.size)
    per_story = 1 / (others + 1)
    holding = np.maximum(evidence.holders.astype(np.float32)[terms.item] - terms.spread(own), 0)
    holding_pair = np.maximum(evidence.pair_holders.astype(np.float32)[pairs.item] - pairs.spread(own), 0)
    share = holding * terms.spread(per_story.astype(np.float32))
    earlier_share = evidence.earlier_holders / (evidence.earlier_stories + 1)[evidence.topic_of_term]
    rise = np.maximum(share - earlier_share.astype(np.float32)[terms.item], 0)
    norm = np.sqrt(np.bincount(evidence.topic_of_term, evidence.support**2, len(evidence.stories)))[topic]
    total = terms.total(share)
    cosine = total / np.maximum(np.sqrt(terms.sizes) * norm, 1)
    owner = reading.sentences.owner
    kind, corroboration = evidence.kind[terms.item], np.log1p(holding)
    features: Features = {
        "other stories": np.log1p(np.minimum(others, _CROWD)),
        "alone": others == 0,
        "few stories": 1 / np.maximum(others / 3, 1),
        "earlier stories": np.log1p(np.minimum(earlier, _CROWD)),
        "window stories": np.log1p(np.minimum(evidence.stories[topic] - earlier, _CROWD)),
        "support": terms.mean(np.sqrt(share)),
        "total support": np.log1p(weight * total),
        "unsupported": terms.mean(share == 0) * (others > 0),
        "burst": np.log1p(weight * terms.total(np.sqrt(rise))),
        "cosine": cosine,
        "story cosine": _mean_in(owner, cosine),
        "pair support": pairs.mean(holding_pair > 0),
        "total pair support": np.log1p(weight * pairs.total(np.sqrt(holding_pair)) * np.sqrt(per_story)),
        "terms seen": terms.mean(evidence.first_holder[terms.item] < terms.spread(everyone)),
        "pairs seen": pairs.mean(evidence.first_pair_holder[pairs.item] < pairs.spread(everyone)),
        "corroboration": np.log1p(weight * terms.total(corroboration)),
        "corroboration of figures": np.log1p(terms.total(corroboration * ((kind == FIGURE) | (kind == TALLY)))),
        "corroboration of happenings": np.log1p(terms.total(corroboration * ((kind == HAPPENING) | (kind == COUNTED)))),
    }
    for size, is_core in _cores(evidence):
        features[f"core of {size}"] = np.minimum(weight * terms.total(is_core[terms.item]), 12)
    for name in ("cosine", "support", "total pair support"):
        features[f"{name} above topic"] = features[name] - _mean_in(topic, features[name])
    return features


def _cores(evidence: Evidence) -> Iterator[tuple[int, Bools]]:
    """For each size, the terms that are among so many that most of a topic's stories hold. Those in a tie are not."""
    topic, holders = evidence.topic_of_term, evidence.holders
    order = order_by(topic, holders.max(initial=0) - holders)
    rank = places(topic[order])
    for size in _CORES:
        just_outside, too_few = order[rank == size], np.ones(len(evidence.stories), int)
        too_few[topic[just_outside]] = np.maximum(holders[just_outside], 1)
        yield size, holders > too_few[topic]


def _ranks(*keys: Ints) -> Ints:
    """The place of each row's keys among the distinct ones."""
    order = np.lexsort(keys[::-1])
    ranks = np.empty(len(order), int)
    ranks[order] = np.any([np.diff(key[order], prepend=0) != 0 for key in keys], axis=0).cumsum()
    return ranks


def _mean_in(group: Ints, values: Floats | Ints | Bools) -> Floats:
    return np.bincount(group, values)[group] / np.bincount(group)[group]
