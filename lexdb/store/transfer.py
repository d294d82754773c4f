"""Moving a whole lexicon, without its sentences, between databases."""

from pathlib import Path

import polars as pl
import psycopg
import pyarrow

from lexdb.base.errors import InputError, LexdbError
from lexdb.model.archive import read_archive, write_archive
from lexdb.model.replay import edits_in
from lexdb.store import bulk, corpora, counts, edits, queries, runs
from lexdb.store.connection import Connection, snapshot
from lexdb.store.corpora import Corpus
from lexdb.store.sender import Sender

_COUNTED = ("typed_head", "retyped")  # from the uses, which a file lacks


def export_lexicon(connection: Connection, name: str, path: Path, force: bool) -> None:
    """The corpus's counts, its current runs as built, and its edits."""
    described = {}
    with snapshot(connection):
        corpus = corpora.require(connection, name)
        slots = runs.require_current(connection, corpus, "slots")["id"]
        tables = _counts(connection, corpus) | {table: edits.as_built(connection, slots, table) for table in _COUNTED}
        for kind, names in runs.TABLES.items():
            if run := runs.current(connection, corpus, kind):
                described[kind] = {key: run[key] for key in ("method", "seed", "parameters", "summary")}
                tables |= {
                    table: edits.as_built(connection, run["id"], table) for table in names if table != "typed_use"
                }
        made = [
            {key: edit[key] for key in ("kind", "change", "description")}
            | {"created_at": edit["created_at"].isoformat(), "run_id": {None: None, slots: 0}.get(edit["run_id"], -1)}
            for edit in edits.stored(connection, corpus)
        ]
    tables["pattern"] = tables["pattern"].drop("example_id", "pattern_id")
    write_archive(path, {"corpus": name, "runs": described, "edits": made}, tables, force=force)


def _counts(connection: Connection, corpus: Corpus) -> dict[str, pl.DataFrame]:
    frames, cells = (
        bulk.fetch_millions(connection, queries.statement(name), {"corpus": corpus.id})
        for name in ("corpus.frame_counts", "corpus.head_counts")
    )
    return counts.listed(frames, cells)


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
            tables |= {"pattern": tables["pattern"].drop("example_id", strict=False), "typed_use": pl.DataFrame()}
            if "verb" in tables:
                with Sender(connection) as sender:
                    counts.Tally(sender, corpus.id, 0).write_listed(tables)
            for kind, run in manifest["runs"].items():
                result = runs.Result(kind, run["method"], run["seed"], tables, run["parameters"], run["summary"])
                runs.make_current(connection, corpus, runs.write(connection, corpus, result))
            slots = runs.require_current(connection, corpus, "slots")["id"]
            for table in tables.keys() & set(_COUNTED):
                bulk.copy_into(connection, table, tables[table], run_id=slots)
            for edit in edits_in(manifest, tables["semantic_type"]):
                bound = slots if edit["run_id"] == 0 else edit["run_id"]
                facts = {"description": edit["description"], "created_at": edit.get("created_at"), "run_id": bound}
                edits.add(connection, corpus, edit["kind"], edit["change"], **facts)
            edits.apply_and_report(connection, corpus)
        except (
            KeyError,
            TypeError,
            ValueError,
            pl.exceptions.PolarsError,
            pyarrow.ArrowException,
            psycopg.ProgrammingError,
            psycopg.DataError,
            psycopg.IntegrityError,
        ) as error:
            raise InputError(f"{path} lacks part of a lexicon, or is damaged. Export it again.") from error
    queries.run(connection, "corpus.analyse")
    queries.run(connection, "runs.analyse")
