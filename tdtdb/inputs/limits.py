"""Limits, set well above real news, that keep memory bounded."""

STORY_BYTES = 5_000_000
TRANSCRIPT_BYTES = 64_000_000  # of the text of a row that is cut into stories
PART_BYTES = 1_000_000  # of the text of one of those
ROW_CHARACTERS = 64_000_000  # one line or row before parsing; escapes can make it several times its story
WHOLE_FILE_BYTES = 1_000_000_000  # for formats that cannot be streamed, after decompression
PACKING = 100  # past that size, how many times its own a compressed file may unpack to; news packs 3 to 20 times
SHEET_CELLS = 30_000_000
DEPTH = 100
RAW_BYTES = 1000  # what a reject keeps of an oversized row

CHUNK_ROWS = 4096
CHUNK_BYTES = 16_000_000
ARROW_ROWS = 256  # rows decoded at a time; few, since their size is known only afterwards

TOO_LARGE = f"larger than the limit of {STORY_BYTES // 1_000_000} MB a story"
TRANSCRIPT_TOO_LARGE = f"larger than the limit of {TRANSCRIPT_BYTES // 1_000_000} MB a transcript"
TOO_DEEP = f"nested deeper than the limit of {DEPTH} levels"
FILE_TOO_LARGE = (
    f"larger than the limit of {WHOLE_FILE_BYTES // 1_000_000_000} GB for a format that is read whole; "
    "split it, or save it as JSON Lines, CSV or Parquet"
)
PACKED_TOO_FAR = (
    f"unpacks past the limit of {WHOLE_FILE_BYTES // 1_000_000_000} GB and {PACKING} times its own size; "
    "if it is news, unpack it first"
)


def unpacked_bytes(packed_bytes: int) -> int:
    return max(WHOLE_FILE_BYTES, PACKING * packed_bytes)
