"""Puts the page together."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from string import Template

from tdtdb.cells import counted, shown, stories
from tdtdb.errors import UsageError
from tdtdb.output.guard import require_free
from tdtdb.queries import watchlists
from tdtdb.queries.digest import FIVE_MINUTES, digest
from tdtdb.queries.filters import Filter, chosen_stories
from tdtdb.report import threads
from tdtdb.report.axis import span_of
from tdtdb.report.cards import as_text, digest_section
from tdtdb.report.index import search_index
from tdtdb.report.rows import Candidates, Rows
from tdtdb.report.text import NAME, SENTENCE, clipped, script_json, topic_name
from tdtdb.storage.store import Store
from tdtdb.storage.whole import whole_file

MOST_BYTES = 9_800_000
_FRAME = 12_000  # bytes of page.html and its short notes, at most
_ROWS_SHARE = 0.45  # of the page, at most; the search index gets the rest
_WATCHLIST_WORDS = 400
_SCRIPTS = ("elements.js", "search.js", "chart.js", "topic.js", "threads.js", "page.js")


def write_report(store: Store, database: Path, file: Path, wanted: Filter) -> None:
    require_free(store, database, file)
    if file.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"{file}: a report is a web page; give a name that ends in .html")
    page = _page(store, database.stem, wanted)
    with whole_file(file, database) as draft:
        draft.write_bytes(page.encode(errors="replace"))  # the name of a file need not be Unicode


def _page(store: Store, name: str, wanted: Filter) -> str:
    told = digest(store, wanted, None, FIVE_MINUTES).rows
    sections, linked = [digest_section("digest", "What is new", told)], told["topic"].to_pylist()
    for number, saved in enumerate(watchlists.listed(store).to_pylist(), 1):
        told = digest(store, wanted.within(saved["search"], saved["where"]), None, _WATCHLIST_WORDS).rows
        sections.append(digest_section(f"watch-{number}", f"Watchlist: {saved['name']}", told))
        linked += told["topic"].to_pylist()
    cards = "\n".join(sections)
    chosen = chosen_stories(store, wanted)
    members = store.run("report/members", chosen=chosen)
    [totals] = store.rows("report/totals", members=members)
    candidates = Candidates(store, members, linked, wanted.until)
    lists, candidates.names = threads.names_and_trends(store, chosen, candidates.stories, wanted.until)
    redirects = {
        topic_name(row["topic"]): row["place"] for row in store.rows("report/redirects", placed=candidates.topics)
    }
    about = script_json(
        {
            "span": span_of(members["minute"].to_numpy()),
            "hours": totals.pop("hours"),
            "totals": totals,
            "named": store.settings().topic_column is not None,
            "lastTopic": store.rows("loading/last_topic")[0]["value"],
            "redirects": redirects,
            "timelines": list(threads.storylines(store, chosen, candidates.topics, wanted.until).items()),
            **lists,
        }
    )
    style, script = _asset("page.css"), "\n".join(map(_asset, _SCRIPTS))
    room = MOST_BYTES - _FRAME - len(f"{cards}{about}{style}{script}".encode(errors="replace"))
    rows, data = candidates.fitting(int(room * _ROWS_SHARE))
    index = search_index(store, candidates.stories, room - len(data.encode()))
    if len(f"{data}{index}".encode()) > room:  # the index can only guess its size
        rows, data = candidates.fitting(room - len(index.encode()))
    return Template(_asset("page.html")).substitute(
        data=data,
        about=about,
        index=index,
        name=as_text(clipped(name, NAME)),
        totals=_totals(totals),
        narrowed=as_text(_narrowed(wanted)),
        digests=cards,
        left_out=_left_out(totals, rows),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
    )


def _totals(totals: dict[str, int]) -> str:
    sources = f" from {counted(totals['sources'], 'source')}" if totals["sources"] else ""
    return f"{stories(totals['stories'])}{sources} in {counted(totals['topics'], 'topic')}"


def _narrowed(wanted: Filter) -> str:
    parts = [f"{option} {clipped(shown(value), SENTENCE)}" for option, value in vars(wanted).items() if value]
    return f"Only stories {', '.join(parts)}" if parts else ""


def _left_out(totals: dict[str, int], rows: Rows) -> str:
    parts = [
        f"{totals[kind] - len(kept):,} of {totals[kind]:,} {kind}"
        for kind, kept in vars(rows).items()
        if len(kept) < totals[kind]
    ]
    if not parts:
        return ""
    return (
        f"To stay small, this page leaves out {', '.join(parts)}. It favours large topics. Narrow it with "
        "<code>--since</code>, <code>--search</code> or <code>--where</code> to see the rest."
    )


def _asset(name: str) -> str:
    return files("tdtdb.report").joinpath(name).read_text(encoding="utf-8")


def _hash(inline: str) -> str:
    """How the Content-Security-Policy names the one style and the one script that it allows."""
    return f"sha256-{b64encode(sha256(inline.encode()).digest()).decode()}"
