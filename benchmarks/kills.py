"""Kills an ingest at random moments, and checks that the same command then ends with the rows of an unbroken run.

usage: python -m benchmarks.kills [--rounds 200] [--seed 0] [--days 300]
"""

import argparse
import json
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tdtdb
from benchmarks.made_up import stream

VIEWS = "stories topics sentences term_counts background similarities moves redirects files rejects versions settings"


def rows(path: Path, views: str = VIEWS) -> dict[str, list[dict[str, Any]]]:
    db = tdtdb.open(path)
    return {view: db.sql(f"from {view} order by all").to_pylist() for view in views.split()}


def kill_and_resume(folder: Path, rounds: int, seed: int, days: int) -> Counter[str]:
    """How many kills left each state. Raises at the first difference."""
    news, path = folder / "news.jsonl", folder / "news.duckdb"
    news.write_text("".join(json.dumps(story) + "\n" for story in stream(days, 10)) + "a broken line\n")
    command = [sys.executable, "-m", "tdtdb", "ingest", str(path), str(news)]
    start = time.monotonic()
    subprocess.run(command, check=True, capture_output=True)
    seconds, unbroken, chance = time.monotonic() - start, rows(path), random.Random(seed)
    states: Counter[str] = Counter()
    while states.total() < rounds:
        path.unlink()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as run:
            time.sleep(moment := chance.uniform(0.25, 1) * seconds)  # before that, Python is only starting
            run.kill()
        if run.returncode == 0:  # it had finished, so that was no kill
            seconds = moment
            continue
        states[_state(path)] += 1
        tdtdb.open(path).ingest(news)
        if rows(path) != unbroken or not all(tdtdb.open(path).check()["ok"].to_pylist()):
            raise AssertionError(f"the run resumed after kill {states.total()} differs from an unbroken one")
    return states


def _state(path: Path) -> str:
    if not path.exists():
        return "no database yet"
    db = tdtdb.open(path)
    if not all(db.check()["ok"].to_pylist()):
        raise AssertionError("a kill left a database that fails its check")
    status = db.status()
    if status.pending:
        return "some windows decided" if status.stories else "all windows pending"
    return "all decided" if status.stories else "nothing stored yet"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--days", type=int, default=300, help="enough for several commits")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        states = kill_and_resume(Path(folder), arguments.rounds, arguments.seed, arguments.days)
    print(f"All {states.total()} resumed runs were identical, and passed `check`. The kills left: {dict(states)}")


if __name__ == "__main__":
    main()
