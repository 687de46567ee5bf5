"""Times whole processes beside the peers, and every verb on a small and a large database.

usage: python -m benchmarks.speed DATA [--only PART...] [--days 300] [--repeats 3] [--keep FOLDER]

DATA holds stories.parquet in wire/, reuters/ and world/. A figure is the best of the repeats. Unix only.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

import tdtdb
from benchmarks.speed_streams import write_stream
from benchmarks.tables import heading, row

TOPICS_ONLY = ("--set", "summaries=off")


@dataclass
class Bench:
    data: Path
    folder: Path
    days: int
    repeats: int
    peak: int = 0  # the most memory of any tdtdb process so far, in kB

    @property
    def wire(self) -> pa.Table:
        return pq.read_table(self.data / "wire" / "stories.parquet")

    @property
    def scratch(self) -> Path:
        return self.folder / "scratch.duckdb"

    def python(self, *words: Any) -> float:
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *map(str, words)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"{words} failed: {process.communicate()[1].decode()}")
        if "tdtdb" in words:
            self.peak = max(self.peak, usage.ru_maxrss)
        return time.perf_counter() - start

    def best(self, *words: Any, before: Callable[[], Any] = lambda: None) -> float:
        return min((before(), self.python(*words))[1] for _ in range(self.repeats))

    def ingest(self, file: Path, *options: str, onto: Path | None = None) -> float:
        def reset() -> None:
            self.scratch.unlink(missing_ok=True)
            if onto:
                shutil.copy(onto, self.scratch)
                os.sync()

        return self.best("-m", "tdtdb", "ingest", self.scratch, file, *options, before=reset)

    def stream(self, start: int, end: int, per_day: int = 1000) -> Path:
        return write_stream(self.wire, self.folder / "stream.parquet", start, end, per_day)

    def history(self, days: int) -> Path:
        """A database of so many days of 1,000 stories."""
        path = self.folder / f"{days}-days.duckdb"
        if not path.exists():
            self.python("-m", "tdtdb", "ingest", path, self.stream(0, 1000 * days))
        return path


def peers(bench: Bench) -> None:
    heading("Stream", "scikit-learn", "twembeddings", "Topics only", "With summaries", "File / text")
    for name in ("wire", "reuters", "world"):
        file = bench.data / name / "stories.parquet"
        theirs = [bench.best("-m", "benchmarks.speed_peers", peer, file) for peer in ("scikit-learn", "twembeddings")]
        ours = [bench.ingest(file, *options) for options in (TOPICS_ONLY, ())]
        texts = tdtdb.open(bench.scratch).sql("select sum(strlen(concat(title, text)))::bigint from stories")
        ratios = (f"{seconds:.1f} s ({min(theirs) / seconds:.2f}×)" for seconds in ours)
        row(name, *(f"{s:.1f} s" for s in theirs), *ratios, f"{bench.scratch.stat().st_size / texts[0][0].as_py():.2f}")


def growth(bench: Bench) -> None:
    def compare(what: str, base: float, other: float) -> None:
        row(what, f"{base:.2f} s", f"{other:.2f} s", f"{other / base:.2f}")

    def next_day(days: int) -> float:
        """Always the same stories, whatever came before them."""
        history, stories = bench.history(days), pq.read_table(bench.stream(1000 * days, 1000 * days + 1000))
        same = pq.read_table(bench.stream(1000 * len(bench.wire), 1000 * len(bench.wire) + 1000))
        pq.write_table(same.set_column(1, "date", stories["date"]), bench.folder / "day.parquet")
        return bench.ingest(bench.folder / "day.parquet", onto=history)

    def one_topic(size: int) -> float:
        stories = bench.wire[:size]
        pq.write_table(stories.append_column("one", pa.repeat("one", size)), bench.folder / "one.parquet")
        seconds = bench.ingest(bench.folder / "one.parquet", "--topic-column", "one")
        return seconds / tdtdb.open(bench.scratch).sql("select count(*) from sentences")[0][0].as_py() * 100_000

    heading("Work", "First", "Second", "Ratio")
    compare(f"One more day of 1,000 stories, after 30 days and after {bench.days}", next_day(30), next_day(bench.days))
    thin, thick = (bench.ingest(bench.stream(0, 30_000, per_day)) / 30 for per_day in (1000, 10_000))
    compare("1,000 of 30,000 stories, at 1,000 and at 10,000 a day", thin, thick)
    compare("100,000 sentences, in one topic of 1,000 stories and of 10,000", one_topic(1000), one_topic(10_000))
    reuters = bench.data / "reuters" / "stories.parquet"
    one, many = _as_files(pq.read_table(reuters)[:20_000], bench.folder)
    compare(
        "Topics of 20,000 stories, in one file and in a file each",
        *(bench.ingest(x, *TOPICS_ONLY) for x in (one, many)),
    )
    presets = (bench.ingest(reuters, *TOPICS_ONLY, "--preset", preset) for preset in ("default", "paper"))
    compare("Topics of reuters, under `default` and under `paper`", *presets)
    print(f"\nThe peak memory of any run was {bench.peak / 2**20:.2f} GiB.")


def _as_files(stories: pa.Table, folder: Path) -> tuple[Path, Path]:
    lines = [json.dumps(story, default=str) + "\n" for story in stories.to_pylist()]
    (one := folder / "one.jsonl").write_text("".join(lines))
    (many := folder / "many").mkdir(exist_ok=True)
    for number, line in enumerate(lines):
        (many / f"{number}.json").write_text(line)
    return one, many


def verbs(bench: Bench) -> None:
    floor = bench.best("-c", "import duckdb, pyarrow, numpy")
    small, large = (_verbs(bench, days) for days in (1, bench.days))
    heading("Verb", "Command, small", "API, small", "Command, large", "API, large", "Large command / imports")
    for verb in small:
        row(verb, *(f"{s:.2f} s" for s in (*small[verb], *large[verb])), f"{large[verb][0] / floor:.1f}")
    print(f"\nSmall is 1,000 stories and large {1000 * bench.days:,}. The imports alone take {floor:.2f} s.")


def _verbs(bench: Bench, days: int) -> dict[str, tuple[float, float]]:
    shutil.copy(bench.history(days), bench.scratch)
    os.sync()
    db, last, out = tdtdb.open(bench.scratch), 1000 * days, bench.folder / "out"
    topics, times = iter(db.topics(limit=20)["id"].to_pylist()), {}
    pq.write_table(db.sql("select id, topic from stories limit 1000"), labels := bench.folder / "labels.parquet")

    def both(verb: str, given: Callable[[], list[Any]] = list, repeats: int = bench.repeats, **named: Any) -> None:
        options = [word for key, value in named.items() for word in (f"--{key}", value)]
        command = min(bench.python("-m", "tdtdb", verb, db.path, *given(), *options) for _ in range(repeats))
        arguments, start = given(), time.perf_counter()
        getattr(db, verb)(*arguments, **named)
        times[verb] = command, time.perf_counter() - start

    largest, tens, story = next(topics), iter(range(last, last + 1000, 10)), str(last - 500)
    for verb in ("status", "digest"):
        both(verb)
    both("topics", search=(name := db.names(limit=20)["name"][-1].as_py()), limit=50)
    both("timeline", search=name)
    times["topics --search"] = times.pop("topics")
    for verb in ("topics", "storylines", "names"):
        both(verb, limit=50)
    both("topic", lambda: [largest])
    both("sql", lambda: ["select source, count(*) from stories group by all"])
    both("explain", lambda: [story])
    both("link", lambda: [story, "5"])
    both("track", lambda: [story])
    both("evaluate", topics=labels)
    both("report", lambda: [out.with_suffix(".html")], 1)
    both("export", lambda: [out], 1)
    both("check", repeats=1)
    both("ingest", lambda: [bench.stream(start := next(tens), start + 10)])
    times["digest of the whole history"] = times.pop("digest")
    both("digest")
    both("merge", lambda: [next(topics), largest])
    both("forget", repeats=1, id=story)
    return times


def main() -> None:
    parts = {part.__name__: part for part in (peers, growth, verbs)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--days", type=int, default=300)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="a folder in which the large databases are kept, and found again")
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        bench = Bench(given.data, given.keep or Path(folder), given.days, given.repeats)
        for name in given.only:
            parts[name](bench)


if __name__ == "__main__":
    main()
