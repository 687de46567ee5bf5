"""Results on standard output, in the format asked for."""

import sys
from collections.abc import Callable
from datetime import date
from itertools import groupby
from typing import TYPE_CHECKING

import pyarrow as pa

from tdtdb.cells import counted, link, shown, stories
from tdtdb.output import digests, records
from tdtdb.output.terminal import Terminal
from tdtdb.results import Result

if TYPE_CHECKING:
    from tdtdb.inputs import Preview
    from tdtdb.pipeline import Ingested
    from tdtdb.queries.explain import Explanation
    from tdtdb.queries.topics import Topic


def rows(table: pa.Table, format: str) -> None:
    if format == "table":
        Terminal(sys.stdout).table(table)
    else:
        records.write(table, format, sys.stdout)


def result(found: Result, format: str) -> None:
    """For other programs it is one row, in which each table is a list of objects."""
    if format != "table":
        nested = {name: table.to_pylist() for name, table in found.tables().items()}
        rows(pa.Table.from_pylist([found.facts() | nested]), format)
        return
    terminal = Terminal(sys.stdout)
    terminal.facts(found.facts())
    for name, table in found.tables().items():
        _section(terminal, name.capitalize(), table)


def outcome(found: Result, in_words: str, format: str) -> None:
    Terminal(sys.stdout).line(in_words) if format == "table" else result(found, format)


def parts(tables: dict[str, pa.Table], format: str) -> None:
    """Several kinds of row as one table, told apart by the column `kind`."""
    marked = [table.add_column(0, "kind", pa.repeat(kind, len(table))) for kind, table in tables.items()]
    rows(pa.concat_tables(marked, promote_options="default"), format)


def preview(name: str, seen: Preview, terminal: Terminal) -> None:
    terminal.line(f"{name}: {seen.format}", "title")
    terminal.facts(seen.columns)
    first = [
        {field: shown(row[field])[:60] for field in ("id", "published", "source", "title", "text")}
        for row in seen.stories.to_pylist()
    ]
    _section(terminal, "First stories", pa.Table.from_pylist(first))
    _section(terminal, "First rejected rows", seen.rejects.select(["line", "reason"]))
    terminal.line()


def ingested(found: Ingested, format: str) -> None:
    if format != "table":
        result(found, format)
        return
    line = f"{stories(found.read)} read, {found.repeated:,} repeated, {found.rejected:,} rejected"
    if 0 <= (new := found.new_rejects - found.set_aside) < found.rejected:
        line += f" ({new:,} new)"
    others = {"revised": found.revised, "outdated": found.outdated, "set aside": found.set_aside}
    others["resumed"] = found.added + sum(others.values()) - (found.read - found.repeated)
    line += "".join(f", {number:,} {what}" for what, number in others.items() if number > 0)
    line += f"; {counted(found.new_topics, 'topic')} new, {found.continued_topics:,} continued"
    if found.first_rejects:
        line += f". Rejected (see the view `rejects`): {'; '.join(found.first_rejects)}"
    print(shown(line))


def topic(found: Topic, with_stories: bool) -> None:
    terminal = Terminal(sys.stdout)
    terminal.line(found.label, "title")
    span = (
        f"{found.first_seen:%Y-%m-%d} to {found.last_seen:%Y-%m-%d}{', frozen' * found.frozen}{', muted' * found.muted}"
    )
    terminal.line(f"Topic {found.id}: {stories(found.size)}, {span}. Key terms: {found.terms}", "dim")
    if len(found.names):
        terminal.line(f"Names: {', '.join(found.names['name'].to_pylist())}", "dim")
    if found.storyline != found.id:
        terminal.line(f"Part of storyline {found.storyline}", "dim")
    terminal.line()
    timeline(found.timeline.to_pylist(), lambda row: row["published"].date())
    if found.sentences_left_out:
        terminal.line()
        terminal.line(f"{counted(found.sentences_left_out, 'sentence')} left out.")
    if with_stories:
        _section(terminal, "Stories", found.stories.select(["id", "published", "source", "title", "copy_of"]))


def timeline(sentences: list[digests.Row], day_of: Callable[[digests.Row], date]) -> None:
    terminal = Terminal(sys.stdout)
    for at, (day, told) in enumerate(groupby(sentences, day_of)):
        if at:
            terminal.line()
        terminal.line(str(day), "bold")
        for row in told:
            terminal.line(row["text"], first="  - ")
            terminal.line(f"{digests.citation(row)} {link(row['url']) or ''}", "dim", first="    ")


def explanation(found: Explanation) -> None:
    terminal = Terminal(sys.stdout)
    terminal.line(f"{found.story}: {found.title}", "title")
    verb = f"A copy of {found.copy_of}, in" if found.copy_of else "Opened" if found.is_first else "Joined"
    terminal.line(f"{verb} topic {found.topic}: {found.label}")
    terminal.line(found.reason)
    _section(terminal, "Runners-up", found.runners_up.select(["topic", "score", "label"]))
    _section(terminal, f"Terms that carried the likelihood ratio with topic {found.compared_with}", found.terms)
    _section(terminal, f"Translated terms that it shares with topic {found.compared_with}", found.translations)
    for row in found.sentences.to_pylist():
        terminal.line()
        terminal.line(row["text"], "bold" if row["selected"] else None, first=f"{row['position']:>3} ")
        scores = f"useful {row['useful']:.2f}, novel {row['novel']:.2f}, score {row['score']:.2f}"
        terminal.line(f"{'told' if row['selected'] else 'held back'}: {row['reason']} ({scores})", "dim", first="    ")
        if row["repeats"]:
            terminal.line(f"repeats {row['repeats_story']}: {row['repeats']}", "dim", first="    ")


def _section(terminal: Terminal, title: str, table: pa.Table) -> None:
    if len(table):
        terminal.line()
        terminal.line(title, "title")
        terminal.table(table)
