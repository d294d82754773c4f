"""The private server, and the downloads that it needs."""

import http.server
import os
import signal
import stat
import subprocess
import threading

import psutil
import pytest

from lexdb.base import downloads
from lexdb.base.errors import LexdbError
from lexdb.store import embedded
from tests import processes

PACKAGE = f"spacy-model-{downloads.MODEL}-{downloads.MODEL_VERSION}-0.conda"


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Too long for a socket, with awkward characters, inside a folder that is closed to others."""
    tmp_path.chmod(0o700)
    path = tmp_path / ("it's a long, long name " * 5).strip() / "hôme"
    monkeypatch.setenv("LEXDB_HOME", str(path))
    monkeypatch.delenv("LEXDB_URL", raising=False)
    yield path
    embedded.stop()


def test_racing_commands_start_one_private_server_that_stays(home, tmp_path):
    racing = [processes.start("sql", "show listen_addresses", "--format", "json") for _ in range(3)]
    results = [processes.finish(process) for process in racing]
    assert [result.stdout for result in results] == ['{"listen_addresses": ""}\n'] * 3
    assert sum("Creating the database" in result.stderr for result in results) == 1
    assert psutil.Process(embedded.process_id()).uids().real != 0
    modes = [
        stat.S_IMODE(path.stat().st_mode)
        for path in (tmp_path, home, home / "postgres", home / "postgres/data/.s.PGSQL.5432")
    ]
    assert modes == [0o700] * 4
    assert "running" in processes.run("db", "status").stdout
    assert "Stopped" in processes.run("db", "stop").stderr
    assert "stopped" in processes.run("db", "status").stdout


def test_a_stale_pid_file_is_no_obstacle_and_its_process_is_left_alone(home):
    embedded.start()
    os.kill(embedded.process_id(), signal.SIGKILL)
    pid_file = home / "postgres/data/postmaster.pid"
    with subprocess.Popen(["sleep", "100"]) as bystander:
        pid_file.write_text(f"{bystander.pid}\n" + pid_file.read_text().partition("\n")[2])
        assert not embedded.stop()
        assert processes.run("sql", "select 1").returncode == 0
        assert bystander.poll() is None
        bystander.kill()


def test_typing_with_the_bundled_lexicon_sets_up_no_server(home, write):
    assert "Money" in processes.run("type-text", write("a.txt", "Firms raised $5 million.")).stdout
    assert not home.exists()


class CutOff(http.server.BaseHTTPRequestHandler):
    """A channel that lists the model, and drops the connection in the middle of sending it."""

    def do_GET(self):
        name = f"spacy-model-{downloads.MODEL}"
        record = f'{{"name": "{name}", "version": "{downloads.MODEL_VERSION}", "build": "0", "build_number": 0, "depends": [], "subdir": "noarch"}}'
        bodies = {
            "/noarch/repodata.json": f'{{"packages.conda": {{"{PACKAGE}": {record}}}}}'.encode(),
            f"/noarch/{PACKAGE}": b"PK\x03\x04",
        }
        body = bodies.get(self.path, b"")
        self.server.asked.append(self.path)
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(body) + 10_000 * self.path.endswith(".conda")))
        self.end_headers()
        self.wfile.write(body)

    def do_HEAD(self):
        self.send_error(404)

    def log_message(self, *_):
        pass


@pytest.mark.parametrize("fetch", [downloads.parser_model, downloads.postgres_programs])
def test_a_failed_download_says_so_and_leaves_nothing(tmp_path, monkeypatch, fetch):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), CutOff) as channel:
        channel.asked = []
        threading.Thread(target=channel.serve_forever, daemon=True).start()
        monkeypatch.setenv("LEXDB_CHANNEL", f"http://127.0.0.1:{channel.server_port}")
        monkeypatch.setenv("LEXDB_CACHE", str(tmp_path))
        monkeypatch.delenv("LEXDB_POSTGRES", raising=False)
        with pytest.raises(LexdbError, match=r"Could not download .* Check the network"):
            fetch()
        channel.shutdown()
    assert (f"/noarch/{PACKAGE}" in channel.asked) == (fetch is downloads.parser_model)
    assert [path for path in tmp_path.iterdir() if path.suffix != ".lock"] == []


def test_a_model_with_another_checksum_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXDB_CACHE", str(tmp_path))
    monkeypatch.setattr(downloads, "_MODEL_SHA256", bytes(32))
    with pytest.raises(LexdbError, match="checksum"):
        downloads.parser_model()
    assert [path for path in tmp_path.iterdir() if path.suffix != ".lock"] == []
