"""A seeded stream of news in made-up words, for tests and for killing runs. `event` is the right topic."""

import random
from datetime import datetime, timedelta
from typing import Any

START = datetime(2024, 1, 1)
_JOINS = ["the", "of the", "in", "was", "and", "to", "at a", "had", "for the"]


def stream(days: int, per_day: int, seed: int = 0, sentences: int = 4, alike: int = 0) -> list[dict[str, Any]]:
    """Of its fourteen words, each event has `alike` in common with the one before."""
    chance = random.Random(seed)

    def words(count: int) -> list[str]:
        return ["".join(chance.choice("bdfgklmnprtvz") + chance.choice("aou") for _ in range(4)) for _ in range(count)]

    def sentence(own: list[str]) -> str:
        chosen = [chance.choice(own if chance.random() < 0.6 else common) for _ in range(9)]
        joined = [f"{word} {chance.choice(_JOINS)}" if at % 2 else word for at, word in enumerate(chosen)]
        return f"{own[0].title()} {' '.join(joined)}."

    common, events, stories = words(600), [words(14)], []
    for day in range(days):
        for number in range(per_day):
            if chance.random() < 0.3:
                events.append(words(14 - alike) + events[-1][1 : alike + 1])
            event = chance.randrange(max(0, len(events) - max(3, per_day // 3)), len(events))
            stories.append(
                {
                    "id": f"s{seed}-{day}-{number}",
                    "date": (START + timedelta(days=day + number / per_day)).isoformat(timespec="seconds"),
                    "title": " ".join(events[event][:2] + chance.sample(events[event][2:], 3)).capitalize(),
                    "text": " ".join(sentence(events[event]) for _ in range(sentences)),
                    "source": chance.choice(["Northline", "Beacon", "Ledger"]),
                    "event": event,
                }
            )
    return stories
