"""What the docs show works."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"


def test_the_command_reference_is_current():
    made = subprocess.run([sys.executable, ROOT / "scripts/command_reference.py"], capture_output=True, check=True)
    assert made.stdout == (DOCS / "commands.md").read_bytes(), "run: make reference"


def test_the_python_tutorial(cli, monkeypatch):
    monkeypatch.setenv("LEXDB_URL", cli.url)
    results = doctest.testfile(str(DOCS / "python.md"), module_relative=False)
    assert results.failed == 0 < results.attempted, cli.ok("types", "--corpus", "tutorial").out


def test_the_events_tutorial():
    results = doctest.testfile(str(DOCS / "events.md"), module_relative=False)
    assert results.failed == 0 < results.attempted


def test_every_question_of_the_cookbook_has_an_answer(cli):
    cli.ok("demo")
    queries = re.findall(r"```sql\n(.*?)```", (DOCS / "sql.md").read_text(), re.DOTALL)
    assert len(queries) >= 12
    assert [query for query in queries if not cli.rows(query, "--corpus", "demo")] == []


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *DOCS.glob("*.md")]:
        for target in re.findall(r"\]\(([\w./]+)(?:#[\w-]+)?\)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
