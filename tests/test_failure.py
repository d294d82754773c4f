"""Crashes, interruptions and crowds. A held table lock stops a command at a known point in its work."""

import os
import signal
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import psutil
import psycopg
import pytest
from psycopg import pq

import lexdb
from lexdb.base import downloads
from lexdb.base.files import replacing
from lexdb.store import connection, embedded
from lexdb.store.database import open_lexicon
from tests import processes
from tests.conftest import Cli
from tests.corpus import planted

LARGE = 100_000  # sentences: two chunks, so that the file has a transaction to itself


@pytest.fixture(scope="module")
def own_server(server, tmp_path_factory):
    """These tests kill their server, so they have their own. Its LEXDB_HOME must be set after the shared one's."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXDB_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("LEXDB_URL", raising=False)
        embedded.start()
        yield
        embedded.stop()


@pytest.fixture(scope="module")
def large_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    for n in range(3):
        (folder / f"{n}.conllu").write_text(planted(LARGE, seed=n))
    return folder


@contextmanager
def stalled_at(url, table):
    """Yields a function that waits until some command is stuck on writing to the table."""
    with open_lexicon(url) as holder, suppress(psycopg.OperationalError), holder.transaction():
        holder.execute(f"lock table {table} in share mode")
        yield lambda: processes.wait_until(
            lambda: holder.execute(
                "select from pg_locks where not granted and relation = %s::regclass", [table]
            ).fetchall()
        )


def strike(process, blow):
    children = psutil.Process(process.pid).children(recursive=True)
    if blow == "kill":
        process.kill()
    elif blow == "ctrl-c":
        os.killpg(process.pid, signal.SIGINT)
    else:
        server = psutil.Process(embedded.process_id())
        for part in [server, *server.children()]:
            with suppress(psutil.NoSuchProcess):
                part.kill()
    result = processes.finish(process)
    assert result.returncode != 0
    assert ("The database failed" in result.stderr) == (blow == "server")
    processes.wait_until(
        lambda: not any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in children)
    )
    return len(children)


@pytest.mark.parametrize("blow", ["kill", "ctrl-c", "server"])
def test_an_ingest_that_is_cut_short_is_finished_by_the_same_command(own_server, large_files, blow):
    command = ["ingest", large_files, "--jobs", 2, "--corpus", blow]
    lexicon = lexdb.connect(corpus=blow)
    lexicon.ingest(large_files / "0.conllu")
    with stalled_at(None, "head_verb") as stuck:  # by then a file's sentences and uses are written
        process = processes.start("ingest", large_files, large_files / "0.conllu", *command[2:])
        stuck()
        strike(process, blow)
    lexicon = lexdb.connect(corpus=blow)
    counts = "select (select sum(count) from verbs) as counted, (select count(*) from verb_uses) as stored"
    assert lexicon.sql(counts) == [{"counted": LARGE, "stored": LARGE}]
    again = processes.run(*command).stderr
    assert "nothing changed for 1 file" in again
    assert "Ingested 2 files" in again
    assert lexicon.sql(counts) == [{"counted": 3 * LARGE, "stored": 3 * LARGE}]


@pytest.mark.parametrize("blow", ["kill", "ctrl-c"])
def test_no_worker_outlives_its_command(own_server, write, blow):
    paths = [write(f"{n}.txt", f"The bank raised {n} rates.\n\n" * 4000) for n in range(4)]
    with stalled_at(None, "sentence") as stuck:
        process = processes.start("ingest", *paths, "--jobs", 2, "--corpus", "workers")
        stuck()
        assert strike(process, blow) >= 2


@pytest.mark.parametrize("blow", ["kill", "ctrl-c", "server"])
def test_a_build_that_is_cut_short_leaves_the_previous_runs(own_server, planted_file, blow):
    name = f"build-{blow}"
    with lexdb.connect(corpus=name) as lexicon:
        lexicon.ingest(planted_file)
        lexicon.build()
        before = lexicon.verb("raise")
    with stalled_at(None, "pattern_slot") as stuck:  # the last table that a build writes
        process = processes.start("build", "--corpus", name, "--seed", 1)
        stuck()
        assert lexdb.connect(corpus=name).verb("raise") == before
        strike(process, blow)
    assert lexdb.connect(corpus=name).verb("raise") == before
    assert len(processes.run("runs", "--corpus", name, "--format", "json").stdout.splitlines()) == 3
    assert len(lexdb.connect(corpus=name).build(seed=1)) == 3


def test_a_command_waits_while_the_server_recovers_from_a_crash(own_server):
    """When one of its processes dies, as on a full disk, the server lets nobody in until all the others have gone."""
    with open_lexicon(None) as first, open_lexicon(None) as second:
        dying, slow = (psutil.Process(own.info.backend_pid) for own in (first, second))
        slow.suspend()
        processes.wait_until(lambda: slow.status() == psutil.STATUS_STOPPED)
        dying.kill()
        processes.wait_until(lambda: pq.PGconn.ping(embedded.url().encode()) == pq.Ping.REJECT)
        threading.Timer(1, slow.resume).start()
        with lexdb.connect() as lexicon:
            assert lexicon.sql("select count(*) from scf") == [{"count": 169}]


def test_ingests_readers_and_builds_at_once(built, write):
    paths = [write(f"{n}.conllu", planted(500, seed=n + 1)) for n in range(8)]

    def ingest(order):
        with lexdb.connect(built.url) as lexicon:
            return sum(lexicon.ingest(path).files for path in order)

    def build_and_read():
        with lexdb.connect(built.url) as lexicon:
            for _ in range(2):
                lexicon.build()
                verb = lexicon.verb("raise")
                assert sum(frame.count for frame in verb.frames) == verb.count

    with ThreadPoolExecutor(4) as threads:
        ingests = [threads.submit(ingest, order) for order in (paths[:6], paths[::-1], paths[3:])]
        threads.submit(build_and_read).result()
        assert sum(done.result() for done in ingests) == 8
    assert built.rows("select sum(count) from verbs") == built.rows("select count(*) from verb_uses") == [(8000,)]
    # Each file raised the revision by one, so a run's revision says how many uses its snapshot had.
    seen = built.rows(
        "select 3500 + 500 * r.revision, sum(count) from run r join pattern on run_id = r.id group by r.id"
    )
    assert [expected for expected, _ in seen] == [counted for _, counted in seen]


def test_a_build_sees_one_snapshot(built, write, monkeypatch):
    from lexdb.induction import jobs

    heads = jobs.Jobs.heads

    def ingest_meanwhile(self):
        lexdb.connect(built.url).ingest(write("more", planted(100, seed=1).replace("soup", "stew")))
        return heads(self)

    monkeypatch.setattr(jobs.Jobs, "heads", ingest_meanwhile)
    built.ok("build")
    assert built.rows("select head from semantic_types where head = 'stew'") == []
    assert [run["outdated"] for run in built.json("runs")] == [True] * 6


def test_a_full_database_disk(built, write):
    before, own = built.contents(), open_lexicon(built.url)
    own.execute("create function no_room() returns trigger language plpgsql as $$ begin raise disk_full; end $$")
    own.execute("create trigger no_room before insert on head_verb execute function no_room()")
    assert "disk is full" in built.fails("ingest", write("more", planted(10, seed=1)))
    assert built.contents() == before


def test_a_disk_too_full_for_the_server_to_let_anyone_in(capsys):
    refusal = b"SFATAL\0C53100\0Mcould not write init file: No space left on device\0\0"

    def refuse(listener):
        with listener.accept()[0] as line:
            line.recv(1000)
            line.sendall(b"E" + (len(refusal) + 4).to_bytes(4) + refusal)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=refuse, args=[listener], daemon=True).start()
        url = f"postgresql://me@127.0.0.1:{listener.getsockname()[1]}/db?sslmode=disable&gssencmode=disable"
        assert "free some space" in Cli(url, capsys).fails("corpora")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="only Linux has a device that is always full")  # noqa: PTH110
def test_a_full_disk_under_an_export(built):
    assert "/dev/full: No space left" in built.fails("export", "/dev/full", "--table", "verb_uses")


def test_a_librarys_own_words_for_a_failed_write_are_kept(tmp_path):
    with (
        pytest.raises(lexdb.LexdbError, match=r"^encoder error\. "),
        connection.explained(),
        replacing(tmp_path / "a", "a plot", bool),
    ):
        raise OSError("encoder error")


@pytest.mark.parametrize("password", ["s3cret", "s3cret%40x", "s3cret%zz", "s3cret/x", "x s3cret"])
def test_an_unreachable_server_never_shows_the_password(capsys, password):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        message = Cli(
            f"postgresql://me:{password}@127.0.0.1:{closed.getsockname()[1]}/db?hostaddr=127.0.0.1", capsys
        ).fails("corpora")
    assert message.count("\n") == 1
    assert "s3cret" not in message


def test_a_wrong_password(own_server, capsys):
    admin = embedded.url().replace("lexdb@", "postgres@")
    rules = embedded._data() / "pg_hba.conf"
    rules.write_text("local all guarded scram-sha-256\n" + rules.read_text())
    setup = [
        "-c",
        "create role guarded login password 'right-s3cret'",
        "-c",
        "create database guarded owner guarded",
        "-c",
        "select pg_reload_conf()",
    ]
    subprocess.run([downloads.postgres_programs() / "psql", admin, *setup], check=True, capture_output=True)
    url = embedded.url().replace("lexdb@/lexdb", "guarded:{}-s3cret@/guarded")
    message = Cli(url.format("wrong"), capsys).fails("corpora")
    assert "password authentication failed" in message
    assert "s3cret" not in message
    right = Cli(url.format("right"), capsys)
    assert "s3cret" not in right.ok("db", "status").out
    assert "right-s3cret" in right.ok("db", "url").out
