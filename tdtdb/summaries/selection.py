"""Chooses what to tell. Networks score the sentences; each rule of the policy is a method, and gives its reason."""

import numpy as np

from tdtdb.arrays import Bools, Floats, Ints, firsts
from tdtdb.summaries.changes import SAME_STATEMENT, compared, with_latest
from tdtdb.summaries.evidence import gather, support_features
from tdtdb.summaries.flaws import FEWEST_WORDS
from tdtdb.summaries.layout import Layout
from tdtdb.summaries.memory import Gists
from tdtdb.summaries.model import SentenceModel
from tdtdb.summaries.placement import Placement
from tdtdb.summaries.reading import Reading
from tdtdb.summaries.reasons import NONE, Reason, Verdicts
from tdtdb.summaries.told import Standing, Told

_BAR = 0.55  # the score at which a sentence is told
_CROWD_BAR = 0.45  # what that falls to in a topic of many stories, which show better what is on its events
_FOLLOW_UP_BAR = 0.45  # lower, since to miss a development is worse than to repeat
_RUNNER_UP = 0.3  # the score above which sentences that are held back are also ranked against each other
_ROUNDS, _FEW_ROUNDS = 40, 3  # of news; and of changes and of runners-up. In a round each topic tells one sentence
_SIMILAR, _SAME = 0.4, 0.75  # the likeness from which a sentence may be a repeat of a told one; and is nearly that one
_LEAD_BONUS = 0.3  # usefulness; without a title, what looks like a lead may be a caption
_SUBSTANCE = 6  # terms; a sentence that leans on another needs so many to open a topic that has nothing better
_CROWD = 8  # stories of one topic in a window; among more, small differences are as often noise as news
# What the training data cannot teach, since it has no whole articles and does not count the reader's time:
_DEPTH_COST, _OPINION_COST = 0.5, 2.0  # log odds against a sentence far below a headline, and one in an opinion piece
_BACKGROUND_COST = 1.5  # more for depth in a long article, where few other stories can show what is only background
_EASY_WORDS, _LENGTH_COST = 30, 0.15  # a longer sentence is worth less, by this power of its excess


