import stat
import subprocess

import psycopg
import pytest

from lexdb.base import downloads
from lexdb.store.database import open_lexicon
from tests.conftest import Cli, database


@pytest.fixture
def dump(built, tmp_path):
    built.ok("db", "backup", tmp_path / "lexdb.dump")
    return tmp_path / "lexdb.dump"


@pytest.fixture
def target(server, capsys):
    """Empty, but for a user's view on one of lexdb's, and a table."""
    with database(server) as url:
        with open_lexicon(url) as own:
            own.execute("create view public.mine as select count(*) from verbs; create table notes as select 7 as n")
        yield Cli(url, capsys)


def test_a_restore_brings_everything_and_keeps_what_the_user_made(built, target, tmp_path):
    with open_lexicon(built.url) as own:
        own.execute("create view common as select verb from verbs where count > 0")
    built.ok("db", "backup", tmp_path / "a")
    assert "already has corpora" in built.fails("db", "restore", tmp_path / "a")
    target.ok("db", "restore", tmp_path / "a")
    assert (target.contents(), target.lexicon()) == (built.contents(), built.lexicon())
    assert target.rows("select *, (select count(*) as own from common) from public.mine, notes") == [(36, 7, 36)]
    target.ok("build")


@pytest.mark.parametrize("kept", [0, 0.02, 0.5, 0.99])
def test_a_damaged_file_changes_nothing(dump, target, write, kept):
    cut = write("cut.dump", dump.read_bytes()[: int(dump.stat().st_size * kept)] or b"notes")
    assert "cut.dump" in target.fails("db", "restore", cut)
    assert target.rows("select * from public.mine, notes") == [(0, 7)]


def test_another_programs_dump_is_refused(built, target, tmp_path):
    with psycopg.connect(built.url) as own:
        own.execute("create table public.theirs (n int)")
    for wanted in ([], ["--table=public.theirs"]):
        command = [downloads.postgres_programs() / "pg_dump", "-Fc", "-f", tmp_path / "theirs", *wanted, built.url]
        subprocess.run(command, check=True)
        assert "no backup of lexdb's" in target.fails("db", "restore", tmp_path / "theirs")
    assert target.rows("select to_regclass('public.theirs')") == [(None,)]


@pytest.mark.parametrize("made", ["view public.deep as select text from sentence", "index deep on sentence (sent_id)"])
def test_a_restore_stops_at_what_it_would_have_to_drop(dump, target, made):
    with open_lexicon(target.url) as own:
        own.execute(f"create {made}")
    assert "deep" in target.fails("db", "restore", dump)
    assert target.json("corpora") == []


def test_a_backup_is_private_and_replaces_only_a_backup(built, dump, write):
    dump.chmod(0o644)
    built.ok("db", "backup", dump)
    assert stat.S_IMODE(dump.stat().st_mode) == 0o600
    notes = write("notes.txt", "Mine.")
    assert "--force" in built.fails("db", "backup", notes)
    assert notes.read_text() == "Mine."
    built.ok("db", "backup", notes, "--force")
    assert notes.read_bytes().startswith(b"PGDMP")
