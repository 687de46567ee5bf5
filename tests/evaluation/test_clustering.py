import numpy as np
import pytest
from sklearn.metrics.cluster import pair_confusion_matrix

from tdtdb.evaluation import clustering

REFERENCE = list("aaabbc")
SYSTEM = [1, 1, 2, 2, 2, 3]


def test_b_cubed_averages_over_stories():
    result = clustering.b_cubed(list("aaabb"), [1, 1, 1, 1, 2])
    assert result.precision == pytest.approx((3 * 3 / 4 + 1 / 4 + 1) / 5)
    assert result.recall == pytest.approx((3 + 1 / 2 + 1 / 2) / 5)
    assert result.f1 == pytest.approx(2 * 0.7 * 0.8 / 1.5)


def test_pairwise_counts_pairs():
    result = clustering.pairwise(list("aaabb"), [1, 1, 1, 1, 2])
    assert (result.precision, result.recall, result.f1) == pytest.approx((3 / 6, 3 / 4, 0.6))


def test_pairwise_is_perfect_when_every_story_is_rightly_alone():
    assert clustering.pairwise([1, 2, 3], [4, 5, 6]).f1 == 1


@pytest.mark.parametrize("seed", range(5))
def test_pairwise_agrees_with_scikit_learn(seed):
    reference, system = np.random.default_rng(seed).integers(0, [[7], [11]], (2, 200))
    (_, false), (missed, right) = pair_confusion_matrix(reference, system)
    result = clustering.pairwise(reference, system)
    assert result.precision == pytest.approx(right / (right + false))
    assert result.f1 == pytest.approx(2 * right / (2 * right + false + missed))


def test_each_topic_takes_its_cheapest_system_topic_or_the_empty_one():
    costs = clustering.detection_cost(REFERENCE, SYSTEM)
    # Topic b's only match costs 4.9 / 4, which is more than saying nothing.
    assert costs.cost == pytest.approx([1 / 3, 1, 0])
    assert costs.found.tolist() == [2, 0, 1]
    assert costs.mapped[[0, 2]].tolist() == [1, 3]
    assert (costs.mean.miss, costs.mean.false_alarm, costs.mean.cost) == pytest.approx((4 / 9, 0, 4 / 9))


def test_stories_with_no_label_are_off_topic():
    costs = clustering.detection_cost(REFERENCE, SYSTEM + [3] + [4] * 5)
    assert costs.false_alarm == pytest.approx([0, 1 / 10, 1 / 11])
    assert costs.cost == pytest.approx([1 / 3, 0.49, 4.9 / 11])


def test_a_story_may_be_on_two_topics():
    costs = clustering.detection_cost(list("aabb"), [1, 1, 2, 3], story=[0, 1, 1, 2])
    assert costs.cost == pytest.approx([0, 1 / 2])


def test_a_brief_mention_is_neither_a_hit_nor_a_false_alarm():
    system = [1, 1, 1, 2] + [3] * 9
    costs = clustering.detection_cost(list("aaab"), system, story=[0, 1, 3, 4], brief=[False, True, True, True])
    assert costs.topic.tolist() == ["a"]
    assert (costs.miss[0], costs.false_alarm[0]) == pytest.approx((0, 1 / 10))


def test_first_story_cost_weighs_topics_equally():
    cost = clustering.first_story_cost(REFERENCE, [True, False, True, False, False, True])
    assert (cost.miss, cost.false_alarm, cost.cost) == pytest.approx((1 / 3, 1 / 4, 1 / 3 + 4.9 / 4))


def test_the_least_first_story_cost_cannot_cut_between_equal_scores():
    assert clustering.least_first_story_cost(REFERENCE, [9, 1, 5, 5, 2, 7]).cost == pytest.approx(1 / 3)
    assert clustering.least_first_story_cost(REFERENCE, [9, 1, 4, 5, 2, 7]).cost == 0
    assert clustering.least_first_story_cost(REFERENCE, [0] * 6).cost == pytest.approx(1)
