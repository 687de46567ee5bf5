"""The settings of a database, and the two presets."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from difflib import get_close_matches
from typing import Any

from tdtdb.errors import UsageError


@dataclass(frozen=True)
class Settings:
    """The values here are preset `default`."""

    smoothing: str = "jelinek-mercer"
    mu: float = 2000.0
    lambda_: float = 0.85
    topic_model: str = "learned"
    threshold: float = 0.5
    pruning: str = "on"
    reallocation: str = "on"
    window_days: int = 1
    window_stories: int = 1000
    window_files: int | None = None
    freeze_days: int = 15
    summaries: str = "on"
    useful: str = "learned"
    novel: str = "learned"
    combine: str = "learned"
    event_threshold: float = 0.1
    linear_weight: float = 0.5
    topic_column: str | None = None

    @property
    def is_learned(self) -> bool:
        """Whether the learned decision finds the topics."""
        return self.topic_model == "learned" and not self.topic_column

    @property
    def reads_tables(self) -> bool:
        """The papers' models hold all of a topic, and read it in the tables."""
        return not (self.is_learned or self.topic_column) or (self.summaries == "on" and self.useful != "learned")

    def as_text(self) -> dict[str, str | None]:
        """Keys and values as users write them."""
        values = asdict(self).items()
        return {key.rstrip("_"): None if value is None else str(value).removesuffix(".0") for key, value in values}

    def changed(self, changes: Mapping[str, Any]) -> Settings:
        """These settings with some values replaced, each checked."""
        values = {_field(key): _value(_field(key), value) for key, value in changes.items()}
        return replace(self, **_implied(self, values) | values)


PAPER = Settings(
    smoothing="dirichlet", topic_model="mean", threshold=0.25, useful="story", novel="clusters", combine="product"
)
PRESETS = {"default": Settings(), "paper": PAPER}

_SWITCH = ("on", "off")
_CHOICES = {
    "smoothing": ("dirichlet", "jelinek-mercer", "two-stage"),
    "topic_model": ("learned", "mean", "pooled"),
    "pruning": _SWITCH,
    "reallocation": _SWITCH,
    "summaries": _SWITCH,
    "useful": ("learned", "story", "topic", "multinomial"),
    "novel": ("learned", "clusters", "sentences"),
    "combine": ("learned", "product", "linear"),
}
_RANGES: dict[str, tuple[type, float, float]] = {
    "mu": (float, 0.001, 1e9),
    "lambda_": (float, 0.001, 0.999),
    "threshold": (float, -1000, 1000),
    "window_days": (int, 1, 36500),
    "window_stories": (int, 1, 10000),
    "window_files": (int, 1, 1e6),
    "freeze_days": (int, 1, 36500),
    "event_threshold": (float, 0, 1),
    "linear_weight": (float, 0, 1),
}
_SCORERS = ("useful", "novel", "combine")
_STEADIEST_RATIO = 0.2  # the threshold on the likelihood ratio that suits most streams


def choose(preset: str | None, changes: Mapping[str, Any] | None, base: Settings | None = None) -> Settings:
    """A preset with changes. With no preset they apply to `base`, or else to the default."""
    if preset is None:
        return (base or Settings()).changed(changes or {})
    if preset not in PRESETS:
        raise UsageError(f"there is no preset {preset!r}; choose {' or '.join(PRESETS)}")
    return replace(PRESETS[preset], topic_column=base.topic_column if base else None).changed(changes or {})


def _implied(old: Settings, values: dict[str, Any]) -> dict[str, Any]:
    """What must follow a change between a learned model and a paper's formula, whose scales differ."""
    implied: dict[str, Any] = {}
    learned = values.get("topic_model", old.topic_model) == "learned"
    if learned != (old.topic_model == "learned"):
        implied["threshold"] = Settings.threshold if learned else _STEADIEST_RATIO
    if learned and not 0 <= values.get("threshold", 0) <= 1:
        raise UsageError("threshold is a probability under topic_model=learned; give a number from 0 to 1")
    kinds = {values[key] == "learned" for key in _SCORERS if key in values}
    if len(kinds) > 1:
        raise UsageError("useful, novel and combine are either all 'learned' or all formulas of the paper")
    if kinds and (scorer_learned := kinds.pop()) != (old.useful == "learned"):
        implied |= {key: getattr(Settings() if scorer_learned else PAPER, key) for key in _SCORERS}
    return implied


def _field(key: str) -> str:
    name = key.strip().lower().replace("-", "_").rstrip("_")
    known = list(Settings().as_text())
    if name not in known:
        close = get_close_matches(name, known, 1)
        hint = f"did you mean {close[0]}?" if close else f"the settings are {', '.join(known)}"
        raise UsageError(f"there is no setting {key!r}; {hint}")
    return "lambda_" if name == "lambda" else name


def _value(field: str, value: Any) -> Any:
    if field == "topic_column":
        return value or None
    text = _SWITCH[not value] if isinstance(value, bool) else str(value).strip().lower()
    if field in _CHOICES:
        if text not in _CHOICES[field]:
            raise UsageError(f"{field} cannot be {value!r}; choose one of {', '.join(_CHOICES[field])}")
        return text
    if field == "window_files" and text in ("", "none", "unset"):
        return None
    kind, least, most = _RANGES[field]
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not least <= number <= most or kind(number) != number:
        what = "a whole number" if kind is int else "a number"
        raise UsageError(f"{field.rstrip('_')} cannot be {value!r}; give {what} from {least:g} to {most:,.10g}")
    return kind(number)
