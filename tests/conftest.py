"""Each test gets its own clone of a migrated database, on a real PostgreSQL.

The server is an embedded one in a scratch folder, or the one that LEXDB_TEST_URL names.
"""

import json
import os
import uuid
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

import psycopg
import pytest
from hypothesis import settings

import lexdb
from lexdb.cli import run
from lexdb.store import embedded
from tests import corpus

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("LEXDB_URL", "LEXDB_CORPUS", "LEXDB_MODEL"):
            patch.delenv(name, raising=False)
        patch.setenv("LEXDB_HOME", str(tmp_path_factory.mktemp("home")))
        if named := os.environ.get("LEXDB_TEST_URL"):
            yield named
            return
        embedded.start()
        yield embedded.url()
        embedded.stop()


@contextmanager
def database(server, template="template0"):
    name = f"lexdb_test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"create database {name} template {template}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            # A forced drop is refused to an ordinary role while autovacuum is in the database.
            admin.execute(
                "select pg_terminate_backend(pid) from pg_stat_activity where datname = %s and usename = current_user",
                [name],
            )
            admin.execute(f"drop database {name}")


def name_of(url):
    return urlsplit(url).path[1:]


@pytest.fixture(scope="session")
def migrated_template(server):
    with database(server) as url:
        lexdb.connect(url).close()
        yield name_of(url)


@pytest.fixture(scope="session")
def planted_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "planted.conllu"
    path.write_text(corpus.planted(4000))
    return path


@contextmanager
def built_from(server, template, *paths, **options):
    """The name of a database in which these have been ingested and built."""
    with database(server, template) as url:
        with lexdb.connect(url) as lexicon:
            lexicon.ingest(*paths, **options)
            lexicon.build()
        yield name_of(url)


@pytest.fixture(scope="session")
def built_template(server, migrated_template, planted_file):
    with built_from(server, migrated_template, planted_file) as name:
        yield name


@pytest.fixture
def blank_url(server):
    with database(server) as url:
        yield url


@dataclass
class Outcome:
    status: int
    out: str
    err: str


class Cli:
    """Runs lexdb in this process, against one database."""

    def __init__(self, url, capsys):
        self.url, self._capsys = url, capsys

    def __call__(self, *arguments):
        self._capsys.readouterr()
        status = run([*map(str, arguments), "--db", self.url])
        return Outcome(status, *self._capsys.readouterr())

    def ok(self, *arguments):
        outcome = self(*arguments)
        assert outcome.status == 0, outcome.err
        return outcome

    def fails(self, *arguments):
        """The message of a command that must fail and print no result."""
        outcome = self(*arguments)
        assert (outcome.status, outcome.out) == (1, ""), outcome
        return outcome.err

    def json(self, *arguments):
        return [json.loads(line) for line in self.ok(*arguments, "--format", "json").out.splitlines()]

    def rows(self, query, *arguments):
        return [tuple(row.values()) for row in self.json("sql", query, *arguments)]

    def contents(self, corpus_name="default"):
        """All that ingest stores, without identifiers."""
        queries = [
            "select verb, lemma, count from verbs",
            "select document, sentence, sent_id, position, verb, scf, passive, tense, text from verb_uses",
            "select verb, slot, head, entity, adjunct from arguments",
            "select verb, relation, subtype, dependent from grs",
            "select lemma, scf, count from verb_frames",
            "select verb, slot, head, count, round(log_dice::numeric, 6) from argument_heads",
        ]
        return [sorted(self.rows(query, "--corpus", corpus_name), key=repr) for query in queries]

    def lexicon(self, corpus_name="default"):
        """All that a build stores, without identifiers."""
        queries = [
            "select class, label, head from sp_classes",
            "select class, lemma from verb_classes",
            "select type_id, type, head, round(weight::numeric, 4) from semantic_types",
            "select node, parent, type_id from type_tree",
            "select verb, pattern, count from verb_patterns",
            "select verb, slot, type, count from pattern_slots",
        ]
        return [sorted(self.rows(query, "--corpus", corpus_name), key=repr) for query in queries]


@pytest.fixture
def cli(server, migrated_template, capsys):
    """With no corpus yet."""
    with database(server, migrated_template) as url:
        yield Cli(url, capsys)


@pytest.fixture
def built(server, built_template, capsys):
    """With the planted corpus ingested and built."""
    with database(server, built_template) as url:
        yield Cli(url, capsys)


@pytest.fixture
def write(tmp_path):
    def written(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return written
