import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import tdtdb
from benchmarks.made_up import stream
from tests.support import start

LATE = {"id": "late", "date": "2025-02-01", "text": "A zeppelin landed in the market square of Wexcombe on Saturday."}
FERRY = "At least four people died when the ferry Marigold capsized in Kelmouth Sound on Monday, the coastguard said."
STORIES = stream(3, 12)


def names(digest):
    return list(zip(digest["story"].to_pylist(), digest["position"].to_pylist(), strict=True))


def all_told(db, **filters):
    return names(db.digest(since="2000-01-01", words=0, **filters))


filters = st.fixed_dictionaries(
    {},
    optional={
        "where": st.sampled_from(["size >= 4", "source <> 'Beacon'", "not is_first"]),
        "search": st.sampled_from([story["title"].split()[-1] for story in STORIES[::9]]),
    },
)


@settings(max_examples=3, deadline=None, derandomize=True, database=None, phases=[Phase.generate])
@given(st.lists(filters, min_size=2, max_size=2, unique_by=str), st.lists(st.integers(0, 90), min_size=6, max_size=6))
def test_each_sentence_is_delivered_exactly_once(readers, limits):
    with TemporaryDirectory() as folder:
        db, delivered = tdtdb.open(Path(folder, "news.duckdb")), [[], []]
        for day in range(3):
            db.ingest(STORIES[12 * day : 12 * day + 12])
            for got, reader in zip(delivered, readers, strict=True):
                got += names(db.digest(unread=True, words=limits.pop(), **reader))
        for got, reader in zip(delivered, readers, strict=True):
            words = 100
            while more := names(db.digest(unread=True, words=words, **reader)):
                got += more
                words *= 2
            assert Counter(got) == Counter(all_told(db, **reader))


def test_new_sentences_come_first_and_older_ones_fill_the_room(demo):
    demo.digest(unread=True, words=1)
    demo.ingest([LATE])
    stories = demo.digest(unread=True, words=120)["story"].to_pylist()
    assert stories[0] == "late"
    assert len(stories) > 1


def test_mark_read_clears_the_backlog_of_its_own_filters(demo, cli):
    assert "--mark-read clears them" in cli("digest", demo.path, "--unread", "--words", 50).out
    cli("digest", demo.path, "--mark-read")
    demo.digest(mark_read=True, search="comet")
    assert [len(demo.digest(unread=True, search=words)) > 0 for words in (None, "comet", "ferry")] == [
        False,
        False,
        True,
    ]
    demo.ingest([LATE])
    assert demo.digest(unread=True)["story"].to_pylist() == ["late"]


def test_a_topic_that_grows_into_a_filter_is_told(db):
    db.ingest([{"id": 0, "date": "2025-03-03", "text": FERRY}])
    assert len(db.digest(unread=True, mark_read=True, where="size >= 3")) == 0
    db.ingest([{"id": n, "date": "2025-03-04", "text": FERRY} for n in (1, 2)])
    assert db.digest(unread=True, where="size >= 3")["text"].to_pylist() == [FERRY]


def test_case_and_spacing_make_no_new_reader(demo):
    assert len(demo.digest(unread=True, search="ferry marigold", where="source <> 'x'")) > 0
    assert len(demo.digest(unread=True, search=" Marigold  FERRY", where="SOURCE<>'x'")) == 0
    assert len(demo.digest(unread=True, search="ferry marigold", where="source <> 'X'")) > 0


def test_what_could_not_be_delivered_stays_unread(demo):
    def send(told):
        raise ConnectionError

    with pytest.raises(ConnectionError):
        demo.digest(unread=True, deliver=send)
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "tdtdb", "digest", demo.path, "--unread"]
        assert subprocess.run(command, stdout=full, stderr=subprocess.DEVNULL).returncode == 1
    with start("digest", demo.path, "--unread") as run:
        run.stdout.close()
    assert names(demo.digest(unread=True)) == all_told(demo)


def test_threads_share_the_sentences_beside_an_ingest(demo):
    with ThreadPoolExecutor(4) as threads:
        ingest = threads.submit(demo.ingest, STORIES)
        parts = list(threads.map(lambda _: names(demo.digest(unread=True, words=60)), range(12)))
    assert ingest.result().added == len(STORIES)
    parts.append(names(demo.digest(unread=True)))
    assert Counter(name for part in parts for name in part) == Counter(all_told(demo))
