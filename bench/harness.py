"""Timing, memory, and the scratch databases that sections share."""

import os
import random
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil
import xopen

import lexdb

LEXDB = [sys.executable, "-m", "lexdb.cli"]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # the peak of the command and its workers together, without the server

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def say(what: str, *figures: object) -> None:
    print(f"{what:<46} {'; '.join(map(str, figures))}", flush=True)


def seconds(function: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        function()
        times.append(time.perf_counter() - began)
    return median(times)


def in_turns(rivals: Sequence[Sequence[Callable[[], object]]], repeats: int) -> list[float]:
    """The median time of each rival's calls. They come in shuffled order, so that a busy moment weighs on all."""
    calls = [(n, call) for n, own in enumerate(rivals) for call in own]
    times: list[list[float]] = [[] for _ in rivals]
    for _ in range(repeats):
        for n, call in random.sample(calls, len(calls)):
            times[n].append(seconds(call))
    return [median(own) for own in times]


def cost(command: Sequence[object], **environment: str) -> Cost:
    """The time of a command, and its peak memory."""
    peaks = [0]

    def watch(process: psutil.Popen, done: threading.Event) -> None:
        parts: list[psutil.Process] = [process]
        rounds = 0
        while not done.wait(0.1):
            with suppress(psutil.Error):
                if rounds % 10 == 0:  # the search reads every process, and would itself slow a busy machine
                    parts = [process, *process.children(recursive=True)]
                peaks.append(sum(part.memory_info().rss for part in parts))
            rounds += 1

    def once() -> None:
        done = threading.Event()
        process = psutil.Popen(
            list(map(str, command)),
            env=os.environ | environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        threading.Thread(target=watch, args=(process, done), daemon=True).start()
        _, errors = process.communicate()
        done.set()
        if process.returncode:
            sys.exit(f"{command} failed:\n{errors.decode()}")

    return Cost(seconds(once), max(peaks) / 1e6)


def python(script: str, *arguments: object) -> Cost:
    return cost([sys.executable, "-c", script, *arguments])


class Database:
    """An embedded server of its own, so that no other corpus weighs on its indexes."""

    def __init__(self, home: Path) -> None:
        self._environment = {"LEXDB_HOME": str(home), "LEXDB_URL": "", "LEXDB_CORPUS": ""}
        found = subprocess.run(
            [*LEXDB, "db", "url"],
            env=os.environ | self._environment,
            capture_output=True,
            text=True,
            check=True,
        )
        self.url = found.stdout.strip()

    def run(self, *arguments: object) -> Cost:
        return cost([*LEXDB, *arguments], **self._environment)

    def number(self, query: str) -> int:
        with lexdb.connect(self.url) as lexicon:
            return int(next(iter(lexicon.sql(query)[0].values())))

    def tokens(self, corpus: str = "default") -> int:
        return self.number(
            f"select sum(tokens) from source join corpus c on c.id = corpus_id where c.name = '{corpus}'"
        )


@dataclass(frozen=True)
class Built:
    database: Database
    ingest: Cost
    build: Cost
    tokens: int
    stored_bytes: int  # after the ingest


class Bench:
    def __init__(self, data: Path, scratch: Path) -> None:
        self.data, self.scratch = data, scratch
        self.parts = sorted((data / "corpora/general").iterdir())
        self.articles = sorted((data / "corpora/articles").iterdir())
        self._databases: dict[str, Database] = {}
        self._built: dict[str, Built] = {}

    def database(self, name: str) -> Database:
        """With its server running, so that no timed command has to start it."""
        self._databases[name] = Database(self.scratch / name)
        return self._databases[name]

    def built(self, name: str) -> Built:
        """ "part" is the first of the general corpus's eight; "general" and "finance" are whole."""
        database = self.database(name)
        if name not in self._built:
            ingest = database.run("ingest", self.parts[0] if name == "part" else self.data / "corpora" / name)
            size = database.number("select pg_database_size(current_database())")
            self._built[name] = Built(database, ingest, database.run("build"), database.tokens(), size)
        return self._built[name]

    def settle(self) -> None:
        """Stop the servers, whose vacuuming and writing would take a core."""
        for database in self._databases.values():
            database.run("db", "stop")
        os.sync()


def text_of(path: Path) -> str:
    with xopen.xopen(path, encoding="utf-8") as file:
        return file.read()
