import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tdtdb.errors import InputError
from tdtdb.evaluation.labels import read_event_labels, read_topic_labels


@pytest.fixture
def write(tmp_path):
    def write(content):
        path = tmp_path / "labels [1]"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def pairs(labels):
    return list(zip(labels.story, labels.topic, strict=True))


@pytest.mark.parametrize(
    "content",
    [
        "id,topic\n007,NA\n1e5,01\n007,NA\nunjudged,\n",
        "\ufeff\r\n Topic ;ID;note\r\nNA;007;a, b, c\r\n;;\r\n01;1e5\r\n",
        "ID\tTOPIC\n007\tNA\n\n1e5\t01".encode("utf-16"),
        '\ufeff{"ID": "007", "topic": "NA"}\n\n{"id": 1e5, "topic": ["01"]}\n{"id": "x", "topic": null}',
    ],
)
def test_ids_and_topics_stay_as_typed(write, content):
    labels = read_topic_labels(write(content))
    assert pairs(labels) == [("007", "NA"), ("1e5", "01")]
    assert not labels.exhaustive


def test_numbers_in_parquet_and_arrow_become_text(tmp_path):
    table = pa.table({"Id": [7, 8, 9], "topic": [1.0, float("nan"), 0.0]})
    pq.write_table(table, tmp_path / "labels.parquet")
    assert pairs(read_topic_labels(tmp_path / "labels.parquet")) == [("7", "1"), ("9", "0")]
    assert pairs(read_topic_labels(table)) == [("7", "1"), ("9", "0")]


def test_a_relevance_file_keeps_brief_mentions_apart_and_drops_rejections(write):
    content = """<TOPICSET annot_type=topic_relevance>
        <ONTOPIC topicid=20001 level=YES docno=TLW.01 fileid=19980212 comments=NO>
        <ONTOPIC docno="TLW.01" topicid="20002" level="BRIEF" comments="level=YES, perhaps">
        <ontopic topicid=20002 level=yes docno=TLW.02>
        <ONTOPIC topicid=20002 level=NO docno=TLW.03>
    </TOPICSET>"""
    labels = read_topic_labels(write(content))
    assert pairs(labels) == [("TLW.01", "20001"), ("TLW.01", "20002"), ("TLW.02", "20002")]
    assert labels.brief.tolist() == [False, True, False]
    assert labels.exhaustive


@pytest.mark.parametrize(
    "content",
    [
        "id,position,events\n007,0,a;b\n007,1,\n",
        "id,position,events\n007,0,a\n007,0,b\n007,1\n",
        'id;position;events\n007;0;"[""a"", ""b""]"\n007;1;[]\n',
        "id\tposition\tevents\n007\t0\t['a', 'b']\n007\t1\t[]\n",
        '{"id": "007", "position": 0, "events": ["a", "b"]}\n{"id": "007", "position": 1, "events": []}',
    ],
)
def test_events_may_be_lists_text_or_repeated_rows(write, content):
    assert read_event_labels(write(content)).events == {("007", 0): ("a", "b"), ("007", 1): ()}


@pytest.mark.parametrize(
    ("read", "content", "words"),
    [
        (read_topic_labels, "", "no labels"),
        (read_topic_labels, "id,topic\n", "no labels"),
        (read_topic_labels, "id,cluster\n1,2\n", "no 'topic' among 'id', 'cluster'"),
        (read_topic_labels, "id,topic\n1,a\n,b\n", "line 3: the story's id is missing"),
        (read_topic_labels, "id,topic\n1,fire, Tarnwick\n", "line 2 has more values"),
        (read_topic_labels, 'id,topic\n1,"a\n2,b\n', "cannot read"),
        (read_topic_labels, '{"id": 1, "topic": 2}\n{"id": ', "line 2: not a JSON object"),
        (read_topic_labels, b"PAR1 cut short", "cannot read"),
        (read_topic_labels, b"\x89PNG\r\n\xff", "UTF-8"),
        (read_topic_labels, "<ONTOPIC topicid=1 level=MAYBE docno=a>", "YES, BRIEF or NO"),
        (read_event_labels, "id,position,events\na,-1,x\n", "line 2: the position is '-1'"),
        (read_event_labels, "id,topic\na,x\n", "no 'position'"),
    ],
)
def test_a_bad_file_gets_one_line_that_names_it(write, read, content, words):
    with pytest.raises(InputError, match=words) as caught:
        read(write(content))
    assert "labels [1]" in str(caught.value)
    assert "\n" not in str(caught.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv: cannot read"):
        read_topic_labels(tmp_path / "absent.csv")
