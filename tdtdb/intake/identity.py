"""What makes a row the same as another: its id, its address and its fingerprint."""

from hashlib import sha256

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

ROW_NUMBER = r"\d{1,5}"  # an id like this may count the rows of a file, and start again in the next
NEAR_DAYS = 7  # dates further apart count against two rows' being one story


def hashed(*columns: pa.Array | pa.ChunkedArray) -> pa.Array:
    """A 64-bit hash of each row of some text columns. These are stored, so the function must never change."""
    joined = pc.binary_join_element_wise(*columns, "\x1f", null_handling="replace").cast(pa.binary())
    return pa.array(np.frombuffer(b"".join([sha256(row).digest()[:8] for row in joined.to_pylist()]), "<i8"))


def as_hex(number: int) -> str:
    return f"{number % 2**64:016x}"


def identified(stories: pa.Table, file: pa.Array) -> pa.Table:
    """Rows as `inputs` gives them, in the columns of `_store.versions` from `fingerprint` to `part_start`."""
    ids, address = stories["id"], stories["address"]
    are_parts = "part_of" in stories.column_names
    address_hash = pa.nulls(len(stories), pa.int64())
    if address.null_count < len(stories):
        address_hash = pc.if_else(address.is_valid(), hashed(address), None)
    if ids.null_count:
        content = hashed(stories["published"].cast(pa.string()), stories["source"], stories["title"], stories["text"])
        ids = pc.coalesce(ids, pa.array(map(as_hex, pc.coalesce(address_hash, content).to_pylist()), pa.string()))
    split = stories["sentences"].combine_chunks()
    lengths = pa.ListArray.from_arrays(
        pc.subtract(split.offsets, split.offsets[0]), pc.utf8_length(split.flatten()), mask=split.is_null()
    )
    return pa.table(
        {
            "fingerprint": hashed(ids, stories["title"], stories["text"]),
            "id_hash": hashed(ids),
            "address_hash": address_hash,
            "id": ids,
            "id_given": np.zeros(len(stories), bool) if are_parts else stories["id"].is_valid(),
            "contested": np.zeros(len(stories), bool),
            **{name: stories[name] for name in ("published", "title", "text")},
            "sentence_lengths": lengths,
            **{name: stories[name] for name in ("source", "url", "topic", "extra")},
            "file": file,
            "line": stories["line"],
            "updated": stories["updated"],
            "image": stories["image"],
            "part_of": stories["part_of"] if are_parts else pa.nulls(len(stories), pa.string()),
            "part_start": stories["part_start"] if are_parts else pa.nulls(len(stories), pa.int32()),
        }
    )
