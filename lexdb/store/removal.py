"""Removing sources and corpora, with everything counted from them."""

from collections.abc import Sequence

from psycopg import sql

from lexdb.columns import as_arrow
from lexdb.store import bulk, corpora, counts, queries, repeats, runs, sketch, uses
from lexdb.store.connection import Connection
from lexdb.store.ids import SENTENCES_PER_SOURCE, USES_PER_SENTENCE
from lexdb.store.sender import Sender

ANALYSIS = {"verb_use": SENTENCES_PER_SOURCE * USES_PER_SENTENCE}
_SENTENCES = dict.fromkeys(("sentence", "document", "parse"), SENTENCES_PER_SOURCE)
_LOADED = (*counts.TABLES, "fingerprint")


def delete_rows(connection: Connection, tables: dict[str, int], source_ids: Sequence[int]) -> None:
    """Delete these sources' rows from tables that give each source so many identifiers."""
    for table, span in tables.items():
        connection.cursor().executemany(
            sql.SQL("delete from {} where id >= %s and id < %s").format(sql.Identifier(table)),
            [(source * span, (source + 1) * span) for source in source_ids],
        )


def delete_loaded(
    connection: Connection, tables: Sequence[str], corpus_id: int, load_ids: Sequence[int] | None = None
) -> None:
    """Delete what some loads, or all, appended to these tables."""
    for table in tables:
        statement = "delete from {} where corpus_id = %(corpus)s and coalesce(load_id = any(%(loads)s::int[]), true)"
        connection.execute(sql.SQL(statement).format(sql.Identifier(table)), {"corpus": corpus_id, "loads": load_ids})


def remove_sources(connection: Connection, corpus_id: int, source_ids: Sequence[int]) -> None:
    """Within a transaction that holds the corpus's lock. Sources that were counted with these are counted again."""
    if not source_ids:
        return
    delete_rows(connection, ANALYSIS | _SENTENCES, source_ids)
    queries.run(connection, "corpus.drop_empty_segments", corpus=corpus_id)
    load_ids = sorted({row["load_id"] for row in queries.run(connection, "corpus.drop_sources", sources=source_ids)})
    delete_loaded(connection, _LOADED, corpus_id, load_ids)
    for load_id in load_ids:
        kept, texts = (
            bulk.fetch(connection, queries.statement(name), {"corpus": corpus_id, "load": load_id})
            for name in ("corpus.uses_of_load", "corpus.texts_of_load")
        )
        repeats.record(connection, corpus_id, load_id, repeats.fingerprints(texts["text"]))
        with Sender(connection) as sender:
            tally = counts.Tally(sender, corpus_id, load_id)
            tally.add(as_arrow(kept), as_arrow(uses.arguments_of(kept)))
            tally.write()
    queries.run(connection, "corpus.revise", corpus=corpus_id)


def remove_corpus(connection: Connection, name: str) -> None:
    """Within a transaction."""
    corpora.lock(connection, name)
    corpus = corpora.require(connection, name)
    runs.lock(connection, corpus)
    sources = queries.run(connection, "corpus.sources", corpus=corpus.id)
    delete_rows(connection, ANALYSIS | _SENTENCES, [source["id"] for source in sources])
    delete_loaded(connection, _LOADED, corpus.id)
    sketch.delete(connection, corpus.id)
    runs.delete(connection, [run["run"] for run in queries.run(connection, "runs.all", corpus=corpus.id)])
    queries.run(connection, "corpus.drop", corpus=corpus.id)
