"""Stored parses to stored uses and counts."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from lexdb import grammar
from lexdb.store import bulk, parses, queries, uses
from lexdb.store.connection import Connection
from lexdb.store.counts import Tally
from lexdb.store.ids import NO_SENTENCE, SENTENCES_PER_SOURCE
from lexdb.store.sender import Sender


def analyse(connection: Connection, corpus_id: int, only: Sequence[int] | None = None) -> None:
    """Add the uses and counts of a corpus's sentences that are no repeats, or `only` of these, in order of id."""
    sources = bulk.fetch(connection, queries.statement("corpus.source_loads"), {"corpus": corpus_id})
    wanted = pl.Series(only or [], dtype=pl.Int64)
    if only is not None:
        sources = sources.filter(pl.col("id").is_in((wanted // SENTENCES_PER_SOURCE).implode()))
    with Sender(connection) as sender:
        for (load_id,), load in sources.group_by("load_id", maintain_order=True):
            tally = Tally(sender, corpus_id, int(load_id))
            for blocks in parses.stored(sender.connection, load["id"].to_list()):
                if only is not None:
                    first, end = (np.searchsorted(wanted, blocks["id"] + step) for step in (0, blocks["sentences"]))
                    blocks = blocks.filter(first < end)
                if blocks.is_empty():
                    continue
                texts = bulk.fetch(connection, queries.statement("corpus.parse_texts"), {"ids": blocks["id"].to_list()})
                found, ids = grammar.analyse(parses.unpacked(blocks, texts["text"])), texts["id"]
                if only is not None:
                    ids = ids.set(~ids.is_in(wanted.implode()), NO_SENTENCE)
                tally.add(uses.write(sender, corpus_id, ids, uses.packed(found)))
                uses.write(sender, corpus_id, ids, uses.packed_nouns(found), "noun_use")
                _ = sender.connection  # all is sent before more is read
            tally.write()
    queries.run(connection, "corpus.count_uses", sources=sources["id"].to_list())
