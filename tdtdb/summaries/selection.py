"""Chooses what to tell. In each round every topic of the window tells its best sentence, and the rest are rescored."""

import numpy as np

from tdtdb.arrays import Bools, Floats, Ints, firsts
from tdtdb.summaries import figures
from tdtdb.summaries.concepts import FIGURE, TALLY
from tdtdb.summaries.evidence import gather, support_features
from tdtdb.summaries.memory import Gists
from tdtdb.summaries.model import SentenceModel
from tdtdb.summaries.placement import Placement
from tdtdb.summaries.reading import Reading
from tdtdb.summaries.reasons import NONE, Reason, Verdicts
from tdtdb.summaries.told import Standing, Told

_BAR = (0.55, 0.45)  # the score at which a sentence is told: in a topic of one story, and of _MANY_STORIES or more
_MANY_STORIES = 30
_RUNNER_UP = 0.3  # the score above which sentences that are held back are also ranked against each other
_MOST_ROUNDS, _RUNNER_UP_ROUNDS, _FIGURE_ROUNDS = 40, 4, 3
_EASY_WORDS = 30  # a longer sentence is worth less, as it costs the reader more
_LENGTH_COST = 0.15  # the power of its excess length by which it is
_LEAD_ODDS, _DEPTH_ODDS = 1.0, 0.5  # log odds, for and against, under a headline: news puts what matters first
_OPENING_DEPTH_COST = 0.4  # the power of its depth by which a sentence is a worse opening
_USEFUL_TALLY = 0.4  # the usefulness below which a new tally is not told
_NEWS = 0.5  # see `Standing.news`: above it, a later story's lead is a follow-up
_FOLLOW_UP_USEFULNESS, _FOLLOW_UP_NOVELTY = 0.9, 0.7  # the least that it gets
_LOUD = 60  # stories; that least usefulness falls to nothing as a topic grows to this size
_MOST_FOLLOW_UPS = 2  # a topic that has told as many sentences in a window needs no help to tell more
_LEAST_OPENING_TERMS = 6  # of a sentence that leans on another, if it is to open a topic that has nothing better
_TOP_OF_STORY = 6  # sentences; a tally further down is background
_SAME = 0.7  # the likeness at which a sentence is a repeat, whatever its score
_SIMILAR = 0.4  # the likeness at which one that is held back is said to be a repeat
_LEAST_UNTOLD = 0.2  # the share of its terms below which a sentence is a repeat
_CAN_OPEN = [reason for reason in Reason if Reason.ADDS_TOO_LITTLE <= reason < Reason.PAGE_FURNITURE]
_CAN_OPEN.remove(Reason.REPLACED_BY_A_REVISION)


