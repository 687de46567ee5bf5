"""Says in words why a story is in its topic, from what was stored of the decision."""

from typing import Any

from tdtdb.settings import Settings

type Row = dict[str, Any]

_MOVES = {
    "switch": "When its window closed, it left topic {from_topic} for the likelier topic {to_topic}.",
    "seed": "When its window closed, it no longer fitted topic {from_topic}, and opened topic {to_topic}.",
    "merge": "Later stories showed topic {from_topic} to be one with topic {to_topic}, which took it in.",
    "merged by user": "Topic {from_topic} was merged into topic {to_topic} by hand.",
    "moved by user": "It was moved from topic {from_topic} to topic {to_topic} by hand.",
}


def reason_for(story: Row, rivals: list[Row], moves: list[Row], settings: Settings, is_linked: bool) -> str:
    """`story` is the row of sql/queries/story.sql, and the best of the `rivals` comes first.

    It `is_linked` if all that it shared with its topic is in other languages.
    """
    if by_hand := [at for at, move in enumerate(moves) if move["reason"] == "moved by user"]:  # which voids the rest
        return " ".join(_MOVES[move["reason"]].format(**move) for move in moves[by_hand[0] :])
    was_merged = any(move["reason"].startswith("merge") for move in moves)  # which may have cost it `is_first`
    decision = _decision(story, story["is_first"] or was_merged, rivals, settings, is_linked)
    return " ".join([decision, *(_MOVES[move["reason"]].format(**move) for move in moves)])


def _decision(story: Row, may_have_opened: bool, rivals: list[Row], settings: Settings, is_linked: bool) -> str:
    score, threshold = story["score"], f"the threshold of {settings.threshold:g}"
    if settings.topic_column:
        return "Its topic was given in the input."
    if story["copy_of"]:
        return f"It has nearly the same words as {story['copy_of']}, and a copy goes with its original."
    if score is None and not may_have_opened:
        return "It came with a group of stories, and has no score of its own with this topic."
    if score is None and not rivals:
        return "No story of a live topic was like it."
    if score is None:
        best = f"The nearest other topic, {rivals[0]['topic']}, scored {rivals[0]['score']:.2f}"
        return f"It had no topic to join. {best}, against {threshold}."
    if is_linked:
        return f"Through translation it scored {score:.2f} with stories in another language, above {threshold}."
    if score > settings.threshold:
        return f"It scored {score:.2f} with the other stories of its topic, above {threshold}."
    return (
        f"It came with a group of stories that passed {threshold} as a whole. Alone it scored {score:.2f}, and a story "
        "leaves only for a topic above the threshold, or if it scores less than half of that."
    )
