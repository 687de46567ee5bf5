"""Chooses what to tell. Two networks score the sentences; each rule of the policy is a method, and gives its reason."""

import numpy as np

from tdtdb.arrays import Bools, Floats, Ints, firsts
from tdtdb.summaries.appraisal import Appraisal
from tdtdb.summaries.changes import SAME_STATEMENT, compared, with_latest
from tdtdb.summaries.evidence import gather, support_features
from tdtdb.summaries.layout import TOP, Layout
from tdtdb.summaries.memory import Gists
from tdtdb.summaries.model import SentenceModel
from tdtdb.summaries.placement import Placement
from tdtdb.summaries.reading import Reading
from tdtdb.summaries.reasons import NONE, Reason, Verdicts
from tdtdb.summaries.told import Standing, Told

_BAR = 0.5  # the score at which a sentence is told
_RUNNER_UP = 0.3  # the score above which sentences that are held back are also ranked against each other
_ROUNDS, _FEW_ROUNDS = 40, 3  # of news; and of changes and of runners-up. In a round each topic tells one sentence
_SIMILAR = 0.4  # the likeness at which a sentence that is held back is said to be a repeat
_LEAD, _DEPTH, _OPINION, _LEN, _ANCH, _SAME = 1.0, 1.0, 2.0, 0.15, 2, 0.75
_Q, _OV, _CH = 8, 1, 1


