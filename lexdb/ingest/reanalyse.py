"""`lexdb reanalyse`: applies the current grammar to stored parses."""

from lexdb.base.errors import LexdbError
from lexdb.grammar import VERSION
from lexdb.store import analysis, corpora, queries, removal, repeats
from lexdb.store.connection import Connection
from lexdb.store.counts import TABLES


def reanalyse(connection: Connection, name: str) -> int:
    """Replace the corpus's verb uses, relations and counts in one transaction. Returns the number of uses."""
    with connection.transaction():
        corpora.lock(connection, name)
        corpus = corpora.require(connection, name)
        if corpus.imported:
            raise LexdbError(f"The corpus '{name}' was imported and holds no parses. Reanalyse the original.")
        sources = queries.run(connection, "corpus.source_loads", corpus=corpus.id)
        removal.delete_rows(connection, removal.ANALYSIS, [source["id"] for source in sources])
        removal.delete_loaded(connection, TABLES, corpus.id)
        repeats.mark(connection, corpus.id)
        analysis.analyse(connection, corpus.id)
        queries.run(connection, "corpus.revise", corpus=corpus.id)
        queries.run(connection, "runs.outdate_types", corpus=corpus.id)
        return sum(
            row["uses"] for row in queries.run(connection, "corpus.reanalysed", corpus=corpus.id, grammar=VERSION)
        )
