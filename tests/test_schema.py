import gzip
import json
from pathlib import Path

import psycopg
import pytest
import sqlalchemy
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from psycopg.types.json import Json

import lexdb
from lexdb.store import connection, schema, tables
from lexdb.store.database import open_lexicon
from tests import processes
from tests.conftest import Cli
from tests.corpus import conllu


def test_the_migrations_give_the_models(cli):
    engine = sqlalchemy.create_engine("postgresql+psycopg://", creator=lambda: open_lexicon(cli.url))
    with engine.connect() as opened:
        assert compare_metadata(MigrationContext.configure(opened), tables.metadata) == []
    assert cli.json("db", "status")[0]["schema"] == connection.SCHEMA_VERSION


def test_racing_commands_set_up_an_empty_database_once(blank_url):
    racing = [
        processes.start("sql", "select count(*) from scf", "--format", "tsv", "--db", blank_url) for _ in range(3)
    ]
    assert [processes.finish(process).stdout for process in racing] == ["count\n169\n"] * 3


def test_other_schemas_are_left_alone(blank_url):
    with psycopg.connect(blank_url, autocommit=True) as own:
        own.execute("create table public.alembic_version as select 'theirs' as version_num")
        lexdb.connect(blank_url).close()
        assert own.execute("select version_num from public.alembic_version").fetchall() == [("theirs",)]


def test_a_newer_database_is_refused(cli):
    open_lexicon(cli.url).execute("update alembic_version set version_num = '99'")
    assert "newer lexdb" in cli.fails("corpora")
    assert "newer lexdb" in cli.fails("db", "upgrade")


def test_a_database_at_the_first_version_upgrades_with_nothing_lost(blank_url, write, capsys):
    """The file has two small inputs, the rows that schema 1 made of them, and what its views then showed."""
    old = json.loads(gzip.decompress((Path(__file__).parent / "data/schema_1.json.gz").read_bytes()))
    cli = Cli(blank_url, capsys)
    schema.upgrade(blank_url, "1")
    with connection.open_server(blank_url) as opened:
        for table, rows in old["tables"].items():
            opened.execute(
                f"insert into {table} select * from json_populate_recordset(null::{table}, %s)", [Json(rows)]
            )
        for table in ("corpus", "source", "run"):
            opened.execute(f"select setval(pg_get_serial_sequence('{table}', 'id'), max(id)) from {table}")
    assert "lexdb db upgrade" in cli.fails("show", "raise")
    cli.ok("db", "upgrade")
    assert json.loads(json.dumps([cli.contents(), cli.lexicon()])) == [old["contents"], old["lexicon"]]
    assert cli.json("examples", "cut", "--head", "May")[0]["marks"] == [
        [10, 13, "verb"],
        [0, 4, "obj"],
        [17, 20, "pp:in"],
    ]

    cli.ok("reanalyse")
    cli.ok("ingest", *(write(name, text) for name, text in old["files"].items()), "--corpus", "fresh")
    assert cli.contents() == cli.contents("fresh")
    assert "(1 repeats" in cli.ok("ingest", write("again", conllu("Stop/stop/VB/0/ROOT"))).err


def test_an_upgrade_keeps_the_counts_and_a_users_view_of_them(blank_url):
    schema.upgrade(blank_url, "4")
    with connection.open_server(blank_url) as opened:
        opened.execute(
            """insert into corpus (name) values ('default');
            insert into argument_head (corpus_id, load_id, total, counts, verb, slot, heads)
            values (1, 1, 5, '{2, 3}', 'eat', 'obj', '{"a,b", soup}'), (1, 2, 1, '{1}', 'eat', 'obj', '{soup}'),
                   (1, 1, 4, '{4}', 'eat', 'subj', '{""}');
            create view argument_heads as
            select 'default' as corpus, verb, slot, n.head, sum(n.count) as count, 0::float8 as log_dice
            from argument_head, unnest(heads, counts) as n (head, count) group by 1, 2, 3, 4;
            create view public.mine as select slot, head, count from argument_heads order by 1, 2"""
        )
        schema.upgrade(blank_url)
        kept = opened.execute("select * from public.mine").fetchall()
        assert kept == [("obj", "a,b", 2), ("obj", "soup", 4), ("subj", "", 4)]


@pytest.mark.parametrize("made", ["table lexdb.corpus (mine int)", "view lexdb.verbs as select 1 as mine"])
def test_a_name_that_a_user_has_taken_is_reported_and_left(blank_url, capsys, made):
    with psycopg.connect(blank_url, autocommit=True) as own:
        own.execute(f"create schema lexdb; create {made}")
        assert "already exists. Nothing was changed" in Cli(blank_url, capsys).fails("corpora")
        assert own.execute(f"select * from {made.split()[1]}").description[0].name == "mine"


@pytest.mark.parametrize(
    "made", ["view public.mine as select slot from argument_head", "index mine on argument_head (slot)"]
)
def test_an_upgrade_stops_at_what_it_would_have_to_drop(blank_url, capsys, made):
    schema.upgrade(blank_url, "4")
    with connection.open_server(blank_url) as opened:
        opened.execute(f"create {made}")
        assert "mine" in Cli(blank_url, capsys).fails("db", "upgrade")
        assert connection.stored_version(opened) == 4
