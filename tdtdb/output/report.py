"""The report: one page that opens from disk, and asks nothing of the network."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from string import Template

from tdtdb.cells import counted, shown, stories
from tdtdb.errors import UsageError
from tdtdb.output.guard import require_free
from tdtdb.output.report_axis import axis_of
from tdtdb.output.report_digest import as_text, digest_html
from tdtdb.output.report_rows import MOST_BYTES, Rows, fitting_rows
from tdtdb.output.report_text import NAME, SENTENCE, clipped, script_json
from tdtdb.queries.digest import FIVE_MINUTES, digest
from tdtdb.queries.filters import Filter, chosen_stories
from tdtdb.storage.store import Store
from tdtdb.storage.whole import whole_file


def write_report(store: Store, database: Path, file: Path, wanted: Filter) -> None:
    require_free(store, database, file)
    if file.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"{file}: a report is a web page; give a name that ends in .html")
    page = _page(store, database.stem, wanted)
    with whole_file(file, database) as draft:
        draft.write_bytes(page.encode(errors="replace"))  # the name of a file need not be Unicode


def _page(store: Store, name: str, wanted: Filter) -> str:
    told = digest(store, wanted, None, FIVE_MINUTES).rows
    members = store.run("report/members", chosen=chosen_stories(store, wanted))
    cards = digest_html(told)
    [totals] = store.rows("report/totals", members=members)
    axis = axis_of(members["minute"].to_numpy())
    rows = fitting_rows(store, members, told, axis, MOST_BYTES - len(cards.encode()))
    about = {"axis": vars(axis), "stories": totals["stories"], "named": store.settings().topic_column is not None}
    style, script = _asset("report.css"), _asset("report.js")
    return Template(_asset("report.html")).substitute(
        {kind: ",".join(some) for kind, some in vars(rows).items()},
        about=script_json(about),
        name=as_text(clipped(name, NAME)),
        totals=_totals(totals),
        narrowed=as_text(_narrowed(wanted)),
        digest=cards,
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
        f"To stay small, this page leaves out {', '.join(parts)}. It favours large topics, and search covers only what "
        "is here. Narrow it with <code>--since</code>, <code>--until</code> or <code>--where</code> to see the rest."
    )


def _asset(name: str) -> str:
    return files("tdtdb.output").joinpath(name).read_text(encoding="utf-8")


def _hash(inline: str) -> str:
    """How the Content-Security-Policy names the one style and the one script that it allows."""
    return f"sha256-{b64encode(sha256(inline.encode()).digest()).decode()}"
