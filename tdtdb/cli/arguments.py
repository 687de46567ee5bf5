"""The commands and their options. Imports nothing heavy, so that --help is instant."""

import argparse
import re
from argparse import ArgumentParser, Namespace
from typing import NoReturn

from tdtdb import __version__

_ROW_FORMATS = ("table", "json", "jsonl", "csv")


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}; see `{self.prog} --help`\n")


def parse(argv: list[str]) -> Namespace:
    parser, commands = parsers()
    for at in reversed(range(len(argv) - 1)):
        if argv[at] == "--search" and re.match("-[^-]", argv[at + 1]):  # a negation, and no option
            argv[at : at + 2] = [f"--search={argv[at + 1]}"]
    if argv and argv[0] in commands:  # options may then stand between the paths
        return commands[argv[0]].parse_intermixed_args(argv[1:], Namespace(command=argv[0]))
    return parser.parse_args(argv)


def parsers() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    parser = _Parser(
        "tdtdb",
        description="Groups a news stream into topics, and tells only what is new in each.",
        epilog="example: tdtdb ingest news.duckdb monday.jsonl && tdtdb digest news.duckdb",
    )
    parser.add_argument("--version", action="version", version=f"tdtdb {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, does: str, example: str, formats: tuple[str, ...] = _ROW_FORMATS) -> ArgumentParser:
        epilog, layout = f"example:\n  tdtdb {name} {example}", argparse.RawDescriptionHelpFormatter
        added = commands.add_parser(name, help=does, description=does, epilog=epilog, formatter_class=layout)
        added.add_argument("db", metavar="DB", nargs="?" if name == "demo" else None, help="the database file")
        if formats:
            added.add_argument("--format", choices=formats, type=str.lower, default="table", help="by default, table")
        added.add_argument("--wait", type=float, metavar="SECONDS", help="if another program holds DB (60; to read, 4)")
        return added

    command("demo", "ingest four days of fictional news, and show each day's digest", "demo.duckdb", ())

    add = command("ingest", "read files and folders, and decide every story", "news.duckdb monday.jsonl").add_argument
    add("paths", metavar="PATH", nargs="*", help="- is standard input; with none, finish a stopped run")
    _settings(commands.choices["ingest"])
    add("--topic-column", metavar="NAME", help="take each story's topic from this column")
    add("--column", type=_pair, action="append", default=[], metavar="FIELD=NAME", help="such as text=body")
    add("--timezone", metavar="ZONE", help="of dates that name none (UTC)")
    add("--date-order", metavar="dmy|mdy|ymd", help="for dates such as 03/04/2025")
    add("--encoding", metavar="NAME", help="of text files (detected)")
    add("--segment", action="store_true", help="cut each row or file into stories, as subtitles always are")
    add("--dry-run", action="store_true", help="show how the files would be read, and store nothing")
    add("--scheduler", metavar="ADDRESS", help="read and count on this Dask cluster")

    digest = command("digest", "tell what is new", "news.duckdb --search ferry", (*_ROW_FORMATS, "markdown", "atom"))
    digest.add_argument("--unread", action="store_true", help="what no earlier --unread has shown, the newest first")
    digest.add_argument("--mark-read", action="store_true", help="then count all that these filters take as read")
    digest.add_argument("--topic", metavar="ID", help="only this topic")
    digest.add_argument("--watch", metavar="NAME", help="only what this watchlist takes")
    digest.add_argument("--words", type=int, metavar="N", help="at most this many (1000, or all if --unread); 0 is all")
    digest.add_argument(
        "--language", metavar="CODE", help="prefer this language, such as en or zh, where a topic has it"
    )
    _filters(digest, "since", "until", "search", "where")

    topics = command("topics", "list the topics, largest first", 'news.duckdb --where "size > 5"')
    _filters(topics, "search", "where")
    _limit(topics)

    storylines = command("storylines", "list the running stories, largest first", "news.duckdb --search ferry")
    _filters(storylines, "search", "where")
    _limit(storylines)

    timeline = command("timeline", "tell the days that mattered most", "news.duckdb --storyline 1 --days 3")
    timeline.add_argument("--storyline", metavar="ID", help="as `tdtdb storylines` lists it")
    timeline.add_argument("--topic", metavar="ID", help="as `tdtdb topics` lists it")
    timeline.add_argument("--days", type=int, metavar="N", help="how many (15); 0 is all")
    timeline.add_argument("--since", metavar="DATE", help="what happened on or after this")
    timeline.add_argument("--until", metavar="DATE", help="what happened on or before this")
    _filters(timeline, "search", "where")

    names = command("names", "list the people, places and organisations", "news.duckdb --trending")
    _filters(names, "since", "until", "search", "where")
    _limit(names)
    for listing in (topics, names):
        listing.add_argument("--trending", action="store_true", help="those that are rising against their own past")

    watch = command("watch", "save, list or remove watchlists", 'news.duckdb ferries --search "ferry OR Marigold"')
    watch.add_argument("name", metavar="NAME", nargs="?", help="with none, list them all")
    watch.add_argument("--remove", action="store_true", help="drop it, and its place")
    _filters(watch, "search", "where")

    add = command("topic", "show one topic's timeline and stories", "news.duckdb 1 --words 100").add_argument
    add("id", metavar="ID", help="as `tdtdb topics` lists it")
    add("--words", type=int, metavar="N", help="shorten the timeline to the days that mattered most")

    add = command("sql", "run a read-only query", 'news.duckdb "select title from stories limit 5"').add_argument
    add("query", metavar="QUERY", help="in DuckDB's SQL")

    command("explain", "show why a story went where it did", "news.duckdb nw-101").add_argument(
        "id", metavar="STORY_ID"
    )

    add = command("link", "say whether two stories are on one event", "news.duckdb nw-101 kc-101").add_argument
    add("a", metavar="A", help="a story's id")
    add("b", metavar="B", help="another's")

    track = command("track", "score later stories against examples", "news.duckdb nw-101 kc-101")
    track.add_argument("ids", metavar="STORY_ID", nargs="*", help="the examples")
    track.add_argument("--text", help="an example in your own words")
    track.add_argument("--threshold", type=float, help="decide by the likelihood ratio alone")
    _limit(track)

    export = command("export", "write each public view as Parquet", "news.duckdb out --since 2025-03-05")
    export.add_argument("folder", metavar="DIR")
    _filters(export, "since", "until", "where")

    report = command("report", "write one page that opens from disk", "news.duckdb news.html", ())
    report.add_argument("file", metavar="FILE.html")
    _filters(report, "since", "until", "search", "where")

    evaluate = command("evaluate", "score against labels, as the papers do", "news.duckdb --topics labels.csv")
    _labels(evaluate, required=False)
    evaluate.add_argument("--events", metavar="FILE", help="labels with the columns id, position and events")
    evaluate.add_argument("--per-topic", action="store_true", help="the rows behind the means")
    evaluate.add_argument("--budget", type=int, metavar="WORDS", help="for coverage (100)")

    tune = command("tune", "score a grid of settings", "news.duckdb --topics labels.csv --grid threshold=0.3,0.5")
    _labels(tune, required=True)
    add = tune.add_argument
    add("--grid", "--set", type=_pair, action="append", default=[], metavar="KEY=A,B", help="values to try; repeatable")
    add("--preset", type=str.lower, help="start from this preset, not from the stored settings")
    add("--measure", help="what the best is best at (b3_f1; detection_cost for a TDT file)")
    add("--scheduler", metavar="ADDRESS", help="run the points on this Dask cluster")

    command("status", "show what is there and what is pending", "news.duckdb")
    command("check", "test that every invariant holds", "news.duckdb")

    rebuild = command("rebuild", "decide the stored stories again", "news.duckdb paper.duckdb --preset paper")
    rebuild.add_argument("new", metavar="NEW_DB")
    _settings(rebuild)

    add = command("merge", "put topic A into topic B", "news.duckdb 2 1").add_argument
    add("a", metavar="A")
    add("b", metavar="B")

    add = command(
        "move", "put stories, with their copies, into another topic", "news.duckdb nw-101 --to new"
    ).add_argument
    add("ids", metavar="STORY_ID", nargs="+")
    add("--to", metavar="TOPIC", required=True, help="a topic's id, or new")

    add = command("rename", "give a topic a label of your own", 'news.duckdb 1 "Marigold disaster"').add_argument
    add("topic", metavar="TOPIC")
    add("label", metavar="LABEL", help="an empty one takes yours back")

    add = command("mute", "keep a topic out of digests", "news.duckdb 2").add_argument
    add("topic", metavar="TOPIC")
    add("--undo", action="store_true", help="let it back")

    add = command("forget", "remove stories for good", "news.duckdb --before 2025-03-04 --yes").add_argument
    add("--id", action="append", default=[], help="a story's id; repeatable")
    add("--source", action="append", default=[], metavar="NAME", help="repeatable")
    add("--before", metavar="DATE", help="published before this")
    add("--yes", action="store_true", help="do it; without this, only show what would go")
    return parser, dict(commands.choices)


def _settings(parser: ArgumentParser) -> None:
    parser.add_argument("--preset", type=str.lower, metavar="default|paper", help="a set of settings")
    parser.add_argument("--set", type=_pair, action="append", default=[], metavar="KEY=VALUE", help="repeatable")


def _filters(parser: ArgumentParser, *names: str) -> None:
    known = {
        "since": ("DATE", "stories published on or after this"),
        "until": ("DATE", "stories published on or before this"),
        "search": ("QUERY", 'words, "phrases", OR, -word and (groups); several are joined by OR'),
        "where": ("SQL", "a condition on the columns of stories and topics"),
    }
    for name in names:
        parser.add_argument(
            f"--{name}", action="append" if name == "search" else "store", metavar=known[name][0], help=known[name][1]
        )


def _limit(parser: ArgumentParser) -> None:
    parser.add_argument("--limit", type=int, metavar="N", help="rows (50 in a table, else all); 0 is all")


def _labels(parser: ArgumentParser, required: bool) -> None:
    add = parser.add_argument
    add("--topics", metavar="FILE", required=required, help="labels with the columns id and topic, or a TDT file")
    add("--off-topic", action=argparse.BooleanOptionalAction, help="count unlabelled stories as off-topic")
    add("--plot", metavar="FILE", help="draw the paper's figure, as PNG or SVG")


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} has no =; write it as KEY=VALUE")
    return key, value
