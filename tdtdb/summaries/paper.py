"""Scores a window by the paper's formulas, and tells at most one sentence of each story."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Floats, Ints, firsts, runs
from tdtdb.settings import Settings
from tdtdb.storage.store import Store
from tdtdb.summaries import formulas
from tdtdb.summaries.formulas import Text
from tdtdb.summaries.placement import Placement
from tdtdb.summaries.reasons import NONE, Reason, Verdicts, sentence_names
from tdtdb.text.sentences import Sentences
from tdtdb.text.tokens import tokenise


def verdicts(
    store: Store,
    settings: Settings,
    sentences: Sentences,
    flaws: Ints,
    placement: Placement,
    topics: pa.Array,
    languages: pa.Array,
) -> Verdicts:
    """`topics` are the names of the placement's. Their models hold all their sentences, which the tables must have.

    `languages` are those of the window's stories.
    """
    history = store.run("summaries/history", window_topics=pa.table({"topic": topics}))
    old = len(history)
    languages = pa.concat_arrays([history["language"].combine_chunks(), languages.take(sentences.owner)])
    tokens = tokenise(pa.concat_arrays([history["text"].combine_chunks(), sentences.text]), languages=languages)
    text = Text(old + len(sentences), tokens.owners(tokens.starts), tokens.term)
    topic = np.concatenate([pc.index_in(history["topic"], topics).to_numpy(), placement.topic])
    name = np.concatenate([history["name"].to_numpy(), sentence_names(placement.story, placement.position)])
    event = np.concatenate([history["event"].fill_null(NONE).to_numpy(), np.full(len(sentences), NONE)])

    modelled = np.flatnonzero(np.concatenate([np.ones(old, bool), placement.is_new]) & (text.lengths > 0))
    modelled = modelled[np.argsort(topic[modelled], kind="stable")]
    in_order = _part(text, modelled)
    useful, novel, repeats = np.zeros(text.size), np.zeros(text.size), np.full(text.size, NONE)
    if settings.useful == "story":
        useful[old:] = formulas.useful_in_story(_part(text, np.arange(old, text.size)), sentences.owner)
    else:
        useful[modelled] = formulas.useful_in_topic(in_order, topic[modelled], settings.useful == "multinomial")

    clustering = settings.novel == "clusters"
    starts = firsts(topic[modelled])
    for start, end in zip(starts, [*starts[1:], len(modelled)], strict=False):
        members = modelled[start:end]
        known, new = members[members < old], members[members >= old]
        _, first, cluster = np.unique((event if clustering else name)[known], return_index=True, return_inverse=True)
        first_token, end_token = np.searchsorted(in_order.sentence, [start, end])
        own = Text(len(members), in_order.sentence[first_token:end_token] - start, in_order.term[first_token:end_token])
        novel[new], nearest, chance, joined = formulas.novel(
            own, first[cluster], settings.event_threshold if clustering else np.inf
        )
        nearest, joined = members[nearest], members[joined]
        repeats[new] = np.where(chance > settings.event_threshold, name[nearest], NONE)
        if clustering:
            event[new] = np.where(joined < old, event[joined], name[joined])

    useful, novel, repeats = useful[old:], novel[old:], repeats[old:]
    weight = settings.linear_weight
    score = useful * novel if settings.combine == "product" else weight * useful + (1 - weight) * novel
    opened = topic[:old][history["selected"].to_numpy()]
    reason = _select(sentences.owner, flaws, placement, score, repeats, opened)
    repeats = np.where(reason == Reason.REPEATS_ANOTHER_SENTENCE, repeats, NONE)
    return Verdicts(useful, novel, score, reason, repeats, event[old:])


def _select(owner: Ints, flaws: Ints, placement: Placement, score: Floats, repeats: Ints, opened: Ints) -> Ints:
    """The paper only ranks. This tells each story's best fit sentence among those on no earlier event."""
    fit = (flaws == NONE) & placement.is_new
    can_open = np.flatnonzero(fit & ~np.isin(placement.topic, opened))
    first_fit = can_open[np.unique(placement.topic[can_open], return_index=True)[1]]
    opens = np.isin(owner, owner[first_fit])

    reason = np.where(repeats == NONE, Reason.ADDS_TOO_LITTLE, Reason.REPEATS_ANOTHER_SENTENCE)
    reason[placement.in_copy & (repeats == NONE)] = Reason.STANDS_IN_A_COPY
    open_to_tell = np.flatnonzero(fit & (opens | (reason == Reason.ADDS_TOO_LITTLE)))
    ranked = open_to_tell[np.lexsort((-score[open_to_tell], repeats[open_to_tell] != NONE, owner[open_to_tell]))]
    told = ranked[firsts(owner[ranked])]
    reason[told] = np.where(opens[told], Reason.OPENS_THE_TOPIC, Reason.TELLS_SOMETHING_NEW)
    return np.where(flaws == NONE, reason, flaws)


def _part(text: Text, chosen: Ints) -> Text:
    lengths = text.lengths
    sentence, token = runs((np.cumsum(lengths) - lengths)[chosen], lengths[chosen])
    return Text(len(chosen), sentence, text.term[token])
