"""Removing sources and corpora, with everything counted from them."""

from collections.abc import Sequence
from pathlib import Path

from psycopg import sql

from lexdb.base.errors import NotFoundError, printable
from lexdb.store import analysis, bulk, corpora, counts, queries, runs
from lexdb.store.connection import Connection
from lexdb.store.ids import SENTENCES_PER_SOURCE, USES_PER_SENTENCE
from lexdb.store.sender import Sender

ANALYSIS = dict.fromkeys(("verb_use", "noun_use"), SENTENCES_PER_SOURCE * USES_PER_SENTENCE)
_SENTENCES = dict.fromkeys(("sentence", "document", "parse", "repeat"), SENTENCES_PER_SOURCE)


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
    load_ids = sorted({row["load_id"] for row in queries.run(connection, "corpus.drop_sources", sources=source_ids)})
    delete_loaded(connection, counts.TABLES, corpus_id, load_ids)
    for load_id in load_ids:
        kept = bulk.fetch(connection, queries.statement("corpus.uses_of_load"), {"corpus": corpus_id, "load": load_id})
        with Sender(connection) as sender:
            tally = counts.Tally(sender, corpus_id, load_id)
            tally.add(kept)
            tally.write()
    if heirs := sorted(row["id"] for row in queries.run(connection, "corpus.promote_repeats", corpus=corpus_id)):
        analysis.analyse(connection, corpus_id, heirs)
    queries.run(connection, "corpus.revise", corpus=corpus_id)


def sources_named(connection: Connection, corpus: corpora.Corpus, names: Sequence[str]) -> list[queries.Row]:
    """Those that are one of these files, lie in one of these folders, or failing that have one of these ids."""
    stored, chosen = queries.run(connection, "corpus.sources", corpus=corpus.id), set[int]()
    for name in names:
        place = Path(name).resolve()
        found = {
            row["id"] for row in stored if name and (row["source"] == name or Path(row["source"]).is_relative_to(place))
        }
        if not (found := found or {row["id"] for row in stored if str(row["id"]) == name}):
            raise NotFoundError(f"The corpus has no source {printable(name)}. See: lexdb corpora show")
        chosen |= found
    return [row for row in stored if row["id"] in chosen or not names]


def remove(connection: Connection, name: str, sources: Sequence[str] | None) -> None:
    """These sources, or without any list the whole corpus."""
    with connection.transaction():
        corpora.lock(connection, name)
        corpus = corpora.require(connection, name)
        if sources is None:
            _remove_corpus(connection, corpus)
        elif sources:
            remove_sources(connection, corpus.id, [row["id"] for row in sources_named(connection, corpus, sources)])


def forget_edited(connection: Connection, run_ids: Sequence[int]) -> None:
    """Delete what edits have kept beside these runs."""
    both = [*run_ids, *(-run_id for run_id in run_ids)]
    runs.delete(connection, both[len(run_ids) :])
    for table in ("listed_term", "merged_type", "retyped", "typed_head"):
        connection.execute(sql.SQL("delete from {} where run_id = any(%s)").format(sql.Identifier(table)), [both])


def _remove_corpus(connection: Connection, corpus: corpora.Corpus) -> None:
    runs.lock(connection, corpus)
    sources = queries.run(connection, "corpus.sources", corpus=corpus.id)
    delete_rows(connection, ANALYSIS | _SENTENCES, [source["id"] for source in sources])
    delete_loaded(connection, counts.TABLES, corpus.id)
    run_ids = [run["run"] for run in queries.run(connection, "runs.all", corpus=corpus.id)]
    runs.delete(connection, run_ids)
    forget_edited(connection, run_ids)
    queries.run(connection, "corpus.drop", corpus=corpus.id)
