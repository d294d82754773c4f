"""A real Dask scheduler and two worker processes, on loopback."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib.resources import files

import distributed
import pytest

import lexdb
from lexdb.induction import readings
from lexdb.readers.formats import FORMATS
from tests import processes
from tests.corpus import planted


@pytest.fixture
def cluster(tmp_path):
    environment = {
        name: value for name, value in os.environ.items() if name not in ("LEXDB_URL", "LEXDB_HOME", "LEXDB_TEST_URL")
    }
    record = tmp_path / "scheduler.json"

    def dask(role, *options):
        command = [
            sys.executable,
            "-m",
            f"distributed.cli.dask_{role}",
            "--scheduler-file",
            record,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
        ]
        return subprocess.Popen(
            [*command, "--dashboard-address", "127.0.0.1:0", *options],
            env=environment,
            cwd=tmp_path,
            stderr=subprocess.DEVNULL,
        )

    running = [
        dask("scheduler", "--port", "0"),
        *(dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)),
    ]
    try:
        address = json.loads(processes.wait_until(lambda: record.exists() and record.read_text()))["address"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            yield address, client, running[1:]
    finally:
        for process in running:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_local_lexicon_even_if_a_worker_is_killed(cli, cluster, write, monkeypatch):
    address, client, workers = cluster
    monkeypatch.setitem(FORMATS, "conll", replace(FORMATS["conll"], piece_size=10_000))
    paths, article = (
        [write(f"{n}.conllu", planted(1200, seed=n)) for n in range(2)],
        files("lexdb.examples") / "article.txt",
    )

    def kill_midway(done, total):
        if done > total / 3 and workers[0].poll() is None:
            assert all(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
            workers[0].kill()
            workers[0].wait()

    with ThreadPoolExecutor(1) as thread, lexdb.connect(cli.url, "far") as far:
        thread.submit(far.ingest, paths, scheduler=address, progress=kill_midway).result(timeout=200)
        far.build()
    assert workers[0].poll() is not None
    cli.ok("ingest", *paths)
    cli.ok("build")
    assert (cli.contents("far"), cli.lexicon("far")) == (cli.contents(), cli.lexicon())
    assert cli.ok("parse", article, "--scheduler", address).out == cli.ok("parse", article).out


def test_a_cluster_encodes_for_a_build_even_if_a_worker_is_killed(cli, cluster, write, monkeypatch):
    address, client, workers = cluster
    monkeypatch.setattr(readings, "_SENTENCES_AT_ONCE", 10)
    for name in ("default", "far"):
        cli.ok("ingest", write("a.conllu", planted(1200)), "--corpus", name)
    cli.ok("build")
    with ThreadPoolExecutor(1) as thread, lexdb.connect(cli.url, "far") as far:
        building = thread.submit(far.build, scheduler=address)
        while not all(client.run(lambda dask_worker: dask_worker.state.executed_count).values()):
            assert not building.done()
        workers[0].kill()
        building.result(timeout=200)
    assert cli.lexicon("far") == cli.lexicon()


def test_a_full_chunk_is_sent_without_a_warning(cli, cluster, write, recwarn):
    sentences = planted(100)
    path = write("large.conllu", sentences * (FORMATS["conll"].piece_size // len(sentences)))
    cli.ok("ingest", path, "--scheduler", cluster[0])
    assert [str(warning.message) for warning in recwarn if warning.category is UserWarning] == []


def test_no_scheduler(cli, write):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "No Dask scheduler" in cli.fails(
            "ingest", write("a", planted(1)), "--scheduler", f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        )
