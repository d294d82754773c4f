import psycopg
import pytest
import sqlalchemy
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import lexdb
from lexdb.store import connection, schema, tables
from tests import processes
from tests.conftest import Cli, database


def test_the_migrations_give_the_models(cli):
    engine = sqlalchemy.create_engine("postgresql+psycopg://", creator=lambda: connection.open_lexicon(cli.url))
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
    connection.open_lexicon(cli.url).execute("update alembic_version set version_num = '99'")
    assert "newer lexdb" in cli.fails("corpora")
    assert "newer lexdb" in cli.fails("db", "upgrade")


def test_a_database_at_the_first_version_upgrades_with_nothing_lost(blank_url, planted_file, capsys):
    cli = Cli(blank_url, capsys)
    schema.upgrade(blank_url, "1")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(connection, "SCHEMA_VERSION", 1)
        cli.ok("ingest", planted_file)
        cli.ok("build")
        before = cli.contents(), cli.lexicon()
    assert "lexdb db upgrade" in cli.fails("show", "raise")
    cli.ok("db", "upgrade")
    assert (cli.contents(), cli.lexicon()) == before


def test_backup_and_restore(built, server, write, tmp_path, capsys):
    dump = tmp_path / "lexdb.dump"
    built.ok("db", "backup", dump)
    assert "already has corpora" in built.fails("db", "restore", dump)
    with database(server) as url:
        restored = Cli(url, capsys)
        assert "pg_restore" in restored.fails(
            "db", "restore", write("cut.dump", dump.read_bytes()[: dump.stat().st_size // 2])
        )
        assert restored.json("corpora") == []
        restored.ok("db", "restore", dump)
        assert (restored.contents(), restored.lexicon()) == (built.contents(), built.lexicon())
        restored.ok("build")
