import tdtdb
from benchmarks.kills import rows
from benchmarks.made_up import stream
from tests.inputs import writers
from tests.inputs.writers import save
from tests.support import write_jsonl


def test_small_files_read_together_give_the_rows_of_each_alone(tmp_path, monkeypatch):
    stories = stream(1, 6)
    for number, story in enumerate(stories[:4]):
        write_jsonl(
            save(tmp_path, f"in/{number}.jsonl", ""), [story, story | {"title": "", "text": ""}][: 1 + number % 2]
        )
    files = {
        "broken.jsonl": writers.json_lines(stories[4:5]) + "{broken\n",
        "one.parquet": writers.parquet(stories[5:]),
        "2024-01-02.txt": "Harbour reopens\nThe harbour reopened.",
        "2024-01-03.txt": "Bridge shuts\nThe bridge was shut.",
        "undated.txt": "Otter seen\nAn otter was seen.",
        "day-first.csv": "date,title\n13/01/2024,Mill burns\n",
        "month-first.csv": "date,title\n01/14/2024,Bell stolen\n",
        "notes.csv": "date,title,gist\n2024-01-05,Mill sold,A miller from Harl has bought the old mill.\n",
        "no-story.json": '{"visits": 3}',
    }
    for name, content in files.items():
        save(tmp_path, f"in/{name}", content)
    together = tdtdb.open(tmp_path / "together.duckdb").ingest(tmp_path / "in")
    monkeypatch.setattr("tdtdb.intake.delivery._TINY_FILE", 0)
    assert tdtdb.open(tmp_path / "alone.duckdb").ingest(tmp_path / "in") == together
    assert rows(tmp_path / "alone.duckdb") == rows(tmp_path / "together.duckdb")
    assert (together.added, together.rejected, len(together.refused)) == (11, 4, 1)
    assert ["--column text=gist" in hint for hint in together.hints] == [True]
