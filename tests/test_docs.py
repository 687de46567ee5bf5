"""Runs the manual's `sh`, `sql` and `python` blocks on the demo, and checks that it leaves nothing out."""

import re
import shlex
from pathlib import Path

import pytest

from tdtdb.cli.arguments import parsers
from tdtdb.database import Database
from tdtdb.settings import Settings
from tests.conftest import DEMO_DAYS
from tests.support import LABELS, column

ROOT = Path(__file__).parent.parent
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


@pytest.fixture
def folder(demo, tmp_path, monkeypatch):
    """Holds the files that the examples name."""
    monkeypatch.chdir(tmp_path)
    demo.path.rename("news.duckdb")
    for name, file in {"labels.csv": LABELS, "monday.jsonl": DEMO_DAYS[0]}.items():
        Path(name).write_bytes(file.read_bytes())


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")])
def test_the_commands_run(folder, cli, page):
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *words = shlex.split(line.partition(" > ")[0], comments=True)
        assert (program, cli(*words).status) == ("tdtdb", 0), line


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_the_programs_run(folder, capfd, page):
    exec("\n".join(blocks(page, "python")), {})
    assert capfd.readouterr().out


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sql")])
def test_the_queries_find_rows(demo, page):
    for query in filter(str.strip, ";".join(blocks(page, "sql")).split(";")):
        assert len(demo.sql(query)), query


def test_the_readme_shows_what_the_demo_prints(cli):
    [shown] = blocks("README.md", "text")
    assert shown in cli("demo").out


def test_every_command_option_verb_setting_and_view_is_documented(demo):
    commands = parsers()[1]
    options = {option for parser in commands.values() for option in re.findall(r"--[a-z-]+", parser.format_help())}
    views = "select table_name from information_schema.views where table_schema = 'main' and table_catalog = 'demo'"
    expected = {
        "commands.md": [f"`{name} " for name in commands] + [o for o in options if not o.startswith("--no-")],
        "python.md": [f"`{verb}(" for verb in vars(Database) if not verb.startswith("_")],
        "settings.md": [f"`{key}`" for key in Settings().as_text()],
        "schema.md": [f"`{view}`" for view in column(demo, views)],
    }
    assert [(page, name) for page, names in expected.items() for name in names if name not in text_of(page)] == []


def test_links_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!https?:)([^)#]+)", text_of(page))]
    assert [link for page, link in links if not (PAGES[page].parent / link).exists()] == []
