"""One function for each command. It gives the exit status, or None for 0."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from tdtdb.cells import counted, stories
from tdtdb.cli import printing
from tdtdb.cli.progress import note, progress_bar
from tdtdb.database import Database
from tdtdb.errors import InputError, TdtdbError, UsageError
from tdtdb.output import digests
from tdtdb.output.terminal import Terminal

_TABLE_ROWS = 50


def demo(given: Namespace) -> None:
    from importlib.resources import files
    from tempfile import TemporaryDirectory

    from tdtdb.storage.access import exists

    if given.db and exists(Path(given.db)):
        raise TdtdbError(
            f"{given.db} exists already, and the demo's fictional news must not mix with it; give a new name"
        )
    terminal = Terminal(sys.stdout)
    with TemporaryDirectory() as folder:
        db = Database(given.db or Path(folder, "demo.duckdb"))
        for day in sorted(Path(str(files("tdtdb.demo"))).glob("*.jsonl")):
            terminal.line(f"== {day.stem} ==", "bold")
            printing.ingested(db.ingest(day), "table")
            terminal.line()
            digests.to_terminal(db.digest(), terminal)
    further = f"Try: tdtdb topics {given.db}" if given.db else "To keep it and look further: tdtdb demo demo.duckdb"
    terminal.line(f"This news is fictional and model-written. {further}")


def ingest(given: Namespace) -> int:
    reading = _options(given, "topic_column", "timezone", "date_order", "encoding", "segment")
    reading["columns"] = dict(given.column)
    if given.dry_run:
        return _dry_run(given, reading)
    with _working(given) as db:
        done = db.ingest(
            given.paths or None, settings=dict(given.set), **_options(given, "preset", "scheduler"), **reading
        )
    for message in (*done.refused, *done.hints):
        note(f"tdtdb: {message}")
    if done.read or done.rejected or done.added or not done.refused:
        printing.ingested(done, given.format)
    return 1 if done.refused else 0


def digest(given: Namespace) -> None:
    def write(told: pa.Table) -> None:
        if given.format == "table":
            digests.to_terminal(told, Terminal(sys.stdout))
        elif given.format in ("markdown", "atom"):
            sys.stdout.write(digests.as_document(told, given.format, Path(given.db).stem))
        else:
            printing.rows(told, given.format)
            if closing := digests.closing_note(told):
                note(closing)
        sys.stdout.flush()

    options = _options(given, "unread", "mark_read", "since", "until", "topic", "search", "where", "watch", "words")
    _open(given).digest(**options, language=given.language, deliver=write)


def topics(given: Namespace) -> None:
    found = _open(given).topics(**_options(given, "search", "where", "trending"), limit=_limit(given))
    columns = "id size about matching recent usual rise first_seen last_seen label terms"
    _listing(found, columns, found.schema.metadata[b"topics_left_out"], "topic", given)


def storylines(given: Namespace) -> None:
    found = _open(given).storylines(**_options(given, "search", "where"), limit=_limit(given))
    columns = "id topics size first_seen last_seen label"
    _listing(found, columns, found.schema.metadata[b"left_out"], "storyline", given)


def names(given: Namespace) -> None:
    found = _open(given).names(**_options(given, "since", "until", "search", "where", "trending"), limit=_limit(given))
    columns = "name kind stories topics recent usual rise first_seen last_seen"
    _listing(found, columns, found.schema.metadata[b"left_out"], "name", given)


def timeline(given: Namespace) -> None:
    found = _open(given).timeline(**_options(given, "storyline", "topic", "search", "where", "since", "until", "days"))
    if given.format != "table":
        printing.rows(found, given.format)
    elif len(found):
        printing.timeline(found.to_pylist(), lambda row: row["day"])
    else:
        note("No story tells of such a day.")


def watch(given: Namespace) -> None:
    found = _open(given).watch(given.name, **_options(given, "search", "where", "remove"))
    if len(found) or given.format != "table":
        printing.rows(found, given.format)
    else:
        note(f"There is no watchlist. To save one: tdtdb watch {given.db} NAME --search QUERY")


def topic(given: Namespace) -> None:
    found = _open(given).topic(given.id, words=given.words)
    if given.format == "table":
        printing.topic(found, with_stories=not given.words)
    else:
        printing.parts({"sentence": found.timeline} | ({} if given.words else {"story": found.stories}), given.format)


def sql(given: Namespace) -> None:
    printing.rows(_open(given).sql(given.query), given.format)


def explain(given: Namespace) -> None:
    found = _open(given).explain(given.id)
    if given.format == "table":
        printing.explanation(found)
    else:
        printing.result(found, given.format)


def link(given: Namespace) -> None:
    printing.result(_open(given).link(given.a, given.b), given.format)


def track(given: Namespace) -> None:
    found = _open(given).track(given.ids, text=given.text, threshold=given.threshold)
    shown = found[: _limit(given) or len(found)]
    printing.rows(shown, given.format)
    if len(shown) < len(found):
        note(f"{stories(len(found) - len(shown))} with lower scores left out; --limit 0 shows all.")


def export(given: Namespace) -> None:
    printing.rows(_open(given).export(given.folder, **_options(given, "since", "until", "where")), given.format)


def report(given: Namespace) -> None:
    note(f"Wrote {_open(given).report(given.file, **_options(given, 'since', 'until', 'search', 'where'))}")


def evaluate(given: Namespace) -> None:
    with _working(given) as db:
        found = db.evaluate(**_options(given, "topics", "events", "off_topic", "budget", "plot"))
    printing.rows(found.per_topic if given.per_topic else found.measures, given.format)
    note(
        f"{found.unmatched:,} of {counted(found.labels, 'label')} matched no {'story' if given.topics else 'sentence'}."
    )


def tune(given: Namespace) -> None:
    grid: dict[str, list[str]] = {}
    for key, values in given.grid:
        grid.setdefault(key, []).extend(values.split(","))
    with _working(given) as db:
        found = db.tune(
            given.topics, grid=grid, **_options(given, "preset", "measure", "off_topic", "scheduler", "plot")
        )
    main = dict.fromkeys([*found.best, found.measure, "detection_cost", "b3_f1", "pairwise_f1", "first_story_cost"])
    printing.rows(found.grid.select(list(main)) if given.format == "table" else found.grid, given.format)
    note(f"{found.unmatched:,} of {counted(found.labels, 'label')} matched no story.")
    best = ", ".join(f"{key}={value}" for key, value in found.best.items())
    closing = f"The best {found.measure} is {found.value:.4f}, at {best}. To apply it:\n{found.command}"
    print(closing, file=sys.stdout if given.format == "table" else sys.stderr)


def status(given: Namespace) -> None:
    found = _open(given).status()
    printing.result(found, given.format)
    if found.pending:
        note(f"{stories(found.pending)} pending; unless an ingest is running, finish with: tdtdb ingest {given.db}")
    if found.forget_pending:
        note(f"A forget was stopped before it had rewritten the file; finish with: tdtdb forget {given.db} --yes")


def check(given: Namespace) -> int:
    found = _open(given).check()
    printing.rows(found, given.format)
    broken = [row for row in found.to_pylist() if not row["ok"]]
    for row in broken:
        note(f"tdtdb: {row['invariant']}: {row['detail']}")
    if broken:
        note("`tdtdb rebuild` derives everything again from the stored texts.")
    return 1 if broken else 0


def rebuild(given: Namespace) -> None:
    with _working(given) as db:
        done = db.rebuild(given.new, preset=given.preset, settings=dict(given.set))
    printing.ingested(done, given.format)


def merge(given: Namespace) -> None:
    done = _open(given).merge(given.a, given.b)
    printing.outcome(
        done, f"Topic {done.from_topic} leads to topic {done.to_topic}; {stories(done.moved)} moved.", given.format
    )


def move(given: Namespace) -> None:
    done = _open(given).move(given.ids, to=given.to)
    printing.outcome(done, f"{stories(done.moved)} moved to topic {done.to_topic}.", given.format)


def rename(given: Namespace) -> None:
    done = _open(given).rename(given.topic, given.label)
    printing.outcome(done, f"Topic {done.topic} is labelled: {done.label}", given.format)


def mute(given: Namespace) -> None:
    done = _open(given).mute(given.topic, undo=given.undo)
    printing.outcome(done, f"Topic {done.topic} is {'' if done.muted else 'not '}muted: {done.label}", given.format)


def forget(given: Namespace) -> None:
    found = _open(given).forget(**_options(given, "id", "source", "before", "yes"))
    printing.parts(
        {"forgotten" if found.removed else "would go": found.stories, "copy stays": found.copies}, given.format
    )
    number = stories(len(found.stories)) + (f" and {counted(found.rejects, 'rejected row')}" if found.rejects else "")
    note(f"Forgot {number}." if found.removed else f"{number} would go. Nothing was removed; add --yes to do it.")


def _dry_run(given: Namespace, reading: dict[str, Any]) -> int:
    from tdtdb import inputs

    if not given.paths:
        raise UsageError("--dry-run needs a file to read")
    terminal, options, status = Terminal(sys.stdout), inputs.ReadOptions(**reading), 0
    for source in inputs.sources(given.paths):
        try:
            seen = inputs.preview(source, options)
        except InputError as error:
            note(f"tdtdb: {error}")
            status = 1
        else:
            if options.segment or seen.format == "subtitles":
                from tdtdb.intake.transcripts import segmented

                seen = replace(seen, stories=segmented(seen.stories[:1]))
            printing.preview(source.name, seen, terminal)
            for hint in seen.hints:
                note(f"tdtdb: {source.name}: {hint}")
    return status


def _listing(found: pa.Table, columns: str, left_out: bytes, noun: str, given: Namespace) -> None:
    """A table for people has just these columns, and days without their times."""
    if given.format == "table":
        shown = {name: found[name] for name in columns.split() if name in found.column_names}
        found = pa.table(shown | {name: found[name].cast("date32") for name in ("first_seen", "last_seen")})
    printing.rows(found, given.format)
    if getattr(given, "trending", False) and not len(found):
        note(f"No {noun} has clearly more stories in the last 24 hours than in the two weeks before.")
    if int(left_out):
        note(f"{counted(int(left_out), f'more {noun}')} left out; --limit 0 shows all.")


def _open(given: Namespace, **more: Any) -> Database:
    return Database(given.db, wait=given.wait, notify=note, **more)


@contextmanager
def _working(given: Namespace) -> Iterator[Database]:
    with progress_bar() as progress:
        yield _open(given, progress=progress)


def _options(given: Namespace, *names: str) -> dict[str, Any]:
    return {name: getattr(given, name) for name in names}


def _limit(given: Namespace) -> int:
    if given.limit is not None and given.limit < 0:
        raise UsageError("--limit cannot be negative; 0 is no limit")
    return (_TABLE_ROWS if given.format == "table" else 0) if given.limit is None else given.limit
