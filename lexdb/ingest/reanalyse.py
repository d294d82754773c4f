"""`lexdb reanalyse`: applies the current grammar to stored parses."""

from lexdb.base.errors import LexdbError
from lexdb.grammar import VERSION, analyse
from lexdb.ingest.load import write_uses
from lexdb.store import bulk, corpora, parses, queries, removal, uses
from lexdb.store.connection import Connection
from lexdb.store.counts import TABLES, Tally
from lexdb.store.sender import Sender


def reanalyse(connection: Connection, name: str) -> int:
    """Replace the corpus's verb uses, relations and counts in one transaction. Returns the number of uses."""
    with connection.transaction():
        corpora.lock(connection, name)
        corpus = corpora.require(connection, name)
        if corpus.imported:
            raise LexdbError(f"The corpus '{name}' was imported and holds no parses. Reanalyse the original.")
        sources = bulk.fetch(connection, queries.statement("corpus.source_loads"), {"corpus": corpus.id})
        removal.delete_rows(connection, removal.ANALYSIS, sources["id"].to_list())
        removal.delete_loaded(connection, TABLES, corpus.id)
        with Sender(connection) as sender:
            for (load_id,), load in sources.group_by("load_id", maintain_order=True):
                tally = Tally(sender, corpus.id, int(load_id))
                for blocks in parses.stored(connection, load["id"].to_list()):
                    ids = {"ids": blocks["id"].to_list()}
                    texts = bulk.fetch(connection, queries.statement("corpus.parse_texts"), ids)
                    analysis = analyse(parses.unpacked(blocks, texts["text"]))
                    tally.add(write_uses(sender, corpus.id, texts["id"], uses.packed(analysis)))
                    write_uses(sender, corpus.id, texts["id"], uses.packed_nouns(analysis), "noun_use")
                    _ = sender.connection  # all is sent before more is read
                tally.write()
        queries.run(connection, "corpus.revise", corpus=corpus.id)
        return sum(
            row["uses"] for row in queries.run(connection, "corpus.reanalysed", corpus=corpus.id, grammar=VERSION)
        )
