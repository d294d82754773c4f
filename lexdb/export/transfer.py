"""Moving a whole lexicon, without its sentences, between databases."""

from pathlib import Path

import polars as pl
import psycopg
import pyarrow
from psycopg import sql

from lexdb.errors import InputError, LexdbError
from lexdb.export.archive import read_archive, write_archive
from lexdb.store import bulk, corpora, counts, queries, runs
from lexdb.store.connection import Connection, snapshot


def export_lexicon(connection: Connection, name: str, path: Path) -> None:
    """The corpus's counts and its current runs."""
    tables, described = {}, {}
    with snapshot(connection):
        corpus = corpora.require(connection, name)
        runs.require_current(connection, corpus, "slots")
        for table in counts.TABLES:
            query = sql.SQL("select * from {} where corpus_id = %s").format(sql.Identifier(table))
            tables[table] = bulk.fetch(connection, query, [corpus.id]).drop("corpus_id", "load_id")
        for kind, names in runs.TABLES.items():
            if run := runs.current(connection, corpus, kind):
                described[kind] = {key: run[key] for key in ("method", "seed", "parameters", "summary")}
                tables |= {table: runs.read(connection, run["id"], table) for table in names}
    tables["pattern"] = tables["pattern"].with_columns(pl.col("use_ids").list.head(0))
    write_archive(path, {"corpus": name, "runs": described}, tables)


def import_lexicon(connection: Connection, name: str, path: Path) -> None:
    manifest, tables = read_archive(path)
    with connection.transaction():
        corpora.lock(connection, name)
        if corpora.find(connection, name):
            raise LexdbError(
                f"There is already a corpus '{name}'. Choose a new name with --corpus, or remove that one."
            )
        corpus = corpora.claim(connection, name)
        queries.run(connection, "corpus.mark_imported", corpus=corpus.id)
        try:
            # Identifiers of verb uses would point at whatever this database holds under them.
            tables["pattern"] = tables["pattern"].with_columns(pl.col("use_ids").list.head(0))
            for table in set(counts.TABLES) & set(tables):
                bulk.copy_into(connection, table, tables[table], corpus_id=corpus.id, load_id=0)
            for kind, run in manifest["runs"].items():
                result = runs.Result(kind, run["method"], run["seed"], tables, run["parameters"], run["summary"])
                runs.make_current(connection, corpus, runs.write(connection, corpus, result))
        except (
            KeyError,
            pl.exceptions.PolarsError,
            pyarrow.ArrowException,
            psycopg.ProgrammingError,
            psycopg.DataError,
            psycopg.IntegrityError,
        ) as error:
            raise InputError(f"{path} lacks part of a lexicon, or is damaged. Export it again.") from error
    queries.run(connection, "corpus.analyse")
    queries.run(connection, "runs.analyse")