class Selection:
    def __init__(
        self,
        model: SentenceModel,
        reading: Reading,
        layout: Layout,
        appraisal: Appraisal,
        placement: Placement,
        gists: Gists,
    ) -> None:
        self.reading, self.layout, self.placement = reading, layout, placement
        self.evidence = gather(reading, placement, gists)
        self.titled = reading.sentences.is_title[np.arange(len(layout.depth)) - reading.sentences.place]
        self.leads = layout.is_lead & self.titled
        self.told, story = Told(self.evidence), appraisal[reading.sentences.owner]
        self.is_prominent = (layout.depth < TOP) | layout.is_lead | placement.in_revision  # updates go anywhere
        features = reading.features | support_features(self.evidence, reading, placement)
        features |= {
            "leads": self.leads | placement.in_revision,
            "opens": layout.is_lead,
            "on headline": np.minimum(layout.under_headline * reading.on_headline * reading.term_weight, 4),
        }
        prior = layout.under_headline * -_DEPTH * np.log(np.maximum(layout.depth, 2) / 2)
        self.useful, self._novelty = model.judge(features, prior - _OPINION * story.opinion)
        self.useful *= np.maximum(reading.words / 30, 1) ** -_LEN
        self.useful[reading.flaws == Reason.SAYS_NOTHING] = 0
        self.novel, self.repeats = np.zeros(len(self.useful)), np.full(len(self.useful), NONE)
        strays = reading.sentences.is_title[np.arange(len(self.useful)) - reading.sentences.place] & ~self.is_prominent & (reading.on_headline * reading.term_weight < _ANCH)
        self.reason = np.select(
            [placement.superseded, reading.flaws != NONE, placement.in_copy, strays],
            [Reason.REPLACED_BY_A_REVISION, reading.flaws, Reason.STANDS_IN_A_COPY, Reason.STRAYS_FROM_ITS_HEADLINE],
            Reason.ADDS_TOO_LITTLE,
        )

    def verdicts(self) -> Verdicts:
        _OV and self._hold_back_overtaken()
        self._open_topics()
        self.reason[self._take_turns(self._waiting(Reason.ADDS_TOO_LITTLE), _BAR, _ROUNDS)] = Reason.TELLS_SOMETHING_NEW
        _CH and self._tell_changes()
        self._judge_the_rest()
        score = self.useful * self.novel
        return Verdicts(self.useful, self.novel, score, self.reason, self.repeats, np.full_like(self.repeats, NONE))

    def _hold_back_overtaken(self) -> None:
        """Where a window's stories give one statement with different figures, the latest speaks, even if a copy."""
        waiting = self._waiting(Reason.ADDS_TOO_LITTLE, Reason.STANDS_IN_A_COPY)
        waiting = waiting[self.is_prominent[waiting] & (self.reading.features["figures"][waiting] > 0)]
        topic, turn = self.placement.topic[waiting], self.evidence.turn
        waiting = waiting[np.isin(topic, topic[turn[waiting] != self._of_topic(np.maximum, waiting, turn)[topic]])]
        if len(waiting):
            pairs = compared(self.evidence, waiting, waiting, self.reading.term_weight)
            pairs = with_latest(pairs[pairs.likeness >= SAME_STATEMENT], turn)
            pairs = pairs[(pairs.in_figure > 0) & (turn[pairs.other] > turn[pairs.sentence])]
            self.reason[pairs.other] = Reason.ADDS_TOO_LITTLE
            self.reason[pairs.sentence] = Reason.OVERTAKEN_BY_A_LATER_FIGURE

    def _of_topic(self, f, waiting, values):
        out = np.zeros(len(self.placement.topics), int)
        f.at(out, self.placement.topic[waiting], values[waiting])
        return out

    def _open_topics(self) -> None:
        """A topic that has told nothing tells its best lead, however weak, and a flawed sentence if it has no other."""
        waiting = np.flatnonzero(self.placement.is_new & (self.reason < Reason.PAGE_FURNITURE))
        waiting = waiting[self.told.by_topic[self.placement.topic[waiting]] == 0]
        terms = self.evidence.terms.sizes[waiting] * self.reading.term_weight[waiting]
        waiting = waiting[(terms >= 6) | (self.reason[waiting] != Reason.MAKES_NO_SENSE_ALONE)]
        leads = (self.leads | self.reading.sentences.is_title)[waiting]
        best = self._best(waiting, self.useful[waiting], 1 * leads, -self.reason[waiting])
        if len(best):
            self._judge(best)
            self.told.add(best)
            self.reason[best] = Reason.OPENS_THE_TOPIC

    def _take_turns(self, waiting: Ints, bar: float, rounds: int) -> Ints:
        """Tell sentences for as long as any reaches the bar, leads first. One that falls below it does not come back."""
        start, leads = len(self.told.sentences), 1 * self.leads
        waiting = waiting[self.useful[waiting] >= bar]
        for _ in range(rounds):
            if not len(waiting):
                break
            self._judge(waiting)
            waiting = waiting[self._score(waiting) >= bar]
            self.told.add(best := self._best(waiting, self._score(waiting), leads[waiting]))
            waiting = np.delete(waiting, waiting.searchsorted(best))
        return self.told.sentences[start:]

    def _tell_changes(self) -> None:
        """A sentence that departs from the latest told on the same thing is told, whatever its score."""
        evidence, told = self.evidence, self.told
        waiting = self._waiting(Reason.ADDS_TOO_LITTLE, Reason.STANDS_IN_A_COPY, Reason.HEADLINE_OR_FRAGMENT)
        counts = (self.reading.features["tallies"] > 0) & (self.useful >= _BAR)
        is_quiet = (evidence.stories - evidence.earlier_stories <= _Q)[self.placement.topic]
        is_close = (told.likeness >= _SAME) & (self.reason != Reason.HEADLINE_OR_FRAGMENT)
        may_change = is_quiet & self.is_prominent & (counts | (told.likeness >= _SIMILAR)) | is_close
        waiting = waiting[may_change[waiting] & (self.reading.words[waiting] >= 3)]
        for _ in range(_FEW_ROUNDS):
            if not len(waiting):
                break
            so_far = np.concatenate([evidence.told_before, told.sentences])
            pairs = with_latest(compared(evidence, waiting, so_far, self.reading.term_weight), evidence.turn)
            is_later = evidence.turn[pairs.sentence] > evidence.turn[pairs.other]
            pairs = pairs[is_later & (pairs.in_figure + pairs.in_sense > 0)]
            if not len(waiting := pairs.sentence):
                break
            is_whole = self.reason[waiting] != Reason.HEADLINE_OR_FRAGMENT
            best = self._best(waiting, self.useful[waiting], 2 * evidence.turn[waiting] + is_whole)
            at = waiting.searchsorted(best)
            self.reason[best] = np.where(pairs.in_figure[at], Reason.CHANGES_A_FIGURE, Reason.CORRECTS_OR_REVERSES)
            self._judge(best)
            self.novel[best] = np.maximum(self.novel[best], _BAR)
            told.add(best)
            waiting = np.delete(waiting, at)

    def _judge_the_rest(self) -> None:
        """What is held back gets its novelty too, and is linked to the sentence that it repeats."""
        rest = np.flatnonzero(self.placement.is_new & (self.reason >= Reason.ADDS_TOO_LITTLE))
        now = self._judge(rest)
        again = (now.likeness >= _SIMILAR) & (self.reason[rest] <= Reason.STANDS_IN_A_COPY)
        self.repeats[rest[again]] = self.evidence.name[now.nearest[again]]
        self.reason[rest[again]] = Reason.REPEATS_ANOTHER_SENTENCE
        self._take_turns(rest[self._score(rest) >= _RUNNER_UP], _RUNNER_UP, _FEW_ROUNDS)

    def _judge(self, asked: Ints) -> Standing:
        """Set the novelty of these sentences, given what is told so far. One with no untold term has none."""
        now = self.told.standing(asked, self.reading.term_weight[asked])
        self.novel[asked] = self._novelty(asked, now.features, self.told.sentences) * (now.untold > 0)
        return now

    def _best(self, waiting: Ints, *ranks: Ints | Floats) -> Ints:
        """The highest of each topic. The last of the `ranks` counts most, and the earliest sentence wins a tie."""
        topic = self.placement.topic[waiting]
        order = np.lexsort((*(-rank for rank in ranks), topic))
        return waiting[order[firsts(topic[order])]]

    def _waiting(self, *reasons: Reason) -> Ints:
        return np.flatnonzero(self.placement.is_new & np.any([self.reason == reason for reason in reasons], axis=0))

    def _score(self, sentences: Ints) -> Floats:
        return self.useful[sentences] * self.novel[sentences]
