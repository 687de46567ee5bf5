"""The stems of terms, by their numbers. Only links across languages need them."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Ints
from tdtdb.storage.store import Store


@dataclass
class Stems:
    store: Store | None = None
    last_stored: int = 0
    newer: list[pa.Array] = field(default_factory=list)  # of the terms after that one, in order

    def __call__(self, terms: Ints) -> pa.Array:
        distinct, at = np.unique(terms, return_inverse=True)
        stored = distinct.searchsorted(self.last_stored, "right")
        found = pa.chunked_array(self.newer, pa.string()).take(distinct[stored:] - self.last_stored - 1).chunks
        if stored and self.store:
            found = self.store.run("loading/stems", wanted=pa.table({"term": distinct[:stored]}))["stem"].chunks + found
        return pa.concat_arrays(found).take(at)
