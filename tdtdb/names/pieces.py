"""The pieces of the stories in one language, taken from the batch's one tokenisation."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Ints
from tdtdb.text.tokens import Tokens


@dataclass(frozen=True)
class Pieces:
    spellings: pa.Array  # the distinct ones, with the space after them
    spelling: Ints  # of every piece in order
    is_aside: Bools  # likewise
    stories: Ints  # their places in the batch
    starts: Ints  # where each story's pieces start, and the last one's end
    body_starts: Ints

    @classmethod
    def of(cls, tokens: Tokens, titles: pa.Array, is_aside: Bools, code: str) -> Pieces:
        """`is_aside` has a value for each token."""
        is_own, sizes = np.asarray(pc.equal(tokens.languages, code)), np.diff(tokens.starts)
        aside = np.zeros(len(tokens.pieces), bool)
        aside[tokens.origins[is_aside]] = True
        title_ends = tokens.text_offsets[:-1] + pc.binary_length(titles).fill_null(0).to_numpy()
        title_sizes = tokens.offsets.searchsorted(title_ends) - tokens.starts[:-1]
        starts = np.append(0, sizes[is_own].cumsum())
        stories = np.flatnonzero(is_own), starts, starts[:-1] + title_sizes[is_own]
        if is_own.all():
            return cls(tokens.spellings, tokens.pieces, aside, *stories)
        own = is_own.repeat(sizes)
        used = pa.array(tokens.pieces[own]).dictionary_encode()
        return cls(tokens.spellings.take(used.dictionary), used.indices.to_numpy(), aside[own], *stories)

    def texts(self) -> list[tuple[str, str]]:
        """The title and the body of each story, without asides."""
        bounds = np.append(np.column_stack([self.starts[:-1], self.body_starts]), self.starts[-1])
        kept = np.flatnonzero(~self.is_aside)
        parts = pa.ListArray.from_arrays(
            kept.searchsorted(bounds).astype(np.int32), self.spellings.take(self.spelling[kept])
        )
        texts = pc.ascii_trim_whitespace(pc.binary_join(parts, "")).to_pylist()
        return list(zip(texts[::2], texts[1::2], strict=True))
