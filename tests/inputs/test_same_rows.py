import gzip
import tempfile
from datetime import datetime
from functools import partial
from pathlib import Path

import pyarrow as pa
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.inputs import writers
from tests.inputs.writers import save, stories

FORMATS = {
    "news.jsonl": writers.json_lines,
    "news.json": writers.json_array,
    "page.json": writers.json_wrapper,
    "news.csv": writers.delimited,
    "semicolons.csv": partial(writers.delimited, delimiter=";"),
    "news.tsv": partial(writers.delimited, delimiter="\t"),
    "news.parquet": writers.parquet,
    "news.xlsx": writers.xlsx,
    "news.rss": writers.rss,
    "news.atom": writers.atom,
    "news.sgm": writers.sgml,
}
WORDS = ["ferry", "Café", "新闻", '"quoted"', 'a 12" pipe', "a, b; c", "x < y & z", "<ARV>", "None", "007", "\\", "🚢"]

line = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(" ".join)
story = st.fixed_dictionaries(
    {
        "id": st.sampled_from(["007", "1e5", "no", "NA", "null", "a-1"]),
        "date": st.datetimes(datetime(1965, 1, 1), datetime(2024, 1, 1)).map(lambda at: at.replace(microsecond=0)),
        "title": line,
        "text": st.lists(line, min_size=1, max_size=3).map("\n".join),
        "source": st.sampled_from(["The Orrin Ledger", "Harker & Pole", "青岚晚报"]),
        "url": st.sampled_from(["https://example.org/a", "https://example.org/b?p=1&q=2"]),
    }
)


@settings(max_examples=25, deadline=None, derandomize=True, database=None, phases=[Phase.generate])
@given(st.lists(story, min_size=1, max_size=4), st.booleans())
def test_one_stream_gives_the_same_rows_in_every_format(stream, zipped):
    expected = [{"published" if name == "date" else name: value for name, value in one.items()} for one in stream]
    with tempfile.TemporaryDirectory() as folder:
        inputs = {"dicts": stream, "table": pa.Table.from_pylist(stream)}
        for name, write in FORMATS.items():
            inputs[name] = path = save(Path(folder), name, write(stream))
            if zipped:
                inputs[name] = save(Path(folder), f"{name}.gz", gzip.compress(path.read_bytes()))
        for name, source in inputs.items():
            found = stories(source, encoding="utf-8")
            assert [{field: row[field] for field in expected[0]} for row in found] == expected, name
            assert [row["extra"] for row in found] == [None] * len(stream), name