class Selection:
    def __init__(
        self,
        model: SentenceModel,
        reading: Reading,
        layout: Layout,
        placement: Placement,
        gists: Gists,
        opinion: Floats,
    ) -> None:
        """`opinion` has for each sentence the chance that its story is an opinion piece."""
        self.reading, self.layout, self.placement = reading, layout, placement
        self.evidence = evidence = gather(reading, placement, gists)
        self.told = Told(evidence)
        self.is_prominent = layout.is_at_top | placement.in_revision  # an update is often added below the old text
        is_lead_of_report = layout.is_lead & layout.has_title & (opinion < 0.5)
        self.precedence = np.where(layout.is_title, 1, 2 * is_lead_of_report)  # among sentences that may be told
        self.is_quiet = (evidence.stories - evidence.earlier_stories <= _CROWD)[placement.topic]

        features = (
            reading.features | layout.features(placement.in_revision) | support_features(evidence, reading, placement)
        )
        self.bar = np.interp(features["few stories"], (0, 1), (_CROWD_BAR, _BAR))
        is_article = layout.has_title & ~layout.is_brief & ~placement.in_revision
        depth_cost = _DEPTH_COST + _BACKGROUND_COST * is_article * features["few stories"]
        doubt = depth_cost * layout.log_depth + _OPINION_COST * opinion
        self.useful, self._novelty, self._follow_up = model.judge(features, -doubt)
        self.useful *= np.maximum(reading.words / _EASY_WORDS, 1) ** -_LENGTH_COST
        self.useful[reading.flaws == Reason.SAYS_NOTHING] = 0
        self.novel, self.repeats = np.zeros(len(self.useful)), np.full(len(self.useful), NONE)

        strays = layout.is_off_headline & ~(self.is_prominent & (layout.is_brief | (self.useful >= _BAR)))
        self.reason = np.select(
            [placement.superseded, reading.flaws != NONE, placement.in_copy, strays],
            [Reason.REPLACED_BY_A_REVISION, reading.flaws, Reason.STANDS_IN_A_COPY, Reason.STRAYS_FROM_ITS_HEADLINE],
            Reason.ADDS_TOO_LITTLE,
        )

    def verdicts(self) -> Verdicts:
        latest = self._hold_back_overtaken()
        self._open_topics()
        self._tell_changes()
        self._tell_latest(latest)
        self._tell_follow_ups()
        self._tell_news()
        self._judge_the_rest()
        score = self.useful * self.novel
        return Verdicts(self.useful, self.novel, score, self.reason, self.repeats, np.full_like(self.repeats, NONE))

    def _hold_back_overtaken(self) -> Ints:
        """Where a window's stories differ in a figure or a negation, only the latest may speak, even if it is a copy.

        Gives the sentences that overtook others.
        """
        waiting, turn = self._waiting(Reason.ADDS_TOO_LITTLE, Reason.STANDS_IN_A_COPY), self.evidence.turn
        waiting = waiting[self.is_prominent[waiting]]
        waiting = waiting[self.is_quiet[waiting] | (self.reading.features["figures"][waiting] > 0)]
        pairs = compared(self.evidence, waiting, waiting, self.reading.term_weight)
        is_update = self.is_quiet[pairs.other] & self.layout.is_lead[pairs.other]
        pairs = with_latest(pairs[is_update | (pairs.likeness >= SAME_STATEMENT)], turn)
        pairs = pairs[(pairs.in_figure | pairs.in_negation) & (turn[pairs.other] > turn[pairs.sentence])]
        self.reason[pairs.other] = Reason.ADDS_TOO_LITTLE
        self.reason[pairs.sentence] = Reason.OVERTAKEN_BY_A_LATER_STORY
        return np.unique(pairs.other)

    def _open_topics(self) -> None:
        """A topic that has told nothing tells the best lead of a report; else a headline; else what is least flawed."""
        waiting = np.flatnonzero(self.placement.is_new & (self.reason < Reason.PAGE_FURNITURE))
        waiting = waiting[self.told.by_topic[self.placement.topic[waiting]] == 0]
        has_substance = self.evidence.terms.sizes[waiting] * self.reading.term_weight[waiting] >= _SUBSTANCE
        waiting = waiting[has_substance | (self.reason[waiting] != Reason.MAKES_NO_SENSE_ALONE)]
        may_lead = (self.reason == Reason.ADDS_TOO_LITTLE) | self.layout.is_title
        ranks = self.useful + _LEAD_BONUS * self.layout.is_lead, -self.reason, self.precedence * may_lead
        best = self._best(waiting, *(rank[waiting] for rank in ranks))
        self._judge(best)
        self._tell(best, Reason.OPENS_THE_TOPIC)

    def _tell_changes(self) -> None:
        """A sentence that departs from the latest told on the same thing is told, whatever its score."""
        evidence, told, is_whole = self.evidence, self.told, self.reason != Reason.HEADLINE_OR_FRAGMENT
        is_on_topic = (self.useful >= _BAR) | self.layout.is_brief & self.layout.has_title
        reports_past = self.layout.is_lead & (self.reading.features["past tense"] != 0)  # NaN outside English
        counts = (self.reading.features["tallies"] > 0) & is_on_topic
        may_change = self.is_quiet & self.is_prominent & (counts | (told.likeness >= _SIMILAR))
        may_change |= is_whole & (told.likeness >= _SAME)
        waiting = self._waiting(
            Reason.ADDS_TOO_LITTLE,
            Reason.STANDS_IN_A_COPY,
            Reason.HEADLINE_OR_FRAGMENT,
            Reason.STRAYS_FROM_ITS_HEADLINE,
        )
        waiting = waiting[may_change[waiting] & (self.reading.words[waiting] >= FEWEST_WORDS)]
        for _ in range(_FEW_ROUNDS):
            so_far = np.concatenate([evidence.told_before, told.sentences])
            pairs = with_latest(compared(evidence, waiting, so_far, self.reading.term_weight), evidence.turn)
            differs = pairs.in_figure | pairs.in_negation | pairs.in_word & is_whole[pairs.sentence]
            differs |= pairs.in_tense & reports_past[pairs.sentence]
            pairs = pairs[differs & (evidence.turn[pairs.sentence] > evidence.turn[pairs.other])]
            if not len(waiting := pairs.sentence):
                break
            ranks = self.useful, is_whole, evidence.turn, self.layout.is_lead & self.layout.has_title
            best = self._best(waiting, *(rank[waiting] for rank in ranks))
            at = waiting.searchsorted(best)
            self._judge(best)
            self._tell(best, np.where(pairs.in_figure[at], Reason.CHANGES_A_FIGURE, Reason.CORRECTS_OR_REVERSES), _BAR)
            waiting = np.delete(waiting, at)

    def _tell_latest(self, latest: Ints) -> None:
        """In a quiet topic, the sentence that overtook others is told in their place, if it has an untold figure."""
        latest = latest[self.is_quiet[latest] & (self.reason[latest] == Reason.ADDS_TOO_LITTLE)]
        untold = self._judge(latest).features
        latest = latest[untold["untold figures"] + untold["untold tallies"] > 0]
        self._tell(self._best(latest, self.useful[latest], self.evidence.turn[latest]), Reason.CHANGES_A_FIGURE, _BAR)

    def _tell_follow_ups(self) -> None:
        """Usefulness trusts what several stories repeat, but one later story is enough to say what happened next."""
        layout, waiting, chance = self.layout, self._waiting(Reason.ADDS_TOO_LITTLE), np.zeros(len(self.useful))
        in_quiet = layout.is_lead | layout.is_brief & self.is_prominent | self.placement.in_revision
        is_its_news = np.where(self.is_quiet, in_quiet, layout.is_lead & layout.has_title)
        waiting = waiting[is_its_news[waiting] & self.evidence.follows[waiting]]
        for _ in range(_ROUNDS):
            if not len(waiting):
                break
            now = self._judge(waiting)
            chance[waiting] = self._follow_up(waiting, now.features, self.told.sentences) * (now.untold > 0)
            happens = now.features["untold happenings"] + now.features["untold counted"] > 0
            chance[waiting[self._unclear()[waiting] & ~happens]] = 0
            counts_anew = waiting[(now.features["untold tallies"] > 0) & (layout.has_title & self.is_quiet)[waiting]]
            chance[counts_anew] = np.maximum(chance[counts_anew], _FOLLOW_UP_BAR)  # as of the first dead or missing
            waiting = waiting[chance[waiting] >= _FOLLOW_UP_BAR]
            best = self._best(waiting, self.useful[waiting] * chance[waiting], self.precedence[waiting])
            self._tell(best, Reason.FOLLOWS_UP, chance[best])
            waiting = np.delete(waiting, waiting.searchsorted(best))

    def _tell_news(self) -> None:
        """A sentence is told if it is likely to be on an event that is still untold, and the reader can follow it."""
        self.reason[self._unclear() & (self.reason == Reason.ADDS_TOO_LITTLE)] = Reason.MAKES_NO_SENSE_ALONE
        told = self._take_turns(self._waiting(Reason.ADDS_TOO_LITTLE), self.bar, _ROUNDS)
        self.reason[told] = Reason.TELLS_SOMETHING_NEW

    def _judge_the_rest(self) -> None:
        """What is held back gets its novelty too, and is linked to the sentence that it repeats."""
        rest = np.flatnonzero(self.placement.is_new & (self.reason >= Reason.ADDS_TOO_LITTLE))
        now = self._judge(rest)
        again = (now.likeness >= _SIMILAR) & (self.reason[rest] <= Reason.STANDS_IN_A_COPY)
        self.repeats[rest[again]] = self.evidence.name[now.nearest[again]]
        self.reason[rest[again]] = Reason.REPEATS_ANOTHER_SENTENCE
        self._take_turns(rest[self._score(rest) >= _RUNNER_UP], np.full_like(self.bar, _RUNNER_UP), _FEW_ROUNDS)

    def _take_turns(self, waiting: Ints, bar: Floats, rounds: int) -> Ints:
        """Tell sentences while any reaches its bar, leads first. One that falls below it does not come back."""
        start, waiting = len(self.told.sentences), waiting[self.useful[waiting] >= bar[waiting]]
        for _ in range(rounds):
            if not len(waiting):
                break
            self._judge(waiting)
            waiting = waiting[self._score(waiting) >= bar[waiting]]
            self.told.add(best := self._best(waiting, self._score(waiting), self.precedence[waiting]))
            waiting = np.delete(waiting, waiting.searchsorted(best))
        return self.told.sentences[start:]

    def _tell(self, sentences: Ints, reason: Reason | Ints, novelty: Floats | float = 0) -> None:
        """Their novelty is at least this, so that the score agrees with the reason."""
        self.reason[sentences], self.novel[sentences] = reason, np.maximum(self.novel[sentences], novelty)
        self.told.add(sentences)

    def _judge(self, asked: Ints) -> Standing:
        """Set the novelty of these sentences, given what is told so far. One with no untold term has none."""
        now = self.told.standing(asked, self.reading.term_weight[asked])
        self.novel[asked] = self._novelty(asked, now.features, self.told.sentences) * (now.untold > 0)
        return now

    def _unclear(self) -> Bools:
        """The details that point back to nothing told so far. A text with no title may be an excerpt, and is spared."""
        sentence, term = self.evidence.references.T
        unclear = np.zeros(len(self.useful), bool)
        unclear[sentence] = True
        unclear[sentence[self.told.times[term] > 0]] = False
        return unclear & self.layout.has_title & ~self.layout.is_lead & ~self.placement.in_revision

    def _best(self, waiting: Ints, *ranks: Ints | Floats | Bools) -> Ints:
        """The highest of each topic. The last of the `ranks` counts most, and the earliest sentence wins a tie."""
        topic = self.placement.topic[waiting]
        order = np.lexsort((*(-1 * rank for rank in ranks), topic))
        return waiting[order[firsts(topic[order])]]

    def _waiting(self, *reasons: Reason) -> Ints:
        return np.flatnonzero(self.placement.is_new & np.any([self.reason == reason for reason in reasons], axis=0))

    def _score(self, sentences: Ints) -> Floats:
        return self.useful[sentences] * self.novel[sentences]
