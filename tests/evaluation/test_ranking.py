import numpy as np
import pytest

from tdtdb.evaluation import baselines, ranking
from tdtdb.text.length import count_words

EVENTS = ranking.Events.of([["a"], [], ["a"], ["b", "c"], ["c"], ["d"]])
ORDER = np.arange(6)


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("u", (1 + 2 / 3 + 3 / 4 + 4 / 5 + 5 / 6) / 5),
        ("nu", 1 / 4 + 2 / 4 * 2 / 4 + 3 / 6 * 1 / 4),
        ("n", 1 / 4 + 2 / 3 * 2 / 4 + 3 / 5 * 1 / 4),
    ],
)
def test_average_precision_weighs_each_precision_by_the_rise_in_recall(kind, expected):
    assert ranking.curve(kind, EVENTS, ORDER).average_precision == pytest.approx(expected)


def test_exact_average_precision_is_the_plain_mean():
    assert ranking.curve("nu", EVENTS, ORDER).exact_average_precision == pytest.approx((1 + 2 / 4 + 3 / 6) / 3)


def test_novelty_follows_the_ranking_and_not_arrival():
    assert ranking.curve("nu", EVENTS, np.array([4, 3, 2, 5, 0, 1])).average_precision == 1


def test_eleven_points_take_the_best_precision_at_that_recall_or_more():
    assert ranking.curve("u", EVENTS, ORDER).eleven_points == pytest.approx([1] * 3 + [5 / 6] * 8)
    assert ranking.curve("n", EVENTS, ORDER).eleven_points == pytest.approx([1] * 3 + [2 / 3] * 5 + [3 / 5] * 3)


def test_a_topic_with_no_events_scores_zero():
    curve = ranking.curve("nu", ranking.Events.of([[], []]), np.arange(2))
    assert curve.average_precision == curve.exact_average_precision == 0
    assert not curve.eleven_points.any()


@pytest.mark.parametrize(("budget", "expected"), [(4, 0), (24, 1 / 4), (25, 3 / 4), (27, 1)])
def test_coverage_stops_at_the_first_sentence_that_does_not_fit(budget, expected):
    assert ranking.coverage(EVENTS, ORDER, np.array([5, 5, 5, 10, 1, 1]), budget) == expected


def test_a_selected_sentence_is_right_if_no_earlier_selection_told_its_event():
    result = ranking.digest(EVENTS, [False, True, True, True, True, False])
    assert (result.precision, result.recall, result.f1) == pytest.approx((2 / 4, 3 / 4, 0.6))
    assert ranking.digest(EVENTS, [False] * 6).f1 == 0


def test_ties_are_broken_by_the_sentence_and_not_by_arrival():
    stories = np.array([f"story {i}" for i in range(20)])
    forward, backward = (
        ids[ranking.rank(np.zeros(20), ranking.tie_breakers(ids, [0] * 20))].tolist()
        for ids in (stories, stories[::-1])
    )
    assert forward == backward != stories.tolist()


def test_a_missing_score_ranks_last():
    assert ranking.rank([np.nan, -5, 2], np.arange(3)).tolist() == [2, 1, 0]


def test_punctuation_is_no_word_and_chinese_needs_no_spaces():
    assert count_words(["`` It 's a well-known U.S. port , ''", "渡轮今天复航。", ""]).tolist() == [6, 3, 0]


def test_round_robin_takes_every_first_sentence_before_any_second():
    assert baselines.round_robin(np.array([0, 1, 2, 0, 1]), np.array([9, 1, 0, 2, 3])).tolist() == [3, 0, 1, 4, 2]


def test_the_worst_case_puts_off_event_sentences_first_then_exhausts_each_event():
    assert baselines.worst_case(EVENTS).tolist() == [1, 0, 2, 4, 3, 5]


def test_first_sentences_leave_out_repeats():
    texts = ["The ferry sank at dawn.", "Two died.", "At dawn, the ferry sank", "The captain was charged."]
    assert baselines.first_sentences(np.array([0, 1, 0, 0]), texts).tolist() == [True, False, False, True]
