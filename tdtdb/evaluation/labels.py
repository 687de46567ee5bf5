"""Reads topic labels and event labels."""

import json
import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tdtdb.errors import InputError
from tdtdb.evaluation.label_files import Source, read_label_file


@dataclass(frozen=True)
class TopicLabels:
    """One entry per story and topic that it is on."""

    name: str
    story: NDArray
    topic: NDArray
    brief: NDArray  # the story only mentions the topic, and NIST did not score it for that topic
    exhaustive: bool  # a story that is not listed was judged off-topic


@dataclass(frozen=True)
class EventLabels:
    name: str
    events: dict[tuple[str, int], tuple[str, ...]]  # by story id and position; empty means off-event


def read_topic_labels(source: Source) -> TopicLabels:
    """From a table with the columns id and topic, or a TDT relevance file. A row with no topic is no label."""
    file = read_label_file(source)
    brief: dict[tuple[str, str], bool] = {}
    if file.is_relevance_file:
        for place, (story, topic, level) in file.select("docno", "topicid", "level"):
            level = _text(level).upper()
            if level not in ("YES", "BRIEF", "NO") or not _text(topic):
                raise InputError(f"{place}: an ONTOPIC tag needs a topicid, and a level of YES, BRIEF or NO")
            if level != "NO":
                key = _id(story, place), topic
                brief[key] = brief.get(key, True) and level == "BRIEF"
    else:
        for place, (story, topics) in file.select("id", "topic"):
            brief |= {(_id(story, place), topic): False for topic in _texts(topics)}
    if not brief:
        raise InputError(f"{file.name}: holds no labels; give each labelled story an id and a topic")
    story_ids, topic_ids = np.array(list(brief), object).T
    return TopicLabels(file.name, story_ids, topic_ids, np.array(list(brief.values())), file.is_relevance_file)


def read_event_labels(source: Source) -> EventLabels:
    """From a table with the columns id, position and events. Rows on one sentence add up.

    Events are a list, or text that holds a JSON list or names separated by commas, semicolons or bars.
    """
    file = read_label_file(source)
    events: dict[tuple[str, int], tuple[str, ...]] = {}
    for place, (story, position, told) in file.select("id", "position", "events"):
        if not re.fullmatch("[0-9]{1,18}", _text(position)):
            raise InputError(f"{place}: the position is {position!r}; give a whole number, counting from 0")
        key = _id(story, place), int(_text(position))
        events[key] = tuple(dict.fromkeys([*events.get(key, ()), *_texts(_split(told))]))
    if not events:
        raise InputError(f"{file.name}: holds no labels; give each labelled sentence an id, position and events")
    return EventLabels(file.name, events)


def _split(events: object) -> object:
    if not isinstance(events, str):
        return events
    try:
        parsed = json.loads(events, parse_int=str, parse_float=str)
    except ValueError:
        parsed = None
    return parsed if isinstance(parsed, list) else [name.strip(" '\"") for name in re.split(r"[][,;|]", events)]


def _id(value: object, place: str) -> str:
    if not _text(value):
        raise InputError(f"{place}: the story's id is missing; add it or remove the row")
    return _text(value)


def _texts(values: object) -> list[str]:
    return [text for text in map(_text, values if isinstance(values, list) else [values]) if text]


def _text(value: object) -> str:
    # pandas stores whole numbers as floats, and gaps as NaN, once a column has a gap.
    if isinstance(value, float):
        value = None if np.isnan(value) else int(value) if value.is_integer() else value
    return "" if value is None else str(value).strip()
