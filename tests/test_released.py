"""What version 0.5.0 wrote opens whole.

It made the backup and the lexicon file from made-up sentences, and recorded what its views and commands then showed.
"""

import gzip
import json
import subprocess
from pathlib import Path

import pytest

from lexdb.base import downloads
from lexdb.store.connection import open_server
from tests.conftest import Cli

DATA = Path(__file__).parent / "data"
SHOWN = json.loads(gzip.decompress((DATA / "schema_6.json.gz").read_bytes()))
OF_RUNS = ["sp_classes", "verb_classes", "semantic_types", "type_tree", "verb_patterns", "pattern_slots"]


def unordered(rows, columns):
    return sorted(json.dumps([round(row[c], 5) if type(row[c]) is float else row[c] for c in columns]) for row in rows)


@pytest.fixture(params=["database", "backup"])
def opened(request, blank_url, capsys):
    cli = Cli(blank_url, capsys)
    if request.param == "backup":
        cli.ok("db", "restore", DATA / "schema_6.dump")
        return cli
    program = downloads.postgres_programs() / "pg_restore"
    subprocess.run([program, "--no-owner", "-d", blank_url, DATA / "schema_6.dump"], check=True)
    with open_server(blank_url) as own:
        own.execute("create view public.mine as select * from arguments join verb_uses using (corpus, use_id, verb)")
    assert "lexdb db upgrade" in cli.fails("corpora")
    cli.ok("db", "upgrade")
    assert cli.rows("select count(*) from public.mine where corpus > ''") == [(len(SHOWN["views"]["arguments"]),)]
    return cli


def test_everything_is_as_it_was(opened):
    for view, rows in SHOWN["views"].items():
        found = opened.json("sql", f"select * from {view} where corpus is not null")
        assert unordered(found, list(rows[0])) == unordered(rows, list(rows[0])), view
    for corpus, runs in SHOWN["runs"].items():
        assert unordered(opened.json("runs", "--corpus", corpus), ["run", "current", "outdated"]) == unordered(
            runs, ["run", "current", "outdated"]
        )
    examples, fields = (
        opened.json("examples", "raise", "--pattern", 1, "-n", 500, "--corpus", "news"),
        list(SHOWN["examples"][0]),
    )
    assert unordered(examples, fields) == unordered(SHOWN["examples"], fields)
    unknown = "select count(negated), count(arguments->0->>'phrase'), count(*) > 0 from events"
    assert opened.rows(unknown, "--corpus", "news") == [(0, 0, True)]
    opened.ok("build", "--corpus", "news")
    assert opened.rows(
        "select count(*) from source where path not in (select source from documents where corpus > '')"
    ) == [(0,)]
    opened.ok("reanalyse", "--corpus", "news")
    assert opened.rows("select count(*) from events where negated is null", "--corpus", "news") == [(0,)]
    opened.ok("build", "--corpus", "news")


def test_the_lexicon_file_imports_and_types_as_it_did(cli):
    cli.ok("import", DATA / "schema_6.lexdb", "--corpus", "copy")
    for view in ("verbs", "verb_frames", "argument_heads", *OF_RUNS):
        rows = [row for row in SHOWN["views"][view] if row["corpus"] == "copy"]
        columns = [column for column in rows[0] if column != "pattern_id"]
        assert unordered(cli.json("sql", f"select * from {view}", "--corpus", "copy"), columns) == unordered(
            rows, columns
        )
    typed = cli.json("type-text", Path(__file__).parent.parent / "examples/finance/markets.rasp", "--corpus", "copy")
    fields = ["verb", "slot", "head", "type", "expected_type", "distance", "fit", "pattern"]
    assert unordered(typed, fields) == unordered(SHOWN["typed"], fields)
