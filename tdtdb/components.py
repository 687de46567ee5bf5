"""Keeps a release's tokeniser and models from mixing unnoticed with what other releases stored."""

from collections.abc import Callable

import pyarrow as pa
import Stemmer

from tdtdb import translation
from tdtdb.network import version_of
from tdtdb.settings import Settings
from tdtdb.storage.store import Store
from tdtdb.summaries import linear
from tdtdb.summaries import model as sentence_model
from tdtdb.text import tokens
from tdtdb.topics import model as topic_model

_TEXT = ("tokeniser", "stemmer")


def current(settings: Settings) -> dict[str, str]:
    """The version of each component that these settings use."""
    versions = {"tokeniser": str(tokens.VERSION), "stemmer": Stemmer.version()}
    if settings.is_learned:
        versions["topic model"] = version_of(topic_model.WEIGHTS)
        versions["translation model"] = version_of(translation.WEIGHTS)
    if settings.summaries == "on" and settings.useful == "learned":
        versions["sentence model"] = version_of(sentence_model.WEIGHTS)
    if settings.summaries == "on":
        versions["editing model"] = version_of(linear.WEIGHTS)
    return versions


def stored(store: Store) -> dict[str, str]:
    return {row["name"]: row["version"] for row in store.rows("pipeline/components")}


def has_other_terms(store: Store) -> bool:
    """Whether another tokeniser counted the stored terms, so that new ones would not match them."""
    return stored(store).get("tokeniser", str(tokens.VERSION)) != str(tokens.VERSION)


def record_tokeniser(store: Store) -> None:
    """It has counted every window."""
    versions = {name: version for name, version in current(store.settings()).items() if name in _TEXT}
    store.append(
        "components",
        pa.table({"name": list(versions), "version": list(versions.values()), "since_batch": [1] * len(versions)}),
    )


def record(store: Store, settings: Settings, batch: int, notify: Callable[[str], None]) -> None:
    """Note what is new from this window on. Earlier decisions stand."""
    known = stored(store)
    changed = {name: version for name, version in current(settings).items() if known.get(name) != version}
    for name in sorted(changed.keys() & known.keys()):
        notify(
            f"the {name} has changed from {known[name]} to {changed[name]}, and is used from now on; "
            "`tdtdb rebuild` applies it to earlier stories too"
        )
    rows = {"name": list(changed), "version": list(changed.values()), "since_batch": [batch] * len(changed)}
    store.append("components", pa.table(rows))