class Selection:
    def __init__(self, model: SentenceModel, reading: Reading, placement: Placement, gists: Gists) -> None:
        self.reading, self.placement = reading, placement
        self.evidence = gather(reading, placement, gists)
        self.told = Told(self.evidence)
        eventful = (reading.features["counted"] + reading.features["happenings"] > 0) & (reading.flaws == NONE)
        leads = reading.is_lead | placement.in_revision & eventful  # an update is often added below the old text
        self.later_lead = leads & (self.evidence.earlier_stories[placement.topic] > 0)
        features = reading.features | support_features(self.evidence, reading, placement)
        self.useful, self._novelty = model.judge(features, _prior(reading))
        quiet = 1 - self.evidence.stories[placement.topic] / _LOUD
        self.useful = np.maximum(self.useful, _FOLLOW_UP_USEFULNESS * quiet * self.later_lead)
        self.useful *= np.maximum(reading.words / _EASY_WORDS, 1) ** -_LENGTH_COST
        self.useful[reading.flaws == Reason.SAYS_NOTHING] = 0
        self.novel = np.zeros(len(self.useful))
        self.reason = np.select(
            [placement.superseded, reading.flaws != NONE, placement.in_copy],
            [Reason.REPLACED_BY_A_REVISION, reading.flaws, Reason.STANDS_IN_A_COPY],
            Reason.ADDS_TOO_LITTLE,
        )

    def verdicts(self) -> Verdicts:
        self._open_topics()
        crowd = np.minimum(np.log(np.maximum(self.evidence.stories, 1)) / np.log(_MANY_STORIES), 1)
        bar = np.interp(crowd, (0, 1), _BAR)[self.placement.topic]
        told = self._take_turns(self._waiting(Reason.ADDS_TOO_LITTLE), bar, _MOST_ROUNDS)
        self.reason[told] = Reason.TELLS_SOMETHING_NEW
        self._change_figures()

        rest = np.flatnonzero(self.placement.is_new & (self.reason >= Reason.ADDS_TOO_LITTLE))
        now = self.judge(rest)
        again = (now.likeness >= _SIMILAR) | (now.untold < _LEAST_UNTOLD)
        again &= (now.nearest != NONE) & (self.reason[rest] <= Reason.STANDS_IN_A_COPY)
        repeats = np.full(len(self.useful), NONE)
        repeats[rest[again]] = self.evidence.name[now.nearest[again]]
        self.reason[rest[again]] = Reason.REPEATS_ANOTHER_SENTENCE
        self._take_turns(rest[self._score(rest) >= _RUNNER_UP], np.full_like(bar, _RUNNER_UP), _RUNNER_UP_ROUNDS)
        return Verdicts(
            self.useful, self.novel, self.useful * self.novel, self.reason, repeats, np.full_like(repeats, NONE)
        )

    def judge(self, asked: Ints) -> Standing:
        """Set the novelty of these sentences, given what is told so far."""
        now = self.told.standing(asked, self.reading.term_weight[asked])
        novel = self._novelty(asked, now.features, self.told.sentences)
        # The network trusts what several stories repeat. A quiet topic has only one story to say what happened next.
        follows_up = self.later_lead[asked] & (now.news >= _NEWS) & (now.told_in_window < _MOST_FOLLOW_UPS)
        novel = np.maximum(novel, _FOLLOW_UP_NOVELTY * follows_up)
        self.novel[asked] = novel * np.where(_is_repeat(now), now.untold, 1)
        return now

    def _open_topics(self) -> None:
        """A topic that has told nothing tells its best sentence, however weak, and a flawed one if it has no other."""
        reading, placement = self.reading, self.placement
        waiting = self._waiting(*_CAN_OPEN)
        waiting = waiting[self.told.by_topic[placement.topic[waiting]] == 0]
        terms = self.evidence.terms.sizes[waiting] * reading.term_weight[waiting]
        stands_alone = reading.sentences.is_title[waiting] | (terms >= _LEAST_OPENING_TERMS)
        waiting = waiting[stands_alone | (self.reason[waiting] != Reason.MAKES_NO_SENSE_ALONE)]
        rank = self.useful[waiting] * (1 + reading.depth[waiting]) ** -_OPENING_DEPTH_COST
        flaw = np.where(reading.sentences.is_title[waiting], Reason.HEADLINE_OR_FRAGMENT, self.reason[waiting])
        best = self._best(waiting, rank, -np.minimum(flaw, self.reason[waiting]))
        if len(best):
            self.judge(best)
            self.told.add(best)
            self.reason[best] = Reason.OPENS_THE_TOPIC

    def _take_turns(self, waiting: Ints, bar: Floats, rounds: int) -> Ints:
        """Tell sentences for as long as any reaches its bar. One that has fallen below it does not come back."""
        start = len(self.told.sentences)
        waiting = waiting[self.useful[waiting] >= bar[waiting]]
        for _ in range(rounds):
            if not len(waiting):
                break
            now = self.judge(waiting)
            waiting = waiting[(self._score(waiting) >= bar[waiting]) & ~_is_repeat(now)]
            waiting = np.delete(waiting, waiting.searchsorted(self._tell_best(waiting)))
        return self.told.sentences[start:]

    def _change_figures(self) -> None:
        """The latest story's figure goes first, and then those that it has overtaken are not told."""
        sentences = self.reading.sentences
        waiting = self._waiting(Reason.ADDS_TOO_LITTLE, Reason.STANDS_IN_A_COPY, Reason.HEADLINE_OR_FRAGMENT)
        waiting = waiting[(self.reading.features["figures"][waiting] > 0) & (self.reading.words[waiting] >= 3)]
        waiting = waiting[figures.has_fresh_figure(self.told, waiting, FIGURE, TALLY)]
        for _ in range(_FIGURE_ROUNDS):
            if not len(waiting):
                break
            now = self.judge(waiting)
            prominent = (sentences.place[waiting] < _TOP_OF_STORY) & (self.useful[waiting] >= _USEFUL_TALLY)
            raises = prominent & figures.raises_tally(self.told, waiting, sentences.owner)
            waiting = waiting[raises | figures.restates(self.told, waiting, sentences.owner, now)]
            is_whole = self.reason[waiting] != Reason.HEADLINE_OR_FRAGMENT
            best = self._tell_best(waiting, 2 * sentences.owner[waiting] + is_whole)
            self.reason[best], self.novel[best] = Reason.CHANGES_A_FIGURE, np.maximum(self.novel[best], _BAR[1])
            waiting = np.delete(waiting, waiting.searchsorted(best))

    def _tell_best(self, waiting: Ints, *precedence: Ints) -> Ints:
        """Tell one sentence of each topic: the highest in `precedence`, if given, then in score."""
        best = self._best(waiting, self._score(waiting), *precedence)
        self.told.add(best)
        return best

    def _best(self, waiting: Ints, *ranks: Ints | Floats) -> Ints:
        """The highest of each topic. The last of the `ranks` counts most, and the earliest sentence wins a tie."""
        topic = self.placement.topic[waiting]
        order = np.lexsort((*(-rank for rank in ranks), topic))
        return waiting[order[firsts(topic[order])]]

    def _waiting(self, *reasons: Reason) -> Ints:
        return np.flatnonzero(self.placement.is_new & np.any([self.reason == reason for reason in reasons], axis=0))

    def _score(self, sentences: Ints) -> Floats:
        return self.useful[sentences] * self.novel[sentences]


def _prior(reading: Reading) -> Floats:
    depth = np.log(np.maximum(reading.depth, 2) / 2)
    return np.where(reading.under_headline, _LEAD_ODDS * reading.is_lead - _DEPTH_ODDS * depth, 0)


def _is_repeat(now: Standing) -> Bools:
    return (now.likeness >= _SAME) | (now.untold < _LEAST_UNTOLD)
