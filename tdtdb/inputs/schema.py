"""What every format is read into."""

from dataclasses import dataclass

import pyarrow as pa

SCHEMA = pa.schema(
    [
        ("line", pa.int64()),  # the line, row or item of the file, from 1
        ("id", pa.string()),
        ("published", pa.timestamp("us")),  # UTC
        ("updated", pa.timestamp("us")),
        ("title", pa.string()),
        ("text", pa.string()),
        ("source", pa.string()),
        ("url", pa.string()),
        ("address", pa.string()),  # the URL in canonical form
        ("image", pa.string()),
        ("sentences", pa.list_(pa.string())),  # only if the body came split; text is then the items, one a line
        ("cue_times", pa.list_(pa.int64())),  # of subtitles, whose `sentences` are cues: milliseconds from the date
        ("topic", pa.string()),
        ("extra", pa.string()),  # the other columns, as a JSON object
    ]
)

# The last three are null where the row does not give them, or could not be taken apart.
REJECTS = pa.schema(
    [
        ("line", pa.int64()),
        ("reason", pa.string()),
        ("raw", pa.string()),
        *map(SCHEMA.field, ("id", "source", "published")),
    ]
)


@dataclass(frozen=True)
class Rows:
    """A run of consecutive rows: those that are stories (SCHEMA) and those left out (REJECTS)."""

    stories: pa.Table
    rejects: pa.Table
    hints: tuple[str, ...] = ()  # what may have been misread in the file so far, and the option that mends it
