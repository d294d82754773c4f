"""A PostgreSQL 15 over TCP, set up as docker-compose.yml's is; and the same through PgBouncer."""

import os
import pwd
import re
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import httpx
import psycopg
import pytest

from lexdb.base import downloads
from lexdb.store import connection
from lexdb.store.database import open_lexicon
from tests import processes
from tests.conftest import Cli
from tests.corpus import clause, conllu

PROGRAMS = Path(os.environ.get("LEXDB_TEST_POSTGRES_15", "/usr/lib/postgresql/15/bin"))
POOLER = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer"
ACCOUNT = {"user": pwd.getpwnam("nobody").pw_uid} if os.geteuid() == 0 else {}
PASSWORD = "s3cret"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def answers(port):
    with socket.socket() as line:
        return line.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def place():
    """The server's folder, its port and the pooler's."""
    assert PROGRAMS.is_dir() and Path(POOLER).exists(), "install PostgreSQL 15 and PgBouncer: see docs/development.md"
    with tempfile.TemporaryDirectory() as folder:
        os.chown(folder, ACCOUNT.get("user", -1), -1)
        port, pooled, run = free_port(), free_port(), {"cwd": folder, **ACCOUNT}
        subprocess.run(
            [PROGRAMS / "initdb", "-Upostgres", "-EUTF8", "--auth-host=scram-sha-256", "data"], check=True, **run
        )
        Path(folder, "users").write_text(f'"lexdb" "{PASSWORD}"\n')
        Path(folder, "pooler.ini").write_text(
            f"[databases]\nsession = host=127.0.0.1 port={port} dbname=lexdb pool_mode=session\n"
            f"transaction = host=127.0.0.1 port={port} dbname=lexdb pool_mode=transaction\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {pooled}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\nserver_round_robin = 1\nmin_pool_size = 3\n"
        )
        commands = (
            [PROGRAMS / "postgres", "-Ddata", f"-p{port}", f"-k{folder}", "-h127.0.0.1"],
            [POOLER, "-q", "pooler.ini"],
        )
        running = [subprocess.Popen(command, stderr=subprocess.DEVNULL, **run) for command in commands]
        try:
            admin = f"postgresql://postgres@/postgres?host={folder}&port={port}"
            processes.wait_until(lambda: psycopg.pq.PGconn.ping(admin.encode()) == 0 and answers(pooled))
            script = Path(__file__).parent.parent / "docker-init.sql"
            command = [downloads.postgres_programs() / "psql", admin, "-XvON_ERROR_STOP=1", "-f", script]
            subprocess.run(command, env={"POSTGRES_PASSWORD": PASSWORD}, check=True)
            yield admin.replace("/postgres?", "/lexdb?"), port, pooled
        finally:
            for process in reversed(running):
                process.send_signal(3 if process is running[0] else 15)
                process.wait()


def emptied(place):
    with psycopg.connect(place[0]) as admin:
        admin.execute("drop schema if exists lexdb cascade")


@pytest.fixture
def direct(place, capsys):
    emptied(place)
    return Cli(f"postgresql://lexdb:{PASSWORD}@127.0.0.1:{place[1]}/lexdb", capsys)


@pytest.mark.parametrize("way", ["direct", "session", "transaction"])
def test_a_whole_life(place, direct, planted_file, write, tmp_path, way):
    url = direct.url if way == "direct" else f"postgresql://lexdb:{PASSWORD}@127.0.0.1:{place[2]}/{way}"

    def ok(*arguments):
        done = processes.run(*arguments, LEXDB_URL=url)
        assert done.returncode == 0, done.stderr
        return done.stdout

    ok("ingest", planted_file)
    ok("build")
    assert '"head": "soup"' in ok("type-text", write("a", conllu(clause("nurse", "eat", "soup"))), "--format", "json")
    assert ok("sql", "select sum(count) from verbs").split() == ["sum", "4000"]
    server = processes.start("serve", "--port", 0, LEXDB_URL=url)
    try:
        link = re.search(r"http://\S+", server.stderr.readline())[0]
        assert len(httpx.get(link + "&format=json", trust_env=False).json()["verbs"]) == 36
    finally:
        server.terminate()
        processes.finish(server)
    before = direct.contents(), direct.lexicon()
    if way == "transaction":
        assert "transaction mode" in processes.run("db", "backup", tmp_path / "dump", LEXDB_URL=url).stderr
        assert not (tmp_path / "dump").exists()
        direct.ok("db", "backup", tmp_path / "dump")
    else:
        ok("db", "backup", tmp_path / "dump")
    emptied(place)
    ok("db", "restore", tmp_path / "dump")
    assert (direct.contents(), direct.lexicon()) == before
    assert direct.rows("select relname from pg_class where relnamespace = 'public'::regnamespace") == []
    with psycopg.connect(url, autocommit=True, prepare_threshold=None) as other:
        assert {other.execute("show search_path").fetchone() for _ in range(6)} == {('"$user", public',)}


def test_a_backup_of_the_embedded_server_restores_into_an_older_one(built, direct, tmp_path):
    built.ok("db", "backup", tmp_path / "dump")
    direct.ok("db", "restore", tmp_path / "dump")
    assert (direct.contents(), direct.lexicon()) == (built.contents(), built.lexicon())


@pytest.mark.parametrize("superuser", [False, True])
def test_free_sql_reads_no_file_and_ends_no_connection(place, direct, capsys, superuser):
    cli = Cli(place[0], capsys) if superuser else direct
    with open_lexicon(direct.url) as other:
        for query in (
            "select pg_read_file('PG_VERSION')",
            f"select pg_terminate_backend({other.info.backend_pid})",
            "select set_config('role', 'none', true), query_to_xml('select pg_read_file(''PG_VERSION'')', true, true, '')",
        ):
            assert "The query failed" in cli.fails("sql", query)
        assert other.execute("select 1").fetchone() == (1,)
    assert cli.rows("select count(*) from verbs") == [(0,)]


def test_a_build_outlasts_the_servers_patience_with_idle_transactions(built, capsys):
    Cli(built.url + "&?"["?" not in built.url] + "options=-cidle_in_transaction_session_timeout%3D100", capsys).ok(
        "build"
    )


def test_a_server_that_cannot_watch_its_clients_is_used(built, monkeypatch):
    monkeypatch.setattr(connection, "_CLIENT_CHECK", connection._CLIENT_CHECK.replace("1000", "-1"))  # refused alike
    assert built.rows("select current_setting('client_connection_check_interval')") == [("0",)]
