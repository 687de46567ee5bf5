"""Makes a labelled stream of English events that draw many stories for many days, which no public stream has.

usage: python -m training.events DATA FOLDER

DATA holds the corpora trec_ts and timeline17. It takes samples of several sizes from the first weeks of each event, and
dates them again so that the events overlap.
"""

import sys
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

_EVENTS = """
WITH stories AS (
    FROM read_parquet($data || '/trec_ts/stories.parquet')
    WHERE len(sentences) > 1
        AND id IN (SELECT id FROM read_parquet($data || '/trec_ts/events.parquet') WHERE events <> [])
    QUALIFY row_number() OVER (PARTITION BY topic ORDER BY id) <= 5 + hash(topic) % 120
    UNION ALL BY NAME
    FROM read_parquet($data || '/timeline17/stories.parquet')
    WHERE topic IN ('haiti', 'egypt') OR topic = 'bpoil' AND date BETWEEN '2010-04-20' AND '2010-05-08'
        OR topic = 'h1n1' AND date BETWEEN '2009-04-23' AND '2009-05-08'
    QUALIFY row_number() OVER (PARTITION BY topic ORDER BY id) <= 80
)
SELECT id, topic, array_to_string(sentences, ' ') AS text,
    TIMESTAMP '2020-01-01' + (date - min(date) OVER (PARTITION BY topic)) + to_days((hash(topic) % 30)::INTEGER) AS date
FROM stories
ORDER BY id
"""


def main(data: str, folder: str) -> None:
    stories = pa.table(duckdb.sql(_EVENTS, params={"data": data}))
    Path(folder).mkdir(parents=True, exist_ok=True)
    pq.write_table(stories.drop_columns("topic"), Path(folder, "stories.parquet"))
    pq.write_table(stories.select(["id", "topic"]), Path(folder, "labels.parquet"))


if __name__ == "__main__":
    main(*sys.argv[1:])
