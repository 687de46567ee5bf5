"""The demo's rows, pinned. After a change that is meant to alter them: python -m tests.engine.test_pinned"""

from pathlib import Path
from tempfile import TemporaryDirectory

import tdtdb
from tests.conftest import DEMO_DAYS
from tests.support import column

PINNED = Path(__file__).with_name("pinned.txt")
ROWS = """
select concat_ws(' ', id, 'topic', s.topic, 'copies ' || copy_of, 'tells',
    string_agg(position, ' ' order by position) filter (selected))
from stories s join sentences on story = id group by id, s.topic, copy_of, arrival order by arrival
"""


def test_the_demo_gives_its_pinned_rows(demo):
    assert column(demo, ROWS) == PINNED.read_text().splitlines()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        db = tdtdb.open(Path(folder, "demo.duckdb"))
        db.ingest(DEMO_DAYS)
        PINNED.write_text("".join(f"{row}\n" for row in column(db, ROWS)))
